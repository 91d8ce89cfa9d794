"""Lecture 15: choose between a constant and a line by leave-one-out."""

import numpy as np

from mlcore import Table, squared_error
from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.worked.validation import E_LOOCV, MODELS, leave_one_out_working, left_out, polynomial

GAPS = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1))


@drill(15, "Leave-one-out")
def leave_one_out_drill(rng: np.random.Generator) -> Problem | None:
    left, right = GAPS[rng.integers(len(GAPS))]
    x = rng.integers(0, 4) + np.array([-left, 0, right])
    # A line with a bend, so that either model can win.
    span = left + right
    y = rng.integers(-3, 6) + rng.integers(-3, 4) * (x - x[1])
    y[1] += rng.choice([-4, -3, -2, -1, 1, 2, 3, 4])
    bend = y[1] * span - y[0] * right - y[2] * left
    if 2 * bend % (left * right) or abs(y).max() > 9:
        return None  # every prediction is to be a whole number or a half
    data, blanks, means = Table.of(x, y, names=["x"]), [], []
    for Q, model in enumerate(MODELS):
        folds, fitted = left_out(data, Q), polynomial(Q)(x, y)(x)
        predicted = np.array([fold.predicted.item() for fold in folds]).round(9) + 0.0
        means.append(float(np.mean([fold.error for fold in folds])))
        blanks += [
            Blank(
                f"The {model}: its predictions for rows 1, 2 and 3, each left out in turn",
                predicted,
                {"That is one fit to all three rows. Fit again without each row.": fitted},
            ),
            Blank(
                f"The {model}: {E_LOOCV}",
                means[-1],
                {
                    "That is the sum. Divide by N = 3.": 3 * means[-1],
                    "There are three errors, so divide by 3, not by 2.": 1.5 * means[-1],
                    "That is the training error of one fit to all the rows.": squared_error(
                        fitted, y
                    ),
                },
            ),
        ]
    if abs(means[0] - means[1]) < 0.3:
        return None
    best = int(np.argmin(means))
    wrong = {f"Choose the model with the lower {E_LOOCV}.": MODELS[1 - best]}
    blanks.append(Blank("The model chosen", MODELS[best], wrong, choices=MODELS))
    statement = sheet(
        "Choose between a constant, h(x) = b, and a line, h(x) = b + a·x, by leave-one-out "
        f"cross-validation. Fit each by least squares. {E_LOOCV} is the mean of the squared errors "
        "on the rows left out.",
        data_table(data),
    )
    return Problem(
        statement,
        blanks,
        lambda: sheet(leave_one_out_working(data), f"Choose the {MODELS[best]}."),
        {"data": data},
    )
