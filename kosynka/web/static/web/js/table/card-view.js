/** The element that shows one card. While it is face down, it stands for no card in particular. */

import { el, setAttributes } from "../page/dom.js";
import { drawFace } from "./faces.js";
/** @import { Card, Pile } from "../../../client/index.js" */

const TURN_MS = 200;
const IN_FLIGHT = 100; // added to z-index

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const mayAnimate = () => !reducedMotion.matches && !document.hidden;

export class CardView {
  /** @type {Card | null} */
  card = null;
  /** @type {Pile} */
  pile = "stock";
  index = 0;
  /** Its resting place on the table, also while it is still moving there. */
  x = 0;
  y = 0;
  #face = el("div", { class: "face" });
  #back = el("div", { class: "back" });
  /** Sized to the card's visible part, which is what a finger or a screen reader can reach. */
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

  /** A card that is being turned face down keeps its old face for the animation. */
  paint() {
    if (this.card) this.#face.replaceChildren(drawFace(this.card));
  }

  /** Where it is on the screen now, in mid-animation too. */
  screenPosition() {
    const { x, y } = this.element.getBoundingClientRect();
    return { x, y, pile: this.pile, z: this.index + 1 };
  }

  /**
   * Animate to its resting place, starting at the offset `dx`, `dy`.
   * @param {number} dx
   * @param {number} dy
   * @param {{delay?: number, fromZ?: number}} [flight] `fromZ` lifts it above other piles.
   */
  glide(dx, dy, { delay = 0, fromZ } = {}) {
    const isAirborne = this.element.getAnimations().some(({ id }) => id === "flight");
    this.stopAnimations();
    if (!mayAnimate() || (!dx && !dy)) return;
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

  stopAnimations() {
    this.element.getAnimations().forEach((animation) => animation.cancel());
  }

  shake() {
    if (!mayAnimate()) return;
    this.element.animate({ translate: ["0", "-5px", "5px", "-3px", "2px", "0"] }, 280);
  }
}
