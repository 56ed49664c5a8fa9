// Written by treegen.

/** In hard mode every revealed hint must be used. In strict mode a guess must fit every row. */
export type Mode = "normal" | "hard" | "strict";

/**
 * A word and its colours, as in `["crane", "bybbg"]`: b for grey, y for yellow and g for green.
 * Digits and the squares of a share grid are read too.
 */
export type Row = readonly string[] | { readonly word: string; readonly colours: string };

export interface Options {
  /** By default, the mode of the package's first tree. */
  mode?: Mode;
  /**
   * Whether the answer is known to be drawn evenly from the answer list, as in a game of your own.
   * Hints are then listed words too, wherever those keep the win certain.
   */
  listedOnly?: boolean;
}

export interface SearchOptions extends Options {
  /** An `AbortSignal`. It stops the work, and the promise is rejected with its reason. */
  signal?: { readonly aborted: boolean; readonly reason?: unknown };
}

export interface HintOptions extends SearchOptions {
  /** The player's own next word. The result then says what that word promises. */
  guess?: string;
}

export interface Candidate {
  word: string;
  /** Its chance of being the answer, from 0 to 1. */
  chance: number;
}

export interface Hint {
  /** The word to play. */
  word: string;
  /** The row by which the game is sure to be won if every hint is followed, or null. */
  winsBy: number | null;
  /** The same, if the answer is on the answer list. */
  listedWinsBy: number | null;
  /** The chance of a win in time by the present plan, from 0 to 1. Later hints may do better. */
  winChance: number;
  /** How many words can still be the answer. */
  wordsLeft: number;
  /** The likeliest five of them, without any that may offend. */
  likeliest: Candidate[];
  /** How many of the words left may not be won in time. */
  wordsAtRisk: number;
  /** The likeliest of those that does not offend, or null. */
  likeliestAtRisk: string | null;
  /** Whether the word is read from a tree, and not searched for. */
  onTree: boolean;
}

export interface Turn {
  guess: string;
  colours: string;
  /** How many words could be the answer before the guess. */
  before: number;
  /** And after it. */
  after: number;
  /** A better word, or the guess itself if none was found. */
  best: string;
  /** How many more guesses this one takes on average than `best`. */
  cost: number;
  /** By how much it makes a loss likelier than `best` does, from 0 to 1. */
  addedRisk: number;
  /** Whether it is proven to have given up a certain win, which `best` would have kept. */
  risky: boolean;
  /** Whether the mode allows it. */
  legal: boolean;
  /** From 0 to 99. Only a guess that is as good as the best gets 99. */
  skill: number;
  /** From 0 to 99, where 50 is average. It is null if no other colours were possible. */
  luck: number | null;
}

export interface Review {
  /** The mean over the turns. */
  skill: number;
  /** The mean over the turns that had any. */
  luck: number;
  turns: Turn[];
  won: boolean;
  /** The answer, if it was given or only one word fits. */
  answer: string | null;
  /** The index of the turn that did the most harm, or null if every guess was the best. */
  weakest: number | null;
}

/** Decoded pixels, as in a canvas's `ImageData`: red, green, blue and alpha bytes, row by row. */
export interface Picture {
  data: ArrayLike<number>;
  width: number;
  height: number;
}

export interface SeenRow {
  /** The best reading, or question marks if too little of the word shows. */
  word: string;
  colours: string;
  /** False if the row is covered or doubtful. Ask the player before you use it. */
  sure: boolean;
}

/** Input that cannot be read gives a `RangeError` that says what to mend. */
export interface Wordle {
  /** The number of letters in a word. */
  readonly length: number;
  readonly maxGuesses: number;
  /** The credit that the data's licence asks you to show, or null if it needs none. */
  readonly credit: string | null;

  /** The colours that `guess` gets, as in `"bybbg"`. */
  feedback(guess: string, answer: string): string;

  /** Every word that fits the rows, likeliest first. With no rows, these are the accepted words. */
  candidates(rows?: readonly Row[], options?: Options): Candidate[];

  /** What to play after the rows. It is null if the game is over, or if no word fits. */
  hint(rows?: readonly Row[], options?: HintOptions): Promise<Hint | null>;

  /**
   * The skill and luck of each guess. A guess is a word, or a row with its colours. Without
   * `answer`, the last guess is taken to be the answer, unless every guess has its colours.
   */
  review(
    guesses: readonly (string | Row)[],
    answer?: string | null,
    options?: SearchOptions,
  ): Promise<Review>;

  /** The played rows in a screenshot, or null if it shows none. It reads the letters A to Z. */
  readScreenshot(picture: Picture): SeenRow[] | null;
}

declare const wordle: Wordle;
export default wordle;
