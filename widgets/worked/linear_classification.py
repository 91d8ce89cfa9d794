"""Three errors on the same scores, and a vote between pairs of classes."""

import numpy as np

from mlcore import Table, margin_losses, one_versus_all, one_versus_one, regression_classifier
from widgets import tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import num, signed


def four_scores() -> Table:
    return Table.of([0.5, -1, 0.5, 4], [1, -1, -1, 1], names=["score s"])


def loss_working(data: Table) -> Sheet:
    """Each error of each row, for a table of scores and labels of ±1."""
    s, y = tabular.features(data, columns=range(1, 2))[:, 0], tabular.target(data)
    losses = margin_losses(y * s)
    errors = [losses.zero_one, losses.squared, losses.cross_entropy, losses.scaled_cross_entropy]
    return table(
        ["row", "s", "y", "margin y·s", "0/1", "squared", "cross-entropy", "scaled by 1/ln 2"],
        [
            *zip(data.ids, s, map(signed, y), y * s, *errors, strict=True),
            ["mean", None, None, None, *np.mean(errors, axis=1)],
        ],
        mark=[len(y)],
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
    matches = [
        [names[j], names[i], *g.w, g.score([x]).item(), names[j if g([x]).item() > 0 else i]]
        for (i, j), g in pairs.models.items()
    ]
    score = f"score at x = {num(x)}"
    return sheet(
        table(["+1", "w₀", "w₁", score], against_rest, title="One-versus-all"),
        f"The highest score says {rest([x]).item()}.",
        table(["+1", "−1", "w₀", "w₁", score, "vote"], matches, title="One-versus-one"),
        f"The vote says {pairs([x]).item()}.",
    )
