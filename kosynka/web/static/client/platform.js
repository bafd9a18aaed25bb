/**
 * Storage, visibility, events and ids, in a form that browsers, Node and React Native can all run.
 * React Native has no EventTarget, crypto or AbortSignal.throwIfAborted.
 */

/** @import { KeyValueStorage, Visibility } from "./index.js" */

export const isBrowser = typeof document !== "undefined";

/**
 * Named events with typed details.
 * @template Events
 */
export class Emitter {
  /** @type {Set<{name: keyof Events, listener: (detail: any) => void}>} */
  #subscriptions = new Set();

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(detail: Events[Name]) => void} listener
   */
  on(name, listener) {
    const subscription = { name, listener };
    this.#subscriptions.add(subscription);
    return () => void this.#subscriptions.delete(subscription);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} detail
   */
  emit(name, detail) {
    for (const subscription of [...this.#subscriptions]) {
      try {
        if (subscription.name === name) subscription.listener(detail);
      } catch (error) {
        // Reported as uncaught, so that a listener's bug does not stop the code that emits.
        setTimeout(() => {
          throw error;
        });
      }
    }
  }
}

/** Strings under one prefix. If the storage is missing, blocked or full, they stay in memory. */
export class Store {
  #storage;
  #prefix;
  /** @type {Map<string, string | null>} */
  #unsaved = new Map();

  /**
   * @param {() => KeyValueStorage} storage Even naming `localStorage` throws where it is blocked.
   * @param {string} namespace
   */
  constructor(storage, namespace) {
    this.#storage = storage;
    this.#prefix = `${namespace}.`;
  }

  /** @param {string} name */
  get(name) {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name) ?? null;
    try {
      return this.#storage().getItem(this.#prefix + name) ?? null;
    } catch {
      return null;
    }
  }

  /**
   * Returns whether the value will outlast the page. Null removes it.
   * @param {string} name
   * @param {string | null} value
   */
  set(name, value) {
    try {
      if (value === null) this.#storage().removeItem(this.#prefix + name);
      else this.#storage().setItem(this.#prefix + name, value);
      this.#unsaved.delete(name);
      return true;
    } catch {
      this.#unsaved.set(name, value);
      return false;
    }
  }

  /** @param {string} start */
  namesFrom(start) {
    try {
      const storage = this.#storage();
      return Array.from({ length: storage.length ?? 0 }, (_, at) => storage.key?.(at) ?? "")
        .filter((key) => key.startsWith(this.#prefix + start))
        .map((key) => key.slice(this.#prefix.length));
    } catch {
      return [];
    }
  }
}

/** @returns {Visibility} The page's in a browser. Anywhere else the game is always in sight. */
export function defaultVisibility() {
  if (!isBrowser) return { isHidden: () => false, subscribe: () => () => {} };
  let isClosing = false;
  return {
    isHidden: () => isClosing || document.hidden || document.visibilityState === "hidden",
    subscribe(listener) {
      const subscription = new AbortController();
      /** @param {Event} event */
      function onChange({ type }) {
        if (type.startsWith("page")) isClosing = type === "pagehide";
        listener();
      }
      for (const type of ["visibilitychange", "pagehide", "pageshow", "online"]) {
        const target = type === "visibilitychange" ? document : window;
        target.addEventListener(type, onChange, { signal: subscription.signal });
      }
      return () => subscription.abort();
    },
  };
}

/** @param {string} name */
export function channelToOtherTabs(name) {
  try {
    return isBrowser ? new BroadcastChannel(name) : null;
  } catch {
    return null; // Firefox refuses a channel where cookies are blocked
  }
}

/**
 * A timer that does not keep Node running.
 * @param {() => void} act
 * @param {number} ms
 */
export function backgroundTimer(act, ms) {
  const timer = setTimeout(act, ms);
  /** @type {any} */ (timer).unref?.();
  return timer;
}

/** @param {AbortSignal} [signal] */
export function throwIfAborted(signal) {
  if (!signal?.aborted) return;
  throw signal.reason ?? Object.assign(new Error("Aborted"), { name: "AbortError" });
}

/** Browsers have `crypto.randomUUID` only on HTTPS and localhost. */
export function randomUuid() {
  const byte = () =>
    globalThis.crypto?.getRandomValues(new Uint8Array(1))[0] ?? Math.floor(Math.random() * 256);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (byte() % 16).toString(16));
}

/** @param {string | null} text Gives null if it is not JSON. */
export function parseJson(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}
