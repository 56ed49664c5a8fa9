"""A tree's figures as sentences, so that every command and export leads with the same mean."""

from lookup import Tree
from lookup.console import counted
from lookup.risk import describe_risk
from lookup.treefile import Fields
from treegen.game.game import Game
from treegen.tree.recipe import read_recipe


def headline(stats: Fields, game: Game) -> str:
    """Return a sentence with the mean by the game's own chances or weights."""
    opener, limit = stats["opener"], game.max_guesses
    if stats["weighted_mean"] is None:
        return f"{opener} {_verb(stats['worst'], limit)} {_answers(stats)} {_score(stats)}."
    words, worst = _answers(stats), stats["worst"]
    if game.chances:
        words = f"all {counted(len(game.accepted), 'accepted word')}"
        worst = max(worst, stats["cover"]["worst"] if stats["cover"] else 0)
    return (
        f"{opener} takes {stats['weighted_mean']:.3f} guesses a game {weighting(game)}, "
        f"and {_verb(worst, limit)} {words} within {worst}."
    )


def weighting(game: Game) -> str:
    """Return the label of a weighted mean."""
    return "by the words' chances" if game.chances else "by the answers' weights"


def unweighted(stats: Fields, game: Game) -> str:
    """Return a sentence with the answers' plain mean, or nothing if the headline has that."""
    if stats["weighted_mean"] is None:
        return ""
    verb = _verb(stats["worst"], game.max_guesses)
    return f"Counting each listed answer once, it {verb} them {_score(stats)}."


def other_words(stats: Fields, game: Game) -> str:
    """Return how the unlisted words fare, or nothing if there are none or the headline has them."""
    others, cover = len(game.accepted) - stats["answers"], stats["cover"]
    words = counted(others, "other accepted word")
    if game.chances or not others:
        return ""
    if cover is None:
        return f"The {words} may be lost."
    verb = _verb(cover["worst"], game.max_guesses)
    if cover["answers"] < others:
        return (
            f"It {verb} {cover['answers']:,} of the {words} {_score(cover)}. The rest may be lost."
        )
    return f"It also {verb} {'all' if others > 1 else 'the'} {words} {_score(cover)}."


def describe_tree(tree: Tree) -> list[str]:
    """Return what an export says of its tree: the mean, what can be lost, and the lists."""
    stats, game = tree.stats, read_recipe(tree).game
    lines = headline(stats, game), other_words(stats, game), describe_risk(tree), game.describe()
    return [line for line in lines if line]


def _verb(worst: int, limit: int) -> str:
    """A word that is found after the game's last guess is not won."""
    return "wins" if worst <= limit else "finds"


def _answers(stats: Fields) -> str:
    return f"all {stats['answers']:,} answers" if stats["answers"] > 1 else "the one answer"


def _score(score: Fields) -> str:
    total = counted(score["total"], "guess", "guesses")
    return f"in {total} ({score['mean']:.3f} a game, {score['worst']} at most)"
