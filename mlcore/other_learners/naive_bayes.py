"""Naive Bayes for numeric features: one Gaussian for each class and column."""

import numpy as np

from mlcore.inputs import Array, Columns, Data, Result, finite, labels, numbers

NARROWEST = 1e-9  # the least variance of a Gaussian, as a fraction of its whole column's


class NaiveBayes(Result, shows="classes priors"):
    """g(x) = the class c with the largest P(c) Πⱼ p(xⱼ | c). A tie goes to the earlier label."""

    classes: Array
    priors: Array  # P(c)
    means: Array  # classes by columns
    variances: Array
    columns: Columns

    def score(self, X: Data) -> Array:
        """N by classes: the logarithm of each product."""
        x = finite(self.columns.match(X), "X")
        squares = [(x - m) ** 2 @ (1 / v) for m, v in zip(self.means, self.variances, strict=True)]
        widths = np.log(2 * np.pi * self.variances).sum(axis=1)
        return np.log(self.priors) - (np.transpose(squares) + widths) / 2

    def __call__(self, X: Data) -> Array:
        return self.classes[self.score(X).argmax(axis=1)]


def naive_bayes(X: Data, y: Data) -> NaiveBayes:
    """Measure each class's prior, and its mean and variance (dividing by n) in each column."""
    x = numbers(X)
    classes, kind, counts = np.unique(labels(y, len(x)), return_inverse=True, return_counts=True)
    groups = [x[kind == c] for c in range(len(classes))]
    least = np.where(np.ptp(x, axis=0) > 0, NARROWEST * x.var(axis=0), 1.0)
    means = np.array([group.mean(axis=0) for group in groups])
    variances = np.maximum([group.var(axis=0) for group in groups], least)
    return NaiveBayes(classes, counts / len(x), means, variances, Columns.of(X))
