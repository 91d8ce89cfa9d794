from widgets.checker.precision import RULE
from widgets.practice.drills import drills_of, mixed_drill
from widgets.practice.drills.boosting import boosting_drill
from widgets.practice.drills.kd_trees import search_drill
from widgets.practice.drills.perceptron import pla_drill


def filled(drill):
    view = drill().view()
    for field, (blank, right) in zip(view.fields, view.problem.rounding_each_step(), strict=True):
        field.value = blank.written(right[0])
    return view


def test_a_mixed_drill_takes_each_drill_in_turn():
    view, seen = mixed_drill([2, 17]).view(), []
    for _ in drills_of([2, 17]):
        seen.append(view.heading.split(" (lecture")[0])
        view.renew()
    assert len(set(seen)) == len(seen) > 1


def test_enter_checks_and_an_edit_clears_that_tick_and_the_later_ones():
    view = filled(pla_drill)
    view.fields[0]._handle_custom_msg({"event": "submit"}, [])
    assert "Every step is right" in view.feedback.value
    view.fields[2].value = "9"
    assert ["✓" in mark.value for mark in view.marks[:4]] == [True, True, False, False]
    assert not view.feedback.value and not view.marks[-1].value


def test_the_rule_is_stated_where_there_is_rounding_and_its_effect_is_shown():
    view = filled(boosting_drill)
    view.check()
    assert RULE in view.statement.value and RULE not in pla_drill().view().statement.value
    assert "Every step is right" in view.feedback.value and ": 0.921" in view.feedback.value


def test_a_box_does_not_give_away_the_length_of_its_list():
    assert filled(search_drill).fields[-2].placeholder == "numbers, with commas"
