/** The line of text under the table, and the announcements that only screen readers get. */

import { Problem } from "../../../client/index.js";
import { fromNow } from "../words/format.js";
import { words } from "../words/language.js";
import { byId, el } from "./dom.js";
/** @import { Trouble } from "../../../client/index.js" */

const READING_MS = 7000;
const KEPT_ANNOUNCEMENTS = 3;

/** By source, the most important first. Only one is shown. */
const warnings = { token: "", session: "", dialog: "", opening: "", loading: "" };
let droppedMoves = { text: "", at: 0 };
let remark = { text: "", isAboutPosition: false, isUrgent: false };
let aside = "";
let timer = 0;

function show() {
  const line = byId("message");
  const warning = Object.values(warnings).find(Boolean);
  const parts = warning ? [warning, remark.isUrgent && remark.text] : [remark.text, aside];
  const text = [...parts, droppedMoves.text].filter(Boolean).join(" ");
  if (line.textContent !== text) line.textContent = text;
  line.classList.toggle("trouble", Boolean(warning || droppedMoves.text));
  // An open dialog covers the line, and may itself be waiting for the server.
  document.querySelector("dialog .trouble")?.replaceChildren(warning ?? "");
}

/** @param {string} text Shown for long enough to read it. */
export function say(text) {
  advise(text);
  remark.isAboutPosition = false;
  timer = setTimeout(() => advise(""), READING_MS + text.length * 30);
}

/**
 * @param {string} text Shown until the position changes.
 * @param {boolean} [isUrgent] Shown even beside a warning.
 */
export function advise(text, isUrgent = false) {
  clearTimeout(timer);
  aside = "";
  remark = { text, isAboutPosition: true, isUrgent };
  show();
}

/** @param {string} text Advice that is added after the current message, and does not replace it. */
export function mention(text) {
  aside = text;
  show();
}

export function clearAdvice() {
  if (remark.isAboutPosition) advise("");
  else mention("");
}

/**
 * @param {string | null} text Shown in place of other messages, until its source gives null.
 * @param {keyof typeof warnings} source
 */
export function warn(text, source) {
  if (warnings[source] === (text ?? "")) return;
  warnings[source] = text ?? "";
  show();
}

/** @param {string} text Names moves that were not played. No other message replaces it. */
export function showDroppedMoves(text) {
  droppedMoves = { text: `${droppedMoves.text} ${text}`.trim(), at: performance.now() };
  show();
}

/** A fast player moves on before reading the message, so it stays until they have had time. */
export function clearDroppedMoves() {
  if (!droppedMoves.text || performance.now() - droppedMoves.at < READING_MS) return;
  droppedMoves = { text: "", at: 0 };
  show();
}

/** @param {string} text */
export function announce(text) {
  const region = byId("announcements");
  // A new node each time, so that the same words twice are read twice.
  region.append(el("p", {}, text));
  if (region.children.length > KEPT_ANNOUNCEMENTS) region.firstElementChild?.remove();
}

/** @param {Trouble | null} trouble */
export function troubleText(trouble) {
  if (trouble?.kind === "throttled") return words.throttled(fromNow(trouble.waitMs));
  const { slow, reconnecting: offline, serverBusy: busy, serverFailing: failing } = words;
  return trouble && { slow, offline, busy, failing }[trouble.kind];
}

/**
 * The text for a failed request, or none for a cancelled one. Any other error is a bug.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return "";
  if (!(error instanceof Problem)) throw error;
  if (error.code === "signed_out") return words.signedOut;
  const fieldErrors = Object.values(error.errors).flat().join(" ");
  return fieldErrors || error.detail || (error.status ? words.serverFailed : words.noConnection);
}

/** @param {unknown} error */
export function report(error) {
  const text = explain(error);
  if (text) say(text);
}
