/** The game on the table: the server's last word on it, and the gestures waiting their turn. */

import { persist, Problem } from "../api/http.js";
import { call } from "../api/session.js";
import { report, say, warn } from "../page/messages.js";
import { words } from "../words/language.js";
import { foresee, legalMove, topOf } from "./gestures.js";
import { bearsOut, pilesOf, UNDEALT } from "./piles.js";
/** @import { Game, Hint } from "../api/types.js" */
/** @import { CardGesture, Gesture } from "./gestures.js" */

/**
 * @typedef {object} Events
 * @property {{game: Game, isFresh: boolean}} seated Another game is on the table.
 * @property {{game: Game, by: Gesture["kind"] | null}} moved With no `by`, it was done elsewhere.
 * @property {Game} heard Any answer about this game, a new clock reading too.
 * @property {null} foreseen The waiting gestures have changed.
 * @property {CardGesture} refused
 * @property {Hint} hinted
 * @property {null} gone The game was replaced or deleted elsewhere.
 */

export class Play {
  /** @type {Game | null} */
  game = null;
  /** @type {Gesture[]} The first is with the server. */
  waiting = [];
  #seat = new AbortController();
  #working = Promise.resolve();
  #events = new EventTarget();

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(detail: Events[Name]) => void} listener
   */
  on(name, listener) {
    this.#events.addEventListener(name, (event) =>
      listener(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} detail
   */
  #emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** What the player should see now. */
  get piles() {
    return this.game ? foresee(this.game, this.waiting) : UNDEALT;
  }

  /** Resolves once the gestures made so far are dealt with. */
  get settled() {
    return this.#working;
  }

  /** Clear the table. */
  leave() {
    this.#forget();
    this.#emit("foreseen", null);
  }

  /** Forget the game, and whatever was waiting to be played in it. */
  #forget() {
    this.#seat.abort();
    this.#seat = new AbortController();
    this.game = null;
    this.waiting = [];
    this.#working = Promise.resolve();
    warn(null);
  }

  /** @param {Game} game */
  sit(game, isFresh = false) {
    this.#forget();
    this.game = game;
    this.#emit("seated", { game, isFresh });
    this.#emit("heard", game);
  }

  /** @param {Gesture} gesture */
  make(gesture) {
    if (this.game?.status !== "active") return;
    this.waiting.push(gesture);
    if (this.waiting.length === 1) this.#working = this.#work(this.#seat.signal);
    else this.#emit("foreseen", null);
  }

  /** @param {Game} game News that is no answer to a gesture: from the clock, or another tab. */
  hear(game) {
    if (game.id !== this.game?.id || game.version < this.game.version) return;
    // With a gesture under way, its own answer will tell of a change.
    if (!this.waiting.length || game.version === this.game.version) this.#accept(game, null);
  }

  /**
   * @param {Game} game
   * @param {Gesture["kind"] | null} by
   */
  #accept(game, by) {
    const hasMoved = game.version !== this.game?.version;
    this.game = game;
    if (game.status !== "active") this.waiting = [];
    this.#emit("heard", game);
    if (game.status === "abandoned") this.#emit("gone", null);
    else if (hasMoved) this.#emit("moved", { game, by });
  }

  /** @param {AbortSignal} signal */
  async #work(signal) {
    while (this.game && this.waiting.length && !signal.aborted) {
      const [gesture] = this.waiting;
      if (gesture.kind === "card") gesture.card ??= topOf(this.game, gesture.from);
      const order = orderFor(this.game, gesture);
      if (order) {
        this.#emit("foreseen", null);
        await this.#send(this.game, gesture, order, signal);
      } else {
        this.waiting.shift();
        if (gesture.kind === "card") this.#emit("refused", gesture);
      }
    }
    this.#emit("foreseen", null);
  }

  /**
   * @param {Game} game
   * @param {Gesture} gesture
   * @param {Order} order
   * @param {AbortSignal} signal
   */
  async #send(game, gesture, { action, body }, signal) {
    let attempts = 0;
    const attempt = () => {
      attempts += 1;
      // With `version`, a repeat cannot play twice.
      const options = { body: { ...body, version: game.version }, signal };
      return call("POST", `games/${game.id}/${action}/`, options);
    };
    try {
      // A hint is not worth holding moves up for.
      const answer = await (gesture.kind === "hint" ? attempt() : persist(attempt, warn, signal));
      this.waiting.shift();
      if (gesture.kind !== "hint") this.#accept(answer, gesture.kind);
      else if (this.waiting.every(({ kind }) => kind === "hint")) this.#emit("hinted", answer);
    } catch (error) {
      if (signal.aborted) return;
      const current = error instanceof Problem ? error.game : undefined;
      if (current && attempts > 1 && isOutcome(current, game, gesture)) {
        this.waiting.shift();
        this.#accept(current, gesture.kind);
      } else {
        this.#recover(error, gesture);
      }
    }
  }

  /**
   * @param {unknown} error
   * @param {Gesture} gesture
   */
  #recover(error, gesture) {
    const problem = error instanceof Problem ? error : null;
    // Later gestures were made for a position that will not come about.
    this.waiting = gesture.kind === "hint" && !problem?.game ? this.waiting.slice(1) : [];
    if (problem?.code === "stale_version") say(words.changedElsewhere);
    else report(error);
    if (problem?.game) this.#accept(problem.game, null);
    else if (problem?.status === 404) this.#emit("gone", null);
  }
}

/** @typedef {{action: string, body?: object}} Order */

/**
 * The request that a gesture calls for, if the game allows it.
 * @param {Game} game
 * @param {Gesture} gesture
 * @returns {Order | false}
 */
function orderFor(game, gesture) {
  switch (gesture.kind) {
    case "hint":
      return { action: "hint" };
    case "undo":
      return game.can.undo && { action: "undo", body: { to_move: gesture.toMove } };
    case "redo":
      return game.can.redo && { action: "redo" };
    case "collect":
      return game.can.collect && { action: "auto-collect" };
    default: {
      const move = legalMove(game, gesture);
      return move ? { action: "move", body: move } : false;
    }
  }
}

/**
 * Whether `after` is what the gesture makes of `before`: it was played, and the answer lost.
 * @param {Game} after
 * @param {Game} before
 * @param {Gesture} gesture
 */
function isOutcome(after, before, gesture) {
  if (after.version !== before.version + 1) return false;
  switch (gesture.kind) {
    case "undo":
      return after.moves === (gesture.toMove ?? before.moves - 1);
    case "redo":
      return after.moves === before.moves + 1;
    case "collect":
      return after.status === "won";
    default:
      return bearsOut(pilesOf(after.board), foresee(before, [gesture]));
  }
}
