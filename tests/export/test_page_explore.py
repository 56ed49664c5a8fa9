"""The Explore and Review views, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.export.browser import colours, longest_path, rows_of, shipped, small_tree
from tests.support import naive_tree, random_words
from treegen.game.loading import load_game

pytestmark = pytest.mark.slow

SUMMARY = "#explore-summary"


def search(site, text):
    site.page.fill("#search-input", text)
    site.tap("Find")


def test_each_pattern_has_its_size_and_mean(site):
    tree = small_tree(cover=False)
    page = site.open(tree, "explore")
    turns = {}
    for path in tree.paths():
        turns.setdefault(colours(path[0], path[-1]), []).append(len(path))
    shown = page.eval_on_selector_all(
        "#branch-list a",
        """links => links.map(link =>
            [link.hash, parseInt(link.children[2].textContent), link.children[3].textContent])""",
    )
    assert sorted(shown) == sorted(
        [f"#explore/{row}", len(games), f"{sum(games) / len(games):.2f}"]
        for row, games in turns.items()
    )
    site.sees("#explore-figures .bar", list(map(str, tree.stats["histogram"])))


def test_a_word_is_found_and_each_position_has_a_link(site):
    tree = small_tree()
    page, path = site.open(tree, "explore"), longest_path(tree)
    search(site, f" {path[-1].upper()} ")
    site.sees(SUMMARY, f"takes {len(path)} guesses")
    site.reload()
    assert site.board("#explore-path") == rows_of(path)
    site.tap("#explore-path a:nth-child(2)")
    site.sees(SUMMARY, f"Guess 2: {path[1].upper()}")
    site.tap("Copy link")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.endswith(f"#explore/{colours(path[0], path[-1])}")
    site.tap("Solve here")
    site.sees("#solve-advice", f"Play {path[1].upper()}")
    site.tap("Explore")
    site.sees(SUMMARY, f"Guess 2: {path[1].upper()}")


def test_a_pattern_is_found_by_tapping_or_typing(site):
    tree = small_tree()
    row, child = max(tree.root.children().items())
    page = site.open(tree, "explore")
    for place, colour in enumerate(row):
        site.tap(*[f"#explore-tile-{place}"] * "byg".index(colour))
    site.sees("#explore-reply", f"Then play {child.word.upper()}")
    assert site.board("#branch-list") == [f"{tree.root.word.upper()}:{row}"]
    page.keyboard.type(f"{row}\n")
    site.sees(SUMMARY, f"Guess 2: {child.word.upper()}")


def test_a_failed_search_or_link_says_why_and_stays_in_place(site):
    tree = small_tree(cover=False)
    row, child = next(iter(tree.root.children().items()))
    site.open(tree, f"explore/{row}/%3Cb%3E")
    site.sees("#explore-message", "cannot be read")
    site.sees(SUMMARY, f"Guess 2: {child.word.upper()}")
    for text, message in {
        "bumpt": "BUMPT is not in the word list",
        "cacti": "does not cover",
        "byb": "Type one word",
        "ggggy": "That cannot be",
    }.items():
        search(site, text)
        site.sees("#explore-message", message)
        site.sees(SUMMARY, f"Guess 2: {child.word.upper()}")
    site.tap("Up one guess")
    site.sees(SUMMARY, "Guess 1")


def test_on_the_shipped_trees(site):
    trees = shipped()
    page = site.open(trees, "explore/bbbbb/bybby/ggggg")
    assert trees[0].walk("bbbbb", "bybby").probe
    site.sees("#explore-message", "That cannot be")

    site.go("explore/bbgyy")
    node = trees[0].walk("bbgyy")
    site.sees(SUMMARY, "1 listed answer · average 2.00 · worst 2")
    site.sees(SUMMARY, f"{node.other_count} other words")

    site.go("explore")
    site.tap("#branch-list .more")
    entry = "#branch-list li:nth-child(50) a"
    page.locator(entry).scroll_into_view_if_needed()
    place = page.locator(entry).bounding_box()
    site.double_tap(entry)
    site.sees(SUMMARY, "Guess 2")
    page.go_back()
    site.sees(SUMMARY, "Guess 1")
    site.settle()
    assert page.locator(entry).bounding_box() == place

    site.tap("#tab-play", "#tab-explore")
    assert page.locator(entry).bounding_box() == place
    search(site, "mummy")
    search(site, "mummz")
    expect(page.locator("#explore-message")).to_be_in_viewport()

    site.tap("Hard")
    site.sees(SUMMARY, "Guess 1: PLAIT")
    site.go("explore/normal:slant/bbbbb")
    site.sees(SUMMARY, f"Guess 2: {trees[0].next_word('bbbbb').upper()}")
    expect(page.locator("#mode-normal")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("length", [5, 8])
def test_the_cheat_sheet_has_the_next_words_on_two_sheets_at_most(site, length):
    words = random_words(1, 3000, length, "abcdefg")
    tree = naive_tree(load_game(words, words, max_guesses=20))
    page = site.open(tree, "explore")
    printed = page.pdf(format="A4")
    assert 1 <= len(re.findall(rb"/Type /Page\b", printed)) <= 2
    lines = page.locator("#sheet li > .word").all_text_contents()
    children = tree.root.children()
    patterns = [row.split(":")[1] for row in site.board("#sheet")]
    assert [line.lower() for line in lines] == [children[row].word for row in patterns]
    if length == 5:
        assert patterns == list(children)
    else:
        site.sees("#sheet", f"likeliest {len(patterns)} of {len(children)} patterns")


def test_a_game_is_reviewed_and_shared(site):
    tree = small_tree()
    page = site.open(tree, "review")
    page.fill("#review-guesses", "Tarse, tarse\nBUMPY")
    site.tap("#review-form button")
    assert site.board("#review-report") == rows_of(["tarse", "tarse", "bumpy"])
    wasted = ".review-row:nth-child(3)"
    site.sees(f"{wasted} dd", ["0", "–"])
    site.sees(wasted, "was quicker, by 1.00 guesses")
    site.sees(wasted, "It left 3 listed answers and 1 other word")
    site.sees("#review-result", "estimates")
    report = page.inner_text("#review-report")
    site.tap("Copy link")
    link = page.evaluate("navigator.clipboard.readText()").partition("#")[2]
    assert link == "review/normal/tarse/tarse/bumpy"
    page.evaluate("localStorage.clear()")
    site.open(tree, link)
    assert page.inner_text("#review-report") == report


def test_a_last_guess_that_cannot_win_has_no_skill(site):
    rows = "/".join(f"{word}:{colours(word, 'jumpy')}" for word in ["tarse"] * 5 + ["jibed"])
    site.open(small_tree(), f"review/normal/{rows}")
    site.sees(".review-row:last-child dd >> nth=0", "0")
    site.sees(".review-row:last-child", "BUMPY was safer, by 33%")


def test_a_lost_game_names_its_answer_and_the_guess_that_lost_it(site):
    page = site.open(small_tree(), "review")
    page.fill("#review-guesses", "tarse tarse crane geese bumpy dumpy")
    page.fill("#review-answer", "jumpy")
    site.tap("#review-form button")
    site.sees("#review-report", "The answer was JUMPY. The weakest guess was row 5.")
    site.sees(".review-row.marked", "This gave up a certain win. ABIDE would have kept it.")
    assert site.board(".marked") == ["BUMPY:bgggg"]


def test_a_review_says_what_is_wrong_with_a_game(site):
    page = site.open(small_tree(), "review")
    for text, problem in {
        "": "Enter the words",
        "crane elde": "ELDE is not 5",
        "crane eldet": "ELDET is not in the word list",
        "elder elder": "Guess 1 already won",
        "tarse:bbbbb crane": "That cannot be",
        "⬛⬛⬛⬛⬛": "Give the words",
        "tarse " * 7: "at most 6",
    }.items():
        page.fill("#review-guesses", text)
        page.keyboard.press("Control+Enter")
        site.sees("#review-problem", problem)
    page.fill("#review-guesses", "tarse:bbbbb crane")
    page.fill("#review-answer", "elder")
    page.keyboard.press("Enter")
    site.sees("#review-problem", "TARSE does not get those colours against ELDER")
    page.fill("#review-guesses", "tarse")
    page.keyboard.press("Enter")  # only a new line
    page.keyboard.type("crane")
    site.tap("#review-form button")
    site.sees("#review-report", "Not finished")
    assert page.url.endswith(f"/tarse:{colours('tarse', 'elder')}/crane:bybby/answer:elder")
