"""Starting from a picture or a shared message, and hints by steps."""

import base64
import json

import pytest
from playwright.sync_api import expect

from tests.export.browser import Site, serving, small_tree
from tests.export.drawn_boards import draw_screen
from treegen import feedback
from treegen.export.site import site_files

pytestmark = pytest.mark.slow

ADVICE = "#solve-advice"
ROWS = [(word, feedback(word, "elder")) for word in ("crane", "dread", "elder")]
SHOWN = [f"{word.upper()}:{colours}" for word, colours in ROWS]
SEND = """([kind, text]) => {
    const carrier = new DataTransfer();
    const bytes = Uint8Array.from(atob(text), (each) => each.charCodeAt());
    carrier.items.add(new File([bytes], "a.png", { type: "image/png" }));
    const options = { bubbles: true, dataTransfer: carrier, clipboardData: carrier };
    const Kind = kind === "drop" ? DragEvent : ClipboardEvent;
    document.activeElement.dispatchEvent(new Kind(kind, options));
}"""


def saved(picture, folder):
    picture.save(folder / "shot.png")
    return folder / "shot.png"


def encoded(file):
    return base64.b64encode(file.read_bytes()).decode()


def test_a_chosen_picture_is_mended_and_then_solved(site, tmp_path):
    page = site.open(small_tree())
    with page.expect_file_chooser() as choice:
        site.tap("Picture")
    choice.value.set_files(saved(draw_screen(ROWS[:2], cover=(-0.2, -0.2, 5.1, 0.97)), tmp_path))
    site.sees("#picture-rows", "Check row 1")
    site.tap("Use this game")
    site.sees("#picture-problem", "Give row 1 a word")
    page.get_by_label("The word in row 1", exact=True).fill("Crane")
    site.tap("#picture-tile-0-1", "#picture-tile-0-4", "Use this game")
    assert site.board()[:2] == SHOWN[:2]
    site.tap("Undo")
    assert SHOWN[1] not in site.board()


def test_a_picture_is_pasted_or_dropped_into_a_review(site, tmp_path):
    page = site.open(small_tree(), "review")
    page.evaluate(SEND, ["drop", base64.b64encode(b"no picture").decode()])
    site.sees("#picture-status", "cannot open that file")
    page.evaluate(SEND, ["drop", encoded(saved(draw_screen([]), tmp_path))])
    site.sees("#picture-status", "No played rows")
    site.tap("Close")
    page.focus("#review-guesses")
    page.evaluate(SEND, ["paste", encoded(saved(draw_screen(ROWS, "dark"), tmp_path))])
    site.tap("Use this game")
    assert page.url.endswith("#review/normal/crane/dread/elder")


def test_hints_come_by_steps_for_each_row(site):
    page = site.open(small_tree())
    site.tap("Words left")
    site.press(*"cranebybby")
    word = page.locator(f"{ADVICE} h2 .word").inner_text()
    site.tap("Settings", "#settings [name=hide]", "Close")
    site.reload()
    site.sees(ADVICE, "a win is certain")
    expect(page.locator("#solve .word:visible")).to_have_count(0)
    assert site.board() == SHOWN[:1]

    site.tap("Show a letter")
    letter = page.locator("#solve .word:visible").inner_text()
    assert len(letter) == 1 and letter in word and letter not in "CRANE"
    site.tap("Show the word")
    site.sees(ADVICE, f"Play {word}")

    site.press(*"dread", *ROWS[1][1])
    assert site.board() == SHOWN[:2]
    expect(page.locator("#solve .word:visible")).to_have_count(0)
    site.tap("#solve-tile-2-0")
    site.sees(ADVICE, "Type your word")
    site.tap("Cancel", "Words left")
    site.sees("#solve-words", "ELDER")


def test_pasted_rows_are_merged_and_questioned(site):
    site.open(small_tree())
    site.press(*"cranebybby", *"dread", *ROWS[1][1])
    site.paste(SHOWN[1])
    site.sees("#toasts", "on the board")
    site.paste(f"{SHOWN[1]}\nCCCCC:bbbbb")
    site.sees(ADVICE, "Not in the word list")
    site.press("Enter")
    site.paste("Wordle 9 4/6\n⬛🟨⬛⬛🟨\n" + ROWS[1][1] + "\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩")
    site.tap(f"{ADVICE} .chip")
    assert site.board()[:3] == [*SHOWN[:2], "CCCCC:bbbbb"]
    site.sees(ADVICE, "Solved in 4")


def test_the_installed_site_takes_what_is_shared_with_it(tab, tmp_path):
    files = site_files(small_tree())
    for name, contents in files.items():
        (tmp_path / name).write_bytes(contents)
    target = json.loads(files["manifest.webmanifest"])["share_target"]
    form = """({ action, method, enctype, params }) => document.body.insertAdjacentHTML("beforeend",
        `<form id=sharing action=${action} method=${method} enctype=${enctype}>
        <input name=${params.text}><input type=file name=${params.files[0].name}></form>`)"""
    with tab.context.browser.new_context(has_touch=True) as context:
        page = context.new_page()
        site = Site(page, tmp_path)
        with serving(tmp_path) as address:
            page.goto(address)
            page.wait_for_function("navigator.serviceWorker.controller")

        def share(text="", picture=()):
            page.evaluate(form, target)
            page.locator("#sharing input").first.fill(text)
            page.locator("#sharing input").last.set_input_files(picture)
            with page.expect_navigation():
                page.evaluate("sharing.submit()")

        share(text="⬛🟨⬛⬛🟨 CRANE")
        site.sees("#solve-board", "CRANE")
        share(picture=saved(draw_screen(ROWS), tmp_path))
        site.tap("Use this game")
        assert site.board() == SHOWN
        assert page.evaluate("caches.match('share')") is None
