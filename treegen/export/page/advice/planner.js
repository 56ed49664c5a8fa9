// Plans a move for every word that is left, within a budget.
//
// A plan's cost is its expected number of guesses, plus a penalty for each word that it wins too
// late. The search tries the guesses with the best estimates, and plays each out to the end. Where
// that loses words, it tries the safest guesses too. It counts work and not time, so a position
// gets the same plan on every device.
import { LENGTH, once } from "../game/game.js";
import { WON_CODE, allowed, split } from "../game/splitting.js";
import { lastMove } from "../game/trees.js";
import {
  allIds,
  chanceOfAny,
  isListed,
  isPlayable,
  likeliestFirst,
  wordOf,
} from "../game/words.js";
import { toText } from "../patterns.js";
import { estimate } from "./estimates.js";
import { shortlist } from "./shortlist.js";

// Penalties, in guesses. No gain in speed is worth a listed answer.
const LISTED_PENALTY = 1000;
const CHANCE_PENALTY = 10; // multiplied by the word's chance
const WORD_PENALTY = 0.002; // so that a sure win is preferred when it costs little

const BUDGET = 3e6; // a unit is about one guess scored against one word
const RESCUE_BUDGET = 2 * BUDGET; // to save listed answers
const FIRST_GUESSES = 16; // played out at the top, if the budget allows
const SAFE_GUESSES = 4; // played out in a position that loses words
const SLIGHT_CHANCE = 0.002; // below it, a position first tries only the words that can win

const playableIds = once(() => allIds().filter(isPlayable));

export class Planner {
  #work = 0;
  #savesEveryWord = false;

  /** The answer is one of `ids` after `rows`. `left` guesses remain, which may be Infinity. */
  constructor({ rows, mode, ids, chances, left }) {
    this.mode = mode;
    this.chances = chances;
    this.penalties = new Float64Array(chances.length);
    for (const id of ids) {
      this.penalties[id] =
        LISTED_PENALTY * isListed(id) + CHANCE_PENALTY * chances[id] + WORD_PENALTY;
    }
    const pool = once(() => rows.reduce((kept, row) => allowed(kept, row, mode), playableIds()));
    this.start = { ids: likeliestFirst(ids, chances), pool, left };
  }

