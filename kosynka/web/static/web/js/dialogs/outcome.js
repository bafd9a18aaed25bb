/** The dialogs that a game ends with: at a win, at a dead end, and after a rated loss. */

import { call, session } from "../api/client.js";
import { showContest } from "../contests/contest.js";
import { nextRoundButton, showGivingUp } from "../contests/round.js";
import { ownStanding } from "../contests/standings.js";
import { contestWords } from "../contests/words.js";
import { isDeadEnd, isLastPassOver } from "../game/dead-end.js";
import { dayEndOf, isOrdinary, isOutdated } from "../game/deals.js";
import { remember } from "../page/browser.js";
import { el, fill, sprite } from "../page/dom.js";
import { advise, say } from "../page/messages.js";
import { showReview } from "../review/review.js";
import { reviewWords } from "../review/words.js";
import { mayAnimate } from "../table/card-view.js";
import { table } from "../table/table.js";
import { dayAndTime, duration, number } from "../words/format.js";
import { words } from "../words/language.js";
import { dealName, rankingNote } from "../words/names.js";
import { showRegistration } from "./account.js";
import { showCalendar } from "./calendar.js";
import {
  actions,
  button,
  closeDialog,
  closeTableDialog,
  isDialogOpen,
  load,
  note,
  openDialog,
  runTask,
  showError,
  stickyActions,
} from "./dialog.js";
import { gameButtons } from "./history.js";
import { figure } from "./lists.js";
import { costOfEnding, dealAgainButton } from "./new-game.js";
import { ratedResult } from "./skill.js";
import { figuresOf, ranksOf } from "./statistics.js";
/** @import { Game, GameSummary } from "../../../client/index.js" */
/** @import { Analysis, Metric, Standing, Statistics } from "../api/types.js" */

export function followOutcome() {
  let wasStuck = false;

  /** Why the game can go no further, or null if it can. */
  function stuckReason() {
    const state = session.getState();
    if (state.game?.status !== "active" || state.pending.length || !isDeadEnd(state)) return null;
    return isLastPassOver(state) ? words.lastPassOver : words.noMoves;
  }

  function onOpened() {
    if (session.game?.status === "active") closeTableDialog();
    const reason = stuckReason();
    wasStuck = reason !== null;
    if (reason) advise(reason);
  }

  async function showIfWon() {
    const { game } = session;
    if (game?.status !== "won") return;
    await table.animationsFinished();
    if (session.game?.id === game.id) showWin(game);
  }

  session.on("opened", onOpened);
  session.on("moved", ({ gestures }) => {
    closeTableDialog();
    const reason = stuckReason();
    const isOwnMove = gestures.length > 0 && gestures[0].kind !== "undo";
    if (reason && !wasStuck && isOwnMove) showStuck(reason);
    wasStuck = reason !== null;
    showIfWon();
  });
  session.on("ended", ({ id, rated, status }) => {
    if (!rated || status === "won") return;
    // By then the dialog that ended the game has closed, or has opened the review, which says it.
    setTimeout(() => isDialogOpen() || showRatedLoss(id));
  });
  session.on("refused", ({ gesture }) => {
    const reason = gesture.kind === "draw" && stuckReason();
    if (reason) showStuck(reason);
  });

  // The first game reaches the table before this module is loaded.
  onOpened();
  showIfWon();
}

/** @param {string} id Of a rated game that was given up, or replaced by a new deal. */
function showRatedLoss(id) {
  const content = load(el("div", { class: "listing" }), async () => {
    /** @type {GameSummary} */
    const game = await call("GET", `games/${id}/`);
    const isOnTable = session.game?.id === id;
    return [
      ratedResult(game),
      actions(...gameButtons(game)),
      isOnTable ? dealAgainButton(game) : button(words.toNewGame, closeDialog, "primary"),
    ];
  });
  openDialog({ title: words.ratedLoss, body: [content] });
}

