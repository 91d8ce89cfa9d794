"""Lecture 23: a query and its neighbours, the effect of units, and choosing k."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import inf

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    Table,
    cross_validate,
    datasets,
    flip_labels,
    knn,
    minkowski,
    moons,
    range_scaler,
)
from mlcore.inputs import Array
from mlcore.neighbors.knn import KNN
from widgets import (
    Drag,
    NewSample,
    Prediction,
    Scene,
    Slider,
    Stops,
    Toggle,
    explorer,
    plots,
    progress,
    tabular,
)
from widgets.plots.style import COLORS, GREY, INK, ORANGE, PALE, SKY, tint
from widgets.text import E_CV, E_IN, E_OUT, num, shown, vec
from widgets.worked.nearest_neighbors import measure, twenty_athletes, verdict

QUERY: plots.Style = {"color": INK, "marker": "*", "markersize": 12, "linestyle": "none"}
BALL: plots.Style = {"color": INK, "linestyle": "--", "linewidth": 1.2}
MOST_K = 11


def _ball(ax: Axes, q: Array, radius: float | Array, p: float, neighbors: Array) -> None:
    """The query, the points at the given distance from it, and a line to each neighbour."""
    angle = np.linspace(0, 2 * np.pi, 161)
    ray = np.column_stack([np.cos(angle), np.sin(angle)])
    ax.plot(*(q + radius * ray / minkowski(ray, [0, 0], p=p)[:, None]).T, **BALL)
    spokes = np.stack([neighbors, np.broadcast_to(q, neighbors.shape)], axis=1).reshape(-1, 2)
    ax.plot(*spokes.T, color=GREY, linewidth=1)
    ax.plot(*q, **QUERY, zorder=5)


def _plane_of(data: Table) -> tuple[Array, Array, list[plots.Limits]]:
    """X, y and the panel's limits: equally wide, unless one column would be squashed flat."""
    X = tabular.features(data, columns=range(2, 3), most_rows=500)
    points = np.vstack([X, tabular.query(data)]) if tabular.queries(data) else X
    limits = np.array([plots.span(column, 0.15) for column in points.T])
    widths = np.ptp(limits, axis=1)
    if widths.max() < 3 * widths.min():
        limits = limits.mean(axis=1, keepdims=True) + np.array([-0.5, 0.5]) * widths.max()
    y = tabular.target(data)
    if y.dtype.kind == "f" and (y != y.round()).any():
        raise ValueError(
            f"the target {data.target!r} has fractions, and this picture needs classes to vote on; "
            "knn_working can average it"
        )
    return X, tabular.target(data, most_classes=6), [(low, high) for low, high in limits]


def _query_panels(fig: Figure, data: Table) -> list[Axes]:
    _, y, (xlim, ylim) = _plane_of(data)
    plane, ranking = fig.subplots(1, 2)
    plots.panel(plane, data.names[0], data.names[1], xlim, ylim).set_box_aspect(1)
    plots.panel(ranking, "rank", "distance to the query", (0.3, MOST_K + 1.7))
    ranking.set(xticks=range(1, MOST_K + 2), title="Nearest first; the dark bars vote")
    names = {shown(c)[:16]: plots.class_style(i) for i, c in enumerate(plots.in_look_order(y))}
    entries = {**names, "the query": QUERY, "k-th distance": BALL}
    plots.legend(fig, entries, columns=min(len(entries), 4))
    return [plane, ranking]


@lru_cache(maxsize=80)
def _regions(data: Table, k: int, p: float, fit: Callable[..., KNN]) -> tuple[Array, Array]:
    X, y, (xlim, ylim) = _plane_of(data)
    at = plots.grid(xlim, ylim, 90)
    return at, fit(X, y, k=k, p=p, task="classification")(at)


def _k_slider(data: Table) -> Slider:
    return Slider("neighbours k", 1, min(MOST_K, len(data)), start=1)


def _query(data: Table) -> Drag:
    X = _plane_of(data)[0]
    return Drag("Drag the query.", tabular.query(data) if tabular.queries(data) else X.mean(axis=0))


