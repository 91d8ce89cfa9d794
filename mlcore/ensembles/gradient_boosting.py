"""Gradient boosting for squared error: each tree is fitted to what the others left over.

The objective is L + Ω, where L = Σ (y − ŷ)² and Ω = γ × the number of leaves in all the trees.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from mlcore.inputs import Array, Data, real, whole
from mlcore.ties import ROUNDING
from mlcore.trees.id3 import Node, Task
from mlcore.trees.impurity import Criterion
from mlcore.trees.tree import Tree

__all__ = ["BoostedTrees", "ResidualRound", "gradient_boosting", "residual_rounds"]


@dataclass(frozen=True, eq=False)
class ResidualRound:
    """One round. All but the residuals describe the sum after this tree is added."""

    residuals: Array = field(repr=False)  # what the tree was fitted to
    tree: Tree = field(repr=False)  # in round 0, one leaf: the mean of y
    eta: float  # the share of the tree that is added
    fitted: Array = field(repr=False)
    loss: float  # L
    penalty: float  # Ω

    @property
    def objective(self) -> float:
        return self.loss + self.penalty


def prune(node: Node, eta: float, gamma: float) -> tuple[Node, float]:
    """Cut back, from the leaves up, to the subtree that lowers L + Ω most, and say by how much.

    Adding η times the mean residual r of n rows lowers L by η(2 − η) n r².
    """
    as_leaf = eta * (2 - eta) * len(node.rows) * node.value**2 - gamma
    if not node.children:
        return node, as_leaf
    children, savings = zip(*[prune(child, eta, gamma) for child in node.children], strict=True)
    if sum(savings) > as_leaf + ROUNDING * (abs(as_leaf) + gamma):
        return replace(node, children=children), sum(savings)
    return Node(node.rows, node.depth, node.value, "pruned"), as_leaf


def residual_rounds(
    X: Data,
    y: Data,
    *,
    rounds: int = 50,
    eta: float = 0.3,
    gamma: float = 0.0,
    max_depth: int | None = 3,
    min_leaf: int = 1,
    names: Data = None,
) -> Iterator[ResidualRound]:
    """Round 0 is the mean of y, free of charge. Each later round adds η × a tree of residuals."""
    eta, gamma = real("eta", eta, 0, 2, ends=False), real("gamma", gamma, 0)
    rounds = whole("rounds", rounds)
    task = Task.of(X, y, Criterion("variance", ddof=0), max_depth, min_leaf, names)
    y, tree = task.y, Tree.grow(replace(task, max_depth=0))
    fitted, penalty = tree.values(task.x), 0.0
    first_loss = float(((y - fitted) ** 2).sum())
    yield ResidualRound(y, tree, 1.0, fitted, first_loss, penalty)
    for _ in range(rounds):
        residuals = y - fitted
        tree = Tree.grow(replace(task, y=residuals))
        root, saving = prune(tree.root, eta, gamma)
        if not root.children or saving <= ROUNDING**2 * first_loss:  # it does not pay
            return
        tree = replace(tree, root=root)
        fitted = fitted + eta * tree.values(task.x)
        penalty += gamma * len(tree.leaves)
        yield ResidualRound(residuals, tree, eta, fitted, float(((y - fitted) ** 2).sum()), penalty)


@dataclass(frozen=True, eq=False)
class BoostedTrees:
    """g(x) = the mean of y + η Σ treeₜ(x). rounds[t] is the state after t trees."""

    rounds: tuple[ResidualRound, ...]
    stopped: str  # why there are no more rounds

    def _terms(self, X: Data) -> Iterator[Array]:
        x = self.rounds[0].tree.task.encoding(X)
        return (step.eta * step.tree.values(x) for step in self.rounds)

    def __call__(self, X: Data) -> Array:
        return np.asarray(sum(self._terms(X)))

    def staged(self, X: Data) -> Array:
        """Row t has the predictions after t trees, so row 0 is the mean."""
        return np.cumsum(list(self._terms(X)), axis=0)

    def __repr__(self) -> str:
        last = self.rounds[-1]
        terms = f"L = {last.loss:.6g}, Ω = {last.penalty:.6g}"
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
    """Add regression trees of the residuals, at learning rate `eta`, while they lower L + Ω.

    Each tree is grown by squared error, then pruned to the leaves that are worth `gamma` each at
    this learning rate. An empty branch counts as a leaf.
    """
    steps = tuple(
        residual_rounds(
            X,
            y,
            rounds=rounds,
            eta=eta,
            gamma=gamma,
            max_depth=max_depth,
            min_leaf=min_leaf,
            names=names,
        )
    )
    finished = len(steps) > rounds
    return BoostedTrees(
        steps, "every round was run" if finished else "the next would not lower L + Ω"
    )
