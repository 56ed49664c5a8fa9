"""Asking the solver from a runner's threads, which leave the main thread free for Ctrl-C."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from treegen.jobs.pool import WAKE_SECONDS
from treegen.jobs.runner import Runner, thread_count
from treegen.solver.solver import Solver

Result = TypeVar("Result")

_ending: ContextVar[Future[None] | None] = ContextVar("ending", default=None)  # of `side_by_side`


class Question(NamedTuple, Generic[Result]):
    """Any function of the solver, as a job."""

    run: Callable[[Solver], Result]


def ask(runner: Runner, question: Callable[[Solver], Result]) -> Result:
    answer: Result
    [answer] = _answers(runner, [Question(question)]).values()
    return answer


def ask_of_each(
    runner: Runner, question: Callable[[str, Solver], Result], words: Sequence[str]
) -> list[Result]:
    """The answer for each of `words`, found side by side. A word that comes twice is asked once."""
    questions = {word: Question(partial(question, word)) for word in words}
    answers = _answers(runner, questions.values())
    return [answers[questions[word]] for word in words]


def side_by_side(tasks: Sequence[Callable[[], Result]], jobs: int | None) -> list[Result]:
    """Run tasks that each ask solvers of their own. An error or Ctrl-C stops all their searches."""
    ending: Future[None] = Future()
    with ThreadPoolExecutor(
        thread_count(jobs), initializer=_ending.set, initargs=(ending,)
    ) as pool:
        try:
            return [_result(each) for each in list(map(pool.submit, tasks))]
        finally:
            ending.set_result(None)


def _result(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], WAKE_SECONDS)
    return future.result()


def _answers(runner: Runner, questions: Iterable[Question[Result]]) -> dict[Question[Result], Any]:
    if ending := _ending.get():
        ending.add_done_callback(lambda _: runner.solver.stop())
    return dict(runner.run(questions))
