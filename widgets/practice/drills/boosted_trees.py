"""Lecture 22: one round of boosting on residuals."""

import numpy as np

from mlcore import Table, gradient_boosting
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import Sheet, data_table, sheet, table
from widgets.text import num
from widgets.worked.boosted_trees import objective_working, residual_working


@drill(22, "A residual round")
def residual_drill(rng: np.random.Generator) -> Problem | None:
    N = int(rng.integers(4, 7))
    x, y = rng.integers(1, 3, N).cumsum(), rng.integers(1, 13, N)
    y[-1] += -y.sum() % N  # a whole mean
    r, cuts = y - y.mean(), (x[:-1] + x[1:]) / 2
    sides = [(r[:i], r[i:]) for i in range(1, N)]
    left_over = np.array([len(a) * a.var() + len(b) * b.var() for a, b in sides])
    best, second = left_over.argsort()[:2]
    if left_over[second] < left_over[best] + 1 or any(side.mean() % 0.5 for side in sides[best]):
        return None
    eta, gamma = float(rng.choice([0.5, 0.5, 1])), int(rng.choice([2, 5, 8, 10, 15, 20]))
    start, step = gradient_boosting(x, y, rounds=1, eta=eta, max_depth=1).rounds
    objective, tree = step.loss + 2 * gamma, step.tree(x)
    if abs(objective - start.loss) < 1:
        return None
    leaves = np.array([leaf.value for leaf in step.tree.leaves])
    verdict = "keep it" if objective < start.loss else "leave it out"
    new_mistakes = {"That is what the round adds. Add it to the mean.": eta * tree}
    if eta < 1:
        new_mistakes["You added the whole stump. Add only η times it."] = start.fitted + tree
    loss = Blank("L after the round", step.loss, {"L is the sum, not the mean.": step.loss / N})
    blanks = [
        Blank("The starting prediction", y.mean(), {"Divide the sum by N.": y.sum()}),
        Blank("The residuals, row by row", r, {"A residual is y − ŷ, not ŷ − y.": -r}),
        Blank("L at the start", start.loss, {"L is the sum, not the mean.": start.loss / N}),
        Blank("The stump's threshold", step.tree.root.threshold),
        Blank(
            "The values of its leaves (left, right)",
            leaves,
            {"Those are means of y. The stump is fitted to the residuals.": leaves + y.mean()},
        ),
        Blank("The new predictions, row by row", step.fitted, new_mistakes),
        loss,
        Blank(
            "L + Ω after the round",
            objective,
            {"A stump has two leaves, and each adds γ to Ω.": step.loss + gamma},
            Carry(lambda loss: loss + 2 * gamma, loss),
        ),
        Blank("What to do with the stump", verdict, choices=["keep it", "leave it out"]),
    ]
    data = Table.of(x, y, names=["x"])
    statement = sheet(
        "Start from the mean of y. Fit one stump to the residuals y − ŷ: split midway between two "
        "neighbouring values of x to leave the smallest sum of squares, with each leaf giving "
        f"its mean. Add η = {num(eta)} times the stump to ŷ. L is the sum of squared residuals, "
        f"and Ω is γ = {gamma} for each leaf; the starting mean has no penalty. Keep the stump "
        "only if it lowers L + Ω.",
        data_table(data),
    )

    def working() -> Sheet:
        means = [(a.mean(), b.mean()) for a, b in sides]
        return sheet(
            table(
                ["threshold", "mean residual, left", "and right", "sum of squares about them"],
                [
                    [cut, *pair, rest]
                    for cut, pair, rest in zip(cuts, means, left_over, strict=True)
                ],
                mark=[int(best)],
            ),
            residual_working(data, rounds=1, eta=eta),
            objective_working(data, gamma=gamma, rounds=1, eta=eta),
            f"L + Ω goes from {num(start.loss)} to {num(objective)}, so {verdict}.",
        )

    return Problem(statement, blanks, working, {"data": data, "eta": eta, "gamma": gamma})
