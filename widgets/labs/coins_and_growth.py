"""Lab 2: coins, Hoeffding and growth functions."""

from collections.abc import Callable, Iterable
from itertools import combinations, pairwise
from math import comb, log, log10, sqrt
from typing import Any

import numpy as np

from mlcore import Dichotomies, datasets
from mlcore.inputs import Array
from widgets import Prediction
from widgets.checker import Explanation
from widgets.checker.functions import Function
from widgets.explorers.feasibility import many_coins
from widgets.explorers.training_versus_testing import labellings_on_a_line
from widgets.labkit import step, watch
from widgets.labs.solutions import coins_and_growth as ours
from widgets.quiz import exercise

Rng = np.random.Generator
X4, Y4 = np.array([5.0, 1.0, 8.0, 3.0]), np.array([1, -1, -1, 1])
REPEATED = np.array([2.0, 5.0, 2.0])


def _coin(rng: Rng, size: int) -> tuple[int, float]:
    return size, int(rng.integers(1, 10)) / 10


heads_probabilities = step(
    ours.heads_probabilities,
    _coin,
    special={"one flip": (1, 0.3), "a fair coin": (3, 0.5), "a coin that is never heads": (2, 0.0)},
    mistakes={
        "k runs from 0 to N, with N included. Use `range(N + 1)`.": (
            lambda N, mu: ours.heads_probabilities(N, mu)[:-1]
        ),
        "The first entry is for 0 heads.": lambda N, mu: ours.heads_probabilities(N, mu)[1:],
        "That is the probability of one sequence. Multiply it by the number of sequences.": (
            lambda N, mu: [mu**k * (1 - mu) ** (N - k) for k in range(N + 1)]
        ),
        "μ is the probability of heads, so μ has the exponent k.": (
            lambda N, mu: ours.heads_probabilities(N, 1 - mu)
        ),
        "The N − k tails have a probability too. Multiply by `(1 - mu) ** (N - k)`.": (
            lambda N, mu: [comb(N, k) * mu**k for k in range(N + 1)]
        ),
    },
    hints=[
        "Loop over `k in range(N + 1)`, and put one probability in the list for each `k`.",
        "In Python a power is written `mu**k`, not `mu^k`.",
    ],
)


def _from_one_coin(entry: Callable[[Array, int, int], float]) -> Function:
    """Step 2 with another formula for entry k, from one coin's probabilities p."""
    return lambda N, mu, M: [
        entry(np.array(ours.heads_probabilities(N, mu)), k, M) for k in range(N + 1)
    ]


best_coin_probabilities = step(
    ours.best_coin_probabilities,
    lambda rng, size: (*_coin(rng, size), int(rng.integers(2, 12))),
    special={"one coin": (3, 0.4, 1), "one flip": (1, 0.5, 2), "1,000 coins": (10, 0.5, 1000)},
    mistakes={
        "That is the probability that every coin has exactly k heads. The others may have more.": (
            _from_one_coin(lambda p, k, M: p[k] ** M)
        ),
        "That is the probability of at least k heads. Subtract that of at least k + 1.": (
            _from_one_coin(lambda p, k, M: p[k:].sum() ** M)
        ),
        "That is the coin with the most heads. The best coin has the fewest.": (
            _from_one_coin(lambda p, k, M: p[: k + 1].sum() ** M - p[:k].sum() ** M)
        ),
        "That is the probability that some coin has k heads. Another coin may have fewer.": (
            _from_one_coin(lambda p, k, M: 1 - (1 - p[k]) ** M)
        ),
        "The list needs an entry for k = N too.": (
            lambda N, mu, M: ours.best_coin_probabilities(N, mu, M)[:-1]
        ),
    },
    hints=[
        "Start with `p = heads_probabilities(N, mu)`. Then `sum(p[k:])` is the probability of at "
        "least `k` heads.",
        "Raise each of the two sums to the power `M`, and subtract after that. For `k = N` the "
        "slice `p[k + 1:]` is empty, and its sum is 0.",
    ],
)


