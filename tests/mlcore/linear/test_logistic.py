import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, linprog
from scipy.special import expit

import mlcore as ml
from tests.mlcore.linear.oracle import unpenalised


@pytest.fixture
def noisy():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 2))
    return X, ml.sign(X @ [1, -1] + 0.5 + rng.logistic(size=60))


def test_worked_and_extreme_values(noisy):
    X, y = noisy
    assert ml.cross_entropy([0, 0, 0], ml.with_bias(X), y) == pytest.approx(0.6931, abs=5e-5)
    assert ml.cross_entropy([3], [[1]], [-1]) == pytest.approx(3.0486, abs=5e-5)
    assert ml.cross_entropy([800], [[1]], [-1]) == 800
    assert ml.margin_losses(-800).cross_entropy == 800
    s = [-800, -40, -1, 0, 2, 800]
    assert_allclose(ml.theta(s), expit(s))


def test_the_gradient_is_the_slope_for_every_w_of_a_grid(noisy):
    Z, y = ml.with_bias(noisy[0]), noisy[1]
    grid = np.random.default_rng(1).normal(size=(4, 3))
    slopes = [approx_fprime(w, lambda v: ml.cross_entropy(v, Z, y)) for w in grid]
    assert_allclose(ml.cross_entropy_gradient(grid, Z, y), slopes, atol=1e-6)
    assert_allclose(ml.cross_entropy(grid, Z, y), [ml.cross_entropy(w, Z, y) for w in grid])


def test_one_step_by_hand():
    first, second = ml.gradient_descent_steps([2, -1], [1, -1], eta=1, steps=1)
    assert_allclose([first.w, first.pulls, first.gradient], [[0, 0], [0.5, 0.5], [0, -0.75]])
    assert_allclose([second.w, second.margins], [[0, 0.75], [1.5, 0.75]])


def test_descent_reaches_scikit_learns_minimum(noisy):
    X, y = noisy[0], np.where(noisy[1] > 0, "yes", "no")
    oracle = unpenalised(tol=1e-10).fit(X, y)
    g = pickle.loads(pickle.dumps(ml.logistic_regression(X, y, eta=1)))
    assert_allclose(g.probability(X), oracle.predict_proba(X)[:, 1], atol=1e-6)
    assert g(X).tolist() == oracle.predict(X).tolist()
    rough = ml.logistic_regression(X, y, eta=0.02, steps=6000, stochastic=True)
    assert_allclose(rough.w, g.w, atol=0.15)


def test_small_steps_always_descend_and_separable_data_has_no_minimum():
    path = list(ml.gradient_descent_steps([-2, -1, 1, 3], [0, 0, 1, 1], eta=0.5, steps=200))
    assert (np.diff([step.e_in for step in path]) < 0).all()
    assert (np.diff([step.w @ step.w for step in path]) > 0).all()


def test_an_epoch_follows_each_examples_gradient_once(noisy):
    X, y = noisy
    w = np.array([1.0, 2, 3])
    path = list(ml.stochastic_descent_steps(X, y, eta=0.3, steps=119, start=w))
    rows = [step.row for step in path]
    assert sorted(rows[:60]) == sorted(rows[60:]) == list(range(60))
    assert rows[:60] != rows[60:]
    for step in path:
        assert_allclose(step.w, w)
        yz = y[step.row] * np.r_[1, X[step.row]]
        w = w + 0.3 * expit(-w @ yz) * yz


def test_published_stochastic_descent():
    """Abu-Mostafa, Learning From Data: N = 100 and η = 0.01, with 100 runs side by side."""
    rng, runs = np.random.default_rng(0), 100
    Z = ml.with_bias(rng.uniform(-1, 1, (runs, 1102, 2)))
    y = ml.sign(Z @ np.cross(Z[:, -1], Z[:, -2])[..., None])[..., 0]
    w, epochs, moving = np.zeros((runs, 3)), np.zeros(runs), np.ones(runs, dtype=bool)
    while moving.any():
        v, inputs, answers = w[moving], Z[moving, :100, None], y[moving, :100, None]
        for n in rng.permutation(100):
            yz = answers[:, n] * inputs[:, n, 0]
            v += 0.01 * ml.theta(-np.sum(v * yz, axis=1, keepdims=True)) * yz
        moved, w[moving] = np.linalg.norm(v - w[moving], axis=1), v
        epochs += moving
        moving[moving] = moved >= 0.01
    e_out = ml.cross_entropy(w, Z[:, 100:-2], y[:, 100:-2])
    assert abs(epochs.mean() - 343) < 4 * np.hypot(epochs.std() / runs**0.5, 3)
    assert abs(e_out.mean() - 0.100) < 4 * np.hypot(e_out.std() / runs**0.5, 0.001)


@pytest.mark.parametrize("levels", [(1, 2), (50, 70), (1e-9, 2e-9), (1.7e9, 1.7e9 + 60)])
def test_the_default_is_the_minimum_in_any_units(levels):
    g = ml.logistic_regression(np.repeat(levels, 4), [0, 0, 0, 1, 0, 1, 1, 1])
    assert_allclose(g.probability(levels), [0.25, 0.75], atol=1e-6)
    assert g.stopped == "at the minimum"
    assert g.w[1] * (levels[1] - levels[0]) == pytest.approx(np.log(9))


