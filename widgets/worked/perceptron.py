"""PLA's arithmetic, one visit to a row at a time."""

from collections.abc import Iterator
from typing import Any

from mlcore import PLAStep, Table, pla_steps, scores, with_bias
from mlcore.inputs import Array, signs
from widgets import refuses_plainly, tabular
from widgets.sheet import MOST_ROWS, Sheet, sheet, table
from widgets.text import count, factor, num, shown, signed, vec


def four_points() -> Table:
    return Table.of([[2, 3], [-3, 1], [-1, -2], [-3, -1]], [1, -1, 1, -1], names=["x₁", "x₂"])


def _visits(steps: list[PLAStep], N: int) -> Iterator[tuple[PLAStep, int]]:
    """Every row that cyclic PLA looks at, with the step it has reached, up to a clean round."""
    n = 0
    for step in steps:
        for _ in range(N):
            row, n = n, (n + 1) % N
            yield step, row
            if row == step.row:
                break


def _predictions(queries: Table, w: Array, classes: Array) -> Sheet:
    Z = with_bias(tabular.features(queries))
    s = scores(Z, w)
    answers = [shown(classes[int(score > 0)]) for score in s]
    rows = zip(queries.ids, map(vec, Z), s, answers, strict=True)
    return table(["query", "x, with x₀ = 1", "wᵀx", "prediction"], rows)


@refuses_plainly
def pla_working(data: Table, *, max_updates: int = 1000) -> Sheet:
    """Cyclic PLA from w = 0. A long run shows only the visits that update."""
    X, labels = tabular.features(data), tabular.target(data, most_classes=2)
    Z, (y, classes) = with_bias(X), signs(labels)
    steps = list(pla_steps(X, y, max_updates=max_updates))
    last = steps[-1]
    visits = [(step, step.row) for step in steps[:-1] if step.row is not None]
    in_full = last.row is None and len(Z) * len(steps) <= 2 * MOST_ROWS
    if in_full:
        visits = list(_visits(steps, len(Z)))

    def line(step: PLAStep, n: int) -> list[Any]:
        score = scores(Z[n], step.w).item()
        terms = " + ".join(map(factor, step.w * Z[n])) + " = " if len(step.w) <= 5 else ""
        new = (
            f"w {'+' if y[n] > 0 else '−'} x = {vec(steps[step.t + 1].w)}" if n == step.row else ""
        )
        margin = num(y[n] * score)
        return [data.ids[n], vec(Z[n]), signed(y[n]), vec(step.w), terms + num(score), margin, new]

    minus, plus = map(shown, classes)
    coding = (
        f"Every row has the label {plus}, which counts as {signed(y[0])}."
        if minus == plus
        else f"Here {plus} counts as +1 and {minus} as −1."
    )
    ending = (
        f"Every row has y·wᵀx > 0, so PLA stops after {count(last.t, 'update')}, "
        f"with w = {vec(last.w)}."
        if last.row is None
        else f"After {count(last.t, 'update')}, w = {vec(last.w)} still makes "
        f"{count(last.mistakes, 'mistake')}. Either no line separates these rows, or the margin is "
        "small and PLA needs a larger max_updates."
    )
    return sheet(
        "" if classes.tolist() == [-1, 1] else coding,
        table(
            ["row", "x, with x₀ = 1", "y", "w", "wᵀx", "y·wᵀx", "update"],
            [line(*visit) for visit in visits],
            mark=[i for i, (step, n) in enumerate(visits) if in_full and n == step.row],
        ),
        "" if in_full else "Only the visits that find a mistake are listed.",
        ending,
        "" if (asked := tabular.queries(data)) is None else _predictions(asked, last.w, classes),
    )
