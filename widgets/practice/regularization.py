"""Lecture 14: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import Table, least_squares, matching_lambda, ridge, ridge_weights, with_bias
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_IN, E_OUT, num
from widgets.worked.regularization import W_LIN, two_weight_working


@exercise
def two_weights() -> Key:
    x, y, lam = [-1, 0, 1], [1, 3, 8], 3
    return Key(
        answer=ridge(x, y, lam=lam).w,
        mistakes={
            "That is plain least squares. Add λ to the diagonal of ZᵀZ.": ridge(x, y, lam=0).w,
            "In this course the bias is penalised too.": ridge(x, y, lam=lam, penalty=[0, 1]).w,
            "The 1/N cancels: add λ to the diagonal, not λ/N.": ridge(x, y, lam=lam / 3).w,
        },
        hints=[
            "ZᵀZ holds N, Σx and Σx². Zᵀy holds Σy and Σx·y.",
            "Σx = 0, so each equation has only one unknown.",
        ],
        working=two_weight_working(Table.of(x, y, names=["x"]), [lam]),
    )


@exercise
def price_of_a_budget() -> Key:
    x, y, C = np.array([1, 3]), np.array([6, 8]), 4
    lam = matching_lambda(x, y, C)
    return Key(
        answer=lam,
        mistakes={
            "The constraint limits w², so w itself may reach √C.": (x @ y) / C - x @ x,
            "That is λ/N. Multiply by N.": lam / len(x),
            f"{W_LIN}² is above C, so the constraint is active and λ is positive.": 0,
        },
        hints=[f"Is {W_LIN} allowed? If not, w² = C.", "Solve Σxy/(Σx² + λ) = √C."],
        working=f"{W_LIN} = {x @ y}/{x @ x} is not allowed, so w = √{C} = {num(C**0.5)}. "
        f"Then {x @ y}/({x @ x} + λ) = {num(C**0.5)} gives λ = {num(lam)}.",
    )


def my_ridge(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    return np.linalg.solve(Z.T @ Z + lam * np.diag(gamma), Z.T @ y)


@exercise
def write_ridge() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        Z = with_bias(rng.integers(-3, 4, (size, 2)))
        gamma = rng.integers([0, 1, 1], 5)
        return Z, rng.integers(-5, 6, size), int(rng.integers(2, 6)), gamma

    return FunctionKey(
        reference=lambda Z, y, lam, gamma: ridge_weights(Z, y, lam, penalty=gamma),
        solution=my_ridge,
        inputs=inputs,
        mistakes={
            "Each weight has its own factor: use `np.diag(gamma)`, not the identity.": (
                lambda Z, y, lam, gamma: ridge_weights(Z, y, lam)
            ),
            "The 1/N cancels. Add λΓ, not λΓ/N.": (
                lambda Z, y, lam, gamma: ridge_weights(Z, y, lam / len(y), penalty=gamma)
            ),
            "You added `gamma` to every row. It belongs on the diagonal only.": (
                lambda Z, y, lam, gamma: least_squares(Z.T @ Z + lam * gamma, Z.T @ y)
            ),
        },
        hints=["The equations are (ZᵀZ + λΓ)w = Zᵀy.", "Γ is `np.diag(gamma)`."],
    )


@exercise
def why_not_training_error() -> Explanation:
    return Explanation(
        f"The student always chooses λ = 0. That fit minimises {E_IN} over all weights, so no "
        f"other λ can give a lower {E_IN}. But we want a low {E_OUT}, and λ = 0 can overfit. The "
        "values must be compared on examples that were not used for training.",
        [
            f"λ = 0 is chosen, because least squares has the lowest possible {E_IN}.",
            f"A lower {E_IN} does not mean a lower {E_OUT}: the fit may be copying noise.",
        ],
    )


questions = Questions(
    Question(
        "larger_lambda",
        "You raise λ in ridge regression, on the same data. What is certain?",
        right=(f"{E_IN} does not fall", "A larger λ matches a smaller C, which allows fewer w."),
        wrong={
            f"{E_OUT} does not rise": "It usually falls at first, then rises as the fit underfits.",
            "No weight grows in size": "Only the total wᵀw must shrink. One weight can grow while "
            "another falls, as w₀ does in the worked example.",
            "More weights are exactly 0": "It is the lasso that sets weights to exactly 0.",
        },
    ),
    Question(
        "loose_constraint",
        "Least squares gives wᵀw = 6. Which λ matches the constraint wᵀw ≤ 10?",
        right=(
            "λ = 0",
            "The least-squares weights are allowed, so no penalty is needed. Any C ≥ 6 gives 0.",
        ),
        wrong={
            "A negative λ": "C is an upper bound. The weights do not have to reach it.",
            "A positive λ that depends on the data": "That needs an active constraint.",
        },
    ),
    Question(
        "l1_and_l2",
        "Which is true of Σ|w|, but not of Σw²?",
        right=(
            "Its slope does not approach 0 near w = 0",
            "So even a very small weight gains by shrinking, and the minimum can be at exactly 0.",
        ),
        wrong={
            "It is convex": "Both are, so every local minimum is a global minimum.",
            "It has a derivative everywhere": "It has a corner at 0. Σw² is the smooth one.",
            "It counts the weights that are not 0": "Counting is the NP-hard problem. Σ|w| is a "
            "convex approximation to it.",
        },
    ),
    Question(
        "change_of_units",
        "You rewrite one feature in millimetres, not metres, and keep λ. What does ridge do?",
        right=(
            "It penalises that feature less",
            "The same effect needs a weight 1,000 times smaller, at a millionth of the penalty. "
            "So bring features to one scale first.",
        ),
        wrong={
            "It penalises that feature more": "The values are larger, but the penalty is on the "
            "weight, which is smaller.",
            "It makes the same predictions": "That is true of plain least squares, with λ = 0.",
        },
    ),
)
