"""The examples in the README and docs/ print what they show.

A page's `console` and `pycon` blocks run in order, in one empty folder. A command's output is its
standard error, then its standard output. A line of `...` stands for any lines, and `...` within a
line for any text. At the very end, it stands for all the rest.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [
    *(ROOT / name for name in ("README.md", "CHANGELOG.md", "data/README.md")),
    *sorted(ROOT.glob("docs/**/*.md")),
]
BLOCK = re.compile(r"^```(console|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)\s#]*)(?:#([^)\s]*))?\)")


def by_name(page):
    return page.relative_to(ROOT).as_posix()


def shows(shown, printed):
    def as_pattern(line):
        if line.strip() == "...":
            return r"(?:.*\n)*?"
        return ".*".join(map(re.escape, line.rstrip().split("..."))) + r" *\n"

    match = re.match if shown.rstrip().endswith("...") else re.fullmatch
    return bool(match("".join(map(as_pattern, shown.rstrip().splitlines())), printed))


def console_faults(block, run_here):
    assert block.startswith("$ "), f"A console block starts with a command:\n{block}"
    for command, shown in COMMAND.findall(block):
        program, *arguments = shlex.split(command.replace("\\\n", ""), comments=True)
        assert program in ("treegen", "lookup"), f"Put this in an sh block: {command}"
        may_fail = not shown.rstrip().endswith("...")  # for then the page shows the message
        out, err = run_here(program, *arguments, code=None if may_fail else 0)
        if not shows(shown, err + out):
            yield f"$ {command}\n--- the page shows:\n{shown}--- it prints:\n{err}{out}"[:5000]


def pycon_faults(block, names):
    faults = []
    examples = doctest.DocTestParser().get_doctest(block, names, "pycon", None, 0)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    runner.run(examples, out=faults.append, clear_globs=False)
    names.update(examples.globs)
    return faults


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_the_examples_are_true(page, run_here):
    faults, names = [], {}
    for kind, block in BLOCK.findall(page.read_text("utf-8")):
        faults += pycon_faults(block, names) if kind == "pycon" else console_faults(block, run_here)
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def test_a_wrong_example_is_noticed(run_here):
    def faults(shown):
        return len(list(console_faults(f"$ lookup --tree original bbbbb\n{shown}", run_here)))

    assert [faults(shown) for shown in ("courd\n...\n", "co...\n")] == [0, 0]
    assert [faults(shown) for shown in ("", "courd\n", "salet\n...\n", "...\nx\n")] == [1] * 4
    assert pycon_faults(">>> 1 + 1\n3\n", {})


def test_every_link_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}

    broken = []
    for page in PAGES:
        prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text("utf-8"))
        for file, anchor in LINK.findall(prose):
            target = page.parent / (file or page.name)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{by_name(page)}: {file}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    linked = {ROOT / file for file, _ in LINK.findall((ROOT / "README.md").read_text("utf-8"))}
    assert [by_name(page) for page in PAGES if page not in linked] == ["README.md"]
