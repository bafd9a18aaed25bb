/** The modal dialog, of which one is open at a time, and the parts that dialogs share. */

import { el, fill, sprite } from "../page/dom.js";
import { explain, report } from "../page/messages.js";
import { words } from "../words/language.js";
/** @import { Child } from "../page/dom.js" */

/**
 * @typedef {object} DialogOptions
 * @property {string} title
 * @property {Child[]} body
 * @property {"wide" | "full" | "win"} [variant]
 * @property {() => void} [back] Reopens the dialog that this one came from.
 * @property {boolean} [closesWithGame] Close it when the game on the table changes.
 */

/** @typedef {{dialog: HTMLDialogElement, content: HTMLElement, lifetime: AbortController}} OpenDialog */

const TAP_RUN_MS = 700;
const TAP_RUN_PX = 40;

/** @type {OpenDialog & {options: DialogOptions} | null} */
let current = null;
/**
 * The scroll position and focus of closed dialogs, keyed by the first element of their body.
 * @type {WeakMap<Node, {top: number, focus: Element | null}>}
 */
const savedViews = new WeakMap();

/** Aborts when the open dialog closes. It is already aborted if none is open. */
export const dialogSignal = () => current?.lifetime.signal ?? AbortSignal.abort();

export function closeDialog() {
  if (!current) return;
  const { dialog, content, lifetime } = current;
  current = null;
  const view = { top: content.scrollTop, focus: document.activeElement };
  if (content.firstChild && dialog.open) savedViews.set(content.firstChild, view);
  dialog.close();
  dialog.remove();
  lifetime.abort();
}

export const closeTableDialog = () => current?.options.closesWithGame && closeDialog();

/** @returns {number} Each level of dialogs has a history entry, so that Back can close it. */
const historyDepth = () => history.state?.dialogs ?? 0;
let lastDepth = historyDepth();

/** @param {number} levels */
function reserveHistory(levels) {
  if (!history.state) history.replaceState({ dialogs: 0 }, "");
  while (historyDepth() < levels) history.pushState({ dialogs: historyDepth() + 1 }, "");
  lastDepth = historyDepth();
}

// A dialog that is closed by a button leaves its entry behind, because `history.back()` is
// asynchronous and would race with the next dialog. Back skips those leftover entries.
addEventListener("popstate", ({ state }) => {
  const isBack = state !== null && historyDepth() < lastDepth;
  lastDepth = historyDepth();
  if (!isBack) return;
  if (current) (current.options.back ?? closeDialog)();
  else history.back();
});

