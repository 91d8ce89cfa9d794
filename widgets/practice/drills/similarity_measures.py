"""Lecture 24: the binary measures, and Pearson's r."""

import numpy as np

from mlcore import Table, binary_counts, covariance_terms, jaccard, russell_rao, sokal_michener
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.worked.similarity_measures import binary_working, pearson_working


@drill(24, "Binary measures")
def binary_drill(rng: np.random.Generator) -> Problem | None:
    d, q = X = rng.integers(0, 2, (2, rng.integers(7, 13)))
    c = binary_counts(q, d)
    if not c.CP or not c.CA or c.PA == c.AP:
        return None
    rr, sm, j = russell_rao(q, d), sokal_michener(q, d), jaccard(q, d)
    swapped = {"PA is present in q and absent in d; AP is the reverse.": [c.CP, c.CA, c.AP, c.PA]}
    blanks = [
        Blank("The counts (CP, CA, PA, AP)", [c.CP, c.CA, c.PA, c.AP], swapped),
        Blank(
            "Russell-Rao",
            rr,
            {
                "Divide by the number of features, not by the number of ones in q.": c.CP / q.sum(),
                "Russell-Rao does not count shared zeros as agreement.": sm,
            },
        ),
        Blank("Sokal-Michener", sm, {"Shared zeros count as agreement too: add CA.": rr}),
        Blank(
            "Jaccard",
            j,
            {
                "Leave CA out of the denominator.": rr,
                "The denominator includes CP as well.": c.CP / (c.PA + c.AP),
            },
        ),
    ]
    data = Table.of(X, names="ABCDEFGHIJKL"[: c.n], ids=["d", "q"])
    statement = sheet(
        "Count the co-presences CP, the co-absences CA, the features present in q alone, PA, and "
        "those present in d alone, AP. Then find the Russell-Rao, Sokal-Michener and Jaccard "
        "similarities of q and d.",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: binary_working(data), {"data": data})


def _whole_mean(rng: np.random.Generator, n: int) -> np.ndarray:
    """n ratings from 1 to 9 whose mean is a whole number."""
    ratings = rng.integers(1, 10, n)
    while ratings.sum() % n or not np.ptp(ratings):
        ratings = rng.integers(1, 10, n)
    return ratings


@drill(24, "Pearson's r")
def pearson_drill(rng: np.random.Generator) -> Problem | None:
    n = int(rng.integers(4, 6))
    a, b = _whole_mean(rng, n), _whole_mean(rng, n)
    t, (only_a, only_b) = covariance_terms(a, b), rng.integers(1, 10, 2)
    if abs(t.correlation) < 0.15:
        return None
    order = rng.permutation(n + 2)
    R = np.array([[*a, only_a, np.nan], [*b, np.nan, only_b]])[:, order]
    shared = order[order < n]
    data = Table.of(R, names="ABCDEFG"[: n + 2], ids=["a", "b"])
    overall = {"Use only the items that both have rated.": np.nanmean(R, axis=1)}
    covariance = Blank("The covariance", t.covariance, {"Divide by n − 1, not by n.": t.Sab / n})
    backwards = "Subtract the mean from the rating, not the rating from the mean."
    blanks = [
        Blank("The means of a and b", [t.mean_a, t.mean_b], overall),
        *(
            Blank(f"The deviations of {name}, left to right", dx, {backwards: -dx})
            for name, dx in (("a", t.da[shared]), ("b", t.db[shared]))
        ),
        Blank("The sum of their products", round(t.Sab)),
        Blank("The sums of their squares, for a and b", [round(t.Saa), round(t.Sbb)]),
        covariance,
        Blank(
            "Pearson's r",
            t.correlation,
            {
                "The denominator needs its square root.": t.Sab / (t.Saa * t.Sbb),
                "Use n − 1 in both the numerator and the denominator, or in neither.": t.correlation
                / (n - 1),
            },
            Carry(lambda covariance: covariance / (t.sd_a * t.sd_b), covariance),
        ),
    ]
    statement = sheet(
        "Two people have rated some items, and an empty cell is unrated. Using only the n items "
        "that both have rated, find the sample covariance (with divisor n − 1) and Pearson's r.",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: pearson_working(data, "a", "b"), {"data": data})
