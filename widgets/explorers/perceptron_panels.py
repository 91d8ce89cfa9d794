"""Lecture 2: the axes of each explorer, and the picture of a run that several of them share."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import PLAStep
from mlcore.inputs import Array
from widgets import Scene, plots
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE
from widgets.text import W_F, count, signed, vec

SQUARE = (-1.08, 1.08)
SIZES = (10, 30, 100, 300, 1000)
MARGINS = (0.02, 0.05, 0.1, 0.2, 0.3)
LABELS = {"y = +1": plots.PLUS, "y = −1": plots.MINUS}
VECTORS = {"w": (GREY, 1.0), "y·x": (ORANGE, 1.8), "w + y·x": (GREEN, 3.0)}  # colour and width
POINTS, BUDGET = 60, 200  # the pocket's rows and updates


def one_plane(fig: Figure) -> Axes:
    plots.legend(fig, {**LABELS, "mistake": plots.RING, "(w₁, w₂)": {"color": GREEN}})
    return plots.panel(fig.subplots(), "x₁", "x₂", (-8.5, 8.5), (-4, 4), equal=True, whole="xy")


def run_panels(fig: Figure, labels: dict[str, plots.Style]) -> list[Axes]:
    plane, weights, history = fig.subplots(1, 3)
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, title="The data", equal=True)
    plots.panel(weights, "w₁", "w₂", (-5, 5), (-5, 5), title="The next update", equal=True)
    plots.panel(history, "updates t", "mistakes", (0, 100), (0, 100), title="The run", whole="xy")
    history.set_box_aspect(1)
    arrows = {name: {"color": c, "linewidth": width} for name, (c, width) in VECTORS.items()}
    plots.legend(fig, {**labels, "next mistake": plots.RING, **arrows})
    return [plane, weights, history]


def run_scene(X: Array, y: Array, ids: list[str], steps: list[PLAStep]) -> Scene:
    """One frame for each step: the line, the next update, and the mistakes so far."""
    mistakes = [step.mistakes for step in steps]
    # Room for the whole run, and for the origin, where the arrows start.
    W = np.array([(0, 0), *(step.w[1:] for step in steps)])
    middle, reach = (W.min(axis=0) + W.max(axis=0)) / 2, 0.6 * max(1.0, np.ptp(W, axis=0).max())
    longest, most = plots.ceiling(max(5, len(steps) - 1)), plots.ceiling(len(y))

    def draw(axes: list[Axes], t: int) -> str:
        plane, weights, history = axes
        w, n = steps[t].w, steps[t].row
        plots.halfplane(plane, w)
        plots.points(plane, X, y, ring=n, size=5.5)
        weights.set(
            xlim=(middle[0] - reach, middle[0] + reach), ylim=(middle[1] - reach, middle[1] + reach)
        )
        plots.arrow(weights, (0, 0), w[1:], *VECTORS["w"])
        history.set(xlim=(-0.03 * longest, 1.03 * longest), ylim=(-0.03 * most, 1.03 * most))
        history.plot(mistakes[: t + 1], color=PURPLE, marker="o", markevery=[-1])
        state = (
            f"After {count(t, 'update')}, w = {vec(w, 2)} makes {count(mistakes[t], 'mistake')}."
        )
        if n is None:
            rises = int(np.sum(np.diff(mistakes) > 0))
            return f"{state} PLA stops. The count of mistakes rose at {count(rises, 'update')}."
        if t == len(steps) - 1:
            return f"{state} The run was stopped here, with mistakes left."
        after = steps[t + 1]
        plots.arrow(weights, (0, 0), after.w[1:], *VECTORS["w + y·x"])
        plots.arrow(weights, w[1:], after.w[1:], *VECTORS["y·x"])
        return (
            f"{state} Row {ids[n]} has y = {signed(y[n])} and x = {vec([1, *X[n]], 2)}. "
            f"The next w is {vec(after.w, 2)}, which makes {count(after.mistakes, 'mistake')}."
        )

    return Scene(draw, steps=len(steps), unit="updates t")


def proof_panels(fig: Figure) -> list[Axes]:
    lengths, angle = fig.subplots(1, 2)
    times = (0.8, 1e4)
    plots.panel(lengths, "updates t", "length", times, (0.015, 300), log="xy")
    plots.panel(angle, "updates t", f"cosine between {W_F} and w", times, (0, 1.05), log="x")
    lengths.set_title("The run stays between the two bounds")
    angle.set_title("The cosine's lower bound rises to 1")
    angle.axhline(1, color=GREY, linewidth=0.8)
    entries: dict[str, plots.Style] = {
        "‖w‖": {"color": ORANGE, "linewidth": 4},
        f"{W_F}ᵀw": {"color": BLUE, "linewidth": 1.2},
        "cosine": {"color": PURPLE},
        "upper bound √t·R": {"color": INK, "linestyle": ":"},
        "lower bounds t·ρ and √t·ρ/R": {"color": INK, "linestyle": "--", "linewidth": 1.2},
    }
    plots.legend(fig, entries)
    return [lengths, angle]


def count_panels(fig: Figure) -> list[Axes]:
    by_size, by_margin = fig.subplots(1, 2)
    plots.panel(by_size, "points N", "updates", (7, 1400), (0.8, 2e4), log="xy")
    plots.panel(by_margin, "margin", "updates", (0.016, 0.38), (0.8, 2e4), log="xy")
    by_size.set_xticks(SIZES)
    by_margin.set_xticks(MARGINS)
    entries: dict[str, plots.Style] = {
        "one data set": {"color": GREY, "marker": ".", "linestyle": "none"},
        "median": {"color": PURPLE},
        "upper bound 3/margin²": {"color": INK, "linestyle": "--"},
    }
    plots.legend(fig, entries)
    return [by_size, by_margin]


def pocket_panels(fig: Figure) -> list[Axes]:
    plane, history = fig.subplots(1, 2, width_ratios=[2, 3])
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, equal=True)
    plots.panel(history, "updates t", "mistakes", (-3, BUDGET + 3), (-1, POINTS + 2))
    entries: dict[str, plots.Style] = {
        "PLA": {"color": PURPLE},
        "pocket": {"color": GREEN, "linestyle": "--"},
    }
    plots.legend(fig, {**LABELS, "flipped": plots.RING, **entries})
    return [plane, history]
