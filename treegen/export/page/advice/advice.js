// The word to suggest after any rows, and what it promises.
//
// On a tree, it is the tree's word. Elsewhere it comes from a plan. A player who follows a plan
// gets a new one at each turn, but only if it keeps all that the old one promised.
import { LENGTH, LIMIT } from "../game/game.js";
import { claimsWin } from "../game/rules.js";
import { WON_CODE, codeOf, split, wordsLeft } from "../game/splitting.js";
import { branchingMove, moveAfter, openerFor, treeFor } from "../game/trees.js";
import { chancesAmong, idOf, isListed, likeliestFirst, weightsInPlay } from "../game/words.js";
import { toText } from "../patterns.js";
import { remembering } from "./jobs.js";
import { outlookOf } from "./outlook.js";
import { Planner, isBetter } from "./planner.js";
import { positionAfter } from "./position.js";

/**
 * @import { Outlook } from "./outlook.js"
 * @import { Job, Move, Question, Words } from "./types.js"
 * @typedef {Words & { word: string, move: Move, outlook: Outlook, isOnTree: boolean }} Advice
 */

const MANY_WORDS = 500;
const OPENING_SHARE = 3; // of a move's budget, for a plan of the whole game

/**
 * It gives null if the game is over or no word fits.
 * @type {(question: Question) => Job<Advice | null>}
 */
export const advise = remembering(function* (question) {
  const { rows, mode, scope } = question;
  const words = wordsIn(question);
  if (!words) return null;
  yield;

  const treeMove = moveAfter(treeFor(mode, rows[0]?.word), rows);
  const onTree = treeMove && (yield* adviceFrom(treeMove, words, question, true));
  // A tree that goes on past the limit may spend the last rows on words that it cannot win in time.
  if (scope === "any" && onTree?.outlook.chance) return onTree;

  const { inherited, deadline } = yield* promised(question, words);
  // For an answer that is sure to be listed the guesses are listed too, unless that risks the win.
  const familiar = scope === "listed" ? yield* planned(question, words, deadline, true) : null;
  if (familiar && (familiar.outlook.within ?? Infinity) <= deadline) return familiar;

  const fresh = yield* planned(question, words, deadline, false);
  const choices = [inherited, familiar, onTree, fresh].filter((choice) => choice !== null);
  return choices.reduce((old, next) =>
    (next.outlook.within ?? 0) <= deadline && isBetter(next.outlook, old.outlook) ? next : old,
  );
});

/**
 * What the player's own `word` promises, if every later guess is the advised one.
 * @type {(question: Question, word: string) => Job<Advice | null>}
 */
export const adviseWith = remembering(function* (question, word) {
  const { rows, mode, scope } = question;
  const words = wordsIn(question);
  if (!words) return null;
  if (rows.length || word === fixedOpener(question)) {
    const advice = yield* advise(question);
    if (advice?.word === word) return advice;
  }
  const tree = treeFor(mode, word);
  if (!rows.length && scope === "any" && tree?.opener === word) {
    return yield* adviceFrom(tree.root, words, question, true);
  }
  // Only a certain win needs every later hint worked out. For a chance, a rough plan will do.
  if (words.ids.length > MANY_WORDS) {
    const position = positionAfter(question, words.ids, LIMIT);
    const rough = yield* new Planner(words.weights).planAfter(position, word);
    if (rough.loss) return yield* adviceFrom(rough, words, question);
  }
  const moves = new Map();
  for (const code of split(word, words.ids).keys()) {
    const next = { ...question, rows: [...rows, { word, pattern: toText(code, LENGTH) }] };
    if (code !== WON_CODE) moves.set(code, (yield* advise(next))?.move);
  }
  return yield* adviceFrom(branchingMove(word, moves), words, question);
});

/**
 * @param {Question} question
 * @returns {Words | null}
 */
function wordsIn({ rows, scope }) {
  const ids = wordsLeft(rows, scope);
  if (!ids.length || claimsWin(rows) || rows.length >= LIMIT) return null;
  const chances = chancesAmong(ids, scope);
  const weights = weightsInPlay(ids, chances);
  return { ids: likeliestFirst(ids, weights), chances, weights };
}

/**
 * The first word is a tree's, and is searched for only if it must be listed and the tree's is not.
 * @param {Question} question
 * @returns {string | null}
 */
function fixedOpener({ mode, scope }) {
  const opener = openerFor(mode);
  return scope === "any" || isListed(idOf(opener)) ? opener : null;
}

/**
 * If the last row was advised: the rest of that plan, and the row by which it promised to win.
 * @param {Question} question
 * @param {Words} words
 * @returns {Job<{ inherited: Advice | null, deadline: number }>}
 */
function* promised(question, words) {
  const nothing = { inherited: null, deadline: LIMIT };
  const [rows, last] = [question.rows.slice(0, -1), question.rows.at(-1)];
  if (!last || (!rows.length && last.word !== (fixedOpener(question) ?? last.word))) return nothing;
  const before = yield* advise({ ...question, rows });
  const move = before?.word === last.word && before.move.after(codeOf(last.pattern), words.ids);
  if (!move) return nothing;
  const inherited = yield* adviceFrom(move, words, question);
  return { inherited, deadline: before.outlook.within ?? LIMIT };
}

/**
 * @param {Question} question
 * @param {Words} words
 * @param {number} deadline
 * @param {boolean} playsListed Whether only listed words may be played.
 */
function* planned(question, words, deadline, playsListed) {
  const position = positionAfter(question, words.ids, deadline, playsListed);
  const planner = new Planner(words.weights);
  const opener = question.rows.length ? null : fixedOpener(question);
  const plan = opener ? planner.planAfter(position, opener, OPENING_SHARE) : planner.plan(position);
  return yield* adviceFrom(yield* plan, words, question);
}

/**
 * @param {Move} move
 * @param {Words} words
 * @param {Question} question
 * @returns {Job<Advice>}
 */
function* adviceFrom(move, words, { rows }, isOnTree = false) {
  const outlook = yield* outlookOf(move, words, rows.length + 1);
  return { ...words, word: move.word, move, outlook, isOnTree };
}
