/** Starting a round, and giving one up. Neither can be taken back, so each is asked first. */

import { persist, Problem } from "../api/http.js";
import { call } from "../api/session.js";
import { showLogIn } from "../dialogs/account.js";
import { actions, button, taskRunner, note, openDialog } from "../dialogs/dialog.js";
import { field, form } from "../dialogs/fields.js";
import { isOrdinary } from "../game/orders.js";
import { el } from "../page/dom.js";
import { isEmbedded } from "../page/embedding.js";
import { warn } from "../page/messages.js";
import { words } from "../words/language.js";
import { contestName, timeLeft } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Game, Player } from "../api/types.js" */
/** @import { Client } from "../page/features.js" */
/** @import { Contest } from "./types.js" */

/**
 * @param {Contest} contest
 * @param {number} round From 1.
 * @param {Client} client
 * @param {() => void} back
 * @param {Player} [player] A guest who enters is asked for a name that friends will know.
 */
export function showStart(contest, round, client, back, player) {
  const { play, dealer } = client;
  const isNewcomer = !isEmbedded && player?.guest && !contest.my_games.some(Boolean);
  const name = { required: false, placeholder: player?.username, spellcheck: "false" };
  const isWaiting = play.game?.status === "active" && play.game.started_at && isOrdinary(play.game);
  const fields = [
    el("p", { class: "name" }, contestName(contest)),
    el("p", { class: "caution" }, contestWords.oneAttempt),
    el("p", { class: "caution" }, contest.pause ? contestWords.clockPauses : contestWords.clockRuns),
    note(`${timeLeft(contest)}. ${contestWords.endsWithContest}`),
    isWaiting && note(contestWords.ownGameWaits),
    isNewcomer && field("username", contestWords.yourName, name, words.aboutUsername),
  ];
  const start = form(fields, contestWords.dealRound, async ({ username }, signal) => {
    if (username?.trim()) await call("PATCH", "me/", { body: { username }, signal });
    await play.settled;
    // Once it is dealt the clock runs, so the round is shown even if this dialog has been closed.
    const deal = () => call("POST", `contests/${contest.id}/games/`, { body: { round } });
    /** @type {Game} */
    const game = await persist(deal, warn, signal);
    if (game.status !== "active") throw new Problem(409, { detail: contestWords.roundPlayed });
    await dealer.resume(game);
  });
  // A phone's keyboard would cover the warnings.
  start.querySelector("[data-autofocus]")?.removeAttribute("data-autofocus");
  const logIn = button(contestWords.haveAccount, () => showLogIn(client, true, open));
  const body = [start, isNewcomer && actions(logIn)];
  function open() {
    openDialog({ title: contestWords.round(round), body, back });
  }
  open();
}

/**
 * For the round on the table. The player's own game takes its place.
 * @param {Client} client
 * @param {() => void} back
 * @param {() => void} onward
 */
export function showGivingUp({ play, dealer }, back, onward) {
  const { errorLine, run } = taskRunner();
  const id = play.game?.id;
  const giveUp = () =>
    run(async (closed) => {
      // The close may have put another game on the table meanwhile.
      if (play.game?.id === id) {
        await dealer.giveUp();
        await dealer.dealAgain();
      }
      if (!closed.aborted) onward();
    });
  const ways = actions(button(words.back, back), button(contestWords.giveUp, giveUp, "danger"));
  const body = [el("p", {}, contestWords.aboutGivingUp), errorLine, ways];
  openDialog({ title: contestWords.giveUpRound, body, back });
}
