/** The list of contests, and the dialog of one: its terms, rounds and standings. */

import { call, session } from "../api/client.js";
import { requireName } from "../dialogs/account.js";
import {
  actions,
  button,
  caution,
  dialogSignal,
  load,
  note,
  openDialog,
  pushDialog,
  runTask,
} from "../dialogs/dialog.js";
import { field, folded, form } from "../dialogs/fields.js";
import { pager } from "../dialogs/lists.js";
import { resumeButton } from "../dialogs/new-game.js";
import { isEmbedded, tabStore } from "../page/browser.js";
import { el, fill } from "../page/dom.js";
import { explain } from "../page/messages.js";
import { showReview } from "../review/review.js";
import { reviewWords } from "../review/words.js";
import { words } from "../words/language.js";
import { playerName } from "../words/names.js";
import { organiserButtons, showCreation, showInvitation } from "./organiser.js";
import { pollContest, withoutLosingFocus } from "./polling.js";
import { showGivingUp, showStart } from "./round.js";
import { outcomeOf, replayButton, standingsOf } from "./standings.js";
import { contestName, entrantCaution, roundItem, termsList, timeLeft } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Problem } from "../../../client/index.js" */
/** @import { Contest, Round, Snapshot } from "../api/types.js" */
/** @import { DialogOptions } from "../dialogs/dialog.js" */
/** @import { Child } from "../page/dom.js" */

const MAX_ENTRANTS = 1000;
const PAGE_SIZE = 25;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

/** With a round on the table, it goes straight to that round's contest. */
export function showContests() {
  const onTable = session.game?.contest;
  if (onTable) showContest(onTable.id, [listDialog()]);
  else openDialog(listDialog());
}

/** @returns {DialogOptions} The contests that the player is invited to, has made or has entered. */
export function listDialog() {
  const contests = el("div", { class: "listing" });
  // An application's contest has no link, so its players pass its id around.
  const byCode = form(
    [field("code", contestWords.code, { spellcheck: "false" })],
    contestWords.open,
    async ({ code }) => showContest(code),
    { autofocus: false },
  );
  const create = () => runTask((closed) => requireName(closed, async () => showCreation()));
  const body = [
    el("p", {}, contestWords.about),
    actions(button(contestWords.newContest, create, "primary")),
    isEmbedded && folded(contestWords.haveCode, false, byCode),
    contests,
  ];
  const onShow = () => load(contests, contestLists);
  return { title: contestWords.contests, body, variant: "wide", onShow };
}

async function contestLists() {
  const [invited, own] = await Promise.all([
    call("GET", "contests/?invited=true"),
    call("GET", "contests/"),
  ]);
  const [invitedList, ownList] = [1, 2].map(() => el("ul", { class: "games rounds" }));
  /** @param {Contest} contest One that the player has entered is in their own list. */
  const invitation = (contest) => !contest.my_games.some(Boolean) && contestItem(contest);
  const moreInvited = pager(invitedList, invited, invitation);
  const mine = own.results.length
    ? [ownList, pager(ownList, own, contestItem)]
    : [note(contestWords.none)];
  if (!invitedList.children.length && !invited.next) return mine;
  const headings = [contestWords.openToYou, contestWords.yours].map((text) => el("h3", {}, text));
  return [headings[0], invitedList, moreInvited, headings[1], ...mine];
}

/** @param {Contest} contest */
function contestItem(contest) {
  const { id, entrants, rounds, my_games } = contest;
  const dealt = contestWords.dealtOf(my_games.filter(Boolean).length, rounds);
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("p", {}, el("b", {}, contestName(contest))),
      note(timeLeft(contest)),
      note(`${contestWords.entrants(entrants)} · ${dealt}`),
    ),
    actions(button(contestWords.open, () => showContest(id))),
  );
}

let lastInvitation = tabStore.get("invitation");

/** @param {string} invitation From a link. A reload opens it again, until its dialog is closed. */
export function openInvitation(invitation) {
  tabStore.set("invitation", (lastInvitation = invitation));
  showContest(invitation, []);
  dialogSignal().addEventListener("abort", () => tabStore.set("invitation", null));
}

/** After a reload, or once the invited player has logged in. */
export const reopenInvitation = () => lastInvitation && openInvitation(lastInvitation);

/**
 * @param {string} invitation The contest's id, perhaps with punctuation that a messenger added.
 * @param {DialogOptions[]} [parents] Where Back leads, if not to the dialog that is open now.
 */
