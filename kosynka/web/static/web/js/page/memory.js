/** What the browser remembers between visits. With storage blocked, the game still plays. */

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`kosynka.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} value
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`kosynka.${name}`);
    else localStorage.setItem(`kosynka.${name}`, value);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
