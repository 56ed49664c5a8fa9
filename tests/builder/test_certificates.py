"""Certificates against brute force: true ones are accepted, and nothing false ever is."""

import gzip
import json
import random
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from tests.reference import INFINITY, Reference
from tests.solver.cases import MODES, families, many_guesses, neighbours
from tests.support import naive_tree, random_words
from treegen import (
    InputError,
    NoResultError,
    NoTreeError,
    StrategyError,
    build,
    certify,
    checker,
    export_tree,
    load_game,
    save,
    verify,
)
from treegen.game.rules import breach, feedback, rows_for
from treegen.tree.assemble import assemble
from treegen.tree.recipe import make_recipe

FORMATS = Path(__file__).parents[1] / "formats"


def unpack(data):
    fields = json.loads(gzip.decompress(data))
    return checker.Certificate(*(fields[name] for name in checker.Certificate._fields))


def is_accepted(certificate):
    try:
        checker.check(certificate, 1)
    except checker.Rejected:
        return False
    return True


def two_long_families(rng):
    """Games take many guesses in every mode, so the simple bounds are weak and claims run deep."""
    ends = "cdefghijk"
    answers = rng.sample([first + last for first in "ab" for last in ends], rng.randint(8, 11))
    return answers, answers + random_words(rng.random(), rng.randint(0, 3), 2, "ab" + ends)


@cache
def certified(seed, shape):
    """A random game's best tree, its certificate and its brute-force solver; or None."""
    rng = random.Random(seed)
    limit = rng.randint(5, 9) if shape is two_long_families else rng.randint(1, 5)
    game = load_game(*shape(rng), mode=MODES[seed % 3], max_guesses=limit)
    opener = rng.choice([(), rng.choice(game.accepted)])
    try:
        tree = build(game, opener=opener, width="all", jobs=1)
    except NoTreeError:
        return None
    return tree, unpack(certify(tree, jobs=1)), Reference(game)


def true_total(reference, claim):
    _, secret, *played = claim
    return reference.total(tuple(rows_for(played, secret)), reference.limit - len(played))


def games(shape, seeds):
    return filter(None, (certified(seed, shape) for seed in seeds))


def compare_with_brute_force(shape, seeds):
    """Return how many games were certified in each mode, and how many claims were made."""
    played, claims = Counter(), Counter()
    for _, certificate, reference in games(shape, seeds):
        opener, total = certificate.opener, certificate.total
        assert total == reference.total_from([opener] if opener else [])
        assert all(claim[0] <= true_total(reference, claim) for claim in certificate.claims)
        assert is_accepted(certificate)
        assert not is_accepted(certificate._replace(total=total + 1))
        # Nor does it help to make every claim as strong as it can truly be.
        strongest = [
            [min(true_total(reference, claim), 10**6), *claim[1:]] for claim in certificate.claims
        ]
        assert not is_accepted(certificate._replace(total=total + 1, claims=strongest))
        played[certificate.mode] += 1
        claims[certificate.mode] += len(certificate.claims)
    assert claims.keys() == set(MODES)
    return played, claims


def test_random_games_are_certified_and_no_higher_total_is():
    _, claims = compare_with_brute_force(two_long_families, range(9))
    assert min(claims.values()) > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "count"),
    [(two_long_families, 18), (neighbours, 18), (families, 18), (many_guesses, 6)],
)
def test_more_random_games(shape, count):
    compare_with_brute_force(shape, range(9, 9 + count))


def test_no_false_claim_is_accepted_whatever_supports_it():
    """Each position one guess deep is claimed above its true total, beside all the true claims."""
    tried = 0
    for _, certificate, reference in games(two_long_families, range(6)):
        rng = random.Random(tried)
        for guess in rng.choices(reference.game.accepted, k=3):
            for rows in reference.buckets((), guess):
                claim = [0, reference.words(rows)[0], guess]
                if (total := true_total(reference, claim)) < INFINITY:
                    claims = [[total + 1, *claim[1:]], *certificate.claims]
                    assert not is_accepted(certificate._replace(claims=claims, total=1))
                    tried += 1
    assert tried > 20


def family(first, mode, limit, opener, total, claims):
    """Four words that take 9 guesses if the probe cd comes first, and otherwise 10."""
    answers, probes = [first + last for last in "cdef"], ["cd", first + "x", "yy"]
    return checker.Certificate(mode, limit, opener, total, answers, probes, claims)


