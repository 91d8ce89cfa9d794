"""Worked values are from Kelleher, Mac Namee and D'Arcy, chapter 4, and Quinlan's play-tennis."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import mlcore as ml
from mlcore import datasets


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


def test_sample_variance_is_zero_for_one_row_and_can_rise_after_a_split():
    assert ml.variance([7]) == 0
    split = ml.split_by(list("aabb"), [0, 1, 0, 1], criterion="variance")
    assert (split.impurity, split.remainder, split.gain) == approx((1 / 3, 1 / 2, -1 / 6))


def test_zeros_have_no_sign():
    zeros = ml.entropy(["a"]), ml.gini([1, 1]), ml.gain_ratio([3, 3], ["a", "b"])
    assert [f"{z:.3f}" for z in zeros] == ["0.000"] * 3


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
