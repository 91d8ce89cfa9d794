"""Dichotomies listed one by one, and growth functions beside 2^N."""

from collections.abc import Callable, Iterable

import numpy as np

from mlcore import HYPOTHESIS_SETS, all_labellings, break_point, dichotomies_of, growth_function
from mlcore.inputs import Data
from widgets.sheet import Sheet, sheet, table
from widgets.text import num, sup, vec

WITNESS = {
    "positive rays": "threshold",
    "positive intervals": "ends",
    "convex sets": "corners",
    "lines": "weights",
}


def marks(y: Iterable[int]) -> str:
    """A labelling as ○ for +1 and × for −1."""
    return " ".join("○" if label > 0 else "×" for label in y)


def dichotomy_working(H: str, X: Data) -> Sheet:
    """Every labelling of the points X, with a hypothesis that gives it if there is one."""
    found = dichotomies_of(H, X)

    def witness(y: tuple[int, ...]) -> str:
        if y not in found.witnesses:
            return "impossible"
        h = found.witnesses[y]
        if not h.size or (H == "positive intervals" and h[0] == h[1]):
            return "empty"
        return num(h[0]) if h.shape == (1,) else ", ".join(vec(r, 2) for r in np.atleast_2d(h))

    return sheet(
        table(["labelling", WITNESS[H]], [[marks(y), witness(y)] for y in all_labellings(found.N)]),
        f"On these points, {H} give {len(found)} of the {2**found.N} labellings.",
    )


def growth_table(most: int) -> Sheet:
    """The four growth functions for N = 1 to `most`, and their smallest break points."""
    sizes = range(1, most + 1)
    rows = [
        [H, *(growth_function(H, N) for N in sizes), break_point(H) or "none"]
        for H in HYPOTHESIS_SETS
    ]
    everything = [sup("2", "N"), *(2**N for N in sizes), None]
    return table(["N", *sizes, "smallest break point"], [*rows, everything])


def break_working(growth: Callable[[int], int], terms: Callable[[int], str], most: int) -> Sheet:
    """A growth function against 2^N, with the smallest break point in bold."""
    sizes = range(1, most + 1)
    short = [N for N in sizes if growth(N) < 2**N]
    rows = [[N, f"{terms(N)} = {growth(N)}", 2**N, "no" if N in short else "yes"] for N in sizes]
    return sheet(
        table(["N", "m(N)", sup("2", "N"), "shattered?"], rows, mark=[N - 1 for N in short[:1]]),
        f"The smallest break point is {short[0]}." if short else "",
    )
