"""Lecture 21: three rounds of boosting by hand, by reweighting or by resampling."""

from dataclasses import replace
from functools import partial
from itertools import takewhile
from math import log, log2, log10

import numpy as np

from mlcore import Boosted, BoostingRound, Stump, Table, boosting_rounds
from mlcore.ensembles.adaboost import vote_weight
from mlcore.inputs import Array
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import Sheet, data_table, sheet, table
from widgets.text import num, signed, vec
from widgets.worked.boosting import boost, boosting_working, candidates, rule, stump_errors

ROUNDS = 3
LEAD = 0.03  # of the best stump over the next, so that rounding cannot change the choice
MOST_STUMPS = 14  # to compare in one round
TRIES = 100  # at one kind of problem, so that a kind with many ties is not rarer
BY_REWEIGHTING = (
    "In each round take the stump of least weighted error ε, the total weight of its mistakes. A "
    "stump splits midway between two neighbouring values of one feature, or gives one answer "
    "everywhere."
)
BY_RESAMPLING = (
    "In each round take the stump with the fewest mistakes on the rows drawn, counting repeats. A "
    "stump splits midway between two neighbouring values of x in that sample, or gives one answer "
    "everywhere; a value on the threshold goes to the left. Its ε is the total weight of its "
    "mistakes on the whole table."
)


def _stump_blanks(
    t: int, step: BoostingRound, stumps: list[Stump], last: BoostingRound | None, weights: Blank
) -> list[Blank]:
    h, eps, N = step.stump, step.eps, len(step.weights)
    assert isinstance(h, Stump)
    choices = [rule(s) for s in stumps]
    reverse = rule(replace(h, left=-h.left, right=-h.right))
    other_stumps = {"That stump is the worst of all. Reverse its answers.": reverse}
    if last and (old := rule(last.stump)) in choices:
        other_stumps["That is the last round's stump. Under the new weights its ε is 1/2."] = old
    other_errors = {
        "The weights already add up to 1, so do not divide by N.": eps / N,
        "That is the weight of the rows that it gets right.": 1 - eps,
    }
    if last:
        other_errors["You counted the mistakes. ε adds up their weights."] = step.wrong.mean()
        other_errors["That is the last round's ε. Use the new weights."] = last.eps
    if step.sample is not None:
        on_sample = step.wrong[step.sample].mean()
        other_errors["That is its error on the sample. Measure ε on all the rows."] = on_sample
    odds = (1 - eps) / eps
    other_alphas = {
        "The factor ½ is missing.": log(odds),
        "That is the logarithm to base 10. Use ln.": log10(odds) / 2,
        "That is the logarithm to base 2. Use ln.": log2(odds) / 2,
        "The fraction is upside down: it is (1 − ε)/ε.": -step.alpha,
        "You divided ε by N, as Tan's book does. Use ε as it is.": vote_weight(eps / N),
    }
    error = Blank(
        f"Round {t}: weighted error ε",
        eps,
        other_errors,
        Carry(lambda w: np.sum(w * step.wrong), weights),
    )
    alpha = Blank(
        f"Round {t}: vote weight α",
        step.alpha,
        other_alphas,
        Carry(lambda e: vote_weight(float(e)), error),
    )
    return [Blank(f"Round {t}: the stump", rule(h), other_stumps, choices=choices), error, alpha]


def _weight_blank(t: int, step: BoostingRound, weights: Blank, error: Blank) -> Blank:
    def divided(w: Array, eps: float) -> Array:
        return w / np.where(step.wrong, 2 * eps, 2 * (1 - eps))

    old, new, N = step.weights, step.next_weights, len(step.weights)
    slips = {
        "The factor 2 is missing: your weights would add up to 2.": 2 * new,
        "The factors are swapped. Mistakes gain weight, and the rest lose it.": (
            divided(old, 1 - step.eps)
        ),
        "After multiplying by exp(±α), rescale the weights to add up to 1.": (
            old * np.exp(np.where(step.wrong, step.alpha, -step.alpha))
        ),
    }
    if t > 1:
        slips["Start from each row's present weight, not from 1/N."] = new / old / N
    label = f"Round {t}: the new example weights, rows 1 to {N}"
    return Blank(label, new, slips, Carry(divided, weights, error))


def _points(rng: np.random.Generator, features: int) -> Table:
    """Whole numbers, labelled in three to five runs along one of the features."""
    N = int(rng.integers(6, 13) if features == 1 else rng.integers(6, 10))
    changes = rng.choice(np.arange(1, N), int(rng.integers(2, 5)), replace=False)
    y = rng.choice([-1, 1]) * (-1) ** (np.arange(N)[:, None] >= changes).sum(axis=1)
    x = rng.integers(1, 3, N).cumsum()
    if features == 1:
        return Table.of(x, y, names=["x"])
    return Table.of(np.column_stack([x, rng.integers(1, 5, N)]), y, names=["x₁", "x₂"])


