/** One of the 52 pieces of card on the table. It has no identity while it lies face down. */

import { el, setAttributes } from "../page/dom.js";
import { drawFace } from "./faces.js";
import { mayMove } from "./motion.js";
/** @import { Card, Pile } from "../api/types.js" */

const TURN_MS = 200;
const IN_FLIGHT = 100; // added to z-index

export class Piece {
  /** @type {Card | null} */
  card = null;
  /** @type {Pile} */
  pile = "stock";
  index = 0;
  /** Its place on the table, whatever it is doing on the way there. */
  x = 0;
  y = 0;
  #face = el("div", { class: "face" });
  #back = el("div", { class: "back" });
  /** As large as the part that shows, which is what a finger or a screen reader can reach. */
  element = el("div", { class: "card" }, this.#back, this.#face);

  /**
   * @param {Card | null} card
   * @param {number | null} delay Null for no animation.
   */
  turn(card, delay) {
    if (card === this.card) return;
    const flips = !card !== !this.card;
    this.card = card;
    setAttributes(this.element, { "data-card": card });
    this.paint();
    const [shown, hidden] = card ? [this.#face, this.#back] : [this.#back, this.#face];
    for (const side of [shown, hidden]) side.getAnimations().forEach((turn) => turn.cancel());
    if (!flips || delay === null) return;
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration: TURN_MS, delay, fill: "backwards" };
    const [flat, edge] = ["scaleX(1)", "scaleX(0)"];
    hidden.animate({ transform: [flat, edge, edge] }, timing);
    shown.animate({ transform: [edge, edge, flat] }, timing);
  }

  /** A card that is turning over keeps its face. */
  paint() {
    if (this.card) this.#face.replaceChildren(drawFace(this.card));
  }

  /** Where it is on the screen at this moment. */
  sighting() {
    const { x, y } = this.element.getBoundingClientRect();
    return { x, y, pile: this.pile, z: this.index + 1 };
  }

  /**
   * Glide to its place from `dx` and `dy` away.
   * @param {number} dx
   * @param {number} dy
   * @param {{delay?: number, fromZ?: number}} [flight] With `fromZ`, it passes over other piles.
   */
  glide(dx, dy, { delay = 0, fromZ } = {}) {
    const isAirborne = this.element.getAnimations().some(({ id }) => id === "flight");
    this.halt();
    if (!mayMove() || (!dx && !dy)) return;
    const duration = Math.min(150 + Math.hypot(dx, dy) / 4, 290);
    this.element.animate(
      { transform: [`translate(${dx}px, ${dy}px)`, "none"] },
      { duration, delay, fill: "backwards", easing: "cubic-bezier(.25, .7, .3, 1)" },
    );
    if (fromZ === undefined && !isAirborne) return;
    const zIndex = IN_FLIGHT + this.index;
    this.element.animate(
      [{ zIndex: delay ? fromZ : zIndex }, { zIndex, offset: 0.01 }, { zIndex }],
      { id: "flight", duration, delay, fill: "backwards" },
    );
  }

  halt() {
    this.element.getAnimations().forEach((animation) => animation.cancel());
  }

  shake() {
    if (!mayMove()) return;
    this.element.animate({ translate: ["0", "-5px", "5px", "-3px", "2px", "0"] }, 280);
  }
}
