"""Lecture 3's small data sets, and a threshold found from given inputs or from chosen ones."""

from functools import cache

import numpy as np

from mlcore import Table, datasets, range_scaler, sign, threshold_steps
from mlcore.inputs import Array
from widgets.sheet import Sheet, sheet, table
from widgets.text import num, signed


@cache
def penguins() -> Table:
    """The 342 measured penguins: flipper length, bill length and body mass, then the species."""
    return datasets.penguins().pick("flipper_length_mm", "bill_length_mm", "body_mass_g").complete()


def scaled_penguins() -> tuple[Array, Array]:
    """Flipper and bill lengths, each mapped on to [0, 1], and the species."""
    X = penguins().X[:, :2]
    return range_scaler(X)(X), penguins().column("species")


def ink_and_asymmetry(X: Array) -> Array:
    """Of each 8 by 8 image: its mean pixel, and its mean difference from itself upside down."""
    images = np.reshape(X, (-1, 8, 8))
    ink = images.mean(axis=(1, 2))
    asymmetry = abs(images - images[:, ::-1]).mean(axis=(1, 2))
    return np.column_stack([ink, asymmetry])


def threshold_working(
    threshold: float = 0.3, stream: tuple[float, ...] = (0.8, 0.1, 0.9, 0.7)
) -> Sheet:
    """The same number of labels, spent on inputs as they come and on inputs that are chosen."""

    def working(title: str, inputs: tuple[float, ...] | None) -> Sheet:
        rows = []
        for n, s in enumerate(threshold_steps(lambda x: sign(x - threshold), len(stream), inputs)):
            x, low, high, guess = (num(float(v)) for v in (s.x, s.low, s.high, s.guess))
            error = num(float(abs(s.guess - threshold)))
            middle = f"({low} + {high})/2 = {guess}"
            rows.append([n + 1, x, signed(int(s.y)), f"{low} to {high}", middle, error])
        return table(
            ["step", "x", "y", "θ lies in", "estimate", "|estimate − θ|"], rows, title=title
        )

    return sheet(
        working("Online: the inputs are given", stream),
        working("Active: the learner chooses the inputs", None),
    )
