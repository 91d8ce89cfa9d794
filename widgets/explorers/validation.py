"""Lecture 15: how much to hold out, the folds one by one, and the optimism of selection."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    Fold,
    LegendreSample,
    fold_steps,
    legendre_sample,
    linear_regression,
    optimism_bound,
    with_polynomial,
)
from mlcore.inputs import Array
from widgets import NewSample, Prediction, Scene, Slider, Stops, explorer, plots, progress
from widgets.plots.polynomials import DATA, HELD, HERE, TARGET, curve, error_text, fit_panel
from widgets.plots.style import GREEN, GREY, INK, PURPLE, RED, tint
from widgets.text import E_CV, E_OUT, E_VAL, count, num

POINTS, NOISE, RUNS = 40, 0.4, 2000
HELD_OUT = (1, 2, 4, 6, 8, 12, 16, 20, 24, 28, 30)
MINUS: plots.Style = {"color": PURPLE}
FULL: plots.Style = {"color": RED, "linestyle": "--"}


def split(sample: LegendreSample, K: int) -> tuple[LegendreSample, LegendreSample]:
    """The training part and the last K points. The points are already in random order."""
    train, held = (
        replace(sample, x=sample.x[..., part], y=sample.y[..., part])
        for part in (slice(-K), slice(-K, None))
    )
    return train, held


@lru_cache(maxsize=4)
def hold_out_errors(seed: int) -> tuple[Array, Array, Array]:
    """E_val(g⁻) and E_out(g⁻), by K and run; and E_out(g), by run."""
    sample, e_val, e_out = legendre_sample(POINTS, NOISE, 2, runs=RUNS, seed=seed), [], []
    for K in progress(HELD_OUT):
        train, held = split(sample, K)
        w = train.fit(2)
        e_val.append(held.e_in(w))
        e_out.append(sample.e_out(w))
    return np.array(e_val), np.array(e_out), sample.e_out(sample.fit(2))


def _size_panels(fig: Figure) -> list[Axes]:
    fit, errors = fig.subplots(1, 2)
    fit_panel(fit, f"One data set of {POINTS} points")
    plots.panel(errors, "points held out K", "error", (0, 31), (0, 1.3))
    errors.set_title(f"Means of {RUNS:,} data sets")
    entries: dict[str, plots.Style] = {
        "training": DATA,
        "held out": HELD,
        f"g⁻ and its {E_OUT}": MINUS,
        f"g and its {E_OUT}": FULL,
        f"{E_VAL}(g⁻)": {"color": GREEN, "marker": ".", "linestyle": "none"},
        "its middle 80%": {"facecolor": tint(GREEN)},
    }
    plots.legend(fig, entries)
    return [fit, errors]


@explorer(stage=_size_panels, K=Stops("held out K", HELD_OUT, start=8), seed=NewSample())
def how_many(K: int, seed: int) -> Scene:
    """How many points should you hold out?"""
    sample = legendre_sample(POINTS, NOISE, 2, seed=seed)
    e_val, e_minus, e_full = hold_out_errors(seed)
    train, held = split(sample, K)
    low, high = np.quantile(e_val, [0.1, 0.9], axis=1)
    i = int(np.abs(np.array(HELD_OUT) - K).argmin())

    def draw(axes: list[Axes]) -> str:
        fit, errors = axes
        fit.plot(train.x, train.y, **DATA)
        fit.plot(held.x, held.y, **HELD)
        curve(fit, train.fit(2), **MINUS)
        curve(fit, sample.fit(2), **FULL)
        errors.fill_between(HELD_OUT, low, high, color=tint(GREEN), linewidth=0, zorder=0)
        errors.plot(HELD_OUT, e_minus.mean(axis=1), **MINUS)
        errors.plot(HELD_OUT, e_val.mean(axis=1), ".", color=GREEN)
        errors.axhline(e_full.mean(), **FULL)
        errors.axvline(K, **HERE)
        return (
            f"At K = {HELD_OUT[i]}, {E_VAL} averages {num(e_val[i].mean(), 2)}, and four times in "
            f"five lies between {num(low[i], 2)} and {num(high[i], 2)}. The mean {E_OUT} is "
            f"{num(e_minus[i].mean(), 2)} for g⁻ and {num(e_full.mean(), 2)} for g."
        )

    return Scene(draw)


ROWS = 20
Run = Callable[..., Iterable[Fold]]


def _fold_panels(fig: Figure) -> list[Axes]:
    fit, errors = fig.subplots(1, 2)
    fit_panel(fit, f"{ROWS} points from a noisy parabola")
    plots.panel(errors, "fold", "error", (0.3, ROWS + 0.7), (0.001, 1000), log="y", whole="x")
    entries: dict[str, plots.Style] = {
        "target f": TARGET,
        "training": DATA,
        "held out": HELD,
        "g⁻": MINUS,
        "mean so far": {"color": INK, "linestyle": ":"},
        f"{E_OUT}(g)": FULL,
    }
    plots.legend(fig, entries)
    return [fit, errors]


def in_order(seed: int) -> LegendreSample:
    """Points sorted by x, so that leave-one-out runs from left to right."""
    sample = legendre_sample(ROWS, NOISE, 2, seed=seed)
    order = sample.x.argsort()
    return replace(sample, x=sample.x[order], y=sample.y[order])


@lru_cache(maxsize=8)
def fold_fits(V: int, Q: int, seed: int, run: Run = fold_steps) -> list[Fold]:
    sample = in_order(seed)
    learn = partial(with_polynomial, linear_regression, Q=Q, legendre=True)
    return list(run(learn, sample.x, sample.y, folds=V, seed=seed))


WORST_POINT = Prediction(
    "validation-worst-point",
    "A polynomial of degree 8 is fitted to 20 noisy readings of a parabola. Each reading is left "
    "out in turn. Which reading usually gives the largest error when it is left out?",
    {
        "The one with the most noise": "Noise adds to every error, but position matters much more.",
        "One near the middle": "There, readings on both sides keep the fit near the target.",
        "The first or the last": "Without it, the fit must predict outside the range of its data.",
    },
    answer="The first or the last",
    explanation="A polynomial of high degree can rise or fall steeply beyond its last reading. The "
    "training error does not show this, but cross-validation does.",
    start={"V": ROWS, "Q": 8, "step": -1},
)


@explorer(
    stage=_fold_panels,
    predictions=[WORST_POINT],
    V=Stops("folds V", (2, 4, 5, 10, ROWS), start=5),
    Q=Slider("degree Q", 0, 8, start=2),
    seed=NewSample(),
    presets={"Leave one out": {"V": ROWS}, "High degree": {"V": ROWS, "Q": 8, "step": -1}},
)
def each_fold(V: int, Q: int, seed: int, run: Run = fold_steps) -> Scene:
    """Can every point be used for both training and validation?"""
    sample, folds = in_order(seed), fold_fits(V, Q, seed, run)
    scores, e_out = np.array([fold.error for fold in folds]), float(sample.e_out(sample.fit(Q)))

    def draw(axes: list[Axes], t: int) -> str:
        (fit, errors), fold, so_far = axes, folds[t], scores[: t + 1]
        x, y = sample.x[fold.held_out], sample.y[fold.held_out]
        curve(fit, sample.target, **TARGET)
        curve(fit, fold.g.w, **MINUS)
        fit.vlines(x, y, fold.predicted, color=GREEN, linewidth=1)
        fit.plot(sample.x[fold.train], sample.y[fold.train], **DATA)
        fit.plot(x, y, **HELD)
        errors.set_xlim(0.3, V + 0.7)
        colours = [tint(GREEN, 0.4)] * t + [GREEN]
        plots.bars(errors, np.arange(1, t + 2), so_far, bottom=1e-9, facecolors=colours)
        errors.axhline(so_far.mean(), color=INK, linestyle=":")
        errors.axhline(e_out, **FULL)
        mean = f"The mean of all, {E_CV}," if t == V - 1 else "The mean so far"
        return (
            f"Fold {t + 1} of {V} trains on {len(fold.train)} points, and has error "
            f"{error_text(fold.error)} on the {len(x)} held out. {mean} is "
            f"{error_text(so_far.mean())}. Trained on all {ROWS}, g has {E_OUT} "
            f"{error_text(e_out)}."
        )

    return Scene(draw, steps=V, unit="fold", first=1)


TRUTH, CONTESTS = 0.4, 400
ENTRANTS, JUDGES = (1, 2, 5, 10, 20, 50, 100, 200), (25, 50, 100, 400)


@lru_cache(maxsize=4)
def contests(seed: int) -> tuple[Array, Array]:
    """Each candidate's validation and test error, by K, contest and candidate."""
    rng, size = np.random.default_rng(seed), (2, CONTESTS, ENTRANTS[-1])
    val, test = np.stack([rng.binomial(K, TRUTH, size) / K for K in progress(JUDGES)], axis=1)
    return val, test


