import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import mlcore as ml


def test_measures_agree_with_scikit_learn():
    a, b = np.random.default_rng(0).integers(0, 4, (2, 50))
    assert ml.zero_one_error(a, b) == pytest.approx(metrics.zero_one_loss(b, a))
    assert ml.squared_error(a, b) == pytest.approx(metrics.mean_squared_error(b, a))
    assert ml.absolute_error(a, b) == pytest.approx(metrics.mean_absolute_error(b, a))
    (tn, fp), (fn, tp) = metrics.confusion_matrix(b > 1, a > 0)
    assert ml.confusion(a > 0, b > 1) == ml.Confusion(tp, fp, fn, tn)


def test_rows_match_by_position_and_a_column_does_not_broadcast():
    assert ml.zero_one_error(pd.Series(["a", "b"], index=[1, 0]), pd.Series(["a", "b"])) == 0
    assert ml.squared_error([[1], [2]], [1, 2]) == 0


def test_one_label_alone_is_counted_on_its_own_side():
    assert ml.confusion([0, 0, 0], [0, 0, 0]) == ml.Confusion(0, 0, 0, 3)
    assert ml.confusion([1, 1], [1, 1]) == ml.Confusion(2, 0, 0, 0)


@pytest.mark.parametrize("error", [ml.zero_one_error, ml.weighted_error, ml.confusion])
@pytest.mark.parametrize("said", [["hi", "lo"], ["hi", "hi"], ["Hi.", " lo."]])
def test_labels_that_are_spelt_differently_are_refused(error, said):
    with pytest.raises(ValueError, match="no label is shared"):
        error(said, ["hi.", "lo."])


@pytest.mark.parametrize(
    ("a", "b"),
    [("yes no", "Y N"), ("yes yes", "Y N"), ("true false", "T T"), ("male female", "M F")],
)
def test_words_against_their_initials_are_refused(a, b):
    for said, y in (a, b), (b, a):
        with pytest.raises(ValueError, match="no label is shared"):
            ml.zero_one_error(said.split(), y.split())


@pytest.mark.parametrize(("said", "y"), [("yes yes", "no no"), ("A A", "AB O"), ("AB AB", "A O")])
def test_a_class_may_begin_like_another(said, y):
    assert ml.zero_one_error(said.split(), y.split()) == 1


@pytest.mark.parametrize(
    ("said", "y"), [("a", "b"), ("c", "C"), ("aa", "bb"), ("ab", "cd"), ("++", "--"), ([1], [2])]
)
def test_a_fold_may_be_all_wrong(said, y):
    assert ml.zero_one_error(list(said), list(y)) == 1


def test_each_kind_of_mistake_has_its_own_cost():
    said, truth = ["yes", "yes", "no", "no", "no"], ["no", "yes", "yes", "yes", "no"]
    assert ml.weighted_error(said, truth, false_accept=1000) == pytest.approx(1002 / 5)
    assert ml.weighted_error(said, truth, false_reject=10) == pytest.approx(21 / 5)
    assert ml.weighted_error(said, truth) == ml.zero_one_error(said, truth)
    assert ml.weighted_error(["no"], ["no"], false_accept=5) == 0


@pytest.mark.parametrize(("accept", "reject"), [(1, 1), (1, 10), (1000, 1), (0, 1)])
def test_no_threshold_beats_the_cost_threshold(accept, reject):
    p, costs = np.linspace(0, 1, 201), {"false_accept": accept, "false_reject": reject}
    floor = ml.expected_cost(p, ml.cost_threshold(**costs), **costs)
    assert floor == pytest.approx(np.minimum(accept * (1 - p), reject * p).mean())
    assert all(ml.expected_cost(p, t, **costs) >= floor - 1e-12 for t in p[::10])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.zero_one_error([1, 2], [1]), "2 values for 1 rows"),
        (lambda: ml.zero_one_error(["1"], [1]), "both need to be text"),
        (lambda: ml.squared_error([], []), "empty"),
        (lambda: ml.squared_error(["a"], ["b"]), "a number is needed"),
        (lambda: ml.absolute_error([np.nan], [1]), "nan"),
        (lambda: ml.weighted_error([1], [1], false_accept=-1), "false_accept is -1"),
        (lambda: ml.cost_threshold(false_accept=0, false_reject=0), "both 0"),
        (lambda: ml.expected_cost([0.5, 1.5], 0.5), "p is 1.5"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_best_hypothesis_is_the_first_with_fewest_mistakes():
    H = [lambda X: [1, 1, 1], lambda X: [1, -1, 1], lambda X: [-1, -1, -1]]
    assert ml.best_hypothesis(H, [0, 1, 2], [1, -1, -1]) is H[1]
    with pytest.raises(ValueError, match="H is empty"):
        ml.best_hypothesis([], [0], [1])
