"""Worked values are from Kelleher, Mac Namee and D'Arcy, chapter 4, and Quinlan's play-tennis."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import mutual_info_score

import mlcore as ml
from mlcore import datasets


def splits(table, **options):
    return [ml.split_by(column, table.y, **options) for column in table.X.T]


def test_entropy_of_buckets_and_cards():
    buckets = [ml.entropy_of_counts(c) for c in datasets.buckets().values()]
    cards = [ml.entropy_of_counts(c) for c in datasets.card_sets().values()]
    assert buckets == approx([0, 1.75, 2])
    assert cards == approx([0, 0.8113, 1, 1.5, 1.5850, 3.5850], abs=5e-5)
    assert ml.entropy(range(52)) == approx(5.7004, abs=5e-5)
    assert ml.entropy_terms([1] * 52) == approx([0.1096] * 52, abs=5e-5)
    assert ml.entropy_of_counts([64] + [1] * 64) == approx(4)


def test_counts_take_batch_axes_and_zeros():
    counts = np.random.default_rng(0).integers(5, size=(2, 4, 3)) + [1, 0, 0]
    assert ml.entropy_of_counts(counts) == approx(stats.entropy(counts, base=2, axis=-1))
    assert ml.gini_of_counts([[1, 1], [3, 0]]) == approx([0.5, 0])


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


def test_sample_variance_is_zero_for_one_row_and_can_rise_after_a_split():
    assert ml.variance([7]) == 0
    split = ml.split_by(list("aabb"), [0, 1, 0, 1], criterion="variance")
    assert (split.impurity, split.remainder, split.gain) == approx((1 / 3, 1 / 2, -1 / 6))


def test_zeros_have_no_sign():
    zeros = ml.entropy(["a"]), ml.gini([1, 1]), ml.gain_ratio([3, 3], ["a", "b"])
    assert [f"{z:.3f}" for z in zeros] == ["0.000"] * 3


@pytest.mark.parametrize("seed", range(10))
def test_gain_is_mutual_information(seed):
    a, b = np.random.default_rng(seed).integers(4, size=(2, 30))
    assert ml.information_gain(a, b) == approx(mutual_info_score(a, b) / np.log(2))
    assert 0 <= ml.gain_ratio(a, b) <= 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.entropy([]), "empty"),
        (lambda: ml.gini(["a", None]), "needs a value"),
        (lambda: ml.entropy_of_counts([2, -1]), "a count is -1"),
        (lambda: ml.split_of_counts([[0, 0]]), "adds up to 0"),
        (lambda: ml.information_gain([1, 2], [1]), "1 values for 2 rows"),
        (lambda: ml.variance([1, 2], ddof=2), "ddof is 2"),
        (lambda: ml.split_by(["a"], [1], threshold=1), "a number is needed"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "call",
    [
        ml.entropy,
        ml.gini,
        lambda y: ml.information_gain(list("abb"), y),
        lambda y: ml.gain_ratio(list("abb"), y),
        lambda y: ml.gain_curve([1, 2, 3], y),
        lambda y: ml.decision_tree([1, 2, 3], y),
    ],
)
def test_probabilities_and_amounts_are_not_taken_for_labels(call):
    with pytest.raises(ValueError, match="entropy_of_counts.*regression_tree"):
        call([0.5, 0.25, 0.25])
    call([1.0, 2.0, 2.0])
    call(["0.5", "0.25", "0.25"])
    call(pd.Series([0.5, 0.25, 0.25], dtype="category"))


def test_entropy_of_probabilities_and_of_very_many_classes():
    assert ml.entropy_of_counts([0.5, 0.25, 0.25]) == 1.5
    assert ml.entropy(range(2**16)) == approx(16)
