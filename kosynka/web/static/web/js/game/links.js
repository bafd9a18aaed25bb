/** Links that share a deal: `/?draw=3&deck=…`. */

/** @import { Summary } from "../api/types.js" */

/** @param {string} deck */
const squeeze = (deck) => deck.replace(/\s/g, "").toUpperCase();

/** @param {Summary} game One whose deck is known. */
export function linkTo({ draw, deal }) {
  return `${location.origin}${location.pathname}?draw=${draw}&deck=${squeeze(deal.deck ?? "")}`;
}

/** The deal in the address bar, unchecked: the server says what is wrong with it. */
export function linkedDeal() {
  const query = new URLSearchParams(location.search);
  const [deck, draw] = [query.get("deck"), query.get("draw") ?? "1"];
  return deck === null ? null : { deck, draw: Number(draw) || draw };
}

/** So that a reload does not deal it again. */
export function forgetLink() {
  history.replaceState(null, "", location.pathname);
}

/**
 * @param {Summary} game
 * @param {{deck: string, draw: number | string}} linked
 */
export function isSameDeal({ draw, deal }, linked) {
  return draw === linked.draw && deal.deck !== null && squeeze(deal.deck) === squeeze(linked.deck);
}
