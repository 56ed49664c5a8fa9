"""The options that go with --boards, as the coach's setting."""

from collections.abc import Mapping
from dataclasses import replace

from lookup import InputError
from treegen.cli.options import HistoryGameOptions, SearchOptions
from treegen.cli.progress import print_notes
from treegen.coach.boards.setting import BoardsSetting
from treegen.tree.defaults import BOARDS_LIST


def load_boards(
    game: HistoryGameOptions,
    search: SearchOptions,
    boards: int,
    for_one_board: Mapping[str, object],
) -> BoardsSetting:
    """`for_one_board` has the values of the command's flags that cannot go with --boards."""
    flags = {**for_one_board, "--strategy": search.strategy, "--width": search.width}
    for flag, value in flags.items():
        if value:
            raise InputError(f"{flag} is for one board only. Leave out {flag} or --boards.")
    if game.answers is None and game.history is None:
        loaded = replace(replace(game, answers=BOARDS_LIST).load(), avoids_offence=not game.guesses)
    else:
        loaded = game.load()
    setting = BoardsSetting(loaded, boards, game.max_guesses, search.never_play)
    print_notes(setting.game)
    return setting
