/** The form fields that describe a deal. */

import { call, Problem } from "../api/client.js";
import { recall, remember } from "../page/browser.js";
import { el } from "../page/dom.js";
import { explain } from "../page/messages.js";
import { words } from "../words/language.js";
import { drawName, PROGRAMS } from "../words/names.js";
import { note } from "./dialog.js";
import { choice, field, folded } from "./fields.js";

const TYPING_PAUSE_MS = 400;

/** @param {number} chosen */
export const drawChoice = (chosen) =>
  choice("draw", words.draw, { 1: words.drawOne, 3: words.drawThree }, chosen);

/**
 * @param {number | null | undefined} chosen
 * @param {(number | null)[]} [limits] Null is no limit, whose value is `any`.
 */
export function passesChoice(chosen, limits = [null, 1, 2, 3]) {
  /** @type {[string, string][]} */
  const labels = limits.map((n) => (n ? [String(n), words.passCount(n)] : ["any", words.noLimit]));
  return choice("passes", words.passes, labels, chosen ?? "any");
}

/** @param {string | undefined} chosen */
export function difficultyChoice(chosen) {
  const levels = { any: words.anyDifficulty, ...words.difficulties };
  return choice("difficulty", words.difficulty, levels, chosen ?? "any");
}

/**
 * Only winnable deals with unlimited passes are graded by difficulty.
 * @param {string} kind
 * @param {{passes?: number, scoring?: string}} options
 */
export const hasDifficulty = (kind, { passes, scoring }) =>
  kind === "winnable" && !passes && scoring !== "vegas";

/**
 * The score and the pass limit, folded away from a player who wants neither.
 * @param {{passes?: number | null, scoring?: string}} chosen
 */
export function optionFields({ passes, scoring }) {
  const [limit, about] = [passesChoice(passes), note()];
  const scorings = choice("scoring", words.scoring, words.scorings, scoring ?? "none");
  /** @param {Record<string, string>} values The form's. Returns these fields of the request. */
  function read(values) {
    const isVegas = values.scoring === "vegas";
    limit.hidden = isVegas;
    about.textContent = isVegas ? words.aboutVegas : "";
    return {
      scoring: values.scoring === "none" ? undefined : values.scoring,
      passes: (!isVegas && Number(values.passes)) || undefined,
    };
  }
  const isOpen = Boolean(passes || scoring);
  return { element: folded(words.options, isOpen, scorings, limit, about), read };
}

/**
 * A pasted deal, or a number with the program that it is from. The server reads both.
 * @param {(rules: {draw: number | null, passes: number | null}) => void} onRules
 *   Called once for each text that names a draw or a pass limit, as a saved game does.
 */
export function deckFields(onRules) {
  const options = Object.entries(PROGRAMS).map(([value, name]) =>
    el("option", { value, selected: value === recall("program") }, name),
  );
  const select = el("select", {}, ...options);
  select.addEventListener("change", () => remember("program", select.value));
  const program = el("label", { class: "field" }, el("span", {}, words.numberedBy), select);
  const text = field("deck", words.deck, { rows: 3, spellcheck: "false" }, words.aboutDeck);
  const [textarea] = text.getElementsByTagName("textarea");
  const rulesRead = el("p", { class: "caution", role: "status" });
  let checkedText = "";
  let timer = 0;

  /** The request's `deck`. */
  function read() {
    // Longer strings of digits are no number: 156 are a whole deal in MinimalKlondike's notation.
    const [, number] = textarea.value.match(/^\s*[#№]?\s*((?:ms)?\d[\d\s,]{0,28})\s*$/i) ?? [];
    program.hidden = !number;
    return number ? `${select.value}:${number.replace(/[\s,]/g, "")}` : textarea.value;
  }

  /** Ask the server which rules the text names, unless that is known already. */
  async function checkRules() {
    const deck = read();
    if (deck === checkedText || !deck.trim()) return;
    const { draw, passes } = await call("POST", "decks/read/", { body: { deck } }).catch(
      (error) => {
        // Text that is no deal may be half typed. Dealing it shows the error.
        if (error instanceof Problem && error.status === 400) return {};
        throw error;
      },
    );
    if (deck !== read() || deck === checkedText) return;
    checkedText = deck;
    const names = [draw && drawName(draw), passes && words.passCount(passes)].filter(Boolean);
    if (!names.length) return;
    rulesRead.textContent = words.rulesRead(names.join(", ").toLowerCase());
    onRules({ draw, passes });
  }

  textarea.addEventListener("input", () => {
    checkedText = rulesRead.textContent = "";
    clearTimeout(timer);
    timer = setTimeout(() => checkRules().catch(explain), TYPING_PAUSE_MS);
  });
  return { element: el("fieldset", { class: "deck" }, text, program, rulesRead), read, checkRules };
}
