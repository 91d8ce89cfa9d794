from math import isnan

import numpy as np
import pytest
from scipy.spatial import distance

import mlcore as ml


@pytest.mark.parametrize(
    ("row", "counts", "measures"),
    [(0, (2, 1, 0, 2), [0.4, 0.6, 0.5]), (1, (1, 3, 1, 0), [0.2, 0.8, 0.5])],
)
def test_kellehers_website_trial(row, counts, measures):
    q, d = ml.datasets.website_trial().X[[2, row]]
    assert ml.binary_counts(q, d) == ml.BinaryCounts(*counts)
    assert [ml.russell_rao(q, d), ml.sokal_michener(q, d), ml.jaccard(q, d)] == measures


def test_binary_measures_agree_with_scipy():
    for q, d in np.random.default_rng(0).random((10, 2, 30)) < 0.4:
        assert ml.russell_rao(q, d) == pytest.approx(1 - distance.russellrao(q, d))
        assert ml.sokal_michener(q, d) == pytest.approx(1 - distance.hamming(q, d))
        assert ml.jaccard(q, d) == pytest.approx(1 - distance.jaccard(q, d))


def test_jaccard_of_nothing_is_undefined():
    assert isnan(ml.jaccard([0, 0], [0, 0]))


def test_cosine_agrees_with_scipy_and_is_undefined_at_zero():
    X = np.random.default_rng(0).normal(size=(9, 4))
    np.testing.assert_allclose(ml.cosine(X[:, None], X), 1 - distance.cdist(X, X, "cosine"))
    assert ml.cosine([3, 4], [4, 3]) == 0.96
    assert isnan(ml.cosine([0, 0], [1, 2]))


@pytest.mark.parametrize(
    ("measure", "a", "message"),
    [
        (ml.jaccard, [0, 2], "only 0 and 1"),
        (ml.jaccard, [0], "2 values for 1"),
        (ml.cosine, [1], "same number"),
    ],
)
def test_bad_input(measure, a, message):
    with pytest.raises(ValueError, match=message):
        measure(a, [0, 1])
