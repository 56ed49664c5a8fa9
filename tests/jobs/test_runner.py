"""When the runner draws its jobs, how many run at once, and how it stops."""

import gc
import signal
import threading
import time
import weakref

import pytest

from lookup import InputError
from tests.jobs.long_runs import Call, UntilStopped, sample_game, small_game, wait_until
from treegen.builder.job_kinds import OpenerJob
from treegen.builder.openers import best_openers
from treegen.cli.progress import Pace, showing_progress
from treegen.coach.asking import ask, side_by_side
from treegen.jobs.runner import Runner
from treegen.solver import memory
from treegen.solver.problem import whole_game
from treegen.solver.promise import by_promise
from treegen.solver.search import ALL, NO_CUTOFF
from treegen.tree.recipe import Recipe

PROBLEM = whole_game(Recipe(sample_game()))


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_exactly_so_many_jobs_run_at_once(threads):
    together, running, seen = threading.Barrier(threads), [], []

    def work():
        running.append(1)
        together.wait(60)  # broken unless every thread is busy
        time.sleep(0.002)
        seen.append(len(running))
        running.pop()

    with Runner(PROBLEM, threads) as runner:
        assert len(list(runner.run([Call(work)] * 4 * threads))) == 4 * threads
    assert max(seen) == threads


@pytest.mark.parametrize("threads", [1, 3])
def test_a_job_is_drawn_only_after_the_result_that_made_room_for_it(threads):
    results, known = [], []

    def jobs():
        for _ in range(12):
            known.append(len(results))
            yield Call(int)

    with Runner(PROBLEM, threads) as runner:
        for result in runner.run(jobs()):
            results.append(result)
    assert known == [max(0, drawn - threads + 1) for drawn in range(12)]


def test_a_large_pool_waits_for_a_cutoff(monkeypatch):
    cutoffs, run = [], OpenerJob.run
    monkeypatch.setattr(OpenerJob, "run", lambda job, e: cutoffs.append(job.cutoff) or run(job, e))
    with Runner(whole_game(Recipe(small_game())), jobs=1) as runner:
        runner.pool.size = 500
        best_openers(runner, by_promise(runner.solver), ALL, top=1)
    assert cutoffs.count(NO_CUTOFF) == 17 < len(cutoffs)


def test_an_error_reaches_the_caller_and_stops_the_other_jobs(tmp_path):
    def fail():
        wait_until((tmp_path / "began").exists)
        raise MemoryError

    before = set(threading.enumerate())
    with pytest.raises(MemoryError), Runner(PROBLEM, 2) as runner:
        list(runner.run([UntilStopped(tmp_path), Call(fail)]))
    wait_until((tmp_path / "stopped").exists)
    wait_until(lambda: set(threading.enumerate()) <= before)


def test_an_error_in_one_task_stops_the_searches_of_those_beside_it(tmp_path):
    def fail():
        wait_until((tmp_path / "began").exists)
        raise MemoryError

    def search():
        with Runner(PROBLEM, 1) as runner:
            ask(runner, UntilStopped(tmp_path).run)

    with pytest.raises(MemoryError):
        side_by_side([fail, search], PROBLEM, jobs=2)
    wait_until((tmp_path / "stopped").exists)


def test_tasks_take_turns_if_there_is_memory_for_only_one_solver(monkeypatch):
    tasks = [threading.current_thread] * 2
    assert threading.current_thread() not in side_by_side(tasks, PROBLEM, jobs=2)
    monkeypatch.setattr(memory, "_limits", lambda: [memory._Limit(600 << 20)])
    assert set(side_by_side(tasks, PROBLEM, jobs=2)) == {threading.current_thread()}


def test_a_task_frees_each_solver_that_it_has_asked():
    def is_freed():
        with Runner(PROBLEM, 1) as runner:
            solver = ask(runner, weakref.ref)
        del runner
        wait_until(lambda: gc.collect() >= 0 and solver() is None)
        return solver() is None

    assert side_by_side([is_freed], PROBLEM, jobs=2) == [True]


@pytest.fixture
def usual_ctrl_c():
    """A shell starts its background commands with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_a_lone_thread(tmp_path, usual_ctrl_c):
    def press():
        wait_until((tmp_path / "began").exists)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=press).start()
    with pytest.raises(KeyboardInterrupt), Runner(PROBLEM, 1) as runner:
        list(runner.run([UntilStopped(tmp_path)]))
    wait_until((tmp_path / "stopped").exists)


def test_ctrl_c_waits_until_llvmlite_is_left(usual_ctrl_c):
    inside = {"__name__": "llvmlite.binding", "signal": signal}
    with pytest.raises(KeyboardInterrupt), showing_progress():
        exec("signal.raise_signal(signal.SIGINT); finished = True", inside)
        wait_until(lambda: False, 30)
    assert inside["finished"]


def test_the_time_to_go_forgets_the_start():
    pace = Pace(0, 0)
    assert pace.to_go(1, 5000, 5600) == ""  # from a checkpoint
    said = [pace.to_go(now, 5000 + 10 * now, 5600) for now in range(2, 31)]
    assert said[-1] == "30 s to go"
    assert pace.to_go(30, 5300, 11_300) == "10 min to go"
    assert pace.to_go(300, 5300, 5600) == ""


@pytest.mark.parametrize("jobs", [0, -1, 1025])
def test_a_senseless_number_of_threads_is_refused(jobs):
    with pytest.raises(InputError, match="--jobs"):
        Runner(PROBLEM, jobs)
