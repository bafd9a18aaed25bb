/** What an embedded game tells the page around it. */

import { persist } from "../api/http.js";
import { call } from "../api/session.js";
import { tellHost } from "./embedding.js";
import { explain } from "./messages.js";
/** @import { Play } from "../game/play.js" */

/** @param {Play} play */
export function informHost(play) {
  let isReady = false;
  play.on("seated", () => {
    if (!isReady) tellHost("ready");
    isReady = true;
  });
  play.on("ended", (game) => {
    if (game.status !== "active") return tellHost("game_ended", { game });
    // A new deal has ended it, and this is how it stood before.
    const read = () => call("GET", `games/${game.id}/`);
    persist(read, () => {}, new AbortController().signal).then(
      (ended) => tellHost("game_ended", { game: ended }),
      explain,
    );
  });
}
