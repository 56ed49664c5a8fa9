// The types that the advice shares. Only comments import this file.

/**
 * @typedef {"normal" | "hard" | "strict"} Mode
 * @typedef {"any" | "listed"} Scope Which words can be the answer. See game/words.js.
 * @typedef {{ word: string, pattern: string }} Row
 * @typedef {{ rows: Row[], mode: Mode, scope: Scope }} Question
 * @typedef {{ word: string, after(code: number, ids: number[]): Move | null }} Move See game/trees.js.
 */

/**
 * The words left, likeliest first. By id, their chances, and what each counts for in a plan.
 * @typedef {{ ids: number[], chances: Float64Array, weights: Float64Array }} Words
 */

/**
 * The work done so far on one question. A unit is about one guess scored against one word. Budgets
 * count work and not time, so a position gets the same advice on every device.
 * @typedef {{ work: number }} Meter
 */

/**
 * Long work, as a generator that yields wherever it can take a break. See jobs.js.
 * @template Result
 * @typedef {Generator<void, Result, void>} Job
 */

export {};
