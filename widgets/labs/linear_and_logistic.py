"""Lab 3: linear and logistic regression."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore import DescentStep, NormalEquations, datasets, normal_equations, with_bias
from mlcore.inputs import Array
from widgets import Prediction
from widgets.checker import Explanation
from widgets.checker.functions import Function
from widgets.explorers import linear_regression, logistic_regression
from widgets.labkit import step, watch
from widgets.labs.solutions import linear_and_logistic as ours
from widgets.quiz import exercise

Rng = np.random.Generator
X3, SALES, Y3 = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0]), np.array([-1, 1, 1])
Z3 = with_bias(X3)


def _features(rng: Rng, size: int) -> Array:
    return rng.integers(-20, 21, (size, rng.integers(1, 4))) / 10


def _numbers(rng: Rng, size: int) -> tuple[Array, Array]:
    """More rows than weights, so that the best weights are unique."""
    return _features(rng, size + 3), rng.integers(-5, 10, size + 3).astype(float)


def _with_ones(X: Array, y: Array) -> tuple[Array, Array]:
    return with_bias(X), y


def _is_least(w: Any, Z: Array, y: Array) -> str | None:
    if np.shape(w) != Z.shape[1:]:
        return "Return a flat array with one weight for each column of `Z`."
    if np.allclose(Z @ w, Z @ ours.linear_weights(Z, y), atol=1e-6):
        return None
    return "Other weights have a smaller squared error."


linear_weights = step(
    ours.linear_weights,
    lambda rng, size: _with_ones(*_numbers(rng, size)),
    accept=_is_least,
    special={
        "three points": (Z3, SALES),
        "a line fits exactly": (Z3[:2], SALES[:2]),
        "two equal columns, so ZᵀZ has no inverse": (Z3[:, [0, 1, 1]], SALES),
    },
    mistakes={
        "Zᵀy is only the right side of the equations. Solve them for w.": lambda Z, y: Z.T @ y,
        "`*` multiplies entry by entry. The matrix product is `@`.": (
            lambda Z, y: np.linalg.pinv(Z) * y
        ),
        "`Z` already has its column of ones. Do not add another.": (
            lambda Z, y: ours.linear_weights(with_bias(Z), y)
        ),
        "Those are the predictions Zw. Return w.": lambda Z, y: Z @ ours.linear_weights(Z, y),
        "`np.linalg.lstsq` returns four things. The weights are the first.": (
            lambda Z, y: np.linalg.lstsq(Z, y)
        ),
    },
    hints=[
        "`np.linalg.inv` and `np.linalg.solve` fail when ZᵀZ has no inverse. `pinv` does not.",
        "The pseudo-inverse of `Z` has one row for each weight. Multiply it by `y`, with `@`.",
    ],
)


def _weights(found: Any, shape: tuple[int, ...]) -> Array:
    weights = np.array(found, dtype=float)
    if weights.shape != shape or not np.isfinite(weights).all():
        raise ValueError(f"your function needs to return finite weights, with the shape {shape}")
    return weights


@watch(linear_regression.drag_the_points, "solve", lambda fit: [fit.fitted])
def watch_line(linear_weights: Function) -> Function:
    def solve(x: Array, y: Array) -> NormalEquations:
        fit = normal_equations(x, y)
        w = _weights(linear_weights(fit.Z, y), fit.w.shape)
        residuals = y - fit.Z @ w
        return replace(fit, w=w, fitted=fit.Z @ w, residuals=residuals, e_in=np.mean(residuals**2))

    return solve


def _new_rows(X: Array) -> Array:
    return np.vstack([np.zeros(X.shape[1]), X[:3] + 1])


def _without_bias(X: Array, y: Array) -> Function:
    return lambda new: new @ ours.linear_weights(X, y)


learn_linear = step(
    ours.learn_linear,
    _numbers,
    new_rows=_new_rows,
    special={"three points": (X3, SALES), "every target is the same": (X3, np.full(3, 4.0))},
    mistakes={
        "Your line passes through the origin. Add the column of ones.": _without_bias,
        "`g` predicts the training examples. It must predict the rows of `X_new`.": (
            lambda X, y: lambda new: ours.learn_linear(X, y)(X)
        ),
        "This is regression. Return the scores themselves, not their signs.": (
            lambda X, y: lambda new: np.where(ours.learn_linear(X, y)(new) > 0, 1, -1)
        ),
    },
    hints=[
        "Make `Z` from `X`, and call your `linear_weights` once, outside `g`.",
        "Inside `learn_linear`, write `def g(X_new):`. It adds the column of ones to `X_new` too.",
    ],
)

sigmoid = step(
    ours.sigmoid,
    lambda rng, size: (rng.integers(-50, 51, size) / 10,),
    needs_array=True,
    special={
        "whole numbers": (np.array([-2, 0, 2]),),
        "very large scores": (np.array([-1000.0, 1000.0]),),
    },
    mistakes={
        "That is θ(−s). The exponent in the denominator is −s.": lambda s: ours.sigmoid(-s),
        "Put parentheses around the whole denominator.": lambda s: 1 + np.exp(-s),
        "For a very large s, exp(s) / (1 + exp(s)) is ∞/∞, which gives `nan`. Use a formula from "
        "the text.": lambda s: np.exp(s) / (1 + np.exp(s)),
        "That is ln θ(s). Apply `np.exp` to it.": lambda s: -np.logaddexp(0, -s),
    },
    hints=[
        "`np.exp` and `np.logaddexp` work on every entry of an array. `math.exp` does not.",
        "`np.logaddexp(0, -s)` is ln(1 + exp(−s)). Change its sign, and apply `np.exp`.",
    ],
)


def _labelled(rng: Rng, size: int) -> tuple[Array, Array]:
    return _features(rng, size), rng.choice([-1, 1], size)


def _with_weights(rng: Rng, size: int) -> tuple[Array, Array, Array]:
    Z, y = _with_ones(*_labelled(rng, size))
    return Z, y, rng.integers(-4, 5, size=Z.shape[1:]) / 2


SPECIAL_WEIGHTS = {
    "the zero vector, as whole numbers": (Z3, Y3, np.array([0, 0])),
    "one example": (Z3[:1], Y3[:1], np.array([1.0, 2.0])),
    "a margin of −800": (Z3[2:], Y3[2:], np.array([0.0, -400.0])),
}

cross_entropy = step(
    ours.cross_entropy,
    _with_weights,
    special=SPECIAL_WEIGHTS,
    mistakes={
        "That is the sum. Divide it by N.": lambda Z, y, w: len(y) * ours.cross_entropy(Z, y, w),
        "The exponent is minus the margin.": lambda Z, y, w: ours.cross_entropy(Z, -y, w),
        "Multiply each score by its label.": lambda Z, y, w: ours.cross_entropy(Z, abs(y), w),
        "The formula is right, but exp(800) is too large for the computer. Use `np.logaddexp`.": (
            lambda Z, y, w: np.mean(np.log(1 + np.exp(-y * (Z @ w))))
        ),
        "Return one number: the mean over the examples.": (
            lambda Z, y, w: np.logaddexp(0, -y * (Z @ w))
        ),
    },
    hints=[
        "`y * (Z @ w)` has the margins of all the examples.",
        "`np.logaddexp(0, -margins)` has the loss of each example.",
    ],
)

gradient = step(
    ours.gradient,
    _with_weights,
    needs_array=True,
    special=SPECIAL_WEIGHTS,
    mistakes={
        "That is the sum. Divide it by N.": lambda Z, y, w: len(y) * ours.gradient(Z, y, w),
        "That is minus the gradient. Each term has the factor −y.": (
            lambda Z, y, w: -ours.gradient(Z, y, w)
        ),
        "The sigmoid is applied to minus the margin.": lambda Z, y, w: ours.gradient(Z, y, -w),
        "The label appears twice: inside the sigmoid, and outside it.": (
            lambda Z, y, w: -Z.T @ ours.sigmoid(-y * (Z @ w)) / len(y)
        ),
        "The gradient has one entry for each weight. Take the mean over the rows only, with "
        "`axis=0`.": lambda Z, y, w: ours.gradient(Z, y, w).mean(),
    },
    hints=[
        "`-y * sigmoid(-margins)` has one number for each example. Row `n` of `Z` is multiplied "
        "by number `n`.",
        "Add up those rows in a loop, or with `Z.T @ numbers`. Then divide by N.",
    ],
)


def _settings(rng: Rng, size: int) -> tuple[float, int]:
    """A learning rate at which rounding errors do not grow, and a number of steps."""
    return int(rng.integers(1, 10)) / 10, int(rng.integers(1, 2 * size))


def _at_the_start(Z: Array, y: Array, eta: float, steps: int) -> list[Array]:
    return [t * ours.descent_path(Z, y, eta, 1)[1] for t in range(steps + 1)]


def _changed(change: Callable[[float, int], tuple[float, int]]) -> Function:
    return lambda Z, y, eta, steps: ours.descent_path(Z, y, *change(eta, steps))


descent_path = step(
    ours.descent_path,
    lambda rng, size: (*_with_weights(rng, size)[:2], *_settings(rng, size)),
    special={"no steps": (Z3, Y3, 0.5, 0), "two steps": (Z3, Y3, 0.5, 2)},
    mistakes={
        "Every entry of your list is the same array. `w -= …` changes an array in place, so write "
        "`w = w - …`, which makes a new one.": (
            lambda Z, y, eta, steps: ours.descent_path(Z, y, eta, steps)[-1:] * (steps + 1)
        ),
        "The list starts with the zero vector.": lambda *given: ours.descent_path(*given)[1:],
        "The weights after the last step are missing.": (
            lambda *given: ours.descent_path(*given)[:-1]
        ),
        "You take one step too many.": _changed(lambda eta, steps: (eta, steps + 1)),
        "You add the gradient, so the error rises. Subtract it.": (
            _changed(lambda eta, steps: (-eta, steps))
        ),
        "Multiply the gradient by `eta`.": _changed(lambda eta, steps: (1, steps)),
        "Compute the gradient again in each step, at the new weights.": _at_the_start,
    },
    hints=[
        "Start with `w = np.zeros(Z.shape[1])`, and with a list that holds `w`.",
        "Repeat `steps` times: compute a new `w` with your `gradient`, and append it to the list.",
    ],
)


@watch(logistic_regression.descent_path, "run", lambda steps: [each.w for each in steps])
def watch_descent(descent_path: Function) -> Function:
    def run(X: Array, y: Array, eta: float, steps: int) -> list[DescentStep]:
        Z = with_bias(X)
        path = _weights(descent_path(Z, y, eta, steps), (steps + 1, Z.shape[1]))
        return [DescentStep(t, w, None, Z, y) for t, w in enumerate(path)]

    return run


def _learner(output: Function) -> Function:
    """`learn`, with another function of the scores as its output."""

    def learn(X: Array, y: Array, eta: float, steps: int) -> Function:
        w = ours.descent_path(with_bias(X), y, eta, steps)[-1]
        return lambda new: output(with_bias(new) @ w)

    return learn


learn = step(
    ours.learn,
    lambda rng, size: (*_labelled(rng, size), *_settings(rng, size)),
    new_rows=_new_rows,
    special={"no steps": (X3, Y3, 1, 0), "three points": (X3, Y3, 1, 100)},
    mistakes={
        "`g` returns the scores. Apply your `sigmoid` to them.": _learner(np.array),
        "`g` returns labels. It must return probabilities.": (
            _learner(lambda s: np.where(s > 0, 1, -1))
        ),
        "That is the probability of −1.": _learner(lambda s: ours.sigmoid(-s)),
        "Pass `eta` and `steps` on to `descent_path`.": lambda X, y, *_: ours.learn(X, y),
    },
    hints=[
        "Make `Z` from `X`. The last weights are `descent_path(Z, y, eta, steps)[-1]`.",
        "`g` is like the one in step 2, with your `sigmoid` applied to the scores.",
    ],
)


def males_and_females() -> tuple[Array, Array]:
    """The bill's depth in mm and the body mass in kg, and +1 for a male or −1 for a female."""
    birds = datasets.penguins().pick("bill_depth_mm", "body_mass_g", "sex").complete()
    X = np.column_stack([birds.column("bill_depth_mm"), birds.column("body_mass_g") / 1000])
    return X.astype(float), np.where(birds.column("sex") == "male", 1, -1)


