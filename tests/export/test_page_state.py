"""What the page saves, and Undo, Redo and reloading after anything at all, in Chromium."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

import lookup
from tests.export.browser import ANSWERS, IS_IDLE, NOON, OTHERS, clock_at, small_tree
from treegen.export.page.contents import page_fields

pytestmark = pytest.mark.slow

BOARD = "#play-board"
FORMATS = Path(__file__).parents[1] / "formats"


def sample_records(version):
    return json.loads((FORMATS / f"page-storage-v{version}.json").read_text("utf-8"))


def storing(records):
    """A script for `Site.open` that empties the storage, and puts `records` in."""
    texts = {key: json.dumps(value) for key, value in records.items()}
    return f"localStorage.clear(); Object.assign(localStorage, {json.dumps(texts)});"


@pytest.mark.parametrize("version", [1, 2])
def test_stored_games_open_even_after_a_rebuild(site, version):
    before = clock_at(NOON) + storing(sample_records(version))
    for tree in small_tree(), small_tree(answers=f"{ANSWERS} gizmo", cover=False):
        page = site.open(tree, "play", before)
        assert page.get_attribute("html", "data-theme") == "contrast"
        assert site.board(BOARD) == ["TARSE:bbbbb"]
        assert site.statistics() == ["8", "7", "88%", "2", "3", "4"]
        site.tap("Daily")
        assert site.board(BOARD) == ["CRANE:bybby", "ELDER:ggggg"]
        site.tap("Solve")
        site.sees("#solve-advice", "Play VIGOR")
    site.open(tree, "play/daily", clock_at("2026-03-15T00:00:01"))
    assert site.board(BOARD) == []
    assert site.statistics()[0] == "8"


def test_version_2_keeps_the_history_the_opener_and_the_review(site):
    site.open(small_tree(), "solve", clock_at(NOON) + storing(sample_records(2)))
    site.tap("Redo")
    site.sees("#solve-advice", "Your opener: RIGOR")
    site.tap("Review")
    assert site.board("#review-report") == ["CRANE:bybby", "ELDER:ggggg"]


@pytest.mark.parametrize(("old", "new"), [("nyt", "daily"), ("nyt-hard", "nyt-hard")])
def test_the_shipped_pages_take_over_the_games_of_the_first_release(site, old, new):
    _, record = sample_records(1).values()
    tree = lookup.load(old)
    record |= {"sketch": page_fields([tree])["sketch"]}
    record["random"]["hard"] = True
    key = f"wordle-tree:game:nyt:5:{tree.recipe['mode']}:6:74d09617"
    page = site.open(lookup.load(new), "play", storing({key: record}))
    assert site.board(BOARD) == ["TARSE:bbbbb"]
    assert site.statistics()[0] == "8"
    expect(page.locator("#mode-hard")).to_have_attribute("aria-pressed", "true")
    site.guess("jumpy")
    assert page.evaluate("key => JSON.parse(localStorage[key])", key) == record


def test_an_export_of_nyt_hard_has_the_games_of_the_former_hard_page(site, treegen, tmp_path):
    _, record = sample_records(2).values()
    record |= {"mode": "hard"}
    key = "wordle-tree:state:nyt:5:hard:6:74d09617"  # as build/hard.html wrote it
    treegen("export", "nyt-hard", "--also", "daily", "--format", "html", "-o", "hard.html")
    site.open_text((tmp_path / "hard.html").read_text("utf-8"), "play", storing({key: record}))
    assert site.board(BOARD) == ["TARSE:bbbbb"]
    assert site.statistics()[0] == "8"


def test_each_game_has_its_own_statistics(site):
    site.play(small_tree(), "crane")
    site.guess("crane")
    for other in small_tree("hard"), small_tree(answers="crane balsa gizmo emoji"):
        site.open(other, "play")
        assert site.statistics()[0] == "0"
    site.open(small_tree(), "play")
    assert site.statistics()[0] == "1"


DAMAGED_PARTS = {
    "playing": 7,
    "mode": [],
    "stats": {"wins": [-1], "lost": "x"},
    "solve": [None, {"word": 3}],
    "daily": {"answer": "crane", "guesses": "crane"},
    "random": {"answer": "zzzzz", "guesses": [], "hints": 0},
    "review": {"guesses": 5},
}
DAMAGED_HISTORIES = {
    name: {"past": [part], "now": part, "future": []} for name, part in DAMAGED_PARTS.items()
}


def damaged(version, parts):
    _, key = sample_records(version)
    return storing({key: {"version": version, **parts}, "wordle-tree:settings": {"theme": "</a>"}})


@pytest.mark.parametrize(
    ("trouble", "notice"),
    [
        (
            "Object.defineProperty(window, 'localStorage', { get() { throw Error('blocked') } });",
            "will not be saved",
        ),
        ("Storage.prototype.setItem = () => { throw Error('full') };", "will not be saved"),
        ('Storage.prototype.getItem = () => \'{"version": 1, "sta\';', None),
        (damaged(1, DAMAGED_PARTS), None),
        (damaged(2, DAMAGED_PARTS), None),
        (damaged(2, DAMAGED_HISTORIES), None),
        (
            "Storage.prototype.getItem = () => '{\"version\": 3}';"
            "Storage.prototype.setItem = () => console.error('overwrote a newer version');",
            "A newer version",
        ),
    ],
    ids=["blocked", "full", "cut short", "damaged 1", "damaged 2", "damaged steps", "newer"],
)
def test_trouble_with_storage_does_not_stop_play(site, trouble, notice):
    page = site.play(small_tree(), "crane", trouble)
    site.guess("bumpy", "crane")
    assert site.board(BOARD) == ["BUMPY:bbbbb", "CRANE:ggggg"]
    if notice:
        site.sees("#storage-notice", notice)
    else:
        expect(page.locator("#storage-notice")).to_be_hidden()
    site.tap("#tab-review", "#tab-solve")
    site.sees("#solve-advice", "Play")


# Takes random actions, and after each one tries Undo and Redo. Gives the faults that it found.
MONKEY = """async ({ draws, texts }) => {
    const idle = async () => { do await new Promise(r => setTimeout(r)); while (!(IS_IDLE)) };
    const pick = (items) => items[Math.floor(draws.pop() * items.length)];
    const view = () => document.querySelector(".view:not([hidden])");
    const click = async (id) => { document.getElementById(id).click(); await idle() };
    const send = (event) => view().dispatchEvent(event);
    const press = (key) => send(new KeyboardEvent("keydown", { key, bubbles: true }));
    const paste = (text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        send(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    };
    const fill = (text) => {
        const field = view().querySelector("textarea, input");
        if (!field?.checkVisibility()) return;
        field.value = text;
        field.dispatchEvent(new Event("input"));
    };
    const tap = (selector) => {
        const holder = document.querySelector("dialog[open]") ?? view();
        const controls = [...holder.querySelectorAll(selector)];
        pick(controls.filter(control => control.checkVisibility()))?.click();
    };
    const closeDialog = () => document.querySelector("dialog[open]")?.close();
    const keysOf = (text) => [...text, "Enter"].map(key => () => press(key));
    const moves = [
        () => [() => tap("button:not(#explore-print, .more), a"), () => tap("dialog button")],
        () => [() => tap(".button:not(#explore-print, .more), .chip, .entry, .icon-button")],
        () => [() => press(pick([..."bygbygcrane.2", "Enter", "Backspace", "Escape"]))],
        () => keysOf(pick(texts.slice(0, 8))),
        () => [() => paste(pick(texts)), () => fill(pick(texts))],
        () => [() => document.getElementById(pick(["undo", "undo", "redo"])).click()],
    ];
    // What Undo must not take back: the switch, a hint or a guess in Play, a change of view, and
    // opening a list of words.
    const place = () => [view().id, view().id === "play" && location.hash,
        view().querySelector("[aria-expanded]")?.ariaExpanded].join();
    const faults = [];
    let undone = 0;
    while (draws.length > 20) {
        const move = pick(moves);
        if (draws.pop() < 0.05) await click(pick(["mode-normal", "mode-hard"]));
        for (const action of move()) {
            const [before, start] = [look(), place()];
            action();
            await idle();
            await idle();
            const after = look();
            const canUndo = document.getElementById("undo").ariaDisabled === "false";
            const isFinal = !canUndo && view().id === "play";
            if (move === moves.at(-1) || after === before || place() !== start || isFinal) continue;
            await click("undo");
            if (look() !== before) faults.push(["undo", before, look()]);
            await click("redo");
            if (look() !== after) faults.push(["redo", after, look()]);
            undone++;
        }
        closeDialog();
    }
    return { faults, undone };
}""".replace("IS_IDLE", IS_IDLE)

LOOK = """window.look = () => {
    const view = document.querySelector(".view:not([hidden])");
    const tiles = [...view.querySelectorAll(".tile")].filter(tile => tile.checkVisibility());
    const fields = [...view.querySelectorAll("#review-form :is(textarea, input)")];
    const mode = document.querySelector("#modes [aria-pressed=true]").id;
    return JSON.stringify([location.hash, mode, view.innerText, fields.map(field => field.value),
        tiles.map(tile => tile.dataset.state[2] + (tile.dataset.cursor ?? "")).join("")]);
};"""


@pytest.mark.parametrize("view", ["solve", "play", "review", "explore"])
def test_after_random_actions_undo_goes_back_and_a_reload_changes_nothing(site, view):
    rng = random.Random(view)
    words = rng.sample(f"{ANSWERS} {OTHERS}".split(), 6)
    grids = ["⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩", "⬛🟨⬛⬛", "Wordle 1 1/6 🟩🟩🟩🟩🟩", "tarse:bbbbb"]
    texts = [*words, "bbbbb", "bybby", *grids, " ".join(words[:3]), "<b>"]
    dice = "let seed = 1; Math.random = () => (seed = seed * 48271 % 2147483647) / 2147483647;"
    page = site.open((small_tree(), small_tree("hard")), view, LOOK + dice + clock_at(NOON))
    undone = 0
    for _ in range(5):
        site.tap(f"#tab-{view}")
        draws = [rng.random() for _ in range(70)]
        result = page.evaluate(MONKEY, {"draws": draws, "texts": texts})
        assert result["faults"] == []
        undone += result["undone"]
        before = page.evaluate("look()")
        site.reload()
        assert page.evaluate("look()") == before
    assert undone >= 5
