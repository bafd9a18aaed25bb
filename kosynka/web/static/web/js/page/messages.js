/** The line of text under the table, and what only screen readers hear. */

import { Problem } from "../api/http.js";
import { byId, el } from "./dom.js";

const READING_MS = 7000;
const KEPT_ANNOUNCEMENTS = 3;

/** @type {Map<string, string>} By who is waiting. */
const troubles = new Map();
let loss = { text: "", at: 0 };
let remark = { text: "", isAboutPosition: false, isUrgent: false };
let aside = "";
let timer = 0;

function show() {
  const line = byId("message");
  const trouble = troubles.get("token") ?? troubles.get("moves") ?? troubles.get("deal");
  const lines = [trouble, (!trouble || remark.isUrgent) && remark.text, !trouble && aside, loss.text];
  const text = lines.filter(Boolean).join(" ");
  if (line.textContent !== text) line.textContent = text;
  line.classList.toggle("trouble", Boolean(trouble || loss.text));
  // An open dialog covers the line, and may itself be waiting for the server.
  document.querySelector("dialog .trouble")?.replaceChildren(trouble ?? "");
}

/** @param {string} text Shown long enough to read. */
export function say(text) {
  advise(text);
  remark.isAboutPosition = false;
  timer = setTimeout(() => advise(""), READING_MS + text.length * 30);
}

/**
 * @param {string} text Shown until the position changes.
 * @param {boolean} [isUrgent] Shown beside a warning too.
 */
export function advise(text, isUrgent = false) {
  clearTimeout(timer);
  aside = "";
  remark = { text, isAboutPosition: true, isUrgent };
  show();
}

/** @param {string} text Advice that leaves in sight what has just been said. */
export function mention(text) {
  aside = text;
  show();
}

export function dropAdvice() {
  if (remark.isAboutPosition) advise("");
  else mention("");
}

/**
 * @param {string | null} text Shown over anything else, until null is given.
 * @param {"token" | "moves" | "deal"} [waiter]
 */
export function warn(text, waiter = "deal") {
  if (text) troubles.set(waiter, text);
  else troubles.delete(waiter);
  show();
}

/** @param {string} text Names moves that were not played. No other message replaces it. */
export function tellLoss(text) {
  loss = { text: `${loss.text} ${text}`.trim(), at: performance.now() };
  show();
}

/** The player has played on. A quick hand does so before the eye has read, so it must be old. */
export function dropLoss() {
  if (!loss.text || performance.now() - loss.at < READING_MS) return;
  loss = { text: "", at: 0 };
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
