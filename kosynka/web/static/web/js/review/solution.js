/** Turning the solver's moves into steps that a replay can show. */

import { afterStep, COLUMNS, isColumn, pilesOf, stepOf } from "../../../client/rules.js";
/** @import { Card, GameSummary, Move, Pile, Step } from "../../../client/index.js" */
/** @import { Line } from "../dialogs/replay.js" */

/**
 * @param {Step} step
 * @returns {Move}
 */
export const moveOf = ({ from, to, cards }) => ({
  from,
  to,
  card: [from, to].includes("stock") ? null : cards[0],
});

/** @param {string} deck It is dealt row by row. Columns go bottom to top, the stock top first. */
export function dealOut(deck) {
  const stock = deck.split(" ");
  /** @type {Record<Pile, Card[]>} */
  const columns = Object.fromEntries(COLUMNS.map((pile) => [pile, []]));
  COLUMNS.forEach((_, row) => {
    for (const pile of COLUMNS.slice(row)) columns[pile].push(...stock.splice(0, 1));
  });
  return { columns, stock };
}

/**
 * The player's first `at` moves, and then the solution. The deck tells what each move turns up.
 * @param {GameSummary} game
 * @param {Line} played
 * @param {number} at
 * @param {Move[]} solution
 */
export function winningLine({ deal, draw }, { board, steps }, at, solution) {
  const { columns, stock } = dealOut(deal.deck ?? "");
  let piles = pilesOf(board);
  /** @param {Move} move */
  function make(move) {
    const step = stepOf(piles, move, draw);
    const beneath = piles[move.from].length - step.cards.length - 1;
    if (move.from === "stock") step.cards = stock.splice(0, draw);
    else if (move.to === "stock") stock.push(...step.cards);
    else if (isColumn(move.from) && piles[move.from][beneath] === null) {
      step.turned_up = columns[move.from][beneath];
    }
    piles = afterStep(piles, step);
    return step;
  }
  return [...steps.slice(0, at).map(moveOf), ...solution].map(make);
}
