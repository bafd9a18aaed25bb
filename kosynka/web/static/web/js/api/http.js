/** Requests to the API: JSON both ways, errors as `Problem`, and retries where they are safe. */

import { fromNow } from "../words/format.js";
import { language, words } from "../words/language.js";
/** @import { Game } from "./types.js" */

const ROOT = "/api/v1/";
const TIMEOUT_MS = 20_000;
const SLOW_MS = 4000;
const BACKOFF_MS = [400, 1000, 2000, 3000];

let clockErrorMs = 0;

/** The time by the server, to a second or two: a device's own clock may be hours out. */
export const serverNow = () => Date.now() + clockErrorMs;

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
    this.errors = body.code === "username_taken" ? { username: [this.message] } : body.errors ?? {};
    this.game = body.game;
    this.retryAfter = retryAfter;
  }

  get isPassing() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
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
 * @property {{value: string | null}} [etag] Sent and renewed; the answer is null if it still holds.
 * @property {boolean} [keepalive] Lets the request outlive the page.
 */

/**
 * @param {string} method
 * @param {string} route Under the API's root, or a list's `next`.
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, route, { body, token, signal, etag, keepalive } = {}) {
  // Only the path is kept, so the token goes to this origin whatever host `next` names.
  const { pathname, search } = new URL(route, location.origin + ROOT);
  const headers = new Headers({ "Accept-Language": language });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (etag?.value) headers.set("If-None-Match", etag.value);
  if (body) headers.set("Content-Type", "application/json");
  signal?.throwIfAborted();
  // AbortSignal.timeout and AbortSignal.any are too new for iOS 15.
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, TIMEOUT_MS);
  signal?.addEventListener("abort", abort);
  let response, text;
  try {
    response = await fetch(pathname + search, {
      method,
      headers,
      keepalive,
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: attempt.signal,
    });
    text = await response.text();
  } catch {
    throw new Problem(0, {});
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
    signal?.throwIfAborted();
  }
  const sentAt = Date.parse(response.headers.get("Date") ?? "");
  if (sentAt) clockErrorMs = sentAt - Date.now();
  if ([204, 304].includes(response.status)) return null;
  const answer = parse(text);
  if (response.ok && answer && etag) etag.value = response.headers.get("ETag");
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

/** @param {number} status */
function troubleWith(status) {
  if (status === 500) return words.serverFailing;
  return status ? words.serverBusy : words.reconnecting;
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
  const calm = () => isTroubled && onTrouble(null);
  signal.addEventListener("abort", calm);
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
        isTroubled ||= failures > 0 || error.status === 429;
        const backoff = BACKOFF_MS[Math.min(failures++, BACKOFF_MS.length - 1)];
        const wait = Math.max(error.retryAfter * 1000, backoff);
        if (error.status === 429) onTrouble(words.throttled(fromNow(wait)));
        else if (failures > 1) onTrouble(troubleWith(error.status)); // one blip is not worth a word
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
  } finally {
    clearTimeout(slow);
    signal.removeEventListener("abort", calm);
    if (!signal.aborted) calm();
  }
}
