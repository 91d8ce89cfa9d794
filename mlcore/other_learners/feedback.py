"""Learning without a full table of labels: from none, from rewards, or from one at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from mlcore.inputs import Array, Data, finite, numbers, real, targets, whole
from mlcore.neighbors.distances import euclidean

__all__ = ["Bracket", "Clusters", "bandit_choices", "k_means_steps", "threshold_steps"]


@dataclass(frozen=True, eq=False)
class Clusters:
    centres: Array
    groups: Array  # each row's nearest centre; a tie goes to the earlier one
    spread: float  # the mean squared distance from a row to that centre


def lloyd(X: Array, centres: Array, cap: int) -> Iterator[Clusters]:
    """Give each row to its nearest centre, move each centre to the mean of its rows, and repeat."""
    for _ in range(cap + 1):
        distances = euclidean(X[:, None], centres)
        groups = distances.argmin(axis=1)
        yield Clusters(centres, groups, float(np.mean(distances.min(axis=1) ** 2)))
        moved = centres.copy()
        for k in np.unique(groups):  # a centre with no rows stays where it is
            moved[k] = X[groups == k].mean(axis=0)
        if np.array_equal(moved, centres):
            return
        centres = moved


def k_means_steps(X: Data, k: int, *, max_moves: int = 100, seed: int = 0) -> Iterator[Clusters]:
    """k-means from k different random rows: the state at the start and after each move."""
    X = numbers(X)
    rows, rng = np.unique(X, axis=0), np.random.default_rng(whole("seed", seed))
    start = rng.permutation(rows)[: whole("k", k, 1, len(rows))]
    return lloyd(X, start, whole("max_moves", max_moves))


def bandit_choices(rates: Data, explore: float, T: int, *, runs: int = 1, seed: int = 0) -> Array:
    """The action taken in each round (row) of each run (column). Action a pays 1 at `rates[a]`.

    Each is tried once. Then the learner acts at random with chance `explore`, and otherwise takes
    the best mean reward so far, with ties drawn by lot.
    """
    rates, explore = targets(rates, name="rates"), real("explore", explore, 0, 1)
    for rate in rates.tolist():
        real("a rate", rate, 0, 1)
    rng, run = np.random.default_rng(whole("seed", seed)), np.arange(whole("runs", runs, 1))
    tries, wins = np.zeros((2, runs, len(rates)))
    choices = np.empty((whole("T", T, 1), runs), dtype=int)
    for t in range(T):
        value = wins / np.maximum(tries, 1) * (rng.random((runs, 1)) >= explore)
        lots = (value == value.max(axis=1, keepdims=True)) * (1 + rng.random(value.shape))
        a = choices[t] = t if t < len(rates) else lots.argmax(axis=1)
        tries[run, a] += 1
        wins[run, a] += rng.random(runs) < rates[a]
    return choices


@dataclass(frozen=True, eq=False)
class Bracket:
    x: Array  # the input just labelled
    y: Array
    low: Array  # the threshold is now known to lie from low to high
    high: Array

    @property
    def guess(self) -> Array:
        return (self.low + self.high) / 2


def threshold_steps(f: Callable[[Array], Data], N: int, stream: Data = None) -> Iterator[Bracket]:
    """Find where f turns from −1 to +1 in [0, 1]. Label `stream` in order, or choose each x."""
    if stream is not None:
        stream = np.atleast_1d(finite(stream, "stream"))
    low, high = np.array(0.0), np.array(1.0)
    for n in range(whole("N", N, 1, np.inf if stream is None else len(stream))):
        x = (low + high) / 2 if stream is None else stream[n]
        y = np.asarray(f(x))
        low = np.where(y < 0, np.maximum(low, x), low)
        high = np.where(y > 0, np.minimum(high, x), high)
        yield Bracket(x, y, low, high)
