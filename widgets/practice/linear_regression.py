"""Lecture 9: exercises and concept questions."""

import numpy as np

from mlcore import Table, expected_linear_errors, least_squares, normal_equations, with_bias
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_IN, E_OUT, num
from widgets.worked.linear_regression import regression_working


@exercise
def one_weight() -> Key:
    x, y = np.array([1, 2, 3]), np.array([2, 3, 7])
    w = normal_equations(x, y, bias=False).w[0]
    return Key(
        answer=w,
        mistakes={
            "That is Σy / Σx. The equation uses Σxy and Σx².": y.sum() / x.sum(),
            "That slope is for a line with a bias.": normal_equations(x, y).w[1],
            "Divide Σxy by Σx², not Σx² by Σxy.": 1 / w,
        },
        hints=["Find Σx² and Σxy.", "Solve (Σx²)·w = Σxy."],
        working=f"Σx² = {x @ x} and Σxy = {x @ y}, so w = {x @ y}/{x @ x} = {num(w)}.",
    )


@exercise
def three_points() -> Key:
    x, y = [0, 1, 2], [1, 2, 6]
    w = normal_equations(x, y).w
    return Key(
        answer=w,
        mistakes={
            "The bias comes first.": w[::-1],
            "That line goes through the origin. X needs its column of ones.": (
                [0, *normal_equations(x, y, bias=False).w]
            ),
            "That line joins the two end points. The middle point counts too.": [1, 2.5],
        },
        hints=["XᵀX holds N, Σx and Σx². Xᵀy holds Σy and Σxy.", "Solve the two equations."],
        working=regression_working(Table.of(x, y, names=["x"])),
    )


@exercise
def expected_e_in() -> Key:
    N, d, sigma2 = 20, 4, 2.0
    law = expected_linear_errors(N, d, sigma2)
    return Key(
        answer=law.e_in,
        mistakes={
            "There are d + 1 weights, counting the bias.": sigma2 * (1 - d / N),
            "That is the error on new noise. For training, subtract (d + 1)/N.": law.e_same_inputs,
            "2 is already the variance: do not square it.": sigma2 * law.e_in,
        },
        hints=["Of the N directions of the noise, how many does the fit copy?"],
        working=f"σ²(1 − (d + 1)/N) = {num(sigma2)} × (1 − {d + 1}/{N}) = {num(law.e_in)}.",
    )


def my_regression(X: Array, y: Array) -> Array:
    Z = np.column_stack([np.ones(len(X)), X])
    return np.linalg.pinv(Z) @ y


@exercise
def write_regression() -> FunctionKey:
    def inputs(rng: np.random.Generator, N: int) -> tuple[Array, Array]:
        """More rows than weights, so that ZᵀZ has an inverse."""
        d = rng.integers(1, min(N - 1, 4))
        return rng.normal(0, 2, (N, d)).round(1), rng.normal(0, 3, N).round(1)

    return FunctionKey(
        reference=lambda X, y: least_squares(with_bias(X), y),
        solution=my_regression,
        inputs=inputs,
        sizes=(3, 4, 5, 8, 20),
        mistakes={
            "The column of ones is missing, so there is no bias.": least_squares,
            "Put the ones first, so that `w[0]` is the bias.": (
                lambda X, y: np.roll(least_squares(with_bias(X), y), -1)
            ),
        },
        hints=[
            "`np.column_stack([np.ones(len(X)), X])` puts the ones in front.",
            "`np.linalg.pinv(Z)` is the pseudo-inverse. Multiply it by `y`.",
        ],
    )


@exercise
def why_another_feature() -> Explanation:
    return Explanation(
        "The new column space contains the old one, because the new weight can be 0. So the "
        "nearest point to y is at least as near as before, and the training error cannot rise. "
        "But the new feature says nothing about sales. It only lets the fit copy more noise, so "
        "the error on new data usually rises.",
        [
            "The new column space contains the old one.",
            "So the distance from y to its projection cannot grow.",
            "A lower training error does not mean a lower error on new data.",
        ],
    )


questions = Questions(
    Question(
        "training_error_with_n",
        f"The target is linear, with noise. As N grows, what does the mean {E_IN} do?",
        right=(
            "It rises towards σ²",
            "The d + 1 weights copy a smaller fraction of the noise.",
        ),
        wrong={
            "It falls towards σ²": f"That is {E_OUT}, which comes down from above.",
            "It falls towards 0": "It is 0 at N = d + 1, but no line fits many noisy points.",
        },
    ),
    Question(
        "repeated_column",
        "You add a column that repeats an existing one. What happens to the predictions?",
        right=(
            "They stay the same",
            "The columns span the same space, so ŷ is the same.",
        ),
        wrong={
            "They no longer exist": "XᵀX has no inverse, but the pseudo-inverse still gives a fit.",
            "They move closer to y": "A copy adds no new direction in which to move.",
        },
    ),
    Question(
        "doubled_labels",
        "You keep the inputs and double every label. What happens to the hat matrix?",
        right=("It is unchanged", "H = XX† is built from the inputs alone. It is Hy that doubles."),
        wrong={
            "It doubles": "The predictions double, because y does. H contains no label.",
            "Its trace doubles": "The trace is the dimension of the column space.",
        },
    ),
    Question(
        "squared_error_bound",
        "Regression on labels of ±1 has a mean squared error of 0.3. What fraction of the training "
        "points does its sign get wrong?",
        right=("At most 30%", "Each wrong point has a squared error of 1 or more."),
        wrong={
            "Exactly 30%": "Correct points have squared error too, unless the score is exactly y.",
            "At least 30%": "The squared error is an upper bound, not a lower bound.",
        },
    ),
)
