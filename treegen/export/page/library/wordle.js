// The interface that the npm package exports and the page calls. index.d.mts describes it.
import { advise, adviseWith } from "../advice/advice.js";
import { inSlices } from "../advice/jobs.js";
import { scoreGame } from "../advice/scores.js";
import { LENGTH, LIMIT, game } from "../game/game.js";
import { breachOf, feedback, isWon } from "../game/rules.js";
import { textOf } from "../game/spelling.js";
import { wordsLeft } from "../game/splitting.js";
import { chancesAmong, isPlayable, likeliestFirst, wordOf } from "../game/words.js";
import { rowsInPicture } from "../screenshot/screenshot.js";
import { checkedGame, checkedPicture, checkedQuestion, checkedWord } from "./arguments.js";

/**
 * @import { Advice } from "../advice/advice.js"
 * @import { Score } from "../advice/scores.js"
 * @import { Question } from "../advice/types.js"
 * @import { Candidate, Hint, Turn, Wordle } from "./index.mjs"
 */

const LIKELIEST = 5;

/** @type {Wordle} */
export const wordle = {
  length: LENGTH,
  maxGuesses: LIMIT,
  credit: game.credit,

  feedback: (guess, answer) => feedback(checkedWord(guess), checkedWord(answer)),

  candidates(rows = [], options = {}) {
    const question = checkedQuestion(rows, options);
    const ids = wordsLeft(question.rows, question.scope);
    return candidatesOf(ids, chancesAmong(ids, question.scope));
  },

  async hint(rows = [], options = {}) {
    const question = checkedQuestion(rows, options);
    const { guess, signal } = options;
    const job = guess == null ? advise(question) : adviseWith(question, checkedWord(guess));
    const advice = await inSlices(job, signal);
    return advice && hintOf(advice);
  },

  async review(guesses, answer, options = {}) {
    const { question, answer: known } = checkedGame(guesses, answer, options);
    const { scores, ...whole } = await inSlices(scoreGame(question), options.signal);
    const left = wordsLeft(question.rows, question.scope);
    return {
      ...whole,
      won: isWon(question.rows),
      answer: textOrNull(known ?? (left.length === 1 ? wordOf(left[0]) : null)),
      turns: scores.map((score, turn) => turnOf(score, turn, question)),
    };
  },

  readScreenshot: (picture) => rowsInPicture(checkedPicture(picture)),
};

/**
 * @param {number[]} ids
 * @param {Float64Array} chances
 * @returns {Candidate[]}
 */
function candidatesOf(ids, chances, most = Infinity) {
  const likeliest = likeliestFirst(ids, chances).slice(0, most);
  return likeliest.map((id) => ({ word: textOf(wordOf(id)), chance: chances[id] }));
}

/**
 * @param {Advice} advice
 * @returns {Hint}
 */
function hintOf({ word, outlook, ids, chances, isOnTree }) {
  return {
    word: textOf(word),
    winsBy: outlook.within,
    listedWinsBy: outlook.listedWithin || outlook.within,
    winChance: outlook.chance,
    wordsLeft: ids.length,
    likeliest: candidatesOf(ids.filter(isPlayable), chances, LIKELIEST),
    wordsAtRisk: outlook.lost.length,
    likeliestAtRisk: candidatesOf(outlook.lost.filter(isPlayable), chances, 1)[0]?.word ?? null,
    onTree: isOnTree,
  };
}

/**
 * @param {Score} score
 * @param {number} turn
 * @param {Question} question
 * @returns {Turn}
 */
function turnOf({ best, moreLoss, ...figures }, turn, { rows, mode }) {
  const { word, pattern } = rows[turn];
  return {
    guess: textOf(word),
    colours: pattern,
    best: textOf(best),
    ...figures,
    addedRisk: moreLoss,
    legal: !breachOf(word, rows.slice(0, turn), mode),
  };
}

/** @param {string | null} word */
function textOrNull(word) {
  return word && textOf(word);
}
