// Checks what a program gives to the library, and puts it into the game's own spelling.
import { LENGTH, LIMIT, WON, game } from "../game/game.js";
import { feedback } from "../game/rules.js";
import { isSpelt, readPattern, spell, textOf } from "../game/spelling.js";
import { wordsLeft } from "../game/splitting.js";
import { idOf } from "../game/words.js";

/**
 * @import { Question, Row } from "../advice/types.js"
 * @import { Options } from "./index.mjs"
 */

const RULES = ["normal", "hard", "strict"];
const OPTIONS = ["mode", "listedOnly", "guess", "signal"];

/**
 * The word need not be accepted, since the real game has the last say on what may be played.
 * @param {unknown} text
 * @returns {string}
 */
export function checkedWord(text) {
  const word = typeof text === "string" ? spell(text) : null;
  if (isSpelt(word)) return word;
  throw new RangeError(
    `Cannot read the word ${quoted(text)}. Give ${LENGTH} of the game's letters.`,
  );
}

/**
 * @param {unknown} rows
 * @param {Options} options
 * @returns {Question}
 */
export function checkedQuestion(rows, options) {
  return { rows: checkedList(rows).map(checkedRow), ...checkedRules(options) };
}

/**
 * The rows of a game that can have been played, and its answer if that is known.
 * @param {unknown} guesses
 * @param {unknown} given
 * @param {Options} options
 * @returns {{ question: Question, answer: string | null }}
 */
export function checkedGame(guesses, given, options) {
  const entries = checkedList(guesses).map((entry) =>
    typeof entry === "string" ? { word: checkedWord(entry), pattern: null } : checkedRow(entry),
  );
  if (!entries.length || entries.length > LIMIT) {
    throw new RangeError(`A game has 1 to ${LIMIT} guesses, and this one has ${entries.length}.`);
  }
  let answer = given == null ? null : checkedWord(given);
  if (entries.some((entry) => !entry.pattern)) answer ??= entries[entries.length - 1].word;
  const rows = entries.map(({ word, pattern }) => ({
    word,
    pattern: pattern ?? feedback(word, answer),
  }));
  const early = rows.slice(0, -1).findIndex((row) => row.pattern === WON);
  if (early >= 0) throw new RangeError(`Guess ${early + 1} already won. Leave out the rest.`);

  const question = { rows, ...checkedRules(options) };
  const left = wordsLeft(rows, question.scope);
  const kind = question.scope === "listed" ? "listed answer" : "accepted word";
  if (answer !== null && !left.includes(idOf(answer))) {
    throw new RangeError(`The answer ${quoted(textOf(answer))} is no ${kind} that fits the rows.`);
  }
  if (!left.length) throw new RangeError(`No ${kind} fits those rows. Check their colours.`);
  return { question, answer };
}

/**
 * @param {any} picture
 * @returns {import("./index.mjs").Picture}
 */
export function checkedPicture(picture) {
  const { data, width, height } = picture ?? {};
  const isSized = [width, height].every((side) => Number.isInteger(side) && side > 0);
  if (isSized && data?.length === 4 * width * height) return { data, width, height };
  throw new RangeError(
    "Cannot read the picture. Decode it, and give { data, width, height } with 4 bytes a pixel.",
  );
}

/**
 * @param {Options} options
 * @returns {Omit<Question, "rows">}
 */
function checkedRules(options) {
  if (typeof options !== "object" || options === null) {
    throw new RangeError(`Cannot read the options ${quoted(options)}. Give { mode: "hard" }, say.`);
  }
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined) {
    throw new RangeError(
      `There is no option ${quoted(unknown)}. Choose from ${OPTIONS.join(", ")}.`,
    );
  }
  const { mode = game.trees[0].mode, listedOnly } = options;
  if (RULES.includes(mode)) return { mode, scope: listedOnly ? "listed" : "any" };
  throw new RangeError(`There is no mode ${quoted(mode)}. Choose from ${RULES.join(", ")}.`);
}

/**
 * @param {unknown} rows
 * @returns {unknown[]}
 */
function checkedList(rows) {
  if (Array.isArray(rows)) return Array.from(rows);
  throw new RangeError(
    `Cannot read ${quoted(rows)} as a game. Give an array, with one item a row.`,
  );
}

/**
 * @param {any} row
 * @returns {Row}
 */
function checkedRow(row) {
  const [word, colours] = Array.isArray(row) ? row : [row?.word, row?.colours];
  const pattern =
    typeof colours === "string" &&
    readPattern(colours.replace(/\p{Default_Ignorable_Code_Point}/gu, ""));
  if (pattern) return { word: checkedWord(word), pattern };
  throw new RangeError(
    `Cannot read the row ${quoted(row)}. ` +
      `Give [word, colours], with ${LENGTH} of b (grey), y (yellow) and g (green).`,
  );
}

/** @param {unknown} value */
function quoted(value) {
  return String(JSON.stringify(value)).slice(0, 60);
}
