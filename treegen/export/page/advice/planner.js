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
import { SAMPLE_SIZE, quickestFirst, safestFirst } from "./estimates.js";
import { shortlist } from "./shortlist.js";

// Penalties, in guesses. No gain in speed is worth a listed answer.
const LISTED_PENALTY = 1000;
const CHANCE_PENALTY = 10; // multiplied by the word's chance
const WORD_PENALTY = 0.002; // so that a sure win is preferred when it costs little

const BUDGET = 2e6; // a unit is about one guess scored against one word
const RESCUE_BUDGET = 2 * BUDGET; // to save listed answers
const FIRST_GUESSES = 16; // played out at the top, if the budget allows
const [FIRST_SHORTLIST, SHORTLIST] = [400, 24]; // guesses estimated at the top, and below it
const SAFE_GUESSES = 4; // played out in a position that loses words
const RESCUE_GUESSES = 200; // played out at the top while a listed answer is lost
const SLIGHT_CHANCE = 0.002; // below it, a position first tries only the words that can win,
const BRANCHES_IN_HASTE = 4; // if it has at most this many times more words for each guess left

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
    return word ? best : yield* this.#rescue(best);
  }

  /**
   * Tries many more first guesses while `best` loses a listed answer. In hard mode the estimates
   * miss a family such as batch, catch and hatch, which few guesses can break up in time.
   */
  *#rescue(best) {
    const isWanted = () => best.listedLost > 0 && this.#needsRepair(best);
    for (const word of isWanted() ? this.#safestGuesses(this.start, RESCUE_GUESSES) : []) {
      best = (yield* this.#playOut(word, this.start, best.cost)) ?? best;
      if (!isWanted()) break;
    }
    return best;
  }

  /** `word`, and the best moves found after it. It is null if it costs `cutoff` or more. */
  *#playOut(word, { ids, pool, left }, cutoff = Infinity) {
    const moves = new Map();
    const plan = { word, after: (code) => moves.get(code) ?? null, lost: 0, listedLost: 0 };
    plan.cost = chanceOfAny(ids, this.chances);
    this.#work += 6 * ids.length + 60;
    for (const [code, bucket] of split(word, ids)) {
      if (code === WON_CODE) {
        if (left < 1) this.#lose(plan, bucket[0]);
        continue;
      }
      const next =
        bucket.length === 1
          ? this.#onlyWord(bucket[0], left - 1)
          : yield* this.#search({
              ids: bucket,
              pool: this.#narrow(pool, word, code),
              left: left - 1,
            });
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

  /** A pool is a function that gives the legal guesses. Most positions never need them. */
  #narrow(pool, word, code) {
    if (this.mode === "normal") return pool;
    return once(() => {
      this.#work += pool().length;
      return allowed(pool(), { word, pattern: toText(code, LENGTH) }, this.mode);
    });
  }

  /** The guess in a position that needs no search, or else null. */
  #plainGuess({ ids, left }) {
    if (ids.length === 1 || (ids.length === 2 && left > 1 && isPlayable(ids[0])))
      return wordOf(ids[0]);
    const playable = ids.filter(isPlayable);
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
    const guesses = this.#likelyGuesses(this.start, FIRST_SHORTLIST);
    return this.#firstWords(this.#byQuickness(guesses, this.start), this.start, FIRST_GUESSES);
  }

  #quickestGuess(position) {
    const { ids, left } = position;
    const playable = ids.filter(isPlayable);
    const isSlight = this.#work > BUDGET || chanceOfAny(ids, this.chances) < SLIGHT_CHANCE;
    const canHurry =
      isSlight && playable.length > 0 && ids.length <= BRANCHES_IN_HASTE ** (left - 1);
    const guesses = canHurry
      ? playable.slice(0, SHORTLIST)
      : this.#likelyGuesses(position, SHORTLIST);
    return this.#firstWords(this.#byQuickness(guesses, position), position, 1)[0];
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
    const { ids, left } = position;
    const size = Math.max(SHORTLIST, 2 * count);
    const telling = this.#shortlist(position, (id) => this.penalties[id], size);
    const winners = ids.filter(isPlayable).slice(0, SHORTLIST / 2);
    const guesses = this.#byQuickness([...winners, ...telling], position);
    this.#work += guesses.length * (ids.length + 10);
    return this.#firstWords(safestFirst(guesses, ids, this.penalties, left - 1), position, count);
  }

  #shortlist({ ids, pool }, weightOf, size) {
    this.#work += pool().length / 3 + ids.length + 20 * size;
    return shortlist(pool(), ids, weightOf, size);
  }

  #byQuickness(guesses, { ids }) {
    this.#work += guesses.length * (Math.min(ids.length, SAMPLE_SIZE) + 10);
    return quickestFirst([...new Set(guesses)], ids, this.chances);
  }

  /** If no playable guess tells the words apart, one of them must be played after all. */
  #firstWords(ranked, { ids }, count) {
    return (ranked.length ? ranked : ids).slice(0, count).map(wordOf);
  }
}
