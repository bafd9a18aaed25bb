/** One game's gestures that the server has not confirmed: shown, saved, and sent in order. */

import { ignoreFailure, Problem, retry } from "./http.js";
import { parseJson, randomUuid } from "./platform.js";
import {
  afterGesture,
  entriesOf,
  historyAfter,
  isBlind,
  isColumn,
  pilesOf,
  positionOf,
  stepsOf,
  targetOf,
} from "./rules.js";
/** @import { Client } from "./client.js" */
/** @import { CardGesture, Contest, Game, Gesture, LogEntry } from "./index.js" */
/** @import { SessionEvents, Step, Trouble } from "./index.js" */
/** @import { History, Position } from "./rules.js" */

const MAX_BATCH = 200; // the server treats 250 steps or more as an expensive request
const MAX_SERVER_ERRORS = 4;
const SAVED_PREFIX = "unsent.";

/**
 * @typedef {{game: Game, history: History, contest: Contest | null}} Confirmed The server's state.
 * @typedef {{id: string, count: number}} Batch The first `count` gestures, and their `request_id`.
 * @typedef {{confirmed: Confirmed, gestures?: Gesture[], batch?: Batch | null}} Saved
 *
 * @typedef {object} Outcome What became of a batch.
 * @property {Game} game
 * @property {History} history
 * @property {number} played How many of the waiting gestures are in the game now.
 * @property {Step[]} unseen The steps that the table has not shown yet.
 * @property {Problem} [refusal] Why the other gestures cannot be played.
 *
 * @typedef {object} Owner
 * @property {(events?: Partial<SessionEvents>) => void} publish Called after every change.
 * @property {(trouble: Trouble | null) => void} onTrouble
 * @property {() => Promise<void>} beforeSending
 * @property {string} storageKey
 */

export class MoveQueue {
  /** Whether the gestures would survive a reload. */
  isSaved = true;
  /** Resolves once the gestures made so far are played or dropped. */
  settled = Promise.resolve();
  /** @type {Position[]} The server's position, then one for each gesture. */
  #positions = [];
  #client;
  #owner;
  #batch;
  #isSending = false;
  #stopped = new AbortController();

  /**
   * @param {Client} client
   * @param {Saved} saved
   * @param {Owner} owner
   */
  constructor(client, { confirmed, gestures = [], batch = null }, owner) {
    this.#client = client;
    this.#owner = owner;
    this.#batch = batch;
    this.confirmed = confirmed;
    this.gestures = gestures;
    this.#recompute();
    this.#startSending();
  }

  /** What the player should see now. */
  get position() {
    return this.#positions[this.#positions.length - 1];
  }

  /** @param {Gesture} gesture Returns whether the rules allow it. */
  add(gesture) {
    const steps = stepsOf(this.position, gesture);
    if (!steps) return false;
    this.gestures.push(gesture);
    this.#positions.push(/** @type {Position} */ (afterGesture(this.position, gesture)));
    this.#save();
    this.#startSending();
    this.#owner.publish({ queued: gesture, steps });
    return true;
  }

