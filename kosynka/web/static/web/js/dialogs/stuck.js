/** The ways out when no move helps. */

import { Problem } from "../api/http.js";
import { call } from "../api/session.js";
import { el } from "../page/dom.js";
import { say } from "../page/messages.js";
import { words } from "../words/language.js";
import { button, closeDialog, errands, note, openDialog } from "./dialog.js";
/** @import { Analysis } from "../api/types.js" */
/** @import { Dealer } from "../game/dealer.js" */
/** @import { Play } from "../game/play.js" */

/**
 * @param {string} reason
 * @param {Play} play
 * @param {Dealer} dealer
 */
export function showStuck(reason, play, dealer) {
  const { game } = play;
  if (!game) return;
  const { fault, run, finish } = errands();

  /** @param {number} [toMove] */
  function undo(toMove) {
    play.make({ kind: "undo", toMove });
    closeDialog();
  }

  async function goBack() {
    /** @type {Analysis} */
    let analysis;
    try {
      analysis = await call("POST", `games/${game?.id}/analysis/`, {
        body: { version: game?.version },
      });
    } catch (error) {
      if (error instanceof Problem && error.game) play.hear(error.game);
      throw error;
    }
    const { verdict, last_winnable } = analysis;
    if (last_winnable === null) {
      fault.textContent = words.verdicts[verdict];
      play.hear(await call("GET", `games/${game?.id}/`)); // it is unranked now
    } else if (fault.isConnected) {
      undo(last_winnable);
      say(words.winnableFrom(last_winnable));
    }
  }

  const back = button(words.toLastWinnable, () => run(goBack));
  const isToday = game.deal.date === new Date().toISOString().slice(0, 10);
  back.disabled = isToday;
  const ways = el(
    "div",
    { class: "menu" },
    game.can.undo && button(words.undo, undo),
    back,
    note(isToday ? words.noSolverToday : words.solverUnranks),
    fault,
    button(words.dealAgain, () => finish(() => dealer.dealAgain()), "primary"),
  );
  openDialog({ title: words.stuck, body: [el("p", {}, reason), ways] });
}
