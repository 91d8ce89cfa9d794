"""Lecture 2: PLA on points that the reader moves and relabels."""

from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import pla_steps
from mlcore.inputs import Array
from widgets import Click, Drag, Scene, Target, explorer, plots
from widgets.explorers.perceptron_panels import LABELS
from widgets.plots.style import PURPLE
from widgets.text import count, vec

POINTS = ((-3, 1), (-1, 3), (0, 1), (-1.5, 1.5), (-2, -2), (1, -1), (3, 1), (2, -2.5))
SIGNS = (1, 1, 1, 1, -1, -1, -1, -1)
MOST = 300  # updates


def separable_by_a_line(X: Array, y: Array) -> bool:
    """Whether the classes are apart along some direction. PLA cannot tell this by waiting.

    The closest approach of two classes is from corner to corner, or at right angles to an edge.
    """
    gaps = np.array([a - b for a, b in combinations(X, 2)])
    along = X @ np.vstack([gaps, gaps[:, ::-1] * [1, -1]]).T
    plus, minus = along[y > 0], along[y < 0]
    differences = plus[:, None] - minus
    return bool(np.any(np.all(differences > 0, (0, 1)) | np.all(differences < 0, (0, 1))))


def _panels(fig: Figure) -> list[Axes]:
    plane, history = fig.subplots(1, 2, width_ratios=[2, 3])
    plots.panel(plane, "x₁", "x₂", (-4, 4), (-4, 4), title="The last line", equal=True)
    plots.panel(history, "updates t", "mistakes", (0, MOST), (-0.3, 8.3), whole="xy")
    history.set_title("The run")
    plots.legend(fig, {**LABELS, "next mistake": plots.RING})
    return [plane, history]


def _flipped(value: Array, target: int) -> Array:
    return np.where(np.arange(len(value)) == target, -1, 1) * value


@explorer(
    stage=_panels,
    X=Drag("Drag a point to move it.", POINTS, snap=0.25),
    y=Click(
        "Click a point to flip its label.",
        SIGNS,
        on=_flipped,
        targets=lambda X: [Target(*x) for x in X],
    ),
    presets={
        "One flipped label": {"X": POINTS, "y": _flipped(np.array(SIGNS), 3)},
        "Narrow gap": {"X": (*POINTS[:7], (-1.5, 0.5)), "y": SIGNS},
    },
)
def pla_on_your_points(X: Array, y: Array) -> Scene:
    """Can you stop PLA from ever finishing?"""
    X, y = np.asarray(X), np.asarray(y)
    steps = list(pla_steps(X, y, max_updates=MOST))
    last, mistakes = steps[-1], [step.mistakes for step in steps]
    if last.mistakes == 0:
        verdict = "PLA stops: its line separates the points."
    elif separable_by_a_line(X, y):
        verdict = "A line does separate these points, so PLA will stop, but it needs more updates."
    else:
        verdict = "No line separates these points, so PLA will never stop."

    def draw(axes: list[Axes]) -> str:
        plane, history = axes
        plots.halfplane(plane, last.w)
        plots.points(plane, X, y, ring=last.row, size=8)
        longest = 30 if last.t <= 30 else MOST
        history.set_xlim(-0.03 * longest, 1.03 * longest)
        history.plot(mistakes, color=PURPLE, linewidth=1, marker="o", markevery=[-1])
        return (
            f"After {count(last.t, 'update')}, w = {vec(last.w)} makes "
            f"{count(last.mistakes, 'mistake')}. {verdict}"
        )

    return Scene(draw)
