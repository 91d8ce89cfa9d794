"""What lecture 27 says that the reader will see, and its experiment on awkward tables."""

from dataclasses import replace
from pathlib import Path

import jupytext
import numpy as np
import pytest

from mlcore import (
    Table,
    cross_validate,
    datasets,
    decision_tree,
    filler,
    hoeffding_penalty,
    hold_out_rows,
    knn,
    prepared,
    read_table,
    wilson_interval,
)
from tests.lectures.reading import cells, shows_as_typed
from widgets.explorers import your_own_data as explore
from widgets.study import course_learners, set_aside
from widgets.worked import your_own_data as worked

LECTURE = Path(__file__).parents[2] / "lectures" / "27_your_own_data.py"
AWKWARD = {
    "classes": "a,$$,e,y\n1,p,,$5-$10\n,q,,<b>\n3,,,天氣\n4,p,,<b>\n5,r,,$5-$10\n6,p,,",
    "a rare class": "a,y\n7,u\n2,v\n9,u\n4,v\n5,u\n5,w",
    "numbers": "a,b,y\n1,p,1e-4\n2,q,2e-4\n,p,5e-4\n4,q,3e-4\n5,p,9e-4\n6,p,1e-4\n7,,1e-4\n8,p,0",
    "a constant feature": "t,y\np,2.5\np,1.5\np,2.5\np,3.5\np,4.5",
}


def experiment(data, **settings):
    study = set_aside(data, **settings)
    return worked.compare(study, course_learners(study.train))


def run_sklearn_cell(comparison):
    code = [cell.source for cell in jupytext.read(LECTURE).cells if cell.cell_type == "code"]
    exec(code[0] + "\n" + code[-1].replace("\n# ", "\n"), {"comparison": comparison})


@pytest.fixture(scope="module")
def penguins():
    return experiment(datasets.penguins())


def test_on_the_penguins_a_linear_model_matches_the_forest_in_a_close_race(penguins):
    means = dict(zip(penguins.errors.ids, penguins.errors.X.mean(axis=1), strict=True))
    assert means.pop("baseline") > 5 * max(means.values())
    assert min(means["pocket"], means["logistic regression"]) <= means["random forest"] + 0.005
    leaders = sorted(means.values())[:4]
    assert np.ptp(leaders) <= np.ptp(penguins.errors.rows(penguins.best).X)
    assert len(penguins.study.test) == 69


def test_the_report_counts_the_winners_mistakes_on_the_test_rows(penguins):
    train, test = penguins.study.train, penguins.study.test
    wrong = np.sum(penguins.learners[penguins.best](train.X, train.y)(test.X) != test.y)
    report = worked.report(penguins)
    counts = np.array([row[1:] for row in cells(report)[0]], dtype=int)
    assert f"gets {wrong} of 69" in report.text
    assert (counts.sum(), np.trace(counts)) == (69, 69 - wrong)


def test_nothing_in_the_test_rows_reaches_the_comparison():
    data = datasets.penguins().rows(slice(0, None, 12))
    before = experiment(data)
    hidden = np.isin(data.ids, before.study.test.ids)
    assert not set(before.study.train.ids) & set(before.study.test.ids)
    X, y = data.X.copy(), data.y.copy()
    X[hidden, 0], X[hidden, 1:5], y[hidden] = "Atlantis", 1e6, "Dodo"
    after = experiment(replace(data, X=X, y=y))
    np.testing.assert_array_equal(after.errors.X, before.errors.X)
    assert "a test error of 1.000" in worked.report(after).text


def test_the_five_birds():
    birds = worked.five_birds()
    fills, rows = cells(worked.preparation_working(birds.rows(slice(4)), birds.rows("test")))
    assert fills == [["bill", "42"], ["island", "Dream"]] and filler(birds.X).values[0] == 46
    assert rows[-1] == ["test", "(60 − 40) / 10 = 2", "0", "0"]


@pytest.mark.parametrize("seed", range(2))
def test_the_most_complex_fits_perfectly_and_the_simplest_underfits(penguins, seed):
    for _, errors in explore.complexity_curves(penguins.study.train, seed).values():
        inside, cv = errors.mean(axis=2)
        assert inside[-1] == 0 < cv[-1] < cv.min() + 0.04 and cv[0] > 3 * cv.min()


def test_wilsons_interval():
    for wrong, K in [(0, 69), (3, 20), (12, 400), (10, 10)]:
        low, high = wilson_interval(wrong, K)
        assert high - low < 2 * hoeffding_penalty(K, 0.05)
    assert wilson_interval(0, 69)[1] == pytest.approx(4 / 73)
    assert wilson_interval(1, 69) == pytest.approx((0.002, 0.080), abs=0.0005)
    assert "no mistakes is 0.12" in explore.luck_of_the_test().render()


