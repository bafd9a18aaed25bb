/** Whether a game has plainly come to a stop. Hint finds the cases that need the stock searched. */

import { afterStep, COLUMNS, FOUNDATIONS, stepOf } from "./piles.js";
import { movesOf, stockMove } from "./rules.js";
/** @import { Piles } from "./piles.js" */
/** @import { Position } from "./position.js" */

const MOST_POSITIONS = 2000;

/** @param {Position} position */
export function isDeadEnd({ piles, turnOversLeft }) {
  if (stockMove(piles, turnOversLeft)) return false;
  return turnOversLeft === null ? !movesOf(piles).length : !mayLeadOn(piles);
}

/**
 * Whether shifting the face-up cards can play the waste, turn a card up, or send one more up.
 * @param {Piles} start
 */
function mayLeadOn(start) {
  const reached = new Map([[keyOf(start), start]]);
  for (const piles of reached.values()) {
    for (const move of movesOf(piles)) {
      const next = afterStep(piles, stepOf(piles, move, 1));
      if (move.from === "waste" || next[move.from].at(-1) === null) return true;
      if (cardsUp(next) > cardsUp(start) || reached.size > MOST_POSITIONS) return true;
      reached.set(keyOf(next), next);
    }
  }
  return false;
}

/** @param {Piles} piles */
const cardsUp = (piles) => FOUNDATIONS.reduce((sum, pile) => sum + piles[pile].length, 0);

/** @param {Piles} piles The order of the columns makes no difference. */
const keyOf = (piles) =>
  COLUMNS.map((pile) => piles[pile].join())
    .sort()
    .join("|");
