"""Measures `readScreenshot` on labelled pictures, and exits with 1 if it misses a target.

python -m tests.benchmarks.screenshots FOLDER     FOLDER holds the pictures and labels.json
python -m tests.benchmarks.screenshots --time     a phone's screen, in Chromium at 4x slowdown
"""

import json
import sys
import tempfile
from pathlib import Path
from statistics import median

from PIL import Image
from playwright.sync_api import sync_playwright

import lookup
from tests.export.browser import installed
from tests.export.drawn_boards import draw_screen, read_pictures
from treegen import feedback
from treegen.export import html

TIMED_READING = """() => {
    const started = {};
    addEventListener("change", () => (started.at = performance.now()), true);
    window.taken = new Promise((resolve) => {
        const rows = document.getElementById("picture-rows");
        new MutationObserver(() => rows.children.length && resolve(performance.now() - started.at))
            .observe(rows, { childList: true });
    });
}"""


def accuracy(folder):
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    pictures = (Image.open(folder / label["file"]) for label in labels)
    with tempfile.TemporaryDirectory() as scratch:
        readings = read_pictures([lookup.load("daily")], pictures, scratch)
    right = {"boards": [], "Times boards": [], "pictures with no board": []}
    sure_and_wrong = dropped = unsure = 0
    for label, seen in zip(labels, readings, strict=True):
        rows = [[row["word"], row["colours"]] for row in seen or []]
        is_right = rows == label["rows"] if label["rows"] else seen is None
        right["boards" if label["rows"] else "pictures with no board"].append(is_right)
        if label["kind"] == "times":
            right["Times boards"].append(is_right)
        flags = [row["sure"] for row in seen or []]
        sure_and_wrong += sum(
            flag and [rows[at]] != label["rows"][at : at + 1] for at, flag in enumerate(flags)
        )
        dropped += max(len(label["rows"]) - len(rows), 0)
        unsure += flags.count(False)
        if not is_right or not all(flags):
            print(label["file"], "right, with doubt:" if is_right else "wrong:", seen)
    for kind, results in right.items():
        print(f"{sum(results)} of {len(results)} {kind} wholly right")
    print(f"Of {sum(len(label['rows']) for label in labels)} rows:", end=" ")
    print(f"{sure_and_wrong} sure and wrong, {dropped} dropped, {unsure} not sure")
    targets = zip(right.values(), (0.9, 0.95, 1), strict=True)
    is_met = all(sum(results) >= share * len(results) for results, share in targets)
    return is_met and not sure_and_wrong and not dropped


def speed():
    """From choosing the file to its rows, in a fresh page each time, so decoding counts too."""
    words = "crane", "moist", "quack", "fudgy", "waltz", "jumbo"
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        shot, file = Path(scratch, "shot.png"), Path(scratch, "page.html")
        draw_screen([(word, feedback(word, "jumbo")) for word in words], "dark", 1170).save(shot)
        file.write_text(html.render(lookup.load("daily")), "utf-8")
        browser = playwright.chromium.launch(executable_path=installed("chromium"))
        times = [timed(browser, file, shot, slowdown=4)[0] for _ in range(5)]
        work = [timed(browser, file, shot, slowdown=1)[1] for _ in range(3)]
    print(f"1170x2532 at 4x slowdown: median {median(times)} ms of {times}")
    print(f"The page's thread at full speed: median {median(work)} ms of processor time")
    return median(times) <= 1000


def timed(browser, file, shot, slowdown):
    """Milliseconds on the clock, and of the processor."""
    with browser.new_page() as page:
        page.goto(file.as_uri())
        page.wait_for_timeout(1500)
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")
        session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})

        def thread_time():
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(1000 * each["value"] for each in metrics if each["name"] == "ThreadTime")

        page.evaluate(TIMED_READING)
        field = page.wait_for_selector("#picture-file", state="attached")
        before = thread_time()
        field.set_input_files(shot)
        return round(page.evaluate("taken")), round(thread_time() - before)


if __name__ == "__main__":
    sys.exit(not (speed() if sys.argv[1] == "--time" else accuracy(Path(sys.argv[1]))))
