"""AdaBoost for two classes: each round attends to the mistakes of the last."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from math import log

import numpy as np

from mlcore.ensembles.bagging import given_samples
from mlcore.ensembles.stumps import Stump, stump_finder
from mlcore.inputs import Array, Data, matrix, signs, whole
from mlcore.tables.encoding import Encoding
from mlcore.ties import ROUNDING
from mlcore.trees.id3 import MAX_DEPTH, Task
from mlcore.trees.impurity import Criterion
from mlcore.trees.tree import Tree

__all__ = ["Boosted", "BoostingRound", "Stump", "adaboost", "boosting_rounds"]

DRAWS = 20  # how many resamples a round may try
CHANCE = 1 / 2 - ROUNDING


def vote_weight(eps: float) -> float:
    """α, for a weighted error strictly between 0 and 1."""
    return log((1 - eps) / eps) / 2


def reweight(weights: Array, wrong: Array) -> Array:
    """The mistakes get half of all the weight, and the other rows share the other half."""
    eps = weights @ wrong
    weights = weights / np.where(wrong, 2 * eps, 2 * (1 - eps))
    return weights / weights.sum()  # the sum is 1 already, but for rounding


@dataclass(frozen=True, eq=False)
class BoostingRound:
    """One round. Its stump answers −1 or +1, whatever the labels were."""

    weights: Array = field(repr=False)  # at the start of the round
    stump: Stump | Tree
    wrong: Array = field(repr=False)  # which training rows the stump gets wrong
    eps: float
    alpha: float
    sample: Array | None = field(repr=False)  # the rows that it learned from, if resampled

    @property
    def next_weights(self) -> Array:
        return self.weights if self.eps == 0 else reweight(self.weights, self.wrong)


def _signs(h: Stump | Tree, x: Array) -> Array:
    """−1 or +1 for each encoded row."""
    classes = h.classes if isinstance(h, Tree) else None
    return h.values(x) if classes is None else classes[h.values(x)]


def _weak_learner(
    X: Data, y: Array, max_depth: int, resample: bool, samples: Data, names: Data, seed: int
) -> Callable[[Array], tuple[Stump | Tree, Array, Array | None]]:
    """A function from weights to a stump, its mistakes and the sample that it learned from."""
    depth, N = whole("max_depth", max_depth, 1, MAX_DEPTH), len(y)
    task = Task.of(X, y.astype(int), Criterion("error" if depth == 1 else "gini"), depth, 1, names)
    x, encoding = task.x, task.encoding
    best_stump = stump_finder(x, y, encoding) if depth == 1 and not any(encoding.levels) else None
    given = None if samples is None else iter(given_samples(samples, N))
    rng = np.random.default_rng(whole("seed", seed))

    def fit(weights: Array, rows: Array | None) -> tuple[Stump | Tree, Array, Array | None]:
        h: Stump | Tree
        if best_stump is None:
            h = Tree.grow(replace(task, weights=weights) if rows is None else task, rows)
        elif rows is None:
            h = best_stump(weights)
        else:
            h = stump_finder(x[:, rows], y[rows], encoding)(np.full(len(rows), 1 / len(rows)))
        return h, _signs(h, x) != y, rows

    def learn(weights: Array) -> tuple[Stump | Tree, Array, Array | None]:
        if given is not None or not resample:
            return fit(weights, None if given is None else next(given))
        for _ in range(DRAWS):
            stump, wrong, rows = fit(weights, np.sort(rng.choice(N, N, p=weights)))
            if weights @ wrong < CHANCE:
                break
        return stump, wrong, rows

    return learn


def _round_limit(rounds: int, samples: Data) -> int:
    rounds = whole("rounds", rounds, 1)
    return rounds if samples is None else min(rounds, len(samples))


def boosting_rounds(
    X: Data,
    y: Data,
    *,
    rounds: int = 50,
    max_depth: int = 1,
    resample: bool = False,
    samples: Data = None,
    names: Data = None,
    seed: int = 0,
) -> Iterator[BoostingRound]:
    """Fit a stump, then give its mistakes half of all the weight. Options are as in `adaboost`."""
    y, _ = signs(y, len(matrix(X)))
    learn = _weak_learner(X, y, max_depth, resample, samples, names, seed)
    weights, alphas = np.full(len(y), 1 / len(y)), 0.0
    for _ in range(_round_limit(rounds, samples)):
        stump, wrong, sample = learn(weights)
        eps = float(weights @ wrong)
        if eps >= CHANCE:  # no better than a coin: stop without it
            return
        if eps == 0:  # α would be infinite, and outvoting all the others has the same effect
            yield BoostingRound(weights, stump, wrong, eps, alphas + 1, sample)
            return
        alpha = vote_weight(eps)
        yield BoostingRound(weights, stump, wrong, eps, alpha, sample)
        weights, alphas = reweight(weights, wrong), alphas + alpha


@dataclass(frozen=True, eq=False)
class Boosted:
    """g(x) = sign(Σ αₜ hₜ(x)), answered in the caller's labels: classes[1] stands for +1."""

    rounds: tuple[BoostingRound, ...]
    stopped: str  # why there are no more rounds
    classes: Array
    encoding: Encoding

    @property
    def alphas(self) -> Array:
        return np.array([step.alpha for step in self.rounds])

    def score(self, X: Data) -> Array:
        x = self.encoding(X)
        return sum((step.alpha * _signs(step.stump, x) for step in self.rounds), np.zeros(len(x.T)))

    def staged_scores(self, X: Data) -> Array:
        """Rounds by N: row t has the scores after round t + 1."""
        x = self.encoding(X)
        votes = np.array([step.alpha * _signs(step.stump, x) for step in self.rounds])
        return votes.reshape(-1, len(x.T)).cumsum(axis=0)

    def _decide(self, score: Array) -> Array:
        return self.classes[(score > ROUNDING).astype(int)]

    def __call__(self, X: Data) -> Array:
        return self._decide(self.score(X))

    def staged(self, X: Data) -> Array:
        """Rounds by N: row t has the labels after round t + 1."""
        return self._decide(self.staged_scores(X))

    def __repr__(self) -> str:
        lines = [f"AdaBoost with {len(self.rounds)} round(s); {self.stopped}"]
        for step in self.rounds[:5]:
            lines.append(f"α = {step.alpha:.4f}: {repr(step.stump).splitlines()[0]}")
        return "\n".join(lines + ["…"] * (len(self.rounds) > 5))


