/** The review's two replays, of the player's moves and of a win, and the choice between them. */

import { call, Problem } from "../api/client.js";
import { choice } from "../dialogs/fields.js";
import { ReplayView } from "../dialogs/replay.js";
import { el, fill } from "../page/dom.js";
import { Arrows } from "./arrows.js";
import { moveName } from "./findings.js";
import { Graph } from "./graph.js";
import { HiddenCardsToggle } from "./hidden-cards.js";
import { moveOf, winningLine } from "./solution.js";
import { reviewWords } from "./words.js";
/** @import { Move, Summary } from "../api/types.js" */
/** @import { Task } from "../dialogs/dialog.js" */
/** @import { Line } from "../dialogs/replay.js" */
/** @import { Review } from "./review.js" */

/**
 * @param {Summary} game
 * @param {Review} review
 * @param {Line} line The player's moves.
 * @param {number} branchAt The move count at which the winning line branches off.
 * @param {(task: Task) => Promise<void>} run
 */
export function linesOf(game, review, line, branchAt, run) {
  const point = review.turning_point;
  const other = game.status === "won" ? reviewWords.solversWin : reviewWords.winningLine;
  const labels = { own: reviewWords.yourGame, winning: other };
  const choices = choice("line", reviewWords.line, labels, "own");
  const [ownChoice, winningChoice] = choices.querySelectorAll("input");
  const stage = el("div", { class: "replay" });
  const graph = new Graph(review, (move) => watch(own, move));
  const hiddenCards = new HiddenCardsToggle(game.deal.deck ?? "");

  const own = new ReplayView(line, game);
  const ownArrows = new Arrows(own.table);
  hiddenCards.addTo(own);
  own.on("shown", (move) => {
    graph.show(move);
    ownArrows.show(point?.at === move ? point : {});
    if (point?.at === move) own.stop();
  });

  /** @type {ReplayView | undefined} */
  let winning;

  /** @param {AbortSignal} signal */
  async function findWin(signal) {
    const options = { body: { to_move: branchAt }, signal };
    /** @type {{solution: Move[] | null}} */
    const { solution } = point ?? (await call("POST", `games/${game.id}/analysis/`, options));
    if (!solution) throw new Problem(200, { detail: reviewWords.noLine });
    const { board, steps } = winningLine(game, line, branchAt, solution);
    const view = new ReplayView({ board, steps }, game);
    const arrows = new Arrows(view.table);
    hiddenCards.addTo(view);
    view.on("shown", (move) => {
      const better = steps[move] && move >= branchAt ? moveOf(steps[move]) : undefined;
      arrows.show({ better });
      if (move < branchAt) graph.show(move);
      else
        graph.show(branchAt, better ? reviewWords.next(moveName(better)) : reviewWords.wonIn(move));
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
    if (!stage.contains(view.table.root)) fill(stage, ...view.elements);
    view.seek(move);
  }

  ownChoice.addEventListener("change", () => watch(own, own.shown));
  winningChoice.addEventListener("change", async () => {
    if (!winning) await run(async (closed) => (winning = await findWin(closed)));
    if (winning && winningChoice.checked) watch(winning, branchAt);
    else ownChoice.checked = true;
  });
  watch(own, branchAt);
  return { choices, graph: graph.element, stage };
}
