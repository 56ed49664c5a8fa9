"""`assist`: the candidates and the best guesses after any clues."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from lookup import ClueError, InputError
from lookup.clues import parse_clues
from lookup.patterns import all_green
from lookup.treefile import MAX_GUESSES
from treegen.coach.conflicts import as_clue, no_fit
from treegen.coach.position import Position, ask, open_search
from treegen.game.game import Game
from treegen.game.loading import ListSource
from treegen.game.rules import Row, breach, fits
from treegen.kernels.greedy import unscaled
from treegen.solver.best_guesses import Rated, rank
from treegen.solver.board import Situation
from treegen.solver.budgets import QUICK
from treegen.solver.outlook import weight_of
from treegen.solver.scores import score_guesses
from treegen.solver.solver import Solver
from treegen.tree.recipe import Strategy, Width, make_recipe


@dataclass(frozen=True)
class Suggestion:
    """A guess and its figures. The last four are for one strategy each, and otherwise None."""

    word: str
    probe: bool  # it cannot be the answer
    entropy: float  # in bits
    expected_left: float  # candidates, a win counting as one
    expected_eliminated: float
    largest: int  # the largest bucket
    positional: float | None = None
    expected_guesses: float | None = None  # from here on, this one included
    exact: bool | None = None  # if not, `expected_guesses` is an upper bound
    win_chance: float | None = None  # at least this; the most there is, with two guesses left


@dataclass(frozen=True)
class Advice:
    """`certain` says whether the first suggestion always wins in time; None if that is unknown."""

    clues: tuple[str, ...]
    candidates: tuple[str, ...]
    listed: bool  # if not, no answer fits, and the candidates are other accepted words
    guesses_left: int
    won: bool = False
    suggestions: tuple[Suggestion, ...] = ()
    certain: bool | None = None
    proven: bool = False  # the first suggestion has the least expected guesses
    narrowed: bool = False  # some guesses were not tried
    notes: tuple[str, ...] = ()


def assist(
    game: Game,
    clues: str | Iterable[str] = (),
    *,
    strategy: Strategy = "optimal",
    top: int = 10,
    candidates_only: bool = False,
    width: Width = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
) -> Advice:
    """The candidates after `clues`, and the `top` best guesses. Raises NoFitError if no word fits.

    Clues are in any notation. Colours alone are those of the first suggestion at that turn.
    """
    if top < 1:
        raise InputError("--top must be 1 or more.")
    recipe = make_recipe(game, strategy, width, never_play=never_play)

    def advise(rows: Iterable[Row]) -> Advice:
        position = Position(recipe, tuple(rows))
        return _advise(position, min(top, len(game.accepted)), candidates_only, jobs)

    rows, notes = read_rows(game, clues, lambda rows: advise(rows).suggestions[0].word)
    return replace(advise(rows), notes=tuple(notes))


def read_rows(
    game: Game, clues: str | Iterable[str], suggest: Callable[[list[Row]], str]
) -> tuple[list[Row], list[str]]:
    """The rows, and notes on how they were read. `suggest` names the word for colours alone."""
    rows: list[Row] = []
    notes = []
    for text in [clues] if isinstance(clues, str) else clues:
        for guess, pattern, bare in parse_clues(text, game.length, game.spelling):
            if _is_won(game, rows):
                raise ClueError(
                    f"The game was already won with {rows[-1][0]}. Drop the later clues."
                )
            if len(rows) == MAX_GUESSES:
                raise ClueError(f"A game can have at most {MAX_GUESSES} rows. Give fewer clues.")
            if guess is None:
                guess = suggest(rows)
                notes.append(f"{as_clue((guess, pattern))}, as {guess} is the suggestion there")
            elif bare:
                notes.append(f"{game.accepted_word(guess)}, all grey")
            elif guess not in game.accepted:
                notes.append(f"{guess} is not in the list {game.guesses.name}; its colours count.")
            if why := breach(guess, rows, game.mode):
                notes.append(f"{guess} breaks {game.mode} mode: {why}.")
            rows.append((guess, pattern))
    return rows, notes


def _is_won(game: Game, rows: list[Row] | tuple[Row, ...]) -> bool:
    return bool(rows) and rows[-1][1] == all_green(game.length)


def _advise(position: Position, top: int, candidates_only: bool, jobs: int | None) -> Advice:
    game, rows = position.recipe.game, position.rows
    won = _is_won(game, rows)
    # All green settles it, even for a word that is on no list.
    words = (rows[-1][0],) if won else position.candidates.words
    if not (words and fits(words[0], rows)):
        raise no_fit(game, rows, sorted({*game.accepted, *words}))
    clues, guesses_left = tuple(map(as_clue, rows)), max(position.guesses_left, 0)
    advice = Advice(clues, words, position.listed, guesses_left, won)
    if won:
        return advice
    runner, situation = open_search(position, jobs)
    with runner:
        return ask(runner, lambda engine: _suggest(engine, situation, advice, top, candidates_only))


def _suggest(
    engine: Solver, situation: Situation, advice: Advice, top: int, candidates_only: bool
) -> Advice:
    ranking = rank(engine, situation, top, QUICK, candidates_only)
    entropies = score_guesses(engine, situation).entropy
    suggestions = tuple(
        _describe(engine, situation, rated, float(entropies[rated.guess]))
        for rated in ranking.rated
    )
    certain = suggestions[0].win_chance == 1
    return replace(
        advice,
        suggestions=suggestions,
        certain=certain if certain or ranking.proven else None,
        proven=certain and ranking.proven,
        narrowed=ranking.narrowed,
    )


def _describe(engine: Solver, situation: Situation, rated: Rated, entropy: float) -> Suggestion:
    board, word = engine.board, engine.guesses[rated.guess]
    weight, buckets = weight_of(board, situation), board.split(situation, rated.guess)
    # Counted here, in whole words: with weights, the scores give shares of the weight instead.
    beyond_one = sum((len(each.words) - 1) * weight_of(board, each) for each in buckets)
    left = 1 + beyond_one / weight
    positional = engine.recipe.strategy == "positional"
    return Suggestion(
        word,
        probe=word not in engine.row_of,
        entropy=entropy,
        expected_left=left,
        expected_eliminated=len(situation.words) - left,
        largest=len(buckets[0].words) if buckets else 1,
        positional=float(unscaled(board.positional[rated.guess])) if positional else None,
        expected_guesses=rated.total.guesses / weight if rated.total else None,
        exact=rated.total.exact if rated.total else None,
        win_chance=None if rated.wins is None else rated.wins / weight,
    )
