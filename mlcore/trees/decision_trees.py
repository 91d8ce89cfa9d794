"""Decision trees and regression trees, on categorical and numeric features together."""

from dataclasses import replace

from mlcore.inputs import Array, Data, one_of, targets
from mlcore.trees.id3 import Training
from mlcore.trees.impurity import IMPURITY, Criterion
from mlcore.trees.tree import Tree

__all__ = ["decision_tree", "regression_tree"]


def row_weights(weights: Data, N: int) -> Array:
    w = targets(weights, N, "weights").copy()
    if w.min() < 0 or not 0 < w.max() < 1e100:
        came = f"weights run from {w.min():g} to {w.max():g}"
        raise ValueError(f"{came}; they need to be 0 or more, below 1e100, and not all 0")
    return w


def decision_tree(
    X: Data,
    y: Data,
    *,
    criterion: str = "gain",
    max_depth: int | None = None,
    min_leaf: int = 1,
    names: Data = None,
    weights: Data = None,
) -> Tree:
    """Grow a tree by ID3, scoring by "gain", "gain_ratio", "gini" or "error" (the error rate).

    - A text column gets a branch for each of its levels in the whole table. A numeric column is
      cut at its midpoint of highest gain, with equal values going left, and may be cut again.
    - A mixed node splits even at zero gain, so XOR is learned. A column is no candidate if it is
      constant there, or would send some rows, but fewer than `min_leaf`, down a branch.
    - Ties go to the earlier column, the lower threshold and the class of the earliest row.
    - An empty branch and an unseen level get the majority of the node that asks.
    - A missing cell is read as its column's training median or commonest level.
    - No tree grows deeper than MAX_DEPTH, which is 200. Rows of weight 0 are left out.
    """
    one_of("criterion", criterion, IMPURITY)
    data = Training.of(X, y, Criterion(criterion), max_depth, min_leaf, names)
    if weights is not None:
        data = replace(data, weights=row_weights(weights, len(data.y)))
    return Tree.grow(data)


def regression_tree(
    X: Data,
    y: Data,
    *,
    max_depth: int | None = None,
    min_leaf: int = 1,
    ddof: int = 1,
    names: Data = None,
) -> Tree:
    """As `decision_tree`, but splits leave the least weighted variance and leaves give the mean.

    The variance divides by n − 1 as in the course. That can rise after a split, so the best split
    is made whatever the sign of its gain. With `ddof=0` each split minimises the squared error.
    """
    return Tree.grow(Training.of(X, y, Criterion("variance", ddof), max_depth, min_leaf, names))
