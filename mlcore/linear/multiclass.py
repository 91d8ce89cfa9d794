"""Many classes from any binary learner, which is given labels of -1 and +1."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from mlcore.inputs import Array, Data, Result, labels, matrix, proportions, take
from mlcore.tasks import Hypothesis, Learner
from mlcore.ties import first_best


class OneVersusAll(Result, shows="classes"):
    """The class whose model scores highest. A tie goes to the earlier class."""

    classes: Array
    models: tuple[Hypothesis, ...]

    def scores(self, X: Data) -> Array:
        """A column for each class: its model's score, or else its probability, or its answer."""
        ways: Data = [getattr(g, "score", getattr(g, "probability", g)) for g in self.models]
        return np.column_stack([way(X) for way in ways]).astype(float)

    @property
    def probability(self) -> Callable[[Data], Array]:
        """The models' probabilities, if they have any, rescaled so that each row adds up to 1."""
        each = [g.probability for g in self.models]
        return lambda X: proportions(np.column_stack([p(X) for p in each]) + np.finfo(float).tiny)

    def __call__(self, X: Data) -> Array:
        return self.classes[first_best(self.scores(X))]


def one_versus_all(learn: Learner, X: Data, y: Data) -> OneVersusAll:
    """Learn K models, each telling one class from all the rest."""
    y = labels(y, len(matrix(X)))
    classes = np.unique(y)
    models = tuple(learn(X, np.where(y == k, 1, -1)) for k in classes)
    return OneVersusAll(classes, models)


class OneVersusOne(Result, shows="classes"):
    """The class that gets the most votes. A tie goes to the earlier class."""

    classes: Array
    models: dict[tuple[int, int], Hypothesis]  # at (i, j), +1 means classes[j]

    def votes(self, X: Data) -> Array:
        """A row for each x and a column for each class."""
        votes = np.zeros((len(matrix(X)), len(self.classes)), dtype=int)
        for (i, j), g in self.models.items():
            votes[np.arange(len(votes)), np.where(np.ravel(g(X)) > 0, j, i)] += 1
        return votes

    def __call__(self, X: Data) -> Array:
        return self.classes[first_best(self.votes(X))]


def one_versus_one(learn: Learner, X: Data, y: Data) -> OneVersusOne:
    """Learn K(K - 1)/2 models, each from the rows of just two classes."""
    y = labels(y, len(matrix(X)))
    classes = np.unique(y)
    models = {}
    for i, j in combinations(range(len(classes)), 2):
        rows = np.flatnonzero((y == classes[i]) | (y == classes[j]))
        models[i, j] = learn(take(X, rows), np.where(y[rows] == classes[j], 1, -1))
    return OneVersusOne(classes, models)
