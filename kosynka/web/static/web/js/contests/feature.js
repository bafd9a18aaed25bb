/** Adds contests and challenges to the menu, to links and to the dialogs about a game. */

import { call } from "../api/client.js";
import { button, closeTableDialog, dialogSignal } from "../dialogs/dialog.js";
import { addGameButton, addLink, onButton, onServerUpdate, onStart } from "../page/features.js";
import { recall, remember } from "../page/browser.js";
import { explain, say } from "../page/messages.js";
import { words } from "../words/language.js";
import { showContest } from "./contest.js";
import { challenge, mayChallenge } from "./creation.js";
import { showContests } from "./list.js";
import { showGivingUp, showStart } from "./round.js";
import { ownStanding } from "./standings.js";
import { msUntilStatusChange, spelledDuration } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Game } from "../api/types.js" */
/** @import { Contest } from "./types.js" */

const WARNINGS_MS = [300_000, 60_000];
// setTimeout overflows after 24 days. Each heartbeat sets the timers again, so an hour is enough.
const MAX_TIMER_MS = 3_600_000;

onButton("contests", (app) => {
  const onTable = app.session.game?.contest;
  if (onTable) showContest(onTable.id, app, () => showContests(app));
  else showContests(app);
});

addLink("contest", showContest);

addGameButton(({ dialog, game, back, run, ...app }) => {
  if (dialog === "stuck" || !mayChallenge(game)) return false;
  const make = () => run((closed) => challenge(game, app, back, closed));
  return button(contestWords.challengeFriend, make);
});

addGameButton(({ dialog, game, session }) => {
  const contest = /** @type {Contest | null} */ (session.getState().contest);
  return dialog === "win" && game.contest && contest && ownStanding(contest);
});

addGameButton(({ game: { contest }, back, session, dealer }) => {
  if (!contest) return false;
  return button(contestWords.standings, () => showContest(contest.id, { session, dealer }, back));
});

addGameButton(({ dialog, game, back, session, dealer }) => {
  const contest = /** @type {Contest | null} */ (session.getState().contest);
  if (dialog === "history" || !game.contest || !contest) return false;
  const app = { session, dealer };
  if (dialog === "stuck") {
    const ask = () => showGivingUp(app, back, () => showContest(contest.id, app));
    return button(contestWords.giveUpRound, ask, "danger");
  }
  const next = contest.my_games.indexOf(null) + 1;
  if (!next || msUntilStatusChange(contest) <= 0) return false;
  return button(contestWords.nextRound, () => showStart(contest, next, app, back), "primary");
});

/** @type {number[]} */
let warningTimers = [];

// Warn the player before the contest of the round on the table closes.
onServerUpdate(({ status }, { session }) => {
  warningTimers.forEach(clearTimeout);
  const contest = /** @type {Contest | null} */ (session.getState().contest);
  const left = contest && status === "active" ? msUntilStatusChange(contest) : Infinity;
  warningTimers = WARNINGS_MS.filter((ms) => ms < left && left < MAX_TIMER_MS).map((ms) =>
    setTimeout(() => say(contestWords.closesSoon(spelledDuration(ms))), left - ms),
  );
});

// Show the standings when it closes. The dialog also keeps quick taps off the game that comes next.
onStart((app) =>
  app.session.on("endedElsewhere", ({ contest, status }) => {
    if (!contest || status !== "abandoned") return;
    closeTableDialog();
    if (dialogSignal().aborted) showContest(contest.id, app);
  }),
);

let lastVisitsRound = recall("round");

// Tell of a round that was ended while the page was not open.
onServerUpdate(async (game, app) => {
  const id = lastVisitsRound;
  lastVisitsRound = null;
  remember("round", game.contest && game.status === "active" ? game.id : null);
  if (!id || id === game.id) return;
  /** @type {Game | undefined} */
  const round = await call("GET", `games/${id}/`).catch((error) => void explain(error));
  if (!round?.contest || round.status !== "abandoned") return;
  say(words.roundOver);
  if (dialogSignal().aborted) showContest(round.contest.id, app);
});
