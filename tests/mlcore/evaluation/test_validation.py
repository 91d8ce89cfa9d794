import pickle
import weakref
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import brentq
from scipy.stats import binom
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score

import mlcore as ml


def degree(Q):
    return partial(ml.with_polynomial, ml.linear_regression, Q=Q)


def noise(N, d):
    rng = np.random.default_rng(0)
    return rng.normal(size=(N, d)), rng.normal(size=N)


def test_splits_use_every_row_once_and_follow_the_seed():
    folds = ml.fold_rows(23, folds=5)
    assert sorted(np.concatenate(folds)) == list(range(23))
    assert {len(rows) for rows in folds} == {4, 5}
    assert np.concatenate(ml.fold_rows(4, folds=4)).tolist() == [0, 1, 2, 3]
    train, held_out = ml.hold_out_rows(50)
    assert (len(held_out), sorted([*train, *held_out])) == (10, list(range(50)))
    assert list(ml.hold_out_rows(50)[1]) == list(held_out) != list(ml.hold_out_rows(50, seed=1)[1])


def test_fold_errors_agree_with_scikit_learn():
    X, y = noise(23, 2)
    splits = [(fold.train, fold.held_out) for fold in ml.fold_steps(ml.ridge, X, y, folds=5)]
    assert all(sorted([*train, *held_out]) == list(range(23)) for train, held_out in splits)
    scores = cross_val_score(LinearRegression(), X, y, cv=splits, scoring="neg_mean_squared_error")
    assert_allclose(ml.cross_validate(ml.linear_regression, X, y, folds=5), -scores)


def test_published_tie_between_a_constant_and_a_line():
    """Abu-Mostafa, Learning From Data: the points (-1, 0), (ρ, 1) and (1, 0)."""

    def gap(rho):
        constant, line = (ml.leave_one_out(degree(Q), [-1, rho, 1], [0, 1, 0]) for Q in (0, 1))
        return constant.mean() - line.mean()

    assert brentq(gap, 2, 10) == pytest.approx(4.33566, abs=5e-6)


@pytest.mark.parametrize("kind", [list, pd.DataFrame])
def test_mixed_columns_reach_the_learner_as_they_were(kind):
    X = kind([["a", 1.5], ["b", 2.5], ["c", 3.5], ["d", 4.5]])

    def learn(seen, y):
        assert isinstance(seen, pd.DataFrame) == (kind is pd.DataFrame)
        assert np.asarray(seen)[:, 1].sum() < 12
        assert np.asarray(seen)[:, 0].tolist() == y.tolist()
        return lambda new: np.asarray(new)[:, 0]

    y = pd.Series(list("abcd"), index=[3, 2, 1, 0])
    assert ml.cross_validate(learn, X, y, folds=2, error=ml.zero_one_error).tolist() == [0, 0]


def own_classifier(X, y):
    g = ml.linear_regression(X, y)
    return lambda new: ml.sign(g(new))


def own_median(X, y):
    return lambda new: np.full(len(new), np.median(y))


@pytest.mark.parametrize(
    ("learn", "levels", "error"),
    [
        (ml.regression_classifier, [-1, 1], ml.zero_one_error),
        (ml.regression_classifier, ["no", "yes"], ml.zero_one_error),
        (own_classifier, [-1, 1], ml.zero_one_error),
        (partial(ml.with_polynomial, ml.decision_tree), [0, 3, 7], ml.zero_one_error),
        (ml.prepared(ml.decision_tree), [0, 3, 7], ml.zero_one_error),
        (ml.linear_regression, [-1, 1], ml.squared_error),
        (ml.prepared(ml.regression_tree), [-1, 1], ml.squared_error),
        (ml.linear_regression, [0, 3, 7], ml.squared_error),
        (own_median, [0, 3, 7.5], ml.squared_error),
    ],
)
def test_the_default_error_suits_the_hypothesis(learn, levels, error):
    X, y = noise(18, 2)[0], np.resize(levels, 18)
    wanted = ml.cross_validate(learn, X, y, folds=3, error=error)
    assert wanted.any()
    assert_allclose(ml.cross_validate(learn, X, y, folds=3), wanted)
    assert ml.select_model({0: learn}, X, y, folds=3).errors[0] == pytest.approx(wanted.mean())
    assert ml.hold_out(learn, X, y).error == ml.hold_out(learn, X, y, error=error).error


def test_a_regression_that_saw_only_one_value_is_no_classifier():
    assert_allclose(ml.leave_one_out(degree(0), [1, 2, 4], [3, 0, 0]), [9, 2.25, 2.25])


