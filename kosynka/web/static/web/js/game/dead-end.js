/** Whether a game has plainly come to a stop. Hint finds the cases that need the stock searched. */

import {
  afterStep,
  COLUMNS,
  FOUNDATIONS,
  movesOf,
  stepOf,
  stockMove,
} from "../../../client/rules.js";
/** @import { Piles, State } from "../../../client/index.js" */

const MAX_POSITIONS = 2000;

/** @param {State} state Whether the stock has been gone through for the last time. */
export const isLastPassOver = ({ piles, turnOversLeft }) =>
  turnOversLeft === 0 && !piles.stock.length && piles.waste.length > 0;

/** @param {Pick<State, "piles" | "turnOversLeft">} state */
export function isDeadEnd({ piles, turnOversLeft }) {
  if (stockMove(piles, turnOversLeft)) return false;
  return turnOversLeft === null ? !movesOf(piles).length : !canMakeProgress(piles);
}

/**
 * Whether shifting the face-up cards can play the waste, turn a card up, or add one to a foundation.
 * @param {Piles} start
 */
function canMakeProgress(start) {
  const reached = new Map([[keyOf(start), start]]);
  for (const piles of reached.values()) {
    for (const move of movesOf(piles)) {
      const next = afterStep(piles, stepOf(piles, move, 1));
      if (move.from === "waste" || next[move.from].at(-1) === null) return true;
      if (onFoundations(next) > onFoundations(start) || reached.size > MAX_POSITIONS) return true;
      reached.set(keyOf(next), next);
    }
  }
  return false;
}

/** @param {Piles} piles */
const onFoundations = (piles) => FOUNDATIONS.reduce((sum, pile) => sum + piles[pile].length, 0);

/** @param {Piles} piles The order of the columns makes no difference. */
const keyOf = (piles) =>
  COLUMNS.map((pile) => piles[pile].join())
    .sort()
    .join("|");
