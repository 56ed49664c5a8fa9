"""What a certificate must state for a tree, and the call to the checker."""

import os
from collections.abc import Callable

from joblib import cpu_count

from lookup import InputError
from lookup.treefile import Fields
from treegen import checker
from treegen.game.game import Game
from treegen.tree.errors import StrategyError
from treegen.tree.recipe import Recipe


def check_certifiable(recipe: Recipe, name: str) -> None:
    """Raise InputError if the tree called `name` is the best in a sense that the checker lacks."""
    game = recipe.game
    for is_used, what in (
        (game.chances, "chances, from --history or the daily list"),
        (game.answers.weights, "--weighted"),
        (game.spelling.tiles, "--tiles"),
        (recipe.aim, "--aim"),
        (recipe.cover_within, "--cover-within"),
        (recipe.never_play, "--never-play"),
        (len(recipe.opener) > 1, "two words in --opener"),
    ):
        if is_used:
            raise InputError(
                f"{name} was built with {what}, which certificates do not cover. They cover plain "
                "word lists, in any mode and with any --max-guesses. Build such a tree with "
                "--cover-within none and --never-play none."
            )
    if len(game.answers) * len(game.accepted) > checker.MAX_PAIRS:
        raise InputError(
            f"{name} is too large for a certificate: its answers times its guesses must be at "
            f"most {checker.MAX_PAIRS:,}."
        )


def statement_for(game: Game, stats: Fields) -> checker.Certificate:
    """Return a certificate, as yet without claims, for a tree with these figures."""
    opener = None if stats["proven_for"] == "all" else stats["opener"]
    answers = sorted(game.answers.words)
    probes = sorted(set(game.accepted).difference(answers))
    return checker.Certificate(
        game.mode, game.max_guesses, opener, stats["total"], answers, probes, []
    )


def check_certificate(
    path: str | os.PathLike[str], game: Game, stats: Fields, report: Callable[[int, int], None]
) -> str:
    """Check that the file proves a tree with these figures the best: for `opener`, or of `all`."""
    try:
        certificate = checker.read(path)
        _compare(certificate, statement_for(game, stats))
        checker.check(certificate, cpu_count(), report)
    except checker.Unreadable as error:
        raise InputError(
            f"Cannot read the certificate {path}. {error} `treegen certify` writes one."
        ) from None
    except checker.Rejected as error:
        raise StrategyError(f"The certificate {path} is rejected. {error}") from None
    return "opener" if certificate.opener else "all"


def _compare(given: checker.Certificate, wanted: checker.Certificate) -> None:
    """Raise Rejected if the certificate is about something other than the tree."""
    for role in "answers", "probes":
        if differing := set(getattr(given, role)) ^ set(getattr(wanted, role)):
            raise checker.Rejected(
                f"It is for other {'answers' if role == 'answers' else 'guesses'} than the "
                f"tree's: only one of the two lists has {min(differing)!r}."
            )
    if (given.mode, given.max_guesses) != (wanted.mode, wanted.max_guesses):
        raise checker.Rejected(
            f"It is for {given.mode} mode within {given.max_guesses}, and the tree is for "
            f"{wanted.mode} mode within {wanted.max_guesses}."
        )
    if given.opener not in (None, wanted.opener):
        claim = f"opens with {wanted.opener}" if wanted.opener else "claims to be the best of all"
        raise checker.Rejected(f"It is only for the opener {given.opener}, and the tree {claim}.")
    if given.total != wanted.total:
        raise checker.Rejected(
            f"It is for a total of {given.total:,}, and the tree's is {wanted.total:,}."
        )
