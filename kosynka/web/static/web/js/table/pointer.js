/** Taps and drags, by mouse, finger or pen. */

import { COLUMNS, FOUNDATIONS, isFoundation, isSamePlace } from "../../../client/rules.js";
import { session } from "../api/client.js";
import { table } from "./table.js";
/** @import { Pile } from "../../../client/index.js" */
/** @import { CardView } from "./card-view.js" */

const TAP_TOLERANCE_PX = 9;
const DOUBLE_CLICK_MS = 350;
const DOUBLE_TAP_TOLERANCE_PX = 30;
const MIN_OVERLAP = 0.25; // how much of a dragged card must be over a pile to drop on it

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {CardView} view
 * @property {{x: number, y: number}} start On the screen.
 * @property {{x: number, y: number}} corner Where the card was when it was pressed.
 * @property {boolean} isDrag
 */

export function followPointer() {
  const { root } = table;
  /** @type {Press | null} */
  let press = null;
  /** @type {{at: number, x: number, y: number, pile: Pile} | null} The last tap on a card. */
  let lastTap = null;
  /** @type {{at: number, x: number, y: number} | null} The last tap in a dialog. */
  let dialogTap = null;
  let isRepeatClick = false;
  let isClickHandled = false;

  function legalPiles() {
    const [first] = table.held;
    const { legalMoves } = session.getState();
    return legalMoves.filter(({ card }) => card && card === first?.card).map(({ to }) => to);
  }

  /**
   * The pile that a drop would choose: a legal one under the pointer, or else the legal one that
   * the card overlaps most, or else any pile under the pointer.
   * @param {Press} drag
   * @param {PointerEvent} event
   */
  function dropTarget(drag, event) {
    const legal = legalPiles();
    const { pile } = table.at(event.clientX, event.clientY);
    const pointed = pile && [...COLUMNS, ...FOUNDATIONS].includes(pile) ? pile : undefined;
    const exact = pointed && legal.find((place) => isSamePlace(pointed, place));
    if (exact) return exact;
    const { x, y } = cornerAt(drag, event);
    const { card, piles } = table.layout;
    /** @param {Pile} place */
    const overlap = (place) => {
      const box = piles[place];
      const across = Math.min(x + card.width, box.x + box.width) - Math.max(x, box.x);
      const down = Math.min(y + card.height, box.y + box.height) - Math.max(y, box.y);
      return (Math.max(across, 0) * Math.max(down, 0)) / (card.width * card.height);
    };
    if (pointed === drag.view.pile) return undefined;
    // Its top card is still being revealed, so the move cannot be checked yet.
    if (pointed && session.getState().piles[pointed].at(-1) === null) return pointed;
    const [nearest] = legal.sort((a, b) => overlap(b) - overlap(a));
    return nearest && overlap(nearest) >= MIN_OVERLAP ? nearest : pointed;
  }

  function release() {
    press = null;
    table.release();
    table.mark("legal", []);
    table.mark("aimed", []);
  }

  /** @param {CardView} view */
  function tap({ pile, card }) {
    session.tap(card ?? pile);
  }

  root.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || (press && !event.isPrimary) || isNear(dialogTap, event)) return;
    release();
    const { pile, view } = table.at(event.clientX, event.clientY);
    // Browsers count clicks but not touches. A repeated tap never plays a card that is still hidden.
    const isQuick = event.pointerType !== "mouse" && isNear(lastTap, event);
    isRepeatClick = lastTap?.pile === pile && (isQuick || view?.card === null);
    if (pile !== lastTap?.pile) lastTap = null;
    isClickHandled = pile !== undefined;
    if (pile === "stock") return session.draw();
    if (!view || !table.canLift(view) || session.game?.status !== "active") return;
    const start = { x: event.clientX, y: event.clientY };
    const corner = { x: view.x, y: view.y };
    press = { pointerId: event.pointerId, view, start, corner, isDrag: false };
  });

  // Players of other Klondikes double-click, and would play the card beneath as well.
  root.addEventListener("mousedown", (event) => {
    isRepeatClick ||= event.detail >= 2 && isNear(lastTap, event);
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const { view, start } = press;
    if (!press.isDrag) {
      if (Math.hypot(event.clientX - start.x, event.clientY - start.y) < TAP_TOLERANCE_PX) return;
    } else if (!table.held.length) {
      return release(); // the position changed during the drag
    }
    press.isDrag = true;
    const { x, y } = cornerAt(press, event);
    table.hold(table.viewsOf(view.pile).slice(view.index), x, y);
    const [legal, aimed] = [legalPiles(), dropTarget(press, event)];
    table.mark("legal", legal);
    table.mark("aimed", aimed && legal.includes(aimed) ? [aimed] : []);
  });

  addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const { view, isDrag } = press;
    const to = table.held.length ? dropTarget(press, event) : undefined;
    release();
    if (to && !(isFoundation(to) && isFoundation(view.pile))) {
      session.drag(view.card ?? view.pile, to);
    } else if (!isDrag) {
      // An ignored click is noted too, so that a third one is measured from the second.
      lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY, pile: view.pile };
      if (!isRepeatClick) tap(view);
    }
  });

  addEventListener("pointerup", ({ target, timeStamp, clientX, clientY }) => {
    const isInDialog = target instanceof Element && target.closest("dialog");
    if (isInDialog) dialogTap = { at: timeStamp, x: clientX, y: clientY };
  });

  addEventListener("pointercancel", (event) => event.pointerId === press?.pointerId && release());
  addEventListener("blur", release);
  addEventListener("keydown", ({ key }) => key === "Escape" && release());
  root.addEventListener("contextmenu", (event) => press && event.preventDefault());
  session.on("moved", () => table.mark("legal", legalPiles()));

  // A screen reader may send a click with no pointer events before it.
  addEventListener("pointerup", () => setTimeout(() => (isClickHandled = false)));
  root.addEventListener("click", ({ detail, target }) => {
    if (detail || isClickHandled || !(target instanceof HTMLElement)) return;
    const pile = target.closest("[data-pile]")?.getAttribute("data-pile");
    if (pile === "stock") return session.draw();
    const view = pile && table.viewsOf(pile).find(({ element }) => element === target);
    if (view && table.canLift(view)) tap(view);
  });
}

/**
 * Whether a press is close enough to a tap, in time and place, to make a double tap.
 * @param {{at: number, x: number, y: number} | null} tap
 * @param {MouseEvent} event
 */
function isNear(tap, { timeStamp, clientX, clientY }) {
  if (!tap || timeStamp - tap.at >= DOUBLE_CLICK_MS) return false;
  return Math.hypot(clientX - tap.x, clientY - tap.y) < DOUBLE_TAP_TOLERANCE_PX;
}

/**
 * @param {Press} drag
 * @param {PointerEvent} event
 */
function cornerAt({ start, corner }, { clientX, clientY }) {
  return { x: corner.x + clientX - start.x, y: corner.y + clientY - start.y };
}
