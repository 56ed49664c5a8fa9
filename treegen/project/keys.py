"""Reads a table of a project file as the options of a command, which alone says what they are."""

import datetime
import difflib
import inspect
import os
from collections.abc import Callable, Collection, Iterator, Mapping
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin

from lookup import InputError
from treegen.cli.options import with_option_groups
from treegen.game.builtin import BUILTINS
from treegen.readers.textfile import is_url

_WANTED = {bool: "true or false", int: "a whole number"}


class Key(NamedTuple):
    """An option. `kind` is its type, and `metavar` is what `--help` calls its value."""

    kind: Any
    metavar: str
    is_repeatable: bool
    default: Any


def keys_of(command: Callable[..., None], without: Collection[str] = ()) -> dict[str, Key]:
    """Return the options of `command`, by the names of its parameters."""
    keys = {}
    for name, parameter in inspect.signature(with_option_groups(command)).parameters.items():
        kind, option = get_args(parameter.annotation)
        if isinstance(kind, UnionType):
            [kind] = set(get_args(kind)) - {NoneType}
        is_list = get_origin(kind) is list
        default = None if parameter.default is parameter.empty else parameter.default
        if name not in without:
            keys[name] = Key(
                get_args(kind)[0] if is_list else kind, option.metavar or "", is_list, default
            )
    return keys


def read_options(table: Mapping[str, Any], keys: Mapping[str, Key], folder: Path) -> dict[str, Any]:
    """Return the value of every key. A file that the table names becomes a Path, from `folder`."""
    given: dict[str, Any] = {}
    for spelt, value in table.items():
        name = spelt.replace("-", "_")
        if name not in keys:
            raise unknown_key(spelt, [each.replace("_", "-") for each in keys])
        if name in given:
            raise InputError(f"`{spelt}` is given twice, with - and with _. Keep one.")
        key = keys[name]
        items = value if key.is_repeatable and isinstance(value, list) else [value]
        read = [_located(name, key, _checked(spelt, key, item), folder) for item in items]
        given[name] = read if key.is_repeatable else read[0]
    return {name: key.default for name, key in keys.items()} | given


def files_in(options: Mapping[str, Any]) -> Iterator[Path]:
    for value in options.values():
        items = value if isinstance(value, list) else [value]
        yield from (item for item in items if isinstance(item, Path))


def unknown_key(spelt: str, known: list[str]) -> InputError:
    nearest = difflib.get_close_matches(spelt.lower().replace("_", "-"), known, n=1)
    advice = f"Did you mean `{nearest[0]}`?" if nearest else f"The keys are {', '.join(known)}."
    return InputError(f"There is no key {spelt!r}. {advice}")


def _checked(spelt: str, key: Key, value: Any) -> Any:
    if key.kind in _WANTED:
        if type(value) is not key.kind:
            raise InputError(f"`{spelt}` takes {_WANTED[key.kind]}, with no quotes, not {value!r}.")
        return value
    if type(value) in (int, datetime.date):  # such as a width, or a game of digits' opener
        value = str(value)
    if not isinstance(value, str) or not value or "\0" in value:
        raise InputError(f"`{spelt}` takes some text in quotes, not {value!r}.")
    if not issubclass(key.kind, Enum):
        return value
    try:
        return key.kind(value.lower())
    except ValueError:
        choices = ", ".join(each.value for each in key.kind)
        raise InputError(f"`{spelt}` cannot be {value!r}. Choose from {choices}.") from None


def _located(name: str, key: Key, value: Any, folder: Path) -> Any:
    """Return the path that `value` names, or else `value` itself."""
    if key.kind is not Path and not any(word in key.metavar for word in ("FILE", "LIST", "TREE")):
        return value
    is_builtin = "LIST" in key.metavar and value in BUILTINS
    is_none = value == "none" and "none" in key.metavar
    if is_builtin or is_none or is_url(value):
        return value
    path = folder / os.path.expanduser(value)
    may_be_words = "WORD" in key.metavar or name == "tiles"
    return value if may_be_words and not os.path.isfile(path) else path
