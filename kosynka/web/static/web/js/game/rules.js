/** Which face-up card may go where. It lets the table answer a gesture before the server does. */

import { COLUMNS, isColumn, isFoundation, PILES } from "./piles.js";
/** @import { Card, Move, Pile } from "../api/types.js" */
/** @import { Piles } from "./piles.js" */

/** @param {Card} card */
const rankOf = (card) => "A23456789TJQK".indexOf(card[0]) + 1;
/** @param {Card} card */
const isRed = (card) => "DH".includes(card[1]);

/**
 * Any foundation stands for the card's own.
 * @param {Pile} wanted
 * @param {Pile} pile
 */
export const isSamePlace = (wanted, pile) =>
  wanted === pile || (isFoundation(wanted) && isFoundation(pile));

/**
 * The piles that take a card, in tap order. One whose top card has yet to turn up takes none.
 * @param {Piles} piles
 * @param {Pile} from
 * @param {Card} card
 */
export function targetsOf(piles, from, card) {
  const isTop = piles[from].at(-1) === card;
  if (!isTop && !(isColumn(from) && piles[from].includes(card))) return [];
  const foundation = `f${card[1]}`;
  const columns = COLUMNS.filter((column) => {
    const top = piles[column].at(-1);
    if (column === from || top === null) return false;
    if (top === undefined) return card[0] === "K";
    return rankOf(top) === rankOf(card) + 1 && isRed(top) !== isRed(card);
  });
  return isTop && piles[foundation].length === rankOf(card) - 1
    ? [foundation, ...columns]
    : columns;
}

/**
 * Every move of a face-up card.
 * @param {Piles} piles
 * @returns {Move[]}
 */
export function movesOf(piles) {
  return PILES.flatMap((from) =>
    piles[from].flatMap((card) =>
      card ? targetsOf(piles, from, card).map((to) => ({ from, card, to })) : [],
    ),
  );
}

/**
 * Where a drop on `wanted` sends a card, or else a tap.
 * @param {Piles} piles
 * @param {Pile} from
 * @param {Card} card
 * @param {Pile} [wanted]
 */
export function targetOf(piles, from, card, wanted) {
  const targets = targetsOf(piles, from, card);
  if (wanted) return targets.find((pile) => isSamePlace(wanted, pile));
  if (isFoundation(from)) return undefined;
  const isSettledKing = isColumn(from) && piles[from][0] === card && card[0] === "K";
  return targets.find((pile) => !(isSettledKing && isColumn(pile)));
}

/**
 * What a tap on the stock does, if anything.
 * @param {Piles} piles
 * @param {number | null} turnOversLeft
 * @returns {Move | null}
 */
export function stockMove(piles, turnOversLeft) {
  if (piles.stock.length) return { from: "stock", card: null, to: "waste" };
  const mayTurnOver = piles.waste.length > 0 && turnOversLeft !== 0;
  return mayTurnOver ? { from: "waste", card: null, to: "stock" } : null;
}
