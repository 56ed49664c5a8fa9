"""The JavaScript library's hints and reviews, against brute force and the commands, in node."""

import json
import math
import random
import re
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

import lookup
from tests.export.browser import colours, installed, small_tree, tree_from
from tests.export.modules import broken_promises, follow_advice, run_library, run_modules
from tests.support import naive_tree, random_words
from treegen import build, review, save
from treegen.game.loading import load_game
from treegen.game.rules import breach, feedback
from treegen.tree.recipe import read_recipe

MODES = ["normal", *(pytest.param(mode, marks=pytest.mark.slow) for mode in ("hard", "strict"))]
REVIEW = "games => Promise.all(games.map(game => wordle.review(...game)))"


@cache
def daily():
    return lookup.load("daily"), lookup.load("daily-hard")


def buckets_of(guess, words):
    buckets = defaultdict(list)
    for word in words:
        buckets[feedback(guess, word)].append(word)
    return {pattern: tuple(bucket) for pattern, bucket in buckets.items() if bucket != [guess]}


@pytest.mark.parametrize("mode", MODES)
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

    tree = naive_tree(load_game(words, [*words, "aabb"], max_guesses=30))
    games = follow_advice([tree], ["aabb"], listed_only=True)
    buckets = defaultdict(list)
    for word in words:
        buckets[feedback("aabb", word)].append(word)
    best = len(words) + sum(least_total(tuple(bucket)) for bucket in buckets.values())
    assert sum(len(game["guesses"]) for game in games.values()) <= best


@pytest.mark.parametrize("mode", MODES)
def test_the_search_for_a_win_decides_as_brute_force_does(mode):
    rng = random.Random(mode)
    words = sorted({*(f"{first}{end}" for first in "abcdefghi" for end in ("aa", "ab", "bc"))})
    words = sorted({*words, *random_words(3, 14, 3, "abcdefghi")})

    @cache
    def can_win(left, pool, turns):
        def wins_with(guess):
            return all(
                can_win(rest, tuple(w for w in pool if not breach(w, [row], mode)), turns - 1)
                for pattern, rest in buckets_of(guess, left).items()
                for row in [(guess, pattern)]
            )

        return len(left) <= turns or (turns > 1 and any(map(wins_with, pool)))

    cases = [(sorted(rng.sample(words, size)), 2) for size in [3, 4, 5, 6, 7, 8] * 3]
    for turns in [3] * 10 + [4] * 4:
        family = rng.sample([word for word in words if word.endswith("aa")], rng.randint(5, 9))
        cases.append((sorted({*family, *rng.sample(words, rng.randint(0, 6))}), turns))
    decide = """([cases, mode]) => {
        const wins = new WinSearch({ work: 0 }); // shared, so that what it learns is used again
        return cases.map(([words, turns]) => {
            const position = positionAfter({ rows: [], mode }, words.map(idOf), turns);
            const { guess, trap } = complete(wins.decide(position, 1e9));
            return [guess !== undefined, trap?.ids.map(wordOf) ?? null];
        });
    }"""
    tree = naive_tree(load_game(words, words, max_guesses=30))
    found = run_modules([tree], ["library/wordle.js"], decide, [cases, mode])
    wanted = [can_win(tuple(left), tuple(words), turns) for left, turns in cases]
    assert [wins for wins, _ in found] == wanted
    assert {(False, 2), (True, 2), (False, 3), (True, 3)} <= {
        (wins, turns) for wins, (_, turns) in zip(wanted, cases, strict=True)
    }
    for (wins, trap), (left, turns) in zip(found, cases, strict=True):
        assert wins or (set(trap) <= set(left) and not can_win(tuple(trap), tuple(words), turns))


@pytest.mark.parametrize("mode", MODES)
def test_a_plan_loses_as_little_as_brute_force_does(mode):
    rng = random.Random(mode)
    words = {f"{first}{end}" for first in "abcdefghi" for end in ("aa", "ab")}
    words = tuple(sorted({*words, *random_words(3, 10, 3, "abcdefghi")}))
    weights = {word: rng.randint(1, 12) ** 2 for word in words}

    @cache
    def pool_after(pool, row):
        return tuple(word for word in pool if not breach(word, [row], mode))

    @cache
    def least_loss(left, pool, turns):
        if turns == 1 or len(left) == 1:
            return sum(map(weights.get, left)) - max(map(weights.get, left))
        return min(
            sum(
                least_loss(rest, pool_after(pool, (guess, pattern)), turns - 1)
                for pattern, rest in buckets_of(guess, left).items()
            )
            for guess in pool
        )

    cases = [(sorted(rng.sample(words, rng.randint(12, 24))), turns) for turns in [2, 3, 3] * 3]
    plan = """([cases, mode, byId]) => cases.map(([words, turns]) => {
        const weights = Float64Array.from(byId);
        const ids = likeliestFirst(words.map(idOf), weights);
        const position = positionAfter({ rows: [], mode }, ids, turns);
        const move = complete(new Planner(weights).plan(position));
        const lengths = complete(gameLengths(move, ids, 1));
        return chanceOfAny(ids.filter(id => !lengths[id] || lengths[id] > turns), weights);
    })"""
    tree = naive_tree(load_game(words, words, max_guesses=30))
    found = run_modules([tree], ["library/wordle.js"], plan, [cases, mode, [*weights.values()]])
    assert found == [least_loss(tuple(left), words, turns) for left, turns in cases]
    assert sum(map(bool, found)) > len(cases) / 2


