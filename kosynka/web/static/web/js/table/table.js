/** Draws the piles, and animates cards from one position to the next. Replays use it too. */

import {
  COLUMNS,
  isColumn,
  isFoundation,
  PILES,
  placeCards,
  UNDEALT,
} from "../../../client/rules.js";
import { byId, el, setAttributes, sprite } from "../page/dom.js";
import { cardName, pileSummary } from "../words/names.js";
import { CardView, mayAnimate } from "./card-view.js";
import { layOut, spread } from "./layout.js";
/** @import { Card, Pile, Piles, Step } from "../../../client/index.js" */
/** @import { Box } from "./layout.js" */

/** @typedef {(place: {pile: Pile, index: number, card: Card | null}) => number} Delays */

const DEAL_INTERVAL_MS = 14;
const STEP_INTERVAL_MS = 70;
const LONGEST_SEQUENCE_MS = 1800;

export class Table {
  piles = UNDEALT;
  /** @type {CardView[]} The cards that are being dragged. */
  held = [];
  /** @type {number | null} Shown on the stock with the next position; null with no limit. */
  turnOversLeft = null;
  #draw = 1;
  #isPlayable;
  #views = Array.from({ length: 52 }, () => new CardView());
  #elements = Object.fromEntries(PILES.map((pile) => [pile, pileElement(pile)]));

