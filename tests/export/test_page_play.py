"""The Play view, in Chromium."""

import pytest
from playwright.sync_api import expect

import lookup
from tests.export.browser import ANSWERS, NOON, Site, clock_at, colours, random_word_is, small_tree
from tests.export.samples import sample
from tests.support import naive_tree
from treegen.game.loading import load_game
from treegen.game.rules import breach, feedback

pytestmark = pytest.mark.slow

BOARD = "#play-board"


def test_a_whole_game_with_both_keyboards(site):
    page = site.play(small_tree(), "elder")
    site.guess("err")
    site.sees("#toasts", "Not enough letters")
    toast, board = (page.locator(each).bounding_box() for each in (".toast", BOARD))
    assert toast["y"] + toast["height"] < board["y"]
    site.guess("rr")
    site.sees("#toasts", "Not in word list")
    site.tap("Backspace", "Backspace", "O", "R", "Enter")
    assert site.board(BOARD) == ["ERROR:gbbbg"]
    page.keyboard.type("Dread\nel")
    for label in "E, green", "R, green", "D, yellow", "O, grey":
        expect(page.get_by_role("button", name=label)).to_be_visible()
    site.reload()
    assert site.board(BOARD) == ["ERROR:gbbbg", "DREAD:yyybb", "EL:?????"]
    site.guess("der")

    expect(page.get_by_role("dialog", name="Solved in 3")).to_be_visible()
    mine = ["ERROR:gbbbg", "DREAD:yyybb", "ELDER:ggggg"]
    assert site.board(".paths div:first-child") == mine
    site.sees(".paths div:last-child li:last-child", "ELDER")
    site.sees(".paths div:first-child li", ["1 left", "1 left", "won"])
    site.sees("#results .bar", ["0", "0", "1", "0", "0", "0"])
    site.tap("Copy grid")
    grid = page.evaluate("navigator.clipboard.readText()")
    assert grid == "Wordle tree random 3/6\n\n🟩⬛⬛⬛🟩\n🟨🟨🟨⬛⬛\n🟩🟩🟩🟩🟩"
    site.tap("#results-review")
    assert site.board("#review-report") == mine
    site.reload()
    site.tap("Play")
    assert site.statistics() == ["1", "1", "100%", "3", "1", "1"]


def test_losing_and_giving_up_end_the_streak_and_show_the_word(site):
    page = site.play(small_tree(), "crane")
    site.guess("crane")
    site.tap("#play-new")
    expect(page.locator("#play")).to_be_focused()
    site.guess(*["bumpy"] * 6, "crane")
    site.sees("#play-status", "The word was CRANE")
    assert len(site.board(BOARD)) == 6
    site.tap("#play-new", "Undo")
    assert len(site.board(BOARD)) == 6
    site.tap("Redo")

    site.double_tap("Give up")
    expect(page.get_by_role("dialog", name="Give up this game?")).to_be_visible()
    site.tap("Keep playing")
    assert site.statistics()[0] == "2"
    site.tap("Give up", "Show the word", "Close")
    site.sees("#play-status", "Game over. The word was CRANE")
    assert site.statistics() == ["3", "1", "33%", "1", "0", "1"]


def test_a_row_is_charged_one_hint_and_a_double_tap_none(site):
    tree = small_tree()
    page = site.play(tree, "jumpy")
    site.guess("jumpy")
    site.double_tap("#play-new")
    expect(page.locator("#hint")).to_be_hidden()
    site.tap("Hint")
    site.sees("#hint", "Wins by row 3")
    assert page.inner_text("#hint .word").lower() in ANSWERS.split()
    site.reload()
    site.tap("Dismiss the hint", "Hint", "Use it", "Enter")
    site.guess("jumpy")
    site.tap("Statistics", "Copy grid")
    assert "2/6 (1 hint)" in page.evaluate("navigator.clipboard.readText()")


def test_with_one_answer_left_the_hint_is_that_answer(site):
    tree = small_tree()
    # The tree plays a word that is not listed, on its way to one that is.
    path = next(
        path
        for path in tree.paths(answers_only=True)
        if (node := tree.walk(*(colours(guess, path[-1]) for guess in path[:-2])))
        and node.candidate_count == 1
        and not node.listed
    )
    site.play(tree, path[-1])
    site.guess(*path[:-2])
    site.tap("Hint")
    site.sees("#hint", f"Try {path[-1].upper()} Wins by row {len(path) - 1}")


def test_hard_mode_is_enforced_as_the_real_game_does(site):
    site.play(small_tree("hard"), "pagle")
    site.guess("tarse", "crane")
    site.sees("#toasts", "2nd letter must be A")
    site.press(*["Backspace"] * 5)
    site.guess("tarse", "pagle")  # grey letters may be played again
    assert site.board(BOARD) == ["TARSE:bgbbg", "TARSE:bgbbg", "PAGLE:ggggg"]


@pytest.mark.parametrize("names", ["nyt", "daily daily-hard"])
def test_hints_in_hard_mode_are_legal_and_win_a_word_with_many_neighbours(site, names):
    trees = tuple(map(lookup.load, names.split()))
    page = site.open(trees, "play/random", random_word_is(trees[0], "watch"))
    site.tap("#mode-hard")
    while page.is_visible("#play-hint"):
        site.tap("#play-hint", "#hint-use")
        site.press("Enter")
    played = site.board(BOARD)
    assert played[-1] == "WATCH:ggggg"
    rows = [(word, feedback(word, "watch")) for word in (row[:5].lower() for row in played)]
    assert not any(breach(word, rows[:turn], "hard") for turn, (word, _) in enumerate(rows))
    site.tap("#play-stats")
    assert site.board(".paths div:last-child") == played


