/** How to play. */

import { el } from "../page/dom.js";
import { words } from "../words/language.js";
import { openDialog } from "./dialog.js";
import { grid, row } from "./lists.js";

export function showRules() {
  const chapters = words.chapters.flatMap(([title, ...points]) => [
    el("h3", {}, title),
    el("ul", {}, ...points.map((point) => el("li", {}, point))),
  ]);
  const keys = words.keys.map(([key, effect]) => row(el("kbd", {}, key), effect));
  const keyboard = grid(words.keyHeadings, el("tbody", {}, ...keys), "keys");
  const body = [el("p", {}, words.aim), ...chapters, el("h3", {}, words.keyboard), keyboard];
  openDialog({ title: words.rules, body, variant: "wide" });
}
