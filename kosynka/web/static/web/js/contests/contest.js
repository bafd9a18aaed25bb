/** A contest's own dialog: its terms, the player's rounds and the standings. */

import { call } from "../api/session.js";
import { actions, button, dialogSignal, taskRunner, note, openDialog } from "../dialogs/dialog.js";
import { linkToCopy } from "../dialogs/share.js";
import { el, fill } from "../page/dom.js";
import { hasHost } from "../page/embedding.js";
import { showReview } from "../review/review.js";
import { reviewWords } from "../review/words.js";
import { words } from "../words/language.js";
import { playerName } from "../words/names.js";
import { replayButton, showEntrant } from "./entrant.js";
import { ContestPoller, withoutLosingFocus } from "./polling.js";
import { showGivingUp, showStart } from "./round.js";
import { standingsOf } from "./standings.js";
import { contestName, entrantCaution, roundItem, termsList, timeLeft } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Child } from "../page/dom.js" */
/** @import { Client } from "../page/features.js" */
/** @import { Contest, Snapshot, Round } from "./types.js" */

const MAX_ENTRANTS = 1000;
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
    return openDialog({ title, body: [el("p", { class: "error" }, contestWords.notFound)], back });
  }
  const poller = new ContestPoller(id);
  const { errorLine, runAndClose } = taskRunner();
  const trouble = el("p", { class: "error", role: "status" });
  const clock = el("p", { class: "time-left" });
  const [terms, rounds, standings, rulings] = Array.from({ length: 4 }, () => el("section"));
  const page = el("div", { class: "contest" }, trouble, terms, rounds, standings, rulings);
  /** @type {Snapshot | undefined} */
  let latest;

  /** @type {(snapshot: Snapshot, round: Round | null, at: number) => Child[]} */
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
    const resume = () => runAndClose((signal) => client.dealer.resume({ id: round.game }, signal));
    return [
      client.play.game?.id === round.game &&
        button(contestWords.giveUp, () => showGivingUp(client, open, open), "danger"),
      button(words.resume, resume, "primary"),
    ];
  }

  /** @param {Snapshot} snapshot */
  function roundsOf(snapshot) {
    const { contest, player } = snapshot;
    const { me } = snapshot.standings;
    if (!me) {
      if (contest.status === "closed") return [];
      if (contest.players?.includes(player.id) === false) return [caution(contestWords.notListed)];
      if (contest.entrants >= MAX_ENTRANTS) return [caution(contestWords.full)];
      if (contest.status === "upcoming") return [note(contestWords.notYet)];
    }
    const items = (me?.rounds ?? contest.my_games.map(() => null)).map((round, at) =>
      roundItem(at, round, ...roundButtons(snapshot, round, at)),
    );
    return [
      el("h3", {}, contestWords.yourRounds),
      me && entrantCaution(me),
      el("ul", { class: "games rounds" }, ...items),
      errorLine,
    ];
  }

  /** @param {Snapshot} snapshot */
  function show(snapshot) {
    const { contest, player } = (latest = snapshot);
    const { organiser, game, rank_by, status } = contest;
    const { me } = snapshot.standings;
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
    fill(rounds, ...roundsOf(snapshot));
    fill(standings, ...standingsOf(snapshot, poller, (entrant) => showEntrant(entrant, snapshot, open)));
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
    openDialog({ title, body: [page], variant: "wide", back });
    const ticker = setInterval(tick, 1000);
    dialogSignal().addEventListener("abort", () => clearInterval(ticker));
    poller.follow(dialogSignal());
  }

  poller.on("snapshot", withoutLosingFocus(page, show));
  poller.on("trouble", (text) => {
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
  const { errorLine, run } = taskRunner();
  const close = () =>
    run((closed) => call("POST", `contests/${id}/close/`).then(() => closed.aborted || back()));
  const ways = actions(button(words.back, back), button(contestWords.close, close, "danger"));
  const body = [el("p", {}, contestWords.aboutClosing), errorLine, ways];
  openDialog({ title: contestWords.close, body, back });
}

/**
 * @param {Contest} contest
 * @param {() => void} back
 * @param {() => void} [onward] For one that has just been made: opens it.
 */
export function showInvitation(contest, back, onward) {
  const { id, url, game } = contest;
  // Behind a proxy, the page knows its own address better than the server does.
  const link = url ? linkToCopy(`${location.origin}/#contest=${id}`, contestWords.link) : null;
  const code = el("input", { readonly: true, value: id, "aria-label": contestWords.code });
  code.addEventListener("focus", () => code.select());
  const body = [
    el("p", { class: "name" }, contestName(contest)),
    el("p", { class: "time-left" }, timeLeft(contest)),
    termsList(contest),
    game && onward && note(contestWords.aboutChallenge),
    hasHost && onward && el("p", {}, contestWords.hostTold),
    note(link ? contestWords.aboutLink : contestWords.aboutCode),
    ...(link?.elements ?? [code]),
    onward && actions(button(contestWords.toContest, onward)),
  ];
  openDialog({ title: contestWords.invitation, body, back });
  link?.copy();
}
