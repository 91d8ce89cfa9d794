"""What lecture 24 says that the reader will see."""

import re
from math import sqrt

import numpy as np
import pytest

from mlcore import Table, covariance_terms, datasets, read_table
from tests.lectures.pasting import pasted
from tests.lectures.reading import cells, shows_as_typed
from widgets.explorers import similarity_measures as explore
from widgets.worked.similarity_measures import binary_working, covariance_working, pearson_working


def test_three_measures_give_three_verdicts():
    assert cells(binary_working(datasets.website_trial()))[0] == [
        ["d1", "2", "1", "0", "2", "2/5 = 0.4", "(2 + 1)/5 = 0.6", "2/(2 + 0 + 2) = 0.5"],
        ["d2", "1", "3", "1", "0", "1/5 = 0.2", "(1 + 3)/5 = 0.8", "1/(1 + 1 + 0) = 0.5"],
    ]


def test_shared_zeros_move_all_but_jaccard():
    caption = explore.binary_measures(zeros=1000).render()
    assert "(0.002, 0.998, 0.500)" in caption and "(0.001, 0.999, 0.500)" in caption


def test_the_basketball_and_film_examples():
    weight, age = (covariance_working(datasets.basketball(), 0, j).text for j in (1, 2))
    assert "7009.9/29 = 241.7207" in weight and "0.8972" in weight
    assert "570.8/29 = 19.6828" in age and "(13.6062 × 4.2067), which is 0.3439" in age
    for critic, r in (("Jack Matthews", "0.6628"), ("Lisa Rose", "0.9912")):
        assert pearson_working(datasets.critics(), "Toby", critic).text.endswith(f"{r}.")


def test_units_change_only_the_covariance_and_weight_and_age_are_least_correlated():
    session = explore.scatter_matrix(times=0.01)
    assert "is 2.4172 and the correlation 0.897" in session.render()
    for pair, r in (((0, 2), "0.344"), ((1, 2), "0.294"), ((1, 1), "1.000")):
        session.set(pair=pair)
        assert f"correlation {r}" in session.render()


def test_close_is_not_correlated():
    session = explore.shift_and_stretch()

    def seen(shift, stretch):
        session.set(shift=shift, stretch=stretch)
        return re.search(r"distance is (\S+), .* is (\S+)\.$", session.render()).groups()

    far, near = seen(2, 1), seen(0, -0.25)
    assert float(far[0]) > 2 * float(near[0]) and (far[1], near[1]) == ("1.00", "−1.00")
    assert seen(-1, 2)[1] == "1.00" and seen(0, 0)[1] == "undefined"


def test_squared_distance_splits_into_level_spread_and_pattern():
    for a, b in np.random.default_rng(0).normal(size=(20, 2, 6)):
        t = covariance_terms(a, b)
        u, v = sqrt(t.Saa), sqrt(t.Sbb)
        parts = 6 * (t.mean_a - t.mean_b) ** 2 + (u - v) ** 2 + 2 * u * v * (1 - t.correlation)
        assert parts == pytest.approx(np.sum((a - b) ** 2))


def test_a_students_text_is_shown_as_typed():
    names, ids = ["$$", "a|b", "天氣"], ["$5-$10", "<b>"]
    data = Table.of([[1, 0, 1], [0, 1, 1]], names=names, ids=ids)
    shows_as_typed(binary_working(data), *ids)
    shows_as_typed(covariance_working(data, "$$", "天氣"), *ids, "$$", "天氣", "undefined")
    shows_as_typed(pearson_working(data, *ids), *ids, *names)
    shows_as_typed(explore.binary_measures(data), *ids, *names)
    shows_as_typed(explore.scatter_matrix(data), *names)


def test_words_serve_as_bits_and_empty_rows_have_no_jaccard():
    data = read_table("a,b\nNo,FALSE\nyes,true\nno,false", target=None)
    assert [row[-1].split(" = ")[1] for row in cells(binary_working(data))[0]] == ["undefined", "0"]


def test_long_working_keeps_its_sums():
    data = Table.of(np.arange(2000).reshape(1000, 2))
    assert cells(covariance_working(data))[0][-1][0] == "sum"
    assert len(covariance_working(data).text.splitlines()) < 40


def test_what_cannot_be_worked_or_drawn_is_explained():
    assert "holds '2' in row 1" in binary_working(Table.of([[2, 0], [1, 1]])).reason
    with pytest.raises(ValueError, match="up to 5 and 12"):
        explore.binary_measures(Table.of(np.eye(6))).render()
    with pytest.raises(ValueError, match="can show 2 to 5"):
        explore.scatter_matrix(Table.of(np.eye(6))).render()
    assert "is a target" in pearson_working(Table.of(np.eye(3), [1, 2, 3]), 0, 1).reason


def test_a_pasted_table_needs_no_change_to_the_calls():
    binary, covariance, _ = pasted("24_similarity_measures", "town,a,b\nx,1,2\nx,2,4\ny,3,6")
    assert "it needs 0 or 1" in binary.reason
    assert "cov(a, b) = 4/2 = 2." in covariance.text


def test_chinese_and_initials_serve_as_bits_and_a_target_is_pointed_out():
    working = binary_working(read_table("茶,奶,米,蛋\n是,N,有,是\n否,Y,有,否"))
    assert cells(working)[0][0][1:5] == ["1", "0", "1", "1"]
    assert "蛋 is the target, so it is not compared" in working.text


@pytest.mark.parametrize("shift", [-2, 2])
@pytest.mark.parametrize("stretch", [-2, 2])
def test_every_rating_stays_in_the_picture(shift, stretch):
    session = explore.shift_and_stretch(shift=shift, stretch=stretch)
    session.render()
    with session.canvas.frame(session.draw):
        b = session.canvas.axes[0].lines[-1].get_ydata()
        assert explore.STARS[0] < min(b) and max(b) < explore.STARS[1]


def test_ann_and_bob():
    t = covariance_terms([1, 3, 5], [3, 5, 4])
    assert (t.Sab, t.Saa, t.Sbb, t.covariance, t.correlation) == pytest.approx((2, 8, 2, 1, 0.5))


def test_the_answer_to_the_prediction():
    caption = explore.shift_and_stretch(**explore.NEAR.start).render()
    assert "(2.79, 2.54, 3.04, 2.79, 3.04, 2.79)" in caption and "r is −1.00" in caption
