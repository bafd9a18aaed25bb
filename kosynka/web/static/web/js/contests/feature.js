/** Adds contests and challenges to the menu, to links and to the dialogs about a game. */

import { call } from "../api/session.js";
import { button, closeTableDialog, dialogSignal } from "../dialogs/dialog.js";
import { addGameButton, addLink, addMenuEntry, onStart } from "../page/features.js";
import { recall, remember } from "../page/memory.js";
import { explain, say } from "../page/messages.js";
import { words } from "../words/language.js";
import { showContest } from "./contest.js";
import { challenge, mayChallenge } from "./creation.js";
import { showContests } from "./list.js";
import { showGivingUp, showStart } from "./round.js";
import { ownStanding } from "./standings.js";
import { spelledDuration, msUntilStatusChange } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Game } from "../api/types.js" */
/** @import { Client } from "../page/features.js" */
/** @import { Contest } from "./types.js" */

const WARNINGS_MS = [300_000, 60_000];
const MAX_TIMER_MS = 3_600_000; // setTimeout overflows after 24 days, and each heartbeat resets the timers

addMenuEntry({
  id: "contests",
  icon: "contest",
  label: () => contestWords.contests,
  open(client) {
    const onTable = client.play.game?.contest;
    if (onTable) showContest(onTable.id, client, () => showContests(client));
    else showContests(client);
  },
});

addLink("contest", showContest);
onStart(followDeadline);
onStart(reportMissedEnding);

addGameButton(({ dialog, game, back, run, ...client }) => {
  if (dialog === "stuck" || !mayChallenge(game)) return false;
  const make = () => run((closed) => challenge(game, client, back, closed));
  return button(contestWords.challengeFriend, make);
});

addGameButton(({ dialog, game, play }) => {
  const contest = /** @type {Contest | null} */ (play.contest);
  return dialog === "win" && game.contest && contest && ownStanding(contest);
});

addGameButton(({ game: { contest }, back, play, dealer }) => {
  if (!contest) return false;
  return button(contestWords.standings, () => showContest(contest.id, { play, dealer }, back));
});

addGameButton(({ dialog, game, back, play, dealer }) => {
  const contest = /** @type {Contest | null} */ (play.contest);
  if (dialog === "history" || !game.contest || !contest) return false;
  const client = { play, dealer };
  if (dialog === "stuck") {
    const ask = () => showGivingUp(client, back, () => showContest(contest.id, client));
    return button(contestWords.giveUpRound, ask, "danger");
  }
  const next = contest.my_games.indexOf(null) + 1;
  if (!next || msUntilStatusChange(contest) <= 0) return false;
  return button(contestWords.nextRound, () => showStart(contest, next, client, back), "primary");
});

/** @param {Client} client Warns before a round's contest closes, and shows the table after. */
function followDeadline(client) {
  const { play } = client;
  /** @type {number[]} */
  let timers = [];
  play.on("heard", ({ status }) => {
    timers.forEach(clearTimeout);
    const contest = /** @type {Contest | null} */ (play.contest);
    const left = contest && status === "active" ? msUntilStatusChange(contest) : Infinity;
    timers = WARNINGS_MS.filter((ms) => ms < left && left < MAX_TIMER_MS).map((ms) =>
      setTimeout(() => say(contestWords.closesSoon(spelledDuration(ms))), left - ms),
    );
  });
  // The dialog also keeps quick taps from landing on the game that replaces the round.
  play.on("gone", ({ contest, status }) => {
    if (!contest || status !== "abandoned") return;
    closeTableDialog();
    if (dialogSignal().aborted) showContest(contest.id, client);
  });
}

/** @param {Client} client Tells of a round that was ended while the page was not open. */
function reportMissedEnding(client) {
  const { play } = client;
  let missed = recall("round");
  play.on("heard", async (game) => {
    const id = missed;
    missed = null;
    remember("round", game.contest && game.status === "active" ? game.id : null);
    if (!id || id === game.id) return;
    /** @type {Game | undefined} */
    const round = await call("GET", `games/${id}/`).catch((error) => void explain(error));
    if (!round?.contest || round.status !== "abandoned") return;
    say(words.roundOver);
    if (dialogSignal().aborted) showContest(round.contest.id, client);
  });
}
