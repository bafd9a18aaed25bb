/** Cards, piles, steps and deals in words, mostly for screen readers. */

import { isColumn, isFoundation } from "../game/piles.js";
import { words } from "./language.js";
/** @import { Card, Pile, Step, Summary } from "../api/types.js" */
/** @import { Piles } from "../game/piles.js" */

/** @param {string} suit */
const suitName = (suit) => words.suits["CDHS".indexOf(suit)];

/** @param {Card} card */
export function cardName([rank, suit]) {
  return words.card(words.ranks["A23456789TJQK".indexOf(rank)], suitName(suit));
}

/** @param {Pile} pile */
function pileName(pile) {
  if (isColumn(pile)) return words.column(pile[1]);
  if (isFoundation(pile)) return words.foundation(suitName(pile[1]));
  return pile === "stock" ? words.stock : words.waste;
}

/**
 * @param {Pile} pile
 * @param {Piles} piles
 */
export function pileSummary(pile, piles) {
  const cards = piles[pile];
  const backs = isColumn(pile) ? cards.filter((card) => !card).length : 0;
  const parts = [pileName(pile), cards.length ? words.cardCount(cards.length) : words.empty];
  if (backs) parts.push(words.faceDown(backs));
  if (pile === "stock" && !cards.length && piles.waste.length) parts.push(words.turnsOver);
  return parts.join(", ");
}

/** @param {Step} step */
export function stepName({ from, to, cards, turned_up }) {
  if (to === "stock") return words.backToStock;
  if (from === "stock") return words.drawn(cards.map(cardName).join(", "));
  const moved = words.moved(cardName(cards[0]), cards.length - 1, pileName(to));
  return turned_up ? `${moved} ${words.turnedUp(cardName(turned_up))}` : moved;
}

/** @param {number} draw */
export const drawName = (draw) => (draw === 3 ? words.drawThree : words.drawOne);

/** @param {Summary} game */
export function dealName({ draw, deal }) {
  const kind = deal.difficulty ? words.difficulties[deal.difficulty] : words.kinds[deal.kind];
  return `${drawName(draw)}\u00a0· ${kind}`;
}
