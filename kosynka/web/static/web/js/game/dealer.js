/** Putting a game on the table. Every deal goes through `deal`, which ends no game unasked. */

import { persist, Problem } from "../api/http.js";
import { call, ensurePlayer } from "../api/session.js";
import { recall, remember, tabMemory } from "../page/memory.js";
import { advise, explain, say, warn } from "../page/messages.js";
import { words } from "../words/language.js";
import { forgetLink, isDamaged, isSameDeal, linkedDeal } from "./links.js";
import { logOf, stacksAfter } from "./log.js";
import {
  endedBy,
  gamesInPlay,
  isOrdinary,
  randomUuid,
  unaskedOrder,
  usualOrder,
} from "./orders.js";
import { takeUnsent } from "./outbox.js";
/** @import { Game, Summary } from "../api/types.js" */
/** @import { Order } from "./orders.js" */
/** @import { Play, Sitting } from "./play.js" */

/**
 * @typedef {object} Terms
 * @property {AbortSignal} [signal] Calls it off.
 * @property {Summary | null} [givingUp] The game that the player has agreed to end.
 *
 * @typedef {object} Consent The question stays open until the deal is made.
 * @property {AbortSignal} closed The player has thought better of it.
 * @property {() => void} close
 *
 * @typedef {(game: Summary, order: Order) => Promise<Consent | "continue" | null>} Question
 */

export class Dealer {
  #play;
  #ask;
  #openings = 0;
  #errand = new AbortController();
  #isBusy = false;
  /** @type {string | null} The id of the last deal that was sent and not answered. */
  #unanswered = null;

  /**
   * @param {Play} play
   * @param {Question} ask Whether a started game may be ended.
   */
  constructor(play, ask) {
    this.#play = play;
    this.#ask = ask;
    play.on("gone", async (game) => {
      say(game.contest ? words.roundOver : words.replacedElsewhere);
      await this.open();
      if (play.game && play.game.id === this.#unanswered) say(words.dealtAlready);
    });
  }

  /** Carry on from wherever the player is, making a guest and dealing if need be. */
  async open() {
    const opening = ++this.#openings;
    this.#play.sit(null);
    try {
      const games = await this.#run(undefined, async (signal) => {
        await persist(ensurePlayer, warn, signal);
        signal.throwIfAborted();
        const unsent = takeUnsent();
        if (unsent) this.#seat(unsent.sitting, { gestures: unsent.gestures });
        await this.#play.settled;
        return persist(() => gamesInPlay(signal), warn, signal);
      });
      const [link, ordinary] = [linkedDeal(), games.find(isOrdinary)];
      const [here, anywhere] = [tabMemory.recall("game"), recall("game")].map((last) =>
        games.find(({ id }) => id === last),
      );
      const last = here ?? anywhere ?? ordinary;
      // The game that a link would end is shown behind the question.
      if (link && ordinary?.started_at && !this.#play.game) await this.resume(ordinary);
      if (link) await this.#openLink(link, ordinary);
      if (this.#play.game) return;
      await (last ? this.resume(last) : this.deal(unaskedOrder()));
    } catch (error) {
      const text = explain(error);
      // After a revoked token, another opening is already under way.
      if (text && opening === this.#openings) warn(text);
    }
  }

  /**
   * Sit down at any of the player's games. The one on the table stays in play.
   * @param {{id: string}} game
   * @param {AbortSignal} [callOff]
   */
  resume({ id }, callOff) {
    return this.#run(callOff, async (signal) => {
      await this.#play.settled;
      const read = async () => sittingAt(await call("GET", `games/${id}/`, { signal }), signal);
      this.#seat(await persist(read, warn, signal));
    });
  }

