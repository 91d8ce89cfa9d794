"""Random forests: bagged trees that choose among a random few of the features."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import isqrt

import numpy as np

from mlcore.ensembles.bagging import Ensemble, bootstrap_samples
from mlcore.inputs import Array, Data, labels, matrix, one_of, whole
from mlcore.tasks import are_classes
from mlcore.trees.decision_trees import Tree
from mlcore.trees.id3 import Training
from mlcore.trees.impurity import Criterion


def subspace_samples(d: int, n_features: int, n_samples: int = 1, *, seed: int = 0) -> Array:
    """n_samples by n_features column positions, drawn without replacement, each sample sorted."""
    d, rng = whole("d", d, 1), np.random.default_rng([whole("seed", seed), 1])
    shuffled = rng.random((whole("n_samples", n_samples, 1), d)).argsort()
    return np.sort(shuffled[:, : whole("n_features", n_features, 1, d)])


def draw_features(features: Array, m: int, rng: np.random.Generator) -> Iterator[list[int]]:
    """Offer a node m of the features at random. If none of them can split it, offer m others."""
    shuffled = features[rng.random(len(features)).argsort()]  # sorted by random numbers
    for start in range(0, len(features), m):
        yield shuffled[start : start + m].tolist()


def grow_trees(data: Training, samples: Array, subspaces: Data, m: int, seed: int) -> list[Tree]:
    """Tree t learns from the rows samples[t], and may use the features subspaces[t]."""
    rng = np.random.default_rng([seed, 2])  # the 2 keeps these draws apart from the bootstrap's
    trees = []
    for rows, features in zip(samples, subspaces, strict=True):
        offer = partial(draw_features, features, m, rng)  # ID3 calls this at every node
        trees.append(Tree.grow(replace(data, offer=offer), rows))
    return trees


class Forest(Ensemble):
    """An ensemble of trees that share one encoding, so new data is read only once."""

    def _answers(self, X: Data) -> Iterator[Array]:
        x = self.models[0].data.encoding(X)
        return (tree.answers(x) for tree in self.models)


def random_forest(
    X: Data,
    y: Data,
    *,
    n_trees: int = 100,
    n_features: int | None = None,
    subspace: str = "split",
    task: str = "auto",
    max_depth: int | None = None,
    min_leaf: int = 1,
    names: Data = None,
    seed: int = 0,
) -> Forest:
    """Bag trees that see `n_features` columns (⌊√d⌋), drawn for each "split" or each "tree"."""
    one_of("subspace", subspace, ["split", "tree"])
    vote, y = are_classes(y, task), labels(y, len(matrix(X))).copy()
    classes, t = np.unique(y, return_inverse=True) if vote else (None, y)
    rule = Criterion("gini" if vote else "variance", ddof=0)
    data = Training.of(X, t, rule, max_depth, min_leaf, names)
    (d, N), T = data.x.shape, whole("n_trees", n_trees, 1)
    m = isqrt(d) if n_features is None else whole("n_features", n_features, 1, d)
    samples = bootstrap_samples(N, T, seed=seed)
    subspaces = subspace_samples(d, m, T, seed=seed) if subspace == "tree" else [np.arange(d)] * T
    trees = tuple(grow_trees(replace(data, classes=classes), samples, subspaces, m, int(seed)))
    return Forest(trees, tuple(samples), classes, data.encoding.columns, matrix(X).copy(), y)
