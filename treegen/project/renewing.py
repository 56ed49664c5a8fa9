"""Whether a project's tree is up to date, and the tree that replaces it."""

import os
from dataclasses import replace
from pathlib import Path

from lookup import Tree, TreeFileError, load, treefile
from lookup.internals import internals
from treegen.jobs.progress import Reporter, notices
from treegen.project.plans import TreePlan
from treegen.tree.defaults import recipes_for
from treegen.tree.recipe import Recipe, opening_of, read_recipe


def saved_tree(path: Path) -> Tree | None:
    """Return the tree at `path`, or None if it is missing or damaged."""
    if not os.path.isfile(path):  # or `load` might take a shipped tree of that name
        return None
    try:
        read_recipe(tree := load(path))
    except TreeFileError:
        return None
    return tree


def is_current(plan: TreePlan, old: Tree | None) -> bool:
    """Return whether `old` has the plan's recipe, or one that a default falls back on."""
    recipes = recipes_for(plan.game, **plan.options)
    if old is None:
        return False
    before, best = read_recipe(old), recipes[0]
    has_rules = any(before.rules == each.rules for each in recipes)
    return has_rules and (before.opener, before.lists) == (best.opener, best.lists)


def renew(plan: TreePlan, old: Tree | None, progress: Reporter | None) -> Tree:
    """Return the plan's tree, with all that can be kept of `old`."""
    from treegen.builder.building import build  # only these load the solver
    from treegen.builder.errors import NoTreeError
    from treegen.builder.rebuilding import regrow

    recipes = recipes_for(plan.game, **plan.options)
    asked = recipes[0].opener
    if old and (kept := _keeping_opener(old, recipes)):
        try:
            return _with_opener(regrow(old, kept, progress=progress, **plan.running), asked)
        except NoTreeError:
            if asked:
                raise
            notices.info(f"{old.root.word} cannot keep the limits, so the opener is chosen again.")
    return build(plan.game, progress=progress, **plan.options, **plan.running)


def _keeping_opener(old: Tree, recipes: list[Recipe]) -> list[Recipe]:
    """Return the recipes to regrow `old` by, or none if a new tree should be built."""
    before, best, opening = read_recipe(old), recipes[0], opening_of(old)
    rules = [each.rules for each in recipes]
    if before.rules not in rules:  # no branch could be kept, and another opener may suit them
        return []
    if best.opener:
        return recipes if best.opener == opening else []
    # The opener is our choice, so it stays only if we chose it, and no proof says that it is best.
    if before.opener or old.stats["proven_for"] == "all" or best.width == "all":
        return []
    if opening[0] not in best.game.accepted:
        return []
    # Nor is it worth a weaker guarantee than the old tree's.
    return [replace(each, opener=opening) for each in recipes[: rules.index(before.rules) + 1]]


def _with_opener(tree: Tree, asked: tuple[str, ...]) -> Tree:
    """Record the opener that was asked for, so that one which was only kept is no demand."""
    recipe = {**tree.recipe, "opener": list(asked)}
    return Tree(treefile.pack({**internals(tree).fields, "recipe": recipe}))
