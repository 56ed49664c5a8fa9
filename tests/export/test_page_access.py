"""axe-core on each view and dialog in each theme, and the layout on small screens, in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.export.browser import small_tree
from tests.support import naive_tree, random_words
from treegen.game.loading import load_game

pytestmark = pytest.mark.slow

RUN_AXE = "axe.run({ resultTypes: ['violations'] }).then(results => results.violations)"
OVERFLOWS = """() => {
    const view = document.querySelector(".view:not([hidden])");
    const parts = [...document.querySelectorAll("header *"), ...view.querySelectorAll("*")];
    return parts.filter(part => {
        const { left, right } = part.getBoundingClientRect();
        const limit = part.parentElement.closest(".card")?.getBoundingClientRect().right;
        return part.checkVisibility() && (left < 0 || right > (limit ?? innerWidth));
    }).map(part => part.outerHTML.slice(0, 80));
}"""


def each_screen(site, with_dialogs):
    """Leads the page through its screens, and yields the name of each."""
    site.press(*"alleybgybb")
    site.sees("#solve-advice", "No word fits")
    yield "corrections"
    site.tap("Restart", "#solve-suggested", "#solve-tile-0-0", "Words left")
    yield "solve"
    site.tap("#tab-play")
    site.guess("dread", "error")
    site.tap("Hint")
    yield "play"
    site.tap("Dismiss the hint", "Give up")
    if with_dialogs:
        yield "giving up"
    site.tap("Show the word")
    yield "results"
    site.tap("#results-review")
    yield "review"
    site.tap("#tab-explore", "The words here")
    yield "explore"
    if with_dialogs:
        for screen, taps in {
            "review form": ["#tab-review", "Edit"],
            "typing": ["#tab-solve", "My word"],
            "paste": ["Cancel", "Paste"],
            "help": ["Close", "Help"],
            "settings": ["Close", "Settings"],
        }.items():
            site.tap(*taps)
            yield screen


@pytest.mark.parametrize("theme", ["dark", "light", "contrast"])
def test_axe_finds_nothing(site, theme):
    page = site.play(small_tree(), "elder")
    page.evaluate(Axe().axe_script)
    site.tap("#tab-solve", "Settings", f"#settings [value={theme}]", "Close")
    findings = [
        (screen, violation["id"], node["html"], node["failureSummary"])
        for screen in each_screen(site, with_dialogs=theme == "light")
        for violation in page.evaluate(RUN_AXE)
        for node in violation["nodes"]
    ]
    assert findings == []


def test_high_contrast_marks_the_colours_in_every_view(site):
    page = site.play(small_tree(), "elder")
    site.guess("error", "elder")
    marks = """tiles => [...new Set(tiles.map(tile =>
        tile.dataset.state + getComputedStyle(tile, "::after").content))].sort()"""
    coloured = ".tile:is([data-state=green], [data-state=grey])"
    assert page.eval_on_selector_all(f"#play {coloured}", marks) == ["greennone", "greynone"]
    page.evaluate("document.querySelector('[value=contrast]').click()")
    for tap, place in [
        ("#play-stats", "#results"),
        ("#results-review", "#review"),
        ("#tab-explore", "#branch-list"),
    ]:
        site.tap(tap)
        assert page.eval_on_selector_all(f"{place} {coloured}", marks) == ['green""', "greynone"]


@pytest.mark.parametrize("length", [5, 6, 7, 12])
def test_nothing_overflows_the_narrowest_phone(site, length):
    words = random_words(length, 40, length, "mwoq")
    site.page.set_viewport_size({"width": 320, "height": 568})
    page = site.open(naive_tree(load_game(words, words, max_guesses=12)))
    for link in "explore", "play", f"review/{words[0]}/{words[1]}", "solve":
        site.go(link)
        assert page.evaluate(OVERFLOWS) == [], link


@pytest.mark.parametrize(
    ("width", "height", "text"),
    [(568, 320, 100), (320, 568, 100), (667, 320, 150), (360, 640, 150), (260, 480, 100)],
)
def test_the_controls_fit_the_screen(site, width, height, text):
    site.page.set_viewport_size({"width": width, "height": height})
    page = site.open(small_tree(), "play")
    page.add_style_tag(content=f"html {{ font-size: {text}% }}")

    def check(*selectors):
        assert page.evaluate(OVERFLOWS) == []
        for selector in selectors:
            box = page.locator(selector).bounding_box()
            assert 0 <= box["y"] <= height - box["height"], selector

    check("#play-tools", "#play-board", "#keyboard")
    site.tap("#play-hint")
    check("#hint", "#keyboard")
    site.tap("#hint-dismiss", "#play-give-up", "#give-up-confirm")
    check("#results-actions")
    site.go("solve")
    check("#solve-going", "#solve-tools", ".line.current")
    site.press(*"cactibbbbb" * 5)
    check("#solve-going", ".line.current")
    site.tap("#solve-own")
    check(".editing", "#solve-keyboard")
    for link in "explore/bbbbb", "review/tarse/bumpy":
        site.go(link)
        check()
