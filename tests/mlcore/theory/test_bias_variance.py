"""The decomposition, against exact values and those of *Learning From Data*."""

import numpy as np
import pytest

from mlcore import bias_variance, linear_regression


def sine(x):
    return np.sin(np.pi * x)


def constant(X, y):
    return lambda X: y.mean()


def through_origin(X, y):
    return lambda new: new * (y @ X) / np.sum(X**2)  # a column of predictions


@pytest.mark.parametrize(
    ("learn", "f", "bias", "variance"),
    [
        (constant, sine, 1 / 2, 1 / 4),
        (linear_regression, sine, 0.21, 1.69),
        (through_origin, sine, 0.27, 0.24),
        (linear_regression, np.square, 1 / 5, 1 / 3),
    ],
)
def test_two_points(learn, f, bias, variance):
    found = bias_variance(learn, f, 2)
    assert (found.bias, found.variance) == pytest.approx((bias, variance), rel=0.04)


def test_noise_in_the_training_labels_adds_variance_and_no_bias():
    found = bias_variance(constant, lambda x: 3, 4, sigma2=2, runs=4000)
    assert (found.bias, found.variance) == pytest.approx((0, 2 / 4), abs=0.03)


def test_the_learner_gets_one_column_and_the_seed_fixes_the_result():
    def learn(X, y):
        assert (X.shape, y.shape) == ((5, 1), (5,))
        return constant(X, y)

    first, again, other = (bias_variance(learn, sine, 5, runs=3, seed=s) for s in (1, 1, 2))
    assert first.variance == again.variance != other.variance


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"N": 0}, "N is 0"),
        ({"runs": 1}, "runs is 1"),
        ({"sigma2": -1}, "sigma2 is -1"),
        ({"f": lambda x: x * np.nan}, r"f\(x\)"),
        ({"learn": lambda X, y: lambda X: y}, r"g\(X\)"),
        ({"learn": lambda X, y: y.mean()}, r"g\(X\).*function"),
        ({"f": [1, 2]}, r"f\(x\).*function"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        bias_variance(**{"learn": constant, "f": sine, "N": 2} | change)
