"""The page's size and speed, beside their targets. Exits 1 if one is missed.

python -m tests.benchmarks.page [TREE]...
"""

import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

import lookup
from lookup.patterns import to_text
from tests.export.browser import PHONE, Site, colours, launched
from treegen.export import html
from treegen.game.rules import feedback
from treegen.tree.recipe import read_recipe

THROTTLE = 4
RUNS = 5

# A key press, through to the layout that it causes.
TIME_MOVE = """row => {
    const press = key => document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key, bubbles: true }));
    [...row.slice(0, -1)].forEach(press);
    document.body.offsetHeight;
    const start = performance.now();
    press(row.at(-1));
    document.body.offsetHeight;
    return performance.now() - start;
}"""

# From the last colour to the suggestion, and the longest wait of a timer meanwhile.
TIME_HINT = """row => new Promise(resolve => {
    const entering = (TIME_MOVE)(row);
    const start = performance.now() - entering;
    let last = start, stall = 0;
    (function poll() {
        const now = performance.now();
        [stall, last] = [Math.max(stall, now - last), now];
        const thinking = document.getElementById("solve-advice").textContent.includes("Thinking");
        if (thinking) setTimeout(poll);
        else resolve([now - start, stall]);
    })();
})""".replace("TIME_MOVE", TIME_MOVE)


def fresh_site(chromium, folder, throttle):
    page = chromium.new_context(viewport=PHONE).new_page()
    # Starts the tab's process, which is the browser's cost and not the page's.
    (folder / "empty.html").write_text("<p>Empty")
    page.goto((folder / "empty.html").as_uri())
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": throttle})
    return Site(page, folder)


def ready_ms(site, tree, view):
    """From the start of navigation until the view is laid out and takes input."""
    mark = "addEventListener('DOMContentLoaded', () => { document.body.offsetHeight;"
    page = site.open(tree, view, f"{mark} window.readyAt = performance.now() }})")
    return page.evaluate("readyAt")


def empty_page_ms(site, _):
    site.page.reload()
    return site.page.evaluate("performance.getEntriesByType('navigation')[0].domComplete")


def slowest_move_ms(site, tree):
    path = max(tree.paths(), key=len)
    page = site.open(tree)
    page.wait_for_timeout(300)
    return max(page.evaluate(TIME_MOVE, colours(guess, path[-1])) for guess in path)


def hint_ms(site, tree, word, row):
    page = site.open(tree)
    site.own_word(word)
    return page.evaluate(TIME_HINT, row)


def worst_row(tree):
    """The opening row that leaves the most answers, among words with the fewest common letters."""
    game = read_recipe(tree).game
    answers = game.answers.words
    holders = Counter(letter for word in answers for letter in set(word))
    poor = sorted(game.accepted, key=lambda word: sum(holders[letter] for letter in set(word)))
    size, word, pattern = max(
        (size, word, pattern)
        for word in poor[:100]
        for pattern, size in Counter(feedback(word, answer) for answer in answers).items()
    )
    return word, to_text(pattern, tree.length), size


def measure(chromium, folder, tree):
    """Yields a label, a figure and its target, if it has one. Each run has a new, cold tab."""

    def runs(throttle, function, *arguments):
        for _ in range(RUNS):
            site = fresh_site(chromium, folder, throttle)
            yield function(site, tree, *arguments)
            site.page.context.close()

    yield "Size, KB", len(html.render(tree).encode()) / 1024, 250
    yield "An empty page, throttled, ms", statistics.median(runs(THROTTLE, empty_page_ms)), None
    for view in "solve", "play", "explore":
        yield (
            f"Ready in {view}, throttled, ms",
            statistics.median(runs(THROTTLE, ready_ms, view)),
            300,
        )
    yield (
        "Slowest move of a game on the tree, ms",
        statistics.median(runs(1, slowest_move_ms)),
        16.7,
    )
    word, row, size = worst_row(tree)
    totals, stalls = zip(*runs(THROTTLE, hint_ms, word, row), strict=True)
    yield f"Hint after {word}:{row} ({size:,} left), throttled, ms", statistics.median(totals), 1000
    yield "Longest stall during that hint, ms", statistics.median(stalls), None


def main(names):
    missed = False
    with launched() as chromium, tempfile.TemporaryDirectory() as folder:
        for name in names:
            print(f"{name}: medians of {RUNS} runs; throttled is {THROTTLE} times slower")
            for label, figure, target in measure(chromium, Path(folder), lookup.load(name)):
                over = target is not None and figure > target
                verdict = f"target {target}{', MISSED' * over}" if target else ""
                print(f"  {label:<56}{figure:8.1f}  {verdict}")
                missed |= over
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["nyt", "nyt-hard"]))
