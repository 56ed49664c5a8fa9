// One guess, weighed against the advice for its position, as in treegen/coach/judging.py.
import { LIMIT } from "../game/game.js";
import { wordOf } from "../game/words.js";
import { advise } from "./advice.js";
import { remembering } from "./jobs.js";
import { Planner, isBetter } from "./planner.js";
import { positionAfter } from "./position.js";
import { PATIENT, WinSearch } from "./winning.js";

/**
 * @import { Advice } from "./advice.js"
 * @import { Position } from "./position.js"
 * @import { Job, Question } from "./types.js"
 */

/**
 * @typedef {object} Judgement
 * @property {string} best A better word, or the guess itself if none was found.
 * @property {number} cost How many more guesses it is expected to take.
 * @property {number} moreLoss By how much it made a loss likelier.
 * @property {boolean} risky Whether it is proven to have given up a certain win, which `best` keeps.
 */

const [SHARE, OPENING_SHARE] = [2, 3]; // of a move's budget, for all that follows a guess
// The work to settle whether a win was certain, or was given up. Where hints must be used, and for
// an opener in a full game, that is either quick or out of reach.
const PROOF = { normal: 1e8, hard: 2e7, strict: 2e7 };
const OPENING_PROOF = 1e6;
const FIRST_GLANCE = 2e4;

/**
 * @param {Question} question
 * @param {Advice} advice
 * @param {string} guess
 * @returns {Job<Judgement>}
 */
export function* judge(question, advice, guess) {
  const asGood = { best: guess, cost: 0, moreLoss: 0, risky: false };
  const isCertain = advice.outlook.within !== null;
  if (guess === advice.word && (isCertain || advice.isOnTree)) return asGood;

  const own = yield* prospectOf(question, guess);
  const keeper = own.isLost ? yield* keeperOfTheWin(question, advice) : null;
  const best = keeper ?? advice.word;
  if (best === guess) return asGood;
  const found = yield* prospectOf(question, best);
  const other = isCertain || keeper ? { ...found, loss: 0 } : found;
  if (!isBetter(other, own)) return asGood;
  return {
    best,
    cost: Math.max(0, own.guesses - other.guesses),
    moreLoss: Math.max(0, own.loss - other.loss),
    risky: keeper !== null,
  };
}

/**
 * What follows a guess. All get the same search, so that none gains by having a tree.
 * @type {(question: Question, word: string) => Job<{ guesses: number, loss: number, isLost: boolean }>}
 */
const prospectOf = remembering(function* (question, word) {
  const { ids, weights } = /** @type {Advice} */ (yield* advise(question));
  const position = positionAfter(question, ids, LIMIT);
  const planner = new Planner(weights);
  const share = question.rows.length ? SHARE : OPENING_SHARE;
  const { guesses, loss } = yield* planner.planAfter(position, word, share);
  const isWon = loss === 0 || (yield* winsAfter(planner.wins, question, position, word));
  return { guesses, loss: isWon ? 0 : loss, isLost: isWon === false };
});

/**
 * A word that keeps the win certain, if one is found. A hint is in more haste, and may miss it.
 * @param {Question} question
 * @param {Advice} advice
 * @returns {Job<string | null>}
 */
function* keeperOfTheWin(question, advice) {
  if (advice.outlook.within !== null) return advice.word;
  const position = positionAfter(question, advice.ids, LIMIT);
  // A tree may take a risk on purpose, and nobody is blamed for a risk that it takes too.
  if (advice.isOnTree) {
    const wins = new WinSearch({ work: 0 });
    return (yield* winsAfter(wins, question, position, advice.word)) ? advice.word : null;
  }
  const patient = new WinSearch({ work: 0 }, PATIENT);
  const { guess } = yield* patient.decide(position, PROOF[question.mode]);
  return guess === undefined ? null : wordOf(guess);
}

/**
 * Whether every word can be won after `word`, or null if that stays open. One bucket is usually far
 * easier to refute than the others, so each gets a little work at first, and more in each round.
 * @param {WinSearch} wins
 * @param {Question} question
 * @param {Position} position
 * @param {string} word
 * @returns {Job<boolean | null>}
 */
function* winsAfter(wins, { rows, mode }, position, word) {
  const most = rows.length ? PROOF[mode] : OPENING_PROOF;
  let open = [...position.after(word).values()];
  for (let work = FIRST_GLANCE; open.length; work *= 4) {
    const undecided = [];
    for (const child of open) {
      const { guess, trap } = yield* wins.decide(child, work);
      if (trap) return false;
      if (guess === undefined) undecided.push(child);
      yield;
    }
    open = undecided;
    if (4 * work * open.length > most) break;
  }
  return open.length ? null : true;
}
