import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Perceptron

from mlcore import flip_labels, pla, pla_guarantee, pla_steps, pocket, random_line, separable
from mlcore.linear.hypotheses import sign, with_bias


def test_worked_run_and_its_bound():
    X, y = [[2, 1], [-1, 3]], [1, -1]
    assert [s.w.tolist() for s in pla_steps(X, y)] == [[0, 0, 0], [1, 2, 1], [0, 3, -2]]
    assert pla_guarantee(X, y, [0, 4, 1]).bound == pytest.approx(187)


def test_a_learning_rate_and_a_start():
    X, y = [[2, 1], [-1, 3]], [1, -1]
    assert pla(X, y, eta=0.5).w.tolist() == [0, 1.5, -1]
    assert pla(X, y, eta=0.5, start=[1, 1, 1]).w.tolist() == [0.5, 1.5, -0.5]


def test_stops_at_the_cap_when_no_line_separates():
    g = pla([1, 1], [-1, 1], max_updates=50)
    assert (g.converged, g.updates) == (False, 50)


@pytest.mark.parametrize("order", ["cyclic", "random"])
def test_the_convergence_theorem(order):
    for seed in range(40):
        w_f = random_line(seed=seed)
        X, y = separable(30, w_f, margin=0.03, seed=seed)
        promise = pla_guarantee(X, y, w_f)
        steps = list(pla_steps(X, y, order=order, seed=seed))
        assert promise.rho >= 0.03 and steps[-1].mistakes == 0 and steps[-1].t <= promise.bound
        for s in steps:
            assert w_f @ s.w >= s.t * promise.rho - 1e-9
            assert s.w @ s.w <= s.t * promise.R**2 + 1e-9


def test_cyclic_order_agrees_with_scikit_learn():
    for seed in range(10):
        X, y = separable(25, random_line(seed=seed, spread=0.3), margin=0.05, seed=seed)
        theirs = Perceptron(shuffle=False, tol=None, max_iter=300).fit(X, y)
        assert pla(X, y).w == pytest.approx([*theirs.intercept_, *theirs.coef_[0]])


@pytest.mark.parametrize(
    ("N", "runs", "updates", "disagreement"),
    [(10, 1000, (9.6, 2.5), (0.108, 0.012)), (100, 300, (120, 45), (0.0136, 0.002))],
)
def test_abu_mostafas_experiment(N, runs, updates, disagreement):
    counts, gaps = [], []
    fresh = np.random.default_rng(0).uniform(-1, 1, (5000, 2))
    for seed in range(runs):
        w_f = random_line(seed=seed)
        g = pla(*separable(N, w_f, seed=seed), order="random", seed=seed)
        counts.append(g.updates)
        gaps.append(np.mean(g(fresh) != sign(with_bias(fresh) @ w_f)))
    assert np.mean(counts) == pytest.approx(updates[0], abs=updates[1])
    assert np.mean(gaps) == pytest.approx(disagreement[0], abs=disagreement[1])


def test_the_pocket_keeps_the_best_weights_it_saw():
    X, y = separable(100, [0, 1, -1])
    y = flip_labels(y, 10)
    seen = [s.mistakes for s in pla_steps(X, y, order="random", max_updates=300)]
    g = pocket(X, y, max_updates=300)
    assert np.sum(g(X) != y) == min(seen) < seen[-1]
    assert g.updates == seen.index(min(seen))


def test_text_labels_named_columns_and_pickling():
    X = pd.DataFrame({"a": [2, -1, 3], "b": [1, 3, 0]}, index=[7, 2, 5])
    g = pickle.loads(pickle.dumps(pla(X, ["yes", "no", "yes"])))
    assert g(X[["b", "a"]]).tolist() == ["yes", "no", "yes"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pla([], []), "empty"),
        (lambda: pla([[1, 2], [3]], [1, -1]), "different lengths"),
        (lambda: pla([1, np.nan], [1, -1]), "nan"),
        (lambda: pla([1, 2, 3], [0, 1, 2]), "3 different labels"),
        (lambda: pla([1, 2], [1, -1], order="best"), "'best'"),
        (lambda: pocket([1, 2], [1, -1], start=[1]), "needs 2"),
        (lambda: pla_guarantee([1, 2], [1, -1], [0, 1]), "separate"),
        (lambda: flip_labels([0, 1], 1), "holds 0"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
