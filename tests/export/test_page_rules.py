"""The page's rules against plain Python, in node."""

import random

import pytest

import lookup
from tests.export.browser import colours, small_tree
from tests.export.modules import follow_advice, run_modules
from tests.export.samples import sample
from tests.lookup.messages import READ, REFUSED
from tests.support import naive_paths, naive_tree, random_words
from treegen.game.loading import load_game
from treegen.game.prior import probabilities
from treegen.game.rules import breach, feedback
from treegen.game.wordlist import WordList
from treegen.tree.assemble import assemble
from treegen.tree.recipe import Recipe, read_recipe


def rows_for(guesses, answer):
    return [{"word": word, "pattern": colours(word, answer)} for word in guesses]


def tree_of(answers, accepted, **rules):
    return naive_tree(load_game(answers, accepted, max_guesses=30, **rules))


@pytest.mark.parametrize("name", ["daily", "one word", "widest", "one to four bytes"])
def test_the_page_walks_every_word_as_python_does(name):
    tree = lookup.load(name) if name == "daily" else sample(name)[1]
    walk = """() => (function paths(move, ids) {
        return [...split(move.word, ids)].flatMap(([code, bucket]) =>
            (code === WON_CODE ? [[]] : paths(move.after(code, bucket), bucket))
                .map(rest => [move.word, ...rest]));
    })(TREES[0].root, allIds())"""
    assert sorted(map(tuple, run_modules([tree], ["game/trees.js"], walk))) == sorted(tree.paths())


@pytest.mark.parametrize("length", [2, 5, 6, 12])
def test_feedback_equals_pythons(length):
    words = random_words(length, 40, length, "abñ😀")
    found = run_modules(
        [tree_of(words, words)],
        ["game/splitting.js", "game/rules.js"],
        """() => allWords().map(guess => allWords().map((answer, id) =>
            [feedback(guess, answer), codesOf(guess, allIds())[id]]))""",
    )
    assert found == [[[colours(g, a), feedback(g, a)] for a in words] for g in words]


@pytest.mark.parametrize("last", ["z", "😀"])
def test_only_whole_words_are_found_in_the_joined_list(last):
    words = ["abc", "acb", "bca", f"cb{last}"]  # joined, they also hold bbc, cac and an early bca
    texts = [*words, "bbc", "cac", "ab", "abcacb", "", None, ["a", "b", "c"]]
    find = "texts => texts.map(idOf)"
    found = run_modules([tree_of(words, words)], ["game/words.js"], find, texts)
    assert found == [0, 1, 2, 3, *[-1] * 7]


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_the_modes_allow_what_pythons_do(mode):
    words, rng = random_words(2, 120, 4, "abcd"), random.Random(2)
    games = [(rng.sample(words, 2), answer) for answer in words[::4]]
    found = run_modules(
        [tree_of(words, words)],
        ["advice/position.js"],
        """([games, mode]) => games.map(rows => [
            allWords().filter(word => !breachOf(word, rows, mode)),
            positionAfter({ rows, mode }, [], 6).pool.ids.map(wordOf)])""",
        [[rows_for(*game) for game in games], mode],
    )
    for (guesses, answer), both in zip(games, found, strict=True):
        rows = [(word, feedback(word, answer)) for word in guesses]
        assert both == [[word for word in words if not breach(word, rows, mode)]] * 2


@pytest.mark.parametrize("name", ["daily", "nyt", "weighted"])
def test_the_chances_equal_pythons(name):
    weights = {"crane": 1, "crate": 70, "trace": 123_456_789, "slate": 5}
    is_shipped = name != "weighted"
    tree = lookup.load(name) if is_shipped else tree_of(weights, ["grace"], weighted=True)
    found = run_modules(
        [tree],
        ["game/words.js"],
        """() => {
            const ids = allIds().filter(id => wordOf(id).includes("ra"));
            const chances = chancesAmong(ids);
            return Object.fromEntries(ids.map(id => [wordOf(id), chances[id]]));
        }""",
    )
    wanted = probabilities(read_recipe(tree).game, lambda word: "ra" in word)
    assert found == pytest.approx(wanted, rel=1e-9 if is_shipped else 1e-3)


def test_a_never_play_word_is_suggested_or_drawn_only_as_the_last_word():
    game = load_game(["bumpy", "dumpy", "jumpy", "crane"], ["jibed", "lumpy", "zzzzz"])
    barred = WordList("rude", ("bumpy", "jibed"))
    tree = assemble(naive_paths(game.answers.words), Recipe(game, "imported", never_play=barred))
    for word, played in follow_advice([tree], ["lumpy"]).items():
        assert played["guesses"][-1] == word
        assert not {"bumpy", "jibed"} & set(played["guesses"][:-1])
    draw = "() => Array.from(Array(200), () => newRound('random', '').answer)"
    assert set(run_modules([tree], ["state/round.js"], draw)) == {"crane", "dumpy", "jumpy"}


def test_the_daily_words_go_through_the_list_and_outlast_an_added_answer():
    words = random_words(1, 300, 4, "abcdef")
    draw = """lists => lists.map(words => Array.from(Array(700), (_, day) =>
        dailyWord(words, new Date(Date.UTC(2026, 0, day - 99)).toISOString().slice(0, 10))))"""
    before, after = run_modules([small_tree()], ["state/daily.js"], draw, [words, ["zzzz", *words]])
    assert all(sorted(before[start : start + 300]) == words for start in (0, 100, 333))
    assert sum(old != new for old, new in zip(before[100:300], after[100:300], strict=True)) < 8


def test_pasted_text_is_read_as_the_commands_read_it():
    read = """texts => texts.map(text => {
        const shown = row => (row.word ? `${row.word}:` : "") + row.pattern;
        try { return readRows(text).rows.map(shown) }
        catch (error) { return error.message }
    })"""
    texts = [*READ, *REFUSED]
    found = run_modules([lookup.load("original")], ["game/pasted.js"], read, texts)
    assert dict(zip(READ, found, strict=False)) == READ
    for cause, message in zip(REFUSED.values(), found[len(READ) :], strict=True):
        assert cause in message
