/** Deals on the player's behalf, and asks them before a deal ends a game that they have started. */

import { keepTrying, Problem, randomUuid } from "../api/client.js";
import { advise, explain, say, warn } from "../page/messages.js";
import { words } from "../words/language.js";
import {
  automaticDeal,
  dealLike,
  forgetLink,
  gamesInPlay,
  isDamaged,
  isOrdinary,
  isSameDeal,
  linkedDeal,
} from "./deals.js";
/** @import { GameSession } from "../../../client/index.js" */
/** @import { DealRequest, Summary } from "../api/types.js" */

/**
 * @typedef {object} DealOptions
 * @property {AbortSignal} [signal] Cancels the deal.
 * @property {Summary | null} [givingUp] The game that the player has already agreed to end.
 *
 * @typedef {object} Consent The question stays open until the deal is made.
 * @property {AbortSignal} closed The player has changed their mind.
 * @property {() => void} close
 *
 * @typedef {(game: Summary, request: DealRequest) => Promise<Consent | "continue" | null>} Question
 */

export class Dealer {
  #session;
  #askToEnd;
  #openings = 0;
  /** @type {string | null} The id of the last deal, until it is on the table. */
  #unfinishedDeal = null;

  /**
   * @param {GameSession} session
   * @param {Question} askToEnd
   */
  constructor(session, askToEnd) {
    this.#session = session;
    this.#askToEnd = askToEnd;
    session.on("endedElsewhere", async (game) => {
      say(game.contest ? words.roundOver : words.replacedElsewhere);
      await this.open();
      if (session.game?.id === this.#unfinishedDeal) say(words.dealtAlready);
    });
  }

  /** Open the deal in the page's link, or else the player's last game, or else a new one. */
  async open() {
    const opening = ++this.#openings;
    warn(null, "opening");
    try {
      const link = linkedDeal();
      if (link) await this.#openLink(link);
      if (!link || !this.#session.game) await this.#session.open(automaticDeal());
    } catch (error) {
      const text = explain(error);
      // After a revoked token, a later opening is already under way.
      if (text && opening === this.#openings) warn(text, "opening");
    }
  }

  /**
   * The game that is on the table stays in play.
   * @param {{id: string}} game
   * @param {AbortSignal} [signal]
   */
  resume({ id }, signal) {
    return this.#neverLeavingTableEmpty(this.#session.resume(id, { signal }), signal);
  }

  /**
   * Resolves to whether it was dealt. The player may prefer to keep the game that it would end.
   * @param {DealRequest} request
   * @param {DealOptions} [options]
   * @returns {Promise<boolean>}
   */
  async deal(request, { signal, givingUp } = {}) {
    const session = this.#session;
    const id = (this.#unfinishedDeal = randomUuid());
    let ending = /** @type {Summary | null} */ (null);
    /** @param {Summary} game */
    const mayEnd = (game) => (ending = game).id === givingUp?.id;
    const dealing = session.deal({ ...request, id }, { signal, mayEnd });
    const dealt = await this.#neverLeavingTableEmpty(dealing, signal);
    this.#unfinishedDeal = null;
    if (dealt || !ending) return true;
    const answer = await this.#askToEnd(ending, request);
    if (answer === "continue" && ending.id !== session.game?.id) await this.resume(ending);
    if (answer === "continue" || !answer) return false;
    try {
      return await this.deal(request, { signal: answer.closed, givingUp: ending });
    } catch (error) {
      if (error === answer.closed.reason) return false;
      throw error;
    } finally {
      answer.close();
    }
  }

  /**
   * The same rules again. After a daily deal or a round, the game that waited comes back instead.
   * @param {DealOptions} [options]
   */
  async dealAgain(options = {}) {
    const { game } = this.#session;
    if (!game || isOrdinary(game)) {
      await this.deal(game ? dealLike(game) : automaticDeal(), options);
      return;
    }
    const next = await this.#session.open(game.contest ? automaticDeal() : dealLike(game), {
      signal: options.signal,
      filter: ({ id, contest }) => id !== game.id && !contest,
    });
    if (next.moves) say(words.backToGame);
  }

  /** @param {DealRequest} link */
  async #openLink(link) {
    try {
      if (isDamaged(link)) {
        say(words.badLink);
      } else {
        const ordinary = (await keepTrying(gamesInPlay)).find(isOrdinary);
        const isOpen = ordinary && isSameDeal(ordinary, link);
        // A started game is shown behind the question about ending it.
        if (isOpen || ordinary?.started_at) await this.resume(ordinary);
        if (!isOpen && (await this.deal(link))) advise(words.linkOpened);
      }
    } catch (error) {
      if (!(error instanceof Problem && [400, 413].includes(error.status))) throw error;
      say(words.badLink);
    }
    forgetLink();
  }

  /**
   * A dialog's request cancels the page's first one. If it then fails too, start again.
   * @template T
   * @param {Promise<T>} loading
   * @param {AbortSignal} [dialogSignal]
   */
  async #neverLeavingTableEmpty(loading, dialogSignal) {
    try {
      return await loading;
    } catch (error) {
      const { game, isLoading } = this.#session.getState();
      if (dialogSignal && !game && !isLoading) this.open();
      throw error;
    }
  }
}
