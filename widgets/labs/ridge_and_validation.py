"""Lab 4: overfitting, ridge and cross-validation."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from mlcore import Fold, datasets, fold_rows, least_squares
from mlcore.inputs import Array
from mlcore.tasks import Learner
from widgets import Prediction, Stops
from widgets.checker import Explanation
from widgets.checker.functions import Function
from widgets.explorers.regularization import LAMS, brakes, lambda_text
from widgets.explorers.validation import each_fold
from widgets.labkit import step, watch
from widgets.labs.solutions import ridge_and_validation as ours
from widgets.quiz import exercise

Rng = np.random.Generator
X4, Y4 = np.array([[0.0], [1.0], [2.0], [3.0]]), np.array([1.0, 2.0, 4.0, 3.0])


def _data(rng: Rng, size: int) -> tuple[Array, Array]:
    """A noisy linear target, so that small and large penalties can both be best."""
    X = rng.integers(-15, 16, (size, rng.integers(1, 3))) / 10
    return X, (X.sum(axis=1) + rng.normal(1, 0.7, size)).round(2)


def _degree(rng: Rng) -> int:
    return int(rng.integers(1, 4))


def _penalty(rng: Rng) -> float:
    return int(rng.integers(1, 40)) / 10


def _column_by_column(X: Array, Q: int) -> Array:
    return np.column_stack([np.ones(len(X)), *(x**q for x in X.T for q in range(1, Q + 1))])


powers = step(
    ours.powers,
    lambda rng, size: (_data(rng, size)[0], _degree(rng)),
    needs_array=True,
    special={"degree 1": (X4, 1), "two features": (np.array([[2.0, 3.0]]), 2)},
    mistakes={
        "The highest power is Q. `range(1, Q)` stops at Q − 1.": lambda X, Q: ours.powers(X, Q - 1),
        "The first column is all ones.": lambda X, Q: ours.powers(X, Q)[:, 1:],
        "`X**0` has a column of ones for each feature. Only one such column is needed.": (
            lambda X, Q: np.hstack([X**q for q in range(Q + 1)])
        ),
        "The order is by power: first all the features, then all their squares.": _column_by_column,
    },
    hints=[
        "`X**q` raises every entry of `X` to the power `q`.",
        "Make a list with `np.ones(len(X))`, then `X**1`, and so on. Pass it to `np.column_stack`.",
    ],
)


def _system(rng: Rng, size: int) -> tuple[Array, Array, float]:
    X, y = _data(rng, size)
    return ours.powers(X, 1), y, _penalty(rng)


def _ridge(penalty: Callable[[int], Any]) -> Function:
    """`ridge_weights` with another matrix, of the given size, in place of I."""
    return lambda Z, y, lam: np.linalg.solve(Z.T @ Z + lam * penalty(Z.shape[1]), Z.T @ y)


ridge_weights = step(
    ours.ridge_weights,
    _system,
    special={
        "the four readings": (ours.powers(X4, 1), Y4, 1.0),
        "more weights than examples": (ours.powers(X4[2:], 2), Y4[2:], 0.5),
    },
    mistakes={
        "You add λ to every entry of ZᵀZ. Add it only on the diagonal, with `np.eye`.": (
            _ridge(lambda size: 1)
        ),
        "In this course the bias is penalised too. Use the whole identity matrix.": (
            _ridge(lambda size: np.diag(np.arange(size) > 0))
        ),
        "Multiply the identity matrix by `lam`.": lambda Z, y, lam: ours.ridge_weights(Z, y, 1),
        "N cancels in the solution. Add λI, not (λ/N)I.": (
            lambda Z, y, lam: ours.ridge_weights(Z, y, lam / len(y))
        ),
        "N cancels in the solution. Add λI, not NλI.": (
            lambda Z, y, lam: ours.ridge_weights(Z, y, lam * len(y))
        ),
    },
    hints=[
        "ZᵀZ has one row for each weight, so the identity matrix is `np.eye(Z.shape[1])`.",
        "The matrix is `Z.T @ Z` plus `lam` times the identity. The right side is `Z.T @ y`.",
    ],
)

_LAMBDA = Stops("λ", LAMS, start=0.1, show=lambda_text)  # the step does not ask for λ = 0


@watch(
    replace(brakes, controls={**brakes.controls, "lam": _LAMBDA}),
    "ridge",
    lambda w: [w],
    norm=2,
    kind="Legendre",
)
def watch_ridge(ridge_weights: Function) -> Function:
    def ridge(Z: Array, y: Array, lam: float) -> Array:
        if lam == 0:
            return least_squares(Z, y)
        w = np.array(ridge_weights(Z, y, lam), dtype=float)
        if w.shape != Z.shape[1:]:
            raise ValueError("your function needs to return one weight for each column of Z")
        return w

    return ridge


def _new_rows(X: Array) -> Array:
    return np.vstack([np.zeros(X.shape[1]), X[:2] + 0.5])


fit_ridge = step(
    ours.fit_ridge,
    lambda rng, size: (*_data(rng, size), _degree(rng), _penalty(rng)),
    new_rows=_new_rows,
    special={"a line": (X4, Y4, 1, 1.0), "more weights than examples": (X4, Y4, 5, 0.1)},
    mistakes={
        "`g` predicts the training examples. It must predict the rows of `X_new`.": (
            lambda X, y, Q, lam: lambda new: ours.fit_ridge(X, y, Q, lam)(X)
        ),
        "Pass `lam` on to `ridge_weights`.": lambda X, y, Q, lam: ours.fit_ridge(X, y, Q, 1),
    },
    hints=[
        "Call your `powers` and then your `ridge_weights`, once, outside `g`.",
        "`g` must apply `powers` to `X_new` too, with the same `Q`.",
    ],
)


def predict_the_mean(X: Array, y: Array) -> Function:
    return lambda new: np.full(len(new), np.mean(y))


def fit_a_ridge_line(X: Array, y: Array) -> Function:
    g = ours.fit_ridge(np.array(X), y, 1, 1)
    return lambda new: g(np.array(new))


def _problem(rng: Rng, size: int) -> tuple[Learner, Array, Array]:
    return (predict_the_mean, fit_a_ridge_line)[rng.integers(2)], *_data(rng, size)


def _some_rows(rng: Rng, size: int) -> list[int]:
    return sorted(rng.choice(size, rng.integers(1, size), replace=False).tolist())


def _validation(train: str = "rest", test: str = "held", loss: Function = np.square) -> Function:
    """`validation_error` with other rows or another loss."""

    def error(learner: Learner, X: Array, y: Array, held_out: list[int]) -> float:
        held = np.isin(range(len(y)), held_out)
        rows = {"held": held, "rest": ~held, "all": held | ~held}
        g = learner(X[rows[train]], y[rows[train]])
        return float(np.mean(loss(g(X) - y)[rows[test]]))

    return error


validation_error = step(
    ours.validation_error,
    lambda rng, size: (*_problem(rng, size), _some_rows(rng, size)),
    special={
        "one row is held out": (predict_the_mean, X4, Y4, [0]),
        "the held-out rows are not neighbours": (fit_a_ridge_line, X4, Y4, [1, 3]),
    },
    mistakes={
        "You train on all the rows. The learner must not see the held-out rows.": (
            _validation(train="all")
        ),
        "That is the training error. Measure the error on the held-out rows.": (
            _validation(test="rest")
        ),
        "Measure the error on the held-out rows only.": _validation(test="all"),
        "Train on the rows that are not in `held_out`, and test on those that are.": (
            _validation(train="held", test="rest")
        ),
        "You train on the held-out rows. Train on all the others.": _validation(train="held"),
        "Call `learner`, the argument, and not `predict_the_mean`.": (
            lambda learner, *given: ours.validation_error(predict_the_mean, *given)
        ),
        "Square each difference before you take the mean.": _validation(loss=np.array),
        "Use the squared error, not the absolute error.": _validation(loss=np.abs),
        "That is the sum of the squared errors. Take their mean.": (
            lambda *given: len(given[-1]) * ours.validation_error(*given)
        ),
    },
    hints=[
        "Make a list `train` of the row numbers that are not in `held_out`.",
        "`learner(X[train], y[train])` is a function. Call it on `X[held_out]`, and compare the "
        "result with `y[held_out]`.",
    ],
)


@watch(each_fold, "run", lambda folds: [[fold.train, fold.error] for fold in folds])
def watch_folds(validation_error: Function) -> Function:
    def run(learn: Learner, x: Array, y: Array, folds: int, seed: int) -> Iterator[Fold]:
        trained = []

        def learner(X_train: Array, y_train: Array) -> Any:
            trained.append((np.flatnonzero(np.isin(x, X_train)), g := learn(X_train, y_train)))
            return g

        for rows in fold_rows(len(y), folds=folds, seed=seed):
            error = float(validation_error(learner, x[:, None], y, rows.tolist()))
            if not trained:
                raise ValueError("your function does not call `learner`")
            train, g = trained[-1]
            yield Fold(train, rows, g, g(x[rows]), error)

    return run


make_folds = step(
    ours.make_folds,
    lambda rng, size: (size, int(rng.integers(2, size + 1))),
    special={"equal folds": (6, 3), "unequal folds": (7, 3), "leave-one-out": (4, 4)},
    mistakes={
        "Each fold takes every V-th row, not a block of neighbouring rows.": (
            lambda N, V: np.array_split(np.arange(N), V)
        ),
        "When V does not divide N, your folds leave out the last rows.": (
            lambda N, V: ours.make_folds(N - N % V, V)
        ),
        "Return a list of rows for each fold, not a fold number for each row.": (
            lambda N, V: np.arange(N) % V
        ),
        "Every fold has all the rows. `[[]] * V` holds the same list V times, so make a new list "
        "for each fold.": lambda N, V: [list(range(N))] * V,
    },
    hints=[
        "Fold `v` has the rows `v`, `v + V`, `v + 2 * V`, and so on.",
        "`range(start, stop, step)` counts in steps. `list(…)` turns it into a list.",
    ],
)


def _combined(combine: Function) -> Function:
    """`cv_error` with another way to combine the folds' errors and sizes."""

    def error(learner: Learner, X: Array, y: Array, V: int) -> Any:
        folds = ours.make_folds(len(y), V)
        errors = [ours.validation_error(learner, X, y, fold) for fold in folds]
        return combine(errors, [len(fold) for fold in folds])

    return error