@explorer(
    stage=_query_panels,
    size=(8.0, 3.9),
    data=twenty_athletes,
    k=_k_slider,
    p=Stops("Minkowski p", (1, 1.5, 2, 3, 5, inf), start=2, show=num),
    query=_query,
)
def nearest_rows(
    data: Table, k: int, p: float, query: Array, fit: Callable[..., KNN] = knn
) -> Scene:
    """Which rows vote for the query, and where does the prediction change?"""
    X, y, (xlim, ylim) = _plane_of(data)
    learn = partial(fit, X, y, p=p, task="classification")
    found, levels = learn(k=k).neighbors([query]), plots.in_look_order(y)
    ranked = learn(k=min(len(X), MOST_K + 1)).neighbors([query])
    regions = _regions(data, k, p, fit)
    rows, distances = found.indices[0], ranked.distances[0]
    kinds = map(levels.index, ranked.labels[0])
    colors = [COLORS[c] if i < k else tint(COLORS[c], 0.25) for i, c in enumerate(kinds)]
    width, height = np.ptp([xlim, ylim], axis=1)
    top = plots.ceiling(max(distances[-1] * 1.1, 0.7 * max(width, height)))
    least = np.sort(minkowski(X, query, p=p))[:k]  # a lab's code may choose other rows
    right = len(rows) == k and np.allclose(np.sort(found.distances[0]), least)
    claim = "the nearest" if right else "chosen, but not the nearest"
    stretched = "" if np.isclose(width, height) else " Unequal axes stretch the dashed ball."

    def draw(axes: list[Axes]) -> str:
        plane, ranking = axes
        plots.regions(plane, *regions, levels)
        plots.classes(plane, X, y, levels)
        _ball(plane, query, distances[k - 1], p, X[rows])
        ranks = np.arange(1, len(distances) + 1)
        ranking.set_ylim(0, top)
        plots.bars(ranking, ranks, distances, facecolors=colors)
        tips = np.column_stack([ranks, distances + 0.04 * top])
        plots.classes(ranking, tips, ranked.labels[0], levels)
        ranking.axhline(distances[k - 1], **BALL)
        return (
            f"By {measure(p)}, {claim} to {vec(query, 2)}: "
            f"{'row' if k == 1 else 'rows'} {', '.join(data.ids[n] for n in rows)}, within "
            f"{num(found.distances.max(), 2)}. {verdict(found, np.unique(y))}{stretched}"
        )

    return Scene(draw)


UNITS = (1, 10, 100, 300, 1000, 3000, 10_000)


def _unit_panels(fig: Figure) -> list[Axes]:
    data = datasets.salary_age()
    plane, parts = fig.subplots(1, 2)
    plots.panel(plane, "salary ($)", "age (years)", (41_000, 77_000), (22, 64))
    plots.panel(parts, "row", "fraction of the squared distance", (0.4, 10.6), (0, 1))
    parts.set(xticks=range(1, 11), title="The two parts of each distance")
    for name, (salary, age) in zip(data.ids, data.X, strict=True):
        plane.text(salary + 700, age + 0.7, name)
    entries: dict[str, plots.Style] = {
        "yes": plots.PLUS,
        "no": plots.MINUS,
        "the query": QUERY,
        "nearest distance": BALL,
        "salary": {"facecolor": ORANGE},
        "age": {"facecolor": tint(SKY, 0.5)},
    }
    plots.legend(fig, entries)
    return [plane, parts]


UNIT = Prediction(
    "knn-units",
    "With salaries in dollars, 1-NN predicts yes. Now we write every salary, and the query's "
    "salary, in a larger unit. In units of 10 dollars, 56,000 becomes 5,600. Which is the smallest "
    "of these units that changes the prediction?",
    {
        "10 dollars": "The salary differences are still much larger than the age differences.",
        "100 dollars": "Row 6 is at √(1² + 22²) = 22.0, and row 1 is at √(23² + 6²) = 23.8. So "
        "row 6 is still the nearest.",
        "1,000 dollars": "The salary differences are now small numbers, so the age differences "
        "have more effect.",
        "None of them": "The information is the same, but the distances are not. Only the salary "
        "differences are divided by the unit.",
    },
    answer="1,000 dollars",
    explanation="In units of 1,000 dollars, row 6 is at √(0.1² + 22²) = 22.0, and row 1 is at "
    "√(2.3² + 6²) = 6.4. So row 1 is the nearest, and its label is no. The unit of a feature "
    "decides how much that feature affects the distance.",
    start={"unit": 1000},
)


@explorer(
    stage=_unit_panels,
    predictions=[UNIT],
    unit=Stops("salary unit ($)", UNITS, start=1),
    normalise=Toggle("range normalisation"),
    query=Drag("Drag the customer.", (56_000, 35)),
)
def salary_units(unit: int, normalise: bool, query: Array) -> Scene:
    """Which customer is nearest, for each unit of salary?"""
    data = datasets.salary_age()
    y, step = tabular.target(data), np.array([unit, 1.0])  # one unit of each feature, as drawn
    X, q = data.X / step, query / step
    if normalise:
        scaler = range_scaler(X)
        X, q, step = scaler(X), scaler([q])[0], step * (scaler.high - scaler.low)
    found = knn(X, y).neighbors([q])
    n, distance = found.indices[0, 0], found.distances[0, 0]
    squares = (X - q) ** 2
    apart = np.flatnonzero(squares.any(axis=1))
    salary = squares[apart, 0] / squares[apart].sum(axis=1)

    def draw(axes: list[Axes]) -> str:
        plane, parts = axes
        plots.classes(plane, data.X, y, ["yes", "no"])
        _ball(plane, query, distance * step, 2, data.X[[n]])
        plots.bars(parts, apart + 1, salary, color=ORANGE)
        plots.bars(parts, apart + 1, 1 - salary, bottom=salary, color=tint(SKY, 0.5))
        return (
            f"With salary in units of ${unit:,}{', then normalised' if normalise else ''}, the "
            f"query is {vec(q, 2)}. The nearest is row {data.ids[n]}, at {num(distance, 2)}, so "
            f"the prediction is {y[n]}. On average, salary makes up "
            f"{num(100 * salary.mean(), 0)}% of a squared distance."
        )

    return Scene(draw)


