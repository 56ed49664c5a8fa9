"""`treegen absurdle`."""

import json
from dataclasses import asdict, replace
from typing import Annotated

from typer import Argument, Option

from lookup.console import counted, warn
from treegen.cli.options import GameOptions, JsonFlag
from treegen.cli.progress import print_notes, showing_progress
from treegen.cli.tables import print_table, tiles
from treegen.coach.absurdle.winning import AbsurdleWin, absurdle
from treegen.game.builtin import ABSURDLE
from treegen.game.game import Game


def command(
    game: GameOptions,
    words: Annotated[
        list[str] | None, Argument(metavar="[WORD]...", help="The guesses already played.")
    ] = None,
    target: Annotated[
        str | None, Option(metavar="WORD", help="Challenge mode: force the host to this answer.")
    ] = None,
    prove: Annotated[
        bool, Option("--prove", help="Search to the end, however long that takes.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find the shortest win at Absurdle, whose host keeps as many answers as it can.

    The lists are Absurdle's own unless --answers gives others.

    Absurdle has no limit on guesses, so there is none here unless --max-guesses sets one.

    Example: treegen absurdle terns
    """
    loaded = _load(game, target)
    print_notes(loaded)
    with showing_progress() as progress:
        win = absurdle(
            loaded,
            words or (),
            target=target,
            within=game.max_guesses,
            prove=prove,
            progress=progress,
        )
    lists = loaded.describe()
    if game.max_guesses is None:
        lists = lists.replace(f", within {loaded.max_guesses}.", ".")
    if as_json:
        print(json.dumps({**asdict(win), "game": lists}, indent=2))
        return
    rows = [
        [tiles(guess, pattern), pattern, "won" if turn == len(win.guesses) else f"{left:,} left"]
        for turn, (guess, pattern, left) in enumerate(
            zip(win.guesses, win.patterns, win.candidates, strict=True), 1
        )
    ]
    print_table(rows, "<<>")
    print(f"\n{_verdict(win, target is not None)}\n{lists}")


def _load(options: GameOptions, target: str | None) -> Game:
    if options.answers is not None:
        return options.load()
    game = replace(options, answers=ABSURDLE).load()
    word = game.spelling.normalise((target or "").strip())
    if target and word not in game.answers.words:
        times = replace(options, answers="nyt").load()
        if word in times.answers.words:
            warn(f"{word} is not one of Absurdle's answers, so this game uses the Times's lists.")
            return times
    return game


def _verdict(win: AbsurdleWin, has_target: bool) -> str:
    length = counted(len(win.guesses), "guess", "guesses")
    if win.played == len(win.guesses):
        return f"You won in {length}."
    result = f"Forces {win.guesses[-1]} in {length}" if has_target else f"Wins in {length}"
    if not win.proven:
        return f"{result}. A shorter game may exist: --prove searches to the end."
    after = f" after {', '.join(win.guesses[: win.played])}" if win.played else ""
    return f"{result}, proven shortest{after}."
