"""Lecture 22: a formula against rules, trees of residuals, and a penalty for each leaf."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import gradient_boosting, linear_regression, regression_tree, with_polynomial
from mlcore.inputs import Array
from widgets import Choice, NewSample, Prediction, Scene, Slider, Stops, explorer, plots, progress
from widgets.plots.style import GREEN, GREY, INK, ORANGE, PURPLE, tint
from widgets.text import E_IN, E_OUT, count, num

POINTS, NOISE = 50, 1.0
ACROSS, UP = (-0.2, 12.2), (-2.5, 11.5)
LINE = (np.arange(480) + 0.5) / 40  # evenly over the inputs, from 0 to 12
DATA: plots.Style = {"color": INK, "marker": ".", "markersize": 4.5, "linestyle": "none"}
TARGET: plots.Style = {"color": GREY, "linestyle": "--", "linewidth": 1.2}


def target(shape: str, x: Array) -> Array:
    if shape == "steps":
        return np.select([x <= 3, x <= 8], [1.0, 5.0], 8.0)
    return 4.5 + 3.5 * np.sin((x - 6) / 2.5)


def sample(shape: str, seed: int) -> tuple[Array, Array]:
    """One input in each of 50 equal strips, so that there is no wide gap."""
    rng = np.random.default_rng([seed, 22])
    x = (np.arange(POINTS) + rng.random(POINTS)) * 12 / POINTS
    return x, target(shape, x) + rng.normal(0, NOISE, POINTS)


def error_out(shape: str, curve: Array) -> Array:
    """The mean squared error on new points, of predictions along LINE."""
    return ((curve - target(shape, LINE)) ** 2).mean(axis=-1) + NOISE**2


def both_fits(shape: str, Q: int, depth: int, seed: int) -> list[tuple[Array, float]]:
    """For the polynomial and for the tree: its curve along LINE, and its training error."""
    x, y = sample(shape, seed)
    formula = with_polynomial(linear_regression, x / 6 - 1, y, Q=Q, legendre=True)
    tree = regression_tree(x, y, max_depth=depth, ddof=0)
    return [
        (formula(LINE / 6 - 1), float(np.mean((formula(x / 6 - 1) - y) ** 2))),
        (tree(LINE), float(np.mean((tree(x) - y) ** 2))),
    ]


def _view_panels(fig: Figure) -> list[Axes]:
    titles = ("A formula: polynomial", "Rules: regression tree")
    plots.legend(fig, {"data": DATA, "target": TARGET, "fit": {"color": PURPLE}})
    return [
        plots.panel(ax, "x", "y", ACROSS, UP, title=title)
        for ax, title in zip(fig.subplots(1, 2), titles, strict=True)
    ]


@explorer(
    stage=_view_panels,
    shape=Choice("target", ["steps", "smooth"]),
    Q=Slider("degree Q", 1, 20, start=3),
    depth=Slider("tree depth", 1, 8, start=2),
    seed=NewSample(),
    presets={"Too complex": {"Q": 20, "depth": 8}},
)
def formula_or_rules(shape: str, Q: int, depth: int, seed: int) -> Scene:
    """Both minimise the same squared error. Which fits better?"""
    (x, y), fits = sample(shape, seed), both_fits(shape, Q, depth, seed)

    def draw(axes: list[Axes]) -> str:
        for ax, (curve, _) in zip(axes, fits, strict=True):
            ax.plot(LINE, target(shape, LINE), **TARGET)
            ax.plot(LINE, curve, color=PURPLE)
            ax.plot(x, y, **DATA)
        formula, rules = (
            f"{E_IN} = {num(inside, 2)} and {E_OUT} = {num(float(error_out(shape, curve)), 2)}"
            for curve, inside in fits
        )
        return (
            f"Degree {Q} has {formula}. Depth {depth} has {rules}. These are mean squared errors; "
            f"the noise alone gives {E_OUT} = {num(NOISE**2)}."
        )

    return Scene(draw)


TREES, RATES = 60, (0.1, 0.3, 1.0)


@dataclass(frozen=True)
class Run:
    """Entry t of each array is the state after t trees, none of them pruned."""

    curves: Array
    fitted: Array
    loss: Array
    leaves: Array
    error: Array


@lru_cache(maxsize=16)
def run(eta: float, depth: int, seed: int) -> Run:
    x, y = sample("smooth", seed)
    g = gradient_boosting(x, y, rounds=TREES, eta=eta, max_depth=depth)
    curves = g.staged(LINE)
    return Run(
        curves,
        np.array([step.fitted for step in g.rounds]),
        np.array([step.loss for step in g.rounds]),
        np.cumsum([0, *(len(step.tree.leaves) for step in g.rounds[1:])]),
        error_out("smooth", curves),
    )


@lru_cache(maxsize=2)
def runs(seed: int) -> dict[tuple[float, int], Run]:
    return {(eta, depth): run(eta, depth, seed) for eta in progress(RATES) for depth in (1, 2, 3)}


def _draw_sum(ax: Axes, curve: Array, seed: int) -> None:
    ax.plot(LINE, target("smooth", LINE), **TARGET)
    ax.plot(LINE, curve, color=PURPLE)
    ax.plot(*sample("smooth", seed), **DATA)


def _residual_panels(fig: Figure) -> list[Axes]:
    total, rest = fig.subplots(1, 2)
    plots.panel(total, "x", "y", ACROSS, UP, title="The sum so far")
    plots.panel(rest, "x", "residual y − ŷ", ACROSS, (-7, 7), title="The residuals")
    entries: dict[str, plots.Style] = {
        "data": DATA,
        "target": TARGET,
        "the sum ŷ": {"color": PURPLE},
        "the next tree": {"color": GREEN},
        "η × that tree, to be added": {"facecolor": tint(GREEN, 0.35)},
    }
    plots.legend(fig, entries)
    return [total, rest]


RATE = Prediction(
    "boosted-trees-rate",
    "We boost stumps on noisy data twice, with η = 1 and with η = 0.1. We stop each run "
    "at its own best number of trees. Which run usually reaches the lower error on new "
    "examples?",
    {
        "η = 1": "η = 1 lowers the training loss most in each round. But it also adds all the "
        "noise that each stump has fitted.",
        "η = 0.1": "Each stump has only a small effect, so the sum combines many different "
        "thresholds and is smoother.",
        "They reach the same error": "A small η does not only take the same steps more slowly. The "
        "residuals differ, so later stumps choose other thresholds.",
    },
    answer="η = 0.1",
    explanation="The caption gives the smallest error of the run. Read it at η = 0.1, and then at "
    "η = 1. The small learning rate needs more trees to reach its smallest error.",
    start={"eta": 0.1, "step": -1},
)


@explorer(
    stage=_residual_panels,
    predictions=[RATE],
    step=1,
    eta=Stops("learning rate η", RATES, start=0.3),
    depth=Slider("tree depth", 1, 3, start=1),
    seed=NewSample(),
    presets={"Deep trees, η = 1": {"eta": 1.0, "depth": 3, "step": -1}},
)
def adding_trees(eta: float, depth: int, seed: int, boost: Callable[..., Run] = run) -> Scene:
    """How do the residuals change as trees are added?"""
    ready = runs(seed) if boost is run else {}
    (x, y), r = sample("smooth", seed), ready.get((eta, depth)) or boost(eta, depth, seed)

    def draw(axes: list[Axes], t: int) -> str:
        total, rest = axes
        _draw_sum(total, r.curves[t], seed)
        rest.plot(ACROSS, [0, 0], color=GREY, linewidth=0.8)
        if t + 1 < len(r.curves):
            added = r.curves[t + 1] - r.curves[t]
            rest.fill_between(LINE, added, color=tint(GREEN, 0.35), linewidth=0)
            rest.plot(LINE, added / eta, color=GREEN)
        rest.plot(x, y - r.fitted[t], **DATA)
        return (
            f"The mean plus {count(t, 'tree')} has L = {num(r.loss[t], 1)}, so "
            f"{E_IN} = L/N = {num(r.loss[t] / POINTS, 2)}, while {E_OUT} = {num(r.error[t], 2)}. "
            f"In this run {E_OUT} is smallest, {num(r.error.min(), 2)}, after "
            f"{count(int(r.error.argmin()), 'tree')}."
        )

    return Scene(draw, steps=len(r.curves), unit="trees T")


PENALTIES = (0, 0.03, 0.1, 0.3, 1, 3, 10, 30)
TERMS: dict[str, plots.Style] = {
    "loss L": plots.TRAIN,
    "penalty Ω": {"color": ORANGE, "linestyle": ":"},
    "L + Ω": {"color": INK, "linewidth": 2.4},
}


def best_stop(gamma: float, seed: int) -> tuple[Run, int]:
    """A run with trees of depth 2, and the number of them that makes L + Ω least."""
    r = run(0.3, 2, seed)
    return r, int((r.loss + gamma * r.leaves).argmin())


def _penalty_panels(fig: Figure) -> list[Axes]:
    terms, errors, total = fig.subplots(1, 3)
    trees = (-4, TREES + 4)
    plots.panel(terms, "trees T", "log scale", trees, (1, 1000), title="The objective", log="y")
    plots.panel(errors, "trees T", E_OUT, trees, (0.9, 2.6), title="Error on new examples")
    plots.panel(total, "x", "y", ACROSS, UP, title="The chosen sum")
    plots.legend(fig, {**TERMS, "smallest L + Ω": plots.RING, "target": TARGET})
    return [terms, errors, total]


@explorer(
    stage=_penalty_panels,
    size=(8.0, 3.2),
    gamma=Stops("penalty per leaf γ", PENALTIES, start=1),
    seed=NewSample(),
    presets={"No penalty": {"gamma": 0}, "Large penalty": {"gamma": 10}},
)
def price_of_a_leaf(gamma: float, seed: int) -> Scene:
    """Is the sum with the lowest training loss the one that we want?"""
    r, T = best_stop(gamma, seed)
    penalty = gamma * r.leaves

    def draw(axes: list[Axes]) -> str:
        terms, errors, total = axes
        curves = (r.loss, np.where(penalty > 0, penalty, np.nan), r.loss + penalty)
        for layer, (curve, style) in enumerate(zip(curves, TERMS.values(), strict=True)):
            terms.plot(curve, **style, zorder=3 - layer / 2)
        terms.plot(T, r.loss[T] + penalty[T], **plots.RING)
        errors.plot(r.error, **plots.TEST)
        errors.plot(T, r.error[T], **plots.RING)
        if r.error[T] > 2.6:
            errors.text(30, 2.45, f"↑ chosen: {num(r.error[T], 2)}", ha="center")
        _draw_sum(total, r.curves[T], seed)
        return (
            f"At γ = {num(gamma)} the objective is smallest after {count(T, 'tree')}, with "
            f"{r.leaves[T]} leaves: L + Ω = {num(r.loss[T], 1)} + {num(penalty[T], 1)}. "
            f"There {E_OUT} = {num(r.error[T], 2)}. The lowest L, after all {TREES} trees, has "
            f"{E_OUT} = {num(r.error[-1], 2)}."
        )

    return Scene(draw)
