/** Gestures that the server has yet to confirm, kept across a reload or a closed tab. */

import { playerKey } from "../api/session.js";
import { namesFrom, recall, remember, tabMemory } from "../page/memory.js";
/** @import { Sitting } from "./play.js" */
/** @import { Gesture } from "./position.js" */

const PREFIX = "unsent.";

// Each page writes under a name of its own, so that two tabs never overwrite each other.
const own = PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
const beforeReload = tabMemory.recall("outbox");
tabMemory.remember("outbox", own);

/**
 * Returns whether they would survive a reload.
 * @param {Sitting | null} sitting
 * @param {Gesture[]} gestures
 */
export function keepUnsent(sitting, gestures) {
  const record = gestures.length
    ? JSON.stringify({ player: playerKey(), sitting, gestures })
    : null;
  return remember(own, record);
}

/**
 * This tab's own, or else another's. That tab may still be open, but sending twice is harmless.
 * @returns {{sitting: Sitting, gestures: Gesture[]} | undefined}
 */
export function takeUnsent() {
  const names = namesFrom(PREFIX);
  for (const name of [...names.filter((other) => other === beforeReload), ...names]) {
    const record = read(name);
    if (record && record.player !== playerKey()) continue;
    remember(name, null);
    if (record) return record;
  }
  return undefined;
}

/** @param {string} name */
function read(name) {
  try {
    const record = JSON.parse(recall(name) ?? "");
    return record.sitting.game.board && record.gestures.length ? record : null;
  } catch {
    return null;
  }
}
