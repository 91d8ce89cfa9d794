"""Lecture 13: degrees that are too high, two learners and their curves, and deterministic noise."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    deterministic_noise,
    expected_e_in,
    expected_e_out,
    legendre_curve,
    legendre_sample,
)
from mlcore.inputs import Array
from widgets import NewSample, Prediction, Scene, Slider, Stops, explorer, plots
from widgets.plots.polynomials import (
    DATA,
    HERE,
    TARGET,
    curve,
    curve_grid,
    error_text,
    fit_panel,
    heights,
)
from widgets.plots.style import GREEN, GREY, INK, ORANGE, PURPLE, tint
from widgets.text import E_IN, E_OUT, Q_F, num, sub

SIZES = (15, 20, 30, 40, 50, 60, 80, 100, 130, 160, 200)
NOISES = (0, 0.1, 0.25, 0.5, 1)
TARGETS = (0, 1, 2, 3, 5, 10, 15, 20, 30, 50)
LEARNERS: dict[int, plots.Style] = {2: {"color": GREEN}, 10: {"color": PURPLE}}
LOWEST: plots.Style = {"color": INK, "linestyle": ":", "linewidth": 1.2}
TOP = 12


def _ladder_panels(fig: Figure) -> list[Axes]:
    fit, errors = fig.subplots(1, 2)
    fit_panel(fit, "The target has degree 5")
    plots.panel(errors, "degree Q", "error", (-0.4, TOP + 0.4), (0.003, 300), log="y", whole="x")
    entries = {"target f": TARGET, "data": DATA, "fit g": LEARNERS[10]}
    plots.legend(fig, {**entries, E_IN: plots.TRAIN, E_OUT: plots.TEST, "noise σ²": LOWEST})
    return [fit, errors]


@lru_cache(maxsize=8)
def ladder(N: int, sigma2: float, seed: int) -> tuple[list[Array], Array, Array]:
    """The weights, E_in and E_out of each degree, for a target of degree 5."""
    sample = legendre_sample(N, sigma2, 5, seed=seed)
    fits = [sample.fit(Q) for Q in range(TOP + 1)]
    e_in, e_out = np.transpose([(sample.e_in(w), sample.e_out(w)) for w in fits])
    return fits, e_in, e_out


def verdict(e_out: Array, Q: int) -> str:
    """E_in only falls, so a degree overfits if a lower one has a clearly lower E_out."""
    if e_out[Q] <= 1.1 * e_out.min():
        return "is the best" if e_out.argmin() == Q else "is nearly the best"
    return "overfits" if e_out[Q] > 1.1 * e_out[: Q + 1].min() else "underfits"


@explorer(
    stage=_ladder_panels,
    Q=Slider("degree Q", 0, TOP, start=9),
    N=Stops("points N", SIZES, start=15),
    sigma2=Stops("noise σ²", NOISES[1:], start=0.25),
    seed=NewSample(),
    presets={"Too simple": {"Q": 0}, "Too complex": {"Q": TOP}, "More data": {"Q": TOP, "N": 200}},
)
def degree_ladder(Q: int, N: int, sigma2: float, seed: int) -> Scene:
    """What do the two errors do as the degree rises?"""
    sample, (fits, e_in, e_out) = legendre_sample(N, sigma2, 5, seed=seed), ladder(N, sigma2, seed)
    best = int(e_out.argmin())

    def draw(axes: list[Axes]) -> str:
        fit, errors = axes
        curve(fit, sample.target, **TARGET)
        curve(fit, fits[Q], **LEARNERS[10])
        fit.plot(sample.x, sample.y, **DATA)
        errors.axhline(sigma2, **LOWEST)
        errors.axvline(Q, **HERE)
        errors.plot(e_in, **plots.TRAIN, marker="o", markevery=[Q])
        errors.plot(e_out, **plots.TEST, marker="o", markevery=[Q])
        errors.set_title(f"Degree {Q} {verdict(e_out, Q)}")
        return (
            f"Degree {Q} has {E_IN} {error_text(e_in[Q])} and {E_OUT} {error_text(e_out[Q])}. "
            f"On these {N} points the best degree is {best}, with {E_OUT} "
            f"{error_text(e_out[best])}."
        )

    return Scene(draw)


def _pair_panels(fig: Figure) -> list[Axes]:
    fits = {sub("g", Q): style for Q, style in LEARNERS.items()}
    plots.legend(fig, {"target f": TARGET, "data": DATA, **fits})
    return [
        fit_panel(ax, f"Degree {Q}") for ax, Q in zip(fig.subplots(1, 2), LEARNERS, strict=True)
    ]


DEGREE = Prediction(
    "overfitting-degree",
    "The target has degree 10. There are 15 readings, with a little noise (σ² = 0.1). Which fit "
    f"usually has the lower {E_OUT}?",
    {
        "Degree 10": "This model contains the target, but 15 readings are too few to find it.",
        "Degree 2": "A parabola cannot match the target, but the noise changes it very little.",
        "They are about equal": "The two errors often differ by a factor of ten or more.",
    },
    answer="Degree 2",
    explanation="Degree 2 is better on about nine samples in ten. The fit of degree 10 passes "
    "close to the readings, but it can be very far from the target between them and at the ends.",
)


@explorer(
    stage=_pair_panels,
    predictions=[DEGREE],
    N=Stops("points N", SIZES, start=15),
    sigma2=Stops("noise σ²", NOISES, start=0.1),
    Qf=Stops("target's degree", TARGETS, start=10),
    seed=NewSample(start=1),
    presets={
        "No noise, degree 50": {"sigma2": 0, "Qf": 50},
        "No noise, degree 10": {"sigma2": 0},
        "Many points": {"N": 200},
    },
)
def two_learners(N: int, sigma2: float, Qf: int, seed: int) -> Scene:
    """If you knew the target's degree, should you use it?"""
    sample = legendre_sample(N, sigma2, Qf, seed=seed)

    def draw(axes: list[Axes]) -> str:
        said = []
        for ax, (Q, style) in zip(axes, LEARNERS.items(), strict=True):
            w = sample.fit(Q)
            curve(ax, sample.target, **TARGET)
            curve(ax, w, **style)
            ax.plot(sample.x, sample.y, **DATA)
            said.append(
                f"{sub('g', Q)} has {E_IN} {error_text(sample.e_in(w))} and "
                f"{E_OUT} {error_text(sample.e_out(w))}."
            )
        return f"With {Q_F} = {Qf}, σ² = {num(sigma2)} and {N} points: " + " ".join(said)

    return Scene(draw)


