"""The answers to lecture 7's drills and exercises, by another route."""

from math import ceil, log, sqrt

from tests.widgets.practice.pencil import check
from widgets.practice.drills.vc_dimension import error_bar_drill, vc_size_drill


def dimension(given):
    return given["d"] + 1 if "d" in given else given["break_point"] - 1


def logarithm(N, given):
    return dimension(given) * log(2 * N) + log(4 / given["delta"])


def test_error_bar_keys():
    def solve(problem, r):
        given = problem.given
        total = r(logarithm(given["N"], given))
        omega = r(sqrt(8 / given["N"] * total))
        return dimension(given), total, omega, given["e_in"] + omega

    check(error_bar_drill, solve)


def test_sample_size_keys():
    def solve(problem, r):
        given, steps = problem.given, []
        scale, N = round(8 / given["eps"] ** 2), given["N"]
        for _ in range(2):
            steps += [total := r(logarithm(N, given)), N := ceil(round(scale * total, 6))]
        return [dimension(given), scale, *steps]

    check(vc_size_drill, solve)
