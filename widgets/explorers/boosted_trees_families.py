"""Lecture 22: four families of learning, asked about the same point."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import decision_tree, knn, logistic_regression, moons, naive_bayes
from mlcore.inputs import Array
from widgets import Click, NewSample, Scene, explorer, plots
from widgets.plots.style import INK, ORANGE, RED, tint
from widgets.text import num, signed, vec

SQUARE = (-1.05, 1.05)
FAMILIES = (
    "Information:\ndecision tree",
    "Error:\nlogistic regression",
    "Probability:\nnaive Bayes",
    "Similarity:\n5 nearest neighbours",
)
QUERY: plots.Style = {
    "marker": "*",
    "markersize": 13,
    "color": ORANGE,
    "markeredgecolor": INK,
    "linestyle": "none",
}


@lru_cache(maxsize=4)
def models(seed: int) -> tuple[Array, Array, list[Callable[[Array], Array]], list[Array]]:
    """The data, a model of each family, and each model's answers over the plane."""
    X, y = moons(80, seed=seed)
    learned: list[Callable[[Array], Array]] = [
        decision_tree(X, y),
        logistic_regression(X, y, eta=2.0, steps=300),
        naive_bayes(X, y),
        knn(X, y, k=5),
    ]
    return X, y, learned, [g(plots.grid(SQUARE, SQUARE, 50)) for g in learned]


def _panels(fig: Figure) -> list[Axes]:
    axes = list(fig.subplots(1, 4))
    for ax, family in zip(axes, FAMILIES, strict=True):
        plots.panel(ax, "x₁", "x₂" * (ax is axes[0]), SQUARE, SQUARE, title=family, equal=True)
        ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1], facecolor=tint(RED))
    plots.legend(fig, {"y = +1": plots.PLUS, "y = −1": plots.MINUS, "query": QUERY})
    return axes


@explorer(
    stage=_panels,
    size=(8.0, 2.9),
    query=Click("Click a panel to move the query.", (-0.25, 0.1), panels=(0, 1, 2, 3)),
    seed=NewSample(),
)
def four_families(query: tuple[float, float], seed: int) -> Scene:
    """Given the same data, where do the four families disagree?"""
    X, y, learned, regions = models(seed)
    at = plots.grid(SQUARE, SQUARE, 50)
    tree, line, bayes, nearest = (signed(int(g(np.array([query]))[0])) for g in learned)

    def draw(axes: list[Axes]) -> str:
        for ax, answers in zip(axes, regions, strict=True):
            plots.regions(ax, at, answers, levels=[1])  # the panel is red already
            plots.points(ax, X, y, size=3.4)
            ax.plot(*query, **QUERY, zorder=5)
        split = np.mean(np.ptp(regions, axis=0) > 0)
        return (
            f"At {vec(query, 2)} the tree predicts {tree}, logistic regression {line}, naive Bayes "
            f"{bayes} and the neighbours {nearest}. They do not all agree on "
            f"{num(100 * split, 0)}% of the square."
        )

    return Scene(draw)
