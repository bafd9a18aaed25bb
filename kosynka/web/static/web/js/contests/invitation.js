/** Asking others to a contest: by its link, or through the host of an embedded game. */

import { actions, button, note, openDialog } from "../dialogs/dialog.js";
import { linkToCopy } from "../dialogs/share.js";
import { el } from "../page/dom.js";
import { hasHost } from "../page/embedding.js";
import { contestName, termsList, timeLeft } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Contest } from "./types.js" */

/**
 * @param {Contest} contest
 * @param {() => void} back
 * @param {() => void} [onward] For one that has just been made: opens it.
 */
export function showInvitation(contest, back, onward) {
  const { id, url, game } = contest;
  // Behind a proxy, the page knows its own address better than the server does.
  const link = url ? linkToCopy(`${location.origin}/#contest=${id}`, contestWords.link) : null;
  const code = el("input", { readonly: true, value: id, "aria-label": contestWords.code });
  code.addEventListener("focus", () => code.select());
  const body = [
    el("p", { class: "name" }, contestName(contest)),
    el("p", { class: "time-left" }, timeLeft(contest)),
    termsList(contest),
    game && onward && note(contestWords.aboutChallenge),
    hasHost && onward && el("p", {}, contestWords.hostTold),
    note(link ? contestWords.aboutLink : contestWords.aboutCode),
    ...(link?.elements ?? [code]),
    onward && actions(button(contestWords.toContest, onward)),
  ];
  openDialog({ title: contestWords.invitation, body, back });
  link?.copy();
}