  /** Cancel the last gesture if it is blind. It may turn out to be no move, with none to undo. */
  cancelBlind() {
    const at = this.gestures.findLastIndex(isBlind);
    if (at < 0 || this.#positions[at].line.length !== this.position.line.length) return false;
    this.gestures.splice(at, 1);
    this.#owner.publish({ dropped: this.#recompute() });
    return true;
  }

  /** @param {Game} game A state that answers no gesture: the clock's, or another tab's. */
  async receive(game) {
    const { signal } = this.#stopped;
    const lead = () => (signal.aborted ? -1 : game.version - this.confirmed.game.version);
    if (game.id !== this.confirmed.game.id || lead() < 0) return;
    if (!lead()) return this.#confirm({ ...this.confirmed, game, played: 0, unseen: [] });
    await this.settled; // the answer to a gesture may bring the same change
    if (lead() <= 0) return;
    const log = await readLog(this.#client, game, signal).catch(ignoreFailure);
    if (log && lead() > 0 && !this.gestures.length) this.#confirm(this.#compare(game, log));
  }

  /** Stop sending. The gestures stay saved for the next session. */
  stop() {
    this.#stopped.abort();
  }

  /** Stop for good, and return the gestures that will not be played. */
  discard() {
    this.stop();
    const dropped = this.#dropFrom(0);
    this.#save();
    return dropped;
  }

  /**
   * The later gestures go too, since they were made for a position that will not come about.
   * @param {number} first
   * @param {Problem} [problem]
   */
  #dropFrom(first, problem) {
    const gestures = this.gestures.splice(first);
    return gestures.length || problem ? { gestures, problem } : undefined;
  }

  /** Work out where the gestures lead, and save them. Returns any that are no longer legal. */
  #recompute() {
    this.#positions = [positionOf(this.confirmed.game, this.confirmed.history)];
    for (const gesture of this.gestures) {
      const next = afterGesture(this.position, gesture);
      if (!next) break;
      this.#positions.push(next);
    }
    const dropped = this.#dropFrom(this.#positions.length - 1);
    this.#save();
    return dropped;
  }

  #save() {
    const { confirmed, gestures } = this;
    const saved = { player: this.#client.playerKey, confirmed, gestures, batch: this.#batch };
    const text = gestures.length ? JSON.stringify(saved) : null;
    this.isSaved = this.#client.store.set(this.#owner.storageKey, text);
  }

  #startSending() {
    if (this.#isSending) return;
    this.#isSending = true;
    // Deferred, so that gestures made in one go travel in one request.
    this.settled = Promise.resolve().then(async () => {
      try {
        while (this.gestures.length && !this.#stopped.signal.aborted) {
          if (!this.#resolveBlind()) await this.#sendBatch();
        }
      } finally {
        this.#isSending = false;
      }
    });
  }

  /** Check the first blind gesture if its card has turned up. Returns whether it did. */
  #resolveBlind() {
    const at = this.gestures.findIndex(isBlind);
    if (at < 0) return false;
    const { from, to, index = -1 } = /** @type {CardGesture} */ (this.gestures[at]);
    const position = this.#positions[at];
    const card = position.piles[from].at(isColumn(from) ? index : -1) ?? null;
    if (!card && at > 0) return false;
    const gesture = cardGesture(position, from, card, to);
    const steps = card ? stepsOf(position, gesture) : null;
    this.gestures.splice(at, 1, ...(steps ? [gesture] : []));
    const dropped = this.#recompute();
    if (steps) this.#owner.publish({ queued: gesture, steps, dropped });
    else this.#owner.publish({ refused: { gesture, reason: "illegal" }, dropped });
    return true;
  }

