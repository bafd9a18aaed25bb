/** What a review has found, in plain words. It says nothing that the solver has not proved. */

import { note } from "../dialogs/dialog.js";
import { el } from "../page/dom.js";
import { words } from "../words/language.js";
import { gesturesName } from "../words/naming.js";
import { reviewWords } from "./words.js";
/** @import { Move, Summary } from "../api/types.js" */
/** @import { Review } from "./types.js" */

/**
 * @param {Summary} game
 * @param {Review} review
 * @returns {keyof typeof reviewWords.findings}
 */
function findingOf({ status, moves }, { deal, end, par, turning_point }) {
  if (status === "won") return par === moves ? "atPar" : "won";
  if (deal === "lost") return "hopeless";
  if (turning_point) return turning_point.foreseeable ? "mistake" : "badLuck";
  if (end === "winnable") return "stillWinnable";
  if (deal === "winnable") return end === "lost" ? "lostSomewhere" : "endUnknown";
  return end === "lost" ? "dealUnknown" : "unknown";
}

/** @param {Move} move */
export function moveName(move) {
  if (move.card) return gesturesName([{ kind: "card", ...move }]);
  return move.to === "stock" ? reviewWords.turnOver : reviewWords.draw;
}

/**
 * @param {Summary} game
 * @param {Review} review
 */
export function findingsOf(game, review) {
  const { par, turning_point: point } = review;
  const finding = findingOf(game, review);
  const [heading, text] = reviewWords.findings[finding];
  const moves = words.moveCount(game.moves);
  /** @type {(kind: "played" | "better", move: Move) => HTMLElement} */
  const key = (kind, move) =>
    el("div", { class: kind }, el("dt", {}, reviewWords[kind]), el("dd", {}, moveName(move)));
  return [
    el("h3", { "data-finding": finding }, heading),
    el("p", {}, text.replace("{move}", String(point && point.at + 1))),
    point && el("dl", { class: "key" }, key("played", point.played), key("better", point.better)),
    note(
      el("b", { class: "par" }, par === null ? moves : reviewWords.withPar(moves, par)),
      par !== null && ` ${reviewWords.aboutPar}`,
    ),
  ];
}
