/** Rated games: what one did to the player's skill, and the skill over time. */

import { call } from "../api/client.js";
import { el, svg } from "../page/dom.js";
import { day, number, percent } from "../words/format.js";
import { words } from "../words/language.js";
import { drawName } from "../words/names.js";
import { load, note } from "./dialog.js";
/** @import { GameSummary } from "../../../client/index.js" */

/**
 * A rated game, with the player's figures as they stood after it.
 * @typedef {object} SkillEntry
 * @property {string} game
 * @property {string} ended_at
 * @property {number} result
 * @property {number} games
 * @property {number} win_rate
 * @property {number} margin
 */

const GAMES_FOR_LEADERBOARD = 10;
const AVERAGE_LUCK_POINTS = 3;

/**
 * @param {number} draw
 * @returns {Promise<SkillEntry[]>} Newest first.
 */
const skillHistory = async (draw) =>
  (await call("GET", `me/skill/?draw=${draw}&limit=100`)).results;

/** @param {number} wins Players read points, of which a win has 100. */
const points = (wins) => Math.round(100 * wins);

/** @param {number} luck In wins. */
export function luckSentence(luck) {
  const size = Math.abs(points(luck));
  if (size < AVERAGE_LUCK_POINTS) return words.averageLuck;
  return luck > 0 ? words.goodLuck(size) : words.badLuck(size);
}

/** @param {GameSummary} game A rated game that has ended. */
export function ratedResult({ id, draw, status }) {
  return load(el("div", { class: "rated-result" }), async () => {
    /** @type {[GameSummary, SkillEntry[]]} */
    const [{ luck }, history] = await Promise.all([
      call("GET", `games/${id}/`),
      skillHistory(draw),
    ]);
    const at = history.findIndex(({ game }) => game === id);
    const cards = typeof luck === "number" && luckSentence(luck);
    if (at < 0) return [el("p", {}, cards)];
    const [after, before] = history.slice(at);
    const change = [before, after].flatMap((entry) => (entry ? percent(entry.win_rate) : []));
    const missing = GAMES_FOR_LEADERBOARD - after.games;
    return [
      el(
        "p",
        {},
        cards,
        " ",
        words.scoresWithoutLuck(status === "won", number(points(after.result))),
      ),
      el("p", { class: "name" }, `${words.metrics.skill}: ${change.join(" → ")}`),
      note(words.aboutSkill, missing > 0 && ` ${words.gamesUntilBoard(missing)}`),
    ];
  });
}

/** @param {number} draw One in which the player has rated games. */
export function skillChart(draw) {
  return load(el("figure", { class: "skill-chart" }), async () => {
    const history = (await skillHistory(draw)).reverse();
    if (history.length < 2) return [];
    const [first, last] = [history[0], history[history.length - 1]];
    /** @param {number} margins How many margins to add to each value. */
    const curve = (margins) =>
      history.map(({ win_rate, margin }, at) => {
        const value = Math.min(Math.max(win_rate + margins * margin, 0), 1);
        return `${(100 * at) / (history.length - 1)},${100 - 100 * value}`;
      });
    const label = words.skillChange(
      percent(first.win_rate),
      percent(last.win_rate),
      history.length,
    );
    const plot = svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
      svg("path", { d: "M0 0H100M0 50H100M0 100H100" }),
      svg("polygon", { points: [...curve(1), ...curve(-1).reverse()].join(" ") }),
      svg("polyline", { points: curve(0).join(" ") }),
    );
    /** @type {(name: string, labels: string[]) => HTMLElement} */
    const axis = (name, labels) =>
      el(
        "div",
        { class: name, "aria-hidden": "true" },
        ...labels.map((text) => el("span", {}, text)),
      );
    return [
      el("figcaption", {}, el("b", {}, `${words.metrics.skill} · ${drawName(draw)}`), note(label)),
      axis("y-axis", [1, 0.5, 0].map(percent)),
      plot,
      axis("x-axis", [day(first.ended_at), day(last.ended_at)]),
    ];
  });
}
