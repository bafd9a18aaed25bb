/** A board as thirteen lists of cards, and moving cards between them. */

/** @import { Board, Card, Move, Pile, Step } from "../api/types.js" */
/** @typedef {Record<Pile, (Card | null)[]>} Piles Bottom to top; null is a card's back. */

export const FOUNDATIONS = ["fC", "fD", "fH", "fS"];
export const COLUMNS = ["t1", "t2", "t3", "t4", "t5", "t6", "t7"];
export const TOP_ROW = [...FOUNDATIONS, "waste", "stock"];
export const PILES = [...TOP_ROW, ...COLUMNS];

/** @param {Pile} pile */
export const isColumn = (pile) => COLUMNS.includes(pile);
/** @param {Pile} pile */
export const isFoundation = (pile) => FOUNDATIONS.includes(pile);
/** @param {number} count */
const backs = (count) => Array(count).fill(null);

/** @type {Piles} */
export const UNDEALT = Object.fromEntries(
  PILES.map((pile) => [pile, backs(pile === "stock" ? 52 : 0)]),
);

/**
 * @param {Board} board
 * @returns {Piles}
 */
export function pilesOf({ stock, waste, foundations, tableau }) {
  return Object.fromEntries([
    ["stock", backs(stock)],
    ["waste", waste],
    ...FOUNDATIONS.map((pile) => [pile, foundations[pile[1]]]),
    ...tableau.map(({ down, up }, at) => [COLUMNS[at], [...backs(down), ...up]]),
  ]);
}

/**
 * @param {Piles} piles
 * @param {Pile} from
 * @param {Pile} to
 * @param {(Card | null)[]} cards
 * @returns {Piles}
 */
function shift(piles, from, to, cards) {
  return {
    ...piles,
    [from]: piles[from].slice(0, piles[from].length - cards.length),
    [to]: [...piles[to], ...(to === "stock" ? backs(cards.length) : cards)],
  };
}

/**
 * @param {Piles} piles
 * @param {Step} step
 */
export function afterStep(piles, { from, to, cards, turned_up }) {
  const next = shift(piles, from, to, cards);
  if (turned_up) next[from] = [...next[from].slice(0, -1), turned_up];
  return next;
}

/**
 * @param {Piles} piles
 * @param {Step} step
 */
export function beforeStep(piles, { from, to, cards, turned_up }) {
  const covered = turned_up ? { ...piles, [from]: [...piles[from].slice(0, -1), null] } : piles;
  return shift(covered, to, from, cards);
}

/**
 * A move's step before the server has answered: what it draws or uncovers is still a back.
 * @param {Piles} piles
 * @param {Move} move
 * @param {number} draw
 * @returns {Step}
 */
export function stepOf(piles, { from, card, to }, draw) {
  const first = card ? piles[from].indexOf(card) : to === "stock" ? 0 : -draw;
  return { from, to, cards: /** @type {Card[]} */ (piles[from].slice(first)), turned_up: null };
}
