"""What lecture 9 says that the reader will see."""

import numpy as np
import pytest

from mlcore import Table, expected_linear_errors, hat_matrix, regression_classifier, with_bias
from tests.lectures.reading import cells, shows_as_typed
from widgets import own_table
from widgets.explorers import linear_regression as explore
from widgets.explorers import linear_regression_projection as geometry
from widgets.worked.linear_regression import four_shops, regression_working


def test_the_best_line_touches_no_shop_and_the_sliders_reach_it():
    assert [row[3] for row in cells(regression_working(four_shops()))[2]] == [
        "0.1",
        "0.7",
        "−1.7",
        "0.9",
    ]
    assert "= 1.050" in explore.line_by_hand(w0=0.9, w1=1.4).render()


def test_the_shortest_residual_is_perpendicular_to_the_columns():
    assert (
        "3.2, and its inner product with the column (1, 2) is 0."
        in geometry.project_on_a_line(w=1.4).render()
    )
    assert "two columns are (0, 0)" in geometry.project_on_a_plane(w0=0.9, w1=1.4).render()
    across, up = geometry.on_page(geometry.BEST.residuals)
    assert across == pytest.approx(0, abs=1e-9) and up**2 == pytest.approx(4.2)


def test_the_numbers_for_the_shops():
    X = four_shops().X
    assert hat_matrix(with_bias(X))[0] == pytest.approx([0.7, 0.4, 0.1, -0.2])
    assert regression_classifier(X, [-1, 1, -1, 1]).w == pytest.approx([-0.6, 0.4])
    law = expected_linear_errors(4, 1, 2.1)
    assert (law.e_in, law.e_same_inputs) == pytest.approx((1.05, 3.15))


def test_the_far_point_has_most_leverage():
    leverage = np.diag(hat_matrix(with_bias(np.array(explore.SIX)[:, :1])))
    assert leverage.argmax() == 5 and leverage[5] > 4 * leverage[2]


@pytest.mark.parametrize("seed", range(2))
def test_the_training_error_rises_and_all_three_follow_theory(seed):
    for d, measured in zip(explore.FEATURES, explore.mean_errors(seed), strict=True):
        law = expected_linear_errors(explore.SIZES, d)
        assert pytest.approx(np.array([law.e_in, law.e_same_inputs, law.e_out]), 0.12) == measured.T
        assert measured[0, 0] < measured[-1, 0] and measured[0, 2] > measured[-1, 2]


def test_far_correct_points_spoil_the_classifier():
    def mistakes(distance, seed):
        X, y = explore.far_group(distance, seed)
        return np.sum(regression_classifier(X, y)(X) != y)

    extra = np.array([mistakes(6, seed) - mistakes(0, seed) for seed in range(30)])
    assert extra[0] > 0 and np.mean(extra > 0) > 0.85 and extra.mean() > 5


def test_a_students_text_is_shown_as_typed():
    data = Table.of([1, 2, 4], [2, 1, 5], names=["$5-$10"], target="<b>", ids=["天氣", "b", "c"])
    shows_as_typed(regression_working(data), "$5-$10", "天氣")
    shows_as_typed(explore.regression_on(data), "$5-$10", "<b>", "天氣")


def test_awkward_tables_are_explained():
    assert "no inverse" in regression_working(Table.of([2, 2], [1, 3])).text
    large_units = Table.of([[1e12, 1e-4], [3e12, 5e-4], [4e12, 2e-4], [7e12, 3e-4]], [1, 3, 2, 5])
    assert "no inverse" not in regression_working(large_units).text
    wide = Table.of(np.random.default_rng(0).normal(size=(500, 20)), np.arange(500))
    assert "Shortened from 500 rows" in regression_working(wide).text
    with pytest.raises(ValueError, match="20 feature columns, and this can show 1"):
        explore.regression_on(wide).render()
    assert (
        "is text, and this needs numbers" in regression_working(Table.of([1, 2], ["a", "b"])).reason
    )


def test_a_pasted_table_gets_its_working_or_a_message():
    assert cells(regression_working(own_table("x,y\n0,1\n2,5\n7,?")))[-1][0][-1] == "15"
    assert "is text" in regression_working(own_table("x,y\n0,low\n2,high")).reason
