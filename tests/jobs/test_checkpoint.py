"""Runs that are broken off, and files that are damaged or are not theirs."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.jobs.fuzz_checkpoint import FACTS, sealed, try_checkpoint
from tests.jobs.long_runs import (
    SAMPLE,
    SAMPLE_WORDS,
    sample_game,
    small_game,
    wait_until,
    watch_jobs,
)
from treegen import NoTreeError, load_game
from treegen.builder import openers
from treegen.builder.building import build
from treegen.builder.facts import Facts
from treegen.builder.job_kinds import BranchJob, OpenerJob, Screened, ScreeningJob
from treegen.builder.ranking import rank_openers
from treegen.jobs import checkpoint
from treegen.jobs.checkpoint import CheckpointError, check_apart
from treegen.solver.branches import Branch
from treegen.solver.search import ALL, NO_CUTOFF
from treegen.tree.recipe import Recipe


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.checkpoint"


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "run.checkpoint"


@cache
def sample_tree():
    return bytes(build(sample_game(), width="all"))


def outcome(game, **options):
    try:
        return bytes(build(game, **options))
    except NoTreeError as error:
        return str(error)


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ({}, {"width": "all"}),
        ({}, {"width": 3}),
        ({"mode": "hard"}, {}),
        ({"mode": "strict", "max_guesses": 4}, {"strategy": "entropy"}),
        ({"max_guesses": 3}, {"strategy": "expected"}),
        ({"max_guesses": 3}, {"width": "all"}),
    ],
)
def test_a_run_cut_at_any_byte_ends_the_same(file, monkeypatch, rules, options):
    game = small_game(**rules)
    unbroken = outcome(game, **options)
    assert outcome(game, checkpoint=file, jobs=1, **options) == unbroken
    whole, ran = file.read_bytes(), watch_jobs(monkeypatch)
    assert outcome(game, checkpoint=file, jobs=1, **options) == unbroken
    assert (ran, file.read_bytes()) == ([], whole)

    head = len(b"".join(whole.splitlines(keepends=True)[:2]))
    for size in range(head, len(whole), (len(whole) - head) // 4):
        file.write_bytes(whole[:size])
        assert outcome(game, checkpoint=file, jobs=1, **options) == unbroken
        assert file.read_bytes() == whole  # nothing was lost, or done twice
        file.write_bytes(whole[:size])
        assert outcome(game, checkpoint=file, jobs=3, **options) == unbroken


def test_a_killed_command_goes_on(run, tmp_path, file):
    job = ["build", "--answers", "original", "--guesses", "everyday", "--opener", "raise"]
    job += ["--mode", "hard", "--max-guesses", "8", "--width", "all", "--jobs", "1"]
    command = [sys.executable, "-m", "treegen", *job, "--checkpoint", file]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: file.exists() and file.read_bytes().count(b"\n") > 2, 300)
        finally:
            process.kill()
    assert "Going on from" in run("treegen", *job, "--checkpoint", file).stderr
    game = load_game("original", "everyday", mode="hard", max_guesses=8)
    unbroken = build(game, opener="raise", width="all")
    assert (tmp_path / "wordle.tree").read_bytes() == bytes(unbroken)


def test_facts_outlive_the_order_and_the_batches(file, monkeypatch):
    game = small_game()
    first = rank_openers(game, width="all", top=3, checkpoint=file)
    ran = watch_jobs(monkeypatch)
    monkeypatch.setattr(openers, "LARGEST_BATCH", 2)
    assert rank_openers(game, width="all", top=3, checkpoint=file, jobs=1) == first
    assert ran == []
    by_promise = openers.by_promise
    monkeypatch.setattr(openers, "by_promise", lambda solver: by_promise(solver)[::-1])
    assert rank_openers(game, width="all", top=3, checkpoint=file) == first
    assert not {each.word for each in first.best} & {word for job in ran for word in job.openers}


def test_a_bound_is_not_taken_for_more_than_it_says(file):
    game = small_game()
    build(game, width="all", checkpoint=file)
    longer = rank_openers(game, width="all", top=100, checkpoint=file)
    assert longer == rank_openers(game, width="all", top=100)


def reopened(file, *results):
    recipe = Recipe(sample_game())
    facts = Facts(file, recipe, recipe)
    for job, result in results:
        facts.record(job, result)
    facts.close()
    facts = Facts(file, recipe, recipe)
    facts.close()
    return facts


def test_totals_answer_only_their_own_question(file):
    job = OpenerJob(("batch", "clamp"), ALL, 40)
    lost = OpenerJob(("watch",), ALL, NO_CUTOFF)
    facts = reopened(file, (job, [("clamp", 38)]), (lost, []))
    assert facts.recall(job).complete(None) == [("clamp", 38)]
    assert facts.recall(job).rest is facts.recall(lost).rest is None
    assert facts.recall(replace(job, cutoff=38)).complete(None) == []
    assert facts.recall(replace(job, cutoff=41)).rest == OpenerJob(("batch",), ALL, 41)
    assert facts.recall(replace(job, width=5)).rest.openers == job.openers


def test_a_doubtful_screening_stays_doubtful(file):
    facts = reopened(
        file,
        (ScreeningJob(("batch",), True), Screened(None, False, 7)),
        (ScreeningJob(("catch", "clamp", "crane"), True), Screened("clamp", True, 9)),
    )

    def recall(*words, probes=True):
        return facts.recall(ScreeningJob(words, probes))

    assert recall("catch", "clamp").complete(None) == ("clamp", True, 9)
    assert recall("batch", "catch").complete(None) == (None, False, 7)
    assert recall("batch", "crane").rest.openers == ("crane",)
    assert recall("batch", "crane").complete(Screened(None, True, 5)) == (None, False, 5)
    assert recall("catch", probes=False).rest


def test_a_screening_under_a_budget_answers_only_the_same_job(file):
    """Otherwise a resumed run could give up on an opener that an unbroken run finds."""
    starved = ScreeningJob(("batch", "catch"), True, 5)
    ample = replace(starved, budget=500)
    facts = reopened(
        file,
        (starved, Screened(None, False, 6)),
        (ample, Screened("catch", True, 90)),
        (ScreeningJob(("crane",), True), Screened("crane", True)),  # as older releases wrote it
    )
    assert facts.recall(starved).complete(None) == (None, False, 6)
    assert facts.recall(ample).complete(None) == ("catch", True, 90)
    for other in replace(starved, budget=50), replace(ample, openers=("catch", "clamp")):
        assert facts.recall(other).rest == other
    assert facts.recall(replace(ample, openers=("crane",))).complete(None) == ("crane", True, 0)


def test_a_branch_is_recalled_on_the_same_terms_only(file):
    @dataclass(frozen=True)
    class Later(BranchJob):
        keen: bool = False

    assert Branch._fields == ("paths", "proven"), "facts.py must store the new field"
    proven = BranchJob(("batch",), ("brine",), "optimal", 5)
    doubtful = replace(proven, played=("catch",))
    games = Branch([("batch", "brine")], True)
    facts = reopened(file, (proven, games), (doubtful, Branch(None, False)))
    assert facts.recall(replace(proven, budget=9)).complete(None) == games
    assert facts.recall(doubtful).complete(None) == (None, False)
    assert facts.recall(Later(**vars(proven))).rest is None
    for other in (
        replace(doubtful, budget=9),
        replace(proven, strategy="entropy"),
        replace(proven, words=("brine", "prone")),
        Later(**vars(proven), keen=True),
    ):
        assert facts.recall(other).rest == other


def test_version_1_is_resumed(file, monkeypatch):
    """The sample was cut off as it wrote its second branch."""
    expected = sample_tree()
    shutil.copyfile(SAMPLE, file)
    ran = watch_jobs(monkeypatch)
    assert bytes(build(sample_game(), width="all", checkpoint=file, jobs=1)) == expected
    stored = json.loads(SAMPLE.read_bytes().splitlines()[-2][33:])["games"]
    assert {type(job) for job in ran} == {BranchJob}
    assert not {word for job in ran for word in job.words} & {game[-1] for game in stored}


def test_misses_and_totals_that_are_stored_apart_are_resumed(file, monkeypatch):
    options = {"top": 3, "width": "all", "aim": 3, "jobs": 1}
    expected = rank_openers(sample_game(), **options)
    shutil.copyfile(SAMPLE.with_stem("version-1-aim"), file)
    ran = watch_jobs(monkeypatch)
    assert rank_openers(sample_game(), checkpoint=file, **options) == expected
    assert not ran


@pytest.mark.parametrize(
    ("game", "options", "difference"),
    [
        (load_game(SAMPLE_WORDS[1:], SAMPLE_WORDS), {}, "answer list"),
        (load_game(SAMPLE_WORDS, [*SAMPLE_WORDS, "salet"]), {}, "guess list"),
        (
            load_game({w: n for n, w in enumerate(SAMPLE_WORDS, 1)}, SAMPLE_WORDS, weighted=True),
            {},
            "weighting",
        ),
        (sample_game(mode="hard"), {}, "--mode"),
        (sample_game(max_guesses=5), {}, "--max-guesses"),
        (sample_game(), {"width": 4}, "--width"),
        (sample_game(), {"strategy": "entropy"}, "--strategy"),
        (sample_game(), {"opener": "crane"}, "--opener"),
        (sample_game(), {"never_play": ["crane"]}, "--never-play"),
        (sample_game(), {"cover_within": 6}, "--cover-within"),
    ],
)
def test_another_recipe_is_refused(file, game, options, difference):
    shutil.copyfile(SAMPLE, file)
    with pytest.raises(CheckpointError, match=f"another recipe, with a different {difference}\\."):
        build(game, checkpoint=file, **{"width": "all", **options})
    assert file.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"crane\nslate", "not a checkpoint"),
        (b"wordle-checkpoint 2\nanything", "newer release"),
        (b"wordle-checkpoint 1\n", "damaged"),
        (SAMPLE.read_bytes().replace(b"normal", b"strict"), "damaged"),
        (SAMPLE.read_bytes() + bytes(10_000), "limit for a checkpoint"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_and_left_alone(file, monkeypatch, data, cause):
    monkeypatch.setattr(checkpoint, "MAX_FILE_BYTES", 10_000)
    file.write_bytes(data)
    with pytest.raises(CheckpointError, match=cause):
        build(sample_game(), width="all", checkpoint=file)
    assert file.read_bytes() == data


def test_an_altered_total_is_left_out(file, caplog):
    altered = SAMPLE.read_bytes().replace(b'"others":["batch"]', b'"others":[]')
    altered = altered.replace(b'"totals":{}', b'"totals":{"batch":20}', 1)
    file.write_bytes(altered)
    assert bytes(build(sample_game(), width="all", checkpoint=file)) == sample_tree()
    assert "damaged line" in caplog.text


def test_lines_of_another_recipe_count_for_nothing(file):
    game = sample_game(mode="hard", max_guesses=8)
    expected = rank_openers(game, width="all", checkpoint=file)
    head = file.read_bytes().splitlines(keepends=True)[:2]
    file.write_bytes(b"".join(head + SAMPLE.read_bytes().splitlines(keepends=True)[2:]))
    assert rank_openers(game, width="all", checkpoint=file) == expected


def test_a_full_checkpoint_does_not_end_the_search(file, monkeypatch, caplog):
    monkeypatch.setattr(checkpoint, "MAX_FILE_BYTES", 1000)
    for _ in range(2):
        assert bytes(build(sample_game(), width="all", checkpoint=file)) == sample_tree()
    assert caplog.text.count("Going on without it") == 2


def test_the_checkpoint_is_not_the_output(tmp_path, file):
    check_apart(file, tmp_path / "wordle.tree")
    (tmp_path / "link").symlink_to(file)
    for same in file, tmp_path / "link", tmp_path / ".." / tmp_path.name / file.name:
        with pytest.raises(CheckpointError, match="both"):
            check_apart(file, same)


edits = st.tuples(st.integers(0, SAMPLE.stat().st_size), st.integers(0, 200), st.binary(max_size=3))


@settings(max_examples=40)
@given(st.lists(edits, min_size=1, max_size=4))
def test_damage_gives_the_right_tree_or_a_refusal(scratch, edits):
    data = SAMPLE.read_bytes()
    for start, length, inserted in edits:
        start = len(data) - start % len(data)  # small numbers then hit the facts, not the head
        data = data[:start] + inserted + data[start + length :]
    scratch.write_bytes(data)
    try:
        assert bytes(build(sample_game(), width="all", checkpoint=scratch)) == sample_tree()
    except CheckpointError:
        assert scratch.read_bytes() == data


words = st.sampled_from([*SAMPLE_WORDS[:3], "clamp", "zzzzz", "", "\ud800"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)


def test_the_forger_s_checksums_are_accepted(scratch, monkeypatch, caplog):
    """The control for the next test, which would show nothing if every line were left out."""
    unaltered = sealed(json.dumps(each).encode() for each in FACTS)
    expected, ran = sample_tree(), watch_jobs(monkeypatch)
    assert bytes(try_checkpoint(scratch, unaltered)) == expected
    assert "damaged" not in caplog.text
    assert {type(job) for job in ran} == {BranchJob}  # the openers' facts were believed


@settings(max_examples=60)
@given(st.data())
def test_forged_facts_never_give_a_traceback(scratch, data):
    facts = [dict(fact) for fact in FACTS]
    fact = data.draw(st.sampled_from(facts[::-1]))
    fact[data.draw(st.sampled_from(sorted(fact)))] = data.draw(values)
    try_checkpoint(scratch, sealed(json.dumps(each).encode() for each in facts))