def winners(K: int, seed: int) -> Array:
    """The winner's mean validation and test error, for each number of candidates."""
    val, test = (errors[JUDGES.index(K)] for errors in contests(seed))
    chosen = [(np.arange(CONTESTS), val[:, :M].argmin(axis=1)) for M in ENTRANTS]
    return np.array([[errors[at].mean() for at in chosen] for errors in (val, test)])


def _contest_panels(fig: Figure) -> list[Axes]:
    one, many = fig.subplots(1, 2)
    plots.panel(one, "candidate", "error", (0, 21), (0, 0.75), title="One experiment", whole="x")
    plots.panel(many, "candidates M", "error", (0.8, 250), (0, 0.75), log="x")
    many.set_title(f"Means of {CONTESTS} experiments")
    for ax in (one, many):
        ax.axhline(TRUTH, color=GREY, linewidth=0.8)
    entries: dict[str, plots.Style] = {
        f"true {E_OUT}": {"color": GREY, "linewidth": 0.8},
        E_VAL: {"color": GREEN, "marker": "."},
        "selected": plots.RING,
        "its test error": {"color": RED, "marker": "s", "linestyle": "none"},
        "bound on the mean": {"color": INK, "linestyle": "--"},
    }
    plots.legend(fig, entries)
    return [one, many]


