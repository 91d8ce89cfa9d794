"""The bias and the variance at one test input, with every term."""

from collections.abc import Sequence

import numpy as np

from mlcore import linear_regression
from mlcore.inputs import Array, Data
from mlcore.theory.bias_variance import decompose
from widgets.sheet import Sheet, sheet, table
from widgets.text import factor, num, vec


def line_text(b: float, a: float) -> str:
    return f"{num(b)} {'−' if a < 0 else '+'} {num(abs(a))}x"


def decomposition_working(names: Sequence[str], predictions: Data, target: float) -> Sheet:
    """For equally likely hypotheses that make these predictions at one input."""
    g: Array = np.asarray(predictions, dtype=float)
    parts = decompose(g[:, None], np.array([target]))
    g_bar = parts.g_bar.item()
    columns = [g, g - g_bar, (g - g_bar) ** 2, (g - target) ** 2]
    rows = [*zip(names, *columns, strict=True), ["mean", *(c.mean() for c in columns)]]
    header = ["hypothesis", "prediction g", "deviation g − ḡ", "(g − ḡ)²", "error (g − f)²"]
    return sheet(
        table(header, rows, mark=[len(g)]),
        f"The mean prediction is ḡ = {num(g_bar)}. The target is f = {num(target)}. The bias is "
        f"({num(g_bar)} − {factor(target)})² = {num(parts.bias)}. The variance is "
        f"{num(parts.variance)}.",
    )


def four_lines() -> Sheet:
    """Lines through four pairs of points of the sine, tested at x = 0.5."""
    inputs = np.array([[-0.5, 0.5], [0.5, 1], [-1, -0.5], [0, 0.5]])
    rows, names, predictions = [], [], []
    for n, x in enumerate(inputs, 1):
        y = np.sin(np.pi * x).round(9)
        b, a = linear_regression(x, y).w.round(9)
        rows.append([n, *map(vec, zip(x, y, strict=True)), line_text(b, a)])
        names.append(f"line {n}")
        predictions.append(b + a * 0.5)
    return sheet(
        table(["data set", "first point", "second point", "line"], rows),
        decomposition_working(names, predictions, 1),
    )
