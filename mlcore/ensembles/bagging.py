"""Bagging of any learner, the sampling behind it, and why a majority can beat its voters."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import lgamma, log, log1p
from typing import Any

import numpy as np

from mlcore.inputs import Array, Columns, Data, labels, matrix, one_of, real, take, targets, whole
from mlcore.tasks import has_fractions, is_classifier

__all__ = [
    "Ensemble",
    "bagging",
    "bootstrap_samples",
    "majority_error",
    "subspace_samples",
    "wrong_vote_chances",
]


def bootstrap_samples(N: int, n_samples: int = 1, *, seed: int = 0) -> Array:
    """n_samples by N row positions, drawn with replacement, each sample sorted."""
    N, rng = whole("N", N, 1), np.random.default_rng(whole("seed", seed))
    return np.sort(rng.integers(N, size=(whole("n_samples", n_samples, 1), N)))


def subspace_samples(d: int, n_features: int, n_samples: int = 1, *, seed: int = 0) -> Array:
    """n_samples by n_features column positions, drawn without replacement, each sample sorted."""
    d, rng = whole("d", d, 1), np.random.default_rng([whole("seed", seed), 1])
    shuffled = rng.random((whole("n_samples", n_samples, 1), d)).argsort()
    return np.sort(shuffled[:, : whole("n_features", n_features, 1, d)])


def given_samples(samples: Data, N: int) -> list[Array]:
    """Samples to replay, checked: each is a list of row positions, counted from 0."""
    if len(samples) == 0:
        raise ValueError("samples is empty; it needs at least one list of row positions")
    return [
        np.array([whole(f"a row of sample {t}", i, 0, N - 1) for i in labels(s, name="a sample")])
        for t, s in enumerate(samples)
    ]


@dataclass(frozen=True, eq=False)
class Ensemble:
    """Models that vote, or are averaged if `classes` is None. A tie goes to the earlier label."""

    models: tuple[Any, ...]
    samples: tuple[Array, ...]  # the rows that each model learned from
    classes: Array | None
    columns: Columns
    X: Data  # the training data, kept for the out-of-bag error
    y: Array

    def _answers(self, X: Data) -> Iterator[Array]:
        """Each model's numbers, or the positions of its labels among the classes."""
        X = take(X, np.arange(len(self.columns.match(X))))
        if self.columns.names and hasattr(X, "columns"):
            X = X[list(self.columns.names)]
        for g in self.models:
            answers = labels(g(X), len(X), "a model's answers")
            if self.classes is not None and not np.isin(answers, self.classes).all():
                stray = answers[~np.isin(answers, self.classes)].item(0)
                raise ValueError(f"a model answered {stray!r}; a vote needs one of the labels in y")
            yield answers if self.classes is None else np.searchsorted(self.classes, answers)

    def _ballots(self, X: Data) -> Iterator[Array]:
        for answers in self._answers(X):
            yield answers if self.classes is None else answers[:, None] == range(len(self.classes))

    def _totals(self, X: Data) -> Iterator[Array]:
        total: Any = 0
        for ballot in self._ballots(X):
            yield (total := total + ballot)

    def _decide(self, total: Array, voters: Data) -> Array:
        return total / voters if self.classes is None else self.classes[total.argmax(axis=1)]

    def votes(self, X: Data) -> Array:
        """N by classes: the votes for each label. For a mean, the sum of the answers."""
        return deque(self._totals(X), maxlen=1)[0]

    def __call__(self, X: Data) -> Array:
        return self._decide(self.votes(X), len(self.models))

    def staged(self, X: Data) -> Array:
        """Models by N: row t has the answers of the first t + 1 models together."""
        return np.array([self._decide(total, t) for t, total in enumerate(self._totals(X), 1)])

    @property
    def out_of_bag(self) -> Array:
        """Models by N: whether the model's sample left the training row out."""
        return np.array([np.bincount(s, minlength=len(self.y)) == 0 for s in self.samples])

    @cached_property
    def oob_errors(self) -> Array:
        """The out-of-bag error after each number of models: 0/1, or squared for a mean.

        Each row is judged by the models that never saw it. Rows with no such model are not
        counted, and the error is NaN while that is every row.
        """
        total, voters, errors = np.array(0), np.zeros(len(self.y)), []
        for ballot, out in zip(self._ballots(self.X), self.out_of_bag, strict=True):
            total, voters = total + (ballot.T * out).T, voters + out
            judged = voters > 0
            answers, y = self._decide(total[judged], voters[judged]), self.y[judged]
            losses = (answers - y) ** 2 if self.classes is None else answers != y
            errors.append(losses.mean() if judged.any() else np.nan)
        return np.array(errors)

    @property
    def oob_error(self) -> float:
        return float(self.oob_errors[-1])

    def __repr__(self) -> str:
        how = "mean" if self.classes is None else "vote"
        return f"{type(self).__name__}: the {how} of {len(self.models)} model(s)"


def _gives_labels(models: tuple[Any, ...], X: Data, y: Array) -> bool:
    if (known := is_classifier(models[0], y)) is not None:
        return known
    return not has_fractions(y) and all(np.isin(g(X), y).all() for g in models)


def bagging(
    learn: Callable[[Any, Any], Any],
    X: Data,
    y: Data,
    *,
    n_models: int = 25,
    combine: str | None = None,
    samples: Data = None,
    seed: int = 0,
) -> Ensemble:
    """Run `learn` on each of n_models bootstrap samples, or on the given `samples` of rows.

    `combine` is "vote" or "mean". Left unsaid, classifiers vote and the rest are averaged; a
    function of your own is a classifier if it only gives values of y, and y has no fractions.
    """
    one_of("combine", combine, [None, "vote", "mean"])
    N = len(matrix(X))
    X, y = take(X, np.arange(N)), (targets if combine == "mean" else labels)(y, N).copy()
    if samples is None:
        samples = bootstrap_samples(N, whole("n_models", n_models, 1), seed=seed)
    else:
        samples = given_samples(samples, N)
    models = tuple(learn(take(X, rows), y[rows]) for rows in samples)
    vote = combine == "vote" if combine else _gives_labels(models, X, y)
    return Ensemble(models, tuple(samples), np.unique(y) if vote else None, Columns.of(X), X, y)


def wrong_vote_chances(n: int, eps: float, *, rho: float = 0.0) -> Array:
    """The chance that exactly 0, 1, … n of n voters are wrong, when each errs with chance eps.

    With chance rho they all copy one voter, and otherwise they are independent. So rho is the
    correlation between any two voters' errors. Other models with that rho give other chances.
    """
    n, eps, rho = whole("n", n, 1), real("eps", eps, 0, 1), real("rho", rho, 0, 1)
    i = np.arange(n + 1)
    copying = (1 - eps) * (i == 0) + eps * (i == n)
    if eps in (0, 1):
        return copying
    log_factorial = np.array([lgamma(k + 1) for k in range(n + 1)])
    log_ways = log_factorial[n] - log_factorial[i] - log_factorial[n - i]
    independent = np.exp(log_ways + i * log(eps) + (n - i) * log1p(-eps))
    return rho * copying + (1 - rho) * independent


def majority_error(n: int, eps: float, *, rho: float = 0.0) -> float:
    """The chance that most of the voters in `wrong_vote_chances` err. A coin settles a tie."""
    chances = wrong_vote_chances(n, eps, rho=rho)
    i = np.arange(len(chances))
    return min(float(chances[i > n / 2].sum() + chances[i == n / 2].sum() / 2), 1.0)
