"""Made-up data in the square [−1, 1]², with labels ±1.

For one seed, a larger N gives the same points and then more, so a slider for N only adds points.
"""

import numpy as np

from mlcore.inputs import Array, Data, only, real, targets, whole
from mlcore.linear.hypotheses import sign, with_bias


def _rng(seed: int, purpose: int) -> "np.random.Generator":
    """One seed gives unrelated draws for a line, its points and their noise."""
    return np.random.default_rng([whole("seed", seed), purpose])


def random_line(*, seed: int = 0, spread: float = 1.0) -> Array:
    """The weights, of length 1, of the line through two uniform points of [−spread, spread]²."""
    spread = real("spread", spread, 0, ends=False)
    w = np.cross(*with_bias(_rng(seed, 1).uniform(-spread, spread, (2, 2))))
    return w / np.linalg.norm(w)


def separable(N: int, w_f: Data, *, margin: float = 0.0, seed: int = 0) -> tuple[Array, Array]:
    """N uniform points labelled by w_f, leaving out those with |w_fᵀx| < margin·‖w_f‖."""
    N, margin, w_f = whole("N", N, 1), real("margin", margin, 0, 0.5), targets(w_f, name="w_f")
    if len(w_f) != 3 or not w_f.any():
        raise ValueError(f"w_f is {w_f.tolist()}; it needs three weights, not all 0")
    rng, X = _rng(seed, 2), np.empty((0, 2))
    while len(X) < N:
        more = rng.uniform(-1, 1, (2 * N, 2))
        X = np.vstack([X, more[abs(with_bias(more) @ w_f) >= margin * np.linalg.norm(w_f)]])
    return X[:N], sign(with_bias(X[:N]) @ w_f)


def moons(N: int, *, spread: float = 0.1, seed: int = 0) -> tuple[Array, Array]:
    """Two interlocking arcs that no line separates, blurred by `spread`. Labels alternate."""
    y = np.resize([1, -1], whole("N", N, 1))
    angle = _rng(seed, 3).uniform(0, np.pi, len(y))
    arc = np.column_stack([0.55 * np.cos(angle) - 0.27, 0.7 * np.sin(angle) - 0.17])
    blur = _rng(seed, 4).normal(0, real("spread", spread, 0), arc.shape)
    return np.clip(y[:, None] * arc + blur, -1, 1), y


def flip_labels(y: Data, count: int, *, seed: int = 0) -> Array:
    """A copy of ±1 labels with `count` of them flipped. A larger count flips those and more."""
    y = only(targets(y), "y", -1, 1)
    rows = _rng(seed, 5).permutation(len(y))[: whole("count", count, 0, len(y))]
    return np.where(np.isin(np.arange(len(y)), rows), -y, y).astype(int)
