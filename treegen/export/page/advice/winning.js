// The search for a way to win every word in time. Chances play no part.
//
// A guess that fails does so because it leaves together a few words that the remaining guesses
// cannot tell apart: a `trap`. Every other guess that leaves them together fails too, and is struck
// out untried. Once all are struck out, the words of those traps are a trap for one guess more.
import {
  SET_SIZE,
  dropAll,
  dropMember,
  firstMember,
  hasMember,
  isSubset,
  keepBlind,
  keepTelling,
  membersOf,
  overlap,
} from "../game/guess-sets.js";
import { game } from "../game/game.js";
import { WON_CODE, codesOfId } from "../game/splitting.js";
import { chanceOfAny, wordOf } from "../game/words.js";
import { familiesOf, greysIn, safestGuesses } from "./risks.js";

/**
 * @import { GuessSet } from "../game/guess-sets.js"
 * @import { Pool, Position } from "./position.js"
 * @import { Job, Meter } from "./types.js"
 * @typedef {{ ids: number[], pool: Pool, struck?: GuessSet }} Trap
 * @typedef {{ guess?: number, trap?: Trap }} Verdict A guess that wins, or a trap that proves that
 *   none does. With neither, the search gave up.
 */

// How many guesses each pass tries in a position, and how many times more with five or more left.
// A patient search is slower to find an easy win, but finds more of the rare ones.
const HASTY = { widths: [1, 3, 8, 24, Infinity], earlyTries: 1 };
export const PATIENT = { widths: [4, 24, Infinity], earlyTries: 12 };
const CHEAP_TRIES = 4; // times more with three guesses left, where a try costs little
const [LEAST_BATCH, BATCH_WORK] = [24, 6000]; // for the guesses that are ranked at a time
const HINT_TROUBLE = 3; // where hints must be used, each makes a bucket so many times harder
const EASY_BRANCHES = 4; // a position is easy if each guess need only divide its words by this
const SET_WORK = SET_SIZE / 20; // of one operation on a set of guesses

/** @type {Verdict} */
const UNDECIDED = {};
const lastWithCode = new Int32Array(WON_CODE + 1).fill(-1);
const separators = new Int32Array(SET_SIZE);
const isPresent = new Uint8Array(game.marks.length);

export class WinSearch {
  #meter;
  #pace;
  #workLimit = 0;
  #width = 0;
  /** @type {Map<string, Verdict>} */
  #verdicts = new Map();
  /** @type {Map<string, number>} The greatest width at which a position stayed undecided. */
  #widthsTried = new Map();
  /** @type {Map<number, Trap[]>[]} By the guesses left, and then by their first word. */
  #traps = [];
  /** How often each word has been trapped. The guesses that are tried first tell those apart. */
  #trouble = new Float64Array(game.marks.length).fill(1);

  /** @param {Meter} meter */
  constructor(meter, pace = HASTY) {
    this.#meter = meter;
    this.#pace = pace;
  }

  /**
   * Decides a position, if so much work is enough. A known verdict is given even for none.
   * @param {Position} position
   * @param {number} work
   */
  decide(position, work) {
    return this.#widening(work, () => this.#solve(position));
  }

  /**
   * The same for one first guess. Of a winning verdict, `guess` then means nothing.
   * @param {Position} position
   * @param {string} word
   * @param {number} work
   */
  decideAfter(position, word, work) {
    return this.#widening(work, () => this.#solveAfter(position, word));
  }

  /**
   * Drops from `guesses` those that a known trap rules out, and says whether there was a trap.
   * @param {Position} position
   * @param {GuessSet} guesses
   */
  strikeOut({ ids, left }, guesses) {
    const traps = this.#trapsIn(ids, left - 1);
    for (const trap of traps) dropAll(guesses, this.#struckBy(trap));
    this.#meter.work += traps.length * SET_WORK;
    return traps.length > 0;
  }

  /**
   * @param {number} work
   * @param {() => Job<Verdict>} search
   * @returns {Job<Verdict>}
   */
  *#widening(work, search) {
    this.#workLimit = this.#meter.work + work;
    for (this.#width of this.#pace.widths) {
      const verdict = yield* search();
      if (verdict !== UNDECIDED || this.#isSpent()) return verdict;
    }
    return UNDECIDED;
  }

  #isSpent() {
    return this.#meter.work >= this.#workLimit;
  }

