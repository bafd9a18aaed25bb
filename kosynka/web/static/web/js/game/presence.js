/** Pausing the server's clock while the player is away, and keeping up with their other tabs. */

import { persist, serverNow } from "../api/http.js";
import { call, playerKey } from "../api/session.js";
import { NAMESPACE } from "../page/memory.js";
import { explain } from "../page/messages.js";
import { isOrdinary } from "./orders.js";
/** @import { Game } from "../api/types.js" */
/** @import { Dealer } from "./dealer.js" */
/** @import { Play } from "./play.js" */

const HEARTBEAT_MS = 60_000; // the server stops a clock after five silent minutes
const HANDOVER_MS = 1000; // for another tab's pause to reach the server first

export const isHidden = () => document.hidden || document.visibilityState === "hidden";

function openChannel() {
  try {
    return new BroadcastChannel(NAMESPACE);
  } catch {
    return null; // Firefox refuses one where cookies are blocked
  }
}

/**
 * @param {Play} play
 * @param {Dealer} dealer
 */
export function keepPresence(play, dealer) {
  const tabs = openChannel();
  /** @type {Game | null} The game whose clock this tab should stop when the player leaves. */
  let ticking = null;
  /** @type {Map<string, AbortController>} Pauses that have yet to get through, by game. */
  const owed = new Map();
  /** @type {Promise<unknown>} */
  let pausing = Promise.resolve();
  let closingTimer = 0;

  function pause() {
    if (!ticking || !playerKey()) return;
    const { id } = ticking;
    ticking = null;
    owed.get(id)?.abort();
    const debt = new AbortController();
    owed.set(id, debt);
    const attempt = () => {
      const answer = call("POST", `games/${id}/pause/`, { keepalive: true });
      pausing = answer.catch(explain);
      tabs?.postMessage({ paused: true });
      return answer;
    };
    persist(attempt, () => {}, debt.signal).then((game) => play.hear(game), explain);
  }

  /** A failure is left to the next heartbeat or move. */
  async function resume() {
    if (!play.game || isHidden() || !playerKey()) return;
    owed.get(play.game.id)?.abort();
    await pausing;
    if (!play.game || isHidden()) return;
    if (play.game.status !== "active") return dealer.catchUp().catch(explain);
    await call("POST", `games/${play.game.id}/resume/`).then((game) => play.hear(game), explain);
  }

  play.on("seated", ({ game }) => {
    // A game that is left waiting beside this one is not being played.
    if (ticking && ticking.id !== game.id && ![ticking, game].every(isOrdinary)) pause();
    if (game.started_at && game.status === "active") resume();
    tabs?.postMessage({ seated: true });
  });
  play.on("heard", (game) => {
    ticking = game.clock.running && play.contest?.pause !== false ? game : null;
    // A move or a `resume` that arrives after the tab was hidden starts the clock again.
    if (isHidden()) pause();
    clearTimeout(closingTimer);
    const left = Date.parse(play.contest?.ends_at ?? "") - serverNow();
    if (game.status === "active" && left < 2 * HEARTBEAT_MS) {
      closingTimer = setTimeout(() => play.refresh(), Math.max(left, 1000));
    }
  });
  play.on("moved", ({ game, by }) => by && tabs?.postMessage({ game }));

  tabs?.addEventListener("message", ({ data }) => {
    if (data.game) owed.get(data.game.id)?.abort(); // it is being played there
    if (isHidden()) return; // it catches up when it is shown
    if (data.game) play.hear(data.game);
    else if (data.paused) setTimeout(resume, HANDOVER_MS);
    else resume();
  });
  document.addEventListener("visibilitychange", () => (isHidden() ? pause() : resume()));
  addEventListener("pagehide", pause);
  addEventListener("online", resume);
  const beat = () => resume().finally(() => setTimeout(beat, HEARTBEAT_MS));
  setTimeout(beat, HEARTBEAT_MS);
}
