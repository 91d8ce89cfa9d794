"""A step of a lab. It is an exercise that can also be borrowed."""

from functools import partial
from typing import Any

from IPython.display import display

from widgets.checker.functions import Function
from widgets.checker.steps import StepKey
from widgets.checker.verdict import Verdict
from widgets.quiz import Exercise
from widgets.quiz.feedback import box, lasting_id
from widgets.record.log import Record


class Step(Exercise):
    key: StepKey
    saves_help = False

    def borrow(self) -> Function:
        """Our version of this step, to use in the later ones."""
        self.note(Record.here(), self.key.solution, self.key.judge(self.key.solution))
        return self.key.solution

    def passes(self, function: Any) -> bool:
        """Whether the function is right or borrowed. If not, this says what to do."""
        if self.key.judge(function).status in ("right", "unmarked"):
            return True
        name = self.key.solution.__name__
        todo = f"This cell needs `{name}`. Finish or borrow that step, then run this cell again."
        display(box(Verdict("blank", todo)))
        return False


def step(solution: Function, inputs: Any, **settings: Any) -> Step:
    """The step with this solution. The other arguments are those of `StepKey`."""
    id = lasting_id(solution.__module__, "exercise", solution.__name__)
    return Step(partial(StepKey, solution, solution, inputs, **settings), id)
