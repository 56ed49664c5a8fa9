"""What `treegen assist --boards` prints about a position."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from lookup.console import counted
from treegen.cli.advice_report import win_percent
from treegen.cli.tables import LINE_WIDTH, print_table, print_words, print_wrapped, tiles
from treegen.coach.boards.advice import BoardNoFitError
from treegen.coach.boards.results import BoardsAdvice, BoardsSuggestion, BoardState
from treegen.coach.boards.setting import BoardsSetting
from treegen.game.familiar import examples

_BOARDS_NAMED = 4  # beside a suggestion


@dataclass(frozen=True)
class BoardsReport:
    setting: BoardsSetting
    as_json: bool

    def print(self, advice: BoardsAdvice, with_lists: bool = False) -> None:
        """`with_lists` also shows every row, in place of the last alone."""
        if self.as_json:
            fields = asdict(advice)
            for board in fields["boards"]:
                board["words_left"] = len(board["candidates"])
                if not (advice.suggestions or board["won"]):
                    board["candidates"] = []
            self._print_json(fields)
            return
        if with_lists:
            print_wrapped(self.setting.describe())
        for clue in advice.clues if with_lists else advice.clues[-1:]:
            self._print_row(clue)
        if advice.won:
            print(self._ending(len(advice.clues)))
            return
        self._print_boards(advice)
        if advice.suggestions:
            print()
            _print_suggestions(advice.suggestions)
        if text := _verdict(advice):
            print()
            print_wrapped(text)

    def print_every_word(self, advice: BoardsAdvice) -> None:
        for number, board in enumerate(advice.boards, 1):
            if not board.won:
                print(f"Board {number}:")
                print_words(board.candidates, len(board.candidates), "")

    def print_no_fit(self, error: BoardNoFitError) -> None:
        if self.as_json:
            corrections = [each._asdict() for each in error.corrections]
            mending = {"board": error.board, "conflict": error.conflict, "corrections": corrections}
            self._print_json({"boards": [], "suggestions": [], **mending})

    def _print_json(self, fields: dict[str, Any]) -> None:
        print(json.dumps({**fields, "lists": self.setting.describe()}))

    def _print_row(self, clue: str) -> None:
        length = self.setting.game.length
        guess, _, colours = clue.rpartition(":")
        patterns = colours.split(",")
        cells = [tiles(each, each) if each else " " * length for each in patterns]
        per_line = (LINE_WIDTH - length - 3) // (length + 1)
        for start in range(0, len(cells), per_line):
            label = " " * len(guess) if start else guess
            print(f"  {label}  {' '.join(cells[start : start + per_line])}".rstrip())

    def _print_boards(self, advice: BoardsAdvice) -> None:
        still_open = counted(sum(not board.won for board in advice.boards), "board")
        status = f"{still_open} open, {counted(advice.guesses_left, 'guess', 'guesses')} left"
        if not advice.clues:
            print(f"{status}, {counted(len(advice.boards[0].candidates), 'candidate')} on each.")
            return
        print(f"{status}:")
        counts = ["won" if each.won else f"{len(each.candidates):,}" for each in advice.boards]
        number_width, count_width = len(str(len(counts))), max(map(len, counts))
        for number, (board, count) in enumerate(zip(advice.boards, counts, strict=True), 1):
            start = f"  Board {number:{number_width}}  {count:>{count_width}}  "
            words = _words_within(board, LINE_WIDTH - len(start)) if advice.suggestions else ""
            print((start + words).rstrip())
        for number, board in enumerate(advice.boards, 1):
            if not (board.won or board.listed):
                print(f"No listed answer fits board {number}, so it has other accepted words.")

    def _ending(self, turns: int) -> str:
        limit = self.setting.game.max_guesses
        if turns > limit:
            return f"Found every word in {turns}, which is past the limit of {limit}."
        return f"Won all {self.setting.boards} boards in {turns}."


def _words_within(board: BoardState, width: int) -> str:
    words, each = board.candidates, len(board.candidates[0]) + 1
    if len(words) == 1 or len(examples(words, (width + 1) // each)) == len(words):
        return " ".join(words)
    return " ".join([*examples(words, (width - 3) // each), "..."])


def _print_suggestions(suggestions: Sequence[BoardsSuggestion]) -> None:
    columns = {
        "Guess": [each.word + "!" * each.offensive for each in suggestions],
        "May win": [_boards_named(each.may_win) for each in suggestions],
        "Entropy": [f"{each.entropy:.4f}" for each in suggestions],
    }
    if suggestions[0].expected_guesses is not None:
        columns["Guesses"] = [f"{each.expected_guesses:.4f}" for each in suggestions]
    if any(each.win_chance not in (None, 0, 1) for each in suggestions):
        columns["Wins"] = [win_percent(each.win_chance or 0) for each in suggestions]
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    print_table(rows, "<<".ljust(len(columns), ">"))
    if any(each.offensive for each in suggestions):
        print("! marks a word that may offend.")


def _boards_named(numbers: Sequence[int]) -> str:
    if not numbers:
        return "none (probe)"
    if len(numbers) > _BOARDS_NAMED:
        return f"{len(numbers)} boards"
    return f"board{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def _verdict(advice: BoardsAdvice) -> str:
    best = next(iter(advice.suggestions), None)
    if advice.certain:
        play = best.word if best else "the best play"
        return f"A win is certain with {play}, if each answer is among its board's candidates."
    if advice.guesses_left == 0:
        return "No guesses are left, so the game is lost. This advice plays on."
    if best and best.win_chance == 0:
        return "Too few guesses are left to win every board. This advice plays on."
    if advice.certain is False and best and advice.proven:
        chance = win_percent(best.win_chance or 0)
        return f"A win is not certain. {best.word} wins {chance} of the time."
    if advice.certain is False:
        return "A win is not certain."
    return "It is not yet known whether a win is certain."
