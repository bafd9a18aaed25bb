/** The review: what the solver found, and the game and a winning line under a graph of the chances. */

import { Problem } from "../api/http.js";
import { call } from "../api/session.js";
import { button, dialogSignal, errands, load, note, openDialog } from "../dialogs/dialog.js";
import { choice } from "../dialogs/fields.js";
import { ReplayView } from "../dialogs/replay.js";
import { el, fill } from "../page/dom.js";
import { words } from "../words/language.js";
import { Arrows } from "./arrows.js";
import { findingsOf, moveName } from "./findings.js";
import { Graph } from "./graph.js";
import { moveOf, winningLine } from "./solution.js";
import { reviewWords } from "./words.js";
/** @import { Move, Summary } from "../api/types.js" */
/** @import { Errand } from "../dialogs/dialog.js" */
/** @import { Line } from "../dialogs/replay.js" */
/** @import { Review } from "./types.js" */

/** @typedef {{back?: () => void, dealAgain?: Errand}} Exits */

/**
 * @param {Summary} game One that has ended, and whose deck is known.
 * @param {Exits} exits
 */
export function showReview(game, { back, dealAgain }) {
  const stage = el("div", { class: "replay" });
  openDialog({ title: reviewWords.title, body: [stage], look: "full", back });
  const signal = dialogSignal();
  load(stage, async () => {
    const [review, line] = await Promise.all([
      call("POST", `games/${game.id}/review/`, { signal }),
      call("GET", `games/${game.id}/replay/`, { signal }),
    ]);
    return [screenOf(game, review, line, dealAgain)];
  });
}

/**
 * @param {Summary} game
 * @param {Review} review
 * @param {Line} line
 * @param {Errand} [dealAgain]
 */
function screenOf(game, review, line, dealAgain) {
  const { turning_point: point, deal, end } = review;
  const isUnfinished = game.status !== "won" && end === "winnable";
  /** Where the winning line leaves the player's. */
  const fork = point?.at ?? (isUnfinished ? game.moves : 0);
  const { fault, run, finish } = errands();
  const other = game.status === "won" ? reviewWords.solversWin : reviewWords.winningLine;
  const labels = { own: reviewWords.yourGame, winning: other };
  const lines = choice("line", reviewWords.line, labels, "own");
  const [ownChoice, winningChoice] = lines.querySelectorAll("input");
  const player = el("div", { class: "replay" });
  const graph = new Graph(review, (move) => watch(own, move));

  const own = new ReplayView(line, game.draw);
  const ownArrows = new Arrows(own.table);
  own.on("shown", (move) => {
    graph.show(move);
    ownArrows.show(point?.at === move ? point : {});
  });

  /** @type {ReplayView | undefined} */
  let winning;

  /** @param {AbortSignal} signal */
  async function findWin(signal) {
    const options = { body: { to_move: fork }, signal };
    /** @type {{solution: Move[] | null}} */
    const { solution } = point ?? (await call("POST", `games/${game.id}/analysis/`, options));
    if (!solution) throw new Problem(200, { detail: reviewWords.noLine });
    const { board, steps } = winningLine(game, line, fork, solution);
    const view = new ReplayView({ board, steps }, game.draw);
    const arrows = new Arrows(view.table);
    view.on("shown", (move) => {
      const better = steps[move] && move >= fork ? moveOf(steps[move]) : undefined;
      arrows.show({ better });
      const [won] = reviewWords.findings.won;
      if (move < fork) graph.show(move);
      else graph.show(fork, better ? reviewWords.next(moveName(better)) : won);
    });
    return view;
  }

  /**
   * @param {ReplayView} view
   * @param {number} move
   */
  function watch(view, move) {
    (view === own ? winning : own)?.stop();
    (view === own ? ownChoice : winningChoice).checked = true;
    if (!player.contains(view.table.root)) fill(player, ...view.elements);
    view.seek(move);
  }

  ownChoice.addEventListener("change", () => watch(own, own.shown));
  winningChoice.addEventListener("change", async () => {
    await run(async (closed) => (winning ??= await findWin(closed)));
    if (winning && winningChoice.checked) watch(winning, fork);
    else ownChoice.checked = true;
  });
  watch(own, fork);

  const story = el(
    "div",
    { class: "story" },
    ...findingsOf(game, review),
    fault,
    el(
      "div",
      { class: "ways" },
      deal === "winnable" && lines,
      dealAgain && button(words.dealAgain, () => finish(dealAgain)),
    ),
    el(
      "div",
      { class: "method" },
      note(reviewWords.aboutChances, (point || deal === "lost") && ` ${reviewWords.aboutShade}`),
    ),
  );
  return el("div", { class: "review" }, story, graph.element, player);
}
