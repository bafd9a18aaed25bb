/** Starting a round, and giving one up. Neither can be taken back, so each is confirmed first. */

import { persist, Problem } from "../api/http.js";
import { call } from "../api/session.js";
import { showLogIn } from "../dialogs/account.js";
import { actions, button, caution, confirmAction, note, openDialog } from "../dialogs/dialog.js";
import { field, form } from "../dialogs/fields.js";
import { isOrdinary } from "../game/orders.js";
import { el } from "../page/dom.js";
import { isEmbedded } from "../page/embedding.js";
import { warn } from "../page/messages.js";
import { words } from "../words/language.js";
import { contestName, entrantCaution, timeLeft } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Game, Player } from "../api/types.js" */
/** @import { Client } from "../page/features.js" */
/** @import { Contest, Entrant } from "./types.js" */

/**
 * @param {Contest} contest
 * @param {number} round From 1.
 * @param {Client} client
 * @param {() => void} back
 * @param {{player?: Player, me?: Entrant | null}} [entrant] A new guest is asked for a name.
 */
export function showStart(contest, round, client, back, { player, me } = {}) {
  const { play, dealer } = client;
  const isNewcomer = !isEmbedded && player?.guest && !contest.my_games.some(Boolean);
  const name = { required: false, placeholder: player?.username, spellcheck: "false" };
  const isWaiting = play.game?.status === "active" && play.game.started_at && isOrdinary(play.game);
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
    await play.settled;
    // Once it is dealt the clock runs, so the round is shown even if this dialog has been closed.
    const deal = () => call("POST", `contests/${contest.id}/games/`, { body: { round } });
    /** @type {Game} */
    const game = await persist(deal, warn, signal);
    if (game.status !== "active") throw new Problem(409, { detail: contestWords.roundPlayed });
    await dealer.resume(game);
  }
  const logIn = button(contestWords.haveAccount, () => showLogIn(client, open));
  const body = [start, isNewcomer && actions(logIn)];
  function open() {
    openDialog({ title: contestWords.round(round), body, back });
  }
  open();
}

/**
 * Give up the round on the table. The player's ordinary game takes its place.
 * @param {Client} client
 * @param {() => void} back
 * @param {() => void} openContest
 */
export function showGivingUp({ play, dealer }, back, openContest) {
  const id = play.game?.id;
  const { giveUpRound: title, aboutGivingUp: text } = contestWords;
  confirmAction({ title, text, action: words.giveUp, back }, async (closed) => {
    // If the contest has closed meanwhile, another game is on the table by now.
    if (play.game?.id === id) {
      await dealer.giveUp();
      await dealer.dealAgain();
    }
    if (!closed.aborted) openContest();
  });
}
