"""`assist`: the candidates and the best guesses after any clues."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from lookup import ClueError, InputError
from lookup.clues import parse_clues
from lookup.patterns import all_green
from lookup.treefile import MAX_GUESSES
from treegen.coach.asking import ask
from treegen.coach.conflicts import no_fit
from treegen.game.game import Game
from treegen.game.loading import ListSource
from treegen.game.rules import Row, as_clue, breach, fits
from treegen.jobs.runner import Runner
from treegen.solver import budgets
from treegen.solver.best_guesses import Rated, best_guesses
from treegen.solver.problem import after_rows
from treegen.solver.scores import Scores, score_guesses
from treegen.solver.solver import Solver
from treegen.tree.recipe import Recipe, Strategy, Width, make_recipe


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
    """`certain` says whether the first suggestion always wins in time; None if that is unknown.

    In a game that has chances, the candidates are all the accepted words that fit, likeliest first.
    """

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
    chances: tuple[float, ...] | None = None  # of each candidate, in a game that has chances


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

    def advise(rows: list[Row]) -> Advice:
        return _advise(recipe, rows, min(top, len(game.accepted)), candidates_only, jobs)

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


def _is_won(game: Game, rows: list[Row]) -> bool:
    return bool(rows) and rows[-1][1] == all_green(game.length)


def _advise(
    recipe: Recipe, rows: list[Row], top: int, candidates_only: bool, jobs: int | None
) -> Advice:
    game, problem = recipe.game, after_rows(recipe, rows)
    won = _is_won(game, rows)
    # All green settles it, even for a word that is on no list.
    words = (rows[-1][0],) if won else problem.candidates.words
    if not (words and fits(words[0], rows)):
        raise no_fit(game, rows, sorted({*game.accepted, *words}))
    listed = not set(words).isdisjoint(game.answers.words)
    guesses_left = max(game.max_guesses - len(rows), 0)
    advice = Advice(tuple(map(as_clue, rows)), words, listed, guesses_left, won)
    if won:
        return advice
    if game.chances:
        weight_of, whole = problem.candidates.weight_of(), sum(problem.candidates.weights or ())
        words = tuple(sorted(words, key=lambda word: -weight_of[word]))
        advice = replace(
            advice, candidates=words, chances=tuple(weight_of[w] / whole for w in words)
        )
    with Runner(problem, jobs) as runner:
        return ask(runner, lambda solver: _suggest(solver, advice, top, candidates_only))


def _suggest(solver: Solver, advice: Advice, top: int, candidates_only: bool) -> Advice:
    best = best_guesses(solver, solver.start, top, budgets.MOVE, candidates_only)
    scores = score_guesses(solver, solver.start)
    suggestions = tuple(_describe(solver, rated, scores) for rated in best.rated)
    certain = suggestions[0].win_chance == 1
    return replace(
        advice,
        suggestions=suggestions,
        certain=certain if certain or best.proven else None,
        proven=certain and best.proven,
        narrowed=best.narrowed,
    )


def _describe(solver: Solver, rated: Rated, scores: Scores) -> Suggestion:
    position, word = solver.start, solver.guesses[rated.guess]
    weight, buckets = solver.weight(position), solver.split(position, rated.guess)
    # Counted here, in whole words: with weights, the scores give shares of the weight instead.
    beyond_one = sum((len(each.words) - 1) * solver.weight(each) for each in buckets)
    left = 1 + beyond_one / weight
    positional = solver.recipe.strategy == "positional"
    return Suggestion(
        word,
        probe=word not in solver.row_of,
        entropy=float(scores.entropy[rated.guess]),
        expected_left=left,
        expected_eliminated=len(position.words) - left,
        largest=len(buckets[0].words) if buckets else 1,
        positional=float(scores.positional[rated.guess]) if positional else None,
        expected_guesses=rated.total.guesses / weight if rated.total else None,
        exact=rated.total.exact if rated.total else None,
        win_chance=None if rated.wins is None else rated.wins / weight,
    )
