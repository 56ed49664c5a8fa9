"""The commands, in the groups that `--help` shows."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from lookup.clues import TILES
from treegen.cli.options import with_option_groups

# Each is the function `command` in the module of that name, but for these.
_MODULES = {"import": "treegen.cli.import_", "update": "treegen.project.command"}
GROUPS = {
    "Build": ["build", "openers", "lists", "chances", "backtest", "update"],
    "Inspect": ["stats", "verify", "certify", "diff", "path"],
    "Share": ["export", "import"],
    "Play": ["assist", "review", "simulate", "absurdle"],
}
_CLUE_SIGNS = {*TILES, ","}


def _with_bare_flags(parameters: list[Any]) -> list[Any]:
    """Typer's help would show `<bool>` after a flag, as if it took a value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


class _CommandWithClues(_Command):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A clue such as --y-g would be taken for an option, so its greys are spelled otherwise."""
        is_clue = [each[:1] == "-" and len(each) > 2 and set(each) <= _CLUE_SIGNS for each in args]
        spelled = [
            each.replace("-", "_") if clue else each
            for each, clue in zip(args, is_clue, strict=True)
        ]
        return super().parse_args(ctx, spelled)


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


def make_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """If `arguments` start with a command, load only that one, which is much quicker."""
    app = typer.Typer(
        cls=_Group,
        callback=_global_options,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    panels = {name: panel for panel, names in GROUPS.items() for name in names}
    for name in arguments[:1] if arguments and arguments[0] in panels else panels:
        module = import_module(_MODULES.get(name, f"treegen.cli.{name}"))
        kind = _CommandWithClues if name in ("assist", "review") else _Command
        register = app.command(name, cls=kind, rich_help_panel=panels[name])
        register(with_option_groups(module.command))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"treegen {version('wordle-treegen')}")
        raise typer.Exit


def _global_options(
    _: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Compile Wordle strategies into trees that `lookup` walks instantly.

    Example: treegen build --opener crane -o crane.tree

    Example: lookup --tree crane.tree bbbbb
    """
