/** The names of cards, piles, steps, deals and players, in the current language. */

import { isColumn, isFoundation } from "../../../client/rules.js";
import { isOutdated } from "../game/deals.js";
import { el } from "../page/dom.js";
import { calendarDate } from "./format.js";
import { words } from "./language.js";
/** @import { Card, GameSummary, Gesture, Pile, Piles, Scoring, Step } from "../../../client/index.js" */
/** @import { Player } from "../api/types.js" */

/** With more pauses, the server keeps a win off the time leaderboards. */
export const MAX_PAUSES = Number(document.documentElement.dataset.maxPauses);
const DOT = "\u00a0· ";

/** @type {Record<string, string>} The programs whose deal numbers the server reads. */
export const PROGRAMS = {
  pysolfc: "PySolFC",
  kpatience: "KPatience",
  greenfelt: "Green Felt",
  solvitaire: "Solvitaire",
  "klondike-solver": "Klondike-Solver",
};

/** @param {string} suit */
const suitName = (suit) => words.suits["CDHS".indexOf(suit)];

/** @param {Card} card */
export function cardName([rank, suit]) {
  return words.card(words.ranks["A23456789TJQK".indexOf(rank)], suitName(suit));
}

/** @param {Pile} pile */
function pileName(pile) {
  if (isColumn(pile)) return words.column(pile[1]);
  if (isFoundation(pile)) return words.foundation(suitName(pile[1]));
  return pile === "stock" ? words.stock : words.waste;
}

/**
 * @param {Pile} pile
 * @param {Piles} piles
 * @param {number | null} turnOversLeft
 */
export function pileSummary(pile, piles, turnOversLeft) {
  const cards = piles[pile];
  const backs = isColumn(pile) ? cards.filter((card) => !card).length : 0;
  const parts = [pileName(pile), cards.length ? words.cardCount(cards.length) : words.empty];
  if (backs) parts.push(words.faceDown(backs));
  if (pile !== "stock") return parts.join(", ");
  if (!cards.length && piles.waste.length && turnOversLeft !== 0) parts.push(words.turnsOver);
  if (turnOversLeft !== null) parts.push(words.passesLeft(turnOversLeft));
  return parts.join(", ");
}

/** @param {Pick<Step, "from" | "to" | "cards"> & Partial<Step>} step */
export function stepName({ from, to, cards, turned_up }) {
  if (to === "stock") return words.backToStock;
  if (from === "stock") return words.drawn(cards.map(cardName).join(", "));
  const moved = words.moved(cardName(cards[0]), cards.length - 1, pileName(to));
  return turned_up ? `${moved} ${words.turnedUp(cardName(turned_up))}` : moved;
}

/** @param {number} draw */
export const drawName = (draw) => (draw === 3 ? words.drawThree : words.drawOne);

/** @param {{draw: number, passes?: number | null, scoring?: Scoring}} rules */
export function rulesName({ draw, passes, scoring = "none" }) {
  const limit = passes && scoring !== "vegas" && words.passCount(passes);
  return [drawName(draw), limit, scoring === "vegas" && words.scorings.vegas]
    .filter(Boolean)
    .join(DOT);
}

/** @param {GameSummary} game */
export function dealName(game) {
  return rulesName(game) + DOT + kindName(game);
}

/** @param {GameSummary} game */
function kindName({ deal, contest, rated }) {
  if (contest) return words.contestRound(contest.round);
  if (deal.date) return words.dailyOf(calendarDate(deal.date));
  if (deal.number) {
    const [program, digits] = deal.number.split(":");
    return words.numbered(PROGRAMS[program] ?? program, digits);
  }
  if (deal.difficulty) return words.difficulties[deal.difficulty];
  return words.kinds[rated ? "rated" : deal.kind];
}

/** @param {GameSummary} game A short label for a game that is off some leaderboards, or null. */
export function rankingMark(game) {
  const { status, clock } = game;
  if (game.contest && game.unranked_reason === "known_deal") return null; // a round is named as such
  if (game.unranked_reason || (status === "active" && isOutdated(game))) return words.unranked;
  // The pace is judged only at the win, since its average can still change.
  const isUntimed = clock.pauses > MAX_PAUSES || (status === "won" && !clock.plausible);
  return isUntimed ? words.untimed : null;
}

/** @param {GameSummary} win A sentence on why it is off some leaderboards, or null. */
export function rankingNote({ unranked_reason, unranked_detail, clock, deal, scoring }) {
  const cause = unranked_detail ?? unranked_reason;
  if (cause === "known_deal" && deal.date) return words.unrankedDaily;
  if (cause) return words.unrankedBecause[cause];
  if (clock.plausible) return null;
  const note = clock.pauses > MAX_PAUSES ? words.untimedByPauses : words.untimedByPace;
  return scoring === "standard" ? `${note} ${words.unscoredToo}` : note;
}

/** @param {Player} player <bdi> keeps a right-to-left name from reordering the text around it. */
export const playerName = (player) => el("bdi", {}, player.display_name);

/** @param {Player} player The same for plain text, with Unicode's isolating marks. */
export const playerTitle = (player) => `\u2068${player.display_name}\u2069`;

/** @param {Card} card Gives, for example, "10♦". */
export function shortCardName([rank, suit]) {
  return `${words.indices[rank] ?? rank.replace("T", "10")}${"♣♦♥♠"["CDHS".indexOf(suit)]}`;
}

/** @param {Gesture} gesture */
function gestureName(gesture) {
  if (gesture.kind !== "card") return words.gestures[gesture.kind];
  const { from, card, to } = gesture;
  if (!card || !to) return words.gestures.card(pileName(from));
  return `${shortCardName(card)}\u00a0→ ${pileName(to)}`;
}

/** @param {Gesture[]} gestures Repeats are counted, not listed. */
export function gesturesName(gestures) {
  /** @type {[string, number][]} */
  const runs = [];
  for (const name of gestures.map(gestureName)) {
    const last = runs.at(-1);
    if (last?.[0] === name) last[1] += 1;
    else runs.push([name, 1]);
  }
  return runs.map(([name, count]) => (count > 1 ? `${name} ×${count}` : name)).join(", ");
}
