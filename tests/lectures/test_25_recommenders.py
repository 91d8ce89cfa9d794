"""What lecture 25 says that the reader will see."""

import numpy as np
import pytest

from mlcore import Recommender, Table, chance_of_correlation, datasets
from tests.lectures.pasting import pasted
from tests.lectures.reading import cells, shows_as_typed
from tests.sweep import pixel
from widgets.explorers import recommenders as explore
from widgets.host.pointer import Pointer
from widgets.worked.recommenders import prediction_working, similarity_working

NIGHT = "The Night Listener"
COURSE = {"by": "item", "similarity": "euclidean", "centred": False}


@pytest.mark.parametrize(
    ("film", "settings", "value"),
    [
        (NIGHT, {"centred": False}, "3.3478"),
        (NIGHT, {}, "3.2934"),
        (NIGHT, {"negative": True}, "3.1127"),
        (NIGHT, COURSE, "3.1826"),
        ("Just My Luck", COURSE, "2.5983"),
        ("Lady in the Water", COURSE, "2.4731"),
    ],
)
def test_the_worked_predictions(film, settings, value):
    working = prediction_working(datasets.critics(), "Toby", film, **settings)
    assert working.text.endswith(f"= {value}.")


def test_the_measures_disagree_about_phillips():
    rows = cells(similarity_working(datasets.critics(), "Toby"))[0]
    by_distance = sorted(rows, key=lambda row: row[3], reverse=True)
    assert [row[0] for row in by_distance[:2]] == ["Mick LaSalle", "Michael Phillips"]
    assert by_distance[1][1:] == ["2", "1.5² + 0.5² = 2.5", "0.2857", "0.3874", "−1"]


def click_at(session, panel, at):
    session.render()
    pointer, spot = Pointer(session), pixel(session, panel, at)
    pointer.press(*spot)
    pointer.release(*spot)


def test_one_click_makes_phillips_the_best_neighbour():
    session = explore.prediction_terms(item=5)
    click_at(session, 0, (5.1, 3))
    with session.canvas.frame(session.draw):
        assert session.canvas.axes[1].texts[0].get_text() == "Michael Phillips: 1.00 from 2"
    click_at(session, 0, (5.1, 3))
    assert np.isnan(session.values["own"][3])


def test_the_night_listener_is_negatively_correlated_with_all_of_tobys_films():
    assert np.all(Recommender(datasets.critics().X.T).similarities(5)[[1, 3, 4]] < 0)
    assert "user mean, 3.1667" in explore.prediction_terms(item=5, by="item").render()


@pytest.mark.parametrize("by", ["user", "item"])
def test_a_user_with_no_ratings_gets_the_fallback(by):
    assert "the item mean" in explore.prediction_terms(own=[np.nan] * 6, by=by).render()


@pytest.mark.parametrize("seed", range(3))
def test_strangers_match_by_luck_as_often_as_the_text_says(seed):
    assert np.allclose(abs(explore.lucky_correlations(2, seed)), 1)
    for n, about in ((2, 1 / 2), (3, 1 / 7), (5, 1 / 50), (6, 0.007)):
        assert chance_of_correlation(0.9, n) == pytest.approx(about, rel=0.1)
        share = np.mean(explore.lucky_correlations(n, seed) > 0.9)
        assert abs(share - about) < 4 * np.sqrt(about / explore.RANDOM_USERS)


@pytest.mark.parametrize("seed", range(3))
def test_centring_helps_only_when_levels_differ(seed):
    _, plain, centred, _ = explore.hidden_errors(True, seed)
    assert centred[-1] < 0.75 * plain[-1] and plain[2] > plain[0]
    baseline, plain, centred, items = explore.hidden_errors(False, seed)
    assert np.abs(plain - centred).max() < 0.12
    assert baseline[0] < min(plain[0], centred[0], items[0])


