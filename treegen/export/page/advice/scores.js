// Skill and luck, on the scale of `treegen review`. A guess is judged by what the player could know.
import { WON_CODE, codeOf, split, wordsLeft } from "../game/splitting.js";
import { LIMIT, game, total } from "../game/game.js";
import { chanceOfAny, chancesAmong, isListed, likeliestFirst } from "../game/words.js";
import { advise } from "./advice.js";
import { remembering } from "./jobs.js";
import { outlookOf } from "./outlook.js";
import { Planner } from "./planner.js";

const TOP_SCORE = 99;
const TIE = 1e-9;
// Guesses are compared on the likeliest words. The rest hold very little of the chance.
const MOST_WORDS = 2500;

/**
 * A job that gives { before, after, cost, better, skill, luck } for the last of `rows`: the words
 * left before and after it, the expected guesses that it lost, and the page's word if that is
 * better. `luck` is null if only one pattern was possible.
 */
export const scoreRow = remembering(function* (rows, mode, scope) {
  const [earlier, row] = [rows.slice(0, -1), rows.at(-1)];
  const advice = yield* advise(earlier, mode, scope);
  const cost = yield* costOf(row.word, advice, earlier, mode, scope);
  const after = wordsLeft(rows, scope);
  const isBest = cost <= TIE;
  return {
    before: advice.ids,
    after,
    cost,
    better: isBest ? null : advice.word,
    skill: isBest ? TOP_SCORE : Math.min(TOP_SCORE - 1, scaled(Math.max(0, 1 - cost))),
    luck: luckOf(row, advice, after),
  };
});

/** The skill and luck of a whole game, from the scores of its rows. */
export function scoreGame(scores) {
  const mean = (numbers) => Math.round(total(numbers) / numbers.length);
  const lucks = scores.map((score) => score.luck).filter((luck) => luck !== null);
  return { skill: mean(scores.map((score) => score.skill)), luck: lucks.length ? mean(lucks) : 50 };
}

/** The words that a guess is judged on: without chances, the listed answers while any fit. */
function candidatesAmong(ids) {
  return game.chances || !ids.some(isListed) ? ids : ids.filter(isListed);
}

function scaled(share) {
  return Math.round(TOP_SCORE * share + TIE);
}

/** How many more guesses `word` is expected to take than the page's advice. */
function* costOf(word, advice, rows, mode, scope) {
  if (word === advice.word) return 0;
  const buckets = split(word, advice.ids);
  const isLast = rows.length + 1 === LIMIT;
  if ((buckets.size === 1 || isLast) && !buckets.has(WON_CODE)) return 1;

  const ids = likeliestFirst(candidatesAmong(advice.ids), advice.chances).slice(0, MOST_WORDS);
  const chances = chancesAmong(ids, scope);
  // Both words get the same search, so that neither gains by having a tree.
  function* meanAfter(first) {
    const plan = yield* new Planner({ rows, mode, ids, chances, left: Infinity }).plan(first);
    return (yield* outlookOf(plan, ids, chances, 1)).mean;
  }
  return Math.max(0, (yield* meanAfter(word)) - (yield* meanAfter(advice.word)));
}

/** How the row's pattern ranks among those it could have had, by the entropy that each leaves. */
function luckOf({ word, pattern }, { ids, chances }, after) {
  const candidates = candidatesAmong(ids);
  const buckets = split(word, candidates);
  if (buckets.size === 1 && buckets.has(codeOf(pattern))) return null;
  const doubtAfter = (code, left) => (code === WON_CODE ? -1 : entropyOf(left, chances));
  const actual = doubtAfter(codeOf(pattern), candidatesAmong(after));
  let share = 0;
  for (const [code, bucket] of buckets) {
    const excess = doubtAfter(code, bucket) - actual;
    if (excess > TIE) share += chanceOfAny(bucket, chances);
    else if (excess >= -TIE) share += chanceOfAny(bucket, chances) / 2;
  }
  return scaled(share / chanceOfAny(candidates, chances));
}

function entropyOf(ids, chances) {
  const whole = chanceOfAny(ids, chances);
  return -total(ids.map((id) => (chances[id] / whole) * Math.log2(chances[id] / whole)));
}
