/**
 * The API's shapes, as far as this client reads them. /api/v1/docs/ describes them in full.
 *
 * @typedef {string} Card Rank and suit: `7H`.
 * @typedef {string} Pile `stock`, `waste`, `t1` to `t7`, `fC`, `fD`, `fH` or `fS`.
 * @typedef {{from: Pile, card: Card | null, to: Pile}} Move
 * @typedef {{from: Pile, to: Pile, cards: Card[], turned_up: Card | null}} Step
 * @typedef {{id: string, username: string, display_name: string, guest: boolean, email?: string}} Player
 * @typedef {{move: Move | null, message: string, stuck: boolean}} Hint
 * @typedef {{verdict: "winnable" | "lost" | "unknown", last_winnable: number | null}} Analysis
 * @typedef {{board: Board, steps: (Step & {elapsed_ms: number})[]}} Replay
 * @typedef {{rank: number, value: number, player: Player, game?: string, games?: number, win_rate?: number}} Standing
 * @typedef {{action: "move" | "undo" | "redo" | "collect", step: Step}} LogEntry
 * @typedef {{date: string, ends_at: string, game: Game | null}} Daily
 * @typedef {{name: string, ends_at: string, undo: boolean, pause: boolean}} ContestTerms
 * @typedef {"skill" | "wins" | "time" | "moves" | "score" | "bank"} Metric
 * @typedef {"none" | "standard" | "vegas"} Scoring
 * @typedef {"easy" | "medium" | "hard"} Difficulty
 * @typedef {"random" | "winnable" | "daily" | "custom"} Kind
 */

/**
 * @typedef {object} Board
 * @property {number} stock
 * @property {Card[]} waste
 * @property {Record<string, Card[]>} foundations
 * @property {{down: number, up: Card[]}[]} tableau
 */

/**
 * @typedef {object} Summary A game in a list.
 * @property {string} id
 * @property {number} version
 * @property {"active" | "won" | "abandoned"} status
 * @property {number} draw
 * @property {{kind: Kind, date: string | null, difficulty: Difficulty | null, deck: string | null, number: string | null}} deal
 * @property {boolean} rated
 * @property {number | null} luck
 * @property {number | null} passes
 * @property {Scoring} scoring
 * @property {number | null} score
 * @property {{id: string, round: number} | null} contest
 * @property {number} moves
 * @property {number} undos
 * @property {{elapsed_ms: number, running: boolean, plausible: boolean, pauses: number}} clock
 * @property {"contest" | "practice" | "too_fast" | null} unranked_detail
 * @property {"known_deal" | "solver" | "disqualified" | null} unranked_reason
 * @property {string} created_at
 * @property {string | null} started_at
 * @property {string | null} ended_at
 */

/**
 * @typedef {object} Details
 * @property {Board} board
 * @property {Move[]} legal_moves
 * @property {number | null} turn_overs_left
 * @property {{undo: boolean, redo: boolean, collect: boolean, hint: boolean}} can
 * @property {Step[]} steps
 *
 * @typedef {Summary & Details} Game
 */

/**
 * @typedef {object} Figures
 * @property {number} played
 * @property {number} won
 * @property {number} unfinished
 * @property {number | null} win_rate
 * @property {number | null} best_time_ms
 * @property {number | null} fewest_moves
 * @property {number | null} average_time_ms
 * @property {number | null} average_moves
 * @property {number} current_streak
 * @property {number} best_streak
 * @property {number | null} best_score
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
