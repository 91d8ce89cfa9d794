"""What lecture 23 says that the reader will see."""

import re

import numpy as np
import pytest

from mlcore import Table, datasets, knn
from tests.lectures.pasting import pasted
from tests.lectures.reading import cells, shows_as_typed
from widgets import own_table
from widgets.explorers import nearest_neighbors as explore
from widgets.worked.nearest_neighbors import distance_working, knn_working, twenty_athletes


def test_the_worked_examples():
    rows = cells(distance_working([5, 2.5], [2.75, 7.5]))[0]
    assert [row[3] for row in rows] == ["7.25", "5.4829", "5.1475", "5"]
    rows = cells(knn_working(twenty_athletes(), [6.75, 3], k=3))[0]
    assert [(r[0], r[4]) for r in rows[:3]] == [("18", "yes"), ("12", "no"), ("10", "no")]
    raw = cells(knn_working(datasets.salary_age(), [56_000, 35]))[0]
    scaled = cells(knn_working(datasets.salary_age(), [56_000, 35], scale=True))[1]
    assert (raw[0][0], raw[0][3]) == ("6", "102.3914")
    assert (scaled[0][0], scaled[0][3], scaled[7][0]) == ("1", "0.1935", "6")


def test_row_13_owns_the_corner_until_it_is_outvoted():
    session = explore.nearest_rows(query=(9, 9.5))
    assert re.search("row 13,.*prediction is no", session.render())
    session.set(k=3)
    assert "prediction is yes" in session.render()
    data = twenty_athletes()
    corner = np.mgrid[7.5:10:20j, 7:10.5:20j].reshape(2, -1).T
    assert data.X[12].tolist() == [8.25, 8.5] and set(knn(data.X, data.y, k=3)(corner)) == {"yes"}


def test_units_flip_the_answer_until_the_features_are_normalised():
    session = explore.salary_units()
    assert re.search("row 6,.*is yes.*100%", session.render())
    session.set(unit=1000)
    assert re.search("row 1,.*is no", session.render())
    for unit in explore.UNITS:
        session.set(unit=unit, normalise=True)
        assert "(0.41, 0.26). The nearest is row 1, at 0.19" in session.render()


@pytest.mark.parametrize("seed", range(3))
def test_the_best_k_lies_between_and_validation_beats_k_1(seed):
    e_in, e_cv, e_out = explore.k_sweep(True, seed)[0]
    assert e_in[0] == 0 and e_in[-1] > 0.2
    assert min(e_out[0], e_out[-1]) > e_out.min() + 0.04
    assert 0.15 < e_out.min() < 0.25 and 0.24 < e_out[0] < 0.36
    assert e_out[e_cv.argmin()] < e_out[0]


def test_without_flips_k_1_loses_less():
    clean, noisy = (explore.k_sweep(flips, 0)[0][2] for flips in (False, True))
    assert clean[0] - clean.min() < (noisy[0] - noisy.min()) / 2


def test_a_students_text_is_shown_as_typed():
    X, y = [[1, 2000], [2, 1000], [4, 5000]], ["$5-$10", "<b>", "天氣"]
    data = Table.of(X, y, names=["$$", "a|b"])
    shows_as_typed(knn_working(data, [1, 1], k=2, scale=True), "$$", "a|b", *y)
    shows_as_typed(explore.nearest_rows(data), "$$", "a|b", *y)


def test_a_large_table_is_shortened_and_a_numeric_target_averaged():
    X = np.arange(8000.0).reshape(1000, 8)
    working = knn_working(Table.of(X, X[:, 0] + 0.5), X[0], k=2).text
    assert "968 rows further" in working and "which is 4.5" in working


def test_what_cannot_be_worked_or_drawn_is_explained():
    with pytest.raises(ValueError, match="3 feature columns, and this can show 2"):
        explore.nearest_rows(Table.of(np.eye(3), [1, 1, -1])).render()
    with pytest.raises(ValueError, match="needs classes to vote on"):
        explore.nearest_rows(Table.of(np.eye(2), [10.5, 12])).render()
    assert "needs 2 numbers" in knn_working(twenty_athletes(), [1, 2, 3]).reason


def test_a_row_with_a_question_mark_is_the_query_and_does_not_vote():
    table = "a,b,y\n7,7,bad\n7,4,bad\n3,4,good\n1,4,good\n3,7,?"
    working, picture = pasted("23_nearest_neighbors", table)
    assert working.text.endswith("Votes: 1 for bad, 2 for good. The prediction is good.")
    assert "the nearest to (0.33, 1.00)" in picture.render()
    assert knn_working(own_table(table), [3, 7], k=3).text.endswith("The prediction is good.")


def test_ratings_are_not_put_to_a_vote_unannounced():
    data = Table.of([[1], [2], [3]], [5, 1, 3])
    assert 'task="regression"' in knn_working(data, [0], k=3).reason
    assert knn_working(data, [0], k=3, task="regression").text.endswith("which is 3.")


def test_yes_is_a_circle_as_in_part_one():
    session = explore.nearest_rows()
    data = session.values["data"]
    with session.canvas.frame(session.draw):
        (circles,) = [line for line in session.canvas.axes[0].lines if line.get_marker() == "o"]
        assert circles.get_xydata().tolist() == data.X[data.y == "yes"].tolist()


def test_the_answers_to_the_predictions():
    caption = explore.salary_units(**explore.UNIT.start).render()
    assert "row 1, at 6.43, so the prediction is no" in caption
    assert all("row 6, at" in explore.salary_units(unit=unit).render() for unit in (10, 100))
    assert 0.24 < explore.k_sweep(True, 0)[0][2, 0] < 0.35
