/** Deal requests: the player's usual choice, a repeat of the last game, and links to a deal. */

import { gameEndedBy, GAMES_IN_PLAY, isDayOver } from "../../../client/session.js";
import { client } from "../api/client.js";
import { arrival, recall, remember, tabStore } from "../page/browser.js";
/** @import { DealRequest, GameSummary, Scoring } from "../../../client/index.js" */

export { isOrdinary } from "../../../client/session.js";

/** @param {GameSummary} game A daily deal. */
export const dayEndOf = ({ deal }) => Date.parse(deal.ends_at ?? "");

/** @param {GameSummary} game Whether it is a daily deal whose day is over. */
export const isOutdated = (game) => isDayOver(game, client.now());

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<GameSummary[]>} Newest first.
 */
export const gamesInPlay = (signal) => client.list(GAMES_IN_PLAY, { signal, retry: false });

/**
 * The started game that this deal would abandon, if there is one.
 * @param {DealRequest} request
 * @param {GameSummary[]} games Those in play.
 */
export const endedBy = (request, games) => gameEndedBy(request, games, client.now());

/** @type {<Value extends string>(name: string, ...allowed: Value[]) => Value | undefined} */
const stored = (name, ...allowed) => allowed.find((value) => value === recall(name));

/** @returns {DealRequest & {draw: number}} The kind of deal that the player last chose. */
export function usualDeal() {
  const kind = stored("kind", "winnable") ?? "random";
  return {
    draw: Number(stored("draw", "3") ?? 1),
    kind,
    difficulty: kind === "winnable" ? stored("difficulty", "easy", "medium", "hard") : undefined,
    passes: Number(stored("passes", "1", "2", "3")) || undefined,
    scoring: stored("scoring", "standard", "vegas"),
    rated: recall("rated") === "true" || undefined,
  };
}

/** @param {DealRequest} request */
export function rememberDeal(request) {
  if (request.draw) remember("draw", String(request.draw));
  if (request.kind === "daily" || request.deck) return;
  for (const name of /** @type {const} */ (["kind", "difficulty", "passes", "scoring", "rated"])) {
    remember(name, request[name]?.toString() ?? null);
  }
}

/** A deal that the player did not ask for is never Vegas or rated, which count from the deal. */
export function automaticDeal() {
  const usual = usualDeal();
  const scoring = usual.scoring === "vegas" ? undefined : usual.scoring;
  return { ...usual, scoring, rated: undefined };
}

/**
 * New cards under the same rules. After a daily or custom deal, they are of the usual kind.
 * @param {GameSummary} game
 * @returns {DealRequest}
 */
export function dealLike({ deal, draw, passes, scoring, rated }) {
  const isShuffled = ["random", "winnable"].includes(deal.kind);
  const { kind, difficulty } = isShuffled ? deal : usualDeal();
  const graded = (!passes && difficulty) || undefined; // only unlimited passes have difficulties
  return { kind, difficulty: graded, draw, passes, scoring, rated: rated || undefined };
}

/** @param {string} deck */
const compact = (deck) => deck.replace(/\s/g, "").toUpperCase();

/** @param {GameSummary} game One whose deck is known. */
function queryOf({ draw, deal, passes, scoring }) {
  const query = new URLSearchParams({ draw: String(draw) });
  if (passes) query.set("passes", String(passes));
  if (scoring && scoring !== "none") query.set("scoring", scoring);
  // The deck comes last, so that a link that has been cut short never looks whole.
  query.set("deck", compact(deal.deck ?? ""));
  return query;
}

/** @param {GameSummary} game Gives a link that shares its deal: `/?draw=3&deck=…`. */
export const linkTo = (game) => `${location.origin}/?${queryOf(game)}`;

// Stored until the player accepts or declines the deal, so that a reload does not lose it.
if (arrival.query.has("deck")) tabStore.set("deal", String(arrival.query));

/** @param {GameSummary} game Its deal will be opened next, as if by its link. */
export const keepLinkTo = (game) => tabStore.set("deal", String(queryOf(game)));

export const forgetLink = () => tabStore.set("deal", null);

/** @returns {DealRequest | null} The deal in the link that opened the page. It may be invalid. */
export function linkedDeal() {
  const query = new URLSearchParams(tabStore.get("deal") ?? "");
  const deck = query.get("deck");
  if (deck === null) return null;
  const passes = Number(query.get("passes")) || undefined;
  return {
    deck,
    draw: Number(query.get("draw") ?? 1),
    passes,
    scoring: /** @type {Scoring | null} */ (query.get("scoring")) ?? undefined,
  };
}

/** @param {DealRequest} linked Whether its deck is in our notation, but not 52 different cards. */
export function isDamaged({ deck = "" }) {
  const [, cards] = compact(deck).match(/^((?:[A2-9TJQK][CDHS])*)[A2-9TJQK]?(?:…|\.*)$/) ?? [];
  return cards !== undefined && (cards.length !== 104 || new Set(cards.match(/../g)).size !== 52);
}

/**
 * @param {GameSummary} game
 * @param {DealRequest} linked
 */
export function isSameDeal({ draw, deal, passes, scoring }, linked) {
  const isSameLimit = scoring === "vegas" || (passes ?? undefined) === linked.passes;
  const isSameRules = draw === linked.draw && (scoring ?? "none") === (linked.scoring ?? "none");
  return isSameRules && isSameLimit && compact(deal.deck ?? "?") === compact(linked.deck ?? "");
}
