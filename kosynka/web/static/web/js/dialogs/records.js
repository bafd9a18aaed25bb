/** A player's figures and ranks under one set of rules. */

import { call } from "../api/session.js";
/** @import { Figures, Metric, Statistics } from "../api/types.js" */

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
