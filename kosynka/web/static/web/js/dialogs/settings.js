/** The Settings dialog: the language, and how the table looks. */

import { client } from "../api/client.js";
import { el } from "../page/dom.js";
import { advise } from "../page/messages.js";
import { showScore } from "../page/scoreboard.js";
import { drawFace } from "../table/faces.js";
import { look, LOOKS, setLooks } from "../table/looks.js";
import { table } from "../table/table.js";
import { language, switchLanguage, words } from "../words/language.js";
import { note, openDialog } from "./dialog.js";
import { checkbox, choice, liveForm } from "./fields.js";

const LANGUAGES = { en: "English", ru: "Русский" };
const SWITCHES = /** @type {const} */ (["suits", "ranks", "hand", "clock"]);
const SAMPLE_CARDS = ["KS", "QH", "7C", "TD"];

export function showSettings() {
  const languages = choice("language", words.language, LANGUAGES, language);
  for (const input of languages.querySelectorAll("input")) {
    input.parentElement?.setAttribute("lang", input.value);
  }
  const switches = SWITCHES.map((name) => {
    const [, on] = LOOKS[name];
    return checkbox(name, words.looks[name], look(name) === on, on);
  });
  const sample = SAMPLE_CARDS.map((card) => el("div", { class: "face" }, drawFace(card)));
  const fields = [
    languages,
    choice("theme", words.theme, words.themes, look("theme")),
    el("div", { class: "sample large-index" }, ...sample),
    el("div", {}, ...switches),
  ];
  const settings = liveForm("settings", fields, (values) => {
    setLooks(values);
    if (values.language !== language) {
      switchLanguage();
      client.language = language;
      advise("");
      showSettings();
    }
    table.translate();
    showScore();
  });
  openDialog({ title: words.settings, body: [settings, note(words.aboutSettings)] });
}
