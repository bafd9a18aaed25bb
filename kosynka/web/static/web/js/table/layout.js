/** Where every pile and card lies on a table of a given size. */

import { COLUMNS, FOUNDATIONS, isColumn } from "../game/piles.js";
/** @import { Card, Pile } from "../api/types.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

// Lengths are in card widths.
const HEIGHT = 1.4;
const FAN = 0.42;
const BACK_STRIP = { least: 0.05, most: 0.15 };
const FACE_STRIP = { plain: { least: 0.3, most: 0.36 }, bold: { least: 0.37, most: 0.56 } };
const BOLD_BELOW_PX = 72; // smaller cards get a face with a large index and one pip
const WIDEST_PX = 150;
const FLANK_PX = 116; // the room that page.css takes for buttons beside the columns

/** @param {{least: number}} strip The longest column is six backs and a run from king to ace. */
const longestColumn = (strip) => 6 * BACK_STRIP.least + 12 * strip.least + HEIGHT;

/**
 * @param {number} width
 * @param {number} height
 * @param {number} draw
 * @param {boolean} isFlanked On a low screen the top row stands on both sides of the columns.
 */
export function layOut(width, height, draw, isFlanked) {
  const margin = Math.min(Math.max(width / 100, 4), isFlanked ? 5 : 12);
  const room = { width: width - 2 * margin, height: height - 2 * margin };
  const across = isFlanked
    ? Math.min(room.width / 12.1, (width - 2 * FLANK_PX) / 7.65)
    : room.width / 7.45;
  /** @param {{least: number}} strip */
  const fit = (strip) =>
    Math.min(across, room.height / (longestColumn(strip) + (isFlanked ? 0 : HEIGHT + 0.2)));
  const isBold = fit(FACE_STRIP.plain) < BOLD_BELOW_PX;
  const strip = FACE_STRIP[isBold ? "bold" : "plain"];
  const cardWidth = Math.max(Math.floor(Math.min(fit(strip), WIDEST_PX)), 1);
  const card = { width: cardWidth, height: Math.round(cardWidth * HEIGHT) };

  const near = Math.round(cardWidth * 1.07);
  const flank = isFlanked ? Math.max(near + cardWidth + 2 * margin, FLANK_PX) : margin;
  const between = width - 2 * flank - (isFlanked ? 2 * margin : 0);
  const pitch = Math.floor(Math.min((between - cardWidth) / 6, cardWidth * 1.28));
  const left = Math.round((width - 6 * pitch - cardWidth) / 2);
  const top = Math.round(margin);
  const columnTop = isFlanked ? top : top + card.height + Math.round(cardWidth * 0.2);
  const fan = draw === 3 ? Math.round(cardWidth * FAN) : 0;

  /** @type {Record<Pile, Box>} */
  const piles = {};
  COLUMNS.forEach((pile, at) => {
    const tall = Math.floor(height - margin - columnTop);
    piles[pile] = { x: left + at * pitch, y: columnTop, width: cardWidth, height: tall };
  });
  if (isFlanked) {
    const below = card.height + near - cardWidth;
    FOUNDATIONS.forEach((pile, at) => {
      piles[pile] = { ...card, x: top + (at % 2) * near, y: top + Math.floor(at / 2) * below };
    });
    piles.stock = { ...card, x: Math.floor(width - margin - cardWidth), y: top };
    piles.waste = { ...piles.stock, x: piles.stock.x - near, height: card.height + 2 * fan };
  } else {
    FOUNDATIONS.forEach((pile, at) => (piles[pile] = { ...card, x: left + at * pitch, y: top }));
    piles.stock = { ...card, x: piles.t7.x, y: top };
    piles.waste = { ...piles.stock, x: piles.t6.x - 2 * fan, width: cardWidth + 2 * fan };
  }
  return { card, piles, fan, strip, isBold, isFlanked, flank, gap: pitch - cardWidth };
}

/** @typedef {ReturnType<typeof layOut>} Layout */

/**
 * The part of each card that shows, relative to its pile. A wholly covered card gets a full box.
 * @param {Layout} layout
 * @param {Pile} pile
 * @param {(Card | null)[]} cards
 * @returns {Box[]}
 */
export function spread(layout, pile, cards) {
  if (isColumn(pile)) return spreadColumn(layout, layout.piles[pile].height, cards);
  const { card, fan, isFlanked } = layout;
  return cards.map((_, at) => {
    if (pile === "stock") return { ...card, x: 0, y: -Math.floor(Math.min(at, 23) / 8) };
    if (pile !== "waste" || !fan) return { ...card, x: 0, y: 0 };
    const depth = cards.length - 1 - at;
    const isFanned = depth === 1 || depth === 2;
    // The top card keeps its place beside the stock, where a quick hand expects it.
    const x = Math.max(2 - depth, 0) * fan;
    if (!isFlanked) return { ...card, x, y: 0, width: isFanned ? fan : card.width };
    const y = Math.max(Math.min(cards.length - 1, 2) - depth, 0) * fan;
    return { ...card, x: 0, y, height: isFanned ? fan : card.height };
  });
}

/**
 * A long column closes up its backs first, then its faces.
 * @param {Layout} layout
 * @param {number} height
 * @param {(Card | null)[]} cards
 */
function spreadColumn({ card, strip }, height, cards) {
  const covered = cards.slice(0, -1);
  const faces = covered.filter(Boolean).length;
  const backs = covered.length - faces;
  const room = (height - card.height) / card.width;
  const face = Math.min(strip.most, (room - backs * BACK_STRIP.least) / (faces || 1));
  const back = Math.min(BACK_STRIP.most, (room - faces * face) / (backs || 1));
  let next = 0;
  return cards.map((code, at) => {
    const y = Math.round(next);
    next += (code ? face : back) * card.width;
    return { ...card, x: 0, y, height: at < covered.length ? Math.round(next) - y : card.height };
  });
}
