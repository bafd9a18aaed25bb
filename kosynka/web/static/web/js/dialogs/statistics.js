/** The player's figures, in all and for each draw mode. */

import { call } from "../api/session.js";
import { el } from "../page/dom.js";
import { duration, number } from "../words/figures.js";
import { words } from "../words/language.js";
import { load, note, openDialog } from "./dialog.js";
import { grid, row } from "./lists.js";
/** @import { Figures, Statistics } from "../api/types.js" */

export function showStatistics() {
  const figures = load(el("div", { class: "listing" }), async () => {
    /** @type {Statistics} */
    const { player, total, draw1, draw3 } = await call("GET", "me/stats/");
    /** @type {(name: string, read: (figures: Figures) => string) => HTMLElement} */
    const line = (name, read) => row(name, ...[total, draw1, draw3].map(read));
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
      line(words.currentStreak, (f) => number(f.current_streak)),
      line(words.bestStreak, (f) => number(f.best_streak)),
      line(words.rankBy.wins, (f) => number(f.ranks?.wins?.rank)),
      line(words.rankBy.time, (f) => number(f.ranks?.time?.rank)),
      line(words.rankBy.moves, (f) => number(f.ranks?.moves?.rank)),
    );
    return [
      el("p", { class: "name" }, player.username),
      grid(["", words.total, words.drawOne, words.drawThree], body, "figures"),
      note(words.whatCounts),
    ];
  });
  openDialog({ title: words.statistics, body: [figures], look: "wide" });
}
