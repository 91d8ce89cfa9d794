"""The normal equations, with every sum written out."""

import numpy as np

from mlcore import Table, normal_equations, pseudo_inverse, with_bias
from mlcore.inputs import Array
from widgets import refuses_plainly, tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import E_IN, factor, num, vec


def four_shops() -> Table:
    return Table.of([0, 1, 2, 3], [1, 3, 2, 6], names=["adverts"], target="sales")


def _cramer(gram: Array, moments: Array, w: Array) -> list[str]:
    """The solution of a 2 by 2 system, by the inverse."""
    (a, b), (_, c) = gram
    N, sx, sxx, sy, sxy = map(factor, (a, b, c, *moments))
    det = num(a * c - b * b)
    return [
        f"The determinant is {N} × {sxx} − {sx} × {sx} = {det}.",
        f"w₀ = ({sxx} × {sy} − {sx} × {sxy}) / {det} = {num(w[0])}, and "
        f"w₁ = ({N} × {sxy} − {sx} × {sy}) / {det} = {num(w[1])}.",
    ]


def _predictions(queries: Table, w: Array) -> Sheet:
    Z = with_bias(tabular.features(queries))
    rows = zip(queries.ids, map(vec, Z), Z @ w, strict=True)
    return table(["query", "x, with x₀ = 1", "prediction wᵀx"], rows)


@refuses_plainly
def regression_working(data: Table) -> Sheet:
    """XᵀX, Xᵀy, the weights and the residuals. With one feature, the inverse is done by hand."""
    X = tabular.features(data, columns=range(1, 21))
    y = tabular.target(data, number=True).astype(float)
    fit, names = normal_equations(X, y), ["x₀", *data.names]
    sums: Sheet | str = ""
    if X.shape[1] == 1:
        terms = np.column_stack([X, y, X**2, X[:, 0] * y])
        rows = [[name, *row] for name, row in zip(data.ids, terms, strict=True)]
        sums = table(
            ["row", "x", "y", "x²", "x·y"], [*rows, ["sum", *terms.sum(axis=0)]], mark=[len(y)]
        )
    rank = round(np.trace(pseudo_inverse(fit.Z) @ fit.Z))  # as the solver sees it, in any units
    if rank < len(fit.w):
        solution = [
            "The columns are dependent, so XᵀX has no inverse and many weights fit equally well. "
            f"The pseudo-inverse picks the shortest, w = {vec(fit.w)}."
        ]
    elif X.shape[1] == 1:
        solution = _cramer(fit.gram, fit.moments, fit.w)
    else:
        solution = [f"Solving gives w = {vec(fit.w)}."]
    squares = fit.residuals**2
    return sheet(
        sums,
        table(
            ["XᵀX", *names, "Xᵀy"],
            [[name, *row, b] for name, row, b in zip(names, fit.gram, fit.moments, strict=True)],
            title="The normal equations, XᵀXw = Xᵀy",
        ),
        *solution,
        table(
            ["row", "y", "ŷ = wᵀx", "residual y − ŷ", "squared"],
            zip(data.ids, y, fit.fitted, fit.residuals, squares, strict=True),
        ),
        f"{E_IN} = {num(squares.sum())} / {len(y)} = {num(fit.e_in)}.",
        "" if (asked := tabular.queries(data)) is None else _predictions(asked, fit.w),
    )
