import tracemalloc

import numpy as np
import pytest
from sklearn.cluster import KMeans

import mlcore as ml


@pytest.mark.parametrize("seed", range(3))
def test_k_means_never_raises_the_spread_and_agrees_with_scikit_learn(seed):
    X = np.random.default_rng(seed).normal(size=(60, 3))
    steps = list(ml.k_means_steps(X, 4, seed=seed))
    assert np.all(np.diff([step.spread for step in steps]) <= 1e-12)
    oracle = KMeans(4, init=steps[0].centres, n_init=1, tol=0).fit(X)
    assert steps[-1].centres == pytest.approx(oracle.cluster_centers_)
    assert steps[-1].spread == pytest.approx(oracle.inertia_ / 60)


def test_k_cannot_exceed_the_different_rows():
    with pytest.raises(ValueError, match="k is 3"):
        ml.k_means_steps([1, 1, 2], 3)


def test_a_step_never_holds_a_copy_of_X_for_each_centre():
    X = np.random.default_rng(0).normal(size=(2000, 50))
    steps = ml.k_means_steps(X, 20)
    tracemalloc.start()
    next(steps)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * X.nbytes
