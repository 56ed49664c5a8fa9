"""Asking the solver from a runner's threads, which leave the main thread free for Ctrl-C."""

from collections.abc import Callable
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
