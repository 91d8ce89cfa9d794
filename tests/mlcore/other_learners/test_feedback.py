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


def test_a_bandit_tries_each_action_and_then_explores_as_often_as_asked():
    choices = ml.bandit_choices([0, 1, 0], 0.3, 100, runs=100)
    assert choices[:3, 0].tolist() == [0, 1, 2]
    assert np.bincount(choices[3:].ravel()) / 9700 == pytest.approx([0.1, 0.8, 0.1], abs=0.02)


def test_asking_halves_the_bracket_and_a_stream_only_narrows_it():
    def f(x):
        return ml.sign(x - 0.3)

    assert [float(s.x) for s in ml.threshold_steps(f, 4)] == [0.5, 0.25, 0.375, 0.3125]
    brackets = [(s.low, s.high) for s in ml.threshold_steps(f, 4, [0.6, 0.9, 0.2, 0.1])]
    assert brackets == [(0, 0.6), (0, 0.6), (0.2, 0.6), (0.2, 0.6)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.k_means_steps([1, 1, 2], 3), "k is 3"),
        (lambda: ml.bandit_choices([0.5, 2], 0.1, 5), "a rate is 2"),
        (lambda: list(ml.threshold_steps(ml.sign, 3, [0.5])), "N is 3"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
