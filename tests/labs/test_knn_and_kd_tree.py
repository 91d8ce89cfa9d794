"""Lab 9: other right code passes, the solutions agree with mlcore, and the text's claims hold."""

import re

import numpy as np
import pytest

import mlcore
from tests.labs.solving import solved, steps_of
from widgets.course import LABS
from widgets.labs import knn_and_kd_tree as lab
from widgets.labs.solutions import knn_and_kd_tree as ours

STILL_RIGHT = {
    "def learn_with_tree(X, y, k=4):": "the default is given to the student",
    "def learn(X, y, k=4):": "the default is given to the student",
    "root = build_tree(X, list(range(len(X))), 1)": "any axis can be first",
}

OTHER_STYLE = {
    "distance": "import math\ndef distance(a, b):\n    return math.dist(a, b)",
    "nearest": """
def nearest(X, q, k):
    return np.argsort(np.linalg.norm(X - q, axis=1), kind="stable")[:k]""",
    "vote": """
from collections import Counter
def vote(labels):
    return Counter(labels).most_common(1)[0][0]""",
    "search": """
def search(X, node, q, k, seen):  # changes the list in place
    if node:
        gap = (q - X[node["row"]])[node["axis"]]
        search(X, node["right" if gap > 0 else "left"], q, k, seen)
        seen.append([distance(q, X[node["row"]]), node["row"]])
        if abs(gap) <= radius(seen, k):
            search(X, node["left" if gap > 0 else "right"], q, k, seen)
    return seen""",
}


@pytest.fixture(scope="module")
def done():
    return solved(LABS[8], **OTHER_STYLE)


def test_another_style_passes(done):
    for name, step in steps_of(LABS[8]).items():
        assert step.key.judge(done[0][name]).status == "right", name


def test_the_experiment_shows_what_the_text_says(done):
    brute, tree = np.float64(re.findall(r"error (0\.\d+)", done[2]))
    (few, N), (many, same) = np.int64(re.findall(r"(\d+) of (\d+)", done[2]))
    assert brute == tree < 0.06 and len(done[0]["bills"]) == 342
    assert same == N and few < 0.15 * N and many > 0.95 * N
    assert lab.digits().max() == 16
    assert float(re.findall(r"r = (\d+\.\d)", done[2])[1]) > 16


def test_the_solutions_agree_with_mlcore():
    for X, root, q, k, _ in list(lab.search.key.cases())[1:]:
        measured = [s.row for s in mlcore.KDTree(X).search(q, k) if s.action == "measure"]
        assert [n for _, n in ours.search(X, root, q, k, [])] == measured
    for X, y, k in lab.learn.key.cases():
        expected = mlcore.knn(X, y, k=k, task="classification")(X + 1)
        assert ours.learn(X, y, k)(X + 1).tolist() == expected.tolist()


def test_a_wrong_distance_shows_in_the_figure():
    def learn(X, y, k):
        return lambda new: y[np.abs(X[:, 0] - new[:, :1]).argmin(axis=1)]

    session = lab.watch_neighbours(lambda X, q, k: ours.nearest(X[:, :1], q[:1], k), learn)
    caption = session.render()
    assert "The two differ" in caption and caption.count("not the nearest") == 1


def test_a_tree_with_one_axis_differs_at_the_second_split():
    one_axis, *_ = lab.build_tree.key.mistakes.values()
    assert "“splits” is 2." in lab.watch_building(one_axis).render()


def test_the_caption_is_true_of_a_wrong_search():
    never_crosses, never_prunes, *_ = lab.search.key.mistakes.values()
    assert "so there is no need to cross" in lab.watch_search(never_prunes).render()
    session = lab.watch_search(never_crosses)
    assert re.search(r"≤ r = [\d.]+, so it is a mistake to prune", session.render())
    session.set(query=np.array([4.25, 2.5]))
    session.step = session.last_step
    assert session.render().count("has missed a point") == 1


def test_a_radius_that_sorts_in_place_is_refused_at_its_own_step():
    def radius(seen, k):
        seen.sort()
        return ours.radius(seen, k)

    verdict = lab.radius.key.judge(radius)
    assert verdict.status == "wrong" and "changes `seen`" in verdict.message


def test_any_other_order_in_a_tie_is_named():
    def nearest(X, q, k):
        return sorted(range(len(X)), key=lambda n: (ours.distance(X[n], q), n % 2))[:k]

    assert "order of row number" in lab.nearest.key.judge(nearest).message
    verdict = lab.vote.key.judge(lambda labels: max(sorted(labels)[::-1], key=labels.count))
    assert "In a tie" in verdict.message
