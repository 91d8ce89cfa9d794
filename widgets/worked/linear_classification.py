"""Three losses on the same scores, an epoch of SGD, and a vote between pairs of classes."""

from itertools import pairwise

import numpy as np

from mlcore import (
    Table,
    margin_losses,
    one_versus_all,
    one_versus_one,
    regression_classifier,
    stochastic_descent_steps,
)
from mlcore.inputs import Data
from widgets import tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import E_IN, num, signed, vec


def four_scores() -> Table:
    return Table.of([0.5, -1, 0.5, 4], [1, -1, -1, 1], names=["score s"])


def loss_working(data: Table) -> Sheet:
    """Each loss of each row, for a table of scores and labels of ±1."""
    s, y = tabular.features(data, columns=range(1, 2))[:, 0], tabular.target(data)
    losses = margin_losses(y * s)
    errors = [losses.zero_one, losses.squared, losses.cross_entropy, losses.scaled_cross_entropy]
    return table(
        ["row", "s", "y", "margin y·s", "0/1", "squared", "cross-entropy", "scaled cross-entropy"],
        [
            *zip(data.ids, s, map(signed, y), y * s, *errors, strict=True),
            ["mean", None, None, None, *np.mean(errors, axis=1)],
        ],
        mark=[len(y)],
    )


def sgd_working(data: Table, *, start: Data, eta: float) -> Sheet:
    """One epoch of SGD for logistic regression, in cyclic order."""
    X, y = tabular.features(data), tabular.target(data, most_classes=2)
    run = list(stochastic_descent_steps(X, y, eta=eta, steps=len(y), start=start, order="cyclic"))
    rows = []
    for n, (now, after) in enumerate(pairwise(run)):
        example = data.ids[n], vec(now.y[n] * now.Z[n]), now.margins[n], now.pulls[n]
        rows.append([*example, vec(after.w), after.e_in])
    return sheet(
        f"Start from w = {vec(run[0].w)}, where {E_IN} = {num(run[0].e_in)}. Each update adds "
        f"{num(eta)} × θ(−m) × y·x.",
        table(["row", "y·x", "margin m", "θ(−m)", "new w", f"new {E_IN}"], rows),
    )


def three_sizes() -> Table:
    sizes = ["small", "small", "medium", "medium", "large", "large", "large"]
    return Table.of([1, 2, 4, 5, 7, 8, 9], sizes, names=["x"], target="size")


def multiclass_working(data: Table, x: float) -> Sheet:
    """Both ways to classify x, with regression as the learner for two classes."""
    X, y = tabular.features(data, columns=range(1, 2)), tabular.target(data)
    rest = one_versus_all(regression_classifier, X, y)
    pairs = one_versus_one(regression_classifier, X, y)
    names = np.unique(y).tolist()
    against_rest = [[k, *g.w, g.score([x]).item()] for k, g in zip(names, rest.models, strict=True)]
    votes = [
        [names[j], names[i], *g.w, g.score([x]).item(), names[j if g([x]).item() > 0 else i]]
        for (i, j), g in pairs.models.items()
    ]
    score = f"score at x = {num(x)}"
    return sheet(
        table(["class +1", "w₀", "w₁", score], against_rest, title="One-versus-all"),
        f"The class with the highest score is {rest([x]).item()}.",
        table(["class +1", "class −1", "w₀", "w₁", score, "vote"], votes, title="One-versus-one"),
        f"The class with the most votes is {pairs([x]).item()}.",
    )
