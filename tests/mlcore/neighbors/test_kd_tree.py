import pickle
from math import inf

import numpy as np
import pandas as pd
import pytest
from scipy.spatial import KDTree as SciPyTree

from mlcore import KDTree, datasets, knn, minkowski

# Kelleher et al., ch. 5: id, depth, axis, threshold, left id, right id.
ATHLETES = [
    (6, 0, 0, 4.5, 3, 16),
    (3, 1, 1, 5.5, 7, 4),
    (16, 1, 1, 6.75, 21, 19),
    (7, 2, 0, 3.5, 8, 9),
    (4, 2, 0, 3.25, 5, 2),
    (21, 2, 0, 6.75, 15, 20),
    (19, 2, 0, 7.5, 17, 13),
    (8, 3, 1, 3.25, 11, None),
    (9, 3, 1, 4.0, 10, None),
    (5, 3, 1, 7.5, 1, None),
    (2, 3, None, None, None, None),
    (15, 3, 1, 6.25, 12, None),
    (20, 3, 1, 5.75, 18, None),
    (17, 3, 1, 9.5, 14, None),
    (13, 3, None, None, None, None),
    (11, 4, None, None, None, None),
    (10, 4, None, None, None, None),
    (1, 4, None, None, None, None),
    (12, 4, None, None, None, None),
    (18, 4, None, None, None, None),
    (14, 4, None, None, None, None),
]


def athlete(node):
    return node and node.rows[0] + 1


def test_kellehers_tree():
    tree = KDTree(datasets.athletes().X)
    assert [
        (athlete(n), n.depth, n.axis, n.threshold, athlete(n.left), athlete(n.right))
        for n in tree.nodes
    ] == ATHLETES
    assert [athlete(n) for n in tree.splits] == [row[0] for row in ATHLETES if row[3]]


def test_kellehers_search():
    steps = list(KDTree(datasets.athletes().X).search([6, 3.5]))
    measured = [s for s in steps if s.action == "measure"]
    assert [s.row + 1 for s in measured] == [12, 15, 21, 18, 20, 16, 6]
    expected = [1.4142, 3.0208, 0.9014, 1.25, 2.5739, 3.2882, 2.1213]
    assert [s.distance for s in measured] == pytest.approx(expected, abs=5e-5)
    assert [
        (s.action, athlete(s.node), s.distance) for s in steps if s.action in ("cross", "prune")
    ] == [("cross", 21, 0.75), ("prune", 16, 3.25), ("prune", 6, 1.5)]
    assert (steps[0].best.indices.tolist(), steps[0].best.radius) == ([], inf)
    assert (steps[-1].best.indices.tolist(), steps[-1].best.examined) == ([20], 7)


@pytest.mark.parametrize("leaf_size", [None, 1, 5])
@pytest.mark.parametrize("p", [1, 2, 3, inf])
@pytest.mark.parametrize(("d", "offset"), [(1, 0), (2, 1.7e9), (3, 0)])
def test_equals_brute_force_on_a_grid_full_of_ties(leaf_size, p, d, offset):
    X, Q = np.split(np.random.default_rng(d).integers(8, size=(70, d)) / 10 + offset, [60])
    tree = KDTree(X, leaf_size=leaf_size, p=p)
    for k in (1, 4, 60):
        brute = knn(X, np.zeros(60), k=k, p=p).neighbors(Q)
        for q, indices, distances in zip(Q, brute.indices, brute.distances, strict=True):
            for bound in ("plane", "box"):
                found = tree.nearest(q, k, bound=bound)
                assert found.indices.tolist() == indices.tolist()
                assert found.distances == pytest.approx(distances)


def test_agrees_with_scipy_and_examines_few_points():
    X, Q = np.split(np.random.default_rng(0).random((5030, 2)), [5000])
    tree = KDTree(X)
    for q, expected in zip(Q, SciPyTree(X).query(Q, 3)[1], strict=True):
        plane, box = tree.nearest(q, 3), tree.nearest(q, 3, bound="box")
        assert plane.indices.tolist() == expected.tolist()
        assert box.examined <= plane.examined < 150


@pytest.mark.parametrize("bound", ["plane", "box"])
def test_steps_state_true_inequalities_and_account_for_every_point(bound):
    X = np.random.default_rng(0).random((200, 3))
    q, seen = [0.2, 0.9, 0.5], []
    for step in KDTree(X, leaf_size=3).search(q, 2, bound=bound):
        if step.action == "prune":
            assert minkowski(X[step.child.members], q).min() >= step.distance > step.best.radius
            seen.extend(step.child.members)
        elif step.action == "cross":
            assert step.distance <= step.best.radius
        elif step.action == "measure":
            seen.append(step.row)
    assert sorted(seen) == list(range(200))


def test_leaves_split_at_a_midpoint_and_an_equal_query_goes_left():
    tree = KDTree([8, 1, 4, 2], leaf_size=2)
    assert tree.root.threshold == 3
    assert next(tree.search(3)).child.rows == (1, 3)


def test_copies_of_one_point_stay_balanced():
    tree = KDTree(np.ones((5000, 2)))
    assert tree.depth == 12
    assert tree.nearest([0, 0], 3).indices.tolist() == [0, 1, 2]


def test_pandas_and_pickling():
    X = pd.DataFrame({"a": [0, 9], "b": [9, 0]})
    tree = pickle.loads(pickle.dumps(KDTree(X)))
    for query in (X[["b", "a"]].iloc[1], X[["b", "a"]].iloc[[1]]):
        assert tree.nearest(query).indices.tolist() == [1]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"query": [1, 2, 3]}, "one point of 2"),
        ({"query": [1, np.nan]}, "finite"),
        ({"query": [1, 2], "k": 3}, "from 1 to 2"),
        ({"query": [1, 2], "bound": "ball"}, "one of"),
    ],
)
def test_bad_input_is_refused_before_the_first_step(settings, message):
    with pytest.raises(ValueError, match=message):
        KDTree([[0, 0], [1, 1]]).search(**settings)
