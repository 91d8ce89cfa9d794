"""The best prediction for three loss functions, and the weighted error of a threshold."""

import numpy as np

from mlcore import (
    Table,
    absolute_error,
    confusion,
    cost_threshold,
    sign,
    squared_error,
    weighted_error,
    zero_one_error,
)
from mlcore.inputs import Array
from widgets import tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import num, signed

DAYS = (1, 1, 1, 1, 2, 2, 3, 4, 5, 10)
MEASURES = {"0/1": zero_one_error, "absolute": absolute_error, "squared": squared_error}


def guesses_working(guesses: tuple[float, ...] = (1, 2, 3)) -> Sheet:
    """Each loss function on the ten parcels, and its mean. The best are in bold."""
    rows: list[list[object]] = []
    best = []
    for name, error in MEASURES.items():
        means = [error([guess] * len(DAYS), DAYS) for guess in guesses]
        best.append(len(rows) + int(np.argmin(means)))
        for guess, mean in zip(guesses, means, strict=True):
            terms = " + ".join(num(error([guess], [y])) for y in DAYS)
            rows.append([name, guess, f"({terms})/{len(DAYS)}", mean])
    return table(
        ["loss function", "prediction", "loss on each parcel", "mean loss"], rows, mark=best
    )


def visitors(p: Array, y: Array) -> Table:
    return Table.of(p, y, names=["p"])


def eight_visitors() -> Table:
    """A scanner's estimate of P(+1 | x) for each visitor, and the truth."""
    p = np.array([0.95, 0.9, 0.7, 0.6, 0.55, 0.4, 0.2, 0.1])
    return visitors(p, np.array([1, 1, -1, 1, 1, -1, -1, -1]))


def weighted_working(data: Table, *, false_accept: float, false_reject: float) -> Sheet:
    """The cost of each row when accepting above 1/2, and above the threshold for these costs."""
    p, y = tabular.features(data, columns=range(1, 2))[:, 0], tabular.target(data, number=True)
    costs = {"false_accept": false_accept, "false_reject": false_reject}
    best, a, r = cost_threshold(**costs), num(false_accept), num(false_reject)
    outcomes = {
        (1, 1): "accept",
        (-1, -1): "reject",
        (1, -1): f"false accept, costs {a}",
        (-1, 1): f"false reject, costs {r}",
    }
    header, columns, totals = ["row", "p", "y"], [], []
    for threshold in (0.5, best):
        said = sign(p - threshold)
        counts = confusion(said, y)
        header.append(f"accept if p > {num(threshold)}")
        columns.append([outcomes[pair] for pair in zip(said, y, strict=True)])
        totals.append(
            f"({a} × {counts.false_accepts} + {r} × {counts.false_rejects})/{len(y)} = "
            f"{num(weighted_error(said, y, **costs))}"
        )
    rows = zip(data.ids, p, (signed(int(label)) for label in y), *columns, strict=True)
    return sheet(
        f"A false accept costs {a} and a false reject {r}, so the threshold with the lowest "
        f"expected cost is {a}/({a} + {r}) = {num(best)}.",
        table(header, [*rows, ["weighted error", "", "", *totals]], mark=[len(y)]),
    )
