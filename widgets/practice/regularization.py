"""Lecture 14: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import Table, least_squares, matching_lambda, ridge, ridge_weights, with_bias
from mlcore.inputs import Array
from widgets.checker import FunctionKey, Key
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
        hints=["ZᵀZ holds N, Σx and Σx². Zᵀy holds Σy and Σx·y.", "Σx = 0, so the equations part."],
        working=two_weight_working(Table.of(x, y, names=["x"]), [lam]),
    )


@exercise
def price_of_a_budget() -> Key:
    x, y, C = np.array([1, 3]), np.array([6, 8]), 4
    lam = matching_lambda(x, y, C)
    return Key(
        answer=lam,
        mistakes={
            "The budget limits w², so w itself may reach √C.": (x @ y) / C - x @ x,
            "That is the multiplier λ/N. Multiply by N.": lam / len(x),
            f"{W_LIN}² is over the budget, so the budget binds and λ is positive.": 0,
        },
        hints=[f"Is {W_LIN} allowed? If not, w lies on the edge.", "Solve Σxy/(Σx² + λ) = √C."],
        working=f"{W_LIN} = {x @ y}/{x @ x} is over the budget, so w = √{C} = {num(C**0.5)}. "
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


questions = Questions(
    Question(
        "larger_lambda",
        "You raise λ in ridge regression, on the same data. What is certain?",
        right=(f"{E_IN} does not fall", "A higher price is a smaller budget, so fewer w to try."),
        wrong={
            f"{E_OUT} does not rise": "It usually falls at first, then rises as the fit underfits.",
            "No weight grows in size": "Only the total wᵀw must shrink. One weight can grow to "
            "stand in for another, as w₀ does in the worked example.",
            "More weights are exactly 0": "Ridge scales the fit down. Exact zeros are the lasso's.",
        },
    ),
    Question(
        "loose_constraint",
        "Least squares gives wᵀw = 6. Which λ matches the budget C = 10?",
        right=(
            "λ = 0",
            "The free solution is allowed, so it needs no price. Any C ≥ 6 gives 0.",
        ),
        wrong={
            "A negative λ": "The budget is a ceiling. Nothing pushes the weights up to it.",
            "A positive λ that depends on the data": "That is so only when the budget binds.",
        },
    ),
    Question(
        "l1_and_l2",
        "Which is true of Σ|w|, but not of Σw²?",
        right=(
            "Its slope does not fade near 0",
            "So it keeps pushing to the very end, and can hold a weight at exactly 0.",
        ),
        wrong={
            "It is convex": "Both are, so neither has a false minimum.",
            "It has a derivative everywhere": "It has a corner at 0. Σw² is the smooth one.",
            "It counts the weights that are not 0": "Counting is the NP-hard problem. Σ|w| is a "
            "convex stand-in for it.",
        },
    ),
    Question(
        "change_of_units",
        "You rewrite one feature in millimetres, not metres, and keep λ. What does ridge do?",
        right=(
            "It restrains that feature less",
            "The same effect needs a weight 1,000 times smaller, at a millionth of the penalty. "
            "So bring features to one scale first.",
        ),
        wrong={
            "It restrains that feature more": "The values are larger, but the penalty is on the "
            "weight, which is smaller.",
            "It makes the same predictions": "That is true of plain least squares, with λ = 0.",
        },
    ),
)
