"""Lecture 21: three rounds of boosting by hand."""

from dataclasses import replace
from math import exp, log, log2, log10
from typing import Any

import numpy as np

from mlcore import BoostingRound, Stump, Table
from mlcore.boosting import vote_weight
from mlcore.inputs import Array
from widgets.practice.checker import Blank, Problem, drill
from widgets.practice.checker.compare import told_apart
from widgets.sheet import Sheet, data_table, sheet
from widgets.text import num, signed
from widgets.worked.boosting import boost, boosting_working, candidates, rule, stump_errors

ROUNDS = 3
LEAD = 0.03  # of the best stump over the next, so that rounding cannot change the choice


def _number(label: str, answer: float, slack: float, slips: dict[str, Any]) -> Blank:
    """A blank that names those slips which would show in it."""
    seen = {why: value for why, value in slips.items() if told_apart(answer, {why: value}, slack)}
    return Blank(label, answer, seen, slack)


def _stump_blanks(t: int, step: BoostingRound, stumps: list[Stump], last: str) -> list[Blank]:
    h, eps, N = step.stump, step.eps, len(step.weights)
    assert isinstance(h, Stump)
    other_stumps = {
        "That stump has the greatest weighted error. Reverse its answers.": rule(
            replace(h, left=-h.left, right=-h.right)
        )
    }
    if last:
        other_stumps["That is the last round's stump. Under the new weights its ε is 1/2."] = last
    other_errors = {
        "You counted the mistakes. ε adds up their weights.": step.wrong.mean(),
        "The weights already add up to 1, so do not divide by N.": eps / N,
        "That is the weight of the rows that it gets right.": 1 - eps,
    }
    odds = (1 - eps) / eps
    other_alphas = {
        "The factor ½ is missing.": log(odds),
        "That is the logarithm to base 10. Use ln.": log10(odds) / 2,
        "That is the logarithm to base 2. Use ln.": log2(odds) / 2,
        "The fraction is upside down: it is (1 − ε)/ε.": -step.alpha,
        "You divided ε by N, as Tan's book does. Use ε as it is.": vote_weight(eps / N),
    }
    return [
        Blank(f"Round {t}: the stump", rule(h), other_stumps, choices=[rule(s) for s in stumps]),
        _number(f"Round {t}: ε", eps, 0.02, other_errors),
        _number(f"Round {t}: α", step.alpha, 0.03 + 0.015 * t, other_alphas),
    ]


def _weight_blank(t: int, step: BoostingRound, n: int) -> Blank:
    old, new, wrong = step.weights[n], step.next_weights[n], step.wrong[n]
    slips = {
        "The factor 2 is missing: your weights would add up to 2.": 2 * new,
        "The factors are swapped. Mistakes gain weight, and the rest lose it.": (
            old / (2 * (1 - step.eps if wrong else step.eps))
        ),
        "After multiplying by exp(±α), rescale the weights to add up to 1.": (
            old * exp(step.alpha if wrong else -step.alpha)
        ),
        "Start from the row's present weight, not from 1/N.": new / old / len(step.weights),
    }
    return _number(f"Round {t}: the new weight of row {n + 1}", new, max(0.07 * new, 0.007), slips)


def _points(rng: np.random.Generator) -> tuple[Array, Array]:
    """Six to twelve whole numbers, labelled in three to five runs."""
    N = int(rng.integers(6, 13))
    changes = rng.choice(np.arange(1, N), int(rng.integers(2, 5)), replace=False)
    y = rng.choice([-1, 1]) * (-1) ** (np.arange(N)[:, None] >= changes).sum(axis=1)
    return rng.integers(1, 3, N).cumsum(), y


@drill(21, "Boosting rounds")
def boosting_drill(rng: np.random.Generator) -> Problem | None:
    x, y = _points(rng)
    first_errors = np.append(0, y.cumsum()) - y.sum() / 2
    if np.sum(np.abs(first_errors[:-1]) == np.abs(first_errors).max()) > 1:
        return None  # a tie in round 1, found without running it
    data = Table.of(x, y, names=["x"])
    g = boost(data, rounds=ROUNDS)
    stumps = candidates(data, g.rounds[0].stump)
    wrong = np.array([h.values(data.X.T) != y for h in stumps])
    if any(np.sort(wrong @ step.weights)[1] < step.eps + LEAD for step in g.rounds):
        return None
    queries = np.arange(x[0] - 1, x[-1] + 1) + 0.25
    scores = g.score(queries)
    q = rng.choice(np.flatnonzero(np.abs(scores) >= min(0.25, np.abs(scores).max())))
    query, score = queries[q], scores[q]
    answers = np.array([step.stump.values(queries[None])[q] for step in g.rounds])

    blanks, last = [], ""
    for t, step in enumerate(g.rounds, 1):
        blanks += _stump_blanks(t, step, stumps, last)
        if t < ROUNDS:
            rows = [rng.choice(np.flatnonzero(side)) for side in (step.wrong, ~step.wrong)]
            blanks += [_weight_blank(t, step, int(n)) for n in sorted(rows)]
        last = rule(step.stump)
    slips = {
        "That is a plain majority. Multiply each answer by its α.": answers.sum(),
        "Each α takes the sign of its stump's answer at this x.": g.alphas.sum(),
    }
    label = signed(int(np.sign(score)))
    blanks += [
        _number(f"The score at x = {num(query)}", score, 0.1, slips),
        Blank(f"The class at x = {num(query)}", label, choices=["+1", "−1"]),
    ]
    statement = sheet(
        "Run three rounds of AdaBoost by reweighting, from equal weights that add up to 1. In each "
        "round take the stump of least weighted error ε, the total weight of its mistakes. A stump "
        "cuts midway between two neighbouring values of x, or gives one answer everywhere. "
        "Use α = ½ ln((1 − ε)/ε). Divide the weights of the mistakes by 2ε, and the rest by "
        f"2(1 − ε). Then find the score α₁h₁ + α₂h₂ + α₃h₃ and the class at x = {num(query)}.",
        data_table(data),
    )

    def working() -> Sheet:
        terms = " ".join(signed(v, 4) for v in g.alphas * answers)
        ending = f"At x = {num(query)} the score is {terms} = {num(score, 4)}: class {label}."
        return sheet(stump_errors(data), boosting_working(data), ending)

    return Problem(statement, blanks, working)
