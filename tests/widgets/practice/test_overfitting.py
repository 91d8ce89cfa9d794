"""The answers to lecture 13's drills and exercises, by another route."""

import pytest

from widgets.practice import overfitting as practice


def test_exercise_keys_by_hand():
    assert practice.exact_error.key.answer == pytest.approx(0.5 + 0.25 + 1 / 3 + 1 / 5 + 0.28)
    assert practice.cubic_residue.key.answer == pytest.approx(4 / 175)
