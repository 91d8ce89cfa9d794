"""Lecture 8: the weighted error of two thresholds, by hand."""

import numpy as np

from mlcore import confusion, cost_threshold, sign, weighted_error
from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.worked.noise_and_error import visitors, weighted_working


@drill(8, "Weighted error")
def weighted_error_drill(rng: np.random.Generator) -> Problem | None:
    a, r = rng.permutation([rng.integers(1, 3), rng.integers(3, 10)]).tolist()
    costs, N = {"false_accept": a, "false_reject": r}, int(rng.choice([8, 10]))
    best, values = cost_threshold(**costs), np.arange(1, 20) / 20
    p = rng.choice(values[(abs(values - best) > 0.02) & (values != 0.5)], N, replace=False)
    y = sign(p - rng.random(N))
    if abs(y.sum()) > N - 6:  # fewer than three rows of one class
        return None
    if weighted_error(sign(p - best), y, **costs) >= weighted_error(sign(p - 0.5), y, **costs):
        return None

    def steps(name: str, threshold: float) -> list[Blank]:
        said = sign(p - threshold)
        c, error = confusion(said, y), weighted_error(said, y, **costs)
        counts = [c.false_accepts, c.false_rejects]
        mistakes = {
            "The costs are swapped. A false accept is a row with y = −1 that was accepted.": (
                weighted_error(said, y, false_accept=r, false_reject=a)
            ),
            "That is the total cost. Divide by N.": error * N,
        }
        swapped = {"The two counts are swapped: a false accept has y = −1.": counts[::-1]}
        return [
            Blank(f"{name}: (false accepts, false rejects)", counts, swapped),
            Blank(f"{name}: the weighted error", error, mistakes),
        ]

    wrong_thresholds = {
        "The cost of a false accept belongs in the numerator.": 1 - best,
        "Divide by the sum of the two costs.": a / r,
    }
    data = visitors(p, y)
    statement = sheet(
        "Each row gives p = P(+1 | x) and the true label y. To accept is to predict +1. "
        f"A false accept (y = −1) costs {a}, and a false reject (y = +1) costs {r}. The weighted "
        "error is the total cost divided by the number of rows. Find it for rule A, which accepts "
        "when p > 0.5. Rule B accepts when p is above the threshold with the lowest expected cost. "
        "Find that threshold, and rule B's weighted error on these rows.",
        data_table(data),
    )
    blanks = [
        *steps("Rule A", 0.5),
        Blank("Rule B: the threshold", best, wrong_thresholds),
        *steps("Rule B", best),
    ]
    caution = "Rule B costs less here, and on average. On another sample, A may cost less."
    return Problem(
        statement,
        blanks,
        lambda: sheet(weighted_working(data, **costs), caution),
        {"data": data, **costs},
    )
