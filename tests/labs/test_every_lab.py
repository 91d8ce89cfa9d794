"""What holds for every lab. Each has a file of its own for its claims and for other right code."""

import doctest
import inspect
from dataclasses import replace
from functools import cache
from importlib import import_module

import pytest

from tests.labs.solving import code_cells, run, solved, steps_of
from tests.sweep import flaws, states
from tests.widgets.mutants import mutants
from widgets.checker import Explanation, guard
from widgets.course import LABS
from widgets.host.session import Session
from workbook.cells import exercise_of

every_lab = pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.topic)
finished = cache(solved)


@every_lab
def test_it_has_five_to_eight_steps_in_order_and_asks_for_an_explanation(lab):
    steps = steps_of(lab)
    asked = [name for cell in code_cells(lab) if (name := exercise_of(cell))]
    assert asked == [name.split("/")[-1] for name in lab.exercises()]
    assert 5 <= len(steps) <= 8 and "learn" in steps
    assert any(isinstance(task.key, Explanation) for task in lab.exercises().values())


@every_lab
def test_a_step_gives_a_signature_and_a_true_example_and_no_skeleton(lab):
    steps, namespace = steps_of(lab), {"__name__": "__main__"}
    for cell in code_cells(lab):
        if (name := exercise_of(cell)) not in steps:
            run(cell.source, namespace)
            continue
        run(cell.source.replace(f"lab.{name}.check({name})", ""), namespace)
        stub, key = namespace[name], steps[name].key
        assert key.judge(stub).status == "blank" and cell.source.count("\n    ...\n") == 1
        ours, given = (inspect.signature(f).parameters.values() for f in (key.solution, stub))
        assert [(p.name, p.default) for p in ours] == [(p.name, p.default) for p in given]
        solutions = {other: step.key.solution for other, step in steps.items()}
        test = doctest.DocTestParser().get_doctest(stub.__doc__, namespace | solutions, name, "", 0)
        result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
        assert result.attempted and not result.failed, name


@every_lab
def test_the_pasted_solutions_pass_and_the_experiment_runs(lab):
    namespace, _, printed = finished(lab)
    for name, step in steps_of(lab).items():
        assert step.key.judge(namespace[name]).status == "right", name
        assert step.key.judge(step.borrow()).status == "unmarked"
    assert printed and "This cell needs" not in printed


@every_lab
def test_each_mistake_is_named(lab):
    for name, step in steps_of(lab).items():
        assert step.key.hints and step.key.mistakes and step.key.special, name
        for message, mistake in step.key.mistakes.items():
            verdict = step.key.judge(mistake)
            assert (verdict.status, verdict.message) == ("wrong", message)


@every_lab
def test_every_small_change_to_a_solution_fails(lab, monkeypatch):
    monkeypatch.setattr(guard, "PATIENCE", 1.0)
    namespace, passed = finished(lab)[0], {}
    for name, step in steps_of(lab).items():
        key = replace(step.key, mistakes={})
        for line, source in mutants(key.working.text):
            run(source, cell := dict(namespace))
            outcomes = ((key.run(cell[name], case), case) for case in key.cases())
            if not any(
                outcome.error or key.fault(outcome.result, case) for outcome, case in outcomes
            ):
                passed[line] = name
    allowed = import_module(f"tests.labs.test_{lab.topic}").STILL_RIGHT
    assert set(passed) == set(allowed)


@every_lab
def test_right_code_draws_the_same_as_mlcore_at_every_setting(lab):
    figures = [value for value in finished(lab)[1] if isinstance(value, Session)]
    assert figures
    for session in figures:
        for _, label in states(session):
            with session.canvas.frame(session.draw) as caption:
                assert not flaws(session.canvas) and "The two agree" in caption, label
