/** The review dialog: the solver's findings, a replay under a graph of the chances, and a retry. */

import { call } from "../api/client.js";
import {
  actions,
  button,
  dialogSignal,
  load,
  note,
  openDialog,
  taskRunner,
} from "../dialogs/dialog.js";
import { luckSentence, ratedResult } from "../dialogs/skill.js";
import { isOutdated } from "../game/deals.js";
import { el } from "../page/dom.js";
import { remember } from "../page/browser.js";
import { addGameButton } from "../page/features.js";
import { say } from "../page/messages.js";
import { words } from "../words/language.js";
import { findingsOf, parOf } from "./findings.js";
import { linesOf } from "./lines.js";
import { moveOf } from "./solution.js";
import { reviewWords } from "./words.js";
/** @import { Card, Move, Summary } from "../api/types.js" */
/** @import { Line } from "../dialogs/replay.js" */
/** @import { App } from "../page/features.js" */

/**
 * @typedef {"winnable" | "lost" | "unknown"} Verdict
 *
 * @typedef {object} TurningPoint
 * @property {number} at How many moves had been made.
 * @property {Move} played
 * @property {Move} better
 * @property {Move[]} solution
 * @property {boolean} foreseeable
 *
 * @typedef {object} Review
 * @property {Verdict} deal
 * @property {Verdict} end
 * @property {number | null} par
 * @property {TurningPoint | null} turning_point
 * @property {number[]} chances
 * @property {{total: number, cards: CardLuck[]} | null} luck
 *
 * @typedef {{at: number, card: Card, luck: number}} CardLuck
 */

const MAX_MOVES_PER_REQUEST = 1000;

addGameButton(({ dialog, game, back, run, ...app }) => {
  if (!game.started_at) return false;
  if (dialog !== "stuck") {
    const isOpen = game.status !== "active" && game.deal.deck !== null;
    return isOpen && button(reviewWords.review, () => showReview(game.id, app, back));
  }
  // These deals stay secret after the game has ended, so there would be no review.
  if (game.contest || (game.deal.date && !isOutdated(game))) return false;
  return button(reviewWords.endAndReview, () =>
    run(async (closed) => {
      const ended = await app.session.giveUp();
      if (ended && !closed.aborted) showReview(ended.id, app);
    }),
  );
});

/**
 * @param {string} id Of a game that has ended, and whose deck is known.
 * @param {App} app
 * @param {() => void} [back] With nowhere to go back to, it offers a new deal.
 */
export function showReview(id, app, back) {
  const stage = el("div", { class: "replay" });
  openDialog({ title: reviewWords.title, body: [stage], variant: "full", back });
  const signal = dialogSignal();
  load(stage, async () => {
    const [game, review, line] = await Promise.all([
      call("GET", `games/${id}/`, { signal }),
      call("POST", `games/${id}/review/`, { signal }),
      call("GET", `games/${id}/replay/`, { signal }),
    ]);
    return [screenOf(game, review, line, app, !back)];
  });
}

/**
 * @param {Summary} game
 * @param {Review} review
 * @param {Line} line
 * @param {App} app
 * @param {boolean} offersDeal
 */
function screenOf(game, review, line, app, offersDeal) {
  const { turning_point: point, deal, end } = review;
  const isUnfinished = game.status !== "won" && end === "winnable";
  const branchAt = point?.at ?? (isUnfinished ? game.moves : 0);
  const { errorLine, run, runAndClose } = taskRunner();
  const { choices, graph, stage } = linesOf(game, review, line, branchAt, run);
  const opening = line.steps.slice(0, branchAt).map(moveOf);
  const again = button(isUnfinished ? reviewWords.playOn : reviewWords.retry, () =>
    runAndClose((signal) => retry(game, opening, app, signal)),
  );
  if (point) again.append(el("span", {}, ` ${reviewWords.fromMove(branchAt + 1)}`));
  const dealAgain = () => runAndClose((signal) => app.dealer.dealAgain({ signal }));
  const findings = el(
    "div",
    { class: "findings" },
    ...findingsOf(game, review),
    parOf(game, review),
    game.rated ? ratedResult(game) : review.luck && note(luckSentence(review.luck.total)),
    deal === "winnable" && choices,
    errorLine,
    actions(deal !== "lost" && again, offersDeal && button(words.dealAgain, dealAgain)),
  );
  const isShaded = point || deal === "lost";
  const about = [reviewWords.aboutChances, isShaded && ` ${reviewWords.aboutShade}`];
  return el(
    "div",
    { class: "review" },
    findings,
    graph,
    stage,
    el("p", { class: "method" }, ...about),
  );
}

/**
 * Deal the same deck as a new game. Like any deal, it asks before it ends a game in play.
 * @param {Summary} game
 * @param {Move[]} opening The moves to play for the player.
 * @param {App} app
 * @param {AbortSignal} signal
 */
async function retry({ deal, draw, passes, scoring }, opening, { session, dealer }, signal) {
  const order = { deck: deal.deck ?? "", draw, passes: passes ?? undefined, scoring };
  if (!(await dealer.deal(order, { signal })) || !session.game) return;
  let copy = session.game;
  remember("solver-game", copy.id);
  try {
    for (let at = 0; at < opening.length; at += MAX_MOVES_PER_REQUEST) {
      const body = { moves: opening.slice(at, at + MAX_MOVES_PER_REQUEST), version: copy.version };
      copy = await call("POST", `games/${copy.id}/moves/`, { body });
    }
  } finally {
    await session.refresh(); // they may have been played even if the answer was lost
  }
  say(reviewWords.retrying);
}
