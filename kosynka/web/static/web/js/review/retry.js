/** Another try at a reviewed game, as a new game on the same deck. */

import { call } from "../api/session.js";
import { say } from "../page/messages.js";
import { reviewWords } from "./words.js";
/** @import { Move, Summary } from "../api/types.js" */
/** @import { Client } from "../page/features.js" */

const MOST_MOVES = 1000; // in one request

/**
 * Like any deal, it asks before it ends a game in play.
 * @param {Summary} game
 * @param {Move[]} opening These are played for the player.
 * @param {Client} client
 * @param {AbortSignal} signal
 */
export async function retry({ deal, draw, passes, scoring }, opening, { play, dealer }, signal) {
  const order = { deck: deal.deck ?? "", draw, passes: passes ?? undefined, scoring };
  if (!(await dealer.deal(order, { signal })) || !play.game) return;
  let copy = play.game;
  try {
    for (let at = 0; at < opening.length; at += MOST_MOVES) {
      const body = { moves: opening.slice(at, at + MOST_MOVES), version: copy.version };
      copy = await call("POST", `games/${copy.id}/moves/`, { body });
    }
  } finally {
    await play.refresh(); // they may have been played even if the answer was lost
  }
  say(reviewWords.retrying);
}
