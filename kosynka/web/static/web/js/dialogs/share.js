/** The link to a finished deal. */

import { linkTo } from "../game/links.js";
import { el } from "../page/dom.js";
import { words } from "../words/language.js";
import { actions, button, note, openDialog } from "./dialog.js";
/** @import { Summary } from "../api/types.js" */

/**
 * @param {Summary} game
 * @param {() => void} back
 */
export function showShare(game, back) {
  const { elements, copy } = linkToCopy(linkTo(game), words.link);
  openDialog({ title: words.shareDeal, body: [note(words.aboutLink), ...elements], back });
  copy();
}

/**
 * A link with buttons to copy and to send it.
 * @param {string} url
 * @param {string} label
 */
export function linkToCopy(url, label) {
  const link = el("input", { readonly: true, value: url, "aria-label": label });
  const outcome = el("p", { class: "note", role: "status" });
  link.addEventListener("focus", () => link.select());

  async function copy() {
    try {
      await navigator.clipboard.writeText(url);
      outcome.textContent = words.copied;
    } catch {
      // There is no clipboard without HTTPS, or without the player's leave.
      link.focus();
      outcome.textContent = words.copyByHand;
    }
  }

  // It is rejected when the player changes their mind.
  const send = () => navigator.share({ title: words.title, url }).catch(() => {});
  const buttons = actions(
    "share" in navigator && button(words.send, send),
    button(words.copyLink, copy, "primary"),
  );
  return { elements: [link, outcome, buttons], copy };
}
