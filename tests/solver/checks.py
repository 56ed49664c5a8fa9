"""What must hold of any case. The tests run a share; `python -m tests.solver.fuzz` runs more."""

import random

from tests.reference import INFINITY
from tests.solver.cases import search_for
from treegen import NoTreeError
from treegen.kernels.memo import WAYS, make_memo
from treegen.kernels.state import UNWINNABLE
from treegen.solver.calling import memo_for
from treegen.solver.winnability import WinSearch

GREEDY = ("entropy", "expected", "positional")


def cost_of(built, reference):
    return INFINITY if isinstance(built, NoTreeError) else reference.cost(built.paths())


def check_claims(built, reference, opening):
    """Whatever calls itself proven is true."""
    if isinstance(built, NoTreeError):
        assert not built.proven or reference.total_from(opening) == INFINITY
    elif built.stats["proven"]:
        scope = [] if built.stats["proven_for"] == "all" else opening or [built.root.word]
        assert cost_of(built, reference) == reference.total_from(scope)


def check_optimal(case, width="all"):
    reference, built = case.reference(), case.build(width=width)
    assert cost_of(built, reference) == reference.total_from(case.opening)
    if isinstance(built, NoTreeError):
        assert built.proven
        return
    assert built.stats["proven_for"] == ("opener" if case.opening else "all")
    if len(case.opening) < 2 and not case.cover_within and not case.aim:
        assert set(built.paths()) == reference.paths("optimal", *case.opening)


def check_greedy(case):
    case = case._replace(opening=case.opening[:1])
    reference = case.reference()
    for strategy in GREEDY:
        built, expected = case.build(strategy=strategy), reference.paths(strategy, *case.opening)
        check_claims(built, reference, case.opening)
        if isinstance(built, NoTreeError):
            assert expected is None
            assert built.proven or strategy == "positional"
        else:
            assert set(built.paths()) == expected
            assert not built.stats["proven"]


def check_narrow(case, widths=(1, 2, 3)):
    reference = case.reference()
    entropy = cost_of(case.build(strategy="entropy"), reference)
    for width in widths:
        built = case.build(width=width)
        assert reference.total_from(case.opening) <= cost_of(built, reference) <= entropy
        check_claims(built, reference, case.opening)
        if not (isinstance(built, NoTreeError) or case.cover_within):
            had_a_choice = built.stats["worst"] > (len(case.opening) or 1) + 1
            assert not (had_a_choice and built.stats["proven"])


def check_cover(case):
    check_optimal(case)
    check_narrow(case, widths=(1, None))
    reference = case.reference()
    for strategy in GREEDY:
        built = case.build(strategy=strategy)
        check_claims(built, reference, case.opening)
        if isinstance(built, NoTreeError):
            assert strategy == "positional" or reference.total_from(case.opening) == INFINITY
        elif built.stats["optimum"] is not None:
            limit = min(case.game.max_guesses, case.cover_within)
            alone = case._replace(cover_within=None).reference()
            alone.limit = limit
            assert built.stats["optimum"] == alone.total_from(case.opening or [built.root.word])


def positions(case, reference, solver, rng):
    """The start, and some positions after one or two guesses, each under several limits."""
    frontier = [()]
    for rows in frontier:
        if len(rows) < 2 and (guesses := reference.guesses(rows)):
            buckets = reference.buckets(rows, rng.choice(guesses))
            frontier += sorted(buckets, key=lambda each: -len(reference.words(each)))[:2]
        position = solver.position(reference.words(rows), [guess for guess, _ in rows])
        for left in rng.sample([1, 2, 3, 4, case.game.max_guesses], 5):
            yield rows, position._replace(guesses_left=left)


def check_totals(case, entries=1 << 12):
    """Below its cutoff a total is exact, and otherwise a bound, whatever the memo then holds."""
    reference, solver, rng = case.reference(), case.solver(), random.Random(0)
    search = search_for(solver, solver.start, memo=make_memo(entries))
    for rows, position in positions(case, reference, solver, rng):
        left, guesses = position.guesses_left, reference.guesses(rows)
        for guess in [*rng.sample(guesses, min(3, len(guesses))), None]:
            true = (
                reference.total_after(rows, guess, left) if guess else reference.total(rows, left)
            )
            true = min(true, UNWINNABLE)
            near = min(true, 3 * reference.weight(rows))
            for cutoff in near - 2, near, near + 1, UNWINNABLE:
                found = search.total(position, solver.column_of.get(guess), cutoff)
                assert found == true if true < cutoff else cutoff <= found <= true


def check_evicting(case):
    check_totals(case, entries=WAYS)


def check_winnable(case):
    reference, solver = case.reference(), case.solver()
    search = WinSearch(solver, memo_for(solver.start))
    for rows, position in positions(case, reference, solver, random.Random(0)):
        guess, left = search.winning_guess(position), position.guesses_left
        if guess is None:
            assert reference.total(rows, left) == INFINITY
        else:
            assert solver.guesses[guess] in reference.guesses(rows)
            assert reference.total_after(rows, solver.guesses[guess], left) < INFINITY


FOR_ANY_GAME = (
    check_optimal,
    check_greedy,
    check_narrow,
    check_totals,
    check_evicting,
    check_winnable,
)
