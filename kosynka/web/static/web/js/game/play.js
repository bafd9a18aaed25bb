/** The game on the table: the server's last word on it, and the gestures waiting their turn. */

import { Problem } from "../api/http.js";
import { call } from "../api/session.js";
import { Emitter } from "../page/events.js";
import { explain } from "../page/messages.js";
import { deliver } from "./delivery.js";
import { logOf, stacksAfter } from "./log.js";
import { keepUnsent } from "./outbox.js";
import { isColumn, UNDEALT } from "./piles.js";
import { after, foresee, isBlind, positionOf } from "./position.js";
import { targetOf } from "./rules.js";
/** @import { ContestTerms, Game, Hint, Summary } from "../api/types.js" */
/** @import { CardGesture, Gesture, Position, Stacks } from "./position.js" */

/** @typedef {{game: Game, stacks: Stacks, contest: ContestTerms | null}} Sitting */

/**
 * @typedef {object} Events
 * @property {{game: Game, isFresh: boolean}} seated Another game is on the table.
 * @property {{game: Game, by: Gesture["kind"] | null}} moved With no `by`, it was done elsewhere.
 * @property {Game} heard Any answer about this game, a new clock reading too.
 * @property {Gesture} accepted It is on the table, and will be sent.
 * @property {null} foreseen The waiting gestures, or the trouble in sending them, have changed.
 * @property {{gesture: Gesture, why: "rules" | "unseen" | "over"}} refused
 * @property {{gestures: Gesture[], error?: unknown}} dropped They were accepted, but not played.
 * @property {Hint} hinted
 * @property {Summary} ended A started game was won or given up, on the table or beside it.
 * @property {Game} gone The game was ended or deleted, and not from this page.
 */

/** @extends {Emitter<Events>} */
export class Play extends Emitter {
  /** @type {Gesture[]} The first is with the server. */
  waiting = [];
  /** @type {string | null} Why they are held up. */
  trouble = null;
  /** Whether they would survive a reload. */
  isKept = true;
  /** Resolves once the gestures made so far are dealt with. */
  settled = Promise.resolve();
  /** @type {Sitting | null} */
  #sitting = null;
  /** @type {Position[]} The server's, then one for each waiting gesture. */
  #positions = [];
  #seat = new AbortController();

  get game() {
    return this.#sitting?.game ?? null;
  }

  get contest() {
    return this.#sitting?.contest ?? null;
  }

  /** What the player should see now. */
  get position() {
    return this.#positions.at(-1);
  }

  /** An undo that is still on its way may turn a card down again. */
  get mayCollect() {
    return Boolean(this.game?.can.collect) && !this.waiting.some(({ kind }) => kind === "undo");
  }

  get piles() {
    return this.position?.piles ?? UNDEALT;
  }

