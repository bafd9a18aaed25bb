/** An embedded game's token: lent by the host, never stored, and asked for when it expires. */

import { arrival, onFragment } from "../page/address.js";
import { applicationId, hasHost, isEmbedded, onHostToken, tellHost } from "../page/embedding.js";
import { explain, warn } from "../page/messages.js";
import { words } from "../words/language.js";
import { persist, Problem, request } from "./http.js";
/** @import { Options } from "./http.js" */

const REMINDER_MS = 30_000;

/** @type {string | null} */
let token = null;
/** @type {string | null} Settled by the first good token. */
let playerId = null;
/** @type {(() => void)[]} */
const waiters = [];
let reminder = 0;

export const hostedPlayer = () => playerId;

/** @returns {Promise<string>} Waits for as long as the host takes. */
export async function hostedToken() {
  while (!token) await new Promise((resolve) => waiters.push(() => resolve(null)));
  return token;
}

/**
 * A 401 changes nothing, so any request may be sent again with the next token.
 * @param {string} method
 * @param {string} route
 * @param {Options} [options]
 */
export async function callAsHosted(method, route, options) {
  for (;;) {
    const sent = token ?? (await hostedToken());
    try {
      return await request(method, route, { ...options, token: sent });
    } catch (error) {
      if (!(error instanceof Problem && error.status === 401)) throw error;
      if (sent === token) ask();
    }
  }
}

function ask() {
  token = null;
  warn(hasHost ? words.awaitingToken : words.tokenExpired, "token");
  // A host that answers with a dead token is asked again, but not at once.
  if (reminder) return;
  tellHost("token_expired");
  reminder = setInterval(() => tellHost("token_expired"), REMINDER_MS);
}

/**
 * @param {string} offered
 * @param {() => void} [onOtherPlayer] Called if it is good, but for another player than this one.
 */
async function consider(offered, onOtherPlayer) {
  /** @param {string | null} text */
  const complain = (text) => token ?? warn(text, "token");
  let player;
  try {
    if (!/^[!-~]+$/.test(offered)) throw new Problem(401, {});
    const read = () => request("GET", "me/", { token: offered });
    player = await persist(read, complain, new AbortController().signal);
  } catch (error) {
    if (!(error instanceof Problem && error.status === 401)) complain(explain(error));
    else if (!token) ask();
    return;
  }
  if (player.application !== applicationId) {
    complain(words.foreignToken);
  } else if (playerId && player.id !== playerId) {
    complain(words.foreignToken);
    onOtherPlayer?.();
  } else {
    [token, playerId] = [offered, player.id];
    clearInterval(reminder);
    reminder = 0;
    warn(null, "token");
    waiters.splice(0).forEach((wake) => wake());
  }
}

if (isEmbedded) {
  onHostToken(consider);
  // A frame whose `src` changes only after the `#` is not loaded again by the browser.
  onFragment((fragment) => {
    const offered = fragment.get("token");
    if (offered === null) return;
    consider(offered, () => {
      history.replaceState(null, "", `#${fragment}`);
      location.reload();
    });
  });
  consider(arrival.fragment.get("token") ?? "");
}