def test_dependent_columns_and_a_far_point_leave_the_minimum_alone(noisy):
    X, y = noisy
    oracle = unpenalised(tol=1e-10).fit(X, y).predict_proba(X)[:, 1]
    more = np.column_stack([X * [1e6, 1e-6], X[:, 0], X.sum(axis=1), 0 * y, 0 * y + 7])
    assert_allclose(ml.logistic_regression(more, y).probability(more), oracle, atol=1e-6)
    far = ml.logistic_regression([*X, [1e6, 0]], [*y, 1])
    assert_allclose(far.probability(X), oracle, atol=1e-6)
    assert far.stopped == "at the minimum"


@pytest.mark.parametrize("far", [1e10, 1e15])
def test_a_value_that_would_hide_the_other_rows_is_refused(noisy, far):
    with pytest.raises(ValueError, match="extreme values"):
        ml.logistic_regression([*noisy[0], [far, 0]], [*noisy[1], 1])


def test_dependent_columns_in_any_units_do_not_break_a_tie():
    X = np.array([[0, 0, 0], [0, 0, 0], [1, 1, 0], [1, 1, 0], [0, 0, 1]]) * [1e-5, 1e5, 1]
    g = ml.logistic_regression(X, [0, 1, 0, 1, 1])
    assert_allclose(g.probability(X), [0.5, 0.5, 0.5, 0.5, 1], atol=1e-6)


def test_separable_data_end_with_every_row_right():
    rng = np.random.default_rng(0)
    income = rng.lognormal(10, 1, 1000)
    for X, y in [
        (range(40, 90, 5), ["fail"] * 5 + ["pass"] * 5),
        (income, income > np.quantile(income, 0.7)),
        (rng.normal(size=(30, 5000)), rng.integers(0, 2, 30)),
        ([1, 2], ["no", "no"]),
    ]:
        g = ml.logistic_regression(X, y)
        assert g(X).tolist() == list(y) and "are separable" in repr(g)


def test_partly_separable_data_get_the_limiting_probabilities():
    g = ml.logistic_regression([1, 2, 3, 3, 3, 4, 5], [0, 0, 0, 1, 1, 1, 1])
    assert_allclose(g.probability([1, 2, 3, 4, 5]), [0, 0, 2 / 3, 1, 1], atol=1e-6)
    assert "partly separable" in g.stopped


def test_the_reason_for_stopping_agrees_with_a_linear_programme():
    """There is no minimum just when some w has no negative margin and a positive one."""
    rng = np.random.default_rng(0)
    for _ in range(300):
        shape = rng.integers(3, 16), rng.integers(1, 4)
        X = rng.integers(0, 3, shape) if rng.random() < 0.5 else rng.standard_cauchy(shape)
        y = np.r_[-1, 1, rng.choice([-1, 1], len(X) - 2)]
        A, zeros = y[:, None] * ml.with_bias(X), np.zeros(len(y))
        some = -linprog(-A.sum(axis=0), -A, zeros, bounds=(-1, 1)).fun > 1e-7
        every = linprog(0 * A[0], -A, zeros - 1, bounds=(None, None)).success
        g = ml.logistic_regression(X, y)
        assert ("are separable" if every else "partly" if some else "at the minimum") in g.stopped
        assert every or abs(ml.cross_entropy_gradient(g.w, ml.with_bias(X), y)).max() < 1e-7


@pytest.mark.parametrize("stochastic", [False, True])
def test_given_steps_are_taken_exactly_and_divergence_is_reported(stochastic):
    X, y = np.arange(40, 90, 5), [-1] * 5 + [1] * 5
    run = ml.stochastic_descent_steps if stochastic else ml.gradient_descent_steps
    with pytest.warns(UserWarning, match="diverged"):
        g = ml.logistic_regression(X, y, eta=0.1, steps=1000, stochastic=stochastic)
    assert g.w.tolist() == list(run(X, y, eta=0.1, steps=1000))[-1].w.tolist()
    assert "diverged" in repr(g)
    calm = ml.logistic_regression(X / 50, y, eta=0.1, steps=50, stochastic=stochastic)
    assert calm.stopped.startswith("after step 50")


def test_cyclic_order_takes_the_rows_in_turn():
    X, y = [2, -1, -2], [1, -1, -1]
    path = list(ml.stochastic_descent_steps(X, y, eta=1, steps=4, order="cyclic"))
    assert [step.row for step in path] == [0, 1, 2, 0, 1]
    assert_allclose([path[0].gradient, path[1].w], [[-0.5, -1], [0.5, 1]])
    g = ml.logistic_regression(X, y, eta=1, steps=1, stochastic=True, order="cyclic")
    assert_allclose(g.w, [0.5, 1])


def test_which_losses_bound_the_zero_one_error():
    losses = ml.margin_losses(np.arange(-30, 31) / 10)
    assert (losses.squared >= losses.zero_one).all()
    assert (losses.scaled_cross_entropy >= losses.zero_one).all()
    assert (losses.cross_entropy < losses.zero_one).any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.logistic_regression([1, 2, 3], [1, 2, 3]), "3 different labels"),
        (lambda: ml.logistic_regression([1, np.nan], [0, 1]), "nan"),
        (lambda: ml.logistic_regression([1, 2], [0, 1], order="best"), "'best'"),
        (lambda: ml.logistic_regression(np.eye(2001), np.arange(2001) % 2), "the limit"),
        (lambda: ml.gradient_descent_steps([1, 2], [0, 1], eta=0), "eta is 0"),
        (lambda: ml.gradient_descent_steps([1, 2], [0, 1], start=[1]), "it needs 2"),
        (lambda: ml.stochastic_descent_steps([1, 2], [0, 1], steps=-1), "steps is -1"),
        (lambda: ml.cross_entropy([1], [1, 2], [0, 1]), "y holds 0"),
        (lambda: ml.cross_entropy([1, 1], [1, 2], [1, 1]), "a column for each weight"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
