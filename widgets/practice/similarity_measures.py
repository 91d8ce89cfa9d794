"""Lecture 24: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import Table, covariance, covariance_terms, pearson
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.worked.similarity_measures import MEASURES, binary_working, covariance_working


@exercise
def two_baskets() -> Key:
    products = np.arange(20)
    d, q = (products >= 1) & (products < 7), products < 4
    rr, sm, j = (measure(q, d) for measure in MEASURES.values())
    both = np.sum(q & d)
    return Key(
        answer=[rr, sm, j],
        mistakes={
            "Russell-Rao divides by all 20 features.": [both / q.sum(), sm, j],
            "Sokal-Michener counts both kinds of agreement, CP + CA.": [rr, sm - rr, j],
            "Jaccard's denominator counts the shared products once, not twice.": (
                [rr, sm, both / (q.sum() + d.sum())]
            ),
        },
        hints=[
            "CP is 3. How many products does only the first customer buy? And only the second?",
            "The four counts add up to 20, which gives you CA.",
        ],
        working=binary_working(Table.of(np.array([d, q], dtype=int), ids=["second", "first"])),
    )


@exercise
def small_covariance() -> Key:
    a, b = [1, 2, 4, 5], [3, 9, 5, 11]
    t = covariance_terms(a, b)
    return Key(
        answer=[t.covariance, t.correlation],
        mistakes={
            "The sample covariance divides by n − 1.": [covariance(a, b, ddof=0), t.correlation],
            "That is the sum of the products. Divide it by n − 1.": [t.Sab, t.correlation],
            "Divide by the standard deviations, not by the variances.": (
                [t.covariance, t.correlation / (t.sd_a * t.sd_b)]
            ),
        },
        hints=[
            "Subtract each column's mean, and multiply the deviations row by row.",
            "For the correlation, divide the sum of the products by √(Σ(a − ā)² × Σ(b − b̄)²).",
        ],
        working=covariance_working(Table.of(np.transpose([a, b]), names="ab")),
    )


def my_pearson(a: Array, b: Array) -> float:
    both = ~np.isnan(a) & ~np.isnan(b)
    da = a[both] - a[both].mean()
    db = b[both] - b[both].mean()
    return float(da @ db / np.sqrt((da @ da) * (db @ db)))


def _wrong_r(a: Array, b: Array, *, centres: Any = None, power: float = 0.5) -> float:
    shared = np.array([a, b])[:, ~np.isnan(a + b)]
    da, db = (shared.T - (shared.mean(axis=1) if centres is None else centres)).T
    return float(da @ db / ((da @ da) * (db @ db)) ** power)


@exercise
def write_pearson() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        a, b = (rng.permutation(size + 2) + 1.0 for _ in range(2))
        a[0] = b[-1] = np.nan
        return a, b

    return FunctionKey(
        reference=pearson,
        solution=my_pearson,
        inputs=inputs,
        sizes=(3, 4, 6, 10),
        mistakes={
            "The denominator needs its square root.": lambda a, b: _wrong_r(a, b, power=1),
            "Subtract each user's mean first.": lambda a, b: _wrong_r(a, b, centres=0),
            "Take each mean over the shared items only.": (
                lambda a, b: _wrong_r(a, b, centres=np.nanmean([a, b], axis=1))
            ),
        },
        hints=[
            "`a[both]` holds a's ratings of the shared items. Subtract their own mean.",
            "`da @ db` is the sum of the products, and `da @ da` a sum of squares.",
        ],
    )


@exercise
def why_r_ignores_a_shift() -> Explanation:
    return Explanation(
        "Dan's ratings are Carol's ratings plus 2. The distance compares the ratings "
        "themselves, so it counts this difference for every film. Pearson's r first "
        "subtracts each user's own mean, and both users then have the deviations (−1, 0, 0, "
        "1). So r is the better measure here: they prefer the same films, and Dan only "
        "gives higher ratings in general.",
        [
            "Dan's ratings are Carol's plus a constant, and the distance counts that constant.",
            "Subtracting each user's mean removes the constant, so the deviations are equal.",
            "Pearson's r is better for comparing preferences.",
        ],
    )


questions = Questions(
    Question(
        "unsold_products",
        "Two customers have bought some of the same products. The shop adds 10,000 products that "
        "neither of them buys. Which similarity between them keeps its value?",
        right=("Jaccard", "Only CA has grown, and CA appears nowhere in Jaccard."),
        wrong={
            "Russell-Rao": "CP is the same, but the denominator grows, so it approaches 0.",
            "Sokal-Michener": "Each new product is one more agreement, so it approaches 1.",
        },
    ),
    Question(
        "change_of_units",
        "Heights are converted from metres to centimetres. What happens to their covariance and "
        "their correlation with weight?",
        right=("Only the covariance changes", "It is multiplied by 100, and so is sd(height)."),
        wrong={
            "Only the correlation changes": "Every deviation in height is 100 times as large, and "
            "the covariance has nothing to cancel that.",
            "Both change": "The factor of 100 cancels in the correlation.",
            "Neither changes": "The covariance depends on the units of both features.",
        },
    ),
    Question(
        "zero_correlation",
        "Two features have correlation 0. What follows?",
        right=(
            "The least-squares line through them is horizontal",
            "Its slope is cov(a, b)/var(a), and the covariance is 0.",
        ),
        wrong={
            "Knowing one tells you nothing about the other": "With a = (−1, 0, 1) and b = a², "
            "the correlation is 0 although a decides b.",
            "One of them is constant": "Then the correlation would be 0/0, which is undefined.",
        },
    ),
    Question(
        "constant_ratings",
        "One user rates three films (1, 2, 3) and another rates them (4, 4, 4). What is r?",
        right=("Undefined", "The second user's deviations are all 0, so r is 0/0."),
        wrong={
            "Exactly 0": "The covariance is 0, but so is the standard deviation that divides it.",
            "Exactly 1": "The points lie on a line, but r = 1 needs a line that rises.",
            "Below 0, as they disagree": "Pearson's r ignores the difference between their means.",
        },
    ),
)
