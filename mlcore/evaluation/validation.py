"""Estimate E_out on rows that the learner did not see. Splits are not stratified."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from mlcore.evaluation.error_measures import absolute_error, squared_error, zero_one_error
from mlcore.inputs import Array, Data, Result, Wrapper, labels, take, targets, whole
from mlcore.tasks import Learner, Settled, row_lists
from mlcore.ties import first_best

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


def fold_rows(N: int, *, folds: Data = 10, shuffle: bool = True, seed: int = 0) -> list[Array]:
    """Divide N rows into folds whose sizes differ by at most 1, or check given lists of rows."""
    if not hasattr(folds, "__len__"):
        parts = np.array_split(_order(N, shuffle, seed), whole("folds", folds, 2, N))
        return sorted(map(np.sort, parts), key=lambda rows: rows[0])
    parts = row_lists(folds, "fold", N)
    if not all(len(set(rows)) == len(rows) < N for rows in parts):
        raise ValueError("a fold needs to list each of its rows once, and leave some for training")
    return parts


class Fold(Result, shows="g error"):
    """g⁻, learned from the rows `train`, and how it did on the rows `held_out`."""

    train: Array
    held_out: Array
    g: Any
    predicted: Array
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
    learn: Learner, X: Data, y: Data, *, error: Error | None = None, task: str = "auto", **how: Any
) -> Iterator[Fold]:
    """Hold out each fold in turn. The settings are those of `cross_validate`."""
    learn, error = _settle(learn, X, y, error, task)
    parts = fold_rows(len(learn.y), **how)
    return (validate(learn, learn.X, learn.y, held_out, error) for held_out in parts)


def cross_validate(learn: Learner, X: Data, y: Data, **settings: Any) -> Array:
    """The error on each fold. Settings: folds=10 (or their rows), shuffle, seed, error and task."""
    return np.array([fold.error for fold in fold_steps(learn, X, y, **settings)])


def leave_one_out(learn: Learner, X: Data, y: Data, **settings: Any) -> Array:
    """The error on each row when it alone is held out; their mean is E_loocv."""
    return cross_validate(learn, X, y, folds=len(labels(y)), **settings)


def hold_out(
    learn: Learner, X: Data, y: Data, *, K: int | None = None, rows: Data = None, **settings: Any
) -> Fold:
    """Validate once, on `rows` or on K rows (about N/5). Other settings: see `cross_validate`."""
    if rows is not None and K is not None:
        raise ValueError("both K and rows are given; give one of them")
    how = {name: settings.pop(name) for name in ("shuffle", "seed") if name in settings}
    rows = hold_out_rows(len(labels(y)), K=K, **how)[1] if rows is None else rows
    return next(fold_steps(learn, X, y, folds=[rows], **settings))


class Selection(Wrapper, shows="best errors"):
    """The winner, learned again from all the rows. Its own validation error is optimistic."""

    best: Any
    errors: dict[Any, float]
    g: Any

    def features(self, X: Data) -> Data:
        return X


def select_model(candidates: Mapping[Any, Learner], X: Data, y: Data, **settings: Any) -> Selection:
    """As `cross_validate`, or on K held-out rows. A tie goes to the earlier candidate."""
    if not isinstance(candidates, Mapping) or not candidates:
        raise ValueError(f"candidates is {candidates!r:.60}; it needs to be {{name: learner, ...}}")
    error, task = settings.pop("error", None), settings.pop("task", "auto")
    N, K = len(labels(y)), settings.pop("K", None)
    folds = fold_rows(N, **settings) if K is None else [hold_out_rows(N, K=K, **settings)[1]]
    models = {name: _settle(learn, X, y, error, task) for name, learn in candidates.items()}
    errors = {name: e_cv(m, m.X, m.y, folds, measure) for name, (m, measure) in models.items()}
    if error is None and len({learn.gives_classes for learn, _ in models.values()}) > 1:
        raise ValueError("classifiers and regressors need one measure; give error=squared_error")
    E = targets(list(errors.values()), name="the validation errors")
    best = list(errors)[first_best(-E, scale=np.clip(1, abs(E).min(), abs(E).max()))]
    winner, _ = models[best]
    return Selection(best, errors, winner(winner.X, winner.y))


def optimism_bound(M: int, K: int) -> float:
    """The most, on average, that the best of M error rates on K rows falls below its E_out."""
    return float(np.sqrt(np.log(whole("M", M, 1)) / (2 * whole("K", K, 1))))
