/** Moves drawn on a table: a frame round the cards, and an arrow to where they go. */

import { fill, svg } from "../page/dom.js";
/** @import { Move } from "../../../client/index.js" */
/** @import { Table } from "../table/table.js" */

/** @typedef {{played?: Move, better?: Move}} ShownMoves */
/** @typedef {{x: number, y: number}} Point */

// An arrow's bend and the length of its head, in card widths.
const BEND = 0.55;
const HEAD = 0.26;

export class Arrows {
  #table;
  #overlay = svg("svg", { class: "arrows", "aria-hidden": "true" });
  /** @type {ShownMoves} */
  #moves = {};

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    table.root.append(this.#overlay);
    // Resize observers run in the order of their creation, so the table is laid out first.
    new ResizeObserver(() => this.show(this.#moves)).observe(table.root);
  }

  /** @param {ShownMoves} moves Both are moves in the position on the table. */
  show(moves) {
    this.#moves = moves;
    // A table that is not in the document yet has no size.
    if (this.#table.layout.piles.t1.height <= 0) return;
    const { played, better } = moves;
    fill(
      this.#overlay,
      played && this.#arrow(played, "played", -1),
      better && this.#arrow(better, "better", 1),
    );
  }

  /**
   * @param {Move} move
   * @param {string} variant
   * @param {number} side 1 or −1, so that two arrows and their frames do not overlap.
   */
  #arrow({ from, card, to }, variant, side) {
    const table = this.#table;
    const { width, height } = table.layout.card;
    const run = table.run(from, card);
    const [first, last] = [run[0], run[run.length - 1]];
    const place = table.viewsOf(to).at(-1) ?? table.layout.piles[to];
    const inset = side > 0 ? -1 : width / 30;
    const frame = {
      x: first.x + inset,
      y: first.y + inset,
      width: width - 2 * inset,
      height: last.y - first.y + height - 2 * inset,
      rx: width / 12,
    };
    // At this height the arrow hides neither a card's index nor the stock's count.
    const level = height * (card ? 0.68 + side * 0.08 : 0.46);
    const d = curve(
      { x: last.x + width / 2, y: last.y + level },
      { x: place.x + width / 2, y: place.y + level },
      width,
      side,
    );
    return svg(
      "g",
      { class: variant, "data-move": `${from} ${to}` },
      svg("rect", frame),
      svg("path", { d, class: "edge" }),
      svg("path", { d }),
    );
  }
}

/**
 * The path of a bent arrow.
 * @param {Point} start
 * @param {Point} end
 * @param {number} unit A card's width.
 * @param {number} side Positive bends down.
 */
function curve(start, end, unit, side) {
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy) || 1;
  const bend = (side * (Math.sign(dx) || 1) * Math.min(unit * BEND, length / 4)) / length;
  const control = { x: start.x + dx / 2 - dy * bend, y: start.y + dy / 2 + dx * bend };
  const backwards = Math.atan2(control.y - end.y, control.x - end.x);
  const [left, right] = [backwards - 0.55, backwards + 0.55].map(
    (angle) => `${end.x + unit * HEAD * Math.cos(angle)} ${end.y + unit * HEAD * Math.sin(angle)}`,
  );
  const tip = `${end.x} ${end.y}`;
  return `M${start.x} ${start.y}Q${control.x} ${control.y} ${tip}M${left}L${tip}L${right}`;
}
