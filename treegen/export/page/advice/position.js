// What the searches work on: the words left, the guesses left, and the words that may be played.
import { LENGTH, once } from "../game/game.js";
import { keepOnly, meeting, membersOf, setOf } from "../game/guess-sets.js";
import { demandsOf } from "../game/rules.js";
import { WON_CODE, fitting, split } from "../game/splitting.js";
import { allIds, isPlayable, listedIds } from "../game/words.js";
import { toText } from "../patterns.js";

/**
 * @import { GuessSet } from "../game/guess-sets.js"
 * @import { Mode, Question, Row } from "./types.js"
 */

const playable = once(() => setOf(allIds().filter(isPlayable)));
const playableListed = once(() => setOf(listedIds().filter(isPlayable)));

/**
 * The position of a game that must be won by row `deadline`.
 * @param {Question} question
 * @param {number[]} ids
 * @param {number} deadline
 */
export function positionAfter({ rows, mode }, ids, deadline, playsListed = false) {
  const whole = new Pool(mode, playsListed ? playableListed : playable);
  const makePool = () => rows.reduce((pool, row) => pool.after(row), whole);
  return new Position(ids, deadline - rows.length, makePool);
}

/** The guesses that may be played after some rows. Pools with one `key` hold the same guesses. */
export class Pool {
  /** @type {GuessSet | undefined} */
  #set;
  /** @type {number[] | undefined} */
  #ids;
  #makeSet;
  #demands;

  /**
   * @param {Mode} mode
   * @param {() => GuessSet} makeSet It is put off, since most positions never need their pool.
   * @param {string[]} demands
   */
  constructor(mode, makeSet, demands = []) {
    this.mode = mode;
    this.key = demands.join();
    this.#makeSet = makeSet;
    this.#demands = demands;
  }

  get set() {
    return (this.#set ??= this.#makeSet());
  }

  get ids() {
    return (this.#ids ??= membersOf(this.set));
  }

  /**
   * @param {Row} row
   * @returns {Pool}
   */
  after(row) {
    if (this.mode === "normal") return this;
    if (this.mode === "strict") {
      const demands = [...this.#demands, row.word + row.pattern];
      return new Pool(this.mode, () => setOf(fitting(this.ids, row)), demands);
    }
    const added = demandsOf(row).filter((demand) => !this.#demands.includes(nameOf(demand)));
    if (!added.length) return this;
    const makeSet = () => {
      const set = this.set.slice();
      for (const demand of added) keepOnly(set, meeting(demand));
      return set;
    };
    return new Pool(
      this.mode,
      makeSet,
      [...new Set([...this.#demands, ...added.map(nameOf)])].sort(),
    );
  }
}

export class Position {
  /** @type {Pool | undefined} */
  #pool;
  /** @type {string | undefined} */
  #key;
  #makePool;

  /**
   * @param {number[]} ids The words that can be the answer, likeliest first.
   * @param {number} left The guesses left. Past the limit it is zero or less.
   * @param {() => Pool} makePool
   */
  constructor(ids, left, makePool) {
    this.ids = ids;
    this.left = left;
    this.#makePool = makePool;
  }

  get pool() {
    return (this.#pool ??= this.#makePool());
  }

  get key() {
    return (this.#key ??= `${this.left} ${this.pool.key} ${this.ids}`);
  }

  /**
   * The same position, if the answer were known to be one of `ids`.
   * @param {number[]} ids
   */
  only(ids) {
    return new Position(ids, this.left, () => this.pool);
  }

  /**
   * The position after each pattern that `word` can get without winning, by its code.
   * @param {string} word
   */
  after(word) {
    /** @type {Map<number, Position>} */
    const children = new Map();
    for (const [code, ids] of split(word, this.ids)) {
      const makePool = () =>
        this.pool.mode === "normal"
          ? this.pool
          : this.pool.after({ word, pattern: toText(code, LENGTH) });
      if (code !== WON_CODE) children.set(code, new Position(ids, this.left - 1, makePool));
    }
    return children;
  }
}

/** @param {{ letter: string, place?: number, copies?: number }} demand */
function nameOf({ letter, place, copies }) {
  return copies ? `${letter}x${copies}` : `${letter}@${place}`;
}
