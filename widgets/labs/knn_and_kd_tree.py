"""Lab 9: k-NN and a k-d tree."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from mlcore import KDNode, KDTree, SearchStep, datasets, knn
from mlcore.inputs import Array
from mlcore.neighbors.kd_tree import Nearest
from mlcore.neighbors.knn import KNN, Neighbors, predict
from widgets import Prediction
from widgets.checker import Explanation
from widgets.checker.compare import difference
from widgets.checker.functions import Function
from widgets.checker.precision import by_machine
from widgets.explorers.kd_trees import building, searching
from widgets.explorers.nearest_neighbors import nearest_rows
from widgets.labkit import step, watch
from widgets.labs.solutions import knn_and_kd_tree as ours
from widgets.quiz import exercise
from widgets.worked.nearest_neighbors import twenty_athletes

Rng = np.random.Generator
X5 = np.array([[1.0, 1], [2, 5], [4, 2], [5, 6], [7, 3]])
LINE = np.array([[0.0], [2], [4]])


def _points(rng: Rng, size: int) -> tuple[Array, Array, int]:
    """X, q and k. Whole numbers, so that ties occur and no rounding decides them."""
    points = rng.integers(0, 8, (size + 1, rng.integers(1, 4))).astype(float)
    return points[1:], points[0], int(rng.integers(1, min(size, 5) + 1))


distance = step(
    ours.distance,
    lambda rng, size: tuple(rng.integers(-5, 6, (2, size)).astype(float)),
    sizes=(1, 2, 3, 8),
    special={"the same point": (X5[1], X5[1]), "decimals": (np.array([0.5]), np.array([2.0]))},
    mistakes={
        "Take the square root of the sum.": lambda a, b: np.sum((a - b) ** 2),
        "This is the Manhattan distance. Square, add, and only then take the square root.": (
            lambda a, b: np.abs(a - b).sum()
        ),
        "Square each difference before you add them.": lambda a, b: abs(np.sum(a - b)),
    },
    hints=["`(a - b) ** 2` has the squared differences. Use `np.sum`, and then `np.sqrt`."],
)


def _ranked(key: Function) -> Function:
    """`nearest`, sorted by a function of the distance and the row number."""
    return lambda X, q, k: sorted(range(len(X)), key=lambda n: key(ours.distance(X[n], q), n))[:k]


def _rows_fault(rows: Any, X: Array, q: Array, k: int) -> str | None:
    wanted, distances = ours.nearest(X, q, k), dict(enumerate(ours.distance(x, q) for x in X))
    found = difference(rows, [wanted], by_machine)
    if not found or np.ndim(rows) != 1:
        return found
    if [distances.get(n) for n in rows] == [distances[n] for n in wanted]:
        return "Equally far rows must come in order of row number. Sort pairs `(distance, row)`."
    return found


nearest = step(
    ours.nearest,
    _points,
    accept=_rows_fault,
    special={"the query is a row of X": (X5, X5[2], 2), "a tie": (LINE, np.array([3.0]), 1)},
    mistakes={
        "You return the furthest rows.": _ranked(lambda d, n: (-d, n)),
        "In a tie, the smaller row number comes first.": _ranked(lambda d, n: (d, -n)),
        "Return the row numbers, not the distances.": (
            lambda X, q, k: sorted(ours.distance(x, q) for x in X)[:k]
        ),
        "Put the nearest row first.": lambda X, q, k: sorted(ours.nearest(X, q, k)),
    },
    hints=[
        "Make a list with the pair `(distance(X[n], q), n)` for each row `n`.",
        "Sort the list, keep the first `k` pairs with `[:k]`, and take the row number from each.",
        "`np.argsort` keeps tied rows in order only if you add `kind='stable'`.",
    ],
)


def _label_fault(label: Any, labels: list[Any]) -> str | None:
    winner = ours.vote(labels)
    found = difference(label, [winner], by_machine)
    if found and labels.count(label) == labels.count(winner):
        return "In a tie, take the label that comes first in the list. A `set` loses that order."
    return found


vote = step(
    ours.vote,
    lambda rng, size: (rng.integers(-1, 3, size).tolist(),),
    accept=_label_fault,
    special={
        "labels that are words": (["no", "yes", "yes"],),
        "a tie": ([2, 1, 1, 2],),
        "a tie that leaves out the nearest": ([0, 2, 1, 2, 1],),
    },
    mistakes={
        "In a tie, take the label that comes first in the list, not the smallest label.": (
            lambda labels: max(sorted(labels), key=labels.count)
        ),
        "In a tie, take the label that comes first in the list, not last.": (
            lambda labels: max(labels[::-1], key=labels.count)
        ),
        "Return the label, not its number of votes.": lambda labels: max(map(labels.count, labels)),
    },
    hints=[
        "`labels.count(label)` is the number of votes for one label.",
        "Go through the list in order. Replace the winner only if a label has more votes.",
    ],
)


def _labelled(rng: Rng, size: int) -> tuple[Array, Array, int]:
    X, _, k = _points(rng, size)
    return X, rng.integers(0, 3, size), k


def _new_points(X: Array) -> Array:
    return np.vstack([X[:2], X[:6, ::-1] + 1, 7 - X[:3]])


def _voter(find: Function) -> Function:
    return lambda X, y, k: lambda new: [ours.vote([y[n] for n in find(X, q, k)]) for q in new]


WORDS = {"labels that are words": (X5, np.array(["no", "no", "yes", "yes", "yes"]), 3)}

learn = step(
    ours.learn,
    _labelled,
    new_rows=_new_points,
    special=WORDS,
    mistakes={
        "`g` uses one neighbour. It must use `k`.": _voter(lambda X, q, k: ours.nearest(X, q, 1)),
        "`g` always uses 3 neighbours. It must use `k`.": lambda X, y, k: ours.learn(X, y),
        "Vote on the neighbours' labels, not on their row numbers.": (
            lambda X, y, k: ours.learn(X, np.arange(len(y)), k)
        ),
    },
    hints=[
        "Inside `g`, loop with `for q in X_new:`, and call your `nearest` for each query.",
        "`[y[n] for n in rows]` is the list of labels that your `vote` needs.",
    ],
)


@dataclass
class _Theirs:
    """Stands in for `mlcore`'s g, with the student's neighbours and predictions."""

    like: KNN
    nearest: Function
    answers: Function

    def __call__(self, points: Array) -> Array:
        return np.array(self.answers(tuple(map(tuple, points))))

    def neighbors(self, points: Array) -> Neighbors:
        X, Q = self.like.X, np.array(points, dtype=float)
        rows = np.array([self.nearest(X, q, self.like.k) for q in Q])
        found = predict(self.like, rows, self.like.distance(X[rows], Q[:, None]))
        return replace(found, prediction=self(Q))


def _probed(g: Any) -> list[Any]:
    """The neighbours and predictions at points all over the picture."""
    found = g.neighbors(np.random.default_rng(0).uniform(2, 9, (12, 2)))
    return [[found.indices, found.prediction]]


@watch(nearest_rows, "fit", _probed, p=2)
def watch_neighbours(nearest: Function, learn: Function) -> Function:
    data = twenty_athletes()

    @cache  # moving the query does not change the regions
    def answers(k: int) -> Function:
        g = learn(np.asarray(data.X), np.asarray(data.y), k)

        @cache
        def at(points: tuple[Any, ...]) -> Array:
            parts = np.array_split(points, 1 + len(points) // 500)  # each call has a time limit
            return np.concatenate([g(part) for part in parts])

        return at

    def fit(X: Array, y: Array, k: int, **settings: Any) -> _Theirs:
        return _Theirs(knn(X, y, k=k, **settings), nearest, answers(k))

    return fit


def _builder(turn: int = 1, by_row: bool = True, earlier: bool = False) -> Function:
    """`build_tree` with one thing changed."""

    def build(X: Array, rows: list[int], depth: int) -> ours.Node:
        if not rows:
            return None
        axis, middle = depth % X.shape[1], (len(rows) - earlier) // 2
        rows = sorted(rows, key=lambda n: (X[n, axis], n * by_row))
        left, right = (build(X, part, depth + turn) for part in (rows[:middle], rows[middle + 1 :]))
        return {"row": rows[middle], "axis": axis, "left": left, "right": right}

    return build


build_tree = step(
    ours.build_tree,
    lambda rng, size: (_points(rng, size)[0], list(range(size)), int(rng.integers(3))),
    special={
        "no rows": (X5, [], 0),
        "only some rows": (X5, [4, 1, 3], 1),
        "equal values": (np.array([[1.0], [1.0]]), [1, 0], 0),
    },
    mistakes={
        "The children are at `depth + 1`, so that they use the next axis.": _builder(turn=0),
        "Put equal values in order of row number: sort by `(X[n, axis], n)`.": (
            _builder(by_row=False)
        ),
        "With an even number of rows, keep the later of the two middle rows.": (
            _builder(earlier=True)
        ),
    },
    hints=[
        "First handle the empty list. It is what ends the recursion.",
        "After sorting, `middle = len(rows) // 2` is the position of the row to keep.",
        "The children get `rows[:middle]` and `rows[middle + 1 :]`. Pass the whole `X` to both.",
    ],
)


def _as_node(X: Array, node: ours.Node, depth: int) -> KDNode | None:
    if node is None:
        return None
    row, axis = int(node["row"]), int(node["axis"])
    left, right = (_as_node(X, node[side], depth + 1) for side in ("left", "right"))
    members = np.concatenate([[row], *(child.members for child in (left, right) if child)])
    if not (left or right):
        return KDNode((row,), depth, members, X)
    return KDNode((row,), depth, members, X, axis, float(X[row, axis]), left, right)


def _each_split(tree: KDTree) -> list[Any]:
    return [[], *([node.rows, node.axis, sorted(node.members)] for node in tree.splits)]


@watch(building, "build", _each_split, leaf_size=None)
def watch_building(build_tree: Function) -> Function:
    def build(X: Array, **_: Any) -> KDTree:
        tree = KDTree(X)
        root = _as_node(tree.X, build_tree(np.asarray(X), list(range(len(X))), 0), 0)
        if root is None:
            raise ValueError("your function returns None")
        nodes = [root]
        for node in nodes:
            nodes.extend(child for child in (node.left, node.right) if child)
        tree.root, tree.nodes, tree.depth = root, tuple(nodes), nodes[-1].depth
        tree.splits = tuple(node for node in nodes if node.axis is not None)
        return tree

    return build


def _some_seen(rng: Rng, size: int) -> tuple[ours.Seen, int]:
    pairs = zip((rng.integers(0, 20, size) / 2).tolist(), range(size), strict=True)
    return list(pairs), int(rng.integers(1, size + 2))


def _radius(pick: Function) -> Function:
    return lambda seen, k: np.inf if len(seen) < k else pick([d for d, _ in seen], k)


radius = step(
    ours.radius,
    _some_seen,
    unchanged="seen",
    special={"nothing measured": ([], 1), "exactly k measured": ([(3.0, 0), (1.0, 4)], 2)},
    mistakes={
        "r is the k-th smallest distance, not the smallest.": _radius(lambda d, k: min(d)),
        "r is the k-th smallest distance, not the largest of all.": _radius(lambda d, k: max(d)),
        "`seen` is in the order of measuring. Sort it first.": _radius(lambda d, k: d[k - 1]),
        "With exactly k pairs, r is no longer infinite.": (
            lambda seen, k: np.inf if len(seen) == k else ours.radius(seen, k)
        ),
        "Return only the distance, not the pair.": (
            lambda seen, k: np.inf if len(seen) < k else sorted(seen)[k - 1]
        ),
    },
    hints=["`sorted(seen)` is a new list, nearest first. Its k-th pair is at position `k - 1`."],
)


def _searcher(prunes: Function, measures_first: bool = False, on_plane: int = -1) -> Function:
    """`search` with one thing changed. `prunes` is given q − s, `seen` and k."""

    def search(X: Array, node: ours.Node, q: Array, k: int, seen: ours.Seen) -> ours.Seen:
        if node is None:
            return seen
        gap = (q - X[node["row"]])[node["axis"]]
        near, far = (node["left"], node["right"])[:: 1 if (gap or on_plane) < 0 else -1]
        here = [(ours.distance(X[node["row"]], q), node["row"])]
        if measures_first:
            seen = search(X, near, q, k, seen + here)
        else:
            seen = search(X, near, q, k, seen) + here
        return seen if prunes(gap, seen, k) else search(X, far, q, k, seen)

    return search


def _a_search(X: Array, q: Array, k: int) -> tuple[Any, ...]:
    return X, ours.build_tree(X, list(range(len(X))), 0), q, k, []


search = step(
    ours.search,
    lambda rng, size: _a_search(*_points(rng, size)),
    special={
        "an empty branch": (X5, None, X5[0], 1, [(0.0, 0)]),
        "the nearest is on the far side": _a_search(X5, np.array([3.9, 6.0]), 1),
        "the plane is exactly r away": _a_search(LINE, np.array([1.0]), 1),
    },
    mistakes={
        "You never search the far side. It can hold a nearer point.": _searcher(lambda *_: True),
        "You never prune, so you measure every point.": _searcher(lambda *_: False),
        "Prune only if the distance to the plane is larger than r. If they are equal, cross.": (
            _searcher(lambda gap, seen, k: abs(gap) >= ours.radius(seen, k))
        ),
        "The distance to the plane is an absolute value.": (
            _searcher(lambda gap, seen, k: gap > ours.radius(seen, k))
        ),
        "r is the k-th smallest distance, not the smallest. Use your `radius`, with `k`.": (
            _searcher(lambda gap, seen, k: abs(gap) > min(seen)[0])
        ),
        "If the query's value equals the threshold, the left child is the near side.": (
            _searcher(lambda gap, seen, k: abs(gap) > ours.radius(seen, k), on_plane=1)
        ),
        "Search the near side first, and measure the node's own point after that.": (
            _searcher(lambda gap, seen, k: abs(gap) > ours.radius(seen, k), measures_first=True)
        ),
    },
    hints=[
        "If `node` is `None`, there is nothing to measure. Return `seen`.",
        "Give the names `near` and `far` to the two children. Then the rest needs no second case.",
        "Keep what each recursive call returns: `seen = search(X, near, q, k, seen)`.",
    ],
)


def _moves(node: KDNode, q: Array, rows: list[int]) -> Iterator[dict[str, Any]]:
    """The moves of a search that enters only the branches that hold some of these rows."""
    near = far = None
    if node.axis is not None:
        gap = q[node.axis] - node.threshold
        near, far = (node.left, node.right) if gap <= 0 else (node.right, node.left)
        yield {"action": "descend", "node": node, "child": near}
    if near:
        yield from _moves(near, q, rows)
    yield {"action": "measure", "node": node, "row": node.rows[0]}
    if far:
        enters = np.isin(far.members, rows).any()
        action = "cross" if enters else "prune"
        yield {"action": action, "node": node, "child": far, "distance": abs(gap)}
        if enters:
            yield from _moves(far, q, rows)


@watch(
    searching,
    "search",
    lambda steps: [[each.action, each.node.rows] for each in steps],
    bound="plane",
    leaf_size=None,
)
def watch_search(search: Function) -> Function:
    def run(tree: KDTree, q: Array, k: int, **_: Any) -> Iterator[SearchStep]:
        rows = [int(n) for _, n in search(*_a_search(np.asarray(tree.X), q, k))]
        if not rows:
            raise ValueError("your function measures no point")
        moves = list(_moves(tree.root, q, rows))
        if rows != [move["row"] for move in moves if "row" in move]:  # show only their order
            holder = {node.rows[0]: node for node in tree.nodes}
            moves = [{"action": "measure", "node": holder[n], "row": n} for n in rows]
        best = Nearest(k, 0.0, np.empty(0, dtype=int), np.empty(0))
        for move in moves:
            if "row" in move:
                move["distance"] = ours.distance(tree.X[move["row"]], q)
                best = best.including(move["row"], move["distance"])
            yield SearchStep(best=best, **move)

    return run


def _from_seen(pick: Function) -> Function:
    return _voter(lambda X, q, k: [n for _, n in pick(ours.search(*_a_search(X, q, k)), k)])


learn_with_tree = step(
    ours.learn_with_tree,
    _labelled,
    new_rows=_new_points,
    special=WORDS,
    mistakes={
        "`search` returns the points in the order of measuring. Sort them before you take `k`.": (
            _from_seen(lambda seen, k: seen[:k])
        ),
        "Only the `k` nearest points vote, not all the measured points.": (
            _from_seen(lambda seen, k: sorted(seen))
        ),
        "Sort the whole pairs, so that the smaller row number comes first in a tie.": (
            _from_seen(lambda seen, k: sorted(seen, key=lambda pair: pair[0])[:k])
        ),
    },
    hints=[
        "Outside `g`, write `root = build_tree(X, list(range(len(X))), 0)`.",
        "For each query, call your `search` with a new empty list. Sort its result, and keep `k`.",
    ],
)


def penguins() -> tuple[Array, Array]:
    """The bill's length and depth in mm, and the species."""
    birds = datasets.penguins().pick("bill_length_mm", "bill_depth_mm").complete()
    return np.asarray(birds.X), birds.column("species")


