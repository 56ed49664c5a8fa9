"""`treegen assist`."""

from functools import cache
from typing import Annotated

from typer import Argument, Option

from lookup import ClueError, InputError
from lookup.clues import hint_at_boards, rejoin
from lookup.console import warn
from lookup.prompt import on_terminal
from treegen.cli.coaching import TreeOption, load_setting
from treegen.cli.options import BoardsOption, HistoryGameOptions, JsonFlag, SearchOptions


def command(
    game: HistoryGameOptions,
    search: SearchOptions,
    rows: Annotated[
        list[str] | None,
        Argument(metavar="[CLUE]...", help="A row: crate:bybbg, or its colours alone."),
    ] = None,
    flagged_rows: Annotated[
        list[str] | None, Option("-g", "--guess", metavar="CLUE", help="The same, as an option.")
    ] = None,
    tree: TreeOption = None,
    boards: BoardsOption = None,
    top: Annotated[
        int | None,
        Option(
            metavar="N", help="How many guesses to show: 10, or 1 with a tree. 0 shows only counts."
        ),
    ] = None,
    candidates_only: Annotated[
        bool, Option("--candidates-only", help="Rank only the words that can win.")
    ] = False,
    letters: Annotated[
        bool, Option("--letters", help="Show the likeliest letters, pairs and triples.")
    ] = False,
    interactive: Annotated[
        bool,
        Option("-i", "--interactive", help="Play at the prompt: the default with no clue."),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show the candidates and the best next guesses, from any position.

    Example: treegen assist adieu:bbbyb

    Example: treegen assist --answers original slate:bbbbb crony:bgybb

    Example: treegen assist --boards 4 crane:bybbg,bbbbb,gbbyb,bybbb
    """
    if rows and flagged_rows:
        raise InputError("Some clues have -g and some do not, so their order is lost. Drop -g.")
    clues = flagged_rows or rejoin(rows or [])
    at_prompt = interactive or (not clues and not as_json and on_terminal())
    if boards is not None:
        from treegen.cli.boards.assist import assist
        from treegen.cli.boards.options import load_boards

        others = {"--tree": tree, "--candidates-only": candidates_only, "--letters": letters}
        assist(
            load_boards(game, search, boards, others), clues, top, search.jobs, at_prompt, as_json
        )
        return

    from treegen.cli.advice_report import AdviceReport
    from treegen.cli.assist_prompt import Prompt
    from treegen.coach.advice import advise
    from treegen.coach.conflicts import NoFitError
    from treegen.coach.results import Advice

    setting = load_setting(game, search, tree, candidates_only)

    @cache  # for undo
    def advice_after(*texts: str) -> Advice:
        return advise(setting, texts, top)

    report = AdviceReport(setting, candidates_only, letters, as_json)
    hint = hint_at_boards(clues, setting.game.length, setting.game.spelling)
    try:
        advice = advice_after(*clues)
    except NoFitError as error:
        report.print_no_fit(error)
        if hint:  # the error would name words that were never played
            raise NoFitError(f"No word fits. {hint}") from None
        raise
    except ClueError as error:
        raise ClueError(f"{error}\n{hint}" if hint else str(error)) from None
    for note in filter(None, (hint, *advice.notes)):
        warn(note)
    report.print(advice, with_lists=True)
    if at_prompt:
        Prompt(advice, advice_after, report).play()
