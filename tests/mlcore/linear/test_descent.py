import numpy as np
import pytest
from numpy.testing import assert_allclose

import mlcore as ml
from mlcore.linear.descent import newton_steps


def test_published_gradient_descent():
    """Abu-Mostafa, Learning From Data: E = (u eᵛ − 2v e⁻ᵘ)², from (1, 1) with η = 0.1."""

    def gradient(w):
        (u, v), (a, b) = w, np.exp([w[1], -w[0]])
        return [2 * (u * a - 2 * v * b) * part for part in (a + 2 * v * b, u * a - 2 * b)]

    assert_allclose(ml.gradient_descent(gradient, [1, 1], eta=0.1, steps=10), [0.045, 0.024], 0.01)


def test_no_steps_give_a_copy_of_the_start():
    w = np.ones(2)
    assert (last := ml.gradient_descent(np.sin, w, eta=1, steps=0)) is not w and all(last == w)


def test_newton_solves_a_quadratic_in_one_step():
    A, b = np.array([[4, 1], [1, 3]]), np.array([1, 2])
    assert_allclose(ml.newton(lambda w: A @ w - b, lambda w: A, [9, -9], steps=1), [1 / 11, 7 / 11])


def test_newton_takes_full_steps_unless_it_is_given_the_error():
    """For E = √(1 + w²) a full step sends w to −w³."""
    gradient, hessian = lambda w: w / np.hypot(1, w), lambda w: np.diag(np.ravel(1 + w**2) ** -1.5)
    assert ml.newton(gradient, hessian, 2, steps=2) == pytest.approx(512)
    path = newton_steps(gradient, hessian, np.array([2.0]), lambda w: np.hypot(1, w[0]))
    assert_allclose([next(path)[0] for _ in range(3)], [2, -0.5, 0.125])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.gradient_descent(np.sum, [1, 2], eta=1, steps=1), "needs the shape"),
        (lambda: ml.gradient_descent(lambda w: np.inf, 1, eta=1, steps=1), "not finite"),
        (lambda: ml.gradient_descent(np.sin, 1, eta=-1, steps=1), "eta is -1"),
        (lambda: ml.newton(np.sin, np.cos, [1, 2], steps=1), "Hessian has shape"),
        (lambda: ml.newton(lambda w: 1, lambda w: 0, 1, steps=1), "no inverse"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