def digits() -> Array:
    """The 64 pixels of as many images as there are penguins."""
    return np.asarray(datasets.digits().X)[: len(penguins()[1])]


prediction = Prediction(
    "lab-kd-tree-digits",
    "We replace the penguins by the same number of images of digits. Each image has 64 features, "
    "one for each pixel. What fraction of the points in the tree does a search measure now?",
    {
        "About the same as before": "The tree has the same depth. But the work also depends on how "
        "often the search can prune.",
        "About a third": "That would need many planes to be further away than the neighbours.",
        "Almost all": "The distance to a plane uses one feature, and r uses all 64.",
    },
    answer="Almost all",
    explanation="Run the next cell to measure it with your own search.",
)


@exercise
def why_this_result() -> Explanation:
    return Explanation(
        "The search prunes only if the distance to the plane is larger than r. The distance to a "
        "plane is the difference in one pixel, so it is at most 16. But r combines the differences "
        "in all 64 pixels, and it is usually larger than 16. So the search almost never prunes. "
        "It still finds exactly the nearest images, but it does as much work as brute force.",
        [
            "The distance to a plane uses only one feature, so it is at most 16.",
            "r uses all 64 features, so it is usually larger, and the search cannot prune.",
            "The neighbours are still correct. Only the saving of work is lost.",
        ],
    )
