/** A contest's own dialog: its terms, the player's rounds and the standings. */

import { call } from "../api/session.js";
import { actions, button, dialogSignal, errands, note, openDialog } from "../dialogs/dialog.js";
import { el, fill } from "../page/dom.js";
import { showReview } from "../review/review.js";
import { reviewWords } from "../review/words.js";
import { words } from "../words/language.js";
import { playerName } from "../words/naming.js";
import { replayButton, showEntrant } from "./entrant.js";
import { Feed } from "./feed.js";
import { showInvitation } from "./invitation.js";
import { gently } from "./redrawing.js";
import { showGivingUp, showStart } from "./round.js";
import { standingsOf } from "./standings.js";
import { contestName, entrantCaution, roundItem, termsList, timeLeft } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Child } from "../page/dom.js" */
/** @import { Client } from "../page/features.js" */
/** @import { Contest, News, Round } from "./types.js" */

const MOST_ENTRANTS = 1000;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

/** @param {string} text */
const caution = (text) => el("p", { class: "caution" }, text);

/**
 * @param {string} invitation Its id, maybe with what a messenger has stuck to it.
 * @param {Client} client
 * @param {() => void} [back]
 */
export function showContest(invitation, client, back) {
  const title = contestWords.contest;
  const id = invitation.match(UUID)?.[0].toLowerCase();
  if (!id) {
    return openDialog({ title, body: [el("p", { class: "fault" }, contestWords.notFound)], back });
  }
  const feed = new Feed(id);
  const { fault, finish } = errands();
  const trouble = el("p", { class: "fault", role: "status" });
  const clock = el("p", { class: "time-left" });
  const [terms, rounds, standings, rulings] = Array.from({ length: 4 }, () => el("section"));
  const page = el("div", { class: "contest" }, trouble, terms, rounds, standings, rulings);
  /** @type {News | undefined} */
  let latest;

  /** @type {(news: News, round: Round | null, at: number) => Child[]} */
  function roundButtons({ contest, player }, round, at) {
    if (contest.status !== "open") {
      return [
        replayButton(contest, round, words.replay, open),
        round && button(reviewWords.review, () => showReview(round.game, client, open)),
      ];
    }
    const start = () => showStart(contest, at + 1, client, open, player);
    if (!round) return [button(contestWords.play, start, "primary")];
    if (round.status !== "active") return [];
    const resume = () => finish((signal) => client.dealer.resume({ id: round.game }, signal));
    return [
      client.play.game?.id === round.game &&
        button(contestWords.giveUp, () => showGivingUp(client, open, open), "danger"),
      button(words.resume, resume, "primary"),
    ];
  }

  /** @param {News} news */
  function roundsOf(news) {
    const { contest, player } = news;
    const { me } = news.standings;
    if (!me) {
      if (contest.status === "closed") return [];
      if (contest.players?.includes(player.id) === false) return [caution(contestWords.notListed)];
      if (contest.entrants >= MOST_ENTRANTS) return [caution(contestWords.full)];
      if (contest.status === "upcoming") return [note(contestWords.notYet)];
    }
    const items = (me?.rounds ?? contest.my_games.map(() => null)).map((round, at) =>
      roundItem(at, round, ...roundButtons(news, round, at)),
    );
    return [
      el("h3", {}, contestWords.yourRounds),
      me && entrantCaution(me),
      el("ul", { class: "games rounds" }, ...items),
      fault,
    ];
  }

  /** @param {News} news */
  function show(news) {
    const { contest, player } = (latest = news);
    const { organiser, game, rank_by, status } = contest;
    const { me } = news.standings;
    const role = game ? contestWords.challenger : contestWords.organiser;
    fill(
      terms,
      el("p", { class: "name" }, contestName(contest)),
      clock,
      organiser && note(role, playerName(organiser)),
      !me && status !== "closed" && el("p", {}, contestWords.about),
      termsList(contest),
      note(contestWords.ranking[rank_by]),
    );
    fill(rounds, ...roundsOf(news));
    fill(standings, ...standingsOf(news, feed, (entrant) => showEntrant(entrant, news, open)));
    // With nothing left to play, the table is what the player has come for.
    const isDone = status === "closed" || me?.rounds.every((it) => it && it.status !== "active");
    rulings.before(...(isDone ? [standings, rounds] : [rounds, standings]));
    fill(
      rulings,
      status !== "closed" &&
        actions(
          button(contestWords.invite, () => showInvitation(contest, open)),
          organiser?.id === player.id &&
            button(contestWords.close, () => showClosing(contest, open), "danger"),
        ),
    );
    tick();
  }

  function tick() {
    if (latest) clock.textContent = timeLeft(latest.contest);
  }

  function open() {
    openDialog({ title, body: [page], look: "wide", back });
    const ticker = setInterval(tick, 1000);
    dialogSignal().addEventListener("abort", () => clearInterval(ticker));
    feed.follow(dialogSignal());
  }

  feed.on("news", gently(page, show));
  feed.on("trouble", (text) => {
    if (trouble.textContent !== text) trouble.textContent = text;
    if (!latest && text) fill(terms);
  });
  fill(terms, note(words.loading));
  open();
}

/**
 * @param {Contest} contest
 * @param {() => void} back
 */
function showClosing({ id }, back) {
  const { fault, run } = errands();
  const close = () =>
    run((closed) => call("POST", `contests/${id}/close/`).then(() => closed.aborted || back()));
  const ways = actions(button(words.back, back), button(contestWords.close, close, "danger"));
  const body = [el("p", {}, contestWords.aboutClosing), fault, ways];
  openDialog({ title: contestWords.close, body, back });
}
