"""The page's rules, advice and scores against plain Python, in node."""

import math
import random
from collections import defaultdict
from functools import cache

import pytest

import lookup
from tests.export.browser import ANSWERS, colours, small_tree, tree_from
from tests.export.modules import broken_promises, follow_advice, run_modules
from tests.export.samples import sample
from tests.support import naive_paths, naive_tree, random_words
from treegen import build, review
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
        ["game/splitting.js"],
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
        ["game/splitting.js"],
        """([games, mode]) => games.map(rows => [
            allWords().filter(word => !breachOf(word, rows, mode)),
            rows.reduce((ids, row) => allowed(ids, row, mode), allIds()).map(wordOf)])""",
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


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_every_promise_is_kept_and_every_guess_is_legal(mode):
    accepted = load_game().accepted
    endings = "ills", "atch", "ight", "ound", "aker", "ests"
    words = sorted({*(w for w in accepted if w.endswith(endings)), "adieu", *accepted[::50]})
    answers = ["bills", "fills", "wills", "catch", "watch", "light", "sight"]
    tree = naive_tree(load_game(answers, words, mode=mode))
    games = follow_advice([tree], ["adieu"], mode)
    assert sorted(games) == words
    assert broken_promises(games) == []
    assert sum(any(game["promises"][:2]) for game in games.values()) > len(words) / 2
    for word, game in games.items():
        rows = [(guess, feedback(guess, word)) for guess in game["guesses"]]
        assert not any(breach(row[0], rows[:turn], mode) for turn, row in enumerate(rows))
    assert all(games[word]["guesses"][-1] == word for word in answers)


def test_the_advice_looks_ahead_as_well_as_brute_force_on_a_small_game():
    words = random_words(5, 60, 4, "abcdef")

    @cache
    def least_total(left):
        def total(guess):
            buckets = defaultdict(list)
            for word in left:
                buckets[feedback(guess, word)].append(word)
            if len(buckets) == 1:
                return math.inf
            rest = (tuple(bucket) for bucket in buckets.values() if bucket != [guess])
            return len(left) + sum(map(least_total, rest))

        return 1 if len(left) == 1 else min(map(total, words))

    tree = tree_of(words, [*words, "aabb"])
    games = follow_advice([tree], ["aabb"], scope="listed")
    buckets = defaultdict(list)
    for word in words:
        buckets[feedback("aabb", word)].append(word)
    best = len(words) + sum(least_total(tuple(bucket)) for bucket in buckets.values())
    assert sum(len(game["guesses"]) for game in games.values()) <= best


def test_a_never_play_word_is_suggested_or_drawn_only_as_the_last_word():
    game = load_game(["bumpy", "dumpy", "jumpy", "crane"], ["jibed", "lumpy", "zzzzz"])
    barred = WordList("rude", ("bumpy", "jibed"))
    tree = assemble(naive_paths(game.answers.words), Recipe(game, "imported", never_play=barred))
    for word, played in follow_advice([tree], ["lumpy"]).items():
        assert played["guesses"][-1] == word
        assert not {"bumpy", "jibed"} & set(played["guesses"][:-1])
    draw = "() => Array.from(Array(200), () => newRound('random', '').answer)"
    assert set(run_modules([tree], ["state/round.js"], draw)) == {"crane", "dumpy", "jumpy"}


def test_the_daily_word_changes_each_day_and_outlasts_an_added_answer():
    draw = "() => Array.from(Array(200), (_, day) => newRound('daily', `2026-03-${day}`).answer)"
    trees = small_tree(), small_tree(answers=f"{ANSWERS} gizmo")
    before, after = (run_modules([tree], ["state/round.js"], draw) for tree in trees)
    assert set(before) == set(ANSWERS.split())
    assert {new for old, new in zip(before, after, strict=True) if old != new} == {"gizmo"}


def test_skill_and_luck_on_a_game_that_can_be_scored_by_hand():
    # BIJOL tells the four apart, for 2 guesses each. BUMPY takes 1, 3, 3 and 3.
    answers = ["bumpy", "dumpy", "jumpy", "lumpy"]
    game = load_game(answers, ["bijol", "crane"])
    games = [(["bijol", "jumpy"], "jumpy"), (["crane", "bumpy", "bijol", "dumpy"], "dumpy")]
    found = run_modules(
        [tree_from(game, "bijol")],
        ["advice/scores.js"],
        """games => games.map(rows => {
            const scores = rows.map((_, at) =>
                complete(scoreRow(rows.slice(0, at + 1), "normal", "listed")));
            return [...scores, scoreGame(scores)].map(({ skill, luck }) => [skill, luck]);
        })""",
        [rows_for(*each) for each in games],
    )
    assert found[0] == [[99, 50], [99, None], [99, 50]]
    # BUMPY costs half a guess, and three times in four it gets this, its worst pattern.
    assert found[1] == [[0, None], [50, 37], [99, 50], [99, None], [62, 44]]


@pytest.mark.parametrize("words", ["tarse bumpy jumpy", "crane dread elder", "alley wield yield"])
def test_the_scores_equal_those_of_the_review_command(words):
    game = read_recipe(small_tree()).game
    wanted = review(game, words.split())
    found = run_modules(
        [build(game)],
        ["advice/scores.js"],
        """rows => rows.map((_, at) => complete(scoreRow(rows.slice(0, at + 1), "normal", "any")))
            .map(({ skill, luck }) => [skill, luck ?? 50])""",
        rows_for(words.split(), words[-5:]),
    )
    assert found == [[turn.skill_score, turn.luck_score] for turn in wanted.turns]


GRID = "⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩"
TWO_ROWS = [[None, "bybbg"], [None, "ggggg"]]
PASTES = {
    **{f"Wordle {number} 2/6*\n\n{GRID}": TWO_ROWS for number in ("1.210", "1,210", "1 210")},
    f"Wordle 12102 2/6 {GRID.replace(chr(10), ' ')}": TWO_ROWS,
    f"\ufeffhello\r\n{GRID.replace(chr(10), '')}\r\nhttps://example.org/10212": TWO_ROWS,
    "⬜\ufe0f 🟦 ⬜ ⬜ 🟧\n" + ":large_green_square:" * 5: TWO_ROWS,
    "⬛🟨⬛⬛🟩 ||CRANE||": [["crane", "bybbg"]],
    "Crane: bybbg\nelder 22222": [["crane", "bybbg"], ["elder", "ggggg"]],
    f"Wordle 1 X/6\n{GRID}": "The heading says 6 rows, but the grid has 2.",
    GRID[1:]: "A row has 4 squares, and should have 5.",
    "bybbg\nbybb": 'Cannot read "bybb" as a row. Give 5 colours for each word.',
    " ": "Paste a share grid, or rows of colours.",
}


def test_pasted_text_gives_the_right_rows_or_a_message():
    read = """texts => texts.map(text => {
        try { return readRows(text).rows.map(row => [row.word, row.pattern]) }
        catch (error) { return error.message }
    })"""
    found = run_modules([small_tree()], ["game/pasted.js"], read, list(PASTES))
    assert dict(zip(PASTES, found, strict=True)) == PASTES
