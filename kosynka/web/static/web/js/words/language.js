/** The language in use: the player's choice, or else the browser's. */

import { byId } from "../page/dom.js";
import { recall, remember } from "../page/memory.js";
import { en } from "./en.js";
import { ru } from "./ru.js";

const wishes = [recall("language"), navigator.language, ...navigator.languages];

export let language = wishes.map((tag) => tag?.match(/^(en|ru)\b/)?.[1]).find(Boolean) ?? "en";
export let words = language === "ru" ? ru : en;

export function switchLanguage() {
  [language, words] = language === "ru" ? ["en", en] : ["ru", ru];
  remember("language", language);
  translatePage();
}

/** Fill in the template's `data-word` elements. */
export function translatePage() {
  document.documentElement.lang = language;
  document.title = words.title;
  for (const element of document.querySelectorAll("[data-word]")) {
    const name = /** @type {keyof typeof words} */ (element.getAttribute("data-word"));
    element.textContent = String(words[name]);
  }
  // On a low screen these buttons show only their icons.
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("title", button.textContent ?? "");
  }
  byId("language").lang = language === "ru" ? "en" : "ru";
  byId("table").setAttribute("aria-label", words.table);
}
