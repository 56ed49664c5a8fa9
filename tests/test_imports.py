"""Threads may make their first calls at once, though the names are imported on first use.

`lint-imports` checks that there is no import circle. It does not see those of `__init__` files.
"""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("treegen", "lookup")
    for path in (ROOT / package).rglob("*.py")
}


def own_imports(nodes):
    """The project's modules that these statements import."""
    for node in nodes:
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            names = [name if name in SOURCES else node.module for name in names]
        else:
            continue
        yield from (name for name in names if name in SOURCES)


def parsed(module):
    return ast.parse(SOURCES[module].read_bytes())


def test_a_package_that_imports_its_own_modules_is_entered_only_by_its_name():
    """Python locks a module before its package, and `__init__` locks them the other way round."""
    eager = {
        package
        for package in SOURCES
        for name in own_imports(parsed(package).body)
        if name.startswith(f"{package}.")
    }
    assert "treegen.game.model" in eager
    eager -= set(own_imports(parsed("treegen").body))  # finished before any call
    side_doors = [
        (module, name)
        for module in SOURCES
        for name in own_imports(ast.walk(parsed(module)))
        for package in eager
        if name.startswith(f"{package}.") and not f"{module}.".startswith(f"{package}.")
    ]
    assert side_doors == []


def test_the_package_does_not_use_its_own_lazy_names():
    """A module would wait for their lock while it holds an import lock."""
    users = [name for name in SOURCES if "treegen" in own_imports(ast.walk(parsed(name)))]
    assert users == []


AT_ONCE = """
import sys, threading
import treegen

second = threading.Thread(target=lambda: treegen.scheduled_word)
importers, second_began = [], threading.Event()

def watch(event, details):
    if event != "import":
        return
    importers.append(threading.current_thread())
    if importers[-1] is second:
        second_began.set()
    elif len(importers) == 1:
        second.start()
        second_began.wait(0.5)  # its chance to cut in

sys.addaudithook(watch)
treegen.save
second.join()
print(*(each is second for each in importers))
"""


def test_threads_take_turns_to_import(run, tmp_path):
    (tmp_path / "at_once.py").write_text(AT_ONCE)
    is_second = run("at_once").stdout.split()
    assert is_second == sorted(is_second) and set(is_second) == {"False", "True"}
