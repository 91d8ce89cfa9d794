"""The answers to lecture 7's drills and exercises, by another route."""

import re
from math import ceil, log, sqrt

from tests.lectures.pencil import check
from widgets.practice.drills.vc_dimension import error_bar_drill, vc_size_drill


def given(problem):
    text = problem.statement.text.replace(",", "")
    values = {name: float(v) for name, v in re.findall(r"(\w+) = (\d+(?:\.\d+)?)", text)}
    first = int(re.search(r"\d+", text)[0])
    return first + 1 if "perceptron" in text else first - 1, values


def logarithm(N, d, delta, r):
    return r(d * r(log(2 * N))) + r(log(4 / delta))


def test_error_bar_keys():
    def solve(problem, r):
        d, v = given(problem)
        total = logarithm(v["N"], d, v["δ"], r)
        omega = r(sqrt(r(r(8 / v["N"]) * total)))
        return d, total, omega, v["E_in"] + omega

    check(error_bar_drill, solve)


def test_sample_size_keys():
    def solve(problem, r):
        d, v = given(problem)
        scale, total = r(8 / v["ε"] ** 2), logarithm(v["N"], d, v["δ"], r)
        second = ceil(scale * total)
        return d, scale, total, second, ceil(scale * logarithm(second, d, v["δ"], r))

    check(vc_size_drill, solve)
