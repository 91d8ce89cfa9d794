from math import isnan, nan

import numpy as np
import pytest
from scipy import stats

import mlcore as ml


def test_kellehers_basketball_players():
    height, weight, age = ml.datasets.basketball().X.T
    t = ml.covariance_terms(height, weight)
    assert [t.mean_a, t.mean_b, t.sd_a, t.sd_b, t.covariance, t.correlation] == pytest.approx(
        [191.1, 215.0333, 13.6062, 19.8016, 241.7207, 0.8972], abs=5e-5
    )
    assert [ml.covariance(x, age) for x in (height, weight, age)] == pytest.approx(
        [19.6828, 24.469, 17.6966], abs=5e-5
    )
    assert [ml.correlation(x, age) for x in (height, weight)] == pytest.approx(
        [0.3439, 0.2937], abs=5e-5
    )


def test_segarans_toby_and_matthews():
    t = ml.covariance_terms([4.5, 4, 1], [4, 5, 3.5])
    assert t.da == pytest.approx([1.3333, 0.8333, -2.1667], abs=5e-5)
    assert [t.products.sum(), t.Saa, t.Sbb] == pytest.approx([1.9167, 7.1667, 1.1667], abs=5e-5)
    assert ml.pearson(*ml.datasets.critics().X[[6, 5]]) == pytest.approx(0.6628, abs=5e-5)


def test_agrees_with_numpy_and_ignores_shift_and_stretch():
    a, b = np.random.default_rng(0).integers(50, size=(2, 20))
    for ddof in (0, 1):
        assert ml.covariance(a, b, ddof=ddof) == pytest.approx(np.cov(a, b, ddof=ddof)[0, 1])
    assert ml.pearson(3 * a + 1.7e12, b) == pytest.approx(np.corrcoef(a, b)[0, 1])
    assert ml.covariance([1], [2]) == 0


@pytest.mark.parametrize("a", [[3, 3, 3], [0.1, 0.1, 0.1], [1, nan, None], [nan, nan, nan]])
def test_undefined_pearson(a):
    assert isnan(ml.pearson(a, [1, 2, 4]))


@pytest.mark.parametrize(
    ("measure", "a", "message"),
    [
        (ml.covariance, [0, nan], "needs a value"),
        (ml.pearson, [1, 2, 3], "equally long"),
        (ml.pearson, ["good", None], "lists of numbers"),
    ],
)
def test_bad_input(measure, a, message):
    with pytest.raises(ValueError, match=message):
        measure(a, [0, 1])


@pytest.mark.parametrize("n", [3, 4, 5, 6, 11, 40])
def test_the_chance_of_a_correlation_agrees_with_students_t(n):
    r = np.linspace(-0.99, 0.99, 23)
    wanted = stats.t.sf(r * np.sqrt((n - 2) / (1 - r**2)), n - 2)
    assert ml.chance_of_correlation(r, n) == pytest.approx(wanted, abs=1e-12)


def test_two_pairs_correlate_perfectly_half_the_time():
    assert ml.chance_of_correlation([-1, 0.9, 1], 2).tolist() == [0.5, 0.5, 0]
    with pytest.raises(ValueError, match=r"r is 1.5.* \[-1, 1\]"):
        ml.chance_of_correlation(1.5, 5)
