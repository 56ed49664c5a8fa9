"""`update HISTORY -o FOLDER`, on a small game, with a server on loopback."""

import json
import ssl
import subprocess
import sys
import threading
import time
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from urllib3.connection import HTTPSConnection

from tests.jobs.long_runs import wait_until
from tests.project.projects import contents, files
from treegen import build, load, load_game, save, verify
from treegen.builder import building
from treegen.builder.days import fetching
from treegen.export.site import SITE_MARKS, site_files
from treegen.project import daily
from treegen.project.renewing import is_current
from treegen.readers import web
from treegen.tree.recipe import read_recipe

ACCEPTED = sorted({*load_game("original").accepted[::160], "saint", "plait", "crane"})
ANSWERS = ACCEPTED[::3]
WORDS = [*ANSWERS[:7], ACCEPTED[1], *ANSWERS[7:12]]
TODAY, KNOWN = 9, 6  # places in WORDS: today's word, and the first that the history lacks
HISTORY, TREE, PAGE = Path("history.csv"), Path("site/daily.tree"), Path("site/index.html")
HARD_TREE, WORKER = Path("site/daily-hard.tree"), Path("site/service-worker.js")
DAYS = Path("site/days.csv")
FIRST_DAY = date.today() - timedelta(TODAY)
real_daily_game = daily.daily_game


def day(number):
    return str(FIRST_DAY + timedelta(number))


def history(words):
    rows = (f"{day(number)},{word}\n" for number, word in enumerate(words) if word)
    return "date,word\n" + "".join(rows)


def fetched():
    return DAYS.read_text().splitlines()[1:] if DAYS.exists() else []


def rows(*numbers):
    return [f"{day(number)},{WORDS[number]}" for number in numbers]


def send(handler, body=b"", status=200, **headers):
    handler.send_response(status)
    for name, value in {"Content_Length": len(body), **headers}.items():
        handler.send_header(name.replace("_", "-"), value)
    handler.end_headers()
    handler.wfile.write(body)


def reply(word, printed):
    return json.dumps({"id": 1, "solution": word, "print_date": printed}).encode()


@pytest.fixture
def server():
    """It knows days to come too. `faults` holds what it does first for a day, in turn."""
    state = SimpleNamespace(asked=[], faults={}, closing=threading.Event())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            number = (date.fromisoformat(self.path[1:11]) - FIRST_DAY).days
            state.asked.append(number)
            if state.faults.get(number):
                state.faults[number].pop(0)(self, state)
            else:
                send(self, reply(WORDS[number].upper(), day(number)))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        state.source = "--source", f"http://127.0.0.1:{running.server_port}/{{date}}.json"
        yield state
        state.closing.set()
        running.shutdown()


@pytest.fixture
def sleeps(monkeypatch):
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=time.monotonic)
    monkeypatch.setattr(web, "time", clock)
    return slept


@pytest.fixture
def update(treegen, monkeypatch, sleeps):
    monkeypatch.setattr(daily, "daily_game", lambda: load_game(ANSWERS, ACCEPTED))
    HISTORY.write_text(history(WORDS[:KNOWN]))
    return lambda *options, code=0: treegen("update", HISTORY, "-o", "site", *options, code=code)


def fitted_game(mode="normal"):
    return load_game(ANSWERS, ACCEPTED, history=HISTORY, mode=mode)


def assert_is_like(path, fresh):
    tree = load(path)
    assert {**tree.recipe, "from": None} == fresh.recipe
    assert tree.stats["weighted_mean"] == fresh.stats["weighted_mean"]


def test_it_writes_the_trees_that_build_makes_and_their_page(update):
    result = json.loads(update("--json").out)
    assert (result["changed"], result["added"]) == (True, [])
    tree = build(fitted_game(), opener="saint")
    hard = build(fitted_game("hard"), opener="plait", aim=6, miss_cost=200)
    assert (TREE.read_bytes(), HARD_TREE.read_bytes()) == (bytes(tree), bytes(hard))
    assert PAGE.read_bytes() == site_files(tree, [hard])["index.html"]
    verify(tree)
    verify(hard)


