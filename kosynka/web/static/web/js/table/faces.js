/** A card's face, drawn from the shapes in cards.svg in a 100 by 140 view box. */

import { svg } from "../page/dom.js";
import { words } from "../words/language.js";
/** @import { Card } from "../../../client/index.js" */

const [LEFT, MIDDLE, RIGHT] = [27, 50, 73];

/** @param {number[]} rows */
const pairs = (...rows) => rows.flatMap((y) => [[LEFT, y], [RIGHT, y]]);
/** @param {number[]} rows */
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: singles(56, 112),
  3: singles(50, 84, 118),
  4: pairs(56, 112),
  5: [...pairs(54, 114), ...singles(84)],
  6: pairs(50, 84, 118),
  7: [...pairs(50, 84, 118), ...singles(67)],
  8: [...pairs(50, 84, 118), ...singles(67, 101)],
  9: [...pairs(48, 72, 96, 120), ...singles(84)],
  T: [...pairs(48, 72, 96, 120), ...singles(60, 108)],
};

/**
 * Both the usual pips and a single large one are drawn. table.css shows one or the other.
 * @param {Card} card
 */
export function drawFace([rank, suit]) {
  /** @type {(x: number, y: number, size: number) => SVGElement} */
  const pip = (x, y, size) =>
    svg("use", {
      href: `#suit-${suit}`,
      x: x - size / 2,
      y: y - size / 2,
      width: size,
      height: size,
    });
  const pips = PIPS[rank]?.map(([x, y]) => pip(x, y, "9T".includes(rank) ? 22 : 25));
  const picture = "JQK".includes(rank)
    ? [svg("use", { class: "court", href: `#court-${rank}`, width: 84, height: 94 })]
    : [
        svg("g", { class: "plain-only" }, ...(pips ?? [pip(MIDDLE, 82, 60)])),
        svg("g", { class: "large-index-only" }, pip(MIDDLE, 92, 68)),
      ];
  return svg(
    "svg",
    { viewBox: "0 0 100 140", class: `suit-${suit}`, "aria-hidden": "true" },
    svg("use", { class: "rank", href: `#rank-${words.indices[rank] ?? rank}` }),
    svg("g", { class: "corner" }, pip(0, 0, 30)),
    svg("g", { class: "picture" }, ...picture),
  );
}