def test_folds_in_order_and_given_rows():
    X, y = noise(23, 2)
    theirs = -cross_val_score(LinearRegression(), X, y, cv=5, scoring="neg_mean_squared_error")
    learn, given = ml.linear_regression, [range(5), [5, 6, 7, 8, 9]]
    assert_allclose(ml.cross_validate(learn, X, y, folds=5, shuffle=False), theirs)
    assert_allclose(ml.cross_validate(learn, X, y, folds=given), theirs[:2])
    assert ml.hold_out(learn, X, y, rows=range(5)).error == pytest.approx(theirs[0])
    assert ml.hold_out(learn, X, y, K=4, shuffle=False).held_out.tolist() == [19, 20, 21, 22]
    for settings, wanted in [
        ({"folds": 5, "shuffle": False}, theirs.mean()),
        ({"K": 4, "shuffle": False}, theirs[-1]),
        ({"folds": given}, theirs[:2].mean()),
    ]:
        assert ml.select_model({0: learn}, X, y, **settings).errors[0] == pytest.approx(wanted)


@pytest.mark.parametrize("select", [False, True])
def test_no_fold_is_kept_after_its_turn_and_none_is_learned_twice(select):
    alive, counts = weakref.WeakSet(), []

    def learn(X, y):
        counts.append(len(alive))
        alive.add(g := ml.ridge(X, y))
        return g

    if select:
        ml.select_model({0: learn}, *noise(50, 2), folds=50)
    else:
        ml.leave_one_out(learn, *noise(50, 2))
    assert max(counts) <= 1 and len(counts) == 50 + select


def test_selection_does_not_compare_mistakes_with_squared_errors():
    X, y = noise(18, 2)[0], np.resize([-1, 1], 18)
    candidates = {"labels": ml.regression_classifier, "numbers": ml.ridge}
    with pytest.raises(ValueError, match="one measure"):
        ml.select_model(candidates, X, y)
    assert ml.select_model(candidates, X, y, error=ml.squared_error).best == "numbers"


def test_selection_takes_the_simplest_exact_model_and_learns_it_again_from_every_row():
    x = np.linspace(-1, 1, 20)
    chosen = ml.select_model({Q: degree(Q) for Q in range(6)}, x, x**2)
    assert chosen.best == 2
    assert chosen.errors[1] == pytest.approx(ml.cross_validate(degree(1), x, x**2).mean())
    X, y = noise(20, 2)
    chosen = pickle.loads(pickle.dumps(ml.select_model({"ridge": ml.ridge}, X, y, K=7, seed=3)))
    assert chosen.errors == {"ridge": ml.hold_out(ml.ridge, X, y, K=7, seed=3).error}
    assert_allclose(chosen(X), ml.ridge(X, y)(X))


@pytest.mark.parametrize(("M", "K"), [(1, 10), (2, 10), (50, 30), (1000, 100)])
def test_the_optimism_bound_holds_and_is_not_far_off(M, K):
    least = np.sum(binom.sf(np.arange(K), K, 0.5) ** M) / K  # the exact mean of the best score
    assert ml.optimism_bound(M, K) / 3 - 1e-12 <= 0.5 - least <= ml.optimism_bound(M, K) + 1e-12


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.fold_steps(ml.ridge, [1, 2, 3], [1, 2, 3]), "folds is 10.*from 2 to 3"),
        (lambda: ml.cross_validate(ml.ridge, [1, 2, 3], [1, 2]), "2 values for 3 rows"),
        (lambda: ml.hold_out(ml.ridge, [1, 2], [1, 2], K=2), "K is 2"),
        (lambda: ml.hold_out(ml.ridge, [1, 2], [1, 2], K=1, rows=[0]), "one of them"),
        (lambda: ml.hold_out(ml.ridge, [1, 2], [1, 2], rows=[2]), "from 0 to 1"),
        (lambda: ml.hold_out(ml.ridge, [1, 2], [1, 2], rows=[0, 1]), "leave some"),
        (lambda: ml.hold_out(ml.ridge, [1, 2, 3], [1, 2, 3], rows=[0, 0]), "once"),
        (lambda: ml.cross_validate(ml.ridge, [1, 2], [1, 2], folds=[0, 1]), "a fold is 0"),
        (lambda: ml.leave_one_out(ml.ridge, [1], [1]), "number of rows is 1"),
        (lambda: ml.select_model([ml.ridge], [1, 2], [1, 2]), "name: learner"),
        (lambda: ml.ridge_leave_one_out([1, 2], [1, 2], [-1]), "lams is -1"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_K_is_never_taken_for_a_number_of_folds():
    with pytest.raises(TypeError, match="'K'"):
        ml.cross_validate(ml.ridge, range(10), range(10), K=5)
