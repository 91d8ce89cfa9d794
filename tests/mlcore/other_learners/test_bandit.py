import numpy as np
import pytest

import mlcore as ml


def test_a_bandit_tries_each_action_and_then_explores_as_often_as_asked():
    choices = ml.bandit_choices([0, 1, 0], 0.3, 100, runs=100)
    assert choices[:3, 0].tolist() == [0, 1, 2]
    assert np.bincount(choices[3:].ravel()) / 9700 == pytest.approx([0.1, 0.8, 0.1], abs=0.02)


def test_a_rate_is_a_probability():
    with pytest.raises(ValueError, match="a rate is 2"):
        ml.bandit_choices([0.5, 2], 0.1, 5)
