"""Lecture 3: kinds of output and of label, on penguins and adverts."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    bandit_choices,
    k_means_steps,
    linear_regression,
    one_versus_one,
    regression_classifier,
    zero_one_error,
)
from mlcore.inputs import Array
from widgets import (
    Choice,
    Drag,
    NewSample,
    Prediction,
    Scene,
    Slider,
    Stops,
    explorer,
    plots,
    progress,
)
from widgets.plots.style import COLORS, GREEN, GREY, INK, PURPLE, tint
from widgets.text import E_IN, num, vec
from widgets.worked.types_of_learning import penguins, scaled_penguins

FLIPPER, BILL = (168.0, 235.0), (30.0, 62.0)
SPECIES = ("Adelie", "Chinstrap", "Gentoo")
STAR: plots.Style = {"color": INK, "marker": "*", "markersize": 13, "linestyle": "none"}


def _species_key() -> dict[str, plots.Style]:
    return {name: plots.class_style(k) for k, name in enumerate(SPECIES)}


def _penguin_panel(fig: Figure) -> Axes:
    ax = plots.panel(fig.subplots(), "flipper length (mm)", "bill length (mm)", FLIPPER, BILL)
    other: plots.Style = {"color": GREY, "marker": ".", "linestyle": "none"}
    plots.legend(fig, {**_species_key(), "species not shown": other, "new penguin": STAR})
    return ax


@explorer(
    stage=_penguin_panel,
    task=Choice("question", ["Gentoo or not?", "Which species?", "How heavy?"]),
    query=Drag("Click or drag to place a new penguin.", (200, 50), snap=0.5),
)
def three_questions(task: str, query: Array) -> Scene:
    """What kind of problem is a table of penguins?"""
    X, mass, species = penguins().X[:, :2], penguins().X[:, 2], penguins().column("species")
    at = plots.grid(FLIPPER, BILL, 120)
    said = f"For a flipper of {num(query[0])} mm and a bill of {num(query[1])} mm, g predicts"

    def weigh(ax: Axes) -> str:
        g = linear_regression(X, mass)
        x1, x2, z = (v.reshape(120, 120)[::119, ::119] for v in (*at.T, g(at)))
        shades = [tint(PURPLE, strength) for strength in np.linspace(0.02, 0.6, 40)]
        ax.contourf(x1, x2, z, np.linspace(2500, 6500, 41), colors=shades)
        for grams in range(3000, 6000, 1000):
            plots.line(ax, g.w - [grams, 0, 0], color=GREY, linewidth=0.8)
            ax.text((grams - g.w[0] - 59 * g.w[2]) / g.w[1] + 0.6, 59, f"{grams // 1000} kg")
        ax.plot(*X.T, ".", color=GREY, markersize=4)
        return f"Regression: the output is a number. {said} {num(g([query])[0], 0)} grams."

    def classify(ax: Axes) -> str:
        binary = task == "Gentoo or not?"
        y = np.where(species == "Gentoo", "Gentoo", "not Gentoo") if binary else species
        g = one_versus_one(regression_classifier, X, y)
        plots.regions(ax, at, g(at), SPECIES)
        plots.classes(ax, X, y, SPECIES, size=4)
        ax.plot(*X[y == "not Gentoo"].T, ".", color=GREY, markersize=4)
        kind = "Binary classification: 2" if binary else "Multiclass classification: 3"
        error = num(zero_one_error(g(X), y), 2)
        return f"{kind} possible outputs, and {E_IN} = {error}. {said} “{g([query])[0]}”."

    def draw(ax: Axes) -> str:
        ax.plot(*query, **STAR, zorder=5)
        return weigh(ax) if task == "How heavy?" else classify(ax)

    return Scene(draw)


def _cluster_panels(fig: Figure) -> Axes:
    found, truth = fig.subplots(1, 2)
    room = (-0.05, 1.05)
    for ax, title in ((found, "Clusters, from the inputs alone"), (truth, "The hidden species")):
        plots.panel(ax, "flipper, scaled", "bill, scaled", room, room, title=title, equal=True)
    plots.classes(truth, *scaled_penguins(), SPECIES, size=4)
    plots.legend(fig, {"centre": STAR, **_species_key()})
    return found


@explorer(stage=_cluster_panels, k=Slider("clusters k", 2, 6, start=3), seed=NewSample("New start"))
def find_groups(k: int, seed: int) -> Scene:
    """Can the species be found with no labels at all?"""
    X, _ = scaled_penguins()
    steps = list(k_means_steps(X, k, seed=seed))
    colors = [COLORS[j] for j in (3, 4, 5, 7, 8, 9)]  # none that a species has

    def draw(ax: Axes, t: int) -> str:
        now = steps[t]
        for j, marker in enumerate("sDv+P<"[:k]):
            ax.plot(*X[now.groups == j].T, marker, color=colors[j], markersize=3)
        paths = np.array([step.centres for step in steps[: t + 1]])
        ax.plot(paths[..., 0], paths[..., 1], linewidth=1)
        ax.plot(*now.centres.T, **STAR)
        return (
            f"The clusters contain {vec(np.bincount(now.groups, minlength=k))} penguins, and the "
            f"mean squared distance to a centre is {num(now.spread, 4)}. "
            + (
                "No centre moves again."
                if t == len(steps) - 1
                else "Press Next to move the centres."
            )
        )

    return Scene(draw, steps=len(steps), unit="moves")


RATES = np.array([0.2, 0.4, 0.6])
EXPLORING = (0.0, 0.05, 0.1, 0.2, 0.5, 1.0)
VISITS, RUNS = 400, 300


@lru_cache(maxsize=4)
def advert_runs(seed: int) -> Array:
    """The click rate of the advert shown, by probability of exploring, visit and run."""
    runs = [
        bandit_choices(RATES, chance, VISITS, runs=RUNS, seed=seed)
        for chance in progress(EXPLORING)
    ]
    return RATES[np.array(runs)]


def _advert_panels(fig: Figure) -> list[Axes]:
    time, total = fig.subplots(1, 2)
    plots.panel(time, "visitors so far", "click rate", (0, VISITS), (0.35, 0.62))
    plots.panel(
        total, "probability of exploring", "overall click rate", (-0.04, 1.04), (0.35, 0.62)
    )
    best: plots.Style = {"color": GREEN, "linestyle": "--"}
    blind: plots.Style = {"color": GREY, "linestyle": ":"}
    for ax in (time, total):
        ax.axhline(RATES.max(), **best)
        ax.axhline(RATES.mean(), **blind)
    learner = {f"the learner, mean of {RUNS} runs": {"color": PURPLE}}
    plots.legend(fig, {**learner, "always the best advert": best, "a random advert": blind})
    return [time, total]


NEVER_EXPLORE = Prediction(
    "never-explore",
    "The click rates are 0.2, 0.4 and 0.6, and the learner never explores. We run it many times, "
    "with 400 visitors each time. In how many runs has it stopped showing the best advert?",
    {
        "In almost no runs": "More visitors give information only about the advert that is shown. "
        "The other adverts keep their old mean rewards.",
        "In about a third of the runs": "The best advert can get no click at first, while another "
        "advert gets one. The best advert is then never shown again.",
        "In almost all runs": "The best advert is the most likely one to get an early click, so "
        "the learner often keeps it.",
    },
    answer="In about a third of the runs",
    explanation="In the left panel, the click rate stays below 0.6. In the right panel, a small "
    "probability of exploring gives more clicks than never exploring or always exploring.",
    start={"chance": 0.0},
)


@explorer(
    stage=_advert_panels,
    predictions=[NEVER_EXPLORE],
    chance=Stops("probability of exploring", EXPLORING, start=0.0),
    seed=NewSample(),
)
def adverts(chance: float, seed: int) -> Scene:
    """Should you always show the advert that has done best so far?"""
    runs, k = advert_runs(seed), EXPLORING.index(chance)
    overall, missed = runs.mean(axis=(1, 2)), np.mean(np.all(runs[k, -100:] < RATES.max(), axis=0))

    def draw(axes: list[Axes]) -> str:
        time, total = axes
        time.plot(np.arange(4, VISITS + 1), runs[k, 3:].mean(axis=1), color=PURPLE, linewidth=1.2)
        total.plot(EXPLORING, overall, ".-", color=PURPLE)
        total.plot(chance, overall[k], **plots.RING)
        return (
            f"The three adverts' click rates are {vec(RATES)}. The learner's mean click rate is "
            f"{num(overall[k], 2)} over {VISITS} visitors. In {missed:.0%} of the runs, none of "
            "the last 100 visitors saw the best advert."
        )

    return Scene(draw)
