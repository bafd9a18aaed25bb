/** Telling the player of moves that are held up, and of those that will never be played. */

import { Problem } from "../api/http.js";
import { words } from "../words/language.js";
import { gesturesName } from "../words/names.js";
import { dropLoss, report, say, tellLoss, warn } from "./messages.js";
/** @import { Play } from "../game/play.js" */

/** @param {Play} play */
export function followUnsent(play) {
  play.on("foreseen", () => {
    const { trouble, waiting, isKept } = play;
    const fate = isKept ? words.unsentKept : words.unsentNotKept;
    warn(trouble && `${trouble} ${words.unsent(waiting.length)} ${fate}`, "moves");
  });

  play.on("accepted", dropLoss);

  play.on("dropped", ({ gestures, error }) => {
    if (gestures.length) tellLoss(words.notPlayed(gesturesName(gestures)));
    if (error instanceof Problem && error.code === "stale_version") say(words.changedElsewhere);
    else if (error) report(error);
  });

  addEventListener("beforeunload", (event) => {
    if (play.trouble && !play.isKept) event.preventDefault();
  });
}
