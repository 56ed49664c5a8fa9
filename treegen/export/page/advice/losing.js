// The search for the guess that loses least, where the win is not certain.
//
// Many first guesses are played out greedily. Each later pass starts with those that did best, and
// tries more guesses after them. Every figure is one that can be reached, and it can only fall.
import { hasMember } from "../game/guess-sets.js";
import { chanceOfAny, wordOf } from "../game/words.js";
import { greysIn, safestGuesses } from "./risks.js";

/**
 * @import { Position } from "./position.js"
 * @import { Job, Meter } from "./types.js"
 * @import { WinSearch } from "./winning.js"
 * @typedef {{ guess: number, loss: number }} Defence `loss` is the weight of the words not won.
 * @typedef {Defence & { tried: number[], width: number, floor: number }} Finding The best defence
 *   so far. The guesses `tried` for that `width` lose at least `floor`.
 */

// A pass ends when its `share` of the work is spent. A first guess moves up for the next pass if it
// loses less than `margin` times the best.
const PASSES = [
  { width: 1, share: 0.4, margin: 1.2 },
  { width: 3, share: 0.7, margin: 1.1 },
  { width: 8, share: 0.9, margin: 1 },
  { width: 24, share: 1, margin: 1 },
];
const [FIRST_GUESSES, FIRST_SHORTLIST] = [200, 600];
const [SHORTLIST, SHORTLIST_PER_TRY] = [24, 8];
const SLIGHT_SHARE = 0.05; // of the whole loss, when divided by the width
const EASE_PER_GREY = 3; // each grey tile makes a bucket so many times easier
const ROUNDING = 1e-9;

/** @type {Finding} */
const UNTRIED = { guess: -1, loss: Infinity, tried: [], width: 0, floor: 0 };

export class LossSearch {
  #wins;
  #weights;
  #meter;
  #workLimit = 0;
  #width = 1;
  /** A loss that is not worth more work. */
  #slight = 0;
  /** @type {Map<string, Finding>} */
  #findings = new Map();

  /**
   * @param {WinSearch} wins
   * @param {Float64Array} weights By id.
   * @param {Meter} meter
   */
  constructor(wins, weights, meter) {
    this.#wins = wins;
    this.#weights = weights;
    this.#meter = meter;
  }

  /**
   * The best defence that so much work finds. There is one even for no work.
   * @param {Position} position
   * @param {number} work
   * @returns {Job<Defence>}
   */
  *least(position, work) {
    // With no work, this gives only a win that is plain or already known.
    const { guess } = yield* this.#wins.decide(position, 0);
    if (guess !== undefined) return { guess, loss: 0 };
    this.#begin(work);
    const best = yield* this.#solve(position, Infinity);
    const mayImprove = best.loss > 0 && position.left > 1 && !this.#isSpent();
    if (mayImprove) yield* this.#improve(position, best, work);
    return { guess: best.guess, loss: best.loss };
  }

