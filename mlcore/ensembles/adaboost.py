"""AdaBoost for two classes: each round gives more weight to the mistakes of the last."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import log

import numpy as np

from mlcore.ensembles.stumps import Stump, stump_finder
from mlcore.inputs import Array, Data, Result, matrix, real, signs, targets, whole, within
from mlcore.tables.column_kinds import Encoding
from mlcore.tasks import row_lists
from mlcore.ties import ROUNDING
from mlcore.trees.decision_trees import Tree
from mlcore.trees.id3 import MAX_DEPTH, Training
from mlcore.trees.impurity import Criterion

DRAWS = 20  # how many resamples a round may try
ONE_HALF = 1 / 2 - ROUNDING

Learner = Callable[[Array], tuple[Stump | Tree, Array | None]]  # weights → h, and its sample if any


def vote_weight(eps: float) -> float:
    """α = ½ ln((1 − ε) / ε)."""
    return log((1 - eps) / eps) / 2


def reweight(w: Array, wrong: Array) -> Array:
    """The mistakes get half of the total weight, and the other rows get the other half."""
    eps = w @ wrong
    return w / np.where(wrong, 2 * eps, 2 * (1 - eps))


class BoostingRound(Result, shows="stump eps alpha"):
    """One round. Its stump answers −1 or +1, whatever the labels were."""

    weights: Array  # at the start of the round
    stump: Stump | Tree
    wrong: Array  # which training rows the stump gets wrong
    eps: float
    alpha: float
    sample: Array | None  # the rows that it learned from, if resampled

    @property
    def next_weights(self) -> Array:
        return self.weights if self.eps == 0 else reweight(self.weights, self.wrong)


def boost(learn: Learner, x: Array, y: Array, w: Array, T: int) -> Iterator[BoostingRound]:
    """Up to T rounds of AdaBoost, from the row weights w. Each label in y is −1 or +1."""
    total_alpha = 0.0
    for _ in range(T):
        h, sample = learn(w)
        wrong = h.answers(x) != y
        eps = float(w @ wrong)
        if eps >= ONE_HALF:  # no better than guessing: stop without h
            return
        if eps == 0:  # α would be infinite: let h outvote all the others together, and stop
            yield BoostingRound(w, h, wrong, eps, total_alpha + 1, sample)
            return
        alpha = vote_weight(eps)
        yield BoostingRound(w, h, wrong, eps, alpha, sample)
        w = reweight(w, wrong)
        total_alpha += alpha


def _fitter(data: Training, y: Array) -> Callable[[Array], Stump | Tree]:
    if data.max_depth == 1 and not any(data.encoding.levels):
        return stump_finder(data.x, y, data.encoding)
    return lambda w: Tree.grow(replace(data, weights=w))


def _weak_learner(data: Training, y: Array, resample: bool, samples: Data, seed: int) -> Learner:
    """Stumps or trees, fitted to weighted rows, to rows drawn by weight, or to given samples."""
    rng, fit = np.random.default_rng(whole("seed", seed)), _fitter(data, y)

    def from_a_sample(w: Array) -> tuple[Stump | Tree, Array]:
        for _ in range(DRAWS):
            rows = np.sort(rng.choice(len(y), len(y), p=w)) if samples is None else samples.pop(0)
            drawn = replace(data, x=data.x[:, rows], y=data.y[rows])
            h = _fitter(drawn, y[rows])(np.full(len(rows), 1 / len(rows)))
            if samples is not None or w @ (h.answers(data.x) != y) < ONE_HALF:
                break
        return h, rows

    return from_a_sample if resample or samples is not None else lambda w: (fit(w), None)


class Boosted(Result):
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
        return sum((step.alpha * step.stump.answers(x) for step in self.rounds), np.zeros(len(x.T)))

    def staged_scores(self, X: Data) -> Array:
        """Rounds by N: row t has the scores after round t + 1."""
        x = self.encoding(X)
        votes = np.array([step.alpha * step.stump.answers(x) for step in self.rounds])
        return votes.reshape(-1, len(x.T)).cumsum(axis=0)

    def __call__(self, X: Data) -> Array:
        return self.classes[(self.score(X) > ROUNDING).astype(int)]

    def staged(self, X: Data) -> Array:
        """Rounds by N: row t has the labels after round t + 1."""
        return self.classes[(self.staged_scores(X) > ROUNDING).astype(int)]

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
    weights: Data = None,
    resample: bool = False,
    samples: Data = None,
    names: Data = None,
    seed: int = 0,
) -> Boosted:
    """Boost the stumps of least weighted error, or deeper trees, from these starting `weights`."""
    y, classes = signs(y, len(matrix(X)))
    T, depth = whole("rounds", rounds, 1), whole("max_depth", max_depth, 1, MAX_DEPTH)
    w = np.ones(len(y)) if weights is None else targets(weights, len(y), "weights")
    w = w / real("the total weight", within(w, "a weight", 0).sum().item(), 0, ends=False)
    if samples is not None:
        samples, T = row_lists(samples, "sample", len(y)), min(T, len(samples))
    rule = Criterion("error" if depth == 1 else "gini")
    data = Training.of(X, y.astype(int), rule, depth, 1, names)
    steps = tuple(boost(_weak_learner(data, y, resample, samples, seed), data.x, y, w, T))
    stopped = "every round was run"
    if len(steps) < T:
        stopped = "the next one was no better than guessing (ε ≥ 1/2)"
    if steps and steps[-1].eps == 0:
        stopped = "the last one made no mistakes (ε = 0), so it decides alone"
    return Boosted(steps, stopped, classes, data.encoding)


def boosting_rounds(X: Data, y: Data, **options: Data) -> Iterator[BoostingRound]:
    """Each round of `adaboost`, which lists the options."""
    return iter(adaboost(X, y, **options).rounds)
