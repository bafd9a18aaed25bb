/** Pausing the server's clock while the player is away, and keeping up with their other tabs. */

import { Problem } from "../api/http.js";
import { call, isSignedIn } from "../api/session.js";
/** @import { Game } from "../api/types.js" */
/** @import { Play } from "./play.js" */

const HEARTBEAT_MS = 60_000; // the server stops a clock after five silent minutes
const HANDOVER_MS = 1000; // for another tab's pause to reach the server first

export const isHidden = () => document.hidden || document.visibilityState === "hidden";

/** @param {Play} play */
export function keepPresence(play) {
  const tabs = new BroadcastChannel("kosynka");
  /** @type {Game | null} The game whose clock is running, as far as this tab knows. */
  let ticking = null;
  let pausing = Promise.resolve();

  /**
   * @param {Game} game
   * @param {"pause" | "resume"} action Both answer with the game, so both catch up with it.
   */
  async function tell({ id }, action) {
    if (!isSignedIn()) return;
    try {
      play.hear(await call("POST", `games/${id}/${action}/`, { keepalive: action === "pause" }));
    } catch (error) {
      // The next heartbeat or move puts the clock right.
      if (!(error instanceof Problem)) throw error;
    }
  }

  function pause() {
    if (!ticking) return;
    pausing = tell(ticking, "pause");
    ticking = null;
    tabs.postMessage({ paused: true });
  }

  async function resume() {
    await pausing;
    if (play.game?.status === "active" && !isHidden()) await tell(play.game, "resume");
  }

  play.on("seated", ({ game }) => {
    // A daily deal waits beside the ordinary game, and only one of them is being played.
    if (ticking?.id !== game.id && [ticking?.deal.kind, game.deal.kind].includes("daily")) pause();
    if (game.started_at) resume();
    tabs.postMessage({ seated: true });
  });
  play.on("heard", (game) => {
    ticking = game.clock.running ? game : null;
    // A move or a `resume` that arrives after the tab was hidden starts the clock again.
    if (isHidden()) pause();
  });
  play.on("moved", ({ game, by }) => by && tabs.postMessage({ game }));

  tabs.addEventListener("message", ({ data }) => {
    if (isHidden()) return; // it catches up when it is shown
    if (data.game) play.hear(data.game);
    else if (data.paused) setTimeout(resume, HANDOVER_MS);
    else resume();
  });
  document.addEventListener("visibilitychange", () => (isHidden() ? pause() : resume()));
  addEventListener("pagehide", pause);
  addEventListener("online", resume);
  setInterval(resume, HEARTBEAT_MS);
}
