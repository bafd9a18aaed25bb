/** The line of text under the table, and what only screen readers hear. */

import { Problem } from "../api/http.js";
import { byId, el } from "./dom.js";

const READING_MS = 7000;
const KEPT_ANNOUNCEMENTS = 3;

/** @type {string | null} */
let trouble = null;
let remark = { text: "", isAboutPosition: false };
let timer = 0;

function show() {
  const line = byId("message");
  const text = trouble ?? remark.text;
  if (line.textContent !== text) line.textContent = text;
  line.classList.toggle("trouble", trouble !== null);
  // An open dialog covers the line, and may itself be waiting for the server.
  document.querySelector("dialog .trouble")?.replaceChildren(trouble ?? "");
}

/** @param {string} text Shown long enough to read. */
export function say(text) {
  advise(text);
  remark.isAboutPosition = false;
  timer = setTimeout(() => advise(""), READING_MS + text.length * 30);
}

/** @param {string} text Shown until the position changes. */
export function advise(text) {
  clearTimeout(timer);
  remark = { text, isAboutPosition: true };
  show();
}

export function dropAdvice() {
  if (remark.isAboutPosition) advise("");
}

/** @param {string | null} text Shown over anything else, until null is given. */
export function warn(text) {
  trouble = text;
  show();
}

/** @param {string} text */
export function announce(text) {
  const region = byId("announcements");
  // A new node each time, so that the same words twice are read twice.
  region.append(el("p", {}, text));
  if (region.children.length > KEPT_ANNOUNCEMENTS) region.firstElementChild?.remove();
}

/**
 * The text for a failed request; none for one that was called off. Anything else is a bug.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof Problem) return error.explanation;
  if (error instanceof DOMException && error.name === "AbortError") return "";
  throw error;
}

/** @param {unknown} error */
export function report(error) {
  const text = explain(error);
  if (text) say(text);
}
