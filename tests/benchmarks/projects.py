"""Time `treegen update` on a project, and test it with random edits, kills and a full disk.

    python -m tests.benchmarks.projects REFEREE [times] [edits] [faults]

REFEREE is a program that replays a `paths` export. Exits 1 if a result is wrong.
"""

import json
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import treegen
from tests.project.projects import contents, edit_at_random, export, write_project, write_words

TREE = {"output": "game.tree", "answers": "answers.txt", "guesses": "accepted.txt"}
SHIPPING = [export("site", "site"), export("c", "firmware/wordle.h")]
ORIGINAL = treegen.load_game("original")
OPTIONS = [
    {},
    {"mode": "hard"},
    {"mode": "strict", "max-guesses": 8},
    {"max-guesses": 4},
    {"cover-within": 7},
    {"width": "all"},
    {"width": 3},
    {"strategy": "entropy"},
]


def start(folder, *options, **more):
    command = [sys.executable, "-m", "treegen", "update", "--config", folder / "treegen.toml"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([*command, *options], **quiet, **more)


def timed(folder, *options):
    def processor_time():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = time.perf_counter(), processor_time()
    assert start(folder, *options).wait() == 0
    return time.perf_counter() - began[0], processor_time() - began[1]


def show(label, runs):
    walls, used = zip(*runs, strict=True)
    print(
        f"{label:<20} median {statistics.median(walls):.2f} s, slowest {max(walls):.2f} s; "
        f"processor time {statistics.median(used):.2f} s and {max(used):.2f} s"
    )


def times(folder, _):
    answers, rng = set(ORIGINAL.answers.words), random.Random(0)
    write_words(folder / "answers.txt", answers)
    write_words(folder / "accepted.txt", ORIGINAL.accepted)
    write_project(folder, [TREE], SHIPPING)
    show("The first build", [timed(folder)])
    show("Nothing stale", [timed(folder) for _ in range(7)])
    show("--check", [timed(folder, "--check") for _ in range(7)])
    unlisted = sorted(set(ORIGINAL.accepted) - answers)
    for label, pool in ("A word added", unlisted), ("A word removed", sorted(answers)):
        runs = []
        for word in rng.sample(pool, 7):
            answers ^= {word}
            write_words(folder / "answers.txt", answers)
            runs.append(timed(folder))
            header = treegen.export_tree(folder / "game.tree", "c")
            assert (folder / "firmware/wordle.h").read_text("utf-8") == header
            assert set(treegen.load(folder / "game.tree").root.candidates()) == answers
        show(label, runs)


def edits(folder, referee):
    """200 edits, in 40 projects. One in four has a single list."""
    seen = Counter()
    for seed in range(40):
        rng, options, project = random.Random(seed), OPTIONS[seed % 8], folder / str(seed)
        project.mkdir()
        pool = rng.sample(ORIGINAL.answers.words, rng.choice([20, 80, 300]))
        answers, guesses = set(pool[::2]), set(pool[::3])
        if seed % 3 == 0:
            options, guesses = {**options, "opener": pool[0]}, guesses | {pool[0]}
        lists = {"guesses": "answers.txt"} if rng.random() < 0.25 else {}
        write_project(project, [TREE | lists | options], [export("paths", "games.txt")])
        for edit in range(6):
            if (project / "game.tree").exists() and rng.random() < 0.2:
                opener = treegen.load(project / "game.tree").root.word
                answers, guesses = answers - {opener}, guesses - {opener}
            edit_at_random(rng, answers, guesses, pool)
            answers |= {options["opener"]} if "opener" in options else set()
            write_words(project / "answers.txt", answers)
            write_words(project / "accepted.txt", answers if lists else guesses)
            outcome = judge(project, options, referee)
            seen[outcome] += edit > 0
    print("Random edits:", dict(seen))


def judge(project, options, referee):
    def fresh(**more):
        """The tree of the same project in an empty folder."""
        with tempfile.TemporaryDirectory() as empty:
            lists = {name: str(project / TREE[name]) for name in ("answers", "guesses")}
            write_project(empty, [TREE | lists | options | more])
            return treegen.update(Path(empty, "treegen.toml")).trees[0].after

    config, before = project / "treegen.toml", contents(project)
    try:
        treegen.update(config)
    except treegen.NoTreeError:
        assert contents(project) == before
        try:
            fresh()
        except treegen.NoTreeError:
            return "no tree, nor in a fresh build"
        raise
    assert not treegen.update(config, check=True).stale
    rules = [f"--{key}={options[key]}" for key in options.keys() - {"opener", "width", "strategy"}]
    lists = "--answers", "answers.txt", "--guesses", "accepted.txt"
    command = [sys.executable, referee, "games.txt", *lists, *rules]
    score = json.loads(subprocess.check_output(command, cwd=project))
    stats = treegen.load(project / "game.tree").stats
    assert score["total"] == stats["total"]
    if not stats["proven"]:
        return "refereed"
    same_opener = {"opener": stats["opener"]} if stats["proven_for"] == "opener" else {}
    assert stats["total"] == fresh(**same_opener, width="all").stats["total"]
    return "refereed, proven and equal to a fresh proof"


def faults(folder, _):
    old, work, rng = folder / "old", folder / "work", random.Random(0)
    old.mkdir()
    words = ORIGINAL.answers.words[::8]
    write_words(old / "answers.txt", words[1:])
    write_words(old / "accepted.txt", words)
    write_project(old, [TREE, {**TREE, "output": "hard.tree", "mode": "hard"}], SHIPPING)
    timed(old)
    write_words(old / "answers.txt", words)

    def reset():
        shutil.rmtree(work, ignore_errors=True)
        shutil.copytree(old, work)

    def state():
        found = {name: data for name, data in contents(work).items() if not name.endswith(".tmp")}
        assert found in (before, after), "The outputs do not match each other"
        return "old" if found == before else "new"

    reset()
    seconds, _ = timed(work)
    before, after, seen = contents(old), contents(work), Counter()
    for attempt in range(60):
        reset()
        running = start(work)
        if attempt % 2:
            time.sleep(rng.uniform(0, 1.1 * seconds))
        else:  # aim at the writing, which is a small part of a run
            while running.poll() is None and not any(work.glob("*/.index.html.*.tmp")):
                time.sleep(0.001)
            time.sleep(rng.uniform(0, 0.02))
        running.kill()
        running.wait()
        seen[f"killed, {state()}"] += 1
        treegen.update(work / "treegen.toml")
        assert contents(work) == after

    for size in 0, 1_000, 10_000, len(after["site/index.html"]) - 1:
        reset()

        def limit_files(size=size):
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        assert start(work, preexec_fn=limit_files).wait() == 2
        assert contents(work) == before
        seen["no room, old"] += 1

    for _ in range(10):
        reset()
        first = start(work)
        time.sleep(rng.uniform(0, seconds))
        assert (start(work).wait(), first.wait()) == (0, 0)
        seen[f"two at once, {state()}"] += 1
    print("Faults:", dict(seen))


def main(referee, *names):
    for part in times, edits, faults:
        if part.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder), Path(referee).resolve())


if __name__ == "__main__":
    main(*sys.argv[1:])
