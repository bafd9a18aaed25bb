/** A contest that closes while its round is on the table. */

import { closeTableDialog, dialogSignal } from "../dialogs/dialog.js";
import { say } from "../page/messages.js";
import { showContest } from "./contest.js";
import { span, untilChange } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Client } from "../page/features.js" */
/** @import { Contest } from "./types.js" */

const WARNINGS_MS = [300_000, 60_000];
const NEAR_MS = 3_600_000; // a timer cannot wait for weeks, and each heartbeat sets them anew

/** @param {Client} client */
export function followDeadline(client) {
  const { play } = client;
  /** @type {number[]} */
  let timers = [];
  play.on("heard", ({ status }) => {
    timers.forEach(clearTimeout);
    const contest = /** @type {Contest | null} */ (play.contest);
    const left = contest && status === "active" ? untilChange(contest) : Infinity;
    timers = WARNINGS_MS.filter((ms) => ms < left && left < NEAR_MS).map((ms) =>
      setTimeout(() => say(contestWords.closesSoon(span(ms))), left - ms),
    );
  });
  // The table also keeps a quick hand off the game that takes the round's place.
  play.on("gone", ({ contest, status }) => {
    if (!contest || status !== "abandoned") return;
    closeTableDialog();
    if (dialogSignal().aborted) showContest(contest.id, client);
  });
}
