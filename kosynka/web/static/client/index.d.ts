/** kosynka-client: everything that a Klondike front-end needs except the drawing. */

/** A connection to a Kosynka server, in one player's name. */
export class Client {
  /** Sends nothing yet. The first request signs in, as a new guest unless there is a token. */
  constructor(options?: ClientOptions);
  /** The language of hints and of problems' `detail`. It may be changed at any time. */
  language: string | undefined;
  /** The token in use, or null before the first request. */
  readonly token: string | null;
  /**
   * Send a request to any JSON route, such as `call("GET", "me/stats/")`. It resolves to the
   * answer, or to null if that has no body, and rejects with a `Problem`.
   */
  call<Answer = any>(method: string, route: string, options?: CallOptions): Promise<Answer>;
  /** Every item of a list, through all of its pages. */
  list<Item = any>(route: string, options?: CallOptions): Promise<Item[]>;
  /** Turn the guest into an account. `isNew` is false if the player already had one. */
  register(credentials: Credentials): Promise<{ player: Player; isNew: boolean }>;
  logIn(credentials: Credentials): Promise<Player>;
  logOut(): Promise<void>;
  /** A guest needs no password. */
  deleteAccount(confirmation?: { password?: string }): Promise<void>;
  /** Carry on with this token. Giving its `player` too can save a request. */
  useToken(token: Token): Promise<void>;
  /** The server's time, to within a second or two, in the form of `Date.now()`. */
  now(): number;
  /** Returns a function that removes the listener. */
  on<Name extends keyof ClientEvents>(name: Name, listener: Listener<ClientEvents[Name]>): () => void;
}

export interface ClientOptions {
  /** The server, such as `https://kosynka.example`. In a browser, the page's own by default. */
  url?: string;
  /** A token that your back end has issued. It is never stored. */
  token?: string;
  /** Fetches such a token when there is none, or the last has expired. Requests wait for it. */
  renewToken?: () => Promise<Token>;
  language?: string;
  fetch?: typeof fetch;
  /** Keeps a guest's or account's token, and unsent moves. `localStorage`, or else memory. */
  storage?: KeyValueStorage;
  /** Keeps which game this tab shows. By default your `storage`, or else `sessionStorage`. */
  tabStorage?: KeyValueStorage;
  /** The prefix of the storage's keys, `kosynka` by default. Give each server its own. */
  namespace?: string;
  /** The page's visibility in a browser. Anywhere else the default is never hidden. */
  visibility?: Visibility;
}

export interface ClientEvents {
  /** A session's table is empty now, and waits for `open()`. `requested` is your own doing. */
  playerChanged: "requested" | "signedOut" | "otherTab";
}

export interface CallOptions {
  body?: object;
  signal?: AbortSignal;
  /**
   * Whether to repeat the request until the server answers it, or `signal` aborts. By default a
   * POST is repeated only if its body has an `id` or a `request_id`, and any other method always.
   */
  retry?: boolean;
  /** Told why the request is held up, and given null once it no longer is. */
  onTrouble?: (trouble: Trouble | null) => void;
  /** For polling: sent and updated by each call, which gives null while the answer is unchanged. */
  etag?: { value: string | null };
  /** Send this token, or none, in place of the player's. */
  token?: string | null;
  /** Let the request outlive the page. */
  keepalive?: boolean;
}

/** The game on the table. Gestures show at once, and reach the server in order, each one once. */
export class GameSession {
  constructor(client: Client);
  /** A new object after each change, and otherwise the same one. It needs no `this`. */
  readonly getState: () => State;
  /** Calls `listener` after each change. Returns a function that stops it. It needs no `this`. */
  readonly subscribe: (listener: Listener<State>) => () => void;
  /** Listeners run before subscribers, and `getState()` is already up to date for them. */
  on<Name extends keyof SessionEvents>(name: Name, listener: Listener<SessionEvents[Name]>): () => void;
  /** Short for `getState().game`. */
  readonly game: Game | null;

  /**
   * Carry on with the game that the player was at, or deal `request` if there is none. `filter`
   * rules out daily deals and rounds. This, `deal`, `resume` and `giveUp` wait for unsent moves
   * and retry by themselves. A later one of them makes an earlier reject with an `AbortError`.
   */
  open(
    request?: DealRequest,
    options?: { signal?: AbortSignal; filter?: (game: GameSummary) => boolean },
  ): Promise<Game>;
  /**
   * Deal a new game, which abandons the one in its place. If that one has been started and
   * `mayEnd` returns false for it, nothing is dealt and the result is null.
   */
  deal(
    request?: DealRequest,
    options?: { signal?: AbortSignal; mayEnd?: (game: GameSummary) => boolean },
  ): Promise<Game | null>;
  /** Put any of the player's games on the table, such as a contest's round. */
  resume(id: string, options?: { signal?: AbortSignal }): Promise<Game>;
  giveUp(): Promise<Game | null>;

