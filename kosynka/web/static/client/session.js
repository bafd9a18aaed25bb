/** The game on the table: which one it is, what the player sees of it, and what they may do. */

import { Clock } from "./clock.js";
import { ignoreFailure, Problem, retry } from "./http.js";
import { backgroundTimer, Emitter, randomUuid, throwIfAborted } from "./platform.js";
import { cardGesture, MoveQueue, newStorageKey, readConfirmed, takeSavedQueue } from "./queue.js";
import { isBlind, movesOf, PILES, placeCards, stockMove, UNDEALT } from "./rules.js";
/** @import { Client } from "./client.js" */
/** @import * as Public from "./index.js" */
/** @import { DealRequest, Game, GameSummary, Gesture, Hint } from "./index.js" */
/** @import { SessionEvents, State } from "./index.js" */
/** @import { Saved } from "./queue.js" */

export const GAMES_IN_PLAY = "games/?status=active&limit=100";
const HANDOVER_MS = 1000; // time for another tab's pause to reach the server before our resume

/**
 * A player has one ordinary game in play, with daily deals and contests' rounds beside it. A daily
 * deal that was begun after its day is an ordinary game.
 * @param {GameSummary} game
 */
export const isOrdinary = ({ deal, contest, created_at }) =>
  !contest && !(Date.parse(created_at) < Date.parse(deal.ends_at ?? ""));

/** @type {(game: GameSummary, now: number) => boolean} Whether its deal is an earlier day's. */
export const isDayOver = ({ deal }, now) => Date.parse(deal.ends_at ?? "") <= now;

/**
 * The started game that a deal would abandon, if there is one. A request for today's daily deal
 * has no `date`.
 * @param {DealRequest} request
 * @param {GameSummary[]} games Those in play.
 * @param {number} now
 */
export function gameEndedBy({ kind, date, draw = 1 }, games, now) {
  /** @param {GameSummary} game */
  const isEarlierDaily = (game) => !isOrdinary(game) && game.draw === draw && isDayOver(game, now);
  const isReplaced = kind === "daily" && !date ? isEarlierDaily : isOrdinary;
  return games.find((game) => game.started_at && isReplaced(game));
}

/** @typedef {SessionEvents & {change: null}} Events */

/**
 * @extends {Emitter<Events>}
 * @implements {Public.GameSession}
 */
export class GameSession extends Emitter {
  #client;
  #clock;
  #otherTabs;
  #state;
  #unsubscribes;
  #storageKey = newStorageKey();
  /** @type {MoveQueue | null} Null while the table is empty. */
  #queue = null;
  /** @type {AbortController | null} The opening, deal or resume that is under way. */
  #loading = null;
  #hasLookedForSavedQueue = false;
  #closed = new AbortController();
  /** @type {Hint | null} */
  #hint = null;
  /** @type {{key: string, controller: AbortController, answer: Promise<Hint | null>} | null} */
  #hintRequest = null;
  /** @type {Record<"moves" | "loading" | "hint", Public.Trouble | null>} */
  #troubles = { moves: null, loading: null, hint: null };

