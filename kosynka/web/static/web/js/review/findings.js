/** What a review has found, in plain words. It says nothing that the solver has not proved. */

import { note } from "../dialogs/dialog.js";
import { figure } from "../dialogs/lists.js";
import { el } from "../page/dom.js";
import { percent } from "../words/format.js";
import { words } from "../words/language.js";
import { gesturesName } from "../words/names.js";
import { reviewWords } from "./words.js";
/** @import { Move, Summary } from "../api/types.js" */
/** @import { Review } from "./review.js" */

/**
 * @param {Summary} game
 * @param {Review} review
 * @returns {keyof typeof reviewWords.findings}
 */
function findingOf({ status, moves }, { deal, end, par, turning_point }) {
  if (status === "won") return par !== null && par < moves ? "won" : "atPar";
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
 * The better move. If that is a draw, it also names the card that the draws are for.
 * @param {Move[]} solution
 */
function betterMoveName(solution) {
  const at = solution.findIndex(({ card }) => card);
  if (at <= 0) return moveName(solution[0]);
  const isOnePass = solution.slice(0, at).every(({ from }) => from === "stock");
  const draws = isOnePass ? reviewWords.drawsThen(at) : reviewWords.roundThen;
  return draws + moveName(solution[at]);
}

/** @param {Review} review Names the lowest chance in a won game, if it was under a half. */
function lowestChance({ chances }) {
  const move = chances.indexOf(chances.reduce((least, chance) => Math.min(least, chance)));
  const chance = percent(chances[move]);
  return move > 0 && chances[move] < 0.5 && ` ${reviewWords.lowest(move, chance)}`;
}

/**
 * @param {Summary} game
 * @param {Review} review
 */
export function findingsOf(game, review) {
  const point = review.turning_point;
  const finding = findingOf(game, review);
  const [heading, text] = reviewWords.findings[finding];
  const moves = point && [
    figure(reviewWords.played, moveName(point.played), "played"),
    figure(reviewWords.better, betterMoveName(point.solution), "better"),
  ];
  const explanation = text.replace("{move}", String(point && point.at + 1));
  return [
    el("h3", { "data-finding": finding }, heading),
    el("p", {}, explanation, game.status === "won" && lowestChance(review)),
    moves && el("dl", { class: "key" }, ...moves),
  ];
}

/**
 * @param {Summary} game
 * @param {Review} review
 */
export function parOf(game, { par }) {
  const moves = words.moveCount(game.moves);
  // Set beside par, the few moves of a lost game would read as beating it.
  const [result, about] =
    game.status === "won"
      ? [par === null ? moves : reviewWords.withPar(moves, par), reviewWords.aboutPar]
      : [reviewWords.unfinishedAfter(moves), reviewWords.shortestWin(words.moveCount(par ?? 0))];
  return note(el("b", { class: "par" }, result), par !== null && ` ${about}`);
}
