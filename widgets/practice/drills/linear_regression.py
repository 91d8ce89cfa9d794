"""Lecture 9: solve the normal equations by hand."""

import numpy as np

from mlcore import Table, normal_equations
from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.text import E_IN
from widgets.worked.linear_regression import regression_working


@drill(9, "Normal equations")
def normal_equations_drill(rng: np.random.Generator) -> Problem | None:
    N = int(rng.integers(3, 6))
    x, y = np.sort(rng.permutation(7)[:N]) - 2, rng.integers(-2, 7, N)
    sx, sxx, sy, sxy = (int(terms.sum()) for terms in (x, x * x, y, x * y))
    det = N * sxx - sx**2
    if sx == 0 or 10 * (N * sxy - sx * sy) % det or 10 * (sxx * sy - sx * sxy) % det:
        return None  # keep the weights to one decimal
    fit, data = normal_equations(x, y), Table.of(x, y, names=["x"])
    blanks = [
        Blank(
            "XᵀX: top left, top right, bottom right",
            [N, sx, sxx],
            {
                "The last entry is the sum of the squares, not the square of the sum.": [
                    N,
                    sx,
                    sx**2,
                ]
            },
        ),
        Blank("Xᵀy", [sy, sxy], {"The column of ones comes first, and gives Σy.": [sxy, sy]}),
        Blank("The determinant of XᵀX", det, {"Subtract the second product.": N * sxx + sx**2}),
        Blank(
            "The weights (w₀, w₁)",
            fit.w.tolist(),
            {
                "Divide by the determinant.": fit.w * det,
                "In the inverse, the two diagonal entries change places.": (
                    np.array([N * sy - sx * sxy, sxx * sxy - sx * sy]) / det
                ),
            },
        ),
        Blank(
            "The residuals y − ŷ",
            fit.residuals.tolist(),
            {"Those are ŷ − y. Change the signs.": -fit.residuals},
        ),
        Blank(E_IN, fit.e_in, {"That is the sum of squares. Divide by N.": N * fit.e_in}),
    ]
    statement = sheet(
        "Fit ŷ = w₀ + w₁x by least squares. The matrix X has a column of ones, then the column x. "
        f"Solve XᵀXw = Xᵀy, and find the residuals and their mean square, {E_IN}.",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: regression_working(data), {"data": data})
