"""Bagging: train any learner on bootstrap samples, then take a vote or the mean."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate

import numpy as np

from mlcore.inputs import Array, Columns, Data, labels, one_of, real, signs, take, targets, whole
from mlcore.tasks import Hypothesis, Learner, Settled, row_lists
from mlcore.theory.coins import heads_distribution


def bootstrap_samples(N: int, n_samples: int = 1, *, seed: int = 0) -> Array:
    """Each sample is N row numbers from 0 to N − 1, drawn with replacement and then sorted."""
    N, T = whole("N", N, 1), whole("n_samples", n_samples, 1)  # both must be at least 1
    rng = np.random.default_rng(whole("seed", seed))
    return np.sort(rng.integers(N, size=(T, N)))


def train_on_samples(learn: Learner, X: Data, y: Array, samples: Data) -> list[Hypothesis]:
    """One model for each sample, trained on the rows of X and y that the sample lists."""
    return [learn(take(X, rows), y[rows]) for rows in samples]


def aggregate(total: Array, T: Data, classes: Array | None) -> Array:
    """The answer of T models together, for each row n."""
    if classes is None:  # total[n] is the sum of the models' numbers
        return total / T
    return classes[total.argmax(axis=1)]  # total[n, k] is the number of votes for class k


@dataclass(frozen=True, eq=False)
class Ensemble:
    """Models that vote, or are averaged if `classes` is None. A tie goes to the earlier label."""

    models: tuple[Hypothesis, ...]
    samples: tuple[Array, ...]  # the rows that each model learned from
    classes: Array | None
    columns: Columns
    X: Data  # the training data, kept for the out-of-bag error
    y: Array

    def _answers(self, X: Data) -> Iterator[Array]:
        N, X = len(self.columns.match(X)), take(self.columns.select(X), slice(None))
        return (labels(g(X), N, "a model's answers") for g in self.models)

    def _ballots(self, X: Data) -> Iterator[Array]:
        """Each model's numbers, or its votes: N by classes, with a 1 under the chosen class."""
        for answers in self._answers(X):
            ballot = answers if self.classes is None else 1 * (answers[:, None] == self.classes)
            if self.classes is not None and ballot.sum() < len(answers):
                stray = answers[~ballot.any(axis=1)].item(0)
                advice = 'To average the models, give task="regression"'
                raise ValueError(f"a model answered {stray!r}, which is no label in y. {advice}")
            yield ballot

    def votes(self, X: Data) -> Array:
        """N by classes: the votes for each label. For a mean, the sum of the answers."""
        return np.asarray(sum(self._ballots(X)))

    def __call__(self, X: Data) -> Array:
        return aggregate(self.votes(X), len(self.models), self.classes)

    def staged(self, X: Data) -> Array:
        """Models by N: row t has the answers of the first t + 1 models together."""
        totals = enumerate(accumulate(self._ballots(X)), 1)
        return np.array([aggregate(total, t, self.classes) for t, total in totals])

    def __getattr__(self, name: str) -> partial[Array]:
        if name in ("score", "probability") and self.classes is not None and len(self.classes) == 2:
            return partial(self._mean, name)
        raise AttributeError(f"this {type(self).__name__} has no {name!r}")

    def _mean(self, method: str, X: Data) -> Array:
        """The mean score or probability. A model with none, or of one class, gives its vote."""
        plus, against, total = signs(self.y)[1][1], -1 if method == "score" else 0, np.array(0.0)
        for g, rows, answers in zip(self.models, self.samples, self._answers(X), strict=True):
            if hasattr(g, method) and (self.y[rows] != self.y[rows[0]]).any():
                total = total + getattr(g, method)(X)
            else:
                total = total + np.where(answers == plus, 1, against)
        return total / len(self.models)

    @property
    def out_of_bag(self) -> Array:
        """Models by N: whether the model's sample left the training row out."""
        return np.array([np.bincount(s, minlength=len(self.y)) == 0 for s in self.samples])

    @cached_property
    def oob_errors(self) -> Array:
        """After each model, the 0/1 or squared error on the rows that some model has left out."""
        total, voters, errors = np.array(0), np.zeros(len(self.y)), []
        for ballot, out in zip(self._ballots(self.X), self.out_of_bag, strict=True):
            total, voters = total + (ballot.T * out).T, voters + out
            judged = voters > 0
            answers, y = aggregate(total[judged], voters[judged], self.classes), self.y[judged]
            losses = (answers - y) ** 2 if self.classes is None else answers != y
            errors.append(losses.mean() if judged.any() else np.nan)
        return np.array(errors)

    @property
    def oob_error(self) -> float:
        return float(self.oob_errors[-1])

    def __repr__(self) -> str:
        how = "mean" if self.classes is None else "vote"
        return f"{type(self).__name__}: the {how} of {len(self.models)} model(s)"


def bagging(
    learn: Learner,
    X: Data,
    y: Data,
    *,
    n_models: int = 25,
    task: str = "auto",
    combine: str | None = None,
    samples: Data = None,
    seed: int = 0,
) -> Ensemble:
    """Run `learn` on bootstrap samples, or on given `samples`. `combine` is "vote" or "mean"."""
    implied = {None: None, "vote": "classification", "mean": "regression"}
    one_of("combine", combine, implied)
    learn = Settled(learn, X, y, task, implied=implied[combine])
    X, y = learn.X.copy(), learn.y.copy()
    if samples is None:
        samples = bootstrap_samples(len(y), whole("n_models", n_models, 1), seed=seed)
    else:
        samples = row_lists(samples, "sample", len(y))
    models = tuple(train_on_samples(learn, X, y, samples))
    vote = combine == "vote" if combine else learn.gives_classes
    classes, y = (np.unique(y), y) if vote else (None, targets(y))
    return Ensemble(models, tuple(samples), classes, Columns.of(X), X, y)


def wrong_vote_chances(n: int, eps: float, *, rho: float = 0.0) -> Array:
    """The probability that exactly 0, 1, … n of n voters, each of error rate eps, are wrong.

    With probability rho they all copy one voter, and otherwise they are independent. So rho is
    the correlation between any two voters' errors. It is one of many models with that rho.
    """
    n, eps, rho = whole("n", n, 1), real("eps", eps, 0, 1), real("rho", rho, 0, 1)
    i = np.arange(n + 1)
    copying = (1 - eps) * (i == 0) + eps * (i == n)
    return rho * copying + (1 - rho) * heads_distribution(n, mu=eps)


def majority_error(n: int, eps: float, *, rho: float = 0.0) -> float:
    """The probability that most voters in `wrong_vote_chances` err. A coin settles a tie."""
    chances = wrong_vote_chances(n, eps, rho=rho)
    i = np.arange(len(chances))
    return min(float(chances[i > n / 2].sum() + chances[i == n / 2].sum() / 2), 1.0)
