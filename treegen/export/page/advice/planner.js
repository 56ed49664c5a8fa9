// Plans a move for every word that is left, within a budget.
//
// The order of values is that of treegen/solver/advising.py: keep a certain win, or else lose as
// seldom as can be; then be quick. So each position first gets its best defence, and then the
// quickest guess that loses no more than that.
import { dropMember, hasMember, membersOf } from "../game/guess-sets.js";
import { split } from "../game/splitting.js";
import { branchingMove, lastMove } from "../game/trees.js";
import { chanceOfAny, isListed, wordOf } from "../game/words.js";
import { SAMPLE_SIZE, quickestFirst } from "./estimates.js";
import { LossSearch } from "./losing.js";
import { shortlist } from "./shortlist.js";
import { WinSearch } from "./winning.js";

/**
 * @import { Position } from "./position.js"
 * @import { Job, Move } from "./types.js"
 * @typedef {Move & { guesses: number, loss: number }} Plan Both figures are sums of weights:
 *   `guesses` for playing on past the limit, and `loss` for the words that pass it.
 */

// The work for a move's safety. A part may go to finding a certain win, and the rest cuts the loss.
// Where hints must be used, a win that is not found soon is seldom there.
const DEFENDING = 4e6;
const SECURING = { normal: 2.2e6, hard: 0.8e6, strict: 0.8e6 };
// The work to find a quick guess. Few guesses lose exactly as little, so then it is not worth much.
const [QUICKENING, QUICKENING_AT_RISK] = [1e6, 0.15e6];
const CHECK_PER_WORD = 400; // the work to show that a quicker guess is as safe
const FIRST_GUESSES = 12; // played out at the top, if the budget allows
const TRIES = 6; // quick guesses that are checked below the top
const [FIRST_SHORTLIST, SHORTLIST] = [400, 24]; // guesses that are estimated
const SLIGHT_SHARE = 0.002; // of the weight: such a position is not worth making quick
const ROUNDING = 1e-9;

