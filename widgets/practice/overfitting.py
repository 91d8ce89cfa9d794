"""Lecture 13: exercises and concept questions."""

from typing import Any

import numpy as np

import mlcore
from mlcore import (
    LegendreSample,
    legendre_sample,
    linear_regression,
    squared_error,
    with_polynomial,
)
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_IN, E_OUT, num, vec


def _target(weights: list[float], sigma2: float) -> LegendreSample:
    return LegendreSample(np.array(weights), np.empty(0), np.empty(0), sigma2)


@exercise
def exact_error() -> Key:
    truth, w = _target([1, 2, 0, 1.4], 0.5), np.array([1.5, 1, 1])
    answer, gaps = float(truth.e_out(w)), np.append(w, 0) - truth.target
    return Key(
        answer=answer,
        mistakes={
            "Add σ²: new points are noisy too.": answer - truth.sigma2,
            "Divide the square for degree q by 2q + 1.": truth.sigma2 + gaps @ gaps,
            "The target's L₃ term counts too. The fit has weight 0 there.": (
                _target([1, 2, 0], 0.5).e_out(w)
            ),
        },
        hints=["Subtract the weights degree by degree, up to L₃.", "The divisors are 1, 3, 5, 7."],
        working=f"The weights differ by {vec(gaps)}, so {E_OUT} = 0.5 + "
        + " + ".join(f"{num(gap**2)}/{2 * q + 1}" for q, gap in enumerate(gaps))
        + f" = {num(answer)}.",
    )


@exercise
def cubic_residue() -> Key:
    cube = _target([0, 0.6, 0, 0.4], 0)
    answer = float(cube.e_out(cube.best(2)))
    return Key(
        answer=answer,
        mistakes={
            "That is the mean square of all of x³. The model can express its L₁ part.": cube.e_out(
                [0]
            ),
            "The mean of L₃² is 1/7, not 1.": cube.target[3] ** 2,
            "σ² is 0, but the model still cannot match a cubic.": 0,
        },
        hints=["Solve L₃ = (5x³ − 3x)/2 for x³.", "h* keeps the terms up to L₂. What is left?"],
        working="x³ = 0.6·L₁ + 0.4·L₃, so h* = 0.6x and what is left is 0.4·L₃. "
        f"Its mean square is 0.4²/7 = {num(answer)}.",
    )


@exercise
def why_without_noise() -> Explanation:
    return Explanation(
        "Correct labels have no stochastic noise, but there can still be deterministic noise: the "
        "part of the target that the model cannot express. With few examples, a complex model "
        "changes its weights to fit that part at the training inputs. This lowers the training "
        "error, but it moves the fit away from the best hypothesis, so the test error rises.",
        [
            "The target can be more complex than the model. The difference is deterministic noise.",
            "With few examples, the model fits this noise as it would fit random errors.",
            f"That lowers {E_IN} and raises {E_OUT}, which is overfitting.",
        ],
    )


def my_measure(x: Array, y: Array, x_new: Array, y_new: Array) -> float:
    def e_out(Q: int) -> float:
        w = mlcore.least_squares(mlcore.legendre_basis(x, Q), y)
        return float(np.mean((mlcore.legendre_basis(x_new, Q) @ w - y_new) ** 2))

    return e_out(10) - e_out(2)


def _measure(x: Array, y: Array, x_new: Array, y_new: Array) -> float:
    g2, g10 = (with_polynomial(linear_regression, x, y, Q=Q, legendre=True) for Q in (2, 10))
    return squared_error(g10(x_new), y_new) - squared_error(g2(x_new), y_new)


@exercise
def write_measure() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        sample = legendre_sample(size + 15, 0.2, 5, seed=int(rng.integers(10_000)))
        x, y = sample.x.round(2), sample.y.round(2)
        return x[:size], y[:size], x[size:], y[size:]

    return FunctionKey(
        reference=_measure,
        solution=my_measure,
        inputs=inputs,
        sizes=(20, 30, 60),
        mistakes={
            f"You measured on the training points, which gives {E_IN}.": (
                lambda x, y, x_new, y_new: _measure(x, y, x, y)
            ),
            "You fitted the new points. Fit `x` and `y`, and only measure on the new ones.": (
                lambda x, y, x_new, y_new: _measure(x_new, y_new, x_new, y_new)
            ),
            "Take the mean of the squared errors, not their sum.": (
                lambda x, y, x_new, y_new: len(y_new) * _measure(x, y, x_new, y_new)
            ),
        },
        hints=[
            "The weights are `mlcore.least_squares(Z, y)`, where Z comes from the training inputs.",
            "The predictions are `mlcore.legendre_basis(x_new, Q) @ w`.",
        ],
    )


questions = Questions(
    Question(
        "does_it_overfit",
        f"Model A has {E_IN} 0.30 and {E_OUT} 0.50. A larger model B, on the same data, has 0.05 "
        "and 0.40. Does moving from A to B overfit?",
        right=(
            f"No, because {E_OUT} fell",
            f"To overfit is to lower {E_IN} and raise {E_OUT}. B has the lower test error.",
        ),
        wrong={
            "Yes, because the two errors are further apart": "That is worse generalisation. But B "
            "still predicts new data better than A.",
            f"Yes, because {E_IN} is nearly 0": f"{E_IN} alone cannot show overfitting.",
        },
    ),
    Question(
        "deterministic_noise",
        "The target stays the same, and you move from degree 10 down to degree 2. What happens to "
        "the deterministic noise?",
        right=(
            "It rises or stays the same",
            "The smaller model can express less of the target. It can still overfit less, because "
            "it has fewer weights with which to fit that noise.",
        ),
        wrong={
            "It falls or stays the same": "Every parabola is also in the larger model, so the best "
            "parabola cannot be nearer the target.",
            "It depends on the points drawn": "It is fixed by the target, the model and the "
            "distribution of x, before any point is drawn.",
        },
    ),
    Question(
        "repeated_measurements",
        "You measure the same 15 inputs a hundred times each, and average. What gets smaller?",
        right=(
            "Stochastic noise only",
            "Independent random errors partly cancel. f − h* is the same each time.",
        ),
        wrong={
            "Deterministic noise only": "At a given x it never changes, so its average is itself.",
            "Both kinds of noise": "They look alike in one data set, but only one is random.",
            "Neither kind of noise": "The mean of 100 independent errors has variance σ²/100.",
        },
    ),
    Question(
        "virtual_examples",
        "You turn 100 images into 300 by shifting each left and right. What have you gained?",
        right=(
            "Knowledge of the target, but no better bound",
            "The copies express your belief that position does not matter. They are not "
            "independent draws from the distribution of real images.",
        ),
        wrong={
            "Knowledge of the target, and the bound for N = 300": "The bounds need independent "
            "examples, and a copy depends on its original.",
            "Neither knowledge of the target nor a better bound": "The copies add knowledge that "
            "the data lacked: a shift keeps the label.",
        },
    ),
)