def test_with_nothing_to_do_it_is_silent_and_touches_nothing(update, server, monkeypatch):
    update(*server.source)
    before, server.asked[:] = files(), []
    monkeypatch.delattr(building, "build")
    assert update(*server.source) == ("", "")
    assert not any(json.loads(update("--json").out).values())
    update("--check")
    assert (files(), server.asked) == (before, [])


@pytest.mark.slow
@pytest.mark.parametrize("path", [TREE, HARD_TREE, PAGE, WORKER], ids=str)
@pytest.mark.parametrize(
    "harm",
    [
        Path.unlink,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-9]),
    ],
    ids=["missing", "empty", "cut short"],
)
def test_only_the_harmed_file_is_written_again(update, path, harm):
    update()
    whole = path.read_bytes()
    harm(path)
    assert json.loads(update("--json").out)["written"] == [path.name]
    assert path.read_bytes() == whole


@pytest.mark.parametrize(
    "words",
    [WORDS[: KNOWN + 1], WORDS[: KNOWN - 1], [ANSWERS[20], *WORDS[1:KNOWN]]],
    ids=["a new day", "a day less", "a corrected row"],
)
def test_another_history_makes_them_all_stale(update, words):
    update()
    HISTORY.write_text(history(words))
    written = json.loads(update("--json").out)["written"]
    assert written == [path.name for path in (TREE, HARD_TREE, PAGE, WORKER)]
    assert read_recipe(load(TREE)).game.chances == fitted_game().chances


def test_the_folders_own_opener_is_kept(update):
    update()
    save(build(fitted_game(), opener="crane"), TREE)
    assert json.loads(update("--json").out)["written"] == [PAGE.name, WORKER.name]
    HISTORY.write_text(history(WORDS[:TODAY]))
    update()
    assert_is_like(TREE, build(fitted_game(), opener="crane"))


def test_so_is_its_aim(update):
    own = {"opener": "crane", "aim": 3, "miss_cost": 7}
    TREE.parent.mkdir()
    save(build(fitted_game(), **own), TREE)
    HISTORY.write_text(history(WORDS[:TODAY]))
    update()
    assert_is_like(TREE, build(fitted_game(), **own))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "mode", "before", "after"),
    [
        (HARD_TREE, "hard", (6, 3000), (6, 3000)),
        (HARD_TREE, "hard", (6, None), (6, None)),
        (HARD_TREE, "hard", (None, None), (6, 200)),
        (TREE, "normal", (6, 3000), (6, 3000)),
    ],
)
def test_an_aim_that_no_default_gives_is_the_owners(update, path, mode, before, after):
    path.parent.mkdir()
    save(build(fitted_game(mode), opener="crane", aim=before[0], miss_cost=before[1]), path)
    update()
    recipe = read_recipe(load(path))
    assert (recipe.opener, recipe.aim, recipe.miss_cost) == (("crane",), *after)
    assert not json.loads(update("--json").out)["changed"]


def test_a_tree_that_cannot_be_renewed_is_named(update, monkeypatch):
    monkeypatch.setattr(daily, "daily_game", lambda: load_game(ANSWERS, ACCEPTED, max_guesses=2))
    assert f"{TREE}: Proven: no tree from saint" in update(code=1).err


@pytest.mark.parametrize("name", [TREE.name, HARD_TREE.name, *SITE_MARKS])
def test_the_users_own_file_stops_it_before_anything_is_fetched_or_written(update, server, name):
    update()
    Path("site", name).write_text("My own work")
    before = files()
    assert f"{name}: treegen did not write it" in update(*server.source, code=2).err
    assert (files(), server.asked) == (before, [])


@pytest.mark.parametrize(
    "make",
    [
        lambda: load("original"),
        lambda: build(fitted_game("hard")),
        lambda: build(load_game(ANSWERS, WORDS, history=HISTORY)),
    ],
    ids=["no chances", "another mode", "other words"],
)
def test_so_does_a_tree_of_another_game(update, make):
    TREE.parent.mkdir()
    save(make(), TREE)
    before = files()
    assert f"{TREE}: it is not a tree of the daily puzzle" in update(code=2).err
    assert files() == before