  /** @param {Client} client */
  constructor(client) {
    super();
    this.#client = client;
    this.#otherTabs = client.openChannel();
    this.#clock = new Clock(client, {
      receive: (game) => this.#queue?.receive(game),
      refresh: () => this.refresh(),
      onPause: () => this.#otherTabs?.postMessage({ paused: true }),
    });
    this.#state = this.#computeState();
    const pause = () => this.pause();
    client.beforeSignOut.add(pause);
    this.#unsubscribes = [
      () => client.beforeSignOut.delete(pause),
      client.visibility.subscribe(() => this.#clock.sync()),
      client.on("playerChanged", () => {
        this.#loading?.abort();
        this.#hasLookedForSavedQueue = false;
        this.#clearTable();
      }),
    ];
    this.#otherTabs?.addEventListener("message", ({ data }) => {
      if (client.visibility.isHidden()) return; // it catches up when it is shown
      if (data.game) this.#queue?.receive(data.game);
      else backgroundTimer(() => this.#clock.sync(), data.paused ? HANDOVER_MS : 0);
    });
  }

  // Arrow functions, so that they can be passed to React without their object.
  getState = () => this.#state;
  /** @type {Public.GameSession["subscribe"]} */
  subscribe = (listener) => this.on("change", () => listener(this.#state));

  get game() {
    return this.#state.game;
  }

  elapsedMs() {
    return this.#clock.elapsedMs();
  }

  async settled() {
    await this.#queue?.settled;
  }

  /** @type {Public.GameSession["open"]} */
  async open(request = {}, { signal, filter = () => true } = {}) {
    const id = request.id ?? randomUuid();
    let attempts = 0;
    const game = await this.#load(signal, async (own, restoredId) => {
      // Saved gestures were the last thing that the player did, so their game stays.
      const { game: shown } = this;
      if (shown && shown.id === restoredId && shown.status !== "abandoned") return shown;
      const hasNoGames = this.#client.isNewGuest && !attempts++;
      const games = hasNoGames ? [] : await this.#gamesInPlay(own);
      const chosen = this.#choose(games.filter((each) => isOrdinary(each) || filter(each)));
      if (chosen) return this.#client.send("GET", `games/${chosen.id}/`, { signal: own });
      return this.#client.send("POST", "games/", { body: { ...request, id }, signal: own });
    }, id);
    return /** @type {Game} */ (game);
  }

  /**
   * Which of the games in play belongs on the table. Storage may be blocked or new, so each of
   * the remembered ids may be missing.
   * @param {GameSummary[]} games Newest first.
   */
  #choose(games) {
    const { store, tabStore } = this.#client;
    /** @param {string | null} wanted */
    const withId = (wanted) => games.find(({ id }) => id === wanted);
    return (
      withId(tabStore.get("game")) ??
      games.find(({ contest, clock }) => contest && clock.running) ??
      withId(store.get("game")) ??
      withId(store.get("gameOutsideContests")) ??
      games.find(({ contest }) => contest) ??
      games.find((game) => isOrdinary(game) || !isDayOver(game, this.#client.now()))
    );
  }

  /** @type {Public.GameSession["resume"]} */
  async resume(id, { signal } = {}) {
    /** @param {AbortSignal} own */
    const read = (own) => this.#client.send("GET", `games/${id}/`, { signal: own });
    return /** @type {Game} */ (await this.#load(signal, read));
  }

  /** @type {Public.GameSession["deal"]} */
  async deal(request = {}, { signal, mayEnd } = {}) {
    const id = request.id ?? randomUuid(); // with it, a repeated request cannot deal twice
    let isSent = false;
    let ending = /** @type {GameSummary | undefined} */ (undefined);
    /** @param {AbortSignal} own */
    const attempt = async (own) => {
      // Checked before each attempt, since a game may be started elsewhere while this one waits.
      const onTable = this.game?.status === "active" ? [this.game] : [];
      const games = mayEnd ? await this.#gamesInPlay(own) : onTable;
      if (!games.some((game) => game.id === id)) {
        ending = gameEndedBy(request, games, this.#client.now());
        if (ending && mayEnd && !mayEnd(ending)) return null;
      }
      isSent = true;
      return this.#client.send("POST", "games/", { body: { ...request, id }, signal: own });
    };
    try {
      const dealt = await this.#load(signal, attempt, id);
      if (dealt && ending) {
        this.#client
          .call("GET", `games/${ending.id}/`, { signal: this.#closed.signal })
          .then((game) => this.emit("ended", game), ignoreFailure);
      }
      return dealt;
    } catch (error) {
      // A request that has left cannot be cancelled, so find out whether it ended this game.
      if (isSent && !(error instanceof Problem)) this.refresh();
      throw error;
    }
  }

  async giveUp() {
    const requestId = randomUuid();
    const before = this.game;
    if (before?.status !== "active") return before;
    const game = await this.#load(undefined, async (signal) => {
      if (this.game?.id !== before.id || this.game.status !== "active") return null;
      const body = { version: this.game.version, request_id: requestId };
      return this.#client.send("POST", `games/${before.id}/abandon/`, { body, signal });
    }).catch((error) => {
      if (error instanceof Problem && error.game) this.#queue?.receive(error.game);
      throw error;
    });
    if (game?.started_at) this.emit("ended", game);
    return this.game;
  }

  async refresh() {
    const { game } = this;
    try {
      if (game?.status === "active") {
        const current = await this.#client.send("GET", `games/${game.id}/`);
        await this.#queue?.receive(current);
      } else if (game && !this.#loading) {
        await this.#followPlayer(game);
      }
    } catch (error) {
      ignoreFailure(error);
    }
  }

  /** @param {Game} ended Leave it for a game that the player has since taken up elsewhere. */
  async #followPlayer(ended) {
    const lastOpened = this.#client.store.get("game");
    const next = (await this.#gamesInPlay()).find(
      ({ id, created_at }) => id === lastOpened || created_at >= (ended.ended_at ?? ""),
    );
    if (next && this.game?.id === ended.id && !this.#loading) await this.resume(next.id);
  }

  /** @type {(signal?: AbortSignal) => Promise<GameSummary[]>} */
  #gamesInPlay(signal) {
    return this.#client.list(GAMES_IN_PLAY, { signal, retry: false });
  }

  /**
   * Put on the table the game that `fetchGame` gives, once the waiting gestures are played. A
   * later call cancels this one.
   * @param {AbortSignal | undefined} cancel
   * @param {(signal: AbortSignal, restoredId?: string) => Promise<Game | null>} fetchGame
   * @param {string} [newId] The id that a new deal would have.
   */
  async #load(cancel, fetchGame, newId) {
    throwIfAborted(cancel);
    this.#loading?.abort();
    const loading = (this.#loading = new AbortController());
    const { signal } = loading;
    const abort = () => loading.abort(cancel?.reason);
    cancel?.addEventListener("abort", abort);
    this.#publish();
    try {
      const options = { signal, onTrouble: this.#troubleListener("loading") };
      await retry(() => this.#client.signIn(), options);
      throwIfAborted(signal);
      const restoredId = this.#restoreSavedQueue();
      await this.settled();
      const confirmed = await retry(async () => {
        const game = await fetchGame(signal, restoredId);
        if (game === this.game) return this.#queue?.confirmed;
        return game && readConfirmed(this.#client, game, signal);
      }, options);
      throwIfAborted(signal);
      if (confirmed && confirmed.game !== this.game) {
        this.#show({ confirmed }, newId !== undefined && confirmed.game.id === newId);
      }
      return confirmed?.game ?? null;
    } finally {
      cancel?.removeEventListener("abort", abort);
      if (loading === this.#loading) this.#loading = null;
      this.#publish();
    }
  }

  /** Returns the id of its game, if there was one. */
  #restoreSavedQueue() {
    if (this.#hasLookedForSavedQueue) return undefined;
    this.#hasLookedForSavedQueue = true;
    const saved = takeSavedQueue(this.#client, this.#storageKey);
    if (saved) this.#show(saved, false);
    return saved?.confirmed.game.id;
  }

  /**
   * @param {Saved} saved
   * @param {boolean} isNew
   */
  #show(saved, isNew) {
    const { game, contest } = saved.confirmed;
    const { store, tabStore } = this.#client;
    const previous = this.game;
    store.set("game", game.id);
    tabStore.set("game", game.id);
    if (!game.contest) store.set("gameOutsideContests", game.id);
    const dropped = this.#queue?.discard();
    this.#queue = new MoveQueue(this.#client, saved, {
      publish: (events) => this.#onQueueChange(events),
      onTrouble: this.#troubleListener("moves"),
      beforeSending: () => this.#clock.sendPause(),
      storageKey: this.#storageKey,
    });
    this.#cancelHint();
    const isBeside = previous && previous.id !== game.id && ![previous, game].every(isOrdinary);
    this.#clock.open(game, contest, Boolean(isBeside));
    this.#otherTabs?.postMessage({ opened: true });
    this.#publish({ dropped, opened: { game, isNew }, serverUpdate: game });
  }

  #clearTable() {
    const dropped = this.#queue?.discard();
    this.#queue = null;
    this.#cancelHint();
    this.#clock.clear();
    this.#publish({ dropped });
  }

  /** @param {string} cardOrPile */
  tap(cardOrPile) {
    return cardOrPile === "stock" ? this.draw() : this.drag(cardOrPile);
  }

  /**
   * @param {string} cardOrPile
   * @param {string} [to]
   */
  drag(cardOrPile, to) {
    if (!this.#queue) return false;
    const { position, gestures } = this.#queue;
    const { piles } = position;
    const isPile = PILES.includes(cardOrPile);
    const from = isPile ? cardOrPile : PILES.find((pile) => piles[pile].includes(cardOrPile));
    const card = isPile ? piles[cardOrPile].at(-1) : cardOrPile;
    if (!from || from === "stock" || card === undefined) return false;
    const gesture = cardGesture(position, from, card, to);
    const isOntoFaceDown = to !== undefined && to !== "stock" && piles[to]?.at(-1) === null;
    if (isOntoFaceDown || (!card && this.#troubles.moves)) return this.#refuse(gesture, "faceDown");
    const last = gestures.at(-1);
    const isRepeat = !card && last?.kind === "card" && !last.card && last.from === from;
    return !isRepeat && this.#play(gesture);
  }

  draw() {
    return this.#play({ kind: "draw" });
  }

  /** @param {number} [toMove] */
  undo(toMove) {
    if (!this.#state.allows.undo) return false;
    if (toMove === undefined && this.#queue?.cancelBlind()) return true;
    return this.#play({ kind: "undo", toMove });
  }

  redo() {
    return this.#state.allows.undo && this.#play({ kind: "redo" });
  }

  collect() {
    return this.#state.can.collect && this.#play({ kind: "collect" });
  }

  /** @param {Gesture} gesture */
  #play(gesture) {
    if (!this.#queue || this.#queue.gestures.at(-1)?.kind === "collect") return false;
    if (this.game?.status !== "active") return this.#refuse(gesture, "gameOver");
    return this.#queue.add(gesture) || this.#refuse(gesture, "illegal");
  }

  /** @type {(gesture: Gesture, reason: SessionEvents["refused"]["reason"]) => false} */
  #refuse(gesture, reason) {
    this.emit("refused", { gesture, reason });
    return false;
  }

  /**
   * It is not queued with the moves, so a slow hint holds none of them up. Asking twice in one
   * position sends one request, and counts as one hint.
   * @type {Public.GameSession["hint"]}
   */
  async hint({ solver = false } = {}) {
    if (!this.#state.can.hint) return null;
    const key = `${solver} ${this.#client.language}`; // its message is in that language
    if (this.#hintRequest?.key !== key) {
      this.#cancelHint();
      const controller = new AbortController();
      const answer = this.#requestHint(solver, controller.signal);
      this.#hintRequest = { key, controller, answer };
    }
    return this.#hintRequest.answer;
  }

  /** @type {(solver: boolean, signal: AbortSignal) => Promise<Hint | null>} */
  async #requestHint(solver, signal) {
    await this.settled();
    const { game } = this;
    if (game?.status !== "active") return null;
    const body = { version: game.version, request_id: randomUuid(), solver: solver || undefined };
    const options = { body, signal, onTrouble: this.#troubleListener("hint") };
    try {
      this.#hint = await this.#client.call("POST", `games/${game.id}/hint/`, options);
    } catch (error) {
      if (signal.aborted) return null;
      this.#hintRequest = null;
      if (!(error instanceof Problem && error.game)) throw error;
      this.#queue?.receive(error.game);
      if (error.code !== "stale_version") throw error;
    }
    if (solver && game.ranked) this.refresh(); // the solver's help has unranked the game
    this.#publish();
    return this.#hint;
  }

  #cancelHint() {
    const request = this.#hintRequest;
    this.#hint = this.#hintRequest = null;
    request?.controller.abort();
  }

  async pause() {
    if (!this.#troubles.moves) await this.settled();
    await this.#clock.stopUntilMove();
  }

  close() {
    this.#unsubscribes.forEach((unsubscribe) => unsubscribe());
    this.#closed.abort();
    this.#loading?.abort();
    this.#queue?.stop();
    this.#queue = null;
    this.#clearTable();
    this.#otherTabs?.close();
    this.#otherTabs = null;
  }

  /** @param {"moves" | "loading" | "hint"} source */
  #troubleListener(source) {
    return (/** @type {Public.Trouble | null} */ trouble) => {
      this.#troubles[source] = trouble;
      this.#publish();
    };
  }

  /** @param {Partial<SessionEvents>} [events] */
  #onQueueChange(events = {}) {
    const { queued, serverUpdate, moved, endedElsewhere } = events;
    if (queued) this.#clock.onMove();
    if (serverUpdate) this.#clock.update(serverUpdate);
    if (queued || endedElsewhere || moved?.gestures.length === 0) this.#cancelHint();
    if (moved?.gestures.length) this.#otherTabs?.postMessage({ game: moved.game });
    if (endedElsewhere?.status === "active") this.#clearTable(); // it has been deleted
    this.#publish(events);
  }

  /**
   * Listeners to the events already find the new state. Subscribers are called after them.
   * @param {Partial<SessionEvents>} [events]
   */
  #publish(events = {}) {
    this.#state = this.#computeState();
    for (const [name, detail] of Object.entries(events)) {
      const isEmpty = !detail || (Array.isArray(detail) && !detail.length);
      if (!isEmpty) this.emit(/** @type {keyof SessionEvents} */ (name), detail);
    }
    this.emit("change", null);
  }

  /** @returns {State} */
  #computeState() {
    /** @type {State | undefined} */
    const before = this.#state;
    const { game = null, contest = null } = this.#queue?.confirmed ?? {};
    const { piles = UNDEALT, turnOversLeft = null, line, undone } = this.#queue?.position ?? {};
    const pending = [...(this.#queue?.gestures ?? [])];
    const isActive = game?.status === "active";
    const allows = {
      undo: !game?.rated && contest?.undo !== false,
      hint: !game?.rated && contest?.hints !== false,
    };
    const draw = stockMove(piles, turnOversLeft);
    return {
      game,
      contest,
      piles,
      cards: piles === before?.piles ? before.cards : placeCards(piles, before?.cards),
      legalMoves: isActive ? [...movesOf(piles), ...(draw ? [draw] : [])] : [],
      turnOversLeft,
      allows,
      can: {
        undo: isActive && allows.undo && (Boolean(line?.length) || pending.some(isBlind)),
        redo: isActive && allows.undo && Boolean(undone?.length),
        hint: isActive && game.can.hint,
        // An undo that is still on its way may turn a card face down again.
        collect: isActive && game.can.collect && !pending.some(({ kind }) => kind === "undo"),
      },
      hint: this.#hint,
      pending,
      isSaved: this.#queue?.isSaved ?? true,
      isLoading: this.#loading !== null,
      trouble: this.#troubles.moves ?? this.#troubles.loading ?? this.#troubles.hint,
    };
  }
}