  /**
   * Send a card to its foundation, or else to a column. A pile means its top card, even one that
   * is about to turn up, and `stock` draws. Each gesture returns whether it was accepted.
   */
  tap(what: Card | Pile): boolean;
  /** Move a card and those on it. Any foundation, or `f`, means the card's own. */
  drag(what: Card | Pile, to: Pile): boolean;
  /** Draw, or turn the waste over. */
  draw(): boolean;
  /** Take back one move, or all but the first `toMove`. */
  undo(toMove?: number): boolean;
  redo(): boolean;
  /** Finish the game, once `can.collect` is true. */
  collect(): boolean;
  /**
   * Also puts the hint in the state. Null if hints are forbidden, or the position changes first.
   * With `solver`, it comes from the solver, which sees every card and unranks the game.
   */
  hint(options?: { solver?: boolean }): Promise<Hint | null>;

  /** The time on the clock at this moment. It is not in the state, so read it from a timer. */
  elapsedMs(): number;
  /** Stop the clock until the next gesture. While the game is hidden, it stops by itself. */
  pause(): Promise<void>;
  /** Resolves once every gesture so far has been played or dropped. */
  settled(): Promise<void>;
  /** Read the game again, after you have changed it through `call`. */
  refresh(): Promise<void>;
  /** Stop all timers and requests. Unsent moves stay in the storage for the next session. */
  close(): void;
}

export interface State {
  /** What the server has confirmed. The table below may be ahead of it. */
  readonly game: Game | null;
  /** The contest, if the game is one of its rounds. */
  readonly contest: Contest | null;
  readonly piles: Piles;
  /** The same position as 52 cards, always in the order of their keys. */
  readonly cards: readonly PlacedCard[];
  /** A card's moves are listed in the order in which a tap tries them. */
  readonly legalMoves: readonly Move[];
  /** How many more times the waste may be turned over; null with no limit. */
  readonly turnOversLeft: number | null;
  /** What would work now: enable your buttons by it. */
  readonly can: Can;
  /** What this game permits at all: rated games and some contests forbid undo and hints. */
  readonly allows: { undo: boolean; hint: boolean };
  /** The hint for this position, once it has been asked for. */
  readonly hint: Hint | null;
  /** The gestures that the server has not confirmed. */
  readonly pending: readonly Gesture[];
  /** Whether they would survive a reload. */
  readonly isSaved: boolean;
  /** Whether `open`, `deal`, `resume` or `giveUp` is under way. */
  readonly isLoading: boolean;
  readonly trouble: Trouble | null;
}

export interface SessionEvents {
  /** Another game is on the table. */
  opened: { game: Game; isNew: boolean };
  /** Steps to animate, in order: a gesture's at once, and the server's own when they arrive. */
  steps: ShownStep[];
  /** A gesture was accepted. One on a face-down card comes again when that card is known. */
  queued: Gesture;
  refused: { gesture: Gesture; reason: "illegal" | "faceDown" | "gameOver" };
  /** These were shown, but will not be played. Tell the player. */
  dropped: { gestures: Gesture[]; problem?: Problem };
  /** The server has confirmed these gestures. With none, the game was played elsewhere. */
  moved: { game: Game; gestures: Gesture[] };
  /** The server has sent the game, perhaps only with a new reading of the clock. */
  serverUpdate: Game;
  /** A game that had been started is now won, given up, or replaced by a deal. */
  ended: Game;
  /** The game was abandoned or deleted, and not by this session. Call `open()` to go on. */
  endedElsewhere: Game;
}

/** An error answer, or no answer at all. */
export class Problem extends Error {
  constructor(status: number, body?: ProblemDocument, retryAfter?: number);
  /** 0 if there was no answer. */
  readonly status: number;
  /** The API's code, or `signed_out` when a token has stopped working and has been forgotten. */
  readonly code: string | undefined;
  /** The server's explanation, for the player. */
  readonly detail: string | undefined;
  /** The messages for each invalid field. */
  readonly errors: Record<string, string[]>;
  readonly game: Game | undefined;
  /** In seconds. */
  readonly retryAfter: number;
  /** Whether the same request may succeed later. */
  readonly isTemporary: boolean;
}

/** Every pile: the foundations, the waste, the stock and the columns. */
export const PILES: readonly Pile[];
/** For replays: a board of the API as piles. */
export function pilesOf(board: Board): Piles;
/** For replays: the piles after one step. */
export function afterStep(piles: Piles, step: Step): Piles;
/** For replays: the piles as cards, with the keys that they had in the `previous` result. */
export function placeCards(piles: Piles, previous?: readonly PlacedCard[]): PlacedCard[];