def _folds(rng: Rng, size: int) -> int:
    return int(rng.integers(2, min(size, 5) + 1))


cv_error = step(
    ours.cv_error,
    lambda rng, size: (*_problem(rng, size), _folds(rng, size)),
    special={
        "unequal folds": (predict_the_mean, X4, Y4, 3),
        "leave-one-out": (fit_a_ridge_line, X4, Y4, 4),
    },
    mistakes={
        "That is the sum of the folds' errors. Divide it by V.": _combined(lambda e, _: sum(e)),
        "Divide by the number of folds, not by the number of rows.": (
            _combined(lambda e, sizes: sum(e) / sum(sizes))
        ),
        "That is only the first fold. Is your `return` inside the loop?": (
            _combined(lambda e, _: e[0])
        ),
        "That is only the last fold. Keep the error of every fold.": _combined(lambda e, _: e[-1]),
        "Return one number: the mean of these errors.": _combined(lambda e, _: e),
        "Every fold counts equally, even if the folds have different sizes.": (
            _combined(lambda e, sizes: np.average(e, weights=sizes))
        ),
    },
    hints=[
        "Loop over `make_folds(len(y), V)`.",
        "Each fold is the `held_out` of one call to your `validation_error`.",
    ],
)


def _search(rng: Rng, size: int) -> tuple[Any, ...]:
    lams = rng.choice([0.01, 0.1, 0.5, 2.0, 10.0], rng.integers(2, 5), replace=False).tolist()
    return *_data(rng, size + 2), _degree(rng), lams, _folds(rng, size + 2)


