/** Adds the review's buttons to the win, stuck and History dialogs. */

import { button } from "../dialogs/dialog.js";
import { isOutdated } from "../game/deals.js";
import { addGameButton } from "../page/features.js";
import { showReview } from "./review.js";
import { reviewWords } from "./words.js";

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
