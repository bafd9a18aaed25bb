/** The ways out when no move helps. */

import { call } from "../api/session.js";
import { isOrdinary, isOutdated } from "../game/orders.js";
import { isColumn, isFoundation, pilesOf } from "../game/piles.js";
import { el } from "../page/dom.js";
import { buttonsFor } from "../page/features.js";
import { say } from "../page/messages.js";
import { number } from "../words/figures.js";
import { words } from "../words/language.js";
import { button, closeDialog, errands, note, openDialog } from "./dialog.js";
import { costOfEnding } from "./ending.js";
/** @import { Analysis, Game, Move } from "../api/types.js" */
/** @import { Client } from "../page/features.js" */

/**
 * Why the game has plainly come to a stop, if it has. Hint finds the cases that need a search.
 * @param {Game} game
 */
export function deadEnd({ board, legal_moves, turn_overs_left }) {
  const piles = pilesOf(board);
  /** @param {Move} move It neither turns up a card, nor frees a column, nor sends a card up. */
  function isIdle({ from, card, to }) {
    if (!isColumn(from) || isFoundation(to)) return isFoundation(from);
    const beneath = piles[from][piles[from].indexOf(card) - 1];
    return beneath === undefined ? card?.[0] === "K" : beneath !== null;
  }
  if (turn_overs_left === 0 && board.waste.length && legal_moves.every(isIdle))
    return words.lastPassOver;
  return legal_moves.length ? null : words.noMoves;
}

/**
 * @param {string} reason
 * @param {Client} client
 */
export function showStuck(reason, client) {
  const { play, dealer } = client;
  const { game } = play;
  if (!game) return;
  const { fault, run, finish } = errands();

  /** @param {number} [toMove] */
  function undo(toMove) {
    closeDialog();
    play.make({ kind: "undo", toMove });
  }

  /** @param {AbortSignal} closed The question cannot be taken back, so its answer is still told. */
  async function goBack(closed) {
    const warn = () => say(words.solverStillAsked);
    closed.addEventListener("abort", warn);
    /** @type {Analysis} */
    const { verdict, last_winnable } = await call("POST", `games/${game?.id}/analysis/`, {
      body: { version: game?.version },
    }).finally(() => {
      closed.removeEventListener("abort", warn);
      play.refresh(); // it may be unranked now, even if the answer was lost
    });
    if (closed.aborted) {
      const found =
        last_winnable === null ? words.verdicts[verdict] : words.wasWinnableAt(last_winnable);
      say(`${words.solverAnswered} ${found}`);
    } else if (last_winnable === null) {
      fault.textContent = words.verdicts[verdict];
    } else {
      undo(last_winnable);
      say(words.winnableFrom(last_winnable));
    }
  }

  const back = button(words.toLastWinnable, () => run(goBack));
  back.disabled = game.deal.date !== null && !isOutdated(game);
  const next = () => finish((signal) => dealer.dealAgain({ signal, givingUp: game }));
  const ways = el(
    "div",
    { class: "menu" },
    game.can.undo && button(words.undo, undo),
    !game.contest && back,
    !game.contest && note(back.disabled ? words.noSolverToday : words.solverUnranks),
    ...buttonsFor({ ...client, dialog: "stuck", game, back: open, run }),
    fault,
    button(game.contest ? words.leaveRound : words.dealAgain, next, "primary"),
    isOrdinary(game) && game.started_at && note(costOfEnding(game)),
  );
  const score = game.scoring !== "none" && game.score !== undefined;
  const body = [
    el("p", {}, reason),
    score && el("p", { class: "name" }, `${words.score}: ${number(game.score)}`),
    ways,
  ];
  function open() {
    openDialog({ title: words.stuck, body, isAboutTable: true });
  }
  open();
}