def test_a_certain_win_comes_before_speed_and_hints_for_listed_answers_are_listed():
    # BUMPY is the quickest, with most of the chance, but would leave three words for one guess.
    answers = {"bumpy": 97, "dumpy": 1, "jumpy": 1, "lumpy": 1}
    game = load_game(answers, ["bijol", "crane"], weighted=True, max_guesses=5)
    ask = """async () => {
        const rows = count => Array(count).fill(["crane", "bbbbb"]);
        const hints = [[1], [3], [4], [1, true], [2, true]].map(([count, listedOnly]) =>
            wordle.hint(rows(count), { listedOnly }));
        return (await Promise.all(hints)).map(hint => [hint.word, hint.winsBy]);
    }"""
    assert run_library([tree_from(game, "bijol")], ask) == [
        ["bumpy", 5],
        ["bijol", 5],
        ["bumpy", None],
        ["bumpy", 5],
        ["bijol", 4],
    ]


def test_skill_and_luck_on_a_game_that_can_be_scored_by_hand():
    # BIJOL tells the four apart, for 2 guesses each. BUMPY takes 1, 3, 3 and 3.
    game = load_game(["bumpy", "dumpy", "jumpy", "lumpy"], ["bijol", "crane"])
    games = [["bijol", "jumpy"]], [["crane", "bumpy", "bijol", "dumpy"]]
    found = [
        [[each["skill"], each["luck"]] for each in [*whole["turns"], whole]]
        for whole in run_library([tree_from(game, "bijol")], REVIEW, games)
    ]
    assert found[0] == [[99, 50], [99, None], [99, 50]]
    # BUMPY costs half a guess, and three times in four it gets this, its worst pattern.
    assert found[1] == [[0, None], [50, 37], [99, 50], [99, None], [62, 44]]


def test_reviews_equal_those_of_the_command():
    tree = build(read_recipe(small_tree()).game, cover_within=6)
    games = [
        (["tarse", "bumpy", "jumpy"], None),
        (["crane", "dread", "elder"], None),
        (["alley", "wield", "yield"], None),
        (["tarse", "tarse", "crane", "geese", "bumpy", "dumpy"], "jumpy"),
    ]
    for game, found in zip(games, run_library([tree], REVIEW, games), strict=True):
        wanted = review(None, *game, tree=tree)
        assert (found["won"], found["answer"]) == (wanted.won, wanted.answer)
        assert [(each["skill"], each["luck"] or 50, each["risky"]) for each in found["turns"]] == [
            (turn.skill_score, turn.luck_score, turn.risky) for turn in wanted.turns
        ]
    assert [turn["risky"] for turn in found["turns"]].count(True) == 1


@pytest.mark.slow
def test_a_guess_is_marked_even_if_its_lost_bucket_takes_long_to_refute():
    [found] = run_library(daily(), REVIEW, [[["moody", "allay", "leaky", "gayly"], "gayly"]])
    assert [turn["guess"] for turn in found["turns"] if turn["risky"]] == ["allay"]


@pytest.mark.slow
def test_the_guess_that_gave_up_the_win_is_marked_with_a_word_that_keeps_it():
    games = [
        [["crane", "watch", "batch", "patch", "match", "hatch"], "latch"],
        [["slate", "might", "fight", "light", "night", "right"], "tight"],
    ]
    found = run_library(daily(), REVIEW, games)
    marked = [[turn for turn in whole["turns"] if turn["risky"]] for whole in found]
    assert [[turn["guess"] for turn in turns] for turns in marked] == [["match"], ["fight"]]
    left = ["hatch", "latch", "match", "gatch"]
    assert len({feedback(marked[0][0]["best"], word) for word in left}) == len(left)


