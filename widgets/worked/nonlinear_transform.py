"""A transform applied by hand, and the count of a polynomial's terms."""

from math import comb

from mlcore import Table, polynomial_dimension, polynomial_terms, scores, sign, with_bias
from mlcore.inputs import Data, targets
from widgets import tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import factor, num, signed, vec


def five_points() -> Table:
    X = [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]]
    return Table.of(X, [1, -1, -1, -1, -1], names=["x₁", "x₂"])


def squares_working(data: Table, w: Data) -> Sheet:
    """Each row's score under the weights w, after squaring its two features."""
    X, y, w = tabular.features(data, columns=range(2, 3)), tabular.target(data), targets(w, 3)
    Z = with_bias(X**2)
    s = scores(Z, w)
    sums = [f"{' + '.join(map(factor, w * z))} = {num(v)}" for z, v in zip(Z, s, strict=True)]
    return table(
        ["row", "x", "z = (1, x₁², x₂²)", "score", "its sign", "y"],
        zip(
            data.ids,
            map(vec, X),
            map(vec, Z),
            sums,
            map(signed, sign(s)),
            map(signed, y),
            strict=True,
        ),
    )


def new_terms(q: int, d: int) -> int:
    """How many terms have degree exactly q."""
    return polynomial_dimension(q, d) - (polynomial_dimension(q - 1, d) if q else 0)


def dimension_working(Q: int, d: int) -> Sheet:
    """The terms of each degree up to Q in d inputs, and their running total."""
    total, names = polynomial_dimension(Q, d), ["1", *polynomial_terms(Q, d)]
    rows = []
    for q in range(Q + 1):
        so_far, new = polynomial_dimension(q, d), new_terms(q, d)
        terms = names[so_far - new : so_far]
        listed = ", ".join(terms if new <= 6 else [*terms[:3], "…", terms[-1]])
        rows.append([q, listed, new, f"C({q + d}, {d}) = {so_far}"])
    k = min(Q, d)
    top, bottom = (" × ".join(str(n - i) for i in range(k)) for n in (Q + d, k))
    return sheet(
        table(["degree", "terms", "how many", "total so far"], rows),
        f"Directly, C({Q + d}, {k}) = ({top}) / ({bottom}) = {comb(Q + d, k)}. That is {total} "
        f"weights: the constant and {total - 1} features.",
    )
