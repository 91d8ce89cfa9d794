"""What lecture 14 says that the reader will see."""

import numpy as np
import pytest

from mlcore import lasso_weights, legendre_basis, legendre_sample, ridge_path, ridge_weights
from tests.lectures.reading import cells
from widgets.explorers import regularization as explore
from widgets.explorers import regularization_choice as choice
from widgets.worked import regularization as worked

Z, Y = np.array([[1, 0], [1, 1], [1, 2]]), np.array([1, 2, 4])


def number(text):
    return float(text.replace("−", "-"))


def test_the_nervous_line_moves_by_six_and_the_braked_one_hardly():
    free, free_again, braked, braked_again = (
        number(r[-1]) for r in cells(worked.nervous_line())[0]
    )
    assert free - free_again == 6 and abs(braked - braked_again) < 0.7


def test_the_worked_examples():
    assert "10/(5 + 3) = 1.25" in worked.one_weight_working(worked.three_rows(), 3).text
    rows = cells(worked.two_weight_working(worked.three_rows(), [0, 0.2, 1, 3]))[0]
    assert rows[2][1:4] == ["4w₀ + 3w₁ = 7", "3w₀ + 6w₁ = 10", "(0.800, 1.267)"]
    size, e_in = np.array([row[-2:] for row in rows], dtype=float).T
    assert np.all(np.diff(size) < 0) and np.all(np.diff(e_in) > 0)
    assert number(rows[1][3][1:6]) > number(rows[0][3][1:6])


def test_the_gradient_points_along_w_until_the_budget_is_slack():
    lams = []
    for C in explore.BUDGET.values:
        lam, w = explore.within(C, 2)
        assert np.allclose(Z.T @ (Y - Z @ w), lam * w) and np.all(w != 0)
        assert w @ w == pytest.approx(min(C, 106 / 36))
        lams.append(lam)
    assert np.all(np.diff(lams[:-1]) < 0) and lams[-2:] == [0, 0]


def test_the_two_gradients_are_parallel_only_at_the_best_point_with_the_ratio_in_the_text():
    lam, best = explore.within(1, 2)
    assert [*best, lam / 3, lam] == pytest.approx([0.56, 0.83, 1.68, 5.05], abs=0.005)
    for angle in explore.ANGLE.values:
        w, downhill, along = explore.on_circle(angle)
        slopes = [np.mean((Z @ (w - h) - Y) ** 2 - (Z @ (w + h) - Y) ** 2) / 2 for h in np.eye(2)]
        assert downhill == pytest.approx(slopes) and along @ (best - w) > 0
    for angle in (55, 56, 57):
        caption = explore.two_gradients(angle=angle).render()
        assert ("parallel. Their lengths are 3.37 and 2" in caption) == (angle == 56)


def test_legendre_weights_cancel_on_the_sample_until_they_are_penalised():
    W = explore.lambda_path(explore.SOLVERS[2], "Legendre", explore.brakes().values["seed"])[0]
    assert abs(W[0]).max() > 20 and abs(W[explore.LAMS.index(0.1)]).max() < 3


def test_the_lasso_meets_a_corner_and_subtracts():
    assert explore.within(1, 1)[1].tolist() == [0, pytest.approx(1)]
    for lam, w in [(5, 1.5), (20, 0), (45, 0)]:
        assert lasso_weights(Z[:, 1], Y, lam).item() == pytest.approx(w)


@pytest.mark.parametrize("seed", range(3))
def test_only_the_lasso_drops_weights_and_features_agree_without_a_penalty(seed):
    paths = {
        (norm, kind): explore.lambda_path(solve, kind, seed)
        for norm, solve in explore.SOLVERS.items()
        for kind in explore.FEATURES
    }
    assert np.all(paths[2, "Legendre"][0] != 0)
    zeros = np.sum(paths[1, "Legendre"][0] == 0, axis=1)
    assert zeros[0] == 0 < zeros[explore.LAMS.index(1)] < zeros[-1]
    assert paths[2, "plain"][2][0] == pytest.approx(paths[2, "Legendre"][2][0], rel=1e-5)
    assert all(np.all(np.diff(e_in) > -1e-9) for _, e_in, _ in paths.values())


def test_a_little_goes_a_long_way_too_much_underfits_and_legendre_is_better_on_average():
    sample = legendre_sample(15, 0.1, explore.DEGREE, runs=300)
    legendre, plain = (
        sample.e_out(
            ridge_path(explore.features(sample.x, kind), sample.y, explore.LAMS)
            @ explore.to_legendre(kind)
        )
        for kind in explore.FEATURES
    )
    assert np.mean(legendre[explore.LAMS.index(0.01)] < legendre[0] / 2) > 0.75
    e_in = [sample.e_in(w) for w in ridge_path(legendre_basis(sample.x, 10), sample.y, [0, 0.01])]
    assert np.median(e_in[1] - e_in[0]) < 0.02
    assert np.mean(legendre[1:-1].min(axis=0) < legendre[[0, -1]].min(axis=0)) > 0.95
    assert 0.6 < np.mean(legendre.min(axis=0) < plain.min(axis=0)) < 1
    assert legendre.mean(axis=1).min() < 0.8 * plain.mean(axis=1).min()


@pytest.mark.parametrize("seed", range(3))
def test_a_true_symmetry_can_be_enforced_and_a_false_one_cannot(seed):
    true, *_, false = choice.symmetry_curves(seed)
    assert true[-1] < 1.05 * true.min() and true[-1] < 0.6 * true[0]
    assert false[-1] > 1.5 * false[0]


def test_the_first_data_set_gains_by_a_true_symmetry_and_loses_by_a_false_one():
    seed = choice.symmetry().values["seed"]
    ratios = []
    for odd in (0, 2):
        sample = choice.lopsided(odd, seed)
        basis = legendre_basis(sample.x, choice.DEGREE)
        w = ridge_weights(basis, sample.y, 100, penalty=choice.ODD)
        ratios.append(sample.e_out(w) / sample.e_out(sample.fit(choice.DEGREE)))
    assert ratios[0] < 1 < ratios[1]


@pytest.mark.parametrize("seed", range(2))
def test_more_noise_of_either_kind_needs_a_larger_lambda(seed):
    curves = choice.noise_curves(seed)
    best = curves.argmin(axis=2)
    assert np.all(best[:, 0] == 0) and np.all(np.diff(best) > 0)
    published = np.array([[0.6, 1.2], [0.5, 1.1]])  # Abu-Mostafa's course
    assert np.take(choice.LAMBDA.values, best[:, 1:]) == pytest.approx(published, abs=0.21)
    assert np.all(curves[:, 1:, 0] > 10 * curves[:, 1:, -1])
