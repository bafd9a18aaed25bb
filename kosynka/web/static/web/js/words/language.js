/** The language in use: the host's or the player's choice, or else the browser's. */

import { arrival, isEmbedded, recall, remember } from "../page/browser.js";
import { byId } from "../page/dom.js";
import { en } from "./en.js";
import { ru } from "./ru.js";

const hostLanguage = arrival.fragment.get("lang")?.toLowerCase();
if (isEmbedded && hostLanguage) remember("language", hostLanguage);

const preferences = [recall("language"), navigator.language, ...navigator.languages];

export let language = preferences.map((tag) => tag?.match(/^(en|ru)\b/)?.[1]).find(Boolean) ?? "en";
export let words = language === "ru" ? ru : en;

/**
 * Pair the English and Russian texts of some dialogs. Each lookup uses the current language.
 * @template {object} Words
 * @param {Words} english
 * @param {Words} russian
 * @returns {Words}
 */
export function translated(english, russian) {
  return new Proxy(english, {
    get: (_, name) => Reflect.get(language === "ru" ? russian : english, name),
  });
}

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
  byId("table").setAttribute("aria-label", words.table);
}