def test_the_bars_are_the_probabilities_of_the_test_errors():
    session = explore.luck_of_the_test()
    with session.canvas.frame(session.draw):
        (bars,) = session.canvas.axes[0].collections
        heights = [bar.vertices[:, 1].max() for bar in bars.get_paths()]
    assert heights[0] == pytest.approx(0.97**69)
    assert sum(heights) == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize("seed", range(2))
def test_repeated_records_fool_cross_validation_as_the_theory_says(seed):
    cv, new = explore.leaky_errors(seed).mean(axis=2)
    assert (
        cv == pytest.approx(0.5 * 0.2 ** np.arange(5), abs=0.08) and cv[2] < 0.1 and cv[-1] < 0.02
    )
    assert new == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("name", AWKWARD)
def test_tiny_and_awkward_tables_go_through_every_step(name, capsys):
    comparison = experiment(read_table(AWKWARD[name], header=True))
    words = [repr(comparison.study), repr(comparison), worked.report(comparison).text]
    words += [explore.close_race(comparison.errors).render()]
    words += [explore.complexity(comparison.study.train).render()]
    assert "very uncertain" in words[0] and "undefined" not in " ".join(words)
    run_sklearn_cell(comparison)
    errors = comparison.errors.rows(comparison.best).X[0].round(3)
    assert f"{comparison.best}, fold by fold: {errors}" in capsys.readouterr().out


def test_the_curves_are_those_of_each_setting_learned_alone(penguins):
    train = penguins.study.train
    families = {"k": knn, "max_depth": decision_tree}
    for setting, (values, errors) in explore.complexity_curves(train, 0).items():
        for value, found in zip(values, errors[1], strict=True):
            learn = prepared(families[setting], **{setting: value})
            assert found == pytest.approx(cross_validate(learn, train.X, train.y, folds=5))


def test_a_numeric_target_is_its_own_example_and_classes_borrow_the_penguins(penguins):
    prices = experiment(read_table(AWKWARD["numbers"]))
    assert worked.with_number_target(prices) is prices
    assert "The target is body_mass_g" in repr(worked.with_number_target(penguins))


def test_what_is_left_out_is_said_and_text_is_shown_as_typed():
    comparison = experiment(read_table(AWKWARD["classes"].replace(",y", ",$y$")))
    assert "1 row with no target" in repr(comparison.study)
    shows_as_typed(worked.report(comparison), "$y$")


def test_a_large_table_is_sampled_and_its_names_are_left_out():
    rows = [[f"case {n}", n % 7] for n in range(5000)]
    study = set_aside(Table.of(rows, np.arange(5000), names=["name", "day"]), task="regression")
    assert (len(study.train), len(study.test), study.test.names) == (3000, 1000, ("day",))
    for words in ("as numbers", "levels: name", "only 3,000", "also occur in training"):
        assert words in repr(study)


def test_whole_numbers_are_classes_or_numbers_as_the_student_chooses():
    data = Table.of(range(16), [*range(800, 2400, 200)] * 2)
    assert "Choose classes or numbers" in set_aside(data).reason
    assert "treated as 8 classes" in repr(set_aside(data, task="classification"))
    study = set_aside(data, task="regression")
    added = worked.compare(study, {"3-NN": prepared(knn, k=3)})
    assert "treated as numbers" in repr(study) and "squared error" in worked.report(added).text
    assert "treated as 2 classes" in repr(set_aside(Table.of(range(12), [0, 1] * 6)))


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        (Table.of(range(9)), {}, "no target"),
        (Table.of(range(4), [0, 1, 0, 1]), {}, "4 rows with a target"),
        (Table.of(range(5), list("ababa")), {"task": "regression"}, "is text"),
        (Table.of(range(50), range(50)), {"task": "classification"}, "50 classes"),
        (Table.of([f"n{n}" for n in range(99)], np.arange(99) / 2), {}, "every feature"),
        (Table.of(range(120), ["yes"] * 120), {}, "nothing to learn"),
        (Table.of(range(9), [2.5] * 9), {}, "nothing to learn"),
        (Table.of(range(5), np.isin(range(5), hold_out_rows(5)[1])), {}, "every training row"),
    ],
)
def test_a_table_that_cannot_be_studied_is_told_why(data, settings, message):
    assert message in set_aside(data, **settings).reason