/** A rank from `A23456789TJQK` and a suit from `CDHS`, such as `7H`. */
export type Card = string;
/** `stock`, `waste`, `t1` to `t7`, `fC`, `fD`, `fH` or `fS`. */
export type Pile = string;
/** Each pile from bottom to top. Null is a face-down card, or one that the server has yet to name. */
export type Piles = Record<Pile, (Card | null)[]>;
export interface PlacedCard {
  /** From 0 to 51. It stays with the card as it moves and turns up, and tells nothing about it. */
  key: number;
  card: Card | null;
  pile: Pile;
  /** From 0 at the bottom of the pile. */
  index: number;
}
/** A step in which a card that is being drawn may still be unknown. */
export type ShownStep = Omit<Step, "cards"> & { cards: (Card | null)[] };

export type Gesture =
  | CardGesture
  | { kind: "undo"; toMove?: number }
  | { kind: "draw" | "redo" | "collect" };
/** `card` is null while the card at `index` is face down. A tap that fits nowhere has no `to`. */
export type CardGesture = { kind: "card"; from: Pile; card: Card | null; to?: Pile; index?: number };

/** Why a request is held up, and how long it waits before the next attempt. */
export interface Trouble {
  kind: "slow" | "offline" | "throttled" | "busy" | "failing";
  waitMs: number;
}
export type Listener<Detail> = (detail: Detail) => void;
export type Token = string | { token: string; player?: { id: string } };
export type Credentials = { username: string; password: string };
/** Synchronous, like `localStorage`. With `length` and `key`, a closed tab's moves are found. */
export interface KeyValueStorage {
  getItem(key: string): string | null | undefined;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
  readonly length?: number;
  key?(index: number): string | null;
}
export interface Visibility {
  isHidden(): boolean;
  /** Calls `listener` on each change. Returns a function that stops it. */
  subscribe(listener: () => void): () => void;
}

// The API's own shapes. The OpenAPI document describes each field, and CI compares the two.

export type Scoring = "none" | "standard" | "vegas";
export type Difficulty = "easy" | "medium" | "hard";
export type DealKind = "random" | "winnable" | "daily" | "custom";
export type Can = { undo: boolean; redo: boolean; collect: boolean; hint: boolean };
export type Move = { from: Pile; card: Card | null; to: Pile };
export type LogEntry = { action: "move" | "undo" | "redo" | "collect"; step: Step };

export interface DealRequest {
  id?: string;
  draw?: number;
  kind?: DealKind;
  difficulty?: Difficulty;
  passes?: number | null;
  scoring?: Scoring;
  ranked?: boolean;
  rated?: boolean;
  deck?: string;
  /** An earlier day, for a daily deal. Leave it out for today's. */
  date?: string;
}

export interface Step {
  from: Pile;
  to: Pile;
  cards: Card[];
  turned_up: Card | null;
  turned_down: Card | null;
}

export interface Board {
  stock: number;
  waste: Card[];
  foundations: Record<string, Card[]>;
  tableau: { down: number; up: Card[] }[];
}

export interface GameSummary {
  id: string;
  version: number;
  status: "active" | "won" | "abandoned";
  draw: number;
  passes: number | null;
  turn_overs_left: number | null;
  scoring: Scoring;
  score: number | null;
  contest: { id: string; round: number } | null;
  deal: {
    kind: DealKind;
    date: string | null;
    ends_at: string | null;
    difficulty: Difficulty | null;
    deck: string | null;
    number: string | null;
  };
  moves: number;
  undos: number;
  hints: number;
  clock: { elapsed_ms: number; running: boolean; plausible: boolean; pauses: number };
  ranked: boolean;
  unranked_reason: "known_deal" | "solver" | "disqualified" | null;
  unranked_detail: "contest" | "practice" | "too_fast" | null;
  rated: boolean;
  luck: number | null;
  created_at: string;
  started_at: string | null;
  ended_at: string | null;
}

export interface Game extends GameSummary {
  board: Board;
  legal_moves: Move[];
  can: Can;
  steps: Step[];
  repeated: boolean;
}

export interface Hint {
  move: Move | null;
  reason: string;
  message: string;
  text: string | null;
  stuck: boolean;
  repeated: boolean;
  hints: number;
}

export interface Player {
  id: string;
  username: string;
  display_name: string;
  guest: boolean;
  joined_at: string;
}

/** The fields of a contest that bear on playing a round. */
export interface Contest {
  id: string;
  name: string;
  ends_at: string;
  undo: boolean;
  hints: boolean;
  pause: boolean;
}

export interface ProblemDocument {
  code?: string;
  detail?: string;
  errors?: Record<string, string[]>;
  game?: Game;
}
