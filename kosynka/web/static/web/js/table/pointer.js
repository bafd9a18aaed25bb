/** Taps and drags, by mouse, finger or pen. */

import { COLUMNS, FOUNDATIONS, isFoundation } from "../game/piles.js";
import { isSamePlace, targetsOf } from "../game/rules.js";
/** @import { Pile } from "../api/types.js" */
/** @import { Play } from "../game/play.js" */
/** @import { Piece } from "./piece.js" */
/** @import { Table } from "./table.js" */

const TAP_SLOP_PX = 9;
const DOUBLE_CLICK_MS = 350;
const DOUBLE_TAP_SLOP_PX = 30;
const LEAST_OVERLAP = 0.25; // of a card's area, for a near miss to count

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {Piece} piece
 * @property {{x: number, y: number}} start On the screen.
 * @property {{x: number, y: number}} corner Where the card lay on the table.
 * @property {boolean} isDrag
 */

/**
 * @param {Table} table
 * @param {Play} play
 */
export function followPointer(table, play) {
  const { root } = table;
  /** @type {Press | null} */
  let press = null;
  /** @type {{at: number, x: number, y: number, pile: Pile} | null} Until another pile is pressed. */
  let tapped = null;
  /** @type {{at: number, x: number, y: number} | null} It may have closed the dialog. */
  let dialogTap = null;
  let isSecondClick = false;
  let isClickSpent = false;

  function legalPiles() {
    const [first] = table.held;
    return first?.card ? targetsOf(play.piles, first.pile, first.card) : [];
  }

  /**
   * The legal pile under the pointer, or the one most under the card, or any under the pointer.
   * @param {Press} drag
   * @param {PointerEvent} event
   */
  function aim(drag, event) {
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
    if (pointed === drag.piece.pile) return undefined;
    // Nobody knows yet what a card that is about to turn up would take.
    if (pointed && play.piles[pointed].at(-1) === null) return pointed;
    const [nearest] = legal.sort((a, b) => overlap(b) - overlap(a));
    return nearest && overlap(nearest) >= LEAST_OVERLAP ? nearest : pointed;
  }

  function release() {
    press = null;
    table.letGo();
    table.mark("legal", []);
    table.mark("aimed", []);
  }

  /** @param {Piece} piece */
  function tap({ pile, card }) {
    play.make({ kind: "card", from: pile, card });
  }

  root.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || (press && !event.isPrimary) || isNear(dialogTap, event)) return;
    release();
    const { pile, piece } = table.at(event.clientX, event.clientY);
    // A finger's taps are not counted for us. However slow the second, it plays no unseen card.
    const isQuick = event.pointerType !== "mouse" && isNear(tapped, event);
    isSecondClick = tapped?.pile === pile && (isQuick || piece?.card === null);
    if (pile !== tapped?.pile) tapped = null;
    isClickSpent = pile !== undefined;
    if (pile === "stock") return play.make({ kind: "draw" });
    if (!piece || !table.canLift(piece) || play.game?.status !== "active") return;
    const start = { x: event.clientX, y: event.clientY };
    const corner = { x: piece.x, y: piece.y };
    press = { pointerId: event.pointerId, piece, start, corner, isDrag: false };
  });

  // Players of other Klondikes double-click, and would play the card beneath as well.
  root.addEventListener("mousedown", (event) => {
    isSecondClick ||= event.detail === 2 && isNear(tapped, event);
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const { piece, start } = press;
    if (!press.isDrag) {
      if (Math.hypot(event.clientX - start.x, event.clientY - start.y) < TAP_SLOP_PX) return;
    } else if (!table.held.length) {
      return release(); // the card has moved under the player's hand
    }
    press.isDrag = true;
    const { x, y } = cornerAt(press, event);
    table.hold(table.piecesOf(piece.pile).slice(piece.index), x, y);
    const [legal, aimed] = [legalPiles(), aim(press, event)];
    table.mark("legal", legal);
    table.mark("aimed", aimed && legal.includes(aimed) ? [aimed] : []);
  });

  addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const { piece, isDrag } = press;
    const to = table.held.length ? aim(press, event) : undefined;
    release();
    if (to && !(isFoundation(to) && isFoundation(piece.pile))) {
      play.make({ kind: "card", from: piece.pile, card: piece.card, to });
    } else if (!isDrag && !isSecondClick) {
      tapped = { at: event.timeStamp, x: event.clientX, y: event.clientY, pile: piece.pile };
      tap(piece);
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
  play.on("moved", () => table.mark("legal", legalPiles()));

  // A screen reader's click may come with no pointer before it.
  addEventListener("pointerup", () => setTimeout(() => (isClickSpent = false)));
  root.addEventListener("click", ({ detail, target }) => {
    if (detail || isClickSpent || !(target instanceof HTMLElement)) return;
    const pile = target.closest("[data-pile]")?.getAttribute("data-pile");
    if (pile === "stock") return play.make({ kind: "draw" });
    const piece = pile && table.piecesOf(pile).find(({ element }) => element === target);
    if (piece && table.canLift(piece)) tap(piece);
  });
}

/**
 * Whether a press follows a tap closely enough, in time and place, to be its double.
 * @param {{at: number, x: number, y: number} | null} tap
 * @param {MouseEvent} event
 */
function isNear(tap, { timeStamp, clientX, clientY }) {
  if (!tap || timeStamp - tap.at >= DOUBLE_CLICK_MS) return false;
  return Math.hypot(clientX - tap.x, clientY - tap.y) < DOUBLE_TAP_SLOP_PX;
}

/**
 * @param {Press} drag
 * @param {PointerEvent} event
 */
function cornerAt({ start, corner }, { clientX, clientY }) {
  return { x: corner.x + clientX - start.x, y: corner.y + clientY - start.y };
}
