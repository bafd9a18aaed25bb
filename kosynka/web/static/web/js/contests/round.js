/** A round: starting it, giving it up, and telling the player when its contest closes. */

import { ignoreFailure } from "../../../client/http.js";
import { call, keepTrying, onServerUpdate, Problem, session } from "../api/client.js";
import { showLogIn } from "../dialogs/account.js";
import {
  actions,
  button,
  caution,
  closeTableDialog,
  confirmAction,
  isDialogOpen,
  note,
  pushDialog,
  runTask,
} from "../dialogs/dialog.js";
import { field, form } from "../dialogs/fields.js";
import { dealAgain, resumeGame } from "../game/dealer.js";
import { isOrdinary } from "../game/deals.js";
import { isEmbedded, recall, remember } from "../page/browser.js";
import { el } from "../page/dom.js";
import { say } from "../page/messages.js";
import { words } from "../words/language.js";
import { listDialog, showContest } from "./contest.js";
import {
  contestName,
  contestOnTable,
  entrantCaution,
  msUntilStatusChange,
  spelledDuration,
  timeLeft,
} from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Game } from "../../../client/index.js" */
/** @import { Contest, Entrant, Player } from "../api/types.js" */

const WARNINGS_MS = [300_000, 60_000];
// setTimeout overflows after 24 days. Each heartbeat sets the timers again, so an hour is enough.
const MAX_TIMER_MS = 3_600_000;

/**
 * A deal cannot be taken back, so the player confirms it first.
 * @param {Contest} contest
 * @param {number} round From 1.
 * @param {{player?: Player, me?: Entrant | null}} [entrant] A new guest is asked for a name.
 */
export function showStart(contest, round, { player, me } = {}) {
  const isNewcomer = !isEmbedded && player?.guest && !contest.my_games.some(Boolean);
  const name = { required: false, placeholder: player?.username, spellcheck: "false" };
  const isWaiting =
    session.game?.status === "active" && session.game.started_at && isOrdinary(session.game);
  const fields = [
    el("p", { class: "name" }, contestName(contest)),
    (me?.rank === null && entrantCaution(me)) || caution(contestWords.oneAttempt),
    caution(contest.pause ? contestWords.clockPauses : contestWords.clockRuns),
    note(`${timeLeft(contest)}. ${contestWords.endsWithContest}`),
    isWaiting && note(contestWords.ownGameWaits),
    isNewcomer && field("username", contestWords.yourName, name, words.aboutUsername),
  ];
  // With autofocus, a phone's keyboard would cover the warnings.
  const start = form(fields, contestWords.dealRound, dealRound, { autofocus: false });
  /** @type {(values: Record<string, string>, signal: AbortSignal) => Promise<void>} */
  async function dealRound({ username }, signal) {
    if (username?.trim()) await call("PATCH", "me/", { body: { username }, signal });
    await session.settled();
    // Once it is dealt the clock runs, so the round is shown even if this dialog has been closed.
    const deal = () => call("POST", `contests/${contest.id}/games/`, { body: { round } });
    /** @type {Game} */
    const game = await keepTrying(deal, signal);
    if (game.status !== "active") throw new Problem(409, { detail: contestWords.roundPlayed });
    await resumeGame(game.id);
  }
  const body = [start, isNewcomer && actions(button(contestWords.haveAccount, showLogIn))];
  pushDialog({ title: contestWords.round(round), body });
}

/** For the win dialog of a round, while its contest has another for the player. */
export function nextRoundButton() {
  const contest = contestOnTable();
  if (!contest?.my_games.includes(null) || msUntilStatusChange(contest) <= 0) return false;
  const next = contest.my_games.indexOf(null) + 1;
  return button(contestWords.nextRound, () => showStart(contest, next), "primary");
}

/**
 * @param {string} contestId
 * @param {string} id Of the round's game, which is on the table. The player's own takes its place.
 */
export function showGivingUp(contestId, id) {
  const giveUp = () =>
    runTask(async (closed) => {
      // If the contest has closed meanwhile, another game is on the table by now.
      if (session.game?.id === id) {
        await session.giveUp();
        await dealAgain();
      }
      if (!closed.aborted) showContest(contestId, [listDialog()]);
    });
  confirmAction(contestWords.giveUpRound, contestWords.aboutGivingUp, giveUp, words.giveUp);
}

export function followRounds() {
  onServerUpdate(warnBeforeClose);
  onServerUpdate(tellOfLastVisitsRound);
  // Show the final standings. The dialog also keeps quick taps off the game that comes next.
  session.on("endedElsewhere", ({ contest, status }) => {
    if (!contest || status !== "abandoned") return;
    closeTableDialog();
    if (!isDialogOpen()) showContest(contest.id);
  });
}

/** @type {number[]} */
let warningTimers = [];

/** @param {Game} game */
function warnBeforeClose({ status }) {
  warningTimers.forEach(clearTimeout);
  const contest = contestOnTable();
  const left = contest && status === "active" ? msUntilStatusChange(contest) : Infinity;
  warningTimers = WARNINGS_MS.filter((ms) => ms < left && left < MAX_TIMER_MS).map((ms) =>
    setTimeout(() => say(contestWords.closesSoon(spelledDuration(ms))), left - ms),
  );
}

let lastVisitsRound = recall("round");

/** @param {Game} game The round that it has replaced may have ended while the page was closed. */
async function tellOfLastVisitsRound(game) {
  const id = lastVisitsRound;
  lastVisitsRound = null;
  remember("round", game.contest && game.status === "active" ? game.id : null);
  if (!id || id === game.id) return;
  /** @type {Game | undefined} */
  const round = await call("GET", `games/${id}/`).catch(ignoreFailure);
  if (!round?.contest || round.status !== "abandoned") return;
  say(words.roundOver);
  if (!isDialogOpen()) showContest(round.contest.id);
}