def _chosen_by(score: Function) -> Function:
    """`best_lambda` with another score, from (learner, X, y, V), in place of E_cv."""
    return lambda X, y, Q, lams, V: min(
        lams, key=lambda lam: score(partial(ours.fit_ridge, Q=Q, lam=lam), X, y, V)
    )


_by_training_error = _chosen_by(lambda learner, X, y, V: np.mean((learner(X, y)(X) - y) ** 2))
SEARCHES = {
    "one candidate": (X4, Y4, 1, [0.5], 2),
    "a line fits exactly": (X4, 1 + X4[:, 0], 1, [10.0, 0.01, 1.0], 4),
    "a small λ overfits": (X4, Y4, 2, [0.01, 1.0, 100.0], 4),
}

best_lambda = step(
    ours.best_lambda,
    _search,
    special=SEARCHES,
    mistakes={
        "You always return the smallest λ. That happens if you compare training errors, or if your "
        "learner trains on all of `X` instead of on its own arguments.": _by_training_error,
        "You return the λ with the largest error.": _chosen_by(lambda *a: -ours.cv_error(*a)),
        "Return the λ itself, not its position in `lams`.": (
            lambda X, y, Q, lams, V: lams.index(ours.best_lambda(X, y, Q, lams, V))
        ),
        "Return the λ itself, not its error.": lambda X, y, Q, lams, V: min(
            ours.cv_error(partial(ours.fit_ridge, Q=Q, lam=lam), X, y, V) for lam in lams
        ),
        "You always return the first λ. Does each learner use its own λ? Call `cv_error` inside "
        "the loop, straight after you make the learner.": lambda X, y, Q, lams, V: lams[0],
    },
    hints=[
        "For each `lam`, make a learner that takes `X_train` and `y_train`, and calls `fit_ridge`.",
        "Put each learner's `cv_error` in a list. `np.argmin` gives the position of the least.",
    ],
)


