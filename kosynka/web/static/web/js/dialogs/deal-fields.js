/** The fields that describe a deal. */

import { el } from "../page/dom.js";
import { words } from "../words/language.js";
import { note } from "./dialog.js";
import { choice, field } from "./fields.js";

const SCHEMES = {
  pysolfc: "PySolFC",
  kpatience: "KPatience",
  greenfelt: "Green Felt",
  solvitaire: "Solvitaire",
  "klondike-solver": "Klondike-Solver",
};

/** @param {number} chosen */
export const drawChoice = (chosen) =>
  choice("draw", words.draw, { 1: words.drawOne, 3: words.drawThree }, chosen);

/** @param {number | null | undefined} chosen With no limit its value is `any`. */
export function passesChoice(chosen) {
  /** @type {[string, string][]} */
  const limits = [1, 2, 3].map((count) => [String(count), words.passCount(count)]);
  return choice("passes", words.passes, [["any", words.noLimit], ...limits], chosen ?? "any");
}

/**
 * The score and the pass limit, folded away from a player who wants neither.
 * @param {{passes?: number, scoring?: string}} chosen
 */
export function optionFields({ passes, scoring }) {
  const [limit, about] = [passesChoice(passes), note()];
  const element = el(
    "details",
    { open: Boolean(passes || scoring) },
    el("summary", {}, words.options),
    el(
      "fieldset",
      {},
      choice("scoring", words.scoring, words.scorings, scoring ?? "none"),
      limit,
      about,
    ),
  );
  /** @param {Record<string, string>} values The form's. Returns these fields' part of an order. */
  function read(values) {
    const isVegas = values.scoring === "vegas";
    limit.hidden = isVegas;
    about.textContent = isVegas ? words.aboutVegas : "";
    return {
      scoring: values.scoring === "none" ? undefined : values.scoring,
      passes: (!isVegas && Number(values.passes)) || undefined,
    };
  }
  return { element, read };
}

/** A pasted deal, or a number with the program that it is from. The server reads both. */
export function deckFields() {
  const options = Object.entries(SCHEMES).map(([value, name]) => el("option", { value }, name));
  const select = el("select", { name: "scheme" }, ...options);
  const scheme = el("label", { class: "field" }, el("span", {}, words.numberedBy), select);
  const text = field("deck", words.deck, { rows: 3, spellcheck: "false" }, words.aboutDeck);
  /** @param {Record<string, string>} values The form's. */
  function read({ deck = "", scheme: name }) {
    // 156 digits are a whole deal, in MinimalKlondike's notation.
    const [, number] = deck.match(/^\s*[#№]?\s*((?:ms)?\d[\d\s,]{0,28})\s*$/i) ?? [];
    scheme.hidden = !number;
    return number ? `${name}:${number.replace(/[\s,]/g, "")}` : deck;
  }
  return { element: el("fieldset", { class: "deck" }, text, scheme), read };
}