KS = (1, 3, 5, 9, 15, 25, 41, 65, 111)
POINTS, FRESH, NOISE = 150, 1000, 0.15
SQUARE = (-1.05, 1.05)


def sample(N: int, noisy: bool, seed: int) -> tuple[Array, Array]:
    X, y = moons(N, spread=0.15, seed=seed)
    return X, flip_labels(y, round(NOISE * N) if noisy else 0, seed=seed)


@lru_cache(maxsize=4)
def k_sweep(noisy: bool, seed: int) -> tuple[Array, Array, Array]:
    """E_in, E_cv and E_out for each k; a grid; and each k's predictions on it."""
    (X, y), (new, truth) = sample(POINTS, noisy, 2 * seed), sample(FRESH, noisy, 2 * seed + 1)
    at, g = plots.grid(SQUARE, SQUARE, 56), knn(X, y, k=max(KS))
    e_cv = [cross_validate(partial(knn, k=k), X, y, seed=seed).mean() for k in progress(KS)]
    e_in, e_out = (np.mean(g.staged(x, KS) != t, axis=1) for x, t in ((X, y), (new, truth)))
    return np.array([e_in, e_cv, e_out]), at, g.staged(at, KS)


CURVES: dict[str, plots.Style] = {
    E_IN: plots.TRAIN,
    E_CV: {**plots.VALID, "marker": "."},
    E_OUT: plots.TEST,
}
THEORY: plots.Style = {"color": INK, "linewidth": 0.8}


def _k_panels(fig: Figure) -> list[Axes]:
    plane, curves = fig.subplots(1, 2, width_ratios=[4, 5])
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, equal=True)
    label = "neighbours k (simpler models to the right)"
    plots.panel(curves, label, "fraction wrong", (0.85, 130), (-0.015, 0.5), log="x").set_xticks(KS)
    entries = {"y = +1": plots.PLUS, "y = −1": plots.MINUS, **CURVES, "chosen k": plots.RING}
    plots.legend(fig, entries)
    return [plane, curves]


NOISY = Prediction(
    "knn-noise",
    "15% of the labels are flipped, in the training examples and in the new examples. "
    "So the true boundary is wrong on about 15% of the new examples. On what fraction "
    "of them is 1-NN wrong?",
    {
        "Almost none": "That is its training error. A new example is not its own neighbour.",
        "About 15%": "That counts only the new examples whose own label is flipped. The "
        "neighbour's label can be flipped too.",
        "About 25% or more": "1-NN is wrong if the query's label is flipped, or if the neighbour's "
        "label is flipped, but not both.",
    },
    answer="About 25% or more",
    explanation="The probability that exactly one of the two labels is flipped is 0.15 × 0.85 + "
    "0.85 × 0.15 = 0.255. Look at k = 1 in the right panel.",
)


@explorer(
    stage=_k_panels,
    predictions=[NOISY],
    k=Stops("neighbours k", KS, start=1),
    noisy=Toggle("flip 15% of the labels", start=True),
    seed=NewSample(),
)
def choosing_k(k: int, noisy: bool, seed: int) -> Scene:
    """How do the decision boundary and the errors depend on k?"""
    (X, y), (errors, at, maps) = sample(POINTS, noisy, 2 * seed), k_sweep(noisy, seed)
    i = KS.index(min(KS, key=lambda stop: abs(stop - k)))
    best = len(KS) - 1 - int(errors[1, ::-1].round(9).argmin())  # a tie goes to the simpler model

    def draw(axes: list[Axes]) -> str:
        plane, curves = axes
        plots.regions(plane, at, maps[i])
        plots.points(plane, X, y, size=4)
        curves.axvline(KS[i], color=PALE, linewidth=6, zorder=0)
        for curve, style in zip(errors, CURVES.values(), strict=True):
            curves.plot(KS, curve, **style)
        if noisy:
            one = 2 * NOISE * (1 - NOISE)
            curves.plot([0.85, 5, np.nan, 0.85, 130], [one, one, np.nan, NOISE, NOISE], **THEORY)
            curves.text(5.3, one, "2η(1 − η), for k = 1", va="bottom", fontsize=9)
            curves.text(
                100, NOISE - 0.008, "η, the fraction flipped", ha="right", va="top", fontsize=9
            )
        curves.plot(KS[best], errors[1, best], **plots.RING)
        e_in, e_cv, e_out = (num(error, 2) for error in errors[:, i])
        return (
            f"At k = {KS[i]}: {E_IN} = {e_in} on {POINTS} points, ten-fold {E_CV} = {e_cv}, and "
            f"{E_OUT} ≈ {e_out} on {FRESH:,} new points. Validation chooses k = {KS[best]}, "
            f"whose {E_OUT} ≈ {num(errors[2, best], 2)}."
        )

    return Scene(draw)