  /**
   * @param {Position} position
   * @returns {Job<Verdict>}
   */
  *#solve(position) {
    const { ids, left } = position;
    if (ids.length === 1 && left > 0) return { guess: ids[0] };
    if (left < 2)
      return { trap: { ids: ids.slice(0, Math.max(0, left) + 1), pool: position.pool } };
    if (ids.length <= left) {
      // They can be played in turn. The last one may be a word that is otherwise never played.
      const playable = ids.filter((id) => hasMember(position.pool.set, id));
      if (playable.length >= ids.length - 1) return { guess: playable[0] };
    }
    this.#meter.work += 2 * ids.length + 10;
    const known = this.#verdicts.get(position.key);
    if (known) return known;
    const width = this.#width * (left > 4 ? this.#pace.earlyTries : left > 3 ? 1 : CHEAP_TRIES);
    if (left > 2 && (this.#isSpent() || width <= (this.#widthsTried.get(position.key) ?? 0))) {
      return UNDECIDED;
    }

    const [trap] = this.#trapsIn(ids, left).filter(({ pool }) => this.#holds(pool, position.pool));
    /** @type {Verdict | undefined} */
    let verdict = trap ? { trap } : undefined;
    verdict ??= left === 2 ? this.#separate(position) : yield* this.#tryGuesses(position, width);
    if (verdict !== UNDECIDED) this.#verdicts.set(position.key, verdict);
    else if (!this.#isSpent()) this.#widthsTried.set(position.key, width);
    return verdict;
  }

  /**
   * The buckets that are likeliest to fail go first.
   * @param {Position} position
   * @param {string} word
   * @returns {Job<Verdict>}
   */
  *#solveAfter(position, word) {
    this.#meter.work += 4 * position.ids.length + 40;
    const perHint = position.pool.mode === "normal" ? 1 : HINT_TROUBLE;
    const children = Array.from(position.after(word), ([code, child]) => ({
      child,
      trouble: chanceOfAny(child.ids, this.#trouble) / perHint ** greysIn(code),
    }));
    let verdict = /** @type {Verdict} */ ({ guess: -1 });
    for (const { child } of children.sort((a, b) => b.trouble - a.trouble)) {
      const found = yield* this.#solve(child);
      if (found.trap) return found;
      if (found === UNDECIDED) verdict = found;
      // Only a full search goes on, since another bucket may still give it a proof.
      if (found === UNDECIDED && this.#width < Infinity) break;
    }
    return verdict;
  }

  /**
   * @param {Position} position It has three or more guesses left.
   * @param {number} width
   * @returns {Job<Verdict>}
   */
  *#tryGuesses(position, width) {
    yield;
    const { ids, left, pool } = position;
    const family = largestFamily(ids);
    if (family.length > left + 1 && family.length < ids.length) {
      for (const id of family) this.#trouble[id] += 1;
      const verdict = yield* this.#solve(position.only(family));
      if (verdict.guess === undefined) return verdict;
    }

    const open = pool.set.slice();
    const trapped = new Set();
    const strike = (/** @type {Trap} */ trap) => {
      for (const id of trap.ids) trapped.add(id);
      this.#meter.work += SET_WORK;
      dropAll(open, this.#struckBy(trap));
    };
    for (const trap of this.#trapsIn(ids, left - 1)) {
      this.#meter.work += SET_WORK / 2;
      if (overlap(open, this.#struckBy(trap))) strike(trap);
    }
    let [tries, isProof] = [0, true];
    for (const guess of this.#guessesToTry(position, open)) {
      const verdict = yield* this.#solveAfter(position, wordOf(guess));
      if (verdict.guess !== undefined) return { guess };
      dropMember(open, guess);
      if (verdict.trap) strike(verdict.trap);
      else isProof = false;
      if (++tries >= width || this.#isSpent()) return UNDECIDED;
      yield;
    }
    if (!isProof) return UNDECIDED;
    return this.#learn(
      position,
      ids.filter((id) => trapped.has(id)),
    );
  }

  /**
   * Every guess that is still `open` when its turn comes, the most promising first.
   * @param {Position} position
   * @param {GuessSet} open
   */
  *#guessesToTry(position, open) {
    const stakeOf = (/** @type {number} */ id) => this.#trouble[id];
    const count = Math.max(LEAST_BATCH, Math.floor(BATCH_WORK / (position.ids.length + 10)));
    /** @type {(pool: number[] | null, count: number, most: number) => number[]} */
    const ranked = (pool, count, most) =>
      safestGuesses(position, { pool, count, most, stakeOf }, this.#meter);
    if (position.ids.length <= EASY_BRANCHES ** (position.left - 1)) {
      yield* ranked(null, LEAST_BATCH, 1).filter((id) => hasMember(open, id));
    }
    while (firstMember(open) >= 0) {
      const pool = isSubset(position.pool.set, open) ? position.pool.ids : membersOf(open);
      const batch = ranked(pool, count, Math.ceil(count / 3)).filter((id) => hasMember(open, id));
      for (const guess of batch.length ? batch : pool.slice(0, 1)) {
        if (hasMember(open, guess)) yield guess;
      }
    }
  }

  /**
   * With two guesses left, the first must give every word colours of its own.
   * @param {Position} position
   * @returns {Verdict}
   */
  #separate(position) {
    const { ids, pool } = position;
    for (const id of ids.slice(0, 4)) {
      this.#meter.work += ids.length + 5;
      if (hasMember(pool.set, id) && !pairLeftBy(id, ids)) return { guess: id };
    }
    let words = [...ids];
    for (;;) {
      separators.set(pool.set);
      let trapped = 0;
      for (let guess = firstMember(separators); guess >= 0; guess = firstMember(separators)) {
        const pair = pairLeftBy(guess, words);
        if (!pair) return { guess };
        keepTelling(separators, pair[0], pair[1]);
        this.#meter.work += words.length + 3 * SET_WORK;
        // The pair goes to the front, so that the next pairs are made of the same words.
        for (const id of pair) {
          const at = words.indexOf(id);
          if (at < trapped) continue;
          words[at] = words[trapped];
          words[trapped++] = id;
        }
      }
      if (trapped === words.length || !trapped) return this.#learn(position, words);
      words = words.slice(0, trapped).reverse(); // a smaller trap strikes out more
    }
  }

  /**
   * @param {Position} position
   * @param {number[]} ids
   * @returns {Verdict}
   */
  #learn({ left, pool }, ids) {
    const trap = { ids, pool };
    const byFirstWord = (this.#traps[left] ??= new Map());
    if (!byFirstWord.get(ids[0])?.push(trap)) byFirstWord.set(ids[0], [trap]);
    for (const id of ids) this.#trouble[id] += left - 1;
    return { trap };
  }

  /**
   * The known traps for `left` guesses that lie among `ids`.
   * @param {number[]} ids
   * @param {number} left
   */
  #trapsIn(ids, left) {
    const found = [];
    for (const id of ids) isPresent[id] = 1;
    for (const first of ids) {
      for (const trap of this.#traps[left]?.get(first) ?? []) {
        this.#meter.work++;
        if (trap.ids.every((id) => isPresent[id])) found.push(trap);
      }
    }
    for (const id of ids) isPresent[id] = 0;
    return found;
  }

  /** @type {(pool: Pool, other: Pool) => boolean} */
  #holds = (pool, other) => pool === other || isSubset(other.set, pool.set);

  /**
   * The guesses that leave a trap's words together, with no wider choice of guesses than it had. In
   * hard mode those are in its pool, since they then reveal as much. In strict mode none is known.
   * @param {Trap} trap
   */
  #struckBy(trap) {
    if (trap.struck) return trap.struck;
    const struck = trap.pool.set.slice();
    if (trap.pool.mode === "strict") struck.fill(0);
    keepBlind(struck, trap.ids);
    this.#meter.work += (2 * trap.ids.length + 4) * SET_WORK;
    return (trap.struck = struck);
  }
}

/** @param {number[]} ids */
function largestFamily(ids) {
  const { labels, sizes } = familiesOf(ids);
  const label = labels[sizes.indexOf(sizes.reduce((a, b) => Math.max(a, b)))];
  return ids.filter((_, at) => labels[at] === label);
}

/**
 * The first two of `ids` that `guess` gives the same colours, if there are any.
 * @param {number} guess
 * @param {number[]} ids
 */
function pairLeftBy(guess, ids) {
  const codes = codesOfId(guess, ids);
  let at = 0;
  for (; at < ids.length && lastWithCode[codes[at]] < 0; at++) lastWithCode[codes[at]] = ids[at];
  const pair = at < ids.length ? [lastWithCode[codes[at]], ids[at]] : null;
  while (at--) lastWithCode[codes[at]] = -1;
  return pair;
}
