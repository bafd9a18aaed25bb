/** The graph of the chances after each move. It also works as a slider. */

import { button } from "../dialogs/dialog.js";
import { el, setAttributes, svg } from "../page/dom.js";
import { percent } from "../words/format.js";
import { shortCardName } from "../words/names.js";
import { reviewWords } from "./words.js";
/** @import { Review } from "../api/types.js" */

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

/**
 * @param {Review} review
 * @param {(move: number) => void} seek Called with the move count that the player chooses.
 */
export function chancesGraph({ deal, chances, turning_point: point, luck }, seek) {
  const moves = chances.length - 1;
  const lostAt = deal === "lost" ? 0 : point?.at;
  const [cursor, reading] = [el("span", { class: "cursor" }), el("b")];
  const plot = el("div", { class: "plot" }, drawing(chances, lostAt), cursor);
  setAttributes(plot, { "aria-label": reviewWords.chances, title: reviewWords.aboutChances });
  makeSlider(plot, moves, seek);

  /** @type {(marker: HTMLElement, move: number) => HTMLElement} */
  function putOnCurve(marker, move) {
    marker.style.setProperty("--x", `${(100 * move) / (moves || 1)}%`);
    marker.style.setProperty("--y", `${100 * chances[move]}%`);
    return marker;
  }

  /** @param {"luckiest" | "unluckiest"} kind Marks that card, and returns its legend's button. */
  function markLuck(kind) {
    const sign = kind === "luckiest" ? 1 : -1;
    const [extreme] = [...(luck?.cards ?? [])].sort((a, b) => sign * (b.luck - a.luck));
    if (!extreme || sign * extreme.luck < MIN_MARKED_LUCK) return false;
    const { at, card } = extreme;
    cursor.before(putOnCurve(el("span", { class: `marker ${kind}` }), at));
    const entry = button(`${reviewWords[kind]}: ${shortCardName(card)}`, () => seek(at));
    entry.className = kind;
    return entry;
  }

  /** @param {number} at */
  function turningPointFlag(at) {
    const label = reviewWords.move(at + 1);
    const flag = button(label, () => seek(at));
    const name = `${reviewWords.turningPoint}: ${label}`;
    const side = at > moves / 2 ? "before" : "after";
    // Keep the label away from the curve.
    const edge = chances[at] > 0.5 ? "low" : "high";
    setAttributes(flag, { class: `flag ${side} ${edge}`, title: name, "aria-label": name });
    return putOnCurve(flag, at);
  }

  const shade = lostAt !== undefined && el("span", { class: "shade" }, reviewWords.shade);
  const element = el(
    "div",
    { class: "graph" },
    el("p", { class: "reading" }, el("span", {}, reviewWords.chances), reading),
    el("div", {}, plot, point && turningPointFlag(point.at)),
    el("div", { class: "legend" }, shade, markLuck("luckiest"), markLuck("unluckiest")),
  );

  /**
   * @param {number} move
   * @param {string} [caption] Replaces the chance, once the replay leaves the player's line.
   */
  function show(move, caption) {
    const text = reviewWords.chanceAt(move, percent(chances[move]));
    reading.textContent = caption ?? text;
    element.classList.toggle("off-line", caption !== undefined);
    setAttributes(plot, { "aria-valuenow": move, "aria-valuetext": text });
    putOnCurve(cursor, move);
  }
  return { element, show };
}

/**
 * Let a click, a drag or a key choose a value.
 * @param {HTMLElement} plot
 * @param {number} max
 * @param {(value: number) => void} onChoose
 */
function makeSlider(plot, max, onChoose) {
  setAttributes(plot, { role: "slider", tabindex: 0, "aria-valuemin": 0, "aria-valuemax": max });
  /** @param {number} value */
  const choose = (value) => onChoose(Math.min(Math.max(Math.round(value), 0), max));
  /** @param {PointerEvent} event */
  function follow({ clientX, pointerId }) {
    const { x, width } = plot.getBoundingClientRect();
    if (plot.hasPointerCapture(pointerId)) choose((max * (clientX - x)) / width);
  }
  plot.addEventListener("pointerdown", (event) => {
    if (event.button === 0) plot.setPointerCapture(event.pointerId);
    follow(event);
  });
  plot.addEventListener("pointermove", follow);
  plot.addEventListener("keydown", (event) => {
    if (!(event.key in STEP_BY_KEY) || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(Number(plot.getAttribute("aria-valuenow")) + STEP_BY_KEY[event.key]);
  });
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
