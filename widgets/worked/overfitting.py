"""Three polynomials fitted to three points, with every term of both errors."""

import numpy as np

from mlcore import LegendreSample, legendre_curve
from widgets.sheet import Sheet, sheet, table
from widgets.text import E_IN, E_OUT, factor, num, sub, vec


def three_points() -> LegendreSample:
    """The target f(x) = x, measured with noise of ±0.5."""
    return LegendreSample(
        np.array([0.0, 1.0]), np.array([-1.0, 0, 1]), np.array([-0.5, -0.5, 1.5]), 0.25
    )


def three_fits() -> Sheet:
    sample, inside, outside = three_points(), [], []
    for Q in range(3):
        w, name = sample.fit(Q), sub("g", Q)
        fitted = legendre_curve(w, sample.x)
        squares = " + ".join(f"{factor(r, 3)}²" for r in sample.y - fitted)
        inside.append([name, vec(fitted, 3), f"[{squares}]/3 = {num(sample.e_in(w), 3)}"])
        padded = np.pad(w, (0, 2 - Q))
        gaps = padded - np.pad(sample.target, (0, 1))
        terms = " + ".join(f"{factor(gap, 3)}²/{2 * q + 1}" for q, gap in enumerate(gaps))
        total = f"{num(sample.sigma2)} + {terms} = {num(sample.e_out(w), 3)}"
        outside.append([name, vec(padded, 3), total])
    return sheet(
        table(["fit", "values at x = −1, 0, 1", E_IN], inside, mark=[2]),
        table(["fit", "Legendre weights w", E_OUT], outside, mark=[1]),
    )
