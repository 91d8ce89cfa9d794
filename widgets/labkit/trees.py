"""The labs' trees, which are nested dictionaries: checking them, and converting to `mlcore`'s.

Every node has an "answer". An interior node also has a "feature", and then either "branches",
or a "threshold" with "left" and "right".
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mlcore import Node, Tree
from mlcore.inputs import Array
from mlcore.ties import first_best
from mlcore.trees.impurity import Criterion
from mlcore.trees.thresholds import scan
from widgets.checker.compare import difference
from widgets.checker.precision import by_machine

Plain = dict[str, Any]
Question = tuple[int, float | None]  # a feature, with a threshold if it is numeric
SIDES = ("left", "right")
BE_A_LEAF = 'needs to be a leaf, with only the key "answer".'


def best_split(X: Array, y: Array, features: Array | Sequence[int]) -> tuple[int, float]:
    """The (feature, threshold) that lowers the Gini index most, among the given features."""
    columns, rule = sorted(map(int, features)), Criterion("gini")
    x = np.asarray(X, dtype=float).T[columns]
    if not (x != x[:, :1]).any():
        raise ValueError("best_split needs a feature that has at least two different values")
    x, gains = scan(x, rule.terms(np.unique(y, return_inverse=True)[1]), rule)
    k, i = np.unravel_index(first_best(gains.ravel()), gains.shape)
    return columns[k], float(x[k, i] + x[k, i + 1]) / 2


def predict(tree: Plain, X: Array) -> Array:
    """The answer of a tree of thresholds for each row of X."""

    def answer(node: Plain, x: Array) -> Any:
        while "feature" in node:
            node = node["left" if x[node["feature"]] <= node["threshold"] else "right"]
        return node["answer"]

    return np.array([answer(tree, x) for x in X])


def _name(path: tuple[str, ...]) -> str:
    return f"The node `tree{''.join(path)}`" if path else "The root"


def _why_leaf(X: Array, y: Array) -> str:
    if len(set(y)) == 1:
        return "All its rows have the same value of `y`."
    return "No column can divide its rows." if (X[0] == X).all() else "It is at the depth limit."


def tree_fault(
    tree: Any,
    X: Array,
    y: Array,
    answers: Callable[[Array], Sequence[Any]],
    questions: Callable[[Array, Array, int], Sequence[Question]],
    path: tuple[str, ...] = (),
) -> str | None:
    """What is wrong at the first wrong node, given all the right choices for a node's rows.

    `questions(X, y, depth)` is empty where the node must be a leaf.
    """
    node = _name(path)
    if not isinstance(tree, dict) or "answer" not in tree:
        return f'{node} needs to be a dictionary with the key "answer".'
    if all(difference(tree["answer"], [right], by_machine) for right in answers(y)):
        right = answers(y)[0]
        shown = f"{right:g}" if isinstance(right, float) else right
        return f'{node} has the wrong "answer" for its rows. A right one is {shown}.'
    allowed = questions(X, y, len(path))
    if not allowed:
        return None if len(tree) == 1 else f"{node} {BE_A_LEAF} {_why_leaf(X, y)}"
    column, cut = allowed[0]
    example = f"A right question uses column {column}" + ("." if cut is None else f", at {cut:g}.")
    if "feature" not in tree:
        return f'{node} needs to be split, but it has no "feature". {example}'
    j, threshold = tree["feature"], tree.get("threshold")
    if all(difference([j, threshold], [right], by_machine) for right in allowed):
        return f"{node} does not ask the best question for its rows. {example}"
    if threshold is not None:
        left = X[:, j] <= threshold
        below = {'["left"]': (tree["left"], left), '["right"]': (tree["right"], ~left)}
    elif set(tree["branches"]) == set(X[:, j]):
        branches = tree["branches"].items()
        below = {f'["branches"]["{at}"]': (child, X[:, j] == at) for at, child in branches}
    else:
        return f"{node} needs one branch for each level that occurs in its rows."
    faults = (
        tree_fault(child, X[rows], y[rows], answers, questions, (*path, name))
        for name, (child, rows) in below.items()
    )
    return next(filter(None, faults), None)


def pruning_fault(tree: Any, right: Plain, path: tuple[str, ...] = ()) -> str | None:
    """What is wrong at the first node where a pruned tree differs from the right one."""
    node = _name(path)
    if not isinstance(tree, dict):
        return f"{node} needs to be a dictionary. Does every case end with `return`?"
    if "feature" not in right and len(tree) > 1:
        return f"{node} {BE_A_LEAF} As a leaf, its validation error is no larger."
    if "feature" in right and "feature" not in tree:
        return f"{node} needs to keep its subtree, which has a lower validation error than a leaf."
    for key in right:
        if key in SIDES:
            if fault := pruning_fault(tree[key], right[key], (*path, f'["{key}"]')):
                return fault
        elif difference(tree[key], [right[key]], by_machine):
            return f'{node} needs to keep its "{key}". Pruning never changes it.'
    return None


def as_plain(tree: Tree, node: Node | None = None) -> Plain:
    """One of `mlcore`'s trees of thresholds, as a dictionary."""
    node = node or tree.root
    plain = {"answer": tree.answer(node)}
    if node.children:
        plain |= {"feature": node.column, "threshold": node.threshold}
        plain |= zip(SIDES, (as_plain(tree, child) for child in node.children), strict=True)
    return plain


def as_tree(plain: Plain, like: Tree) -> Tree:
    """A dictionary as one of `mlcore`'s trees, with the training data of `like`."""
    data = like.data

    def node(plain: Plain, rows: Array, depth: int) -> Node:
        value = plain["answer"]
        if data.classes is not None:
            if value not in data.classes.tolist():
                raise ValueError(f"the tree has the answer {value}, which is not a label")
            value = data.classes.tolist().index(value)
        if "feature" not in plain:
            why = {0: "empty", 1: "pure"}.get(len(set(data.y[rows])), "impure")
            return Node(rows, depth, value, stop=why)
        j, threshold = int(plain["feature"]), plain.get("threshold")
        x = data.x[j][rows]
        if threshold is None:
            empty, levels = {"answer": plain["answer"]}, enumerate(data.encoding.levels[j])
            parts = [(plain["branches"].get(level, empty), x == k) for k, level in levels]
        else:
            parts = [(plain["left"], x <= threshold), (plain["right"], x > threshold)]
        children = [node(child, rows[here], depth + 1) for child, here in parts]
        return Node(
            rows, depth, value, j, threshold, children, dict.fromkeys(range(len(data.x)), 0)
        )

    return Tree(node(plain, like.root.rows, 0), data)
