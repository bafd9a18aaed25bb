/** A position, and what a gesture makes of it. */

import { afterStep, beforeStep, FOUNDATIONS, pilesOf, stepOf } from "./piles.js";
import { stockMove, targetsOf } from "./rules.js";
/** @import { Card, Game, Pile, Step } from "../api/types.js" */
/** @import { Piles } from "./piles.js" */

/**
 * A tap has no `to`. With no `card`, it was made on a back that is about to turn up, at `index`.
 * @typedef {{kind: "card", from: Pile, card: Card | null, to?: Pile, index?: number}} CardGesture
 * @typedef {{kind: "undo", toMove?: number}} UndoGesture
 * @typedef {CardGesture | UndoGesture | {kind: "draw" | "redo" | "collect"}} Gesture
 *
 * @typedef {{line: Step[], undone: Step[]}} Stacks What Undo and Redo would play, last first.
 * @typedef {Stacks & {piles: Piles, draw: number, turnOversLeft: number | null}} Position
 */

/**
 * @param {Game} game
 * @param {Stacks} stacks
 * @returns {Position}
 */
export function positionOf({ board, draw, turn_overs_left }, stacks) {
  return { ...stacks, piles: pilesOf(board), draw, turnOversLeft: turn_overs_left ?? null };
}

/** @param {Gesture} gesture */
export const isBlind = (gesture) => gesture.kind === "card" && gesture.card === null;

/** @param {Position} position */
export const isWon = ({ piles }) => FOUNDATIONS.every((pile) => piles[pile].length === 13);

/** @param {Position} position Whether the stock has been gone through for the last time. */
export const isLastPassOver = ({ piles, turnOversLeft }) =>
  turnOversLeft === 0 && !piles.stock.length && piles.waste.length > 0;

/**
 * Null if the rules refuse it. Only the server knows what Collect or a blind gesture will do, so
 * they leave the position as it is.
 * @param {Position} position
 * @param {Gesture} gesture
 * @returns {Position | null}
 */
export function after(position, gesture) {
  const { piles, line, undone, draw } = position;
  if (isWon(position)) return null;
  switch (gesture.kind) {
    case "collect":
      return position;
    case "undo": {
      const kept = gesture.toMove ?? line.length - 1;
      if (kept < 0 || kept >= line.length) return null;
      const steps = line.slice(kept).reverse();
      return {
        ...position,
        piles: steps.reduce(beforeStep, piles),
        turnOversLeft: spend(position, -steps.filter(({ to }) => to === "stock").length),
        line: line.slice(0, kept),
        undone: [...undone, ...steps],
      };
    }
    case "redo":
      return undone.length
        ? forward(position, undone[undone.length - 1], undone.slice(0, -1))
        : null;
    case "draw": {
      const move = stockMove(piles, position.turnOversLeft);
      return move && forward(position, stepOf(piles, move, draw), []);
    }
    case "card": {
      const { from, card, to } = gesture;
      if (card === null) return position;
      if (!to || !targetsOf(piles, from, card).includes(to)) return null;
      return forward(position, stepOf(piles, { from, card, to }, draw), []);
    }
  }
}

/**
 * The position before each gesture and after the last, as far as the rules allow them.
 * @param {Position} position
 * @param {Gesture[]} gestures
 */
export function foresee(position, gestures) {
  const positions = [position];
  for (const gesture of gestures) {
    const next = after(positions[positions.length - 1], gesture);
    if (!next) break;
    positions.push(next);
  }
  return positions;
}

/**
 * @param {Position} position
 * @param {Step} step
 * @param {Step[]} undone
 */
function forward(position, step, undone) {
  return {
    ...position,
    piles: afterStep(position.piles, step),
    turnOversLeft: spend(position, step.to === "stock" ? 1 : 0),
    line: [...position.line, step],
    undone,
  };
}

/** @type {(position: Position, turnOvers: number) => number | null} */
const spend = ({ turnOversLeft }, turnOvers) =>
  turnOversLeft === null ? null : turnOversLeft - turnOvers;
