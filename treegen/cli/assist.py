"""`treegen assist`."""

from functools import cache
from typing import Annotated

from typer import Option

from lookup.console import warn
from lookup.prompt import on_terminal
from treegen.cli.options import HistoryGameOptions, JsonFlag, SearchOptions
from treegen.cli.progress import print_notes, showing_progress


def command(
    game: HistoryGameOptions,
    search: SearchOptions,
    clues: Annotated[
        list[str] | None,
        Option("-g", "--guess", metavar="CLUE", help="A row: crate:bybbg, or a bare word if grey."),
    ] = None,
    top: Annotated[int, Option(metavar="N", help="How many guesses to show.")] = 10,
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

    Example: treegen assist -g slate -g crony:bgybb
    """
    loaded = game.load()
    print_notes(loaded)
    from treegen.cli.advice_report import AdviceReport
    from treegen.cli.assist_prompt import Prompt
    from treegen.coach.advice import Advice, assist
    from treegen.coach.conflicts import NoFitError
    from treegen.tree.recipe import make_recipe

    options = search.given()
    # Read once: at the prompt, the list is needed at every turn.
    options["never_play"] = make_recipe(loaded, never_play=search.never_play).never_play

    @cache  # for undo
    def advice_after(*texts: str) -> Advice:
        with showing_progress():
            return assist(loaded, texts, top=top, candidates_only=candidates_only, **options)

    strategy = options.get("strategy", "optimal")
    barring = search.never_play is not None
    report = AdviceReport(loaded, strategy, candidates_only, barring, letters, as_json)
    try:
        advice = advice_after(*clues or ())
    except NoFitError as error:
        report.print_no_fit(error)
        raise
    for note in advice.notes:
        warn(note)
    report.print(advice, with_lists=True)
    if interactive or (not clues and not as_json and on_terminal()):
        Prompt(advice, advice_after, report).play()
