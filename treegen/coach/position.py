"""A game in progress, and a search over only the words that it leaves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from treegen.game.rules import Row, fits
from treegen.game.wordlist import WordList
from treegen.jobs.runner import Runner
from treegen.kernels.greedy import positional_scores
from treegen.solver.board import Situation
from treegen.solver.solver import Solver
from treegen.tree.recipe import Recipe

Result = TypeVar("Result")


@dataclass(frozen=True)
class Position:
    """The game of `recipe` after `rows`."""

    recipe: Recipe
    rows: tuple[Row, ...] = ()

    @property
    def played(self) -> tuple[str, ...]:
        return tuple(guess for guess, _ in self.rows)

    @property
    def guesses_left(self) -> int:
        return self.recipe.game.max_guesses - len(self.rows)

    @property
    def listed(self) -> bool:
        """Whether a listed answer fits."""
        return bool(self._answers.words)

    @cached_property
    def candidates(self) -> WordList:
        """The answers that fit; or if there is none, the accepted words that do."""
        if self.listed:
            return self._answers
        game = self.recipe.game
        return _fitting(WordList(game.guesses.name, game.accepted), self.rows)

    @cached_property
    def _answers(self) -> WordList:
        return _fitting(self.recipe.game.answers, self.rows)


def _fitting(words: WordList, rows: Sequence[Row]) -> WordList:
    keep = [fits(word, rows) for word in words.words]
    weights = tuple(compress(words.weights or (), keep))
    return WordList(words.name, tuple(compress(words.words, keep)), weights or None)


def open_search(position: Position, jobs: int | None) -> tuple[Runner, Situation]:
    """A runner whose matrix has a row for each candidate only, and so is quick to make."""
    recipe, game = position.recipe, position.recipe.game
    strangers = set(position.played).difference(game.accepted)  # played, yet on no list
    barred = strangers.union(recipe.never_play.words if recipe.never_play else ())
    narrowed = replace(
        game,
        answers=position.candidates,
        guesses=WordList(game.guesses.name, tuple(sorted((*game.accepted, *strangers)))),
    )
    never_play = WordList("never-play", tuple(sorted(barred)))
    runner = Runner(replace(recipe, game=narrowed, never_play=never_play), jobs)
    _keep_the_answer_list(runner.engine, game.answers.words)
    return runner, runner.engine.situation(position.candidates.words, position.played)


def _keep_the_answer_list(engine: Solver, answers: Sequence[str]) -> None:
    """A tie-break and the positional score look at all the answers, not only those left."""
    board = engine.board
    board.listed = np.zeros(len(engine.guesses), np.bool_)
    board.listed[[engine.column_of[word] for word in answers]] = True
    board.positional = np.zeros(len(engine.guesses), np.int64)
    scores = positional_scores(board.letters, engine.encode(answers))
    board.positional[board.matrix.guess_of] = scores


class Question(NamedTuple, Generic[Result]):
    """A function as a job for the runner's threads, which leave the main one free for Ctrl-C."""

    run: Callable[[Solver], Result]


def ask(runner: Runner, question: Callable[[Solver], Result]) -> Result:
    answer: Result
    [(_, answer)] = runner.run([Question(question)])
    return answer
