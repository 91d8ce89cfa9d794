"""Active and online learning of a threshold, one label at a time."""

from collections.abc import Callable, Iterator

import numpy as np

from mlcore.inputs import Array, Data, Result, finite, whole


class Bracket(Result):
    x: Array  # the input just labelled
    y: Array
    low: Array  # the threshold is now known to lie from low to high
    high: Array

    @property
    def guess(self) -> Array:
        return (self.low + self.high) / 2


def brackets(f: Callable[[Array], Data], N: int, stream: Array | None) -> Iterator[Bracket]:
    """Get N labels from f. The threshold always lies between `low` and `high`."""
    low, high = np.array(0.0), np.array(1.0)  # arrays, so that many searches can run at once
    for n in range(N):
        x = (low + high) / 2 if stream is None else stream[n]  # active, or else online
        y = np.asarray(f(x))
        low = np.where((y < 0) & (x > low), x, low)  # the largest input labelled −1
        high = np.where((y > 0) & (x < high), x, high)  # the smallest input labelled +1
        yield Bracket(x, y, low, high)


def threshold_steps(f: Callable[[Array], Data], N: int, stream: Data = None) -> Iterator[Bracket]:
    """Find where f turns from −1 to +1 in [0, 1]. Label `stream` in order, or choose each x."""
    stream = None if stream is None else np.atleast_1d(finite(stream, "stream"))
    return brackets(f, whole("N", N, 1, np.inf if stream is None else len(stream)), stream)
