"""Trying the recipes that meet a user's options in turn, until one has a tree."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar

from treegen.builder.errors import NoTreeError, next_best
from treegen.jobs.progress import notices
from treegen.tree.recipe import Recipe

Result = TypeVar("Result")


def first_that_works(
    recipes: Sequence[Recipe], attempt: Callable[[Recipe, bool], Result]
) -> Result:
    """The result for the first recipe that has a tree. Raises the last one's NoTreeError.

    `attempt` is also told whether its recipe is the last, and so worth every effort.
    """
    for recipe, following in pairwise(recipes):
        try:
            return attempt(recipe, False)
        except NoTreeError as error:
            notices.info(next_best(error, following))
    return attempt(recipes[-1], True)
