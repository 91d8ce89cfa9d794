"""Random forests: bagged trees that choose among a random few of the columns."""

from collections.abc import Iterator
from math import isqrt

import numpy as np

from mlcore.ensembles.bagging import Ensemble, bootstrap_samples, subspace_samples
from mlcore.inputs import Array, Data, labels, matrix, one_of, whole
from mlcore.tasks import are_classes
from mlcore.trees.id3 import Offer, Task
from mlcore.trees.impurity import Criterion
from mlcore.trees.tree import Tree


class Forest(Ensemble):
    """An ensemble of trees that share one encoding, so new data is read only once."""

    def _answers(self, X: Data) -> Iterator[Array]:
        x = self.models[0].task.encoding(X)
        return (tree.values(x) for tree in self.models)


def _fresh_columns(d: int, m: int, seed: int) -> Offer:
    def shuffles() -> Iterator[list[int]]:
        rng = np.random.default_rng([seed, 2])
        while True:
            yield from rng.random((64, d)).argsort().tolist()  # in batches, for speed

    return ([order[i : i + m] for i in range(0, d, m)] for order in shuffles()).__next__


def _same_columns(columns: Array) -> Offer:
    return lambda: [columns.tolist()]


def random_forest(
    X: Data,
    y: Data,
    *,
    n_trees: int = 100,
    n_features: int | None = None,
    subspace: str = "split",
    task: str = "auto",
    criterion: str | None = None,
    max_depth: int | None = None,
    min_leaf: int = 1,
    names: Data = None,
    seed: int = 0,
) -> Forest:
    """Grow a tree on each bootstrap sample, from `n_features` columns (by default ⌊√d⌋).

    The columns are drawn for each "split", and drawn again if none of them can split; or once for
    each "tree", as Kelleher has it. `task` is as in `knn`: classes are split by "gini" and
    numbers by "variance" (dividing by n). A `criterion` settles the task by itself.
    """
    one_of("subspace", subspace, ["split", "tree"])
    y = labels(y, len(matrix(X))).copy()
    if criterion is None:
        criterion = "gini" if are_classes(y, task) else "variance"
    job = Task.of(X, y, Criterion(criterion, ddof=0), max_depth, min_leaf, names)
    d, N = job.x.shape
    m = isqrt(d) if n_features is None else whole("n_features", n_features, 1, d)
    samples = bootstrap_samples(N, whole("n_trees", n_trees, 1), seed=seed)
    if subspace == "split":
        offers = [_fresh_columns(d, m, int(seed))] * len(samples)
    else:
        offers = [_same_columns(drawn) for drawn in subspace_samples(d, m, n_trees, seed=seed)]
    trees = tuple(Tree.grow(job, rows, offer) for rows, offer in zip(samples, offers, strict=True))
    return Forest(trees, tuple(samples), job.classes, job.encoding.columns, matrix(X).copy(), y)
