/** The contests that the player has made or entered. */

import { call } from "../api/session.js";
import { actions, button, load, note, openDialog } from "../dialogs/dialog.js";
import { field, form } from "../dialogs/fields.js";
import { pager } from "../dialogs/lists.js";
import { el } from "../page/dom.js";
import { isEmbedded } from "../page/embedding.js";
import { showContest } from "./contest.js";
import { showCreation } from "./creation.js";
import { contestName, timeLeft } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Client } from "../page/features.js" */
/** @import { Contest } from "./types.js" */

/** @param {Client} client */
export function showContests(client) {
  const back = () => showContests(client);

  /** @param {Contest} contest */
  function entry(contest) {
    const { id, entrants, rounds, my_games } = contest;
    const dealt = contestWords.dealtOf(my_games.filter(Boolean).length, rounds);
    return el(
      "li",
      {},
      el(
        "div",
        {},
        el("p", {}, el("b", {}, contestName(contest))),
        note(timeLeft(contest)),
        note(`${contestWords.entrants(entrants)} · ${dealt}`),
      ),
      actions(button(contestWords.open, () => showContest(id, client, back))),
    );
  }

  const contests = load(el("div", { class: "listing" }), async () => {
    const page = await call("GET", "contests/");
    if (!page.results.length) return [note(contestWords.none)];
    const list = el("ul", { class: "games rounds" });
    return [list, pager(list, page, entry)];
  });
  // An application's contest has no link of ours.
  const byCode = form(
    [field("code", contestWords.code, { spellcheck: "false" })],
    contestWords.open,
    async ({ code }) => showContest(code, client, back),
  );
  byCode.querySelector("[data-autofocus]")?.removeAttribute("data-autofocus");
  const body = [
    el("p", {}, contestWords.about),
    actions(button(contestWords.newContest, () => showCreation(client, back), "primary")),
    isEmbedded && el("details", {}, el("summary", {}, contestWords.haveCode), byCode),
    contests,
  ];
  openDialog({ title: contestWords.contests, body, variant: "wide" });
}
