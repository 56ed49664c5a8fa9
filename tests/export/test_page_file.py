"""The page as a file and as a site, and the commands that write them."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

import lookup
from lookup.spelling import Spelling
from tests.export.browser import ANSWERS, NOON, Site, clock_at, serving, small_tree
from tests.export.samples import WORDS, sample
from tests.support import naive_tree
from treegen import export_tree, save
from treegen.export import html
from treegen.export.formats import export_site
from treegen.export.page.letters import describe_letters, keyboard_rows
from treegen.game.loading import load_game
from treegen.game.wordlist import WordList

ROOT = Path(__file__).parents[2]


def test_also_adds_trees_to_a_page_or_a_site(treegen):
    trees = small_tree(), small_tree("hard")
    save(trees[0], "a.tree")
    save(trees[1], "b.tree")
    command = "export", "a.tree", "--also", "b.tree", "--format"
    assert treegen(*command, "html").out == export_tree(trees[0], "html", also=trees[1:])
    treegen(*command, "site", "-o", "new/site")
    page = Path("new/site/index.html").read_text("utf-8")
    assert (page.count('"opener":'), page.count('"words":')) == (2, 1)
    icons = json.loads(Path("new/site/manifest.webmanifest").read_text())["icons"]
    for icon in icons:
        height, width, _ = imread(f"new/site/{icon['src']}").shape
        assert icon["sizes"] == f"{width}x{height}"
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--also original --format html", "they accept different words"),
        ("--also longer.tree --format site -o site", "they allow 7 and 6 guesses"),
        ("--also fewer.tree --format html", "they have different answers"),
        ("--also a.tree --format html", "both open with"),
        ("--also longer.tree --format html -o longer.tree", "would replace an input"),
        ("--also a.tree --format c", "--also is for --format html, site and npm"),
        ("--format npm", "Add -o FOLDER"),
        ("--format npm -o coach --name My_Coach", "is no package name"),
        ("--format c --title Mine", "--title is for --format html, site and npm"),
        ("--format html --title=", "--title takes one line"),
        ("--format site", "Add -o FOLDER"),
        ("--format site -o a.tree", "Give -o a folder"),
        ("--format site -o site --depth 2", "--depth is for"),
    ],
)
def test_a_bad_export_is_refused_and_writes_nothing(treegen, arguments, message):
    save(small_tree(), "a.tree")
    save(small_tree(max_guesses=7), "longer.tree")
    save(small_tree("hard", cover=False, answers=f"{ANSWERS} tarse"), "fewer.tree")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in " ".join(treegen("export", "a.tree", *arguments.split(), code=2).err.split())
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_two_full_trees_fit_400_kb():
    assert len(html.render(lookup.load("daily"), [lookup.load("daily-hard")]).encode()) <= 400_000


@pytest.mark.slow
def test_the_site_works_offline_and_takes_a_new_tree_without_losing_a_game(tab, tmp_path):
    export_site([small_tree()], tmp_path / "wordle")
    with tab.context.browser.new_context(has_touch=True) as context:
        context.add_init_script(clock_at(NOON))
        page = context.new_page()
        site = Site(page, tmp_path)
        with serving(tmp_path) as address:
            page.goto(f"{address}wordle/")
            page.wait_for_function("navigator.serviceWorker.controller")
            manifest = context.new_cdp_session(page).send("Page.getAppManifest")
            assert (manifest["url"], manifest["errors"]) == (
                f"{address}wordle/manifest.webmanifest",
                [],
            )
            expect(page.locator("#update-notice")).to_be_hidden()
            site.press(*"tarsebbbbb")
            site.tap("#tab-play", "Random", "Give up", "Show the word", "#results-new")
            site.guess("tarse")
            site.press(*"cr")
            in_play = site.board("#play-board")
            export_site([small_tree(answers=f"{ANSWERS} lumpy")], tmp_path / "wordle")
            site.reload()
            with page.expect_navigation():
                page.get_by_role("button", name="Reload").click()
        # The server has gone.
        for name in "index.html", "?source=home":
            page.goto(f"{address}wordle/{name}")
            site.sees("#solve-advice", "4 listed answers")
            assert site.board()[0] == "TARSE:bbbbb"
        site.tap("#tab-play")
        assert site.board("#play-board") == in_play
        assert (len(in_play), site.statistics()[0]) == (2, "1")
        assert len(page.evaluate("caches.keys()")) == 1


@pytest.mark.slow
def test_a_stale_page_is_never_cached_under_a_new_version(tab, tmp_path):
    export_site([small_tree()], tmp_path)
    stale = (tmp_path / "index.html").read_bytes()
    install = """async () => {
        const worker = (await (await navigator.serviceWorker.ready).update()).installing;
        while (!["activated", "redundant"].includes(worker.state)) {
            await new Promise(resolve => worker.onstatechange = resolve);
        }
        const page = await (await fetch("index.html")).text();
        return [worker.state, page.includes("<title>New")];
    }"""
    with tab.context.browser.new_context() as context, serving(tmp_path) as address:
        page = context.new_page()
        page.add_init_script("navigator.storage.persist = async () => window.asked = true")
        page.goto(address)
        page.wait_for_function("navigator.serviceWorker.controller && window.asked")
        export_site([small_tree()], tmp_path, title="New")
        fresh = (tmp_path / "index.html").read_bytes()
        for served, outcome in (stale, ["redundant", False]), (fresh, ["activated", True]):
            (tmp_path / "index.html").write_bytes(served)
            assert page.evaluate(install) == outcome


def test_the_page_has_its_title_its_language_and_the_credit(site):
    words = ["ılıki", "kilim"]
    title = "</title><b>Kelime & $game"
    turkish = naive_tree(load_game(words, words, language="tr"))
    page = site.open_text(export_tree(turkish, "html", title=title), "solve")
    assert (page.title(), page.text_content("h1")) == (title, title)
    assert page.evaluate("[document.documentElement.lang, document.body.lang]") == ["tr", "en"]
    assert page.text_content("#help .credit") == ""
    site.open_text((ROOT / "build/index.html").read_text("utf-8"), "solve")
    site.sees("#help .credit", "CC BY-SA 4.0")
    assert page.locator("#settings .credit a[href*=creativecommons]").count() == 1


def test_without_scripts_the_page_tells_an_iphone_what_to_do(tab):
    with tab.context.browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((ROOT / "build/index.html").as_uri())
        notice = page.locator("noscript p")
        assert notice.is_visible()
        assert re.search("iPhone.*hosted copy", notice.inner_text())


def test_the_same_tree_gives_the_same_page_in_any_process(run, tmp_path):
    tree = sample("german")[1]
    (tmp_path / "a.tree").write_bytes(bytes(tree))
    run("treegen", "export", "a.tree", "--format", "html", "-o", "a.html")
    assert (tmp_path / "a.html").read_text("utf-8") == html.render(tree)


@pytest.mark.parametrize("name", WORDS)
def test_the_keyboard_holds_each_letter_once(name):
    alphabet = sample(name)[1].alphabet
    assert sorted("".join(keyboard_rows(alphabet))) == list(alphabet)


def test_keys_and_capitals_come_from_the_spelling():
    turkish = describe_letters("iıs", Spelling("tr"))
    assert turkish["capitals"] == {"i": "İ", "ı": "I", "s": "S"}
    greek = describe_letters("ßςσ", Spelling())
    assert greek["capitals"] == {"ß": "ẞ", "ς": "ς", "σ": "Σ"}
    assert greek["lastLetters"] == {"Σ": "ς"}
    assert "É" in describe_letters("e", Spelling(fold=True))["keys"]["e"]
    assert describe_letters("e", Spelling())["keys"] == {"e": "Ee"}


def test_markup_in_words_and_list_names_stays_text(site):
    words = ("</script>", "<!--<b>&'", '"><img/x>', "${a}$game", "&lt;&amp;")
    name = "</title></script><img src=x onerror=alert(1)>\"'&amp;$script"
    game = load_game(["aaaaaaaaa"])
    listed = WordList(name, tuple(sorted(words)))
    page = site.open(naive_tree(replace(game, answers=listed, guesses=listed)), "explore")
    assert page.title() == f"Wordle tree: {name}"
    site.sees("#explore-figures", name)
    site.tap("The words here")
    site.sees("#explore-lists .word", [word.upper() for word in listed.words])
    assert page.locator("img, #explore b").count() == 0
