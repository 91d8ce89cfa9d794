"""Lecture 3: how the examples arrive, and what their features are."""

from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    Bracket,
    LinearClassifier,
    datasets,
    hold_out_rows,
    regression_classifier,
    sign,
    threshold_steps,
    zero_one_error,
)
from mlcore.inputs import Array
from widgets import Choice, NewSample, Prediction, Scene, Slider, explorer, plots, tabular
from widgets.plots.style import GREEN, GREY, INK, ORANGE, PURPLE, tint
from widgets.text import E_OUT, count, num
from widgets.worked.types_of_learning import ink_and_asymmetry

BUDGET, RUNS = 10, 2000
USED = np.arange(1, BUDGET + 1)


@lru_cache(maxsize=4)
def threshold_runs(seed: int) -> tuple[Array, dict[str, list[Bracket]]]:
    """Many random thresholds, and the steps of each protocol on all of them at once."""
    rng = np.random.default_rng(seed)
    theta, stream = rng.random(RUNS), rng.random((BUDGET, RUNS))
    online, active = (
        list(threshold_steps(lambda x: sign(x - theta), BUDGET, inputs))
        for inputs in (stream, None)
    )
    return theta, {"online": online, "active": active}


def _protocol_panels(fig: Figure) -> list[Axes]:
    one, many = fig.subplots(1, 2)
    plots.panel(one, "input x", "labels used", (0, 1), (BUDGET + 0.7, 0.3), title="One run")
    plots.panel(many, "labels used", f"mean {E_OUT}", (0.5, BUDGET + 0.5), (1e-4, 0.4), log="y")
    many.set_title(f"{RUNS:,} runs")
    many.plot(USED, 1 / (2 * (USED + 2)), ":", color=GREY)
    many.plot(USED, 0.5 ** (USED + 2), ":", color=GREY)
    many.text(7.5, 0.1, "1/(2N + 4)")
    many.text(5, 0.0008, "1/(4·2ᴺ)")
    entries: dict[str, plots.Style] = {
        "y = +1": plots.PLUS,
        "y = −1": plots.MINUS,
        "true θ": {"color": INK, "linestyle": "--", "linewidth": 1},
        "where θ may lie": {"color": tint(GREEN, 0.4), "linewidth": 6, "solid_capstyle": "butt"},
        "measured": {"color": PURPLE, "marker": "s", "linestyle": "none"},
        "theory": {"color": GREY, "linestyle": ":"},
    }
    plots.legend(fig, entries)
    return [one, many]


@explorer(
    stage=_protocol_panels,
    protocol=Choice("protocol", ["batch", "online", "active"], start="online"),
    N=Slider("labels N", 1, BUDGET, start=BUDGET),
    seed=NewSample(),
)
def protocols(protocol: str, N: int, seed: int) -> Scene:
    """How does the error fall as the learner gets more labels?"""
    theta, runs = threshold_runs(seed)
    steps = runs["active" if protocol == "active" else "online"][:N]
    errors = np.array([abs(step.guess - theta) for step in steps])
    x, y, low, high = np.array([[v.flat[0] for v in (s.x, s.y, s.low, s.high)] for s in steps]).T
    # A batch learner has every input at once, and so has just one answer: the online one's last.
    row, answers = (np.full(N, N), slice(-1, None)) if protocol == "batch" else (USED[:N], slice(N))

    def draw(axes: list[Axes]) -> str:
        one, many = axes
        one.hlines(row[answers], low[answers], high[answers], tint(GREEN, 0.4), linewidth=6)
        one.axvline(theta[0], linestyle="--", linewidth=1)
        plots.points(one, np.column_stack([x, row]), y)
        many.plot(row[answers], errors[answers].mean(axis=1), "s", color=PURPLE, markersize=5)
        return (
            f"After {count(N, 'label')}, this run knows that θ is between {num(low[-1], 3)} and "
            f"{num(high[-1], 3)}. Over all the runs, the {protocol} learner's mean {E_OUT} is "
            f"{num(errors[-1].mean(), 4)}."
        )

    return Scene(draw)


PAIRS = {"1 and 5": (1, 5), "0 and 7": (0, 7), "0 and 1": (0, 1)}
SHIFTS = (-2, -1, 0, 1, 2)


@cache
def digit_pair(pair: tuple[int, int]) -> tuple[Array, Array]:
    """The images of two digits, with +1 for the first."""
    digits = datasets.digits()
    wanted = np.isin(tabular.target(digits), pair)
    chosen = digits.rows(wanted)
    return chosen.X.astype(float), np.where(chosen.y == pair[0], 1, -1)


