"""Lecture 13: cleaning and hinting, tried on handwritten twos and fives."""

from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import datasets, flip_labels, knn, regression_classifier, zero_one_error
from mlcore.inputs import Array
from widgets import NewSample, Scene, Stops, explorer, plots
from widgets.plots.style import GREY, INK, PURPLE, tint
from widgets.text import num

N, RUNS, FLIPS = 100, 8, (0, 5, 10, 20)
REMEDIES = ("none", "relabel", "prune", "shift", "mirror")


@cache
def twos_and_fives() -> tuple[Array, Array]:
    """8 by 8 images, with +1 for a two and −1 for a five."""
    digits = datasets.digits()
    y = np.asarray(digits.y)
    kept = np.isin(y, [2, 5])
    return digits.X[kept].reshape(-1, 8, 8), np.where(y[kept] == 2, 1, -1)


def _flat(images: Array) -> Array:
    return images.reshape(len(images), -1)


def _copies(images: Array) -> list[Array]:
    """Moved one pixel left, moved one pixel right, and mirrored."""
    wide = np.pad(images, ((0, 0), (0, 0), (1, 1)))
    return [wide[..., 2:], wide[..., :-2], images[..., ::-1]]


def treated(images: Array, y: Array) -> list[tuple[Array, Array]]:
    """The training set after each remedy."""
    nearest = knn(_flat(images), y, k=6).neighbors(_flat(images)).indices[:, 1:]  # not itself
    suspect = y * y[nearest].sum(axis=1) < 0
    left, right, mirrored = _copies(images)
    return [
        (images, y),
        (images, np.where(suspect, -y, y)),
        (images[~suspect], y[~suspect]),
        (np.concatenate([images, left, right]), np.tile(y, 3)),
        (np.concatenate([images, mirrored]), np.tile(y, 2)),
    ]


@lru_cache(maxsize=16)
def remedy_errors(flips: int, seed: int) -> Array:
    """The error on the unused images, by remedy and run."""
    (images, y), errors = twos_and_fives(), np.empty((len(REMEDIES), RUNS))
    for run in range(RUNS):
        train, test = np.split(np.random.default_rng([seed, run]).permutation(len(y)), [N])
        noisy = flip_labels(y[train], flips, seed=run)
        for j, (seen, labels) in enumerate(treated(images[train], noisy)):
            g = regression_classifier(_flat(seen), labels)
            errors[j, run] = zero_one_error(g(_flat(images[test])), y[test])
    return errors


def _panels(fig: Figure) -> Axes:
    grid = fig.add_gridspec(2, 3, width_ratios=[1, 1, 4])
    errors = plots.panel(
        fig.add_subplot(grid[:, 2]), "remedy", "test error (%)", (-0.6, 4.6), (-1, 42)
    )
    errors.set_xticks(range(len(REMEDIES)), REMEDIES)
    images, y = twos_and_fives()
    twos = images[y > 0]
    two = twos[[((twos - twos.mean(axis=0)) ** 2).sum(axis=(1, 2)).argmin()]]  # the most typical
    left, right, mirrored = _copies(two)
    shown = {"A two": two, "Mirrored": mirrored, "Shifted left": left, "Shifted right": right}
    for i, (title, image) in enumerate(shown.items()):
        ax = fig.add_subplot(grid[i // 2, i % 2], title=title, xticks=[], yticks=[])
        ax.imshow(image[0], cmap="Greys", aspect="auto")
        ax.spines[:].set(visible=True, color=GREY)
    dot = {"color": INK, "marker": ".", "linestyle": "none"}
    plots.legend(fig, {"one training set": dot, "mean": {"facecolor": tint(PURPLE, 0.6)}})
    return errors


@explorer(stage=_panels, flips=Stops("wrong labels", FLIPS, start=10), seed=NewSample())
def clean_and_hint(flips: int, seed: int) -> Scene:
    """Can better data stop a model from overfitting?"""
    percent = 100 * remedy_errors(flips, seed)
    means, places = percent.mean(axis=1), np.arange(len(REMEDIES))

    def draw(ax: Axes) -> str:
        plots.bars(ax, places, means, facecolor=tint(PURPLE, 0.6))
        across = places[:, None] + np.linspace(-0.2, 0.2, RUNS)
        ax.plot(across.ravel(), percent.ravel(), ".", color=INK)
        listed = ", ".join(f"{r} {num(m, 1)}%" for r, m in zip(REMEDIES, means, strict=True))
        return (
            f"Mean test error of {RUNS} training sets with {flips} wrong labels in {N}: {listed}."
        )

    return Scene(draw)
