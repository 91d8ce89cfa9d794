"""Lecture 26: build a k-d tree by hand, and search one."""

import numpy as np

from mlcore import KDNode, KDTree, Table, euclidean, manhattan
from mlcore.inputs import Array
from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet, table
from widgets.text import vec
from widgets.worked.kd_trees import build_working, search_working

NAMES = ("x₁", "x₂")


def _points(rng: np.random.Generator, N: int) -> Array:
    """Points that share no coordinate, so that no sort has a tie."""
    return np.column_stack([rng.permutation(12)[:N] + 1 for _ in NAMES])


def _row(node: KDNode | None) -> int:
    assert node is not None
    return node.rows[0] + 1


@drill(26, "Build a k-d tree")
def build_drill(rng: np.random.Generator) -> Problem | None:
    X = _points(rng, int(rng.integers(7, 11)))
    data, tree = Table.of(X, names=NAMES), KDTree(X)
    blanks = []
    places = ("The root", "The root's left child", "The root's right child")
    for place, node in zip(places, tree.nodes, strict=False):
        assert node.axis is not None
        order, n = node.members + 1, len(node.members)
        other = order[np.argsort(X[node.members, 1 - node.axis])]
        sorts = {f"This depth sorts on {NAMES[node.axis]}, not on the other column.": other}
        later = f"With {n} points, take position {n // 2 + 1}: the later of the two middle ones."
        picks = {} if n % 2 else {later: order[n // 2 - 1]}
        blanks += [
            Blank(f"{place}: its rows in sorted order", order, sorts),
            Blank(f"{place}: the row that it keeps", _row(node), picks),
        ]
    third = [node for node in tree.nodes if node.depth == 2]
    unturned = [n.members[np.argsort(X[n.members, 1])][len(n.members) // 2] + 1 for n in third]
    earlier = [node.members[(len(node.members) - 1) // 2] + 1 for node in third]
    mistakes = {"Depth 2 goes back to x₁.": unturned, "Of two points, the later is kept.": earlier}
    if all(len(node.members) == 1 for node in third):
        mistakes = {}  # there is nothing left to sort
    blanks.append(
        Blank("The four rows at depth 2, left to right", list(map(_row, third)), mistakes)
    )
    statement = sheet(
        "Build a k-d tree with one point in each node. Split on x₁ at the root (depth 0), then on "
        "x₂ and x₁ in turn. At each node sort its n points in increasing order and keep the middle "
        "one, or the later of the two middle ones if n is even. Those before it go left, and "
        "those after it go right. Answer with row numbers.",
        data_table(data),
    )
    last = f"The rows at depth 2 are {vec(map(_row, third))}."
    return Problem(statement, blanks, lambda: sheet(build_working(data), last), {"data": data})


@drill(26, "Search a k-d tree")
def search_drill(rng: np.random.Generator) -> Problem | None:
    X = _points(rng, 7)
    q = np.array([rng.choice(np.setdiff1d(range(1, 13), column)) for column in X.T])
    squares = np.sum((X - q) ** 2, axis=1)
    if len({*squares, *np.unique((X - q) ** 2)}) < 7 + len(np.unique((X - q) ** 2)):
        return None  # two distances are equal, to points or to planes
    tree, d = KDTree(X), euclidean(X, q)
    steps = list(tree.search(q))
    measured = [step.row + 1 for step in steps if step.row is not None]
    first, answer = measured[0] - 1, int(steps[-1].best.indices[0])
    if len(measured) == 7 or first == answer:
        return None
    path = [first + 1, *[_row(step.node) for step in steps[:2]][::-1]]
    leaves = [_row(node) for node in tree.nodes if node.axis is None]
    mistakes = {
        "Take the square root of the sum.": float(squares[first]),
        "That is the Manhattan distance. Square the differences.": manhattan(X[first], q).item(),
    }
    blanks = [
        Blank(
            "The row in the first leaf reached",
            first + 1,
            {"Follow the splits down. They need not lead to the nearest point.": answer + 1},
        ),
        Blank("Its distance from q", float(d[first]), mistakes),
    ]
    for place, at in (("the leaf's parent", steps[1].node), ("the root", tree.root)):
        test = next(s for s in steps if s.node is at and s.action in ("cross", "prune"))
        n, axis = at.rows[0], at.depth % 2
        gaps = {
            "That is the distance to the node's point. The plane may be nearer.": float(d[n]),
            f"This node splits on {NAMES[axis]}.": int(abs(X[n] - q)[1 - axis]),
        }
        stale = {"A nearer point has been measured since the first leaf.": float(d[first])}
        if at is not tree.root and test.best.indices[0] == first:
            stale = {}  # r is still that distance; by the root it must have changed
        blanks += [
            Blank(f"At {place}: r, once its own point is measured", test.best.radius, stale),
            Blank(f"At {place}: the distance from q to its plane", round(test.distance or 0), gaps),
            Blank(f"At {place}: the far side", test.action, choices=("cross", "prune")),
        ]
    orders = {
        "The far side of a split is searched too, if its plane is within r.": path,
        "Inner nodes hold points too, and must be measured.": [n for n in measured if n in leaves],
    }
    answers = {"The first leaf is only the first candidate.": first + 1}
    blanks += [
        Blank("All the rows measured, in order", measured, orders),
        Blank("The nearest row", answer + 1, answers),
    ]
    statement = sheet(
        f"Find the point nearest to q = {vec(q)} in this k-d tree, whose root is row "
        f"{_row(tree.root)}. Go down to a leaf, turning left where q is at most the node's "
        "point in the splitting column. Measure each node's point on the way back up, and let r be "
        "the smallest Euclidean distance so far. Then search the node's far side in the same way "
        "(cross) if its splitting plane is within r of q; otherwise skip it (prune).",
        table(
            ["row", *NAMES, "splits on", "left child", "right child"],
            [
                [_row(n), *X[n.rows[0]]]
                + ([None] * 3 if n.axis is None else [NAMES[n.axis], _row(n.left), _row(n.right)])
                for n in tree.nodes
            ],
        ),
    )
    return Problem(
        statement,
        blanks,
        lambda: search_working(Table.of(X, names=NAMES), q),
        {"q": q, "root": _row(tree.root)},
    )
