/** The player's token, and requests made with it. */

import { Connection, Problem, retry } from "./http.js";
import { channelToOtherTabs, defaultVisibility, Emitter, isBrowser, Store } from "./platform.js";
/** @import * as Public from "./index.js" */

const ROUTES_WITHOUT_TOKEN = /^\/?auth\/(?!register|logout)/;

/** @param {unknown} error */
const isTokenRefused = (error) =>
  error instanceof Problem && error.status === 401 && error.code !== "bad_credentials";

/**
 * Members that index.d.ts leaves out are for GameSession alone.
 * @extends {Emitter<Public.ClientEvents>}
 * @implements {Public.Client}
 */
export class Client extends Emitter {
  /** @type {string | null} */
  token = null;
  /** The guest was made here, and no request has succeeded with its token yet. */
  isNewGuest = false;
  /** @type {Set<() => Promise<void>>} Awaited while the outgoing player's token still works. */
  beforeSignOut = new Set();
  #connection;
  #renewToken;
  /** Whether the tokens are an application's, which are never stored or replaced by a guest. */
  #isHosted;
  /** @type {string | null} Known only for an application's player. */
  #playerId = null;
  /** @type {Promise<void> | null} */
  #signingIn = null;
  /** True while the last requests with the old token are sent, before logging in or out. */
  #isLeaving = false;