  /**
   * @param {Sitting | null} sitting Null clears the table.
   * @param {{isFresh?: boolean, gestures?: Gesture[]}} [options] With gestures still unsent.
   */
  sit(sitting, { isFresh = false, gestures = [] } = {}) {
    this.#seat.abort();
    this.#seat = new AbortController();
    this.#drop(0);
    [this.#sitting, this.waiting, this.trouble] = [sitting, gestures, null];
    this.#plan();
    if (sitting) {
      this.emit("seated", { game: sitting.game, isFresh });
      this.emit("heard", sitting.game);
    }
    this.settled = this.#work(this.#seat.signal);
  }

  /** @param {Gesture} gesture Shown and sent, or refused at once. */
  make(gesture) {
    const { game, position, waiting } = this;
    if (!game || !position || waiting.at(-1)?.kind === "collect") return;
    if (game.status !== "active") return this.emit("refused", { gesture, why: "over" });
    if (gesture.kind === "collect" && !this.mayCollect) return;
    if (["undo", "redo"].includes(gesture.kind) && this.contest?.undo === false) return;
    if (gesture.kind === "undo" && gesture.toMove === undefined && this.#callOffBlind()) return;
    if (gesture.kind === "card") {
      const { from, card, to } = gesture;
      const isOntoBack = to !== undefined && position.piles[to].at(-1) === null;
      if (isOntoBack || (!card && this.trouble))
        return this.emit("refused", { gesture, why: "unseen" });
      const last = waiting.at(-1);
      if (!card && last?.kind === "card" && !last.card && last.from === from) return;
      if (card) gesture = aimed(position, gesture);
      else gesture = { ...gesture, index: position.piles[from].length - 1 };
    }
    if (!after(position, gesture)) return this.emit("refused", { gesture, why: "rules" });
    waiting.push(gesture);
    this.#plan();
    this.emit("accepted", gesture);
    if (waiting.length === 1) this.settled = this.#work(this.#seat.signal);
    else this.emit("foreseen", null);
  }

  /** An undo that would take back a blind gesture calls it off instead: it may come to nothing. */
  #callOffBlind() {
    const at = this.waiting.findLastIndex(isBlind);
    if (at < 0 || this.#positions[at].line.length !== this.position?.line.length) return false;
    this.waiting.splice(at, 1);
    this.#plan();
    this.emit("foreseen", null);
    return true;
  }

  /** @param {Game} game News that is no answer to a gesture: from the clock, or another tab. */
  async hear(game) {
    const [sitting, { signal }] = [this.#sitting, this.#seat];
    if (game.id !== sitting?.game.id || game.version < sitting.game.version) return;
    if (game.version === sitting.game.version) return this.#accept({ ...sitting, game }, null);
    // A gesture under way comes first: its own answer may tell of the change.
    await this.settled;
    if (signal.aborted || game.version <= (this.game?.version ?? Infinity)) return;
    const log = await logOf(game, signal).catch((error) => void explain(error));
    const isNews = !signal.aborted && game.version > (this.game?.version ?? Infinity);
    if (!log || !isNews || this.waiting.length) return;
    this.#accept({ ...sitting, game, stacks: stacksAfter(log) }, null);
  }

  /** Read the game again. If that fails, the next heartbeat or move will do it. */
  async refresh() {
    if (this.game)
      await call("GET", `games/${this.game.id}/`).then((game) => this.hear(game), explain);
  }

  /**
   * @param {Sitting} sitting
   * @param {Gesture["kind"] | null} by
   */
  #accept(sitting, by) {
    const { game } = sitting;
    const hasMoved = game.version !== this.game?.version;
    this.#sitting = sitting;
    if (game.status !== "active") this.#drop(0);
    this.#plan();
    this.emit("heard", game);
    if (!hasMoved) return;
    if (game.status !== "active" && game.started_at) this.emit("ended", game);
    if (game.status === "abandoned") this.emit("gone", game);
    else this.emit("moved", { game, by });
  }

  /** Work out where the waiting gestures lead, and keep them. */
  #plan() {
    const sitting = this.#sitting;
    this.#positions = sitting
      ? foresee(positionOf(sitting.game, sitting.stacks), this.waiting)
      : [];
    if (sitting) this.#drop(this.#positions.length - 1);
    this.isKept = keepUnsent(sitting, this.waiting);
  }

  /**
   * Later gestures go too: they were made for a position that will not come about.
   * @param {number} first
   * @param {unknown} [error]
   */
  #drop(first, error) {
    const gestures = this.waiting.splice(first);
    if (gestures.length || error) this.emit("dropped", { gestures, error });
  }

  /** @param {AbortSignal} signal */
  async #work(signal) {
    while (this.#sitting && this.waiting.length && !signal.aborted) {
      const [gesture] = this.waiting;
      if (gesture.kind === "card" && !gesture.card) {
        this.#reveal(gesture);
      } else {
        this.emit("foreseen", null);
        await this.#send(this.#sitting, signal);
      }
    }
    this.emit("foreseen", null);
  }

  /** @param {CardGesture} blind The first in the queue, so its card has turned up by now. */
  #reveal(blind) {
    const [position] = this.#positions;
    const card = position.piles[blind.from].at(isColumn(blind.from) ? (blind.index ?? -1) : -1);
    const gesture = aimed(position, { ...blind, card: card ?? null });
    if (card && after(position, gesture)) {
      this.waiting[0] = gesture;
      this.emit("accepted", gesture);
    } else {
      this.waiting.shift();
      this.emit("refused", { gesture, why: "rules" });
    }
    this.#plan();
  }

  /**
   * @param {Sitting} sitting
   * @param {AbortSignal} signal
   */
  async #send(sitting, signal) {
    /** @param {string | null} trouble */
    const onTrouble = (trouble) => {
      this.trouble = trouble;
      this.emit("foreseen", null);
    };
    let receipt;
    try {
      receipt = await deliver(sitting, this.waiting, onTrouble, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.#drop(0, error);
      this.#plan();
      if (error instanceof Problem && error.status === 404) this.emit("gone", sitting.game);
      return;
    }
    const { game, stacks, played, refusal } = receipt;
    const last = this.waiting.splice(0, played).at(-1);
    if (refusal) this.#drop(0, refusal);
    this.#accept({ ...sitting, game, stacks }, last && !refusal ? last.kind : null);
  }
}

/**
 * The gesture with the pile that it comes to, if there is one.
 * @type {(position: Position, gesture: CardGesture) => CardGesture}
 */
function aimed({ piles }, { from, card, to }) {
  return { kind: "card", from, card, to: (card && targetOf(piles, from, card, to)) || to };
}
