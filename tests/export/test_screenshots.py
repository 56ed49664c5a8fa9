"""`readScreenshot`, on drawn boards. tests/benchmarks/screenshots.py takes real ones."""

import random

import pytest
from PIL import Image, ImageFilter

import lookup
from tests.export.browser import small_tree
from tests.export.drawn_boards import THEMES, as_jpeg, draw_screen, read_pictures
from tests.export.modules import run_library
from treegen import feedback, load_game


def played(*words, answer=None):
    return [(word, feedback(word, answer or words[-1])) for word in words]


WON = played("crane", "moist", "quack", "jumbo")
GOING = played("waltz", "vixen", "fudgy", answer="weigh")
LOST = played("eerie", "match", "batch", "latch", "patch", "hatch", answer="watch")
ALL_GREY_LAST = played("crane", "build", answer="roast")


def sure(rows):
    return [{"word": word, "colours": colours, "sure": True} for word, colours in rows]


def flags(rows):
    return rows and [row["sure"] for row in rows]


@pytest.fixture
def read(tmp_path):
    return lambda *pictures: read_pictures([lookup.load("original")], pictures, tmp_path)


def test_every_theme_and_stage_of_a_game_is_read(read):
    cases = [(draw_screen(WON, theme), WON) for theme in THEMES] + [
        (as_jpeg(draw_screen(LOST, "dark", width=200), 60), LOST),
        (draw_screen(GOING, typed="wei", radius=8), GOING),
        (draw_screen(GOING, "dark", typed="weigh"), GOING),
        (draw_screen(ALL_GREY_LAST).crop((28, 148, 362, 280)), ALL_GREY_LAST),
    ]
    assert read(*(picture for picture, _ in cases)) == [sure(rows) for _, rows in cases]


def test_a_doubtful_row_is_kept_and_is_not_sure(read):
    part, whole, cut, unlisted, unfilled, impossible, colourless, nothing = read(
        draw_screen(WON, cover=(1.5, -0.2, 3.5, 0.5)),
        draw_screen(WON, "dark", cover=(-0.2, -0.2, 5.1, 0.97)),
        draw_screen(WON).crop((0, 190, 390, 844)),
        draw_screen([("xqzvk", "bbbbb"), *WON]),
        draw_screen(ALL_GREY_LAST, "unfilled"),
        draw_screen([("crane", "gbbbb"), ("moist", "gbbbb")]),
        draw_screen(WON).convert("L"),
        draw_screen(WON).crop((0, 570, 390, 844)),  # the keyboard
    )
    assert part == [{**sure(WON)[0], "sure": False}, *sure(WON[1:])]
    assert flags(whole) == flags(cut) == [False, True, True, True]
    assert whole[0]["word"] == "?????"
    assert unlisted == [{"word": "xqzvk", "colours": "bbbbb", "sure": False}, *sure(WON)]
    assert flags(unfilled) == [True, False]
    assert flags(impossible) == [False, False]
    assert flags(colourless) == [False] * 4
    assert nothing is None


def test_a_picture_with_no_words_on_tiles_gives_null(read):
    squares = draw_screen([("     ", colours) for _, colours in WON]).crop((0, 100, 390, 570))
    noise = Image.frombytes("RGB", (99, 99), random.Random(1).randbytes(3 * 99 * 99))
    assert read(squares, noise, draw_screen([]), Image.new("RGBA", (1, 1))) == [None] * 4


def test_pixels_of_the_wrong_size_are_refused():
    attempt = """pictures => pictures.map(picture => {
        try { wordle.readScreenshot(picture) } catch (error) { return String(error) }
    })"""
    pictures = [None, "shot.png", {"data": [0, 0, 0], "width": 1, "height": 1}]
    for refusal in run_library([small_tree()], attempt, pictures):
        assert refusal.startswith("RangeError: Cannot read the picture")


@pytest.mark.slow
def test_a_spoilt_picture_is_never_sure_and_wrong(read):
    dice, answers = random.Random(7), load_game("original").answers.words
    games = [played(*dice.sample(answers, dice.randint(3, 6))) for _ in range(30)]
    pictures = []
    for rows in games:
        left, top = dice.uniform(-1, 4), dice.uniform(-0.5, 3)
        cover = (left, top, left + dice.uniform(1, 3), top + dice.uniform(0.3, 0.9))
        picture = draw_screen(rows, dice.choice([*THEMES]), dice.randint(200, 400), cover=cover)
        blurred = picture.filter(ImageFilter.GaussianBlur(dice.uniform(0, 0.7)))
        pictures.append(as_jpeg(blurred, dice.randint(40, 95)))
    for rows, seen in zip(games, read(*pictures), strict=True):
        assert len(seen) >= len(rows)
        assert all(
            row == right for row, right in zip(seen, sure(rows), strict=False) if row["sure"]
        )
        assert not any(flags(seen)[len(rows) :])
