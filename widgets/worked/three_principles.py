"""The probability of fitting coin flips, a biased poll, and a choice of features."""

from collections.abc import Callable

import numpy as np

from mlcore import bounding_function, regression_classifier
from mlcore.inputs import Array
from widgets.sheet import Sheet, sheet, table
from widgets.text import num, sup


def labellings_fitted(N: int, Q: int) -> int:
    """How many labellings of N points on a line change sign at most Q times. N is at least 2."""
    return 2 * bounding_function(N - 1, Q + 1)  # B(n, Q + 1) sums C(n, i) for i up to Q


def chance_working(N: int = 10, degrees: tuple[int, ...] = (0, 1, 2, 3, 5, 9)) -> Sheet:
    """For each degree, the probability that its sign can match N coin flips."""
    rows = []
    for Q in degrees:
        totals = [0, *(labellings_fitted(N, q) // 2 for q in range(Q + 1))]
        terms, m = " + ".join(map(num, np.diff(totals))), labellings_fitted(N, Q)
        rows.append([Q, f"2 × ({terms}) = {m}", f"{m}/{2**N} = {num(m / 2**N, 3)}"])
    return table(["degree Q", "labellings that it fits", f"fraction of all {sup('2', N)}"], rows)


def polled_support(mu: float, ratio: float) -> float:
    """The supporters' fraction of the replies, if each is `ratio` times as likely to reply."""
    return ratio * mu / (ratio * mu + 1 - mu)


def poll_working(mu: float = 0.4, rates: tuple[float, float] = (0.2, 0.1)) -> Sheet:
    """Who replies, out of 10,000 people asked."""
    people = 10_000 * np.array([mu, 1 - mu])
    replies = people * rates
    return sheet(
        table(
            ["group", "people asked", "probability of replying", "expected replies"],
            zip(("supporters", "others"), people, rates, replies, strict=True),
        ),
        f"The expected replies show {num(replies[0])}/{num(replies.sum())} = "
        f"{num(polled_support(mu, rates[0] / rates[1]), 3)} support. The true value is {num(mu)}.",
    )


def best_features(X: Array, y: Array, k: int = 5) -> Array:
    """The k columns whose means differ most between the two classes, best first."""
    gap = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)
    return np.argsort(-abs(gap))[:k]


def choose_then_fit(X: Array, y: Array) -> Callable[[Array], Array]:
    """A learner that selects its own features, from only the rows that it is given."""
    keep = best_features(X, y)
    g = regression_classifier(X[:, keep], y)
    return lambda new: g(new[:, keep])
