"""The page's JavaScript against the Python that it must agree with, and the page as a file."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import lookup
from lookup.patterns import to_text
from lookup.spelling import Spelling
from tests.export.browser import small_tree
from tests.export.samples import WORDS, sample
from tests.support import naive_paths, naive_tree, random_words
from treegen.export import html
from treegen.export.page.letters import describe_letters, keyboard_rows
from treegen.game.loading import load_game
from treegen.game.rules import breach, feedback, fits
from treegen.game.wordlist import WordList
from treegen.tree.assemble import assemble
from treegen.tree.recipe import Recipe

HINTS = "cases => Promise.all(cases.map(([rows, mode]) => hint(rows, mode, () => true)))"


def hints(site, cases):
    rows = [[[{"word": w, "pattern": p} for w, p in rows], mode] for rows, mode in cases]
    return site.run(["hint.js"], HINTS, rows)


def expected_word(game, rows, mode, never_play=()):
    """The `expected` rule by brute force."""
    weights = dict(zip(game.answers.words, game.answers.weights or (), strict=False))
    left = [word for word in game.answers.words if fits(word, rows)]
    left = left or [word for word in game.accepted if fits(word, rows)]

    def rank(guess):
        buckets = Counter()
        for word in left:
            buckets[feedback(guess, word)] += weights.get(word, 1)
        sizes = buckets.values()
        return sum(size * size for size in sizes), max(sizes), guess not in left, guess

    legal = (w for w in game.accepted if w not in never_play and not breach(w, rows, mode))
    return left[0] if len(left) == 1 else min(legal, key=rank)


def test_the_page_walks_every_word_as_python_does(site):
    tree = lookup.load("nyt")
    site.open(tree)
    walked = site.run(
        ["position.js"],
        """() => [...acceptedWords()].map(
            word => treeRows(word).map(row => row.word).join()).join("\\n")""",
    )
    assert sorted(walked.split()) == sorted(map(",".join, tree.paths()))


def test_feedback_equals_pythons(site):
    site.open(small_tree())
    known = {
        ("error", "elder"): "gbbbg",
        ("cacti", "catch"): "ggyyb",
        ("geese", "those"): "bbbgg",
        ("added", "dread"): "yybyg",
        ("speed", "abide"): "bbyby",
        ("sueno", "sueño"): "gggbg",
    }
    rng = random.Random(1)
    lists = [random_words(length, 60, length, "abñ😀") for length in range(2, 13)]
    pairs = [*known, *(rng.choices(words, k=2) for words in lists for _ in range(100))]
    found = site.run(["rules.js"], "pairs => pairs.map(pair => feedback(...pair))", pairs)
    assert found == [feedback(*pair) for pair in pairs]
    assert [to_text(pattern, 5) for pattern in found[:6]] == list(known.values())


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_the_modes_allow_what_pythons_do(site, mode):
    site.open(small_tree())
    words, rng = random_words(2, 120, 4, "abcd"), random.Random(2)
    games = [[(w, feedback(w, answer)) for w in rng.sample(words, 2)] for answer in words[::4]]
    allowed = site.run(
        ["rules.js"],
        """([games, words, mode]) => games.map(rows => words.filter(word =>
            !breachFinder(rows.map(([word, pattern]) => ({ word, pattern })), mode)(word)))""",
        [games, words, mode],
    )
    assert allowed == [[w for w in words if not breach(w, rows, mode)] for rows in games]


@pytest.mark.parametrize(("length", "weighted"), [(3, False), (5, True), (7, False), (12, True)])
def test_computed_hints_follow_the_expected_rule(site, length, weighted):
    rng = random.Random(length)
    words = random_words(length, 120, length, "abcdefgh" if length < 7 else "ab")
    # Shared letters at the start keep many words in a bucket.
    words = sorted({"a" * (length - 7) + word[-7:] for word in words})
    probes = [letter * length for letter in "abz"]
    answers = {word: rng.randint(1, 50) for word in words[::2]}
    game = load_game(answers, words + probes, max_guesses=20, weighted=weighted)
    tree = naive_tree(game)
    site.open(tree)
    cases = [
        ([(probe, feedback(probe, answer))], mode)
        for probe in set(probes) - {tree.root.word}
        for answer in words[:3]
        for mode in ("normal", "hard", "strict")
    ]
    found = [hint["word"] for hint in hints(site, cases)]
    assert found == [expected_word(game, rows, mode) for rows, mode in cases]


def test_a_never_play_word_is_suggested_or_drawn_only_as_the_last_word(site):
    game = load_game(["bumpy", "dumpy", "jumpy", "crane"], ["jibed", "lumpy", "zzzzz"])
    rows = [("lumpy", feedback("lumpy", "bumpy"))]
    assert expected_word(game, rows, "normal") == "jibed"
    barred = WordList("rude", ("bumpy", "jibed"))
    tree = assemble(naive_paths(game.answers.words), Recipe(game, "imported", never_play=barred))
    site.open(tree)
    last = [*rows, ("jibed", feedback("jibed", "bumpy"))]
    found = hints(site, [(rows, "normal"), (last, "normal")])
    assert [hint["word"] for hint in found] == ["dumpy", "bumpy"]
    drawn = site.run(
        ["round.js"], "() => Array.from(Array(99), () => Round.start('random').answer)"
    )
    assert set(drawn) == {"crane", "dumpy", "jumpy"}


def test_a_hint_leaves_the_tree_where_the_mode_forbids_its_word(site):
    tree = lookup.load("original")
    site.open(tree)
    rows, word = next(
        (rows, path[1])
        for path in tree.paths()
        if breach(path[1], rows := [(path[0], feedback(path[0], path[-1]))], "hard")
    )
    normal, hard = hints(site, [(rows, "normal"), (rows, "hard")])
    assert (normal["word"], normal["computed"]) == (word, False)
    assert hard["word"] == expected_word(load_game("original"), rows, "hard")


def test_the_last_guess_is_never_a_computed_probe(site):
    site.open(small_tree())
    early, last = hints(site, [([("tarse", 0)] * turns, "normal") for turns in (4, 5)])
    assert (early["word"], early["probe"]) == ("abide", True)
    assert (last["word"], last["probe"]) == ("bumpy", False)


def test_a_very_large_position_is_narrowed_to_a_good_guess(site):
    game = load_game()
    site.open(small_tree())
    word = site.run(
        ["expected.js"],
        """words => {
            const steps = bestGuess(words.split(" "), words.split(" "));
            for (;;) { const { done, value } = steps.next(); if (done) return value }
        }""",
        " ".join(game.accepted),
    )

    def squares(guess):
        return sum(n * n for n in Counter(feedback(guess, w) for w in game.accepted).values())

    assert squares(word) < squares("salet")


def test_the_same_tree_gives_the_same_page_in_any_process(run, tmp_path):
    tree = sample("german")[1]
    (tmp_path / "a.tree").write_bytes(bytes(tree))
    run("treegen", "export", "a.tree", "--format", "html", "-o", "a.html")
    assert (tmp_path / "a.html").read_text("utf-8") == html.render(tree)


@pytest.mark.parametrize("name", WORDS)
def test_the_keyboard_holds_each_letter_once(name):
    alphabet = sample(name)[1].alphabet
    assert sorted("".join(keyboard_rows(alphabet))) == list(alphabet)


def test_keys_and_capitals_come_from_the_spelling():
    turkish = describe_letters("iıs", Spelling("tr"))
    assert turkish["capitals"] == {"i": "İ", "ı": "I", "s": "S"}
    greek = describe_letters("ßςσ", Spelling())
    assert greek["capitals"] == {"ß": "ẞ", "ς": "ς", "σ": "Σ"}
    assert greek["lastLetters"] == {"Σ": "ς"}
    assert "É" in describe_letters("e", Spelling(fold=True))["keys"]["e"]
    assert describe_letters("e", Spelling())["keys"] == {"e": "Ee"}


def test_markup_in_words_and_list_names_stays_text(site):
    words = ("</script>", "<!--<b>&'", '"><img/x>', "${a}$game", "&lt;&amp;")
    name = "</title></script><img src=x onerror=alert(1)>\"'&amp;$script"
    game = load_game(["aaaaaaaaa"])
    listed = WordList(name, tuple(sorted(words)))
    page = site.open(naive_tree(replace(game, answers=listed, guesses=listed)), "explore")
    assert page.title() == f"Wordle tree: {name}"
    site.sees("#explore-figures", name)
    page.get_by_text("Show the words here").click()
    site.sees("#explore-lists a", [word.upper() for word in listed.words])
    assert page.locator("img, #explore b").count() == 0
