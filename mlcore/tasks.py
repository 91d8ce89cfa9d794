"""Tell classes from numbers, by the targets or by the hypothesis that was learned from them."""

from typing import Any
from warnings import warn

import numpy as np

from mlcore.inputs import Array, one_of


def has_fractions(y: Array) -> bool:
    return y.dtype.kind == "f" and bool((y != y.round()).any())


def are_classes(y: Array, task: str, *, matters: bool = True) -> bool:
    """Whether to vote on y, and not average it. A guess comes with a warning, if it `matters`."""
    one_of("task", task, ["auto", "classification", "regression"])
    if task != "auto":
        return task == "classification"
    if y.dtype.kind not in "iuf":
        return True
    if has_fractions(y):
        return False
    values = np.unique(y)
    digits = y.dtype.kind != "f" and values[0] >= -1 and values[-1] <= 9
    vote = bool(digits) or len(values) <= min(20, max(2, len(y) / 2))
    codes = (digits and values[0] == 0) or values.tolist() in ([0, 1], [-1, 1])
    if matters and len(values) > 1 and not codes:
        warn(
            "the targets are whole numbers, which could be classes or amounts, and the learner has "
            f"guessed that it should {'take a vote on' if vote else 'average'} them; "
            'give task="classification" for a vote, or task="regression" for the mean',
            stacklevel=3,
        )
    return vote


def is_classifier(g: Any, y: Array) -> bool | None:
    """Whether g, learned from y, answers with classes. None if only its answers could tell."""
    if y.dtype.kind not in "iuf":
        return True
    while (wrapped := getattr(g, "inner", getattr(g, "g", None))) is not None:
        g = wrapped
    return g.classes is not None if hasattr(g, "classes") else None
