"""Lab 5: from entropy to a whole ID3 tree."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from mlcore import Table, Tree, datasets
from mlcore.inputs import Array
from widgets import Prediction
from widgets.checker import Explanation
from widgets.checker.functions import Function
from widgets.explorers.decision_trees import id3_steps
from widgets.labkit import step, watch
from widgets.labkit.trees import Plain, Question, as_tree, tree_fault
from widgets.labs.solutions import id3 as ours
from widgets.quiz import exercise
from widgets.worked.decision_trees import grown

Rng = np.random.Generator


def _table(*rows: str) -> tuple[Array, Array]:
    """Each row is its levels and then its label, with spaces between them."""
    cells = np.array([row.split() for row in rows])
    return cells[:, :-1], cells[:, -1]


def _random_table(rng: Rng, size: int) -> tuple[Array, Array]:
    X = rng.choice(["a", "b", "c"], (size, rng.integers(1, 4)))
    return X, rng.choice(["red", "green", "blue"], size, p=[0.5, 0.35, 0.15])


SITES = np.asarray(datasets.vegetation().X), np.asarray(datasets.vegetation().y)
PURE = _table("a red", "b red")
SAME_ROWS = _table("a b green", "a b red", "a b red")
NO_GAIN = _table("c a a red", "c a b green", "c b a green", "c b b red")
TABLES = {
    "the seven sites": SITES,
    "all the rows have one class": PURE,
    "equal rows with different labels": SAME_ROWS,
    "every gain at the root is 0": NO_GAIN,
}


def _proportions(y: Array) -> Array:
    return np.unique(y, return_counts=True)[1] / len(y)


entropy = step(
    ours.entropy,
    lambda rng, size: _random_table(rng, size)[1:],
    special={"one class": PURE[1:], "two equal classes": NO_GAIN[1:], "three classes": SITES[1:]},
    mistakes={
        "Use `np.log2`. `np.log` is the natural logarithm.": lambda y: ours.entropy(y) * np.log(2),
        "The sign is wrong: log₂ p is negative, so the sum needs a minus sign.": (
            lambda y: -ours.entropy(y)
        ),
        "Multiply each logarithm by its proportion.": lambda y: -np.log2(_proportions(y)).sum(),
        "Divide the counts by the number of labels, to get proportions.": (
            lambda y: len(y) * (ours.entropy(y) - np.log2(len(y)))
        ),
    },
    hints=[
        "`np.unique(y, return_counts=True)` gives two arrays: the classes, and their counts.",
        "`p = counts / len(y)` has all the proportions. None of them is 0.",
    ],
)


def _parts(column: Array, y: Array) -> list[float]:
    return [ours.entropy(y[column == level]) for level in np.unique(column)]


def _column(rng: Rng, size: int) -> tuple[Array, Array]:
    X, y = _random_table(rng, size)
    return X[:, 0], y


gain = step(
    ours.gain,
    _column,
    special={
        "one level": (NO_GAIN[0][:, 0], NO_GAIN[1]),
        "pure parts": (np.array(["a", "b", "a"]), np.array(["red", "green", "red"])),
        "parts of different sizes": (SITES[0][:, 2], SITES[1]),
    },
    mistakes={
        "You return the remainder. Subtract it from the entropy of all the labels.": (
            lambda column, y: ours.entropy(y) - ours.gain(column, y)
        ),
        "Weight each part by its fraction of the rows. You give the parts equal weights.": (
            lambda column, y: ours.entropy(y) - np.mean(_parts(column, y))
        ),
        "Multiply each part's entropy by its fraction of the rows, before you add.": (
            lambda column, y: ours.entropy(y) - sum(_parts(column, y))
        ),
        "The gain is the entropy minus the remainder, in that order.": (
            lambda column, y: -ours.gain(column, y)
        ),
        "You add a part once for each of its rows. Loop over `np.unique(column)`.": (
            lambda column, y: (
                ours.entropy(y)
                - sum(
                    np.mean(column == level) * ours.entropy(y[column == level]) for level in column
                )
            )
        ),
    },
    hints=[
        "Loop over `np.unique(column)`. The labels of one part are `y[column == level]`.",
        "Each part adds `len(part) / len(y) * entropy(part)` to the remainder.",
    ],
)


def _best_features(X: Array, y: Array) -> list[int]:
    gains = {j: ours.gain(column, y) for j, column in enumerate(X.T) if len(set(column)) > 1}
    return [j for j in gains if gains[j] > max(gains.values()) - 1e-9]


def _is_best(j: Any, X: Array, y: Array) -> str | None:
    best = _best_features(X, y)
    if not best:
        return None if j is None else "No column has two levels, so the result must be `None`."
    if j is None:
        return "A column has two levels, but you return `None`. Is `return` missing?"
    if isinstance(j, int | np.integer) and j in best:
        return None
    if isinstance(j, int | np.integer) and len(set(X[:, j])) == 1:
        return f"Column {j} of `X` has only one level, so it cannot divide the rows."
    return "The result is not the number of a column that divides the rows with the highest gain."


def _ranked(X: Array, y: Array, choose: Function = max) -> int | None:
    columns = [j for j, column in enumerate(X.T) if len(set(column)) > 1]
    return choose(columns, key=lambda j: ours.gain(X[:, j], y), default=None)


def _if_it_gains(X: Array, y: Array) -> int | None:
    j = ours.best_feature(X, y)
    return j if j is not None and ours.gain(X[:, j], y) > 0 else None


best_feature = step(
    ours.best_feature,
    _random_table,
    accept=_is_best,
    special=TABLES,
    mistakes={
        "Leave out each column that has only one level. It cannot divide the rows.": (
            lambda X, y: np.argmax([ours.gain(column, y) for column in X.T])
        ),
        "Return a column that divides the rows, even if its gain is 0.": _if_it_gains,
        "You choose the lowest gain. Choose the highest.": partial(_ranked, choose=min),
    },
    hints=[
        "`X[:, j]` is column `j`, and `len(set(X[:, j]))` is its number of levels.",
        "List the columns that have at least two levels. If the list is empty, return `None`.",
        "`max(candidates, key=f)` gives the candidate for which `f` is largest.",
    ],
)


def _majorities(y: Array) -> list[str]:
    classes, counts = np.unique(y, return_counts=True)
    return list(classes[counts == counts.max()])


def _is_majority(label: Any, y: Array) -> str | None:
    if isinstance(label, str) and label in _majorities(y):
        return None
    return "The result needs to be one label: the most common one."


majority = step(
    ours.majority,
    lambda rng, size: _random_table(rng, size)[1:],
    accept=_is_majority,
    special={"the first label is rare": SAME_ROWS[1:], "a tie": NO_GAIN[1:]},
    mistakes={
        "You return the position of the class. Return the class itself.": (
            lambda y: _proportions(y).argmax()
        ),
        "`max` of the labels is the last in the alphabet. Compare their counts.": lambda y: max(y),
    },
    hints=["Use `np.unique` as in step 1. `np.argmax(counts)` is a position among the classes."],
)


def _questions(X: Array, y: Array, depth: int = 0) -> list[Question]:
    return [(j, None) for j in _best_features(X, y)] if len(set(y)) > 1 else []


def _grower(choose: Function, narrow: bool = False, levels: float = np.inf) -> Function:
    """`grow` with one thing changed. `choose` gives the feature, or None for a leaf."""

    def grow(X: Array, y: Array, depth: int = 0) -> Plain:
        if depth == levels or (j := choose(X, y)) is None:
            return {"answer": ours.majority(y)}
        parts = {level: X[:, j] == level for level in X[:, j].tolist()}
        rest = np.delete(X, j, axis=1) if narrow else X
        branches = {level: grow(rest[rows], y[rows], depth + 1) for level, rows in parts.items()}
        return {"answer": ours.majority(y), "feature": j, "branches": branches}

    return grow


def _unless_pure(X: Array, y: Array) -> int | None:
    return ours.best_feature(X, y) if len(set(y)) > 1 else None


grow = step(
    ours.grow,
    _random_table,
    accept=lambda tree, X, y: tree_fault(tree, X, y, _majorities, _questions),
    special=TABLES,
    mistakes={
        "If all the rows have one class, make a leaf.": _grower(ours.best_feature),
        "Split even when the highest gain is 0. A later question can still help.": (
            _grower(_if_it_gains)
        ),
        "Keep every column of `X`. If you delete one, the later columns get other numbers.": (
            _grower(_unless_pure, narrow=True)
        ),
        "Your tree stops after one question. Call `grow` on each part.": (
            _grower(_unless_pure, levels=1)
        ),
    },
    hints=[
        "First return a leaf in the two cases that need one. Column 0 is a feature too, so test "
        "`j is None`, not `not j`.",
        "For each level of column `j`, `rows = X[:, j] == level` marks the rows of that branch.",
        "The subtree of that branch is `grow(X[rows], y[rows])`.",
    ],
)


@watch(
    id3_steps,
    "grow",
    lambda tree: [n.column if n.children else tree.answer(n) for n in tree.nodes],
    criterion="gain",
)
def watch_id3(grow: Function) -> Function:
    def run(data: Table, criterion: str) -> Tree:
        return as_tree(grow(np.asarray(data.X), np.asarray(data.y)), grown(data))

    return run


def _with_query(rng: Rng, size: int) -> tuple[Plain, Array]:
    X, y = _random_table(rng, size)
    return ours.grow(X, y), rng.choice(["a", "b", "c"], X.shape[1])


def _predictor(missing: Function, most: int = 9) -> Function:
    def predict_one(tree: Plain, x: Array) -> Any:
        node = tree
        for _ in range(most):
            if "feature" in node:
                if x[node["feature"]] not in node["branches"]:
                    return missing(tree)
                node = node["branches"][x[node["feature"]]]
        return node["answer"]

    return predict_one


_SMALL = ours.grow(
    *_table("a a red", "a b red", "a a red", "a b red", "b a green", "b a green", "b b red")
)

predict_one = step(
    ours.predict_one,
    _with_query,
    special={
        "the tree is one leaf": ({"answer": "red"}, np.array(["a"])),
        "two questions": (_SMALL, np.array(["b", "b"])),
        "no branch at the root": (_SMALL, np.array(["c", "a"])),
        "no branch at a lower node": (_SMALL, np.array(["b", "c"])),
    },
    mistakes={
        "If a level has no branch, use the answer of the present node, not of the root.": (
            _predictor(lambda tree: tree["answer"])
        ),
        "If a level has no branch, return the answer of the present node.": (
            _predictor(lambda tree: None)
        ),
        "You follow only one branch. Continue until you reach a leaf.": (
            _predictor(lambda tree: tree["answer"], most=1)
        ),
    },
    hints=[
        '`"feature" in tree` is true at an interior node, and false at a leaf.',
        'The level of the query is `x[tree["feature"]]`. Test whether it is in `tree["branches"]`.',
        "If it is, call `predict_one` on that branch, and return the result.",
    ],
)


def _queries(X: Array) -> Array:
    """The training rows, and some other combinations of their levels."""
    return np.vstack([X, list(product(*map(np.unique, X.T)))[::2]])


def _possible(X: Array, y: Array, x: Array) -> set[str]:
    """What ID3 can predict for x, under any tie rule."""
    parts = [X[:, j] == x[j] for j, _ in _questions(X, y)]
    found = [_possible(X[rows], y[rows], x) if rows.any() else _majorities(y) for rows in parts]
    return set().union(*found or [_majorities(y)])


def _predicts_as_id3(predicted: Any, X: Array, y: Array) -> str | None:
    queries = _queries(X)
    if np.shape(predicted) != (len(queries),):
        return "`g` needs to return one label for each row of `X_new`."
    for label, x in zip(predicted, queries, strict=True):
        if label not in _possible(X, y, x):
            return f"For the query {x.tolist()}, `g` does not predict as the ID3 tree does."
    return None


def _learner(queries_of: Function) -> Function:
    def learn(X: Array, y: Array) -> Callable[[Array], Array]:
        return lambda new: ours.learn(X, y)(queries_of(X, new))

    return learn


learn = step(
    ours.learn,
    _random_table,
    new_rows=_queries,
    accept=_predicts_as_id3,
    special=TABLES,
    sizes=(2, 3, 5, 8),
    mistakes={
        "`g` predicts the training rows `X`. It must predict `X_new`.": _learner(lambda X, new: X),
        "`g` predicts only the first row. Is `return` inside your loop?": (
            _learner(lambda X, new: new[:1])
        ),
    },
    hints=[
        "Call your `grow` once, outside `g`.",
        "Inside `learn`, write `def g(X_new):`. It calls `predict_one` for each row.",
    ],
)

FEATURES = ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g")


def penguins() -> tuple[Array, Array, Array]:
    """Four features as "low", "medium" or "high"; the same as exact values; and the species."""
    birds = datasets.penguins().pick(*FEATURES).complete()
    X = np.asarray(birds.X)
    third = sum(cut < X for cut in np.quantile(X, [1 / 3, 2 / 3], axis=0))
    return np.array(["low", "medium", "high"])[third], X.astype(str), np.asarray(birds.y)


prediction = Prediction(
    "lab-id3-exact",
    "We replace low, medium and high by the exact values, such as “39.1”. Each different value is "
    "a level. What happens to the training error and the cross-validation error?",
    {
        "Both fall": "The exact values hold more information, but ID3 does not know that 39.1 is "
        "close to 39.2.",
        "Both rise": "More levels make smaller parts, and small parts are easy to fit.",
        "Training falls, cross-validation rises": "Each branch now has very few training rows.",
    },
    answer="Training falls, cross-validation rises",
    explanation="Run the next cell to measure it with your own learner.",
)


@exercise
def why_this_result() -> Explanation:
    return Explanation(
        "A feature with many levels makes many small parts. Most of them are pure, so its gain is "
        "high and the tree fits the training rows exactly. But a new penguin often has a value "
        "with no branch, and then it gets the majority class of that node. If there is a branch, "
        "it was learned from very few rows. ID3 treats 39.1 and 39.2 as unrelated words, so "
        "similar penguins do not help. A threshold uses the order of the values.",
        [
            "Many levels make small, pure parts, so the gain is high and the training error is 0.",
            "A new value often has no branch, or a branch that was learned from very few rows.",
            "Levels have no order, so close values do not help each other.",
        ],
    )