  /** A job that gives the best move found, which starts with `word` if that is given. */
  *plan(word) {
    const { start } = this;
    const plain = !word && this.#plainGuess(start);
    if (plain) return yield* this.#playOut(plain, start);

    const words = word ? [word] : this.#firstGuesses();
    const plans = [];
    for (const first of words) {
      if (plans.length && this.#work > BUDGET / 2) break;
      plans.push(yield* this.#playOut(first, start));
    }
    plans.sort((a, b) => a.cost - b.cost);

    // What is left of the budget goes to the words that the best plans lose.
    let best = plans[0];
    this.#savesEveryWord = true;
    const safest = word || !best.lost ? [] : this.#safestGuesses(start, 2 * SAFE_GUESSES);
    for (const first of new Set([...plans.slice(0, 3).map((plan) => plan.word), ...safest])) {
      if (!this.#needsRepair(best)) break;
      best = (yield* this.#playOut(first, start, best.cost)) ?? best;
    }
    return best;
  }

  /** `word`, and the best moves found after it. It is null if it costs `cutoff` or more. */
  *#playOut(word, { ids, pool, left }, cutoff = Infinity) {
    const moves = new Map();
    const plan = { word, after: (code) => moves.get(code) ?? null, lost: 0, listedLost: 0 };
    plan.cost = chanceOfAny(ids, this.chances);
    this.#work += 4 * ids.length + 20;
    for (const [code, bucket] of split(word, ids)) {
      if (code === WON_CODE) {
        if (left < 1) this.#lose(plan, bucket[0]);
        continue;
      }
      const row = () => ({ word, pattern: toText(code, LENGTH) });
      const narrowed = once(() => this.#narrow(pool(), row()));
      const next =
        bucket.length === 1
          ? this.#onlyWord(bucket[0], left - 1)
          : yield* this.#search({ ids: bucket, pool: narrowed, left: left - 1 });
      moves.set(code, next);
      plan.cost += next.cost;
      plan.lost += next.lost;
      plan.listedLost += next.listedLost;
      if (plan.cost >= cutoff) return null;
    }
    return plan.cost < cutoff ? plan : null;
  }

  *#search(position) {
    const plain = this.#plainGuess(position);
    if (plain) return yield* this.#playOut(plain, position);
    yield;
    let best = yield* this.#playOut(this.#quickestGuess(position), position);
    if (!this.#needsRepair(best)) return best;
    const tried = best.word;
    for (const word of this.#safestGuesses(position, SAFE_GUESSES)) {
      if (word !== tried) best = (yield* this.#playOut(word, position, best.cost)) ?? best;
      if (!this.#needsRepair(best)) break;
    }
    return best;
  }

  #onlyWord(id, left) {
    const plan = lastMove(id);
    [plan.cost, plan.lost, plan.listedLost] = [this.chances[id], 0, 0];
    if (left < 1) this.#lose(plan, id);
    return plan;
  }

  #lose(plan, id) {
    plan.cost += this.penalties[id];
    plan.lost++;
    if (isListed(id)) plan.listedLost++;
  }

  #needsRepair({ lost, listedLost }) {
    if (listedLost) return this.#work < RESCUE_BUDGET;
    return lost > 0 && this.#savesEveryWord && this.#work < BUDGET;
  }

  #narrow(pool, row) {
    if (this.mode !== "normal") this.#work += pool.length / 2;
    return allowed(pool, row, this.mode);
  }

  /** The guess in a position that needs no search, or else null. */
  #plainGuess({ ids, left }) {
    const playable = ids.filter(isPlayable);
    if (ids.length === 1) return wordOf(ids[0]);
    if (left <= 1) {
      // Only a word that can win is of any use now.
      const choices = playable.length ? playable : ids;
      return wordOf(choices.reduce((a, b) => (this.penalties[b] > this.penalties[a] ? b : a)));
    }
    if (playable[0] !== ids[0] || ids.length > 12) return null;
    const likeliest = wordOf(ids[0]);
    return split(likeliest, ids).size === ids.length ? likeliest : null;
  }

  #firstGuesses() {
    const size = Math.max(40, Math.min(600, Math.floor(BUDGET / 8 / this.start.ids.length)));
    return this.#rank(this.start, this.#likelyGuesses(this.start, size), "guesses", FIRST_GUESSES);
  }

  #quickestGuess(position) {
    const { ids, left } = position;
    const playable = ids.filter(isPlayable);
    const isSlight = chanceOfAny(ids, this.chances) < SLIGHT_CHANCE || this.#work > BUDGET;
    const canHurry = isSlight && playable.length > 0 && ids.length <= 3 * (left - 1);
    const guesses = canHurry ? playable : this.#likelyGuesses(position, 20);
    return this.#rank(position, guesses, "guesses", 1)[0];
  }

  /** The likeliest words that can win, and the `size` guesses that promise to tell the most. */
  #likelyGuesses(position, size) {
    const { ids } = position;
    const evenShare = chanceOfAny(ids, this.chances) / ids.length;
    const weightOf = (id) => this.chances[id] + evenShare / 5;
    const winners = ids.filter(isPlayable).slice(0, Math.ceil(size / 2));
    return [...winners, ...this.#shortlist(position, weightOf, size)];
  }

  #safestGuesses(position, count) {
    const telling = this.#shortlist(position, (id) => this.penalties[id], 40);
    const winners = position.ids.filter(isPlayable).slice(0, 20);
    return this.#rank(position, [...winners, ...telling], "risk", count);
  }

  #shortlist({ ids, pool }, weightOf, size) {
    this.#work += pool().length / 3 + 10 * size;
    return shortlist(pool(), ids, weightOf, size);
  }

  /** The words of the `count` best `guesses`, by the estimate that `measure` names. */
  #rank({ ids, left }, guesses, measure, count) {
    this.#work += guesses.length * (ids.length + 10);
    const ranked = estimate(new Set(guesses), ids, this, left - 1)
      .sort((a, b) => a[measure] - b[measure] || a.guesses - b.guesses)
      .slice(0, count);
    // If no playable word tells them apart, there is nothing for it but to play one of them.
    return ranked.length ? ranked.map(({ id }) => wordOf(id)) : [wordOf(ids[0])];
  }
}
