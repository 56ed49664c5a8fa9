"""`treegen review`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lookup import InputError, NoResultError
from lookup.console import counted
from treegen.cli.options import HistoryGameOptions, JsonFlag, SearchOptions
from treegen.cli.progress import print_notes, showing_progress
from treegen.cli.tables import print_table, print_words, print_wrapped, tiles
from treegen.game.game import Game
from treegen.readers.textfile import read_text

if TYPE_CHECKING:
    from treegen.coach.reviewing import Review

_GRID_BYTES = 1 << 16
_WORDS_SHOWN = 130


def command(
    game: HistoryGameOptions,
    search: SearchOptions,
    words: Annotated[
        list[str] | None, Argument(metavar="[WORD]...", help="The guesses, in order.")
    ] = None,
    answer: Annotated[
        str | None, Option(metavar="WORD", help="The answer. Default: the last word.")
    ] = None,
    grid: Annotated[
        str | None,
        Option(metavar="FILE", help="A share grid, or - to paste it: list each row's words."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Judge each turn of a game: what it cost against the best move, and its luck.

    Example: treegen review crane moist --answer hoist
    """
    loaded = game.load()
    print_notes(loaded)
    if grid is not None:
        if len(given := [*(words or ()), *([] if answer is None else [answer])]) != 1:
            raise InputError("--grid takes the answer and no other word: add --answer WORD alone.")
        _show_grid(loaded, read_text(grid, _GRID_BYTES), given[0], as_json)
        return
    from treegen.coach.reviewing import review

    options = search.given()
    with showing_progress():
        result = review(loaded, " ".join(words or ()), answer, **options)
    strategy = options.get("strategy", "optimal")
    if as_json:
        print(json.dumps({**asdict(result), "strategy": strategy, "lists": loaded.describe()}))
    else:
        _print_review(loaded, result, strategy)


def _print_review(game: Game, review: "Review", strategy: str) -> None:
    print_wrapped(game.describe())
    if not (review.listed or game.chances):
        print_wrapped(f"{review.answer} is not a listed answer, so it was added to the list.")
    rows = [["Turn", "Guess", "Pattern", "Before", "After", "Best", "Cost", "Luck"]]
    remarks = []
    for number, turn in enumerate(review.turns, 1):
        counts = f"{turn.before:,}", f"{turn.after:,}"
        cost = f"{'' if turn.exact else '~'}{turn.cost:z.3f}"
        guess = tiles(turn.guess, turn.pattern)
        rows.append(
            [str(number), guess, turn.pattern, *counts, turn.best, cost, f"{turn.luck:+z.3f}"]
        )
        if turn.breach:
            breaks = "would break hard" if game.mode == "normal" else f"breaks {game.mode}"
            remarks.append(f"Turn {number}: {turn.guess} {breaks} mode: {turn.breach}.")
        if turn.risky:
            risk = "gave up a certain win" if turn.exact else "may have given up a certain win"
            remarks.append(f"Turn {number}: {turn.guess} {risk}, which {turn.best} kept.")
    print()
    print_table(rows, "><<>><>>")
    print()
    for remark in remarks:
        print_wrapped(remark)
    print_wrapped(_outcome(game, review))
    print(f"Cost {review.cost:z.3f}: expected guesses given away against the {strategy} strategy.")
    print(f"Luck {review.luck:+z.3f}: expected guesses saved by kinder patterns than the average.")
    if not all(turn.exact for turn in review.turns):
        print("~ The search was narrowed, so a better move may exist.")


def _outcome(game: Game, review: "Review") -> str:
    turns, last = len(review.turns), review.turns[-1]
    if review.won:
        return f"Won in {turns}."
    if last.guess == review.answer:
        return f"Found in {turns}, past the limit of {game.max_guesses}."
    state = "Lost" if turns >= game.max_guesses else "Not yet won"
    return f"{state}, with {counted(last.after, 'candidate')} left; the answer is {review.answer}."


def _show_grid(game: Game, grid: str, answer: str, as_json: bool) -> None:
    from treegen.coach.grids import review_grid

    rows = review_grid(game, grid, answer)
    if as_json:
        listed = [{**row._asdict(), "words": row.answers + row.others} for row in rows]
        fields = {"answer": game.accepted_word(answer), "rows": listed, "lists": game.describe()}
        print(json.dumps(fields))
    else:
        print_wrapped(game.describe())
        for number, (pattern, answers, others) in enumerate(rows, 1):
            counts = f"{counted(len(answers), 'answer')}, then {counted(len(others), 'other word')}"
            print(f"\nRow {number}, {tiles(pattern, pattern)}: {counts}")
            for words in filter(None, (answers, others)):
                print_words(words, _WORDS_SHOWN, "--json has all")
    for number, row in enumerate(rows, 1):
        if not (row.answers or row.others):
            raise NoResultError(
                f"No accepted word gives row {number}, {row.pattern}, when the answer is {answer}. "
                "Check the answer, and that the grid is from its day."
            )
