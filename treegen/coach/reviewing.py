"""`review`: the skill and the luck of each turn of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from lookup import InputError, NoResultError
from lookup.patterns import to_text
from lookup.treefile import MAX_GUESSES
from treegen.coach.position import Position, ask, open_search
from treegen.game.game import Game
from treegen.game.loading import ListSource
from treegen.game.rules import Row, breach, feedback
from treegen.game.wordlist import WordList
from treegen.kernels.state import UNWINNABLE
from treegen.solver.best_guesses import rank
from treegen.solver.board import Situation
from treegen.solver.budgets import THOROUGH, Total
from treegen.solver.outlook import playing_on, strategy_total, total_after, weight_of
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
    listed: bool  # if not, the answer was added to the list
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
    runner, _ = open_search(Position(recipe), jobs)
    with runner:
        turns = ask(runner, lambda engine: _turns(engine, guesses, secret))
    cost, luck = sum(turn.cost for turn in turns), sum(turn.luck for turn in turns)
    won = guesses[-1] == secret and len(guesses) <= game.max_guesses
    return Review(secret, secret in game.answers.words, won, cost, luck, turns)


def _with_answer(game: Game, answer: str) -> Game:
    """`game` with `answer` on its list, and no likelier than any other."""
    name, words, weights = game.answers.name, game.answers.words, game.answers.weights
    if answer in words:
        return game
    place = sum(word < answer for word in words)
    weights = weights and (*weights[:place], min(weights), *weights[place:])
    return replace(game, answers=WordList(name, (*words[:place], answer, *words[place:]), weights))


def _turns(engine: Solver, guesses: Sequence[str], secret: str) -> tuple[Turn, ...]:
    rows = [(guess, feedback(guess, secret)) for guess in guesses]
    situation, turns = engine.start, []
    for count, guess in enumerate(guesses):
        buckets = engine.board.split(situation, engine.column_of[guess])
        bucket = next((each for each in buckets if engine.row_of[secret] in each.words), None)
        turns.append(_turn(engine, situation, bucket, rows[: count + 1]))
        situation = bucket or situation
    return tuple(turns)


def _turn(engine: Solver, situation: Situation, bucket: Situation | None, rows: list[Row]) -> Turn:
    """The last of `rows` led from `situation` to `bucket`, or won."""
    board, game, (word, pattern) = engine.board, engine.recipe.game, rows[-1]
    ranking = rank(engine, situation, 1, THOROUGH)
    best, guess = ranking.rated[0].guess, engine.column_of[word]
    best_total, best_keeps_limit = _outlook(engine, situation, best)
    total, keeps_limit = _outlook(engine, situation, guess)
    why_illegal = breach(word, rows[:-1], "strict" if game.mode == "strict" else "hard")

    optimal = engine.recipe.strategy == "optimal"
    playable = board.matrix.playable[guess] and (game.mode == "normal" or not why_illegal)
    # A tie is as good as the best, and a narrowed search can miss what the player found.
    as_good = keeps_limit and (not best_keeps_limit or total.guesses <= best_total.guesses)
    if optimal and playable and as_good:
        best, best_total = guess, total
    weight, rest = weight_of(board, situation), 0.0
    if bucket is not None:
        after = strategy_total(engine, bucket if keeps_limit else playing_on(bucket), THOROUGH)
        rest = after.guesses / weight_of(board, bucket)
    cost = (total.guesses - best_total.guesses) / weight
    return Turn(
        word,
        to_text(pattern, game.length),
        before=len(situation.words),
        after=len(bucket.words) if bucket else 1,
        best=engine.guesses[best],
        expected_guesses=total.guesses / weight,
        best_expected_guesses=best_total.guesses / weight,
        cost=max(cost, 0.0) if optimal else cost,
        luck=total.guesses / weight - 1 - rest,
        exact=total.exact and best_total.exact and not ranking.narrowed,
        risky=best_keeps_limit and not keeps_limit,
        breach=why_illegal,
    )


def _outlook(engine: Solver, situation: Situation, guess: int) -> tuple[Total, bool]:
    """The total after `guess`, and whether it is within the limit or for playing on past it."""
    for limited in situation, playing_on(situation):
        if (total := total_after(engine, limited, guess, THOROUGH)).guesses < UNWINNABLE:
            return total, limited is situation
    raise NoResultError(
        f"After {engine.guesses[guess]}, the strategy has no word that it may play to tell some "
        "answers apart. Use a shorter never-play list, or another strategy."
    )
