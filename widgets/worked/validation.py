"""Leave-one-out for a constant and a line, one held-out row at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mlcore import Fold, Table, fold_steps, linear_regression, squared_error, with_polynomial
from widgets import tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import E_IN, factor, num, sub

E_LOOCV = sub("E", "loocv")
MODELS = ("constant", "line")  # in order of degree


def three_points() -> Table:
    return Table.of([0, 2, 4], [1, 4, 3], names=["x"])


def polynomial(Q: int) -> Callable[..., Any]:
    """The least-squares learner of degree Q."""
    return partial(with_polynomial, linear_regression, Q=Q)


def left_out(data: Table, Q: int) -> list[Fold]:
    x, y = tabular.features(data, columns=range(1, 2)), tabular.target(data, number=True)
    return list(fold_steps(polynomial(Q), x, y, folds=len(y), error=squared_error))


def _formula(g: Any, Q: int) -> str:
    return num(g.w[0]) + (f" + {factor(g.w[1])}x" if Q else "")


def training_errors(data: Table) -> Sheet:
    x, y = tabular.features(data, columns=range(1, 2)), tabular.target(data, number=True)
    fits = [polynomial(Q)(x, y) for Q in range(len(MODELS))]
    rows = [[MODELS[Q], _formula(g, Q), squared_error(g(x), y)] for Q, g in enumerate(fits)]
    return table(["model", "least-squares fit", E_IN], rows)


def leave_one_out_working(data: Table) -> Sheet:
    """Both models' fits without each row, their errors on it, and the means."""
    blocks: list[Sheet | str] = []
    for Q, model in enumerate(MODELS):
        folds, y = left_out(data, Q), tabular.target(data)
        rows = []
        for name, x_n, y_n, fold in zip(data.ids, data.X[:, 0], y, folds, strict=True):
            said = fold.predicted.item()
            square = f"({num(said)} − {factor(y_n)})² = {num(fold.error)}"
            rows.append([name, x_n, y_n, _formula(fold.g, Q), said, square])
        total = sum(fold.error for fold in folds)
        header = ["row left out", "x", "y", "fit to the rest", "prediction", "squared error"]
        blocks += [
            table(header, rows, title=f"The {model}"),
            f"{E_LOOCV} = {num(total)}/{len(y)} = {num(total / len(y))}.",
        ]
    return sheet(*blocks)
