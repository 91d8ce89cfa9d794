"""The answers to lecture 20's drills and exercises, by another route."""

from math import comb

import numpy as np

from tests.lectures.reading import cells
from tests.widgets.practice.pencil import check
from widgets.practice.bagging_and_forests import out_of_bag_vote
from widgets.practice.drills.bagging_and_forests import majority_drill
from widgets.worked import bagging_and_forests as worked


def test_the_out_of_bag_exercise_agrees_with_the_printed_tables():
    left_out = ["0.3" in row[2] for row in cells(worked.samples_and_stumps())[0]]
    answers = [int(row[3].replace("−", "-")) for row in cells(worked.bagged_vote())[0][:10]]
    assert out_of_bag_vote.key.answer == np.dot(left_out, answers) <= 0


def test_drill_keys_agree_with_pencil_work():
    def solve(problem, r):
        n, given = problem.given["n"], problem.given
        eps = given["eps"] if "eps" in given else 1 - given["accuracy"] / 100
        lost = [i for i in range(n + 1) if i > n - i]
        terms = [r(comb(n, i) * eps**i * (1 - eps) ** (n - i)) for i in lost]
        return [comb(n, lost[0]), *terms, r(sum(terms))]

    check(majority_drill, solve)