def _final(choose: Function, rows: Callable[[int, int], Any] = lambda N, V: slice(N)) -> Function:
    """`learn` with another choice of λ, or with other rows for the last fit."""

    def learn(X: Array, y: Array, Q: int, lams: list[float], V: int) -> Function:
        used = rows(len(y), V)
        return ours.fit_ridge(X[used], y[used], Q, choose(X, y, Q, lams, V))

    return learn


learn = step(
    ours.learn,
    _search,
    new_rows=_new_rows,
    special=SEARCHES,
    mistakes={
        "`g` uses the first λ. Use the one that `best_lambda` chooses.": (
            _final(lambda X, y, Q, lams, V: lams[0])
        ),
        "`g` was trained without one fold. Train it again on all the rows.": (
            _final(ours.best_lambda, lambda N, V: np.arange(N) % V != V - 1)
        ),
        "Pass `Q`, `lams` and `V` on to your other functions.": lambda X, y, *_: ours.learn(X, y),
    },
    hints=[
        "Call your `best_lambda` first.",
        "`fit_ridge` already returns a function, so you can return its result.",
    ],
)


def body_mass() -> tuple[Array, Array]:
    """Three lengths, each rescaled to run from −1 to 1, and the mass in kg minus its mean."""
    names = "bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"
    table = np.asarray(datasets.penguins().pick(*names).complete().X, dtype=float)
    X, mass = table[:, :3], table[:, 3] / 1000
    return 2 * (X - X.min(axis=0)) / np.ptp(X, axis=0) - 1, mass - mass.mean()


prediction = Prediction(
    "lab-ridge-copies",
    "By mistake, each of the 20 training penguins is written in the table twice, on neighbouring "
    "rows. Which λ does your cross-validation usually choose now?",
    {
        "About the same λ": "The table has no new information. But look at which rows are in the "
        "training part when one row is held out.",
        "A much smaller λ": "Each held-out row has a copy in the training part.",
        "A much larger λ": "A large λ stops the fit from passing through the training rows. Here "
        "the held-out rows are copies of training rows.",
    },
    answer="A much smaller λ",
    explanation="Run the next cell to measure it, and to see what happens to the test error.",
)


@exercise
def why_this_result() -> Explanation:
    return Explanation(
        "Neighbouring rows go to different folds, so every held-out row has a copy among the "
        "training rows. The cross-validation error is then like a training error. It is lowest "
        "for the smallest λ, which fits the noise of those 20 penguins. New penguins have no copy "
        "in the training data, so the test error is large. Cross-validation assumes that the "
        "held-out rows are independent of the training rows. To mend it, remove the copies, or "
        "put all the rows of one penguin in the same fold.",
        [
            "Each held-out row has a copy in the training part, so the two are not independent.",
            "Cross-validation then prefers the λ that overfits, and its estimate is optimistic.",
            "Rows of the same penguin belong in the same fold.",
        ],
    )
