"""Classes or numbers: the one rule, applied once to the whole of y."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import numpy as np

from mlcore.inputs import Array, Data, labels, matrix, one_of, take, whole

Hypothesis = Any  # g: g(X) predicts, and g may have more, such as scores
Learner = Callable[..., Hypothesis]

# While a fold or a sample is being learned from: its targets, and the experiment that it is part
# of. This reaches even a learner that passes no settings on, such as lambda X, y: knn(X, y, k=3).
_part: ContextVar[tuple[Array, "Settled"] | None] = ContextVar("part", default=None)


def _experiment(y: Data) -> "Settled | None":
    part = _part.get()
    return part[1] if part and np.array_equal(part[0], labels(y)) else None


def task_of(y: Data, task: str = "auto") -> str:
    """The task that y shows: "classification", "regression", or "auto" if it could be either."""
    one_of("task", task, ["auto", "classification", "regression"])
    if task != "auto":
        return task
    if experiment := _experiment(y):
        return experiment.task
    values, column = labels(y), y.iloc[:, 0] if hasattr(y, "columns") else y
    if values.dtype.kind not in "iuf" or str(getattr(column, "dtype", "")) == "category":
        return "classification"
    if (values != values.round()).any():
        return "regression"
    return "classification" if len(np.unique(values)) <= 2 else "auto"


def are_classes(y: Data, task: str, *, matters: bool = True) -> bool:
    """Whether to vote on y, and not average it. If y could be either and that `matters`, ask."""
    task, experiment = task_of(y, task), _experiment(y)
    if task == "auto" and (matters or (experiment and experiment.matters)):
        raise ValueError(
            "y holds whole numbers, which could be classes (such as digits) or amounts (such as "
            'prices). Add task="classification" for classes, or task="regression" for amounts'
        )
    return task != "regression"


def row_lists(lists: Data, name: str, N: int) -> list[Array]:
    """Folds or samples: each is a list of row positions, counted from 0."""
    whole(f"the number of {name}s", len(lists), 1)
    lists = [labels(rows, name=f"a {name}") for rows in lists]
    return [np.array([whole(f"a row of a {name}", n, 0, N - 1) for n in rows]) for rows in lists]


class Settled:
    """`learn`, for folds or samples of X and y. Its task comes from the whole of y.

    A caller that needs to know whether the learner `gives_classes` reads that after the first call.
    Any other passes `implied`: the task to use if y could be either, or "auto" for none.
    """

    def __init__(
        self, learn: Learner, X: Data, y: Data, task: str, *, implied: str | None = None
    ) -> None:
        self.learn, self.X, self.y = learn, take(X, slice(None)), labels(y, len(matrix(X)))
        self.stated, self.task, self.matters = task, task_of(y, task), implied is None
        if self.task == "auto" and implied:
            self.task = implied
        self.gives_classes: bool | None = None

    def __call__(self, X: Data, y: Array) -> Hypothesis:
        token = _part.set((y, self))
        try:
            g = self.learn(X, y)
            if self.matters and self.gives_classes is None:
                self.gives_classes = self.stated != "regression" and self._is_classifier(g)
            return g
        finally:
            _part.reset(token)

    def _is_classifier(self, g: Hypothesis) -> bool:
        if hasattr(g, "classes"):
            if g.classes is None and self.stated == "classification":
                raise ValueError('the task is "classification", but this learner predicts numbers')
            return g.classes is not None
        if self.stated == "classification" or self.y.dtype.kind not in "iuf":
            return True
        if self.task == "regression" or not np.isin(g(self.X), self.y).all():
            return False
        # A regression on a few rows may answer with values of y by luck, so try all the rows too.
        _part.set((self.y, self))
        only_labels = np.isin(self.learn(self.X, self.y)(self.X), self.y).all()
        return bool(only_labels) and are_classes(self.y, self.task)
