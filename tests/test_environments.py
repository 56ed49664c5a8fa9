"""Strangers' machines: little memory, nowhere to write, a damaged cache, a narrow encoding."""

import errno
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest

from lookup import console
from tests.support import random_words
from treegen import load_game
from treegen.solver import memory
from treegen.solver.problem import whole_game
from treegen.tree.recipe import Recipe

ROOT = Path(__file__).parents[1]

# The smallest kernel, so that each fresh compile is quick.
DOUBLE = """
from treegen.kernels.compiling import announcing_compilation, kernel

@kernel
def double(number):
    return 2 * number

with announcing_compilation(lambda: print("compiled", end=" ")):
    print(double(21), end="")
"""


@pytest.mark.slow
class TestCompiledCache:
    @pytest.fixture
    def install(self, tmp_path):
        for package in "treegen", "lookup":
            caches = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / package, tmp_path / package, ignore=caches)
        (tmp_path / "double.py").write_text(DOUBLE)
        (tmp_path / "temporary").mkdir()
        return tmp_path

    @pytest.fixture
    def double(self, run, install):
        # No one can write below a file, not even root.
        home = str(install / "double.py" / "home")
        env = {"HOME": home, "XDG_CACHE_HOME": home, "NUMBA_CACHE_DIR": ""}
        env["NUMBA_BOUNDSCHECK"], env["PYTHONPATH"] = "0", str(install)
        env["TMPDIR"] = str(install / "temporary")
        return lambda **more: run("double", env=env | more).stdout

    def test_a_damaged_file_is_compiled_again(self, double, install):
        assert double() == "compiled 42"
        (file,) = install.rglob("*.kernel")
        whole = file.read_bytes()
        file.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\0"))  # as after a power cut
        assert [double(), double()] == ["compiled 42", "42"]

    @pytest.mark.parametrize(
        "code",
        [b"no header", b'[[], ["no_such_function"]]\n', b"[[100], []]\nshort"],
        ids=["cannot be read", "calls a missing function", "is not whole"],
    )
    def test_an_intact_file_that_fails_to_load_is_compiled_again(self, double, install, code):
        assert double() == "compiled 42"
        (file,) = install.rglob("*.kernel")
        whole = file.read_bytes()
        assert whole[:32] == sha256(whole[32:]).digest()  # so the checksum below is accepted
        file.write_bytes(sha256(code).digest() + code)
        assert [double(), double()] == ["compiled 42", "42"]

    def test_processes_can_fill_one_cache_at_once(self, double, install):
        with ThreadPoolExecutor() as pool:
            outputs = list(pool.map(lambda _: double(), range(2)))
        assert set(outputs) <= {"compiled 42", "42"}
        assert len(list(install.rglob("*.double-*"))) == 1
        assert double() == "42"

    def test_code_with_bounds_checking_is_kept_apart(self, double):
        assert double() == "compiled 42"
        assert double(NUMBA_BOUNDSCHECK="1") == "compiled 42"
        assert [double(), double(NUMBA_BOUNDSCHECK="1")] == ["42", "42"]

    def test_settings_in_numbas_own_file_count(self, double, tmp_path):
        assert double() == "compiled 42"
        (tmp_path / ".numba_config.yaml").write_text("cpu_name: generic\n")
        assert [double(), double()] == ["compiled 42", "42"]

    def test_kernels_are_compiled_even_if_numbas_jit_is_disabled(self, double, install):
        (install / "double.py").write_text(DOUBLE.replace("2 * number", "max(2 * number, 0)"))
        assert [double(NUMBA_DISABLE_JIT="1"), double()] == ["compiled 42", "42"]

    def test_a_frozen_program_is_known_by_its_own_file(self, double, install):
        program = install / "program"
        program.write_text("first")
        frozen = f"import sys; sys.frozen, sys.executable = True, {str(program)!r}"
        (install / "double.py").write_text(frozen + DOUBLE)
        assert [double(), double()] == ["compiled 42", "42"]
        assert list((install / "temporary").rglob("*.kernel"))
        program.write_text("the next release")
        assert double() == "compiled 42"

    def test_source_in_a_subfolder_counts(self, double, install):
        source = install / "treegen" / "kernels" / "deeper" / "more.py"
        source.parent.mkdir()
        source.write_text("LIMIT = 1\n")
        assert double() == "compiled 42"
        source.write_text("LIMIT = 2\n")
        assert double() == "compiled 42"

    def test_new_source_or_another_processor_gets_its_own_code(self, double, install):
        assert double() == "compiled 42"
        assert double(NUMBA_CPU_NAME="generic") == "compiled 42"
        with open(install / "treegen" / "kernels" / "bits.py", "a") as source:
            source.write("# changed\n")
        assert double() == "compiled 42"

    @pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
    def test_with_a_read_only_install_and_home_it_is_kept_in_a_private_folder(
        self, double, install
    ):
        (install / "treegen" / "kernels" / "__pycache__").touch()
        assert [double(), double()] == ["compiled 42", "42"]
        (folder,) = (install / "temporary").iterdir()
        folder.chmod(0o777)
        assert double() == "compiled 42"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
