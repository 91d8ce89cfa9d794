"""The perceptron learning algorithm (PLA), its guarantee, and the pocket algorithm."""

from collections import deque
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from mlcore.inputs import Array, Columns, Data, Result, one_of, real, signs, whole
from mlcore.linear.hypotheses import LinearClassifier, scores, two_classes


class PLAStep(Result):
    t: int  # updates so far
    w: Array
    mistakes: int  # rows with y·wᵀx ≤ 0
    row: int | None  # the mistake to correct next, if there is one


class Perceptron(LinearClassifier):
    updates: int  # that led to w
    converged: bool  # whether w makes no mistake


def updates(Z: Array, y: Array, w: Array, eta: float, order: str, seed: int) -> Iterator[PLAStep]:
    """Find a mistake and correct it, until none is left. Each row of Z starts with x₀ = 1."""
    rng = np.random.default_rng(seed)
    n = -1
    for t in count():  # t = 0, 1, 2, …
        wrong = np.flatnonzero(y * scores(Z, w) <= 0)  # the row numbers of the mistakes
        if len(wrong) == 0:
            yield PLAStep(t, w, mistakes=0, row=None)
            return
        if order == "cyclic":  # the first mistake after row n, or else the first of all
            n = int(wrong[np.argmax(wrong > n)])  # argmax finds the first True, or gives 0
        else:
            n = int(wrong[rng.integers(len(wrong))])
        yield PLAStep(t, w, mistakes=len(wrong), row=n)
        w = w + eta * y[n] * Z[n]


def pla_steps(
    X: Data,
    y: Data,
    *,
    order: str = "cyclic",
    max_updates: int = 10_000,
    eta: float = 1.0,
    start: Data = None,
    seed: int = 0,
) -> Iterator[PLAStep]:
    """The state at w = 0 or `start`, and after each update. `order` may also be "random"."""
    one_of("order", order, ("cyclic", "random"))
    eta, seed = real("eta", eta, 0, ends=False), whole("seed", seed)
    Z, y, w = two_classes(X, y, start)
    return islice(updates(Z, y, w, eta, order, seed), whole("max_updates", max_updates) + 1)


def pla(X: Data, y: Data, **settings: Data) -> Perceptron:
    """PLA's last weights. Settings: order="cyclic", max_updates=10000, eta=1, start and seed."""
    return perceptron_at(deque(pla_steps(X, y, **settings), maxlen=1).pop(), X, y)


def pocket(
    X: Data, y: Data, *, max_updates: int = 1000, start: Data = None, seed: int = 0
) -> Perceptron:
    """Run PLA on random mistakes, and keep the first weights that made the fewest."""
    steps = pla_steps(X, y, order="random", max_updates=max_updates, start=start, seed=seed)
    best = min(steps, key=lambda step: step.mistakes)
    return perceptron_at(best, X, y)


def perceptron_at(step: PLAStep, X: Data, y: Data) -> Perceptron:
    return Perceptron(step.w, Columns.of(X), signs(y)[1], step.t, step.mistakes == 0)


class Guarantee(Result, eq=True):
    R: float  # the length of the longest x, counting x₀ = 1
    rho: float  # the least y·w_fᵀx, with w_f scaled to length 1
    bound: float  # R²/ρ²: PLA from w = 0 makes no more updates than this


def pla_guarantee(X: Data, y: Data, w_f: Data) -> Guarantee:
    """What the convergence theorem promises, given any weights w_f that separate the data."""
    Z, y, w_f = two_classes(X, y, w_f, "w_f")
    margins = y * scores(Z, w_f)
    if margins.min() <= 0:
        raise ValueError(f"w_f is wrong on row {margins.argmin()}; it needs to separate the data")
    R, rho = np.linalg.norm(Z, axis=1).max(), margins.min() / np.linalg.norm(w_f)
    return Guarantee(float(R), float(rho), float((R / rho) ** 2))
