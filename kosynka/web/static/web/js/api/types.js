/** @import { Card, Difficulty, Game, Move, Scoring } from "../../../client/index.js" */

/**
 * The API's shapes beyond the library's, as far as the page reads them.
 *
 * @typedef {import("../../../client/index.js").Player & {email?: string}} Player
 * @typedef {"winnable" | "lost" | "unknown"} Verdict
 * @typedef {{verdict: Verdict, last_winnable: number | null}} Analysis
 * @typedef {{rank: number, value: number, player: Player, game?: string, games?: number, win_rate?: number}} Standing
 * @typedef {{date: string, ends_at: string, game: Game | null}} Daily
 * @typedef {"skill" | "wins" | "time" | "moves" | "score" | "bank"} Metric
 */

/**
 * @typedef {object} Figures
 * @property {number} played
 * @property {number} won
 * @property {number} unfinished
 * @property {number | null} win_rate
 * @property {number | null} average_time_ms
 * @property {number | null} average_moves
 * @property {number} current_streak
 * @property {number} best_streak
 * @property {number | null} bank
 * @property {Record<"time" | "moves" | "score", {value: number, game: string} | null>} records
 * @property {{games: number, win_rate: number, rank: number | null} | null} [skill]
 *
 * @typedef {Figures & {draw: number, passes: number}} LimitedFigures
 */

/**
 * @typedef {object} Statistics
 * @property {Player} player
 * @property {Figures} total
 * @property {Figures} draw1
 * @property {Figures} draw3
 * @property {LimitedFigures[]} limited
 */

/**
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
 * @typedef {{contest: Contest, standings: Standings, player: Player}} Snapshot
 */

/**
 * @typedef {object} TurningPoint
 * @property {number} at How many moves had been made.
 * @property {Move} played
 * @property {Move} better
 * @property {Move[]} solution
 * @property {boolean} foreseeable
 *
 * @typedef {object} Review
 * @property {Verdict} deal
 * @property {Verdict} end
 * @property {number | null} par
 * @property {TurningPoint | null} turning_point
 * @property {number[]} chances
 * @property {{total: number, cards: CardLuck[]} | null} luck
 *
 * @typedef {{at: number, card: Card, luck: number}} CardLuck
 */

export {};