def test_the_switch_is_the_rule_in_force_in_every_tab(site):
    words = ["alley", "llxxx", "llzzz", "slows", "xzqqq"]
    page = site.play(naive_tree(load_game(words[1:3], words)), "llxxx")
    site.guess("alley")
    with page.context.new_page() as tab:
        tab.goto(page.url.replace("random", "daily"))
        Site(tab, site.folder).tap("Hard")
        expect(page.locator("#mode-hard")).to_have_attribute("aria-pressed", "true")
        site.guess("slows")
        site.sees("#toasts", "Guess must contain L 2 times")
        site.tap("Hint")
        site.sees("#hint", "Try LLXXX")
        expect(tab.locator("#play-daily")).to_have_attribute("aria-pressed", "true")
        tab.click("#play-random")
        expect(tab.locator(BOARD)).to_contain_text("ALLEYSLOWS")


def test_a_game_can_be_finished_after_midnight(site):
    site.open(small_tree(), "play/daily", clock_at(NOON))
    site.guess("tarse")
    site.open(small_tree(), "play/daily", clock_at("2026-03-15T00:00:01"))
    assert len(site.board(BOARD)) == 1
    site.sees("#play-status", "2026-03-14")
    site.tap("Give up", "Show the word", "Close")
    site.reload()
    site.sees("#play-status", "Game over")
    site.tap("Today's word")
    site.guess("tarse", "tarse")
    site.tap("Give up", "Show the word", "#results-new")
    expect(site.page.locator("#play")).to_be_focused()
    site.open(small_tree(), "play/daily", clock_at("2026-03-16T08:00:00"))
    assert site.board(BOARD) == []


def test_todays_word_is_neither_blocked_nor_skipped(site):
    site.open(small_tree(), "play/daily", clock_at(NOON))
    site.guess("tarse")
    page = site.open(small_tree(), "play/daily", clock_at("2026-03-16T08:00:00"))
    site.tap("Today's word")
    assert (site.board(BOARD), site.statistics()[0]) == ([], "0")
    site.tap("Undo")
    assert len(site.board(BOARD)) == 1
    site.tap("Random", "Give up", "Show the word", "Today's word")
    assert (page.url.endswith("#play/daily"), site.board(BOARD)) == (True, [])


def test_the_win_rate_is_not_100_with_a_loss(site):
    page = site.play(small_tree(), "crane")
    page.evaluate(
        """() => {
            const key = Object.keys(localStorage).find(key => key.includes(":state:"));
            const stats = { wins: [999], lost: 1, streak: 0, longestStreak: 9 };
            localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), stats });
        }"""
    )
    site.reload()
    assert site.statistics()[:3] == ["1,000", "999", "99%"]


def test_two_tabs_keep_their_reviews_and_one_cannot_give_up_the_others_game(site):
    page = site.open(small_tree(), "review/normal/tarse/bumpy")
    site.go("play/random")
    site.tap("Give up")
    with page.context.new_page() as tab:
        other = Site(tab, site.folder)
        tab.goto(page.url)
        other.tap("Give up", "Show the word", "#results-new")
        other.go("review/normal/crane/elder")
        expect(page.locator("#give-up-dialog")).to_be_hidden()
    assert site.statistics()[0] == "1"
    site.tap("#tab-review")
    assert site.board("#review-report") == ["TARSE:bbbbb", "BUMPY:ggggg"]


def test_tiles_move_unless_motion_is_reduced(site):
    page = site.play(small_tree(), "crane")
    page.evaluate(
        "seen = new Set(); addEventListener('animationstart', e => seen.add(e.animationName))"
    )
    site.guess("bumpy", "cr")
    assert page.evaluate("document.getAnimations().length") == 0
    page.emulate_media(reduced_motion="no-preference")
    site.press("a", "Enter")
    page.wait_for_function("seen.has('pop') && seen.has('shake')")
    site.guess("ne")
    page.wait_for_function("seen.has('flip') && seen.has('bounce')")


@pytest.mark.parametrize(
    "name", ["spanish", "german", "turkish", "hebrew", "two letters", "widest", "awkward"]
)
def test_any_alphabet_is_played_on_a_keyboard_of_its_own(site, name):
    game, tree = sample(name)
    path = max(tree.paths(answers_only=True), key=len)
    page = site.play(tree, path[-1])
    assert page.locator("#keyboard .key").count() == len(game.alphabet) + 2
    site.guess(*path)
    rows = [row.rpartition(":") for row in site.board(BOARD)]
    assert [game.spelling.normalise(word) for word, _, _ in rows] == list(path)
    assert [row for _, _, row in rows] == [colours(guess, path[-1]) for guess in path]
    first, second = (page.locator(f"{BOARD} .tile").nth(n).bounding_box()["x"] for n in (0, 1))
    assert (first > second) == (name == "hebrew")
    assert page.evaluate("play.scrollWidth <= innerWidth")
    assert page.evaluate("document.documentElement.scrollHeight === innerHeight")


@pytest.mark.parametrize(
    ("options", "answer", "keys", "shown"),
    [
        ({"language": "tr"}, "ılıki", "ILIKİ", "ILIKİ"),
        ({"fold": True}, "arbol", "ÁrbÖl", "ARBOL"),
        ({"fold": True}, "שלומ", "שלום", "שלומ"),
        ({}, "σοφος", "ΣΟΦΟΣ", "ΣΟΦΟς"),
        ({}, "ab_cd", "ab cd", "AB_CD"),
        ({}, "4*7=28", "4*7=28", "4*7=28"),
    ],
)
def test_typed_keys_follow_the_games_spelling(site, options, answer, keys, shown):
    site.play(naive_tree(load_game([answer], [answer], **options)), answer)
    site.guess(keys)
    assert site.board(BOARD) == [f"{shown}:{'g' * len(answer)}"]
