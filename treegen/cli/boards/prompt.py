"""`treegen assist --boards` as a game at the prompt."""

from collections.abc import Callable, Sequence

from lookup import ClueError, WordleError
from lookup.console import warn
from lookup.patterns import Pattern, to_text
from lookup.prompt import COMMANDS, on_terminal, typed_lines
from treegen.cli.assist_prompt import NO_TOP_WORD
from treegen.cli.boards.advice_report import BoardsReport
from treegen.coach.boards.advice import BoardNoFitError, fitting_words
from treegen.coach.boards.clues import (
    SharedRow,
    read_clues,
    read_pattern,
    rows_by_board,
    split_clue,
)
from treegen.coach.boards.results import BoardsAdvice
from treegen.game.rules import feedback

_HELP = (
    "Press Enter to play the top word, or type your own. Then type its colours on\n"
    "each open board: b grey, y yellow, g green. Enter takes those in brackets.\n"
    "Also: undo, fix BOARD ROW COLOURS, list, new, help, quit."
)


class BoardsPrompt:
    """Asks for a word, then for its colours on each open board. A line may answer several."""

    def __init__(
        self, advice: BoardsAdvice, advise: Callable[..., BoardsAdvice], report: BoardsReport
    ) -> None:
        self._advice, self._advise, self._report = advice, advise, report
        self._setting, self._game = report.setting, report.setting.game
        self._word: str | None = None  # played, and waiting for its colours
        self._patterns: dict[int, Pattern] = {}  # by board, those typed so far

    def play(self) -> None:
        """Until the win, `quit` or the end of input."""
        if on_terminal():
            warn(f"\n{_HELP}")
        lines = typed_lines(self._question)
        while not self._advice.won and (line := next(lines, None)) is not None:
            try:
                self._obey(line)
            except BoardNoFitError as error:
                warn(str(error))
                if any(each.turn <= len(self._advice.clues) for each in error.corrections):
                    warn(f"To change an earlier row, type: fix {error.board} ROW COLOURS")
            except WordleError as error:
                warn(str(error))

    def _obey(self, line: str) -> None:
        """In a game of four letters, `undo:` plays the word undo."""
        command, words = COMMANDS.get(line.lower()), line.lower().split()
        if command == "help":
            warn(_HELP)
        elif command == "list":
            self._report.print_every_word(self._advice)
        elif command == "new":
            self._go_to([])
        elif command == "undo":
            self._undo()
        elif words[:1] == ["fix"] and (self._game.length != len("fix") or len(words) == 4):
            self._fix(words[1:])
        elif line:
            self._read(line)
        elif not self._word:
            self._word = self._top_word()
        elif expected := self._expected_colours():
            self._take(self._word, [expected])

    def _undo(self) -> None:
        """Take back one board's colours, or else the word, or else the last row."""
        if self._patterns:
            self._patterns.popitem()
        elif self._word:
            self._word = None
        elif self._advice.clues:
            self._go_to(self._advice.clues[:-1])
        else:
            warn("There is nothing to undo.")

    def _fix(self, arguments: Sequence[str]) -> None:
        """Change one board's colours in an earlier row, and keep all else that was typed."""
        played = list(self._played())
        places = {
            (str(board + 1), str(turn + 1)): (board, turn)
            for board, rows in enumerate(rows_by_board(played, self._setting.boards))
            for turn in range(len(rows))
        }
        if len(arguments) != 3 or (arguments[0], arguments[1]) not in places:
            raise ClueError(
                "Give a board, a row that was played on it, and the right colours, as in: "
                f"fix 2 1 {'b' * self._game.length}"
            )
        board, turn = places[arguments[0], arguments[1]]
        guess, patterns = played[turn].guess, list(played[turn].patterns)
        patterns[board] = read_pattern(self._game, arguments[2], board, guess)
        played[turn] = SharedRow(guess, tuple(patterns))
        word, typed = self._word, self._patterns
        self._go_to([row.as_clue() for row in played])
        self._word, self._patterns = word, {each: typed[each] for each in typed if each != board}
        if not self._waiting():  # the change won the one board that was waiting
            self._word, self._patterns = None, {}

    def _read(self, line: str) -> None:
        typed = self._game.spelling.normalise(line)
        if typed in self._game.accepted and not self._word:  # in Primel, 10211 is also colours
            self._word = typed
            return
        try:
            word, colours = split_clue(self._game, line)
        except ClueError:
            if not self._word:
                raise
            word, colours = None, [line]
        if word and not colours and word not in self._game.accepted and ":" not in line:
            raise ClueError(
                f"{line!r} is neither an accepted word nor colours (b grey, y yellow, g green).\n"
                f"To play it all the same, type {word}: with the colon."
            )
        if word and self._patterns:
            warn(f"The colours so far for {self._word} are dropped, since some boards had none.")
            self._patterns = {}
        self._word = word or self._word or self._top_word()
        self._take(self._word, colours)

    def _take(self, word: str, colours: Sequence[str]) -> None:
        """Take the colours of the next boards, as far as the first that no word fits."""
        waiting, boards = self._waiting(), self._setting.boards
        if len(colours) == boards and not self._patterns:
            colours = [colours[board] for board in waiting]
        if len(colours) > len(waiting):
            raise ClueError(
                f"That is {len(colours)} patterns, and the boards waiting for one are "
                f"{', '.join(str(board + 1) for board in waiting)}. Give them in that order."
            )
        rows = rows_by_board(self._played(), boards)
        for board, text in zip(waiting, colours, strict=False):
            pattern = read_pattern(self._game, text, board, word)
            fitting_words(self._setting, board, (*rows[board], (word, pattern)))
            if board == waiting[-1]:
                patterns = {**self._patterns, board: pattern}
                row = SharedRow(word, tuple(map(patterns.get, range(boards))))
                self._go_to([*self._advice.clues, row.as_clue()])
            else:
                self._patterns[board] = pattern

    def _go_to(self, clues: Sequence[str]) -> None:
        advice = self._advise(*clues)
        for note in advice.notes:
            if note not in self._advice.notes:
                warn(note)
        self._advice, self._word, self._patterns = advice, None, {}
        if on_terminal():
            print()
        self._report.print(advice)

    def _played(self) -> Sequence[SharedRow]:
        """The advice's clues all name their word, so no suggestion is asked for."""
        return read_clues(self._setting, self._advice.clues, suggest=lambda _: "")[0]

    def _waiting(self) -> list[int]:
        boards = enumerate(self._advice.boards)
        return [index for index, board in boards if not (board.won or index in self._patterns)]

    def _expected_colours(self) -> str | None:
        """The colours that the next board will show, if it has only one candidate."""
        answer, *others = self._advice.boards[self._waiting()[0]].candidates
        if others or not (self._word and self._advice.suggestions):
            return None
        return to_text(feedback(self._word, answer), self._game.length)

    def _top_word(self) -> str:
        if not self._advice.suggestions:
            raise ClueError(NO_TOP_WORD)
        return self._advice.suggestions[0].word

    def _question(self) -> str:
        turn = len(self._advice.clues) + 1
        if not self._word:
            top = "".join(f" [{each.word}]" for each in self._advice.suggestions[:1])
            return f"{turn} word{top}> "
        default = f" [{expected}]" if (expected := self._expected_colours()) else ""
        return f"{turn} {self._word} on board {self._waiting()[0] + 1}{default}> "
