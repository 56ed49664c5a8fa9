"""Asking the solver from a runner's threads, which leave the main thread free for Ctrl-C."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from treegen.jobs.pool import WAKE_SECONDS
from treegen.jobs.runner import Runner, thread_count
from treegen.solver.memory import solvers_that_fit
from treegen.solver.problem import Problem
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


def side_by_side(
    tasks: Sequence[Callable[[], Result]], largest: Problem, jobs: int | None
) -> list[Result]:
    """Run tasks that each ask solvers of their own. An error or Ctrl-C stops all their searches."""
    threads = thread_count(jobs)
    at_once = min(threads, solvers_that_fit(largest, threads))
    if at_once == 1:  # even one more thread may not fit
        return [task() for task in tasks]
    ending: Future[None] = Future()
    with ThreadPoolExecutor(at_once, initializer=_ending.set, initargs=(ending,)) as pool:
        try:
            return [_result(each) for each in list(map(pool.submit, tasks))]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            ending.set_result(None)


def _result(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], WAKE_SECONDS)
    return future.result()


def _answers(runner: Runner, questions: Iterable[Question[Result]]) -> dict[Question[Result], Any]:
    if ending := _ending.get():
        stop_flag = runner.solver.stop_flag  # holding the solver would keep its matrix
        ending.add_done_callback(lambda _: stop_flag.fill(1))
    return dict(runner.run(questions))
