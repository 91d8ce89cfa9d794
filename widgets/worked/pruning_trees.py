"""Reduced-error and cost-complexity pruning, node by node."""

from itertools import product

import numpy as np

from mlcore import Node, Table, Tree
from mlcore.inputs import Array
from mlcore.trees.pruning import PruningStep, prune
from widgets import tabular
from widgets.refusal import refuses_plainly
from widgets.sheet import Sheet, sheet, table
from widgets.text import count, num, shown
from widgets.tree_plots import answer_text, tree_picture
from widgets.worked.decision_trees import grown
from widgets.worked.splits import class_column, joined, tally

LEVELS = {"weather": ("dry", "rain"), "time": ("peak", "quiet"), "route": ("A", "B")}
KINDS = np.array(list(product(*LEVELS.values())))  # the eight kinds of trip


def trips(kinds: Array | list[int], late: Array | list[int]) -> Table:
    """Bus trips, each given as its position in KINDS and whether it was late."""
    y = np.where(late, "late", "on time")
    return Table.of(KINDS[kinds], y, names=list(LEVELS), target="arrival")


def training_trips() -> Table:
    kinds = [0, 0, 1, 1, 1, 2, 3, 3, 3, 4, 5, 5, 5, 6, 6, 7]
    return trips(kinds, np.isin(kinds, [1, 4, 5, 6]))


def validation_trips() -> Table:
    return trips([0, 1, 2, 3, 3, 4, 7, 7], [0, 1, 0, 1, 0, 1, 1, 1])


def node_names(tree: Tree) -> dict[Node, str]:
    """Each node, named by the conditions that lead to it."""
    return {node: joined(path, ", ") or "the root" for node, path in tree.walk()}


def training_mistakes(tree: Tree, node: Node) -> int:
    """How many of its training rows the node gets wrong if it is a leaf."""
    return len(node.rows) - int(tree.counts(node).max())


def with_penalty(tree: Tree, gamma: float) -> Tree:
    """The pruned tree with the lowest (training mistakes) + γ × (leaves)."""
    if not 0 <= gamma < np.inf:
        raise ValueError(f"gamma is {gamma}; it needs to be a finite number, 0 or more")
    return tree.after(prune(tree.root, lambda node: training_mistakes(tree, node), gamma))


def mistakes(tree: Tree, data: Table) -> int:
    return int(np.sum(tree(data.X) != data.y))


def decision(step: PruningStep) -> str:
    return "prune" if step.pruned else "keep"


def leaf_count(tree: Tree) -> str:
    return count(len(tree.leaves), "leaf", "leaves")


def nodes_table(tree: Tree) -> Sheet:
    """The tree as a table, with the training rows of every node."""
    assert tree.classes is not None
    lines = [
        [
            name,
            tally(tree.counts(node), tree.classes),
            answer_text(tree, node),
            "nothing: a leaf" if node.column is None else tree.names[node.column],
        ]
        for node, name in node_names(tree).items()
    ]
    return table(["node", "training rows", "majority class", "asks about"], lines)


@refuses_plainly
def reduced_error_working(training: Table, validation: Table, *, criterion: str = "gain") -> Sheet:
    """Grow a tree on the first table, and prune it with the second."""
    tree, y = grown(training, criterion), class_column(validation)
    pruned, names = tree.pruned(validation.X, y), node_names(tree)
    reaching = dict(tree.root.reached(tree.data.encoding(validation.X)))
    lines = [
        [
            names[step.node],
            joined((validation.ids[n] for n in reaching.get(step.node, ())), ", ", 8) or "none",
            answer_text(tree, step.node),
            num(step.as_leaf),
            num(step.as_subtree),
            decision(step),
        ]
        for step in pruned.pruning
    ]
    header = ["node", "validation rows", "a leaf would predict", "mistakes as a leaf"]
    return sheet(
        table([*header, "mistakes as a subtree", "decision"], lines) if lines else "",
        f"The full tree has {leaf_count(tree)} and makes "
        f"{count(mistakes(tree, validation), 'validation mistake')}. "
        f"The pruned tree has {leaf_count(pruned)} and makes {mistakes(pruned, validation)}.",
        tree_picture(pruned),
        _queries(training, pruned),
    )


@refuses_plainly
def cost_complexity_working(training: Table, *, gamma: float, criterion: str = "gain") -> Sheet:
    """Grow a tree, and prune it with a penalty of γ training mistakes for each leaf."""
    tree = grown(training, criterion)
    pruned, names = with_penalty(tree, gamma), node_names(tree)
    costs = {leaf: training_mistakes(tree, leaf) + gamma for leaf in tree.leaves}
    lines = []
    for step in pruned.pruning:
        costs[step.node] = min(step.as_leaf, step.as_subtree)
        as_leaf = f"{training_mistakes(tree, step.node)} + {num(gamma)} = {num(step.as_leaf)}"
        below = joined(num(costs[child]) for child in step.node.children)
        lines.append(
            [names[step.node], as_leaf, f"{below} = {num(step.as_subtree)}", decision(step)]
        )
    return sheet(
        table(["node", "cost as a leaf", "cost as a subtree", "decision"], lines) if lines else "",
        f"The pruned tree has {leaf_count(pruned)} and makes "
        f"{count(mistakes(pruned, training), 'training mistake')}, "
        f"so its cost is {num(costs[tree.root])}.",
        tree_picture(pruned),
        _queries(training, pruned),
    )


def _queries(data: Table, tree: Tree) -> Sheet | str:
    if (asked := tabular.queries(data)) is None:
        return ""
    predictions = map(shown, tree(asked.X).tolist())
    return table(["query row", "prediction"], zip(asked.ids, predictions, strict=True))
