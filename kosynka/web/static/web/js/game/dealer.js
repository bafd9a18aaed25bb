/** Deals on the player's behalf, and asks them before a deal ends a game that they have started. */

import { keepTrying, Problem, randomUuid, session } from "../api/client.js";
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
/** @import { DealRequest, GameSummary } from "../../../client/index.js" */

/**
 * @typedef {object} DealOptions
 * @property {AbortSignal} [signal] Cancels the deal.
 * @property {GameSummary | null} [givingUp] The game that the player has already agreed to end.
 */

let openings = 0;
/** @type {string | null} The id of the last deal, until it is on the table. */
let unfinishedDeal = null;

session.on("endedElsewhere", async (game) => {
  say(game.contest ? words.roundOver : words.replacedElsewhere);
  await openGame();
  if (session.game?.id === unfinishedDeal) say(words.dealtAlready);
});

/** Open the deal in the page's link, or else the player's last game, or else a new one. */
export async function openGame() {
  const opening = ++openings;
  warn(null, "opening");
  try {
    const link = linkedDeal();
    if (link) await openLinkedDeal(link);
    if (!link || !session.game) await session.open(automaticDeal());
  } catch (error) {
    const text = explain(error);
    // After a revoked token, a later opening is already under way.
    if (text && opening === openings) warn(text, "opening");
  }
}

/**
 * The game that is on the table stays in play.
 * @param {string} id
 * @param {AbortSignal} [signal]
 */
export function resumeGame(id, signal) {
  return neverLeavingTableEmpty(session.resume(id, { signal }), signal);
}

/**
 * Resolves to whether it was dealt. The player may prefer to keep the game that it would end.
 * @param {DealRequest} request
 * @param {DealOptions} [options]
 * @returns {Promise<boolean>}
 */
export async function dealGame(request, { signal, givingUp } = {}) {
  const id = (unfinishedDeal = randomUuid());
  let ending = /** @type {GameSummary | null} */ (null);
  /** @param {GameSummary} game */
  const mayEnd = (game) => (ending = game).id === givingUp?.id;
  const dealing = session.deal({ ...request, id }, { signal, mayEnd });
  const dealt = await neverLeavingTableEmpty(dealing, signal);
  unfinishedDeal = null;
  if (dealt || !ending) return true;
  const { askBeforeDealing } = await import("../dialogs/new-game.js");
  return askBeforeDealing(request, ending);
}

/**
 * The same rules again. After a daily deal or a round, the game that waited comes back instead.
 * @param {DealOptions} [options]
 */
export async function dealAgain(options = {}) {
  const { game } = session;
  if (!game || isOrdinary(game)) {
    await dealGame(game ? dealLike(game) : automaticDeal(), options);
    return;
  }
  const next = await session.open(game.contest ? automaticDeal() : dealLike(game), {
    signal: options.signal,
    filter: ({ id, contest }) => id !== game.id && !contest,
  });
  if (next.moves) say(words.backToGame);
}

/** @param {DealRequest} link */
async function openLinkedDeal(link) {
  try {
    if (isDamaged(link)) {
      say(words.badLink);
    } else {
      const ordinary = (await keepTrying(gamesInPlay)).find(isOrdinary);
      const isOpen = ordinary && isSameDeal(ordinary, link);
      // A started game is shown behind the question about ending it.
      if (isOpen || ordinary?.started_at) await resumeGame(ordinary.id);
      if (!isOpen && (await dealGame(link))) advise(words.linkOpened);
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
async function neverLeavingTableEmpty(loading, dialogSignal) {
  try {
    return await loading;
  } catch (error) {
    const { game, isLoading } = session.getState();
    if (dialogSignal && !game && !isLoading) openGame();
    throw error;
  }
}
