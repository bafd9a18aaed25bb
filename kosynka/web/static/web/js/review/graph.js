/** The chances along a game, as a graph that is also a slider. */

import { button } from "../dialogs/dialog.js";
import { el, setAttributes, svg } from "../page/dom.js";
import { number } from "../words/format.js";
import { reviewWords } from "./words.js";
/** @import { Review } from "./review.js" */

/** @type {Record<string, number>} */
const KEYS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

export class Graph {
  #chances;
  #moves;
  #shown = 0;
  #cursor = el("span", { class: "cursor" });
  #reading = el("b");
  #plot;

  /**
   * @param {Review} review
   * @param {(move: number) => void} seek The player has chosen the position after so many moves.
   */
  constructor({ deal, chances, turning_point: point }, seek) {
    this.#chances = chances;
    const moves = (this.#moves = chances.length - 1);
    const plot = (this.#plot = el(
      "div",
      {
        class: "plot",
        role: "slider",
        tabindex: 0,
        "aria-label": reviewWords.chances,
        "aria-valuemin": 0,
        "aria-valuemax": moves,
        title: reviewWords.aboutChances,
      },
      drawing(chances, deal === "lost" ? 0 : point?.at),
      this.#cursor,
    ));
    /** @param {number} move */
    const choose = (move) => seek(Math.min(Math.max(Math.round(move), 0), moves));
    /** @param {PointerEvent} event */
    function follow({ clientX, pointerId }) {
      const { x, width } = plot.getBoundingClientRect();
      if (plot.hasPointerCapture(pointerId)) choose((moves * (clientX - x)) / width);
    }
    plot.addEventListener("pointerdown", (event) => {
      if (event.button === 0) plot.setPointerCapture(event.pointerId);
      follow(event);
    });
    plot.addEventListener("pointermove", follow);
    plot.addEventListener("keydown", (event) => {
      if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      choose(this.#shown + KEYS[event.key]);
    });
    const legend = el("p", { class: "reading" }, el("span", {}, reviewWords.chances), this.#reading);
    const flag = point && this.#flag(point.at, seek);
    this.element = el("div", { class: "graph" }, legend, el("div", {}, plot, flag));
  }

  /**
   * @param {number} at
   * @param {(move: number) => void} seek
   */
  #flag(at, seek) {
    const label = reviewWords.move(at + 1);
    const flag = button(label, () => seek(at));
    const name = `${reviewWords.turningPoint}: ${label}`;
    const side = at > this.#moves / 2 ? "before" : "after";
    // At the edge that the line is farther from.
    const edge = this.#chances[at] > 0.5 ? "low" : "high";
    setAttributes(flag, { class: `flag ${side} ${edge}`, title: name, "aria-label": name });
    flag.style.setProperty("--x", this.#across(at));
    return flag;
  }

  /** @param {number} move */
  #across = (move) => `${(100 * move) / (this.#moves || 1)}%`;

  /**
   * @param {number} move
   * @param {string} [aside] Said in place of the chance, where the table has left the player's line.
   */
  show(move, aside) {
    this.#shown = move;
    const chance = this.#chances[move];
    const text = reviewWords.chanceAt(move, number(chance, { style: "percent" }));
    this.#reading.textContent = aside ?? text;
    this.element.classList.toggle("aside", aside !== undefined);
    setAttributes(this.#plot, { "aria-valuenow": move, "aria-valuetext": text });
    this.#cursor.style.setProperty("--x", this.#across(move));
    this.#cursor.style.setProperty("--y", `${100 * chance}%`);
  }
}

/**
 * On a sheet of 100 by 100, which is stretched to fit.
 * @param {number[]} chances
 * @param {number} [lostAt] From here on it is shaded: nothing wins, whatever it looked like.
 */
function drawing(chances, lostAt) {
  const values = chances.length > 1 ? chances : [chances[0], chances[0]];
  const step = 100 / (values.length - 1);
  const points = values.map((chance, move) => `${move * step},${100 - 100 * chance}`).join(" ");
  const lost = lostAt === undefined ? null : { x: lostAt * step, width: 100 - lostAt * step };
  return svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    lost && svg("rect", { class: "lost", ...lost, height: 100 }),
    svg("path", { class: "half", d: "M0 50H100" }),
    svg("polygon", { points: `0,100 ${points} 100,100` }),
    svg("polyline", { points }),
    lost && svg("path", { class: "turn", d: `M${lost.x} 0V100` }),
  );
}
