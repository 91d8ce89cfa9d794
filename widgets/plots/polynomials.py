"""Polynomials on [−1, 1] and their errors, as lectures 13 to 15 draw them."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from mlcore import legendre_basis
from mlcore.inputs import Array
from widgets.plots import marks
from widgets.plots.style import GREEN, GREY, INK
from widgets.text import num

TARGET: marks.Style = {"color": GREY, "linewidth": 1.3}
DATA: marks.Style = {"color": INK, "marker": "o", "markersize": 3.5, "linestyle": "none"}
HELD: marks.Style = {**marks.class_style(3), "color": GREEN}
HERE: marks.Style = {"color": INK, "linewidth": 0.8}


@cache
def curve_grid() -> tuple[Array, Array]:
    """Inputs that crowd towards the ends, where polynomials turn fastest, and L₀ … L₁₀₀ there."""
    x = -np.cos(np.linspace(0, np.pi, 301))
    return x, legendre_basis(x, 100)


def heights(w: Array) -> Array:
    """The polynomial with these Legendre weights, along `curve_grid`."""
    return curve_grid()[1][:, : len(w)] @ w


def curve(ax: Axes, w: Array, **style: Any) -> None:
    ax.plot(curve_grid()[0], heights(w), **style)


def fit_panel(ax: Axes, title: str = "", reach: float = 4) -> Axes:
    return marks.panel(ax, "x", "y", (-1.04, 1.04), (-reach, reach), title=title)


def error_text(error: Any) -> str:
    """An error, without the digits of a huge one, which rounding can change."""
    return "over 1,000" if error > 1000 else num(error, 3 if error < 10 else 0)