@watch(many_coins, "distribution", lambda probabilities: [probabilities], N=10, best=True)
def watch_coins(best_coin_probabilities: Function) -> Function:
    def distribution(N: int, M: int) -> Array:
        found = np.array(best_coin_probabilities(N, 0.5, M), dtype=float)
        if found.shape != (N + 1,):
            raise ValueError(f"for N = {N}, your function needs to return {N + 1} probabilities")
        return found

    return distribution


tolerance = step(
    ours.tolerance,
    lambda rng, size: (10 * size, int(rng.integers(1, 21)) / 100, int(rng.integers(1, 50))),
    special={"one hypothesis": (100, 0.05, 1), "a million hypotheses": (1000, 0.05, 10**6)},
    mistakes={
        "That is ε². Take the square root.": lambda N, d, M: log(2 * M / d) / (2 * N),
        "The bound starts with 2M, not M.": lambda N, d, M: sqrt(log(M / d) / (2 * N)),
        "You left out M.": lambda N, d, M: sqrt(log(2 / d) / (2 * N)),
        "Divide by 2N, not by N.": lambda N, d, M: sqrt(log(2 * M / d) / N),
        "`/ 2 * N` multiplies by N. Write `/ (2 * N)`.": (
            lambda N, d, M: sqrt(log(2 * M / d) / 2 * N)
        ),
        "Use the natural logarithm.": lambda N, d, M: sqrt(log10(2 * M / d) / (2 * N)),
    },
    hints=[
        "Multiply both sides by exp(2ε²N), divide by δ, and take the natural logarithm.",
        "You get ln(2M/δ) = 2ε²N. Divide by 2N, and take the square root.",
    ],
)


def _values(rng: Rng, size: int) -> Array:
    """Whole numbers in no order, with repeats."""
    return rng.integers(-4, 6, size).astype(float)


interval_labels = step(
    ours.interval_labels,
    lambda rng, size: (_values(rng, size), *sorted(_values(rng, 2).tolist())),
    special={
        "a value equal to a": (np.array([2.0]), 2.0, 6.0),
        "a value equal to b": (np.array([6.0]), 2.0, 6.0),
        "an empty interval": (X4, 3.0, 3.0),
    },
    mistakes={
        "A value equal to `a` is outside.": lambda x, a, b: np.where((a <= x) & (x <= b), 1, -1),
        "A value equal to `b` is inside.": lambda x, a, b: np.where((a < x) & (x < b), 1, -1),
        "The label outside is −1, not 0 or False.": lambda x, a, b: 1 * ((a < x) & (x <= b)),
        "The label inside is +1.": lambda x, a, b: -ours.interval_labels(x, a, b),
    },
    hints=[
        "`(a < x) & (x <= b)` has True or False for each value. The parentheses are needed.",
        "`np.where(condition, 1, -1)` turns True into 1 and False into −1.",
    ],
)


def _around(values: Array) -> list[float]:
    return [values[0] - 1, *((a + b) / 2 for a, b in pairwise(values)), values[-1] + 1]


thresholds = step(
    ours.thresholds,
    lambda rng, size: (_values(rng, size),),
    special={"one point": (X4[:1],), "unsorted points": (X4,), "a repeated value": (REPEATED,)},
    mistakes={
        "Sort the values first.": lambda x: _around(x),
        "There is no region between two equal values. Remove the repeats.": (
            lambda x: _around(np.sort(x))
        ),
        "There is also a region below the smallest value, and one above the largest.": (
            lambda x: ours.thresholds(x)[1:-1]
        ),
        "`+` joins two lists, but it adds the entries of an array. Turn the array of midpoints "
        "into a list first.": lambda x: np.array(ours.thresholds(x)[1:-1]) + x.min() + x.max(),
    },
    hints=[
        "Start with `values = np.unique(x)`.",
        "The midpoints are `(values[i] + values[i + 1]) / 2`. Add one number before them, and one "
        "after them.",
    ],
)


