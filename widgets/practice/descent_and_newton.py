"""Lecture 30: exercises and concept questions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcore import gradient_descent, newton
from mlcore.inputs import Array
from mlcore.linear.softmax import log_softmax
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.sheet import sheet
from widgets.text import num, vec
from widgets.worked import descent_and_newton as worked


@exercise
def one_descent_step() -> Key:
    def gradient(w: Array) -> Array:
        u, v = w
        return 2 * (u * np.exp(v) - 3) * np.exp(v) * np.array([1, u])

    w, eta = np.array([2, 0]), 0.1
    after = gradient_descent(gradient, w, eta=eta, steps=1)
    return Key(
        answer=after,
        mistakes={
            "Subtract η times the gradient. Do not add it.": w + eta * gradient(w),
            "The derivative of a square has a factor 2.": w - eta * gradient(w) / 2,
            "Compute both partial derivatives at the old point.": (
                _coordinate_descent(gradient, w, eta, 1)
            ),
        },
        hints=["At (2, 0) the bracket is −1.", "Its partial derivatives are exp(v) and u·exp(v)."],
        working="The bracket is −1, and its partial derivatives are 1 and 2. So the gradient is "
        f"2 × (−1) × (1, 2) = {vec(gradient(w))}. The new point is {vec(w)} − {num(eta)} × "
        f"{vec(gradient(w))} = {vec(after)}.",
    )


@exercise
def two_learning_rates() -> Key:
    c = 4
    return Key(
        answer=[1 / c, 2 / c],
        mistakes={
            "The curvature is the second derivative, which is twice the number in front of w².": (
                [2 / c, 4 / c]
            ),
            "Give the learning rate for one step first, and then the limit.": [2 / c, 1 / c],
        },
        hints=["Differentiate twice to find the curvature c.", "The factor is 1 − η·c."],
        working=f"The curvature is {c}. The factor 1 − {c}η is 0 at η = {num(1 / c)}, and it is "
        f"below −1 when η is above {num(2 / c)}.",
    )


def my_coordinate_descent(gradient: Callable[..., Any], w: Array, eta: float, rounds: int) -> Array:
    w = np.array(w, dtype=float)
    for _ in range(rounds):
        for j in range(len(w)):
            w[j] = w[j] - eta * gradient(w)[j]
    return w


def _coordinate_descent(gradient: worked.Function, w: Array, eta: float, rounds: int) -> Array:
    return worked.path(worked.coordinate_steps(gradient, w, eta), len(w) * rounds)[-1]


@exercise
def write_coordinate_descent() -> FunctionKey:
    def inputs(rng: np.random.Generator, N: int) -> tuple[Any, ...]:
        gradient = (worked.shops_gradient, worked.two_minima_gradient)[rng.integers(2)]
        return gradient, rng.integers(-9, 10, 2) / 10, rng.integers(1, 6) / 100, N

    return FunctionKey(
        reference=_coordinate_descent,
        solution=my_coordinate_descent,
        inputs=inputs,
        mistakes={
            "That is gradient descent. Compute the gradient again after each weight changes.": (
                lambda f, w, eta, rounds: gradient_descent(f, w, eta=eta, steps=rounds)
            ),
            "Subtract η times the partial derivative. Do not add it.": (
                lambda f, w, eta, rounds: _coordinate_descent(f, w, -eta, rounds)
            ),
        },
        hints=["`gradient(w)[j]` is the partial derivative for weight j.", "Multiply it by `eta`."],
        sizes=(1, 2, 3),
    )


@exercise
def newton_by_hand() -> Key:
    E = worked.Surface(
        lambda w: np.exp(w[0]) + w[0] * w[1] + w[1] ** 2 - 3 * w[1],
        lambda w: np.array([np.exp(w[0]) + w[1], w[0] + 2 * w[1] - 3]),
        lambda w: np.array([[np.exp(w[0]), 1], [1, 2]]),
    )
    w = np.zeros(2)
    after = newton(E.gradient, E.hessian, w, steps=1)
    return Key(
        answer=after,
        mistakes={
            "Subtract H⁻¹∇E. Do not add it.": -after,
            "Multiply by the inverse of H, not by H.": -E.hessian(w) @ E.gradient(w),
            "The term uv puts a 1 in two places of H.": -E.gradient(w) / np.diag(E.hessian(w)),
        },
        hints=[
            "The gradient is (exp(u) + v, u + 2v − 3).",
            "At (0, 0), H has the rows (1, 1) and (1, 2).",
        ],
        working=sheet(
            "The gradient is (exp(u) + v, u + 2v − 3). H has the rows (exp(u), 1) and (1, 2).",
            worked.newton_working(E, w),
        ),
    )


@exercise
def why_newton_can_rise() -> Explanation:
    return Explanation(
        "Newton's method moves to the point where the gradient of its approximation is zero. That "
        "point is the approximation's minimum only if the Hessian is positive definite. Near a "
        "saddle point, the approximation curves downwards in some direction, so in that direction "
        "the step goes up to a maximum.",
        [
            "The step goes to a stationary point of the second-order approximation.",
            "That point is a minimum only if the curvature is positive in every direction.",
            "In a direction with negative curvature, the step goes towards higher values.",
        ],
    )


@exercise
def softmax_by_hand() -> Key:
    s, x = np.array([1, 3, 0]), np.array([1, 2])
    p = np.exp(log_softmax(s[None]))[0, 0]
    plain = s[0] / s.sum()
    return Key(
        answer=[p, *(p - 1) * x],
        mistakes={
            "Take the exponential of each score first.": [plain, *(plain - 1) * x],
            "Class 1 is the true class, so subtract 1 from p₁.": [p, *p * x],
            "The factor is p₁ − 1, not 1 − p₁.": [p, *(1 - p) * x],
        },
        hints=["Divide exp(1) by exp(1) + exp(3) + exp(0).", "The gradient is (p₁ − 1)·x."],
        working=f"The exponentials are {vec(np.exp(s))}, with the sum {num(np.exp(s).sum())}. So "
        f"p₁ = {num(p)}. The gradient is {num(p - 1)} × {vec(x)} = {vec((p - 1) * x)}.",
    )


questions = Questions(
    Question(
        "scaled_error",
        "Gradient descent works well on E with η = 0.1. Which η gives the same steps on 10·E?",
        right=("0.01", "The gradient is 10 times as large, so η must be 10 times smaller."),
        wrong={
            "0.1": "The minimum is at the same point, but every step would be 10 times as long.",
            "1.0": "The first step would be 100 times as long.",
        },
    ),
    Question(
        "newton_on_regression",
        "How many Newton steps does linear regression need, if its columns are independent?",
        right=("One", "The error is quadratic, so the second-order approximation is exact."),
        wrong={
            "One for each weight": "A Newton step changes all the weights together.",
            "It depends on the start": "The approximation is exact at every start.",
        },
    ),
    Question(
        "kind_of_point",
        "The gradient is zero, and the Hessian has the rows (2, 3) and (3, 2). What is this point?",
        right=("A saddle point", "The determinant is 4 − 9 = −5, which is negative."),
        wrong={
            "A local minimum": "Its entries are positive, but it curves downwards along (1, −1).",
            "A local maximum": "Along each axis the curvature is 2, so it curves upwards there.",
        },
    ),
    Question(
        "many_weights",
        "Why is Newton's method rarely used for a model with a million weights?",
        right=("The Hessian is too large", "It would have 10¹² entries."),
        wrong={
            "It needs too many steps": "It usually needs few steps, but each one is slow.",
            "Its learning rate is hard to choose": "A full Newton step has no learning rate.",
        },
    ),
    Question(
        "same_softmax",
        "Which scores give the same softmax probabilities as (1, 2, 4)?",
        right=("(0, 1, 3)", "Subtracting 1 from every score keeps the differences the same."),
        wrong={
            "(2, 4, 8)": "Doubling makes the differences larger, so class 3 becomes more probable.",
            "(4, 2, 1)": "That exchanges the probabilities of classes 1 and 3.",
        },
    ),
)
