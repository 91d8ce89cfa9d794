import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, LinearRegression, Ridge

import mlcore as ml

LEARNERS = [ml.linear_regression, ml.ridge, ml.lasso, ml.regression_classifier]


def test_the_learners_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40, 5))
    y, Z = 2 + X @ [1, -2, 0, 0, 0.5] + rng.normal(size=40), ml.with_bias(X)
    assert_allclose(ml.linear_regression(X, y)(X), LinearRegression().fit(X, y).predict(X))
    assert_allclose(ml.ridge(X, y, lam=3).w, Ridge(3, fit_intercept=False).fit(Z, y).coef_)
    free_bias = ml.ridge(X, y, lam=3, penalty=[0, 1, 1, 1, 1, 1])
    assert_allclose(free_bias(X), Ridge(3).fit(X, y).predict(X))
    oracle = Lasso(20 / (2 * 40), fit_intercept=False, tol=1e-12).fit(Z, y)
    assert_allclose(ml.lasso(X, y, lam=20).w, oracle.coef_, atol=1e-8)
    assert_allclose(ml.lasso(X, y, lam=0).w, ml.linear_regression(X, y).w)


def test_normal_equations_by_hand():
    work = ml.normal_equations([0, 1, 2], [1, 1, 4])
    assert work.gram.tolist() == [[3, 3], [3, 5]]
    assert work.moments.tolist() == [6, 9]
    assert_allclose([*work.w, *work.residuals, work.e_in], [0.5, 1.5, 0.5, -1, 0.5, 0.5])
    origin = ml.normal_equations([1, 2], [2, 3], lam=3, bias=False)
    assert_allclose([*origin.gram[0], *origin.moments, *origin.w], [8, 8, 1])


def test_worked_learning_curves():
    """Lin, Machine Learning Foundations, with the exact factor for Gaussian inputs."""
    curves = ml.expected_linear_errors([20, 10, 100, 7], 5)
    assert_allclose([curves.e_in[0], curves.e_same_inputs[0]], [0.7, 1.3])
    assert_allclose(curves.e_out, [1.4538, 2.9333, 1.0643, np.inf], atol=5e-5)


def test_simulation_meets_the_learning_curves():
    theory, runs = ml.expected_linear_errors(20, 5, 2), ml.simulated_linear_errors(20, 5, 2)
    for name, errors in vars(runs).items():
        assert abs(errors.mean() - getattr(theory, name)) < 4 * errors.std() / len(errors) ** 0.5


def test_published_errors_of_regression_as_a_classifier():
    """Abu-Mostafa, Learning From Data: a random line as the target, and N = 100."""
    rng, errors = np.random.default_rng(0), []
    for _ in range(600):
        X = rng.uniform(-1, 1, (602, 2))
        y = ml.sign(ml.with_bias(X) @ np.cross(*ml.with_bias(X[-2:])))
        wrong = ml.regression_classifier(X[:100], y[:100])(X) != y
        errors.append([wrong[:100].mean(), wrong[100:-2].mean()])
    assert_allclose(np.mean(errors, axis=0), [0.039, 0.049], atol=0.005)


@pytest.mark.parametrize("learn", LEARNERS)
def test_hypotheses_pickle_and_match_columns_by_name(learn):
    X = pd.DataFrame({"a": [0, 1, 2, 5], "b": [1, 0, 1, 0]}, index=[3, 1, 0, 2])
    g = pickle.loads(pickle.dumps(learn(X, pd.Series([0, 0, 9, 9]))))
    assert_allclose(g(X[["b", "a"]]), learn(X.to_numpy().tolist(), [0, 0, 9, 9])(X.to_numpy()))


def test_the_classifier_answers_in_the_callers_labels():
    g = ml.regression_classifier([0, 1, 4, 5], ["yes", "yes", "no", "no"])
    assert g([0, 5]).tolist() == ["yes", "no"]


@pytest.mark.parametrize("learn", LEARNERS)
@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([], "empty"),
        ([[1, 2], [3]], "different lengths"),
        ([1, np.nan], "nan"),
        (["a", "b"], "a number is needed"),
        ([1, 2, 3], "2 values for 3 rows"),
    ],
)
def test_bad_input(learn, X, message):
    with pytest.raises(ValueError, match=message):
        learn(X, [0, 1])


def test_the_learning_curves_need_enough_rows():
    with pytest.raises(ValueError, match="N is 5"):
        ml.expected_linear_errors(5, 5)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ml.hat_matrix(np.ones((50_000, 2))),
        lambda: ml.normal_equations(np.ones((2, 20_000)), [1, 2]),
        lambda: ml.simulated_linear_errors(100_000, 20, 0.1),
    ],
)
def test_a_result_too_large_to_hold_is_refused(call):
    with pytest.raises(ValueError, match="the limit is 50,000,000"):
        call()


def test_a_long_simulation_keeps_every_run():
    e_in = ml.simulated_linear_errors(30_000, 1, runs=40).e_in
    assert len(set(e_in)) == 40 and e_in.mean() == pytest.approx(1, abs=0.01)
