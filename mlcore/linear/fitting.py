"""How logistic and softmax regression search for w, when they stop, and what they then say."""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple
from warnings import warn

import numpy as np

from mlcore.inputs import Array, Data, real, whole
from mlcore.linear.descent import descend, descend_by_rows, newton_steps
from mlcore.linear.least_squares import check_size, column_sizes, factored_pseudo_inverse


class Loss(NamedTuple):
    error: Callable[..., Array]  # each of the three is a function of (w, Z, y)
    gradient: Callable[..., Array]
    hessian: Callable[..., Array]


def _has_extreme_values(Z: Array) -> bool:
    deviations = np.abs(Z - np.median(Z, axis=0)).T
    return any(d.any() and d.max() > 1e7 * np.median(d[d > 0]) for d in deviations)


def minimum(loss: Loss, w: Array, Z: Array, y: Array) -> tuple[Array, str]:
    """Newton's method from w = 0, until the cross-entropy stops falling, and why it stopped."""
    size = w[..., : len(Z)].size
    check_size("without eta and steps, the Hessian for Newton's method", size**2, 2000**2)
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
            if _has_extreme_values(Z):  # they make a row look separable, and hide the others
                break
            return after @ B.T, "the data are partly separable, so there is no minimum"
    raise ValueError(
        "Newton's method cannot settle; X has extreme values to correct or take logs of"
    )


def fit(
    loss: Loss, w: Array, Z: Array, y: Array, eta: Data, steps: Data, rows: Data = None
) -> tuple[Array, str]:
    """The minimum, or else the end of the descent that eta, steps or an order of rows asks for."""
    if eta is None and steps is None and rows is None:
        return minimum(loss, w, Z, y)
    eta = real("eta", 0.1 if eta is None else eta, 0, ends=False)
    steps = whole("steps", 1000 if steps is None else steps)
    batch = descend(partial(loss.gradient, Z=Z, y=y), w, eta)
    path = descend_by_rows(loss.gradient, w, Z, y, eta, rows) if rows else batch
    last = deque(islice(path, steps + 1), maxlen=10)
    E = [loss.error(v, Z, y) for v in (w, *last)]
    # A stochastic step often raises E_in a little, but a batch step of a safe size never does.
    if E[-1] <= 1.1 * E[0] if rows else np.diff(E).max() <= 1e-9:
        return last[-1], f"after step {steps}, at E_in = {E[-1]:.4g}"
    stopped = f"diverged: some steps raised E_in, which was {E[0]:.4g} and is now {E[-1]:.4g}"
    warn(f"the descent {stopped}; use a smaller eta, or leave out eta and steps", stacklevel=3)
    return last[-1], stopped
