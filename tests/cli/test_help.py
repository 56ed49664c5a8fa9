"""Each command's help, the version, and shell completion."""

import re
import shlex
from importlib.metadata import version

import pytest
from typer.main import get_command

from treegen.cli.app import make_app

COMMANDS = get_command(make_app()).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_that_parses(treegen, name):
    text = treegen(name, "--help").out
    assert f"Example: treegen {name}" in text
    assert "<bool>" not in text
    for example in re.findall(rf"Example: treegen {name}(.*)", COMMANDS[name].help):
        COMMANDS[name].make_context(name, shlex.split(re.split(r" [>|] ", example)[0]))


def test_the_first_help_has_every_command_and_an_example(treegen):
    text = treegen("--help").out
    assert set(COMMANDS) <= set(text.split())
    assert "Example: treegen build" in text


@pytest.mark.parametrize("program", ["treegen", "lookup"])
def test_version(run_here, program):
    assert run_here(program, "--version").out.startswith(f"{program} {version('wordle-treegen')}")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("treegen bu", "build"),
        ("treegen build --op", "--opener"),
        ("treegen build --mode h", "hard"),
    ],
)
def test_shell_completion(run, typed, offered):
    asked = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    done = run("treegen", env={"_TREEGEN_COMPLETE": "complete_bash", **asked})
    assert done.stdout.split() == [offered]
