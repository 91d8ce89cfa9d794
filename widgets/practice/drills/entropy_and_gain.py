"""Lecture 17: an entropy and a gain by hand. The later tree drills share its tables."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mlcore import Split, Table, entropy_of_counts, entropy_terms, split_by
from mlcore.inputs import Array
from widgets.checker import Blank, Problem, drill
from widgets.sheet import data_table, sheet, table
from widgets.worked.entropy_and_gain import entropy_working, gain_working

SLACK = 0.006  # for a result to two decimals, or for steps rounded to three
BITS = "Work in bits, and keep three decimals."

# A target with its classes, and features with their levels in sorted order.
THEMES = (
    (
        ("cycled", "no", "yes"),
        ("sky", "clear", "cloudy", "wet"),
        ("wind", "calm", "gale", "gusty"),
        ("trip", "long", "medium", "short"),
    ),
    (
        ("loan", "default", "repaid"),
        ("job", "casual", "salaried", "student"),
        ("home", "owns", "rents", "shares"),
        ("debt", "high", "low", "medium"),
    ),
    (
        ("fruit", "ripe", "unripe"),
        ("skin", "green", "red", "yellow"),
        ("feel", "firm", "hard", "soft"),
        ("size", "large", "medium", "small"),
    ),
)


def themed(rng: np.random.Generator, codes: Array, y: Array) -> Table:
    """A table of words, from level numbers (0 to 2) and class numbers (0 or 1)."""
    (target, *classes), *features = THEMES[rng.integers(len(THEMES))]
    chosen = [features[j] for j in rng.permutation(3)[: codes.shape[1]]]
    X = [[feature[1 + k] for feature, k in zip(chosen, row, strict=True)] for row in codes]
    names, ids = tuple(feature[0] for feature in chosen), tuple(map(str, range(1, len(y) + 1)))
    return Table(np.array(X, dtype=object), np.array(classes, dtype=object)[y], names, target, ids)


def step(label: str, answer: Any, slips: Mapping[str, Any], slack: float = SLACK) -> Blank:
    """A blank with room for rounded logarithms."""
    return Blank.showing(label, answer, slips, slack)


def is_tiny(*gains: float) -> bool:
    """Whether a gain is above 0, yet too small for pencil work to tell from it."""
    return any(1e-9 < gain < 0.003 for gain in gains)


def log_slips(bits: Any) -> dict[str, Any]:
    return {
        "That uses the natural logarithm. Divide by ln 2 to get bits.": bits * np.log(2),
        "That uses base 10. Divide by log₁₀ 2 to get bits.": bits * np.log10(2),
        "The sign is lost. A surprise log₂(1/p) is never negative.": -bits,
    }


def remainder_slips(split: Split) -> dict[str, Any]:
    return {
        "The parts are not weighted by size: that is a plain average.": split.impurities.mean(),
        "The parts are not weighted by size: you just added them.": split.impurities.sum(),
    }


@drill(17, "Entropy")
def entropy_drill(rng: np.random.Generator) -> Problem | None:
    counts = rng.integers(1, 9, rng.integers(2, 5))
    if len(set(counts)) == 1 or counts.sum() > 16:
        return None
    kinds = rng.permutation(["red", "green", "blue", "white", "black"])[: len(counts)].tolist()
    p, H = counts / counts.sum(), entropy_of_counts(counts)
    surprise, order = np.log2(1 / p), f"({', '.join(kinds)})"
    unweighted = {
        "Weight each surprise by its share; do not just add them.": surprise.sum(),
        "Weight each surprise by its share, not equally.": surprise.mean(),
    }
    blanks = [
        step(f"The shares {order}", p, {"Divide each count by the total.": counts}),
        step(f"The surprises {order}", surprise, log_slips(surprise), 0.015),
        step(f"Each share times its surprise {order}", entropy_terms(counts), {}),
        step("The entropy", H, log_slips(H) | unweighted, 0.008),
    ]
    statement = sheet(
        f"One ball is drawn at random from this bag. Find the entropy of its colour. {BITS}",
        table(["colour", *kinds], [["balls", *counts]]),
    )
    named = dict(zip(kinds, counts.tolist(), strict=True))
    return Problem(statement, blanks, lambda: entropy_working(named))


@drill(17, "Information gain")
def gain_drill(rng: np.random.Generator) -> Problem | None:
    N = rng.integers(7, 11)
    codes, y = rng.integers(0, [3, 2], (N, 2)), rng.integers(0, 2, N)
    data = themed(rng, codes, y)
    splits = {name: split_by(codes[:, j], y) for j, name in enumerate(data.names)}
    gains = [split.gain for split in splits.values()]
    if abs(gains[0] - gains[1]) < 0.08 or any(s.sizes.max() > N - 2 for s in splits.values()):
        return None
    if is_tiny(*gains):
        return None
    H = splits[data.names[0]].impurity
    blanks = [step(f"The entropy of {data.target}", H, log_slips(H))]
    for j, (name, s) in enumerate(splits.items()):
        levels = ", ".join(sorted(set(data.X[:, j])))
        blanks += [
            step(
                f"The entropy in each part by {name} ({levels})",
                s.impurities,
                log_slips(s.impurities),
            ),
            step(f"The remainder of {name}", s.remainder, remainder_slips(s)),
            step(
                f"The gain of {name}",
                s.gain,
                {"Subtract the remainder from the entropy, in that order.": -s.gain},
            ),
        ]
    best, other = data.names[:: 1 if gains[0] > gains[1] else -1]
    slip = {"Choose the higher gain, which is the lower remainder.": other}
    blanks.append(Blank("The better feature", best, slip, choices=data.names))
    statement = sheet(
        f"Find the information gain of each feature for the target {data.target}, and say which "
        f"feature is better. {BITS}",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: gain_working(data))