def _contest(data: Table, step: BoostingRound) -> tuple[list[Stump], Array]:
    """A round's candidates, with their weighted errors or their mistakes on its sample."""
    rows = slice(None) if step.sample is None else step.sample
    X, y = data.X[rows], np.asarray(data.y)[rows]
    stumps = candidates(X, y, step.stump)
    wrong = np.array([h.answers(X.T) != y for h in stumps])
    return stumps, wrong @ step.weights if step.sample is None else wrong.sum(axis=1)


def _is_clear(data: Table, step: BoostingRound) -> bool:
    stumps, errors = _contest(data, step)
    best, second = np.sort(errors)[:2]
    return step.eps > 0 and len(stumps) <= MOST_STUMPS and second >= best + LEAD


def _clear_run(rng: np.random.Generator, features: int, resample: bool) -> tuple[Table, int] | None:
    """A table, and a seed for its samples, on which every round has one clearly best stump."""
    for _ in range(TRIES):
        data, seed = _points(rng, features), int(rng.integers(2**31))
        steps = boosting_rounds(data.X, data.y, rounds=ROUNDS, resample=resample, seed=seed)
        if len(list(takewhile(partial(_is_clear, data), steps))) == ROUNDS:
            return data, seed
    return None


def _samples(data: Table, g: Boosted) -> Sheet:
    drawn = [", ".join(np.array(data.ids)[step.sample]) for step in g.rounds]
    return table(["round", "rows drawn"], enumerate(drawn, 1))


def _sample_mistakes(data: Table, t: int, step: BoostingRound) -> Sheet:
    stumps, mistakes = _contest(data, step)
    lines = zip(map(rule, stumps), mistakes, strict=True)
    return table(["stump", f"mistakes on sample {t}"], lines, mark=[int(mistakes.argmin())])


@drill(21, "Boosting rounds")
def boosting_drill(rng: np.random.Generator) -> Problem | None:
    features, resample = [(1, False), (2, False), (1, True)][rng.integers(3)]
    if not (run := _clear_run(rng, features, resample)):
        return None
    data, seed = run
    g = boost(data, rounds=ROUNDS, resample=resample, seed=seed)
    queries = rng.integers(0, data.X.max(axis=0) + 1, (20, features)) + 0.25
    if not len(queries := queries[np.abs(g.score(queries)) >= 0.25]):
        return None
    query = queries[0]
    answers = np.array([step.stump([query])[0] for step in g.rounds])
    score = g.alphas @ answers
    at = f"x = {num(query[0])}" if features == 1 else f"(x₁, x₂) = {vec(query)}"

    weights = Blank("The starting example weight of each row", 1 / len(data))
    blanks, alphas, last = [weights], [], None
    for t, step in enumerate(g.rounds, 1):
        stump, error, alpha = _stump_blanks(t, step, _contest(data, step)[0], last, weights)
        blanks += [stump, error, alpha]
        alphas.append(alpha)
        if t < ROUNDS:
            blanks.append(weights := _weight_blank(t, step, weights, error))
        last = step
    slips = {
        "That is a plain majority. Multiply each answer by its α.": answers.sum(),
        "Each α takes the sign of its stump's answer at this point.": g.alphas.sum(),
    }
    label = signed(int(np.sign(score)))
    blanks += [
        Blank(f"The score at {at}", score, slips, Carry(lambda *a: answers @ a, *alphas)),
        Blank(f"The class at {at}", label, choices=["+1", "−1"]),
    ]
    statement = sheet(
        f"Run three rounds of AdaBoost by {'resampling' if resample else 'reweighting'}, from "
        f"equal weights that add up to 1. {BY_RESAMPLING if resample else BY_REWEIGHTING} "
        "Use α = ½ ln((1 − ε)/ε). Divide the weights of the mistakes by 2ε, and the rest by "
        f"2(1 − ε). Then find the score α₁h₁ + α₂h₂ + α₃h₃ and the class at {at}.",
        data_table(data),
        _samples(data, g) if resample else "",
    )

    def working() -> Sheet:
        if resample:
            contests = [_sample_mistakes(data, t, step) for t, step in enumerate(g.rounds, 1)]
        else:
            contests = [stump_errors(data)]
        terms = " ".join(signed(v, 4) for v in g.alphas * answers)
        ending = f"At {at} the score is {terms} = {num(score, 4)}: class {label}."
        return sheet(*contests, boosting_working(data, resample=resample, seed=seed), ending)

    return Problem(statement, blanks, working, {"data": data, "query": query})
