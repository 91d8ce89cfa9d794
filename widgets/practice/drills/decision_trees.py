"""Lecture 18: the gain ratio, the Gini index and a whole tree by hand."""

from functools import partial

import numpy as np

from mlcore import Split, Table, entropy_of_counts, split_by
from mlcore.inputs import Array
from widgets.checker import Blank, Carry, Problem
from widgets.practice.drills.entropy_and_gain import (
    BITS,
    gain_of,
    is_tiny,
    log_slips,
    remainder_of,
    remainder_slips,
    themed,
)
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.worked.decision_trees import grown, root_working, tree_working


def _two_features(
    rng: np.random.Generator, criterion: str, lead: float
) -> tuple[Table, dict[str, Split]] | None:
    """A table in which one feature's score leads the other's by a clear amount."""
    N = rng.integers(7, 11)
    codes, y = rng.integers(0, rng.permutation([3, 2]), (N, 2)), rng.integers(0, 2, N)
    a, b = (split_by(column, y, criterion=criterion) for column in codes.T)
    if abs(a.score - b.score) < lead or max(*a.sizes, *b.sizes) > N - 2:
        return None
    if is_tiny(a.gain, b.gain):
        return None
    data = themed(rng, codes, y)
    return data, dict(zip(data.names, (a, b), strict=True))


def _winner(label: str, scores: dict[str, float], names: tuple[str, ...]) -> Blank:
    worst, *_, best = sorted(scores, key=lambda name: scores[name])
    return Blank(
        label, best, {"That has the lowest score. Choose the highest.": worst}, choices=names
    )


@drill(18, "Gain ratio")
def ratio_drill(rng: np.random.Generator) -> Problem | None:
    if not (drawn := _two_features(rng, "gain_ratio", 0.07)):
        return None
    data, splits = drawn
    H = splits[data.names[0]].impurity
    blanks = [Blank(f"The entropy of {data.target}", H, log_slips(H))]
    for name, s in splits.items():
        information_slips = {
            "Use the sizes of the feature's parts, not the target's classes.": H,
            **log_slips(s.split_information),
        }
        ratio_slips = {
            "Divide by the split information, not by the target's entropy.": s.gain / H,
            "Divide by the split information; do not multiply.": s.gain * s.split_information,
        }
        remainder = remainder_of(f"The remainder of {name}", s)
        gain = gain_of(name, s, blanks[0], remainder)
        divisor = Blank(f"The split information of {name}", s.split_information, information_slips)
        ratio = Blank(
            f"The gain ratio of {name}", s.gain_ratio, ratio_slips, Carry(np.divide, gain, divisor)
        )
        blanks += [remainder, gain, divisor, ratio]
    blanks.append(
        _winner("The better feature", {n: s.score for n, s in splits.items()}, data.names)
    )
    statement = sheet(
        f"The target is “{data.target}”. Find each feature's gain ratio (its information gain "
        f"divided by its own entropy), and say which is better by that score. {BITS}",
        data_table(data),
    )
    return Problem(
        statement, blanks, lambda: root_working(data, criterion="gain_ratio"), {"data": data}
    )


def _gain(weights: Array, before: Array, parts: Array) -> Array:
    return before - weights @ parts


@drill(18, "Gini index")
def gini_drill(rng: np.random.Generator) -> Problem | None:
    if not (drawn := _two_features(rng, "gini", 0.05)):
        return None
    data, splits = drawn
    first, unfinished = splits[data.names[0]], "That is the sum of squares. Subtract it from 1."
    assert first.counts is not None
    slips = {
        unfinished: 1 - first.impurity,
        "That is the entropy. The Gini index is 1 − Σ p².": entropy_of_counts(first.counts.sum(0)),
    }
    blanks = [Blank(f"The Gini index of {data.target}", first.impurity, slips)]
    for j, (name, s) in enumerate(splits.items()):
        label = f"The Gini index in each part by {name} ({', '.join(sorted(set(data.X[:, j])))})"
        gain_slips = {why: s.impurity - value for why, value in remainder_slips(s).items()}
        gain_slips["That is the remainder. Subtract it from the index before."] = s.remainder
        parts = Blank(label, s.impurities, {unfinished: 1 - s.impurities})
        carry = Carry(partial(_gain, s.weights), blanks[0], parts)
        blanks += [parts, Blank(f"The Gini gain of {name}", s.gain, gain_slips, carry)]
    blanks.append(
        _winner("The better feature", {n: s.score for n, s in splits.items()}, data.names)
    )
    statement = sheet(
        f"The target is “{data.target}”. Find each feature's gain with the Gini index in place of "
        "entropy, and say which feature is better.",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: root_working(data, criterion="gini"), {"data": data})


@drill(18, "A whole tree")
def tree_drill(rng: np.random.Generator) -> Problem | None:
    codes = rng.integers(0, [int(rng.integers(2, 4)), 2, 2], (9, 3))  # the last row is the query
    answers = rng.permutation(3)[codes[:, 0]]  # a class, or 2 to ask the next feature
    y = np.where(answers == 2, codes[:, 1] ^ rng.integers(2), answers)[:8]
    if not 3 <= y.sum() <= 5 or np.all(codes[:8] == codes[8], axis=1).any() or 2 not in answers:
        return None
    if any(level not in column for level, column in zip(codes[8], codes[:8].T, strict=True)):
        return None
    whole = themed(rng, codes[:, rng.permutation(3)], np.append(y, 0))
    data, query = whole.rows(slice(8)), whole.X[8]
    tree = grown(data)
    inner = [node for node in tree.nodes if node.children]
    if len(inner) != 2 or len(tree.root.scores) < 3 or any(n.stop == "empty" for n in tree.leaves):
        return None
    gains = [np.array([node.scores.get(j, 0.0) for j in range(3)]) for node in inner]
    if any(np.diff(np.sort(g))[-1] < 0.07 or is_tiny(*g) for g in gains):
        return None
    H, names = tree.impurity(tree.root), f"({', '.join(data.names)})"
    mixed = tree.impurity(inner[1])
    left = "Those are the remainders. Subtract each from this node's entropy."
    again = {
        "Those are the gains at the root. Use only this branch's rows.": gains[0],
        left: mixed - gains[1],
    }
    first, second = (dict(zip(data.names, g, strict=True)) for g in gains)
    classes = sorted(set(np.asarray(data.y).tolist()))
    before = Blank(f"The entropy of {data.target}", H, log_slips(H))
    remainders = Blank(f"The remainders at the root {names}", H - gains[0])
    below = Blank("The entropy in the mixed branch", mixed, log_slips(mixed))
    blanks = [
        before,
        remainders,
        Blank(
            f"The gains at the root {names}",
            gains[0],
            {left: H - gains[0]},
            Carry(np.subtract, before, remainders),
        ),
        _winner("The root's feature", first, data.names),
        below,
        Blank(
            f"The gains in that branch {names}, with 0 for the root's feature",
            gains[1],
            again,
            Carry(lambda below: below - (mixed - gains[1]), below),
        ),
        _winner("That branch's feature", second, data.names),
        Blank("The prediction", tree.explain(query).answer, choices=classes),
    ]
    case = ", ".join(f"{name} = {level}" for name, level in zip(data.names, query, strict=True))
    statement = sheet(
        f"Grow the ID3 tree for the target “{data.target}”, by information gain. {BITS} "
        f"Then predict the query {case}.",
        data_table(data),
    )
    return Problem(
        statement,
        blanks,
        lambda: sheet(tree_working(data), f"For the query, {tree.explain(query)}."),
        {"data": data, "query": query.tolist()},
    )
