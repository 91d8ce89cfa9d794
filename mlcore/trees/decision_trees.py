"""Decision trees and regression trees: they predict, print as rules and show their working."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any

import numpy as np

from mlcore.inputs import Array, Data, Result, is_missing, labels, one_of, targets, whole
from mlcore.trees.gain import Split, full_split
from mlcore.trees.id3 import Node, Training, id3, questions_on
from mlcore.trees.impurity import IMPURITY, Criterion
from mlcore.trees.pruning import PruningStep, children_first, reduced_error

SHOWN = 20  # rules in a printed tree


class Explanation(Result, eq=True):
    nodes: tuple[Node, ...]
    reasons: tuple[str, ...]
    answer: Any

    def __repr__(self) -> str:
        return _rule(self.reasons, self.answer)


def _rule(conditions: tuple[str, ...], answer: Any) -> str:
    answer = f"{answer:.6g}" if isinstance(answer, float) else answer
    return f"if {' and '.join(conditions)}: {answer}" if conditions else f"always {answer}"


def _cut_at(node: Node, ends: Collection[Node], why: str) -> Node:
    if node in ends:
        return Node(node.rows, node.depth, node.value, stop=why)
    return replace(node, children=[_cut_at(child, ends, why) for child in node.children])


class Tree(Result):
    """A grown tree, with the training data behind its working."""

    root: Node
    data: Training
    pruning: tuple[PruningStep, ...] = ()  # the working of the pruning that gave this tree
    names = property(lambda self: self.data.encoding.names)
    classes = property(lambda self: self.data.classes)  # sorted, or None for a regression tree

    @classmethod
    def grow(cls, data: Training, rows: Array | None = None) -> "Tree":
        """By default, on every row whose weight is not 0."""
        if rows is None:
            rows = np.arange(len(data.y)) if data.weights is None else data.weights.nonzero()[0]
        return cls(id3(data, rows), data)

    @property
    def nodes(self) -> list[Node]:
        """Every node, in the order in which ID3 reaches them."""
        return [node for node, _ in self.walk()]

    @property
    def leaves(self) -> list[Node]:
        return [node for node in children_first(self.root) if not node.children]

    @property
    def depth(self) -> int:
        return max(leaf.depth for leaf in self.leaves)

    def answers(self, x: Array) -> Array:
        """For each encoded row, the answer of the last node that it reaches."""
        values = np.empty(x.shape[1], self.data.y.dtype)
        for node, rows in self.root.reached(x):
            values[rows] = node.value
        return values if self.classes is None else self.classes[values]

    def __call__(self, X: Data) -> Array:
        return self.answers(self.data.encoding(X))

    def answer(self, node: Node) -> Any:
        return node.value if self.classes is None else self.classes.item(int(node.value))

    def cut(self, depth: int) -> "Tree":
        """The tree that `max_depth=depth` would have given, since no split looks ahead."""
        depth = whole("depth", depth)
        ends = {node for node in self.nodes if node.children and node.depth == depth}
        return Tree(_cut_at(self.root, ends, "depth limit"), self.data)

    def after(self, pruning: Iterable[PruningStep]) -> "Tree":
        """The tree that is left when the steps of `prune` are carried out."""
        steps = tuple(pruning)
        ends = {step.node for step in steps if step.pruned}
        return Tree(_cut_at(self.root, ends, "pruned"), self.data, steps)

    def pruned(self, X_val: Data, y_val: Data) -> "Tree":
        """Reduced-error pruning on validation rows. The new tree's `pruning` has the steps."""
        x = self.data.encoding(X_val)
        y = (targets if self.classes is None else labels)(y_val, len(x.T), "y_val")
        if self.classes is not None and set(y.tolist()).isdisjoint(self.classes.tolist()):
            raise ValueError(f"y_val shares no label with the tree's {self.classes[:5].tolist()}")

        def error(node: Node, rows: Array) -> float:
            t, said = y[rows], self.answer(node)
            return ((t - said) ** 2 if self.classes is None else t != said).sum().item()

        return self.after(reduced_error(self.root, x, error))

    def branch_labels(self, node: Node) -> tuple[str, ...]:
        """The text on the edge to each child."""
        if node.threshold is not None:
            return f"≤ {node.threshold:.10g}", f"> {node.threshold:.10g}"
        return () if node.column is None else self.data.encoding.levels[node.column]

    def _conditions(self, node: Node) -> dict[Node, str]:
        """For each child, the condition that leads to it."""
        name, equals = self.names[node.column or 0], "= " if node.threshold is None else ""
        branches = zip(node.children, self.branch_labels(node), strict=True)
        return {child: f"{name} {equals}{text}" for child, text in branches}

    def walk(self) -> Iterator[tuple[Node, tuple[str, ...]]]:
        """Each node in the order of `nodes`, with the conditions that lead to it."""
        waiting: list[tuple[Node, tuple[str, ...]]] = [(self.root, ())]
        while waiting:
            node, path = waiting.pop()
            yield node, path
            waiting += [(child, (*path, c)) for child, c in self._conditions(node).items()][::-1]

    def rules(self, limit: int | None = None) -> list[str]:
        """One rule for each leaf."""
        rules = (_rule(path, self.answer(node)) for node, path in self.walk() if not node.children)
        return list(islice(rules, limit))

    def explain(self, row: Data) -> Explanation:
        """The path of one row: a list of its values, a pandas row or a table of one row."""
        if hasattr(row, "to_frame"):
            row = row.to_frame().T
        elif np.ndim(row) < 2:
            row = np.array(row, dtype=object).reshape(1, -1)
        encoding = self.data.encoding
        cells = encoding.columns.match(row)
        if len(cells) != 1:
            raise ValueError(f"explain got {len(cells)} rows; it needs one")
        nodes, reasons = [node for node, _ in self.root.reached(encoding(row))], []
        for node, child in pairwise(nodes):
            j = node.column or 0
            note = f" (missing, read as {encoding.fills[j]})" if is_missing(cells)[0, j] else ""
            reasons.append(self._conditions(node)[child] + note)
        if (last := nodes[-1].column) is not None:
            reasons.append(f"{self.names[last]} = {cells[0, last]} (not seen in training)")
        return Explanation(tuple(nodes), tuple(reasons), self.answer(nodes[-1]))

    def counts(self, node: Node) -> Array:
        """The node's rows (or their weight) in each class; for a regression tree, in all."""
        if self.classes is None:
            return np.array([len(node.rows)])
        y, weights = self.data.y[node.rows], self.data.weights_of(node.rows)
        return np.bincount(y, weights, len(self.classes))

    def impurity(self, node: Node) -> float:
        """The node's entropy, Gini index or variance, and 0 for an empty branch."""
        return self._split(node, 0, np.inf).impurity if len(node.rows) else 0.0

    def working(self, node: Node) -> dict[Any, Split]:
        """The gain table of a node that splits: each column's split in full, by name."""
        if not node.children:
            return {}
        x, levels = self.data.x[:, node.rows], self.data.encoding.levels
        cuts = {q.column: q.threshold for q in questions_on(self.data, node.rows, node.scores)}
        asked = {above.column for above, _ in islice(self.root.reached(x[:, :1]), node.depth)}
        return {
            name: self._split(node, j, cuts.get(j))
            for j, name in enumerate(self.names)
            # As by hand, a text column that is not yet asked about is listed even if constant.
            if j in cuts or (levels[j] and j not in asked and x[j].min() == x[j].max())
        }

    def _split(self, node: Node, j: int, threshold: float | None) -> Split:
        data, rows = self.data, node.rows
        x, levels, y = data.x[j][rows], data.encoding.levels[j], data.y[rows]
        weights = data.weights_of(rows)
        return full_split(x, levels, threshold, y, data.classes, data.criterion, rows, weights)

    def __repr__(self) -> str:
        leaves = self.leaves
        lines = [f"Tree of depth {self.depth} with {len(leaves)} lea{'ves' if leaves[1:] else 'f'}"]
        if any(leaf.stop == "depth limit" for leaf in leaves):
            lines[0] += ", stopped by the depth limit"
        lines += [r if len(r) < 240 else f"{r[:120]} … {r[-110:]}" for r in self.rules(SHOWN)]
        if len(leaves) > SHOWN:
            lines.append(f"… and {len(leaves) - SHOWN} more; rules() lists them all")
        return "\n".join(lines)

    def __getstate__(self) -> dict[str, Any]:
        # Saving children before their parents keeps pickle from recursing down a deep tree.
        return {"_children_first": list(children_first(self.root))} | vars(self)


def decision_tree(
    X: Data,
    y: Data,
    *,
    criterion: str = "gain",
    max_depth: int | None = None,
    min_leaf: int = 1,
    names: Data = None,
) -> Tree:
    """Grow a tree by ID3, scoring by "gain", "gain_ratio", "gini" or "error" (the error rate)."""
    one_of("criterion", criterion, IMPURITY)
    return Tree.grow(Training.of(X, y, Criterion(criterion), max_depth, min_leaf, names))


def regression_tree(
    X: Data,
    y: Data,
    *,
    max_depth: int | None = None,
    min_leaf: int = 1,
    ddof: int = 1,
    names: Data = None,
) -> Tree:
    """As `decision_tree`, with variance (dividing by n − ddof) as impurity, and means in leaves."""
    return Tree.grow(Training.of(X, y, Criterion("variance", ddof), max_depth, min_leaf, names))
