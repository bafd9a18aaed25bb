/** Shows piles of cards, and glides them from one position to the next. The replay uses it too. */

import { COLUMNS, isColumn, isFoundation, PILES, UNDEALT } from "../game/piles.js";
import { el, setAttributes, sprite } from "../page/dom.js";
import { cardName, pileSummary } from "../words/naming.js";
import { layOut, spread } from "./layout.js";
import { match } from "./matching.js";
import { mayMove } from "./motion.js";
import { Piece } from "./piece.js";
/** @import { Card, Pile, Step } from "../api/types.js" */
/** @import { Piles } from "../game/piles.js" */
/** @import { Box } from "./layout.js" */

/** @typedef {(place: {pile: Pile, index: number, card: Card | null}) => number} Delays */

const DEAL_PACE_MS = 14;
const STEP_PACE_MS = 70;
const LONGEST_SEQUENCE_MS = 1800;

export class Table {
  piles = UNDEALT;
  /** @type {Piece[]} The cards in the player's hand. */
  held = [];
  /** @type {number | null} Shown on the stock with the next position; null with no limit. */
  turnOversLeft = null;
  #draw = 1;
  #isPlayable;
  #pieces = Array.from({ length: 52 }, () => new Piece());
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
    this.#pieces.forEach((piece) => piece.paint());
    this.refresh();
  }

  /** Lay everything out again, for a new size. */
  refresh() {
    const { root } = this;
    const isFlanked = getComputedStyle(root).getPropertyValue("--flanked").trim() === "1";
    this.layout = layOut(root.clientWidth, root.clientHeight, this.#draw, isFlanked);
    root.style.setProperty("--card-width", `${this.layout.card.width}px`);
    root.style.setProperty("--card-height", `${this.layout.card.height}px`);
    root.style.setProperty("--flank", `${this.layout.flank}px`);
    root.classList.toggle("flanked", isFlanked);
    root.classList.toggle("bold", this.layout.isBold);
    for (const pile of PILES) position(this.#elements[pile], this.layout.piles[pile]);
    this.#arrange(null);
  }

  /**
   * Start on another game.
   * @param {Piles} piles
   * @param {number} draw
   * @param {boolean} isFresh Deal the cards out, row by row.
   */
  set(piles, draw, isFresh) {
    this.letGo();
    this.#pieces.forEach((piece) => piece.halt());
    this.#draw = draw;
    this.piles = isFresh ? UNDEALT : piles;
    this.refresh();
    this.piles = piles;
    this.#arrange(({ pile, index }) => {
      const dealtBefore = 7 * index - (index * (index + 1)) / 2 + COLUMNS.indexOf(pile);
      return isFresh && isColumn(pile) ? dealtBefore * DEAL_PACE_MS : 0;
    });
  }

  /**
   * The elements take their new places at once; `steps` say in which order the eye follows.
   * @param {Piles} piles
   * @param {Step[]} [steps]
   */
  show(piles, steps = []) {
    const played = steps.filter(({ from, to }) => from !== "stock" && to !== "stock");
    const pace = Math.min(STEP_PACE_MS, LONGEST_SEQUENCE_MS / played.length);
    const delays = new Map(played.flatMap(({ cards }, at) => cards.map((c) => [c, at * pace])));
    this.piles = piles;
    this.#arrange(({ card }) => delays.get(card ?? "") ?? 0);
  }

  /** Resolves when the cards now moving have landed. */
  landed() {
    const glides = this.#pieces.flatMap(({ element }) => element.getAnimations());
    return Promise.allSettled(glides.map(({ finished }) => finished));
  }

  /** @param {Delays | null} delays Null for no animation. */
  #arrange(delays) {
    const focus = this.focused();
    const origin = this.root.getBoundingClientRect();
    const boxes = Object.fromEntries(
      PILES.map((pile) => [pile, spread(this.layout, pile, this.piles[pile])]),
    );
    const places = match(this.#pieces, this.piles);
    const sightings = places.map(({ piece }) => piece.sighting());
    if (places.some(({ piece, pile }) => piece.pile !== pile && this.held.includes(piece))) {
      this.letGo();
    }
    places.forEach((place, at) => {
      const { piece, pile, index, card } = place;
      const [box, seen] = [boxes[pile][index], sightings[at]];
      const [x, y] = [this.layout.piles[pile].x + box.x, this.layout.piles[pile].y + box.y];
      const hasMoved = x !== piece.x || y !== piece.y;
      const delay = delays && mayMove() ? delays(place) : null;
      Object.assign(piece, { pile, index, x, y });
      piece.turn(card, delay);
      this.#place(piece, box);
      if (!hasMoved || this.held.includes(piece)) return;
      if (delay === null) return piece.halt();
      const flight = { delay, fromZ: seen.pile === pile ? undefined : seen.z };
      piece.glide(seen.x - origin.x - x, seen.y - origin.y - y, flight);
    });
    PILES.forEach((pile) => this.#describe(pile));
    if (focus) this.#keepFocus(focus);
  }

  /**
   * @param {Piece} piece
   * @param {Box} box
   */
  #place(piece, box) {
    const { element, pile, index, card } = piece;
    const { children } = this.#elements[pile];
    // The first child is the pile's slot.
    if (children[index + 1] !== element) children[index].after(element);
    position(element, box);
    element.style.zIndex = String(index + 1);
    const depth = this.piles[pile].length - 1 - index;
    const isInSight = isColumn(pile) || depth < (pile === "waste" ? this.#draw : 1);
    const isNamed = card !== null && isInSight;
    const isButton = isNamed && this.#isPlayable && this.canLift(piece);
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
    return pile ? { pile, piece: this.#pieces.find(({ element }) => element === active) } : null;
  }

  /**
   * Focus stays with its pile, which is where the next move is likely to start.
   * @param {{pile: Pile, piece?: Piece}} focus
   */
  #keepFocus({ pile, piece }) {
    const stops = this.stops(pile);
    const stop = stops.find((element) => element === piece?.element) ?? stops.at(-1);
    stop?.focus({ preventScroll: true });
  }

  /** @param {Pile} pile What the keyboard can reach in it, bottom to top. */
  stops(pile) {
    const cards = this.piecesOf(pile).filter((piece) => piece.card && this.canLift(piece));
    return cards.length ? cards.map(({ element }) => element) : [this.#elements[pile]];
  }

  /** @param {Pile} pile */
  piecesOf(pile) {
    return this.#pieces.filter((piece) => piece.pile === pile).sort((a, b) => a.index - b.index);
  }

  /**
   * A card and those on it; with no card, the pile's top one.
   * @param {Pile} pile
   * @param {Card | null} [card]
   */
  run(pile, card) {
    if (!card) return this.piecesOf(pile).slice(-1);
    const first = this.#pieces.find((piece) => piece.card === card);
    return first ? this.piecesOf(first.pile).slice(first.index) : [];
  }

  /** @param {Piece} piece A back on top counts: the server is about to say what it is. */
  canLift({ pile, index, card }) {
    const isTop = index === this.piles[pile].length - 1;
    return pile !== "stock" && (isTop || (isColumn(pile) && card !== null));
  }

  /**
   * What lies at a point of the screen once all cards have landed, so none in flight takes a tap.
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
    const pieces = pile ? this.piecesOf(pile) : [];
    return { pile, piece: pieces.findLast((p) => covers({ ...card, x: p.x, y: p.y })) };
  }

  /**
   * Hold cards with the first one's corner at a point of the table.
   * @param {Piece[]} pieces
   * @param {number} x
   * @param {number} y
   */
  hold(pieces, x, y) {
    this.held = pieces;
    for (const piece of pieces) {
      piece.halt();
      piece.element.classList.add("held");
      piece.element.style.transform = `translate(${x - pieces[0].x}px, ${y - pieces[0].y}px)`;
    }
  }

  /** The held cards head home, unless a move sends them elsewhere. */
  letGo() {
    const origin = this.root.getBoundingClientRect();
    for (const piece of this.held) {
      const seen = piece.sighting();
      piece.element.classList.remove("held");
      piece.element.style.transform = "";
      piece.glide(seen.x - origin.x - piece.x, seen.y - origin.y - piece.y, { fromZ: seen.z });
    }
    this.held = [];
  }

  /**
   * Put a class on these cards, or piles' top cards or empty slots, and on nothing else.
   * @param {"legal" | "aimed" | "hinted" | "suggested" | "waiting"} name
   * @param {(Piece | Pile)[]} things
   */
  mark(name, things) {
    const marked = things.map((thing) =>
      thing instanceof Piece ? thing.element : this.#elements[thing],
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
