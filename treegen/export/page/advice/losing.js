// The search for the guess that loses least, where the win is not certain.
//
// Each pass tries more guesses than the last, but only in the positions that hold a real share of
// the loss. Every figure is one that can be reached, and it can only fall from pass to pass.
import { hasMember } from "../game/guess-sets.js";
import { chanceOfAny, wordOf } from "../game/words.js";
import { safestGuesses } from "./risks.js";

/**
 * @import { Position } from "./position.js"
 * @import { Job, Meter } from "./types.js"
 * @import { WinSearch } from "./winning.js"
 * @typedef {{ guess: number, loss: number }} Defence `loss` is the weight of the words not won.
 */

const WIDTHS = [2, 4, 10, 30];
const FIRST_GUESS_FACTOR = 6; // the first guess is the one that is played, so more are tried
const SLIGHT_SHARE = 0.05; // of the whole loss, when divided by the width
const SHORTLIST = 24;

export class LossSearch {
  #wins;
  #weights;
  #meter;
  #workLimit = 0;
  /** @type {Map<string, Defence & { width: number }>} */
  #defences = new Map();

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
    this.#workLimit = this.#meter.work + work;
    let best = yield* this.#solve(position, 1, 0);
    for (const width of WIDTHS) {
      if (!best.loss || this.#isSpent()) break;
      const slight = (SLIGHT_SHARE * best.loss) / width;
      best = yield* this.#solve(position, width, slight, FIRST_GUESS_FACTOR * width);
    }
    return best;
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
    this.#workLimit = this.#meter.work + work;
    const ceiling = loss * (1 + 1e-9);
    return (yield* this.#lossAfter(position, word, ceiling, 1, 0)) < ceiling;
  }

  #isSpent() {
    return this.#meter.work >= this.#workLimit;
  }

  /**
   * @param {Position} position It has a guess left.
   * @param {number} width
   * @param {number} slight A loss that is not worth more work.
   * @param {number} tries
   * @returns {Job<Defence>}
   */
  *#solve(position, width, slight, tries = width) {
    const { ids, left } = position;
    if (ids.length === 1) return { guess: ids[0], loss: 0 };
    if (left === 1) {
      const guess = ids.find((id) => hasMember(position.pool.set, id)) ?? ids[0];
      const lost = ids.filter((id) => id !== guess);
      return { guess, loss: chanceOfAny(lost, this.#weights) };
    }
    const known = this.#defences.get(position.key);
    const isSettled = known && (known.width >= tries || known.loss <= slight || this.#isSpent());
    // With no work, this gives only a win that is plain or already known.
    const { guess } = yield* this.#wins.decide(position, 0);
    if (guess !== undefined) return { guess, loss: 0 };
    if (isSettled) return known;

    yield;
    let best = known ?? { guess: -1, loss: Infinity };
    const guesses = this.#safest(position, tries);
    for (const guess of new Set(known ? [known.guess, ...guesses] : guesses)) {
      const ceiling = guess === best.guess ? Infinity : best.loss;
      const loss = yield* this.#lossAfter(position, wordOf(guess), ceiling, width, slight);
      if (loss < best.loss) best = { guess, loss };
      if (best.loss <= slight || this.#isSpent()) break;
    }
    this.#defences.set(position.key, { ...best, width: tries });
    return best;
  }

  /**
   * The count stops once it reaches `ceiling`, so the heaviest buckets go first.
   * @param {Position} position
   * @param {string} word
   * @param {number} ceiling
   * @param {number} width
   * @param {number} slight
   * @returns {Job<number>}
   */
  *#lossAfter(position, word, ceiling, width, slight) {
    this.#meter.work += 4 * position.ids.length + 40;
    const children = Array.from(position.after(word).values(), (child) => ({
      child,
      atStake: chanceOfAny(child.ids.slice(child.left), this.#weights),
    }));
    let loss = 0;
    for (const { child } of children.sort((a, b) => b.atStake - a.atStake)) {
      loss += (yield* this.#solve(child, width, slight)).loss;
      if (loss >= ceiling) break;
    }
    return loss;
  }

  /**
   * If no guess that may be played tells the words apart, one of them is played after all.
   * @param {Position} position
   * @param {number} tries
   */
  #safest(position, tries) {
    const stakeOf = (/** @type {number} */ id) => this.#weights[id];
    // With two guesses left, the estimate is the loss itself.
    const most = position.left > 2 ? tries : 1;
    const options = { pool: position.pool.ids, count: SHORTLIST + 8 * tries, most, stakeOf };
    const ranked = safestGuesses(position, options, this.#meter);
    return ranked.length ? ranked : position.ids.slice(0, most);
  }
}
