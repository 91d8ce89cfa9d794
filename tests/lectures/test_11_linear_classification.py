"""What lecture 11 says that the reader will see."""

from functools import partial

import numpy as np
import pytest

from mlcore import datasets, logistic_regression, one_versus_all, regression_classifier
from tests.lectures.reading import cells
from widgets.explorers import linear_classification as explore
from widgets.worked import linear_classification as worked


def test_only_the_squared_error_blames_the_clearest_point():
    rows = cells(worked.loss_working(worked.four_scores()))[0][:4]
    assert np.array([row[4:] for row in rows], dtype=float).argmax(axis=0).tolist() == [2, 3, 2, 2]


def test_the_cross_entropy_is_an_upper_bound_only_in_base_2():
    margins = np.linspace(-3, 3, 61)
    for scaled in (False, True):
        zero_one, squared, logistic = explore.losses_and_coefficients(margins, scaled)[0]
        assert np.all(squared >= zero_one) and np.all(logistic >= zero_one) == scaled


@pytest.mark.parametrize("scaled", [False, True])
def test_the_smooth_coefficients_are_minus_the_slopes_of_their_errors(scaled):
    (before, coefficients), (after, _) = (
        explore.losses_and_coefficients(np.linspace(-3, 3, 13) + h, scaled) for h in (0, 1e-6)
    )
    assert coefficients[1:] == pytest.approx((before - after)[1:] / 1e-6, abs=1e-4)


def test_stochastic_descent_wins_with_short_steps_and_jitters_with_long_ones():
    batch_won = []
    for seed in range(8):
        best, runs = explore.both_descents(seed)
        (stochastic, batch), (wild, steady) = (
            [run[:, 3] - best[3] for run in runs[explore.ETAS.index(eta)]] for eta in (0.1, 3)
        )
        assert stochastic[500] < 0.03 and batch[-1] > 0.7 * batch[0]
        assert wild[-300:].std() > 10 * stochastic[-300:].std()
        batch_won.append(steady[-1] < wild[-1])
    assert np.mean(batch_won) > 0.5


def test_the_first_update_raises_the_error_and_the_epoch_lowers_it():
    parcels = worked.four_scores()
    start = float(cells(worked.loss_working(parcels))[0][-1][-2])
    rows = cells(worked.sgd_working(parcels, start=[0, 1], eta=0.1))[0]
    assert rows[0][1:5] == ["(1, 0.5)", "0.5", "0.3775", "(0.0378, 1.0189)"]
    assert float(rows[0][-1]) > start > float(rows[-1][-1])


def test_the_two_methods_disagree_about_the_parcel():
    working = worked.multiclass_working(worked.three_sizes(), x=3.5)
    assert "score is small" in working.text and "votes is medium" in working.text
    assert [row[-1] for row in cells(working)[1]].count("medium") == 2


def test_one_versus_all_masks_the_middle_class():
    def lost(centre, seed):
        X, y = explore.three_clouds(centre, seed)
        models = (way(regression_classifier, X, y) for way in explore.WAYS.values())
        return [np.sum(g(X)[y == 1] != 1) for g in models]

    assert np.max([lost((0, 0.7), seed) for seed in range(20)]) == 0
    rest, pairs = np.mean([lost((0, -0.4), seed) for seed in range(20)], axis=0)
    assert rest > 8 and pairs < 0.5


@pytest.mark.parametrize("seed", range(3))
def test_one_versus_one_reads_digits_better(seed):
    y, predicted = explore.digit_trials(seed)
    rest, pairs = np.mean(predicted != y, axis=2).T
    assert np.all(pairs[1:] < rest[1:]) and rest.max() < 0.22


@pytest.mark.parametrize("seed", range(2))
def test_one_versus_all_reads_digits_better_with_logistic_regression(seed):
    digits = datasets.digits()
    order = np.random.default_rng(seed).permutation(len(digits))
    X, y = digits.X[order] / 16, digits.y[order]
    logistic, squared = (
        np.mean(one_versus_all(learn, X[:1000], y[:1000])(X[1000:]) != y[1000:])
        for learn in (
            partial(logistic_regression, eta=1, steps=500),
            partial(regression_classifier, lam=1),
        )
    )
    assert logistic < squared