prediction = Prediction(
    "lab-regression-grams",
    "We measure the body mass in grams instead of kilograms, so that column is multiplied by "
    "1,000. We change nothing else. Which of your two learners makes many more mistakes?",
    {
        "Neither": "Equally good weights exist: divide the weight of the mass by 1,000. But each "
        "learner must also find them.",
        "Only linear regression": "The pseudo-inverse finds the minimum in any units.",
        "Only logistic regression": "Its gradient descent still uses the same learning rate.",
        "Both": "The pseudo-inverse finds the minimum in any units. Linear regression divides the "
        "weight of the mass by 1,000, and makes the same predictions.",
    },
    answer="Only logistic regression",
    explanation="Run the next cell to measure it with your own learners.",
)


@exercise
def why_this_result() -> Explanation:
    return Explanation(
        "In grams, the gradient's entry for the mass is 1,000 times larger, and so is the first "
        "update of that weight. But the best weight is 1,000 times smaller. So a step with η = 1 "
        "goes far past the minimum. A tiny η is safe for that weight, but then the weight of the "
        "bill's depth hardly changes in 100 steps. Linear regression solves for the minimum "
        "directly, so it has no learning rate. To mend the descent, divide each feature by its "
        "standard deviation, so that one η suits all the weights.",
        [
            "A feature with large values has a large gradient but needs a small weight.",
            "One η cannot suit two features whose scales are very different.",
            "The pseudo-inverse takes no steps, so the units do not change its predictions.",
        ],
    )