CURVE_RUNS = 150


@lru_cache(maxsize=20)
def mean_errors(Qf: int, seed: int) -> Array:
    """By degree (2, 10), error (in, out), noise and N."""
    grid = SIZES, np.c_[list(NOISES)], Qf
    means = expected_e_in, expected_e_out
    return np.array(
        [[mean(*grid, Q=Q, runs=CURVE_RUNS, seed=seed) for mean in means] for Q in LEARNERS]
    )


def last_crossing(excess: Array) -> float | None:
    """The N at which a curve through `excess` at SIZES stops being positive, if it ever is."""
    above = np.flatnonzero(excess > 1e-4)
    if not len(above):
        return None
    i = above[-1]
    if i == len(SIZES) - 1:
        return SIZES[-1]
    return float(np.interp(0, excess[[i + 1, i]], [SIZES[i + 1], SIZES[i]]))


def _curve_panels(fig: Figure) -> list[Axes]:
    axes = fig.subplots(1, 2)
    for ax, Q in zip(axes, LEARNERS, strict=True):
        plots.panel(ax, "points N", "mean error", (0, 205), (-0.03, 2), title=f"Degree {Q}")
    shade = {"facecolor": tint(GREY, 0.18)}
    plots.legend(
        fig,
        {
            E_IN: plots.TRAIN,
            E_OUT: plots.TEST,
            "best in the model": LOWEST,
            "g₂ is better than g₁₀": shade,
        },
    )
    return list(axes)


