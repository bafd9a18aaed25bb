/** One request to the API, and repeating it until the server answers. */

import { parseJson, throwIfAborted } from "./platform.js";
/** @import * as Public from "./index.js" */

const API_PATH = "/api/v1/";
const TIMEOUT_MS = 20_000;
const SLOW_MS = 4000;
const BACKOFF_MS = [400, 1000, 2000, 3000];

/** @implements {Public.Problem} */
export class Problem extends Error {
  name = "Problem";

  /**
   * @param {number} status
   * @param {Public.ProblemDocument} body
   */
  constructor(status, body = {}, retryAfter = 0) {
    super(body.detail ?? (status ? `HTTP ${status}` : "No answer"));
    this.status = status;
    this.code = body.code;
    this.detail = body.detail;
    this.errors = body.errors ?? {};
    this.game = body.game;
    this.retryAfter = retryAfter;
  }

  get isTemporary() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/** @param {unknown} error For background requests: only a bug is thrown on. */
export function ignoreFailure(error) {
  const isAborted = /** @type {Error} */ (error)?.name === "AbortError";
  if (!(error instanceof Problem || isAborted)) throw error;
}

export class Connection {
  /** How far the server's clock is ahead of this device's, which may be hours out. */
  clockOffsetMs = 0;
  #root;
  #fetch;

  /**
   * @param {string} url
   * @param {typeof fetch} send
   */
  constructor(url, send) {
    this.#root = url.replace(/(\/api\/v1)?\/*$/, API_PATH);
    this.#fetch = send;
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {Public.CallOptions & {language?: string}} options
   * @returns {Promise<any>}
   */
  async request(method, route, { body, token, language, signal, etag, keepalive }) {
    // A list's `next` is a whole address. Its host is dropped, so the token goes to no other.
    const address = this.#root + route.replace(/^[^?]*\/api\/v1\/|^\/+/, "");
    /** @type {Record<string, string>} */
    const headers = {};
    if (language) headers["Accept-Language"] = language;
    if (token) headers.Authorization = `Bearer ${token}`;
    if (etag?.value) headers["If-None-Match"] = etag.value;
    if (body) headers["Content-Type"] = "application/json";
    const json = body && JSON.stringify(body);
    throwIfAborted(signal);
    // AbortSignal.timeout and AbortSignal.any are too new for iOS 15.
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, TIMEOUT_MS);
    signal?.addEventListener("abort", abort);
    const send = this.#fetch; // a browser refuses `fetch` as another object's method
    let response, text;
    try {
      const options = { method, headers, keepalive, body: json, signal: attempt.signal };
      response = await send(address, options);
      text = await response.text();
    } catch {
      throw new Problem(0);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      throwIfAborted(signal);
    }
    const sentAt = Date.parse(response.headers.get("Date") ?? "");
    if (sentAt) this.clockOffsetMs = sentAt - Date.now();
    const answer = parseJson(text);
    if (!answer && [202, 204, 304].includes(response.status)) return null;
    if (response.ok && answer && etag) etag.value = response.headers.get("ETag");
    if (response.ok && answer) return answer;
    // A success that is not JSON came from something in between, such as a Wi-Fi login page.
    const status = response.ok ? 0 : response.status;
    throw new Problem(status, answer ?? {}, Number(response.headers.get("Retry-After")) || 0);
  }
}

/** @type {Record<number, Public.Trouble["kind"]>} */
const TROUBLE_BY_STATUS = { 0: "offline", 429: "throttled", 500: "failing" };

/**
 * Repeat `attempt` for as long as it fails with a temporary problem.
 * @template T
 * @param {() => Promise<T>} attempt It must be safe to repeat.
 * @param {Pick<Public.CallOptions, "signal" | "onTrouble">} options
 */
export async function retry(attempt, { signal, onTrouble }) {
  /** @type {Public.Trouble | null} */
  let trouble = null;
  /** @param {Public.Trouble | null} next */
  function report(next) {
    if (next !== trouble) onTrouble?.((trouble = next));
  }
  const slowTimer = setTimeout(() => report(trouble ?? { kind: "slow", waitMs: 0 }), SLOW_MS);
  let wake = () => {};
  function finish() {
    clearTimeout(slowTimer);
    report(null);
    wake();
  }
  signal?.addEventListener("abort", finish);
  try {
    for (let failures = 0; ; failures += 1) {
      throwIfAborted(signal);
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof Problem && error.isTemporary)) throw error;
        throwIfAborted(signal);
        const backoff = BACKOFF_MS[Math.min(failures, BACKOFF_MS.length - 1)];
        const waitMs = Math.max(error.retryAfter * 1000, backoff);
        const kind = TROUBLE_BY_STATUS[error.status] ?? "busy";
        // A single failure is retried so soon that the player need not hear of it.
        if (failures || kind === "throttled") report({ kind, waitMs });
        await new Promise((resolve) => {
          const timer = setTimeout(resolve, waitMs);
          wake = () => resolve(clearTimeout(timer));
        });
      }
    }
  } finally {
    signal?.removeEventListener("abort", finish);
    finish();
  }
}
