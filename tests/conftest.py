import io
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial
from importlib import import_module

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A run in the background ignores Ctrl-C, and would pass that on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)

os.environ.pop("WORDLE_TREE", None)

# Tests ask for today's date, and so does the product. In this zone the run begins at about noon.
if hasattr(time, "tzset"):
    os.environ["TZ"] = f"NOON{time.gmtime().tm_hour - 12:+d}"
    time.tzset()

# Which command prints this depends on what has run before, so no test is shown it.
COMPILING = re.compile(r"^Compiling the search.*\n", re.MULTILINE)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every program that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("TREEGEN_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped under TREEGEN_NO_SKIPS: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def forget_the_opening_advice():
    """It may have been found under another test's budgets, or spare this test its search."""
    if advice := sys.modules.get("treegen.coach.advice"):
        advice._opening_advice.cache_clear()


@pytest.fixture
def run(tmp_path):
    """Run `treegen` or `lookup` as a user would, in an empty folder.

    The result's `compiled` tells whether the command said that it was compiling the search.
    """

    def run(program, *arguments, stdin="", env=None, code=0):
        done = subprocess.run(
            [sys.executable, "-m", program, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            timeout=600,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stdout + done.stderr
        done.stderr, notices = COMPILING.subn("", done.stderr)
        done.compiled = notices > 0
        return done

    return run


@pytest.fixture
def run_here(monkeypatch, capsys, tmp_path):
    """Like `run`, but in this process, which is far quicker. Gives `out` and `err`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # Typer replaces it

    def run_here(program, *arguments, stdin="", code=0):
        typed = io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")
        monkeypatch.setattr(sys, "argv", [program, *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", typed)
        with pytest.raises(SystemExit) as stop:
            import_module(f"{program}.cli").main()
        output = capsys.readouterr()
        assert code is None or stop.value.code == code, output
        assert "\x1b" not in output.out
        return type(output)(output.out, COMPILING.sub("", output.err))

    return run_here


@pytest.fixture
def treegen(run_here):
    return partial(run_here, "treegen")
