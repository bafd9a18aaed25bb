/** The History dialog: the player's games, each with its replay and its link. */

import { call } from "../api/client.js";
import { el } from "../page/dom.js";
import { buttonsFor } from "../page/features.js";
import { dateAndTime, duration, number } from "../words/format.js";
import { words } from "../words/language.js";
import { dealName, rankingMark, rankingNote } from "../words/names.js";
import { actions, button, load, note, openDialog, taskRunner } from "./dialog.js";
import { choice, liveForm, valuesOf } from "./fields.js";
import { pager } from "./lists.js";
import { showReplay } from "./replay.js";
import { showShare } from "./share.js";
import { luckSentence } from "./skill.js";
/** @import { Summary } from "../api/types.js" */
/** @import { App } from "../page/features.js" */

/** @param {App} app */
export function showHistory(app) {
  const { errorLine, run, runAndClose } = taskRunner();
  const orders = choice("order", words.order, words.orders, "newest");
  const filter = liveForm("filters", [orders], refresh);
  const games = el("div", { class: "listing" });

  /** @param {Summary} game */
  function entry(game) {
    const { status, moves, clock, deal } = game;
    const points = typeof game.score === "number" && `${words.score}:\u00a0${number(game.score)}`;
    const result = [duration(clock.elapsed_ms), words.moveCount(moves), points].filter(Boolean);
    const rankingLabel = rankingMark(game);
    const cause = rankingLabel && status === "won" && rankingNote(game);
    const resume = () => runAndClose((signal) => app.dealer.resume(game, signal));
    return el(
      "li",
      {},
      el(
        "div",
        {},
        el("p", {}, el("b", { class: status }, words.statuses[status]), ` ${result.join(" · ")}`),
        note(dealName(game), rankingLabel && !cause && ` · ${rankingLabel}`),
        cause && note(cause),
        typeof game.luck === "number" && note(luckSentence(game.luck)),
        note(dateAndTime(game.started_at ?? game.created_at)),
      ),
      actions(
        moves > 0 && button(words.replay, () => showReplay(game, open)),
        status === "active"
          ? button(words.resume, resume)
          : deal.deck && button(words.share, () => showShare(game, open)),
        ...buttonsFor({ ...app, dialog: "history", game, back: open, run }),
      ),
    );
  }

  function refresh() {
    const { order } = valuesOf(filter);
    load(games, async () => {
      const isRecords = order !== "newest";
      const page = await call("GET", `games/?order=${order}${isRecords ? "&ranked=true" : ""}`);
      const list = el("ul", { class: "games" });
      // As for a record, a time counts only with a plausible clock.
      /** @param {Summary} game */
      const counts = (game) => order !== "time" || game.clock.plausible;
      const more = pager(list, page, (game) => counts(game) && entry(game));
      if (!list.children.length && !page.next)
        return [note(isRecords ? words.noWins : words.noGames)];
      return [isRecords && note(words.aboutRecords), list, more];
    });
  }

  function open() {
    openDialog({ title: words.history, body: [filter, errorLine, games], variant: "wide" });
  }

  refresh();
  open();
}
