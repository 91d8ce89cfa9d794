"""Lecture 9: least squares as a projection onto a line, and onto a plane."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import normal_equations, with_bias
from mlcore.inputs import Array, Data
from widgets import Scene, Slider, explorer, plots, tabular
from widgets.explorers.linear_regression import draw_fit
from widgets.plots.style import BLUE, GREEN, GREY, INK, PURPLE, RED, tint
from widgets.text import num, vec
from widgets.worked.linear_regression import four_shops

ADVERTS, SALES = four_shops().X[:, 0], tabular.target(four_shops())
VECTORS: dict[str, plots.Style] = {
    "labels y": {"color": INK},
    "predictions Xw": {"color": BLUE},
    "residual": {"color": RED},
}


def _triangle(ax: Axes, y: Array, predicted: Array) -> None:
    """The predictions from the origin, and the residual from them to the labels."""
    plots.arrow(ax, (0, 0), predicted, BLUE, 1.4)
    plots.arrow(ax, predicted, y, RED)


def _named_arrow(ax: Axes, end: Array, name: str, color: str, offset: tuple[int, int]) -> None:
    plots.arrow(ax, (0, 0), end, color, 2.6)
    ax.annotate(name, tuple(end), offset, textcoords="offset points", ha="center", color=color)


def _line_panels(fig: Figure) -> list[Axes]:
    shops, space = fig.subplots(1, 2)
    plots.panel(shops, "adverts x", "sales y", (0, 2.5), (0, 5), title="A point for each shop")
    title, x = "An axis for each shop", ADVERTS[1:3]
    plots.panel(space, "shop 2", "shop 3", (-0.7, 4.3), (0, 5), title=title, equal=True)
    space.axline((0, 0), tuple(x), color=GREY, linewidth=0.8)
    _named_arrow(space, x, vec(x), GREEN, (-22, 0))
    _named_arrow(space, SALES[1:3], "y", INK, (8, -4))
    plots.legend(fig, {**VECTORS, "column of X": {"color": GREEN}})
    return [shops, space]


@explorer(stage=_line_panels, w=Slider("weight w", 0, 2.4, start=2.2, step=0.1))
def project_on_a_line(w: float) -> Scene:
    """Which point of the line is nearest to y?"""
    x, y = ADVERTS[1:3], SALES[1:3]
    residual = y - w * x

    def draw(axes: list[Axes]) -> str:
        draw_fit(axes[0], x, y, (0, w))
        _triangle(axes[1], y, w * x)
        return (
            f"The predictions are {vec(w * x)}, and the residual vector is {vec(residual)}. Its "
            f"squared length is {num(residual @ residual)}, and its inner product with the column "
            f"{vec(x)} is {num(residual @ x)}."
        )

    return Scene(draw)


Z, BEST = with_bias(ADVERTS[:, None]), normal_equations(ADVERTS, SALES)
OBLIQUE = np.array([[1, 0], [-0.5, 0.55], [0, 1]])  # where the three axes point on the page


def on_page(vectors: Data) -> Array:
    """Vectors with an entry for each shop, seen with the column space as the horizontal plane."""
    axes = np.array([Z[:, 0], ADVERTS - ADVERTS.mean(), BEST.residuals])
    return vectors @ (axes.T / np.linalg.norm(axes, axis=1)) @ OBLIQUE


def _plane_panel(fig: Figure) -> Axes:
    ax = plots.board(fig.subplots(), (-3.6, 11.4), (-1, 4.5))
    ax.set_aspect("equal")
    corners = np.array([[-0.8, -1.3], [10.5, -1.3], [10.5, 5], [-0.8, 5]]) @ OBLIQUE[:2]
    ax.fill(*corners.T, facecolor=tint(GREEN), edgecolor=GREY, linewidth=0.8)
    ax.text(10.3, -0.5, "the column space of X", ha="right")
    # The moving arrows reach every place near the columns and ŷ, so the legend names those.
    entries = dict(VECTORS)
    for column, color in zip(Z.T, (GREEN, PURPLE), strict=True):
        plots.arrow(ax, (0, 0), on_page(column), color, 2.6)
        entries[f"column {vec(column)}"] = {"color": color}
    top, foot = on_page([SALES, BEST.fitted])
    _named_arrow(ax, top, f"y = {vec(SALES)}", INK, (0, 6))
    ax.plot(*np.transpose([top, foot]), ":", color=INK, linewidth=1)
    ax.plot(*(foot + 0.25 * np.array([[0, 1], [1, 1], [1, 0], [0, 0]])).T, color=INK, linewidth=0.8)
    entries["projection ŷ"] = {"color": INK, "marker": "o", "linestyle": "none"}
    ax.plot(*foot, **entries["projection ŷ"])
    plots.legend(fig, entries, columns=3)
    return ax


@explorer(
    stage=_plane_panel,
    w0=Slider("bias w₀", 0, 2, start=2, step=0.1),
    w1=Slider("slope w₁", 0, 2, start=1, step=0.1),
    presets={"Least squares": {"w0": 0.9, "w1": 1.4}},
)
def project_on_a_plane(w0: float, w1: float) -> Scene:
    """Which point of the plane is nearest to y?"""
    predicted = Z @ [w0, w1]
    residual = SALES - predicted

    def draw(ax: Axes) -> str:
        _triangle(ax, on_page(SALES), on_page(predicted))
        return (
            f"The residual vector is {vec(residual)}, with squared length "
            f"{num(residual @ residual)}. Its inner products with the two columns are "
            f"{vec(Z.T @ residual)}. The plane is seen at an angle, so the picture changes lengths."
        )

    return Scene(draw)