class TestMemoryCap:
    def capped(self, folder, megabytes, *arguments):
        cap = f'ulimit -v {megabytes * 1024} && ulimit -t 300 && exec "$@"'
        command = ["sh", "-c", cap, "sh", sys.executable, "-m", "treegen", *arguments]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)

    def test_a_job_too_large_is_refused(self, tmp_path):
        (tmp_path / "many.txt").write_text("\n".join(random_words(1, 60_000, 6, "abcdefghij")))
        done = self.capped(tmp_path, 2000, "build", "--answers", "many.txt")
        assert done.returncode == 2, done.stderr
        assert "MB of memory" in done.stderr
        assert os.listdir(tmp_path) == ["many.txt"]

    def test_a_limit_too_low_for_the_libraries_is_named(self, tmp_path):
        done = self.capped(tmp_path, 200, "build", "--answers", "nerdle-mini")
        assert (done.returncode, done.stderr[:14]) == (2, "Out of memory."), done.stderr

    def test_a_job_that_fits_runs(self, tmp_path):
        done = self.capped(tmp_path, 1000, "build", "--answers", "original", "--opener", "salet")
        assert "7,920 guesses" in done.stdout, done.stderr


class TestLittleMemory:
    @pytest.fixture
    def free(self, monkeypatch):
        def free(megabytes):
            reading = SimpleNamespace(available=megabytes << 20)
            monkeypatch.setattr("psutil.virtual_memory", lambda: reading)

        return free

    @pytest.mark.parametrize("command", ["build", "openers", "assist", "simulate", "absurdle"])
    def test_every_search_checks_first(self, treegen, free, command):
        free(100)
        lists = () if command == "absurdle" else ("--answers", "nyt")  # a tree needs no search
        assert "100 MB is free. Use shorter lists" in treegen(command, *lists, code=2).err

    def test_threads_are_fitted_unless_their_number_is_given(self, treegen, free):
        free(450)
        assert memory.threads_that_fit(whole_game(Recipe(load_game("original"))), 64) == 2
        closed = "--answers", "nyt", "--cover-within", "none"
        assert "Use fewer --jobs" in treegen("build", *closed, "--jobs", 64, code=2).err

    @pytest.mark.parametrize(
        ("groups", "file"),
        [
            ("0::/", "memory.max"),
            ("0::/slurm/job_7/step_0", "slurm/job_7/memory.max"),
            ("5:cpu:/\n4:memory:/slurm/job_7\n0::/", "memory/slurm/job_7/memory.limit_in_bytes"),
            ("4:memory:/docker/unseen", "memory/memory.limit_in_bytes"),
        ],
    )
    def test_the_limit_of_a_control_group_counts(self, monkeypatch, tmp_path, groups, file):
        limit = tmp_path / file
        limit.parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "own").write_text(groups)
        monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
        monkeypatch.setattr(memory, "_CONTROL_GROUPS", tmp_path)
        limit.write_text("max\n")
        assert memory.available_memory() > 1 << 20
        limit.write_text(f"{1 << 20}\n")
        assert memory.available_memory() < 1 << 20


def test_other_alphabets_are_built_in_an_ascii_locale(run, tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    arguments = "build", "--answers", "-", "--opener", "sueño", "-o", "ñ.tree"
    done = run("treegen", *arguments, stdin="sueño\nsueno\ndueño\n", env=ascii_only)
    assert done.stdout.startswith("sueño wins all 3 answers in 5 guesses")
    assert (tmp_path / "ñ.tree").exists()


def test_pipes_hold_utf8_whatever_the_code_page(run):
    windows = {"PYTHONIOENCODING": "cp1252"}
    assert run("treegen", "lists", "-", stdin="değil", env=windows).stdout == "değil\n"
    played = run("lookup", "-i", "--tree", "original", stdin="\ufeff⬛⬛⬛⬛⬛\n", env=windows)
    assert "courd" in played.stdout


def test_a_closed_pipe_on_windows_is_no_error(monkeypatch, capsys):
    def write():
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(console, "_CLOSED_PIPE", (errno.EPIPE, errno.EINVAL))
    with pytest.raises(SystemExit) as stop:
        console.run(write)
    assert stop.value.code == 0


def test_a_later_run_imports_neither_the_compiler_nor_other_commands(run, treegen):
    arguments = "build", "--answers", "nerdle-mini", "--opener", "4*7=28"
    treegen(*arguments)
    done = run("treegen", *arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "llvmlite" in imported
    assert not imported & {"numba", "rich", "distributed", "treegen.coach"}
