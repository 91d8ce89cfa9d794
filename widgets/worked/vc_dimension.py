"""The arithmetic of d_VC = d + 1, of the VC error bar and of the sample size."""

import math
from collections.abc import Iterable

from mlcore import (
    Dependence,
    all_labellings,
    impossible_labelling,
    log_growth_bound,
    shatterable_points,
    shattering_weights,
    vc_bound,
    vc_penalty,
    vc_sample_size,
    with_bias,
)
from mlcore.inputs import Data
from widgets.sheet import Sheet, sheet, table
from widgets.text import D_VC, factor, num, sci, signed, sub, sup, vec


def shattering_working(d: int) -> Sheet:
    """The weights for every labelling of the origin and one step along each axis."""
    X = shatterable_points(d)
    weights = {y: shattering_weights(X, y) for y in all_labellings(d + 1)}
    return sheet(
        f"The rows of X are {', '.join(map(vec, with_bias(X)))}.",
        table(
            ["labels y", "w = X⁻¹y", "scores Xw"],
            [[vec(y), vec(w), vec(with_bias(X) @ w)] for y, w in weights.items()],
        ),
    )


def combination(found: Dependence, digits: int | None = None) -> str:
    terms = [f"{factor(a, digits)}·{sub('x', n + 1)}" for n, a in enumerate(found.a) if a]
    return f"{sub('x', found.row + 1)} = {' + '.join(terms)}"


def dependence_working(X: Data) -> Sheet:
    """Why one labelling of these points is impossible."""
    found = impossible_labelling(X)
    rows = [
        [sub("x", n + 1), vec(x), num(a), signed(y), "> 0" if a > 0 else "≥ 0" if a else "0"]
        for n, (x, a, y) in enumerate(zip(with_bias(X), found.a, found.y, strict=False))
    ]
    last = sub("x", found.row + 1)
    return sheet(
        f"{combination(found)} = {vec(with_bias(X)[found.row])}.",
        table(["point", "with x₀ = 1", "a", "label", "a·wᵀx"], rows),
        f"The score of {last} is the sum of the last column, so it is positive. "
        f"The labelling {vec(found.y)} is impossible.",
    )


def _log_heading(d_vc: int) -> str:
    return "ln(2N + 1)" if d_vc == 1 else f"{D_VC}·ln(2N)"


def _log_term(N: float, d_vc: int) -> str:
    return f"ln {2 * N + 1:,}" if d_vc == 1 else f"{d_vc} × {num(math.log(2 * N), 3)}"


def error_bar_working(sizes: Iterable[int], d_vc: int, delta: float) -> Sheet:
    """Ω for each N, by way of logarithms."""
    risk, rows = math.log(4 / delta), []
    for N in sizes:
        omega, log_m = vc_penalty(N, d_vc, delta), log_growth_bound(2 * N, d_vc)
        growth = f"{_log_term(N, d_vc)} = {num(log_m, 3)}"
        rows.append([f"{N:,}", growth, num(log_m + risk, 3), num(omega**2), num(omega, 4)])
    first = _log_heading(d_vc)
    return sheet(
        f"With {D_VC} = {d_vc} and δ = {num(delta)}, ln(4/δ) = {num(risk, 3)}.",
        table(["N", first, "add ln(4/δ)", "times 8/N", "square root, Ω"], rows),
    )


def bound_working(sizes: Iterable[int], d_vc: int, eps: float) -> Sheet:
    """The two factors of the VC bound, and their product."""
    rows = [
        [f"{N:,}", sci(vc_bound(N, d_vc, 0)), sci(math.exp(-(eps**2) * N / 8)), sci(bound)]
        for N in sizes
        for bound in [vc_bound(N, d_vc, eps)]
    ]
    growth = "4(2N + 1)" if d_vc == 1 else f"4{sup('(2N)', d_vc)}"
    return table(["N", growth, "exp(−ε²N/8)", "bound"], rows, title=f"ε = {num(eps)}")


def next_guess(N: int, d_vc: int, eps: float, delta: float) -> int:
    """8/ε² · ln(4(2N)^d_VC/δ), rounded up."""
    return math.ceil(N * (vc_penalty(N, d_vc, delta) / eps) ** 2)


def sample_size_working(d_vc: int, eps: float, delta: float, *, guess: int = 1000) -> Sheet:
    """Feed each guess at N back into the formula until it settles."""
    enough, risk, rows = vc_sample_size(d_vc, eps, delta), math.log(4 / delta), []
    for _ in range(12):
        total = log_growth_bound(2 * guess, d_vc) + risk
        after = next_guess(guess, d_vc, eps, delta)
        terms = f"{_log_term(guess, d_vc)} + {num(risk, 3)} = {num(total, 3)}"
        rows.append([f"{guess:,}", terms, f"{after:,}"])
        if after == guess:
            break
        guess = after
    first = _log_heading(d_vc)
    return sheet(
        table(["guess N", f"{first} + ln(4/δ)", f"times 8/ε² = {num(8 / eps**2)}"], rows),
        f"The least N that is enough is {enough:,}.",
    )
