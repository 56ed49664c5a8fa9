"""Games whose words follow from a rule: Primel's primes and Nerdle's equations."""

from collections.abc import Callable, Iterator
from math import isqrt

# The value of an unfinished left side is (closed + term) / divisor. A following * or / acts on
# `term` alone.
Value = tuple[int, int, int]

_OPERATORS: dict[str, Callable[[int, int, int, int], Value]] = {
    "+": lambda closed, term, divisor, n: (closed + term, n * divisor, divisor),
    "-": lambda closed, term, divisor, n: (closed + term, -n * divisor, divisor),
    "*": lambda closed, term, divisor, n: (closed, term * n, divisor),
    "/": lambda closed, term, divisor, n: (closed * n, term, divisor * n),
}
# In eight symbols, a longer operand leaves too little room to bring the result down to fit.
_OPERAND_DIGITS = 3


def primes(digits: int) -> list[str]:
    """Return the primes with that many digits, found by the sieve of Eratosthenes."""
    end = 10**digits
    composite = bytearray(end)
    for factor in range(2, isqrt(end) + 1):
        multiples = range(factor * factor, end, factor)
        composite[multiples.start :: factor] = b"\1" * len(multiples)
    return [str(number) for number in _numbers(digits) if number > 1 and not composite[number]]


def equations(length: int) -> list[str]:
    """Nerdle's answers of up to eight symbols, such as 48-32=16.

    Operands are positive and have no leading zero. * and / bind first, and a step may be negative
    or a fraction. The right side is one whole number, zero or more.
    """
    return [
        equation
        for digits in range(1, _OPERAND_DIGITS + 1)
        for first in _numbers(digits)
        for equation in _completions(str(first), (0, first, 1), length)
    ]


def _completions(left: str, value: Value, length: int) -> Iterator[str]:
    """Yield the equations that continue `left` with an operator and an operand."""
    for digits in range(1, _OPERAND_DIGITS + 1):
        room = length - len(left) - digits - len("+=")
        if room < 1:
            return
        results = range(10) if room == 1 else _numbers(room)
        can_go_on = room >= len("+10")
        for symbol, apply in _OPERATORS.items():
            for operand in _numbers(digits):
                closed, term, divisor = after = apply(*value, operand)
                total = closed + term
                if total % divisor == 0 and total // divisor in results:
                    yield f"{left}{symbol}{operand}={total // divisor}"
                if can_go_on:
                    yield from _completions(f"{left}{symbol}{operand}", after, length)


def _numbers(digits: int) -> range:
    return range(10 ** (digits - 1), 10**digits)
