"""Lecture 26: exercises and concept questions."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from mlcore import KDNode, KDTree, Table, euclidean
from widgets.checker import Explanation, FunctionKey, Key
from widgets.checker.words import WordKey
from widgets.quiz import Question, Questions, exercise
from widgets.text import num, vec
from widgets.worked.kd_trees import build_working


@exercise
def top_of_the_tree() -> Key:
    X = np.array([[1, 6], [8, 2], [4, 9], [6, 5], [3, 3], [9, 7], [2, 8], [7, 1]])

    def top(points: Any) -> list[str]:
        return ["ABCDEFGH"[node.rows[0]] for node in KDTree(points).nodes[:3]]

    root, earlier_right, earlier_left = top(-X)  # mirrored, so the earlier middle point is kept
    return WordKey(
        answer=top(X),
        words={
            name: [f"point {name}", f"{name} ({x}, {y})", f"({x}, {y})"]
            for name, (x, y) in zip("ABCDEFGH", X, strict=True)
        },
        mistakes={
            "The children split on x₂. You sorted on x₁ again.": top(X[:, :1]),
            "The root splits on x₁, not on x₂.": top(X[:, ::-1]),
            "Of two middle points, keep the later.": [root, earlier_left, earlier_right],
        },
        hints=[
            "Sort all eight on x₁. The fifth is the root.",
            "Four points go left and three go right. Sort each group on x₂.",
        ],
        working=build_working(Table.of(X, names=["x₁", "x₂"], ids="ABCDEFGH")),
    )


@exercise
def two_bounds() -> Key:
    q, far, wall = np.array([3, 1]), np.array([[6, 9], [8, 5], [11, 7]]), 5
    corner = q.clip(*KDTree(far).root.box)
    plane, box = int(wall - q[0]), euclidean(corner, q).item()
    return Key(
        answer=[plane, box],
        mistakes={
            "The box's nearest corner need not be one of the points.": [
                plane,
                euclidean(far, q).min(),
            ],
            "The query is outside the box in both coordinates, so both count.": [
                plane,
                corner[0] - q[0],
            ],
            "Take the square root of the sum.": [plane, box**2],
        },
        hints=[
            "Only x₁ matters for the plane. The box runs from (6, 5) to (11, 9).",
            "Replace each coordinate of q by the nearest value in the box's range.",
        ],
        working=f"The plane is |{q[0]} − {wall}| = {plane} away. The box's nearest point is "
        f"{vec(corner)}, at a distance of {num(box)}. With r = 4 the plane test would cross, and "
        "the box test would prune.",
    )


def my_search(node: Any, q: Any, seen: tuple[float, ...] = ()) -> tuple[float, ...]:
    if node is None:
        return seen
    point, axis, left, right = node
    gap = q[axis] - point[axis]
    near, far = (left, right) if gap <= 0 else (right, left)
    seen = (*my_search(near, q, seen), math.dist(point, q))
    if abs(gap) <= min(seen):
        seen = my_search(far, q, seen)
    return seen


def _wrong_search(crosses: Callable[[float, tuple[float, ...]], bool], side: int = 1) -> Any:
    def search(node: Any, q: Any, seen: tuple[float, ...] = ()) -> tuple[float, ...]:
        if node is None:
            return seen
        point, axis, *children = node
        gap = q[axis] - point[axis]
        near, far = children if side * gap <= 0 else children[::-1]
        seen = (*search(near, q, seen), math.dist(point, q))
        return search(far, q, seen) if crosses(gap, seen) else seen

    return search


def _nested(node: KDNode | None) -> Any:
    if node is None:
        return None
    return node.X[node.rows[0]].tolist(), node.depth % 2, _nested(node.left), _nested(node.right)


def _all_points(node: Any) -> list[Any]:
    return [] if node is None else [node[0], *_all_points(node[2]), *_all_points(node[3])]


@exercise
def write_search() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        X = np.column_stack([rng.permutation(2 * size)[:size] for _ in range(2)])
        q = rng.integers(2 * size, size=2) + [0.25, 0.5]  # no plane is as far as any point
        return _nested(KDTree(X).root), q.tolist()

    return FunctionKey(
        reference=lambda node, q: [
            step.distance for step in KDTree(_all_points(node)).search(q) if step.row is not None
        ],
        solution=my_search,
        inputs=inputs,
        mistakes={
            "A distance is never negative: use `abs(gap)`.": _wrong_search(
                lambda g, s: g <= min(s)
            ),
            "The test is reversed. Cross when the plane is near.": _wrong_search(
                lambda g, s: abs(g) > min(s)
            ),
            "You never prune. Compare `abs(gap)` with the smallest distance so far.": _wrong_search(
                lambda g, s: abs(g) <= s[-1]
            ),
            "Near and far are swapped. A negative gap puts the query on the left.": _wrong_search(
                lambda g, s: abs(g) <= min(s), side=-1
            ),
        },
        hints=[
            "The query is on the left when `gap <= 0`. The radius r is `min(seen)`.",
            "The distance from the query to the plane is `abs(gap)`.",
        ],
    )


@exercise
def why_plane_not_point() -> Explanation:
    return Explanation(
        "The node's point is only one point on the plane, and it can be far from the query "
        "along the other axes. Another point, just beyond the plane, can be much nearer to "
        "the query. So the distance to the node's point is not a lower bound on the "
        "distances to the far side. The distance to the plane is a lower bound, because "
        "every far point is at least that far away on the splitting axis.",
        [
            "The node's point can be far away although its plane is near.",
            "A point just beyond the plane can then be nearer than r.",
            "Pruning needs a lower bound for every far point, and the distance to the plane is "
            "one.",
        ],
    )


questions = Questions(
    Question(
        "first_leaf",
        "A search has just measured the point in the first leaf. What does its distance tell you?",
        right=(
            "The nearest point is no further than this",
            "This distance is an upper bound. Backtracking may find a smaller one.",
        ),
        wrong={
            "The nearest point is exactly this far away": "A query near the edge of its cell can "
            "be much closer to a point in another cell.",
            "The nearest point is somewhere on the path just taken": "That holds on a line. In "
            "the plane it can be deep in a branch on the other side of the root.",
        },
    ),
    Question(
        "plane_test",
        "At some node the splitting plane is 2 from the query, the node's own point is 7 from it, "
        "and r = 3. What happens to the far side?",
        right=(
            "It is searched, as 2 ≤ 3",
            "The ball reaches over the plane, and may hold a point.",
        ),
        wrong={
            "It is pruned, as 7 > 3": "The node's point says little about the others. They can "
            "lie anywhere beyond the plane.",
            "It is pruned, as 2 < 3": "A plane inside the radius is the reason to cross.",
            "It is searched, as 2 < 7": "The plane is never further than the node's own point, so "
            "that test would prune nothing.",
        },
    ),
    Question(
        "box_test",
        "You change from the plane test to the box test. What can change?",
        right=(
            "Fewer points may be measured",
            "The box lies beyond the plane, so it is at least as far away and prunes as often.",
        ),
        wrong={
            "A nearer neighbour may be found": "Both tests are exact. Each skips only points that "
            "cannot be nearer.",
            "The query may reach another first leaf": "The way down uses only the thresholds.",
        },
    ),
    Question(
        "many_columns",
        "A table has 1,000 rows and 50 unrelated numeric features. How does a k-d search compare "
        "with measuring every row?",
        right=(
            "The same answer, and no quicker",
            "The nearest point is further away than almost any plane, so little is pruned.",
        ),
        wrong={
            "The same answer, from about ten distances": "Ten is the length of one path. The "
            "search must also cross every plane within r.",
            "A quicker answer, but sometimes the wrong one": "The search is exact in any "
            "dimension. It only stops being quick.",
        },
    ),
)
