"""Gradient boosting. It lowers L + Ω: L = Σ (y − ŷ)², and Ω = γ × the leaves of all the trees."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mlcore.inputs import Array, Data, Result, real, whole
from mlcore.ties import ROUNDING
from mlcore.trees.decision_trees import Tree
from mlcore.trees.id3 import Node, Training
from mlcore.trees.impurity import Criterion
from mlcore.trees.pruning import prune


class ResidualRound(Result, shows="eta loss penalty"):
    """One round. All but the residuals describe the sum after this tree is added."""

    residuals: Array  # what the tree was fitted to
    tree: Tree  # in round 0, one leaf: the mean of y
    eta: float  # the fraction of the tree that is added
    fitted: Array
    loss: float  # L
    penalty: float  # Ω
    objective = property(lambda self: self.loss + self.penalty)


def add_trees(data: Training, T: int, eta: float, gamma: float) -> Iterator[ResidualRound]:
    """Start from the mean of y. Then, up to T times, add η × a tree fitted to the residuals."""
    x, y = data.x, data.y
    mean = Tree.grow(replace(data, max_depth=0))  # a tree of one leaf
    y_hat, Omega = mean.answers(x), 0.0
    yield ResidualRound(y, mean, 1.0, y_hat, float(np.sum((y - y_hat) ** 2)), Omega)
    for _ in range(T):
        residuals = y - y_hat
        h = pruned_tree(replace(data, y=residuals), eta, gamma)  # the residuals are its targets
        if not lowers_the_objective(h, y):
            return
        y_hat = y_hat + eta * h.answers(x)
        L = float(np.sum((y - y_hat) ** 2))
        Omega += gamma * len(h.leaves)
        yield ResidualRound(residuals, h, eta, y_hat, L, Omega)


def pruned_tree(data: Training, eta: float, gamma: float) -> Tree:
    """Grow a regression tree, then prune it to the subtree that lowers L + Ω most."""

    def change_in_L(leaf: Node) -> float:
        n, mean_residual = len(leaf.rows), leaf.value
        return -eta * (2 - eta) * n * mean_residual**2

    tree = Tree.grow(data)
    return tree.after(prune(tree.root, change_in_L, gamma))


def lowers_the_objective(h: Tree, y: Array) -> bool:
    """Whether the pruned tree still splits, and lowers L + Ω by more than a rounding error."""
    return bool(h.root.children) and h.pruning[-1].as_subtree < -(ROUNDING**2) * len(y) * y.var()


class BoostedTrees(Result):
    """g(x) = the mean of y + η Σ treeₜ(x). rounds[t] is the state after t trees."""

    rounds: tuple[ResidualRound, ...]
    stopped: str  # why there are no more rounds
    classes = None  # it predicts numbers

    def _terms(self, X: Data) -> Iterator[Array]:
        x = self.rounds[0].tree.data.encoding(X)
        return (step.eta * step.tree.answers(x) for step in self.rounds)

    def __call__(self, X: Data) -> Array:
        return np.asarray(sum(self._terms(X)))

    def staged(self, X: Data) -> Array:
        """Row t has the predictions after t trees, so row 0 is the mean."""
        return np.cumsum(list(self._terms(X)), axis=0)

    def __repr__(self) -> str:
        terms = f"L = {self.rounds[-1].loss:.6g}, Ω = {self.rounds[-1].penalty:.6g}"
        return f"The mean plus {len(self.rounds) - 1} tree(s), {terms}; {self.stopped}"


def gradient_boosting(
    X: Data,
    y: Data,
    *,
    rounds: int = 50,
    eta: float = 0.3,
    gamma: float = 0.0,
    max_depth: int | None = 3,
    min_leaf: int = 1,
    names: Data = None,
) -> BoostedTrees:
    """Add regression trees of the residuals, at learning rate `eta`, while they lower L + Ω."""
    eta, gamma = real("eta", eta, 0, 2, ends=False), real("gamma", gamma, 0)
    data = Training.of(X, y, Criterion("variance", ddof=0), max_depth, min_leaf, names)
    steps = tuple(add_trees(data, whole("rounds", rounds), eta, gamma))
    stopped = "every round was run" if len(steps) > rounds else "the next would not lower L + Ω"
    return BoostedTrees(steps, stopped)


def residual_rounds(X: Data, y: Data, **options: Data) -> Iterator[ResidualRound]:
    """Each round of `gradient_boosting`, which lists the options. Round 0 is the mean of y."""
    return iter(gradient_boosting(X, y, **options).rounds)
