/** The review's dialog: what the solver found, the game under a graph of the chances, and what next. */

import { call } from "../api/session.js";
import { actions, button, dialogSignal, errands, load, note, openDialog } from "../dialogs/dialog.js";
import { el } from "../page/dom.js";
import { words } from "../words/language.js";
import { findingsOf, parOf } from "./findings.js";
import { linesOf } from "./lines.js";
import { retry } from "./retry.js";
import { moveOf } from "./solution.js";
import { reviewWords } from "./words.js";
/** @import { Summary } from "../api/types.js" */
/** @import { Line } from "../dialogs/replay.js" */
/** @import { Client } from "../page/features.js" */
/** @import { Review } from "./types.js" */

/**
 * @param {string} id Of a game that has ended, and whose deck is known.
 * @param {Client} client
 * @param {() => void} [back] With nowhere to go back to, it offers a new deal.
 */
export function showReview(id, client, back) {
  const stage = el("div", { class: "replay" });
  openDialog({ title: reviewWords.title, body: [stage], look: "full", back });
  const signal = dialogSignal();
  load(stage, async () => {
    const [game, review, line] = await Promise.all([
      call("GET", `games/${id}/`, { signal }),
      call("POST", `games/${id}/review/`, { signal }),
      call("GET", `games/${id}/replay/`, { signal }),
    ]);
    return [screenOf(game, review, line, client, !back)];
  });
}

/**
 * @param {Summary} game
 * @param {Review} review
 * @param {Line} line
 * @param {Client} client
 * @param {boolean} offersDeal
 */
function screenOf(game, review, line, client, offersDeal) {
  const { turning_point: point, deal, end } = review;
  const isUnfinished = game.status !== "won" && end === "winnable";
  const fork = point?.at ?? (isUnfinished ? game.moves : 0);
  const { fault, run, finish } = errands();
  const { choices, graph, stage } = linesOf(game, review, line, fork, run);
  const opening = line.steps.slice(0, fork).map(moveOf);
  const again = button(isUnfinished ? reviewWords.playOn : reviewWords.retry, () =>
    finish((signal) => retry(game, opening, client, signal)),
  );
  if (point) again.append(el("span", {}, ` ${reviewWords.fromMove(fork + 1)}`));
  const dealAgain = () => finish((signal) => client.dealer.dealAgain({ signal }));
  const story = el(
    "div",
    { class: "story" },
    ...findingsOf(game, review),
    parOf(game, review),
    deal === "winnable" && choices,
    fault,
    actions(deal !== "lost" && again, offersDeal && button(words.dealAgain, dealAgain)),
    el(
      "div",
      { class: "method" },
      note(reviewWords.aboutChances, (point || deal === "lost") && ` ${reviewWords.aboutShade}`),
    ),
  );
  return el("div", { class: "review" }, story, graph, stage);
}
