"""What lecture 2 says that the reader will see."""

import numpy as np
import pytest

from mlcore import Table, pla_guarantee, pla_steps
from tests.lectures.reading import cells, shows_as_typed
from widgets.explorers import perceptron as explore
from widgets.worked.perceptron import four_points, pla_working

SEEDS = range(20)


def test_the_worked_example_corrects_row_3_twice_and_row_2_on_a_zero():
    visits = cells(pla_working(four_points()))[0]
    assert [(v[0], v[5]) for v in visits if v[6]] == [
        ("1", "0"),
        ("3", "−7"),
        ("2", "0"),
        ("3", "−3"),
    ]
    assert [v[6] for v in visits[-4:]] == [""] * 4


def test_the_sliders_can_solve_the_puzzle():
    assert "0 mistakes" in explore.line_from_weights(w0=0, w1=2, w2=-1.25).render()


def test_mistakes_rise_as_well_as_fall_and_end_at_zero():
    runs = [[s.mistakes for s in pla_steps(*explore.sample(20, 0.05, seed)[:2])] for seed in SEEDS]
    rose = [np.diff(run).max() > 0 for run in runs]
    assert rose[0] and np.mean(rose) > 0.7 and all(run[-1] == 0 for run in runs)


def test_runs_stop_long_before_the_bound_and_the_cosine_often_falls():
    fell = []
    for seed in SEEDS:
        X, y, w_f = explore.sample(100, 0.05, seed)
        W = np.array([step.w for step in pla_steps(X, y)])[1:]
        assert len(W) < pla_guarantee(X, y, w_f).bound / 5
        assert np.all(np.diff(W @ w_f) > 0)
        fell.append(np.any(np.diff(W @ w_f / np.linalg.norm(W, axis=1)) < 0))
    assert fell[0] and np.mean(fell) > 0.7


@pytest.mark.parametrize("seed", range(3))
def test_updates_creep_up_with_N_and_stay_under_the_guarantee(seed):
    counts = explore.update_counts(seed)
    assert np.all(counts.max(axis=(1, 2)) <= 3 / np.square(explore.MARGINS))
    medians = np.median(counts, axis=2)
    assert np.all(medians[:, -1] < 30 * medians[:, 0])
    assert medians[0, -1] > 5 * medians[-1, -1]


def test_on_clean_data_the_pocket_ends_with_pla():
    caption = explore.pocket_against_pla(flipped=0).render()
    assert "makes 0 mistakes" in caption and "which makes 0" in caption


def test_a_table_with_one_label_is_not_told_that_it_has_two():
    assert "Here yes counts as +1.\n" in pla_working(Table.of([1, 2], ["yes", "yes"])).text


def test_a_students_text_is_shown_as_typed():
    data = Table.of([[1, 2], [2, 1]], ["$5-$10", "<b>"], names=["$$", "a|b"])
    shows_as_typed(pla_working(data), "$5-$10", "<b>")
    shows_as_typed(explore.pla_on(data), "$$", "a|b", "$5-$10", "<b>")


def test_a_table_that_cannot_be_drawn_is_told_what_can():
    with pytest.raises(ValueError, match="3 feature columns, and this can show 2"):
        explore.pla_on(Table.of(np.eye(3), [1, 1, -1])).render()


def test_long_working_is_shortened():
    working = pla_working(Table.of([1, 1], [-1, 1])).text
    assert "Shortened from 1,000 rows" in working and len(working.splitlines()) < 40