SELECTED = Prediction(
    "validation-selected",
    "Twenty classifiers all have a true error of 0.40. Each is measured on 50 validation examples, "
    "and the best is selected. What is the validation error of the selected one, on average?",
    {
        "About 0.40": "That is the mean for one classifier. But we take the lowest of twenty.",
        "About 0.37": "It is lower. One validation error has a standard deviation of about 0.07.",
        "About 0.27": "The lowest of twenty values is about two standard deviations below 0.40.",
    },
    answer="About 0.27",
    explanation="The selected classifier is no better than the others. Its low validation error is "
    "a random result, and on new examples its mean error is 0.40 again.",
)


@explorer(
    stage=_contest_panels,
    predictions=[SELECTED],
    M=Stops("candidates M", ENTRANTS, start=20),
    K=Stops("held out K", JUDGES, start=50),
    seed=NewSample(),
)
def winners_luck(M: int, K: int, seed: int) -> Scene:
    """Is the lowest validation error an unbiased estimate?"""
    val, test = (errors[JUDGES.index(K), 0, :M] for errors in contests(seed))
    (mean_val, mean_test), best, i = winners(K, seed), int(val.argmin()), ENTRANTS.index(M)

    def draw(axes: list[Axes]) -> str:
        one, many = axes
        one.set_xlim(0, 1.05 * max(M, 20))
        one.plot(np.arange(1, M + 1), val, ".", color=GREEN)
        one.plot(best + 1, val[best], **plots.RING)
        one.plot(best + 1, test[best], "s", color=RED)
        many.plot(ENTRANTS, [TRUTH - optimism_bound(m, K) for m in ENTRANTS], "--")
        many.plot(ENTRANTS, mean_test, "s", color=RED)
        many.plot(ENTRANTS, mean_val, ".-", color=GREEN)
        many.axvline(M, **HERE)
        return (
            f"With {count(M, 'candidate')}, the selected one has {E_VAL} {num(val[best], 2)} here, "
            f"and a test error of {num(test[best], 2)} on {K} new points. The means of all the "
            f"experiments are {num(mean_val[i], 2)} and {num(mean_test[i], 2)}."
        )

    return Scene(draw)
