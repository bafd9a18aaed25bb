/** The leaderboards, with the player's own row always in sight. */

import { call } from "../api/session.js";
import { el } from "../page/dom.js";
import { duration, number } from "../words/figures.js";
import { words } from "../words/language.js";
import { load, note, openDialog } from "./dialog.js";
import { choice, valuesOf } from "./fields.js";
import { grid, pager, row } from "./lists.js";
/** @import { Metric, Standing } from "../api/types.js" */

/** @param {number} draw */
export function showLeaderboards(draw) {
  const filters = el(
    "form",
    { class: "filters" },
    choice("metric", words.rankedBy, words.metrics, "wins"),
    choice("draw", words.draw, { 1: words.drawOne, 3: words.drawThree }, draw),
    choice("period", words.period, words.periods, "all"),
    el("label", {}, el("input", { type: "checkbox", name: "clean", value: "true" }), words.clean),
  );
  const board = el("div", { class: "listing" });
  const refresh = () => load(board, () => leaderboard(valuesOf(filters)));
  filters.addEventListener("change", refresh);
  openDialog({ title: words.leaderboards, body: [filters, refresh()], look: "wide" });
}

/** @param {Record<string, string>} filters */
async function leaderboard({ metric, ...query }) {
  /** @type {{results: Standing[], next: string | null, total: number, me: Standing | null}} */
  const page = await call("GET", `leaderboards/${metric}/?${new URLSearchParams(query)}`);
  const { me, total } = page;
  if (!total) return [note(words.emptyBoard)];
  const format = metric === "time" ? duration : number;

  /** @param {Standing} standing */
  function line({ rank, player, value }) {
    const isMine = player.id === me?.player.id;
    const name = el("span", {}, el("bdi", {}, player.username), isMine && ` (${words.you})`);
    const element = row(el("span", { "data-rank": rank }, number(rank)), name, format(value));
    element.classList.toggle("mine", isMine);
    return element;
  }

  const rows = el("tbody");
  const measure = words.metrics[/** @type {Metric} */ (metric)];
  const headings = [words.rank, words.player, measure];
  const mine =
    me && `${words.yourRank(number(me.rank), number(total))} ${measure}: ${format(me.value)}.`;
  return [note(mine ?? words.notOnBoard), grid(headings, rows, "board"), pager(rows, page, line)];
}
