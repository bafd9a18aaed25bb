/** The dialogs that open by themselves: at a win, and at a dead end. */

import { closeTableDialog } from "../dialogs/dialog.js";
import { showStuck } from "../dialogs/stuck.js";
import { showWin } from "../dialogs/win.js";
import { isDeadEnd } from "../game/dead-end.js";
import { isLastPassOver } from "../game/position.js";
import { words } from "../words/language.js";
import { advise } from "./messages.js";
/** @import { Table } from "../table/table.js" */
/** @import { Client } from "./features.js" */

/**
 * @param {Table} table
 * @param {Client} client
 */
export function followOutcome(table, client) {
  const { play } = client;
  /** @type {string | null} Why the game can go no further. */
  let stop = null;

  function findStop() {
    const { game, position, waiting } = play;
    if (game?.status !== "active" || !position || waiting.length) return null;
    if (!isDeadEnd(position)) return null;
    return isLastPassOver(position) ? words.lastPassOver : words.noMoves;
  }

  play.on("seated", ({ game }) => {
    if (game.status === "active") closeTableDialog();
    stop = findStop();
    if (stop) advise(stop);
  });

  play.on("moved", async ({ game, by }) => {
    closeTableDialog();
    const wasStopped = stop !== null;
    stop = findStop();
    if (stop && !wasStopped && by && by !== "undo") showStuck(stop, client);
    if (game.status !== "won") return;
    await table.animationsFinished();
    if (play.game?.id !== game.id) return;
    showWin(game, client);
  });

  play.on("refused", ({ gesture }) => {
    const reason = gesture.kind === "draw" && findStop();
    if (reason) showStuck(reason, client);
  });

  play.on("hinted", ({ move, message }) => move || showStuck(message, client));
}