@explorer(
    stage=_curve_panels,
    sigma2=Stops("noise σ²", NOISES, start=0.25),
    Qf=Stops("target's degree", TARGETS, start=10),
    seed=NewSample(),
)
def learning_curves(sigma2: float, Qf: int, seed: int) -> Scene:
    """How many points does the larger model need, to be the better one?"""
    errors = np.minimum(mean_errors(Qf, seed)[:, :, NOISES.index(sigma2)], 1e3)
    end = last_crossing(errors[1, 1] - errors[0, 1])
    lowest = [sigma2 + deterministic_noise(Qf, Q) for Q in LEARNERS]

    def draw(axes: list[Axes]) -> str:
        for ax, (e_in, e_out), best in zip(axes, errors, lowest, strict=True):
            if end:
                ax.axvspan(SIZES[0], end, color=tint(GREY, 0.18), linewidth=0, zorder=0)
            ax.axhline(best, **LOWEST)
            ax.plot(SIZES, e_in, **plots.TRAIN)
            ax.plot(SIZES, e_out, **plots.TEST)
        if end is None:
            ending = "g₂ is never better."
        elif end == SIZES[-1]:
            ending = f"g₂ still has the lower mean {E_OUT} at N = {end:.0f}."
        else:
            ending = f"The two curves of {E_OUT} cross near N = {end:.0f}."
        return (
            f"Means over {CURVE_RUNS} draws of the inputs. With unlimited data, degree 2 would "
            f"reach {num(lowest[0], 3)} and degree 10 would reach {num(lowest[1], 3)}. "
            f"{ending}"
        )

    return Scene(draw)


def _residue_panels(fig: Figure) -> list[Axes]:
    gap, residue = fig.subplots(1, 2)
    fit_panel(gap, "The target and the best hypothesis")
    fit_panel(residue, "Their difference, at 30 inputs", reach=2.5).set_ylabel("f − h*")
    residue.axhline(0, **HERE)
    shade = {"facecolor": tint(ORANGE, 0.5)}
    plots.legend(
        fig,
        {"target f": TARGET, "best h*": LEARNERS[2], "deterministic noise": shade, "data": DATA},
    )
    return [gap, residue]


@explorer(
    stage=_residue_panels,
    Qf=Stops("target's degree", TARGETS, start=50),
    Q=Slider("model's degree Q", 0, 15, start=2),
    seed=NewSample(),
)
def what_is_left(Qf: int, Q: int, seed: int) -> Scene:
    """Can data with no noise in them look noisy?"""
    sample = legendre_sample(30, 0, Qf, seed=seed)
    best = sample.best(Q)
    beyond = sample.target - np.pad(best, (0, Qf + 1 - len(best)))

    def draw(axes: list[Axes]) -> str:
        gap, residue = axes
        edges = heights(sample.target), heights(best)
        gap.fill_between(curve_grid()[0], *edges, color=tint(ORANGE, 0.5), linewidth=0)
        curve(gap, sample.target, **TARGET)
        curve(gap, best, **LEARNERS[2])
        gap.plot(sample.x, sample.y, **DATA)
        left = legendre_curve(beyond, sample.x)
        residue.vlines(sample.x, 0, left, color=ORANGE)
        residue.plot(sample.x, left, **DATA)
        return (
            f"The best polynomial of degree {Q} leaves deterministic noise with mean square "
            f"{num(sample.e_out(best), 3)}. Over all targets of degree {Qf}, the mean is "
            f"{num(deterministic_noise(Qf, Q), 3)}."
        )

    return Scene(draw)
