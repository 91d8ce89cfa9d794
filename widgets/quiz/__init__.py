"""Exercises, concept questions and drills as a notebook shows them. `widgets.checker` marks."""

from widgets.quiz.drills import Drill, Round, drill
from widgets.quiz.exercises import Exercise, exercise
from widgets.quiz.questions import Question, Questions

__all__ = ["Drill", "Exercise", "Question", "Questions", "Round", "drill", "exercise"]
