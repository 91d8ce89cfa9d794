"""Three ways to minimise a function of (u, v), and the softmax of one example."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice, pairwise

import numpy as np

from mlcore import Table, gradient_descent, newton, with_bias
from mlcore.inputs import Array, Data
from mlcore.linear.descent import descend
from mlcore.linear.logistic import mean_gradient, mean_hessian
from mlcore.linear.softmax import log_softmax, softmax_gradient
from widgets import tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import factor, num, vec
from widgets.worked.linear_regression import four_shops

Function = Callable[[Array], Array]


@dataclass(frozen=True)
class Surface:
    """A function of w = (u, v), with its derivatives. `error` also takes arrays of u and v."""

    error: Function
    gradient: Function
    hessian: Function


def shops_gradient(w: Array) -> Array:
    u, v = w
    return np.array([2 * u + 3 * v - 6, 3 * u + 7 * v - 12.5])


def two_minima_gradient(w: Array) -> Array:
    u, v = w
    return np.array([4 * u * (u**2 - 1) - 2 * (v - u), 2 * (v - u)])


SHOPS = Surface(
    lambda w: w[0] ** 2 + 3 * w[0] * w[1] + 3.5 * w[1] ** 2 - 6 * w[0] - 12.5 * w[1] + 12.5,
    shops_gradient,
    lambda w: np.array([[2, 3], [3, 7]]),
)
TWO_MINIMA = Surface(
    lambda w: (w[0] ** 2 - 1) ** 2 + (w[1] - w[0]) ** 2,
    two_minima_gradient,
    lambda w: np.array([[12 * w[0] ** 2 - 2, -2], [-2, 2]]),
)


def path(steps: Iterator[Array], T: int) -> Array:
    """The start and the next T points, one a row."""
    return np.array(list(islice(steps, T + 1)))


def coordinate_steps(gradient: Function, w: Array, eta: float) -> Iterator[Array]:
    """Descent that keeps one partial derivative in each step, taking the weights in turn."""
    axes = cycle(np.eye(len(w)))
    return descend(lambda w: next(axes) * gradient(w), w, eta)


def descent_working(E: Surface, start: Data, *, eta: float, steps: int) -> Sheet:
    """Each step of gradient descent."""
    W = path(descend(E.gradient, np.asarray(start), eta), steps)
    rows = [
        [t, vec(w), vec(E.gradient(w)), vec(after), E.error(after)]
        for t, (w, after) in enumerate(pairwise(W), 1)
    ]
    header = ["step", "(u, v)", "gradient", "new (u, v)", "new E"]
    return table(header, rows, title=f"Gradient descent with η = {num(eta)}")


def coordinate_working(E: Surface, start: Data, *, eta: float, rounds: int) -> Sheet:
    """Both steps of each round of coordinate descent."""
    W = path(coordinate_steps(E.gradient, np.asarray(start), eta), 2 * rounds)
    rows = [
        [t // 2 + 1, "uv"[t % 2], vec(w), E.gradient(w)[t % 2], vec(after), E.error(after)]
        for t, (w, after) in enumerate(pairwise(W))
    ]
    header = ["round", "weight", "(u, v)", "partial derivative", "new (u, v)", "new E"]
    return table(header, rows, title=f"Coordinate descent with η = {num(eta)}")


def newton_working(E: Surface, start: Data) -> Sheet:
    """One step of Newton's method, by the inverse of the 2 by 2 Hessian."""
    w = np.asarray(start)
    gradient, ((a, b), (_, c)) = E.gradient(w), E.hessian(w)
    determinant, swapped = a * c - b * b, np.array([[c, -b], [-b, a]])
    after = newton(E.gradient, E.hessian, w, steps=1)
    return sheet(
        f"At {vec(w)}, the gradient is {vec(gradient)}, and H has the rows {vec([a, b])} and "
        f"{vec([b, c])}.",
        f"The determinant is {num(a)} × {factor(c)} − {factor(b)}² = {num(determinant)}. So H⁻¹ "
        f"has the rows {vec(swapped[0])} and {vec(swapped[1])}, divided by {num(determinant)}.",
        f"H⁻¹∇E = {vec(swapped @ gradient)} / {factor(determinant)} = {vec(w - after)}.",
        f"The new point is {vec(w)} − {vec(w - after)} = {vec(after)}. E goes from "
        f"{num(E.error(w))} to {num(E.error(after))}.",
    )


def labelled_shops() -> tuple[Array, Array]:
    """The four shops' adverts, and the label +1 where the sales reach 3."""
    shops = four_shops()
    return shops.X, np.where(tabular.target(shops) >= 3, 1, -1)


def newton_against_descent() -> Sheet:
    """The first steps of both methods, for logistic regression on the four shops."""
    X, y = labelled_shops()
    gradient, hessian = (partial(f, Z=with_bias(X), y=y) for f in (mean_gradient, mean_hessian))
    best, rows = newton(gradient, hessian, [0, 0], steps=10), []
    for t in range(4):
        fast = newton(gradient, hessian, [0, 0], steps=t)
        slow = gradient_descent(gradient, [0, 0], eta=1, steps=t)
        rows.append(
            [t, vec(fast), np.linalg.norm(fast - best), vec(slow), np.linalg.norm(slow - best)]
        )
    return table(["step", "Newton's method", "distance", "descent with η = 1", "distance"], rows)


def nine_shops() -> Table:
    return Table.of(np.arange(9), [1, 1, 2, 1, 2, 3, 2, 3, 3], names=["adverts x"], target="class")


def softmax_working(W: Data, *, x: Data, y: int) -> Sheet:
    """One example's probabilities and gradients. W has a row for each class, counted from 1."""
    W, Z = np.asarray(W), with_bias(np.array([x]))
    s, true = Z[0] @ W.T, np.eye(len(W))[y - 1]
    p = np.exp(log_softmax(s[None]))[0]
    gradients = map(vec, softmax_gradient(W, Z, true[None]))
    columns = range(1, len(W) + 1), map(vec, W), s, np.exp(s), p, p - true, gradients
    return sheet(
        table(
            ["class k", "weights", "score s", "exp(s)", "p", "p − ⟦y = k⟧", "gradient"],
            zip(*columns, strict=True),
            title=f"x = {vec(Z[0])}, with x₀ = 1, and y = {y}",
            mark=[y - 1],
        ),
        f"The exponentials add up to {num(np.exp(s).sum())}. The loss is −ln {num(p[y - 1])} ≈ "
        f"{num(-np.log(p[y - 1]), 3)}.",
    )
