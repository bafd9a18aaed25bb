/** What a player's gesture means, going by the server's `legal_moves`. */

import { afterMove, isColumn, isFoundation, PILES, pilesOf } from "./piles.js";
/** @import { Card, Game, Move, Pile } from "../api/types.js" */
/** @import { Piles } from "./piles.js" */

/**
 * A tap has no `to`. With no `card` it means the top of `from`, which has yet to turn up.
 * @typedef {{kind: "card", from: Pile, card?: Card | null, to?: Pile}} CardGesture
 * @typedef {{kind: "undo", toMove?: number}} UndoGesture
 * @typedef {CardGesture | UndoGesture | {kind: "draw" | "redo" | "collect" | "hint"}} Gesture
 */

/**
 * Any foundation stands for the card's own.
 * @param {Pile} wanted
 * @param {Pile} pile
 */
export const isSamePlace = (wanted, pile) =>
  wanted === pile || (isFoundation(wanted) && isFoundation(pile));

/**
 * @param {Game} game
 * @param {Pile} pile
 */
export const topOf = (game, pile) => pilesOf(game.board)[pile].at(-1);

/**
 * @param {Game} game
 * @param {Gesture} gesture
 * @returns {Move | undefined}
 */
export function legalMove(game, gesture) {
  if (gesture.kind === "draw") return game.legal_moves.find((move) => move.card === null);
  if (gesture.kind !== "card") return undefined;
  const { from, card, to } = gesture;
  const pile = pilesOf(game.board)[from];
  const moves = game.legal_moves.filter((move) => move.card && move.card === card);
  if (to) return moves.find((move) => isSamePlace(to, move.to));
  if (isFoundation(from)) return undefined;
  const isSettledKing = isColumn(from) && pile[0] === card && card?.[0] === "K";
  // A card's moves come in tap order.
  return moves.find((move) => move.from === from && !(isSettledKing && isColumn(move.to)));
}

/**
 * The table as it will probably be once these gestures are played. Each is checked when its turn
 * comes, and a wrong guess glides back.
 * @param {Game} game
 * @param {Gesture[]} gestures
 */
export function foresee(game, gestures) {
  let piles = pilesOf(game.board);
  for (const gesture of gestures) {
    if (gesture.kind === "hint") continue;
    if (gesture.kind !== "draw" && gesture.kind !== "card") break;
    const move = gesture.kind === "card" ? likelyMove(game, piles, gesture) : stockMove(piles);
    if (move) piles = afterMove(piles, move, game.draw);
  }
  return piles;
}

/** @param {Piles} piles */
function stockMove(piles) {
  const [from, to] = piles.stock.length ? ["stock", "waste"] : ["waste", "stock"];
  return { from, card: null, to };
}

/**
 * @param {Game} game
 * @param {Piles} piles The game's board after the earlier gestures.
 * @param {CardGesture} gesture
 * @returns {Move | undefined}
 */
function likelyMove(game, piles, gesture) {
  const { card, to } = gesture;
  const from = card && PILES.find((pile) => piles[pile].includes(card));
  if (!from) return undefined;
  // A dropped card stays where it was put.
  if (to === from) return undefined;
  if (to) return { from, card, to: isFoundation(to) ? `f${card[1]}` : to };
  // A tapped one goes where it could go before, if that place is as it was.
  const move = legalMove(game, gesture);
  if (move?.from !== from) return undefined;
  return piles[move.to].at(-1) === topOf(game, move.to) ? move : undefined;
}
