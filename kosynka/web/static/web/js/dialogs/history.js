/** The player's games, each with its replay and its link. */

import { call } from "../api/session.js";
import { el } from "../page/dom.js";
import { buttonsFor } from "../page/features.js";
import { dateAndTime, duration, number } from "../words/format.js";
import { words } from "../words/language.js";
import { dealName, rankingMark, rankingNote } from "../words/names.js";
import { actions, button, taskRunner, load, note, openDialog } from "./dialog.js";
import { choice, valuesOf } from "./fields.js";
import { pager } from "./lists.js";
import { showReplay } from "./replay.js";
import { showShare } from "./share.js";
/** @import { Summary } from "../api/types.js" */
/** @import { Client } from "../page/features.js" */

/** @param {Client} client */
export function showHistory(client) {
  const { errorLine, run, runAndClose } = taskRunner();
  const orders = choice("order", words.order, words.orders, "newest");
  const filter = el("form", { class: "filters" }, orders);
  const games = el("div", { class: "listing" });

  /** @param {Summary} game */
  function entry(game) {
    const { status, moves, clock, deal } = game;
    const points = typeof game.score === "number" && `${words.score}:\u00a0${number(game.score)}`;
    const result = [duration(clock.elapsed_ms), words.moveCount(moves), points].filter(Boolean);
    const mark = rankingMark(game);
    const cause = mark && status === "won" && rankingNote(game);
    const resume = () => runAndClose((signal) => client.dealer.resume(game, signal));
    return el(
      "li",
      {},
      el(
        "div",
        {},
        el("p", {}, el("b", { class: status }, words.statuses[status]), ` ${result.join(" · ")}`),
        note(dealName(game), mark && !cause && ` · ${mark}`),
        cause && note(cause),
        note(dateAndTime(game.started_at ?? game.created_at)),
      ),
      actions(
        moves > 0 && button(words.replay, () => showReplay(game, open)),
        status === "active"
          ? button(words.resume, resume)
          : deal.deck && button(words.share, () => showShare(game, open)),
        ...buttonsFor({ ...client, dialog: "history", game, back: open, run }),
      ),
    );
  }

  function refresh() {
    const { order } = valuesOf(filter);
    load(games, async () => {
      const page = await call("GET", `games/?order=${order}`);
      if (!page.results.length) return [note(order === "newest" ? words.noGames : words.noWins)];
      const list = el("ul", { class: "games" });
      return [list, pager(list, page, entry)];
    });
  }

  function open() {
    openDialog({ title: words.history, body: [filter, errorLine, games], variant: "wide" });
  }

  filter.addEventListener("change", refresh);
  refresh();
  open();
}
