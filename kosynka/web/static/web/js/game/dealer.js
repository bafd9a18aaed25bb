/** Putting a game on the table: the one in play, a shared deal, or a new one. */

import { persist, Problem } from "../api/http.js";
import { call, ensurePlayer } from "../api/session.js";
import { recall, remember } from "../page/memory.js";
import { advise, explain, say, warn } from "../page/messages.js";
import { words } from "../words/language.js";
import { forgetLink, isSameDeal, linkedDeal } from "./links.js";
/** @import { Game, Summary } from "../api/types.js" */
/** @import { Play } from "./play.js" */

/** @typedef {{draw: number | string, kind?: string, difficulty?: string, deck?: string}} Order */

const DIFFICULTIES = /** @type {const} */ (["easy", "medium", "hard"]);

/** @param {Summary} game A player has one such game in play, and daily ones beside it. */
export const isOrdinary = ({ deal }) => deal.kind !== "daily";

/** The kind of deal that the player last chose. */
export function usualOrder() {
  const kind = recall("kind") === "winnable" ? "winnable" : "random";
  const difficulty = DIFFICULTIES.find((name) => name === recall("difficulty"));
  const draw = recall("draw") === "3" ? 3 : 1;
  return { draw, kind, difficulty: kind === "winnable" ? difficulty : undefined };
}

/** @returns {Promise<Summary[]>} The ordinary game and the daily ones, newest first. */
export async function gamesInPlay() {
  return (await call("GET", "games/?status=active")).results;
}

export class Dealer {
  #play;
  #openings = 0;
  #errand = new AbortController();

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
  }

  /** Carry on from wherever the player is, making a guest and dealing if need be. */
  async open() {
    const opening = ++this.#openings;
    this.#play.leave();
    const signal = this.#begin();
    try {
      await persist(ensurePlayer, warn, signal);
      const games = await persist(gamesInPlay, warn, signal);
      signal.throwIfAborted();
      if (await this.#openLink(games)) return;
      const game = games.find(({ id }) => id === recall("game")) ?? games.find(isOrdinary);
      await (game ? this.resume(game) : this.deal(usualOrder()));
    } catch (error) {
      const text = explain(error);
      // After a revoked token, another opening is already under way.
      if (text && opening === this.#openings) warn(text);
    }
  }

  /** @param {Summary} game */
  async resume({ id }) {
    const signal = this.#begin();
    await this.#play.settled;
    this.#seat(await persist(() => call("GET", `games/${id}/`, { signal }), warn, signal), false);
  }

  /** @param {Order} order */
  async deal(order) {
    const signal = this.#begin();
    const body = { ...order, id: randomUuid() }; // with `id`, a repeat cannot deal twice
    const attempt = () => ensurePlayer().then(() => call("POST", "games/", { body, signal }));
    await this.#play.settled;
    /** @type {Game} */
    const game = await persist(attempt, warn, signal);
    this.#seat(game, game.version === 0);
  }

  /** @param {Order} order Dealt, and remembered as the usual kind. */
  async choose(order) {
    await this.deal(order);
    remember("draw", String(order.draw));
    if (order.kind === "daily") return;
    remember("kind", order.kind ?? null);
    remember("difficulty", order.difficulty ?? null);
  }

  /** The next game. After a daily deal, that is the ordinary one which was left waiting. */
  async dealAgain() {
    if (this.#play.game?.deal.kind === "daily") {
      const waiting = (await gamesInPlay()).find(isOrdinary);
      if (waiting?.started_at) return this.resume(waiting).then(() => say(words.backToGame));
    }
    return this.deal(usualOrder());
  }

  /** @param {Summary[]} games */
  async #openLink(games) {
    const order = linkedDeal();
    if (!order) return false;
    const ordinary = games.find(isOrdinary);
    let isOpen = true;
    try {
      if (ordinary && isSameDeal(ordinary, order)) {
        await this.resume(ordinary);
      } else {
        await this.deal(order);
        advise(ordinary?.started_at ? words.linkReplacedGame : words.linkOpened);
      }
    } catch (error) {
      if (!(error instanceof Problem && [400, 413].includes(error.status))) throw error;
      say(`${words.badLink} ${error.explanation}`);
      isOpen = false;
    }
    forgetLink();
    return isOpen;
  }

  /** Only the latest errand may put its game on the table. */
  #begin() {
    this.#errand.abort();
    this.#errand = new AbortController();
    return this.#errand.signal;
  }

  /**
   * @param {Game} game
   * @param {boolean} isFresh
   */
  #seat(game, isFresh) {
    remember("game", game.id);
    this.#play.sit(game, isFresh);
  }
}

/** `crypto.randomUUID` exists only on HTTPS and localhost. */
function randomUuid() {
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
}
