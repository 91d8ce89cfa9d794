"""The counts follow Hsuan-Tien Lin's Machine Learning Foundations; scipy is the oracle."""

import pickle

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog, nnls

import mlcore as ml


def circle(N):
    angles = 2 * np.pi * np.arange(N) / N
    return np.column_stack([np.cos(angles), np.sin(angles)])


def separable(X, y):
    A = -np.array(y)[:, None] * ml.with_bias(X)
    return linprog(np.zeros(A.shape[1]), A, -np.ones(len(A)), bounds=(None, None)).success


def in_hull(x, points):
    return len(points) > 0 and nnls(ml.with_bias(points).T, np.append(1, x))[1] < 1e-9


def crowded(seed):
    """Six points on a 3 by 3 grid, so that most layouts have repeats and collinear triples."""
    return np.random.default_rng(seed).integers(0, 3, (6, 2))


@pytest.mark.parametrize("N", [*range(1, 9), 12])
def test_the_best_layout_reaches_the_growth_function(N):
    for H in ml.HYPOTHESIS_SETS:
        found = ml.dichotomies_of(H, np.arange(N) if "positive" in H else circle(N))
        assert len(found) == ml.growth_function(H, N) == 2**N - len(found.impossible)
        assert found.shattered == ((ml.break_point(H) or 99) > N)


def test_counts_for_lines():
    assert [len(ml.dichotomies_of("lines", circle(N))) for N in range(1, 6)] == [2, 4, 8, 14, 22]
    assert ml.dichotomies_of("lines", circle(4)).impossible == [(-1, 1, -1, 1), (1, -1, 1, -1)]
    assert [ml.break_point(H) for H in ml.HYPOTHESIS_SETS] == [2, 3, None, 4]


@pytest.mark.parametrize(
    "X",
    [
        [[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]],
        [[1000.1, 0.7], [1000.2, 0.8], [1000.3, 0.9]],
        [[t, t / 7 + 0.1] for t in (1 / 3, 2 / 3, 1)],
        [[0, 1], [0, 2], [0, 3]],
    ],
)
def test_three_collinear_points_lose_two_labellings(X):
    assert ml.dichotomies_of("lines", X).impossible == [(-1, 1, -1), (1, -1, 1)]
    assert ml.dichotomies_of("convex sets", X).impossible == [(1, -1, 1)]
    assert ml.dichotomies_of("lines", np.add(X, [[0, 0], [1e-7, 0], [0, 0]])).shattered


@pytest.mark.parametrize("H", ml.HYPOTHESIS_SETS)
@pytest.mark.parametrize("x", [[0, 0], [0.3, 0.1 + 0.2]])
def test_repeated_points_share_a_label(H, x):
    X = x if "positive" in H else np.column_stack([x, x])
    assert ml.dichotomies_of(H, X).realised == [(-1, -1), (1, 1)]


@pytest.mark.parametrize("seed", range(8))
def test_lines_agree_with_linear_programming_at_any_scale(seed):
    grid = crowded(seed) if seed < 6 else np.random.default_rng(seed).normal(size=(6, 2))
    expected = [y for y in ml.all_labellings(6) if separable(grid, y)]
    for X in grid, grid * 0.1 + 0.7, grid * 1e-30, grid * 1e30:
        found = ml.dichotomies_of("lines", X)
        assert found.realised == expected
        for y, w in found.witnesses.items():
            assert (y * (ml.with_bias(X) @ w) > 0).all()


def test_the_witness_has_the_widest_margin():
    found = ml.dichotomies_of("lines", [[0, 0], [0, 2], [4, 1]])
    assert found.witnesses[-1, -1, 1] == approx([-2, 1, 0])
    assert repr(pickle.loads(pickle.dumps(found))) == "Dichotomies(lines: 8 of 8 labellings)"


@pytest.mark.parametrize("seed", range(20))
def test_convex_sets_agree_with_hull_membership(seed):
    X = crowded(seed) * 0.1 + 0.7
    found = ml.dichotomies_of("convex sets", X)
    for y in ml.all_labellings(6):
        plus = np.array(y) > 0
        assert (y in found.witnesses) == (not any(in_hull(x, X[plus]) for x in X[~plus]))
    for y, corners in found.witnesses.items():
        assert tuple(ml.sign([in_hull(x, corners) for x in X])) == y
        if len(corners) > 2:
            edges = np.diff(np.tile(corners @ [1, 1j], 2))
            assert (np.angle(edges[1:] / edges[:-1]) > 1e-9).all()  # every turn is to the left


def test_ray_and_interval_witnesses_give_their_labellings():
    x = np.array([0.3, -2, 0.3, 5, 1])
    rays, intervals = (ml.dichotomies_of(H, x) for H in ml.HYPOTHESIS_SETS[:2])
    assert (len(rays), len(intervals)) == (5, 11)
    for y, (a,) in rays.witnesses.items():
        assert tuple(ml.sign(x > a)) == y
    for y, (left, right) in intervals.witnesses.items():
        assert tuple(ml.sign((left < x) & (x < right))) == y


@pytest.mark.parametrize(
    ("H", "X", "message"),
    [
        ("circles", [1], "one of"),
        ("lines", [], "empty"),
        ("lines", [[1, 2], [3]], "different lengths"),
        ("lines", [[1, np.nan]], "finite"),
        ("lines", [1, 2, 3], "each with 2"),
        ("positive rays", [[1, 2]], "each with 1"),
        ("lines", circle(13), "13.*12"),
    ],
)
def test_bad_input(H, X, message):
    with pytest.raises(ValueError, match=message):
        ml.dichotomies_of(H, X)


@pytest.mark.parametrize(("N", "count"), [(4, 16), (5, 30), (6, 52)])
def test_a_test_of_labellings_gives_an_exact_count(N, count):
    found = ml.dichotomies_of(separable, np.random.default_rng(0).normal(size=(N, 3)))
    assert found.exact and len(found) == count and "at least" not in repr(found)


def test_a_list_of_hypotheses_gives_a_lower_bound_unless_it_shatters():
    rays = [lambda x, a=a: x > a for a in (0.5, 1.5, 1.7, 9)]
    found = ml.dichotomies_of(rays, [1, 2, 3])
    assert not found.exact and repr(found) == "Dichotomies(your set: at least 3 of 8 labellings)"
    assert all(tuple(ml.sign(h(np.arange(1, 4)))) == y for y, h in found.witnesses.items())
    assert ml.dichotomies_of(rays, [1]).exact


def test_a_function_that_sorts_the_points_does_not_change_them():
    def increasing(x, y):
        order = x.argsort()
        x.sort()
        return all(np.diff(y[order]) >= 0)

    x = np.array([3.0, 1, 2])
    expected = ml.dichotomies_of("positive rays", x).realised
    assert ml.dichotomies_of(increasing, x).realised == expected and x[0] == 3


@pytest.mark.parametrize(
    ("H", "message"),
    [
        (lambda x, y: None, "gave None"),
        (lambda x, a: x > a, "True or False"),
        ([], "a name, a function or a list"),
        ([0.5, 1.5], "a name, a function or a list"),
        ([lambda x: x[:1]], "1 values for 2 rows"),
        ([lambda x: ["a", "b"]], "a number is needed"),
    ],
)
def test_a_set_that_is_defined_wrongly(H, message):
    with pytest.raises(ValueError, match=message):
        ml.dichotomies_of(H, [1, 2])
