"""Entropy and information gain, term by term."""

from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np

from mlcore import Table, entropy_of_counts, entropy_terms, huffman_code
from mlcore.inputs import Array, Data
from widgets.refusal import refuses_plainly
from widgets.sheet import Sheet, sheet, table
from widgets.text import num
from widgets.worked.splits import cautions, entropy_sum, joined, level_splits, splits_working


def average_length(counts: Data) -> float:
    """Bits an item, under the best code for single items."""
    return float(np.average([len(word) for word in huffman_code(counts)], weights=counts))


def entropy_working(counts: Mapping[str, int]) -> Sheet:
    """One set, given as {kind: count}, with a line for each kind."""
    n = list(counts.values())
    terms, N = entropy_terms(n), sum(n)
    lines = [
        [kind, f"{k}/{N}", np.log2(N / k) if k else "never seen", term]
        for kind, k, term in zip(counts, n, terms, strict=True)
    ]
    return sheet(
        table(["class", "proportion p", "surprise log₂(1/p)", "p × surprise"], lines),
        f"H = {joined(map(num, terms))} = {num(entropy_of_counts(n))} bits.",
    )


def entropies(sets: Mapping[str, Sequence[int]], heading: str = "set") -> Sheet:
    """Several sets, each given as its counts, with a line for each set."""

    def line(name: str, n: Sequence[int]) -> list[str]:
        short = len(n) > 4 and len(set(n)) == 1
        terms = f"{len(n)} × 1/{len(n)} log₂({len(n)})" if short else entropy_sum(n)
        counts = f"{n[0]} of each of {len(n)} classes" if short else joined(map(num, n), ", ")
        return [name, counts, terms, num(entropy_of_counts(n), 4)]

    return table([heading, "counts", "terms", "H, in bits"], [line(*item) for item in sets.items()])


def block_codes(shares: Sequence[float] = (0.9, 0.1)) -> Sheet:
    """What the best code spends on each item, when independent items are coded in blocks."""
    sizes = [m for m in (1, 2, 3, 4, 8) if len(shares) ** m <= 5000]

    def block(m: int) -> Array:
        return reduce(np.kron, [np.array(shares)] * m)

    return table(
        ["items in a block", *sizes, "entropy"],
        [
            [
                "bits for each item",
                *(num(average_length(block(m)) / m, 3) for m in sizes),
                num(entropy_of_counts(shares), 3),
            ]
        ],
    )


@refuses_plainly
def gain_working(data: Table) -> Sheet:
    """The information gain of every feature. Each distinct value of a column is a level."""
    working = splits_working(level_splits(data), data.ids)
    return sheet(cautions(data), working)
