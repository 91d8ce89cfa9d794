"""The probability that a majority is wrong, term by term, and a bagged vote, stump by stump."""

from functools import partial
from math import comb

import numpy as np

from mlcore import Ensemble, bagging, datasets, decision_tree, majority_error, wrong_vote_chances
from widgets.sheet import Sheet, sheet, table
from widgets.text import num, sci, signed, strong, sup


def chance(p: float) -> str:
    """Four decimals, unless they would hide a small probability."""
    return sci(p) if 0 < p < 1e-3 else num(p, 4)


def majority_working(n: int, eps: float) -> Sheet:
    """One line for each number of wrong voters that loses the vote. n is odd."""
    chances = wrong_vote_chances(n, eps)
    if n % 2 == 0:
        raise ValueError(f"n is {n}; it needs to be odd, so that the vote cannot be tied")
    if n > 999:
        raise ValueError(f"n is {n:,}; this can show up to 999, and majority_error takes more")

    def line(i: int) -> list[object]:
        pattern = f"{sup(num(eps), i)} × {sup(num(1 - eps), n - i)}"
        ways, one = comb(n, i), eps**i * (1 - eps) ** (n - i)
        return [
            i,
            f"{ways:,}" if ways < 10**9 else sci(ways),
            f"{pattern} = {one:.4g}" if one >= 1e-3 else f"{pattern} = {sci(one, 3)}",
            chance(chances[i]),
        ]

    return sheet(
        f"The vote is wrong when at least {n // 2 + 1} of the {n} voters are wrong.",
        table(
            ["wrong voters i", f"patterns C({n}, i)", "probability of one pattern", "product"],
            map(line, range(n // 2 + 1, n + 1)),
        ),
        f"The products add up to {strong(chance(majority_error(n, eps)))}, "
        f"against {num(eps)} for one voter.",
    )


def bagged_stumps() -> Ensemble:
    """A stump, by information gain, on each of Tan's ten bootstrap samples."""
    data, stump = datasets.ensemble_points(), partial(decision_tree, max_depth=1)
    return bagging(stump, data.X, data.y, samples=datasets.bagging_samples())


def samples_and_stumps() -> Sheet:
    g = bagged_stumps()
    x = g.X[:, 0]

    def rule(t: int) -> str:
        left, right = map(signed, g.models[t]([x.min(), x.max()]))
        cut = g.models[t].root.threshold
        return f"always {left}" if left == right else f"{left} if x ≤ {num(cut)}, else {right}"

    def listed(which: np.ndarray) -> str:
        return " ".join(num(value, 1) for value in x[which])

    return table(
        ["model", "bootstrap sample of x", "left out", "stump"],
        [
            [t + 1, listed(rows), listed(g.out_of_bag[t]), rule(t)]
            for t, rows in enumerate(g.samples)
        ],
    )


def bagged_vote() -> Sheet:
    g = bagged_stumps()
    answers = np.array([h(g.X) for h in g.models])
    named = [(f"model {t}", row) for t, row in enumerate(answers, 1)]
    named += [("sum", answers.sum(axis=0)), ("vote", g(g.X)), ("label y", g.y)]
    return table(
        ["x", *(num(x, 1) for x in g.X[:, 0])],
        [[name, *map(signed, row)] for name, row in named],
        mark=[len(answers), len(answers) + 1],
    )
