"""The B(N, k) table follows Hsuan-Tien Lin's Machine Learning Foundations."""

import numpy as np
import pytest

import mlcore as ml


def test_bounding_function_values():
    assert [[ml.bounding_function(N, k) for N in range(1, 7)] for k in (2, 3, 4)] == [
        [2, 3, 4, 5, 6, 7],
        [2, 4, 7, 11, 16, 22],
        [2, 4, 8, 15, 26, 42],
    ]
    assert ml.bounding_function(np.int64(100), 10**9) == 2**100
    assert ml.growth_function("convex sets", np.int64(100)) == 2**100


def test_the_recurrence_gives_the_sum():
    expected = {(N, k): ml.bounding_function(N, k) for N in range(1, 13) for k in range(1, 16)}
    assert ml.bounding_table(12, 15) == expected


def test_shattered_columns():
    rows = [[-1, -1, -1], [-1, -1, 1], [-1, 1, -1], [-1, 1, 1]]
    assert ml.shattered_columns(rows, 1) == [(1,), (2,)]
    assert ml.shattered_columns(rows, 2) == [(1, 2)]
    assert ml.shattered_columns(rows, 4) == ml.shattered_columns([], 2) == []


@pytest.mark.parametrize("k", range(1, 6))
def test_sauers_lemma_is_true_and_tight(k):
    every, B = np.array(ml.all_labellings(5)), ml.bounding_function(5, k)
    few_plus = every[(every > 0).sum(axis=1) < k]
    assert len(few_plus) == B
    assert not ml.shattered_columns(few_plus, k)
    for seed in range(20):
        assert ml.shattered_columns(np.random.default_rng(seed).permutation(every)[: B + 1], k)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.growth_function("circles", 3), "one of"),
        (lambda: ml.bounding_function(3, 0), "k is 0"),
        (lambda: ml.bounding_table(2.5, 2), "N is 2.5"),
        (lambda: ml.shattered_columns([[0, 1]], 1), "holds 0"),
        (lambda: ml.shattered_columns([1, -1], 1), "a row for each"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
