"""What lecture 15 says that the reader will see."""

import numpy as np
import pytest

from mlcore import cross_validate, hold_out, optimism_bound
from tests.lectures.reading import cells
from widgets.explorers import validation as explore
from widgets.explorers import validation_digits as digits
from widgets.host.pointer import Pointer
from widgets.worked import validation as worked

SEEDS = range(3)


def test_the_line_wins_on_the_data_and_the_constant_by_leave_one_out():
    data = worked.three_points()
    assert [row[-1] for row in cells(worked.training_errors(data))[0]] == ["1.5556", "0.8889"]
    working = worked.leave_one_out_working(data)
    predictions = [[row[4] for row in table] for table in cells(working)]
    assert predictions == [["3.5", "2", "2.5"], ["5", "2", "7"]]
    assert "10.5/3 = 3.5." in working.text and "36/3 = 12." in working.text


@pytest.mark.parametrize("seed", SEEDS)
def test_validation_is_unbiased_but_unsteady_at_small_K_and_starved_at_large_K(seed):
    e_val, e_minus, e_full = explore.hold_out_errors(seed)
    assert np.allclose(e_val.mean(axis=1), e_minus.mean(axis=1), rtol=0.1)
    low, high = np.quantile(e_val, [0.1, 0.9], axis=1)
    band = high - low
    assert band[0] > 2 * band.min() and band[-1] > 1.2 * band.min()
    assert e_minus[0].mean() < 1.01 * e_full.mean() < 0.75 * e_minus[-1].mean()


def test_folds_disagree_and_a_high_degree_fails_at_the_ends():
    at_an_end, spreads = [], []
    for seed in range(15):
        errors = [fold.error for fold in explore.fold_fits(explore.ROWS, 8, seed)]
        at_an_end.append(np.argmax(errors) in (0, explore.ROWS - 1))
        errors = [fold.error for fold in explore.fold_fits(5, 2, seed)]
        spreads.append(max(errors) / min(errors))
    assert np.mean(at_an_end) > 0.7 and np.median(spreads) > 3


@pytest.mark.parametrize("seed", SEEDS)
def test_the_winner_is_optimistic_within_the_bound_and_a_fresh_test_is_not(seed):
    for K in explore.JUDGES:
        val, test = explore.winners(K, seed)
        assert np.allclose([val[0], *test], explore.TRUTH, atol=0.02) and np.all(np.diff(val) < 0)
        bounds = [optimism_bound(M, K) for M in explore.ENTRANTS[1:]]
        assert np.all(explore.TRUTH - val[1:] < bounds)


def test_the_prescribed_splits_repeat_the_hand_calculation():
    data, constant, line = worked.three_points(), worked.polynomial(0), worked.polynomial(1)
    last = [hold_out(learn, data.X, data.y, K=1, shuffle=False).error for learn in (constant, line)]
    assert last == pytest.approx([0.25, 16])
    errors = cross_validate(constant, data.X, data.y, folds=[[0], [1], [2]])
    assert errors == pytest.approx([6.25, 4, 0.25])


def test_the_figures_show_the_answers_to_the_predictions():
    errors = [fold.error for fold in explore.fold_fits(explore.ROWS, 8, 0)]
    assert np.argmax(errors) in (0, explore.ROWS - 1)
    assert explore.winners(50, 0)[0, explore.ENTRANTS.index(20)] == pytest.approx(0.27, abs=0.01)


def test_on_digits_cross_validation_is_the_better_judge():
    gains, top_left, warned, very_best = [], [], [], []
    for seed in range(8):
        e_in, e_cv, e_test = digits.trials(seed)[0]
        by_in, by_cv, by_test = (digits.winner(judge, seed) for judge in range(3))
        top_left.append(digits.DEGREES[by_in[0]] >= 5 and digits.LAMS[by_in[1]] <= 0.01)
        gains.append(e_test[by_in] - e_test[by_cv])
        warned.append(min(e_cv[-1, 0], e_test[-1, 0]) > e_in[-1, 0] + 0.05)
        very_best.append(by_cv == by_test)
    assert np.mean(np.array(gains) > 0) > 0.6 and np.mean(very_best) < 0.5
    assert np.mean(top_left) > 0.5 and all(warned)


def test_the_keyboard_reaches_every_cell_of_the_grid():
    session = digits.choose_on_digits()
    session.render()
    pointer, reached = Pointer(session), []
    for _ in range(25):
        pointer.enter()
        reached.append(session.values["cell"])
        pointer.skip(1)
    assert reached == list(np.ndindex(5, 5))
    pointer.arrow(right=1, up=0)
    pointer.enter()
    assert session.values["cell"] == (0, 1)  # the same degree, and the next λ
