"""What lecture 32 says that the reader will see."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from mlcore import Recommender, Table, datasets
from tests.lectures.pasting import pasted
from tests.lectures.reading import cells
from widgets.explorers import more_ways_to_be_near as explore
from widgets.practice import more_ways_to_be_near as practice
from widgets.worked.more_ways_to_be_near import (
    cosine_working,
    five_users,
    mahalanobis_working,
    weighted_working,
)
from widgets.worked.nearest_neighbors import knn_working

USERS, Q = five_users(), [6, 4]


def test_vote_weights_change_the_prediction():
    assert "2 for no, 1 for yes. The prediction is no" in knn_working(USERS, Q, k=3).text
    working = weighted_working(USERS, Q, k=3)
    assert "0.1875 for no, 0.25 for yes. The prediction is yes" in working.text
    assert [row[-1] for row in cells(working)[0]] == ["0.25", "0.125", "0.0625", "", ""]


def test_a_numeric_target_gets_the_weighted_mean():
    working = weighted_working(Table.of(USERS.X, [2, 1, 5, 4, 2]), Q, k=3, task="regression")
    assert "1.5 / 0.4375 = 3.4286" in working.text


def test_a_row_at_distance_0_votes_alone():
    assert "distance 0 vote.\nWith k = 3" in (text := weighted_working(USERS, [6, 6], k=3).text)
    assert "Votes: 1 for yes." in text


def test_with_all_five_voting_only_vote_weights_give_two_regions():
    assert set(explore.regions(5, False)[1]) == {"no"}
    assert set(explore.regions(5, True)[1]) == {"no", "yes"}


@pytest.mark.parametrize(
    ("working", "metric", "order"),
    [(cosine_working, "cosine", "EBCDA"), (mahalanobis_working, "mahalanobis", "BCEAD")],
)
def test_the_worked_tables_agree_with_scipy(working, metric, order):
    inverse = {"VI": np.linalg.inv([[10, 8], [8, 10]])} if metric == "mahalanobis" else {}
    distances = np.sort(cdist(np.asarray(USERS.X), [Q], metric, **inverse)[:, 0])
    rows = cells(working(USERS, Q))[0]
    assert "".join(row[0] for row in rows) == order
    expected = 1 - distances if metric == "cosine" else distances
    assert [float(row[-2]) for row in rows] == pytest.approx(expected, abs=1e-4)


def test_the_total_and_the_difference_are_uncorrelated():
    action, comedy = np.asarray(USERS.X).T
    assert np.allclose(np.cov(action + comedy, action - comedy), [[36, 0], [0, 4]])


@pytest.mark.parametrize(("query", "nearest"), [((3, 2), "B"), ((6, 4), "C"), ((12, 8), "E")])
def test_the_length_of_the_query_changes_only_the_euclidean_neighbour(query, nearest):
    caption = explore.angle_or_distance(query=query).render()
    assert f"distance is to {nearest} (" in caption and "degrees is to E (4.970)" in caption


def test_a_query_of_zeros_has_no_cosine():
    assert "undefined" in explore.angle_or_distance(query=(0, 0)).render()
    assert "the query is all zeros" in cosine_working(USERS, [0, 0]).reason


@pytest.mark.parametrize(
    ("covariance", "nearest"), [(8, "B (0.667)"), (0, "C (0.632)"), (-8, "C (1.054)")]
)
def test_the_covariance_decides_the_nearest_user(covariance, nearest):
    assert f"{nearest} by Mahalanobis" in explore.ellipses(covariance=covariance).render()


def test_a_covariance_matrix_with_no_inverse_is_explained():
    assert "more rows than features" in mahalanobis_working(USERS.rows(slice(2)), Q).reason
    doubled = Table.of([[1, 2], [2, 4], [4, 8]], ["a", "b", "a"])
    assert "linear combination" in mahalanobis_working(doubled, Q).reason


def test_the_top_three_leave_out_puig_who_has_not_rated_the_film():
    data = datasets.critics()
    p = Recommender(data, k=3).explain("Toby", "Lady in the Water")
    assert [data.ids[n] for n in p.neighbors] == ["Lisa Rose", "Mick LaSalle", "Jack Matthews"]
    assert "= 2.854." in explore.top_k_users().render()
    assert "has 4 neighbours" in explore.top_k_users(k=5).render()


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("weighted_rating", 13 / 3),
        ("two_emails", 8 / 9),
        ("one_mahalanobis", (29 / 16) ** 0.5),
        ("top_two", 11 / 3),
    ],
)
def test_the_exercises_by_hand(name, answer):
    assert "✓" in repr(getattr(practice, name).check(answer))


def test_a_pasted_table_needs_no_change_to_the_calls():
    results = pasted("32_more_ways_to_be_near", "a,b,y\n7,7,bad\n7,4,bad\n3,4,ok\n1,4,ok\n3,7,?")
    assert len(results) == 3 and all("The prediction is" in result.text for result in results)
