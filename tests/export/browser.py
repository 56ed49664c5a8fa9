"""Opens exported pages in Chromium, from file://. The page's tests and benchmark share this."""

import shutil
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

import lookup
from lookup.patterns import to_text
from tests.support import naive_paths, naive_tree
from treegen.export import html
from treegen.game.loading import load_game
from treegen.game.rules import feedback
from treegen.tree.assemble import assemble
from treegen.tree.recipe import Recipe, read_recipe

PHONE = {"width": 390, "height": 720}
NOON = "2026-03-14T12:00:00"
IS_IDLE = "!document.querySelector(':is(.view:not([hidden]), dialog[open] *)[aria-busy=true]')"

ANSWERS = (
    "abide alley bumpy catch crane dread dumpy elder jumpy pagle slows those vigor wield yield"
)
OTHERS = "added billy cacti error geese jibed rigor speed tarse"


@cache
def small_tree(mode="normal", cover=True, answers=ANSWERS, max_guesses=6):
    game = load_game(answers.split(), OTHERS.split(), mode=mode, max_guesses=max_guesses)
    return naive_tree(game, cover_within=max_guesses if cover else None)


@cache
def shipped():
    """The two full trees of the first release's pages."""
    return lookup.load("nyt"), lookup.load("nyt-hard")


def tree_from(game, opener):
    """A tree for the answers of `game` that opens with a word that is none of them."""
    buckets = defaultdict(list)
    for word in game.answers.words:
        buckets[feedback(opener, word)].append(word)
    paths = [path for words in buckets.values() for path in naive_paths(words, (opener,))]
    return assemble(paths, Recipe(game, "imported"))


@cache
def page_text(trees):
    return html.render(trees[0], trees[1:])


def colours(guess, answer):
    return to_text(feedback(guess, answer), len(guess))


def path_to(tree, answer):
    return next(path for path in tree.paths() if path[-1] == answer)


def longest_path(tree):
    return max(tree.paths(answers_only=True), key=len)


def rows_of(path):
    """A game as `Site.board` gives it."""
    return [f"{guess.upper()}:{colours(guess, path[-1])}" for guess in path]


def installed(*names):
    """The path of the first of some programs that is installed. Without one, the test skips."""
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip(f"{names[0]} is not installed")
    return program


@contextmanager
def launched():
    program = installed("chromium", "chromium-browser", "chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def serving(folder):
    """Yields the address of `folder` on loopback. Browsers can cache nothing from it."""

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Site:
    """What a player does on the page, and what they see there."""

    def __init__(self, page, folder):
        self.page = page
        self.folder = folder

    def open(self, trees, view="solve", before=""):
        """`trees` is a tree or a tuple of them. `before` is a script to run ahead of the page's."""
        text = page_text(trees if isinstance(trees, tuple) else (trees,))
        return self.open_text(text, view, before)

    def open_text(self, text, view, before=""):
        file = self.folder / f"{len(list(self.folder.iterdir()))}.html"
        script = before if "Date =" in before else clock_at(NOON) + before  # no test meets midnight
        file.write_text(text.replace("<body>", f"<body><script>{script}</script>", 1), "utf-8")
        self.page.goto(f"{file.as_uri()}#{view}")
        self.settle()
        return self.page

    def play(self, tree, answer, before=""):
        """Opens a random game, whose word is `answer`."""
        return self.open(tree, "play/random", random_word_is(tree, answer) + before)

    def statistics(self):
        """Played, won, win rate, best try, current and longest streak."""
        self.page.evaluate("document.getElementById('play-stats').click()")
        figures = self.page.locator("#results dd").all_inner_texts()
        self.page.keyboard.press("Escape")
        return figures

    def settle(self):
        self.page.wait_for_function(IS_IDLE, polling=5)

    def reload(self):
        self.page.reload()
        self.settle()

    def go(self, link):
        """Follows a link inside the page."""
        self.page.evaluate(
            """link => new Promise(resolve => {
                addEventListener("hashchange", () => setTimeout(resolve), { once: true });
                location.hash = link;
            })""",
            link,
        )
        self.settle()

    def tap(self, *targets):
        """Taps controls, each given by its selector, or else by its name."""
        for target in targets:
            self._end_double_tap()
            self._control(target).tap()
            self.settle()

    def double_tap(self, target):
        """The two taps carry their own times, so a busy machine cannot pull them apart."""
        self._end_double_tap()
        self._control(target).scroll_into_view_if_needed()
        box, start = self._control(target).bounding_box(), time.time()
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        session = self.page.context.new_cdp_session(self.page)
        for step, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
            click = {"button": "left", "clickCount": 1 + step // 2, "timestamp": start + step / 50}
            session.send("Input.dispatchMouseEvent", {"type": kind, **place, **click})
        session.detach()
        self.settle()

    def _control(self, target):
        if target.startswith("#"):
            return self.page.locator(target).first
        named = (
            self.page.get_by_role(role, name=target, exact=True) for role in ("button", "link")
        )
        return next(named).or_(next(named)).last

    def _end_double_tap(self):
        """A tap far away does at once what half a second's pause would."""
        self.page.evaluate(
            "document.body.dispatchEvent(new MouseEvent('click', { detail: 1, clientX: -99 }))"
        )

    def press(self, *keys):
        """Any keyboard's keys, where Playwright's own are those of a US keyboard."""
        self.page.evaluate(
            """keys => keys.forEach(key => document.activeElement.dispatchEvent(
                new KeyboardEvent("keydown", { key, bubbles: true })))""",
            keys,
        )
        self.settle()

    def guess(self, *words):
        self.press(*(key for word in words for key in [*word, "Enter"]))

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+v")
        self.settle()

    def board(self, selector="#solve-board"):
        """The rows that hold letters, as CRANE:bybbg; a tile with no colour yet is `?`."""
        return self.page.eval_on_selector_all(
            f"{selector} .tiles",
            """rows => rows.filter(row => row.textContent).map(row => row.textContent + ":" +
                [...row.children]
                    .map(tile => ({ grey: "b", yellow: "y", green: "g" })[tile.dataset.state])
                    .map(colour => colour ?? "?").join(""))""",
        )

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)


def clock_at(moment):
    """A script for `Site.open` that stops the calendar, and leaves timers running."""
    return f"Date = class extends Date {{ constructor() {{ super('{moment}') }} }};"


def random_word_is(tree, answer):
    """A script for `Site.open` that loads the dice."""
    never_play = read_recipe(tree).never_play
    barred = never_play.words if never_play else ()
    answers = [word for word in tree.root.candidates() if word not in barred]
    return f"Math.random = () => {(answers.index(answer) + 0.5) / len(answers)};"
