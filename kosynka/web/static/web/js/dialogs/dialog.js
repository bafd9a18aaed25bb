/** The one modal dialog that may be open, and the parts that dialogs are made of. */

import { el, fill, sprite } from "../page/dom.js";
import { explain, report } from "../page/messages.js";
import { words } from "../words/language.js";
import { onBack, reserveHistory } from "./back.js";
/** @import { Child } from "../page/dom.js" */

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {Child[]} body
 * @property {"wide" | "full" | "festive"} [look]
 * @property {() => void} [back] Reopens the dialog that this one came from.
 * @property {boolean} [isAboutTable] It closes when the game on the table changes.
 */

/** @typedef {{dialog: HTMLDialogElement, content: HTMLElement, life: AbortController}} Shown */

/** @type {Shown & {sheet: Sheet} | null} */
let current = null;
/** @type {WeakMap<Node, {top: number, focus: Element | null}>} By a body's first element. */
const places = new WeakMap();

/** Aborts when the dialog that is open now closes. */
export const dialogSignal = () => current?.life.signal ?? AbortSignal.abort();

export function closeDialog() {
  if (!current) return;
  const { dialog, content, life } = current;
  current = null;
  const place = { top: content.scrollTop, focus: document.activeElement };
  if (content.firstChild && dialog.open) places.set(content.firstChild, place);
  dialog.close();
  dialog.remove();
  life.abort();
}

export const closeTableDialog = () => current?.sheet.isAboutTable && closeDialog();

onBack(() => {
  const sheet = current?.sheet;
  if (sheet) (sheet.back ?? closeDialog)();
  return sheet !== undefined;
});

/** @param {Sheet} sheet One that is opened again with the same `body` is as it was left. */
export function openDialog(sheet) {
  const { title, body, look, back } = sheet;
  closeDialog();
  reserveHistory(back ? 2 : 1);
  const heading = el("h2", { id: "dialog-title" }, title);
  const content = el("div", { class: "content", tabindex: 0 }, ...body);
  const dialog = el(
    "dialog",
    { role: "dialog", "aria-labelledby": heading.id, class: look },
    el(
      "div",
      { class: "heading" },
      back && iconButton("back", words.back, back),
      heading,
      iconButton("close", words.close, closeDialog),
    ),
    el("p", { class: "trouble", "aria-live": "polite" }),
    content,
  );
  current = { sheet, dialog, content, life: new AbortController() };
  followWaysOut(dialog, back);
  ignoreOpeningClick(dialog);
  document.body.append(dialog);
  dialog.showModal();
  // A browser refuses `autofocus` in another site's frame.
  /** @type {HTMLElement} */ (content.querySelector("[data-autofocus]") ?? content).focus();
  const { top = 0, focus } = (content.firstChild && places.get(content.firstChild)) ?? {};
  if (focus instanceof HTMLElement && content.contains(focus)) focus.focus({ preventScroll: true });
  content.scrollTop = top;
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {Sheet["back"]} back
 */
function followWaysOut(dialog, back) {
  dialog.addEventListener("close", () => dialog === current?.dialog && closeDialog());
  // Android's Back comes as `cancel`, as Escape does.
  let isEscape = false;
  dialog.addEventListener("keydown", ({ key }) => (isEscape = key === "Escape"));
  dialog.addEventListener("cancel", () => (back && !isEscape ? back() : closeDialog()));
  // Both ends of the click must be outside: selecting text may well end there.
  let isPressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => (isPressedOutside = target === dialog));
  dialog.addEventListener("click", ({ target }) => {
    if (isPressedOutside && target === dialog) closeDialog();
  });
}

/** @param {HTMLDialogElement} dialog If a double click opened it, the second lands here unaimed. */
function ignoreOpeningClick(dialog) {
  let isAimedAt = false;
  /** @param {MouseEvent} event */
  function screen(event) {
    isAimedAt ||= event.detail < 2;
    if (isAimedAt) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  dialog.addEventListener("click", screen, { capture: true });
}

/**
 * @param {string} label
 * @param {() => void} act
 * @param {"primary" | "danger"} [look]
 */
export function button(label, act, look) {
  const element = el("button", { type: "button", class: look }, label);
  element.addEventListener("click", () => act());
  return element;
}

/**
 * @param {string} icon
 * @param {string} label
 * @param {() => void} act
 */
export function iconButton(icon, label, act) {
  return relabel(button(label, act), icon, label);
}

/**
 * @param {HTMLButtonElement} element
 * @param {string} icon
 * @param {string} label
 */
export function relabel(element, icon, label) {
  Object.assign(element, { className: "icon", ariaLabel: label, title: label });
  return fill(element, sprite(`icon-${icon}`));
}

/** @param {Child[]} buttons */
export const actions = (...buttons) => el("div", { class: "actions" }, ...buttons);

/** @param {Child[]} buttons They stay in sight, however long the dialog is. */
export const pinned = (...buttons) => el("div", { class: "actions pinned" }, ...buttons);

/** @param {Child[]} text */
export const note = (...text) => el("p", { class: "note" }, ...text);

/** @typedef {(closed: AbortSignal) => Promise<unknown>} Errand */

/** A place for a dialog's error, and a way to run requests that may fill it. */
export function errands() {
  const fault = el("p", { class: "fault", role: "alert" });
  let isBusy = false;
  /** @param {Errand} errand Ignored while another one runs. */
  async function run(errand) {
    if (isBusy) return;
    const content = fault.closest(".content");
    isBusy = true;
    fault.textContent = "";
    content?.classList.add("busy");
    try {
      await errand(dialogSignal());
    } catch (error) {
      // The player may have closed the dialog without waiting.
      if (fault.isConnected) fault.textContent = explain(error);
      else report(error);
    } finally {
      isBusy = false;
      content?.classList.remove("busy");
    }
  }
  /** @param {Errand} errand Its success closes the dialog. */
  const finish = (errand) =>
    run((closed) => errand(closed).then(() => fault.isConnected && closeDialog()));
  return { fault, run, finish };
}

/** @type {WeakMap<HTMLElement, object>} */
const latestLoads = new WeakMap();

/**
 * Fill an element from the server, with a way to try again. Only its latest load is shown.
 * @param {HTMLElement} element
 * @param {() => Promise<Child[]>} fetchContent
 */
export function load(element, fetchContent) {
  const loading = note(words.loading);
  latestLoads.set(fill(element, loading), loading);
  const retry = button(words.tryAgain, () => load(element, fetchContent));
  fetchContent()
    .catch((error) => [el("p", { class: "fault", role: "alert" }, explain(error)), retry])
    .then((content) => latestLoads.get(element) === loading && fill(element, ...content));
  return element;
}