def adaboost(
    X: Data,
    y: Data,
    *,
    rounds: int = 50,
    max_depth: int = 1,
    resample: bool = False,
    samples: Data = None,
    names: Data = None,
    seed: int = 0,
) -> Boosted:
    """Boost the stumps of least weighted error, constant ones included.

    - With text columns a stump is a `Tree` of depth 1. Deeper trees grow by Gini. Missing cells
      are read as in `decision_tree`.
    - `resample` fits each stump to N rows drawn by weight, with up to 20 draws to get ε < 1/2.
      `samples` replays a given list of rows in each round. ε is always measured on all rows.
    - A stump with ε = 0 is kept and ends the run. In place of an infinite α it gets 1 more than
      all the earlier ones together. A stump with ε ≥ 1/2 ends the run and is not kept.
    """
    steps = tuple(
        boosting_rounds(
            X,
            y,
            rounds=rounds,
            max_depth=max_depth,
            resample=resample,
            samples=samples,
            names=names,
            seed=seed,
        )
    )
    if steps and steps[-1].eps == 0:
        stopped = "the last one made no mistakes (ε = 0), so it decides alone"
    elif len(steps) < _round_limit(rounds, samples):
        stopped = "the next one was no better than chance (ε ≥ 1/2)"
    else:
        stopped = "every round was run"
    return Boosted(steps, stopped, signs(y)[1], Encoding.of(X, names))
