from math import nan

import pytest

from mlcore import (
    Recommender,
    read_ratings,
    read_table,
    user_based,
)


def test_a_list_of_ratings_is_refused_as_a_grid_and_right_from_read_ratings():
    text = "user,item,rating\n1,1,5\n1,2,3\n2,1,4\n2,2,2\n2,3,4"
    with pytest.raises(ValueError, match="read_ratings"):
        user_based(read_table(text, target=None).X)
    table = read_ratings(text)
    for ratings in table, table.X:
        assert user_based(ratings).shape == (2, 3)
        assert user_based(ratings)[0, 2] == pytest.approx(14 / 3)


def test_numbered_items_are_not_a_user_and_the_last_item_is_not_a_target():
    g = Recommender(read_ratings("user,1,2,3,4\nA,5,3,4,2\nB,1,2,4,1\nme,1,3,4,?"))
    assert g.explain("me", "4").prediction == pytest.approx(5 / 3)
    with pytest.raises(ValueError, match="'c' is a target"):
        Recommender(read_table("who,a,b,c\nA,5,3,4\nB,1,?,4", ids=0))


def test_0_is_a_rating_beside_a_gap_or_on_a_stated_scale():
    assert user_based([[0, 2, nan], [0, 2, 4]])[0, 2] == 3
    assert Recommender([[5, 0], [4, 2]], scale=(0, 5)).user_means.tolist() == [2.5, 3]


def test_the_features_of_a_table_with_a_target_are_not_all_the_items():
    with pytest.raises(ValueError, match="'c' is a target"):
        user_based(read_table("who,a,b,c\nA,5,3,4\nB,1,?,4", ids=0).X)


def test_read_table_does_not_take_numbered_items_for_a_user():
    text = "user,1,2,3,4\nA,5,3,4,2\nB,1,2,4,1\nme,1,3,4,?"
    with pytest.raises(ValueError, match="header=True"):
        read_table(text, ids=0, target=None)
    table = read_table(text, ids=0, target=None, header=True)
    assert user_based(table.X)[2, 3] == pytest.approx(5 / 3)
