"""k-means: find groups in data that have no labels."""

from collections.abc import Iterator

import numpy as np

from mlcore.inputs import Array, Data, Result, numbers, whole


class Clusters(Result):
    centres: Array
    groups: Array  # each row's nearest centre; a tie goes to the earlier one
    spread: float  # the mean squared distance from a row to that centre


def lloyd(X: Array, centres: Array, max_moves: int) -> Iterator[Clusters]:
    """Give each row to its nearest centre, move each centre to the mean of its rows, and repeat."""
    for _ in range(max_moves + 1):
        squares = np.array([np.sum((X - centre) ** 2, axis=1) for centre in centres])
        groups = squares.argmin(axis=0)  # for each row, the centre at the least squared distance
        yield Clusters(centres, groups, spread=float(squares.min(axis=0).mean()))
        moved = centres.copy()
        for j in np.unique(groups):  # a centre with no rows stays where it is
            moved[j] = X[groups == j].mean(axis=0)
        if np.array_equal(moved, centres):
            return
        centres = moved


def k_means_steps(X: Data, k: int, *, max_moves: int = 100, seed: int = 0) -> Iterator[Clusters]:
    """k-means from k different random rows: the state at the start and after each move."""
    X = numbers(X)
    rows, rng = np.unique(X, axis=0), np.random.default_rng(whole("seed", seed))
    start = rng.permutation(rows)[: whole("k", k, 1, len(rows))]
    return lloyd(X, start, whole("max_moves", max_moves))
