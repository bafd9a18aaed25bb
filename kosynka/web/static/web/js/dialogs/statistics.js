/** The Statistics dialog: the player's figures in total, and for each draw and pass limit. */

import { call, session } from "../api/client.js";
import { el } from "../page/dom.js";
import { duration, NO_VALUE, number, percent } from "../words/format.js";
import { words } from "../words/language.js";
import { playerName } from "../words/names.js";
import { passesChoice } from "./deal-fields.js";
import { load, note, openDialog } from "./dialog.js";
import { liveForm } from "./fields.js";
import { isCleanByDefault } from "./leaderboards.js";
import { grid, row } from "./lists.js";
import { skillChart } from "./skill.js";
/** @import { Figures, Metric, Statistics } from "../api/types.js" */

const DRAWS = [1, 3];

/** It opens on the pass limit of the game on the table, if any game with that limit has ended. */
export function showStatistics() {
  const onTable = session.game?.passes ?? null;
  const figures = load(el("div", { class: "listing" }), async () => {
    /** @type {Statistics} */
    const statistics = await call("GET", "me/stats/");
    const name = el("p", { class: "name" }, playerName(statistics.player));
    if (!statistics.total.played) return [name, el("p", {}, words.noGames), note(words.whatCounts)];
    const limits = [null, 1, 2, 3].filter((passes) =>
      DRAWS.some((draw) => figuresOf(statistics, draw, passes)?.played),
    );
    const first = limits.includes(onTable) ? onTable : limits[0];
    const listing = el("div", { class: "listing" });
    /** @param {number | null} passes */
    const show = (passes) => load(listing, () => figuresWith(statistics, passes));
    const limitChoice = passesChoice(first, limits);
    const hasLimits = limits.some(Boolean);
    return [
      name,
      hasLimits && liveForm("filters", [limitChoice], ({ passes }) => show(Number(passes) || null)),
      show(first),
      note(`${words.whatCounts} ${words.aboutRecords}`, hasLimits && ` ${words.totalCountsAll}`),
    ];
  });
  openDialog({ title: words.statistics, body: [figures], variant: "wide" });
}

/**
 * @param {Statistics} statistics
 * @param {number | null} passes
 */
async function figuresWith(statistics, passes) {
  const ranks = await Promise.all(DRAWS.map((draw) => ranksOf(statistics, draw, passes)));
  const columns = [statistics.total, ...DRAWS.map((draw) => figuresOf(statistics, draw, passes))];
  /** @typedef {(figures: Figures) => number | null | undefined} Read */
  /** @type {(name: string, read: Read, format?: typeof duration) => HTMLElement} */
  const line = (name, read, format = number) =>
    row(name, ...columns.map((figures) => format((figures && read(figures)) ?? null)));
  /** @type {(name: string, read: Read, format?: typeof duration) => HTMLElement | false} */
  const lineIfAny = (name, read, format) =>
    columns.some((figures) => figures && typeof read(figures) === "number") &&
    line(name, read, format);
  const metrics = /** @type {Metric[]} */ (Object.keys(words.rankBy));
  const rankLines = metrics
    .filter((metric) => ranks.some((own) => own[metric]))
    .map((metric) =>
      row(words.rankBy[metric], NO_VALUE, ...ranks.map((own) => number(own[metric]))),
    );
  const body = el(
    "tbody",
    {},
    lineIfAny(words.metrics.skill, (f) => f.skill?.win_rate, percent),
    lineIfAny(words.ratedGames, (f) => f.skill?.games),
    line(words.played, (f) => f.played),
    line(words.metrics.wins, (f) => f.won),
    line(words.unfinished, (f) => f.unfinished),
    line(words.winRate, (f) => f.win_rate, percent),
    line(words.bestTime, (f) => f.records.time?.value, duration),
    line(words.averageTime, (f) => f.average_time_ms, duration),
    line(words.fewestMoves, (f) => f.records.moves?.value),
    line(words.averageMoves, (f) => f.average_moves),
    lineIfAny(words.bestScore, (f) => f.records.score?.value),
    lineIfAny(words.vegasBank, (f) => f.bank),
    line(words.currentStreak, (f) => f.current_streak),
    line(words.bestStreak, (f) => f.best_streak),
    ...rankLines,
  );
  const ratedDraws = DRAWS.filter((draw) => figuresOf(statistics, draw, passes)?.skill);
  const hasChart = columns.some((figures) => (figures?.skill?.games ?? 0) > 1);
  return [
    ...ratedDraws.map(skillChart),
    ratedDraws.length > 0 && note(words.aboutSkill, hasChart && ` ${words.aboutSkillBand}`),
    grid(["", words.total, words.drawOne, words.drawThree], body, "figures"),
    rankLines.length > 0 && note(words.aboutRanks),
  ];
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
 * All-time ranks on the leaderboards that the Leaderboards dialog opens. The statistics' own
 * `ranks` count games with an undo or a hint too, so they would not match.
 * @param {Statistics} statistics
 * @param {number} draw
 * @param {number | null} passes
 * @returns {Promise<Partial<Record<Metric, number>>>}
 */
export async function ranksOf(statistics, draw, passes) {
  const figures = figuresOf(statistics, draw, passes);
  if (!figures) return {};
  const { time, moves, score } = figures.records;
  const hasResult = { wins: figures.won, time, moves, score, bank: figures.bank !== null };
  const ranks = Object.entries(hasResult)
    .filter(([, result]) => result)
    .map(async ([metric]) => {
      const limit = passes && metric !== "bank" ? `&passes=${passes}` : "";
      const query = `draw=${draw}${limit}&clean=${isCleanByDefault(metric)}&limit=1`;
      return [metric, (await call("GET", `leaderboards/${metric}/?${query}`)).me?.rank];
    });
  return { skill: figures.skill?.rank, ...Object.fromEntries(await Promise.all(ranks)) };
}
