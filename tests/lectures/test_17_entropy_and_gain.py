"""What lecture 17 says that the reader will see."""

from itertools import product
from math import log2

import numpy as np
import pytest

from mlcore import Table, datasets, entropy_of_counts, huffman_code
from tests.lectures.reading import cells, shows_as_typed
from tests.sweep import flaws, pixel
from widgets.explorers import entropy_and_gain as explore
from widgets.explorers import entropy_and_gain_splits as explore_splits
from widgets.host.pointer import Pointer
from widgets.worked import entropy_and_gain as worked
from widgets.worked.splits import level_splits


def test_the_worked_tables_hold_the_published_values():
    sets = datasets.buckets() | datasets.card_sets() | {"pack": [1] * 52}
    found = [float(row[-1]) for row in cells(worked.entropies(sets))[0]]
    assert found == [0, 1.75, 2, 0, 0.8113, 1, 1.5, 1.585, 3.585, 5.7004]
    scores = cells(worked.gain_working(datasets.spam()))[1]
    assert [row[2:] for row in scores] == [["0", "1"], ["0.9183", "0.0817"], ["1", "0"]]


def test_the_best_code_meets_the_entropy_just_when_shares_are_powers_of_a_half():
    assert huffman_code([4, 2, 1, 1]) == ["0", "10", "110", "111"]
    for counts in product([1, 4, 7], [0, 2, 8], [0, 1, 3], [0, 1, 4]):
        used = [n for n in counts if n]
        words = [word for word, n in zip(huffman_code(counts), counts, strict=True) if n]
        assert sum(a.startswith(b) for a, b in product(words, words)) == len(words)
        best = min(
            np.dot(used, lengths) / sum(used)
            for lengths in product(range(4), repeat=len(used))
            if sum(2.0**-length for length in lengths) <= 1
        )
        gap = worked.average_length(counts) - entropy_of_counts(counts)
        assert worked.average_length(counts) == pytest.approx(best) and gap > -1e-12
        assert (gap < 1e-12) == all(log2(sum(used) / n).is_integer() for n in used)


def test_longer_blocks_come_close_to_the_entropy():
    *lengths, H = map(float, cells(worked.block_codes())[0][0][1:])
    assert lengths == sorted(lengths, reverse=True) and lengths[0] == 1
    assert H == 0.469 and 0 < lengths[-1] - H < 0.01


def test_entropy_peaks_at_equal_shares_and_can_be_high_with_a_likely_outcome():
    assert "H = 4 bits" in explore.entropy_ceiling(K=65).render()
    p = np.arange(13) / 12
    for K in (2, 3, 4, 12):
        curve = explore.one_against_the_rest(p, K)
        assert p[curve.argmax()] == pytest.approx(1 / K) and curve.max() == pytest.approx(log2(K))


def test_one_wrong_label_costs_over_half_the_gain_and_two_cells_perfect_the_sender():
    def gain(name, *clicks):
        return level_splits(explore_splits.flipped(datasets.spam(), clicks))[name].gain

    assert all(gain("suspicious_words", (row, 3)) < 0.5 for row in range(6))
    assert gain("unknown_sender", (0, 1), (3, 1)) == pytest.approx(1)
    assert gain("suspicious_words", (0, 3), (0, 3)) == pytest.approx(1)


def test_a_plain_average_awards_half_a_bit_to_any_pure_part():
    assert explore_splits.peeled(1).gain < 0.03
    assert all(
        explore_splits.unweighted_gain(explore_splits.peeled(n)) >= 0.5 for n in range(1, 21)
    )


def test_a_students_text_is_shown_as_typed():
    data = Table.of([["天氣", "a|b"], ["$$", "c"]], ["$5-$10", "<b>"], names=["$x$", "<i>"])
    texts = "天氣", "a|b", "$$", "$5-$10", "<b>", "$x$", "<i>"
    shows_as_typed(worked.gain_working(data), *texts)
    shows_as_typed(explore_splits.split_on(data), *texts)


def test_a_large_table_is_shortened_and_a_gap_is_refused():
    penguins = datasets.penguins()
    assert "Shortened" in worked.gain_working(penguins.complete()).text
    session = explore_splits.split_on(penguins.complete(), feature="body_mass_g")
    with session.canvas.frame(session.draw) as caption:
        assert "only the start" in caption and not flaws(session.canvas)
    with pytest.raises(ValueError, match="is empty in row 4"):
        explore_splits.split_on(penguins).render()


def press(session, panel, point):
    session.render()
    pointer, at = Pointer(session), pixel(session, panel, point)
    pointer.press(*at)
    pointer.release(*at)


def test_a_click_changes_the_card_under_it_and_a_click_on_the_chart_does_nothing():
    session = explore.cards()
    dealt = session.values["kinds"]
    press(session, 0, (0.5, 2))
    assert session.values["kinds"] == dealt
    for n, (x, y, _, _) in enumerate(explore.CARDS):
        before = session.values["kinds"]
        press(session, 1, (x + 5, y + 80))
        assert np.flatnonzero(np.not_equal(session.values["kinds"], before)).tolist() == [n]


def test_a_click_changes_the_cell_under_it():
    session = explore_splits.split_on()
    for point in (20, 110), (100, 20), (100, 110), (440, 290):  # a row's name and a heading first
        press(session, 0, point)
    assert session.values["clicks"] == ((1, 0), (5, 3))


def test_the_gains_in_the_text():
    relabelled = explore_splits.split_on(feature="suspicious_words", clicks=((0, 3),))
    assert "0.9183 − 0.4591 = 0.4591" in relabelled.render()
    one = explore_splits.peeled(1)
    numbers = [one.impurities[1], one.gain, explore_splits.unweighted_gain(one)]
    assert numbers == pytest.approx([0.9995, 0.025, 0.5], abs=5e-4)
