"""Split a learner's expected squared error into bias and variance, by repeating the experiment."""

import numpy as np

from mlcore.inputs import Array, Data, Result, real, targets, whole
from mlcore.tasks import Learner

GRID = np.linspace(-0.995, 0.995, 200)  # the centres of 200 equal parts of [-1, 1]


class BiasVariance(Result, shows="bias variance"):
    bias: float  # already squared
    variance: float
    g_bar: Array  # the average hypothesis, at each test input


def decompose(predictions: Array, target: Array) -> BiasVariance:
    """`predictions` has a row for each data set, and a column for each test input."""
    g_bar = predictions.mean(axis=0)
    bias = np.mean((g_bar - target) ** 2)
    variance = np.mean((predictions - g_bar) ** 2)
    return BiasVariance(float(bias), float(variance), g_bar)


def values(function: Data, x: Array, name: str) -> Array:
    """One number for each input, also from a function that gives a column or a single constant."""
    if not callable(function):
        raise ValueError(f"{name} needs a function, and {name[0]} is {function!r:.60}")
    y = function(x)
    return targets(np.full(len(x), y) if np.ndim(y) == 0 else y, len(x), name)


def bias_variance(
    learn: Learner, f: Data, N: int, *, sigma2: float = 0, runs: int = 10_000, seed: int = 0
) -> BiasVariance:
    """Learn from `runs` data sets of N points: x uniform on [-1, 1], and y = f(x) + noise."""
    N, sigma = whole("N", N, 1), real("sigma2", sigma2, 0) ** 0.5
    rng = np.random.default_rng(whole("seed", seed))
    predictions = []
    for _ in range(whole("runs", runs, 2, 200_000)):
        x = rng.uniform(-1, 1, N)
        y = values(f, x, "f(x)") + rng.normal(0, sigma, N)
        g = learn(x[:, None], y)  # X has N rows and one column
        predictions.append(values(g, GRID[:, None], "g(X)"))
    return decompose(np.array(predictions), values(f, GRID, "f(x)"))
