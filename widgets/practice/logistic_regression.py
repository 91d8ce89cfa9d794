"""Lecture 10: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import cross_entropy_gradient, margin_losses, theta, with_bias
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_IN, num, vec


@exercise
def chance_of_no() -> Key:
    w, x = np.array([-1, 2, -1]), np.array([1, 2, 1])
    s = w @ x
    return Key(
        answer=float(theta(-s)),
        mistakes={
            "That is the probability of +1.": float(theta(s)),
            "The score includes the bias, since x₀ = 1.": float(theta(w[0] - s)),
        },
        hints=["Work out the score s = wᵀx.", "The probability of −1 is 1 − θ(s)."],
        working=f"With x = {vec(x)} the score is {num(s)}. So P(+1) = {num(theta(s))}, and "
        f"P(−1) = {num(theta(-s))}.",
    )


@exercise
def mean_error() -> Key:
    s, y = np.array([2, 1, 0]), np.array([1, -1, 1])
    losses = margin_losses(y * s)
    return Key(
        answer=losses.cross_entropy.mean(),
        mistakes={
            "That is the sum. Divide by N.": losses.cross_entropy.sum(),
            "Use the natural logarithm.": losses.scaled_cross_entropy.mean(),
            "Multiply each score by its label first.": margin_losses(s).cross_entropy.mean(),
        },
        hints=["The margins are y·s.", "Average ln(1 + exp(−margin))."],
        working=f"The margins {vec(y * s)} have the losses {vec(losses.cross_entropy)}. Their "
        f"mean is {num(losses.cross_entropy.mean())}.",
    )


def my_gradient(w: Array, Z: Array, y: Array) -> Array:
    pulls = 1 / (1 + np.exp(y * (Z @ w)))
    return Z.T @ (-y * pulls) / len(y)


@exercise
def write_gradient() -> FunctionKey:
    def inputs(rng: np.random.Generator, N: int) -> tuple[Any, ...]:
        d = int(rng.integers(1, 4))
        Z = with_bias(rng.integers(-3, 4, (N, d)))
        return rng.normal(size=d + 1).round(1), Z, rng.choice([-1, 1], N)

    gradient = cross_entropy_gradient
    return FunctionKey(
        reference=gradient,
        solution=my_gradient,
        inputs=inputs,
        mistakes={
            "That is the sum. Divide by N.": lambda w, Z, y: len(y) * gradient(w, Z, y),
            "The sign is wrong. Each term is q × (−y·x).": lambda w, Z, y: -gradient(w, Z, y),
            "Use q = θ(−margin), not θ(margin).": lambda w, Z, y: gradient(-w, Z, y),
        },
        hints=[
            "The margins are `y * (Z @ w)`, and θ(−m) = 1/(1 + exp(m)).",
            "`Z.T @ v` adds up the rows of `Z`, each multiplied by its entry of `v`.",
        ],
    )


@exercise
def why_separable_weights() -> Explanation:
    return Explanation(
        "The weights 2w double every margin. Every margin is positive, so every margin becomes "
        f"larger, and every loss ln(1 + exp(−m)) becomes smaller. So 2w has a lower {E_IN} than w. "
        "The same is true of 4w and 2w, so the error keeps falling as the weights grow.",
        [
            "Doubling w doubles every margin.",
            "The margins are positive, so they all increase.",
            f"A larger margin has a smaller loss, so 2w has a lower {E_IN}.",
        ],
    )


questions = Questions(
    Question(
        "largest_contribution",
        "Four examples have equally long inputs. Which margin contributes most to the gradient?",
        right=("−3", "Its wrong label has the highest probability: q = θ(3), about 0.95."),
        wrong={
            "−0.5": "It is a mistake, but its q is only θ(0.5), about 0.62.",
            "0": "An example on the boundary has q = ½.",
            "+3": "Its true label already has a high probability, and its q is about 0.05.",
        },
    ),
    Question(
        "doubled_weights",
        "Every training point has a positive margin under w. What changes if you use 2w?",
        right=("The cross-entropy falls", "Each margin doubles, so each loss is smaller."),
        wrong={
            "The boundary moves": "2wᵀx is zero exactly where wᵀx is.",
            "The cross-entropy rises": "That needs a point with a negative margin.",
            "Nothing at all": "The labels stay, but the probabilities move towards 0 and 1.",
        },
    ),
    Question(
        "oscillating_error",
        f"In batch gradient descent, {E_IN} keeps going up and down. What should you try?",
        right=("A smaller η", "The steps go past the minimum. Short enough steps lower the error."),
        wrong={
            "Another starting point": "The error is convex. The cause is the length of the steps.",
            "More steps": "If η is too large, the error can go up and down for ever.",
        },
    ),
    Question(
        "error_at_zero",
        f"What is {E_IN} at w = 0?",
        right=("ln 2, on any data", "Each label gets probability θ(0) = ½, so its loss is ln 2."),
        wrong={
            "½, on any data": "That is the probability. The error is minus its logarithm.",
            "It depends on the fraction of +1 labels": "Both labels get the same probability.",
        },
    ),
)
