"""The perceptron learning algorithm (PLA), its guarantee, and the pocket algorithm."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlcore.inputs import Array, Columns, Data, numbers, one_of, signs, targets, whole
from mlcore.linear.hypotheses import LinearClassifier, scores, with_bias

__all__ = ["Guarantee", "PLAStep", "Perceptron", "pla", "pla_guarantee", "pla_steps", "pocket"]


@dataclass(frozen=True, eq=False)
class PLAStep:
    t: int  # updates so far
    w: Array
    mistakes: int  # rows with y·wᵀx ≤ 0
    row: int | None  # the mistake to correct next, if there is one


@dataclass(frozen=True, eq=False)
class Perceptron(LinearClassifier):
    updates: int  # that led to w
    converged: bool  # whether w makes no mistake


def updates(Z: Array, y: Array, w: Array, order: str, cap: int, seed: int) -> Iterator[PLAStep]:
    """Find a mistake and correct it, until none is left. Each row of Z starts with x₀ = 1."""
    rng = np.random.default_rng(seed)
    n = -1
    for t in range(cap + 1):
        wrong = np.flatnonzero(y * scores(Z, w) <= 0)
        if len(wrong) == 0:
            yield PLAStep(t, w, 0, None)
            return
        if order == "cyclic":  # the next mistake after row n, going round to the top if need be
            n = int(wrong[np.argmax(wrong > n)])
        else:
            n = int(wrong[rng.integers(len(wrong))])
        yield PLAStep(t, w, len(wrong), n)
        w = w + y[n] * Z[n]


def _weights(name: str, given: Data, Z: Array) -> Array:
    w = targets(given, name=name).copy()
    if len(w) != Z.shape[1]:
        raise ValueError(f"{name} has {len(w)} weights; it needs {Z.shape[1]}, with the bias first")
    return w


def pla_steps(
    X: Data,
    y: Data,
    *,
    order: str = "cyclic",
    max_updates: int = 10_000,
    seed: int = 0,
    start: Data = None,
) -> Iterator[PLAStep]:
    """The state before the first update and after each one. w starts at `start`, or else at 0."""
    Z = with_bias(numbers(X))
    one_of("order", order, ("cyclic", "random"))
    w = np.zeros(Z.shape[1]) if start is None else _weights("start", start, Z)
    cap = whole("max_updates", max_updates)
    return updates(Z, signs(y, len(Z))[0], w, order, cap, whole("seed", seed))


def _perceptron(step: PLAStep, X: Data, y: Data) -> Perceptron:
    return Perceptron(step.w, Columns.of(X), signs(y)[1], step.t, step.mistakes == 0)


def pla(
    X: Data, y: Data, *, order: str = "cyclic", max_updates: int = 10_000, seed: int = 0
) -> Perceptron:
    """PLA's last weights. `order="random"` corrects a random mistake instead of the next one."""
    (last,) = deque(pla_steps(X, y, order=order, max_updates=max_updates, seed=seed), maxlen=1)
    return _perceptron(last, X, y)


def pocket(
    X: Data, y: Data, *, max_updates: int = 1000, seed: int = 0, start: Data = None
) -> Perceptron:
    """Run PLA on random mistakes, and keep the first weights that made the fewest."""
    steps = pla_steps(X, y, order="random", max_updates=max_updates, seed=seed, start=start)
    return _perceptron(min(steps, key=lambda step: step.mistakes), X, y)


@dataclass(frozen=True)
class Guarantee:
    R: float  # the length of the longest x, counting x₀ = 1
    rho: float  # the least y·w_fᵀx, with w_f scaled to length 1
    bound: float  # R²/ρ²: PLA from w = 0 makes no more updates than this


def pla_guarantee(X: Data, y: Data, w_f: Data) -> Guarantee:
    """What the convergence theorem promises, given any weights w_f that separate the data."""
    Z = with_bias(numbers(X))
    w_f = _weights("w_f", w_f, Z)
    margins = signs(y, len(Z))[0] * scores(Z, w_f)
    if margins.min() <= 0:
        raise ValueError(f"w_f is wrong on row {margins.argmin()}; it needs to separate the data")
    R, rho = np.linalg.norm(Z, axis=1).max(), margins.min() / np.linalg.norm(w_f)
    return Guarantee(float(R), float(rho), float((R / rho) ** 2))
