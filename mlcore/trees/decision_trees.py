"""Decision trees and regression trees, on text and number columns together."""

from mlcore.ensembles.random_forest import Forest, random_forest
from mlcore.inputs import Data, one_of
from mlcore.trees.id3 import MAX_DEPTH, Node, Task, id3
from mlcore.trees.impurity import IMPURITY, Criterion
from mlcore.trees.thresholds import GainCurve, gain_curve
from mlcore.trees.tree import Explanation, Tree

__all__ = [
    "MAX_DEPTH",
    "Explanation",
    "Forest",
    "GainCurve",
    "Node",
    "Tree",
    "decision_tree",
    "gain_curve",
    "id3",
    "random_forest",
    "regression_tree",
]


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
    """Grow a tree by ID3, scoring by "gain", "gain_ratio", "gini" or "error".

    - A text column gets a branch for each of its levels in the whole table. A number column is
      cut at its midpoint of highest gain, with equal values going left, and may be cut again.
    - A mixed node splits even at zero gain, so XOR is learned. A column is no candidate if it is
      constant there, or would send some rows, but fewer than `min_leaf`, down a branch.
    - Ties go to the earlier column, the lower threshold and the class of the earliest row.
    - An empty branch and an unseen level get the majority of the node that asks.
    - A missing cell is read as its column's training median or commonest level.
    - No tree grows deeper than MAX_DEPTH, which is 200. Rows of weight 0 are left out.
    - "error", the share outside the majority, suits stumps: deeper down it seldom gains at all.
    - Time and memory grow with classes × rows, which past 100 classes may be at most 10 million.
    """
    one_of("criterion", criterion, IMPURITY)
    return Tree.grow(Task.of(X, y, Criterion(criterion), max_depth, min_leaf, names, weights))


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

    The variance divides by n − 1 as in the course, and is 0 for one row. That can rise after a
    split, so the best split is made whatever the sign of its gain. With `ddof=0` it never rises,
    and each split minimises the squared error, as in scikit-learn.
    """
    return Tree.grow(Task.of(X, y, Criterion("variance", ddof), max_depth, min_leaf, names))
