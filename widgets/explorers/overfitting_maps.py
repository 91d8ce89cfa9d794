"""Lecture 13: the two maps of the overfit measure, and the heavy tail behind each cell."""

from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure

from mlcore import legendre_basis, legendre_sample, overfit_measure
from mlcore.inputs import Array
from widgets import Click, NewSample, Prediction, Scene, Stops, Target, explorer, plots
from widgets.explorers.overfitting import LEARNERS
from widgets.plots.polynomials import DATA, HERE, TARGET, curve, error_text, fit_panel
from widgets.plots.style import BLUE, INK, RED
from widgets.text import E_OUT, Q_F, num, signed

SIZES, NOISES, TARGETS = range(60, 131, 5), [i / 10 for i in range(26)], range(0, 101, 2)
FIXED_TARGET, FIXED_NOISE, RUNS, CLIP = 20, 0.1, 600, 0.2
MEASURE = f"{E_OUT}(g₁₀) − {E_OUT}(g₂)"

Cell = tuple[int, int, int]  # map, column, row


def setting(cell: Cell) -> tuple[int, float, int]:
    """A cell's N, σ² and Qf."""
    side, column, row = cell
    if side == 0:
        return SIZES[column], NOISES[row], FIXED_TARGET
    return SIZES[column], FIXED_NOISE, TARGETS[row]


@cache
def _cells() -> list[Target]:
    return [
        Target(N, y, size=(SIZES.step, rows[1] - rows[0]), panel=side, key=(side, column, row))
        for side, rows in enumerate(map(np.array, (NOISES, TARGETS)))
        for row, y in enumerate(rows)
        for column, N in enumerate(SIZES)
    ]


@lru_cache(maxsize=4)
def maps(seed: int) -> list[Array]:
    """Both maps, with N across."""
    sigma2 = NOISES + [FIXED_NOISE] * len(TARGETS)
    Qf = [FIXED_TARGET] * len(NOISES) + list(TARGETS)
    both = overfit_measure(SIZES, np.c_[sigma2], np.c_[Qf], runs=RUNS, seed=seed)
    return np.split(both, [len(NOISES)])


def _colours() -> ScalarMappable:
    scale = LinearSegmentedColormap.from_list("overfit", [BLUE, "white", RED])
    return ScalarMappable(Normalize(-CLIP, CLIP), scale)


def _map_panels(fig: Figure) -> list[Axes]:
    noise, target, fits = fig.subplots(1, 3, width_ratios=[1, 1, 1.25])
    across = (57.5, 132.5)
    plots.panel(noise, "points N", "noise σ²", across, (-0.05, 2.55))
    plots.panel(target, "points N", f"target's degree {Q_F}", across, (-1, 101))
    noise.set_title(f"Stochastic noise (degree {FIXED_TARGET})")
    target.set_title(f"Deterministic noise (σ² = {FIXED_NOISE})")
    fit_panel(fits, "One data set from the cell", reach=5)
    bar = fig.colorbar(_colours(), ax=[noise, target], location="bottom", extend="both", aspect=40)
    bar.set_ticks([-CLIP, 0, CLIP], labels=["−0.2: g₁₀ better", "0", "+0.2: g₁₀ overfits"])
    bar.set_label(f"mean of {MEASURE}")
    entries = {"f": TARGET, "g₂": LEARNERS[2], "g₁₀": LEARNERS[10]}
    plots.legend(fig, {"chosen cell": plots.RING, "data": DATA, **entries})
    return [noise, target, fits]


@explorer(
    stage=_map_panels,
    size=(8.0, 4.0),
    cell=Click("Click a cell of either map.", (0, 1, 15), on=lambda target: target, targets=_cells),
    sample_seed=NewSample("New data set", start=1),
    seed=NewSample("New maps"),
    presets={
        "Much noise": {"cell": (0, 4, 23)},
        "Complex target": {"cell": (1, 0, 45)},
        "Simple target": {"cell": (1, 4, 1)},
        "Much data": {"cell": (0, 14, 1)},
    },
)
def overfit_maps(cell: Cell, sample_seed: int, seed: int) -> Scene:
    """Where does the larger model overfit?"""
    both, (side, column, row), (N, sigma2, Qf) = maps(seed), cell, setting(cell)
    sample = legendre_sample(N, sigma2, Qf, seed=sample_seed)
    fits, colours = {Q: sample.fit(Q) for Q in LEARNERS}, _colours()

    def draw(axes: list[Axes]) -> str:
        for ax, rows, values in zip(axes, (NOISES, TARGETS), both, strict=False):
            ax.pcolormesh(SIZES, rows, values, cmap=colours.cmap, vmin=-CLIP, vmax=CLIP)
        axes[side].plot(N, Qf if side else sigma2, **plots.RING, clip_on=False)
        curve(axes[2], sample.target, **TARGET)
        axes[2].plot(sample.x, sample.y, ".", color=INK, markersize=4)
        for Q, w in fits.items():
            curve(axes[2], w, **LEARNERS[Q])
        g2, g10 = (sample.e_out(w) for w in fits.values())
        return (
            f"At N = {N}, σ² = {num(sigma2)} and {Q_F} = {Qf}, the mean of {MEASURE} over {RUNS:,} "
            f"draws is {signed(both[side][row, column], 2)}. On the one data set shown, "
            f"{'g₂' if g2 < g10 else 'g₁₀'} is better: {E_OUT} is {error_text(g2)} for g₂ and "
            f"{error_text(g10)} for g₁₀."
        )

    return Scene(draw)


