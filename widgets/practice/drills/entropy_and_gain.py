"""Lecture 17: an entropy and a gain by hand. The later tree drills share its tables."""

from typing import Any

import numpy as np

from mlcore import Split, Table, entropy_of_counts, split_by
from mlcore.inputs import Array
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet, table
from widgets.worked.entropy_and_gain import entropy_working, gain_working

BITS = "Work in bits."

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


def remainder_of(label: str, split: Split, parts: Blank | None = None) -> Blank:
    """The blank for a remainder. `parts` is the blank for the parts' impurities, if any."""
    carry = Carry(lambda parts: split.weights @ parts, parts) if parts else None
    return Blank(label, split.remainder, remainder_slips(split), carry)


def gain_of(name: str, split: Split, before: Blank, remainder: Blank) -> Blank:
    slip = {"Subtract the remainder from the entropy, in that order.": -split.gain}
    return Blank(f"The gain of {name}", split.gain, slip, Carry(np.subtract, before, remainder))


@drill(17, "Entropy")
def entropy_drill(rng: np.random.Generator) -> Problem | None:
    counts = rng.integers(1, 9, rng.integers(2, 5))
    if len(set(counts)) == 1 or counts.sum() > 16:
        return None
    kinds = rng.permutation(["red", "green", "blue", "white", "black"])[: len(counts)].tolist()
    p, H = counts / counts.sum(), entropy_of_counts(counts)
    surprise, order = np.log2(1 / p), f"({', '.join(kinds)})"
    unweighted = {
        "Weight each surprise by its proportion; do not just add them.": surprise.sum(),
        "Weight each surprise by its proportion, not equally.": surprise.mean(),
    }
    proportions = Blank(f"The proportions {order}", p, {"Divide each count by the total.": counts})
    surprises = Blank(
        f"The surprises {order}",
        surprise,
        log_slips(surprise),
        Carry(lambda p: np.log2(1 / p), proportions),
    )
    terms = Blank(
        f"Each proportion times its surprise {order}",
        p * surprise,
        carry=Carry(np.multiply, proportions, surprises),
    )
    total = Blank("The entropy", H, log_slips(H) | unweighted, Carry(np.sum, terms))
    blanks = [proportions, surprises, terms, total]
    statement = sheet(
        f"One ball is drawn at random from this bag. Find the entropy of its colour. {BITS}",
        table(["colour", *kinds], [["balls", *counts]]),
    )
    named = dict(zip(kinds, counts.tolist(), strict=True))
    return Problem(statement, blanks, lambda: entropy_working(named), {"counts": counts})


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
    blanks = [Blank(f"The entropy of {data.target}", H, log_slips(H))]
    for j, (name, s) in enumerate(splits.items()):
        levels = ", ".join(sorted(set(data.X[:, j])))
        label = f"The entropy in each part by {name} ({levels})"
        parts = Blank(label, s.impurities, log_slips(s.impurities))
        remainder = remainder_of(f"The remainder of {name}", s, parts)
        blanks += [parts, remainder, gain_of(name, s, blanks[0], remainder)]
    best, other = data.names[:: 1 if gains[0] > gains[1] else -1]
    slip = {"Choose the higher gain, which is the lower remainder.": other}
    blanks.append(Blank("The better feature", best, slip, choices=data.names))
    statement = sheet(
        f"Find the information gain of each feature for the target “{data.target}”, and say which "
        f"feature is better. {BITS}",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: gain_working(data), {"data": data})
