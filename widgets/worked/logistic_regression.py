"""Likelihoods and gradient steps, one example at a time."""

from itertools import pairwise

import numpy as np

from mlcore import Table, gradient_descent_steps
from mlcore.inputs import Data
from widgets import tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import E_IN, num, signed, vec


def five_patients() -> Table:
    return Table.of([-2, -1, 0, 1, 3], [-1, -1, 1, -1, 1], names=["x"])


def forecasters() -> Sheet:
    """The probability that each of three doctors gave to each true label, and the product."""
    y = tabular.target(five_patients())
    forecasts: dict[str, list[float]] = {
        "A": [0, 0, 1, 1, 1],
        "B": [0.1, 0.2, 0.6, 0.6, 0.9],
        "C": [0.5] * 5,
    }
    rows = []
    for name, p in forecasts.items():
        given = np.where(y > 0, p, np.subtract(1, p))
        rows.append([name, vec(p), " × ".join(map(num, given)), given.prod()])
    return table(["doctor", "P(+1)", "probabilities of the true labels", "product"], rows)


def descent_working(data: Table, *, eta: float = 1, steps: int = 1, start: Data = None) -> Sheet:
    """Every term of each step of batch gradient descent."""
    X, y = tabular.features(data), tabular.target(data, most_classes=2)
    blocks: list[Sheet | str] = []
    for now, after in pairwise(gradient_descent_steps(X, y, eta=eta, steps=steps, start=start)):
        terms = -(now.pulls * now.y)[:, None] * now.Z
        columns = map(vec, now.Z), map(signed, now.y), now.margins, now.pulls, map(vec, terms)
        blocks += [
            table(
                ["row", "x, with x₀ = 1", "y", "margin m = y·wᵀx", "q = θ(−m)", "q × (−y·x)"],
                zip(data.ids, *columns, strict=True),
                title=f"Step {after.t}, from w = {vec(now.w)}",
            ),
            f"The gradient is the mean of the last column: {vec(terms.sum(axis=0))} / {len(y)} = "
            f"{vec(now.gradient)}.",
            f"The new w is {vec(now.w)} − {num(eta)} × {vec(now.gradient)} = {vec(after.w)}. "
            f"{E_IN} goes from {num(now.e_in)} to {num(after.e_in)}.",
        ]
    return sheet(*blocks)
