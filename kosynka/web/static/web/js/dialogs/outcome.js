/** The dialogs that open by themselves: at a win, at a dead end, and after a rated loss. */

import { isDeadEnd, isLastPassOver } from "../game/dead-end.js";
import { advise } from "../page/messages.js";
import { words } from "../words/language.js";
import { closeTableDialog, dialogSignal } from "./dialog.js";
import { showRatedLoss } from "./skill.js";
import { showStuck } from "./stuck.js";
import { showWin } from "./win.js";
/** @import { App } from "../page/features.js" */
/** @import { Table } from "../table/table.js" */

/**
 * @param {Table} table
 * @param {App} app
 */
export function followOutcome(table, app) {
  const { session } = app;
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
    if (session.game?.id === game.id) showWin(game, app);
  }

  session.on("opened", onOpened);
  session.on("moved", ({ gestures }) => {
    closeTableDialog();
    const reason = stuckReason();
    const isOwnMove = gestures.length > 0 && gestures[0].kind !== "undo";
    if (reason && !wasStuck && isOwnMove) showStuck(reason, app);
    wasStuck = reason !== null;
    showIfWon();
  });
  session.on("ended", ({ id, rated, status }) => {
    if (!rated || status === "won") return;
    // By then the dialog that ended the game has closed, or has opened the review, which says it.
    setTimeout(() => dialogSignal().aborted && showRatedLoss(id, app));
  });
  session.on("refused", ({ gesture }) => {
    const reason = gesture.kind === "draw" && stuckReason();
    if (reason) showStuck(reason, app);
  });

  // The first game reaches the table before this module is loaded.
  onOpened();
  showIfWon();
}
