"""The decision stump as a learner: a positive or negative ray on one feature."""

import numpy as np

from mlcore.ensembles.stumps import stump_finder
from mlcore.inputs import Array, Columns, Data, Result, numbers, signs
from mlcore.tables.encoding import Encoding


class DecisionStump(Result, shows="s column theta"):
    """g(x) = s·sign(x[column] − θ), where classes[1] stands for +1. A constant g has θ = −∞."""

    s: int
    column: int
    theta: float
    classes: Array
    columns: Columns

    def __call__(self, X: Data) -> Array:
        right = numbers(self.columns.match(X))[:, self.column] > self.theta
        return self.classes[(right == (self.s > 0)).astype(int)]


def decision_stump(X: Data, y: Data) -> DecisionStump:
    """The stump of least E_in. Ties go to a constant, then the first column, then the lowest θ."""
    x = numbers(X).T
    y, classes = signs(y, len(x.T))
    h = stump_finder(x, y, Encoding.of(X))(np.full(len(y), 1 / len(y)))
    return DecisionStump(h.right, h.column, float(h.threshold), classes, Columns.of(X))