def test_a_students_text_is_shown_as_typed():
    names, ids = ["$$", "a|b", "天氣"], ["$5-$10", "<b>"]
    data = Table.of([[1, 3, 5], [2, 4, np.nan]], names=names, ids=ids)
    shows_as_typed(prediction_working(data, "<b>", "天氣"), *ids, "天氣")
    shows_as_typed(similarity_working(data, "天氣", by="item"), *names)
    shows_as_typed(explore.prediction_terms(data), *names, *ids)


def test_a_large_table_is_shortened_and_keeps_its_sums():
    R = np.random.default_rng(0).integers(1, 6, (500, 12)).astype(float)
    R[-1, 0] = np.nan
    working = prediction_working(Table.of(R), -1, 0)
    assert cells(working)[0][-1][0] == "sum" and len(working.text.splitlines()) < 40
    caption = explore.prediction_terms(Table.of(R)).render()
    assert (
        "7 most similar" in caption
        and f"{Recommender(R).explain(499, 0).prediction:.3f}" in caption
    )


def test_what_cannot_be_drawn_is_explained():
    with pytest.raises(ValueError, match="no empty cell"):
        explore.prediction_terms(Table.of([[1, 2], [2, 1]])).render()
    with pytest.raises(ValueError, match="if 0 means unrated"):
        explore.prediction_terms(Table.of([[1, 0], [2, 1]])).render()
    with pytest.raises(ValueError, match="up to 14"):
        explore.prediction_terms(Table.of([[1] * 15, [np.nan] * 15])).render()


@pytest.mark.parametrize("by", ["user", "item"])
def test_a_known_rating_does_not_help_to_predict_itself(by):
    endings = set()
    for rating in (1, 5, np.nan):
        data = datasets.critics()
        data.X[-1, -1] = rating
        working = prediction_working(data, "Toby", NIGHT, by=by, centred=True).text
        assert ("is hidden first" in working) != np.isnan(rating)
        endings.add(working.splitlines()[-1])
    assert len(endings) == 1


@pytest.mark.parametrize(
    ("table", "ending"),
    [
        ("user,item,rating\n1,1,5\n1,2,3\n2,1,4\n2,2,2\n2,3,4", "= 4.6667."),
        ("user,1,2,3,4\nA,5,3,4,2\nB,1,2,4,1\nme,1,3,4,?", "= 1.6667."),
    ],
)
def test_a_pasted_list_or_grid_needs_no_change_to_the_calls(table, ending):
    working, picture = pasted("25_recommenders", table)
    assert working.text.endswith(ending)
    assert f"{float(ending[2:-1]):.3f}" in picture.render()


def test_pasted_zeros_for_unrated_are_explained(capsys):
    working, _ = pasted("25_recommenders", "who,a,b,c\nA,5,3,4\nme,4,2,0")
    assert "zero='unrated'" in capsys.readouterr().out and "no table yet" in working.reason


@pytest.mark.parametrize(
    ("settings", "first"),
    [
        ({}, "The Night Listener"),
        ({"centred": False}, "The Night Listener"),
        ({"similarity": "euclidean"}, "The Night Listener"),
        ({"negative": True}, "Lady in the Water"),
    ],
)
def test_only_negative_neighbours_change_the_first_recommendation(settings, first):
    data = datasets.critics()
    assert data.names[Recommender(data, **settings).top("Toby")[0][0]] == first


def test_the_answers_to_the_predictions():
    assert "from 6 neighbours" in explore.prediction_terms(**explore.ONE_RATING.start).render()
    one_in = [1 / chance_of_correlation(0.9, n) for n in (3, 5, 8)]
    assert one_in == pytest.approx([7, 50, 1000], rel=0.2)


def test_the_picture_opens_on_the_cell_that_the_working_predicts():
    data = Table.of([[5, 3, 4, 2], [3, 1, 2, 3], [5, 2, np.nan, np.nan]])
    assert prediction_working(data).text == prediction_working(data, 2, 2).text
    assert f"Predicting {data.names[2]} " in explore.prediction_terms(data).render()
