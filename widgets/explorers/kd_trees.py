"""Lecture 26: a k-d tree built split by split, and searched move by move."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from mlcore import KDNode, KDTree, SearchStep, Table, datasets
from mlcore.inputs import Array
from mlcore.ties import ROUNDING
from widgets import Choice, Drag, Scene, Slider, explorer, plots, tabular
from widgets.plots import kd_trees
from widgets.plots.kd_trees import AXIS_COLORS, MOST_LABELS, cells, flat
from widgets.plots.style import BLUE, GREY, INK, ORANGE, PALE, RED, SKY, tint
from widgets.text import count, num, vec
from widgets.worked.kd_trees import branch, members, plane_of, rows_named

MEASURED, BEST, LIVE = tint(SKY, 0.55), ORANGE, tint(ORANGE, 0.16)
DOT: plots.Style = {"marker": "o", "linestyle": "none", "markersize": 7, "markeredgecolor": INK}
QUERY: plots.Style = {"marker": "*", "linestyle": "none", "markersize": 13, "color": RED}
SEARCH_KEY: dict[str, plots.Style] = {
    "query": QUERY,
    "measured": {**DOT, "color": MEASURED},
    "best so far": {**DOT, "color": BEST},
    "radius r": {"color": BLUE, "linewidth": 1.4},
    "pruned": {"facecolor": PALE},
}
DESIGNS = {"one in each node": None, "leaves of up to 3": 3, "leaves of up to 6": 6}
LINE = (1, 4, 6, 9, 13, 15, 19)


def _points(data: Table) -> Array:
    return tabular.features(data, columns=range(1, 3), most_rows=255)


def _tags(data: Table) -> list[str]:
    """What to write beside each point: its own name if all are short, or else its position."""
    fit = all(len(name) <= 2 and name.isascii() and name.isalnum() for name in data.ids)
    return list(data.ids) if fit else [str(n + 1) for n in range(len(data))]


def _fills(steps: Sequence[SearchStep], tree: KDTree) -> dict[KDNode, str]:
    """The colour of each node that these steps have settled."""
    pruned = {step.child for step in steps if step.action == "prune"}
    for node in tree.nodes:
        if node in pruned:
            pruned |= {node.left, node.right}
    best = set(steps[-1].best.indices.tolist())
    measured = [step.node for step in steps if step.action == "measure"]
    return {node: PALE for node in pruned if node} | {
        node: BEST if best & set(node.rows) else MEASURED for node in measured
    }


def _length(distance: float, step: SearchStep) -> str:
    """A distance to two decimals, or to more if the points all lie close together."""
    width = np.ptp(step.node.X, axis=0).max() or 1
    return num(float(distance), max(2, 2 - int(np.floor(np.log10(width)))))


def _sign(step: SearchStep) -> str:
    """How the distance to the far side compares with r."""
    return ">" if step.best.rules_out(step.distance or 0) else "≤"


def _story(data: Table, q: Array, steps: Sequence[SearchStep], t: int, bound: str) -> str:
    """What step t did, and why."""
    step = steps[t]
    node, best = step.node, step.best
    r, away = _length(best.radius, step), _length(step.distance or 0, step)
    if step.row is not None:
        news = "so r is now" if step.row in best.indices else "which is not below r ="
        words = f"Row {data.ids[step.row]} is {away} away, {news} {r}."
        if best.examined < best.k:
            words += f" It stays infinite until {best.k} points have been measured."
    elif step.action == "descend":
        words = (
            f"This node splits at {plane_of(data, node)}, and the query has "
            f"{num(q[node.axis])}, so go {branch(step)}."
            + ("" if step.child else " That branch is empty.")
        )
    else:
        far = members(step.child)
        what = f"plane {plane_of(data, node)}" if bound == "plane" else "far side's bounding box"
        words = f"The {what} is {away} away, and {away} {_sign(step)} r = {r}"
        pruning, allowed = f"prune {count(len(far), 'point')}", _sign(step) == ">"
        if step.action == "prune":
            words += f": {pruning}." if allowed else f", so it is a mistake to {pruning}."
        elif allowed:
            words += ", so there is no need to cross."
        else:
            words += ": cross, as a point there may be as near."
    if t < len(steps) - 1:
        return f"{words} Measured so far: {best.examined} of {len(data)}."
    place = vec(q) if len(q) > 1 else num(q[0])
    missed = np.delete(node.X, [s.row for s in steps if s.row is not None], axis=0)
    if np.any(np.linalg.norm(missed - q, axis=1) < best.radius * (1 - ROUNDING)):
        return f"{words} The search ends, and has missed a point nearer to {place} than r."
    return (
        f"{words} Done: the nearest to {place} {'is' if best.k == 1 else 'are'} "
        f"{rows_named(data, best.indices)}, found by measuring {best.examined} of "
        f"{count(len(data), 'point')}."
    )


def _line_panel(fig: Figure) -> Axes:
    ax = plots.panel(fig.subplots(), "x", "depth", (-0.5, 20.5), (3.1, -0.7))
    ax.set(xticks=range(21), yticks=range(3))
    plots.legend(fig, {**SEARCH_KEY, "radius r": {"color": BLUE, "linewidth": 4}})
    return ax


@explorer(
    stage=_line_panel, size=(8.0, 3.0), step=-1, query=Slider("query", 0, 20, start=14.5, step=0.5)
)
def on_a_line(query: float) -> Scene:
    """Which numbers does the search measure, and which does it skip?"""
    data = Table.of(LINE, names=["x"], ids=LINE)
    tree, q = KDTree(data.X), np.array([query])
    steps = list(tree.search(q))
    places = {node: (LINE[node.rows[0]], node.depth) for node in tree.nodes}
    leaf = next(step.row for step in steps if step.row is not None)

    def draw(ax: Axes, t: int) -> str:
        done, r = steps[: t + 1], steps[t].best.radius
        pruned = [cells(tree)[s.child] for s in done if s.action == "prune" and s.child]
        kd_trees.shade(ax, pruned, facecolors=tint(GREY, 0.16))
        x, depth = np.transpose(list(places.values()))
        ax.vlines(x, depth, 3.1, colors=GREY, linewidths=0.8, linestyles=":")
        kd_trees.diagram(
            ax, places, data.ids, _fills(done, tree), current=steps[t].node, thresholds=False
        )
        if np.isfinite(r):
            ax.plot([query - r, query + r], [2.8, 2.8], color=BLUE, lw=4, solid_capstyle="butt")
        ax.plot(query, 2.8, **QUERY, zorder=9)
        story = _story(data, q, steps, t, "plane").replace("Row ", "").replace("row ", "")
        story = story.replace("plane", "split at")
        return story + (f" The first leaf was {LINE[leaf]}." if t == len(steps) - 1 else "")

    return Scene(draw, steps=len(steps), unit="move", first=1)


def _panels(fig: Figure, data: Table, key: dict[str, plots.Style]) -> list[Axes]:
    X = flat(_points(data))
    plane, nodes = fig.subplots(1, 2, width_ratios=[5, 6])
    middle, reach = (X.min(axis=0) + X.max(axis=0)) / 2, 0.62 * np.ptp(X, axis=0).max() or 1.2
    xlim, ylim = ((centre - reach, centre + reach) for centre in middle)
    across, up = [*data.names, ""][:2]
    plots.panel(plane, across, up, xlim, ylim, equal=True)
    plane.yaxis.set_visible(len(data.names) == 2)
    depth = max(KDTree(X).depth, 2)
    plots.board(nodes, (-0.03, 1.03), (1.14 * depth, -0.1 * depth))
    cuts = {
        f"split on {name[:14]}": {"color": c}
        for name, c in zip(data.names, AXIS_COLORS, strict=False)
    }
    plots.legend(fig, cuts | key, columns=None if len("".join(data.names)) <= 14 else 4)
    return [plane, nodes]


def _draw_points(ax: Axes, X: Array, tags: Sequence[str], colors: Sequence[str]) -> None:
    few = len(X) <= MOST_LABELS
    ax.scatter(
        X[:, 0], X[:, 1], 125 if few else 14, colors, edgecolors=GREY, linewidths=0.7, zorder=5
    )
    if few:
        kd_trees.words(ax, [(tag, x, 0) for tag, x in zip(tags, X, strict=True)], 7)


def _numbering(data: Table) -> str:
    renamed = len(data) <= MOST_LABELS and _tags(data) != list(data.ids)
    return " The picture numbers the rows from 1." if renamed else ""


@explorer(
    stage=lambda fig, data: _panels(fig, data, {"cell just split": {"facecolor": LIVE}}),
    size=(8.0, 4.0),
    step=3,
    data=datasets.athletes,
    leaf_size=Choice("points", DESIGNS),
)
def building(data: Table, leaf_size: int | None, build: Callable[..., KDTree] = KDTree) -> Scene:
    """Which cell does each split divide?"""
    tree, tags = build(_points(data), leaf_size=leaf_size), _tags(data)
    X, splits, places = flat(tree.X), tree.splits, kd_trees.layout(tree)

    def draw(axes: list[Axes], t: int) -> str:
        plane, nodes = axes
        made, node = splits[:t], splits[t - 1] if t else None
        grown = [tree.root, *(child for n in made for child in (n.left, n.right) if child)]
        kd_trees.walls(plane, tree, made)
        held = node.rows if node else ()
        _draw_points(plane, X, tags, [BEST if n in held else "white" for n in range(len(X))])
        fills = {node: BEST} if node else {}
        kd_trees.diagram(nodes, {n: places[n] for n in grown}, tags, fills, unsplit=splits[t:])
        if node is None:
            return f"A single cell holds {count(len(X), 'point')}.{_numbering(data)}"
        kd_trees.shade(plane, [cells(tree)[node]], facecolors=LIVE)
        kd_trees.walls(plane, tree, [node], 3)
        where = f"through row {data.ids[held[0]]}" if held else "midway between the halves"
        ending = f" The tree is complete, with depth {tree.depth}." if t == len(splits) else ""
        return (
            f"At depth {node.depth}, {count(len(node.members), 'point')} are split at "
            f"{plane_of(data, node)}, {where}: {len(members(node.left))} to the left branch and "
            f"{len(members(node.right))} to the right.{ending}{_numbering(data)}"
        )

    return Scene(draw, steps=len(splits) + 1, unit="splits")


def _query(data: Table) -> Drag:
    X = flat(_points(data))
    width = np.ptp(X, axis=0)
    snap = plots.ceiling(width.max() / 10 or 1) / 4
    start = np.round((X.min(axis=0) + [0.64, 0.2] * width) / snap) * snap
    return Drag("Drag the star.", start, snap=snap)


def _draw_tests(ax: Axes, tree: KDTree, done: Sequence[SearchStep], q: Array, bound: str) -> None:
    """The pruned cells with their inequalities, and the gap that the latest step judged."""
    step, X = done[-1], flat(done[-1].node.X)
    pruned = [(s, s.child) for s in done if s.action == "prune" and s.child]
    kd_trees.shade(ax, [cells(tree)[child] for _, child in pruned], facecolors=PALE)
    reasons = [
        (f"{_length(s.distance or 0, s)} {_sign(s)} {_length(s.best.radius, s)}", spot, 0.0)
        for s, child in pruned
        if (spot := kd_trees.emptiest(ax, cells(tree)[child], np.vstack([X, flat(q)]))) is not None
    ]
    kd_trees.words(ax, [reason for reason in reasons if len(reason[0]) <= 15], 9)
    if step.action != "prune":
        kd_trees.shade(ax, [cells(tree)[step.child or step.node]], facecolors=LIVE, zorder=-1)
    if bound == "box":
        boxes = [s.child.box for s in done if s.child and s.action != "descend"]
        kd_trees.shade(ax, boxes, facecolors="none", edgecolors=INK, linestyles=":", zorder=2)
    end = q.copy()
    if step.row is not None:
        end = step.node.X[step.row]
    elif step.action != "descend" and step.child:
        end[step.node.axis] = step.node.threshold
        end = q.clip(*step.child.box) if bound == "box" else end
    ax.plot(*flat([q, end]).T, "--", linewidth=1.3, zorder=4)


@explorer(
    stage=lambda fig, data: _panels(fig, data, SEARCH_KEY),
    size=(8.0, 4.0),
    step=-1,
    data=datasets.athletes,
    query=_query,
    k=lambda data: Slider("neighbours k", 1, min(7, len(data)), start=1),
    bound=Choice("prune by", ["plane", "box"]),
    leaf_size=Choice("points", DESIGNS),
)
def searching(
    data: Table,
    query: Array,
    k: int,
    bound: str,
    leaf_size: int | None,
    search: Callable[..., Iterable[SearchStep]] = KDTree.search,
) -> Scene:
    """Which cells can the search skip, and why is that safe?"""
    tree, tags = KDTree(_points(data), leaf_size=leaf_size), _tags(data)
    X, q, places = flat(tree.X), query[: len(data.names)], kd_trees.layout(tree)
    steps = list(search(tree, q, k, bound=bound))

    def draw(axes: list[Axes], t: int) -> str:
        plane, nodes = axes
        done, best = steps[: t + 1], steps[t].best
        fills = _fills(done, tree)
        colors = {n: PALE for node, fill in fills.items() if fill == PALE for n in node.rows}
        colors |= {s.row: MEASURED for s in done if s.row is not None}
        colors |= dict.fromkeys(best.indices.tolist(), BEST)
        kd_trees.walls(
            plane, tree, [n for n in tree.splits if fills.get(n) == PALE], 0.8, faint=True
        )
        kd_trees.walls(plane, tree, [n for n in tree.splits if fills.get(n) != PALE])
        _draw_tests(plane, tree, done, q, bound)
        _draw_points(plane, X, tags, [colors.get(n, "white") for n in range(len(X))])
        if np.isfinite(best.radius):
            ball = Circle(flat(q)[0], best.radius, fill=False, color=BLUE, lw=1.4, zorder=3)
            plane.add_artist(ball)
        plane.plot(*flat(q).T, **QUERY, zorder=9)
        kd_trees.diagram(nodes, places, tags, fills, current=steps[t].node)
        return _story(data, q, steps, t, bound) + _numbering(data)

    return Scene(draw, steps=len(steps), unit="move", first=1)
