"""`mlcore` beside its peers, on the same work, with the results checked to agree."""

import subprocess
import sys
from functools import partial
from statistics import median

import numpy as np
from numpy.polynomial import legendre
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import RidgeCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import mlcore
from tests.benchmarks.timing import header, race, row, surviving


def labelled(N, d, seed):
    """A curved boundary with noise, so that trees grow deep."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(N, d))
    return X, np.where(X[:, 0] + X[:, 1] ** 2 - 1 + rng.normal(0, 0.5, N) > 0, 1, -1)


def report(job, peer, ours, theirs, agreement, least=3):
    (mine, other), results = race(ours, theirs, least=least)
    row(
        job,
        peer,
        f"{other / mine:.3g}x",
        f"{1000 * mine:,.{2 if mine < 0.01 else 0}f}",
        agreement(*results),
    )


def learners(job, N, d, learn, model):
    (X, y), (X_new, y_new) = labelled(N, d, 1), labelled(5000, d, 2)

    def held_out(g, fitted):
        errors = np.mean(g(X_new) != y_new), np.mean(fitted.predict(X_new) != y_new)
        assert abs(errors[0] - errors[1]) < 0.04, errors
        return "held-out error {:.3f} and {:.3f}".format(*errors)

    job = f"{job}, {N:,}×{d}"
    report(job, "scikit-learn", lambda: learn(X, y), lambda: model.fit(X, y), held_out)


def equal(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-6)
    return "equal"


def overfitting(N=120, sigma2=1.0, Qf=20):
    rng, squares = np.random.default_rng(0), 1 / (2 * np.arange(Qf + 1) + 1)
    loops, batches = [], []

    def loop():
        gaps = []
        for _ in range(1000):
            a, x = rng.normal(size=Qf + 1) / np.sqrt(squares.sum()), rng.uniform(-1, 1, N)
            y = legendre.legval(x, a) + rng.normal(0, np.sqrt(sigma2), N)
            e2, e10 = (
                squares @ (np.pad(legendre.legfit(x, y, Q), (0, Qf - Q)) - a) ** 2 for Q in (2, 10)
            )
            gaps.append(e10 - e2)
        loops.append(np.mean(gaps))

    def batch():
        batches.append(mlcore.overfit_measure(N, sigma2, Qf, runs=1000, seed=len(batches)))

    def close(*_):
        assert abs(median(loops) - median(batches)) < 0.04, (median(loops), median(batches))
        return f"means {median(batches):.3f} and {median(loops):.3f}"

    # The measure has a heavy tail, so the two agree only in the median of many means.
    report("1,000 overfitting runs", "a loop of `legfit`", batch, loop, close, least=15)


def leave_one_out(N, d):
    (X, y), lams = labelled(N, d, 3), np.geomspace(1e-3, 1e3, 50)
    model = RidgeCV(lams, fit_intercept=False, store_cv_results=True)
    report(
        f"Leave-one-out, 50 penalties, {N:,}×{d}",
        "`RidgeCV`",
        lambda: mlcore.ridge_leave_one_out(X, y, lams),
        lambda: model.fit(mlcore.with_bias(X), y).cv_results_.mean(axis=0),
        equal,
    )


def neighbours():
    (X, y), (queries, _) = labelled(10_000, 32, 4), labelled(1000, 32, 5)
    report(
        "k-NN, 10,000×32, 1,000 queries",
        "scikit-learn",
        lambda: mlcore.knn(X, y, k=5)(queries),
        lambda: KNeighborsClassifier(5).fit(X, y).predict(queries),
        equal,
    )


def kd_search():
    rng = np.random.default_rng(6)
    X, queries = rng.random((100_000, 2)), rng.random((200, 2))
    tree, brute = mlcore.KDTree(X), mlcore.knn(X, np.zeros(len(X)))

    def examined(found, nearest):
        equal([f.indices for f in found], [n.indices[0] for n in nearest])
        fraction = np.mean([f.examined for f in found]) / len(X)
        return f"equal; {fraction:.3%} of points examined"

    report(
        "k-d search, 100,000 points, 200 queries one by one",
        "its own brute force",
        lambda: [tree.nearest(q) for q in queries],
        lambda: [brute.neighbors([q]) for q in queries],
        examined,
    )


def importing():
    def load(module):
        return subprocess.run([sys.executable, "-c", f"import {module}"], check=True)

    (ours, numpy), _ = race(partial(load, "mlcore"), partial(load, "numpy"), seconds=2)
    row("`import mlcore`", "`import numpy`", f"{numpy / ours:.2g}x", f"{1000 * ours:.0f}", "")


def main(args):
    header("Job", "Against", "Speed", "Our ms", "Results")
    boost = partial(mlcore.adaboost, rounds=50), AdaBoostClassifier(n_estimators=50)
    tree = mlcore.decision_tree, DecisionTreeClassifier(criterion="entropy")
    forest = mlcore.random_forest, RandomForestClassifier()
    for job, *settings in [
        [overfitting],
        [learners, "AdaBoost, 50 rounds", 200, 2, *boost],
        [learners, "AdaBoost, 50 rounds", 20_000, 10, *boost],
        [leave_one_out, 100, 15],
        [leave_one_out, 2000, 50],
        [learners, "A full tree", 2000, 10, *tree],
        [learners, "A full tree", 50_000, 10, *tree],
        [learners, "A forest of 100 trees", 200, 2, *forest],
        [neighbours],
        [kd_search],
        [importing],
    ]:
        with surviving(job.__name__):
            job(*settings)
