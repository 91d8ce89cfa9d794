"""Lecture 7: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import impossible_labelling, vc_penalty, vc_sample_size
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import D_VC, E_IN, E_OUT
from widgets.worked.vc_dimension import dependence_working, next_guess, sample_size_working


@exercise
def coefficients() -> Key:
    X = [[0, 0], [1, 0], [0, 1], [2, -3]]
    a = impossible_labelling(X).a
    return Key(
        answer=a,
        mistakes={
            "x₁ is (1, 0, 0), not zero. The constant coordinates must add up to 1.": [0, *a[1:]],
            "Those are the coordinates of x₄. Both x₂ and x₃ have a constant 1 too.": [1, *a[1:]],
        },
        hints=[
            "Write each point with x₀ = 1 in front. The last two coordinates give a₂ and a₃.",
            "The constant coordinate says that a₁ + a₂ + a₃ = 1.",
        ],
        working=dependence_working(X),
    )


@exercise
def examples_needed() -> Key:
    return Key(
        answer=vc_sample_size(7, 0.1, 0.1),
        mistakes={
            f"With the bias, six features give {D_VC} = 7.": vc_sample_size(6, 0.1, 0.1),
            f"8 is the break point, and {D_VC} is one less.": vc_sample_size(8, 0.1, 0.1),
            "10,000 examples for each unit is only a first guess. Put it into the formula.": 70_000,
            "That is only the second guess. Repeat until the guess stops changing.": (
                next_guess(1000, 7, 0.1, 0.1)
            ),
            "That is often enough in practice. The bound needs far more.": 70,
        },
        hints=[
            f"First find {D_VC}. Then guess N = 70,000.",
            f"Replace N by 800 × ({D_VC}·ln(2N) + ln 40) until it hardly changes.",
        ],
        working=sample_size_working(7, 0.1, 0.1, guess=70_000),
        within=0.01,
    )


def my_error_bar(N: int, d_vc: int, delta: float) -> Any:
    log_growth = d_vc * np.log(2 * N)
    return np.sqrt(8 / N * (log_growth + np.log(4 / delta)))


@exercise
def write_error_bar() -> FunctionKey:
    return FunctionKey(
        reference=vc_penalty,
        solution=my_error_bar,
        inputs=lambda rng, size: (
            100 * size * int(rng.integers(1, 9)),
            size,
            int(rng.integers(1, 21)) / 100,
        ),
        mistakes={
            "That is Ω². Take the square root.": lambda N, d, delta: vc_penalty(N, d, delta) ** 2,
            "The growth function is taken at 2N, not at N.": (
                lambda N, d, delta: vc_penalty(N / 2, d, delta) / np.sqrt(2)
            ),
            "The 4 is missing from ln(4/δ).": lambda N, d, delta: vc_penalty(N, d, 4 * delta),
        },
        hints=[
            "The logarithm of a power is `d_vc * np.log(2 * N)`. The power itself can overflow.",
            "Add `np.log(4 / delta)`, multiply by `8 / N`, and take the square root.",
        ],
        sizes=(2, 3, 10, 200),
    )


@exercise
def why_lower_training_error_is_not_enough() -> Explanation:
    return Explanation(
        f"With 52 features, {D_VC} rises from 3 to 53. A more complex model may have a lower "
        f"{E_IN} just because it fits the noise. N has not changed, so Ω is larger, and {E_OUT} "
        f"may be much further from {E_IN}. The new perceptron may be better or worse: the bank "
        "must test it on other customers.",
        [
            f"More features give a larger {D_VC}: 53 in place of 3.",
            f"With the same N, the gap between {E_IN} and {E_OUT} can be larger.",
            f"So a lower {E_IN} does not show that {E_OUT} is lower.",
        ],
    )


questions = Questions(
    Question(
        "unshattered_points",
        f"You find five points that a hypothesis set cannot shatter. What follows about {D_VC}?",
        right=("Nothing", "Another five points, or five hundred, might be shattered."),
        wrong={
            "It is at most 4": "That needs every set of five points to fail.",
            "It is exactly 4": "That needs some four to be shattered, and every five to fail.",
            "It is at least 4": "A failure to shatter never gives a lower bound.",
        },
    ),
    Question(
        "reading_the_bound",
        f"A model has {E_IN} = 0.05, and Ω = 0.4 at δ = 0.1. What do you know about {E_OUT}?",
        right=(
            "It is at most 0.45, unless the sample was unlucky",
            "At most one sample in ten is unlucky. The bound says nothing more about the value.",
        ),
        wrong={
            "It is close to 0.45, unless the sample was unlucky": "It is an upper bound. "
            "Measured gaps are usually far smaller.",
            "It is at most 0.45, whichever sample was drawn": "The bound may fail, with "
            "probability up to δ.",
        },
    ),
    Question(
        "most_examples",
        "By the VC bound, which of these needs the most extra examples?",
        right=("Halving ε", "N grows like 1/ε², so it is multiplied by a little more than 4."),
        wrong={
            "Halving δ": "That adds only ln 2 to a sum that is already large.",
            "Doubling the VC dimension": "That roughly doubles N. Halving ε does more.",
        },
    ),
    Question(
        "another_algorithm",
        "You keep the perceptrons and the data, and replace PLA by another algorithm. What "
        "happens to Ω?",
        right=("It stays the same", f"Ω depends on N, δ and {D_VC} alone. It covers every h."),
        wrong={
            "It falls if the new algorithm fits better": f"That lowers {E_IN}, the other term.",
            "It rises if the new algorithm tries more lines": "The bound already covers "
            "every line, tried or not.",
        },
    ),
)
