from mlcore import pla, pla_steps


def test_a_zero_score_is_a_mistake_and_predicts_minus_one():
    g = pla([1, 2], [-1, 1])
    assert g.converged and g([1, 2]).tolist() == [-1, 1]
    assert pla([1, 2], [-1, 1], max_updates=0)([5]).tolist() == [-1]


def test_decimals_that_cancel_give_a_zero_score():
    (step,) = pla_steps([[1, 1]], [1], start=[0.1, 0.2, -0.3], max_updates=0)
    assert step.mistakes == 1
