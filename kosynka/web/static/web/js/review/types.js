/**
 * The review's shapes, as far as this client reads them.
 *
 * @typedef {"winnable" | "lost" | "unknown"} Verdict
 *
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
 */

/** @import { Move } from "../api/types.js" */

export {};
