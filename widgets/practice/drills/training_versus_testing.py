"""Lecture 5: count dichotomies, and find a break point."""

from dataclasses import dataclass
from math import comb

import numpy as np

from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import Sheet, sheet
from widgets.text import sup
from widgets.worked.training_versus_testing import break_working

GROWTH = "Its growth function m(N) is the largest number of labellings that it gives to N points."


@dataclass(frozen=True)
class Family:
    """Hypotheses on a line, by how often the label may change between neighbouring points.

    Entry j of `ways` is how many labellings there are for each choice of j of the N − 1 spaces.
    """

    words: str
    ways: tuple[int, ...]

    def growth(self, N: int) -> int:
        return sum(ways * comb(N - 1, j) for j, ways in enumerate(self.ways))

    def terms(self, N: int) -> str:
        return " + ".join(f"{ways}·C({N - 1}, {j})" for j, ways in enumerate(self.ways))

    def working(self, most: int) -> Sheet:
        allowed = ", ".join(f"{ways} for j = {j}" for j, ways in enumerate(self.ways))
        return sheet(
            "Choose the j spaces, out of N − 1, where the label changes. That gives 2 labellings, "
            f"one starting with each sign. Of those two, the hypotheses allow {allowed}, and none "
            "for a larger j.",
            break_working(self.growth, self.terms, most),
        )


FAMILIES = (
    Family("+1 to the right of a threshold and −1 to its left", (2, 1)),
    Family("+1 to the left of a threshold and −1 to its right", (2, 1)),
    Family("+1 on one side of a threshold, either side, and −1 on the other", (2, 2)),
    Family("+1 inside one interval and −1 outside it", (2, 2, 1)),
    Family("−1 inside one interval and +1 outside it", (2, 2, 1)),
    Family("one label, either one, inside an interval and the other outside it", (2, 2, 2)),
    Family(
        "+1 on the union of one interval and a ray to the right, and −1 elsewhere (each rule has "
        "both parts, and either may hold no points)",
        (2, 2, 2, 1),
    ),
    Family("+1 inside either of two intervals and −1 elsewhere", (2, 2, 2, 2, 1)),
)


def _described(family: Family) -> str:
    return f"On the number line, H is the set of rules that predict {family.words}. {GROWTH}"


@drill(5, "Growth function")
def growth_drill(rng: np.random.Generator) -> Problem | None:
    family = FAMILIES[rng.integers(len(FAMILIES))]
    sizes = [int(rng.integers(low, high)) for low, high in ((2, 4), (4, 7), (7, 11))]

    def blank(N: int) -> Blank:
        m = family.growth(N)
        slips = {
            "That is every labelling, and some are impossible.": 2**N,
            "One is missing. Have you counted both labellings that never change sign?": m - 1,
        }
        return Blank(f"m({N})", m, {why: n for why, n in slips.items() if n != m})

    statement = sheet(_described(family), "Find m({}), m({}) and m({}).".format(*sizes))
    return Problem(
        statement,
        [blank(N) for N in sizes],
        lambda: family.working(sizes[-1]),
        {"rule": family.words, "sizes": sizes},
    )


@drill(5, "Break point")
def break_point_drill(rng: np.random.Generator) -> Problem | None:
    family, later = FAMILIES[rng.integers(len(FAMILIES))], int(rng.integers(6, 17))
    k = next(N for N in range(1, later) if family.growth(N) < 2**N)
    m, left = family.growth(k), family.growth(later)
    slips = {
        "That many points can still be shattered. The break point is the next number.": k - 1,
        "That is a break point, but not the smallest.": k + 1,
    }
    blanks = [
        Blank("The smallest break point k", k, slips),
        Blank("m(k)", m, {f"At a break point the count is below {sup('2', 'k')}.": 2**k}),
        Blank(f"m({later})", left),
        Blank(f"Impossible labellings of {later} points", 2**later - left),
    ]
    statement = sheet(
        _described(family),
        f"Find the smallest k with m(k) < {sup('2', 'k')}, and m(k). Then find m({later}), and how "
        f"many labellings of {later} different points are impossible.",
    )
    ending = (
        f"On {later} points, {2**later} − {left} = {2**later - left} labellings are impossible."
    )
    return Problem(
        statement,
        blanks,
        lambda: sheet(family.working(later), ending),
        {"rule": family.words, "N": later},
    )
