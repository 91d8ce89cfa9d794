"""Time and peak memory at lecture size, and at ten and a hundred times that."""

import tracemalloc
from functools import partial

import numpy as np

import mlcore as m
from tests.benchmarks.peers import labelled
from tests.benchmarks.timing import chosen, header, race, row, surviving

LEARNERS = {
    "`pla`, 200 updates": partial(m.pla, max_updates=200),
    "`pocket`, 200 updates": partial(m.pocket, max_updates=200),
    "`linear_regression`": m.linear_regression,
    "`ridge`": m.ridge,
    "`lasso`": m.lasso,
    "`logistic_regression`": m.logistic_regression,
    "`softmax_regression`": m.softmax_regression,
    "`decision_tree`": m.decision_tree,
    "`regression_tree`": m.regression_tree,
    "`bagging`, 10 trees": partial(m.bagging, m.decision_tree, n_models=10),
    "`random_forest`, 10 trees": partial(m.random_forest, n_trees=10),
    "`adaboost`": m.adaboost,
    "`gradient_boosting`": m.gradient_boosting,
    "`knn`": partial(m.knn, k=5, task="classification"),
}


def ratings(N):
    """5N ratings: ten from each user, of 200 items."""
    rng = np.random.default_rng(0)
    R = rng.integers(1, 6, (N // 2, 200)).astype(float)
    return np.where(rng.random(R.shape).argsort() < 10, R, np.nan)


def text(N):
    X, y = labelled(N, 49, 0)
    lines = [
        ",".join([*(f"{v:.4g}" for v in x), "yes" if label > 0 else "no"])
        for x, label in zip(X, y, strict=True)
    ]
    return "\n".join([",".join(f"c{j}" for j in range(50)), *lines])


def jobs():
    """(name, a function from N to the call that is timed)."""
    for name, learn in LEARNERS.items():
        yield f"{name}: learn", lambda N, learn=learn: partial(learn, *labelled(N, 5, 0))
        g = learn(*labelled(200, 5, 0))
        yield f"{name}: predict", lambda N, g=g: partial(g, labelled(N, 5, 1)[0])
    yield (
        "`cross_validate` of `ridge`",
        lambda N: partial(m.cross_validate, m.ridge, *labelled(N, 5, 0), task="regression"),
    )
    yield "`KDTree`: build", lambda N: partial(m.KDTree, labelled(N, 5, 0)[0])
    yield "`user_based`, 5N ratings", lambda N: partial(m.user_based, ratings(N))
    yield "`item_based`, 5N ratings", lambda N: partial(m.item_based, ratings(N))
    yield "`read_table`, 50N cells", lambda N: partial(m.read_table, text(N))


def peak(call):
    tracemalloc.start()
    call()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def main(args):
    header(
        "Job", "ms at N = 200", "Time at 10x", "at 100x", "Memory at 10x", "at 100x", "MB at 100x"
    )
    makers = dict(jobs())
    for name in chosen(makers, args):
        with surviving(name):
            calls = [makers[name](N) for N in (200, 2000, 20_000)]
            calls[0]()  # a first call may import something
            times, _ = race(*calls, seconds=0.1, least=1)
            memory = [peak(call) for call in calls]
            growth = [f"{size / sizes[0]:.3g}x" for sizes in (times, memory) for size in sizes[1:]]
            row(name, f"{1000 * times[0]:.3g}", *growth, f"{memory[2] / 1e6:.1f}")
