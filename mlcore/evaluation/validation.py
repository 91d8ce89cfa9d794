"""Estimate E_out on rows that the learner did not see.

`learn(X, y)` is any function that returns a callable g. Splits are random, not stratified.

Unless `error` is given, the first fold's g settles it for every fold: the share of mistakes for a
classifier or for labels that are not numbers, and squared error otherwise. The library's
classifiers have `classes`. A function of your own is taken for one if y has two values and it
answers only those; with more classes than two, pass `error=zero_one_error`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlcore.evaluation.error_measures import squared_error, zero_one_error
from mlcore.inputs import Array, Data, labels, matrix, numbers, take, targets, whole
from mlcore.linear.hypotheses import with_bias
from mlcore.linear.least_squares import svd
from mlcore.linear.regularization import non_negative
from mlcore.tasks import is_classifier
from mlcore.ties import first_best

__all__ = [
    "Fold",
    "Selection",
    "cross_validate",
    "fold_rows",
    "fold_steps",
    "hold_out",
    "hold_out_rows",
    "leave_one_out",
    "optimism_bound",
    "ridge_leave_one_out",
    "select_model",
]

Learner = Callable[[Any, Any], Any]
Error = Callable[[Any, Any], float]


def _shuffled(N: int, seed: int) -> Array:
    return np.random.default_rng(whole("seed", seed)).permutation(whole("the number of rows", N, 2))


def hold_out_rows(N: int, *, K: int | None = None, seed: int = 0) -> tuple[Array, Array]:
    """The positions of N - K training rows and of K held-out rows. K is about N/5 by default."""
    order = _shuffled(N, seed)
    K = max(1, round(N / 5)) if K is None else whole("K", K, 1, N - 1)
    return np.sort(order[K:]), np.sort(order[:K])


def fold_rows(N: int, *, folds: int = 10, seed: int = 0) -> list[Array]:
    """Deal N rows into folds whose sizes differ by at most 1. N folds come in row order."""
    parts = np.array_split(_shuffled(N, seed), whole("folds", folds, 2, N))
    return sorted(map(np.sort, parts), key=lambda rows: rows[0])


@dataclass(frozen=True, eq=False)
class Fold:
    """g⁻, learned from the rows `train`, and how it did on the rows `held_out`."""

    train: Array = field(repr=False)
    held_out: Array = field(repr=False)
    g: Any
    predicted: Array = field(repr=False)
    error: float
    measure: Error = field(repr=False)


def _default_error(learn: Learner, g: Any, X: Data, y: Array) -> Error:
    if (known := is_classifier(g, y)) is not None:
        return zero_one_error if known else squared_error
    if len(np.unique(y)) != 2 or not np.isin(g(X), y).all():
        return squared_error
    # A regression that saw only one of the two values answers with it, so ask a fit to both.
    return zero_one_error if np.isin(learn(X, y)(X), y).all() else squared_error


def validate(learn: Learner, X: Data, y: Array, held_out: Array, error: Error | None) -> Fold:
    """Learn without the held-out rows, then measure the error on them alone."""
    train = np.delete(np.arange(len(y)), held_out)
    g = learn(take(X, train), y[train])
    predicted = labels(g(take(X, held_out)), len(held_out), "g(X)")
    error = error or _default_error(learn, g, X, y)
    return Fold(train, held_out, g, predicted, float(error(predicted, y[held_out])), error)


def _in_turn(
    learn: Learner, X: Data, y: Array, parts: list[Array], error: Error | None
) -> Iterator[Fold]:
    for held_out in parts:
        fold = validate(learn, X, y, held_out, error)
        error = fold.measure  # one measure for all, or their mean would mix units
        yield fold


def _data(X: Data, y: Data) -> tuple[Data, Array]:
    N = len(matrix(X))
    return take(X, np.arange(N)), labels(y, N)  # a list becomes an array once, not once a fold


def hold_out(
    learn: Learner,
    X: Data,
    y: Data,
    *,
    K: int | None = None,
    error: Error | None = None,
    seed: int = 0,
) -> Fold:
    """Validate once, on K random rows. The result's `error` is E_val(g⁻)."""
    X, y = _data(X, y)
    return validate(learn, X, y, hold_out_rows(len(y), K=K, seed=seed)[1], error)


