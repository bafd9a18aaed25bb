/** The Leaderboards dialog. The player's own row is always in sight. */

import { call, session } from "../api/client.js";
import { el } from "../page/dom.js";
import { duration, number, percent } from "../words/format.js";
import { words } from "../words/language.js";
import { playerName, playerTitle } from "../words/names.js";
import { drawChoice, passesChoice } from "./deal-fields.js";
import { button, load, note, openDialog } from "./dialog.js";
import { checkbox, choice, choose, folded, liveForm, valuesOf } from "./fields.js";
import { grid, pager, rankBadge, row } from "./lists.js";
import { showReplay } from "./replay.js";
/** @import { Metric, Standing } from "../api/types.js" */

/** @param {string} metric All but the bank, where one undo would forfeit the whole stake. */
export const isCleanByDefault = (metric) => metric !== "bank";

/** It opens on the leaderboard of a scored or daily game on the table, or else on Skill. */
export function showLeaderboards() {
  const { game } = session;
  const isDaily = Boolean(game?.deal.date);
  const byScoring = { none: "skill", standard: "score", vegas: "bank" };
  const first = isDaily ? "time" : byScoring[game?.scoring ?? "none"];
  const { score, bank, ...mainMetrics } = words.metrics;
  const periods = choice("period", words.period, words.periods, isDaily ? "daily" : "all");
  const passes = passesChoice(game?.passes);
  const clean = checkbox("clean", words.clean, isCleanByDefault(first));
  const scoredMetrics = choice("metric", words.scoredBoards, { score, bank }, first);
  const fields = [
    choice("metric", words.rankedBy, mainMetrics, first),
    drawChoice(game?.draw ?? 1),
    periods,
    folded(words.moreBoards, !(first in mainMetrics), scoredMetrics, passes, clean),
  ];
  const filters = liveForm("filters", fields, refresh);
  const listing = el("div", { class: "listing" });

  /** Hide the choices that the chosen metric does not have, and load its leaderboard. */
  function refresh() {
    const metric = /** @type {Metric} */ (valuesOf(filters).metric);
    for (const input of periods.querySelectorAll("input")) {
      input.disabled = !hasPeriod(metric, input.value);
      input.parentElement?.toggleAttribute("hidden", input.disabled);
    }
    if (!valuesOf(filters).period) choose(periods, "period", "all");
    const { draw, period, ...rest } = valuesOf(filters);
    passes.hidden = period === "daily" || ["skill", "bank"].includes(metric);
    clean.hidden = metric === "skill";
    const query = new URLSearchParams({ draw, period });
    if (!passes.hidden && rest.passes !== "any") query.set("passes", rest.passes);
    if (!clean.hidden && rest.clean) query.set("clean", "true");
    load(listing, () => leaderboard(metric, query));
  }

  refresh();
  openDialog({ title: words.leaderboards, body: [filters, listing], variant: "wide" });
}

/** @type {(metric: Metric, period: string) => boolean} */
function hasPeriod(metric, period) {
  // On one unscored deal everyone has one win, so only time and moves tell players apart.
  if (period === "daily") return metric === "time" || metric === "moves";
  return period !== "day" || metric !== "skill";
}

/**
 * @param {Metric} metric
 * @param {URLSearchParams} query
 */
async function leaderboard(metric, query) {
  /** @type {{results: Standing[], next: string | null, total: number, me: Standing | null}} */
  const page = await call("GET", `leaderboards/${metric}/?${query}`);
  const { me, total } = page;
  const isSkill = metric === "skill";
  const about = [
    isSkill && words.aboutSkillBoard,
    metric === "bank" && words.aboutBank,
    query.has("clean") && (metric === "bank" ? words.aboutCleanBank : words.aboutClean),
    page.results.some(({ game }) => game) && words.aboutRecordReplays,
  ];
  const explanation = note(about.filter(Boolean).join(" "));
  if (!total) return [el("p", {}, words.emptyBoard), explanation];
  // The player's own row stays under the list until a page that holds it is loaded.
  const ownRow = el("tfoot");

  /** @param {Standing} standing */
  function watch({ player, game }) {
    const rules = { draw: Number(query.get("draw")), passes: Number(query.get("passes")) || null };
    showReplay(`players/${player.id}/games/${game}/replay/`, rules, playerTitle(player));
  }

  /** @param {Standing} standing */
  function line(standing) {
    const { rank, player, value, game, games, win_rate } = standing;
    const isMine = player.id === me?.player.id;
    const name = game ? button("", () => watch(standing), "link") : el("span");
    name.append(playerName(player), isMine ? ` (${words.you})` : "");
    const element = row(
      rankBadge(rank),
      el("div", {}, name, isSkill && note(words.skillOver(percent(win_rate), games ?? 0))),
      metric === "time" ? duration(value) : number(value),
    );
    element.classList.toggle("mine", isMine);
    if (isMine) ownRow.replaceChildren();
    return element;
  }

  if (me) ownRow.append(line(me));
  const rows = el("tbody");
  const measure = isSkill ? words.rating : words.metrics[metric];
  const board = grid([words.rank, words.player, measure], rows, "board");
  board.append(ownRow);
  const mine = me ? words.yourRank(number(me.rank), number(total)) : words.notOnBoard;
  return [note(mine), board, pager(rows, page, line), explanation];
}