  async #sendBatch() {
    // Saved before it leaves, so that a repeat after a reload is the very same request.
    const batch = (this.#batch ??= { id: randomUuid(), count: batchSize(this.gestures) });
    this.#save();
    const { signal } = this.#stopped;
    const { game } = this.confirmed;
    let serverErrors = 0;
    const attempt = async () => {
      await this.#owner.beforeSending();
      try {
        return await this.#post(batch);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (error.game) return this.#reconcile(error.game, error);
        if (error.status !== 500) throw error;
        // Give up only on a server that can read the game, and still fails these moves.
        const current = await this.#client.send("GET", `games/${game.id}/`, { signal });
        if (++serverErrors < MAX_SERVER_ERRORS) throw error;
        return this.#reconcile(current, error);
      }
    };
    let outcome;
    try {
      outcome = await retry(attempt, { signal, onTrouble: this.#owner.onTrouble });
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      outcome = { ...this.confirmed, played: 0, unseen: [], refusal: error };
    }
    this.#batch = null;
    if (!signal.aborted) this.#confirm(outcome);
  }

  /**
   * @param {Batch} batch
   * @returns {Promise<Outcome>}
   */
  async #post({ id, count }) {
    const { game: before, history } = this.confirmed;
    const [first] = this.gestures;
    const predicted = this.#positions[count];
    const [route, fields] = requestFor(this.gestures.slice(0, count), predicted);
    const body = { ...fields, version: before.version, request_id: id };
    const options = { body, signal: this.#stopped.signal };
    /** @type {Game} */
    const game = await this.#client.send("POST", `games/${before.id}/${route}/`, options);
    if (!game.repeated) {
      const unseen = first.kind === "collect" ? game.steps : [];
      const entries = entriesOf(first, game.steps);
      return { game, history: historyAfter(history, entries), played: count, unseen };
    }
    if (game.version === before.version + 1) {
      return { game, history: withTurnedUp(predicted, history, game), played: count, unseen: [] };
    }
    return this.#reconcile(game, new Problem(409, { code: "stale_version", game }));
  }

  /**
   * For a refused request, or a game that has also been played elsewhere.
   * @param {Game} game
   * @param {Problem} refusal
   * @returns {Promise<Outcome>}
   */
  async #reconcile(game, refusal) {
    if (logLength(game) === logLength(this.confirmed.game)) {
      return { ...this.confirmed, game, played: 0, unseen: [], refusal };
    }
    const outcome = this.#compare(game, await readLog(this.#client, game, this.#stopped.signal));
    const mayCarryOn = refusal.code === "stale_version" && outcome.played && !outcome.unseen.length;
    return mayCarryOn ? outcome : { ...outcome, refusal };
  }

  /**
   * Find which gestures the log has already. A second tab that took over the saved queue plays
   * them under request ids of its own.
   * @param {Game} game
   * @param {LogEntry[]} log
   * @returns {Outcome}
   */
  #compare(game, log) {
    const entries = log.slice(logLength(this.confirmed.game));
    const history = historyAfter(this.confirmed.history, entries);
    let played = 0;
    for (const gesture of this.gestures) {
      const expected = entriesOf(gesture, stepsOf(this.#positions[played], gesture) ?? []);
      if (!expected.length || !expected.every((own, at) => isSameEntry(own, entries[at]))) break;
      entries.splice(0, expected.length);
      played += 1;
    }
    return { game, history, played, unseen: entries.map(({ step }) => step) };
  }

  /** @param {Outcome} outcome */
  #confirm({ game, history, played, unseen, refusal }) {
    const hasChanged = game.version !== this.confirmed.game.version;
    const gestures = this.gestures.splice(0, played);
    const isOver = game.status !== "active";
    const refused = refusal || isOver ? this.#dropFrom(0, refusal) : undefined;
    const isFresh = game !== this.confirmed.game;
    this.confirmed = { ...this.confirmed, game, history };
    const illegal = this.#recompute();
    const isLost = refusal?.status === 404 || (hasChanged && game.status === "abandoned");
    this.#owner.publish({
      steps: unseen,
      dropped: refused ?? illegal,
      serverUpdate: isFresh ? game : undefined,
      ended: hasChanged && isOver && game.started_at ? game : undefined,
      moved: hasChanged && !isLost ? { game, gestures: refusal ? [] : gestures } : undefined,
      endedElsewhere: isLost ? game : undefined,
    });
  }
}

/**
 * A tap or a drag, with the pile where the card will land if it has one.
 * @type {(position: Position, from: string, card: string | null, to?: string) => CardGesture}
 */
export function cardGesture({ piles }, from, card, to) {
  if (!card) return { kind: "card", from, card, to, index: piles[from].length - 1 };
  return { kind: "card", from, card, to: targetOf(piles, from, card, to) ?? to };
}

/** @param {Gesture[]} gestures How many from the start fit in one request: moves, or undos. */
function batchSize(gestures) {
  /** @param {Gesture} gesture */
  const isMove = (gesture) => ["card", "draw"].includes(gesture.kind) && !isBlind(gesture);
  /** @param {Gesture} gesture */
  const isUndo = (gesture) => gesture.kind === "undo";
  const fits = [isMove, isUndo].find((test) => test(gestures[0]));
  if (!fits) return 1;
  const end = gestures.findIndex((gesture) => !fits(gesture));
  return Math.min(end < 0 ? gestures.length : end, MAX_BATCH);
}

