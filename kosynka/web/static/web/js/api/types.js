/**
 * The API's shapes, as far as this client reads them. /api/v1/docs/ describes them in full.
 *
 * @typedef {string} Card Rank and suit: `7H`.
 * @typedef {string} Pile `stock`, `waste`, `t1` to `t7`, `fC`, `fD`, `fH` or `fS`.
 * @typedef {{from: Pile, card: Card | null, to: Pile}} Move
 * @typedef {{from: Pile, to: Pile, cards: Card[], turned_up: Card | null}} Step
 * @typedef {{id: string, username: string, guest: boolean}} Player
 * @typedef {{move: Move | null, message: string, stuck: boolean}} Hint
 * @typedef {{verdict: "winnable" | "lost" | "unknown", last_winnable: number | null}} Analysis
 * @typedef {{board: Board, steps: (Step & {elapsed_ms: number})[]}} Replay
 * @typedef {{rank: number, value: number, player: Player}} Standing
 * @typedef {"wins" | "time" | "moves"} Metric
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
 * @property {{kind: Kind, date: string | null, difficulty: Difficulty | null, deck: string | null}} deal
 * @property {number} moves
 * @property {{elapsed_ms: number, running: boolean, plausible: boolean}} clock
 * @property {"known_deal" | "solver" | "disqualified" | null} unranked_reason
 * @property {string} created_at
 * @property {string | null} started_at
 */

/**
 * @typedef {object} Position
 * @property {Board} board
 * @property {Move[]} legal_moves
 * @property {{undo: boolean, redo: boolean, collect: boolean}} can
 * @property {Step[]} steps
 *
 * @typedef {Summary & Position} Game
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
 * @property {Record<Metric, {rank: number} | null>} [ranks]
 *
 * @typedef {{player: Player, total: Figures, draw1: Figures, draw3: Figures}} Statistics
 */

export {};
