"""Lecture 2: run PLA by hand."""

import numpy as np

from mlcore import Table, pla_steps, scores, with_bias
from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.text import sub
from widgets.worked.perceptron import pla_working

ASKED = 3  # updates, however many there are, so that the boxes do not give their number away
RESTART = "Carry on from the row after the last update; do not start again at row 1."


@drill(2, "PLA updates")
def pla_drill(rng: np.random.Generator) -> Problem | None:
    X, y = rng.integers(-3, 4, (4, 2)), rng.permutation([1, 1, -1, -1])
    steps = list(pla_steps(X, y, max_updates=4))
    if steps[-1].mistakes or len(steps) <= ASKED or len(np.unique(X, axis=0)) < 4:
        return None
    data, Z = Table.of(X, y, names=["x₁", "x₂"]), with_bias(X)
    blanks, previous = [], -1
    for before, after in zip(steps[:ASKED], steps[1:], strict=False):
        n, t = before.row, after.t
        assert n is not None
        margins = y * scores(Z, before.w)
        order = np.roll(range(4), -previous - 1)
        slips = {
            RESTART: np.flatnonzero(margins <= 0)[:1],
            "You passed over a score of exactly 0, which counts as a mistake.": (
                order[margins[order] < 0][:1]
            ),
        }
        wrong_rows = {why: row[0] + 1 for why, row in slips.items() if len(row) and row[0] != n}
        sign_slip = "You added x, but y = −1." if y[n] < 0 else "You subtracted x, but y = +1."
        wrong_weights = {
            f"{sign_slip} The update adds y·x.": before.w - y[n] * Z[n],
            "The bias changes too: x starts with x₀ = 1.": [before.w[0], *after.w[1:]],
        }
        blanks += [
            Blank(f"Update {t}: the row with the mistake", n + 1, wrong_rows),
            Blank(
                f"Update {t}: the new weights ({', '.join(sub('w', i) for i in range(3))})",
                after.w.astype(int),
                wrong_weights,
            ),
        ]
        previous = n
    if not any(RESTART in blank.mistakes for blank in blanks):
        return None  # a score of 0 always matters, in the first update
    blanks += [
        Blank("The number of updates when PLA stops", len(steps) - 1),
        Blank("The final weights", steps[-1].w.astype(int)),
    ]
    statement = sheet(
        "Run PLA from w = (0, 0, 0), with x₀ = 1, until it stops. Visit the rows in order, again "
        "and again, moving on to the next row after an update. A row is a mistake if y·wᵀx ≤ 0. "
        "Give the first three updates. Then continue, if any mistake is left.",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: pla_working(data), {"data": data})
