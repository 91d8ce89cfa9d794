"""The one list of lectures, with lasting ids for their exercises, concept questions and drills.

A new lecture needs a row here, and nothing else. Its practice modules are found by its topic, and
are imported only when they are asked for. An id, such as `perceptron/exercise/one_update`, holds
no number or position, so it lasts when lectures are reordered or reworded.
"""

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TypeVar

from widgets.quiz import Drill, Exercise, Question, Questions

Item = TypeVar("Item")
PARTS = {
    1: "Part I: learning theory and linear models",
    2: "Part II: trees, ensembles, neighbours and recommenders",
    3: "Part III: further lectures",
}


def _members(module: str, kind: type[Item]) -> list[Item]:
    found = vars(import_module(module)) if find_spec(module) else {}
    return [thing for thing in found.values() if isinstance(thing, kind)]


@dataclass(frozen=True)
class Lecture:
    number: int
    topic: str  # the name of its modules in `widgets`
    title: str
    question: str  # the one that the lecture answers
    part: int

    @property
    def notebook(self) -> str:
        return f"{self.number:02}_{self.topic}.ipynb"

    def exercises(self) -> dict[str, Exercise]:
        return {each.id: each for each in _members(f"widgets.practice.{self.topic}", Exercise)}

    def concept_questions(self) -> dict[str, Question]:
        groups = _members(f"widgets.practice.{self.topic}", Questions)
        return {question.id: question for group in groups for question in group.questions}

    def drills(self) -> dict[str, Drill]:
        return {each.id: each for each in _members(f"widgets.practice.drills.{self.topic}", Drill)}

    def items(self) -> dict[str, Exercise | Question | Drill]:
        return {**self.exercises(), **self.concept_questions(), **self.drills()}


@dataclass(frozen=True)
class Lab:
    number: int
    topic: str  # the name of its module in `widgets.labs`
    title: str
    lectures: tuple[int, ...]  # that it needs

    @property
    def notebook(self) -> str:
        return f"labs/{self.number:02}_{self.topic}.ipynb"

    def exercises(self) -> dict[str, Exercise]:
        """Its steps, and its "explain why"."""
        return {each.id: each for each in _members(f"widgets.labs.{self.topic}", Exercise)}

    items = exercises


LABS = (
    Lab(1, "pla_and_pocket", "PLA and the pocket algorithm", (2,)),
    Lab(2, "coins_and_growth", "Coins, Hoeffding and growth functions", (4, 5)),
    Lab(3, "linear_and_logistic", "Linear and logistic regression", (9, 10)),
    Lab(4, "ridge_and_validation", "Overfitting, ridge and cross-validation", (13, 14, 15)),
    Lab(5, "id3", "From entropy to a whole ID3 tree", (17, 18)),
    Lab(6, "thresholds_and_pruning", "Thresholds, regression trees and pruning", (19, 31)),
    Lab(7, "random_forest", "From bagging to a random forest", (20,)),
    Lab(8, "boosting_loops", "AdaBoost and gradient boosting", (21, 22)),
    Lab(9, "knn_and_kd_tree", "k-NN and a k-d tree", (23, 26)),
    Lab(10, "recommender", "A recommender", (24, 25)),
)

LECTURES = (
    Lecture(
        1, "learning_problem", "The learning problem", "What does it mean to learn from data?", 1
    ),
    Lecture(
        2,
        "perceptron",
        "The perceptron",
        "Can correcting one mistake at a time find a perfect line?",
        1,
    ),
    Lecture(
        3,
        "types_of_learning",
        "Types of learning",
        "What changes with the outputs, labels, protocol and inputs?",
        1,
    ),
    Lecture(
        4,
        "feasibility",
        "Is learning feasible?",
        "What can a sample say about points that we have not seen?",
        1,
    ),
    Lecture(
        5,
        "training_versus_testing",
        "Training versus testing",
        "How do you count infinitely many hypotheses?",
        1,
    ),
    Lecture(
        6,
        "theory_of_generalization",
        "The theory of generalisation",
        "Why does one break point make the growth polynomial?",
        1,
    ),
    Lecture(7, "vc_dimension", "The VC dimension", "How much data does a model need?", 1),
    Lecture(
        8,
        "noise_and_error",
        "Noise and error",
        "What is best when labels are noisy and mistakes differ in cost?",
        1,
    ),
    Lecture(
        9,
        "linear_regression",
        "Linear regression",
        "How do you fit a line in one step, and how good is it?",
        1,
    ),
    Lecture(
        10,
        "logistic_regression",
        "Logistic regression",
        "How do you learn a probability from yes and no?",
        1,
    ),
    Lecture(
        11,
        "linear_classification",
        "Linear models for classification",
        "What do the three linear learners share?",
        1,
    ),
    Lecture(
        12,
        "nonlinear_transform",
        "Nonlinear transforms",
        "How does a line draw a curve, and at what cost?",
        1,
    ),
    Lecture(13, "overfitting", "Overfitting", "When does the simpler model beat the right one?", 1),
    Lecture(
        14,
        "regularization",
        "Regularisation",
        "How do you stop a complex model from overfitting?",
        1,
    ),
    Lecture(
        15,
        "validation",
        "Validation",
        "How do you choose a model, and estimate its error honestly?",
        1,
    ),
    Lecture(
        16,
        "three_principles",
        "Three learning principles",
        "Which three errors do careful people still make?",
        1,
    ),
    Lecture(
        17,
        "entropy_and_gain",
        "Entropy and information gain",
        "Which question tells you the most?",
        2,
    ),
    Lecture(18, "decision_trees", "Decision trees", "How do good questions grow into a tree?", 2),
    Lecture(
        19,
        "thresholds_and_regression_trees",
        "Thresholds and regression trees",
        "How does a tree handle numbers?",
        2,
    ),
    Lecture(
        20,
        "bagging_and_forests",
        "Bagging and random forests",
        "When is a vote more accurate than its voters?",
        2,
    ),
    Lecture(21, "boosting", "Boosting", "How do weak rules add up to a strong one?", 2),
    Lecture(
        22, "boosted_trees", "Boosted trees", "What if each tree corrects the ones before it?", 2
    ),
    Lecture(
        23, "nearest_neighbors", "Nearest neighbours", "Can you predict just by remembering?", 2
    ),
    Lecture(24, "similarity_measures", "Similarity measures", 'What should "alike" mean?', 2),
    Lecture(
        25, "recommenders", "Recommenders", "How will you rate a film that you have not seen?", 2
    ),
    Lecture(
        26,
        "kd_trees",
        "k-d trees",
        "How do you find the nearest point without measuring them all?",
        2,
    ),
    Lecture(
        27,
        "your_own_data",
        "Your own data",
        "Which learner suits your table, and how well will it really do?",
        2,
    ),
    Lecture(
        28,
        "bias_and_variance",
        "Bias and variance",
        "Why can a constant predict a sine curve better than a line?",
        3,
    ),
    Lecture(
        29,
        "your_own_hypothesis_set",
        "Your own hypothesis set",
        "How do you find the growth function of a new hypothesis set?",
        3,
    ),
    Lecture(
        30,
        "descent_and_newton",
        "Descent and Newton's method",
        "How do you find the minimum of any smooth function?",
        3,
    ),
    Lecture(31, "pruning_trees", "Pruning trees", "Which branches of a tree only fit noise?", 3),
    Lecture(
        32,
        "more_ways_to_be_near",
        "More ways to be near",
        "Which neighbours should count, and how much?",
        3,
    ),
)