/** @param {DialogOptions} options Reopening the same `body` restores its scroll and focus. */
export function openDialog(options) {
  const { title, body, variant, back } = options;
  closeDialog();
  reserveHistory(back ? 2 : 1);
  const heading = el("h2", { id: "dialog-title" }, title);
  const content = el("div", { class: "content", tabindex: 0 }, ...body);
  const dialog = el(
    "dialog",
    { role: "dialog", "aria-labelledby": heading.id, class: variant },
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
  current = { options, dialog, content, lifetime: new AbortController() };
  ignoreStrayClicks(dialog);
  listenForClose(dialog, back);
  document.body.append(dialog);
  dialog.showModal();
  // A browser refuses `autofocus` in another site's frame.
  /** @type {HTMLElement} */ (content.querySelector("[data-autofocus]") ?? content).focus();
  const { top = 0, focus } = (content.firstChild && savedViews.get(content.firstChild)) ?? {};
  if (focus instanceof HTMLElement && content.contains(focus)) focus.focus({ preventScroll: true });
  content.scrollTop = top;
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {DialogOptions["back"]} back
 */
function listenForClose(dialog, back) {
  dialog.addEventListener("close", () => dialog === current?.dialog && closeDialog());
  // Both Escape and Android's Back fire `cancel`. Only Back returns to the previous dialog.
  let isEscape = false;
  dialog.addEventListener("keydown", ({ key }) => (isEscape = key === "Escape"));
  dialog.addEventListener("cancel", () => (back && !isEscape ? back() : closeDialog()));
  // The press must start on the backdrop too, or dragging to select text could close the dialog.
  let isPressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => (isPressedOutside = target === dialog));
  dialog.addEventListener("click", ({ target }) => {
    if (isPressedOutside && target === dialog) closeDialog();
  });
}

/** @type {PointerEvent | null} The latest of a run of quick taps that began on the table. */
let tableTap = null;

/** @param {PointerEvent} event */
function trackTableTaps(event) {
  const { target, timeStamp, x, y } = event;
  const continuesRun =
    tableTap &&
    timeStamp - tableTap.timeStamp < TAP_RUN_MS &&
    Math.hypot(x - tableTap.x, y - tableTap.y) < TAP_RUN_PX;
  const isOnTable = target instanceof Element && target.closest("#table");
  tableTap = isOnTable || continuesRun ? event : null;
}
addEventListener("pointerdown", trackTableTaps, { capture: true });

/**
 * Ignore clicks that were meant for what the dialog now covers: the rest of the double click that
 * opened it, or more quick taps on the stock.
 * @param {HTMLDialogElement} dialog
 */
function ignoreStrayClicks(dialog) {
  let hasOwnClick = false;
  /** @param {MouseEvent} event Its `detail` is 0 from a keyboard. */
  function filterClick(event) {
    const isTableTap = tableTap && event.timeStamp - tableTap.timeStamp < TAP_RUN_MS;
    hasOwnClick ||= event.detail === 0 || (event.detail === 1 && !isTableTap);
    if (hasOwnClick) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  dialog.addEventListener("click", filterClick, { capture: true });
}

/**
 * @param {string} label
 * @param {() => void} act
 * @param {"primary" | "danger" | "link"} [variant]
 */
export function button(label, act, variant) {
  const element = el("button", { type: "button", class: variant }, label);
  element.addEventListener("click", () => act());
  return element;
}

/**
 * @param {string} icon
 * @param {string} label
 * @param {() => void} act
 */
export function iconButton(icon, label, act) {
  return setIcon(button(label, act), icon, label);
}

/**
 * @param {HTMLButtonElement} element
 * @param {string} icon
 * @param {string} label
 */
export function setIcon(element, icon, label) {
  Object.assign(element, { className: "icon", ariaLabel: label, title: label });
  return fill(element, sprite(`icon-${icon}`));
}

/** @param {Child[]} buttons */
export const actions = (...buttons) => el("div", { class: "actions" }, ...buttons);

/** @param {Child[]} buttons They stay at the bottom while the dialog scrolls. */
export const stickyActions = (...buttons) => el("div", { class: "actions sticky" }, ...buttons);

/** @param {Child[]} text */
export const note = (...text) => el("p", { class: "note" }, ...text);

/** @param {Child[]} text */
export const caution = (...text) => el("p", { class: "caution" }, ...text);

/** @typedef {(closed: AbortSignal) => Promise<unknown>} Task */

/** Runs a dialog's requests one at a time, and shows their errors in `errorLine`. */
export function taskRunner() {
  const errorLine = el("p", { class: "error", role: "alert" });
  let isBusy = false;
  /** @param {Task} task Ignored while another task is running. */
  async function run(task) {
    if (isBusy) return;
    const content = errorLine.closest(".content");
    isBusy = true;
    errorLine.textContent = "";
    content?.classList.add("busy");
    try {
      await task(dialogSignal());
    } catch (error) {
      // The player may have closed the dialog without waiting.
      if (errorLine.isConnected) errorLine.textContent = explain(error);
      else report(error);
    } finally {
      isBusy = false;
      content?.classList.remove("busy");
    }
  }
  /** @param {Task} task The dialog closes if it succeeds. */
  const runAndClose = (task) =>
    run((closed) => task(closed).then(() => errorLine.isConnected && closeDialog()));
  return { errorLine, run, runAndClose };
}

/**
 * Ask before an action that cannot be taken back.
 * @param {{title: string, text: string, action?: string, back: () => void}} question
 * @param {Task} task
 */
export function confirmAction({ title, text, action = title, back }, task) {
  const { errorLine, run } = taskRunner();
  const confirm = button(action, () => run(task), "danger");
  const body = [el("p", {}, text), errorLine, actions(button(words.back, back), confirm)];
  openDialog({ title, body, back });
}

/** @type {WeakMap<HTMLElement, object>} */
const latestLoads = new WeakMap();

/**
 * Fill an element with fetched content, or with the error and a retry button. If loads of one
 * element overlap, only the latest is shown.
 * @param {HTMLElement} element
 * @param {() => Promise<Child[]>} fetchContent
 */
export function load(element, fetchContent) {
  const loading = note(words.loading);
  latestLoads.set(fill(element, loading), loading);
  const retry = button(words.tryAgain, () => load(element, fetchContent));
  fetchContent()
    .catch((error) => [el("p", { class: "error", role: "alert" }, explain(error)), retry])
    .then((content) => latestLoads.get(element) === loading && fill(element, ...content));
  return element;
}
