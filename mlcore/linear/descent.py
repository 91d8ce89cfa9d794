"""Gradient descent and Newton's method, for any error E(w) whose derivatives are given."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from mlcore.inputs import Array, Data, finite, real, whole

__all__ = ["gradient_descent", "newton"]

Function = Callable[[Array], Data]


def descend(gradient: Function, w: Array, eta: float) -> Iterator[Array]:
    """The weights at the start, and after each step against the gradient."""
    while True:
        yield w
        w = w - eta * gradient(w)


def descend_by_rows(
    gradient: Callable[..., Array], w: Array, Z: Array, y: Array, eta: float, rows: Iterator[int]
) -> Iterator[Array]:
    """Stochastic gradient descent: each step uses the gradient on the next row alone."""

    def one_row_gradient(w: Array) -> Array:
        n = next(rows)
        return gradient(w, Z[n : n + 1], y[n : n + 1])

    return descend(one_row_gradient, w, eta)


def newton_steps(
    gradient: Function, hessian: Function, w: Array, error: Function | None = None
) -> Iterator[Array]:
    """The same for Newton's w ← w - H⁻¹∇E. Given E, a step is halved while it would raise E."""
    while True:
        yield w
        step = np.linalg.solve(hessian(w), gradient(w).ravel()).reshape(w.shape)
        while error and error(w - step) > error(w) * (1 + 1e-10):
            step = step / 2
        w = w - step


def _checked(name: str, f: Function, shape: tuple[int, ...]) -> Function:
    def checked(w: Array) -> Array:
        if not np.isfinite(value := np.asarray(f(w), dtype=float)).all():
            raise ValueError(f"the {name} at w = {w} is not finite, so the steps have diverged")
        if value.size != np.prod(shape):
            raise ValueError(f"the {name} has shape {value.shape}; it needs the shape {shape}")
        return value.reshape(shape)

    return checked


def gradient_descent(gradient: Function, w: Data, *, eta: float, steps: int) -> Array:
    """The last w of `steps` updates w ← w - η·gradient(w). w is a number or an array."""
    w, eta = finite(w, "w").copy(), real("eta", eta, 0, ends=False)
    path = descend(_checked("gradient", gradient, w.shape), w, eta)
    return next(islice(path, whole("steps", steps), None))


def newton(gradient: Function, hessian: Function, w: Data, *, steps: int) -> Array:
    """The last w of `steps` full Newton steps. `hessian(w)` gives the second derivatives."""
    w = finite(w, "w").copy()
    hessian = _checked("Hessian", hessian, (w.size, w.size))
    path = newton_steps(_checked("gradient", gradient, w.shape), hessian, w)
    try:
        return next(islice(path, whole("steps", steps), None))
    except np.linalg.LinAlgError:
        raise ValueError("the Hessian has no inverse at one of the steps; try another w") from None
