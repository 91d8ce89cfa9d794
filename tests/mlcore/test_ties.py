import numpy as np

from mlcore.ties import first_best


def test_rounding_does_not_break_a_tie():
    assert first_best(np.array([[0.3, 0.1 + 0.2], [0.3, 0.300001]])).tolist() == [0, 1]


def test_small_scores_are_compared_on_their_own_scale():
    assert first_best(np.array([1e-20, 2e-20]), scale=1e-20) == 1
