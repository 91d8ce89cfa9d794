"""Score every threshold on a number column in one pass."""

from dataclasses import dataclass
from math import floor, log10

import numpy as np

from mlcore.inputs import Array, Data, targets
from mlcore.ties import first_best
from mlcore.trees.impurity import Criterion


def midpoint(low: float, high: float) -> float:
    """Halfway, as on paper: between 0.1 and 0.7 it is 0.4, not 0.39999999999999997."""
    low, high = float(low), float(high)
    middle = round(low / 2 + high / 2, 14 - floor(log10(max(-low, high))))
    return middle if low <= middle < high else low


def scan(x: Array, terms: Array, criterion: Criterion) -> tuple[Array, Array, float]:
    """Sort each row of x (d by n), and cut it after each place.

    Gives the sorted values, the gain of each of the n − 1 cuts (−∞ between equal values),
    and the impurity before any cut.
    """
    order = x.argsort()
    totals = np.empty((len(terms), 2, *x.shape))  # each class's count on both sides of each cut
    left, right = totals[:, 0], totals[:, 1]
    np.add.accumulate(terms.take(order, axis=1), axis=-1, out=left)  # running totals
    np.subtract(left[..., -1:], left, out=right)  # the whole, less the left
    sizes, impurities = criterion.measure(totals)
    impurities *= sizes  # weight each side by its size
    remainders = (impurities[0] + impurities[1]) / sizes.item(0, 0, -1)
    before = remainders.item(0, -1)  # the last cut leaves every row on the left
    x = x.take(order + np.arange(0, x.size, x.shape[1])[:, None])  # each row sorted
    gains = before - remainders[:, :-1]
    gains[x[:, :-1] == x[:, 1:]] = -np.inf
    return x, gains, before


@dataclass(frozen=True, eq=False)
class GainCurve:
    """Every midpoint of a number column, in order, with its gain."""

    thresholds: Array
    gains: Array
    impurity: float  # before the split

    @property
    def remainders(self) -> Array:
        return self.impurity - self.gains

    @property
    def best(self) -> float | None:
        """The lowest threshold of highest gain, or None for a constant column."""
        if not len(self.gains):
            return None
        return float(self.thresholds[first_best(self.gains, self.impurity)])


def gain_curve(feature: Data, y: Data, *, criterion: str = "gain", ddof: int = 1) -> GainCurve:
    """The gain at each midpoint between neighbouring values. `split_by` works one out in full.

    With "gain_ratio" these are still gains: as in C4.5, the gain picks the threshold.
    """
    x, rule = targets(feature, name="feature"), Criterion(criterion, ddof)
    (x,), (gains,), before = scan(x[None], rule.terms(rule.read(y, len(x))[0]), rule)
    cuts = np.flatnonzero(gains > -np.inf)
    gains = gains[cuts] if criterion == "variance" else np.maximum(gains[cuts], 0)
    return GainCurve(np.array([midpoint(x[i], x[i + 1]) for i in cuts]), gains, before)
