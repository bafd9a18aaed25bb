/** Messages between an embedded game and its host page: tokens come in, and events go out. */

import { Problem } from "../../../client/index.js";
import { applicationId, arrival, hasHost, onFragment } from "../page/browser.js";
import { explain, troubleText, warn } from "../page/messages.js";
import { words } from "../words/language.js";
/** @import { Client, GameSession, Player, Token } from "../../../client/index.js" */

const REMINDER_MS = 30_000;
const hostOrigins = document.documentElement.dataset.origins?.split(" ").filter(Boolean) ?? [];

/** @type {string | null} The first good token decides whose game this page shows. */
let playerId = null;
/** @type {((token: Token) => void) | null} Set while the client waits for a token. */
let deliver = null;
let hasAskedBefore = false;
let reminder = 0;

/**
 * Post a message to the page that frames this one, if there is one.
 * @param {"ready" | "game_ended" | "contest_created" | "token_expired"} type
 * @param {object} [details]
 */
export function tellHost(type, details) {
  if (!hasHost) return;
  // Posting to a wrong origin logs an error, so only the parent's is used where the browser says.
  const known = hostOrigins.filter((origin) => origin === location.ancestorOrigins?.[0]);
  for (const origin of known.length ? known : hostOrigins) {
    parent.postMessage({ source: "kosynka", type, ...details }, origin);
  }
}

/**
 * The address's token at first, and later the host's next one, however long that takes.
 * @param {Client} client
 * @returns {Promise<Token>}
 */
export function tokenFromHost(client) {
  return new Promise((resolve) => {
    deliver = resolve;
    const first = !hasAskedBefore && arrival.fragment.get("token");
    if (first) checkToken(client, first);
    else askForToken(!hasAskedBefore);
    hasAskedBefore = true;
  });
}

/** @param {boolean} isLost The page has no token at all, as after a reload. */
function askForToken(isLost) {
  const advice = isLost ? words.tokenLost : words.tokenExpired;
  warn(hasHost ? words.awaitingToken : advice, "token");
  // A host that answers with a dead token is asked again, but not at once.
  if (reminder) return;
  tellHost("token_expired");
  reminder = setInterval(() => tellHost("token_expired"), REMINDER_MS);
}

/**
 * Use an offered token if it works and is this player's.
 * @param {Client} client
 * @param {string} token
 * @param {() => void} [onOtherPlayer] Called if it is another player's of the same application.
 */
async function checkToken(client, token, onOtherPlayer) {
  /** @param {string | null} text Of interest only while the player waits for a token. */
  const complain = (text) => deliver && warn(text, "token");
  /** @type {Player & {application: string | null}} */
  let player;
  try {
    if (!/^[!-~]+$/.test(token)) throw new Problem(401);
    player = await client.call("GET", "me/", { token, onTrouble: (t) => complain(troubleText(t)) });
  } catch (error) {
    if (!(error instanceof Problem && error.status === 401)) complain(explain(error));
    else if (deliver) askForToken(false);
    return;
  }
  if (player.application !== applicationId) return void complain(words.foreignToken);
  if (playerId && player.id !== playerId) {
    complain(words.foreignToken);
    return onOtherPlayer?.();
  }
  playerId = player.id;
  clearInterval(reminder);
  reminder = 0;
  warn(null, "token");
  if (deliver) deliver({ token, player });
  else client.useToken({ token, player });
  deliver = null;
}

/**
 * @param {Client} client
 * @param {GameSession} session
 */
export function connectToHost(client, session) {
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || !hostOrigins.includes(origin)) return;
    if (data?.type === "token" && typeof data.token === "string") checkToken(client, data.token);
  });
  // A browser does not reload a frame whose `src` changes only after the `#`.
  onFragment((fragment) => {
    const token = fragment.get("token");
    if (token === null) return;
    checkToken(client, token, () => {
      history.replaceState(null, "", `#${fragment}`);
      location.reload();
    });
  });
  const stop = session.on("opened", () => {
    stop();
    tellHost("ready");
  });
  session.on("ended", (game) => tellHost("game_ended", { game }));
}
