"""Reads another solver's strategy, and makes a checked tree of it."""

from collections.abc import Iterator

from lookup import InputError, Tree
from lookup.patterns import to_text
from treegen.export import json, paths, selby
from treegen.export.stated import MAX_BYTES, LineError, StatedGame, check_line_count
from treegen.game.game import Game
from treegen.game.loading import GameSource, as_game
from treegen.game.rules import feedback
from treegen.readers.textfile import TextSource, read_text, source_name
from treegen.tree.assemble import GamePath, assemble
from treegen.tree.errors import StrategyError
from treegen.tree.packing import check_node_count
from treegen.tree.recipe import Recipe


def import_tree(source: TextSource, game: GameSource) -> Tree:
    """Return the tree that plays the strategy in a `paths`, `selby` or `json` file, or in "-".

    Raises InputError if the file cannot be read, and StrategyError if the strategy breaks a rule of
    `game`, contradicts itself or misses an answer.
    """
    game, name = as_game(game), source_name(source)
    try:
        lines = _collect(_read(read_text(source, MAX_BYTES), game), game, name)
    except LineError as error:
        raise InputError(f"{name}, {error}") from None
    if not lines:
        raise InputError(f"{name} holds no games. Give a strategy as paths, selby or json.")

    has_others = len(game.accepted) > len(game.answers)
    covers = has_others and {path[-1] for path in lines}.issuperset(game.accepted)
    cover_within = max(game.max_guesses, *map(len, lines)) if covers else None
    try:
        return assemble(lines, Recipe(game, "imported", cover_within=cover_within))
    except StrategyError as error:
        where = f"{name}, line {lines[error.path]}" if error.path else name
        raise StrategyError(f"{where}: {error}{_advice(error, lines, game)}", error.path) from None


def _read(text: str, game: Game) -> Iterator[StatedGame]:
    # Where quotes and brackets are letters, a line of selby can start as JSON does.
    opening = text.lstrip()[: 2 * game.length + 2].partition("\n")[0]
    if json.recognises(text) and not selby.recognises(opening, game):
        return json.read(text, game)
    check_line_count(text)
    return selby.read(text, game) if selby.recognises(text, game) else paths.read(text, game)


def _collect(stated: Iterator[StatedGame], game: Game, name: str) -> dict[GamePath, int]:
    """Map each distinct game to the number of the line where it first appears."""
    accepted = set(game.accepted)
    lines: dict[GamePath, int] = {}
    moves: dict[tuple[int, str], int] = {}  # a number for each word after each earlier move
    for line, path, patterns in stated:
        lines.setdefault(path, line)
        move = -1
        for word in path:
            move = moves.setdefault((move, word), len(moves))
        check_node_count(len(moves))  # the tree has at least as many
        if len(lines) > len(accepted) or not accepted.issuperset(path):
            break  # the replay will refuse these, so there is no need to read on
        for word, given in zip(path, patterns, strict=False):
            if given != (shown := to_text(feedback(word, path[-1]), game.length)):
                reason = f"{word} shows {shown} when the answer is {path[-1]}, not {given}."
                raise StrategyError(f"{name}, line {line}: {reason}", path)
    return lines


def _advice(error: StrategyError, lines: dict[GamePath, int], game: Game) -> str:
    """Return a hint to add to `error`. The usual cause is a strategy made for another game."""
    if error.path is None:
        return f"\nIt wins {len(lines):,} words. Give the list that it was made for with --answers."
    if not set(game.accepted).issuperset(error.path):
        return "\nIf it was made for other lists, give them with --answers and --guesses."
    if len(error.path) > game.max_guesses and error.path[-1] in game.answers.words:
        answers = set(game.answers.words)
        longest = max(len(path) for path in lines if path[-1] in answers)
        return f"\nTo allow longer games, give --max-guesses {longest}."
    return ""
