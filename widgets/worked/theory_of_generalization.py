"""The bounding function B(N, k): its table, its sum, and the split that proves it."""

from collections import Counter
from collections.abc import Iterable
from math import comb, exp

from mlcore import (
    all_labellings,
    bounding_function,
    bounding_table,
    log_growth_bound,
    shattered_columns,
)
from widgets.sheet import Sheet, sheet, table
from widgets.text import E_IN, num, sub, sup
from widgets.worked.training_versus_testing import marks


def fullest(N: int, k: int) -> list[tuple[int, ...]]:
    """A longest list of dichotomies that shatters no k points: those with under k labels +1."""
    return [y for y in all_labellings(N) if y.count(1) < k]


def fifth_row_working() -> Sheet:
    """What goes wrong when each other labelling joins the four that break point 2 allows."""
    kept = fullest(3, 2)

    def pairs(y: tuple[int, ...]) -> str:
        found = shattered_columns([*kept, y], 2)
        return "; ".join(" and ".join(sub("x", n + 1) for n in pair) for pair in found)

    return sheet(
        f"Keep {',  '.join(f'({marks(y)})' for y in kept)}.",
        table(
            ["a fifth dichotomy", "would shatter"],
            [[marks(y), pairs(y)] for y in all_labellings(3) if y not in kept],
        ),
    )


def split_working(N: int, k: int) -> Sheet:
    """A longest list, grouped by what it says on all the points but the last."""
    rows = fullest(N, k)
    groups = Counter(y[:-1] for y in rows).most_common()
    twins = sum(n == 2 for _, n in groups)
    lines = [
        [marks(start), " and ".join(marks(y[-1:]) for y in rows if y[:-1] == start), kind]
        for start, n in groups
        for kind in ["twins" if n == 2 else "single"]
    ]
    singles = len(groups) - twins
    return sheet(
        table([f"first {N - 1} points", "last point", "kind"], lines, mark=range(twins)),
        f"Here α = {twins} and β = {singles}, so there are 2α + β = {len(rows)} dichotomies.",
    )


def table_working(N: int, k: int) -> Sheet:
    """B up to (N, k). Each inner cell is the one above plus the one above and to the left."""
    B = bounding_table(N, k)

    def cell(n: int, j: int) -> str:
        return f"{B[n - 1, j]} + {B[n - 1, j - 1]} = {B[n, j]}" if min(n, j) > 1 else str(B[n, j])

    columns = range(1, k + 1)
    return table(
        ["N", *(f"k = {j}" for j in columns)],
        [[n, *(cell(n, j) for j in columns)] for n in range(1, N + 1)],
    )


def polynomial(N: int, k: int) -> int:
    """N^(k − 1), plus 1 where that is needed, to the precision of a float."""
    return round(exp(log_growth_bound(N, k - 1)))


def sum_working(cases: Iterable[tuple[int, int]]) -> Sheet:
    """B(N, k) as a sum of binomial coefficients, beside two larger bounds, for each pair (N, k)."""

    def line(N: int, k: int) -> list[object]:
        terms = " + ".join(str(comb(N, i)) for i in range(k))
        power = sup(str(N), k - 1) + " + 1" * (polynomial(N, k) == N ** (k - 1) + 1)
        B = f"{terms} = {bounding_function(N, k)}"
        return [N, k, B, f"{power} = {polynomial(N, k):,}", f"{2**N:,}"]

    header = ["N", "k", "B(N, k)", "polynomial bound", sup("2", "N")]
    return table(header, [line(*case) for case in cases])


def splits_working(N: int, wrong: int) -> Sheet:
    """The ways to split 2N examples in half, by how many of the mistakes the real sample gets."""
    ghost, middle, rows = sub("E′", "in"), wrong / (2 * N), []
    for j in range(max(0, wrong - N), min(wrong, N) + 1):
        ways = comb(wrong, j) * comb(2 * N - wrong, N - j)
        errors = [j / N, (wrong - j) / N, abs(2 * j - wrong) / N, abs(j / N - middle)]
        rows.append([j, ways, *map(num, errors)])
    names = [f"real {E_IN}", f"ghost {ghost}"]
    apart = [f"|{E_IN} − {ghost}|", f"|{E_IN} − {wrong}/{2 * N}|"]
    return table(["mistakes in the real sample", "splits", *names, *apart], rows)
