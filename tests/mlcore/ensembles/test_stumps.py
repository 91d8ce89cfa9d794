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


@pytest.mark.parametrize("seed", range(20))
def test_no_stump_makes_fewer_mistakes(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 5, (9, 3)), rng.choice([-1, 1], 9)
    wrong = [np.sum(s * ml.sign(x - t) != y) for x in X.T for t in range(-1, 5) for s in (1, -1)]
    g = ml.decision_stump(X, y)
    assert np.sum(g(X) != y) == min(wrong)
    assert np.all(g(X) == g.s * ml.sign(X[:, g.column] - g.theta))


def test_it_answers_in_the_callers_labels():
    g = ml.decision_stump([1, 2, 4], ["yes", "yes", "no"])
    assert (g.s, g.theta) == (-1, 3) and g([0, 3, 3.1]).tolist() == ["yes", "yes", "no"]
    g = ml.decision_stump([1, 2], ["no", "no"])
    assert g.theta == -np.inf and g([-9, 9]).tolist() == ["no", "no"]


def test_text_and_three_classes_are_refused():
    with pytest.raises(ValueError, match="a number is needed"):
        ml.decision_stump(["a", "b"], [1, -1])
    with pytest.raises(ValueError, match="3 different labels"):
        ml.decision_stump([1, 2, 3], [1, 2, 3])
