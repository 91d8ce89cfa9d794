"""Every candidate threshold on a number column, and a regression tree node by node."""

import numpy as np

from mlcore import Table, Tree, gain_curve, regression_tree, split_by
from mlcore.inputs import Array
from widgets import tabular
from widgets.refusal import refuses_plainly
from widgets.sheet import MOST_ROWS, Sheet, sheet, table
from widgets.text import num, shown
from widgets.worked.decision_trees import nodes_working
from widgets.worked.splits import (
    cautions,
    class_column,
    impurity_sum,
    tally,
    weighted_sum,
)


def number_column(data: Table, name: str | None = None) -> tuple[str, Array]:
    """The named column, or else the first column of numbers."""
    kinds = tabular.as_table(data).kinds
    numbers = [n for n, kind in zip(data.names, kinds, strict=True) if kind == "number"]
    if not numbers or (name is not None and name not in numbers):
        came = "there is no numeric feature" if name is None else f"{name!r} is no numeric feature"
        raise ValueError(f"{came}; a threshold needs one, and this table has {numbers or 'none'}")
    name = numbers[0] if name is None else name
    return name, tabular.full_column(data, name)


def class_changes(x: Array, y: Array) -> Array:
    """For each midpoint: False if the rows at the values on both sides all have one class."""
    group, codes = np.unique(x, return_inverse=True)[1], np.unique(y, return_inverse=True)[1]
    low, high = np.full(group.max() + 1, len(y)), np.zeros(group.max() + 1, int)
    np.minimum.at(low, group, codes)
    np.maximum.at(high, group, codes)
    return np.minimum(low[:-1], low[1:]) != np.maximum(high[:-1], high[1:])


@refuses_plainly
def threshold_working(data: Table, feature: str | None = None) -> Sheet:
    """The gain at each midpoint where the class changes. By default, on the first number column."""
    (name, x), y = number_column(data, feature), class_column(data)
    curve, order = gain_curve(x, y), np.argsort(x, kind="stable")
    changes = np.flatnonzero(class_changes(x, y))
    if not len(changes):
        return sheet(f"No threshold can help: {name} or {data.target} has only one value.")
    kept = np.sort(changes[np.argsort(-curve.gains[changes].round(12), kind="stable")[:MOST_ROWS]])
    splits = [split_by(x, y, threshold=t) for t in curve.thresholds[kept]]
    lines, best = [], int(np.argmax([round(s.gain, 12) for s in splits]))
    for s in splits:
        assert s.counts is not None and s.classes is not None
        sides = [tally(counts, s.classes) for counts in s.counts]
        lines.append([f"{s.threshold:.10g}", *sides, weighted_sum(s), s.remainder, s.gain])
    before = impurity_sum(np.unique(y, return_counts=True)[1], "gain")
    in_order = [
        ["row", *(data.ids[n] for n in order)],
        [data.target, *map(shown, y[order].tolist())],
    ]
    return sheet(
        cautions(data),
        table([name, *(f"{v:.10g}" for v in x[order])], in_order),
        f"Before the split, the entropy is {before} = {num(curve.impurity)}.",
        table(
            ["threshold", "at or below", "above", "weighted sum", "remainder", "gain"],
            lines,
            mark=[best],
        ),
        f"Shortened to the best {len(kept)} of {len(changes):,}."
        if len(kept) < len(changes)
        else "",
        f"The best threshold on {name} is {lines[best][0]}.",
    )


def regression_of(data: Table, max_depth: int | None = None, ddof: int = 1) -> Tree:
    y = tabular.target(data, number=True)
    return regression_tree(data.X, y, max_depth=max_depth, ddof=ddof, names=data.names)


@refuses_plainly
def regression_working(data: Table, *, max_depth: int | None = None, ddof: int = 1) -> Sheet:
    """A regression tree, by the variance that divides by n − ddof."""
    return nodes_working(data, regression_of(data, max_depth, ddof))
