"""What lecture 12 says that the reader will see."""

import numpy as np
import pytest

from tests.lectures.reading import cells
from widgets.explorers import nonlinear_transform as explore
from widgets.worked.nonlinear_transform import dimension_working, five_points, squares_working


def test_the_circle_separates_the_puzzle_and_the_sixty_points():
    assert all(
        row[-2] == row[-1] for row in cells(squares_working(five_points(), [0.6, -1, -1]))[0]
    )
    assert " 0 mistakes" in explore.line_in_z(w0=0.6, w1=-1, w2=-1).render()


def test_the_terms_are_listed_by_degree():
    rows = cells(dimension_working(3, 2))[0]
    assert rows[2][1:] == ["x₁², x₁·x₂, x₂²", "3", "C(4, 2) = 6"]


@pytest.mark.parametrize("seed", range(3))
def test_degree_2_is_best_on_few_points_and_more_data_soften_the_climb(seed):
    errors = explore.degree_sweep(seed)[-1]
    assert np.diff(errors[:, :, 2], axis=1).max() < 1e-9
    assert np.diff(errors[:, :, 0], axis=1).max() > 0
    (e_in, e_out, _), _, (_, plenty, _) = errors.mean(axis=-1).transpose(0, 2, 1)
    assert e_in.argmin() == 7 and e_out.argmin() == 2 and e_out[:2].min() > 0.45
    assert [e_out[2], e_out[7], e_in[7]] == pytest.approx([0.2, 0.4, 0], abs=0.025)
    assert plenty[7] - plenty[2] < (e_out[7] - e_out[2]) / 2


@pytest.mark.parametrize("seed", range(2))
def test_looking_at_more_centres_lowers_the_training_error(seed):
    errors = explore.peeks(seed)[-1]
    one, many = errors[:, :, 0].mean(axis=1), errors.min(axis=2).mean(axis=1)
    assert np.all(one < 0.45) and np.all(many < one - 0.05)
    assert [one[1], many[1]] == pytest.approx([0.38, 0.26], abs=0.01)
