/** Watching a game again, on a table of its own. */

import { afterStep, pilesOf } from "../../../client/rules.js";
import { call } from "../api/client.js";
import { el } from "../page/dom.js";
import { mayAnimate } from "../table/card-view.js";
import { Table } from "../table/table.js";
import { duration } from "../words/format.js";
import { words } from "../words/language.js";
import { stepName } from "../words/names.js";
import { dialogSignal, iconButton, load, pushDialog, setIcon } from "./dialog.js";
/** @import { Board, Piles, Step } from "../../../client/index.js" */

/** @typedef {{board: Board, steps: (Step & {elapsed_ms?: number})[]}} Line */
/** @typedef {{draw: number, passes: number | null}} Rules */

const STEP_INTERVAL_MS = 550;
/** @type {Record<string, number>} */
const STEP_BY_KEY = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {string} route
 * @param {Rules} rules
 */
export function showReplay(route, rules, title = words.replay) {
  const stage = load(el("div", { class: "replay" }), async () => {
    const view = new ReplayView(await call("GET", route), rules);
    if (mayAnimate()) view.start();
    return view.elements;
  });
  pushDialog({ title, body: [stage], variant: "full" });
}

/** A table and its controls. Put its `elements` into a `.replay`. */
export class ReplayView {
  table = new Table(el("div", { class: "table" }), { isPlayable: false });
  /** How many steps have been made in the position on the table. */
  shown = 0;
  /** @type {(piles: Piles) => Piles} Lets the review reveal face-down cards. */
  transformPiles = (piles) => piles;
  /** @type {(move: number) => void} Called whenever the position changes. */
  onShow = () => {};
  #passes;
  #opening;
  #timer = 0;
  #slider = el("input", { type: "range", "aria-label": words.moves });
  #count = el("span");
  #time = el("span", { class: "time" });
  #announcement = el("p", { class: "unseen", "aria-live": "polite" });
  #toggle = iconButton("play", words.play, () => (this.#timer ? this.stop() : this.start()));

  /**
   * @param {Line} line
   * @param {Rules} rules
   */
  constructor({ board, steps }, { draw, passes }) {
    this.#passes = passes;
    this.#opening = pilesOf(board);
    /** They may be replaced by another line of play, with a `seek` after it. */
    this.steps = steps;
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    this.controls = el(
      "div",
      { class: "controls" },
      iconButton("back", words.previousMove, () => this.seek(this.shown - 1)),
      this.#toggle,
      iconButton("forward", words.nextMove, () => this.seek(this.shown + 1)),
      this.#slider,
      el("p", { class: "caption" }, this.#count, this.#time),
    );
    this.elements = [this.table.root, this.controls, this.#announcement];
    this.table.set(this.#opening, draw, false);
    this.#goTo(0);
    addEventListener("keydown", (event) => this.#onKey(event), { signal: dialogSignal() });
  }

  /** The position on the table, as the player saw it. */
  get piles() {
    return this.steps.slice(0, this.shown).reduce(afterStep, this.#opening);
  }

  /** @param {KeyboardEvent} event Left and Right step, wherever in the dialog the focus is. */
  #onKey(event) {
    const isHandled = event.defaultPrevented || event.altKey || event.metaKey;
    if (isHandled || !(event.key in STEP_BY_KEY) || !this.#slider.isConnected) return;
    event.preventDefault();
    this.seek(this.shown + STEP_BY_KEY[event.key]);
  }

  /** @param {number} move */
  seek(move) {
    this.stop();
    this.#goTo(move);
  }

  start() {
    this.stop();
    if (this.shown === this.steps.length) this.#goTo(0);
    setIcon(this.#toggle, "pause", words.pause);
    this.#timer = setInterval(() => {
      this.#goTo(this.shown + 1);
      if (this.shown === this.steps.length || !this.#slider.isConnected) this.stop();
    }, STEP_INTERVAL_MS);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    setIcon(this.#toggle, "play", words.play);
  }

  /** @param {number} move */
  #goTo(move) {
    const { steps } = this;
    const shown = (this.shown = Math.min(Math.max(move, 0), steps.length));
    const step = steps[shown - 1];
    const turnOvers = steps.slice(0, shown).filter(({ to }) => to === "stock").length;
    this.table.turnOversLeft = this.#passes && this.#passes - 1 - turnOvers;
    this.table.show(this.transformPiles(this.piles));
    this.#slider.max = String(steps.length);
    this.#slider.valueAsNumber = shown;
    this.#count.textContent = `${shown} / ${steps.length}`;
    const isTimed = steps[0]?.elapsed_ms !== undefined;
    this.#time.textContent = isTimed ? ` · ${duration(step?.elapsed_ms ?? 0)}` : "";
    this.#announcement.textContent = step && !this.#timer ? stepName(step) : "";
    this.onShow(shown);
  }
}
