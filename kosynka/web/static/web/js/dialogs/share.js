/** Sharing a finished deal by its link. */

import { linkTo } from "../game/deals.js";
import { el } from "../page/dom.js";
import { words } from "../words/language.js";
import { actions, button, note, pushDialog } from "./dialog.js";
/** @import { GameSummary } from "../../../client/index.js" */

/** @param {GameSummary} game */
export function showShare(game) {
  const { elements, copy } = copyable(linkTo(game), words.link);
  pushDialog({ title: words.shareDeal, body: [note(words.aboutLink), ...elements] });
  copy();
}

/**
 * A link or a code, with buttons to copy it and, for a link, to send it.
 * @param {string} text
 * @param {string} label
 */
export function copyable(text, label) {
  const isLink = text.startsWith(location.origin);
  const input = el("input", { readonly: true, value: text, "aria-label": label });
  const outcome = el("p", { class: "note", role: "status" });
  input.addEventListener("focus", () => input.select());

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      outcome.textContent = isLink ? words.linkCopied : words.codeCopied;
    } catch {
      // The clipboard needs HTTPS, and in a frame the embedding page's permission.
      input.focus();
      outcome.textContent = words.copyByHand;
    }
  }

  // `share` rejects when the player closes the system's dialog, which is no error.
  const send = () => navigator.share({ title: words.title, url: text }).catch(() => {});
  const buttons = actions(
    isLink && "share" in navigator && button(words.send, send),
    button(isLink ? words.copyLink : words.copyCode, copy, "primary"),
  );
  return { elements: [input, outcome, buttons], copy };
}
