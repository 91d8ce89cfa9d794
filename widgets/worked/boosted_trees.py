"""Boosted stumps for squared error, residual by residual, with both terms of the objective."""

from typing import Any

from mlcore import ResidualRound, Table, residual_rounds
from mlcore.inputs import Array, real
from widgets import tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import count, factor, num, strong, sub

MOST_ROUNDS = 4  # shown in full


def nine_points() -> Table:
    return Table.of([0, 1, 2, 4, 7, 9, 10, 11, 12], [1, 1, 1, 5, 5, 8, 8, 8, 8], names=["x"])


def _squares(residuals: Array) -> str:
    terms = " + ".join(f"{factor(round(r, 9))}²" for r in residuals)
    return f"{terms} = " if len(residuals) <= 10 else ""


def _round(data: Table, t: int, before: ResidualRound, step: ResidualRound) -> Sheet:
    tree, y, h = step.tree, tabular.target(data), sub("h", t)
    leaves = [
        f"{num(node.value)} if {' and '.join(path)}"
        for node, path in tree.walk()
        if not node.children
    ]
    columns: list[Any] = [data.X[:, 0] if len(data.names) == 1 else data.ids, y, before.fitted]
    columns += [step.residuals, tree(data.X), step.fitted, y - step.fitted]
    first = data.names[0] if len(data.names) == 1 else "row"
    added = h if step.eta == 1 else f"{num(step.eta)} × {h}"
    return sheet(
        strong(f"Round {t}. {h}: {'; '.join(leaves)}"),
        table(
            [first, "y", "ŷ", "residual y − ŷ", h, f"new ŷ = ŷ + {added}", "new residual"],
            zip(*columns, strict=True),
        ),
        f"L = {_squares(y - step.fitted)}{num(step.loss)}.",
    )


def _steps(data: Table, rounds: int, eta: float) -> list[ResidualRound]:
    X, y = tabular.features(data), tabular.target(data, number=True)
    return list(residual_rounds(X, y, rounds=rounds, eta=eta, max_depth=1, names=data.names))


def residual_working(data: Table, *, rounds: int = 2, eta: float = 1.0) -> Sheet:
    """Start from the mean, and add η times a stump of the residuals in each round."""
    steps, y = _steps(data, rounds, eta), tabular.target(data)
    shown = list(enumerate(zip(steps, steps[1:], strict=False), 1))[:MOST_ROUNDS]
    return sheet(
        f"Start with the mean, ŷ = {num(y.sum())}/{len(y)} = {num(steps[0].fitted[0])}. "
        f"Then L = {_squares(y - steps[0].fitted)}{num(steps[0].loss)}.",
        *(_round(data, t, before, step) for t, (before, step) in shown),
        f"After {count(len(steps) - 1, 'round')}, L = {num(steps[-1].loss)}."
        if len(steps) - 1 > MOST_ROUNDS
        else "",
        "No further stump lowers L." if len(steps) <= rounds else "",
    )


def objective_working(data: Table, *, gamma: float, rounds: int = 4, eta: float = 1.0) -> Sheet:
    """L, Ω and their sum after each stump, with the least sum in bold."""
    gamma, steps = real("gamma", gamma, 0), _steps(data, rounds, eta)
    totals = [step.loss + gamma * 2 * t for t, step in enumerate(steps)]
    return table(
        ["stumps", "leaves", "L", "fall in L", f"Ω = {num(gamma)} × leaves", "L + Ω"],
        [
            [
                t,
                2 * t,
                step.loss,
                steps[t - 1].loss - step.loss if t else None,
                gamma * 2 * t,
                total,
            ]
            for t, (step, total) in enumerate(zip(steps, totals, strict=True))
        ],
        mark=[totals.index(min(totals))],
    )
