/** Which piece goes where, so that a new position is reached by the fewest, likeliest glides. */

import { PILES } from "../game/piles.js";
/** @import { Piles } from "../game/piles.js" */
/** @import { Piece } from "./piece.js" */

/**
 * @param {Piece[]} pieces
 * @param {Piles} piles
 */
export function match(pieces, piles) {
  const places = PILES.flatMap((pile) => piles[pile].map((card, index) => ({ pile, index, card })));
  // Top first, as cards leave the stock and the waste in that order.
  const spare = new Set([...pieces].sort((a, b) => b.index - a.index));
  /** @type {Map<typeof places[number], Piece>} */
  const found = new Map();
  /** @type {((piece: Piece, place: typeof places[number]) => boolean)[]} */
  const tests = [
    (piece, { card }) => card !== null && piece.card === card,
    (piece, { pile, index }) => piece.pile === pile && piece.index === index,
    (piece, { pile }) => piece.pile === pile,
    () => true,
  ];
  for (const fits of tests) {
    for (const place of places) {
      const piece = !found.has(place) && [...spare].find((candidate) => fits(candidate, place));
      if (!piece) continue;
      found.set(place, piece);
      spare.delete(piece);
    }
  }
  return places.map((place) => ({ ...place, piece: /** @type {Piece} */ (found.get(place)) }));
}
