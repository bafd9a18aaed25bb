/** Requests to the API: JSON both ways, errors as `Problem`, and retries where they are safe. */

import { fromNow } from "../words/figures.js";
import { language, words } from "../words/language.js";
/** @import { Game } from "./types.js" */

const ROOT = "/api/v1/";
const TIMEOUT_MS = 20_000;
const SLOW_MS = 4000;
const BACKOFF_MS = [400, 1000, 2000, 3000];

/** An error answer, or no answer at all: then `status` is 0. `message` is for the player. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string, errors?: Record<string, string[]>, game?: Game}} body
   */
  constructor(status, body, retryAfter = 0) {
    super(body.detail ?? (status ? words.serverFailed : words.noConnection));
    this.status = status;
    this.code = body.code;
    this.errors = body.errors ?? {};
    this.game = body.game;
    this.retryAfter = retryAfter;
  }

  get isPassing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }

  /** What is wrong with each field, or else the message. */
  get explanation() {
    return Object.values(this.errors).flat().join(" ") || this.message;
  }
}

/**
 * @typedef {object} Options
 * @property {object} [body]
 * @property {string | null} [token]
 * @property {AbortSignal} [signal]
 * @property {boolean} [keepalive] Lets the request outlive the page.
 */

/**
 * @param {string} method
 * @param {string} route Under the API's root, or a list's `next`.
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, route, { body, token, signal, keepalive } = {}) {
  // Only the path is kept, so the token goes to this origin whatever host `next` names.
  const { pathname, search } = new URL(route, location.origin + ROOT);
  const headers = new Headers({ "Accept-Language": language });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  let response, text;
  try {
    response = await fetch(pathname + search, {
      method,
      headers,
      keepalive,
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch {
    throw new Problem(0, {});
  } finally {
    signal?.throwIfAborted();
  }
  if (response.status === 204) return null;
  const answer = parse(text);
  if (response.ok && answer) return answer;
  // A success that is not JSON came from something in between, such as a Wi-Fi login page.
  const status = response.ok ? 0 : response.status;
  throw new Problem(status, answer ?? {}, Number(response.headers.get("Retry-After")) || 0);
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * Try until the trouble passes. Only for what is safe to repeat: a read, a move with its
 * `version`, a deal with its `id`.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {(trouble: string | null) => void} onTrouble Gets null once it is over.
 * @param {AbortSignal} signal
 */
export async function persist(attempt, onTrouble, signal) {
  let failures = 0;
  let isTroubled = false;
  const slow = setTimeout(() => {
    if (!isTroubled && !signal.aborted) onTrouble(words.slow);
    isTroubled = true;
  }, SLOW_MS);
  try {
    for (;;) {
      signal.throwIfAborted();
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof Problem && error.isPassing)) throw error;
        signal.throwIfAborted();
        isTroubled = true;
        const backoff = BACKOFF_MS[Math.min(failures++, BACKOFF_MS.length - 1)];
        const wait = Math.max(error.retryAfter * 1000, backoff);
        if (error.status === 429) onTrouble(words.throttled(fromNow(wait)));
        else onTrouble(error.status ? words.serverBusy : words.reconnecting);
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
  } finally {
    clearTimeout(slow);
    if (isTroubled && !signal.aborted) onTrouble(null);
  }
}