@pytest.mark.parametrize(
    ("mode", "limit", "claim"),
    [
        ("hard", 6, [10, "ac", "ax"]),  # the green a forbids the probe
        ("strict", 6, [10, "ac", "ax"]),
        ("normal", 4, [99, "ac", "yy", "yy"]),  # too few guesses are left
    ],
)
def test_a_claim_is_not_used_for_the_same_words_in_another_position(mode, limit, claim):
    assert is_accepted(family("a", mode, limit, "yy", 4 + 9, [claim]))
    assert not is_accepted(family("a", mode, limit, "yy", 4 + 10, [claim]))
    assert not is_accepted(family("a", mode, limit, "yy", 1, [[10, "ac", "yy"]]))


def test_two_guesses_are_enough_for_words_that_a_probe_separates():
    proof = checker.Certificate("normal", 3, "yy", 3 + 6, ["ac", "ad", "ae"], ["cd", "yy"], [])
    assert is_accepted(proof)
    assert not is_accepted(proof._replace(total=3 + 7))
    assert is_accepted(proof._replace(total=3 + 7, max_guesses=2))  # there is no tree at all


@pytest.mark.parametrize("first", "az")
def test_the_only_best_opener_is_tried_whether_it_comes_first_or_last(first):
    assert is_accepted(family(first, "hard", 6, None, 9, []))
    assert not is_accepted(family(first, "hard", 6, None, 10, []))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("length", [2, 5, pytest.param(7, marks=pytest.mark.slow)])
def test_the_checkers_rules_are_the_games(mode, length):
    words = random_words(length, 45, length, "abcñ=éx" if length == 2 else "abñ")
    rules = checker.Rules(checker.Certificate(mode, 6, None, 1, words[:40], words[40:], []))
    for guess, played in list(enumerate(words))[::6]:
        patterns = [feedback(played, word) for word in words]
        assert checker.colours(rules.letters[:, [guess]], rules.letters).tolist() == patterns
        for bucket in rules.buckets(rules.start, guess):
            pattern = patterns[bucket[0]]
            assert bucket == [word for word in range(40) if patterns[word] == pattern]
            legal = np.frombuffer(rules.after(rules.start, guess, bucket).legal, np.int32)
            allowed = [word for word in words if not breach(word, [(played, pattern)], mode)]
            assert [words[word] for word in legal] == allowed


@pytest.mark.parametrize("words", [1, 2, checker.FEW_WORDS, checker.FEW_WORDS + 1, 300])
@pytest.mark.parametrize(
    ("kind", "patterns"), [(np.uint8, 243), pytest.param(np.uint16, 700, marks=pytest.mark.slow)]
)
def test_both_ways_of_counting_buckets(words, kind, patterns):
    rng = np.random.default_rng(words)
    table = rng.integers(patterns, size=(400, 3 * checker.BLOCK)).astype(kind)
    rows = rng.choice(400, words, replace=False)
    counts = [len(set(column)) for column in table[rows].T.tolist()]
    assert checker.count_buckets(table, rows, patterns).tolist() == counts


@pytest.fixture(scope="module")
def game():
    answers = [first + last for first in "ab" for last in "cdefgh"]
    return load_game(answers, ["cd", "eg", "ha"], mode="hard", max_guesses=8)


@pytest.fixture(scope="module")
def tree(game):
    return build(game, opener="ac", width="all", jobs=1)


@pytest.fixture(scope="module")
def packed(tree):
    return certify(tree, jobs=1)


@pytest.fixture
def file(tmp_path, packed):
    (tmp_path / "proof.cert").write_bytes(packed)
    return tmp_path / "proof.cert"


def test_the_file_does_not_depend_on_the_threads(game):
    best = build(game, width="all", jobs=1)
    assert certify(best, jobs=1) == certify(best, jobs=3)


def test_every_claim_left_out_is_noticed(packed):
    certificate = unpack(packed)
    assert len(certificate.claims) >= 5
    for claim in certificate.claims:
        others = [other for other in certificate.claims if other != claim]
        assert not is_accepted(certificate._replace(claims=others))


def test_a_bound_raised_by_one_is_rejected_unless_it_is_still_true(game, packed):
    certificate, reference, rejected = unpack(packed), Reference(game), 0
    for claim in certificate.claims:
        raised = [[each[0] + (each == claim), *each[1:]] for each in certificate.claims]
        if is_accepted(certificate._replace(claims=raised)):
            assert claim[0] < true_total(reference, claim)
        else:
            rejected += 1
    assert rejected >= 5


