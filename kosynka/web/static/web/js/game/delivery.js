/** Getting a gesture to the server, and finding out what became of it. */

import { persist, Problem } from "../api/http.js";
import { call } from "../api/session.js";
import { logLength, logOf, recognise, stacksAfter } from "./log.js";
/** @import { Game, LogEntry } from "../api/types.js" */
/** @import { Gesture, Stacks } from "./position.js" */

const MOST_SERVER_ERRORS = 4;

/**
 * @typedef {object} Receipt
 * @property {Game} game
 * @property {Stacks} stacks
 * @property {number} played How many of the gestures are in the game now.
 * @property {Problem} [refusal] Why the others cannot follow.
 */

/**
 * Send the first gesture until there is an answer. With `version`, a repeat cannot play twice.
 * @param {{game: Game, stacks: Stacks}} before
 * @param {Gesture[]} gestures
 * @param {(trouble: string | null) => void} onTrouble
 * @param {AbortSignal} signal
 * @returns {Promise<Receipt>}
 */
export function deliver({ game, stacks }, gestures, onTrouble, signal) {
  const { route, action, body } = requestFor(gestures[0]);
  let serverErrors = 0;

  async function attempt() {
    try {
      const options = { body: { ...body, version: game.version }, signal };
      /** @type {Game} */
      const answer = await call("POST", `games/${game.id}/${route}/`, options);
      const entries = answer.steps.map((step) => ({ step, action }));
      return { game: answer, stacks: stacksAfter(entries, stacks), played: 1 };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.game) return reconcile(error.game, error);
      if (error.status !== 500) throw error;
      // Only a server that can read the game, and still fails this move, is given up on.
      const current = await call("GET", `games/${game.id}/`, { signal });
      if (++serverErrors < MOST_SERVER_ERRORS) throw error;
      return reconcile(current, error);
    }
  }

  /**
   * The log decides. Counting attempts would not do: browsers repeat requests by themselves.
   * @param {Game} current
   * @param {Problem} refusal
   */
  async function reconcile(current, refusal) {
    const news = (await logOf(current, signal)).slice(logLength(game));
    const { played, isAll } = recognise(news, gestures, game.moves);
    const steps = news.map(({ step }) => step);
    const receipt = { game: { ...current, steps }, stacks: stacksAfter(news, stacks), played };
    return played && isAll ? receipt : { ...receipt, refusal };
  }

  return persist(attempt, onTrouble, signal);
}

/**
 * @param {Gesture} gesture
 * @returns {{route: string, action: LogEntry["action"], body?: object}}
 */
function requestFor(gesture) {
  switch (gesture.kind) {
    case "undo":
      return { route: "undo", action: "undo", body: { to_move: gesture.toMove } };
    case "redo":
      return { route: "redo", action: "redo" };
    case "collect":
      return { route: "auto-collect", action: "collect" };
    case "draw":
      return { route: "move", action: "move", body: { from: "stock", card: null } };
    case "card": {
      const { from, card, to } = gesture;
      return { route: "move", action: "move", body: { from, card, to } };
    }
  }
}
