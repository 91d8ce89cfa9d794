"""One experiment on one table: a test set put aside, and the learners that will compete."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

import mlcore
from mlcore import Table, prepared
from mlcore.inputs import Array, Data, is_missing, one_of, whole
from widgets import tabular
from widgets.sheet import Sheet, sheet
from widgets.text import count

Learner = Callable[..., Any]
FEWEST_ROWS, MOST_LEVELS, MOST_CLASSES = 5, 50, 30
BUDGET = 100_000  # training rows × encoded columns


@dataclass(frozen=True, repr=False)
class Study:
    """The two parts of a table. A class target is held as text, and a number target as numbers."""

    train: Table
    test: Table
    seed: int
    notes: Sheet

    def __repr__(self) -> str:
        return self.notes.text

    def _repr_html_(self) -> str:
        return self.notes.html


def has_classes(data: Table) -> bool:
    return tabular.target(data).dtype == object


def error_for(data: Table) -> Callable[[Data, Data], float]:
    return mlcore.zero_one_error if has_classes(data) else mlcore.squared_error


def folds_for(data: Table) -> int:
    return min(5, len(data))


def ks_for(data: Table, ks: tuple[int, ...] = (1, 5, 15)) -> list[int]:
    """Those numbers of neighbours that every fold has enough training rows for."""
    return [k for k in ks if k <= len(data) * (folds_for(data) - 1) // folds_for(data)]


def _with_task(data: Table, task: str, training: Array) -> Table:
    y = tabular.target(data, number=task == "regression")
    if y.dtype == object or task == "regression":
        return data
    few = y.dtype.kind == "i" and len(np.unique(y[training])) <= min(10, len(training) / 2)
    return replace(data, y=y.astype(str).astype(object)) if few or task != "auto" else data


def _levels(column: Array) -> int:
    """How many columns this one becomes when it is encoded."""
    known = column[~is_missing(column)]
    return len(set(known)) if column.dtype == object else min(1, len(known))


def _warnings(train: Table, test: Table) -> list[str]:
    notes = []
    seen = set(map(repr, train.X.tolist()))
    if copies := sum(repr(row) in seen for row in test.X.tolist()):
        notes.append(
            f"The features of {count(copies, 'test row')} also occur in training. If these are "
            "repeated records of the same cases, remove the repeats, or the test will flatter you."
        )
    if len(test) < 20:
        notes.append("With so few rows, every error below is very rough.")
    return notes


def set_aside(
    data: Table, *, task: str = "auto", most_rows: int | None = None, seed: int = 0
) -> Study:
    """Put a random fifth of the rows aside for the test, and say all that was decided.

    `task` is "classification" or "regression". With "auto", text is a class, and so are whole
    numbers with at most ten values and at least two training rows to a value on average. At
    most `most_rows` training rows are kept: by default 300 to 3,000, fewer for a wider table.
    """
    one_of("task", task, ["auto", "classification", "regression"])
    if tabular.as_table(data).y is None:
        tabular.target(data)
    if (N := int(np.sum(~is_missing(data.column(data.target or ""))))) < FEWEST_ROWS:
        raise ValueError(
            f"the table has {count(N, 'row')} with a target; an experiment needs {FEWEST_ROWS}"
        )
    parts = mlcore.hold_out_rows(N, seed=seed)
    known = _with_task(data.labelled(), task, parts[0])
    train, test = (known.rows(np.isin(range(N), rows)) for rows in parts)
    classes = len(set(tabular.target(train))) if has_classes(train) else 1
    if classes > MOST_CLASSES:
        raise ValueError(
            f"the target {data.target!r} has {classes:,} classes, and this compares up to "
            f"{MOST_CLASSES}; choose another target, or see why it was not read as numbers"
        )
    widths = {name: _levels(train.column(name)) for name in train.names}
    kept = [name for name, width in widths.items() if 0 < width <= MOST_LEVELS]
    if not kept:
        raise ValueError(f"every feature is empty or has over {MOST_LEVELS} levels; add another")
    goal = f"a class, with {count(classes, 'value')}" if has_classes(train) else "a number"
    notes = [
        f"The target {data.target} is treated as {goal}. "
        f"Training rows: {len(train):,}. Test rows: {len(test):,}."
    ]
    if len(data) > N:
        notes.append(f"Left out: {count(len(data) - N, 'row')} with no target.")
    if unusable := [name for name in widths if name not in kept]:
        notes.append(
            f"Left out, as empty or as text with over {MOST_LEVELS} levels: {', '.join(unusable)}."
        )
    most = int(np.clip(BUDGET // sum(widths[name] for name in kept), 300, 3000))
    most = most if most_rows is None else whole("most_rows", most_rows, FEWEST_ROWS)
    if len(train) > most:
        chosen = np.random.default_rng(seed).permutation(len(train)) < most
        train = train.rows(chosen)
        notes.append(f"To keep the wait short, only {most:,} random training rows are used.")
    train, test = train.pick(*kept), test.pick(*kept)
    return Study(train, test, seed, sheet(*notes, *_warnings(train, test)))


def baseline(data: Table) -> Learner:
    """A tree with no split: it always answers with the commonest class, or with the mean."""
    tree = mlcore.decision_tree if has_classes(data) else mlcore.regression_tree
    return prepared(tree, max_depth=0)


def neighbours(data: Table, **settings: Any) -> Learner:
    task = "classification" if has_classes(data) else "regression"
    return prepared(mlcore.knn, task=task, **settings)


def tree(data: Table, **settings: Any) -> Learner:
    if has_classes(data):
        return prepared(mlcore.decision_tree, **settings)
    return prepared(mlcore.regression_tree, ddof=0, **settings)


def _ridge(X: Array, y: Array) -> Any:
    """Ridge with a free bias, so that a target far from zero is not dragged towards it."""
    return mlcore.ridge(X, y, lam=1, penalty=[0] + [1] * X.shape[1])


def course_learners(data: Table) -> dict[str, Learner]:
    """The learners that suit this target, simplest first, each with its own preparation."""

    def for_each_class(learn: Learner, **settings: Any) -> Learner:
        return prepared(partial(mlcore.one_versus_all, partial(learn, **settings)))

    if has_classes(data):
        linear = {
            "pocket": for_each_class(mlcore.pocket, max_updates=200),
            "logistic regression": for_each_class(mlcore.logistic_regression, eta=1, steps=300),
        }
        boosting = {"AdaBoost": for_each_class(mlcore.adaboost, rounds=30)}
    else:
        linear = {
            "ridge": prepared(_ridge),
            "linear regression": prepared(mlcore.linear_regression),
        }
        boosting = {"boosted trees": prepared(mlcore.gradient_boosting, rounds=15)}
    forest = (
        {"criterion": "gini"} if has_classes(data) else {"criterion": "variance", "min_leaf": 5}
    )
    return {
        "baseline": baseline(data),
        **linear,
        "tree of depth 3": tree(data, max_depth=3),
        "full tree": tree(data),
        **{f"{k}-NN": neighbours(data, k=k) for k in reversed(ks_for(data))},
        **boosting,
        "random forest": prepared(partial(mlcore.random_forest, n_trees=20, **forest)),
    }
