/** Handing links such as `/#contest=ID` to the features that asked for them. */

import { dialogSignal } from "../dialogs/dialog.js";
import { arrival, onFragment } from "./address.js";
import { linkHandlers } from "./features.js";
import { tabMemory } from "./memory.js";
/** @import { Client } from "./features.js" */

/** The last link, with nothing but the keys that a feature knows: never a token. */
let latest = new URLSearchParams(tabMemory.recall("fragment") ?? "");

/** @param {URLSearchParams} fragment */
function keep(fragment) {
  const known = [...fragment].filter(([key]) => linkHandlers.has(key));
  if (!known.length) return false;
  latest = new URLSearchParams(known);
  tabMemory.remember("fragment", String(latest));
  return true;
}

/** @param {Client} client */
export function reopenLink(client) {
  for (const [key, value] of latest) linkHandlers.get(key)?.(value, client);
  // A reload opens it again, until the player has moved on from what it showed.
  const forget = () => tabMemory.remember("fragment", null);
  const shown = dialogSignal();
  if (shown.aborted) forget();
  else shown.addEventListener("abort", forget);
}

/**
 * @param {Client} client
 * @param {Promise<void>} opening Over once there is a player, and a game on the table.
 */
export function followLinks(client, opening) {
  keep(arrival.fragment);
  opening.then(() => reopenLink(client));
  onFragment((fragment) => keep(fragment) && opening.then(() => reopenLink(client)));
}