@pytest.mark.slow
def test_hints_lose_as_seldom_as_they_can_on_the_daily_trees():
    play = """async ([last, options]) => {
        const rows = [["stare", wordle.feedback("stare", "daunt")]];
        for (let hint; (hint = await wordle.hint(rows, options)); ) {
            rows.push([hint.word, wordle.feedback(hint.word, "daunt")]);
        }
        return [rows.at(-1)[0], await wordle.hint(last)];
    }"""
    last = [
        [word, colours(word, "coder")] for word in ["power", "lover", "homer", "boner", "gorer"]
    ]
    won_with, hint = run_library(daily(), play, [last, {"mode": "hard"}])
    assert won_with == "daunt"
    assert "joker" in [each["word"] for each in hint["likeliest"]]
    assert (hint["word"], hint["winChance"]) == ("coder", hint["likeliest"][0]["chance"])


def test_a_long_call_lets_timers_run_and_can_be_stopped():
    ask = """async () => {
        const stopper = new AbortController();
        setTimeout(() => stopper.abort("stopped"));
        const review = wordle.review(["fuzzy", "crane"], null, { signal: stopper.signal });
        return review.catch(reason => reason);
    }"""
    assert run_library(daily()[:1], ask) == "stopped"


BAD_CALLS = {
    'feedback("cran", "crane")': 'Cannot read the word "cran". Give 5 of',
    'feedback("crane")': "Cannot read the word undefined",
    'hint("crane")': "Give an array",
    'hint(["crane", "bbbbb"])': "Give [word, colours]",
    'hint([["crane", "bbbb"]])': "Give [word, colours]",
    "hint([null])": "Give [word, colours]",
    'hint([], "hard")': 'Give { mode: "hard" }',
    'hint([], { mode: "easy" })': "Choose from normal, hard, strict",
    "hint([], { hard: true })": 'There is no option "hard"',
    "review([])": "1 to 6 guesses",
    'review(["crane", "elder"], "crane")': "Guess 1 already won",
    'review(["crane"], "eeeee")': "is no accepted word",
    'review([["crane", "bbbbb"]], "elder")': "that fits the rows",
    'review([["rigor", "ygggg"]])': "No accepted word fits",
    'review(["geese"], null, { listedOnly: true })': "is no listed answer",
}


def test_bad_input_gets_a_message_and_ordinary_input_is_read():
    calls = ", ".join(f"async () => wordle.{call}" for call in BAD_CALLS)
    ask = f"""async () => [
        await Promise.all([{calls}].map(call => call().catch(String))),
        await wordle.hint([["tarse", "bbbby"]]),
        await wordle.hint([{{ word: " TARSE", colours: "⬛\ufe0f⬜⬛⬛🟨" }}]),
        await wordle.hint([["crane", "ggggg"]]),
        await wordle.hint([["rigor", "ygggg"]]),
    ]"""
    messages, plain, untidy, won, no_fit = run_library([small_tree()], ask)
    for message, wanted in zip(messages, BAD_CALLS.values(), strict=True):
        assert message.startswith("RangeError")
        assert wanted in message
    assert (untidy, won, no_fit) == (plain, None, None)
    assert plain["wordsLeft"] > 0


def test_words_of_long_tiles_go_in_and_come_out_as_text():
    words = ["llama", "chama", "chapa", "calle"]
    tree = naive_tree(load_game(words, words, tiles=["ll", "ch"]))
    ask = """async () => [
        wordle.feedback("LLAMA", "chama"),
        (await wordle.hint([["llama", "bggg"]])).word,
        (await wordle.review(["llama", "chama"])).turns.map(turn => turn.guess),
    ]"""
    assert run_library([tree], ask) == ["bggg", "chama", ["llama", "chama"]]


def test_the_package_runs_its_readme_and_spares_other_files(treegen):
    save(small_tree(), "a.tree")
    export = "export", "a.tree", "--format", "npm", "--name", "@me/coach", "-o"
    for _ in range(2):
        treegen(*export, "node_modules/@me/coach", "--title", "<b>*Mine*")
    folder = Path("node_modules/@me/coach")
    readme = (folder / "README.md").read_text("utf-8")
    [example] = re.findall(r"(?s)```js\n(.*?)```", readme)
    command = [installed("node"), "--input-type=module"]
    assert "'abide', 'ggggg'" in subprocess.check_output(command, input=example, text=True)
    assert r"# \<b\>\*Mine\*" in readme
    assert "CC BY-SA 4.0" in readme
    assert "CC BY-SA 4.0" in (folder / "index.mjs").read_text("utf-8").partition("*/")[0]
    assert "dependencies" not in json.loads((folder / "package.json").read_text("utf-8"))

    Path("package.json").write_text("{}")
    assert "Will not replace package.json" in treegen(*export, ".", code=2).err
    assert not Path("index.mjs").exists()
