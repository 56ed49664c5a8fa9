// The library's interface. See docs/maker/javascript.md.
import { advise } from "../advice/advice.js";
import { complete } from "../advice/jobs.js";
import { scoreGame, scoreRow } from "../advice/scores.js";
import { game } from "../game/game.js";
import { feedback, rowsFor } from "../game/rules.js";
import { spell, textOf } from "../game/spelling.js";
import { likeliestFirst, wordOf } from "../game/words.js";

export const wordle = {
  feedback: (guess, answer) => feedback(spell(guess), spell(answer)),

  async hint(pairs = [], { mode = game.trees[0].mode } = {}) {
    const rows = pairs.map(([word, pattern]) => ({ word: spell(word), pattern }));
    const advice = complete(advise(rows, mode));
    if (!advice) return null;
    const { word, outlook, ids, chances } = advice;
    return {
      word: textOf(word),
      winsBy: outlook.within,
      winChance: outlook.chance,
      wordsLeft: ids.length,
      likeliest: likeliestFirst(ids, chances)
        .slice(0, 5)
        .map((id) => ({ word: textOf(wordOf(id)), chance: chances[id] })),
    };
  },

  async review(guesses, answer, { mode = game.trees[0].mode } = {}) {
    const rows = rowsFor(guesses.map(spell), spell(answer));
    const scores = rows.map((_, at) => complete(scoreRow(rows.slice(0, at + 1), mode, "any")));
    const turn = ({ skill, luck }, at) => ({ word: textOf(rows[at].word), skill, luck });
    return { ...scoreGame(scores), turns: scores.map(turn) };
  },
};
