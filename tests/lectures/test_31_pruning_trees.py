"""What lecture 31 says that the reader will see."""

import numpy as np
from pytest import approx

from mlcore import Table, decision_tree, zero_one_error
from tests.lectures.reading import cells, shows_as_typed
from widgets import own_table
from widgets.explorers import pruning_trees as explore
from widgets.worked import pruning_trees as worked
from widgets.worked.decision_trees import grown

TRAINING, VALIDATION = worked.training_trips(), worked.validation_trips()
FULL = grown(TRAINING)


def test_the_full_tree_and_its_gains():
    gains = [node.scores[node.column] for node in FULL.nodes if node.children]
    assert gains == approx([0.213, 0.379, 0.971, 0.198, 0.918], abs=5e-4)
    assert FULL.rules()[-1] == "if weather = rain and time = quiet and route = B: on time"
    assert len(FULL.leaves[-1].rows) == 1 and worked.mistakes(FULL, TRAINING) == 0


def test_stopping_early():
    trees = [decision_tree(TRAINING.X, TRAINING.y, **{k: 2}) for k in ("max_depth", "min_leaf")]
    assert [(len(g.leaves), worked.mistakes(g, TRAINING)) for g in trees] == [(4, 3), (5, 1)]


def test_reduced_error_pruning_by_hand():
    working = worked.reduced_error_working(TRAINING, VALIDATION)
    assert [row[1:] for row in cells(working)[0]] == [
        ["1, 2", "late", "1", "0", "keep"],
        ["1, 2, 3, 4, 5", "on time", "2", "1", "keep"],
        ["7, 8", "late", "0", "2", "prune"],
        ["6, 7, 8", "late", "0", "0", "prune"],
        ["1, 2, 3, 4, 5, 6, 7, 8", "late", "3", "1", "keep"],
    ]


def test_cost_complexity_pruning_by_hand():
    lines = cells(worked.cost_complexity_working(TRAINING, gamma=1))[0]
    assert [row[1:] for row in lines] == [
        ["2 + 1 = 3", "1 + 1 = 2", "keep"],
        ["3 + 1 = 4", "2 + 1 = 3", "keep"],
        ["1 + 1 = 2", "1 + 1 = 2", "prune"],
        ["1 + 1 = 2", "1 + 2 = 3", "prune"],
        ["7 + 1 = 8", "3 + 2 = 5", "keep"],
    ]


def test_four_trees_are_best_in_turn_and_validation_chooses_four_leaves():
    penalties = [0, 0.49, 0.5, 1.49, 1.5, 2.99, 3, 100]
    trees = [worked.with_penalty(FULL, gamma) for gamma in penalties]
    assert [len(g.leaves) for g in trees] == [6, 6, 4, 4, 2, 2, 1, 1]
    assert [worked.mistakes(g, TRAINING) for g in trees[::2]] == [0, 1, 4, 7]
    assert [worked.mistakes(g, VALIDATION) for g in trees[::2]] == [3, 1, 2, 3]
    assert trees[2].rules() == FULL.pruned(VALIDATION.X, VALIDATION.y).rules()


def test_pruning_noisy_data_raises_the_training_error_and_lowers_the_others():
    runs = [explore.noisy_run(15, seed) for seed in range(12)]
    errors = np.array(
        [[[zero_one_error(g(X), y) for g in trees] for X, y in sets] for sets, *trees in runs]
    )
    for training, validation, test in (errors[0], errors.mean(axis=0)):
        assert 0 == training[0] < training[1] and validation[1] < validation[0]
        assert validation[1] < test[1] < test[0] - 0.03


def test_a_students_tables():
    data = Table.of([["天氣"], ["$$"]], ["$5-$10", "<b>"], names=["<i>"])
    shows_as_typed(worked.reduced_error_working(data, data), "$5-$10")
    asked = own_table("a, y\np, no\nq, yes\nq, ?")
    assert cells(worked.cost_complexity_working(asked, gamma=0))[-1] == [["3", "yes"]]
    pure = Table.of(["p", "q"], ["no", "no"])
    assert "has 1 leaf" in worked.reduced_error_working(pure, pure).text
    assert "0 or more" in worked.cost_complexity_working(data, gamma=-1).reason
    assert worked.reduced_error_working(TRAINING, data).reason
