"""The Solve view, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.export.browser import (
    clock_at,
    colours,
    longest_path,
    rows_of,
    shipped,
    small_tree,
    tree_from,
)
from tests.export.modules import follow_advice
from tests.support import naive_tree
from treegen.game.loading import load_game
from treegen.game.rules import breach, feedback

pytestmark = pytest.mark.slow

ADVICE = "#solve-advice"
SQUARES = str.maketrans({"b": "⬛\ufe0f", "y": "🟨", "g": "🟩"})


def grid(*patterns):
    return "\n".join(pattern.translate(SQUARES) for pattern in patterns)


def suggestion(site):
    return site.page.inner_text(f"{ADVICE} h2 .word").lower()


def test_a_game_by_tapping_tiles(site):
    tree = small_tree()
    node, path = tree.root, longest_path(tree)
    site.open(tree)
    for turn, guess in enumerate(path):
        site.sees(ADVICE, f"Play {guess.upper()}")
        site.sees(ADVICE, f"Wins by row {turn + node.guesses_left}, whatever the word")
        site.sees(ADVICE, f"{node.candidate_count} listed answer")
        row = colours(guess, path[-1])
        for place, colour in enumerate(row):
            site.tap(*[f"#solve-tile-{turn}-{place}"] * "byg".index(colour))
        node = node.follow(row)
        if row != "bbbbb" and not node.won:
            site.sees("#solve-preview", node.word.upper())
        site.tap("All grey" if row == "bbbbb" else "Next word")
    site.sees(ADVICE, f"Solved in {len(path)}")
    assert site.board() == rows_of(path)
    site.tap("#solve-review")
    assert site.board("#review-report") == rows_of(path)


def test_colours_are_typed_in_any_symbols_and_taken_back(site):
    tree = small_tree()
    path = longest_path(tree)
    site.open(tree)
    first, second = (colours(guess, path[-1]) for guess in path[:2])
    site.press("G", "Backspace", *first, *second.translate(str.maketrans("byg", ".12")))
    assert site.board() == [*rows_of(path)[:2], f"{path[2].upper()}:?????"]
    site.press("Backspace", second[-1])
    assert site.board()[:2] == rows_of(path)[:2]


def test_the_tiles_work_from_the_keyboard_alone(site):
    page = site.open(small_tree())
    page.focus("#solve-tile-0-0")
    for key in "Enter", "Tab", "Space", "Space":
        page.keyboard.press(key)
    assert site.board()[0].endswith(":ygbbb")
    expect(page.locator("#solve-tile-0-1")).to_be_focused()


def test_a_word_is_typed_straight_into_the_row_and_an_opener_is_remembered(site):
    tree = small_tree()
    site.open(tree)
    site.press(*"billy", *"gbbbg")  # its first letter is also a colour
    assert site.board() == ["BILLY:gbbbg", "BUMPY:?????"]
    site.tap("Restart")
    site.reload()
    site.sees(ADVICE, "Your opener: BILLY")
    site.tap("My word", *"SPEED")
    expect(site.page.locator("#solve-keyboard")).to_be_visible()  # for Backspace, or Enter
    site.tap("Enter")
    assert site.board() == ["SPEED:?????"]
    site.tap("All grey", "Restart", "#solve-suggested", "All grey", "Restart")
    site.sees(ADVICE, "Your opener: BILLY")  # one game with another word changes nothing
    site.tap("#solve-suggested", "#solve-always", "Restart")
    site.press(*"speedbbbbb")
    site.tap("Restart")
    site.sees(ADVICE, f"Play {tree.root.word.upper()}")


def test_an_own_opener_makes_its_own_promise(site):
    tree = small_tree()
    games = follow_advice([tree], ["jibed"]).values()
    longest = max(len(game["guesses"]) for game in games)
    assert longest != max(map(len, tree.paths()))
    site.open(tree)
    site.press(*"jibed")
    site.sees(f"{ADVICE} .promise", f"Wins by row {longest},")


def test_backspace_takes_back_one_key_and_spares_the_row_above(site):
    site.open(small_tree())
    site.press(*"tarsebbbbb", *"billy", "Backspace")
    assert site.board() == ["TARSE:bbbbb", "BILL:?????"]
    site.press(*["Backspace"] * 7)
    assert site.board() == ["TARSE:bbbbb", "BUMPY:?????"]
    site.press(*"billy", *"gbh", "Backspace", *"bbg")  # a slip among the colours
    assert site.board()[:2] == ["TARSE:bbbbb", "BILLY:gbbbg"]
    site.press("Backspace", *"jumpy")  # a word after one Backspace too many
    assert site.board() == ["TARSE:bbbbb", "BILLY:gbbbg", "JUMPY:?????"]


def test_a_new_word_goes_below_a_coloured_row_but_the_pencil_renames_it(site):
    site.open(small_tree())
    site.press(*"tarsebbbbb", *"billy")
    site.tap("#solve-tile-1-4", "#solve-tile-1-4", "Words left")
    site.sees("#solve-words .word", ["DUMPY", "JUMPY"])
    site.tap("#solve-words li:last-child button")
    assert site.board()[1:] == ["BILLY:bbbbg", "JUMPY:?????"]
    site.tap("#solve-tile-2-0", "#solve-word-2")
    site.press(*"yield")
    site.tap("My word")
    site.press(*"dumpy")
    assert site.board()[1:] == ["BILLY:bbbbg", "YIELD:ybbbb", "DUMPY:?????"]


def test_redo_outlasts_the_switch_and_the_list_of_words(site):
    site.open(small_tree())
    site.press(*"tarsebbbbb")
    before = site.board()
    site.tap("Undo", "Hard", "Words left", "Normal", "Redo")
    assert site.board() == before


def test_when_no_word_fits_the_last_row_is_offered_for_mending(site):
    page = site.open(small_tree())
    site.press(*"rigorygggg")
    expect(page.locator("#solve-new")).to_be_hidden()
    site.tap("Mend the last row", "#solve-tile-0-0", "#solve-tile-0-0", "Next word")
    site.sees(ADVICE, "Play VIGOR")


def test_a_new_day_puts_the_game_away_unless_it_is_under_way(site):
    site.open(small_tree(), before=clock_at("2026-03-14T23:55:00"))
    site.press(*"tarsebbbbb")
    before = site.board()
    site.open(small_tree(), before=clock_at("2026-03-15T00:05:00"))
    assert site.board() == before
    site.open(small_tree(), before=clock_at("2026-03-15T08:00:00"))
    assert site.board() == ["TARSE:?????"]
    site.tap("Undo")
    site.reload()
    assert site.board() == before


def test_a_doubt_is_in_sight_on_the_last_row(site):
    page = site.open(small_tree())
    site.press(*("cacti" + "bbbbb") * 5)
    site.tap("My word", *"SPEEE")
    site.sees("#solve-doubt", "Not in the word list")
    expect(page.locator("#solve-doubt")).to_be_in_viewport(ratio=1)


def test_mending_a_word_keeps_the_pasted_rows_that_wait(site):
    site.open(small_tree())
    path = "speed", "error", "dread"
    site.paste(grid(*(colours(guess, "dread") for guess in path)))
    site.press(*"geese")
    site.tap("#solve-word-0")
    site.press(*"".join(path))
    assert site.board() == rows_of(path)


@pytest.mark.parametrize("link", ["explore/normal:{}", "review/normal/tarse/bumpy"])
def test_a_link_for_another_mode_leaves_the_games_rule_alone(site, link):
    trees = small_tree(), small_tree("hard")
    page = site.open(trees)
    site.tap("#mode-hard")
    site.go(link.format(trees[0].root.word))
    expect(page.locator("#mode-normal")).to_have_attribute("aria-pressed", "true")
    site.reload()
    expect(page.locator("#mode-normal")).to_have_attribute("aria-pressed", "true")
    page.go_back()
    site.sees(ADVICE, "hard mode")
    expect(page.locator("#mode-hard")).to_have_attribute("aria-pressed", "true")
    site.tap(f"#tab-{link.partition('/')[0]}")
    expect(page.locator("#mode-normal")).to_have_attribute("aria-pressed", "true")
    site.tap("#mode-hard")
    assert "/hard" in page.url


def test_solve_here_keeps_the_links_mode_for_that_game_alone(site):
    trees = small_tree(), small_tree("hard")
    page = site.open(trees, f"explore/hard:{trees[1].root.word}")
    site.tap("Solve here")
    site.reload()
    site.sees(ADVICE, "hard mode")
    for target, is_hard in ("#tab-play", "false"), ("#tab-solve", "true"), ("Restart", "false"):
        site.tap(target)
        assert page.get_attribute("#mode-hard", "aria-pressed") == is_hard


def test_a_doubtful_word_is_questioned_but_the_real_game_has_the_last_say(site):
    site.open(small_tree("hard"))
    site.guess("al")
    site.sees("#toasts", "Not enough letters")
    toast, card = (site.page.locator(each).bounding_box() for each in (".toast", ADVICE))
    assert toast["y"] + toast["height"] < card["y"]
    site.press(*"let")
    site.sees(ADVICE, "Not in the word list")
    site.press("Backspace", "y", *"bgbbb")
    site.sees(ADVICE, "Play SLOWS")
    site.press(*"crane")
    site.sees(ADVICE, "2nd letter must be L")
    site.press("Enter")
    assert site.board() == ["ALLEY:bgbbb", "CRANE:?????"]


@pytest.mark.parametrize("count", [1, 2], ids=["no hard tree", "a hard tree"])
def test_hard_mode_gets_only_legal_advice(site, count):
    site.open(shipped()[:count])
    site.press(*"slantybbbg")
    assert suggestion(site) == "curio"
    site.tap("Hard")
    assert not breach(suggestion(site), [("slant", feedback("slant", "moist"))], "hard")


def test_off_the_tree_the_advice_says_when_the_win_is_certain(site):
    site.open(shipped())
    site.press(*"fuzzybbbbb", *"mummybbbbb", *"vividbbbbb")
    site.sees(f"{ADVICE} .promise", "chance of winning by row 6")
    site.press(*"crane", *colours("crane", "trace"))
    site.sees(f"{ADVICE} .promise", "whatever the word")


def test_keys_that_come_while_the_page_thinks_are_kept(site):
    page = site.open(shipped())
    was_thinking = page.evaluate(
        """keys => [...keys].map(key => {
            solve.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
            return solve.ariaBusy;
        }).at(-1)""",
        "fuzzybbbbbbybbb",
    )
    assert was_thinking == "true"
    site.settle()
    assert [row[6:] for row in site.board()] == ["bbbbb", "bybbb", "?????"]


def test_the_board_stays_in_place_whatever_the_likeliest_words(site):
    words = ["mommy", "mummy", "mammy", "crane"]
    page = site.open(naive_tree(load_game(words[:1], words)))
    before = page.locator("#solve-board").bounding_box()["y"]
    page.add_style_tag(content=".chip { letter-spacing: 0.5em }")  # as in a wide font
    assert page.locator(".likeliest .chip").count() == 3
    assert page.locator("#solve-board").bounding_box()["y"] == before


def test_a_game_about_to_be_lost_shows_its_chance_and_then_ends(site):
    site.open(small_tree())
    site.press(*("tarsebbbbb" * 5))
    site.sees(ADVICE, "Play BUMPY")
    site.sees(ADVICE, "31% chance of winning by row 6")  # a third of 0.9 / 0.975
    site.press(*"bgggg", *"ggggg")
    site.sees(ADVICE, "Out of guesses")
    assert len(site.board()) == 6


def test_a_hard_page_says_so_and_warns_of_words_that_take_too_long(site):
    page = site.open(shipped()[1])
    expect(page.locator("#mode-hard")).to_have_attribute("aria-pressed", "true")
    late = sum(shipped()[1].stats["cover"]["histogram"][6:])
    site.sees(ADVICE, "hard mode")
    site.sees(ADVICE, f"This tree loses {late:,} of 14,855 words, but no listed answer.")
    site.press(*"bbbbb")
    site.sees(ADVICE, "others may take over 6 guesses")


def test_each_opener_with_a_tree_follows_its_tree(site):
    game = load_game(["abide", "alley", "bumpy", "catch", "crane", "dumpy"], ["tarse"])
    first, second = naive_tree(game), tree_from(game, "tarse")
    site.open((first, second))
    site.press(*"tarse")
    site.sees(ADVICE, "Play TARSE")
    site.press(*"bbbbb")
    assert suggestion(site) == second.next_word("bbbbb") == "dumpy"


def test_undo_takes_back_a_chosen_word_or_a_correction_and_nothing_else(site):
    site.open(small_tree())
    site.press(*"tarsebbbbb", *"abidebbbbb")
    before = site.board()
    site.tap("Words left")
    expect(site.page.locator("#solve-words button").first).to_be_in_viewport()
    site.tap("#solve-words li:last-child button")
    assert site.board()[-1] == "JUMPY:?????"
    site.tap("Undo")
    assert site.board() == before

    site.tap("Restart")
    site.press(*"rigorygggg")
    site.sees(ADVICE, "No word fits")
    assert site.board("#solve-corrections") == ["RIGOR:bgggg"]
    site.tap("#solve-corrections button")
    site.sees(ADVICE, "Play VIGOR")
    site.tap("Undo")
    assert site.board() == ["RIGOR:ygggg"]


def test_a_half_entered_row_outlasts_a_reload_and_a_mended_row(site):
    site.open(small_tree())
    site.press(*"tarsebbbbb", *"billy")
    site.tap("#solve-tile-1-0")
    site.reload()
    assert site.board() == ["TARSE:bbbbb", "BILLY:ybbbb"]
    site.tap("#solve-tile-0-2", "#solve-word-0")
    site.press(*"crane")
    assert site.board() == ["CRANE:bbybb", "BILLY:ybbbb"]


def test_undo_brings_back_a_game_that_was_replaced(site):
    site.open(small_tree())
    site.press(*"tarsebbbbb")
    before = site.board()
    site.tap("Restart", "Restart")
    site.reload()
    site.tap("Undo")
    assert site.board() == before
    site.tap("Explore", "Solve here")
    assert site.board() != before
    site.page.keyboard.press("ControlOrMeta+z")
    assert site.board() == before
    site.tap("Redo")
    assert len(site.board()) == 1


def test_no_second_tap_or_enter_adds_a_row(site):
    site.open(small_tree())
    site.press(*"tarsebbbbb", "Enter", "Enter")
    assert len(site.board()) == 2
    site.tap("Restart")
    site.double_tap("All grey")
    assert len(site.board()) == 2
    site.tap("Restart")
    site.press(*"rigor")
    site.tap("#solve-tile-0-1", "#solve-tile-0-1")
    site.double_tap("Next word")
    site.press("Enter")
    assert [row[6:] for row in site.board()] == ["bgbbb", "?????"]


def test_a_pasted_grid_asks_for_its_words(site):
    path = "crane", "dread", "elder"
    site.open(small_tree())
    site.paste(f"Wordle 1.210 3/6\n\n{grid(*(colours(word, 'elder') for word in path))}")
    for number, word in enumerate(path, 1):
        site.sees(ADVICE, f"Row {number}: which word?")
        site.press(*word)
    site.sees(ADVICE, "Solved in 3")
    assert site.board() == rows_of(path)


def test_a_phone_pastes_into_a_box_and_goes_on_from_the_rows_on_the_board(site):
    page = site.open(small_tree())
    site.press(*"cranebybby")
    site.tap("Paste")
    for text, problem in {
        grid("bbbbb", "ggggg"): "do not start with the rows on the board",
        grid("bybby", "gggg"): "A row has 4 squares",
        f"Wordle 1,210 3/6\n{grid('bybby', 'ggggg')}": "says 3 rows",
    }.items():
        page.fill("#paste-text", text)
        site.tap("Use these rows")
        site.sees("#paste-problem", problem)
    page.fill("#paste-text", grid("bybby", "ggggg"))
    site.tap("Use these rows")
    site.press(*"elder")
    assert site.board() == ["CRANE:bybby", "ELDER:ggggg"]


def test_a_win_that_the_earlier_rows_rule_out_cannot_be(site):
    site.open(small_tree())
    site.press(*"tarsebbbbb", *"craneggggg")
    site.sees(ADVICE, "That cannot be")
    expect(site.page.locator("#solve-review")).to_be_hidden()


def test_a_word_that_the_tree_does_not_cover_is_still_found(site):
    site.open(small_tree(cover=False))
    site.sees(ADVICE, "At least")
    while (word := suggestion(site)) != "cacti":
        site.press(*colours(word, "cacti"))
    site.sees(ADVICE, "whatever the word")


def test_an_equation_is_typed_and_found_as_people_write_it(site):
    sums = ["10+12=22", "12*9=108", "11+11=22", "48-32=16"]
    page = site.open(naive_tree(load_game(sums, sums)))
    site.press(*"10+12=22")
    assert site.board() == ["10+12=22:????????"]
    site.press(*"22222222")
    site.sees(ADVICE, "Solved in 1")
    site.tap("Explore")
    page.fill("#search-input", "12 × 9 = 108")
    site.tap("Find")
    site.sees("#explore-summary", "12*9=108 takes")
