/** The modal dialog, of which one is open at a time, and the parts that dialogs share. */

import { byId, el, fill, sprite } from "../page/dom.js";
import { explain, report } from "../page/messages.js";
import { words } from "../words/language.js";
/** @import { Child } from "../page/dom.js" */

/**
 * @typedef {object} DialogOptions
 * @property {string} title
 * @property {Child[]} body
 * @property {"wide" | "full" | "win"} [variant]
 * @property {(closed: AbortSignal) => void} [onShow] Also called when Back returns to it.
 * @property {boolean} [isStep] A step on the way to the next dialog, whose Back skips it.
 * @property {boolean} [closesWithGame] Close it when the game on the table changes.
 *
 * @typedef {DialogOptions & {scrollTop?: number, focus?: Element | null}} StackedDialog
 * @typedef {(closed: AbortSignal) => Promise<unknown>} Task
 */

const TAP_RUN_MS = 700;
const TAP_RUN_PX = 40;

/** @type {StackedDialog[]} The open dialog is last, after those that Back returns to. */
let stack = [];
/** @type {{dialog: HTMLDialogElement, content: HTMLElement, lifetime: AbortController} | null} */
let current = null;

/** Aborts when the open dialog closes. It is already aborted if none is open. */
export const dialogSignal = () => current?.lifetime.signal ?? AbortSignal.abort();

export const isDialogOpen = () => current !== null;

export function closeDialog() {
  if (!current) return;
  const { dialog, content, lifetime } = current;
  const view = { scrollTop: content.scrollTop, focus: document.activeElement };
  Object.assign(stack[stack.length - 1], view);
  [current, stack] = [null, []];
  dialog.close();
  dialog.remove();
  lifetime.abort();
}

/** The game has changed. Back must not return to a dialog whose buttons were for the old one. */
export function closeTableDialog() {
  if (stack.at(-1)?.closesWithGame) closeDialog();
  stack = stack.filter(({ closesWithGame }) => !closesWithGame);
}

/** Return to an earlier dialog, or close this one if there is none. */
export function goBack(levels = 1) {
  const parent = stack.at(-1 - levels);
  if (parent) pushDialog(parent, stack.slice(0, -1 - levels));
  else closeDialog();
}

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
  if (current) goBack();
  else history.back();
});

/** @param {DialogOptions} options It replaces any open dialog, with no way back. */
export const openDialog = (options) => pushDialog(options, []);

/**
 * @param {StackedDialog} options
 * @param {StackedDialog[]} [parents] Where Back leads: by default, to the dialog that is open now.
 */
export function pushDialog(options, parents = stack.filter(({ isStep }) => !isStep)) {
  closeDialog();
  stack = [...parents, options];
  reserveHistory(stack.length);
  const { title, body, variant, onShow, scrollTop = 0, focus } = options;
  const heading = el("h2", { id: "dialog-title" }, title);
  const content = el("div", { class: "content", tabindex: 0 }, ...body);
  const dialog = el(
    "dialog",
    { role: "dialog", "aria-labelledby": heading.id, class: variant },
    el(
      "div",
      { class: "heading" },
      parents.length > 0 && iconButton("back", words.back, goBack),
      heading,
      iconButton("close", words.close, closeDialog),
    ),
    el("p", { class: "trouble", "aria-live": "polite" }),
    el("p", { id: "dialog-error", class: "error", role: "alert" }),
    content,
  );
  current = { dialog, content, lifetime: new AbortController() };
  ignoreStrayClicks(dialog);
  listenForClose(dialog);
  document.body.append(dialog);
  dialog.showModal();
  // A browser refuses `autofocus` in another site's frame.
  /** @type {HTMLElement} */ (content.querySelector("[data-autofocus]") ?? content).focus();
  if (focus instanceof HTMLElement && content.contains(focus)) focus.focus({ preventScroll: true });
  content.scrollTop = scrollTop;
  onShow?.(current.lifetime.signal);
}

/** @param {HTMLDialogElement} dialog */
function listenForClose(dialog) {
  dialog.addEventListener("close", () => dialog === current?.dialog && closeDialog());
  // Both Escape and Android's Back fire `cancel`. Only Back returns to the previous dialog.
  let isEscape = false;
  dialog.addEventListener("keydown", ({ key }) => (isEscape = key === "Escape"));
  dialog.addEventListener("cancel", () => (isEscape ? closeDialog() : goBack()));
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

/** @param {string} text Shown under the open dialog's heading, which never scrolls away. */
export const showError = (text) => (byId("dialog-error").textContent = text);

/** @param {Task} task The open dialog shows its error. It is ignored while another one runs. */
export async function runTask(task) {
  if (!current || current.content.classList.contains("busy")) return;
  const { content, lifetime } = current;
  content.classList.add("busy");
  showError("");
  try {
    await task(lifetime.signal);
  } catch (error) {
    // The player may have closed the dialog without waiting.
    if (lifetime.signal.aborted) report(error);
    else showError(explain(error));
  } finally {
    content.classList.remove("busy");
  }
}

/** @param {Task} task The dialog closes if it succeeds. */
export const runAndClose = (task) =>
  runTask((closed) => task(closed).then(() => closed.aborted || closeDialog()));

/** @param {Task} task The previous dialog comes back if it succeeds. */
export const runAndGoBack = (task) =>
  runTask((closed) => task(closed).then(() => closed.aborted || goBack()));

/**
 * Ask before an action that cannot be taken back.
 * @param {string} title
 * @param {string} text
 * @param {() => void} act
 * @param {string} [label] The button's text.
 */
export function confirmAction(title, text, act, label = title) {
  const buttons = actions(button(words.back, goBack), button(label, act, "danger"));
  pushDialog({ title, body: [el("p", {}, text), buttons] });
}

/**
 * Fill an element with fetched content, or with the error and, if that can help, a retry button.
 * If loads of one element overlap, only the latest is shown.
 * @param {HTMLElement} element
 * @param {() => Promise<Child[]>} fetchContent
 */
export function load(element, fetchContent) {
  const loading = note(words.loading);
  fill(element, loading);
  const retry = button(words.tryAgain, () => load(element, fetchContent));
  fetchContent()
    .catch((error) => [
      el("p", { class: "error", role: "alert" }, explain(error)),
      ![404, 409].includes(error.status) && retry,
    ])
    .then((content) => element.contains(loading) && fill(element, ...content));
  return element;
}
