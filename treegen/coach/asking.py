"""Asking the solver from a runner's threads, which leave the main thread free for Ctrl-C."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from treegen.jobs.runner import Runner
from treegen.solver.solver import Solver

Result = TypeVar("Result")


class Question(NamedTuple, Generic[Result]):
    """Any function of the solver, as a job."""

    run: Callable[[Solver], Result]


def ask(runner: Runner, question: Callable[[Solver], Result]) -> Result:
    answer: Result
    [(_, answer)] = runner.run([Question(question)])
    return answer


def ask_of_each(
    runner: Runner, question: Callable[[str, Solver], Result], words: Sequence[str]
) -> list[Result]:
    """The answer for each of `words`, found side by side. A word that comes twice is asked once."""
    questions = {word: Question(partial(question, word)) for word in words}
    answers = dict(runner.run(questions.values()))
    return [answers[questions[word]] for word in words]