/** @param {Game} game */
function showWin(game) {
  const [time, moves, score] = [
    figure(words.time, duration(game.clock.elapsed_ms)),
    figure(words.moves, number(game.moves)),
    figure(words.score, number(game.score)),
  ];
  const invitation = el("div", { class: "invitation" });
  /** @type {Metric[]} */
  const metrics = game.unranked_reason ? [] : ["wins", "time", "moves"];
  if (metrics.length && game.scoring === "standard") metrics.push("score");
  const isVegas = game.scoring === "vegas";
  const records = load(el("div", { class: "records" }), async () => {
    const { date } = game.deal;
    const dailyQuery = `period=daily&draw=${game.draw}&date=${date}&clean=true&limit=1`;
    /** @type {[Statistics, {me: Standing | null} | null, {streak: number} | null]} */
    const [statistics, dailyBoard, calendar] = await Promise.all([
      call("GET", "me/stats/"),
      date && call("GET", `leaderboards/time/?${dailyQuery}`),
      date && call("GET", `me/daily/?draw=${game.draw}`),
    ]);
    const mine = figuresOf(statistics, game.draw, game.passes);
    const badge = () => el("dd", { class: "badge" }, words.record);
    if (mine?.records.time?.game === game.id) time.append(badge());
    if (mine?.records.moves?.game === game.id) moves.append(badge());
    if (mine?.records.score?.game === game.id) score.append(badge());
    if (statistics.player.guest) {
      fill(invitation, note(words.guestMayLoseWins), button(words.register, showRegistration));
    }
    const ranks = metrics.length ? await ranksOf(statistics, game.draw, game.passes) : {};
    return [
      el(
        "dl",
        { class: "facts" },
        calendar && figure(words.dayStreak, number(calendar.streak)),
        dailyBoard?.me && figure(words.dailyRank, number(dailyBoard.me.rank)),
        figure(words.bestTime, duration(mine?.records.time?.value ?? null)),
        figure(words.fewestMoves, number(mine?.records.moves?.value)),
        figure(words.currentStreak, number(mine?.current_streak)),
        ...metrics.map((metric) => figure(words.rankBy[metric], number(ranks[metric]))),
        isVegas && figure(words.bank, number(mine?.bank)),
      ),
    ];
  });
  const lines = 3 + metrics.length + (game.deal.date ? 2 : 0) + Number(isVegas);
  records.style.setProperty("--lines", String(lines));
  const ranking = rankingNote(game);
  const isRankedWithHelp = metrics.length > 0 && game.undos + game.hints > 0;
  const body = [
    el("div", { class: "cup" }, sprite("icon-cup")),
    note(dealName(game)),
    el("dl", { class: "result" }, time, moves, typeof game.score === "number" && score),
    game.rated && ratedResult(game),
    !game.contest && records,
    !game.contest && ranking && note(ranking),
    isRankedWithHelp && note(words.aboutRanks),
    !game.deal.deck && game.deal.date && note(words.sharedAfter(dayAndTime(dayEndOf(game)))),
    game.contest && ownStanding(),
    actions(
      ...gameButtons(game),
      game.deal.date && button(words.calendar, () => showCalendar(game.draw)),
      nextRoundButton(),
    ),
    stickyActions(dealAgainButton(game)),
    invitation, // last, so that no button moves when it appears
  ];
  celebrate();
  openDialog({ title: words.won, body, variant: "win", closesWithGame: true });
}

/** Rain suit symbols down the page. */
function celebrate() {
  if (!mayAnimate()) return;
  const shower = el("div", { class: "shower" });
  document.body.append(shower);
  const falls = Array.from({ length: 52 }, (_, at) => {
    const suit = sprite(`suit-${"CDHS"[at % 4]}`);
    suit.style.left = `${Math.random() * 100}%`;
    shower.append(suit);
    const [drift, spin] = [Math.random() * 200 - 100, Math.random() * 720 - 360];
    return suit.animate(
      { transform: ["none", `translate(${drift}px, calc(100vh + 80px)) rotate(${spin}deg)`] },
      { duration: 1800 + Math.random() * 1500, delay: Math.random() * 1200, easing: "ease-in" },
    ).finished;
  });
  Promise.allSettled(falls).then(() => shower.remove());
}

/** @param {string} reason Why no move helps. The dialog offers what the player can do next. */
export function showStuck(reason) {
  const position = session.getState();
  const { game, contest } = position;
  if (!game) return;

  /** @param {number} [toMove] */
  function undo(toMove) {
    closeDialog();
    session.undo(toMove);
  }

  /** @param {AbortSignal} closed Asking has unranked the game, so the answer is shown even then. */
  async function undoToLastWinnable(closed) {
    const warnOfUnranking = () => say(words.solverStillAsked);
    closed.addEventListener("abort", warnOfUnranking);
    /** @type {Analysis} */
    const { verdict, last_winnable } = await call("POST", `games/${game?.id}/analysis/`, {
      body: { version: game?.version },
    }).finally(() => {
      closed.removeEventListener("abort", warnOfUnranking);
      session.refresh(); // it may be unranked now, even if the answer was lost
    });
    remember("solver-game", game?.id ?? null);
    if (closed.aborted) {
      const found =
        last_winnable === null ? words.verdicts[verdict] : words.wasWinnableAt(last_winnable);
      say(`${words.solverAnswered} ${found}`);
    } else if (last_winnable === null) {
      showError(words.verdicts[verdict]);
    } else {
      undo(last_winnable);
      say(words.winnableFrom(last_winnable));
    }
  }

  const toLastWinnable = button(words.toLastWinnable, () => runTask(undoToLastWinnable));
  const isTodaysDeal = game.deal.date !== null && !isOutdated(game);
  toLastWinnable.disabled = isTodaysDeal;
  // These deals stay secret after the game has ended, so there would be no review.
  const mayReview = game.started_at && !contest && !isTodaysDeal;
  const maySolve = !contest && !game.rated;
  const isBanked = game.scoring === "vegas" && game.deal.kind === "random";
  const cost =
    !game.unranked_reason && note(words.solverUnranks, isBanked && ` ${words.solverForfeitsStake}`);
  const options = el(
    "div",
    { class: "menu" },
    game.can.undo && button(words.undo, undo),
    maySolve && toLastWinnable,
    maySolve && (isTodaysDeal ? note(words.noSolverToday) : cost),
    contest && button(contestWords.standings, () => showContest(contest.id)),
    contest && button(contestWords.giveUpRound, () => showGivingUp(contest.id, game.id), "danger"),
    mayReview && button(reviewWords.endAndReview, () => runTask(endAndReview)),
    dealAgainButton(game),
    isOrdinary(game) && game.started_at && note(costOfEnding(game)),
  );
  const body = [
    el("p", {}, reason),
    game.score !== null && el("p", { class: "name" }, `${words.score}: ${number(game.score)}`),
    options,
  ];
  const title = isLastPassOver(position) ? words.passesOver : words.stuck;
  openDialog({ title, body, closesWithGame: true });
}

/** @param {AbortSignal} closed */
async function endAndReview(closed) {
  const ended = await session.giveUp();
  if (!ended || closed.aborted) return;
  closeDialog();
  showReview(ended.id);
}
