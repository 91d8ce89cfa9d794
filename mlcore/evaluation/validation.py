"""Estimate E_out on rows that the learner did not see.

`learn(X, y)` is any function that returns a callable g. Splits are not stratified. Unless `error`
is given, it is the 0/1 error for classes and the squared error for numbers. Say which y holds
with `task` if neither y nor the learner shows it.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlcore.evaluation.error_measures import absolute_error, squared_error, zero_one_error
from mlcore.inputs import Array, Data, Wrapper, labels, numbers, take, targets, whole
from mlcore.linear.hypotheses import with_bias
from mlcore.linear.least_squares import svd
from mlcore.linear.regularization import non_negative
from mlcore.tasks import Learner, Settled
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

Error = Callable[[Any, Any], float]


def _order(N: int, shuffle: bool, seed: int) -> Array:
    rows = np.arange(whole("the number of rows", N, 2))
    return np.random.default_rng(whole("seed", seed)).permutation(rows) if shuffle else rows


def hold_out_rows(
    N: int, *, K: int | None = None, shuffle: bool = True, seed: int = 0
) -> tuple[Array, Array]:
    """N - K training rows, and K held-out rows (about N/5). Without shuffling, the last K."""
    order = _order(N, shuffle, seed)[:: 1 if shuffle else -1]
    K = max(1, round(N / 5)) if K is None else whole("K", K, 1, N - 1)
    return np.sort(order[K:]), np.sort(order[:K])


def fold_rows(N: int, *, folds: int = 10, shuffle: bool = True, seed: int = 0) -> list[Array]:
    """Divide N rows into folds whose sizes differ by at most 1. N folds come in row order."""
    parts = np.array_split(_order(N, shuffle, seed), whole("folds", folds, 2, N))
    return sorted(map(np.sort, parts), key=lambda rows: rows[0])


def _folds(N: int, folds: Data, shuffle: bool, seed: int) -> list[Array]:
    """The rows of each fold, from the number of folds or from lists of positions."""
    if not hasattr(folds, "__len__") or len(folds) == 0:
        return fold_rows(N, folds=folds, shuffle=shuffle, seed=seed)
    parts = [[whole("a row", n, 0, N - 1) for n in labels(rows, name="a fold")] for rows in folds]
    if not all(len(set(rows)) == len(rows) < N for rows in parts):
        raise ValueError("a fold needs to list each of its rows once, and leave some for training")
    return list(map(np.array, parts))


@dataclass(frozen=True, eq=False)
class Fold:
    """g⁻, learned from the rows `train`, and how it did on the rows `held_out`."""

    train: Array = field(repr=False)
    held_out: Array = field(repr=False)
    g: Any
    predicted: Array = field(repr=False)
    error: float


def predict(g: Any, X: Data) -> Array:
    return labels(g(X), len(X), "g(X)")


def validate(learn: Learner, X: Data, y: Array, held_out: Array, error: Error) -> Fold:
    """Learn g⁻ without the held-out rows, then measure its error on those rows alone."""
    train = np.delete(np.arange(len(y)), held_out)  # the other N - K rows
    X_train, y_train = take(X, train), y[train]
    X_val, y_val = take(X, held_out), y[held_out]
    g_minus = learn(X_train, y_train)
    predicted = predict(g_minus, X_val)
    E_val = float(error(predicted, y_val))
    return Fold(train, held_out, g_minus, predicted, E_val)


def e_cv(learn: Learner, X: Data, y: Array, folds: list[Array], error: Error) -> float:
    """Hold out each of the V folds in turn, and take the mean of the V validation errors."""
    V = len(folds)
    E_val = [validate(learn, X, y, fold, error).error for fold in folds]
    return sum(E_val) / V


def _settle(
    learn: Learner, X: Data, y: Data, error: Error | None, task: str
) -> tuple[Settled, Error]:
    """One task and one error measure for all the folds, or their mean would mix units."""
    of_numbers = "regression" if error in (squared_error, absolute_error) else "auto"
    implied = "classification" if error is zero_one_error else of_numbers
    settled = Settled(learn, X, y, task, implied=implied if error else None)

    def usual_error(predicted: Array, y: Array) -> float:
        return (zero_one_error if settled.gives_classes else squared_error)(predicted, y)

    return settled, error or usual_error


def fold_steps(
    learn: Learner,
    X: Data,
    y: Data,
    *,
    folds: Data = 10,
    error: Error | None = None,
    task: str = "auto",
    shuffle: bool = True,
    seed: int = 0,
) -> Iterator[Fold]:
    """Hold out each fold in turn. `folds` is their number, or a list of each one's rows."""
    learn, error = _settle(learn, X, y, error, task)
    parts = _folds(len(learn.y), folds, shuffle, seed)
    return (validate(learn, learn.X, learn.y, held_out, error) for held_out in parts)