  /**
   * @param {HTMLElement} root
   * @param {{isPlayable: boolean}} options
   */
  constructor(root, { isPlayable }) {
    this.root = root;
    this.#isPlayable = isPlayable;
    root.append(...Object.values(this.#elements));
    this.layout = layOut(0, 0, 1, false);
    this.refresh();
    new ResizeObserver(() => this.refresh()).observe(root);
  }

  translate() {
    this.#views.forEach((view) => view.paint());
    this.refresh();
  }

  /** Lay everything out again, for a new size or new settings. */
  refresh() {
    const { root } = this;
    const isSideways = getComputedStyle(root).getPropertyValue("--sideways").trim() === "1";
    this.layout = layOut(root.clientWidth, root.clientHeight, this.#draw, isSideways);
    root.style.setProperty("--card-width", `${this.layout.card.width}px`);
    root.style.setProperty("--card-height", `${this.layout.card.height}px`);
    root.style.setProperty("--side-panel", `${this.layout.sidePanel}px`);
    root.classList.toggle("sideways", isSideways);
    root.classList.toggle("large-index", this.layout.hasLargeIndex);
    for (const pile of PILES) position(this.#elements[pile], this.layout.piles[pile]);
    this.#arrange(null);
  }

  /**
   * Show another game.
   * @param {Piles} piles
   * @param {number} draw
   * @param {boolean} isFresh Deal the cards out, row by row.
   */
  set(piles, draw, isFresh) {
    this.release();
    this.#views.forEach((view) => view.stopAnimations());
    this.#draw = draw;
    this.piles = isFresh ? UNDEALT : piles;
    this.refresh();
    this.piles = piles;
    this.#arrange(({ pile, index }) => {
      const dealtBefore = 7 * index - (index * (index + 1)) / 2 + COLUMNS.indexOf(pile);
      return isFresh && isColumn(pile) ? dealtBefore * DEAL_INTERVAL_MS : 0;
    });
  }

  /**
   * The DOM changes at once. `steps` set the order in which the cards are animated.
   * @param {Piles} piles
   * @param {Step[]} [steps]
   */
  show(piles, steps = []) {
    const played = steps.filter(({ from, to }) => from !== "stock" && to !== "stock");
    const pace = Math.min(STEP_INTERVAL_MS, LONGEST_SEQUENCE_MS / played.length);
    const delays = new Map(played.flatMap(({ cards }, at) => cards.map((c) => [c, at * pace])));
    this.piles = piles;
    this.#arrange(({ card }) => delays.get(card ?? "") ?? 0);
  }

  /** Resolves when the cards now moving have landed. */
  animationsFinished() {
    const glides = this.#views.flatMap(({ element }) => element.getAnimations());
    return Promise.allSettled(glides.map(({ finished }) => finished));
  }

  /** @param {Delays | null} delays Null for no animation. */
  #arrange(delays) {
    const focus = this.focused();
    const origin = this.root.getBoundingClientRect();
    const boxes = Object.fromEntries(
      PILES.map((pile) => [pile, spread(this.layout, pile, this.piles[pile])]),
    );
    const previous = this.#views.map(({ card, pile, index }, key) => ({ key, card, pile, index }));
    // Bottom cards first, since each element is put after the one beneath it.
    const places = placeCards(this.piles, previous)
      .map((place) => ({ ...place, view: this.#views[place.key] }))
      .sort((a, b) => a.index - b.index);
    const screenPositions = places.map(({ view }) => view.screenPosition());
    if (places.some(({ view, pile }) => view.pile !== pile && this.held.includes(view))) {
      this.release();
    }
    places.forEach((place, at) => {
      const { view, pile, index, card } = place;
      const [box, seen] = [boxes[pile][index], screenPositions[at]];
      const [x, y] = [this.layout.piles[pile].x + box.x, this.layout.piles[pile].y + box.y];
      const hasMoved = x !== view.x || y !== view.y;
      const delay = delays && mayAnimate() ? delays(place) : null;
      Object.assign(view, { pile, index, x, y });
      view.turn(card, delay);
      this.#place(view, box);
      if (!hasMoved || this.held.includes(view)) return;
      if (delay === null) return view.stopAnimations();
      const flight = { delay, fromZ: seen.pile === pile ? undefined : seen.z };
      view.glide(seen.x - origin.x - x, seen.y - origin.y - y, flight);
    });
    PILES.forEach((pile) => this.#describe(pile));
    if (focus) this.#keepFocus(focus);
  }

  /**
   * @param {CardView} view
   * @param {Box} box
   */
  #place(view, box) {
    const { element, pile, index, card } = view;
    const { children } = this.#elements[pile];
    // The first child is the pile's slot.
    if (children[index + 1] !== element) children[index].after(element);
    position(element, box);
    element.style.zIndex = String(index + 1);
    const depth = this.piles[pile].length - 1 - index;
    const isInSight = isColumn(pile) || depth < (pile === "waste" ? this.#draw : 1);
    const isNamed = card !== null && isInSight;
    const isButton = isNamed && this.#isPlayable && this.canLift(view);
    element.classList.toggle("fanned", box.width < this.layout.card.width);
    element.classList.toggle("buried", !isInSight && index > 0);
    setAttributes(element, {
      role: isNamed && (isButton ? "button" : "img"),
      tabindex: isButton && "0",
      "aria-label": isNamed && cardName(card),
      "aria-hidden": !isNamed && "true",
    });
  }

  /** @param {Pile} pile */
  #describe(pile) {
    const isButton = pile === "stock" && this.#isPlayable;
    setAttributes(this.#elements[pile], {
      role: isButton ? "button" : "group",
      tabindex: this.#isPlayable && (isButton ? "0" : "-1"),
      "aria-label": pileSummary(pile, this.piles, this.turnOversLeft),
      "data-count": this.piles[pile].length,
      "data-passes-left": pile === "stock" && this.turnOversLeft,
    });
  }

  /** The pile, and the card if any, that has the keyboard's focus. */
  focused() {
    const active = document.activeElement;
    const pile = PILES.find((name) => this.#elements[name].contains(active));
    return pile ? { pile, view: this.#views.find(({ element }) => element === active) } : null;
  }

  /**
   * Focus stays with its pile, which is where the next move is likely to start.
   * @param {{pile: Pile, view?: CardView}} focus
   */
  #keepFocus({ pile, view }) {
    const targets = this.focusTargets(pile);
    const target = targets.find((element) => element === view?.element) ?? targets.at(-1);
    target?.focus({ preventScroll: true });
  }

  /** @param {Pile} pile Gives its focusable elements, bottom to top. */
  focusTargets(pile) {
    const cards = this.viewsOf(pile).filter((view) => view.card && this.canLift(view));
    return cards.length ? cards.map(({ element }) => element) : [this.#elements[pile]];
  }

  /** @param {Pile} pile */
  viewsOf(pile) {
    return this.#views.filter((view) => view.pile === pile).sort((a, b) => a.index - b.index);
  }

  /**
   * A card and those on it; with no card, the pile's top one.
   * @param {Pile} pile
   * @param {Card | null} [card]
   */
  run(pile, card) {
    if (!card) return this.viewsOf(pile).slice(-1);
    const first = this.#views.find((view) => view.card === card);
    return first ? this.viewsOf(first.pile).slice(first.index) : [];
  }

  /** @param {CardView} view A face-down top card counts, as the server is about to reveal it. */
  canLift({ pile, index, card }) {
    const isTop = index === this.piles[pile].length - 1;
    return pile !== "stock" && (isTop || (isColumn(pile) && card !== null));
  }

  /**
   * The pile and card at a point of the screen. It goes by resting places, so that a moving card
   * never catches a tap that was meant for another.
   * @param {number} clientX
   * @param {number} clientY
   */
  at(clientX, clientY) {
    const origin = this.root.getBoundingClientRect();
    const [x, y] = [clientX - origin.x, clientY - origin.y];
    const { card, piles, gap } = this.layout;
    const reach = Math.min(gap / 2, 4);
    /** @param {Box} box */
    const covers = (box) =>
      Math.abs(x - box.x - box.width / 2) <= box.width / 2 + reach &&
      y >= box.y &&
      y <= box.y + box.height;
    const pile = PILES.find((name) => covers(piles[name]));
    const views = pile ? this.viewsOf(pile) : [];
    return { pile, view: views.findLast((p) => covers({ ...card, x: p.x, y: p.y })) };
  }

  /**
   * Drag cards so that the first one's corner is at a point of the table.
   * @param {CardView[]} views
   * @param {number} x
   * @param {number} y
   */
  hold(views, x, y) {
    this.held = views;
    for (const view of views) {
      view.stopAnimations();
      view.element.classList.add("held");
      view.element.style.transform = `translate(${x - views[0].x}px, ${y - views[0].y}px)`;
    }
  }

  /** End a drag. The cards slide back, unless a move sends them elsewhere. */
  release() {
    const origin = this.root.getBoundingClientRect();
    for (const view of this.held) {
      const seen = view.screenPosition();
      view.element.classList.remove("held");
      view.element.style.transform = "";
      view.glide(seen.x - origin.x - view.x, seen.y - origin.y - view.y, { fromZ: seen.z });
    }
    this.held = [];
  }

  /**
   * Highlight these cards and piles with a class, and take it off all others.
   * @param {"legal" | "aimed" | "hinted" | "suggested" | "waiting"} name
   * @param {(CardView | Pile)[]} targets
   */
  mark(name, targets) {
    const marked = targets.map((target) =>
      target instanceof CardView ? target.element : this.#elements[target],
    );
    for (const element of this.root.querySelectorAll(`.${name}`)) {
      if (!marked.some((other) => other === element)) element.classList.remove(name);
    }
    for (const element of marked) element.classList.add(name);
  }
}

/** @param {Pile} pile */
function pileElement(pile) {
  const emblem = isFoundation(pile) ? `suit-${pile[1]}` : pile === "stock" && "icon-turn";
  const slot = el("div", { class: "slot" }, emblem && sprite(emblem));
  return el("div", { class: "pile", "data-pile": pile }, slot);
}

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
function position({ style }, { x, y, width, height }) {
  Object.assign(style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
}

/** The table that the player plays on. */
export const table = new Table(byId("table"), { isPlayable: true });