export class Planner {
  #meter = { work: 0 };
  #weights;
  #losses;
  #slight = 0;
  wins = new WinSearch(this.#meter);

  /** @param {Float64Array} weights What each word counts for, by id. */
  constructor(weights) {
    this.#weights = weights;
    this.#losses = new LossSearch(this.wins, weights, this.#meter);
  }

  /**
   * The best plan found, with `share` of a move's budget.
   * @param {Position} position
   * @returns {Job<Plan>}
   */
  *plan(position, share = 1) {
    this.#slight ||= SLIGHT_SHARE * chanceOfAny(position.ids, this.#weights);
    if (position.left < 2 || this.#plainGuess(position)) return yield* this.#search(position);
    const safetyLimit = this.#meter.work + share * DEFENDING;
    yield* this.wins.decide(position, share * SECURING[position.pool.mode]);
    const defence = yield* this.#losses.least(position, safetyLimit - this.#meter.work);

    const workLimit = this.#meter.work + share * (defence.loss ? QUICKENING_AT_RISK : QUICKENING);
    const size = Math.max(SHORTLIST, Math.round(FIRST_SHORTLIST * Math.min(1, share)));
    const plans = [];
    for (const word of this.#quickest(position, size, !defence.loss)) {
      const work = Math.min(workLimit - this.#meter.work, CHECK_PER_WORD * position.ids.length);
      if (yield* this.#losses.keepsTo(position, word, defence.loss, work)) {
        plans.push(yield* this.#playOut(position, word));
      }
      if (this.#meter.work >= workLimit || plans.length === FIRST_GUESSES) break;
      yield;
    }
    if (plans.length < 2) plans.push(yield* this.#playOut(position, wordOf(defence.guess)));
    return plans.reduce((best, plan) => (isBetter(plan, best) ? plan : best));
  }

  /**
   * The best plan found that starts with `word`. Its buckets divide `share` among them.
   * @param {Position} position
   * @param {string} word
   * @param {number} share
   */
  planAfter(position, word, share = 1) {
    const whole = chanceOfAny(position.ids, this.#weights);
    this.#slight ||= SLIGHT_SHARE * whole;
    return this.#playOut(position, word, (child) => {
      const byWeight = chanceOfAny(child.ids, this.#weights) / whole;
      return this.plan(child, (share * (byWeight + child.ids.length / position.ids.length)) / 2);
    });
  }

  /**
   * @param {Position} position
   * @param {string} word
   * @param {(child: Position) => Job<Plan>} planFor
   * @returns {Job<Plan>}
   */
  *#playOut(position, word, planFor = (child) => this.#search(child)) {
    const { ids, left } = position;
    this.#meter.work += 6 * ids.length + 60;
    const moves = new Map();
    const weight = chanceOfAny(ids, this.#weights);
    let [guesses, loss] = [weight, 0];
    for (const [code, child] of position.after(word)) {
      const next = child.ids.length === 1 ? this.#onlyWord(child) : yield* planFor(child);
      moves.set(code, next);
      guesses += next.guesses;
      loss += next.loss;
    }
    const { after } = branchingMove(word, moves);
    return { word, after, guesses, loss: left < 1 ? weight : loss };
  }

  /**
   * A plan from the first of the quickest guesses that is as safe as the best defence.
   * @param {Position} position
   * @returns {Job<Plan>}
   */
  *#search(position) {
    const plain = this.#plainGuess(position);
    if (plain) return yield* this.#playOut(position, plain);
    yield;
    const { ids, left } = position;
    const isSlight = chanceOfAny(ids, this.#weights) < this.#slight;
    if (left < 1) {
      const [word = wordOf(ids[0])] = this.#quickest(position, SHORTLIST, false);
      return yield* this.#playOut(position, word);
    }

    const defence = yield* this.#losses.least(position, 0);
    let tries = 0;
    for (const word of isSlight ? [] : this.#quickest(position, SHORTLIST, !defence.loss)) {
      if (yield* this.#losses.keepsTo(position, word, defence.loss, CHECK_PER_WORD * ids.length)) {
        return yield* this.#playOut(position, word);
      }
      if (++tries === TRIES) break;
    }
    return yield* this.#playOut(position, wordOf(defence.guess));
  }

  /**
   * @param {Position} position
   * @returns {Plan}
   */
  #onlyWord({ ids: [id], left }) {
    const { word, after } = lastMove(id);
    return { word, after, guesses: this.#weights[id], loss: left < 1 ? this.#weights[id] : 0 };
  }

  /**
   * The guess in a position that needs no search, or else null.
   * @param {Position} position
   */
  #plainGuess(position) {
    const { ids, left } = position;
    if (ids.length === 1) return wordOf(ids[0]);
    const likeliest = ids.find((id) => hasMember(position.pool.set, id));
    // On the last row, only a word that can win is of any use.
    if (left === 1) return wordOf(likeliest ?? ids[0]);
    if (likeliest !== ids[0] || ids.length > 12) return null;
    return split(wordOf(likeliest), ids).size === ids.length ? wordOf(likeliest) : null;
  }

  /**
   * Guesses by their estimates, quickest first: the likeliest words that can win, and the `size`
   * guesses that promise to tell the most. Of equals, a listed word comes first, as more familiar.
   * To keep a certain win, those that a known trap rules out are passed over.
   * @param {Position} position
   * @param {number} size
   * @param {boolean} isCertain
   */
  *#quickest(position, size, isCertain) {
    const { ids, pool } = position;
    const weight = chanceOfAny(ids, this.#weights);
    const weightOf = (/** @type {number} */ id) => this.#weights[id] + weight / ids.length / 5;
    const ranked = (/** @type {number[]} */ guesses, ceiling = Infinity) => {
      this.#meter.work += (guesses.length * (Math.min(ids.length, SAMPLE_SIZE) + 10)) / 3;
      return /** @type {number[]} */ (quickestFirst(guesses, ids, this.#weights, ceiling));
    };
    const winners = ids.filter((id) => hasMember(pool.set, id)).slice(0, size / 2);
    // After a guess that cannot win, every word takes one more. A winner that does better is best.
    const tried = ranked(winners, weight).slice(0, 2);
    yield* tried.map(wordOf);

    const untried = pool.set.slice();
    for (const id of tried) dropMember(untried, id);
    for (let isFirst = true; ; isFirst = false) {
      const isNarrowed = isCertain && this.wins.strikeOut(position, untried);
      const open = isNarrowed || !isFirst ? membersOf(untried) : pool.ids;
      /** @type {number[]} */
      const telling = shortlist(open, ids, weightOf, size);
      this.#meter.work += open.length / 6 + 10 * size;
      const guesses = new Set([...winners, ...telling.filter(isListed), ...telling]);
      const batch = ranked([...guesses].filter((id) => hasMember(untried, id)));
      if (!batch.length) return;
      for (const id of batch.slice(0, size / 4)) {
        if (!hasMember(untried, id)) continue;
        dropMember(untried, id);
        yield wordOf(id);
        if (isCertain) this.wins.strikeOut(position, untried);
      }
    }
  }
}

/**
 * Whether one plan loses less than another, or else as little and is quicker.
 * @param {{ guesses: number, loss: number }} plan
 * @param {{ guesses: number, loss: number }} other
 */
export function isBetter(plan, other) {
  if (Math.abs(plan.loss - other.loss) > ROUNDING * other.loss) return plan.loss < other.loss;
  return plan.guesses < other.guesses * (1 - ROUNDING);
}
