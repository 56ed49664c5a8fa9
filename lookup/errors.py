"""The errors that reach users. Each message names the cause and the fix."""


class WordleError(Exception):
    """The base of every error that `lookup` and `treegen` raise on purpose."""

    exit_code = 2


class InputError(WordleError, ValueError):
    """The usage is wrong, or the input cannot be read."""


class TreeFileError(InputError):
    """A tree file is missing, damaged, too large or from a newer release."""


class ClueError(InputError):
    """A clue is in no known notation."""


class NoResultError(WordleError):
    """The question was understood, and the answer is no."""

    exit_code = 1


class OffTreeError(NoResultError):
    """A clue leads off the tree. `corrections` are the patterns one tile away that do not."""

    def __init__(self, message: str, corrections: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.corrections = corrections
