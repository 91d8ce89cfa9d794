"""The squared errors of linear regression on a linear target with noise of variance σ²."""

from dataclasses import dataclass

import numpy as np

from mlcore.inputs import Array, Data, finite, real, whole
from mlcore.linear.hypotheses import with_bias
from mlcore.linear.least_squares import check_size, least_squares, times

__all__ = ["LinearErrors", "expected_linear_errors", "simulated_linear_errors"]


@dataclass(frozen=True, eq=False)
class LinearErrors:
    e_in: Array
    e_same_inputs: Array  # new noise on the training inputs
    e_out: Array  # new noise on new Gaussian inputs


def expected_linear_errors(N: Data, d: int, sigma2: float = 1.0) -> LinearErrors:
    """σ²(1 ∓ (d+1)/N) for each N > d, and the exact E_out, which is infinite up to N = d + 2."""
    N, d, sigma2 = finite(N, "N"), whole("d", d, 1), real("sigma2", sigma2, 0)
    real("N", float(N.min()), d + 1)
    spare = N - d - 2
    gaussian = sigma2 * (1 + 1 / N) * (N - 2) / np.where(spare > 0, spare, 1)
    e_out = np.where((spare > 0) | (sigma2 == 0), gaussian, np.inf)[()]
    return LinearErrors(sigma2 * (1 - (d + 1) / N), sigma2 * (1 + (d + 1) / N), e_out)


def simulated_linear_errors(
    N: int, d: int, sigma2: float = 1.0, *, runs: int = 1000, seed: int = 0
) -> LinearErrors:
    """The same three errors for each of many data sets with standard Gaussian inputs."""
    N, d, sigma2 = whole("N", N, 1), whole("d", d, 1), real("sigma2", sigma2, 0)
    rng, runs = np.random.default_rng(whole("seed", seed)), whole("runs", runs, 1)
    check_size(f"a simulation with runs={runs}, N={N} and d={d}", runs * N * (d + 1))
    errors, at_once = [], 1 + 2_000_000 // (N * (d + 1))  # this bounds the memory
    for size in np.diff([*range(0, runs, at_once), runs]):
        Z, w_f = with_bias(rng.normal(size=(size, N, d))), rng.normal(size=(size, d + 1))
        noise = sigma2**0.5 * rng.normal(size=(size, N))
        miss = least_squares(Z, times(Z, w_f) + noise) - w_f
        e_in = np.mean((times(Z, miss) - noise) ** 2, axis=1)
        e_same_inputs = sigma2 + np.mean(times(Z, miss) ** 2, axis=1)
        errors.append([e_in, e_same_inputs, sigma2 + np.sum(miss**2, axis=1)])
    return LinearErrors(*np.hstack(errors))
