// What the searches work on: the words left, the guesses left, and the words that may be played.
import { LENGTH, once } from "../game/game.js";
import { keepOnly, meeting, membersOf, setOf } from "../game/guess-sets.js";
import { demandsOf } from "../game/rules.js";
import { WON_CODE, codeOf, fitting, split } from "../game/splitting.js";
import { allIds, isPlayable, listedIds } from "../game/words.js";
import { toText } from "../patterns.js";

/**
 * @import { GuessSet } from "../game/guess-sets.js"
 * @import { Mode, Question } from "./types.js"
 */

/** @type {string[]} The text of each code, as far as it has been needed. */
const patterns = [];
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
  const makePool = () =>
    rows.reduce((pool, row) => pool.after(row.word, codeOf(row.pattern)), whole);
  return new Position(ids, deadline - rows.length, makePool);
}

/** The guesses that may be played after some rows. Rows that demand the same share one pool. */
export class Pool {
  /** @type {GuessSet | undefined} */
  #set;
  /** @type {number[] | undefined} */
  #ids;
  /** @type {Map<string, Pool>} By the coloured tiles of one more row. */
  #next = new Map();
  #makeSet;
  #demands;
  #kin;

  /**
   * @param {Mode} mode
   * @param {() => GuessSet} makeSet It is put off, since most positions never need their pool.
   * @param {string[]} demands
   * @param {Map<string, Pool>} kin All the pools that stem from the same one, by their demands.
   */
  constructor(mode, makeSet, demands = [], kin = new Map()) {
    this.mode = mode;
    this.number = kin.size;
    this.#makeSet = makeSet;
    this.#demands = demands;
    this.#kin = kin.set(demands.join(), this);
  }

  get set() {
    return (this.#set ??= this.#makeSet());
  }

  get ids() {
    return (this.#ids ??= membersOf(this.set));
  }

  /**
   * @param {string} word
   * @param {number} code
   * @returns {Pool}
   */
  after(word, code) {
    if (this.mode === "normal") return this;
    const pattern = (patterns[code] ??= toText(code, LENGTH));
    if (this.mode === "strict") {
      return this.#with([word + pattern], () => setOf(fitting(this.ids, { word, pattern })));
    }
    let [tiles, place] = [pattern, 0];
    for (const letter of word) if (pattern[place++] !== "b") tiles += letter;
    let pool = this.#next.get(tiles);
    if (pool) return pool;

    const demands = demandsOf({ word, pattern });
    pool = this.#with(demands.map(nameOf), () => {
      const set = this.set.slice();
      for (const demand of demands) keepOnly(set, meeting(demand));
      return set;
    });
    this.#next.set(tiles, pool);
    return pool;
  }

  /**
   * @param {string[]} added
   * @param {() => GuessSet} makeSet
   */
  #with(added, makeSet) {
    const demands = [...new Set([...this.#demands, ...added])].sort();
    return this.#kin.get(demands.join()) ?? new Pool(this.mode, makeSet, demands, this.#kin);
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

  /** It tells apart the positions that stem from one call of `positionAfter`. */
  get key() {
    return (this.#key ??= `${this.left} ${this.pool.number} ${this.ids}`);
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
      const makePool = () => this.pool.after(word, code);
      if (code !== WON_CODE) children.set(code, new Position(ids, this.left - 1, makePool));
    }
    return children;
  }
}

/** @param {{ letter: string, place?: number, copies?: number }} demand */
function nameOf({ letter, place, copies }) {
  return copies ? `${letter}x${copies}` : `${letter}@${place}`;
}
