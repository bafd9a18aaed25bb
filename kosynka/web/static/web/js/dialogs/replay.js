/** Watching a game again, on a table of its own. */

import { call } from "../api/session.js";
import { afterStep, pilesOf } from "../game/piles.js";
import { el } from "../page/dom.js";
import { Emitter } from "../page/events.js";
import { mayMove } from "../table/motion.js";
import { Table } from "../table/table.js";
import { duration } from "../words/figures.js";
import { words } from "../words/language.js";
import { stepName } from "../words/naming.js";
import { iconButton, load, openDialog, relabel } from "./dialog.js";
/** @import { Board, Step } from "../api/types.js" */

/** @typedef {{board: Board, steps: (Step & {elapsed_ms?: number})[]}} Line */
/** @typedef {{shown: number}} Events Another position is on the table. */

const PACE_MS = 550;

/**
 * @param {{id: string, draw: number}} game
 * @param {() => void} back
 * @param {{route?: string, title?: string}} [source] For a replay that is not the player's own.
 */
export function showReplay(
  game,
  back,
  { route = `games/${game.id}/replay/`, title = words.replay } = {},
) {
  const stage = load(el("div", { class: "replay" }), async () => {
    const view = new ReplayView(await call("GET", route), game.draw);
    if (mayMove()) view.start();
    return view.elements;
  });
  openDialog({ title, body: [stage], look: "full", back });
}

/**
 * A table and its controls. Its `elements` belong in a `.replay`.
 * @extends {Emitter<Events>}
 */
export class ReplayView extends Emitter {
  table = new Table(el("div", { class: "table" }), { isPlayable: false });
  /** How many steps have been made in the position on the table. */
  shown = 0;
  #steps;
  #positions;
  #timer = 0;
  #slider = el("input", { type: "range", "aria-label": words.moves });
  #caption = el("p", { class: "caption" });
  #commentary = el("p", { class: "unseen", "aria-live": "polite" });
  #toggle = iconButton("play", words.play, () => (this.#timer ? this.stop() : this.start()));

  /**
   * @param {Line} line
   * @param {number} draw
   */
  constructor({ board, steps }, draw) {
    super();
    this.#steps = steps;
    this.#positions = [pilesOf(board)];
    steps.forEach((step, at) => this.#positions.push(afterStep(this.#positions[at], step)));
    this.#slider.max = String(steps.length);
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    const controls = el(
      "div",
      { class: "controls" },
      iconButton("back", words.previousMove, () => this.seek(this.shown - 1)),
      this.#toggle,
      iconButton("forward", words.nextMove, () => this.seek(this.shown + 1)),
      this.#slider,
      this.#caption,
    );
    this.elements = [this.table.root, controls, this.#commentary];
    this.table.set(this.#positions[0], draw, false);
    this.#goTo(0);
  }

  /** @param {number} move */
  seek(move) {
    this.stop();
    this.#goTo(move);
  }

  start() {
    this.stop();
    if (this.shown === this.#steps.length) this.#goTo(0);
    relabel(this.#toggle, "pause", words.pause);
    this.#timer = setInterval(() => {
      this.#goTo(this.shown + 1);
      if (this.shown === this.#steps.length || !this.#slider.isConnected) this.stop();
    }, PACE_MS);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    relabel(this.#toggle, "play", words.play);
  }

  /** @param {number} move */
  #goTo(move) {
    const steps = this.#steps;
    const shown = (this.shown = Math.min(Math.max(move, 0), steps.length));
    const step = steps[shown - 1];
    this.table.show(this.#positions[shown]);
    this.#slider.valueAsNumber = shown;
    const time = steps[0]?.elapsed_ms === undefined ? "" : ` · ${duration(step?.elapsed_ms ?? 0)}`;
    this.#caption.textContent = `${shown} / ${steps.length}${time}`;
    this.#commentary.textContent = step && !this.#timer ? stepName(step) : "";
    this.emit("shown", shown);
  }
}
