/** How contests, the review and other features add buttons and links to the rest of the page. */

import { dialogSignal } from "../dialogs/dialog.js";
import { tabStore } from "./browser.js";
/** @import { GameSession } from "../../../client/index.js" */
/** @import { Game, Summary } from "../api/types.js" */
/** @import { Task } from "../dialogs/dialog.js" */
/** @import { Dealer } from "../game/dealer.js" */
/** @import { Child } from "./dom.js" */

/**
 * @typedef {{session: GameSession, dealer: Dealer}} App
 *
 * @typedef {object} GameDialog A dialog that shows a game, and has room for buttons about it.
 * @property {"win" | "stuck" | "history"} dialog
 * @property {Summary} game
 * @property {() => void} back Reopens that dialog as it was.
 * @property {(task: Task) => unknown} run Shows the task's error in that dialog.
 *
 * @typedef {(context: GameDialog & App) => Child} GameButton
 * @typedef {(value: string, app: App) => void} LinkHandler
 */

/** @type {Map<string, (app: App) => unknown>} */
const buttonHandlers = new Map();
/** @type {Map<string, LinkHandler>} */
const linkHandlers = new Map();
/** @type {GameButton[]} */
const gameButtons = [];
/** @type {((app: App) => void)[]} */
const starters = [];

/** @type {(id: string, handler: (app: App) => unknown) => void} For a button in table.html. */
export const onButton = (id, handler) => buttonHandlers.set(id, handler);

/** @type {(id: string, app: App) => void} */
export const pressButton = (id, app) => buttonHandlers.get(id)?.(app);

/** @param {GameButton} make It returns false where it has nothing to offer. */
export const addGameButton = (make) => gameButtons.push(make);

/** @param {GameDialog & App} context */
export const buttonsFor = (context) => gameButtons.map((make) => make(context));

/** @param {typeof starters[number]} start Called once. A game may be on the table by then. */
export const onStart = (start) => starters.push(start);

/** @param {(game: Game, app: App) => unknown} listener Called for the first game too. */
export function onServerUpdate(listener) {
  onStart((app) => {
    app.session.on("serverUpdate", (game) => listener(game, app));
    if (app.session.game) listener(app.session.game, app);
  });
}

/** @param {App} app */
export const startFeatures = (app) => starters.forEach((start) => start(app));

/**
 * @param {string} key As in `/#key=value`.
 * @param {LinkHandler} handler Called once there is a player, and again if they log in as another.
 */
export const addLink = (key, handler) => linkHandlers.set(key, handler);

/** The last link that was opened. It holds only the features' keys, and so never a token. */
let latestLink = new URLSearchParams(tabStore.get("fragment") ?? "");

/** @param {URLSearchParams} fragment Returns whether a feature handles it. */
export function keepLink(fragment) {
  const known = [...fragment].filter(([key]) => linkHandlers.has(key));
  if (!known.length) return false;
  latestLink = new URLSearchParams(known);
  tabStore.set("fragment", String(latestLink));
  return true;
}

/** @param {App} app */
export function reopenLink(app) {
  for (const [key, value] of latestLink) linkHandlers.get(key)?.(value, app);
  // A reload opens the link again, until the player has closed the dialog that it led to.
  const forget = () => tabStore.set("fragment", null);
  const shown = dialogSignal();
  if (shown.aborted) forget();
  else shown.addEventListener("abort", forget);
}