def test_the_real_game_and_openers_are_those_of_the_shipped_trees(tmp_path):
    game = real_daily_game()
    assert game.answers.words == load_game("nyt").answers.words
    for plan in daily.daily_project(load_game("daily"), "history.csv", tmp_path).trees:
        shipped = load(plan.output.stem)
        assert is_current(plan, shipped)
        assert read_recipe(shipped).game.guesses == game.guesses
        assert shipped.recipe["answers"]["name"] == game.answers.name


def test_the_missing_days_are_added_up_to_yesterday(update, server, sleeps):
    HISTORY.write_text(history([*WORDS[:2], None, *WORDS[3:KNOWN]]))
    before = files()
    assert f"Stale: {DAYS}" in update(*server.source, "--check", code=1).out
    assert (files(), server.asked) == (before, [])
    result = json.loads(update(*server.source, "--json").out)
    assert server.asked == [2, 6, 7, 8]
    assert sleeps == [web.PAUSE] * 3
    assert result["added"] == [WORDS[number] for number in server.asked]
    assert (fetched(), files()[HISTORY.name]) == (rows(2, 6, 7, 8), before[HISTORY.name])
    HISTORY.write_text(history(WORDS[:TODAY]))
    assert read_recipe(load(TREE)).game.chances == fitted_game().chances


def test_the_history_overrules_a_fetched_day(update, server):
    update(*server.source)
    HISTORY.write_text(history([*WORDS[:KNOWN], ANSWERS[20]]))
    update()
    HISTORY.write_text(history([*WORDS[:KNOWN], ANSWERS[20], *WORDS[KNOWN + 1 : TODAY]]))
    assert read_recipe(load(TREE)).game.chances == fitted_game().chances


def test_both_words_of_a_changed_day_outlast_the_fetched_days(update, server):
    second = f"{day(2)},{ANSWERS[20]}\n"
    HISTORY.write_text(HISTORY.read_text() + second)
    update(*server.source)
    HISTORY.write_text(history(WORDS[:TODAY]) + second)
    assert read_recipe(load(TREE)).game.chances == fitted_game().chances


def test_a_released_file_of_days_is_read_however_it_was_saved(update):
    sample = (Path(__file__).parents[1] / "formats/days-v1.csv").read_text()
    HISTORY.write_text("2025-01-01,crane\n")
    DAYS.parent.mkdir()
    DAYS.write_text(sample, "utf-8-sig", newline="\r\n")
    assert "days old: it ends on 2025-01-03" in update().err
    assert load(TREE).recipe["chances"]["last_day"] == "2025-01-03"


def test_an_old_history_is_all_that_an_idle_run_speaks_of(update):
    HISTORY.write_text("2025-01-01,crane\n2025-01-03,saint\n")
    assert "has no word for 1 of the 3 days" in update().err
    out, err = update()
    assert (out, err.count("\n")) == ("", 1) and "days old: it ends on 2025-01-03" in err


def test_a_fetched_day_that_fills_an_old_gap_is_no_mistyped_year(update):
    HISTORY.write_text("2024-01-03,crane\n2024-01-05,crane\n")
    DAYS.parent.mkdir()
    DAYS.write_text("date,word\n2024-01-04,saint\n2025-01-02,plait\n2025-01-03,crane\n")
    assert "Stale" in update("--check", code=1).out
    DAYS.write_text("date,word\n2024-01-04,saints\n")
    assert "'saints' for 2024-01-04" in update(code=2).err


def test_a_history_from_a_url_takes_one_request(update, treegen, server):
    address = server.source[1].replace("{date}.json", f"{day(0)}.csv?token=secret")
    server.faults[0] = [answering(HISTORY.read_text().encode("utf-16")), answering(status=404)]
    treegen("update", address, "-o", "site")
    assert server.asked == [0]
    assert not json.loads(update("--json").out)["changed"]
    error = treegen("update", address, "-o", "site", code=2).err
    assert "status 404" in error and "secret" not in error


def test_a_missing_root_certificate_names_the_fix(update, monkeypatch):
    error = ssl.SSLCertVerificationError()
    error.verify_code, error.verify_message = 20, "unable to get local issuer certificate"
    connect = Mock(side_effect=error)
    monkeypatch.setattr(HTTPSConnection, "connect", connect)
    said = update("--source", "https://127.0.0.1/{date}", code=2).err
    assert "Install Certificates.command" in said
    assert connect.call_count == 1


