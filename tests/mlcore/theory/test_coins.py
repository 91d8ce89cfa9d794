from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest
from pytest import approx
from scipy.stats import binom

import mlcore as ml


@pytest.mark.parametrize("N", [1, 7, 10, 20, 100])
def test_tail_equals_exact_fractions_even_when_eps_lands_on_a_count(N):
    for mu, eps in product(["0", "0.1", "0.5", "0.7", "1"], ["0", "0.05", "0.1", "0.3", "1"]):
        m, e = Fraction(mu), Fraction(eps)
        bad = [k for k in range(N + 1) if abs(Fraction(k, N) - m) > e]
        exact = float(sum(comb(N, k) * m**k * (1 - m) ** (N - k) for k in bad))
        assert ml.binomial_tail(N, float(e), mu=float(m)) == approx(exact, rel=1e-10, abs=0)


def test_long_runs_agree_with_scipy():
    expected = binom.pmf(np.arange(100_001), 100_000, 0.3)
    np.testing.assert_allclose(ml.heads_distribution(100_000, mu=0.3), expected, 1e-6, 1e-250)


def test_best_coin_agrees_with_listing_every_outcome():
    heads = np.array(list(product(range(5), repeat=3)))
    chance, bad = binom.pmf(heads, 4, 0.4).prod(axis=1), abs(heads / 4 - 0.4) > 0.3
    least = heads.min(axis=1)
    assert ml.heads_distribution(4, mu=0.4, M=3) == approx(np.bincount(least, chance))
    assert ml.binomial_tail(4, 0.3, mu=0.4, M=3) == approx(chance @ (abs(least / 4 - 0.4) > 0.3))
    assert ml.any_coin_tail(4, 0.3, mu=0.4, M=3) == approx(chance @ bad.any(axis=1))
    assert ml.expected_least_share(10, [1, 1000]) == approx([0.5, 0.037644], abs=5e-7)


def test_hoeffding_covers_the_best_coin_only_with_the_factor_M():
    N, eps, M = np.ix_([1, 10, 55, 300], [0, 0.05, 0.2, 0.4], [1, 5, 1000])
    some = ml.any_coin_tail(N, eps, mu=0.45, M=M)
    assert (ml.binomial_tail(N, eps, mu=0.45, M=M) <= some * (1 + 1e-9)).all()
    assert (some <= ml.hoeffding_bound(N, eps, M)).all()
    assert ml.binomial_tail(10, 0.4, M=1000) > ml.hoeffding_bound(10, 0.4)
