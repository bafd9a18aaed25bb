/** Who is playing: one token, shared by this browser's tabs. */

import { recall, remember } from "../page/memory.js";
import { Problem, request } from "./http.js";
/** @import { Options } from "./http.js" */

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

export const isSignedIn = () => token !== null;

/**
 * A request in the player's name.
 * @param {string} method
 * @param {string} route
 * @param {Options} [options]
 */
export async function call(method, route, options) {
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

export async function ensurePlayer() {
  if (token) return;
  const guest = await request("POST", "auth/guest/");
  keep(storedToken() ?? guest.token); // another tab may have been quicker
  isUntriedGuest = true;
}

/** @param {object} credentials */
export async function register(credentials) {
  keep((await call("POST", "auth/register/", { body: credentials })).token);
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
