"""Lab 7. `best_split` and `predict` are given to the student."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcore.inputs import Array
from widgets.labkit.trees import best_split, predict

Model = Callable[[Array], Array]


def bootstrap_samples(N: int, T: int, rng: np.random.Generator) -> Array:
    return rng.integers(N, size=(T, N))


def vote(labels: Array) -> Any:
    classes, counts = np.unique(labels, return_counts=True)
    return classes[np.argmax(counts)]


def bagging(learn_one: Callable[..., Model], X: Array, y: Array, samples: Array) -> Model:
    models = [learn_one(X[rows], y[rows]) for rows in samples]

    def g(X_new: Array) -> Array:
        predictions = np.array([model(X_new) for model in models])
        return np.array([vote(column) for column in predictions.T])

    return g


def oob_error(predictions: Array, samples: Array, y: Array) -> float:
    wrong = []
    for n in range(len(y)):
        voters = [t for t in range(len(samples)) if n not in samples[t]]
        if voters:
            wrong.append(vote(predictions[voters, n]) != y[n])
    return float(np.mean(wrong))


def draw_features(X: Array, m: int, rng: np.random.Generator) -> Array:
    useful = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    return rng.permutation(useful)[:m]


def random_tree(X: Array, y: Array, m: int, rng: np.random.Generator) -> dict[str, Any]:
    features = draw_features(X, m, rng)
    if len(set(y)) == 1 or len(features) == 0:
        return {"answer": vote(y)}
    j, threshold = best_split(X, y, features)
    left = X[:, j] <= threshold
    return {
        "answer": vote(y),
        "feature": j,
        "threshold": threshold,
        "left": random_tree(X[left], y[left], m, rng),
        "right": random_tree(X[~left], y[~left], m, rng),
    }


def learn(X: Array, y: Array, T: int = 25, m: int = 2, seed: int = 0) -> Model:
    rng = np.random.default_rng(seed)

    def learn_one(X_sample: Array, y_sample: Array) -> Model:
        tree = random_tree(X_sample, y_sample, m, rng)
        return lambda X_new: predict(tree, X_new)

    return bagging(learn_one, X, y, bootstrap_samples(len(y), T, rng))
