"""What holds for every drill. Each lecture's own tests recompute its keys independently."""

import re

import pytest

from tests.sweep import members, modules
from widgets.checker.compare import native
from widgets.checker.drill import Drill

SEEDS = range(200)


def typed(blank, value):
    return value if blank.choices else blank.written(value)


@pytest.mark.parametrize("module", modules("widgets.practice.drills"))
def test_keys_pass_and_mistakes_are_named(module, subtests):
    for name, drill in members(f"widgets.practice.drills.{module}", Drill).items():
        with subtests.test(name):
            problems = [drill.problem(seed) for seed in SEEDS]
            for problem in problems:
                assert 2 <= len(problem.blanks) <= 16
                assert any(blank.mistakes for blank in problem.blanks)
                for blank in problem.blanks:
                    assert not blank.choices or blank.answer in blank.choices
                    assert blank.judge(typed(blank, blank.answer)).status == "right", blank
                    for message, value in blank.mistakes.items():
                        assert message in blank.judge(typed(blank, value)).message, blank
            keys = {repr([native(blank.answer) for blank in p.blanks]) for p in problems}
            assert len(keys) >= 20
            for seed in SEEDS[:3]:
                again = drill.problem(seed)
                assert again.statement == problems[seed].statement
                text = again.statement.text + again.working().text
                assert not re.search(r"\bnan\b|np\.", text)
