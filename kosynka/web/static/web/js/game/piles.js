/** A board as thirteen lists of cards, and moving cards between them. Knows no rules. */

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
 * The piles before the server has answered: what the move draws or uncovers is still a back.
 * @param {Piles} piles
 * @param {Move} move With no card, it moves the top one.
 * @param {number} draw
 */
export function afterMove(piles, { from, card, to }, draw) {
  const source = piles[from];
  if (to === "stock") return shift(piles, from, to, source);
  if (from === "stock") return shift(piles, from, to, source.slice(-draw));
  return shift(piles, from, to, source.slice(card ? source.indexOf(card) : -1));
}

/**
 * Whether `actual` is `foreseen`, perhaps with more cards turned up.
 * @param {Piles} actual
 * @param {Piles} foreseen
 */
export function bearsOut(actual, foreseen) {
  return PILES.every(
    (pile) =>
      actual[pile].length === foreseen[pile].length &&
      foreseen[pile].every((card, at) => card === null || card === actual[pile][at]),
  );
}