/**
 * @param {Gesture[]} gestures One batch.
 * @param {Position} predicted Where it leads.
 * @returns {[route: string, fields: object]}
 */
function requestFor(gestures, predicted) {
  const [{ kind }] = gestures;
  if (kind === "undo") return ["undo", { to_move: predicted.line.length }];
  if (kind === "redo") return ["redo", {}];
  if (kind === "collect") return ["auto-collect", {}];
  const moves = gestures.map((gesture) =>
    gesture.kind === "card"
      ? { from: gesture.from, card: gesture.card, to: gesture.to }
      : { from: "stock" },
  );
  return moves.length === 1 ? ["move", moves[0]] : ["moves", { moves }];
}

/**
 * The answer to a repeated request has no steps, so the predicted ones stand in for them. Undo
 * needs to know which of them turned a card up, and the board tells.
 * @param {Position} predicted
 * @param {History} before
 * @param {Game} game
 * @returns {History}
 */
function withTurnedUp({ piles, line, undone }, before, game) {
  const shown = pilesOf(game.board);
  const completed = line.map((step, at) => {
    const { from } = step;
    if (at < before.line.length || !isColumn(from) || piles[from].at(-1) !== null) return step;
    const isLastFromColumn = at === line.findLastIndex((other) => other.from === from);
    return isLastFromColumn ? { ...step, turned_up: shown[from].at(-1) ?? null } : step;
  });
  return { line: completed, undone };
}

/** @type {(predicted: LogEntry, logged?: LogEntry) => boolean} */
function isSameEntry({ action, step }, logged) {
  if (action !== logged?.action) return false;
  const { from, to, cards } = logged.step;
  return step.from === from && step.to === to && step.cards.length === cards.length;
}

/** @param {Game} game A step that was taken back is in the log twice. */
const logLength = ({ moves, undos }) => moves + 2 * undos;

/**
 * The log as it stood at this version of the game.
 * @param {Client} client
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<LogEntry[]>}
 */
async function readLog(client, game, signal) {
  if (!logLength(game)) return [];
  const log = await client.list(`games/${game.id}/log/?limit=1000`, { signal, retry: false });
  return log.slice(0, logLength(game));
}

/**
 * Read all that is needed to play a game without waiting for the server.
 * @param {Client} client
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Confirmed>}
 */
export async function readConfirmed(client, game, signal) {
  const [log, contest] = await Promise.all([
    game.status === "active" ? readLog(client, game, signal) : [],
    game.contest && client.send("GET", `contests/${game.contest.id}/`, { signal }),
  ]);
  return { game, history: historyAfter({ line: [], undone: [] }, log), contest };
}

/** Each session saves under a key of its own, so that two tabs never overwrite each other. */
export const newStorageKey = () => SAVED_PREFIX + randomUuid();

/**
 * Take over a saved queue: this tab's from before a reload, or else another tab's. That tab may
 * still be open, but sending twice is harmless.
 * @param {Client} client
 * @param {string} ownKey
 * @returns {Saved | null}
 */
export function takeSavedQueue({ store, tabStore, playerKey }, ownKey) {
  const keys = [tabStore.get("queue") ?? ownKey, ...store.namesFrom(SAVED_PREFIX)];
  tabStore.set("queue", ownKey);
  for (const key of keys) {
    const saved = parseJson(store.get(key));
    if (saved && saved.player !== playerKey) continue;
    store.set(key, null);
    // The release before 1.2 saved the same under other names.
    const confirmed = saved?.confirmed ?? { ...saved?.sitting, history: saved?.sitting?.stacks };
    if (confirmed.game?.board && saved.gestures?.length) return { ...saved, confirmed };
  }
  return null;
}
