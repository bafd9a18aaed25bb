/** The Contests dialog: those that the player is invited to, has made or has entered. */

import { call } from "../api/client.js";
import { requireName } from "../dialogs/account.js";
import { actions, button, load, note, openDialog, taskRunner } from "../dialogs/dialog.js";
import { field, folded, form } from "../dialogs/fields.js";
import { pager } from "../dialogs/lists.js";
import { el } from "../page/dom.js";
import { isEmbedded } from "../page/browser.js";
import { showContest } from "./contest.js";
import { showCreation } from "./creation.js";
import { contestName, timeLeft } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { App } from "../page/features.js" */
/** @import { Contest } from "./types.js" */

/** @param {App} app */
export function showContests(app) {
  const back = () => showContests(app);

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
      actions(button(contestWords.open, () => showContest(id, app, back))),
    );
  }

  const contests = load(el("div", { class: "listing" }), async () => {
    const [invited, own] = await Promise.all([
      call("GET", "contests/?invited=true"),
      call("GET", "contests/"),
    ]);
    const [invitedList, ownList] = [1, 2].map(() => el("ul", { class: "games rounds" }));
    // One that the player has entered is in their own list.
    /** @param {Contest} contest */
    const invitation = (contest) => !contest.my_games.some(Boolean) && entry(contest);
    const moreInvited = pager(invitedList, invited, invitation);
    const mine = own.results.length
      ? [ownList, pager(ownList, own, entry)]
      : [note(contestWords.none)];
    if (!invitedList.children.length && !invited.next) return mine;
    const headings = [contestWords.openToYou, contestWords.yours].map((text) => el("h3", {}, text));
    return [headings[0], invitedList, moreInvited, headings[1], ...mine];
  });
  // An application's contest has no link, so its players pass its id around.
  const byCode = form(
    [field("code", contestWords.code, { spellcheck: "false" })],
    contestWords.open,
    async ({ code }) => showContest(code, app, back),
    { autofocus: false },
  );
  const { errorLine, run } = taskRunner();
  const create = () =>
    run((closed) => requireName(back, closed, async () => showCreation(app, back)));
  const body = [
    el("p", {}, contestWords.about),
    actions(button(contestWords.newContest, create, "primary")),
    errorLine,
    isEmbedded && folded(contestWords.haveCode, false, byCode),
    contests,
  ];
  openDialog({ title: contestWords.contests, body, variant: "wide" });
}
