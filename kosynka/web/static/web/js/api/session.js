/** Who is playing: one token, shared by this browser's tabs. Embedded, the host lends it. */

import { isEmbedded } from "../page/embedding.js";
import { recall, remember } from "../page/memory.js";
import { Problem, request } from "./http.js";
import { callAsHosted, hostedPlayer, hostedToken } from "./hosted.js";
/** @import { Options } from "./http.js" */
/** @import { Player } from "./types.js" */

const storedToken = () => recall("token")?.match(/^[!-~]+$/)?.[0] ?? null;

let token = storedToken();
// If even a new guest is refused, as behind a proxy that drops tokens, another would not help.
let isUntriedGuest = false;
/** @type {(reason: "revoked" | "switched") => void} */
let notify = () => {};

/** @param {typeof notify} listener Hears when the player has changed behind this tab's back. */
export function watchPlayer(listener) {
  notify = listener;
  addEventListener("storage", () => {
    // A tab that signs out makes the next guest itself; two would race.
    if (!storedToken() || storedToken() === token) return;
    token = storedToken();
    notify("switched");
  });
}

/** @param {string | null} next */
function keep(next) {
  token = next;
  remember("token", next);
}

/** Tells what is stored for this player from what was for another. Null with no player. */
export const playerKey = () => (isEmbedded ? hostedPlayer() : (token?.slice(-8) ?? null));

/**
 * A request in the player's name.
 * @param {string} method
 * @param {string} route
 * @param {Options} [options]
 */
export async function call(method, route, options) {
  if (isEmbedded) return callAsHosted(method, route, options);
  const sent = token;
  try {
    const answer = await request(method, route, { ...options, token: sent });
    isUntriedGuest = false;
    return answer;
  } catch (error) {
    const refused = error instanceof Problem && error.status === 401;
    if (refused && error.code !== "bad_credentials" && sent && sent === token && !isUntriedGuest) {
      const newer = storedToken() === sent ? null : storedToken();
      keep(newer);
      notify(newer ? "switched" : "revoked");
    }
    throw error;
  }
}

/**
 * Every item of a list.
 * @param {string} route
 * @param {Options} [options]
 * @returns {Promise<any[]>}
 */
export async function callForAll(route, options) {
  const { results, next } = await call("GET", route, options);
  return next ? [...results, ...(await callForAll(next, options))] : results;
}

/**
 * Returns a way to read a route again and again. It gives null while the answer is unchanged.
 * @param {string} route
 */
export function pollTagged(route) {
  const etag = { value: null };
  return (/** @type {AbortSignal} */ signal) => call("GET", route, { etag, signal });
}

export async function ensurePlayer() {
  if (isEmbedded) await hostedToken();
  if (isEmbedded || token) return;
  const guest = await request("POST", "auth/guest/");
  keep(storedToken() ?? guest.token); // another tab may have been quicker
  isUntriedGuest = true;
}

/**
 * Make this guest an account. Asked by one who is an account already, the API would make another,
 * so the player is looked at before and after.
 * @param {Record<string, string>} credentials
 * @returns {Promise<{player: Player, isNew: boolean}>}
 */
export async function register(credentials) {
  /** @type {Player} */
  const before = await call("GET", "me/");
  if (!before.guest) return { player: before, isNew: false };
  try {
    const { player } = await call("POST", "auth/register/", { body: credentials });
    if (player.id === before.id) return { player, isNew: true };
    return { player: await call("GET", "me/"), isNew: false };
  } catch (error) {
    // The answer may have been lost, or be the refusal of the browser's own repeat.
    if (!(error instanceof Problem && (error.isPassing || error.status === 409))) throw error;
    /** @type {Player} */
    const player = await call("GET", "me/");
    if (player.guest) throw error;
    return { player, isNew: player.username === credentials.username.trim() };
  }
}

/** @param {object} credentials */
export async function logIn(credentials) {
  keep((await request("POST", "auth/login/", { body: credentials })).token);
}

export async function logOut() {
  await call("POST", "auth/logout/");
  keep(null);
}

/** @param {object} confirmation */
export async function deletePlayer(confirmation) {
  await call("POST", "me/delete/", { body: confirmation });
  keep(null);
}

export const currentToken = () => token;

/** @param {string} next A token that another route gave, such as a password reset. */
export const useToken = (next) => keep(next);
