/** Asking for a hint. It travels beside the moves, so a slow one holds none up. */

import { Problem } from "../api/http.js";
import { call } from "../api/session.js";
import { advise, report } from "../page/messages.js";
import { words } from "../words/language.js";
/** @import { Play } from "./play.js" */

const PATIENCE_MS = 1000;

/**
 * Returns the way to ask.
 * @param {Play} play
 */
export function hintsFor(play) {
  /** @type {AbortController | null} */
  let asking = null;

  function callOff() {
    asking?.abort();
    asking = null;
  }
  play.on("accepted", callOff);
  play.on("seated", callOff);

  return async function ask() {
    if (asking || play.game?.status !== "active" || play.game.can.hint === false) return;
    if (play.trouble) return advise(words.hintNeedsServer, true);
    const { signal } = (asking = new AbortController());
    const slow = setTimeout(() => signal.aborted || advise(words.seekingHint), PATIENCE_MS);
    try {
      await play.settled;
      if (play.game?.status !== "active") return;
      const { id, version } = play.game;
      const hint = await call("POST", `games/${id}/hint/`, { body: { version }, signal });
      advise("");
      if (play.game?.version === version) play.emit("hinted", hint);
    } catch (error) {
      if (error instanceof Problem && error.game) play.hear(error.game);
      if (error instanceof Problem && error.code === "stale_version") advise("");
      else report(error);
    } finally {
      clearTimeout(slow);
      if (!signal.aborted) asking = null;
    }
  };
}
