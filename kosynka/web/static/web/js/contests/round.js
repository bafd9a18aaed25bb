/** Starting a round, and giving one up. Neither can be taken back, so each is confirmed first. */

import { call, keepTrying, Problem } from "../api/client.js";
import { showLogIn } from "../dialogs/account.js";
import { actions, button, caution, confirmAction, note, openDialog } from "../dialogs/dialog.js";
import { field, form } from "../dialogs/fields.js";
import { isOrdinary } from "../game/deals.js";
import { el } from "../page/dom.js";
import { isEmbedded } from "../page/browser.js";
import { words } from "../words/language.js";
import { contestName, entrantCaution, timeLeft } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Game, Player } from "../api/types.js" */
/** @import { App } from "../page/features.js" */
/** @import { Contest, Entrant } from "./types.js" */

/**
 * @param {Contest} contest
 * @param {number} round From 1.
 * @param {App} app
 * @param {() => void} back
 * @param {{player?: Player, me?: Entrant | null}} [entrant] A new guest is asked for a name.
 */
export function showStart(contest, round, app, back, { player, me } = {}) {
  const { session, dealer } = app;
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
    await dealer.resume(game);
  }
  const logIn = button(contestWords.haveAccount, () => showLogIn(app, open));
  const body = [start, isNewcomer && actions(logIn)];
  function open() {
    openDialog({ title: contestWords.round(round), body, back });
  }
  open();
}

/**
 * Give up the round on the table. The player's ordinary game takes its place.
 * @param {App} app
 * @param {() => void} back
 * @param {() => void} openContest
 */
export function showGivingUp({ session, dealer }, back, openContest) {
  const id = session.game?.id;
  const { giveUpRound: title, aboutGivingUp: text } = contestWords;
  confirmAction({ title, text, action: words.giveUp, back }, async (closed) => {
    // If the contest has closed meanwhile, another game is on the table by now.
    if (session.game?.id === id) {
      await session.giveUp();
      await dealer.dealAgain();
    }
    if (!closed.aborted) openContest();
  });
}
