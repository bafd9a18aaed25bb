/** What the browser remembers. With storage blocked, it lasts as long as the page. */

import { applicationId, isEmbedded } from "./embedding.js";

/** An embedded game shares nothing with `/`, or with another application's. */
export const NAMESPACE = isEmbedded ? `kosynka:${applicationId}` : "kosynka";

/** @param {() => Storage} storage Even naming it throws when it is blocked. */
function memoryIn(storage) {
  /** @type {Map<string, string | null>} */
  const unsaved = new Map();
  return {
    /** @param {string} name */
    recall(name) {
      try {
        if (!unsaved.has(name)) return storage().getItem(`${NAMESPACE}.${name}`);
      } catch {
        // Nothing was stored, then.
      }
      return unsaved.get(name) ?? null;
    },
    /**
     * Returns whether it will outlast the page.
     * @param {string} name
     * @param {string | null} value
     */
    remember(name, value) {
      try {
        if (value === null) storage().removeItem(`${NAMESPACE}.${name}`);
        else storage().setItem(`${NAMESPACE}.${name}`, value);
        unsaved.delete(name);
        return true;
      } catch {
        unsaved.set(name, value);
        return false;
      }
    },
    /** @param {string} start */
    namesFrom(start) {
      try {
        const keys = Object.keys(storage()).filter((key) =>
          key.startsWith(`${NAMESPACE}.${start}`),
        );
        return keys.map((key) => key.slice(NAMESPACE.length + 1));
      } catch {
        return [];
      }
    },
  };
}

export const { recall, remember, namesFrom } = memoryIn(() => localStorage);
/** For this tab alone, across its reloads. */
export const tabMemory = memoryIn(() => sessionStorage);
