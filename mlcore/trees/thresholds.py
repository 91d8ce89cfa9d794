"""Score every threshold on a numeric feature in one pass."""

from math import floor, log10

import numpy as np

from mlcore.inputs import Array, Data, Result, targets
from mlcore.ties import first_best
from mlcore.trees.gain import gain
from mlcore.trees.impurity import Criterion


def scan(x: Array, terms: Array, criterion: Criterion) -> tuple[Array, Array]:
    """The values x in sorted order, and the gain of a cut between each one and the next."""
    order = x.argsort()  # the positions of the rows, from the lowest x to the highest
    left = terms.take(order, axis=-1).cumsum(axis=-1)  # in that order, the class counts so far
    right = left[..., -1:] - left  # the counts in all the rows, less those on the left
    n_left, H_left = criterion.measure(left)
    n_right, H_right = criterion.measure(right)
    H = H_left[..., -1:]  # at the last row, the left side is the whole set
    gains = gain(H, [n_left, n_right], [H_left, H_right])
    x = np.sort(x)  # [..., i] is place i of one feature, or of several features at once
    is_gap = x[..., :-1] < x[..., 1:]  # no threshold can separate equal values
    return x, np.where(is_gap, gains[..., :-1], -np.inf)


def midpoint(low: float, high: float) -> float:
    """Halfway, as on paper: between 0.1 and 0.7 it is 0.4, not 0.39999999999999997."""
    low, high = float(low), float(high)
    middle = round(low / 2 + high / 2, 14 - floor(log10(max(-low, high))))
    return middle if low <= middle < high else low


class GainCurve(Result):
    """Every midpoint of a numeric feature, in order, with its gain."""

    thresholds: Array
    gains: Array
    impurity: float  # before the split
    best: float | None  # the lowest threshold of highest gain, or None for a constant feature


def gain_curve(feature: Data, y: Data, *, criterion: str = "gain", ddof: int = 1) -> GainCurve:
    """The gain at each midpoint, even under "gain_ratio": as in C4.5, it picks the threshold."""
    x, rule = targets(feature, name="feature"), Criterion(criterion, ddof)
    terms = rule.terms(rule.read(y, len(x))[0])
    x, gains = scan(x, terms, rule)
    cuts = np.flatnonzero(gains > -np.inf)
    gains = gains[cuts] if criterion == "variance" else np.maximum(gains[cuts], 0)
    before = float(rule.measure(terms.sum(axis=1))[1])
    thresholds = np.array([midpoint(x[i], x[i + 1]) for i in cuts])
    best = float(thresholds[first_best(gains, before)]) if len(cuts) else None
    return GainCurve(thresholds, gains, before, best)
