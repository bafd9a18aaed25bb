/** What to deal, and which game a deal would end. */

import { serverNow } from "../api/http.js";
import { callForAll } from "../api/session.js";
import { recall, remember } from "../page/memory.js";
/** @import { Summary } from "../api/types.js" */

/**
 * @typedef {object} Order The body of `POST games/`.
 * @property {number} draw
 * @property {string} [kind]
 * @property {string} [difficulty]
 * @property {string} [deck]
 * @property {number} [passes]
 * @property {string} [scoring]
 */

/** @param {Summary} game One such game is in play, with daily and contest ones beside it. */
export const isOrdinary = ({ deal, contest }) => deal.kind !== "daily" && !contest;

/** @param {Summary} game A daily deal's day is a UTC day. */
export const dayEndOf = ({ deal }) => Date.parse(deal.date ?? "") + 86_400_000;

/** @param {Summary} game Whether it is a daily deal whose day is over. */
export const isOutdated = (game) => dayEndOf(game) <= serverNow();

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<Summary[]>} Newest first.
 */
export const gamesInPlay = (signal) => callForAll("games/?status=active&limit=100", { signal });

/**
 * The started game that this deal would end, if there is one.
 * @param {Order} order
 * @param {Summary[]} games Those in play.
 */
export function endedBy({ kind, draw }, games) {
  /** @param {Summary} game */
  const isInItsPlace = (game) =>
    kind === "daily" ? game.draw === draw && isOutdated(game) : isOrdinary(game);
  return games.find((game) => game.started_at && isInItsPlace(game));
}

/** @type {(name: string, ...allowed: string[]) => string | undefined} */
const recalled = (name, ...allowed) => allowed.find((value) => value === recall(name));

/** @returns {Order} The kind of deal that the player last chose. */
export function usualOrder() {
  const kind = recalled("kind", "winnable") ?? "random";
  return {
    draw: Number(recalled("draw", "3") ?? 1),
    kind,
    difficulty: kind === "winnable" ? recalled("difficulty", "easy", "medium", "hard") : undefined,
    passes: Number(recalled("passes", "1", "2", "3")) || undefined,
    scoring: recalled("scoring", "standard", "vegas"),
  };
}

/** For a deal that the player did not ask for. Vegas is a stake, which only they may make. */
export function unaskedOrder() {
  const order = usualOrder();
  return order.scoring === "vegas" ? { ...order, scoring: undefined } : order;
}

/** @param {Order} order */
export function makeUsual(order) {
  remember("draw", String(order.draw));
  if (order.kind === "daily" || order.deck) return;
  for (const name of /** @type {const} */ (["kind", "difficulty", "passes", "scoring"])) {
    remember(name, order[name]?.toString() ?? null);
  }
}

/** `crypto.randomUUID` exists only on HTTPS and localhost. */
export function randomUuid() {
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
}
