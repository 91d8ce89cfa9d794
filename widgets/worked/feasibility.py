"""The Boolean cube, an exact tail beside Hoeffding's bound, and sample sizes."""

import math
from collections.abc import Iterable
from itertools import product

from mlcore import (
    Table,
    bad_heads,
    heads_distribution,
    hoeffding_bound,
    hoeffding_sample_size,
)
from widgets.sheet import Sheet, sheet, table
from widgets.text import num, sci, sup

CORNERS = list(product((0, 1), repeat=3))
SEEN = (1, -1, -1, 1, -1)  # the labels of the first five corners


def five_corners() -> Table:
    return Table.of(CORNERS[: len(SEEN)], SEEN, names=["x₁", "x₂", "x₃"])


def tail_working(N: int, mu: float, eps: float) -> Sheet:
    """The probability of each bad sample, their sum, and Hoeffding's bound on it."""
    p, bad = heads_distribution(N, mu=mu), bad_heads(N, eps, mu=mu)
    rows = [
        [k, k / N, f"C({N}, {k}) × {sup(num(mu), k)} × {sup(num(1 - mu), N - k)}", num(p[k])]
        for k in bad.nonzero()[0].tolist()
    ]
    return sheet(
        table(["orange marbles", "ν", "formula", "probability"], rows, title="The bad samples"),
        f"Their total probability is {num(p[bad].sum())}. Hoeffding's bound is "
        f"2·exp(−2 × {num(eps)}² × {N}) = {num(hoeffding_bound(N, eps))}.",
    )


def bound_working(eps: float, cases: Iterable[tuple[int, int]]) -> Sheet:
    """The union bound for each pair (M, N)."""
    rows = [
        [M, N, 2 * eps**2 * N, sci(hoeffding_bound(N, eps) / 2, 3), num(b) if b > 1e-3 else sci(b)]
        for M, N in cases
        for b in [hoeffding_bound(N, eps, M)]
    ]
    return table(["M", "N", "2ε²N", "exp(−2ε²N)", "times 2M"], rows, title=f"ε = {num(eps)}")


def sample_size_working(eps: float, delta: float, sizes: Iterable[int]) -> Sheet:
    """The least N for each number of hypotheses M."""

    def line(M: int) -> list[str]:
        N, top = hoeffding_sample_size(eps, delta, M), math.log(2 * M / delta)
        return [f"{M:,}", num(2 * M / delta, 1), num(top), num(top / (2 * eps**2), 2), f"{N:,}"]

    return sheet(
        f"With ε = {num(eps)} and δ = {num(delta)}, the divisor is 2ε² = {num(2 * eps**2)}.",
        table(["M", "2M/δ", "ln(2M/δ)", "divided by 2ε²", "rounded up, N"], map(line, sizes)),
    )
