/** A device for the library to run on: storage, a network that a test controls, and a screen. */

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { Client, GameSession } from "../../../kosynka/web/static/client/index.js";

export const url = process.env.KOSYNKA_URL;
/** By name, from tests/kosynka/web/decks.py. */
export const decks = JSON.parse(process.env.KOSYNKA_DECKS);

export function newStorage() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
    key: (index) => [...items.keys()][index],
    get length() {
      return items.size;
    },
  };
}

/** What can become of a request. Each gets a function that passes it on to the server. */
export const fates = {
  pass: (forward) => forward(),
  resetBefore: () => Promise.reject(new TypeError("fetch failed")),
  resetAfter: (forward) => forward().then(fates.resetBefore),
  failBefore: () => new Response("", { status: 500 }),
  failAfter: (forward) => forward().then(fates.failBefore),
  busy: () => new Response("", { status: 503 }),
  delayBefore: (forward) => sleep(60).then(forward),
  delayAfter: (forward) => forward().then((response) => sleep(60, response)),
  sendTwice: (forward) => forward().then(forward), // as a browser does after a reset
};

export async function until(condition) {
  for (const start = Date.now(); !(await condition()); await sleep(10)) {
    assert.ok(Date.now() - start < 60_000, `Never came about: ${condition}`);
  }
}

const tabs = [];

/** After a failure, a session may still be retrying, which would keep Node running. */
export const closeTabs = () => tabs.forEach(({ session }) => session.close());

export class Tab {
  /** `{route, body}` for each request, where a game's route is only its last word. */
  sent = [];
  dropped = [];
  fateOf = () => fates.pass;
  #isHidden = false;
  #onVisibility = new Set();

  constructor(options = {}) {
    this.options = { storage: newStorage(), tabStorage: newStorage(), ...options };
    this.reload();
    tabs.push(this);
  }

  /** A new guest's tab, at the start of a deck. */
  static async dealt(request = { deck: decks.OPENING }, options = {}) {
    const tab = new Tab(options);
    await tab.session.deal(request);
    tab.sent.length = 0;
    return tab;
  }

  /** Another tab of the same browser. */
  sibling() {
    return new Tab({ storage: this.options.storage });
  }

  reload() {
    this.session?.close();
    const visibility = {
      isHidden: () => this.#isHidden,
      subscribe: (listener) => {
        this.#onVisibility.add(listener);
        return () => this.#onVisibility.delete(listener);
      },
    };
    this.client = new Client({ url, fetch: this.#fetch, visibility, ...this.options });
    this.session = new GameSession(this.client);
    this.session.on("dropped", ({ gestures }) => this.dropped.push(...gestures));
    return this.session;
  }

  /** Reload, and wait only until a game is shown: its saved moves may still be unsent. */
  async reloadAndShow() {
    const session = this.reload();
    this.opening = session.open().catch((error) => assert.equal(error.name, "AbortError"));
    await until(() => session.game);
  }

  #fetch = async (address, { signal, ...options }) => {
    const route = address.replace(/^.*\/v1\/(games\/[\w-]{36}\/)?|\/(\?.*)?$/g, "");
    const request = { route, body: options.body && JSON.parse(options.body) };
    this.sent.push(request);
    // A request that has left reaches the server even if the page has given up on it.
    const response = await this.fateOf(request)(() => fetch(address, options));
    if (signal.aborted) throw new Error("aborted");
    return response;
  };

  /** The next request to this route meets this fate. */
  once(route, fate) {
    const before = this.fateOf;
    let isUsed = false;
    this.fateOf = (request) =>
      !isUsed && (isUsed = request.route === route) ? fate : before(request);
  }

  /** Hold the next request to this route, until the function that this returns is called. */
  hold(route) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    this.once(route, (forward) => released.then(forward));
    return release;
  }

  set isOffline(isOffline) {
    this.fateOf = () => (isOffline ? fates.resetBefore : fates.pass);
  }

  set isHidden(isHidden) {
    this.#isHidden = isHidden;
    this.#onVisibility.forEach((listener) => listener());
  }

  get state() {
    return this.session.getState();
  }

  get routes() {
    return this.sent.map(({ route }) => route);
  }

  tap(...cardsOrPiles) {
    for (const what of cardsOrPiles) assert.ok(this.session.tap(what), `${what} was refused`);
  }

  /** The same player on another device, with a sound connection. */
  get elsewhere() {
    return new Client({ url, token: this.client.token });
  }

  read(id = this.session.game.id) {
    return this.elsewhere.call("GET", `games/${id}/`);
  }

  playElsewhere(moves, id = this.session.game.id) {
    return this.elsewhere.call("POST", `games/${id}/moves/`, { body: { moves } });
  }
}
