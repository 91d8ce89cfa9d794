"""Published values are from Abu-Mostafa's Learning From Data course; the formulas follow Lin's."""

from functools import partial
from itertools import product
from math import exp, log

import numpy as np
import pytest
from pytest import approx
from scipy.stats import binomtest, norm

import mlcore as ml


def test_hoeffding_values():
    assert ml.hoeffding_bound([100, 1000], 0.1) == approx([0.2707, 4.1223e-9], rel=2e-4)
    assert ml.hoeffding_bound(100, 0.1, M=100) == approx(27.0671, abs=5e-5)
    assert ml.hoeffding_sample_size(0.05, 0.03, [1, 10, 100]).tolist() == [840, 1301, 1761]


def test_hoeffding_inverses():
    N = np.arange(50, 2000)
    delta = ml.hoeffding_bound(N, 0.2, 3)
    assert (ml.hoeffding_sample_size(0.2, delta, 3) == N).all()
    assert ml.hoeffding_penalty(N, delta, 3) == approx(0.2)


def test_wilsons_interval():
    for wrong, K in [(0, 69), (3, 20), (12, 400), (10, 10)]:
        theirs = binomtest(wrong, K).proportion_ci(2 * norm.cdf(2) - 1, "wilson")
        assert ml.wilson_interval(wrong, K) == approx(theirs)
    with pytest.raises(ValueError, match="wrong is 11; it needs to be from 0 to K = 10"):
        ml.wilson_interval([3, 11], 10)


def test_vc_values():
    N = [100, 1000, 10000]
    assert ml.vc_bound(N, 3, 0.1) == approx([2.8240e7, 9.1682e9, 1.1925e8], rel=5e-5)
    assert ml.vc_penalty(N, 3, 0.1) == approx([1.2517, 0.4604, 0.1635], abs=5e-5)
    assert ml.vc_sample_size([3, 4, 5, 10], 0.1, 0.1).tolist() == [29300, 38998, 48916, 100652]
    assert ml.vc_penalty(10_000, 50, 0.05) == approx(0.632175, abs=5e-7)


def test_large_powers_do_not_wrap_or_warn():
    assert ml.vc_penalty(np.int64(10_000), np.int64(100), 0.05) == approx(0.8921, abs=5e-5)
    assert ml.vc_bound(10_000, 100, 0.1) == np.inf
    assert ml.log_vc_bound(10_000, 100, 0.1) == approx(log(4 * 20_000**100) - 12.5)


def test_the_polynomial_really_bounds_the_growth_function():
    for N, d in product(range(1, 40), range(12)):
        assert ml.log_growth_bound(N, d) >= log(ml.bounding_function(N, d + 1)) - 1e-12
    assert ml.vc_bound(5, 1, 0.5) == approx(4 * 11 * exp(-5 / 32))


def test_sample_size_is_the_least_that_is_enough():
    rng = np.random.default_rng(0)
    d, (eps, delta) = rng.integers(0, 200, 500), rng.uniform(0.01, 1, (2, 500))
    N = ml.vc_sample_size(d, eps, delta)
    assert (ml.vc_bound(N, d, eps) <= delta).all()
    assert (ml.vc_bound(N - 1, d, eps) > delta).all()
    assert list(ml.vc_sample_size_steps(3, 0.1, 0.1))[:2] == [1, 4615]  # 800 ln 320 = 4614.7


def test_an_exact_growth_function_removes_some_slack():
    lines, N = partial(ml.growth_function, "lines"), np.array([10, 100, 10_000])
    assert ml.vc_bound(10, lines, 0.1) == approx(4 * 382 * exp(-0.1 / 8))
    assert (ml.vc_penalty(N, lines, 0.1) < ml.vc_penalty(N, 3, 0.1)).all()
    least = ml.vc_sample_size(lines, 0.1, 0.1)
    assert ml.vc_bound(least, lines, 0.1) <= 0.1 < ml.vc_bound(least - 1, lines, 0.1)
    assert ml.vc_penalty(10**5, lambda n: 2**n, 0.1) == approx((16 * log(2)) ** 0.5, rel=1e-4)


def test_arrays_broadcast_and_numbers_stay_plain():
    grid = ml.vc_penalty([[10], [20]], [1, 2, 3], 0.1)
    assert grid == approx(
        np.array([[ml.vc_penalty(N, d, 0.1) for d in (1, 2, 3)] for N in (10, 20)])
    )
    assert type(ml.vc_sample_size(3, 0.1, 0.1)) is int
    assert type(ml.binomial_tail(10, 0.1)) is float


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.hoeffding_bound([5, 0], 0.1), "N is 0"),
        (lambda: ml.hoeffding_bound(5, -0.1), "eps is -0.1"),
        (lambda: ml.hoeffding_bound(5, 0.1, 0), "M is 0"),
        (lambda: ml.hoeffding_bound([], 0.1), "empty"),
        (lambda: ml.wilson_interval(0.1, 100), "wrong is 0.1; .* not an error rate"),
        (lambda: ml.wilson_interval(1, 0.1), "K is 0.1"),
        (lambda: ml.hoeffding_sample_size(5, 0.1), "write 5% as 0.05"),
        (lambda: ml.vc_sample_size(3, 10, 0.1), "write 5% as 0.05"),
        (lambda: ml.hoeffding_sample_size(0, 0.1), "larger eps"),
        (lambda: ml.vc_penalty(np.nan, 3, 0.1), "finite"),
        (lambda: ml.vc_penalty(10, 1.5, 0.1), "d_vc is 1.5"),
        (lambda: ml.vc_penalty(10, 3, 5), "delta is 5"),
        (lambda: ml.vc_sample_size(3, 1e-9, 0.1), "larger eps"),
        (lambda: ml.vc_sample_size(lambda n: 1 << n, 0.1, 0.1), "no break point"),
        (lambda: ml.binomial_tail(2.5, 0.1), "N is 2.5"),
        (lambda: ml.binomial_tail(10, 0.1, mu=2), "mu is 2"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
