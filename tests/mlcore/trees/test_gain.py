import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import mutual_info_score

import mlcore as ml
from mlcore import datasets


def splits(table, **options):
    return [ml.split_by(column, table.y, **options) for column in table.X.T]


def test_spam():
    table = splits(datasets.spam())
    assert [s.remainder for s in table] == approx([0, 0.9183, 1], abs=5e-5)
    assert [s.gain for s in table] == approx([1, 0.0817, 0], abs=5e-5)
    images = table[2]
    assert images.levels == ("false", "true")
    assert [rows.tolist() for rows in images.rows] == [[1, 2, 4, 5], [0, 3]]
    assert images.counts.tolist() == [[2, 2], [1, 1]]
    assert images.weights == approx([4 / 6, 2 / 6])
    assert ml.split_of_counts(table[1].counts).gain == approx(table[1].gain)


@pytest.mark.parametrize(
    ("criterion", "term", "expected"),
    [
        ("gain", "remainder", [1.250698, 0.979250, 0.679270]),
        ("gain", "score", [0.305958, 0.577406, 0.877387]),
        ("gain", "split_information", [0.985228, 1.148835, 1.842371]),
        ("gain_ratio", "score", [0.310546, 0.502602, 0.476227]),
        ("gini", "remainder", [0.547619, 0.4, 0.333333]),
        ("gini", "score", [0.105442, 0.253061, 0.319728]),
    ],
)
def test_vegetation(criterion, term, expected):
    table = splits(datasets.vegetation(), criterion=criterion)
    assert [getattr(s, term) for s in table] == approx(expected, abs=1e-6)


def test_vegetation_classes_and_an_id_column():
    y = datasets.vegetation().y
    assert (ml.entropy(y), ml.gini(y)) == approx((1.5567, 0.6531), abs=5e-5)
    assert ml.gain_ratio(list("abcdefg"), y) == approx(0.55, abs=5e-3)


def test_play_tennis():
    table = datasets.play_tennis()
    assert ml.entropy(table.y) == approx(0.940286, abs=1e-6)
    gains = [ml.information_gain(column, table.y) for column in table.X.T]
    assert gains == approx([0.246750, 0.029223, 0.151836, 0.048127], abs=1e-6)


@pytest.mark.parametrize(
    ("ddof", "expected"),
    [
        (1, [3569590.4242, 1379331.3333, 2551813.3333]),
        (0, [3272124.5556, 919554.2222, 2126511.1111]),
    ],
)
def test_bike_rentals(ddof, expected):
    bikes = datasets.bike_rentals()
    season, work = splits(bikes, criterion="variance", ddof=ddof)
    assert [season.impurity, season.remainder, work.remainder] == approx(expected, abs=1e-4)
    assert ml.variance(bikes.y, ddof=ddof) == approx(expected[0], abs=1e-4)
    assert season.means == approx([2870, 3913.3333, 5000, 842])
    if ddof:
        assert season.impurities == approx([2100, 2472533.3333, 3040000, 2692])
        assert work.impurities == approx([1077280, 4026346.6667])


@pytest.mark.parametrize("seed", range(10))
def test_gain_is_mutual_information(seed):
    a, b = np.random.default_rng(seed).integers(4, size=(2, 30))
    assert ml.information_gain(a, b) == approx(mutual_info_score(a, b) / np.log(2))
    assert 0 <= ml.gain_ratio(a, b) <= 1
