import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

import mlcore as ml


@pytest.mark.parametrize("d", range(1, 5))
def test_d_plus_one_points_are_shattered(d):
    for X in ml.shatterable_points(d), np.random.default_rng(d).normal(size=(d + 1, d)):
        for y in ml.all_labellings(d + 1):
            assert ml.with_bias(X) @ ml.shattering_weights(X, y) == approx(y)


@pytest.mark.parametrize("seed", range(60))
def test_d_plus_two_points_are_not(seed):
    rng, d = np.random.default_rng(seed), seed % 3 + 1
    X = rng.integers(0, 3, (d + 2, d)) / 10 if seed % 2 else rng.normal(size=(d + 2, d))
    found, Z = ml.impossible_labelling(X), ml.with_bias(X)
    assert found.a @ Z[: found.row] == approx(Z[found.row])
    result = linprog(np.zeros(d + 1), -found.y[:, None] * Z, -np.ones(d + 2), bounds=(None, None))
    assert result.status == 2  # infeasible


def test_the_square_cannot_get_xor():
    found = ml.impossible_labelling([[0, 0], [1, 0], [0, 1], [1, 1]])
    assert (found.row, found.y.tolist()) == (3, [-1, 1, 1, -1])
    assert found.a == approx([-1, 1, 1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.shattering_weights([[0, 0], [1, 1]], [1, -1]), "needs d"),
        (lambda: ml.shattering_weights([[0.1, 1], [0.2, 2], [0.3, 3]], [1, -1, 1]), "dependent"),
        (lambda: ml.impossible_labelling(ml.shatterable_points(2)), "every labelling"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
