"""Lecture 7: both halves of d_VC = d + 1, and what the VC bound asks for."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    all_labellings,
    impossible_labelling,
    log_vc_bound,
    shatterable_points,
    shattering_weights,
    vc_penalty,
    vc_sample_size,
)
from mlcore.inputs import Array
from widgets import Drag, LogSlider, Prediction, Scene, Stops, explorer, plots
from widgets.plots.labellings import UNIT, chord, gallery, gallery_board, number_points
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, tint
from widgets.text import D_VC, num, sub, sup, vec
from widgets.worked.vc_dimension import combination


def _plane(ax: Axes) -> Axes:
    return plots.panel(ax, "first coordinate", "second coordinate", UNIT, UNIT, equal=True)


def _gallery_panels(fig: Figure) -> list[Axes]:
    plane, tiles = fig.subplots(1, 2, width_ratios=[1, 2.2])
    plots.legend(fig, {"+1": plots.PLUS, "−1": plots.MINUS, "w = X⁻¹y": {"color": GREEN}})
    return [_plane(plane), gallery_board(tiles)]


@explorer(
    stage=_gallery_panels,
    size=(8.0, 3.2),
    X=Drag("Drag the three points.", shatterable_points(2), snap=0.1),
    presets={
        "Nearly on a line": {"X": [[-0.8, -0.4], [0, 0.3], [0.8, 0.4]]},
        "On a line": {"X": [[-0.8, -0.4], [0, 0], [0.8, 0.4]]},
    },
)
def shatter_three(X: Array) -> Scene:
    """Does w = X⁻¹y give three points every labelling, wherever they are?"""
    try:
        weights = {y: shattering_weights(X, y) for y in all_labellings(3)}
    except ValueError:
        weights = {}

    def draw(axes: list[Axes]) -> str:
        plane, tiles = axes
        plane.plot(*X.T, "o")
        number_points(plane, X)
        if not weights:
            tiles.text(1, 0.5, "X has no inverse", ha="center", va="center", size=13)
            return (
                "The points lie on one line, so X has no inverse and they are not shattered. "
                f"That does not lower {D_VC}: one layout that works is enough."
            )
        gallery(tiles, X, {y: chord(w) for y, w in weights.items()})
        return (
            "X has an inverse, so all 8 labellings are possible. For example, y = (1, −1, 1) takes "
            f"w = {vec(weights[1, -1, 1], 2)}. Equal labels need only the bias."
        )

    return Scene(draw)


def _dependence_panels(fig: Figure) -> list[Axes]:
    plane, terms = fig.subplots(1, 2)
    plots.panel(terms, "point n", "coefficient aₙ", (0.4, 3.6), (-3, 3), whole="x")
    terms.set_title("The ringed point as a combination")
    terms.axhline(0, color=GREY, linewidth=0.8)
    _plane(plane).set_title("A labelling that no line gives")
    plots.legend(fig, {"+1": plots.PLUS, "−1": plots.MINUS, "always predicted +1": plots.RING})
    return [plane, terms]


@explorer(
    stage=_dependence_panels,
    X=Drag("Drag the four points.", [[-0.6, -0.6], [0.6, -0.6], [-0.6, 0.6], [0.6, 0.6]], snap=0.1),
    presets={
        "One inside": {"X": [[-0.8, -0.6], [0.8, -0.6], [0, 0.9], [0, -0.1]]},
        "Three on a line": {"X": [[-0.8, -0.4], [0, 0], [0.8, 0.4], [-0.4, 0.7]]},
    },
)
def defeat_four(X: Array) -> Scene:
    """Can you place four points so that no labelling is impossible?"""
    found = impossible_labelling(X)
    n, reach = found.row, max(3.0, plots.ceiling(1.1 * np.abs(found.a).max()))

    def draw(axes: list[Axes]) -> str:
        plane, terms = axes
        for label, color in ((1, BLUE), (-1, RED)):
            hull = X[: n + 1][found.y[: n + 1] == label]
            plane.fill(*hull.T, facecolor=tint(color), edgecolor=tint(color, 0.5), zorder=label / 9)
        plots.points(plane, X, found.y, ring=n)
        number_points(plane, X)
        terms.set_ylim(-reach, reach)
        colors = [BLUE if a > 0 else RED for a in found.a]
        plots.bars(terms, np.arange(1, n + 1), found.a, width=0.5, facecolors=colors)
        return (
            f"With the constant 1 in front, {combination(found, 2)}. If those points take the "
            f"signs of their coefficients, {sub('x', n + 1)} has a positive score. "
            f"So the labelling {vec(found.y)} is impossible."
        )

    return Scene(draw)


SIZES = np.geomspace(10, 1e7, 240)


def _bound_panels(fig: Figure) -> list[Axes]:
    chance, bar = fig.subplots(1, 2)
    plots.panel(chance, "examples N", "bound on the probability", (10, 1e7), (-12, 48), log="x")
    powers = range(-10, 41, 10)
    chance.set_yticks(powers, [sup("10", p) if p else "1" for p in powers])
    chance.set_title("Fix ε: how likely is a larger gap?")
    plots.panel(bar, "examples N", "error bar Ω", (10, 1e7), (0.002, 30), log="xy")
    bar.set_title("Fix δ: how large can the gap be?")
    chance.axhspan(0, 48, color=tint(GREY), zorder=0)
    bar.axhspan(1, 30, color=tint(GREY), zorder=0)
    entries: dict[str, plots.Style] = {
        "VC bound": {"color": PURPLE},
        "your N": {"color": INK, "marker": "o", "linestyle": "none"},
        "wanted: δ, ε": {"color": GREY, "linestyle": "--"},
        "enough examples": {"color": ORANGE, "marker": "D", "linestyle": "none"},
        "no information": {"facecolor": tint(GREY)},
    }
    plots.legend(fig, entries)
    return [chance, bar]


ENOUGH = Prediction(
    "examples-for-a-line",
    "A line has three weights. About how many examples does the VC bound need, to guarantee a gap "
    "of at most 0.1 with 90% confidence?",
    {
        "30": "That is often enough to start with in practice, but the bound needs far more.",
        "300": "That is enough for Hoeffding's bound with one hypothesis, but not for all lines.",
        "3,000": "At 3,000 examples the bound is still far above 1.",
        "30,000": "The exponential has ε²/8 = 1/800 in it, so it falls very slowly at first.",
    },
    answer="30,000",
    explanation="In the left panel the bound first rises with N. It falls below δ only at the "
    "orange diamond.",
)


@explorer(
    stage=_bound_panels,
    predictions=[ENOUGH],
    d_vc=Stops("VC dimension", (1, 2, 3, 4, 5, 6, 8, 10, 20, 50), start=3),
    N=LogSlider("examples N", 100, 1_000_000, start=1000),
    eps=Stops("tolerance ε", (0.05, 0.1, 0.2, 0.3), start=0.1),
    delta=Stops("probability δ", (0.0001, 0.001, 0.01, 0.05, 0.1), start=0.1, show="{:g}".format),
)
def bound_curves(d_vc: int, N: int, eps: float, delta: float) -> Scene:
    """How many examples does the VC bound need?"""
    enough, omega = vc_sample_size(d_vc, eps, delta), vc_penalty(N, d_vc, delta)
    power = log_vc_bound(N, d_vc, eps) / np.log(10)

    def draw(axes: list[Axes]) -> str:
        sides = (
            (log_vc_bound(SIZES, d_vc, eps) / np.log(10), power, np.log10(delta)),
            (vc_penalty(SIZES, d_vc, delta), omega, eps),
        )
        for ax, (curve, here, wanted) in zip(axes, sides, strict=True):
            ax.plot(SIZES, curve, color=PURPLE)
            ax.plot(SIZES[[0, -1]], [wanted, wanted], "--", color=GREY, linewidth=1.2)
            ax.plot(enough, wanted, "D", color=ORANGE)
            ax.plot(N, here, "o")
        scale = "" if -12 < power < 48 else ", off the scale"
        chance = num(10**power, 3) if abs(power) < 2 else f"about {sup('10', round(power))}{scale}"
        return (
            f"At N = {N:,} the bound on the probability of a gap above {num(eps)} is {chance}, "
            f"and the error bar is {num(omega, 3)}. For ε = {num(eps)} and δ = {delta:g} it needs "
            f"{enough:,} examples: {round(enough / d_vc):,} for each unit of {D_VC}."
        )

    return Scene(draw)