def _dichotomies(intervals: Iterable[Any], x: Array) -> list[list[int]]:
    return sorted(ours.interval_labels(x, a, b).tolist() for a, b in intervals)


def _each_once(found: list[list[int]], x: Array) -> str | None:
    for labels in _dichotomies(ours.all_intervals(x), x):
        if (times := found.count(labels)) != 1:
            count = times or "None"
            return f"{count} of your intervals give the dichotomy {labels}. Exactly one must."
    return None


all_intervals = step(
    ours.all_intervals,
    lambda rng, size: (_values(rng, size),),
    observe=_dichotomies,
    accept=_each_once,
    sizes=(2, 3, 4, 5, 8),
    special={"one point": (X4[:1],), "four points": (X4,), "a repeated value": (REPEATED,)},
    mistakes={
        "One dichotomy is missing: every label is −1. Add one empty interval.": (
            lambda x: ours.all_intervals(x)[1:]
        ),
        "All the intervals with a = b give the same dichotomy. Keep only one of them.": (
            lambda x: [(a, b) for a in ours.thresholds(x) for b in ours.thresholds(x) if a <= b]
        ),
        "All the intervals with a ≥ b are empty. Keep only one of them.": (
            lambda x: [(a, b) for a in ours.thresholds(x) for b in ours.thresholds(x)]
        ),
        "An interval can contain several points. Use every pair of thresholds, not only "
        "neighbours.": lambda x: [(0, 0), *pairwise(ours.thresholds(x))],
    },
    hints=[
        "Call your `thresholds`. Use two loops to take every pair `a`, `b` of them with `a < b`.",
        "Each of those intervals contains at least one point. Add one more that contains none.",
    ],
)


@watch(labellings_on_a_line, "find", lambda found: [found.realised], H="positive intervals")
def watch_intervals(all_intervals: Function) -> Function:
    def find(H: str, x: Array) -> Dichotomies:
        ends = np.array(list(all_intervals(x)), dtype=float)
        witnesses = {tuple(ours.interval_labels(x, *h).tolist()): h for h in ends}
        return Dichotomies(H, len(x), witnesses)

    return find


def _wrong(x: Array, y: Array, interval: Any) -> int:
    return int(np.sum(ours.interval_labels(x, *interval) != y))


def _is_best(interval: Any, x: Array, y: Array) -> str | None:
    theirs, fewest = _wrong(x, y, interval), _wrong(x, y, ours.best_interval(x, y))
    if theirs == fewest:
        return None
    return f"Your interval is wrong on {theirs} of the points. The best is wrong on {fewest}."


best_interval = step(
    ours.best_interval,
    lambda rng, size: (_values(rng, size), rng.choice([-1, 1], size)),
    accept=_is_best,
    special={
        "no mistakes are needed": (X4, Y4),
        "every label is −1": (X4, -abs(Y4)),
        "every label is +1": (X4, abs(Y4)),
        "equal values with different labels": (REPEATED, np.array([1, 1, -1])),
    },
    mistakes={
        "You return the interval with the most mistakes.": lambda x, y: ours.best_interval(x, -y),
        "You return the last interval, which need not be the best.": (
            lambda x, y: ours.all_intervals(x)[-1]
        ),
        "The empty interval can be the best. Try it too.": (
            lambda x, y: min(combinations(ours.thresholds(x), 2), key=lambda h: _wrong(x, y, h))
        ),
    },
    hints=[
        "`np.mean(interval_labels(x, a, b) != y)` is the training error of one interval.",
        "Find it for each pair in `all_intervals(x)`. `np.argmin` gives the position of the least.",
    ],
)


def _table(rng: Rng, size: int) -> tuple[Array, Array]:
    return rng.integers(0, 6, (size, rng.integers(1, 4))).astype(float), rng.choice([-1, 1], size)


