"""One experiment on one table: a test set put aside, and the learners that will compete."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

import mlcore
from mlcore import Table, prepared
from mlcore.inputs import Array, Data, is_missing, whole
from mlcore.tasks import task_of
from widgets import tabular
from widgets.refusal import refuses_plainly
from widgets.sheet import Sheet, sheet
from widgets.text import count

Learner = Callable[..., Any]
FEWEST_ROWS, MOST_LEVELS, MOST_CLASSES = 5, 50, 30
TASKS = {"classification": "classes", "regression": "numbers"}
BUDGET = 100_000  # training rows × encoded columns


@dataclass(frozen=True, repr=False)
class Study:
    """The two parts of a table. A class target is held as text, and a number target as numbers."""

    train: Table
    test: Table
    task: str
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


def task_for(data: Table, task: str) -> str:
    """Classification or regression, by `task_of`, if an experiment can be made with this target."""
    known = tabular.without_queries(data)
    y = tabular.target(known, varied=True, number=task == "regression")
    if len(y) < FEWEST_ROWS:
        raise ValueError(
            f"the table has {count(len(y), 'row')} with a target, and an experiment needs at "
            f"least {FEWEST_ROWS}; add more rows"
        )
    if (task := task_of(y, task)) == "auto":
        raise ValueError(
            f"the target {data.target!r} holds whole numbers, which could be classes (such as "
            "digits) or amounts (such as prices). Choose classes or numbers in the menu task, "
            'or give set_aside task="classification" or task="regression"'
        )
    if task == "classification" and (classes := len(set(y))) > MOST_CLASSES:
        raise ValueError(
            f"the target {data.target!r} has {classes:,} classes, and this compares up to "
            f"{MOST_CLASSES}; choose another target, or see why it is not treated as numbers"
        )
    return task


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
            "repeated rows of the same individuals, remove the repeats, or the test error will be "
            "too low."
        )
    if len(test) < 20:
        notes.append("With so few rows, every error below is very uncertain.")
    return notes


@refuses_plainly
def set_aside(
    data: Table, *, task: str = "auto", most_rows: int | None = None, seed: int = 0
) -> Study:
    """Put a random fifth of the rows aside for the test, and say all that was decided.

    `task` is "classification" or "regression"; a target of whole numbers needs it. At most
    `most_rows` training rows are kept: by default 300 to 3,000, fewer for a wider table.
    """
    task, known = task_for(data, task), tabular.without_queries(data)
    if task == "classification":
        known = replace(known, y=tabular.target(known).astype(str).astype(object))
    N = len(known)
    train, test = (
        known.rows(np.isin(range(N), rows)) for rows in mlcore.hold_out_rows(N, seed=seed)
    )
    widths = {name: _levels(train.column(name)) for name in train.names}
    kept = [name for name, width in widths.items() if 0 < width <= MOST_LEVELS]
    if not kept:
        raise ValueError(f"every feature is empty or has over {MOST_LEVELS} levels; add another")
    classes = count(len(set(tabular.target(known))), "class", "classes")
    notes = [
        f"The target {data.target} is treated as {classes if has_classes(train) else 'numbers'}. "
        f"Training rows: {len(train):,}. Test rows: {len(test):,}."
    ]
    if len(data) > N:
        notes.append(f"Left out: {count(len(data) - N, 'row')} with no target.")
    if unusable := [name for name in widths if name not in kept]:
        notes.append(
            f"Left out, as empty or with over {MOST_LEVELS} levels: {', '.join(unusable)}."
        )
    most = int(np.clip(BUDGET // sum(widths[name] for name in kept), 300, 3000))
    most = most if most_rows is None else whole("most_rows", most_rows, FEWEST_ROWS)
    if len(train) > most:
        chosen = np.random.default_rng(seed).permutation(len(train)) < most
        train = train.rows(chosen)
        notes.append(f"To keep the wait short, only {most:,} random training rows are used.")
    if len(set(tabular.target(train))) == 1:
        raise ValueError(
            f"every training row has the same {data.target!r}, so there is nothing to learn; "
            "add more rows with the other values"
        )
    for name in kept:
        tabular.in_range(known, name)
    train, test = train.pick(*kept), test.pick(*kept)
    return Study(train, test, task, seed, sheet(*notes, *_warnings(train, test)))


def baseline(data: Table) -> Learner:
    """A tree with no split: it always answers with the commonest class, or with the mean."""
    return tree(data, max_depth=0)


def neighbours(data: Table, **settings: Any) -> Learner:
    task = "classification" if has_classes(data) else "regression"
    return partial(mlcore.knn, task=task, **settings)


def tree(data: Table, **settings: Any) -> Learner:
    if has_classes(data):
        return partial(mlcore.decision_tree, **settings)
    return partial(mlcore.regression_tree, ddof=0, **settings)


@refuses_plainly
def course_learners(data: Table) -> dict[str, Learner]:
    """The learners that suit this target, simplest first, each with its own preparation."""

    def for_each_class(learn: Learner, **settings: Any) -> Learner:
        return prepared(partial(mlcore.one_versus_all, partial(learn, **settings)))

    if has_classes(data):
        linear = {
            "pocket": for_each_class(mlcore.pocket, max_updates=200),
            "logistic regression": for_each_class(mlcore.logistic_regression),
        }
        boosting = {"AdaBoost": for_each_class(mlcore.adaboost, rounds=30)}
    else:
        linear = {
            "ridge": prepared(mlcore.ridge, lam=1),
            "linear regression": prepared(mlcore.linear_regression),
        }
        boosting = {"boosted trees": prepared(mlcore.gradient_boosting, rounds=15)}
    forest = (
        {"task": "classification"} if has_classes(data) else {"task": "regression", "min_leaf": 5}
    )
    return {
        "baseline": baseline(data),
        **linear,
        "tree of depth 3": prepared(tree(data, max_depth=3)),
        "full tree": prepared(tree(data)),
        **{f"{k}-NN": prepared(neighbours(data, k=k)) for k in reversed(ks_for(data))},
        **boosting,
        "random forest": prepared(partial(mlcore.random_forest, n_trees=20, **forest)),
    }
