"""Lecture 27: fold errors, complexity on a real table, the luck of a test set, and a leak."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    Table,
    cross_validate,
    datasets,
    fold_rows,
    heads_distribution,
    hoeffding_penalty,
    knn,
    prepared,
    wilson_interval,
    zero_one_error,
)
from mlcore.inputs import Array
from widgets import (
    NewSample,
    Prediction,
    Scene,
    Slider,
    Stops,
    Toggle,
    explorer,
    plots,
    progress,
    tabular,
)
from widgets import study as studies
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, RED, tint
from widgets.text import E_CV, E_IN, E_OUT, count, num, sup
from widgets.worked.your_own_data import figure, fold_errors

SPECK: plots.Style = {"marker": "o", "markersize": 4, "linestyle": "none", "color": GREY}
MEAN: plots.Style = {"marker": "|", "markersize": 15, "mew": 3, "ls": "none", "color": GREEN}
DASHED: plots.Style = {"color": INK, "linestyle": "--", "linewidth": 1.2}


@cache
def _penguins() -> studies.Study:
    return studies.set_aside(datasets.penguins())


@cache
def _penguin_errors() -> Table:
    return fold_errors(_penguins(), studies.course_learners(_penguins().train))


def _fold_panel(fig: Figure, data: Table) -> Axes:
    N = len(tabular.features(data, most_rows=20))
    ax = plots.panel(fig.subplots(), "error", "", ylim=(N - 0.4, -0.6))
    ax.set_yticks(range(N), [name[:30] for name in data.ids])
    ax.grid(axis="y", color=tint(GREY))
    plots.legend(fig, {"one fold": SPECK, f"their mean, {E_CV}": MEAN, "the lowest mean": DASHED})
    return ax


@explorer(stage=_fold_panel, data=_penguin_errors, zoom=Toggle("zoom in on the best", True))
def close_race(data: Table, zoom: bool) -> Scene:
    """Do the best learners differ by more than the folds do?"""
    errors = tabular.features(data, most_rows=20)
    means = errors.mean(axis=1)
    best = int(np.argmin(means.round(12)))
    shown = errors[means <= 4 * np.median(means)] if zoom else errors
    top = shown.max() or 1.0
    close = int(np.sum(means <= errors[best].max())) - 1

    def draw(ax: Axes) -> str:
        ax.set_xlim(-0.04 * top, 1.08 * top)
        rows = np.arange(len(errors))
        nudged = rows[:, None] + np.linspace(-0.24, 0.24, errors.shape[1])
        ax.axvline(means[best], **DASHED)
        ax.plot(errors.ravel(), nudged.ravel(), **SPECK)
        ax.plot(means, rows, **MEAN)
        for row in rows[means > 1.08 * top]:
            ax.text(1.07 * top, row, f"{figure(means[row])} →", ha="right", va="center")
        return (
            f"The lowest mean is {figure(means[best])}, for {data.ids[best]}, whose folds run from "
            f"{figure(errors[best].min())} to {figure(errors[best].max())}. "
            f"Other learners with a mean in that range: {close}."
        )

    return Scene(draw)


KS, DEPTHS = (150, 60, 25, 9, 3, 1), (0, 1, 2, 3, 5, 8)


@lru_cache(maxsize=4)
def complexity_curves(data: Table, seed: int) -> dict[str, tuple[list[int], Array]]:
    """For each family its settings, simplest first, and (E_in, E_val) by setting and fold."""
    X, y, error = data.X, tabular.target(data), studies.error_for(data)
    ks = studies.ks_for(data, KS)
    if studies.has_classes(data):
        y = np.unique(y, return_inverse=True)[1]  # numbers are quicker to compare than text

    def both(Z: Array, y: Array) -> Callable[[Array], list[Array]]:
        """The simpler models are parts of the most complex, so only that one is learned."""
        near = studies.neighbours(data, k=max(ks))(Z, y)
        tree = studies.tree(data, max_depth=max(DEPTHS))(Z, y)
        return lambda Z: [*near.staged(Z, ks), *(tree.cut(depth)(Z) for depth in DEPTHS)]

    found = []
    for held_out in progress(fold_rows(len(y), folds=studies.folds_for(data), seed=seed)):
        train = np.delete(np.arange(len(y)), held_out)
        answers = prepared(both)(X[train], y[train])(X)
        found.append(
            [[error(said[rows], y[rows]) for rows in (train, held_out)] for said in answers]
        )
    by_k, by_depth = np.split(np.transpose(found), [len(ks)], axis=1)
    return {"k": (ks, by_k), "max_depth": (list(DEPTHS), by_depth)}


def _complexity_panels(fig: Figure, data: Table) -> list[Axes]:
    measure = "fraction wrong" if studies.has_classes(data) else "mean squared error"
    axes = list(fig.subplots(1, 2))
    families = (("neighbours k", studies.ks_for(data, KS)), ("depth of the tree", DEPTHS))
    top = 1.0 if studies.has_classes(data) else 2 * np.var(tabular.target(data)) or 1.0
    for ax, (label, values) in zip(axes, families, strict=True):
        plots.panel(ax, f"{label} (more complex →)", measure, (-0.3, len(values) - 0.7), (0, top))
        ax.set_xticks(range(len(values)), list(map(str, values)))
    lines: dict[str, plots.Style] = {E_IN: plots.TRAIN, E_CV: plots.VALID}
    plots.legend(fig, {**lines, "one fold": SPECK, "lowest": plots.RING})
    return axes


@explorer(stage=_complexity_panels, data=lambda: _penguins().train, seed=NewSample("New folds"))
def complexity(data: Table, seed: int) -> Scene:
    """Which k and which depth suit this table?"""
    curves = complexity_curves(data, seed)
    top = max(errors.max() for _, errors in curves.values()) or 1.0

    def draw(axes: list[Axes]) -> str:
        words = []
        for ax, name, (values, errors) in zip(axes, ("k", "depth"), curves.values(), strict=True):
            x, (inside, cv) = np.arange(len(values)), errors.mean(axis=2)
            best = int(np.argmin(cv.round(12)))
            ax.set_ylim(-0.05 * top, 1.08 * top)
            ax.plot(np.repeat(x, errors.shape[2]), errors[1].ravel(), **{**SPECK, "markersize": 3})
            ax.plot(x, inside, **plots.TRAIN)
            ax.plot(x, cv, **plots.VALID)
            ax.plot(best, cv[best], **plots.RING)
            words.append(f"{figure(cv[best])} at {name} = {values[best]}")
        return f"The lowest {E_CV} is {words[0]} for nearest neighbours, and {words[1]} for trees."

    return Scene(draw)


TESTS = 40


def _luck_panels(fig: Figure) -> list[Axes]:
    spread, reports = fig.subplots(1, 2)
    plots.panel(spread, "test error", "probability", (-0.02, 0.42), (0, 1))
    plots.panel(reports, "test set", "test error, with its interval", (0, TESTS + 1), (-0.01, 0.42))
    key: dict[str, plots.Style] = {
        f"true {E_OUT}": DASHED,
        "Hoeffding, 95%": {"facecolor": tint(ORANGE, 0.2)},
        f"interval includes {E_OUT}": {"color": BLUE},
        "interval does not": {"color": RED, "linewidth": 3},
    }
    plots.legend(fig, key)
    return [spread, reports]


PERFECT_SCORE = Prediction(
    "test-perfect-score",
    "A classifier has a true error of 0.03. It is tested on 69 rows. How often does it make no "
    "mistakes at all?",
    {
        "About 1 time in 1,000": "It is much more often. The mean number of mistakes is only 2.",
        "About 1 time in 100": "It is more often. The mean number of mistakes is only 2.",
        "About 1 time in 8": f"All 69 rows are right with probability {sup('0.97', 69)} = 0.12.",
    },
    answer="About 1 time in 8",
    explanation="So a test error of 0 on a small test set does not show that a classifier is "
    "perfect.",
)


@explorer(
    stage=_luck_panels,
    predictions=[PERFECT_SCORE],
    K=Stops("test rows K", (30, 69, 150, 400, 1000), start=69),
    mu=Stops("true error", (0.01, 0.02, 0.03, 0.05, 0.1), start=0.03),
    seed=NewSample(),
)
def luck_of_the_test(K: int, mu: float, seed: int) -> Scene:
    """How different could the report have been with other test rows?"""
    probability, eps = heads_distribution(K, mu=mu), hoeffding_penalty(K, 0.05)
    wrong = np.random.default_rng(seed).binomial(K, mu, TESTS)
    low, high = wilson_interval(wrong, K)
    holds, x = (low <= mu) & (mu <= high), np.arange(1, TESTS + 1)
    perfect = num(probability[0], 2) if probability[0] >= 0.01 else "under 0.01"

    def draw(axes: list[Axes]) -> str:
        spread, reports = axes
        spread.axvspan(mu - eps, mu + eps, color=tint(ORANGE, 0.2), zorder=0)
        likely = np.flatnonzero(probability > 1e-3 * probability.max())
        heights = probability[likely]
        spread.set_ylim(0, 1.05 * heights.max())
        plots.bars(spread, likely / K, heights, width=min(0.02, 0.9 / K), color=GREY, lw=0)
        spread.axvline(mu, **DASHED)
        reports.vlines(x, low, high, np.where(holds, BLUE, RED).tolist(), lw=np.where(holds, 1, 3))
        reports.plot(x, wrong / K, ".", markersize=5)
        reports.axhline(mu, **DASHED)
        return (
            f"A classifier with true error {num(mu)} had test errors from "
            f"{num(wrong.min() / K, 3)} to {num(wrong.max() / K, 3)} on {TESTS} test sets of {K:,} "
            f"rows, and {holds.sum()} of the intervals include {num(mu)}. The probability of no "
            f"mistakes is {perfect}. Hoeffding's bound is ±{num(eps, 2)}."
        )

    return Scene(draw)


CASES, RUNS, COPIES = 60, 12, range(1, 6)


def _repeated(rng: np.random.Generator, copies: int) -> tuple[Array, Array]:
    """Each case is measured several times, almost alike. Its label is the toss of a coin."""
    X = np.repeat(rng.random((CASES, 2)), copies, axis=0)
    return X + rng.normal(0, 0.002, X.shape), np.repeat(rng.choice([-1, 1], CASES), copies)


@lru_cache(maxsize=4)
def leaky_errors(seed: int) -> Array:
    """1-NN's cross-validation error and its error on new cases, by number of copies and run."""
    rng, errors = np.random.default_rng(seed), np.empty((2, len(COPIES), RUNS))
    for i, copies in progress(list(enumerate(COPIES))):
        for run in range(RUNS):
            (X, y), (X_new, y_new) = _repeated(rng, copies), _repeated(rng, 1)
            folds = cross_validate(knn, X, y, folds=5, error=zero_one_error, seed=run)
            errors[:, i, run] = folds.mean(), zero_one_error(knn(X, y)(X_new), y_new)
    return errors


