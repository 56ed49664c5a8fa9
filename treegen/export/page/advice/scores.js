// Skill and luck, by the rules of treegen/coach/scoring.py. A guess is judged by what the player
// could know, so the answer plays no part.
import { total } from "../game/game.js";
import { WON_CODE, codeOf, split, wordsLeft } from "../game/splitting.js";
import { bestTier, chanceOfAny } from "../game/words.js";
import { advise } from "./advice.js";
import { judge } from "./judging.js";

/**
 * @import { Advice } from "./advice.js"
 * @import { Judgement } from "./judging.js"
 * @import { Job, Question, Row } from "./types.js"
 * @typedef {Judgement & { before: number, after: number, skill: number, luck: number | null }} Score
 *   `luck` is null if only one pattern was possible.
 */

const [TOP_SCORE, NEUTRAL_LUCK] = [99, 50];
const COST_OF_A_LOSS = 200; // in guesses
const TIE = 1e-9;
const ROUNDING = 1e-4; // halves go up, though the words of later tiers blur them

/**
 * The score of each row of a game, and of the whole. Some word must fit the rows.
 * @param {Question} question
 */
export function* scoreGame(question) {
  const scores = [];
  for (const [turn, row] of question.rows.entries()) {
    scores.push(yield* scoreRow({ ...question, rows: question.rows.slice(0, turn) }, row));
  }
  const mean = (/** @type {number[]} */ numbers) => Math.round(total(numbers) / numbers.length);
  const lucks = scores.map((score) => score.luck).filter((luck) => luck !== null);
  return {
    skill: mean(scores.map((score) => score.skill)),
    luck: lucks.length ? mean(lucks) : NEUTRAL_LUCK,
    weakest: weakestOf(scores),
    scores,
  };
}

/**
 * @param {Question} question
 * @param {Row} row
 * @returns {Job<Score>}
 */
function* scoreRow(question, row) {
  const advice = /** @type {Advice} */ (yield* advise(question));
  const judgement = yield* judge(question, advice, row.word);
  const after = wordsLeft([...question.rows, row], question.scope);
  const skill = Math.min(TOP_SCORE - 1, scaled(Math.max(0, 1 - harmOf(judgement))));
  return {
    ...judgement,
    before: advice.ids.length,
    after: after.length,
    skill: judgement.best === row.word ? TOP_SCORE : skill,
    luck: luckOf(row, advice, after),
  };
}

/** @param {Judgement} judgement */
function harmOf({ cost, moreLoss }) {
  return cost + COST_OF_A_LOSS * moreLoss;
}

/**
 * The index of the guess that did the most harm, or null if none was bettered.
 * @param {Score[]} scores
 */
function weakestOf(scores) {
  const harms = scores.map((score) => (score.skill < TOP_SCORE ? harmOf(score) : -1));
  return Math.max(...harms) < 0 ? null : harms.indexOf(Math.max(...harms));
}

/** @param {number} share */
function scaled(share) {
  return Math.round(TOP_SCORE * share + ROUNDING);
}

/**
 * How the row's pattern ranks among those it could have had, by the entropy that each leaves.
 * @param {Row} row
 * @param {Advice} advice
 * @param {number[]} after
 */
function luckOf({ word, pattern }, { ids, chances }, after) {
  const candidates = bestTier(ids);
  const buckets = split(word, candidates);
  if (buckets.size === 1 && buckets.has(codeOf(pattern))) return null;
  /** @type {(code: number, left: number[]) => number} */
  const doubtAfter = (code, left) => (code === WON_CODE ? -1 : entropyOf(left, chances));
  const actual = doubtAfter(codeOf(pattern), bestTier(after));
  let share = 0;
  for (const [code, bucket] of buckets) {
    const excess = doubtAfter(code, bucket) - actual;
    if (excess > TIE) share += chanceOfAny(bucket, chances);
    else if (excess >= -TIE) share += chanceOfAny(bucket, chances) / 2;
  }
  return scaled(share / chanceOfAny(candidates, chances));
}

/**
 * @param {number[]} ids
 * @param {Float64Array} chances
 */
function entropyOf(ids, chances) {
  const whole = chanceOfAny(ids, chances);
  return -total(ids.map((id) => (chances[id] / whole) * Math.log2(chances[id] / whole)));
}
