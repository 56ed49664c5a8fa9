"""`treegen assist` as a game at the prompt."""

from collections.abc import Callable

from lookup import ClueError, WordleError
from lookup.clues import SEVERAL_BOARDS, has_several_patterns, hint_at_boards, parse_clues
from lookup.console import warn
from lookup.patterns import to_text
from lookup.prompt import COMMANDS, on_terminal, typed_lines
from treegen.cli.advice_report import AdviceReport
from treegen.cli.review_report import print_review
from treegen.coach.results import Advice
from treegen.coach.reviewing import review_in

_HELP = (
    "{} Then type its colours:\n"
    "b grey, y yellow, g green. Also: undo, list, new, review, help, quit."
)
NO_TOP_WORD = "With --top 0 no word is suggested. Type the word that you played."


class Prompt:
    """Asks for a word, then for its colours. A whole clue is taken at either question."""

    def __init__(self, advice: Advice, advise: Callable[..., Advice], report: AdviceReport) -> None:
        self._advice = advice
        self._advise = advise
        self._report = report
        self._word: str | None = None  # played, and waiting for its colours
        self._before_grid: Advice | None = None  # while each line has had several patterns

    def play(self) -> None:
        """Until the win, `quit` or the end of input."""
        if on_terminal():
            warn(f"\n{self._help()}")
        game, lines = self._report.game, typed_lines(self._question)
        while not self._advice.won and (line := next(lines, None)) is not None:
            try:
                self._refuse_several_boards(line)
                self._obey(line)
            except WordleError as error:
                warn(str(error))
            if hint := hint_at_boards([line], game.length, game.spelling):
                warn(hint)
        if self._advice.won and on_terminal() and not self._report.as_json:
            wants_review = next(lines, "no").lower() in ("", "y", "yes", "review")
            if wants_review:
                self._review()

    def _help(self) -> str:
        if self._advice.suggestions:
            return _HELP.format("Press Enter to play the top word, or type your own.")
        return _HELP.format("Type the word that you play.")

    def _review(self) -> None:
        """A game that cannot be reviewed was still played, so that is no reason to fail."""
        setting = self._report.setting
        try:
            print_review(setting, review_in(setting, self._advice.clues), self._report.as_json)
        except WordleError as error:
            warn(str(error))

    def _refuse_several_boards(self, line: str) -> None:
        """A pasted grid arrives line by line, so only its second row shows it has two boards."""
        game = self._report.game
        is_wide = has_several_patterns(line, game.length, game.spelling)
        if is_wide and self._before_grid:
            self._go_to(list(self._before_grid.clues))
            raise ClueError(SEVERAL_BOARDS)
        if line:
            self._before_grid = self._advice if is_wide else None

    def _obey(self, line: str) -> None:
        """In a game of four letters, `undo:` and its colours play the word undo."""
        clues, command = list(self._advice.clues), COMMANDS.get(line.lower())
        if command == "help":
            warn(self._help())
        elif command == "list":
            self._report.print_every_word(self._advice)
        elif line.lower() == "review":
            self._review()
        elif command == "new":
            self._go_to([])
        elif command == "undo":
            self._undo()
        elif not line:
            self._word = self._word or self._top_word()
        elif more := self._read_clues(line):
            self._go_to(clues + more)

    def _undo(self) -> None:
        if self._word:
            self._word = None
        elif self._advice.clues:
            self._go_to(list(self._advice.clues[:-1]))
        else:
            warn("There is nothing to undo.")

    def _read_clues(self, line: str) -> list[str]:
        """The clues in `line`. A word alone gives none yet: its colours are asked for."""
        game = self._report.game
        clues = parse_clues(line, game.length, game.spelling)
        if len(clues) != 1 or (clues[0].guess and not clues[0].bare):
            return [line]
        # In Primel, 10211 is a word while a word is asked for.
        typed = game.spelling.normalise(line)
        if typed in game.accepted and (clues[0].bare or not self._word):
            self._word = typed
            return []
        if clues[0].bare:
            raise ClueError(
                f"{line!r} is neither an accepted word nor colours (b grey, y yellow, g green).\n"
                f"To play it all the same, type it with its colours, as in {typed}:COLOURS."
            )
        word = self._word or self._top_word()
        return [f"{word}:{to_text(clues[0].pattern, game.length)}"]

    def _go_to(self, clues: list[str]) -> None:
        advice = self._advise(*clues)
        for note in advice.notes:
            if note not in self._advice.notes:
                warn(note)
        self._advice, self._word = advice, None
        if on_terminal():
            print()
        self._report.print(advice)

    def _question(self) -> str:
        if self._advice.won:
            return "Review this game? [Y/n] "
        turn = len(self._advice.clues) + 1
        top = "".join(f" [{each.word}]" for each in self._advice.suggestions[:1])
        return f"{turn} colours of {self._word}> " if self._word else f"{turn} word{top}> "

    def _top_word(self) -> str:
        if not self._advice.suggestions:
            raise ClueError(NO_TOP_WORD)
        return self._advice.suggestions[0].word
