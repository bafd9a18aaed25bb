/** The player's figures, in all and for each draw mode and pass limit. */

import { call } from "../api/session.js";
import { el } from "../page/dom.js";
import { duration, number } from "../words/format.js";
import { words } from "../words/language.js";
import { playerName } from "../words/names.js";
import { load, note, openDialog } from "./dialog.js";
import { choice, valuesOf } from "./fields.js";
import { grid, row } from "./lists.js";
/** @import { Figures, Game, Metric, Statistics } from "../api/types.js" */

/** @param {Game | null} game It opens on this game's pass limit, if that has figures. */
export function showStatistics(game) {
  const figures = load(el("div", { class: "listing" }), async () => {
    /** @type {Statistics} */
    const statistics = await call("GET", "me/stats/");
    const limits = [...new Set(statistics.limited.map(({ passes }) => passes))].sort();
    /** @type {[string, string][]} */
    const labels = limits.map((count) => [String(count), words.passCount(count)]);
    const chosen = limits.find((count) => count === game?.passes) ?? "any";
    const passes = choice("passes", words.passes, [["any", words.noLimit], ...labels], chosen);
    const [filter, place] = [el("form", { class: "filters" }, passes), el("div")];
    const show = () =>
      load(place, async () => [await table(statistics, Number(valuesOf(filter).passes) || null)]);
    filter.addEventListener("change", show);
    return [
      el("p", { class: "name" }, playerName(statistics.player)),
      limits.length > 0 && filter,
      show(),
      note(words.whatCounts, limits.length > 0 && ` ${words.totalCountsAll}`),
    ];
  });
  openDialog({ title: words.statistics, body: [figures], variant: "wide" });
}

/**
 * @param {Statistics} statistics
 * @param {number | null} passes
 */
async function table(statistics, passes) {
  const ranks = await Promise.all([1, 3].map((draw) => ranksOf(statistics, draw, passes)));
  const modes = [statistics.total, ...[1, 3].map((draw) => figuresOf(statistics, draw, passes))];
  /** @type {(name: string, read: (figures: Figures) => string) => HTMLElement} */
  const line = (name, read) =>
    row(name, ...modes.map((mode) => (mode ? read(mode) : number(null))));
  /** @type {(name: string, read: (figures: Figures) => number | null) => HTMLElement | false} */
  const lineIfAny = (name, read) =>
    modes.some((mode) => mode && typeof read(mode) === "number") &&
    line(name, (f) => number(read(f)));
  /** @param {Metric} metric */
  const rankLine = (metric) =>
    row(words.rankBy[metric], number(null), ...ranks.map((own) => number(own[metric])));
  const body = el(
    "tbody",
    {},
    line(words.played, (f) => number(f.played)),
    line(words.metrics.wins, (f) => number(f.won)),
    line(words.unfinished, (f) => number(f.unfinished)),
    line(words.winRate, (f) => number(f.win_rate, { style: "percent" })),
    line(words.bestTime, (f) => duration(f.best_time_ms)),
    line(words.averageTime, (f) => duration(f.average_time_ms)),
    line(words.fewestMoves, (f) => number(f.fewest_moves)),
    line(words.averageMoves, (f) => number(f.average_moves)),
    lineIfAny(words.bestScore, (f) => f.best_score),
    lineIfAny(words.vegasBank, (f) => f.bank),
    line(words.currentStreak, (f) => number(f.current_streak)),
    line(words.bestStreak, (f) => number(f.best_streak)),
    rankLine("wins"),
    rankLine("time"),
    rankLine("moves"),
    ranks.some(({ score }) => score) && rankLine("score"),
    ranks.some(({ bank }) => bank) && rankLine("bank"),
  );
  return grid(["", words.total, words.drawOne, words.drawThree], body, "figures");
}

/**
 * @param {Statistics} statistics
 * @param {number} draw
 * @param {number | null} passes
 * @returns {Figures | undefined}
 */
export function figuresOf({ draw1, draw3, limited }, draw, passes) {
  if (passes) return limited.find((mode) => mode.draw === draw && mode.passes === passes);
  return draw === 3 ? draw3 : draw1;
}

/**
 * All-time ranks. The statistics hold some of them, and the rest are read from their leaderboards.
 * @param {Statistics} statistics
 * @param {number} draw
 * @param {number | null} passes
 * @returns {Promise<Partial<Record<Metric, number>>>}
 */
export async function ranksOf(statistics, draw, passes) {
  const figures = figuresOf(statistics, draw, passes);
  if (!figures) return {};
  /** @type {[Metric, number | null][]} */
  const results = [
    ["wins", figures.won || null],
    ["time", figures.best_time_ms],
    ["moves", figures.fewest_moves],
    ["score", figures.best_score],
    ["bank", figures.bank],
  ];
  /** @param {Metric} metric */
  async function rowOn(metric) {
    if (figures?.ranks && metric in figures.ranks) return figures.ranks[metric];
    const limit = passes && metric !== "bank" ? `&passes=${passes}` : "";
    return (await call("GET", `leaderboards/${metric}/?draw=${draw}${limit}&limit=1`)).me;
  }
  const ranks = results
    .filter(([, result]) => result !== null)
    .map(async ([metric]) => [metric, (await rowOn(metric))?.rank]);
  return Object.fromEntries(await Promise.all(ranks));
}