def cross_validate(learn: Learner, X: Data, y: Data, **settings: Any) -> Array:
    """The error on each fold; their mean is E_cv.

    The settings are those of `fold_steps`: folds=10, error, task, shuffle=True and seed=0.
    """
    return np.array([fold.error for fold in fold_steps(learn, X, y, **settings)])


def leave_one_out(
    learn: Learner, X: Data, y: Data, *, error: Error | None = None, task: str = "auto"
) -> Array:
    """The error on each row when it alone is held out; their mean is E_loocv."""
    return cross_validate(learn, X, y, folds=len(labels(y)), error=error, task=task)


def hold_out(
    learn: Learner,
    X: Data,
    y: Data,
    *,
    K: int | None = None,
    rows: Data = None,
    error: Error | None = None,
    task: str = "auto",
    shuffle: bool = True,
    seed: int = 0,
) -> Fold:
    """Validate once, on the given `rows` or on K from `hold_out_rows`. Its `error` is E_val(g⁻)."""
    if rows is not None and K is not None:
        raise ValueError("both K and rows are given; give one of them")
    if rows is None:
        rows = hold_out_rows(len(labels(y)), K=K, shuffle=shuffle, seed=seed)[1]
    return next(fold_steps(learn, X, y, folds=[rows], error=error, task=task))


@dataclass(frozen=True, eq=False)
class Selection(Wrapper):
    """The winner, learned again from all the rows. Its own validation error is optimistic."""

    best: Any
    errors: dict[Any, float]
    g: Any = field(repr=False)

    def features(self, X: Data) -> Data:
        return X


def select_model(
    candidates: Mapping[Any, Learner],
    X: Data,
    y: Data,
    *,
    folds: Data = 10,
    K: int | None = None,
    error: Error | None = None,
    task: str = "auto",
    shuffle: bool = True,
    seed: int = 0,
) -> Selection:
    """Compare named learners on the same folds, or on the same K held-out rows if K is given.

    A tie goes to the earlier candidate, so list the simplest first.
    """
    if not isinstance(candidates, Mapping) or not candidates:
        raise ValueError(f"candidates is {candidates!r:.60}; it needs to be {{name: learner, ...}}")
    N = len(labels(y))
    if K is not None:
        folds = [hold_out_rows(N, K=K, shuffle=shuffle, seed=seed)[1]]
    folds = _folds(N, folds, shuffle, seed)
    models = {name: _settle(learn, X, y, error, task) for name, learn in candidates.items()}
    errors = {name: e_cv(m, m.X, m.y, folds, measure) for name, (m, measure) in models.items()}
    if error is None and len({learn.gives_classes for learn, _ in models.values()}) > 1:
        raise ValueError(
            "the candidates mix classifiers with learners of numbers; "
            "they need one measure, such as error=squared_error"
        )
    E = targets(list(errors.values()), name="the validation errors")
    best = list(errors)[first_best(-E, scale=np.clip(1, abs(E).min(), abs(E).max()))]
    winner, _ = models[best]
    return Selection(best, errors, winner(winner.X, winner.y))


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