def answering(*body, **more):
    return lambda handler, state: send(handler, *body, **more)


def silent(handler, state):
    state.closing.wait()


def dripping(handler, state):
    send(handler, Content_Length=10_000)
    while not state.closing.wait(0.02):
        try:
            handler.wfile.write(b" ")
        except OSError:
            return


CUT_SHORT = answering(b'{"solu', Content_Length=99)
FAULTS = {
    "status 404": (answering(status=404), 1),
    "status 500": (answering(status=500), web.ATTEMPTS),
    "status 429": (answering(status=429, Retry_After=3600), 1),
    "redirects to '/": (answering(status=302, Location=f"/{day(TODAY)}.json"), 1),
    "is not JSON": (answering(b"<html>\xff"), 1),
    "lacks a `solution`": (answering(reply(None, day(7))), 1),
    "lacks a `solution` or": (answering(b"[]"), 1),
    "another day": (answering(reply(WORDS[TODAY], day(TODAY))), 1),
    "'qqqqq', which is not accepted": (answering(reply("qqqqq", day(7))), 1),
    "larger than": (answering(reply(WORDS[7], day(7)) + b" " * fetching.MAX_REPLY_BYTES), 1),
    "broke off": (CUT_SHORT, web.ATTEMPTS),
    "no whole reply": (silent, web.ATTEMPTS),
    "no whole reply came": (dripping, web.ATTEMPTS),
}


@pytest.mark.parametrize("message", FAULTS)
def test_after_a_fault_the_days_are_kept_and_the_next_run_goes_on(
    update, server, monkeypatch, message
):
    fault, attempts = FAULTS[message]
    server.faults[7] = [fault] * 9
    with monkeypatch.context() as patch:
        if fault in (silent, dripping):
            HISTORY.write_text(history(WORDS[:7]))
            patch.setattr(web, "TIMEOUT", 0.2)
        error = update(*server.source, code=2).err
    assert message in error
    assert day(7) in error
    wait_until(lambda: server.asked.count(7) >= attempts)  # the client may have given up first
    assert server.asked.count(7) == attempts
    assert contents().keys() <= {HISTORY.name, DAYS.as_posix()}

    server.faults.clear()
    assert json.loads(update(*server.source, "--json").out)["added"] == WORDS[7:TODAY]


def test_a_passing_fault_is_retried_after_the_wait_that_is_asked_for(update, server, sleeps):
    server.faults[KNOWN] = [answering(status=503, Retry_After=7), CUT_SHORT]
    update(*server.source)
    assert sleeps[:2] == [7 + web.PAUSE, 2 * web.PAUSE]
    assert fetched() == rows(6, 7, 8)


@pytest.mark.slow
def test_a_kill_keeps_the_days_so_far(update, server):
    server.faults[7] = [lambda handler, state: running.kill()]
    command = [sys.executable, "-m", "treegen", "update", HISTORY, "-o", "site", *server.source]
    running = subprocess.Popen(command)
    assert running.wait(300) != 0
    assert (fetched(), HISTORY.read_text()) == (rows(6), history(WORDS[:KNOWN]))


def test_a_file_of_days_that_is_the_users_is_left_alone(update, treegen, server):
    DAYS.parent.mkdir()
    DAYS.write_text("My own work")
    assert "treegen did not write it" in update(*server.source, code=2).err
    DAYS.write_text(HISTORY.read_text())
    assert "an input" in treegen("update", DAYS, "-o", "site", *server.source, code=2).err
    assert (server.asked, DAYS.read_text()) == ([], HISTORY.read_text())


@pytest.mark.parametrize(
    "address", ["http://127.0.0.1/today", "{date}.json", "file:///{date}", "http://[/{date}", ""]
)
def test_a_bad_address_is_refused(update, address):
    assert "--source must be" in update("--source", address, code=2).err


def test_bad_places_are_refused(update, treegen, server):
    assert "Give -o a folder" in treegen("update", HISTORY, "-o", HISTORY, code=2).err
    assert "There is no file" in treegen("update", "none.csv", "-o", "site", code=2).err
    assert (list(Path().iterdir()), server.asked) == ([HISTORY], [])
