"""Gradient descent and Newton's method: their steps for any error E(w), and when to stop."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, pairwise
from warnings import warn

import numpy as np

from mlcore.inputs import Array, Data, finite, real, whole
from mlcore.limits import check_size
from mlcore.linear.least_squares import column_sizes, factored_pseudo_inverse

Function = Callable[[Array], Data]
Loss = tuple[Callable[..., Array], ...]  # an error, its gradient and its Hessian, from (w, Z, y)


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
    """w at the start and after each w ← w - H⁻¹∇E. Given E, a step that raises it is halved."""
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


def minimum(loss: Loss, w: Array, Z: Array, y: Array) -> tuple[Array, str]:
    """Newton's method from w = 0, until the cross-entropy stops falling, and why it stopped."""
    size = w[..., : len(Z)].size
    check_size("the size of the Hessian", size**2, 2000**2, "give eta and steps to use descent")
    # The weights v of an orthonormal basis U give the same scores as w = Bv does, and they are
    # safe from features that are unscaled, dependent, or more numerous than the rows.
    B, U = factored_pseudo_inverse(Z / column_sizes(Z))
    B = B / column_sizes(Z).T
    E, slope, H = (partial(f, Z=U, y=y) for f in loss)
    invertible = 1e-14 / len(Z) * np.eye(size)
    path = newton_steps(slope, lambda v: H(v) + invertible, w[..., : len(Z)], E)
    for before, v in islice(pairwise(path), 200):
        if len(Z) * E(v) < np.log(2):  # so every row's own label has a probability above ½
            return v @ B.T, "the data are separable, so there is no minimum; every row is right"
        if len(Z) * (E(before) - E(v)) < 1e-8:
            # At a minimum the scores settle. With none, some grow by about 1 at every step.
            after = next(path)
            if np.allclose(after @ U.T, v @ U.T, rtol=1e-6, atol=0.01):
                return after @ B.T, "at the minimum"
            deviations = np.abs(Z - np.median(Z, axis=0)).T
            if any(d.any() and d.max() > 1e7 * np.median(d[d > 0]) for d in deviations):
                break  # an extreme value makes its row look separable, and hides the others
            return after @ B.T, "the data are partly separable, so there is no minimum"
    raise ValueError("Newton's method cannot settle; correct X's extreme values, or take logs")


def fit(
    loss: Loss, w: Array, Z: Array, y: Array, eta: Data, steps: Data, rows: Data = None
) -> tuple[Array, str]:
    """The minimum, or else the end of the descent that eta, steps or an order of rows asks for."""
    if eta is None and steps is None and rows is None:
        return minimum(loss, w, Z, y)
    eta = real("eta", 0.1 if eta is None else eta, 0, ends=False)
    steps = whole("steps", 1000 if steps is None else steps)
    error, gradient, _ = loss
    batch = descend(partial(gradient, Z=Z, y=y), w, eta)
    path = descend_by_rows(gradient, w, Z, y, eta, rows) if rows else batch
    last = deque(islice(path, steps + 1), maxlen=10)
    E = [error(v, Z, y) for v in (w, *last)]
    # A stochastic step often raises E_in a little, but a batch step of a safe size never does.
    if E[-1] <= 1.1 * E[0] if rows else np.diff(E).max() <= 1e-9:
        return last[-1], f"after step {steps}, at E_in = {E[-1]:.4g}"
    stopped = f"diverged: some steps raised E_in, which was {E[0]:.4g} and is now {E[-1]:.4g}"
    warn(f"the descent {stopped}; use a smaller eta, or leave out eta and steps", stacklevel=3)
    return last[-1], stopped
