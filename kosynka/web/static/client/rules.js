/** The piles and the rules for face-up cards, so that a move shows before the server answers. */

/** @import { Board, Card, Game, Gesture, LogEntry, Move } from "./index.js" */
/** @import { Pile, Piles, PlacedCard, Step } from "./index.js" */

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
export function afterStep(piles, { from, to, cards, turned_up, turned_down }) {
  const covered = turned_down ? { ...piles, [to]: [...piles[to].slice(0, -1), null] } : piles;
  const next = shift(covered, from, to, cards);
  if (turned_up) next[from] = [...next[from].slice(0, -1), turned_up];
  return next;
}

/** @type {(step: Step) => Step} The step that takes this one back. */
const reversed = ({ from, to, cards, turned_up, turned_down }) => ({
  from: to,
  to: from,
  cards,
  turned_up: turned_down,
  turned_down: turned_up,
});

/**
 * The step that a move will make. Until the server answers, a card that it draws is null, and
 * one that it uncovers stays face down.
 * @param {Piles} piles
 * @param {Move} move
 * @param {number} draw
 * @returns {Step}
 */
export function stepOf(piles, { from, card, to }, draw) {
  const first = card ? piles[from].indexOf(card) : to === "stock" ? 0 : -draw;
  const cards = /** @type {Card[]} */ (piles[from].slice(first));
  return { from, to, cards, turned_up: null, turned_down: null };
}

/** @param {Card} card */
const rankOf = (card) => "A23456789TJQK".indexOf(card[0]) + 1;
/** @param {Card} card */
const isRed = (card) => "DH".includes(card[1]);

/**
 * Whether a drop on `wanted` means `pile`. A card dropped on any foundation goes to its own.
 * @param {Pile} wanted
 * @param {Pile} pile
 */
export const isSamePlace = (wanted, pile) =>
  wanted === pile || ((wanted === "f" || isFoundation(wanted)) && isFoundation(pile));

/**
 * The piles that accept a card, in the order in which a tap tries them. A column whose top card
 * is still face down accepts none.
 * @param {Piles} piles
 * @param {Pile} from
 * @param {Card} card
 */
function targetsOf(piles, from, card) {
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
 * Where a card goes when it is dropped on `wanted`, or, without `wanted`, when it is tapped.
 * @param {Piles} piles
 * @param {Pile} from
 * @param {Card} card
 * @param {Pile} [wanted]
 */
export function targetOf(piles, from, card, wanted) {
  const targets = targetsOf(piles, from, card);
  if (wanted) return targets.find((pile) => isSamePlace(wanted, pile));
  if (isFoundation(from)) return undefined;
  const isBottomKing = isColumn(from) && piles[from][0] === card && card[0] === "K";
  return targets.find((pile) => !(isBottomKing && isColumn(pile)));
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

/**
 * Give each of the 52 cards a key that follows it from the `previous` position. A face-down card
 * has no name to go by, so it keeps the key of its place.
 * @param {Piles} piles
 * @param {readonly PlacedCard[]} [previous]
 * @returns {PlacedCard[]} In the order of their keys.
 */
export function placeCards(piles, previous) {
  const places = PILES.flatMap((pile) => piles[pile].map((card, index) => ({ card, pile, index })));
  if (!previous) return places.map((place, key) => ({ key, ...place }));
  // Top cards first, since cards leave the stock and the waste in that order.
  const unused = [...previous].sort((a, b) => b.index - a.index);
  const unplaced = new Set(places);
  /** @type {((old: PlacedCard, place: typeof places[number]) => boolean)[]} Best match first. */
  const matchers = [
    (old, { card }) => card !== null && old.card === card,
    (old, { pile, index }) => old.pile === pile && old.index === index,
    (old, { pile }) => old.pile === pile,
    () => true,
  ];
  const placed = [];
  for (const matches of matchers) {
    for (const place of unplaced) {
      const at = unused.findIndex((old) => matches(old, place));
      if (at < 0) continue;
      const [{ key }] = unused.splice(at, 1);
      placed[key] = { key, ...place };
      unplaced.delete(place);
    }
  }
  return placed;
}

/**
 * @typedef {object} History What Undo and Redo would play. The next one is last in its list.
 * @property {Step[]} line The steps that lead to the position.
 * @property {Step[]} undone The steps that were taken back.
 *
 * @typedef {History & {piles: Piles, draw: number, turnOversLeft: number | null}} Position
 */

/**
 * @param {Pick<Game, "board" | "draw" | "turn_overs_left">} game
 * @param {History} history
 * @returns {Position}
 */
export function positionOf({ board, draw, turn_overs_left }, { line, undone }) {
  return { line, undone, piles: pilesOf(board), draw, turnOversLeft: turn_overs_left };
}

/**
 * Whether a gesture was made on a card that the server has not yet turned up.
 * @param {Gesture} gesture
 */
export const isBlind = (gesture) => gesture.kind === "card" && gesture.card === null;

/**
 * The steps that a gesture makes, or null if the rules refuse it. Only the server knows what
 * Collect or a blind gesture will do, so they make none here.
 * @param {Position} position
 * @param {Gesture} gesture
 * @returns {Step[] | null}
 */
export function stepsOf({ piles, line, undone, draw, turnOversLeft }, gesture) {
  if (FOUNDATIONS.every((pile) => piles[pile].length === 13)) return null;
  switch (gesture.kind) {
    case "collect":
      return [];
    case "undo": {
      const kept = gesture.toMove ?? line.length - 1;
      return line[kept] ? line.slice(kept).reverse().map(reversed) : null;
    }
    case "redo":
      return undone.length ? undone.slice(-1) : null;
    case "draw": {
      const move = stockMove(piles, turnOversLeft);
      return move && [stepOf(piles, move, draw)];
    }
    case "card": {
      const { from, card, to } = gesture;
      if (card === null) return [];
      if (!to || !targetsOf(piles, from, card).includes(to)) return null;
      return [stepOf(piles, { from, card, to }, draw)];
    }
  }
}

/**
 * @param {History} history
 * @param {LogEntry[]} entries
 * @returns {History}
 */
export function historyAfter(history, entries) {
  const [line, undone] = [[...history.line], [...history.undone]];
  for (const { action, step } of entries) {
    if (action === "undo") undone.push(...line.splice(-1));
    else line.push(step);
    if (action === "redo") undone.pop();
    else if (action !== "undo") undone.length = 0;
  }
  return { line, undone };
}

/** @type {(gesture: Gesture, steps: Step[]) => LogEntry[]} As the server logs them. */
export const entriesOf = ({ kind }, steps) =>
  steps.map((step) => ({ action: kind === "card" || kind === "draw" ? "move" : kind, step }));

/**
 * The position after a gesture, or null if the rules refuse it.
 * @param {Position} position
 * @param {Gesture} gesture
 * @returns {Position | null}
 */
export function afterGesture(position, gesture) {
  const steps = stepsOf(position, gesture);
  if (!steps) return null;
  const history = historyAfter(position, entriesOf(gesture, steps));
  /** @param {History} made */
  const turnOvers = (made) => made.line.filter(({ to }) => to === "stock").length;
  const { draw, turnOversLeft: left } = position;
  return {
    ...history,
    draw,
    piles: steps.reduce(afterStep, position.piles),
    turnOversLeft: left === null ? null : left + turnOvers(position) - turnOvers(history),
  };
}
