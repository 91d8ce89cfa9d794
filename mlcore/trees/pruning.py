"""Pruning: working up from the leaves, replace each subtree that does no better than one leaf."""

from collections.abc import Callable, Iterator, Mapping

from mlcore.inputs import Array, Result
from mlcore.ties import ROUNDING
from mlcore.trees.id3 import Node


class PruningStep(Result, eq=True):
    """The decision at one interior node of the unpruned tree."""

    node: Node
    as_leaf: float  # the cost if the node is made a leaf
    as_subtree: float  # the cost if it keeps its children, which have been pruned already
    pruned: bool


def prune(
    root: Node, loss: Callable[[Node], float], gamma: float, unseen: Mapping[Node, float] = {}
) -> Iterator[PruningStep]:
    """Cost-complexity pruning: keep the subtree of least cost, where a leaf costs loss + γ."""
    cost = {}
    for node in children_first(root):
        as_leaf = loss(node) + gamma
        cost[node] = as_leaf
        if node.children:
            as_subtree = sum(cost[child] for child in node.children)
            as_subtree += unseen.get(node, 0)  # the loss on any rows whose level has no branch
            pruned = as_leaf <= as_subtree + ROUNDING * (abs(as_leaf) + gamma)  # a tie is pruned
            cost[node] = as_leaf if pruned else as_subtree
            yield PruningStep(node, as_leaf, as_subtree, pruned)


def reduced_error(
    root: Node, x_val: Array, error: Callable[[Node, Array], float]
) -> Iterator[PruningStep]:
    """Reduced-error pruning: γ = 0, and a node's loss is its error on the rows that reach it."""
    loss, unseen = {}, {}
    for node, rows in root.reached(x_val):
        loss[node] = error(node, rows)
        if node.children and node.threshold is None:  # an unseen level is coded −1
            unseen[node] = error(node, rows[x_val[node.column, rows] == -1])
    return prune(root, lambda node: loss.get(node, 0), 0, unseen)


def children_first(node: Node) -> Iterator[Node]:
    """Every node of a subtree from left to right, but each one after its children."""
    for child in node.children:
        yield from children_first(child)
    yield node