def test_a_file_that_is_cut_or_changed_is_refused(packed, file):
    gzip_header = 10  # it holds a date and the like, which mean nothing
    for place in range(gzip_header, len(packed), 3):
        changed = packed[:place] + bytes([packed[place] ^ 1]) + packed[place + 1 :]
        for damaged in packed[:place], changed:
            file.write_bytes(damaged)
            with pytest.raises(checker.Unreadable):
                checker.read(file)


@pytest.mark.parametrize(
    "change",
    [
        {"format": "other"},
        {"version": 2},
        {"more": 1},
        {"mode": ["hard"]},
        {"max_guesses": 0},
        {"max_guesses": 1},
        {"total": 1.5},
        {"total": 10**30},
        {"opener": ""},
        {"answers": []},
        {"answers": "abc"},
        {"probes": [3]},
        {"probes": ["abc"]},
        {"probes": ["\x1b["], "claims": [], "opener": None},
        {"probes": ["zz", "zz"], "claims": [], "opener": None},
        {"claims": [7]},
        {"claims": [[7]]},
        {"claims": [[7, "ac", "zz"]]},
        {"claims": [[7, "ac", ["ac"]]]},
        {"claims": [[7, "ac", "ac"]]},
    ],
    ids=str,
)
def test_malformed_fields_are_refused(tree, packed, file, change):
    file.write_text(json.dumps(json.loads(gzip.decompress(packed)) | change))
    with pytest.raises(InputError, match="Cannot read the certificate"):
        verify(tree, certificate=file)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (b"[]", "not a certificate"),
        (gzip.compress(b" " * 10**6) * 10**3, "over the limit"),
    ],
    ids=["empty", "nested", "binary", "list", "huge"],
)
def test_other_files_are_refused(tree, file, data, message):
    file.write_bytes(data)
    with pytest.raises(InputError, match=message):
        verify(tree, certificate=file)


def test_a_certificate_for_something_else_is_rejected(game, tree, file):
    assert verify(tree, certificate=file).certified == "opener"
    answers, accepted = game.answers.words, game.accepted

    def built(answers=answers, accepted=accepted, **rules):
        rules = {"mode": "hard", "max_guesses": 8} | rules
        return build(load_game(answers, accepted, **rules), opener="ac", jobs=1)

    others = {
        "other answers": built(answers=answers[1:]),
        "other guesses": built(accepted=[*accepted, "zz"]),
        "tree is for normal mode": built(mode="normal"),
        "hard mode within 9": built(max_guesses=9),
        "tree opens with cd": build(game, opener="cd", jobs=1),
        "best of all": build(game, width="all", jobs=1),
        "for a total of": build(game, opener="ac", strategy="positional", jobs=1),
    }
    for message, other in others.items():
        with pytest.raises(StrategyError, match=message):
            verify(other, certificate=file)
    with pytest.raises(StrategyError, match="other guesses"):
        verify(tree, guesses=[*accepted, "zz"], certificate=file)


def test_a_worse_tree_has_no_certificate():
    worse = naive_tree(load_game(random_words(3, 60, 3, "abcdef"), max_guesses=9))
    best = build(verify(worse).game, opener=worse.root.word, width="all").stats["total"]
    with pytest.raises(NoResultError, match=f"is not the best.* has {best}\\."):
        certify(worse)


def test_the_better_opener_is_quoted_for_a_shell():
    worse = build("nerdle-mini", opener="2*9=18", strategy="positional", jobs=1)
    with pytest.raises(NoResultError, match=r"--opener '2\*9=18' --width all"):
        certify(worse, jobs=1)


def test_a_false_claim_to_be_the_best_of_all_has_no_certificate():
    game = load_game(["ac", "ad", "ae", "af"], ["cd"])
    forged = assemble(
        [("ac", "ad", "ae", "af")[:end] for end in range(1, 5)], make_recipe(game), "all"
    )
    with pytest.raises(NoResultError, match=r"Its total is 10, and a tree from cd has 9\."):
        certify(forged)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"aim": 2}, "--aim"),
        ({"cover_within": 6}, "--cover-within"),
        ({"never_play": ["cot"]}, "--never-play"),
        ({"opener": "cat,dog"}, "two words"),
        ({"weighted": True}, "--weighted"),
    ],
)
def test_other_kinds_of_tree_are_refused_by_name(options, named, file):
    weighted = options.pop("weighted", False)
    game = load_game(
        {"cat": 2, "dog": 1} if weighted else ["cat", "dog"], ["cat"], weighted=weighted
    )
    tree = assemble([("cat",), ("cat", "dog")], make_recipe(game, **options))
    for refuse in certify, lambda tree: verify(tree, certificate=file):
        with pytest.raises(InputError, match=f"built with {named}"):
            refuse(tree)


