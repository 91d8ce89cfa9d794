import pytest

import mlcore as ml


def test_asking_halves_the_bracket_and_a_stream_only_narrows_it():
    def f(x):
        return ml.sign(x - 0.3)

    assert [float(s.x) for s in ml.threshold_steps(f, 4)] == [0.5, 0.25, 0.375, 0.3125]
    brackets = [(s.low, s.high) for s in ml.threshold_steps(f, 4, [0.6, 0.9, 0.2, 0.1])]
    assert brackets == [(0, 0.6), (0, 0.6), (0.2, 0.6), (0.2, 0.6)]


def test_the_stream_must_be_long_enough():
    with pytest.raises(ValueError, match="N is 3"):
        ml.threshold_steps(ml.sign, 3, [0.5])
