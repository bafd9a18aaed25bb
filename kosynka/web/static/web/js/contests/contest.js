/** The dialog of one contest: its terms, the player's rounds, the standings and the invitation. */

import { call, Problem } from "../api/client.js";
import {
  actions,
  button,
  caution,
  closeDialog,
  confirmAction,
  dialogSignal,
  note,
  openDialog,
  taskRunner,
} from "../dialogs/dialog.js";
import { copyable } from "../dialogs/share.js";
import { el, fill } from "../page/dom.js";
import { hasHost } from "../page/browser.js";
import { say } from "../page/messages.js";
import { showReview } from "../review/review.js";
import { reviewWords } from "../review/words.js";
import { words } from "../words/language.js";
import { playerName } from "../words/names.js";
import { showEditing } from "./creation.js";
import { replayButton, showEntrant } from "./entrant.js";
import { ContestPoller, withoutLosingFocus } from "./polling.js";
import { showGivingUp, showStart } from "./round.js";
import { outcomeOf, standingsOf } from "./standings.js";
import { contestName, entrantCaution, roundItem, termsList, timeLeft } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Child } from "../page/dom.js" */
/** @import { App } from "../page/features.js" */
/** @import { Contest, Snapshot, Round } from "./types.js" */

const MAX_ENTRANTS = 1000;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

/**
 * @param {string} invitation The contest's id, perhaps with punctuation that a messenger added.
 * @param {App} app
 * @param {() => void} [back]
 */
export function showContest(invitation, app, back) {
  const title = contestWords.contest;
  const id = invitation.match(UUID)?.[0].toLowerCase();
  if (!id) {
    return openDialog({ title, body: [el("p", { class: "error" }, contestWords.notFound)], back });
  }
  const poller = new ContestPoller(id);
  const { errorLine, runAndClose } = taskRunner();
  const connectionError = el("p", { class: "error", role: "status" });
  const clock = el("p", { class: "time-left" });
  const [terms, rounds, standings, management] = Array.from({ length: 4 }, () => el("section"));
  const page = el(
    "div",
    { class: "contest" },
    connectionError,
    terms,
    rounds,
    standings,
    management,
  );
  /** @type {Snapshot | undefined} */
  let latest;

  /** @type {(snapshot: Snapshot, round: Round | null, at: number) => Child[]} */
  function roundButtons({ contest, player, standings: { me } }, round, at) {
    if (contest.status !== "open") {
      return [
        replayButton(contest, round, words.replay, open),
        round && button(reviewWords.review, () => showReview(round.game, app, open)),
      ];
    }
    const start = () => showStart(contest, at + 1, app, open, { player, me });
    if (!round) return [button(contestWords.play, start, "primary")];
    if (round.status !== "active") return [];
    const resume = () => runAndClose((signal) => app.dealer.resume({ id: round.game }, signal));
    return [
      app.session.game?.id === round.game &&
        button(words.giveUp, () => showGivingUp(app, open, open), "danger"),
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
      outcomeOf(contest, snapshot.standings),
      organiser && note(role, playerName(organiser)),
      !me && status !== "closed" && el("p", {}, contestWords.about),
      termsList(contest),
      note(contestWords.ranking[rank_by]),
    );
    fill(rounds, ...roundsOf(snapshot));
    fill(
      standings,
      ...standingsOf(snapshot, poller, (entrant) => showEntrant(entrant, snapshot, open)),
    );
    // With nothing left to play, the standings come first.
    const isDone = status === "closed" || me?.rounds.every((it) => it && it.status !== "active");
    management.before(...(isDone ? [standings, rounds] : [rounds, standings]));
    const invite = button(contestWords.invite, () => showInvitation(contest, open));
    const buttons = organiser?.id === player.id ? organiserButtons(contest, open, back) : [];
    fill(management, status !== "closed" && actions(invite, ...buttons));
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
  poller.on("error", (text) => {
    if (connectionError.textContent !== text) connectionError.textContent = text;
    if (!latest && text) fill(terms);
  });
  fill(terms, note(words.loading));
  open();
}

/**
 * A contest can be cancelled while nobody has entered, and after that only closed.
 * @param {Contest} contest
 * @param {() => void} back Reopens the contest.
 * @param {() => void} [leave] Opens the dialog before it.
 */
function organiserButtons(contest, back, leave = closeDialog) {
  const route = `contests/${contest.id}/`;
  const close = () =>
    confirmAction({ title: contestWords.close, text: contestWords.aboutClosing, back }, (closed) =>
      call("POST", `${route}close/`).then(() => closed.aborted || back()),
    );
  const cancel = () =>
    confirmAction({ title: contestWords.cancel, text: contestWords.aboutCancelling, back }, remove);
  /** @param {AbortSignal} closed */
  async function remove(closed) {
    await call("DELETE", route).catch((error) => {
      // A 404 means that an earlier attempt has worked, and its answer was lost.
      if (!(error instanceof Problem && error.status === 404)) throw error;
    });
    say(contestWords.cancelled);
    if (!closed.aborted) leave();
  }
  return [
    button(contestWords.edit, () => showEditing(contest, back)),
    contest.entrants
      ? button(contestWords.close, close, "danger")
      : button(contestWords.cancel, cancel, "danger"),
  ];
}

/**
 * @param {Contest} contest
 * @param {() => void} back
 * @param {() => void} [openContest] Given for a contest that has just been made.
 */
export function showInvitation(contest, back, openContest) {
  const { id, url, game } = contest;
  // Behind a proxy, the page knows its own address better than the server does.
  const link = `${location.origin}/#contest=${id}`;
  const { elements, copy } = url
    ? copyable(link, contestWords.link)
    : copyable(id, contestWords.code);
  const body = [
    el("p", { class: "name" }, contestName(contest)),
    el("p", { class: "time-left" }, timeLeft(contest)),
    termsList(contest),
    game && openContest && note(contestWords.aboutChallenge),
    hasHost && openContest && el("p", {}, contestWords.hostTold),
    note(url ? contestWords.aboutLink : contestWords.aboutCode),
    ...elements,
    openContest && actions(button(contestWords.toContest, openContest)),
  ];
  openDialog({ title: contestWords.invitation, body, back });
  if (url) copy();
}
