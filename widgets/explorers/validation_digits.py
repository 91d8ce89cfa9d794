"""Lecture 15: choosing the degree and λ together, on handwritten ones and eights."""

from functools import cache, lru_cache, partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from mlcore import (
    LinearClassifier,
    cross_validate,
    datasets,
    hold_out_rows,
    legendre_transform,
    regression_classifier,
    zero_one_error,
)
from mlcore.inputs import Array
from widgets import Choice, Click, NewSample, Scene, Target, explorer, plots, progress
from widgets.plots.style import INK
from widgets.text import E_CV, E_IN, num, sub

N, DEGREES, LAMS = 60, (1, 2, 3, 5, 8), (0.0001, 0.01, 1, 10, 100)
JUDGES = {"training": 0, "10-fold": 1, "test (not allowed)": 2}
SQUARE, WORST = (-1.05, 1.05), 45

Cell = tuple[int, int]  # positions in DEGREES and LAMS


@cache
def ones_and_eights() -> tuple[Array, Array]:
    """How much each image differs from its two mirror images, on a fixed scale. A one is +1."""
    digits = datasets.digits()
    y = np.asarray(digits.y)
    kept = np.isin(y, [1, 8])
    images = digits.X[kept].reshape(-1, 8, 8)
    X = np.transpose([abs(images - np.flip(images, axis)).mean(axis=(1, 2)) for axis in (2, 1)])
    return X / [3.75, 3] - 1, np.where(y[kept] == 1, 1, -1)


def digit_split(seed: int) -> tuple[Array, Array, Array, Array]:
    """Training and test rows."""
    X, y = ones_and_eights()
    train, test = hold_out_rows(len(y), K=len(y) - N, seed=seed)
    return X[train], y[train], X[test], y[test]


@lru_cache(maxsize=4)
def trials(seed: int) -> tuple[Array, dict[Cell, LinearClassifier]]:
    """E_in, E_cv and E_test by degree and λ, and each candidate's fit to all the training rows."""
    X, y, X_test, y_test = digit_split(seed)
    errors, fits = np.empty((3, len(DEGREES), len(LAMS))), {}
    for i, Q in enumerate(progress(DEGREES)):
        Z, Z_test = legendre_transform(X, Q), legendre_transform(X_test, Q)
        for j, lam in enumerate(LAMS):
            learn = partial(regression_classifier, lam=lam)
            g = fits[i, j] = learn(Z, y)
            e_cv = cross_validate(learn, Z, y, seed=seed).mean()
            errors[:, i, j] = zero_one_error(g(Z), y), e_cv, zero_one_error(g(Z_test), y_test)
    return errors.round(9), fits


def winner(judge: int, seed: int) -> Cell:
    """The cell with the least error. A tie goes to the lower degree, then to the larger λ."""
    errors, fits = trials(seed)
    return min(fits, key=lambda cell: (errors[judge][cell], cell[0], -cell[1]))


def _cells() -> list[Target]:
    return [Target(j, i, size=(1, 1), key=(i, j)) for i, j in np.ndindex(len(DEGREES), len(LAMS))]


def _panels(fig: Figure) -> list[Axes]:
    grid, plane = fig.subplots(1, 2)
    plots.panel(grid, "λ", "degree Q", (-0.5, len(LAMS) - 0.5), (-0.5, len(DEGREES) - 0.5))
    grid.set_xticks(range(len(LAMS)), [f"{lam:g}" for lam in LAMS])
    grid.set_yticks(range(len(DEGREES)), [str(Q) for Q in DEGREES])
    fig.colorbar(ScalarMappable(Normalize(0, WORST), "Oranges"), ax=grid, label="error (%)")
    plots.panel(plane, "left-right asymmetry", "up-down asymmetry", SQUARE, SQUARE, equal=True)
    plane.set_title(f"The {N} training images")
    star = {"color": INK, "marker": "*", "markersize": 9, "linestyle": "none"}
    plots.legend(
        fig, {"lowest": star, "shown": plots.RING, "one": plots.PLUS, "eight": plots.MINUS}
    )
    return [grid, plane]


@explorer(
    stage=_panels,
    judge=Choice("choose by", JUDGES),
    cell=Click(
        "Click a cell to see its boundary.", winner, on=lambda target: target, targets=_cells
    ),
    seed=NewSample(),
)
def choose_on_digits(judge: int, cell: Cell, seed: int) -> Scene:
    """Which error selects a model that works on new images?"""
    (errors, fits), (X, y, *_), (i, j) = trials(seed), digit_split(seed), cell
    at = plots.grid(SQUARE, SQUARE, 70)
    predicted = fits[i, j](legendre_transform(at, DEGREES[i]))

    def draw(axes: list[Axes]) -> str:
        grid, plane = axes
        places = range(len(LAMS)), range(len(DEGREES))
        grid.pcolormesh(*places, 100 * errors[judge], cmap="Oranges", vmin=0, vmax=WORST)
        grid.plot(*winner(judge, seed)[::-1], "*", color=INK, markersize=9)
        grid.plot(j, i, **plots.RING)
        grid.set_title(f"{('Training', 'Cross-validation', 'Test')[judge]} error")
        plots.regions(plane, at, predicted)
        plots.points(plane, X, y, size=4.5)
        e_in, e_cv, e_test = (f"{num(100 * error, 0)}%" for error in errors[:, i, j])
        chosen = [f"{num(100 * errors[2][winner(by, seed)], 0)}%" for by in (0, 1)]
        return (
            f"Degree {DEGREES[i]} with λ = {LAMS[j]:g} has {E_IN} {e_in}, {E_CV} {e_cv} and "
            f"{sub('E', 'test')} {e_test}. On the test images, the choice by {E_IN} has error "
            f"{chosen[0]}, and the choice by {E_CV} has {chosen[1]}."
        )

    return Scene(draw)
