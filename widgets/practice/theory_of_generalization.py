"""Lecture 6: exercises and concept questions."""

from functools import partial
from math import exp

from mlcore import bounding_function, growth_function, shattered_columns, vc_bound
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.sheet import sheet, table
from widgets.text import E_IN, E_OUT, num, sci, sup
from widgets.worked.theory_of_generalization import sum_working
from widgets.worked.training_versus_testing import marks


@exercise
def find_the_pair() -> Key:
    rows = [[-1, -1, -1], [-1, -1, 1], [1, -1, -1], [1, -1, 1], [1, 1, 1]]
    ((a, b),) = shattered_columns(rows, 2)
    patterns = [
        [f"{i + 1} and {j + 1}", ",  ".join(sorted({marks([y[i], y[j]]) for y in rows}))]
        for i, j in ((0, 1), (0, 2), (1, 2))
    ]
    return Key(
        answer={a + 1, b + 1},
        mistakes={
            "Points 1 and 2 never show × ○.": {1, 2},
            "Count the points from 1, not from 0.": {a, b},
            "Points 2 and 3 never show ○ ×.": {2, 3},
        },
        hints=["Hide one point at a time.", "Look for all of × ×, × ○, ○ × and ○ ○ in the rest."],
        working=sheet(
            table(["points", "patterns"], patterns), f"Points {a + 1} and {b + 1} show all four."
        ),
    )


@exercise
def most_dichotomies() -> Key:
    B = bounding_function(7, 4)
    return Key(
        answer=B,
        mistakes={
            "The sum stops at i = k − 1 = 3.": bounding_function(7, 5),
            "The sum starts at i = 0, with C(7, 0) = 1.": B - 1,
            "7³ is a bound too, but it is even above 2⁷. Use B(7, 4).": 7**3,
        },
        hints=["You need B(7, 4).", "Add C(7, 0), C(7, 1), C(7, 2) and C(7, 3)."],
        working=sum_working([(7, 4)]),
    )


def my_B(N: int, k: int) -> int:
    if k == 1:
        return 1
    if N == 1:
        return 2
    return my_B(N - 1, k) + my_B(N - 1, k - 1)


@exercise
def write_B() -> FunctionKey:
    return FunctionKey(
        reference=bounding_function,
        solution=my_B,
        inputs=lambda rng, size: (size, int(rng.integers(2, 5))),
        mistakes={
            "That doubles at every step. The second parent has k − 1.": lambda N, k: 2**N,
            "One point has two dichotomies when k is above 1.": (
                lambda N, k: bounding_function(N - 1, k)
            ),
        },
        hints=[
            "With k = 1 no point may show both labels. With N = 1 and a larger k, it may.",
            "Both parents have N − 1 points. One keeps k, and the other has k − 1.",
        ],
        sizes=(2, 3, 5, 8, 12),
    )


@exercise
def bound_for_intervals() -> Key:
    N, eps, m = 4000, 0.2, partial(growth_function, "positive intervals")
    bound = vc_bound(N, m, eps)
    return Key(
        answer=bound,
        mistakes={
            "Use m(2N), not m(N). Or check that you multiplied by 4.": bound / 4,
            "The factor in front is 4, not 2.": bound / 2,
            "That uses (2N)², an upper bound on m(2N). Use m(2N) itself.": vc_bound(N, 2, eps),
        },
        hints=["First find m(2N) = m(8000).", "The exponent is −0.2² × 4000 / 8 = −20."],
        working=f"m(8000) = 8000 × 8001 / 2 + 1 = {m(2 * N):,}, and exp(−20) = {sci(exp(-20), 3)}. "
        f"Multiply these two numbers and 4, to get {num(bound, 3)}.",
    )


@exercise
def why_two_samples() -> Explanation:
    return Explanation(
        f"Hypotheses with the same dichotomy on the training examples have the same {E_IN}, but "
        f"they can have different values of {E_OUT}. So the proof replaces {E_OUT} by the error on "
        "a ghost sample of N more examples. Both errors are then decided by the dichotomy on all "
        "2N examples, and there are at most m(2N) of these.",
        [
            f"The dichotomy on the N training examples does not decide {E_OUT}.",
            f"The error on a ghost sample of N more examples replaces {E_OUT}.",
            "The dichotomy on all 2N examples decides both errors.",
        ],
    )


questions = Questions(
    Question(
        "possible_growth",
        "Which of these could be a growth function, for every N?",
        right=(
            "2 × N",
            "Rays that may point either way have it. Its break point is 3, and 2N ≤ B(N, 3).",
        ),
        wrong={
            f"{sup('2', 'N')} − 1": "It has break point 1, so it must be at most B(N, 1) = 1. "
            "But it is 3 at N = 2.",
            f"{sup('1.5', 'N')}, rounded up": "It has break point 2, so it must be at most "
            "B(N, 2) = N + 1. But it is 6 at N = 4.",
        },
    ),
    Question(
        "bound_not_reached",
        "Lines give at most 14 dichotomies on four points, and B(4, 4) = 15. Why do they differ?",
        right=(
            "B allows any list with that break point",
            "It is an upper bound for all hypothesis sets with that break point, not only lines.",
        ),
        wrong={
            "B counts the points in a better layout": "14 is already the best layout's count.",
            "B is only an estimate of the longest possible list": "B is exact. A list of 15 "
            "exists, but lines cannot produce it.",
        },
    ),
    Question(
        "ghost_sample",
        "Why does the proof use a ghost sample?",
        right=(
            "To leave finitely many cases",
            f"{E_OUT} differs between hypotheses that agree on the data. On 2N points, the "
            "dichotomy decides both errors.",
        ),
        wrong={
            "To train on twice as many examples": "Nobody collects it, and the algorithm "
            "never sees it.",
            f"To make {E_IN} smaller": f"It changes no error. Its error replaces {E_OUT}.",
        },
    ),
    Question(
        "vc_promise",
        "A hypothesis set has a break point, and you draw a huge number of independent examples. "
        "What does the VC bound guarantee?",
        right=(f"{E_OUT} is probably near {E_IN}", "That holds for every hypothesis in the set."),
        wrong={
            f"{E_OUT} is probably near zero": f"Only if the algorithm also finds a small {E_IN}.",
            "The target is probably in the set": "It holds for any target, in the set or not.",
        },
    ),
)
