/** Asking before a deal ends a game that was started. */

import { el } from "../page/dom.js";
import { words } from "../words/language.js";
import { dealName } from "../words/naming.js";
import { button, closeDialog, dialogSignal, note, openDialog } from "./dialog.js";
/** @import { Summary } from "../api/types.js" */

/** @param {Summary} game What ending it would cost. */
export function costOfEnding(game) {
  if (game.deal.date) return words.earlierDailyEnds;
  return game.scoring === "vegas" ? words.vegasStaysUnfinished : words.staysUnfinished;
}

/** @type {import("../game/dealer.js").Question} */
export function askToEnd(game, order) {
  return new Promise((resolve) => {
    const keep = button(words.keepPlaying, keepPlaying, "primary");
    const end = button(words.endAndDeal, endAndDeal, "danger");
    function keepPlaying() {
      resolve("continue");
      closeDialog();
    }
    function endAndDeal() {
      end.disabled = true;
      resolve({ closed, close: () => closed.aborted || closeDialog() });
    }
    const body = [
      el("p", {}, order.deck ? words.inTheWayOfDeck : words.inTheWay),
      note(`${dealName(game)} · ${words.moveCount(game.moves)}`),
      el("p", { class: "caution" }, costOfEnding(game)),
      el("div", { class: "menu" }, keep, end),
    ];
    openDialog({ title: words.endGame, body });
    const closed = dialogSignal();
    closed.addEventListener("abort", () => resolve(null));
  });
}
