"""k-d trees: halve the points again and again, so that a search can skip most of them."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple

import numpy as np

from mlcore.inputs import Array, Columns, Data, Result, finite, numbers, one_of, whole
from mlcore.neighbors.distances import exponent, further, minkowski_distance, rounding_near


class Box(NamedTuple):
    """A box with sides along the axes, given by its lowest and highest corners."""

    low: tuple[float, ...]
    high: tuple[float, ...]

    def distance(self, q: Array, p: float) -> float:
        """The distance from q to the nearest point of the box."""
        return float(minkowski_distance(q.clip(self.low, self.high), q, p))


class KDNode(Result, shows="rows depth axis threshold"):
    """A part of the tree. A leaf has no axis or threshold; a child with no points is None."""

    rows: tuple[int, ...]  # the points held at this node itself
    depth: int
    members: Array  # the rows at this node and below it
    X: Array  # all the tree's points
    axis: int | None = None
    threshold: float | None = None
    left: "KDNode | None" = None
    right: "KDNode | None" = None

    @cached_property
    def box(self) -> Box:
        """The smallest box around the members."""
        points = self.X[self.members]
        return Box(tuple(points.min(axis=0).tolist()), tuple(points.max(axis=0).tolist()))


def grow(X: Array, rows: Array, depth: int, leaf_size: int | None) -> KDNode | None:
    """Sort the rows along this depth's axis, split them in the middle, and repeat on each half."""
    if len(rows) == 0:
        return None
    if len(rows) <= (leaf_size or 1):
        return KDNode(tuple(sorted(rows.tolist())), depth, rows, X)
    axis = depth % X.shape[1]
    rows = sorted_by(X[:, axis], rows)
    x, middle = X[rows, axis], len(rows) // 2
    if leaf_size is None:  # the middle point stays here, and the plane goes through it
        held, threshold = [int(rows[middle])], float(x[middle])
    else:  # every point goes down, and the plane lies midway between the halves
        held, threshold = [], float(x[middle - 1] + x[middle]) / 2
    left = grow(X, rows[:middle], depth + 1, leaf_size)
    right = grow(X, rows[middle + len(held) :], depth + 1, leaf_size)
    return KDNode(tuple(held), depth, rows, X, axis, threshold, left, right)


def sorted_by(column: Array, rows: Array) -> Array:
    """The rows in order of their values in the column, with equal values in row order."""
    return rows[np.lexsort((rows, column[rows]))]


class Nearest(Result, shows="k indices distances examined radius"):
    """The k nearest of the points measured so far, nearest first."""

    k: int
    rounding: float
    indices: Array
    distances: Array
    examined: int = 0  # how many points were measured
    radius: float = inf  # the k-th distance, once there are k

    def rules_out(self, distance: float) -> bool:
        """Whether a point at this distance is further than the k-th nearest."""
        return further(distance, self.radius, self.rounding)

    def including(self, row: int, distance: float) -> "Nearest":
        """The result after measuring one more point. In a tie the earlier row is first."""
        k, rounding, rows, d = self.k, self.rounding, self.indices, self.distances
        if self.rules_out(distance):
            return Nearest(k, rounding, rows, d, self.examined + 1, self.radius)
        ahead = further(distance, d, rounding) | (~further(d, distance, rounding) & (rows < row))
        rows = np.concatenate([rows[ahead], [row], rows[~ahead]])[:k]
        d = np.concatenate([d[ahead], [distance], d[~ahead]])[:k]
        return Nearest(k, rounding, rows, d, self.examined + 1, d.item(-1) if len(d) == k else inf)


class SearchStep(Result):
    """One move of a search. It crosses a split if `distance` ≤ `best.radius`, and else prunes."""

    action: Literal["descend", "measure", "cross", "prune"]
    node: KDNode
    best: Nearest  # after this step
    child: KDNode | None = None  # the query's side to descend; the far side to cross or prune
    distance: float | None = None  # to the measured point, or to the far side
    row: int | None = None  # the measured point


class KDTree:
    """A balanced tree. Each node holds one row of X, or with `leaf_size` the leaves hold all."""

    def __init__(self, X: Data, *, leaf_size: int | None = None, p: float = 2) -> None:
        self.columns, self.X, self.p = Columns.of(X), numbers(X).copy(), exponent(p)
        self.leaf_size = None if leaf_size is None else whole("leaf_size", leaf_size, 1)
        root = grow(self.X, np.arange(len(self.X)), 0, self.leaf_size)
        nodes = [root] if root else []
        for node in nodes:  # level by level, and from left to right
            nodes.extend(child for child in (node.left, node.right) if child)
        self.root, self.nodes, self.depth = nodes[0], tuple(nodes), nodes[-1].depth
        self.splits = tuple(node for node in nodes if node.axis is not None)

    def nearest(self, query: Data, k: int = 1, *, bound: str = "plane") -> Nearest:
        """The k rows nearest to one point: the same as `knn` finds, ties included."""
        return list(self.search(query, k, bound=bound))[-1].best

    def search(self, query: Data, k: int = 1, *, bound: str = "plane") -> Iterator[SearchStep]:
        """Each step of one search. A far side is judged by its "plane" or by its bounding "box"."""
        one_of("bound", bound, ["plane", "box"])
        q, k = self._point(query), whole("k", k, 1, len(self.X))
        best = Nearest(k, float(rounding_near(q)), np.empty(0, dtype=int), np.empty(0))
        return kd_search(self.root, q, best, self.p, bound)

    def _point(self, query: Data) -> Array:
        if hasattr(query, "to_frame") and set(self.columns.names or [None]) <= set(query.index):
            query = query.to_frame().T  # one row of a DataFrame
        q, d = finite(self.columns.select(query), "query"), self.columns.count
        if q.size != d or np.atleast_1d(q).shape[-1] != d:
            raise ValueError(f"query has shape {q.shape}; it needs one point of {d} coordinate(s)")
        return q.flatten()

    def __repr__(self) -> str:
        return f"KDTree({len(self.X)} points, depth={self.depth}, leaf_size={self.leaf_size})"


def kd_search(root: KDNode, q: Array, best: Nearest, p: float, bound: str) -> Iterator[SearchStep]:
    """Go down on the query's side. On the way back, measure, and cross only if gap ≤ r."""

    def visit(node: KDNode) -> Iterator[SearchStep]:
        nonlocal best  # all the visits share one best result
        near = far = None
        if node.axis is not None:
            gap = q.item(node.axis) - node.threshold  # item(j) is q[j], as a plain number
            near, far = (node.left, node.right) if gap <= 0 else (node.right, node.left)
            yield SearchStep("descend", node, best, near)
        if near:
            yield from visit(near)
        for row in node.rows:
            distance = float(minkowski_distance(node.X[row], q, p))
            best = best.including(row, distance)
            yield SearchStep("measure", node, best, distance=distance, row=row)
        if far:
            gap = abs(gap) if bound == "plane" else far.box.distance(q, p)
            if best.rules_out(gap):
                yield SearchStep("prune", node, best, far, gap)
            else:
                yield SearchStep("cross", node, best, far, gap)
                yield from visit(far)

    return visit(root)
