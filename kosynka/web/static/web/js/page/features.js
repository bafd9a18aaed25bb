/** Where a feature joins the client. The page loads every `js/<name>/feature.js` before main.js. */

/** @import { Summary } from "../api/types.js" */
/** @import { Task } from "../dialogs/dialog.js" */
/** @import { Dealer } from "../game/dealer.js" */
/** @import { Play } from "../game/play.js" */
/** @import { Child } from "./dom.js" */

/**
 * @typedef {{play: Play, dealer: Dealer}} Client
 *
 * @typedef {object} MenuEntry
 * @property {string} id The button's.
 * @property {string} icon A symbol of icons.svg, without `icon-`.
 * @property {() => string} label
 * @property {(client: Client) => void} open
 *
 * @typedef {object} Occasion A dialog that shows a game, and has room for buttons about it.
 * @property {"win" | "stuck" | "history"} dialog
 * @property {Summary} game
 * @property {() => void} back Reopens that dialog as it was.
 * @property {(errand: Task) => unknown} run Shows its error there.
 *
 * @typedef {(occasion: Occasion & Client) => Child} GameButton
 * @typedef {(value: string, client: Client) => void} LinkHandler
 */

/** @type {MenuEntry[]} */
export const menuEntries = [];
/** @type {Map<string, LinkHandler>} */
export const linkHandlers = new Map();
/** @type {GameButton[]} */
const gameButtons = [];
/** @type {((client: Client) => void)[]} */
const starters = [];

/** @param {MenuEntry} entry */
export const addMenuEntry = (entry) => menuEntries.push(entry);

/** @param {GameButton} make Returns false where it has nothing to offer. */
export const addGameButton = (make) => gameButtons.push(make);

/**
 * @param {string} key As in `/#key=value`.
 * @param {LinkHandler} handler Called once there is a player, and again if they log in as another.
 */
export const addLink = (key, handler) => linkHandlers.set(key, handler);

/** @param {typeof starters[number]} start Called once, before any game is on the table. */
export const onStart = (start) => starters.push(start);

/** @param {Client} client */
export const startFeatures = (client) => starters.forEach((start) => start(client));

/** @param {Occasion & Client} occasion */
export const buttonsFor = (occasion) => gameButtons.map((make) => make(occasion));
