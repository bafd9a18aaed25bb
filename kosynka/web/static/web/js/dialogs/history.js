/** The History dialog: the player's games, and what can be done with each. */

import { call } from "../api/client.js";
import { showContest } from "../contests/contest.js";
import { challengeButton } from "../contests/organiser.js";
import { contestWords } from "../contests/words.js";
import { el } from "../page/dom.js";
import { showReview } from "../review/review.js";
import { reviewWords } from "../review/words.js";
import { dateAndTime, duration, number } from "../words/format.js";
import { words } from "../words/language.js";
import { dealName, rankingMark, rankingNote } from "../words/names.js";
import { actions, button, load, note, openDialog } from "./dialog.js";
import { choice, liveForm } from "./fields.js";
import { pager } from "./lists.js";
import { resumeButton } from "./new-game.js";
import { showReplay } from "./replay.js";
import { showShare } from "./share.js";
import { luckSentence } from "./skill.js";
/** @import { GameSummary } from "../../../client/index.js" */
/** @import { Child } from "../page/dom.js" */

export function showHistory() {
  const games = el("div", { class: "listing" });
  const orders = choice("order", words.order, words.orders, "newest");
  const filter = liveForm("filters", [orders], ({ order }) => load(games, () => gameList(order)));
  load(games, () => gameList("newest"));
  openDialog({ title: words.history, body: [filter, games], variant: "wide" });
}

/** @param {string} order */
async function gameList(order) {
  const isRecords = order !== "newest";
  const page = await call("GET", `games/?order=${order}${isRecords ? "&ranked=true" : ""}`);
  const list = el("ul", { class: "games" });
  /** @param {GameSummary} game As for a record, a time counts only with a plausible clock. */
  const counts = (game) => order !== "time" || game.clock.plausible;
  const more = pager(list, page, (game) => counts(game) && gameItem(game));
  if (!list.children.length && !page.next) return [note(isRecords ? words.noWins : words.noGames)];
  return [isRecords && note(words.aboutRecords), list, more];
}

/** @param {GameSummary} game */
function gameItem(game) {
  const { id, status, moves, clock } = game;
  const points = game.score !== null && `${words.score}:\u00a0${number(game.score)}`;
  const result = [duration(clock.elapsed_ms), words.moveCount(moves), points].filter(Boolean);
  const rankingLabel = rankingMark(game);
  const cause = rankingLabel && status === "won" && rankingNote(game);
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("p", {}, el("b", { class: status }, words.statuses[status]), ` ${result.join(" · ")}`),
      note(dealName(game), rankingLabel && !cause && ` · ${rankingLabel}`),
      cause && note(cause),
      game.luck !== null && note(luckSentence(game.luck)),
      note(dateAndTime(game.started_at ?? game.created_at)),
    ),
    actions(status === "active" && resumeButton(words.resume, id), ...gameButtons(game)),
  );
}

/** @type {(game: GameSummary) => Child[]} For the history, and for the dialog at a game's end. */
export function gameButtons(game) {
  const { id, status, moves, started_at, deal, contest } = game;
  const isRevealed = status !== "active" && deal.deck !== null;
  return [
    moves > 0 && button(words.replay, () => showReplay(`games/${id}/replay/`, game)),
    isRevealed && button(words.share, () => showShare(game)),
    challengeButton(game),
    contest && button(contestWords.standings, () => showContest(contest.id)),
    isRevealed && started_at && button(reviewWords.review, () => showReview(id)),
  ];
}
