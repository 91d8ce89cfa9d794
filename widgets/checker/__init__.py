"""The checker behind every exercise, concept question and drill."""

from widgets.checker.drill import Blank, Problem, drill
from widgets.checker.exercise import Key, exercise
from widgets.checker.functions import FunctionKey
from widgets.checker.questions import Question, Questions

__all__ = ["Blank", "FunctionKey", "Key", "Problem", "Question", "Questions", "drill", "exercise"]
