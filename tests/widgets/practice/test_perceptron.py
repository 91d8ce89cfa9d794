"""The answers to lecture 2's drills and exercises, by another route."""

from tests.widgets.practice import pencil
from tests.widgets.practice.pencil import check
from widgets.practice.drills.perceptron import pla_drill


def test_drill_keys_agree_with_a_plain_loop():
    def solve(problem, _):
        w, updates = [0, 0, 0], []
        for name, (a, b, y) in list(enumerate(pencil.rows(problem), 1)) * 6:
            if y * (w[0] + w[1] * a + w[2] * b) <= 0:
                w = [w[0] + y, w[1] + y * a, w[2] + y * b]
                updates += [name, w]
        return [*updates[:6], len(updates) // 2, w]

    check(pla_drill, solve)


def test_the_boxes_do_not_give_away_the_number_of_updates():
    problems = [pla_drill.problem(n) for n in range(30)]
    assert len({tuple(blank.label for blank in problem.blanks) for problem in problems}) == 1
    assert len({problem.blanks[-2].answer for problem in problems}) > 1
