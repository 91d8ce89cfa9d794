"""The checker behind every exercise, concept question and drill."""

from widgets.practice.checker.drill import Blank, Problem, drill
from widgets.practice.checker.exercise import Key, exercise
from widgets.practice.checker.functions import FunctionKey
from widgets.practice.checker.questions import Question, Questions

__all__ = ["Blank", "FunctionKey", "Key", "Problem", "Question", "Questions", "drill", "exercise"]
