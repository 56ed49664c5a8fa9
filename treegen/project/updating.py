"""`update`: brings a project file's outputs, or the Times's folder, up to date."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from lookup import InputError
from treegen.builder.days.catching_up import catch_up, check_address, missing_days, with_fetched
from treegen.game.history import Day, read_history
from treegen.game.learning import with_history
from treegen.jobs.progress import Reporter
from treegen.project import daily
from treegen.project.guarding import check_outputs, taking_turns
from treegen.project.plans import Project
from treegen.project.reading import DEFAULT_FILE, read_project
from treegen.project.refreshing import TreeChange, Watcher, refresh, survey
from treegen.readers.textfile import TextSource
from treegen.tree.files import Destination, check_spares


@dataclass(frozen=True)
class Update:
    """What a run found `stale`, and what it did. `notes` say how the lists were read.

    `added` has the days that were fetched, and `folder` is the project's.
    """

    folder: Path
    stale: tuple[Path, ...]
    written: tuple[Path, ...] = ()
    trees: tuple[TreeChange, ...] = ()
    added: tuple[Day, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def changed(self) -> bool:
        return bool(self.written)


def update(
    config: Destination | None = None,
    *,
    history: TextSource | None = None,
    output: Destination | None = None,
    source: str | None = None,
    check: bool = False,
    progress: Reporter | None = None,
) -> Update:
    """Make whatever is missing or stale in the project file `config`, by default treegen.toml.

    With `history` and the folder `output`, the project is the Times's game. `source`, an address
    that holds {date}, then gives the days that the history lacks. With `check`, nothing is written.
    """
    return run_update(config, history, output, source, check, lambda: nullcontext(progress))


def run_update(
    config: Destination | None,
    history: TextSource | None,
    output: Destination | None,
    source: str | None,
    check: bool,
    watch: Watcher,
) -> Update:
    if history is not None and output is not None and config is None:
        with nullcontext() if check else taking_turns(Path(output)):
            return _update_daily(history, Path(output), source, check, watch)
    if not (history is output is source is None):
        raise InputError(
            "For the Times's game, give both HISTORY and -o FOLDER, and any --source. "
            f"For a project, give only --config FILE, or nothing for {DEFAULT_FILE}."
        )
    file = Path(config or DEFAULT_FILE).expanduser()
    with nullcontext() if check else taking_turns(file.parent):
        return _update(read_project(file), check, watch)


def _update(project: Project, check: bool, watch: Watcher) -> Update:
    check_outputs(project)
    found = survey(project)
    trees, written = refresh(found, watch) if found.stale and not check else ((), ())
    return Update(
        project.folder, tuple(found.stale), tuple(written), tuple(trees), notes=tuple(project.notes)
    )


def _update_daily(
    source_of_history: TextSource, folder: Path, address: str | None, check: bool, watch: Watcher
) -> Update:
    game, file = daily.daily_game(), folder / daily.DAYS_FILE
    known = history = with_fetched(read_history(source_of_history, game), file, game)
    lacks_days = False
    if address is not None:
        check_address(address)
        check_spares(file, source_of_history)
        lacks_days = bool(missing_days(known))
        if lacks_days and not check:
            check_outputs(daily.daily_project(game, source_of_history, folder))
            with watch() as progress:
                history = catch_up(known, file, game, address, progress)

    project = daily.daily_project(with_history(game, history), source_of_history, folder)
    done = _update(project, check, watch)
    added = tuple(sorted({*history.days} - {*known.days}))
    return replace(
        done,
        stale=(file,) * lacks_days + done.stale,
        written=(file,) * bool(added) + done.written,
        added=added,
    )
