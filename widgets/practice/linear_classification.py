"""Lecture 11: exercises and concept questions."""

from itertools import islice
from math import comb
from typing import Any

import numpy as np

from mlcore import Table, margin_losses, with_bias
from mlcore.inputs import Array
from mlcore.linear.descent import descend_by_rows
from mlcore.linear.logistic import mean_gradient
from widgets.checker import FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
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
            "A against B is the same match as B against A.": [K * (K - 1), 2 * each],
            "Each model sees the rows of its own two classes only.": [comb(K, 2), K * each],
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
            "You went uphill. Add η·pull·y·x.": lambda w, Z, y, eta: _epoch(w, Z, y, -eta),
            "The pull is θ(−margin), not θ(margin).": lambda w, Z, y, eta: -_epoch(-w, Z, y, -eta),
            "The step is not multiplied by η.": lambda w, Z, y, eta: _epoch(w, Z, y, 1),
            "A step on one example is not divided by N.": (
                lambda w, Z, y, eta: _epoch(w, Z, y, eta / len(y))
            ),
        },
        hints=["The pull is θ(−m) = 1/(1 + exp(m)), for the margin m.", "Add η·pull·y·x to w."],
    )


questions = Questions(
    Question(
        "large_margin",
        "A point has a margin of 4. Which model's update acts to lower that margin?",
        right=("Linear regression", "Its pull is 2(1 − 4) = −6: it wants a margin of exactly 1."),
        wrong={
            "Logistic regression": "Its pull, θ(−4), is small but positive.",
            "The perceptron": "The point is no mistake, so PLA ignores it.",
        },
    ),
    Question(
        "cross_entropy_bound",
        "A model's mean scaled cross-entropy is 0.2. What share of those points does it get wrong?",
        right=("At most 20%", "Each mistake costs at least 1, and no point costs less than 0."),
        wrong={
            "Exactly 20%": "Correct points cost something too, so there may be no mistake at all.",
            "At least 20%": "The scaled cross-entropy is a ceiling on the 0/1 error, not a floor.",
        },
    ),
    Question(
        "sgd_at_the_minimum",
        "Stochastic descent with a fixed η lands exactly on the minimum. What usually comes next?",
        right=("It steps away", "The mean gradient is zero there, but one example's is not."),
        wrong={
            "It stays there": "Batch descent would. A single example still pulls its own way.",
            "The error falls further": "No weights have a lower error than the minimum.",
        },
    ),
    Question(
        "one_versus_all",
        "In one-versus-all, the scores for A, B and C are −0.9, −0.2 and −0.5. What is the answer?",
        right=("B", "The highest score wins, even if no model says yes."),
        wrong={
            "A": "Its score is the largest in size, but that is the firmest no.",
            "None of the three": "Comparing scores, rather than signs, always gives an answer.",
        },
    ),
)
