/** The graph of the chances after each move. It also works as a slider. */

import { button } from "../dialogs/dialog.js";
import { el, setAttributes, svg } from "../page/dom.js";
import { percent } from "../words/format.js";
import { shortCardName } from "../words/names.js";
import { reviewWords } from "./words.js";
/** @import { CardLuck, Review } from "./review.js" */

/** @type {Record<string, number>} */
const STEP_BY_KEY = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

const MIN_MARKED_LUCK = 0.01;

export class Graph {
  #chances;
  #moves;
  #shown = 0;
  #cursor = el("span", { class: "cursor" });
  #reading = el("b");
  #plot;

  /**
   * @param {Review} review
   * @param {(move: number) => void} seek Called with the move count that the player chooses.
   */
  constructor({ deal, chances, turning_point: point, luck }, seek) {
    this.#chances = chances;
    const moves = (this.#moves = chances.length - 1);
    const lostAt = deal === "lost" ? 0 : point?.at;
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
      drawing(chances, lostAt),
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
      if (!(event.key in STEP_BY_KEY) || event.altKey || event.metaKey) return;
      event.preventDefault();
      choose(this.#shown + STEP_BY_KEY[event.key]);
    });
    const title = el("p", { class: "reading" }, el("span", {}, reviewWords.chances), this.#reading);
    const flag = point && this.#flag(point.at, seek);
    const legend = el(
      "div",
      { class: "legend" },
      lostAt !== undefined && el("span", { class: "shade" }, reviewWords.shade),
      this.#markLuck("luckiest", luck?.cards ?? [], seek),
      this.#markLuck("unluckiest", luck?.cards ?? [], seek),
    );
    this.element = el("div", { class: "graph" }, title, el("div", {}, plot, flag), legend);
  }

  /**
   * Mark a card on the curve, and return its button for the legend.
   * @param {"luckiest" | "unluckiest"} kind
   * @param {CardLuck[]} cards
   * @param {(move: number) => void} seek
   */
  #markLuck(kind, cards, seek) {
    const sign = kind === "luckiest" ? 1 : -1;
    const [extreme] = [...cards].sort((a, b) => sign * (b.luck - a.luck));
    if (!extreme || sign * extreme.luck < MIN_MARKED_LUCK) return false;
    const move = extreme.at;
    const marker = el("span", { class: `marker ${kind}` });
    marker.style.setProperty("--x", this.#xOf(move));
    marker.style.setProperty("--y", `${100 * this.#chances[move]}%`);
    this.#cursor.before(marker);
    const entry = button(`${reviewWords[kind]}: ${shortCardName(extreme.card)}`, () => seek(move));
    entry.className = kind;
    return entry;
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
    // Keep the label away from the curve.
    const edge = this.#chances[at] > 0.5 ? "low" : "high";
    setAttributes(flag, { class: `flag ${side} ${edge}`, title: name, "aria-label": name });
    flag.style.setProperty("--x", this.#xOf(at));
    return flag;
  }

  /** @param {number} move */
  #xOf = (move) => `${(100 * move) / (this.#moves || 1)}%`;

  /**
   * @param {number} move
   * @param {string} [replacement] Shown in place of the chance, once the replay leaves the player's line.
   */
  show(move, replacement) {
    this.#shown = move;
    const chance = this.#chances[move];
    const text = reviewWords.chanceAt(move, percent(chance));
    this.#reading.textContent = replacement ?? text;
    this.element.classList.toggle("off-line", replacement !== undefined);
    setAttributes(this.#plot, { "aria-valuenow": move, "aria-valuetext": text });
    this.#cursor.style.setProperty("--x", this.#xOf(move));
    this.#cursor.style.setProperty("--y", `${100 * chance}%`);
  }
}

/**
 * The curve, in a view box of 100 by 100 that is stretched to fit.
 * @param {number[]} chances
 * @param {number} [lostAt] The move from which no win was left. The rest is shaded.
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
