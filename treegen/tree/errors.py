"""The error for a strategy that cannot become a tree."""

from lookup import NoResultError


class StrategyError(NoResultError):
    """A strategy breaks a rule. `path` is the game at fault, if there is one."""

    def __init__(self, message: str, path: tuple[str, ...] | None = None) -> None:
        super().__init__(message)
        self.path = path
