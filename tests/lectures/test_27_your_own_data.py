"""What lecture 27 says that the reader will see, and its experiment on awkward tables."""

import sys
from dataclasses import replace
from pathlib import Path

import jupytext
import numpy as np
import pytest

from mlcore import Table, datasets, filler, hoeffding_penalty, read_table, wilson_interval
from tests.lectures.reading import cells, shows_as_typed
from widgets.explorers import your_own_data as explore
from widgets.study import course_learners, set_aside
from widgets.worked import your_own_data as worked

LECTURE = Path(__file__).parents[2] / "lectures" / "27_your_own_data.py"
AWKWARD = {
    "classes": "a,$$,e,y\n1,p,,$5-$10\n,q,,<b>\n3,,,天氣\n4,p,,<b>\n5,r,,$5-$10\n6,p,,",
    "one class": "a,y\n1,u\n2,u\n3,u\n4,u\n5,u",
    "numbers": "a,b,y\n1,p,1e-4\n2,q,2e-4\n,p,5e-4\n4,q,3e-4\n5,p,9e-4\n6,p,1e-4\n7,,1e-4\n8,p,0",
    "a constant": "t,y\np,2.5\nq,2.5\np,2.5\nq,2.5\nr,2.5",
}


def experiment(data):
    study = set_aside(data)
    return worked.compare(study, course_learners(study.train))


def run_sklearn_cell(comparison):
    """Run the lecture's own cell, and give the names that it leaves."""
    code = [cell.source for cell in jupytext.read(LECTURE).cells if cell.cell_type == "code"]
    names = {"study": comparison.study, "train": comparison.study.train}
    names |= {"comparison": comparison, "learners": comparison.learners}
    exec(code[0] + "\n" + code[-1], names)
    return names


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


def test_the_test_labels_do_not_choose_the_task():
    data = Table.of(range(40), np.arange(40) % 3)
    hidden = np.isin(data.ids, set_aside(data).test.ids)
    changed = replace(data, y=np.where(hidden, 100 + np.arange(40), data.y))
    assert "a class, with 3 values" in repr(set_aside(changed))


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
    assert wilson_interval(12, 400)[1] > 0.05 > wilson_interval(30, 1000)[1]
    assert "perfect score is 0.12" in explore.luck_of_the_test().render()


@pytest.mark.parametrize("seed", range(2))
def test_repeated_records_fool_cross_validation_as_the_theory_says(seed):
    cv, new = explore.leaky_errors(seed).mean(axis=2)
    assert cv == pytest.approx(0.5 * 0.2 ** np.arange(5), abs=0.08) and cv[-1] < 0.02
    assert new == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("name", AWKWARD)
def test_tiny_and_awkward_tables_go_through_every_step(name):
    comparison = experiment(read_table(AWKWARD[name], header=True))
    words = [repr(comparison.study), repr(comparison), worked.report(comparison).text]
    words += [explore.close_race(comparison.errors).render()]
    words += [explore.complexity(comparison.study.train).render()]
    assert "very rough" in words[0] and "undefined" not in " ".join(words)
    errors = run_sklearn_cell(comparison)["errors"]
    assert errors == pytest.approx(comparison.errors.rows(comparison.best).X[0])


def test_without_scikit_learn_the_cell_says_how_to_get_it(penguins, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "sklearn.compose", None)
    run_sklearn_cell(penguins)
    assert "pip install scikit-learn" in capsys.readouterr().out


def test_what_is_left_out_is_said_and_text_is_shown_as_typed():
    comparison = experiment(read_table(AWKWARD["classes"].replace(",y", ",$y$")))
    assert "1 row with no target" in repr(comparison.study)
    shows_as_typed(worked.report(comparison), "$y$")


def test_a_large_table_is_sampled_and_its_names_are_left_out():
    rows = [[f"case {n}", n % 7] for n in range(5000)]
    study = set_aside(Table.of(rows, np.arange(5000), names=["name", "day"]))
    assert (len(study.train), len(study.test), study.test.names) == (3000, 1000, ("day",))
    for words in ("a number", "levels: name", "only 3,000", "also occur in training"):
        assert words in repr(study)


def test_the_task_can_be_chosen():
    data = Table.of(range(12), [1, 2, 3] * 4)
    assert "a class" in repr(set_aside(data))
    assert "a number" in repr(set_aside(data, task="regression"))


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        (Table.of(range(9)), {}, "no target"),
        (Table.of(range(4), [0, 1, 0, 1]), {}, "4 rows with a target"),
        (Table.of(range(5), list("ababa")), {"task": "regression"}, "is text"),
        (Table.of(range(50), range(50)), {"task": "classification"}, "40 classes"),
        (Table.of([f"n{n}" for n in range(99)], range(99)), {}, "every feature"),
    ],
)
def test_a_table_that_cannot_be_studied_is_told_why(data, settings, message):
    with pytest.raises(ValueError, match=message):
        set_aside(data, **settings)
