/** Links that share a deal: `/?draw=3&deck=…`, with `passes` and `scoring` if it has them. */

import { arrival } from "../page/address.js";
import { tabMemory } from "../page/memory.js";
/** @import { Summary } from "../api/types.js" */
/** @import { Order } from "./orders.js" */

/** @param {string} deck */
const squeeze = (deck) => deck.replace(/\s/g, "").toUpperCase();

/** @param {Summary} game One whose deck is known. */
function queryOf({ draw, deal, passes, scoring }) {
  const query = new URLSearchParams({ draw: String(draw) });
  if (passes) query.set("passes", String(passes));
  if (scoring && scoring !== "none") query.set("scoring", scoring);
  // Last, so that a link cannot be cut short unnoticed.
  query.set("deck", squeeze(deal.deck ?? ""));
  return query;
}

/** @param {Summary} game */
export const linkTo = (game) => `${location.origin}/?${queryOf(game)}`;

// Kept until it is dealt or declined, so that a reload before that does not lose it.
if (arrival.query.has("deck")) tabMemory.remember("deal", String(arrival.query));

/** @param {Summary} game Its deal is opened again, as if by its link. */
export const keepLinkTo = (game) => tabMemory.remember("deal", String(queryOf(game)));

export const forgetLink = () => tabMemory.remember("deal", null);

/** @returns {Order | null} The deal that the page was opened with, unchecked. */
export function linkedDeal() {
  const query = new URLSearchParams(tabMemory.recall("deal") ?? "");
  const deck = query.get("deck");
  if (deck === null) return null;
  const passes = Number(query.get("passes")) || undefined;
  return {
    deck,
    draw: Number(query.get("draw") ?? 1),
    passes,
    scoring: query.get("scoring") ?? undefined,
  };
}

/** @param {Order} linked Whether its deck is in our own notation, and not 52 different cards. */
export function isDamaged({ deck = "" }) {
  const [, cards] = squeeze(deck).match(/^((?:[A2-9TJQK][CDHS])*)[A2-9TJQK]?(?:…|\.*)$/) ?? [];
  return cards !== undefined && (cards.length !== 104 || new Set(cards.match(/../g)).size !== 52);
}

/**
 * @param {Summary} game
 * @param {Order} linked
 */
export function isSameDeal({ draw, deal, passes, scoring }, linked) {
  const isSameLimit = scoring === "vegas" || (passes ?? undefined) === linked.passes;
  const isSameRules = draw === linked.draw && (scoring ?? "none") === (linked.scoring ?? "none");
  return isSameRules && isSameLimit && squeeze(deal.deck ?? "?") === squeeze(linked.deck ?? "");
}