  /** @param {Public.ClientOptions} options */
  constructor(options = {}) {
    super();
    const { url = "", token, renewToken, storage, tabStorage, namespace = "kosynka" } = options;
    if (!url && !isBrowser) throw new TypeError("Give the server's address as `url`.");
    this.#connection = new Connection(url, options.fetch ?? ((...args) => fetch(...args)));
    this.language = options.language;
    this.store = new Store(() => storage ?? localStorage, namespace);
    this.tabStore = new Store(() => tabStorage ?? storage ?? sessionStorage, `${namespace}.tab`);
    this.visibility = options.visibility ?? defaultVisibility();
    this.openChannel = () => channelToOtherTabs(namespace);
    this.#renewToken = renewToken;
    this.#isHosted = Boolean(token || renewToken);
    this.token = this.#isHosted ? (token ?? null) : this.#storedToken();
    if (isBrowser && !this.#isHosted) addEventListener("storage", () => this.#followOtherTab());
  }

  /** Marks a saved queue as this player's, without storing a whole token in it. */
  get playerKey() {
    return this.#isHosted ? this.#playerId : (this.token?.slice(-8) ?? null);
  }

  now() {
    return Date.now() + this.#connection.clockOffsetMs;
  }

  /** @type {Public.Client["call"]} */
  call(method, route, options = {}) {
    const { body = {} } = options;
    const isSafeToRepeat = method.toUpperCase() !== "POST" || "id" in body || "request_id" in body;
    const attempt = () => this.send(method.toUpperCase(), route, options);
    return (options.retry ?? isSafeToRepeat) ? retry(attempt, options) : attempt();
  }

  /** @type {Public.Client["list"]} */
  async list(route, options) {
    const { results, next } = await this.call("GET", route, options);
    return next ? [...results, ...(await this.list(next, options))] : results;
  }

  /**
   * One attempt at a request, after signing in if need be.
   * @param {string} method
   * @param {string} route
   * @param {Public.CallOptions} [options]
   * @returns {Promise<any>}
   */
  async send(method, route, options = {}) {
    if (options.token !== undefined || ROUTES_WITHOUT_TOKEN.test(route)) {
      return this.#connection.request(method, route, { ...options, language: this.language });
    }
    const sender = this.playerKey;
    for (let isRenewed = false; ; isRenewed = true) {
      // With no `await` before it, a request still leaves from a page that is closing.
      if (!this.playerKey || !this.token) await this.signIn();
      // A renewal may bring another player's token, and this request was not theirs.
      if (sender && sender !== this.playerKey) throw new Problem(401, { code: "signed_out" });
      const { token } = this;
      try {
        const answer = await this.send(method, route, { ...options, token });
        this.isNewGuest = false;
        return answer;
      } catch (error) {
        // If even a fresh token is refused, as behind a proxy that drops it, another cannot help.
        if (!isTokenRefused(error) || isRenewed || this.isNewGuest) throw error;
        if (this.#isHosted && !this.#renewToken) throw error;
        if (!this.#isHosted) throw this.#signedOut(token);
        if (token === this.token) this.token = null; // a 401 changed nothing, so go round again
      }
    }
  }

  /** Make sure that there is a player. Callers at the same time share one attempt. */
  signIn() {
    this.#signingIn ??= this.#findPlayer().finally(() => (this.#signingIn = null));
    return this.#signingIn;
  }

  async #findPlayer() {
    if (this.#isHosted) {
      if (this.token && !this.#playerId) {
        await this.useToken(this.token).catch((error) => {
          if (!isTokenRefused(error) || !this.#renewToken) throw error;
          this.token = null;
        });
      }
      if (this.token) return;
      if (!this.#renewToken) throw new Problem(401, { code: "signed_out" });
      const renewed = await this.#renewToken().catch((cause) => {
        // The application's back end may be out of reach for a while, as the server may.
        throw Object.assign(new Problem(0), { cause });
      });
      await this.useToken(renewed);
    } else if (!this.token) {
      const token = this.#storedToken() ?? (await this.send("POST", "auth/guest/")).token;
      // Another tab, or a login, may have been quicker.
      this.isNewGuest = !this.#storedToken();
      this.#storeToken(this.#storedToken() ?? token);
    }
  }

  /** @type {Public.Client["useToken"]} */
  async useToken(given) {
    const { token, player } = typeof given === "string" ? { token: given, player: null } : given;
    const before = this.playerKey;
    if (this.#isHosted) {
      const { id } = player ?? (await this.send("GET", "me/", { token }));
      // With no token left, leaving would wait for the very renewal that has brought this one.
      if (before && id !== before && this.token) await this.#leave();
      [this.token, this.#playerId] = [token, id];
    } else {
      if (before) await this.#leave();
      this.isNewGuest = false;
      this.#storeToken(token);
    }
    if (before && before !== this.playerKey) this.emit("playerChanged", "requested");
  }

  /** @type {Public.Client["logIn"]} */
  async logIn(credentials) {
    const answer = await this.call("POST", "auth/login/", { body: credentials });
    await this.useToken(answer);
    return answer.player;
  }

  /**
   * Sent by someone who has an account already, the route would make a second one. So the player
   * is read before the request, and after one whose outcome is in doubt.
   * @type {Public.Client["register"]}
   */
  async register(credentials) {
    /** @type {() => Promise<Public.Player>} */
    const readPlayer = () => this.send("GET", "me/");
    const before = await readPlayer();
    if (!before.guest) return { player: before, isNew: false };
    try {
      const { player } = await this.call("POST", "auth/register/", { body: credentials });
      if (player.id === before.id) return { player, isNew: true };
      return { player: await readPlayer(), isNew: false };
    } catch (error) {
      // The answer may have been lost, or the 409 may answer the browser's own repeat.
      if (!(error instanceof Problem && (error.isTemporary || error.status === 409))) throw error;
      const player = await readPlayer();
      if (player.guest) throw error;
      return { player, isNew: player.username === credentials.username.trim() };
    }
  }

  async logOut() {
    await this.#leave();
    await this.#endWith("auth/logout/");
  }

  /** @type {Public.Client["deleteAccount"]} */
  async deleteAccount(confirmation = {}) {
    // The token works now, so a 401 from here on means that a lost attempt has succeeded.
    await this.send("GET", "me/");
    await this.#endWith("me/delete/", confirmation);
  }

  /**
   * Send a request that ends the token, and then forget it.
   * @param {string} route
   * @param {object} [body]
   */
  async #endWith(route, body) {
    const { token } = this;
    try {
      await this.send("POST", route, { body, token }).catch(async (error) => {
        if (error.isTemporary) await this.send("GET", "me/", { token }); // a 401 if it took effect
        throw error;
      });
    } catch (error) {
      if (!isTokenRefused(error)) throw error;
    }
    this.#playerId = null;
    this.#storeToken(null);
    this.emit("playerChanged", "requested");
  }

  async #leave() {
    this.#isLeaving = true;
    try {
      await Promise.all([...this.beforeSignOut].map((finish) => finish()));
    } finally {
      this.#isLeaving = false;
    }
  }

  /** @param {string | null} refused The token. Returns the error for the request's caller. */
  #signedOut(refused) {
    // A token that is being replaced may be revoked already, as by a password reset. Reporting
    // that as a sign-out would make the front-end create a needless guest.
    if (refused === this.token && !this.#isLeaving) {
      const newer = this.#storedToken() === refused ? null : this.#storedToken();
      this.#storeToken(newer);
      this.emit("playerChanged", newer ? "otherTab" : "signedOut");
    }
    return new Problem(401, { code: "signed_out" });
  }

  #followOtherTab() {
    // A tab that logs out makes the next guest itself. If this one did too, there would be two.
    const stored = this.#storedToken();
    if (!stored || stored === this.token) return;
    [this.token, this.isNewGuest] = [stored, false];
    this.emit("playerChanged", "otherTab");
  }

  #storedToken() {
    return this.store.get("token")?.match(/^[!-~]+$/)?.[0] ?? null;
  }

  /** @param {string | null} token */
  #storeToken(token) {
    this.token = token;
    if (!this.#isHosted) this.store.set("token", token);
  }
}
