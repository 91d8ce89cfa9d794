"""Lecture 12: exercises and concept questions."""

import numpy as np

from mlcore import polynomial_dimension, polynomial_transform, with_bias
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_IN, E_OUT, vec
from widgets.worked.nonlinear_transform import dimension_working, new_terms


@exercise
def shifted_circle() -> Key:
    a, b, r = 1, -2, 3
    w = [r**2 - a**2 - b**2, 2 * a, 2 * b, -1]
    return Key(
        answer=w,
        mistakes={
            "Expanding the squares gives constants too. Add them to the bias.": [r**2, *w[1:]],
            "Each bracket has a minus sign in front of it.": [w[0], -w[1], -w[2], -1],
            "That predicts +1 outside the circle.": [-v for v in w],
        },
        hints=[
            "The score is 9 − (x₁ − 1)² − (x₂ + 2)².",
            "Expand the squares, and collect the terms.",
        ],
        working=f"9 − (x₁² − 2x₁ + 1) − (x₂² + 4x₂ + 4) has the weights {vec(w)}.",
    )


@exercise
def count_weights() -> Key:
    Q, d = 3, 4
    total = polynomial_dimension(Q, d)
    return Key(
        answer=total,
        mistakes={
            "Count the constant too.": total - 1,
            "That leaves out products of different inputs, such as x₁x₂.": 1 + Q * d,
            "That is degree exactly 3. Count the lower degrees too.": new_terms(Q, d),
        },
        hints=["The number of weights is C(Q + d, d)."],
        working=dimension_working(Q, d),
    )


def my_quadratic(X: Array) -> Array:
    x1, x2 = X.T
    return np.column_stack([np.ones(len(X)), x1, x2, x1**2, x1 * x2, x2**2])


@exercise
def write_quadratic() -> FunctionKey:
    def reference(X: Array) -> Array:
        return with_bias(polynomial_transform(X, 2))

    return FunctionKey(
        reference=reference,
        solution=my_quadratic,
        inputs=lambda rng, N: (rng.integers(-4, 5, (N, 2)),),
        mistakes={
            "The product x₁x₂ is missing.": lambda X: reference(X)[:, [0, 1, 2, 3, 5]],
            "Put x₁x₂ between the two squares.": lambda X: reference(X)[:, [0, 1, 2, 3, 5, 4]],
            "Keep x₁ and x₂ themselves too.": lambda X: reference(X)[:, [0, 3, 4, 5]],
        },
        hints=["There are six columns.", "`x1 * x2` multiplies row by row, and `x1**2` squares."],
    )


@exercise
def why_looking_counts() -> Explanation:
    return Explanation(
        "She used the data to choose the transform, and with other data she would have chosen "
        "another one. So her real hypothesis set includes all those transforms, and its VC "
        "dimension is larger than 2. The value 2 would be correct if she had chosen the transform "
        "before she saw the data.",
        [
            "The choice of the transform depended on the data.",
            "The bound must count every transform that she might have chosen.",
            "The value 2 is correct for a transform that is fixed before seeing the data.",
        ],
    )


questions = Questions(
    Question(
        "reachable_boundary",
        "Which boundary is impossible with z = (1, x₁², x₂²)?",
        right=("A circle with centre (1, 0)", "Moving the centre needs a term in x₁ itself."),
        wrong={
            "An ellipse that is symmetric about both axes": "Use (1, −1, −4), for example.",
            "Two vertical lines, x₁ = ±1": "Use (1, −1, 0).",
        },
    ),
    Question(
        "higher_degree",
        "You raise Q from 3 to 4, and minimise the same error exactly. What is certain?",
        right=(f"{E_IN} does not rise", "The old fit is in the new set, with new weights of 0."),
        wrong={
            f"{E_OUT} does not rise": "The new weights may fit noise.",
            f"{E_IN} gets strictly lower": "It may stay the same, for instance if it was 0.",
        },
    ),
    Question(
        "chosen_by_looking",
        "You see a ring in the data, and use z = (1, x₁² + x₂²). What must the VC bound count?",
        right=(
            "Every shape that you might have chosen",
            "With other data you would have chosen another transform, so all of them count.",
        ),
        wrong={
            "Every circle with its centre at the origin": "That leaves out your own search.",
            "The one circle that the algorithm returned": "That leaves out the algorithm's search, "
            "and your own search too.",
        },
    ),
    Question(
        "still_linear",
        "Why does the pseudo-inverse still solve regression after a polynomial transform?",
        right=("The score is linear in the weights", "Each z is a fixed row of numbers."),
        wrong={
            "Polynomials are nearly straight over a short range": "No approximation is involved.",
            "The inputs can be recovered from z": "They can, but the fit never uses that. It works "
            "on (1, x²) too, which loses the sign of x.",
        },
    ),
)
