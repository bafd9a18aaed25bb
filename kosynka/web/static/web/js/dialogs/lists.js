/** Tables, and the API's paginated lists. */

import { call } from "../api/client.js";
import { el } from "../page/dom.js";
import { number } from "../words/format.js";
import { words } from "../words/language.js";
import { actions, button, runTask } from "./dialog.js";
/** @import { Child } from "../page/dom.js" */

/**
 * @param {string[]} headings
 * @param {HTMLElement} body
 * @param {string} variant
 */
export function grid(headings, body, variant) {
  const cells = headings.map((text) => (text ? el("th", { scope: "col" }, text) : el("td")));
  return el("table", { class: variant }, el("thead", {}, el("tr", {}, ...cells)), body);
}

/**
 * @param {Child} heading
 * @param {Child[]} cells
 */
export function row(heading, ...cells) {
  const rest = cells.map((cell) => el("td", {}, cell));
  return el("tr", {}, el("th", { scope: "row" }, heading), ...rest);
}

/**
 * Put a page's items into `list`, and return the button that adds the next page's.
 * @template Item
 * @param {HTMLElement} list
 * @param {{results: Item[], next: string | null}} page
 * @param {(item: Item) => HTMLElement | false} render False leaves an item out.
 */
export function pager(list, page, render) {
  const more = button(words.showMore, () => runTask(async () => add(await call("GET", next))));
  let next = "";
  /** @param {typeof page} added */
  function add(added) {
    list.append(...added.results.flatMap((item) => render(item) || []));
    next = added.next ?? "";
    more.hidden = !next;
  }
  add(page);
  return actions(more);
}

/**
 * A place on a leaderboard or in a contest.
 * @param {number | null} rank
 * @param {boolean} [mayHaveMedal]
 */
export function rankBadge(rank, mayHaveMedal = true) {
  const medal = mayHaveMedal && rank !== null && rank <= 3 && rank;
  return el("span", { class: "place", "data-medal": medal }, number(rank));
}

/**
 * A named value, for a <dl>.
 * @param {string} name
 * @param {Child} value
 * @param {string} [variant]
 */
export function figure(name, value, variant) {
  return el("div", { class: variant }, el("dt", {}, name), el("dd", {}, value));
}
