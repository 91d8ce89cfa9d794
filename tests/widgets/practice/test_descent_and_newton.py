"""The answers to lecture 30's drills and exercises, by another route."""

import re
from fractions import Fraction
from math import e

from pytest import approx

from tests.widgets.practice.pencil import check
from widgets.practice import descent_and_newton as practice
from widgets.practice.drills.descent_and_newton import three_methods_drill


def derivative(f, j, h=Fraction(1, 10**9)):
    """A central difference, in exact fractions."""
    du, dv = h * (j == 0), h * (j == 1)
    return lambda u, v: (f(u + du, v + dv) - f(u - du, v - dv)) / (2 * h)


def printed_function(problem):
    text = re.search(r"E\(u, v\) = (.*?)\.", problem.statement.text)[1]
    text = re.sub(r"(?<=[\du])(?=[uv])", "*", text)
    return eval("lambda u, v: " + text.replace("⁴", "**4").replace("²", "**2").replace("−", "-"))


def test_drill_keys_agree_with_differences_of_the_printed_function():
    def solve(problem, _):
        E, eta = printed_function(problem), Fraction(str(problem.given["eta"]))
        u, v = problem.given["w"].tolist()
        slopes = [derivative(E, j) for j in (0, 1)]
        p, q = (round(f(u, v)) for f in slopes)
        a, b, c, d = (round(derivative(f, j)(u, v)) for f in slopes for j in (0, 1))
        descent = [float(u - eta * p), float(v - eta * q)]
        coordinate = [descent[0], float(v - eta * slopes[1](u - eta * p, v))]
        det = a * d - b * c
        newton = [u - (d * p - b * q) / det, v - (a * q - c * p) / det]
        return [p, q], descent, coordinate, [a, b, c, d], newton

    check(three_methods_drill, solve)


def test_the_exercises_by_hand():
    p = e / (e + e**3 + 1)
    assert practice.one_descent_step.key.answer == approx([2.2, 0.4])
    assert practice.newton_by_hand.key.answer == approx([-5, 4])
    assert practice.softmax_by_hand.key.answer == approx([p, p - 1, 2 * p - 2])
