"""The answers to lecture 29's drill and exercises, by another route."""

from itertools import groupby, pairwise, product
from math import log, sqrt

import numpy as np
from pytest import approx

from tests.widgets.practice.pencil import check
from widgets.practice import your_own_hypothesis_set as practice
from widgets.practice.drills.your_own_hypothesis_set import stump_drill


def test_stump_keys():
    new = (np.arange(-200, 200) + 0.5) / 200

    def solve(problem, r):
        x, y, tau = problem.given.values()
        stumps = product((1, -1), [(a + b) / 2 for a, b in pairwise(x)])
        e_in, s, theta = min((np.mean(s * np.sign(x - t) != y), s, t) for s, t in stumps)
        mu = np.mean(s * np.sign(new - theta) != np.sign(new))
        return s, theta, e_in, mu, tau + (1 - 2 * tau) * r(mu)

    check(stump_drill, solve)


def test_exercise_keys():
    runs = [sum(label for label, _ in groupby(y)) for y in product((0, 1), repeat=7)]
    assert practice.seven_customers.key.answer == sum(n <= 2 for n in runs)
    eps = 1
    for _ in range(20):
        eps = sqrt((2 * eps + log(6 * 200**4 / 0.1)) / 100)
    assert practice.parrondo_bound.key.answer == approx(eps)
