"""The names of `lookup` that `treegen` offers too. A lazy export must come from its own package."""

from lookup import InputError, NoResultError, Tree, WordleError, load

__all__ = ["InputError", "NoResultError", "Tree", "WordleError", "load"]
