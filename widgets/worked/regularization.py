"""Ridge regression's arithmetic, with one weight and with two."""

from mlcore import Table, normal_equations, ridge
from widgets import tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import E_IN, factor, num, sub, vec

E_AUG, W_LIN, W_REG = sub("E", "aug"), sub("w", "lin"), sub("w", "reg")


def three_rows() -> Table:
    return Table.of([0, 1, 2], [1, 2, 4], names=["x"])


def nervous_line() -> Sheet:
    """A line through two close points, before and after one label moves a little."""
    rows = []
    for lam in (0, 0.1):
        for y in ([1, 1.4], [1, 0.8]):
            g = ridge([1, 1.1], y, lam=lam)
            rows.append([lam, vec(y), vec(g.w, 2), num(g([2]).item(), 2)])
    return table(["λ", "readings y", "line (w₀, w₁)", "prediction at x = 2"], rows)


def one_weight_working(data: Table, lam: float) -> Sheet:
    """Ridge for h(x) = w·x, with no bias."""
    x = tabular.features(data, columns=range(1, 2))[:, 0]
    y, N = tabular.target(data, number=True), len(x)
    plain, fit = (normal_equations(x, y, lam=value, bias=False) for value in (0, lam))
    w, xx, xy = fit.w.item(), plain.gram.item(), fit.moments.item()
    columns = data.ids, x, y, x * x, x * y, fit.fitted, fit.residuals**2
    total = ["sum", None, None, xx, xy, None, N * fit.e_in]
    penalty = lam / N * w**2
    return sheet(
        table(
            ["row", "x", "y", "x²", "x·y", "w·x", "(w·x − y)²"],
            [*zip(*columns, strict=True), total],
            mark=[N],
        ),
        f"Without a penalty, {W_LIN} = {num(xy)}/{num(xx)} = {num(plain.w.item())}. With "
        f"λ = {num(lam)}, w = {num(xy)}/({num(xx)} + {num(lam)}) = {num(w)}.",
        f"Then {E_IN} = {num(N * fit.e_in)}/{N} = {num(fit.e_in)}, and {E_AUG} = {num(fit.e_in)} + "
        f"({num(lam)}/{N})·{factor(w)}² = {num(fit.e_in + penalty)}.",
    )


def two_weight_working(data: Table, lams: list[float]) -> Sheet:
    """Ridge for h(x) = w₀ + w₁x, at each λ."""
    x, y = tabular.features(data, columns=range(1, 2)), tabular.target(data, number=True)
    rows = []
    for lam in lams:
        fit = normal_equations(x, y, lam=lam)
        equations = [
            f"{num(a)}w₀ + {factor(b)}w₁ = {num(c)}"
            for (a, b), c in zip(fit.gram, fit.moments, strict=True)
        ]
        rows.append([lam, *equations, vec(fit.w, 3), num(fit.w @ fit.w, 3), num(fit.e_in, 3)])
    return table(["λ", "first equation", "second equation", W_REG, "wᵀw", E_IN], rows)