def _leak_panel(fig: Figure) -> Axes:
    ax = plots.panel(fig.subplots(), "rows for each individual", "error", (0.7, 5.3), (-0.03, 0.75))
    ax.set_xticks(COPIES)
    key: dict[str, plots.Style] = {
        f"{E_CV}, with rows split at random": {"color": GREEN, "marker": "o"},
        "error on new individuals": {"color": RED, "marker": "s"},
        "theory": DASHED,
    }
    plots.legend(fig, key)
    return ax


REPEATED_ROWS = Prediction(
    "test-repeated-rows",
    "Each individual has a random label, and three almost equal rows. The rows are divided into "
    f"five folds at random. What is the {E_CV} of 1-NN?",
    {
        "About 0.5": "That is the error on new individuals. A held-out row is not really new.",
        "About 0.33": "It is lower. One training row of the same individual is enough for 1-NN.",
        "Below 0.1": "Another row of the same individual is almost always in the training folds.",
    },
    answer="Below 0.1",
    explanation="1-NN finds that row, and copies its label. This is data leakage. A test set that "
    "is chosen row by row has the same problem.",
    start={"copies": 3},
)


@explorer(
    stage=_leak_panel,
    predictions=[REPEATED_ROWS],
    size=(8.0, 3.1),
    copies=Slider("rows for each individual", 1, 5, start=2),
    seed=NewSample(),
)
def repeated_records(copies: int, seed: int) -> Scene:
    """What does cross-validation report when the labels are random?"""
    errors = leaky_errors(seed)[:, :copies]

    def draw(ax: Axes) -> str:
        x = np.arange(1, copies + 1)
        for runs, color, marker, shift in zip(errors, (GREEN, RED), "os", (-1, 1), strict=True):
            ax.plot(np.repeat(x, RUNS) + 0.05 * shift, runs.ravel(), ".", color=tint(color, 0.5))
            ax.plot(x, runs.mean(axis=1), color=color, marker=marker)
        ax.plot(x, 0.5 * 0.2 ** (x - 1), **DASHED)
        cv, new = errors[:, -1].mean(axis=1)
        return (
            f"With {count(copies, 'row')} for each of {CASES} individuals, 1-NN has {E_CV} = "
            f"{num(cv, 2)}, and an error of {num(new, 2)} on new individuals. These are means over "
            f"{RUNS} data sets, which are the small dots."
        )

    return Scene(draw)
