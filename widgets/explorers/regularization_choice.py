"""Lecture 14: how the best λ follows the noise, and a regulariser for a symmetric target."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mlcore import (
    LegendreSample,
    legendre_basis,
    legendre_curve,
    legendre_sample,
    regularization_curve,
    ridge_weights,
)
from mlcore.inputs import Array
from widgets import NewSample, Prediction, Scene, Stops, explorer, plots, progress
from widgets.explorers.regularization import lambda_text
from widgets.plots.polynomials import DATA, HERE, TARGET, curve, error_text, fit_panel
from widgets.plots.style import ORANGE, PURPLE, SKY
from widgets.text import E_OUT, Q_F, num, vec

NOISES, TARGETS, RUNS = (0, 0.25, 0.5), (15, 30, 100), 500
LEVELS: list[plots.Style] = [
    {"color": SKY},
    {"color": PURPLE, "linestyle": "--"},
    {"color": ORANGE, "linestyle": "-."},
]
LAMBDA = Stops("λ", [0, 0.01, 0.02, 0.05, *(i / 10 for i in range(1, 31))], start=0.2)
LOWEST: plots.Style = {**DATA, "markersize": 6}


@lru_cache(maxsize=4)
def noise_curves(seed: int) -> Array:
    """Mean E_out, by kind of noise (stochastic, deterministic), its level and λ."""
    settings = [(sigma2, 15) for sigma2 in NOISES] + [(0, Qf) for Qf in TARGETS[1:]]
    curves = [
        regularization_curve(LAMBDA.values, 30, sigma2, Qf, runs=RUNS, seed=seed)
        for sigma2, Qf in progress(settings)
    ]
    return np.array([curves[:3], [curves[0], *curves[3:]]])


def _noise_panels(fig: Figure) -> list[Axes]:
    axes = fig.subplots(1, 2)
    levels = {
        f"Stochastic noise ({Q_F} = 15)": [f"σ² = {num(sigma2)}" for sigma2 in NOISES],
        "Deterministic noise (σ² = 0)": [f"{Q_F} = {Qf}" for Qf in TARGETS],
    }
    lines = [Line2D([], [], **style) for style in LEVELS]
    for ax, (title, names) in zip(axes, levels.items(), strict=True):
        plots.panel(ax, "λ", f"mean {E_OUT}", (-0.08, 3.08), (-0.04, 1.3), title=title)
        ax.legend(lines[::-1], names[::-1], loc="upper right")
    plots.legend(fig, {"best λ": LOWEST})
    return list(axes)


COMPLEX_TARGET = Prediction(
    "lambda-complex-target",
    "The model has degree 15, and the readings have no random errors. The degree of the target "
    "rises from 15 to 100. What happens to the best λ?",
    {
        "It gets smaller": "A smaller λ does not let the model express degrees above 15.",
        "It stays the same": "There is no stochastic noise, but there is now deterministic noise.",
        "It gets larger": "The degrees above 15 are deterministic noise, which the fit can copy.",
    },
    answer="It gets larger",
    explanation="With no noise of either kind, the best λ is 0. In both panels, the dot moves "
    "right as the noise increases. More noise of either kind needs more regularisation.",
)


@explorer(stage=_noise_panels, predictions=[COMPLEX_TARGET], lam=LAMBDA, seed=NewSample())
def best_lambda(lam: float, seed: int) -> Scene:
    """Does one λ suit every level of noise?"""
    curves, lams = noise_curves(seed), np.array(LAMBDA.values)
    best, here = lams[curves.argmin(axis=2)], int(abs(lams - lam).argmin())

    def draw(axes: list[Axes]) -> str:
        for ax, three, lowest in zip(axes, curves, best, strict=True):
            ax.axvline(lams[here], **HERE)
            for errors, style in zip(three, LEVELS, strict=True):
                ax.plot(lams, errors.clip(max=100), **style)
            ax.plot(lowest, three.min(axis=1), **LOWEST)
        left, right = (", ".join(map(error_text, three[:, here])) for three in curves)
        return (
            f"Over {RUNS} data sets, the best λ are {vec(best[0])} on the left and {vec(best[1])} "
            f"on the right. At λ = {num(lams[here])} the errors are ({left}) and ({right}). "
            "Each list goes from the least noise to the most."
        )

    return Scene(draw)


DEGREE, POINTS, ODD_RUNS = 6, 15, 200
ODD_LAMS, ODD_PARTS = (0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100), (0, 0.25, 0.5, 1, 2)
ODD = np.arange(DEGREE + 1) % 2


def lopsided(odd: float, seed: int, runs: int | None = None) -> LegendreSample:
    """An experiment whose target has its odd terms multiplied by `odd`."""
    sample = legendre_sample(POINTS, 0.1, DEGREE, runs=runs, seed=seed)
    change = sample.target * ODD * (odd - 1)
    y = sample.y + legendre_curve(change, sample.x)
    return replace(sample, target=sample.target + change, y=y)


@lru_cache(maxsize=4)
def symmetry_curves(seed: int) -> Array:
    """The median E_out, by the size of the odd part and λ."""
    samples = [lopsided(odd, seed, ODD_RUNS) for odd in ODD_PARTS]
    Z, Y = legendre_basis(samples[0].x, DEGREE), np.array([sample.y for sample in samples])
    W = np.array([ridge_weights(Z, Y, lam, penalty=ODD) for lam in progress(ODD_LAMS)])
    return np.array([np.median(s.e_out(W[:, i]), axis=1) for i, s in enumerate(samples)])


def _symmetry_panels(fig: Figure) -> list[Axes]:
    fit, errors = fig.subplots(1, 2)
    fit_panel(fit, "One data set").axvline(0, **HERE)
    plots.panel(errors, "λ", f"median {E_OUT}", (0.0015, 150), (0.08, 4), log="xy")
    errors.set_title(f"{ODD_RUNS} data sets")
    errors.set_xticks([0.002, 0.01, 0.1, 1, 10, 100], ["0", "0.01", "0.1", "1", "10", "100"])
    errors.set_yticks([0.1, 0.2, 0.5, 1, 2])
    entries = {"target f": TARGET, "data": DATA, "fit g": {"color": PURPLE}}
    plots.legend(fig, {**entries, "no penalty": {"color": PURPLE, "linestyle": ":"}})
    return [fit, errors]


@explorer(
    stage=_symmetry_panels,
    lam=Stops("λ", ODD_LAMS, start=10, show=lambda_text),
    odd=Stops("target's odd part", ODD_PARTS, start=0),
    seed=NewSample(),
    presets={"False belief": {"odd": 2, "lam": 100}},
)
def symmetry(lam: float, odd: float, seed: int) -> Scene:
    """Does a penalty on the odd degrees help, and for which targets?"""
    sample, medians = lopsided(odd, seed), symmetry_curves(seed)[ODD_PARTS.index(odd)]
    w = ridge_weights(legendre_basis(sample.x, DEGREE), sample.y, lam, penalty=ODD)
    free, places = sample.fit(DEGREE), np.maximum(ODD_LAMS, 0.002)

    def draw(axes: list[Axes]) -> str:
        fit, errors = axes
        curve(fit, sample.target, **TARGET)
        curve(fit, free, color=PURPLE, linestyle=":", linewidth=1.2)
        curve(fit, w, color=PURPLE)
        fit.plot(sample.x, sample.y, **DATA)
        errors.plot(places[1:], medians[1:], **plots.TEST)
        errors.plot(places[0], medians[0], "o", **plots.TEST, markersize=4)
        errors.axvline(max(lam, places[0]), **HERE)
        return (
            f"On this data set {E_OUT} is {error_text(sample.e_out(free))} with no penalty and "
            f"{error_text(sample.e_out(w))} at λ = {lambda_text(lam)}. Over many, the median is "
            f"{error_text(medians[0])} with no penalty, and lowest at "
            f"λ = {lambda_text(ODD_LAMS[medians.argmin()])} ({error_text(medians.min())})."
        )

    return Scene(draw)
