"""Building and searching a k-d tree, one line for each split or decision."""

from collections.abc import Iterable
from typing import Any

from mlcore import KDNode, KDTree, SearchStep, Table
from mlcore.inputs import Data
from widgets import refuses_plainly, tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import count, factor, num, vec


def listed(data: Table, rows: Iterable[int]) -> str:
    """The names of some rows, cut short if they are many."""
    names = [data.ids[n] for n in rows]
    return ", ".join(names if len(names) <= 24 else [*names[:8], "…", names[-1]]) or "none"


def rows_named(data: Table, rows: Data) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {listed(data, rows)}"


def plane_of(data: Table, node: KDNode) -> str:
    """A node's splitting plane, as in "speed = 4.5"."""
    assert node.axis is not None
    return f"{data.names[node.axis]} = {num(node.threshold)}"


def branch(step: SearchStep) -> str:
    """The side of the split that a step is about."""
    return "left" if step.child is step.node.left else "right"


def members(node: KDNode | None) -> list[int]:
    return [] if node is None else sorted(node.members.tolist())


@refuses_plainly
def build_working(data: Table, *, leaf_size: int | None = None) -> Sheet:
    """Every split, level by level and from left to right."""
    tree = KDTree(tabular.features(data), leaf_size=leaf_size)

    def line(node: KDNode) -> list[Any]:
        n = len(node.members)
        kept = f"row {listed(data, node.rows)} (place {n // 2 + 1})" if node.rows else "none"
        sides = [listed(data, members(child)) for child in (node.left, node.right)]
        return [node.depth, listed(data, node.members), kept, plane_of(data, node), *sides]

    header = ["depth", "rows, sorted on the axis", "kept here", "split at", "left", "right"]
    leaves = [listed(data, node.rows) for node in tree.nodes if node.axis is None]
    ending = f"The leaves hold rows {'; '.join(leaves)}." if len(leaves) <= 16 else ""
    return sheet(
        table(header, map(line, tree.splits)) if tree.splits else "There is nothing to split.",
        f"The tree has depth {tree.depth} and {count(len(leaves), 'leaf', 'leaves')}. {ending}",
    )


def _root_of_squares(differences: Data) -> str:
    if len(differences) > 4:
        return ""
    return f"√({' + '.join(f'{factor(d)}²' for d in differences)}) = "


@refuses_plainly
def search_working(
    data: Table, query: Data, *, k: int = 1, leaf_size: int | None = None, bound: str = "plane"
) -> Sheet:
    """Every move of the search for the query's k nearest rows. Bold lines change the best k."""
    X, q = tabular.features(data), tabular.query(data, query)
    steps = list(KDTree(X, leaf_size=leaf_size).search(q, k, bound=bound))

    def line(step: SearchStep) -> list[str]:
        node, radius = step.node, num(step.best.radius)
        at = f"row {listed(data, node.rows)}" if node.rows else f"depth {node.depth}"
        if step.row is not None:
            sums = _root_of_squares(X[step.row] - q) + num(step.distance)
            return [f"row {data.ids[step.row]}", "measure", sums, radius]
        assert node.axis is not None
        if step.action == "descend":
            sign = "≤" if branch(step) == "left" else ">"
            test = f"{data.names[node.axis]}: {num(q[node.axis])} {sign} {num(node.threshold)}"
            return [at, f"go {branch(step)}{'' if step.child else ' (empty)'}", test, radius]
        assert step.child is not None
        gap = (
            f"|{num(q[node.axis])} − {factor(node.threshold)}| = "
            if bound == "plane"
            else _root_of_squares(q.clip(*step.child.box) - q)
        )
        test = (
            f"{bound}: {gap}{num(step.distance)} {'>' if step.action == 'prune' else '≤'} {radius}"
        )
        return [at, f"{step.action} {branch(step)}", test, radius]

    best = steps[-1].best
    found = [
        f"row {data.ids[n]} at {num(distance)}"
        for n, distance in zip(best.indices[:12], best.distances, strict=False)
    ]
    return sheet(
        table(
            ["at", "move", f"working for q = {vec(q)}", "r afterwards"],
            map(line, steps),
            mark=[i for i, s in enumerate(steps) if s.row is not None and s.row in s.best.indices],
        ),
        f"Nearest: {', '.join(found)}{', …' if k > 12 else ''}. "
        f"The search measured {best.examined:,} of {count(len(X), 'point')}.",
    )
