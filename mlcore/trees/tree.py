"""A grown tree: it predicts, prints as rules, explains a prediction and shows its working."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from mlcore.inputs import Array, Data, is_missing, whole
from mlcore.trees.id3 import Node, Offer, Task, id3, question
from mlcore.trees.impurity import Split, branch_rows, split_of_branches

SHOWN = 20  # rules in a printed tree


@dataclass(frozen=True)
class Explanation:
    """The way from the root to one answer."""

    nodes: tuple[Node, ...]
    reasons: tuple[str, ...]
    answer: Any

    def __repr__(self) -> str:
        return _rule(self.reasons, self.answer)


def _rule(conditions: tuple[str, ...], answer: Any) -> str:
    answer = f"{answer:.6g}" if isinstance(answer, float) else answer
    return f"if {' and '.join(conditions)}: {answer}" if conditions else f"always {answer}"


@dataclass(frozen=True, eq=False)
class Tree:
    """A tree and the training data behind its working."""

    root: Node
    task: Task

    @classmethod
    def grow(cls, task: Task, rows: Array | None = None, offer: Offer | None = None) -> "Tree":
        if rows is None:
            rows = np.arange(len(task.y)) if task.weights is None else task.weights.nonzero()[0]
        return cls(id3(task, rows, offer or (lambda: [range(len(task.x))])), task)

    @property
    def names(self) -> tuple[Any, ...]:
        return self.task.encoding.names

    @property
    def classes(self) -> Array | None:
        """The sorted labels, or None for a regression tree."""
        return self.task.classes

    @property
    def nodes(self) -> list[Node]:
        """Every node, in the order in which ID3 reaches them."""
        nodes, waiting = [], [self.root]
        while waiting:
            nodes.append(waiting.pop())
            waiting += reversed(nodes[-1].children)
        return nodes

    @property
    def leaves(self) -> list[Node]:
        return [node for node in self.nodes if not node.children]

    @property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes)

    def cut(self, depth: int) -> "Tree":
        """The tree that `max_depth=depth` would have given, since no split looks ahead."""

        def top(node: Node) -> Node:
            if node.children and node.depth == depth:
                return Node(node.rows, depth, node.value, "depth limit")
            return replace(node, children=tuple([top(child) for child in node.children]))

        whole("depth", depth)
        return Tree(top(self.root), self.task)

    def __call__(self, X: Data) -> Array:
        values = self.values(self.task.encoding(X))
        return values if self.classes is None else self.classes[values]

    def values(self, x: Array) -> Array:
        """The node value that each encoded row ends on. Rows go down together, node by node."""
        values = np.empty(x.shape[1], self.task.y.dtype)
        waiting = [(self.root, np.arange(x.shape[1]))]
        while waiting:
            node, rows = waiting.pop()
            if not node.children or len(rows) == 0:
                values[rows] = node.value
            elif node.threshold is not None:
                left = x[node.column][rows] <= node.threshold
                waiting += (node.children[0], rows[left]), (node.children[1], rows[~left])
            else:
                branch = x[node.column][rows].astype(int) + 1
                unseen, *parts = branch_rows(rows, branch, len(node.children) + 1)
                values[unseen] = node.value
                waiting += zip(node.children, parts, strict=True)
        return values

    def answer(self, node: Node) -> Any:
        """The node's majority label or mean."""
        return node.value if self.classes is None else self.classes.item(int(node.value))

    def branch_labels(self, node: Node) -> tuple[str, ...]:
        """The text on the edge to each child."""
        if node.threshold is not None:
            return f"≤ {node.threshold:.10g}", f"> {node.threshold:.10g}"
        return () if node.column is None else self.task.encoding.levels[node.column]

    def _condition(self, node: Node, branch: int) -> str:
        assert node.column is not None
        equals = "= " if node.threshold is None else ""
        return f"{self.names[node.column]} {equals}{self.branch_labels(node)[branch]}"

    def walk(self) -> Iterator[tuple[Node, tuple[str, ...]]]:
        """Each node in the order of `nodes`, with the conditions that lead to it."""
        waiting: list[tuple[Node, tuple[str, ...]]] = [(self.root, ())]
        while waiting:
            node, path = waiting.pop()
            yield node, path
            for b in reversed(range(len(node.children))):
                waiting.append((node.children[b], (*path, self._condition(node, b))))

    def rules(self, limit: int | None = None) -> list[str]:
        """One rule for each leaf."""
        rules = (_rule(path, self.answer(node)) for node, path in self.walk() if not node.children)
        return list(islice(rules, limit))

    def _descend(self, x: Array) -> Iterator[tuple[Node, int]]:
        """The nodes that one encoded row meets, with the branch it takes: −1 for none."""
        node = self.root
        while node.column is not None:
            branch = int(
                x[node.column] if node.threshold is None else x[node.column] > node.threshold
            )
            if branch < 0:
                break
            yield node, branch
            node = node.children[branch]
        yield node, -1

    def explain(self, row: Data) -> Explanation:
        """The path of one row: a list of its values, a pandas row or a table of one row."""
        if hasattr(row, "to_frame"):
            row = row.to_frame().T
        elif np.ndim(row) < 2:
            row = np.array(row, dtype=object).reshape(1, -1)
        encoding = self.task.encoding
        cells = encoding.columns.match(row)
        if len(cells) != 1:
            raise ValueError(f"explain got {len(cells)} rows; it needs one")
        nodes, reasons = [], []
        for node, branch in self._descend(encoding(cells)[:, 0]):
            nodes.append(node)
            if (j := node.column) is None:
                continue
            if branch < 0:
                reasons.append(f"{self.names[j]} = {cells[0, j]} (not seen in training)")
            else:
                note = f" (missing, read as {encoding.fills[j]})" if is_missing(cells)[0, j] else ""
                reasons.append(self._condition(node, branch) + note)
        return Explanation(tuple(nodes), tuple(reasons), self.answer(nodes[-1]))

    def counts(self, node: Node) -> Array:
        """The node's rows (or their weight) in each class; for a regression tree, in all."""
        if self.classes is None:
            return np.array([len(node.rows)])
        y, weights = self.task.y[node.rows], self.task.weights_of(node.rows)
        return np.bincount(y, weights, len(self.classes))

    def impurity(self, node: Node) -> float:
        """The node's entropy, Gini index or variance, and 0 for an empty branch."""
        branch = np.zeros(len(node.rows), int)
        return self._split(node, branch, ["all"]).impurity if len(branch) else 0.0

    def working(self, node: Node) -> dict[Any, Split]:
        """The gain table of a node that splits: each column's split in full, by name.

        As in a table made by hand, a text column that has not been asked about yet is listed
        even if it is constant here.
        """
        if not node.children:
            return {}
        thresholds = dict(map(question, node.candidates))
        above = islice(self._descend(self.task.x[:, node.rows[0]]), node.depth)
        asked = {ancestor.column for ancestor, _ in above}
        table = {}
        for j, levels in enumerate(self.task.encoding.levels):
            x = self.task.x[j][node.rows]
            if (t := thresholds.get(j)) is not None:
                table[self.names[j]] = self._split(node, (x > t).astype(int), "≤>", t)
            elif j in thresholds or (levels and j not in asked and x.min() == x.max()):
                table[self.names[j]] = self._split(node, x.astype(int), levels)
        return table

    def _split(self, node: Node, branch: Array, levels: Data, t: float | None = None) -> Split:
        task, rows = self.task, node.rows
        y, weights = task.y[rows], task.weights_of(rows)
        return split_of_branches(branch, levels, y, task.classes, task.criterion, rows, t, weights)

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
        return {"_leaves_first": self.nodes[::-1], "root": self.root, "task": self.task}
