"""Lecture 14: ridge regression with one weight, by hand."""

import numpy as np

from mlcore import Table, normal_equations
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.text import E_IN
from widgets.worked.regularization import E_AUG, W_LIN, W_REG, one_weight_working


@drill(14, "Ridge in one dimension")
def ridge_drill(rng: np.random.Generator) -> Problem | None:
    N, lam = int(rng.integers(3, 5)), int(rng.integers(2, 11))
    x, y = np.sort(rng.choice([-3, -2, -1, 1, 2, 3], N, replace=False)), rng.integers(-5, 6, N)
    xx, xy = int(x @ x), int(x @ y)
    # Ridge's weight is to end within two decimals, so that the residuals are short.
    if abs(xy) < 10 or 100 * xy % (xx + lam):
        return None
    plain, fit = (normal_equations(x, y, lam=value, bias=False) for value in (0, lam))
    w, free, data = fit.w.item(), plain.w.item(), Table.of(x, y, names=["x"])
    mistakes = {
        "That is the sum of the squares. Divide by N.": N * fit.e_in,
        f"That is the error of {W_LIN}.": plain.e_in,
    }
    e_in = Blank(f"{E_IN} of {W_REG}", fit.e_in, mistakes)
    blanks = [
        Blank("Σx²", xx, {"Square each x before you add.": int(x.sum()) ** 2}),
        Blank("Σx·y", xy, {"Multiply row by row, then add.": int(x.sum() * y.sum())}),
        Blank(f"{W_LIN}, the weight for λ = 0", free),
        Blank(
            f"{W_REG}, the ridge weight",
            w,
            {
                "The 1/N cancels: add λ to Σx², not λ/N.": xy / (xx + lam / N),
                "Add λ to Σx² once, not once for each row.": xy / (xx + lam * N),
            },
        ),
        e_in,
        Blank(
            f"{E_AUG} of {W_REG}",
            fit.e_in + lam / N * w**2,
            {"The penalty is (λ/N)·w², not λ·w².": fit.e_in + lam * w**2},
            Carry(lambda e_in: e_in + lam / N * w**2, e_in),
        ),
    ]
    statement = sheet(
        f"Fit h(x) = w·x, with no bias, by ridge regression with λ = {lam}. That is, minimise "
        f"{E_AUG} = {E_IN} + (λ/N)·w², where {E_IN} is the mean squared error on the N rows.",
        data_table(data),
    )
    return Problem(
        statement, blanks, lambda: one_weight_working(data, lam), {"data": data, "lam": lam}
    )
