/**
 * The contests' shapes, as far as this client reads them.
 *
 * @typedef {object} Contest
 * @property {string} id
 * @property {string} name
 * @property {string | null} url Null in an application's world.
 * @property {"upcoming" | "open" | "closed"} status
 * @property {Player | null} organiser
 * @property {number} entrants
 * @property {number} rounds
 * @property {number} draw
 * @property {number | null} passes
 * @property {Scoring} scoring
 * @property {"winnable" | "random"} kind
 * @property {Difficulty | null} difficulty
 * @property {string} starts_at
 * @property {string} ends_at
 * @property {boolean} undo
 * @property {boolean} hints
 * @property {boolean} pause
 * @property {"time" | "moves" | "score"} rank_by
 * @property {string[] | null} players
 * @property {string | null} group
 * @property {string | null} game For a challenge, the challenger's game.
 * @property {(string | null)[]} my_games
 */

/**
 * @typedef {object} Round One entrant's game.
 * @property {string} game
 * @property {"active" | "won" | "abandoned"} status
 * @property {number} elapsed_ms
 * @property {number} moves
 * @property {number | null} score
 * @property {number} cards On the foundations.
 * @property {number} undos
 * @property {number} hints
 */

/**
 * @typedef {object} Entrant
 * @property {number | null} rank
 * @property {Player | null} player
 * @property {boolean} struck
 * @property {number} won
 * @property {number} value
 * @property {number} cards
 * @property {(Round | null)[]} rounds
 *
 * @typedef {{results: Entrant[], next: string | null, total: number, me: Entrant | null}} Standings
 * @typedef {{contest: Contest, standings: Standings, player: Player}} Snapshot `player` is the one signed in.
 */

/** @import { Difficulty, Player, Scoring } from "../api/types.js" */

export {};