  /**
   * Whether so much work finds a way to lose no more than `loss` after `word`.
   * @param {Position} position
   * @param {string} word
   * @param {number} loss
   * @param {number} work
   * @returns {Job<boolean>}
   */
  *keepsTo(position, word, loss, work) {
    if (!loss) return (yield* this.#wins.decideAfter(position, word, work)).guess !== undefined;
    this.#begin(work);
    const ceiling = loss * (1 + ROUNDING);
    return (yield* this.#lossAfter(position, word, ceiling)) < ceiling;
  }

  /** @param {number} work */
  #begin(work) {
    [this.#workLimit, this.#width, this.#slight] = [this.#meter.work + work, 1, 0];
  }

  #isSpent() {
    return this.#meter.work >= this.#workLimit;
  }

  /**
   * @param {Position} position
   * @param {Defence} best It is changed in place, so that the position's finding is too.
   * @param {number} work
   * @returns {Job<void>}
   */
  *#improve(position, best, work) {
    let rivals = this.#safest(position, FIRST_GUESSES, FIRST_SHORTLIST);
    for (const { width, share, margin } of PASSES) {
      const before = best.loss;
      [this.#width, this.#slight] = [width, (SLIGHT_SHARE * before) / width];
      /** @type {Defence[]} */
      const close = [];
      for (const guess of new Set([best.guess, ...rivals])) {
        const ceiling = guess === best.guess ? Infinity : margin * best.loss;
        const loss = yield* this.#lossAfter(position, wordOf(guess), ceiling);
        if (loss < ceiling) close.push({ guess, loss });
        if (loss < best.loss * (1 - ROUNDING)) Object.assign(best, { guess, loss });
        if (!best.loss || this.#meter.work >= this.#workLimit - (1 - share) * work) break;
        yield;
      }
      // Where looking wider has saved nothing, looking wider still seldom does.
      if (!best.loss || this.#isSpent() || (width > 1 && best.loss === before)) return;
      rivals = [...close.sort((a, b) => a.loss - b.loss).map(({ guess }) => guess), ...rivals];
    }
  }

  /**
   * A loss of `ceiling` or more says only that no less was found, and may be infinite.
   * @param {Position} position It has a guess left.
   * @param {number} ceiling
   * @returns {Job<Defence>}
   */
  *#solve(position, ceiling) {
    const { ids, left, pool, key } = position;
    if (left === 1) {
      const guess = ids.find((id) => hasMember(pool.set, id)) ?? ids[0];
      const lost = ids.filter((id) => id !== guess);
      return { guess, loss: chanceOfAny(lost, this.#weights) };
    }
    this.#meter.work += ids.length + 10;
    const best = this.#findings.get(key) ?? { ...UNTRIED };
    // With two guesses left, the estimate is the loss itself.
    const width = left > 2 ? this.#width : 1;
    const isEnough = () => best.loss <= this.#slight || (best.loss < Infinity && this.#isSpent());
    const isRepeat = best.width >= width && best.floor >= Math.min(ceiling, best.loss);
    if (isRepeat || isEnough()) return best;

    yield;
    if (best.width < width) {
      const guesses = this.#safest(position, width, SHORTLIST + SHORTLIST_PER_TRY * width);
      best.tried = best.guess < 0 ? guesses : [...new Set([best.guess, ...guesses])];
      best.width = width;
    }
    for (const guess of best.tried) {
      const toBeat = Math.min(ceiling, best.loss * (1 - ROUNDING));
      const loss = yield* this.#lossAfter(position, wordOf(guess), toBeat);
      if (loss < toBeat) Object.assign(best, { guess, loss });
      if (isEnough() || this.#isSpent()) break;
    }
    best.floor = Math.min(ceiling, best.loss);
    this.#findings.set(key, best);
    return best;
  }

  /**
   * The count stops once it reaches `ceiling`, so the hardest buckets go first.
   * @param {Position} position It has two or more guesses left.
   * @param {string} word
   * @param {number} ceiling
   * @returns {Job<number>}
   */
  *#lossAfter(position, word, ceiling) {
    this.#meter.work += 4 * position.ids.length + 40;
    const isPlayable = (/** @type {number} */ id) => hasMember(position.pool.set, id);
    const children = [];
    for (const [code, child] of position.after(word)) {
      const { ids, left } = child;
      const isPlain = ids.length === 1 || (ids.length <= left && ids.every(isPlayable));
      if (!isPlain) children.push({ child, trouble: ids.length / EASE_PER_GREY ** greysIn(code) });
    }
    let loss = 0;
    for (const { child } of children.sort((a, b) => b.trouble - a.trouble)) {
      loss += (yield* this.#solve(child, ceiling - loss)).loss;
      if (loss >= ceiling) break;
    }
    return loss;
  }

  /**
   * If no guess that may be played tells the words apart, one of them is played after all.
   * @param {Position} position
   * @param {number} most
   * @param {number} count How many are judged.
   */
  #safest(position, most, count) {
    const stakeOf = (/** @type {number} */ id) => this.#weights[id];
    const options = { pool: position.pool.ids, count, most, stakeOf };
    const ranked = safestGuesses(position, options, this.#meter);
    return ranked.length ? ranked : position.ids.slice(0, most);
  }
}
