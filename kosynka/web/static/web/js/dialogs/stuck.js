/** The dialog that offers ways on when no move helps. */

import { call } from "../api/client.js";
import { isOrdinary, isOutdated } from "../game/deals.js";
import { isLastPassOver } from "../game/dead-end.js";
import { el } from "../page/dom.js";
import { buttonsFor } from "../page/features.js";
import { remember } from "../page/browser.js";
import { say } from "../page/messages.js";
import { number } from "../words/format.js";
import { words } from "../words/language.js";
import { button, closeDialog, note, openDialog, taskRunner } from "./dialog.js";
import { costOfEnding } from "./new-game.js";
/** @import { Analysis } from "../api/types.js" */
/** @import { App } from "../page/features.js" */

/**
 * @param {string} reason
 * @param {App} app
 */
export function showStuck(reason, app) {
  const { session, dealer } = app;
  const position = session.getState();
  const { game } = position;
  if (!game) return;
  const { errorLine, run, runAndClose } = taskRunner();

  /** @param {number} [toMove] */
  function undo(toMove) {
    closeDialog();
    session.undo(toMove);
  }

  /** @param {AbortSignal} closed Asking has unranked the game, so the answer is shown even then. */
  async function goBack(closed) {
    const warn = () => say(words.solverStillAsked);
    closed.addEventListener("abort", warn);
    /** @type {Analysis} */
    const { verdict, last_winnable } = await call("POST", `games/${game?.id}/analysis/`, {
      body: { version: game?.version },
    }).finally(() => {
      closed.removeEventListener("abort", warn);
      session.refresh(); // it may be unranked now, even if the answer was lost
    });
    remember("solver-game", game?.id ?? null);
    if (closed.aborted) {
      const found =
        last_winnable === null ? words.verdicts[verdict] : words.wasWinnableAt(last_winnable);
      say(`${words.solverAnswered} ${found}`);
    } else if (last_winnable === null) {
      errorLine.textContent = words.verdicts[verdict];
    } else {
      undo(last_winnable);
      say(words.winnableFrom(last_winnable));
    }
  }

  const toLastWinnable = button(words.toLastWinnable, () => run(goBack));
  toLastWinnable.disabled = game.deal.date !== null && !isOutdated(game);
  const maySolve = !game.contest && !game.rated;
  const isBanked = game.scoring === "vegas" && game.deal.kind === "random";
  const cost =
    !game.unranked_reason && note(words.solverUnranks, isBanked && ` ${words.solverForfeitsStake}`);
  const dealAgain = () => runAndClose((signal) => dealer.dealAgain({ signal, givingUp: game }));
  const options = el(
    "div",
    { class: "menu" },
    game.can.undo && button(words.undo, undo),
    maySolve && toLastWinnable,
    maySolve && (toLastWinnable.disabled ? note(words.noSolverToday) : cost),
    ...buttonsFor({ ...app, dialog: "stuck", game, back: open, run }),
    errorLine,
    button(game.contest ? words.leaveRound : words.dealAgain, dealAgain, "primary"),
    isOrdinary(game) && game.started_at && note(costOfEnding(game)),
  );
  const body = [
    el("p", {}, reason),
    game.score !== null && el("p", { class: "name" }, `${words.score}: ${number(game.score)}`),
    options,
  ];
  const title = isLastPassOver(position) ? words.passesOver : words.stuck;
  function open() {
    openDialog({ title, body, closesWithGame: true });
  }
  open();
}
