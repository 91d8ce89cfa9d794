"""What a student gets on pasting a table into lecture 17, 18, 19 or 21."""

import pytest

from tests.lectures.reading import cells
from widgets import own_table
from widgets.refusal import Refusal
from widgets.worked.boosting import boosting_working
from widgets.worked.decision_trees import tree_working
from widgets.worked.entropy_and_gain import gain_working
from widgets.worked.thresholds_and_regression_trees import regression_working, threshold_working

WORKINGS = [gain_working, tree_working, threshold_working, regression_working, boosting_working]


def pasted(rows):
    return own_table(rows.replace(" / ", "\n"))


def test_a_header_that_resembles_the_values_is_no_row():
    rows = (
        "windy,rain,no / windy,dry,no / calm,rain,no / calm,dry,yes / calm,dry,yes / windy,dry,yes"
    )
    text = repr(gain_working(pasted(f"Windy,Rain,Play / {rows}")))
    assert "there are 3 no, 3 yes" in text and "log₂(6/3) = 1." in text


def test_incomes_in_thousands_get_a_threshold():
    incomes = zip([125, 100, 70, 120, 95, 60, 220, 85, 75, 90], "nnnnynnyny", strict=True)
    text = repr(tree_working(pasted("income,cheat" + "".join(f" / {k}K,{y}" for k, y in incomes))))
    assert "≤ 97.5" in text


def test_a_text_column_that_differs_in_every_row_is_pointed_out():
    rows = "4,ann,no / 7,bo,no / 4,cy,yes / 9,di,yes / 7,ed,yes"
    assert "cannot predict a new row" in repr(tree_working(pasted(f"hours,tutor,passed / {rows}")))


def test_a_gap_in_a_feature_is_not_blamed_on_the_target():
    assert gain_working(pasted("p,q,r / 4,2,1 / ?,8,0 / 9,3,1")).reason.startswith("column 'p'")


def test_boosting_does_not_cut_a_leading_id_column():
    data = pasted("ID,hours,passed / 1,2,no / 2,7,no / 3,1,no / 4,6,yes / 5,8,yes / 6,9,yes")
    text = repr(boosting_working(data))
    assert "ID ≤" not in text and "hours ≤ 4" in text


def test_each_query_row_is_answered():
    data = pasted("hours,passed / 2,no / 3,no / 7,yes / 9,yes / 4,? / 6,?")
    assert cells(tree_working(data))[-1] == [["5", "hours ≤ 5", "no"], ["6", "hours > 5", "yes"]]
    assert [row[-1] for row in cells(boosting_working(data))[-1]] == ["no", "yes"]


def test_boosting_starts_from_the_given_weights():
    data = pasted("x,y / 10,b / 20,a / 35,b / 40,a")
    assert "= 0.1000, so" in repr(boosting_working(data, rounds=1, weights=[2, 1, 3, 4]))


@pytest.mark.parametrize("working", [gain_working, tree_working, threshold_working])
def test_amounts_are_not_silently_taken_as_classes(working):
    assert "regression tree" in working(pasted("area,rent / 20,8.5 / 25,11 / 55,17")).reason
    assert "taken as a class" in repr(working(pasted("area,rent / 20,8 / 25,11 / 55,17")))


@pytest.mark.parametrize("working", WORKINGS)
@pytest.mark.parametrize(
    "rows",
    [
        "",
        "a,y",
        "a,y / 5,p",
        "y / p / q / p",
        "a,y / 5,p / 7,p",
        "a,y / 5,1 / 5,0",
        "a,b,y / ,u,1 / 7,,0 / 9,v,1 / 4,w,?",
        "a,b,y / ,u,1 / ,v,0",
        "a,y / 5,1 / inf,0 / 7,1",
        "a,y / 5,1 / 7,0 / tall,?",
        "a,y / u,0.5 / v,1e200 / u,3",
    ],
)
def test_an_odd_table_gets_a_working_or_a_message(working, rows):
    result = working(pasted(rows))
    assert len(result.reason if isinstance(result, Refusal) else repr(result)) > 20
    assert "nan" not in repr(result).split()
