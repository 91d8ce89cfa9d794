"""Scores that are equal to within rounding are tied, and the earlier one wins."""

import numpy as np

from mlcore.inputs import Array, Data

ROUNDING = 1e-12


def first_best(scores: Data, scale: float = 1.0) -> Array:
    """The position of the first highest score. `scale` is the size of the numbers behind it."""
    highest = np.maximum.reduce(scores, axis=-1, keepdims=True)
    return (scores >= highest - ROUNDING * scale).argmax(axis=-1)
