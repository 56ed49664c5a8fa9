"""The page's size and speed, beside their targets. Exits 1 if one is missed.

python -m tests.benchmarks.page [TREE]... [--against PAGE]

The trees share one page. PAGE is an earlier release's file, and the new one must be ready as soon.
`page_advice.py` measures how good the advice is.
"""

import argparse
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

import lookup
from lookup.patterns import to_text
from tests.export.browser import IS_IDLE, PHONE, Site, colours, launched, page_text
from treegen.game.rules import feedback
from treegen.tree.recipe import read_recipe

THROTTLE = 4
RUNS = 5
PAIRS = 15
OPENERS = "adieu", "audio", "stare", "crane"

# From the last key of a row to the advice on the screen, and the longest wait of a timer meanwhile.
TIME_ROW = """keys => new Promise(resolve => {
    const press = key => document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key, bubbles: true }));
    [...keys.slice(0, -1)].forEach(press);
    document.body.offsetHeight;
    const start = performance.now();
    press(keys.at(-1));
    let last = start, stall = 0;
    (function poll() {
        document.body.offsetHeight;
        const now = performance.now();
        [stall, last] = [Math.max(stall, now - last), now];
        if (IS_IDLE) resolve([now - start, stall]);
        else setTimeout(poll);
    })();
})""".replace("IS_IDLE", IS_IDLE)


def fresh_site(chromium, folder, throttle):
    page = chromium.new_context(viewport=PHONE, has_touch=True).new_page()
    # Starts the tab's process, which is the browser's cost and not the page's.
    (folder / "empty.html").write_text("<p>Empty")
    page.goto((folder / "empty.html").as_uri())
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": throttle})
    return Site(page, folder)


def ready_ms(site, text, view):
    """From the start of navigation until the view is laid out and takes input."""
    mark = "addEventListener('DOMContentLoaded', () => { document.body.offsetHeight;"
    page = site.open_text(text, view, f"{mark} window.readyAt = performance.now() }})")
    return page.evaluate("readyAt")


def empty_page_ms(site):
    site.page.reload()
    return site.page.evaluate("performance.getEntriesByType('navigation')[0].domComplete")


def slowest_move_ms(site, trees):
    path = max(trees[0].paths(), key=len)
    page = site.open(trees)
    return max(page.evaluate(TIME_ROW, colours(guess, path[-1]))[0] for guess in path)


def advice_ms(site, trees, mode, word, row):
    page = site.open(trees)
    site.tap(f"#mode-{mode}")
    site.press(*word, "Enter")
    return page.evaluate(TIME_ROW, row)


def advice_cpu_ms(site, trees, mode, word, row):
    """The main thread's processor time, which other work on the machine disturbs far less."""
    page = site.open(trees)
    site.tap(f"#mode-{mode}")
    site.press(*word, *row[:-1])
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(1000 * each["value"] for each in metrics if each["name"] == "ThreadTime")

    start = spent()
    page.evaluate(TIME_ROW, row[-1])
    return spent() - start


def largest_bucket(word, accepted):
    pattern, size = Counter(feedback(word, other) for other in accepted).most_common(1)[0]
    return size, word, to_text(pattern, len(word))


def hardest_rows(game):
    """The row that leaves the most words: after a popular opener, and after one of rare letters."""
    holders = Counter(letter for word in game.accepted for letter in set(word))
    poor = sorted(game.accepted, key=lambda word: sum(holders[letter] for letter in set(word)))
    for words in [word for word in OPENERS if word in game.accepted], poor[:20]:
        if words:
            yield max(largest_bucket(word, game.accepted) for word in words)


def measure(chromium, folder, trees, earlier):
    """Yields a label, a figure and its target, if it has one. Each run has a new, cold tab."""

    def run(throttle, function, *arguments):
        site = fresh_site(chromium, folder, throttle)
        with site.page.context:
            return function(site, *arguments)

    def runs(*arguments):
        return [run(*arguments) for _ in range(RUNS)]

    median, text = statistics.median, page_text(trees)
    yield "Size, KB", len(text.encode()) / 1000, 400
    yield "An empty page, throttled, ms", median(runs(THROTTLE, empty_page_ms)), None
    for view in "solve", "play", "review", "explore":
        yield f"Ready in {view}, throttled, ms", median(runs(THROTTLE, ready_ms, text, view)), None
        if earlier and f'id="{view}"' in earlier:
            # The two pages take turns, so that other work on the machine slows both alike.
            ratios = [
                run(THROTTLE, ready_ms, text, view) / run(THROTTLE, ready_ms, earlier, view)
                for _ in range(PAIRS)
            ]
            yield f"  As a share of the earlier page's, {PAIRS} pairs, %", 100 * median(ratios), 100
    yield "Slowest move of a game on the tree, ms", median(runs(1, slowest_move_ms, trees)), None
    for size, word, row in hardest_rows(read_recipe(trees[0]).game):
        for mode in dict.fromkeys(tree.recipe["mode"] for tree in trees):
            totals, stalls = zip(*runs(THROTTLE, advice_ms, trees, mode, word, row), strict=True)
            label = f"Advice after {word}:{row} ({size:,} left), {mode}, throttled, ms"
            yield label, median(totals), 1000
            yield "  Longest stall meanwhile, ms", median(stalls), None
            spent = median(runs(1, advice_cpu_ms, trees, mode, word, row))
            yield f"  Processor time unthrottled, times {THROTTLE}, ms", THROTTLE * spent, None


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("trees", nargs="*", default=["daily", "daily-hard"])
    parser.add_argument("--against", type=Path)
    options = parser.parse_args()
    names, earlier = options.trees, options.against and options.against.read_text("utf-8")
    trees, missed = tuple(map(lookup.load, names)), False
    print(f"{' and '.join(names)}: medians of {RUNS} runs; throttled is {THROTTLE} times slower")
    with launched() as chromium, tempfile.TemporaryDirectory() as folder:
        for label, figure, target in measure(chromium, Path(folder), trees, earlier):
            over = target is not None and figure > target
            verdict = f"target {target}{', MISSED' * over}" if target else ""
            print(f"  {label:<64}{figure:8.1f}  {verdict}", flush=True)
            missed |= over
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
