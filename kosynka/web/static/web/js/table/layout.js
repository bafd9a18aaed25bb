/** The position of every pile and card on a table of a given size. */

import { COLUMNS, FOUNDATIONS, isColumn, TOP_ROW } from "../../../client/rules.js";
import { look } from "./looks.js";
/** @import { Card, Pile } from "../../../client/index.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

// Lengths are in card widths. A strip is the part of a covered card that shows in a column.
const HEIGHT = 1.4;
const WASTE_FAN = { normal: 0.42, large: 0.5 };
const BACK_STRIP = { min: 0.05, max: 0.15 };
const FACE_STRIP = {
  plain: { min: 0.3, max: 0.36 },
  largeIndex: { min: 0.37, max: 0.56 },
  largeRanks: { min: 0.47, max: 0.62 },
};
const LARGE_INDEX_BELOW_PX = 72; // smaller cards get a face with a large index and one pip
const MAX_WIDTH_PX = 150;
const SIDE_PANEL_PX = 116; // the room that page.css takes for buttons beside the columns

/** @param {{min: number}} strip The longest column is six backs and a run from king to ace. */
const longestColumn = (strip) => 6 * BACK_STRIP.min + 12 * strip.min + HEIGHT;

/**
 * @param {number} width
 * @param {number} height
 * @param {number} draw
 * @param {boolean} isSideways On a phone held sideways, the top row moves to both sides of the columns.
 */
export function layOut(width, height, draw, isSideways) {
  const margin = Math.min(Math.max(width / 100, 4), isSideways ? 5 : 12);
  const room = { width: width - 2 * margin, height: height - 2 * margin };
  const widthLimit = isSideways
    ? Math.min(room.width / 12.1, (width - 2 * SIDE_PANEL_PX) / 7.65)
    : room.width / 7.45;
  /** @param {{min: number}} strip */
  const fit = (strip) =>
    Math.min(widthLimit, room.height / (longestColumn(strip) + (isSideways ? 0 : HEIGHT + 0.2)));
  const hasLargeRanks = look("ranks") === "large";
  const hasLargeIndex = hasLargeRanks || fit(FACE_STRIP.plain) < LARGE_INDEX_BELOW_PX;
  const strip = FACE_STRIP[hasLargeRanks ? "largeRanks" : hasLargeIndex ? "largeIndex" : "plain"];
  const cardWidth = Math.max(Math.floor(Math.min(fit(strip), MAX_WIDTH_PX)), 1);
  const card = { width: cardWidth, height: Math.round(cardWidth * HEIGHT) };

  const closePitch = Math.round(cardWidth * 1.07);
  const sidePanel = isSideways
    ? Math.max(closePitch + cardWidth + 2 * margin, SIDE_PANEL_PX)
    : margin;
  const between = width - 2 * sidePanel - (isSideways ? 2 * margin : 0);
  const pitch = Math.floor(Math.min((between - cardWidth) / 6, cardWidth * 1.28));
  const left = Math.round((width - 6 * pitch - cardWidth) / 2);
  const top = Math.round(margin);
  const columnTop = isSideways ? top : top + card.height + Math.round(cardWidth * 0.2);
  const fan =
    draw === 3 ? Math.round(cardWidth * WASTE_FAN[hasLargeRanks ? "large" : "normal"]) : 0;

  /** @type {Record<Pile, Box>} */
  const piles = {};
  COLUMNS.forEach((pile, at) => {
    const tall = Math.floor(height - margin - columnTop);
    piles[pile] = { x: left + at * pitch, y: columnTop, width: cardWidth, height: tall };
  });
  if (isSideways) {
    const below = card.height + closePitch - cardWidth;
    FOUNDATIONS.forEach((pile, at) => {
      piles[pile] = {
        ...card,
        x: top + (at % 2) * closePitch,
        y: top + Math.floor(at / 2) * below,
      };
    });
    piles.stock = { ...card, x: Math.floor(width - margin - cardWidth), y: top };
    piles.waste = { ...piles.stock, x: piles.stock.x - closePitch, height: card.height + 2 * fan };
  } else {
    FOUNDATIONS.forEach((pile, at) => (piles[pile] = { ...card, x: left + at * pitch, y: top }));
    piles.stock = { ...card, x: piles.t7.x, y: top };
    piles.waste = { ...piles.stock, x: piles.t6.x - 2 * fan, width: cardWidth + 2 * fan };
  }
  const isLeftHanded = look("hand") === "left";
  if (isLeftHanded) {
    const mirror = piles.t1.x + piles.t7.x + cardWidth;
    for (const pile of TOP_ROW) piles[pile].x = mirror - piles[pile].x - piles[pile].width;
  }
  const gap = pitch - cardWidth;
  return { card, piles, fan, strip, hasLargeIndex, isSideways, isLeftHanded, sidePanel, gap };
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
  const { card, fan, isSideways } = layout;
  return cards.map((_, at) => {
    if (pile === "stock") return { ...card, x: 0, y: -Math.floor(Math.min(at, 23) / 8) };
    if (pile !== "waste" || !fan) return { ...card, x: 0, y: 0 };
    const depth = cards.length - 1 - at;
    const isFanned = depth === 1 || depth === 2;
    // The top card is always in the same place, so that quick taps need no aiming.
    const x = Math.max(2 - depth, 0) * fan;
    if (!isSideways) return { ...card, x, y: 0, width: isFanned ? fan : card.width };
    const y = Math.max(Math.min(cards.length - 1, 2) - depth, 0) * fan;
    return { ...card, x: 0, y, height: isFanned ? fan : card.height };
  });
}

/**
 * A column that is too long squeezes its face-down cards first, and then its face-up ones.
 * @param {Layout} layout
 * @param {number} height
 * @param {(Card | null)[]} cards
 */
function spreadColumn({ card, strip }, height, cards) {
  const covered = cards.slice(0, -1);
  const faces = covered.filter(Boolean).length;
  const backs = covered.length - faces;
  const room = (height - card.height) / card.width;
  const face = Math.min(strip.max, (room - backs * BACK_STRIP.min) / (faces || 1));
  const back = Math.min(BACK_STRIP.max, (room - faces * face) / (backs || 1));
  let next = 0;
  return cards.map((code, at) => {
    const y = Math.round(next);
    next += (code ? face : back) * card.width;
    return { ...card, x: 0, y, height: at < covered.length ? Math.round(next) - y : card.height };
  });
}
