"""Boosting's arithmetic: the choice of stump, each round, the vote, and Tan's convention."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from mlcore import Boosted, BoostingRound, Stump, Table, Tree, adaboost, datasets
from mlcore.ensembles.adaboost import vote_weight
from mlcore.inputs import Array, Data, is_missing, signs
from mlcore.trees.thresholds import midpoint
from widgets import tabular
from widgets.refusal import refuses_plainly
from widgets.sheet import MOST_COLUMNS, Sheet, sheet, table
from widgets.text import count, num, shown, signed, strong, sub
from widgets.worked.splits import cautions

MOST_ROUNDS = 5  # shown in full
MOST_TERMS = 8  # written out in a sum or a rule
CANNOT_START = "No stump has an error below 1/2 on these rows, so boosting cannot start."


def boost(data: Table, **options: Any) -> Boosted:
    """AdaBoost on a table, with the options of `adaboost`."""
    y = tabular.target(data, most_classes=2, varied=True)
    return adaboost(data.X, y, names=data.names, **options)


def _cut(threshold: float) -> str:
    return f"{threshold:.10g}".replace("-", "−")


def rule(h: Stump | Tree) -> str:
    """A stump in words."""
    if isinstance(h, Stump):
        if h.left == h.right:
            return f"always {signed(h.left)}"
        return f"{signed(h.left)} if {h.name} ≤ {_cut(h.threshold)}, else {signed(h.right)}"
    answers = [signed(h.answer(leaf)) for leaf in h.leaves]
    if len(set(answers)) == 1:
        return f"always {answers[0]}"
    paths = [" and ".join(path) for node, path in h.walk() if not node.children]
    parts = [f"{answer} if {path}" for answer, path in zip(answers, paths, strict=True)]
    return "; ".join(parts[:MOST_TERMS] + ["…"] * (len(parts) > MOST_TERMS))


def thresholds(steps: Sequence[BoostingRound], column: int = 0) -> Array:
    """Where the stumps cut one numeric column, in rising order."""
    stumps = [step.stump for step in steps if isinstance(step.stump, Stump)]
    return np.unique([h.threshold for h in stumps if h.column == column and h.left != h.right])


def final_rule(g: Boosted) -> str:
    """The vote of stumps on one numeric column, as a chain of thresholds."""
    cuts = thresholds(g.rounds)
    labels = g(np.append(cuts, 2 * np.abs(cuts).max(initial=0) + 1))
    names = [signed(v) if g.classes.tolist() == [-1, 1] else shown(v) for v in labels.tolist()]
    parts = [
        f"{names[i]} if {g.encoding.names[0]} ≤ {_cut(cuts[i])}"
        for i in np.flatnonzero(labels[:-1] != labels[1:])
    ]
    if len(parts) > MOST_TERMS:
        return f"a chain of {len(parts)} thresholds"
    return ", else ".join([*parts, names[-1]]) if parts else f"always {names[-1]}"


def candidates(X: Array, y: Array, like: Stump | Tree) -> list[Stump]:
    """The stumps worth trying: the constants, and each cut outside a run of one label."""
    assert isinstance(like, Stump)
    stumps = [replace(like, column=0, threshold=-np.inf, left=s, right=s) for s in (1, -1)]
    for j, x in enumerate(X.T):
        labels: dict[float, set[float]] = {}
        for value, label in zip(x.tolist(), y.tolist(), strict=True):
            labels.setdefault(value, set()).add(label)
        cuts = [
            midpoint(a, b) for a, b in pairwise(sorted(labels)) if len(labels[a] | labels[b]) > 1
        ]
        stumps += [Stump(j, cut, s, -s, like.encoding) for cut in cuts for s in (1, -1)]
    return stumps


@refuses_plainly
def stump_errors(data: Table, *, rounds: int = 3) -> Sheet:
    """Each candidate's weighted error in each round, with the chosen one's in bold."""
    X = tabular.features(data)
    steps, y = boost(data, rounds=rounds).rounds, signs(tabular.target(data))[0]
    if not steps:
        return sheet(CANNOT_START)

    def line(h: Stump) -> list[str]:
        wrong = h(X) != y
        errors = [(num(step.weights @ wrong, 4), rule(h) == rule(step.stump)) for step in steps]
        rows = np.array(data.ids)[wrong].tolist()
        listed = ", ".join(rows) if 0 < len(rows) <= 10 else count(len(rows), "row")
        return [rule(h), listed, *(strong(e) if chosen else e for e, chosen in errors)]

    header = ["stump", "wrong on rows", *(f"ε in round {t + 1}" for t in range(len(steps)))]
    return table(header, map(line, candidates(X, y, steps[0].stump)))


def _by_row(data: Table, entries: dict[str, Sequence[Any]]) -> Sheet:
    """Values for each row of the data: across the page if they fit, and otherwise down it."""
    lines = [["row", *data.ids], *([name, *values] for name, values in entries.items())]
    if len(data.names) == 1:
        x = data.X[:, 0].tolist()
        lines.insert(1, [data.names[0], *(None if v != v else v for v in x)])
    header, *body = lines if len(data) < MOST_COLUMNS else zip(*lines, strict=True)
    return table(header, body)


def _round(data: Table, y: Array, t: int, step: BoostingRound) -> Sheet:
    eps, h = step.eps, sub("h", t)
    entries: dict[str, Sequence[Any]] = {
        "label y": [signed(v) for v in y],
        "example weight": [num(w, 4) for w in step.weights],
    }
    if step.sample is not None:
        entries["times drawn"] = np.bincount(step.sample, minlength=len(y)).tolist()
    entries[f"{h}(x)"] = [
        strong(f"{signed(-v)} ✗") if wrong else signed(v)
        for v, wrong in zip(y, step.wrong, strict=True)
    ]
    heading = strong(f"Round {t}. {h}: {rule(step.stump)}")
    if eps == 0:
        ending = (
            "There is no mistake, so ε = 0 and α would be infinite. This stump decides alone: "
            f"α = {num(step.alpha, 4)} is more than all the other vote weights together."
        )
        return sheet(heading, _by_row(data, entries), ending)
    entries["new example weight"] = [num(w, 4) for w in step.next_weights]
    terms = [num(w, 4) for w in step.weights[step.wrong]]
    total = " + ".join(terms) if len(terms) <= MOST_TERMS else f"the sum of {len(terms)} weights"
    return sheet(
        heading,
        _by_row(data, entries),
        f"{sub('ε', t)} = {total + ' = ' if len(terms) > 1 else ''}{num(eps, 4)}, so "
        f"{sub('α', t)} = ½ ln({num(1 - eps, 4)}/{num(eps, 4)}) = {num(step.alpha, 4)}.\n"
        f"Each mistake's weight is multiplied by 1/(2 × {num(eps, 4)}) = {num(1 / (2 * eps), 4)}, "
        f"and each other weight by 1/(2 × {num(1 - eps, 4)}) = {num(1 / (2 * (1 - eps)), 4)}.",
    )


def _vote(data: Table, y: Array, g: Boosted) -> Sheet:
    terms = {
        f"{sub('α', t)}{sub('h', t)}(x)": [signed(v, 4) for v in step.alpha * step.stump(data.X)]
        for t, step in enumerate(g.rounds, 1)
        if len(g.rounds) <= MOST_ROUNDS
    }
    answers = np.where(g(data.X) == g.classes[1], 1, -1)
    entries: dict[str, Sequence[Any]] = {
        **terms,
        "score": [strong(signed(v, 4)) for v in g.score(data.X)],
        "g(x)": [signed(v) for v in answers],
        "label y": [signed(v) for v in y],
    }
    return sheet(
        strong("The vote"),
        _by_row(data, entries),
        f"The vote makes {count(int(np.sum(answers != y)), 'mistake')} on the training rows.",
        f"As one rule: {final_rule(g)}." if data.kinds == ("number",) else "",
    )


def _queries(data: Table, g: Boosted) -> Sheet | str:
    if (asked := tabular.queries(data)) is None:
        return ""
    scores, answers = [signed(v, 4) for v in g.score(asked.X)], map(shown, g(asked.X).tolist())
    return table(["query row", "score", "prediction"], zip(asked.ids, scores, answers, strict=True))


@refuses_plainly
def boosting_working(
    data: Table,
    *,
    rounds: int = 3,
    weights: Data = None,
    resample: bool = False,
    samples: Data = None,
    seed: int = 0,
) -> Sheet:
    """Each round of AdaBoost with stumps, then the vote. The options are those of `adaboost`."""
    g = boost(data, rounds=rounds, weights=weights, resample=resample, samples=samples, seed=seed)
    y, (minus, plus) = signs(tabular.target(data))
    if not g.rounds:
        return sheet(CANNOT_START)
    steps = list(enumerate(g.rounds, 1))
    later = [[t, rule(s.stump), num(s.eps, 4), num(s.alpha, 4)] for t, s in steps[MOST_ROUNDS:]]
    coding = f"Here {shown(plus)} counts as +1 and {shown(minus)} as −1."
    return sheet(
        cautions(data, classes=False),
        "" if (minus, plus) == (-1, 1) else coding,
        "An empty cell is read as its column's median or commonest level."
        if is_missing(data.X).any()
        else "",
        *(_round(data, y, t, step) for t, step in steps[:MOST_ROUNDS]),
        table(["round", "stump", "ε", "α"], later, title="Later rounds") if later else "",
        "" if g.stopped == "every round was run" else f"There are no more stumps: {g.stopped}.",
        _vote(data, y, g),
        _queries(data, g),
    )


def tan_comparison() -> Sheet:
    """The stumps of Tan's three samples, scored by AdaBoost and with his extra 1/N."""
    data, groups = datasets.ensemble_points(), [0, 3, 7]
    g = boost(data, samples=datasets.boosting_samples())
    weights, score, ours, his = g.rounds[0].weights, np.zeros(len(data)), [], []

    def line(t: int, w: Array, eps: float, alpha: float) -> list[Any]:
        numbers = [*(num(v, 5) for v in (*w[groups], eps)), num(alpha, 4)]
        return [t, rule(g.rounds[t - 1].stump), *numbers]

    def scores(values: Array) -> str:
        return f"The three groups score {', '.join(signed(v, 4) for v in values[groups])}."

    for t, step in enumerate(g.rounds, 1):
        eps = float(weights @ step.wrong) / len(data)
        alpha = vote_weight(eps)
        ours.append(line(t, step.weights, step.eps, step.alpha))
        his.append(line(t, weights, eps, alpha))
        weights = weights * np.exp(np.where(step.wrong, alpha, -alpha))
        weights, score = weights / weights.sum(), score + alpha * step.stump(data.X)
    header = ["round", "stump", "w, rows 1–3", "w, rows 4–7", "w, rows 8–10", "ε", "α"]
    return sheet(
        table(header, ours, title="AdaBoost: ε is the weight of the mistakes"),
        scores(g.score(data.X)),
        table(header, his, title="Tan's book: ε is the weight of the mistakes, divided by N"),
        scores(score),
    )
