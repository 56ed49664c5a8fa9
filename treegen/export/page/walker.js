// A strategy tree, and the walk along it. This is the body of the `js` export.
import { Nodes } from "./nodes.js";
import { allGreen, fromText, toText } from "./patterns.js";

export class Tree {
  constructor(fields) {
    this.alphabet = fields.alphabet;
    this.length = fields.length;
    this.mode = fields.mode;
    this.maxGuesses = fields.maxGuesses;
    /** The start of a game. */
    this.root = new Position(new Nodes(fields), 0);
  }

  /** The position after rows such as "bybbg", or null if no word in the tree fits them. */
  walk(...rows) {
    return rows.reduce((position, row) => position && position.follow(row), this.root);
  }

  /** The word to play after the rows, or null; after all green, the word that won. */
  nextWord(...rows) {
    return this.walk(...rows)?.word ?? null;
  }
}

class Position {
  #nodes;
  #node;

  constructor(nodes, node, won = false) {
    this.#nodes = nodes;
    this.#node = node;
    /** The word to play here, or the word that won. */
    this.word = nodes.word(node);
    this.won = won;
    /** Whether the word is played only to learn more: it is none of the words left. */
    this.probe = !(won || nodes.wins(node));
    /** Whether the word is on the answer list. */
    this.listed = nodes.listed(node);
  }

  /** How many listed answers fit the clues. */
  get candidateCount() {
    return sum(this.histogram(true));
  }

  /** How many other accepted words fit the clues, of those that the tree wins. */
  get otherCount() {
    return sum(this.histogram(false));
  }

  /** The most guesses that the game can still take, this one included. */
  get guessesLeft() {
    return this.won ? 0 : this.#levels().length;
  }

  /** The listed answers that fit the clues, sorted. */
  candidates() {
    return this.#words(true);
  }

  /** The other accepted words that fit the clues, of those that the tree wins, sorted. */
  others() {
    return this.#words(false);
  }

  /** How many listed answers, or else other words, are won by this guess, the next, and so on. */
  histogram(listed = true) {
    return this.#levels().map((level) => {
      let count = 0;
      this.#nodes.eachWinner(level, listed, () => count++);
      return count;
    });
  }

  /** A Map from each pattern that can come next, all green aside, to the position after it. */
  children() {
    const nodes = this.#nodes;
    const below = this.won ? [] : nodes.children(this.#node);
    below.sort((a, b) => nodes.pattern(a) - nodes.pattern(b));
    const entry = (child) => [
      toText(nodes.pattern(child), nodes.length),
      new Position(nodes, child),
    ];
    return new Map(below.map(entry));
  }

  /** The position after one row such as "bybbg", or null if no word in the tree fits it. */
  follow(row) {
    const nodes = this.#nodes;
    const pattern = fromText(row, nodes.length);
    if (pattern === null) {
      throw new RangeError(
        `Cannot read the row "${row}". Give ${nodes.length} of b (grey), y (yellow) and g (green).`,
      );
    }
    if (this.won) return null;
    if (pattern === allGreen(nodes.length)) return new Position(nodes, this.#node, true);
    const child = nodes.children(this.#node).find((child) => nodes.pattern(child) === pattern);
    return child === undefined ? null : new Position(nodes, child);
  }

  #levels() {
    return this.#nodes.levels(this.#node).slice(0, this.won ? 1 : undefined);
  }

  #words(listed) {
    const words = [];
    const collect = (node) => words.push(this.#nodes.word(node));
    for (const level of this.#levels()) this.#nodes.eachWinner(level, listed, collect);
    return words.sort();
  }
}

export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
