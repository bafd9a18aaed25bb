/** Keyboard shortcuts, and moving the focus between cards with the arrows. */

import { COLUMNS, TOP_ROW } from "../../../client/rules.js";
import { session } from "../api/client.js";
import { byId } from "../page/dom.js";
import { table } from "./table.js";

const ABOVE_COLUMNS = ["fC", "fD", "fH", "fS", "waste", "waste", "stock"];

/**
 * The key's Latin letter or digit. In a layout such as Russian, that of the same key in QWERTY.
 * @param {KeyboardEvent} event
 */
function keyOf({ key = "", code = "" }) {
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  const isPunctuation = /^[!-~]$/.test(key) && code.startsWith("Key"); // as in Dvorak
  return (!isPunctuation && code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase()) || key;
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function shortcut(event) {
  const key = keyOf(event);
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return () => (event.shiftKey ? session.redo() : session.undo());
    return key === "y" && event.ctrlKey ? () => session.redo() : undefined;
  }
  // A button that was reached by Tab is pressed by Space, as usual.
  if (key === " " && !(event.target instanceof HTMLButtonElement)) {
    return () => session.draw();
  }
  if (key === "h") return () => byId("hint").click();
  if (key === "c") return () => session.collect();
  if (key === "n") return () => byId("new").click();
  return cardKey(key);
}

/** @param {string} key */
function cardKey(key) {
  const focus = table.focused();
  if (focus?.pile === "stock" && key === "Enter") return () => session.draw();
  if (!focus?.view) return undefined;
  const what = focus.view.card ?? focus.view.pile;
  if (key === "Enter") return () => session.tap(what);
  const to = key === "f" ? "f" : COLUMNS.find((pile) => pile === `t${key}`);
  return to ? () => session.drag(what, to) : undefined;
}

/** @param {string} arrow */
function neighbour(arrow) {
  const { pile, view } = table.focused() ?? {};
  if (!pile) return table.focusTargets("t1").at(-1);
  const targets = table.focusTargets(pile);
  const at = targets.findIndex((target) => target === view?.element);
  const above = table.layout.isLeftHanded ? [...ABOVE_COLUMNS].reverse() : ABOVE_COLUMNS;
  const order = [...new Set(above), ...COLUMNS];
  /** @param {number} by */
  const beside = (by) => order[(order.indexOf(pile) + by + order.length) % order.length];
  if (arrow === "ArrowLeft") return table.focusTargets(beside(-1)).at(-1);
  if (arrow === "ArrowRight") return table.focusTargets(beside(1)).at(-1);
  if (TOP_ROW.includes(pile)) {
    const below = COLUMNS[above.lastIndexOf(pile)];
    return arrow === "ArrowDown" ? table.focusTargets(below)[0] : undefined;
  }
  if (arrow === "ArrowDown") return targets[at + 1];
  return targets[at - 1] ?? table.focusTargets(above[COLUMNS.indexOf(pile)]).at(-1);
}

export function followKeys() {
  addEventListener("keydown", (event) => {
    // All text fields are in dialogs, so this also leaves typing alone.
    if (event.altKey || document.querySelector("dialog[open]")) return;
    if (event.key?.startsWith("Arrow") && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      neighbour(event.key)?.focus();
      return;
    }
    const act = shortcut(event);
    if (!act) return;
    event.preventDefault();
    // A key that is held down must not run ahead of the server.
    if (!(event.repeat && session.getState().pending.length)) act();
  });

  // A click must not focus a button, or Space would press that button instead of drawing.
  addEventListener("mousedown", (event) => {
    const { target } = event;
    if (!(target instanceof Element) || target.closest("dialog")) return;
    if (!target.closest("button, .table")) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}
