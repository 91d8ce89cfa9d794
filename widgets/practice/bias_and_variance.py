"""Lecture 28: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore.inputs import Array
from mlcore.theory.bias_variance import decompose
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_OUT
from widgets.worked.bias_and_variance import decomposition_working


def _parts(predictions: Array, target: Array) -> tuple[float, float]:
    parts = decompose(predictions, target)
    return parts.bias, parts.variance


@exercise
def three_predictions() -> Key:
    g, target = np.array([1, 2, 6]), 5
    bias, variance = _parts(g[:, None], np.array([target]))
    return Key(
        answer=[bias, variance],
        mistakes={
            "In this lecture the bias is squared: (ḡ − f)².": [bias**0.5, variance],
            "That is ḡ − f. In this lecture the bias is its square.": [g.mean() - target, variance],
            "These are all the data sets, so divide by 3, not by 2.": [bias, g.var(ddof=1)],
            "Measure the deviations from ḡ, not from the target.": [bias, bias + variance],
        },
        hints=[
            "First find ḡ, the mean of the predictions.",
            "The variance does not use the target.",
        ],
        working=decomposition_working(["g₁", "g₂", "g₃"], g, target),
    )


@exercise
def line_on_a_parabola() -> Key:
    square, fourth = 1 / 3, 1 / 5  # the means of x² and x⁴
    at_slope, at_intercept = 2 * square * square, square * square
    variance = at_slope + at_intercept
    return Key(
        answer=[fourth, variance],
        mistakes={
            "The bias is the mean of (ḡ − f)² = x⁴, not of x².": [square, variance],
            "The term x₁x₂ also changes with the data set. Add its mean square.": [
                fourth,
                at_slope,
            ],
            "The slope is multiplied by x, so its term needs the mean of x² too.": [
                fourth,
                2 * square + at_intercept,
            ],
            "The second number is the expected error. Subtract the bias.": [
                fourth,
                fourth + variance,
            ],
        },
        hints=[
            "x₁ and x₂ are independent and have mean 0. What are the means of x₁ + x₂ and x₁x₂?",
            "ḡ = 0, so the variance is the mean of g² = (x₁ + x₂)²x² − 2(x₁ + x₂)x₁x₂x + x₁²x₂².",
            "The test input x is independent of x₁ and x₂. The middle term has mean 0.",
        ],
        working="x₁ + x₂ and x₁x₂ have mean 0, so ḡ(x) = 0. The bias is the mean of x⁴, or 1/5. "
        "The variance is the mean of g² = (x₁ + x₂)²x² − 2(x₁ + x₂)x₁x₂x + x₁²x₂². The first term "
        "has mean (1/3 + 0 + 1/3)·(1/3) = 2/9. The second has mean 0, because x has mean 0. The "
        "third has mean (1/3)·(1/3) = 1/9. So the variance is 2/9 + 1/9 = 1/3.",
    )


def my_decompose(predictions: Array, target: Array) -> tuple[float, float]:
    g_bar = predictions.mean(axis=0)
    bias = np.mean((g_bar - target) ** 2)
    variance = np.mean((predictions - g_bar) ** 2)
    return bias, variance


@exercise
def write_decompose() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        return rng.integers(-5, 6, (size, 3)), rng.integers(-5, 6, 3)

    return FunctionKey(
        reference=_parts,
        solution=my_decompose,
        inputs=inputs,
        sizes=(2, 4, 7),
        mistakes={
            "Measure the variance around `g_bar`, not around `target`.": (
                lambda g, f: (_parts(g, f)[0], sum(_parts(g, f)))
            ),
            "`g_bar` needs one mean for each test input. Use `axis=0`.": (
                lambda g, f: (np.mean((g.mean() - f) ** 2), g.var())
            ),
            "For the bias, square at each test input first, and then take the mean.": (
                lambda g, f: (np.mean(g - f) ** 2, _parts(g, f)[1])
            ),
        },
        hints=[
            "`g_bar` is the mean of each column of `predictions`.",
            "`predictions - g_bar` subtracts `g_bar` from every row.",
        ],
    )


@exercise
def why_bagging_fails() -> Explanation:
    return Explanation(
        "The mean of 1,000 labels changes very little between data sets, so the variance is almost "
        "0. Nearly all of the error is bias, because no constant is close to the sine. Bagging "
        "lowers only the variance: a mean of constants is still a constant. A more complex model, "
        "such as a cubic, would lower the bias.",
        [
            "With 1,000 points, the variance is already almost 0, so the error is bias.",
            "Taking the mean of many constants does not lower the bias.",
            "A more complex model would help.",
        ],
    )


questions = Questions(
    Question(
        "ignores_the_data",
        "A learner ignores its data, and always returns g(x) = 3. What is its variance?",
        right=("It is 0", "Every data set gives the same g, so g = ḡ. The bias can be very large."),
        wrong={
            "It is 9": "The variance measures deviations from ḡ, and ḡ is also 3.",
            "It depends on the target": "The bias depends on the target. But g never changes.",
        },
    ),
    Question(
        "more_points",
        "You fit a line to the sine, and raise N from 20 to 2,000. What happens?",
        right=(
            "Only the variance approaches 0",
            "The fits become almost equal. But they are lines, so the bias stays near 0.20.",
        ),
        wrong={
            "Only the bias approaches 0": "ḡ is a line, and no line is equal to the sine.",
            "The bias and the variance both approach 0": "More data cannot make a line curve.",
        },
    ),
    Question(
        "error_of_the_average",
        f"With no noise, a learner has bias 0.3 and variance 0.5. What is the {E_OUT} of ḡ?",
        right=("0.3", "The bias is defined as the mean squared error of ḡ."),
        wrong={
            "0.8": "That is the expected error of a hypothesis that is learned from one data set.",
            "0.09": "In this lecture the bias is already squared.",
        },
    ),
    Question(
        "correlated_models",
        "Each model in an ensemble has variance 2, and each pair has correlation 0.25. What is the "
        "variance of the mean of very many such models?",
        right=("About 0.5", "The variance is ρv + (1 − ρ)v/T. Only ρv = 0.25 × 2 remains."),
        wrong={
            "About 0": "That needs uncorrelated models. The term ρv does not fall with T.",
            "About 1.5": "That is (1 − ρ)v, the part that the mean removes.",
        },
    ),
)
