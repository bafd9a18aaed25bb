/** The leaderboards, with the player's own row always in sight. */

import { call } from "../api/session.js";
import { el } from "../page/dom.js";
import { duration, number } from "../words/format.js";
import { words } from "../words/language.js";
import { playerName } from "../words/names.js";
import { drawChoice, passesChoice } from "./deal-fields.js";
import { load, note, openDialog } from "./dialog.js";
import { choice, valuesOf } from "./fields.js";
import { grid, pager, rankBadge, row } from "./lists.js";
/** @import { Game, Metric, Standing } from "../api/types.js" */

/** @param {Game | null} game It opens on the board that this game is played for. */
export function showLeaderboards(game) {
  const byScoring = { none: "wins", standard: "score", vegas: "bank" };
  const metrics = choice(
    "metric",
    words.rankedBy,
    words.metrics,
    byScoring[game?.scoring ?? "none"],
  );
  const passes = passesChoice(game?.passes);
  const filters = el(
    "form",
    { class: "filters" },
    metrics,
    drawChoice(game?.draw ?? 1),
    choice("period", words.period, words.periods, game?.deal.date ? "daily" : "all"),
    passes,
    el("label", {}, el("input", { type: "checkbox", name: "clean", value: "true" }), words.clean),
  );
  const board = el("div", { class: "listing" });

  function refresh() {
    const isDaily = valuesOf(filters).period === "daily";
    // On one unscored deal everyone has one win, so only time and moves tell players apart.
    const inputs = [...metrics.querySelectorAll("input")];
    for (const input of inputs)
      input.disabled = isDaily && !["time", "moves"].includes(input.value);
    if (!valuesOf(filters).metric)
      inputs.forEach((input) => (input.checked = input.value === "time"));
    passes.hidden = passes.disabled = isDaily || valuesOf(filters).metric === "bank";
    return load(board, () => leaderboard(valuesOf(filters)));
  }

  filters.addEventListener("change", refresh);
  openDialog({ title: words.leaderboards, body: [filters, refresh()], variant: "wide" });
}

/** @param {Record<string, string>} filters */
async function leaderboard({ metric, ...query }) {
  if (query.passes === "any") delete query.passes;
  /** @type {{results: Standing[], next: string | null, total: number, me: Standing | null}} */
  const page = await call("GET", `leaderboards/${metric}/?${new URLSearchParams(query)}`);
  const { me, total } = page;
  const about = metric === "bank" && note(words.aboutBank, query.clean && ` ${words.aboutCleanBank}`);
  if (!total) return [note(words.emptyBoard), about];
  const format = metric === "time" ? duration : number;
  // The player's row stands under the list until a page brings it.
  const pinned = el("tfoot");

  /** @param {Standing} standing */
  function line({ rank, player, value }) {
    const isMine = player.id === me?.player.id;
    const name = el("span", {}, playerName(player), isMine && ` (${words.you})`);
    const element = row(rankBadge(rank), name, format(value));
    element.classList.toggle("mine", isMine);
    if (isMine) pinned.replaceChildren();
    return element;
  }

  if (me) pinned.append(line(me));
  const rows = el("tbody");
  const measure = words.metrics[/** @type {Metric} */ (metric)];
  const table = grid([words.rank, words.player, measure], rows, "board");
  table.append(pinned);
  const mine = me && words.yourRank(number(me.rank), number(total));
  return [note(mine ?? words.notOnBoard), table, pager(rows, page, line), about];
}
