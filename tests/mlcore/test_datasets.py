import numpy as np
import pytest
from sklearn.datasets import load_digits

from mlcore import (
    datasets,
    flip_labels,
    moons,
    separable,
)


def test_digits_equal_scikit_learns():
    ours, theirs = datasets.digits(), load_digits()
    assert np.array_equal(ours.X, theirs.data) and np.array_equal(ours.y, theirs.target)


def test_rows_and_columns_are_picked_explicitly():
    penguins = datasets.penguins()
    assert (len(penguins), len(penguins.complete())) == (344, 333)
    X = penguins.pick("bill_length_mm", "body_mass_g").complete().X
    assert X.shape == (342, 2) and X.dtype == float
    assert datasets.website_trial().labelled().ids == ("d1", "d2")
    assert datasets.critics().rows("Toby").column("Snakes on a Plane") == 4.5
    with pytest.raises(ValueError, match="no column 'beak'"):
        penguins.pick("beak")


def test_published_figures_of_kelleher_and_tan():
    assert np.cov(datasets.basketball().X.T)[0, 1:] * 29 == pytest.approx([7009.9, 570.8], abs=0.1)
    assert datasets.bagging_samples()[0].tolist() == [0, 1, 1, 2, 3, 3, 4, 5, 8, 8]
    assert {sum(counts) for counts in datasets.card_sets().values()} == {12}


def test_more_points_or_flips_extend_fewer():
    assert np.array_equal(
        separable(50, [0, 1, 1], margin=0.4)[0][:9], separable(9, [0, 1, 1], margin=0.4)[0]
    )
    assert np.array_equal(moons(50)[0][:9], moons(9)[0])
    few, many = (flip_labels(np.ones(20), k) == -1 for k in (3, 8))
    assert (few.sum(), many.sum(), (few & many).sum()) == (3, 8, 3)