def fold_steps(
    learn: Learner,
    X: Data,
    y: Data,
    *,
    folds: int = 10,
    error: Error | None = None,
    seed: int = 0,
) -> Iterator[Fold]:
    """Hold out each fold in turn. With `folds=N` this is leave-one-out."""
    X, y = _data(X, y)
    return _in_turn(learn, X, y, fold_rows(len(y), folds=folds, seed=seed), error)


def cross_validate(
    learn: Learner,
    X: Data,
    y: Data,
    *,
    folds: int = 10,
    error: Error | None = None,
    seed: int = 0,
) -> Array:
    """The error on each fold; their mean is E_cv."""
    steps = fold_steps(learn, X, y, folds=folds, error=error, seed=seed)
    return np.array([fold.error for fold in steps])


def leave_one_out(learn: Learner, X: Data, y: Data, *, error: Error | None = None) -> Array:
    """The error on each row when it alone is held out; their mean is E_loocv."""
    return cross_validate(learn, X, y, folds=len(labels(y)), error=error)


@dataclass(frozen=True, eq=False)
class Selection:
    """The winner, learned again from all the rows. Its own validation error is optimistic."""

    best: Any
    errors: dict[Any, float]
    g: Any = field(repr=False)

    def __call__(self, X: Data) -> Array:
        return self.g(X)


def select_model(
    candidates: Mapping[Any, Learner],
    X: Data,
    y: Data,
    *,
    folds: int = 10,
    K: int | None = None,
    error: Error | None = None,
    seed: int = 0,
) -> Selection:
    """Compare named learners on the same folds, or on the same K held-out rows if K is given.

    A tie goes to the earlier candidate, so list the simplest first.
    """
    if not isinstance(candidates, Mapping) or not candidates:
        raise ValueError(f"candidates is {candidates!r:.60}; it needs to be {{name: learner, ...}}")
    X, y = _data(X, y)
    if K is None:
        parts = fold_rows(len(y), folds=folds, seed=seed)
    else:
        parts = [hold_out_rows(len(y), K=K, seed=seed)[1]]
    errors, measures = {}, set()
    for name, learn in candidates.items():
        steps = list(_in_turn(learn, X, y, parts, error))
        errors[name] = float(np.mean([fold.error for fold in steps]))
        measures.add(steps[0].measure is squared_error)
    if len(measures) > 1:
        raise ValueError(
            "the candidates mix classifiers with learners of numbers; "
            "they need one measure, such as error=squared_error"
        )
    E = targets(list(errors.values()), name="the validation errors")
    best = list(errors)[first_best(-E, scale=np.clip(1, abs(E).min(), abs(E).max()))]
    return Selection(best, errors, candidates[best](X, y))


def optimism_bound(M: int, K: int) -> float:
    """The most, on average, that the best of M error rates on K rows falls below its E_out."""
    return float(np.sqrt(np.log(whole("M", M, 1)) / (2 * whole("K", K, 1))))


def ridge_leave_one_out(X: Data, y: Data, lams: Data) -> Array:
    """E_loocv of `ridge` for each λ, with no refitting: row n's residual over 1 - H[n, n].

    Columns whose sizes differ by more than about 10¹⁰ need scaling first.
    """
    Z = with_bias(numbers(X))
    y, lam = targets(y, whole("the number of rows", len(Z), 2)), non_negative(lams, "lams")
    U, s, _ = svd(Z)
    along, inverse = y @ U, 1 / np.where(s > 0, s**2 + lam[..., None], 1)
    # Each part is its value at λ = 0 plus a multiple of λ. If least squares fits a row whatever
    # its y, both values at 0 vanish, and cancelling λ avoids 0/0.
    slack = 1 - np.sum(U**2, axis=1)
    usual = slack > 1e-13
    factor = np.where(usual, lam[..., None], 1)
    residual = usual * (y - U @ along) + factor * ((inverse * along) @ U.T)
    one_minus_h = usual * slack + factor * (inverse @ (U**2).T)
    return np.mean((residual / one_minus_h) ** 2, axis=-1)
