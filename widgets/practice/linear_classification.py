"""Lecture 11: exercises and concept questions."""

from itertools import islice
from math import comb
from typing import Any

import numpy as np

from mlcore import Table, margin_losses, with_bias
from mlcore.inputs import Array
from mlcore.linear.descent import descend_by_rows
from mlcore.linear.logistic import mean_gradient
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import num, vec
from widgets.worked.linear_classification import loss_working


@exercise
def three_prices() -> Key:
    s, y = 2, -1
    right, unsigned = margin_losses(y * s), margin_losses(s)
    return Key(
        answer=[right.zero_one, right.squared, right.scaled_cross_entropy],
        mistakes={
            "The scaled cross-entropy uses base 2: divide by ln 2.": (
                [right.zero_one, right.squared, right.cross_entropy]
            ),
            "The margin is y·s, and here y = −1.": (
                [unsigned.zero_one, unsigned.squared, unsigned.scaled_cross_entropy]
            ),
        },
        hints=["Find the margin m = y·s.", "The last two are (m − 1)² and log₂(1 + exp(−m))."],
        working=loss_working(Table.of([s], [y])),
    )


@exercise
def count_the_matches() -> Key:
    K, each = 6, 50
    return Key(
        answer=[comb(K, 2), 2 * each],
        mistakes={
            "The pair A, B is the same as the pair B, A.": [K * (K - 1), 2 * each],
            "Each model uses the rows of its own two classes only.": [comb(K, 2), K * each],
            "That is one-versus-all.": [K, K * each],
        },
        hints=["How many pairs can be chosen from 6 classes?"],
        working=f"There are {K} × {K - 1} / 2 = {comb(K, 2)} pairs, each with {2 * each} rows.",
    )


def my_epoch(w: Array, Z: Array, y: Array, eta: float) -> Array:
    for x_n, y_n in zip(Z, y, strict=True):
        pull = 1 / (1 + np.exp(y_n * (w @ x_n)))
        w = w + eta * pull * y_n * x_n
    return w


def _epoch(w: Array, Z: Array, y: Array, eta: float) -> Array:
    path = descend_by_rows(mean_gradient, w, Z, y, eta, iter(range(len(y))))
    return next(islice(path, len(y), None))


@exercise
def write_epoch() -> FunctionKey:
    def inputs(rng: np.random.Generator, N: int) -> tuple[Any, ...]:
        d = int(rng.integers(1, 4))
        Z = with_bias(rng.integers(-3, 4, (N, d)))
        return rng.normal(size=d + 1).round(1), Z, rng.choice([-1, 1], N), rng.integers(1, 9) / 10

    return FunctionKey(
        reference=_epoch,
        solution=my_epoch,
        inputs=inputs,
        mistakes={
            "Add η·θ(−m)·y·x. Do not subtract it.": lambda w, Z, y, eta: _epoch(w, Z, y, -eta),
            "Use θ(−m), not θ(m), for the margin m.": lambda w, Z, y, eta: -_epoch(-w, Z, y, -eta),
            "The step is not multiplied by η.": lambda w, Z, y, eta: _epoch(w, Z, y, 1),
            "A step on one example is not divided by N.": (
                lambda w, Z, y, eta: _epoch(w, Z, y, eta / len(y))
            ),
        },
        hints=["θ(−m) = 1/(1 + exp(m)), and m is `y_n * (w @ x_n)`.", "Add η·θ(−m)·y·x to w."],
    )


@exercise
def squared_update() -> Key:
    w, x, eta = np.array([1, -1]), np.array([1, 3]), 0.05
    c = 2 * (1 - w @ x)
    return Key(
        answer=w + eta * c * x,
        mistakes={
            "The coefficient is 2(1 − m). Keep the factor 2.": w + eta * c / 2 * x,
            "Add η·c·y·x. Do not subtract it.": w - eta * c * x,
            "Multiply the update by η.": w + c * x,
            "The bias changes too, because x₀ = 1.": w + eta * c * x * [0, 1],
        },
        hints=["With x₀ = 1, the input is (1, 3). Find the margin m.", "Add η·2(1 − m)·y·x to w."],
        working=f"The margin is {num(w @ x)}, so c = 2(1 − m) = {num(c)}. The new weights are "
        f"{vec(w)} + {num(eta)} × {num(c)} × {vec(x)} = {vec(w + eta * c * x)}.",
    )


@exercise
def why_sgd_keeps_moving() -> Explanation:
    return Explanation(
        "At the minimum, the mean of the examples' gradients is zero, so a batch update changes "
        "nothing. But the gradient of one example is not zero, and SGD uses only that gradient. "
        "To make the movement smaller, reduce η, or use the mean gradient of several examples.",
        [
            "Batch descent uses the mean gradient, which is zero at the minimum.",
            "SGD uses the gradient of one example, which is not zero there.",
            "A smaller η, or more examples in each update, makes the movement smaller.",
        ],
    )


questions = Questions(
    Question(
        "large_margin",
        "An example has a margin of 4. Which model's update lowers that margin?",
        right=("Linear regression", "Its coefficient is 2(1 − 4) = −6, which is negative."),
        wrong={
            "Logistic regression": "Its coefficient, θ(−4), is small but positive.",
            "The perceptron": "The example is not a mistake, so PLA ignores it.",
        },
    ),
    Question(
        "cross_entropy_bound",
        "The mean scaled cross-entropy on some examples is 0.2. What fraction of them is wrong?",
        right=("At most 20%", "Each mistake has a loss of at least 1, and no loss is negative."),
        wrong={
            "Exactly 20%": "Correct examples have a positive loss too, so there may be no mistake.",
            "At least 20%": "The scaled cross-entropy is an upper bound, not a lower bound.",
        },
    ),
    Question(
        "sgd_at_the_minimum",
        "SGD with a fixed η arrives exactly at the minimum. What usually happens next?",
        right=("It moves away", "The mean gradient is zero there, but one example's is not."),
        wrong={
            "It stays there": "Batch descent would. SGD uses the gradient of only one example.",
            "The error falls further": "No weights have a lower error than the minimum.",
        },
    ),
    Question(
        "one_versus_all",
        "In one-versus-all, the scores for A, B and C are −0.9, −0.2 and −0.5. What is the answer?",
        right=("B", "We take the highest score, even if every score is negative."),
        wrong={
            "A": "Its score has the largest absolute value, but it is the lowest score.",
            "None of the three": "Comparing scores, rather than signs, always gives an answer.",
        },
    ),
)
