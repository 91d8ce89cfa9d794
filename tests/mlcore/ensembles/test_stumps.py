import numpy as np
import pytest
from pytest import approx

import mlcore as ml


def noisy(N, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(N, 3))
    return X, np.where(X[:, 0] + X[:, 1] ** 2 + 0.5 * rng.normal(size=N) > 1, 1, -1)


@pytest.mark.parametrize("seed", range(5))
def test_each_stump_has_the_least_weighted_error(seed):
    X, y = noisy(30, seed)
    X = X.round()
    answers = [np.where(x <= t, s, -s) for x in X.T for t in set(x) for s in (-1, 1)]
    for step in ml.boosting_rounds(X, y, rounds=8):
        assert step.eps == approx(min(step.weights @ (h != y) for h in answers))
