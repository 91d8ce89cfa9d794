"""What lecture 18 says that the reader will see."""

import numpy as np
import pytest

from mlcore import Table, datasets
from tests.lectures.reading import cells, shows_as_typed
from tests.sweep import flaws
from widgets.explorers import decision_trees as explore
from widgets.worked import decision_trees as worked


def test_the_worked_tables_hold_the_published_values():
    sites = datasets.vegetation()
    root, high, medium = ([row[-1] for row in t] for t in cells(worked.tree_working(sites))[1::2])
    assert (root, high, medium) == (["0.306", "0.5774", "0.8774"], ["0.2516", "0.9183"], ["1", "0"])
    ratios = [row[-2:] for row in cells(worked.ratio_working(sites))[0]]
    assert ratios == [["0.9852", "0.3105"], ["1.1488", "0.5026"], ["1.8424", "0.4762"]]
    by_gini = cells(worked.root_working(sites, criterion="gini"))[1]
    assert [row[-1] for row in by_gini] == ["0.1054", "0.2531", "0.3197"]


def test_the_eighth_site_ends_on_an_empty_branch_and_the_criteria_disagree_about_it():
    gain, ratio, gini = (explore.vegetation_tree(name) for name in explore.CRITERIA.values())
    assert gain.explain(explore.QUERY).nodes[-1].stop == "empty"
    assert [tree.explain(explore.QUERY).answer for tree in (gain, ratio)] == [
        "chaparral",
        "riparian",
    ]
    assert gain.rules() == gini.rules() and ratio.names[ratio.root.column] == "slope"


def test_no_score_resists_the_id_column():
    assert all(explore.vegetation_tree(c, True).root.column == 3 for c in explore.CRITERIA.values())
    assert round(explore.vegetation_tree("gain_ratio", True).root.scores[3], 2) == 0.55


@pytest.mark.parametrize("seed", range(2))
def test_noise_wins_on_gain_but_not_on_ratio_and_follows_the_formula(seed):
    scores = [explore.chance_scores(N, seed) for N in explore.SIZES]
    gain, ratio = np.mean(scores, axis=2).transpose(2, 0, 1)
    formula = (np.array(explore.LEVELS) - 1) / (2 * np.log(2) * np.c_[list(explore.SIZES)])
    assert gain[0, explore.LEVELS.index(20)] > 1.3 * gain[0, -1]
    assert gain[0, [explore.LEVELS.index(20), -1]] == pytest.approx([0.5, 0.3], abs=0.04)
    assert np.all(ratio[:, :-1].max(axis=1) < ratio[:, -1])
    assert gain[-1, :-1] == pytest.approx(formula[-1], abs=0.01)
    assert np.all(gain[0, 4:-1] > formula[0, 4:])


def test_the_digit_tree_asks_about_seven_questions_and_overfits():
    tree, _, _, error = explore.digit_tree()
    sizes = [len(leaf.rows) for leaf in tree.leaves]
    assert round(np.average([leaf.depth for leaf in tree.leaves], weights=sizes)) == 7
    assert {leaf.stop for leaf in tree.leaves} == {"pure"} and 0.1 < error < 0.3


def test_a_students_text_is_shown_as_typed():
    data = Table.of([["天氣", "a|b"], ["$$", "c"]], ["$5-$10", "<b>"], names=["$x$", "<i>"])
    texts = "天氣", "a|b", "$$", "$5-$10", "<b>", "$x$", "<i>"
    shows_as_typed(worked.tree_working(data), *texts)
    shows_as_typed(explore.id3_steps(data), *texts)


def test_a_large_table_with_gaps_is_shortened_and_a_pure_one_is_a_leaf():
    assert "the first 6 of" in worked.tree_working(datasets.penguins()).text
    session = explore.id3_steps(datasets.penguins())
    for step in (0, 3, -1):
        session.step = step
        with session.canvas.frame(session.draw):
            assert not flaws(session.canvas)
    pure = Table.of([["a"], ["b"]], ["yes", "yes"])
    assert "the leaf predicts yes" in worked.tree_working(pure).text
    assert "the leaf predicts yes" in explore.id3_steps(pure).render()
    with pytest.raises(ValueError, match="12 classes"):
        explore.id3_steps(datasets.bike_rentals()).render()
