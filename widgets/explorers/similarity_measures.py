"""Lecture 24: three measures on bits, a scatter-plot matrix, and distance against correlation."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import Table, binary_counts, correlation, covariance_terms, datasets, euclidean
from mlcore.inputs import Array
from widgets import (
    Choice,
    Click,
    LogSlider,
    Prediction,
    Scene,
    Slider,
    Target,
    explorer,
    plots,
    tabular,
)
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED, tint
from widgets.text import count, num, vec
from widgets.worked.similarity_measures import MEASURES, bits

KINDS = {"CP": tint(GREEN, 0.6), "CA": PALE, "PA": tint(ORANGE, 0.6), "AP": tint(PURPLE, 0.6)}
KIND_OF = dict(zip([(1, 1), (0, 0), (1, 0), (0, 1)], KINDS, strict=True))  # (query, row)


def _small_bits(data: Table) -> Array:
    X = bits(data)
    if len(X) > 5 or X.shape[1] > 12:
        raise ValueError(
            f"the table has {count(len(X), 'row')} and {count(X.shape[1], 'feature')}, and this "
            "can show up to 5 and 12; choose some with data.rows(...) and data.pick(...)"
        )
    return X


def _bit_panels(fig: Figure, data: Table) -> list[Axes]:
    N, d = _small_bits(data).shape
    cells, scores = fig.subplots(1, 2, width_ratios=[6, 5])
    plots.panel(cells, xlim=(-0.5, d - 0.5), ylim=(N - 0.5, -0.5))
    names, ids = ([name[:12] for name in group] for group in (data.names, data.ids))
    cells.set_xticks(
        range(d), names, fontsize=8, rotation=0 if d * max(map(len, names)) <= 50 else 90
    )
    cells.set_yticks(range(N), ids)
    plots.panel(scores, "", "similarity to the query", (-0.55, 2.55), (0, 1.12))
    scores.set_xticks(range(3), list(MEASURES))
    scores.set_title("The best match by each measure is dark")
    plots.legend(fig, {kind: {"facecolor": color} for kind, color in KINDS.items()})
    return [cells, scores]


def _bit_cells(value: Array) -> list[Target]:
    return [Target(j, n, size=(1, 1), key=(n, j)) for n, j in np.ndindex(np.shape(value))]


def _flipped(value: Array, target: tuple[int, int]) -> Array:
    X = np.array(value)
    X[target] = 1 - X[target]
    return X


@explorer(
    stage=_bit_panels,
    size=(8.0, 3.6),
    data=datasets.website_trial,
    X=lambda data: Click(
        "Click a cell to flip it.", _small_bits(data), on=_flipped, targets=_bit_cells
    ),
    zeros=LogSlider("extra shared zeros", 1, 1000, start=0, zero=True),
)
def binary_measures(data: Table, X: Array, zeros: int) -> Scene:
    """Do the three measures agree about the best match?"""
    *rows, q = np.pad(X, [(0, 0), (0, zeros)])
    scores = np.array([[measure(q, row) for row in rows] for measure in MEASURES.values()])
    heights, width = np.nan_to_num(scores), 0.8 / len(rows)
    best = scores == heights.max(axis=1, keepdims=True)
    places = np.arange(3)[:, None] + width * (np.arange(len(rows)) - (len(rows) - 1) / 2)
    cells = list(np.ndenumerate(X))
    kinds = [KIND_OF[q[j], bit] if n < len(rows) else "" for (n, j), bit in cells]
    shades = [KINDS.get(kind, "white") for kind in kinds]

    def line(n: int) -> str:
        c = binary_counts(q, rows[n])
        return f"{data.ids[n]}: {vec([c.CP, c.CA, c.PA, c.AP])} gives {vec(scores[:, n], 3)}."

    def draw(axes: list[Axes]) -> str:
        grid, chart = axes
        down, across = np.indices(np.shape(X)).reshape(2, -1)
        style = {"facecolors": shades, "edgecolors": GREY}
        plots.bars(grid, across, 0.9, width=0.9, bottom=down - 0.45, **style)
        for ((n, j), bit), kind in zip(cells, kinds, strict=True):
            grid.text(j, n, f"{bit}\n{kind}".strip(), ha="center", va="center")
        grid.set_title(
            "The last row is the query" + (f"; {zeros:,} more CA not drawn" if zeros else "")
        )
        colors = [BLUE if wins else tint(BLUE, 0.3) for wins in best.ravel()]
        plots.bars(chart, places.ravel(), heights.ravel(), width=0.9 * width, facecolors=colors)
        for (i, n), x in np.ndenumerate(places):
            name = "0/0" if np.isnan(scores[i, n]) else data.ids[n][: 12 // len(rows)]
            chart.text(float(x), heights[i, n] + 0.02, name, ha="center", fontsize=8)
        return (
            f"Over {count(len(q), 'feature')}, (CP, CA, PA, AP) gives ({', '.join(MEASURES)}). "
            + " ".join(map(line, range(len(rows))))
        )

    return Scene(draw)


def _columns(data: Table) -> Array:
    return tabular.features(data, columns=range(2, 6), most_rows=1000)


def _matrix_panels(fig: Figure, data: Table) -> list[Axes]:
    X, (matrix, pair) = _columns(data), fig.subplots(1, 2)
    d = X.shape[1]
    plots.board(matrix, (-0.03, d + 0.03), (d + 0.03, -0.03), title="The scatter-plot matrix")
    matrix.set_aspect("equal")
    placed = np.array([np.interp(column, plots.span(column, 0.12), (0, 1)) for column in X.T])
    for i, j in product(range(d), repeat=2):
        plots.bars(matrix, [j + 0.5], 1, width=1, bottom=i, facecolors="none", edgecolors=GREY)
        if i == j:
            name = data.names[j][: 40 // d]
            matrix.text(j + 0.5, i + 0.5, name, ha="center", va="center", fontsize=13 - d)
        else:
            matrix.plot(j + placed[j], i + 1 - placed[i], ".", markersize=3.5)
    # The layout is fixed once, so these limits and labels reserve room for those of every pair.
    plots.panel(pair, "a", "b", (0, 1e5), (0, 1e5), title="Deviations from the two means")
    entries: dict[str, plots.Style] = {
        "product ≥ 0": plots.PLUS,
        "product < 0": plots.MINUS,
        "mean": {"color": GREY, "linestyle": "--", "linewidth": 1},
        "the largest product, as an area": {"facecolor": tint(ORANGE, 0.4)},
    }
    plots.legend(fig, entries)
    return [matrix, pair]


def _squares(data: Table) -> list[Target]:
    pairs = product(range(len(data.names)), repeat=2)
    return [Target(j + 0.5, i + 0.5, size=(1, 1), key=(j, i)) for i, j in pairs]


@explorer(
    stage=_matrix_panels,
    size=(8.0, 3.9),
    data=datasets.basketball,
    pair=Click("Click a square of the matrix.", (0, 1), on=lambda target: target, targets=_squares),
    times=Choice("multiply a by", {"1": 1, "0.01": 0.01, "10": 10}),
)
def scatter_matrix(data: Table, pair: tuple[int, int], times: float) -> Scene:
    """Which features are correlated, and does the answer depend on their units?"""
    j, i = pair
    points = _columns(data)[:, [j, i]] * [times, 1]
    t = covariance_terms(points[:, 0], points[:, 1])
    n = int(np.abs(t.products).argmax())
    across = data.names[j] + ("" if times == 1 else f" × {num(times)}")

    def draw(axes: list[Axes]) -> str:
        matrix, ax = axes
        style = {"facecolors": "none", "edgecolors": ORANGE, "linewidths": 3}
        plots.bars(matrix, [j + 0.5], 1, width=1, bottom=i, **style)
        ax.set(xlim=plots.span(points[:, 0]), ylim=plots.span(points[:, 1]))
        ax.set(xlabel=f"a: {across}", ylabel=f"b: {data.names[i]}")
        middle, color = t.mean_a + t.da[n] / 2, tint(ORANGE, 0.4)
        plots.bars(ax, [middle], t.db[n], width=t.da[n], bottom=t.mean_b, color=color)
        ax.axvline(t.mean_a, color=GREY, linestyle="--", linewidth=1)
        ax.axhline(t.mean_b, color=GREY, linestyle="--", linewidth=1)
        plots.points(ax, points, np.where(t.products < 0, -1, 1))
        return (
            f"For {across} and {data.names[i]}, the products are {np.sum(t.products > 0)} positive "
            f"and {np.sum(t.products < 0)} negative. They add up to {num(t.Sab)}. "
            f"The covariance is {num(t.covariance)} and the correlation {num(t.correlation, 3)}."
        )

    return Scene(draw)


STARS = (-1.9, 7.6)
RATERS: dict[str, plots.Style] = {
    "a: Mick LaSalle": {"color": BLUE, "marker": "o", "markerfacecolor": "none"},
    "b: the second user": {"color": RED, "marker": "x"},
}


def _rater_panels(fig: Figure) -> list[Axes]:
    profiles, scatter = fig.subplots(1, 2, width_ratios=[3, 2])
    plots.panel(profiles, "film", "rating", (-0.4, 5.4), STARS, whole="y")
    profiles.set_xticks(range(6), ["Lady", "Snakes", "Luck", "Superman", "Dupree", "Night"])
    plots.panel(scatter, "a", "b", STARS, STARS, equal=True, whole="xy")
    diagonal: plots.Style = {"color": GREY, "linestyle": ":", "linewidth": 1.2}
    scatter.plot(STARS, STARS, **diagonal)
    plots.legend(fig, {**RATERS, "difference": {"color": PALE, "linewidth": 5}, "b = a": diagonal})
    return [profiles, scatter]


NEAR = Prediction(
    "similarity-near",
    "User a rates six films (3, 4, 2, 3, 2, 3). User b rates them about (2.8, 2.5, 3.0, "
    "2.8, 3.0, 2.8). They have the same mean, and on three films they differ by only "
    "0.2. What is Pearson's r?",
    {
        "About 1": "The ratings are close, but r does not measure that. It compares the deviations "
        "from the means.",
        "About 0": "The deviations of b are small, but r divides by their size. Look at their "
        "signs.",
        "About −1": "Whenever a is above the mean, b is below the mean, and by a proportional "
        "amount.",
    },
    answer="About −1",
    explanation="In the right panel the points are on a falling line, so r = −1. Users can be near "
    "each other and still have opposite preferences.",
    start={"shift": 0, "stretch": -0.25},
)


@explorer(
    stage=_rater_panels,
    predictions=[NEAR],
    size=(8.0, 3.4),
    rater=Choice("b starts as", {"a copy of a": "Mick LaSalle", "Lisa Rose": "Lisa Rose"}),
    shift=Slider("shift b", -2, 2, start=1, step=0.25),
    stretch=Slider("stretch b", -2, 2, start=1, step=0.25),
    presets={
        "Far but alike": {"rater": "Mick LaSalle", "shift": 2, "stretch": 1},
        "Small negative stretch": {"rater": "Mick LaSalle", "shift": 0, "stretch": -0.25},
    },
)
def shift_and_stretch(rater: str, shift: float, stretch: float) -> Scene:
    """Which changes affect the distance, and which affect the correlation?"""
    a, start = datasets.critics().rows(["Mick LaSalle", rater]).X
    b = start.mean() + shift + stretch * (start - start.mean())
    distance, r = num(float(euclidean(a, b)), 2), num(correlation(a, b), 2)
    spots, films = np.unique(np.column_stack([a, b]), axis=0, return_counts=True)

    def draw(axes: list[Axes]) -> str:
        profiles, scatter = axes
        plots.bars(profiles, np.arange(6), b - a, width=0.12, bottom=a, color=PALE)
        for ratings, style in zip((a, b), RATERS.values(), strict=True):
            profiles.plot(ratings, **style)
        scatter.scatter(spots[:, 0], spots[:, 1], s=22 * films, color=INK, linewidths=0)
        profiles.set_title(f"Euclidean distance {distance}")
        scatter.set_title(f"Pearson's r: {r}")
        return (
            f"a = {vec(a)} and b = {vec(b, 2)}. "
            + ("A larger dot holds several films. " if films.max() > 1 else "")
            + f"The distance is {distance}, and Pearson's r is {r}."
        )

    return Scene(draw)
