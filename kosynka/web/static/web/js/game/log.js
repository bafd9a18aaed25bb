/** A game's log: it says what Undo and Redo will do, and which gestures reached the server. */

import { callForAll } from "../api/session.js";
import { isBlind } from "./position.js";
/** @import { Game, LogEntry } from "../api/types.js" */
/** @import { Gesture, Stacks } from "./position.js" */

/** @param {Game} game Each step that was taken back is in the log twice. */
export const logLength = ({ moves, undos }) => moves + 2 * undos;

/**
 * The log as it stood at this version of the game.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<LogEntry[]>}
 */
export async function logOf(game, signal) {
  const length = logLength(game);
  if (!length) return [];
  return (await callForAll(`games/${game.id}/log/?limit=1000`, { signal })).slice(0, length);
}

/**
 * @param {LogEntry[]} entries
 * @param {Stacks} [before]
 * @returns {Stacks}
 */
export function stacksAfter(entries, before = { line: [], undone: [] }) {
  const [line, undone] = [[...before.line], [...before.undone]];
  for (const { action, step } of entries) {
    if (action === "undo") undone.push(...line.splice(-1));
    else line.push(step);
    if (action === "redo") undone.pop();
    else if (action !== "undo") undone.length = 0;
  }
  return { line, undone };
}

/**
 * How many of the gestures these entries begin with, and whether they hold nothing else.
 * @param {LogEntry[]} entries
 * @param {Gesture[]} gestures
 * @param {number} moves The length of the line before them.
 */
export function recognise(entries, gestures, moves) {
  let [played, read] = [0, 0];
  for (const gesture of gestures) {
    if (read === entries.length) break;
    const count = stepCount(gesture, moves, entries.length - read);
    const steps = entries.slice(read, read + count);
    if (steps.length === count && steps.every((entry) => isEntryOf(gesture, entry))) {
      read += count;
      moves += gesture.kind === "undo" ? -count : count;
    } else if (!isBlind(gesture)) {
      break; // a blind one may have found no place, and left no entry
    }
    played += 1;
  }
  return { played, isAll: read === entries.length };
}

/** @type {(gesture: Gesture, moves: number, left: number) => number} */
function stepCount(gesture, moves, left) {
  if (gesture.kind === "collect") return left;
  return gesture.kind === "undo" && gesture.toMove !== undefined ? moves - gesture.toMove : 1;
}

/** @type {(gesture: Gesture, entry: LogEntry) => boolean} */
function isEntryOf(gesture, { action, step: { from, to, cards } }) {
  if (action !== "move") return action === gesture.kind;
  if ([from, to].includes("stock")) return gesture.kind === "draw";
  if (gesture.kind !== "card" || gesture.from !== from) return false;
  return gesture.card === null || (gesture.card === cards[0] && gesture.to === to);
}