def test_the_commands(treegen, tree, tmp_path):
    save(tree, tmp_path / "a.tree")
    total = tree.stats["total"]
    assert f"ac has a total below {total}" in treegen("certify", "a.tree", "-o", "a.cert").out
    out = treegen("verify", "a.tree", "--certificate", "a.cert").out
    assert f"Certified: no tree that opens with ac has a total below {total}." in out
    assert "rejected" in treegen("verify", "original", "--certificate", "a.cert", code=1).err
    assert "No such file" in treegen("verify", "a.tree", "--certificate", "b", code=2).err
    assert "replace an input" in treegen("certify", "a.tree", "-o", "a.tree", code=2).err
    assert "chances" in treegen("certify", "daily", "-o", "a.cert", code=2).err


def test_the_checker_compares_lists_and_replays_a_tree(game, tree, file, tmp_path, capsys):
    def run(option, lines):
        (tmp_path / "given").write_text("\r\n".join(lines), "utf-8-sig")
        code = checker.main([str(file), option, str(tmp_path / "given")])
        return code, "".join(capsys.readouterr())

    for option, words in ("--answers", game.answers.words), ("--guesses", game.accepted):
        assert run(option, words)[0] == 0
        code, printed = run(option, [*words, "zz"])
        assert (code, "differ in the word 'zz'" in printed) == (1, True)
    games = export_tree(tree, "paths").splitlines()
    assert run("--paths", games)[0] == 0
    longest = max(games, key=len)
    rest, secret = [each for each in games if each != longest], longest[-2:]
    worse = export_tree(build(game, opener="ac", strategy="positional"), "paths").splitlines()
    for message, lines in {
        "one game for each": rest,
        "knowing the answer": [*rest, f"ac,{secret}"],
        "too long": [*rest, "ac," * 8 + secret],
        "breaks the rules": ["ac,bd,ad", *(each for each in games if each[-2:] != "ad")],
        "opener and total": worse,
    }.items():
        code, printed = run("--paths", lines)
        assert (code, message in printed) == (1, True), printed


def test_a_certificate_of_version_1_is_still_accepted():
    checker.check(checker.read(FORMATS / "version-1.cert"), 1)


@pytest.mark.slow
def test_the_checker_runs_alone(file, tmp_path):
    alone = tmp_path / "checker.py"
    source = Path(checker.__file__).read_text("utf-8")
    alone.write_text(source, "utf-8")
    barred = "import runpy, sys; sys.modules.update(treegen=None, lookup=None); "
    script = barred + f"runpy.run_path({str(alone)!r}, run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", script, file], capture_output=True, text=True)
    assert (done.returncode, done.stdout[:7]) == (0, "Proven:"), done.stderr


@pytest.mark.parametrize(
    ("item", "count", "message"),
    [(b" ", checker.MAX_BYTES, "over the limit"), (b"[],", 700_000, "more brackets")],
)
def test_a_large_file_is_refused_before_it_is_parsed(tmp_path, monkeypatch, item, count, message):
    (tmp_path / "large").write_bytes(gzip.compress(b"[" + item * count + b"0]", 1))
    monkeypatch.delattr(checker, "json")
    with pytest.raises(checker.Unreadable, match=message):
        checker.read(tmp_path / "large")


def test_names_and_words_stay_text(treegen, tmp_path, capsys):
    words = ["=1+2", "@1+2", "-1+3"]
    tree, name = build(load_game(words, words), width="all", jobs=1), "a\x1b[2J"
    save(tree, tmp_path / f"{name}.tree")
    done = treegen("certify", f"{name}.tree", "-o", f"{name}.cert")
    assert done.out.count("a?[2J") == 3
    (tmp_path / "paths").write_text(export_tree(tree, "paths"))
    assert checker.main([str(tmp_path / f"{name}.cert"), "--paths", str(tmp_path / "paths")]) == 0
    assert checker.main([str(tmp_path / f"{name}.tree")]) == 2
    assert "a?[2J.tree is not accepted" in capsys.readouterr().err
