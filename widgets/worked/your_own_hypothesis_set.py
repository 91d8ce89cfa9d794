"""The search for a stump, its error under label noise, and four bounds on the gap."""

from typing import Any

import numpy as np

from mlcore import decision_stump, log_growth_bound, sign, vc_penalty
from mlcore.inputs import Array, Data, real, signs, targets, whole
from widgets.refusal import refuses_plainly
from widgets.sheet import Sheet, sheet, table
from widgets.text import D_VC, E_IN, num, signed


def stump_mistakes(x: Array, y: Array) -> tuple[Array, Array]:
    """Each threshold that is worth trying, and its mistakes with s = +1."""
    values = np.unique(x)
    thetas = np.append(-np.inf, (values[:-1] + values[1:]) / 2)
    return thetas, np.array([np.sum(sign(x > theta) != y) for theta in thetas])


@refuses_plainly
def stump_working(x: Data, y: Data) -> Sheet:
    """The mistakes of every stump on one feature, with the best threshold in bold."""
    x = targets(x, name="x")
    g, (thetas, wrong) = decision_stump(x, y), stump_mistakes(x, signs(y, len(x))[0])
    rows = [[num(t), int(n), len(x) - int(n)] for t, n in zip(thetas, wrong, strict=True)]
    best = int(np.isclose(thetas, g.theta, rtol=1e-12, atol=0).argmax())
    fewest = min(wrong[best], len(x) - wrong[best])
    return sheet(
        table(["θ", "mistakes with s = +1", "mistakes with s = −1"], rows, mark=[best]),
        f"The best stump has s = {signed(g.s)} and θ = {num(g.theta)}. "
        f"Its {E_IN} is {fewest}/{len(x)}.",
    )


def disagreement(s: int, theta: float) -> float:
    """The probability μ that s·sign(x − θ) differs from sign(x), for x uniform on [−1, 1]."""
    mu = min(abs(theta), 1) / 2
    return mu if s > 0 else 1 - mu


def noisy_error(mu: Any, tau: float) -> Any:
    """E_out, when each label is flipped with probability τ."""
    return mu * (1 - tau) + (1 - mu) * tau


def gap_bounds(N: Any, d_vc: int, delta: float) -> dict[str, tuple[Any, Any]]:
    """For each bound, the logarithm L that holds the growth function, and the bound on the gap."""
    vc = log_growth_bound(2 * N, d_vc) + np.log(4 / delta)
    rademacher = log_growth_bound(N, d_vc) + np.log(2 * N)
    parrondo = log_growth_bound(2 * N, d_vc) + np.log(6 / delta)
    devroye = log_growth_bound(N**2, d_vc) + np.log(4 / delta)
    rest = np.sqrt(2 / N * np.log(1 / delta)) + 1 / N
    return {
        "VC": (vc, vc_penalty(N, d_vc, delta)),
        "Rademacher penalty": (rademacher, np.sqrt(2 * rademacher / N) + rest),
        "Parrondo and Van den Broeck": (parrondo, (1 + np.sqrt(1 + N * parrondo)) / N),
        "Devroye": (devroye, (2 + np.sqrt(4 + (2 * N - 4) * devroye)) / (2 * N - 4)),
    }


@refuses_plainly
def bounds_working(N: int, d_vc: int, delta: float) -> Sheet:
    """The four bounds on the gap, with the smallest in bold."""
    N, d_vc = whole("N", N, 3, 10**9), whole("d_vc", d_vc)
    bounds = gap_bounds(N, d_vc, real("delta", delta, 1e-12, 1))
    return table(
        ["bound", "the logarithm with m in it, L", "ε is at most"],
        [[name, num(L, 3), num(eps, 4)] for name, (L, eps) in bounds.items()],
        title=f"N = {N:,}, {D_VC} = {d_vc} and δ = {num(delta)}",
        mark=[int(np.argmin([eps for _, eps in bounds.values()]))],
    )
