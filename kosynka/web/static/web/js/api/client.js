/** The page's one client and game session, and how its dialogs make requests. */

import { retry } from "../../../client/http.js";
import { Client, GameSession } from "../../../client/index.js";
import { isEmbedded, NAMESPACE } from "../page/browser.js";
import { troubleText, warn } from "../page/messages.js";
import { language } from "../words/language.js";
import { tokenFromHost } from "./embedded.js";
/** @import { CallOptions, Game } from "../../../client/index.js" */

export { Problem } from "../../../client/index.js";
export { randomUuid } from "../../../client/platform.js";

export const client = new Client({
  language,
  namespace: NAMESPACE,
  renewToken: isEmbedded ? () => tokenFromHost(client) : undefined,
});

export const session = new GameSession(client);

/** @param {(game: Game) => unknown} listener Also called for the game that is on the table now. */
export function onServerUpdate(listener) {
  session.on("serverUpdate", listener);
  if (session.game) listener(session.game);
}

/**
 * A dialog shows a failed request's error, so it is not retried unless the options say so.
 * @param {string} method
 * @param {string} route
 * @param {CallOptions} [options]
 */
export const call = (method, route, options) =>
  client.call(method, route, { retry: false, ...options });

/**
 * Retry until the server answers, and tell the player why they are waiting.
 * @template T
 * @param {() => Promise<T>} attempt It must be safe to repeat.
 * @param {AbortSignal} [signal] Stops the retries, but not a request that is on its way.
 */
export const keepTrying = (attempt, signal) =>
  retry(attempt, { signal, onTrouble: (trouble) => warn(troubleText(trouble), "dialog") });
