"""`review`: the skill and the luck of each turn of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from lookup import InputError, NoResultError
from lookup.patterns import to_text
from lookup.treefile import MAX_GUESSES
from treegen.coach.asking import ask
from treegen.game.game import Game
from treegen.game.loading import ListSource
from treegen.game.rules import Row, breach, rows_for
from treegen.game.wordlist import WordList
from treegen.jobs.runner import Runner
from treegen.solver.best_guesses import best_guesses
from treegen.solver.budgets import REPORT
from treegen.solver.outlook import Total, strategy_total, total_after
from treegen.solver.position import Position
from treegen.solver.problem import after_rows
from treegen.solver.search import UNWINNABLE
from treegen.solver.solver import Solver
from treegen.tree.recipe import Strategy, Width, make_recipe


@dataclass(frozen=True)
class Turn:
    """Expected guesses count from this turn on, with the strategy's moves after it."""

    guess: str
    pattern: str
    before: int  # candidates
    after: int
    best: str
    expected_guesses: float
    best_expected_guesses: float
    cost: float  # the first less the second: the player's skill, 0 at best under `optimal`
    luck: float  # the guesses that this pattern saved against the average pattern
    exact: bool  # no search behind these figures was narrowed
    risky: bool  # the best move kept the win certain, and this one did not
    breach: str | None  # why hard mode, or strict mode in a strict game, forbids the guess


@dataclass(frozen=True)
class Review:
    """`cost` and `luck` are summed over the turns."""

    answer: str
    listed: bool  # if not, the answer was added to the list, unless every word has a chance
    won: bool
    cost: float
    luck: float
    turns: tuple[Turn, ...]


def review(
    game: Game,
    words: str | Iterable[str],
    answer: str | None = None,
    *,
    strategy: Strategy = "optimal",
    width: Width = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
) -> Review:
    """Judge the guesses `words` against `strategy`. Without `answer`, it is the last of them."""
    typed = words.replace(",", " ").split() if isinstance(words, str) else list(words)
    if not 1 <= len(typed) <= MAX_GUESSES:
        raise InputError(f"Give the words of one game, in order: from 1 to {MAX_GUESSES} of them.")
    guesses = [game.accepted_word(word, "guess") for word in typed]
    secret = guesses[-1] if answer is None else game.accepted_word(answer, "answer")
    if secret in guesses[:-1]:
        turn = guesses.index(secret) + 1
        raise InputError(f"The game was won with {secret} at turn {turn}. Drop the later words.")

    recipe = make_recipe(_with_answer(game, secret), strategy, width, never_play=never_play)
    with Runner(after_rows(recipe, ()), jobs) as runner:
        turns = ask(runner, lambda solver: _turns(solver, guesses, secret))
    cost, luck = sum(turn.cost for turn in turns), sum(turn.luck for turn in turns)
    won = guesses[-1] == secret and len(guesses) <= game.max_guesses
    return Review(secret, secret in game.answers.words, won, cost, luck, turns)


def _with_answer(game: Game, answer: str) -> Game:
    """`game` with `answer` on its list, and no likelier than any other."""
    name, words, weights = game.answers.name, game.answers.words, game.answers.weights
    if answer in words or game.chances:
        return game
    place = sum(word < answer for word in words)
    weights = weights and (*weights[:place], min(weights), *weights[place:])
    return replace(game, answers=WordList(name, (*words[:place], answer, *words[place:]), weights))


def _turns(solver: Solver, guesses: Sequence[str], secret: str) -> tuple[Turn, ...]:
    rows = rows_for(guesses, secret)
    position, turns = solver.start, []
    for count, guess in enumerate(guesses):
        buckets = solver.split(position, solver.column_of[guess])
        bucket = next((each for each in buckets if solver.row_of[secret] in each.words), None)
        turns.append(_turn(solver, position, bucket, rows[: count + 1]))
        position = bucket or position
    return tuple(turns)


def _turn(solver: Solver, position: Position, bucket: Position | None, rows: list[Row]) -> Turn:
    """The last of `rows` led from `position` to `bucket`, or won."""
    game, (word, pattern) = solver.recipe.game, rows[-1]
    found = best_guesses(solver, position, 1, REPORT)
    best, guess = found.rated[0].guess, solver.column_of[word]
    best_total, best_keeps_limit = _outlook(solver, position, best)
    total, keeps_limit = _outlook(solver, position, guess)
    why_illegal = breach(word, rows[:-1], "strict" if game.mode == "strict" else "hard")

    optimal = solver.recipe.strategy == "optimal"
    playable = solver.matrix.playable[guess] and (game.mode == "normal" or not why_illegal)
    # A tie is as good as the best, and a narrowed search can miss what the player found.
    as_good = keeps_limit and (not best_keeps_limit or total.guesses <= best_total.guesses)
    if optimal and playable and as_good:
        best, best_total = guess, total
    weight, rest = solver.weight(position), 0.0
    if bucket is not None:
        after = strategy_total(solver, bucket if keeps_limit else bucket.without_limit(), REPORT)
        rest = after.guesses / solver.weight(bucket)
    cost = (total.guesses - best_total.guesses) / weight
    return Turn(
        word,
        to_text(pattern, game.length),
        before=len(position.words),
        after=len(bucket.words) if bucket else 1,
        best=solver.guesses[best],
        expected_guesses=total.guesses / weight,
        best_expected_guesses=best_total.guesses / weight,
        cost=max(cost, 0.0) if optimal else cost,
        luck=total.guesses / weight - 1 - rest,
        exact=total.exact and best_total.exact and not found.narrowed,
        risky=best_keeps_limit and not keeps_limit,
        breach=why_illegal,
    )


def _outlook(solver: Solver, position: Position, guess: int) -> tuple[Total, bool]:
    """The total after `guess`, and whether it is within the limit or for playing on past it."""
    for limited in position, position.without_limit():
        if (total := total_after(solver, limited, guess, REPORT)).guesses < UNWINNABLE:
            return total, limited is position
    raise NoResultError(
        f"After {solver.guesses[guess]}, the strategy has no word that it may play to tell some "
        "answers apart. Use a shorter never-play list, or another strategy."
    )