TAIL_SIZES, EXPERIMENTS = (60, 75, 100, 130), 2000


@lru_cache(maxsize=16)
def single_measures(N: int, seed: int) -> Array:
    """The overfit measure of each experiment."""
    sample = legendre_sample(N, FIXED_NOISE, FIXED_TARGET, runs=EXPERIMENTS, seed=seed)
    Z = legendre_basis(sample.x, max(LEARNERS))
    # With this many points the normal equations are accurate, and much quicker than `sample.fit`.
    A, b = Z.mT @ Z, Z.mT @ sample.y[..., None]
    fits = (np.linalg.solve(A[:, : Q + 1, : Q + 1], b[:, : Q + 1])[..., 0] for Q in LEARNERS)
    g2, g10 = map(sample.e_out, fits)
    return g10 - g2


def _tail_panels(fig: Figure) -> list[Axes]:
    spread, running = fig.subplots(1, 2)
    plots.panel(spread, MEASURE, "experiments", (-1.05, 1.15), (0, 700))
    spread.set_xticks([-1, -0.5, 0, 0.5, 1.05], ["−1", "−0.5", "0", "0.5", "over 1"])
    plots.panel(running, "experiments so far", "overfit measure", (0, EXPERIMENTS), (-0.5, 2.5))
    running.axhline(0, **HERE)
    entries: dict[str, plots.Style] = {
        "g₁₀ is better": {"facecolor": BLUE},
        "g₂ is better": {"facecolor": RED},
        "mean so far": {"color": INK},
        "median so far": {"color": BLUE, "linestyle": "--"},
    }
    plots.legend(fig, entries)
    return [spread, running]


MEAN = Prediction(
    "overfitting-mean",
    "With N = 75, the mean overfit measure is positive: on average, degree 10 is worse than degree "
    "2. In what fraction of the single experiments is degree 10 worse?",
    {
        "About 80%": "A positive mean does not need many positive values, if a few are very large.",
        "About 50%": "That would make the median 0. But the median is negative.",
        "About 20%": "Degree 10 is usually a little better, and sometimes very much worse.",
    },
    answer="About 20%",
    explanation="Sometimes there is no input near one end of the interval, and the fit of degree "
    "10 has a huge error there. In the right panel, the mean jumps at each such experiment. So "
    "a few good results do not show that a model is safe.",
)


@explorer(
    stage=_tail_panels,
    predictions=[MEAN],
    N=Stops("points N", TAIL_SIZES, start=75),
    seed=NewSample(),
)
def heavy_tail(N: int, seed: int) -> Scene:
    """How do the single experiments compare with their mean?"""
    measures = single_measures(N, seed)
    counts, edges = np.histogram(measures.clip(-0.95, 1.05), np.linspace(-1, 1.1, 22))
    middles, so_far = edges[:-1] + 0.05, np.arange(1, EXPERIMENTS + 1)

    def draw(axes: list[Axes]) -> str:
        spread, running = axes
        plots.bars(spread, middles, counts, width=0.09, facecolors=np.where(middles > 0, RED, BLUE))
        running.plot(so_far, measures.cumsum() / so_far, color=INK)
        stops = so_far[49::50]
        running.plot(stops, [np.median(measures[:n]) for n in stops], "--", color=BLUE)
        above = ", which is above the top of the panel" if measures.mean() > 2.5 else ""
        return (
            f"In {EXPERIMENTS:,} experiments with N = {N}, g₁₀ is better in "
            f"{np.mean(measures < 0):.0%}. The median is {signed(np.median(measures), 2)}, "
            f"and the mean is {signed(measures.mean(), 2)}{above}. The largest value is "
            f"{error_text(measures.max())}."
        )

    return Scene(draw)
