"""Lecture 3: exercises and concept questions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcore import sign, threshold_steps
from widgets.checker import Explanation, FunctionKey, Key
from widgets.checker.words import WordKey
from widgets.quiz import Question, Questions, exercise
from widgets.text import num

Oracle = Callable[[Any], Any]


@exercise
def name_the_outputs() -> Key:
    return WordKey(
        answer=["regression", "multiclass", "binary", "structured"],
        words={
            "binary": ["binary classification"],
            "multiclass": ["multiclass classification"],
            "regression": [],
            "structured": ["structured learning", "structured prediction", "structured output"],
        },
        mistakes={
            "A route's number is a name: route 41 is not close to route 42.": (
                ["regression", "regression", "binary", "structured"]
            ),
            "The threshold of ten minutes leaves only two answers, yes and no.": (
                ["regression", "multiclass", "regression", "structured"]
            ),
            "A journey is a sequence whose parts must fit together, not one class from a list.": (
                ["regression", "multiclass", "binary", "multiclass"]
            ),
        },
        hints=["List the possible answers to each.", "Would it make sense to average two answers?"],
        working="Minutes are a quantity. Route numbers are names from a list. Late or not has two "
        "answers. A journey is a sequence of stops, each of which limits the next.",
    )


@exercise
def labels_needed() -> Key:
    active = next(N for N in range(99) if 1 / (4 * 2**N) <= 0.001)
    batch = next(N for N in range(999) if 2 * N + 4 >= 1000)
    return Key(
        answer=[batch, active],
        mistakes={
            "Random inputs come first in the list, and they need more labels.": [active, batch],
            "The mean error is a quarter of the interval's width, not all of it.": (
                [4 * (batch + 2) - 2, active + 2]
            ),
            "With chosen inputs, 1/2ᴺ is the width. Divide it by 4 to get the mean error.": (
                [batch, active + 2]
            ),
            "Round up: one label fewer leaves the error above 0.001.": [batch, active - 1],
        },
        hints=["Solve 1/(2N + 4) ≤ 0.001.", "Then find the first power of 2 with 4·2ᴺ ≥ 1000."],
        working=f"2N + 4 ≥ 1000 gives N = {batch}. For the active learner 2ᴺ ≥ 250, so "
        f"N = {active}, where the mean error is {num(1 / (4 * 2**active), 5)}.",
    )


def my_active(f: Oracle, N: int) -> float:
    low, high = 0.0, 1.0
    for _ in range(N):
        x = (low + high) / 2
        if f(x) > 0:
            high = x
        else:
            low = x
    return (low + high) / 2


def _reference(f: Oracle, N: int) -> float:
    return float(list(threshold_steps(f, N))[-1].guess)


def _asking_half_the_width(f: Oracle, N: int) -> float:
    low, high = 0.0, 1.0
    for _ in range(N):
        x = (high - low) / 2
        low, high = (low, x) if f(x) > 0 else (x, high)
    return (low + high) / 2


@exercise
def write_active() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        theta = int(rng.integers(1, 49)) / 50 + 0.003

        def f(x: Any) -> Any:
            return sign(x - theta)

        f.__name__ = f"the target with θ = {num(theta)}"
        return f, size

    return FunctionKey(
        reference=_reference,
        solution=my_active,
        inputs=inputs,
        sizes=(1, 2, 3, 6, 10),
        mistakes={
            "The middle of the interval is `(low + high) / 2`. You used half of its width.": (
                _asking_half_the_width
            ),
            "You keep the wrong half. A label of +1 means that θ is below x.": (
                lambda f, N: _reference(lambda x: -f(x), N)
            ),
            "Python takes −1 as true, so compare the label with 0.": (
                lambda f, N: _reference(lambda x: 1, N)
            ),
        },
        hints=[
            "Ask about the middle of the interval.",
            "If `f(x) > 0`, then `x` is the new `high`.",
        ],
    )


@exercise
def why_codes_mislead() -> Explanation:
    return Explanation(
        "The three scores are w₀ + w₁, w₀ + 2w₁ and w₀ + 3w₁. The second is the mean of the other "
        "two, so it cannot be positive unless one of them is. The island is categorical, but the "
        "numbers give the islands an order that has no meaning. A better way is one feature for "
        "each island, equal to 1 on that island and 0 elsewhere. This is called one-hot encoding.",
        [
            "The score of island 2 always lies between the scores of islands 1 and 3.",
            "The island is a categorical feature with no order.",
            "The perceptron treats the codes 1, 2 and 3 as quantities.",
        ],
    )


questions = Questions(
    Question(
        "hospital_table",
        "A table lists patients' ages, blood tests and days spent in hospital. What kind of "
        "learning problem is it?",
        right=(
            "Any of several, since no label is chosen",
            "Predicting the days is regression, predicting a stay of over a week is "
            "classification, and grouping the patients is unsupervised.",
        ),
        wrong={
            "Regression, since the days are numbers": "Only if the days are what you want to "
            "predict, as a number.",
            "Unsupervised, since no column is a class": "A label need not be a class, and any "
            "column can be made the label.",
        },
    ),
    Question(
        "music_app",
        "A music app plays one song, and records whether you skip it. What separates this from "
        "supervised learning?",
        right=(
            "It is not told what it should have played",
            "It gets a reward for its own choice, and nothing about the other songs.",
        ),
        wrong={
            "Its examples arrive one at a time, not in a batch": "That is the protocol. Supervised "
            "learning can be online too.",
            "Its feedback has only two values": "The labels of binary classification also "
            "have only two values.",
        },
    ),
    Question(
        "more_clusters",
        "k-means with k = 6 ends with a smaller mean squared distance than with k = 3. What does "
        "that show?",
        right=(
            "Little: more centres give shorter distances",
            "With a centre on every point the distance is 0, and nothing has been found.",
        ),
        wrong={
            "The data contain at least six real groups": "A single round cluster also gives "
            "shorter distances when it is cut into six.",
            "The run with k = 3 stopped too early": "Even the best three centres usually give "
            "longer distances than six.",
        },
    ),
    Question(
        "wrong_first_label",
        "The active learner's first label is wrong, and its next 99 labels are right. What is its "
        "final estimate of θ?",
        right=(
            "Almost exactly at 1/2",
            "It has removed the half that contains θ. Every later label moves the estimate towards "
            "1/2, which stays one end of the interval.",
        ),
        wrong={
            "Almost exactly at the true θ": "It never asks again about the half that it removed.",
            "Almost exactly at 0 or 1": "The right labels move the estimate towards θ, and θ is on "
            "the other side of 1/2.",
        },
    ),
)
