/** @import * as Library from "../../../client/index.js" */

/**
 * The API's shapes, as far as this client reads them. /api/v1/docs/ describes them in full.
 *
 * @typedef {Library.Board} Board
 * @typedef {Library.Card} Card
 * @typedef {Library.DealRequest} DealRequest
 * @typedef {Library.Difficulty} Difficulty
 * @typedef {Library.Game} Game
 * @typedef {Library.Gesture} Gesture
 * @typedef {Library.Move} Move
 * @typedef {Library.Pile} Pile
 * @typedef {Library.Piles} Piles
 * @typedef {Library.Scoring} Scoring
 * @typedef {Library.Step} Step
 * @typedef {Library.GameSummary} Summary
 * @typedef {Library.Player & {email?: string}} Player
 * @typedef {{verdict: "winnable" | "lost" | "unknown", last_winnable: number | null}} Analysis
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
 * @property {Record<Metric, {rank: number} | null>} [ranks]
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

export {};
