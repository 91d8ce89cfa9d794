"""What lecture 2 says that the reader will see."""

import numpy as np
import pytest
from scipy.optimize import linprog

from mlcore import Table, pla_guarantee, pla_steps, with_bias
from tests.lectures.reading import cells, shows_as_typed
from tests.sweep import click
from widgets import own_table
from widgets.explorers import perceptron as explore
from widgets.explorers.perceptron_points import pla_on_your_points, separable_by_a_line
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


def test_the_prediction_shows_a_run_whose_mistakes_rose():
    caption = explore.pla_updates(**explore.MISTAKES.start).render()
    assert "PLA stops" in caption and "rose at 0" not in caption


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
    assert 1 < medians[2, -1] / medians[2, 0] < 10  # the prediction's case
    assert medians[0, -1] > 5 * medians[-1, -1]


def test_on_clean_data_the_pocket_ends_with_pla():
    caption = explore.pocket_against_pla(flipped=0).render()
    assert "makes 0 mistakes" in caption and "which makes 0" in caption


def test_a_table_with_one_label_is_not_told_that_it_has_two():
    assert "yes, which counts as +1." in pla_working(Table.of([1, 2], ["yes", "yes"])).text
    assert "no, which counts as −1." in pla_working(Table.of([1, 2], ["no", "no"])).text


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


def test_flipping_a_surrounded_point_keeps_pla_from_stopping():
    session = pla_on_your_points()
    assert "PLA stops" in session.render()
    click(session, "y", 3 / 7)
    assert "will never stop" in session.render()
    click(session, "y", 3 / 7)
    assert "PLA stops" in session.render()


def test_the_presets_do_what_their_names_say():
    flipped, narrow = (
        pla_on_your_points(**p).render() for p in pla_on_your_points.presets.values()
    )
    assert "will never stop" in flipped
    assert "PLA stops" in narrow and int(narrow.split()[1]) > 30


def test_a_slow_run_is_not_called_endless():
    X = [(3, 3), (3, 3.5), (3, 2), (3, 1), (3.25, 3), (3.25, 3.5), (3.25, 2), (3.25, 1)]
    assert "needs more updates" in pla_on_your_points(X=X).render()


def test_the_verdict_on_separability_agrees_with_a_linear_programme():
    rng = np.random.default_rng(0)
    for _ in range(300):
        N = rng.integers(2, 8)
        X, y = rng.integers(0, 4, (N, 2)) / 4, rng.choice([-1, 1], N)
        A = y[:, None] * with_bias(X)
        exists = linprog(np.zeros(3), -A, -np.ones(N), bounds=(None, None)).success
        assert separable_by_a_line(X, y) == exists


def test_a_pasted_table_gets_its_working_or_a_message():
    working = pla_working(own_table("a,b,y\n3,3,+\n4,3,+\n1,1,-\n0,0,?"))
    assert "w = (−3, 1, 1)" in working.text and cells(working)[-1][0][-2:] == ["−3", "-"]
    assert "3 classes" in pla_working(own_table("a,y\n5,p\n2,q\n3,r")).reason
