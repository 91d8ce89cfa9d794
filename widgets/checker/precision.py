"""The one rule of precision, for the screen, the paper and its key."""

import math
from fractions import Fraction
from numbers import Integral
from typing import Any

from widgets.text import num

RULE = (
    "Give an exact fraction, or round to three decimal places. Between −0.1 and 0.1, keep three "
    "significant figures instead, as in 0.0417."
)
STEPS = "Do not round in the middle of a step. A later step may use your own rounded answers."
NOISE = 1e-9  # a smaller difference comes from the computer's arithmetic


class Exact(float):
    """A number that was written as a fraction of whole numbers."""


def places(x: float) -> int:
    """How many decimal places the rule asks for."""
    return max(3, 2 - math.floor(math.log10(abs(x)))) if NOISE < abs(x) < math.inf else 3


def rounded(value: Any) -> Any:
    """A number, or a list of them, rounded by the rule. Halves go away from zero, as by hand."""
    if isinstance(value, list):
        return [rounded(item) for item in value]
    if not isinstance(value, float):
        return value
    return round(value * (1 + 1e-12), places(value))


def written(x: float) -> str:
    """A number as the rule asks for it. One that needs fewer places is not padded with zeros."""
    if isinstance(x, Integral) or not math.isfinite(x):
        return num(x)
    needed = (k for k in range(places(x)) if abs(round(x, k) - x) < NOISE)
    return num(x, next(needed, places(x)))


def as_fraction(x: float) -> Fraction | None:
    """The simple fraction that equals x, if x is a recurring decimal such as 3/7."""
    if not math.isfinite(x) or abs(round(x, 8) - x) < 1e-12:
        return None
    fraction = Fraction(x).limit_denominator(200)
    return fraction if abs(fraction - x) < 1e-12 else None


def within(given: float, wanted: float, halves: float = 1) -> bool:
    """Whether the two differ by at most this many halves of the last place that is asked for."""
    room = halves * 0.5 / 10 ** places(wanted) if abs(wanted) > NOISE else 0
    return math.isclose(given, wanted, rel_tol=1e-12, abs_tol=room + NOISE)


def by_hand(given: float, wanted: float) -> bool:
    """The rule. Python turns a student's 3/7 into a float, which is still held to be exact."""
    exact = isinstance(given, Exact) or as_fraction(given) or isinstance(wanted, Integral)
    return within(given, wanted, 0 if exact else 1)


def roughly(given: float, wanted: float) -> bool:
    """Whether rounding too early, or to too few places, could explain the difference."""
    if isinstance(wanted, Integral):
        return within(given, wanted, 0)
    too_few = any(abs(given - round(wanted, k)) < NOISE for k in range(1, places(wanted)))
    return too_few or within(given, wanted, 20)


def by_machine(given: float, wanted: float) -> bool:
    """For the results of functions, where nobody rounds."""
    both_nan = math.isnan(given) and math.isnan(wanted)
    return both_nan or math.isclose(given, wanted, rel_tol=1e-6, abs_tol=NOISE)
