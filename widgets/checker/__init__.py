"""Marking: whether an answer is right, and if not, why. `widgets.quiz` shows the verdicts."""

from widgets.checker.functions import FunctionKey
from widgets.checker.key import Explanation, Key
from widgets.checker.problem import Blank, Carry, Problem

__all__ = ["Blank", "Carry", "Explanation", "FunctionKey", "Key", "Problem"]
