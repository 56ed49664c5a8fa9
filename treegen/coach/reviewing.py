"""`review`: the skill and the luck of each turn of a game.

Each guess is judged against the advice that `assist` gives after the rows before it. The answer
plays no part in that, since the player did not know it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from lookup.patterns import to_text
from treegen.coach.advice import advice_after
from treegen.coach.clues import GivenClues
from treegen.coach.game_record import read_game
from treegen.coach.judging import Judgement, judge, judge_turns
from treegen.coach.scoring import NEUTRAL_LUCK, luck_score, mean_score, skill_score
from treegen.coach.setting import Setting, make_setting
from treegen.game.loading import GameSource, ListSource
from treegen.game.rules import Row, breach
from treegen.solver.problem import after_rows
from treegen.tree.defaults import COST_OF_A_LOSS
from treegen.tree.files import TreeSource
from treegen.tree.recipe import Strategy, Width


@dataclass(frozen=True)
class Turn:
    """Expected guesses count from this turn on, with the strategy's moves after it."""

    guess: str
    pattern: str
    before: int  # candidates; or if the game ends off the list, all the words that fit
    after: int
    best: str
    expected_guesses: float
    best_expected_guesses: float
    cost: float  # the first less the second: the player's skill, 0 at best under `optimal`
    luck: float  # the guesses that this pattern saved against the average pattern
    exact: bool  # no search behind these figures was narrowed
    risky: bool  # the best move kept the win certain, and it is proven that this one did not
    breach: str | None  # why hard mode, or strict mode in a strict game, forbids the guess
    skill_score: int = 0  # from 0 to 99
    luck_score: int = 0
    on_tree: bool = False  # the turn began on the tree that was given


@dataclass(frozen=True)
class Review:
    """`cost` and `luck` are summed over the turns, and the scores are averaged."""

    answer: str | None  # None if only clues were given, and none of them won
    listed: bool  # whether the answer is on the list, or while it is unknown, may be
    won: bool
    cost: float
    luck: float
    turns: tuple[Turn, ...]
    skill_score: int = 0
    luck_score: int = 0


def review(
    game: GameSource | None = None,
    words: GivenClues = (),
    answer: str | None = None,
    *,
    tree: TreeSource | None = None,
    strategy: Strategy = "optimal",
    width: Width = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
) -> Review:
    """Judge the guesses `words` against what `assist` advises with the same options.

    Each is a word, or a clue with its word, as `assist` takes them. Without `answer`, a last word
    that has no colours is the answer.
    """
    return review_in(make_setting(game, tree, strategy, width, never_play, jobs), words, answer)


def review_in(setting: Setting, words: GivenClues, answer: str | None = None) -> Review:
    """What `review` does, for a caller that has the setting."""
    game = setting.game
    rows, secret = read_game(game, words, answer)
    end = advice_after(setting, rows)  # first, since it refuses clues that no word fits
    judgements = judge_turns(setting, rows)
    # What was left to do after each turn.
    rests = [each.best_expected_guesses for each in judgements[1:]]
    if end.won:
        rests.append(0.0)
    else:
        rests.append(judge(setting, rows, end, end.suggestions[0].word).best_expected_guesses)

    # A game that ends off the list would otherwise gain words as its last listed one is ruled out.
    counts = [_words_left(setting, rows[:turn], end.listed) for turn in range(len(rows) + 1)]
    turns, lucks = [], []
    for count, (judgement, rest) in enumerate(zip(judgements, rests, strict=True), 1):
        turn, had_luck = _turn(
            setting, rows[:count], judgement, rest, *counts[count - 1 : count + 1]
        )
        turns.append(turn)
        if had_luck:
            lucks.append(turn.luck_score)
    return Review(
        secret,
        listed=end.listed if secret is None else secret in game.answers.words,
        won=end.won and len(rows) <= game.max_guesses,
        cost=sum(turn.cost for turn in turns),
        luck=sum(turn.luck for turn in turns),
        turns=tuple(turns),
        skill_score=mean_score([turn.skill_score for turn in turns]),
        luck_score=mean_score(lucks or [NEUTRAL_LUCK]),
    )


def _words_left(setting: Setting, rows: Sequence[Row], listed_only: bool) -> int:
    problem = after_rows(setting.recipe, rows)
    return len(problem.candidates) if listed_only else problem.word_count


def _turn(
    setting: Setting,
    rows: Sequence[Row],
    judgement: Judgement,
    rest: float,
    before: int,
    after: int,
) -> tuple[Turn, bool]:
    """The last of `rows`, and whether it could have had another pattern."""
    game, (guess, pattern) = setting.game, rows[-1]
    candidates = (after_rows(setting.recipe, each).candidates for each in (rows[:-1], rows))
    luck = luck_score(rows[-1], *candidates)
    cost = judgement.expected_guesses - judgement.best_expected_guesses
    if setting.recipe.strategy == "optimal":
        cost = max(cost, 0.0)
    harm = cost + COST_OF_A_LOSS * judgement.more_loss
    turn = Turn(
        guess,
        to_text(pattern, game.length),
        before=before,
        after=after,
        best=judgement.best,
        expected_guesses=judgement.expected_guesses,
        best_expected_guesses=judgement.best_expected_guesses,
        cost=cost,
        luck=judgement.expected_guesses - 1 - rest,
        exact=judgement.exact,
        risky=judgement.risky,
        breach=breach(guess, rows[:-1], "strict" if game.mode == "strict" else "hard"),
        skill_score=skill_score(harm, is_best=judgement.is_as_good and cost <= 0),
        luck_score=NEUTRAL_LUCK if luck is None else luck,
        on_tree=judgement.on_tree,
    )
    return turn, luck is not None