export function showContest(invitation, parents) {
  const id = invitation.match(UUID)?.[0].toLowerCase();
  const notFound = el("p", { class: "error" }, contestWords.notFound);
  pushDialog(id ? contestDialog(id) : { title: contestWords.contest, body: [notFound] }, parents);
}

/**
 * @param {string} id
 * @returns {DialogOptions}
 */
function contestDialog(id) {
  const connectionError = el("p", { class: "error", role: "status" });
  const clock = el("p", { class: "time-left" });
  const sections = Array.from({ length: 4 }, () => el("section"));
  const [terms, rounds, standings, management] = sections;
  const page = el("div", { class: "contest" }, connectionError, ...sections);
  /** The routes of the standings' pages visited so far. The last is the one shown. */
  let pages = [`contests/${id}/standings/?limit=${PAGE_SIZE}`];
  let polling = new AbortController();
  /** @type {Contest | undefined} */
  let shown;

  const show = withoutLosingFocus(page, (snapshot) => {
    const { contest, player } = snapshot;
    const { me, next } = snapshot.standings;
    const isClosed = contest.status === "closed";
    const [earlier, later] = [pages.slice(0, -1), next && [...pages, next]];
    const higher = earlier.length > 0 && button(contestWords.higher, () => poll(earlier));
    const lower = later && button(contestWords.lower, () => poll(later));
    fill(terms, el("p", { class: "name" }, contestName(contest)), clock, ...termsOf(snapshot));
    fill(rounds, ...roundsOf(snapshot));
    fill(standings, ...standingsOf(snapshot, higher, lower));
    // With nothing left to play, the standings come first.
    const isDone = isClosed || me?.rounds.every((it) => it && it.status !== "active");
    management.before(...(isDone ? [standings, rounds] : [rounds, standings]));
    const invite = button(contestWords.invite, () => showInvitation(contest));
    const buttons = contest.organiser?.id === player.id ? organiserButtons(contest) : [];
    fill(management, !isClosed && actions(invite, ...buttons));
    shown = contest;
    tick();
  });

  /** @param {Problem | null} problem */
  function showProblem(problem) {
    let text = problem ? explain(problem) : "";
    if (problem?.status === 404) text = contestWords.notFound;
    else if (problem && shown) text += ` ${contestWords.outdated}`;
    if (connectionError.textContent !== text) connectionError.textContent = text;
    if (problem && !shown) fill(terms);
  }

  /** @param {string[]} routes Poll the last of these pages from now on. */
  function poll(routes) {
    polling.abort();
    [pages, polling] = [routes, new AbortController()];
    pollContest(id, pages[pages.length - 1], polling.signal, show, showProblem);
  }

  function tick() {
    if (shown) clock.textContent = timeLeft(shown);
  }

  /** @param {AbortSignal} closed */
  function onShow(closed) {
    const ticker = setInterval(tick, 1000);
    poll(pages);
    closed.addEventListener("abort", () => {
      clearInterval(ticker);
      polling.abort();
    });
  }

  fill(terms, note(words.loading));
  return { title: contestWords.contest, body: [page], variant: "wide", onShow };
}

/** @type {(snapshot: Snapshot) => Child[]} */
function termsOf({ contest, standings }) {
  const { organiser, game, rank_by, status } = contest;
  const role = game ? contestWords.challenger : contestWords.organiser;
  return [
    outcomeOf(contest, standings),
    organiser && note(role, playerName(organiser)),
    !standings.me && status !== "closed" && el("p", {}, contestWords.about),
    termsList(contest),
    note(contestWords.ranking[rank_by]),
  ];
}

/** @type {(snapshot: Snapshot) => Child[]} */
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
  ];
}

/** @type {(snapshot: Snapshot, round: Round | null, at: number) => Child[]} */
function roundButtons({ contest, player, standings: { me } }, round, at) {
  if (contest.status !== "open") {
    const review = round && button(reviewWords.review, () => showReview(round.game));
    return [replayButton(contest, round), review];
  }
  const start = () => showStart(contest, at + 1, { player, me });
  if (!round) return [button(contestWords.play, start, "primary")];
  if (round.status !== "active") return [];
  const isOnTable = session.game?.id === round.game;
  return [
    isOnTable && button(words.giveUp, () => showGivingUp(contest.id, round.game), "danger"),
    resumeButton(words.resume, round.game, "primary"),
  ];
}