def _new_rows(X: Array) -> Array:
    """X, and rows that mix its values. On these, it cannot matter where in a region an end is."""
    mixed = np.column_stack([np.roll(x, j + 1) for j, x in enumerate(X.T)])
    return np.vstack([X, mixed[:5]])


def _predicts_as_a_best(predicted: Any, X: Array, y: Array) -> str | None:
    if np.shape(predicted) != (len(_new_rows(X)),):
        return "`g` must return one label for each row of `X_new`."
    found = [
        (_wrong(x, y, h), ours.interval_labels(new, *h).tolist())
        for x, new in zip(X.T, _new_rows(X).T, strict=True)
        for h in ours.all_intervals(x)
    ]
    if (min(found)[0], list(predicted)) in found:
        return None
    return "`g` does not use a best column together with that column's best interval."


def _learner(choose: Callable[[list[int]], Any]) -> Function:
    """`learn` with another way to choose the column, from each column's fewest mistakes."""

    def learn(X: Array, y: Array) -> Function:
        j = choose([_wrong(x, y, ours.best_interval(x, y)) for x in X.T])
        return lambda new: ours.interval_labels(new[:, j], *ours.best_interval(X[:, j], y))

    return learn


learn = step(
    ours.learn,
    _table,
    new_rows=_new_rows,
    accept=_predicts_as_a_best,
    special={
        "the first column is best": (np.c_[X4, [1, 2, 3, 4]], Y4),
        "the last column is best": (np.c_[[1, 2, 3, 4], X4], Y4),
    },
    mistakes={
        "`g` always uses the first column. Compare all the columns.": _learner(lambda wrong: 0),
        "`g` always uses the last column. After a loop, its variables hold their last values, so "
        "keep the best column and its interval in other variables.": _learner(lambda wrong: -1),
        "`g` uses the column with the most mistakes.": _learner(np.argmax),
        "`g` labels the training examples. It must label the rows of `X_new`.": (
            lambda X, y: lambda new: ours.learn(X, y)(X)
        ),
    },
    hints=[
        "`X[:, j]` is column `j`. Call your `best_interval` on each column, and find its error.",
        "Keep the best column's number with its `a` and `b`. Inside `learn`, write "
        "`def g(X_new):`, which calls `interval_labels` on that column of `X_new`.",
    ],
)


def middle_pixels() -> tuple[Array, Array]:
    """The 16 pixels in the two middle rows of each image, and the digit that it shows."""
    images = datasets.digits()
    return np.asarray(images.X)[:, 24:40], np.asarray(images.y, dtype=int)


prediction = Prediction(
    "lab-coins-random-labels",
    "We give each image a new label by flipping a fair coin, so the pixels say nothing about the "
    "labels. Your learner trains on 30 images. What are its errors, on average?",
    {
        "Both are about 0.5": "That is true for one hypothesis that is chosen before the data are "
        "seen. Your learner chooses the best of many.",
        "Training error about 0.25, out-of-sample error about 0.5": "Some interval fits the "
        "sample quite well by luck, like the best of many coins.",
        "Both are about 0.25": "No hypothesis can predict the coin flips of other images.",
    },
    answer="Training error about 0.25, out-of-sample error about 0.5",
    explanation="Run the next cell to measure it with your own learner.",
)


@exercise
def why_this_result() -> Explanation:
    return Explanation(
        "With random labels, the bound for M = 1 fails because g was chosen after seeing the data. "
        "The bound with the right M covers every hypothesis that the learner could choose, so it "
        "holds. In the last experiment, the sample has only zeros and ones, but the out-of-sample "
        "error is measured on all ten digits. Hoeffding's inequality then does not apply even to "
        "one hypothesis. More zeros and ones would make ε smaller, but the gap would stay.",
        [
            "M = 1 is only for a hypothesis that is chosen before the data are seen.",
            "Every bound here needs a sample from the distribution on which g is tested.",
            "More examples from the wrong distribution do not remove the gap.",
        ],
    )