  /**
   * Resolves to whether it was dealt: the player may prefer to keep the game that it would end.
   * @param {Order} order
   * @param {Terms} [terms]
   * @returns {Promise<boolean>}
   */
  async deal(order, { signal, givingUp } = {}) {
    const inTheWay = await this.#run(signal, (own) => this.#tryDeal(order, givingUp, own));
    if (!inTheWay) return true;
    const answer = await this.#ask(inTheWay, order);
    if (answer === "continue" && inTheWay.id !== this.#play.game?.id) await this.resume(inTheWay);
    if (answer === "continue" || !answer) return false;
    try {
      return await this.deal(order, { signal: answer.closed, givingUp: inTheWay });
    } catch (error) {
      if (error === answer.closed.reason) return false;
      throw error;
    } finally {
      answer.close();
    }
  }

  /**
   * The next game. After a daily deal or a contest's round, that is the one which was left waiting.
   * @param {Terms} [terms]
   */
  async dealAgain(terms = {}) {
    const { game } = this.#play;
    if (game && !isOrdinary(game)) {
      const waiting = (await gamesInPlay(terms.signal)).find(isOrdinary);
      if (waiting?.started_at) {
        await this.resume(waiting, terms.signal);
        return say(words.backToGame);
      }
    }
    await this.deal(game?.contest ? unaskedOrder() : usualOrder(), terms);
  }

  /**
   * End the game on the table, at the player's word. Its last position stays there.
   * @returns {Promise<Game | null>}
   */
  giveUp() {
    return this.#run(undefined, async (signal) => {
      await this.#play.settled;
      const seen = this.#play.game;
      if (seen?.status !== "active") return seen;
      const options = { body: { version: seen.version }, signal };
      const abandon = () => call("POST", `games/${seen.id}/abandon/`, options);
      /** @type {Game} */
      const game = await persist(abandon, warn, signal).catch((error) => {
        if (error instanceof Problem && error.game?.status === "abandoned") return error.game;
        if (error instanceof Problem && error.game) this.#play.hear(error.game);
        throw error;
      });
      this.#seat({ game, stacks: stacksAfter([]), contest: this.#play.contest });
      if (game.started_at) this.#play.emit("ended", game);
      return game;
    });
  }

  /** From a game that is over, follow the player to one that they have since taken up elsewhere. */
  async catchUp() {
    const over = this.#play.game;
    if (!over?.ended_at || this.#isBusy) return;
    const since = over.ended_at;
    const games = await gamesInPlay();
    const next = games.find(({ id, created_at }) => id === recall("game") || created_at >= since);
    if (next && this.#play.game?.id === over.id && !this.#isBusy) await this.resume(next);
  }

  /**
   * Deal, or return the started game that stands in the way.
   * @param {Order} order
   * @param {Terms["givingUp"]} givingUp
   * @param {AbortSignal} signal
   */
  async #tryDeal(order, givingUp, signal) {
    const id = randomUuid(); // with it, a repeat cannot deal twice
    /** @type {Summary | undefined} */
    let ending;
    // Each attempt looks first: a game may be started elsewhere while this one waits for the line.
    const attempt = async () => {
      await ensurePlayer();
      const games = await gamesInPlay(signal);
      if (!games.some((game) => game.id === id)) ending = endedBy(order, games);
      if (ending && ending.id !== givingUp?.id) return null;
      this.#unanswered = id;
      return sittingAt(await call("POST", "games/", { body: { ...order, id }, signal }), signal);
    };
    await this.#play.settled;
    // A request that has left cannot be called back, so the table must learn what it did.
    const check = () => this.#unanswered === id && this.#play.refresh();
    signal.addEventListener("abort", check);
    const sitting = await persist(attempt, warn, signal);
    if (!sitting) return ending;
    this.#unanswered = null;
    this.#seat(sitting, { isFresh: sitting.game.version === 0 });
    if (ending) this.#play.emit("ended", ending);
    return undefined;
  }

  /**
   * @param {Order} link
   * @param {Summary | undefined} ordinary
   */
  async #openLink(link, ordinary) {
    try {
      if (isDamaged(link)) say(words.badLink);
      else if (ordinary && isSameDeal(ordinary, link)) await this.resume(ordinary);
      else if (await this.deal(link)) advise(words.linkOpened);
    } catch (error) {
      if (!(error instanceof Problem && [400, 413].includes(error.status))) throw error;
      say(words.badLink);
    }
    forgetLink();
  }

  /**
   * Only the latest errand may put its game on the table.
   * @template T
   * @param {AbortSignal | undefined} callOff
   * @param {(signal: AbortSignal) => Promise<T>} errand
   */
  async #run(callOff, errand) {
    callOff?.throwIfAborted();
    this.#errand.abort();
    const own = (this.#errand = new AbortController());
    const abort = () => own.abort(callOff?.reason);
    callOff?.addEventListener("abort", abort);
    this.#isBusy = true;
    try {
      return await errand(own.signal);
    } catch (error) {
      // It took the place of the opening, and must not leave the table bare.
      if (callOff && own === this.#errand && !this.#play.game) this.open();
      throw error;
    } finally {
      callOff?.removeEventListener("abort", abort);
      if (own === this.#errand) this.#isBusy = false;
    }
  }

  /** @type {(sitting: Sitting, options?: Parameters<Play["sit"]>[1]) => void} */
  #seat(sitting, options) {
    remember("game", sitting.game.id);
    tabMemory.remember("game", sitting.game.id);
    warn(null);
    this.#play.sit(sitting, options);
  }
}

/**
 * All that the table needs to play a game without waiting for the server.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Sitting>}
 */
async function sittingAt(game, signal) {
  const [log, contest] = await Promise.all([
    logOf(game, signal),
    game.contest ? call("GET", `contests/${game.contest.id}/`, { signal }) : null,
  ]);
  return { game, stacks: stacksAfter(log), contest };
}
