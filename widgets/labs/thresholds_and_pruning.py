"""Lab 6: thresholds, regression trees and pruning."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from mlcore import Tree, datasets, regression_tree
from mlcore.inputs import Array
from widgets import Prediction
from widgets.checker import Explanation
from widgets.checker.compare import difference
from widgets.checker.functions import Function
from widgets.checker.precision import by_machine
from widgets.explorers.pruning_trees import pruning_noise
from widgets.explorers.thresholds_and_regression_trees import depth_and_error
from widgets.labkit import step, watch
from widgets.labkit.trees import SIDES, Plain, as_plain, as_tree, pruning_fault, tree_fault
from widgets.labs.solutions import thresholds_and_pruning as ours
from widgets.quiz import exercise

Rng = np.random.Generator


def _table(*rows: tuple[float, ...]) -> tuple[Array, Array]:
    """Each row is its features and then its target."""
    cells = np.array(rows, dtype=float)
    return cells[:, :-1], cells[:, -1]


def _random_table(rng: Rng, size: int) -> tuple[Array, Array]:
    X = rng.integers(0, 8, (size, rng.integers(1, 3)))
    return X.astype(float), rng.integers(0, 100, size).astype(float)


DAYS = _table((10, 3, 2), (14, 1, 4), (20, 4, 12), (24, 0, 20), (30, 3, 10))
SAME_ROWS = _table((1, 2, 3), (1, 2, 7))
PURE = _table((1, 5), (2, 5))
NO_GAIN = _table((0, 0, 1), (0, 1, 3), (1, 0, 3), (1, 1, 1))

midpoints = step(
    ours.midpoints,
    lambda rng, size: (_random_table(rng, size)[0][:, 0],),
    special={
        "values that are not in order": (np.array([4.0, 1.0, 2.0]),),
        "negative values and fractions": (np.array([9.0, -2.0, 0.5, 16.0]),),
        "a repeated value": (np.array([1.0, 1.0, 2.0]),),
        "only one different value": (np.array([3.0, 3.0]),),
    },
    mistakes={
        "Remove the repeated values first. No threshold can separate two equal values.": (
            lambda x: (np.sort(x)[:-1] + np.sort(x)[1:]) / 2
        ),
        "Sort the values first, and remove the repeated ones.": lambda x: (x[:-1] + x[1:]) / 2,
        "A `set` has no order. Use `np.unique(x)`, or `sorted(set(x))`.": (
            lambda x: [(a + b) / 2 for a, b in pairwise(set(x))]
        ),
        "Divide with `/`. `//` rounds down.": lambda x: np.floor(ours.midpoints(x)),
        "The midpoint of a and b is (a + b) / 2. You return half of the gap.": (
            lambda x: np.diff(np.unique(x)) / 2
        ),
    },
    hints=[
        "`np.unique(x)` is sorted, and has no repeated values.",
        "`values[:-1]` has the lower end of each gap, and `values[1:]` has the upper end.",
    ],
)


def _with_threshold(rng: Rng, size: int) -> tuple[Array, Array, float]:
    x = rng.permutation(size).astype(float)
    return x, _random_table(rng, size)[1], float(rng.integers(2 * size - 2) / 2)


def _scorer(combine: Function, is_left: Function = np.less_equal) -> Function:
    """`weighted_variance`, where `combine` has the sizes and the variances of the two parts."""

    def score(x: Array, y: Array, threshold: float) -> float:
        parts = y[is_left(x, threshold)], y[~is_left(x, threshold)]
        sizes, variances = np.transpose([(len(p), p.var()) for p in parts])
        return float(combine(sizes, variances))

    return score


weighted_variance = step(
    ours.weighted_variance,
    _with_threshold,
    special={
        "parts of different sizes": (DAYS[0][:, 0], DAYS[1], 17.0),
        "a value equal to the threshold": (DAYS[0][:, 0], DAYS[1], 20.0),
        "a part with one row": (DAYS[0][:, 0], DAYS[1], 12.0),
    },
    mistakes={
        "Multiply each variance by its part's fraction of the rows.": _scorer(lambda n, v: sum(v)),
        "Weight each part by its fraction of the rows. You give the parts equal weights.": (
            _scorer(lambda n, v: sum(v) / 2)
        ),
        "Divide by the total number of rows.": _scorer(np.dot),
        "In this lab, a variance divides by n, not by n − 1.": (
            _scorer(lambda n, v: n @ (v * n / np.maximum(n - 1, 1)) / sum(n))
        ),
        "Leave out `ddof=1`. It divides by n − 1, so a part with one row gives nan.": (
            _scorer(lambda n, v: n @ (v * n / (n - 1)) / sum(n))
        ),
        "A row whose value equals the threshold belongs to the left part.": (
            _scorer(lambda n, v: n @ v / sum(n), np.less)
        ),
        "Take the variance of the targets `y`, not of the column `x`.": (
            lambda x, y, threshold: ours.weighted_variance(x, x, threshold)
        ),
        "Use the variance, not the standard deviation.": _scorer(lambda n, v: n @ v**0.5 / sum(n)),
    },
    hints=[
        "The targets of the left part are `y[x <= threshold]`.",
        "`np.var(part)` divides by n, as this step needs.",
    ],
)


def _variances(X: Array, y: Array) -> dict[tuple[int, float], float]:
    return {
        (j, cut): ours.weighted_variance(x, y, cut)
        for j, x in enumerate(X.T)
        for cut in ours.midpoints(x).tolist()
    }


def _best_splits(X: Array, y: Array) -> list[tuple[int, float]]:
    variances = _variances(X, y)
    return [split for split, v in variances.items() if v <= min(variances.values()) + 1e-9]


def _is_best(split: Any, X: Array, y: Array) -> str | None:
    best = _best_splits(X, y)
    if not best:
        return None if split is None else "No column has two values, so the result must be `None`."
    if split is None:
        return (
            "There is a split, but you return `None`. Is `return` missing? "
            "Does your lowest variance so far start at `np.inf`?"
        )
    if all(difference(split, [right], by_machine) for right in best):
        return "The result is not the pair (column, midpoint) with the lowest weighted variance."
    if not isinstance(split[0], int | np.integer):
        return "The column's number needs to be an `int`, so that `X[:, j]` works."
    return None


def _worst_split(X: Array, y: Array) -> tuple[int, float] | None:
    variances = _variances(X, y)
    return max(variances, key=variances.__getitem__, default=None)


def _if_it_gains(X: Array, y: Array) -> tuple[int, float] | None:
    split = ours.best_split(X, y)
    return split if split and _variances(X, y)[split] < y.var() else None


best_split = step(
    ours.best_split,
    _random_table,
    accept=_is_best,
    special={
        "the five days": DAYS,
        "the second column is best": (DAYS[0][:, ::-1], DAYS[1]),
        "equal rows": SAME_ROWS,
        "no split lowers the variance": NO_GAIN,
        "very large variances": (DAYS[0], 1e6 * DAYS[1]),
    },
    mistakes={
        "You choose the highest weighted variance. Choose the lowest.": _worst_split,
        "Return the best split even if it does not lower the variance.": _if_it_gains,
        "You try only column 0. Is `return` inside your loop?": (
            lambda X, y: ours.best_split(X[:, :1], y)
        ),
    },
    hints=[
        "Use two loops: one over the columns, and one over that column's `midpoints`.",
        "Keep the best pair so far, and its weighted variance. Start with `None` and `np.inf`.",
    ],
)


def _is_grown(tree: Any, X: Array, y: Array, max_depth: int) -> str | None:
    def questions(X: Array, y: Array, depth: int) -> list[tuple[int, float]]:
        return _best_splits(X, y) if depth < max_depth and len(set(y)) > 1 else []

    return tree_fault(tree, X, y, lambda y: [y.mean()], questions)


def _swapped(tree: Plain) -> Plain:
    if "feature" not in tree:
        return tree
    return tree | {"left": _swapped(tree["right"]), "right": _swapped(tree["left"])}


grow = step(
    ours.grow,
    lambda rng, size: (*_random_table(rng, size), int(rng.integers(1, 4))),
    accept=_is_grown,
    special={
        "the five days": (*DAYS, 5),
        "a depth limit of 0": (*DAYS, 0),
        "equal targets": (*PURE, 2),
        "equal rows with different targets": (*SAME_ROWS, 2),
        "no split lowers the variance": (*NO_GAIN, 2),
    },
    mistakes={
        "Your tree is one level too deep. With `max_depth` 0 it is one leaf.": (
            lambda X, y, max_depth: ours.grow(X, y, max_depth + 1)
        ),
        "The depth limit is never reached. Give each child `max_depth - 1`.": (
            lambda X, y, max_depth: ours.grow(X, y, max_depth and len(y))
        ),
        'The rows at or below the threshold belong to "left".': (
            lambda X, y, max_depth: _swapped(ours.grow(X, y, max_depth))
        ),
    },
    hints=[
        "First return a leaf in the three cases that need one.",
        "`left = X[:, j] <= threshold` marks the rows of the left child, and `~left` the others.",
        "The left child is `grow(X[left], y[left], max_depth - 1)`.",
    ],
)


def _nodes(tree: Tree) -> list[tuple[float, int | None, float | None]]:
    return [(node.value, node.column, node.threshold) for node in tree.nodes]


@watch(depth_and_error, "grow", _nodes, noise=0.5, seed=0)
def watch_depth(grow: Function) -> Function:
    def run(x: Array, y: Array, max_depth: int, ddof: int) -> Tree:
        return as_tree(grow(x[:, None], y, max_depth), regression_tree(x, y, max_depth=0))

    return run


def _node(answer: float, j: int, threshold: float, *children: Any) -> Plain:
    """A child that is a number is a leaf with that answer."""
    nodes = (child if isinstance(child, dict) else {"answer": child} for child in children)
    question = {"answer": answer, "feature": j, "threshold": threshold}
    return question | dict(zip(SIDES, nodes, strict=True))


def _random_tree(rng: Rng, depth: int) -> Plain:
    """Its answers are whole numbers, so that no rounding decides a tie."""
    answer, j, threshold = rng.integers([10, 2, 6]).tolist()
    if depth == 0:
        return {"answer": answer}
    children = (_random_tree(rng, int(less)) for less in rng.permutation([depth - 1, depth // 3]))
    return _node(answer, j, threshold, *children)


def _tree_and_rows(rng: Rng, size: int) -> tuple[Plain, Array, Array]:
    X, y = rng.integers(7, size=(size, 2)), rng.integers(10, size=size)
    return _random_tree(rng, min(size // 2, 3)), X.astype(float), y.astype(float)


STUMP, TWO_LEVELS = _node(5, 0, 2, 3, 7), _node(5, 0, 2, 3, _node(7, 0, 4, 0, 9))

predict = step(
    ours.predict,
    lambda rng, size: _tree_and_rows(rng, size)[:2],
    special={
        "the tree is one leaf": ({"answer": 4}, np.array([[1.0], [2.0]])),
        "a value equal to the threshold": (STUMP, np.array([[2.0]])),
        "X has integers, and the answers do not": (
            _node(5.0, 0, 2, 2.5, 7.5),
            np.array([[1], [3]]),
        ),
        "no rows": (STUMP, np.empty((0, 1))),
    },
    mistakes={
        "A value that equals the threshold goes to the left.": (
            lambda tree, X: ours.predict(tree, X + 1e-9)
        ),
        "Your array holds integers, so it loses the fractions. `np.zeros(len(X))` holds floats.": (
            lambda tree, X: ours.predict(tree, X).astype(int)
        ),
        "Go left if the value is at most the threshold. You go right.": (
            lambda tree, X: ours.predict(_swapped(tree), X)
        ),
    },
    hints=[
        "For each row `x`, start again from `node = tree`.",
        'While `"feature" in node`, compare `x[node["feature"]]` with the threshold, and replace '
        "`node` by one of its children.",
    ],
)


def _pruner(
    prunes: Function = np.less_equal,
    power: int = 2,
    divide: bool = True,
    updated: bool = True,
    is_left: Function = np.less_equal,
) -> Function:
    """`prune` with one thing changed."""

    def prune(tree: Plain, X: Array, y: Array) -> Plain:
        if "feature" not in tree:
            return tree
        left = is_left(X[:, tree["feature"]], tree["threshold"])
        parts = zip(SIDES, (left, ~left) if divide else (..., ...), strict=True)
        subtree = tree | {side: prune(tree[side], X[rows], y[rows]) for side, rows in parts}
        leaf = {"answer": tree["answer"]}
        rivals = leaf, subtree if updated else tree
        errors = (np.sum(abs(y - ours.predict(rival, X)) ** power) for rival in rivals)
        return leaf if prunes(*errors) else subtree

    return prune


prune = step(
    ours.prune,
    _tree_and_rows,
    accept=lambda pruned, *given: pruning_fault(pruned, ours.prune(*given)),
    special={
        "the subtree is better": (STUMP, *_table((1, 3))),
        "the leaf is better": (STUMP, *_table((1, 5))),
        "a tie": (STUMP, *_table((1, 4))),
        "no validation row reaches a node": (TWO_LEVELS, *_table((1, 3))),
        "the root is kept only after a child is pruned": (TWO_LEVELS, *_table((3, 7))),
        "a value equal to the threshold": (
            _node(5, 0, 2, _node(4, 0, 1, 0, 3), 7),
            *_table((2, 3)),
        ),
        "one large error, or several small ones": (STUMP, *_table((1, 3), (1, 3), (1, 9))),
    },
    mistakes={
        "In a tie, prune. This includes a node that no validation row reaches.": _pruner(np.less),
        "Prune the children first. Then measure the error of the subtree that is left.": (
            _pruner(updated=False)
        ),
        "Give each child only the validation rows that reach it.": _pruner(divide=False),
        "A validation row that equals the threshold goes to the left.": _pruner(is_left=np.less),
        "Square the errors before you add them.": _pruner(power=1),
    },
    hints=[
        "If the node is a leaf, return it. Otherwise divide the validation rows, as in `grow`.",
        "`subtree = dict(tree)` copies the node. Replace each child by its pruned version.",
        "The error of the subtree is `np.sum((y_val - predict(subtree, X_val)) ** 2)`.",
    ],
)


@watch(pruning_noise, "prune", _nodes)
def watch_pruning(prune: Function) -> Function:
    return lambda full, X_val, y_val: as_tree(prune(as_plain(full), X_val, y_val), full)


def _has_tie(X: Array, y: Array, max_depth: int) -> bool:
    best = _best_splits(X, y) if max_depth else []
    if len(best) != 1:
        return bool(best)
    left = X[:, best[0][0]] <= best[0][1]
    return any(_has_tie(X[rows], y[rows], max_depth - 1) for rows in (left, ~left))


def _without_ties(rng: Rng, size: int) -> tuple[Array, Array, int, int]:
    """So that every right learner gives the same tree."""
    while True:
        (X, y), depth, K = _random_table(rng, size), rng.integers(1, 4), rng.integers(size // 2)
        if not _has_tie(X[: size - K], y[: size - K], int(depth)):
            return X, y, int(depth), int(K)


def _learner(rows: Function, always: bool = False) -> Function:
    """`learn`, where `rows(n)` gives the rows to grow from and the rows to prune with."""

    def learn(X: Array, y: Array, max_depth: int, K: int) -> Callable[[Array], Array]:
        train, val = rows(len(y) - K)
        tree = ours.grow(X[train], y[train], max_depth)
        tree = ours.prune(tree, X[val], y[val]) if K or always else tree
        return lambda new: ours.predict(tree, new)

    return learn


learn = step(
    ours.learn,
    _without_ties,
    new_rows=lambda X: np.vstack([X, X[:3] + 1.25]),
    special={
        "no pruning": (DAYS[0][:, :1], DAYS[1], 5, 0),
        "one validation row": (DAYS[0][:, :1], DAYS[1], 5, 1),
    },
    mistakes={
        "If K is 0, do not prune. With no validation rows, pruning leaves only the root.": (
            _learner(lambda n: np.s_[:n, n:], always=True)
        ),
        "Do not grow the tree on the validation rows.": _learner(lambda n: np.s_[:, n:]),
        "Your tree is not pruned. Prune it with the last K rows, and keep the result.": _learner(
            lambda n: np.s_[:n, :n]
        ),
        "Prune with only the last K rows, not with all the rows.": _learner(lambda n: np.s_[:n, :]),
    },
    hints=[
        "With `n = len(y) - K`, the training rows are `X[:n]` and the validation rows are `X[n:]`. "
        "Avoid `X[:-K]`: it is empty when K is 0.",
        "Inside `learn`, write `def g(X_new):`. It calls your `predict`.",
    ],
)


def penguins() -> tuple[Array, Array]:
    """The bill depth and flipper length in mm, and the body mass in grams, in a random order."""
    X = datasets.penguins().pick("bill_depth_mm", "flipper_length_mm", "body_mass_g").complete().X
    X = np.random.default_rng(0).permutation(np.asarray(X))
    return X[:, :-1], X[:, -1]


prediction = Prediction(
    "lab-pruning-sorted",
    "We sort the same penguins from the lightest to the heaviest, and run the same learner with "
    "pruning. What happens to its cross-validation error?",
    {
        "It stays about the same": "`grow` does not depend on the order of its rows. But the "
        "order decides which rows it gets.",
        "It becomes much larger": "The last K rows are now the heaviest penguins.",
        "It becomes smaller": "The tree sorts each feature itself, so sorted rows do not help it.",
    },
    answer="It becomes much larger",
    explanation="Run the next cell to measure it with your own learner.",
)


@exercise
def why_this_result() -> Explanation:
    return Explanation(
        "In the sorted table, the last K rows are the heaviest penguins, so the tree is grown only "
        "on lighter ones. Every answer in the tree is a mean of training targets, so it is too low "
        "for every heavy penguin. Pruning cannot correct this, because it only removes questions "
        "and never changes an answer. The training rows and the validation rows must come from "
        "the same distribution, so shuffle the rows before you divide them.",
        [
            "The tree is grown without the heaviest penguins.",
            "Its answers are means of training targets, so it cannot predict a larger mass.",
            "Pruning only removes questions. It does not learn answers from the validation rows.",
            "Shuffling the rows first avoids the problem.",
        ],
    )