def shifted(X: Array, shift: int) -> Array:
    """Images moved to the right. What leaves one edge comes in at the other."""
    return np.roll(X.reshape(-1, 8, 8), shift, axis=2).reshape(-1, 64)


@lru_cache(maxsize=6)
def digit_errors(pair: tuple[int, int], seed: int) -> tuple[Array, LinearClassifier, Array]:
    """The test rows, the line in two features, and test errors by shift: raw, then concrete."""
    X, y = digit_pair(pair)
    train, test = hold_out_rows(len(y), K=len(y) // 2, seed=seed)
    raw = regression_classifier(X[train], y[train], lam=256)
    concrete = regression_classifier(ink_and_asymmetry(X[train]), y[train])
    images = [shifted(X[test], shift) for shift in SHIFTS]
    answers = [(raw(moved), concrete(ink_and_asymmetry(moved))) for moved in images]
    return test, concrete, np.array([[zero_one_error(a, y[test]) for a in two] for two in answers])


def _digit_panels(fig: Figure) -> list[Axes]:
    pixels, plane, errors = fig.subplots(1, 3)
    plots.board(pixels, (0, 17), (17, 0), title="Raw: 64 pixels").set_aspect("equal")
    plots.panel(plane, "ink", "asymmetry", (2.5, 7), (0, 7), title="Concrete: 2 features")
    plots.panel(errors, "shift in pixels", "test error", (-2.3, 2.3), (-0.06, 1), whole="x")
    for ax in (plane, errors):
        ax.set_box_aspect(1)
    entries: dict[str, plots.Style] = {
        "first digit": plots.PLUS,
        "second digit": plots.MINUS,
        "raw": {"color": ORANGE, "marker": "s"},
        "concrete": {"color": GREEN, "marker": "^"},
    }
    plots.legend(fig, entries)
    return [pixels, plane, errors]


RAW_OR_CONCRETE = Prediction(
    "raw-or-concrete",
    "The task is to separate the digits 1 and 5, and the images are not shifted. Which features "
    "give the lower test error?",
    {
        "The 2 concrete features": "They are easy to understand and to draw, but two numbers "
        "lose much of the information in an image.",
        "The 64 raw features": "All the digits are in the middle of their images, so some pixels "
        "are dark for one digit and light for the other.",
        "Both give about the same": "Some images of 1 and 5 have similar ink and asymmetry, "
        "although their pixels are very different.",
    },
    answer="The 64 raw features",
    explanation="In the middle panel the two classes overlap, so every line makes mistakes. "
    "Choose the digits 0 and 1 to see a larger overlap.",
)


@explorer(
    stage=_digit_panels,
    predictions=[RAW_OR_CONCRETE],
    size=(8.0, 3.4),
    pair=Choice("digits", PAIRS),
    shift=Slider("shift of test images", -2, 2, start=0),
    seed=NewSample("New split"),
)
def digit_features(pair: tuple[int, int], shift: int, seed: int) -> Scene:
    """How do two concrete features compare with 64 raw features?"""
    test, line, errors = digit_errors(pair, seed)
    X, y = (part[test] for part in digit_pair(pair))
    X, k = shifted(X, shift), SHIFTS.index(shift)
    tiles = np.ma.masked_all((17, 17))
    for i, j in np.ndindex(2, 2):
        tiles[9 * i : 9 * i + 8, 9 * j : 9 * j + 8] = X[y == 1 - 2 * i][j].reshape(8, 8)

    def draw(axes: list[Axes]) -> str:
        pixels, plane, curve = axes
        pixels.pcolormesh(tiles, cmap="Greys", vmin=-2, vmax=16)
        plots.line(plane, line.w, color=GREEN)
        plots.points(plane, ink_and_asymmetry(X), y, size=3.5)
        curve.plot(SHIFTS, errors[:, 0], "s-", color=ORANGE, markersize=4)
        curve.plot(SHIFTS, errors[:, 1], "^-", color=GREEN, markersize=4)
        curve.plot([shift, shift], errors[k], **plots.RING)
        return (
            f"Both classifiers were trained on unshifted images. On {len(y)} other images, shifted "
            f"by {num(shift)}, the error is {num(errors[k, 0], 2)} with raw features and "
            f"{num(errors[k, 1], 2)} with concrete ones."
        )

    return Scene(draw)
