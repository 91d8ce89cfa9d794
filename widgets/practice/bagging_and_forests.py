"""Lecture 20: exercises and concept questions."""

from math import comb

import numpy as np

from mlcore import bagging, majority_error, regression_tree, wrong_vote_chances
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import num
from widgets.worked.bagging_and_forests import bagged_stumps, majority_working


@exercise
def three_voters() -> Key:
    n, eps = 3, 0.4
    chances = wrong_vote_chances(n, eps)
    return Key(
        answer=majority_error(n, eps),
        mistakes={
            "That is exactly two wrong. The vote is also wrong when all three are.": chances[2],
            "That is all three wrong. Two are enough for a wrong vote.": chances[3],
            "Two wrong voters can be chosen in three ways.": chances[2] / 3 + chances[3],
            "That is the probability that the majority is right.": chances[:2].sum(),
        },
        hints=["The vote is wrong if two or three are wrong.", "Add 3ε²(1 − ε) and ε³."],
        working=majority_working(n, eps),
    )


@exercise
def bagged_prediction() -> Key:
    x, y = [1, 2, 3], [12, 8, 11]
    g = bagging(regression_tree, x, y, samples=[[0, 0, 2], [1, 2, 2], [0, 1, 1]])
    predictions = [h([1])[0] for h in g.models]
    return Key(
        answer=g([1])[0],
        mistakes={
            "The second sample has no row 1, so its tree differs. Average all three.": y[0],
            "That is the mean of all nine targets. Each tree uses only the leaf for x = 1.": (
                np.take(y, g.samples).mean()
            ),
        },
        hints=[
            "A fully grown tree gives each different row of its sample its own leaf.",
            "x = 1 is below every threshold, so it reaches the leaf with the smallest x.",
        ],
        working="In each tree, x = 1 reaches the leaf with the smallest x in the sample. The "
        f"trees predict {', '.join(map(num, predictions))}, and the mean is {num(g([1])[0])}.",
    )


@exercise
def out_of_bag_vote() -> Key:
    g, row = bagged_stumps(), 2
    answers, out = np.array([h(g.X)[row] for h in g.models]), g.out_of_bag[:, row]
    return Key(
        answer=int(answers[out].sum()),
        mistakes={
            "That is the sum of all ten. Count only the models that never saw it.": answers.sum(),
            "Those are the models that did see it. Count the others.": answers[~out].sum(),
            "That is how many models left it out. Add up their answers.": out.sum(),
        },
        hints=[
            "Find 0.3 in the column headed “left out”.",
            "Read those models' answers at x = 0.3 from the table of votes, and add them.",
        ],
        working=f"It was left out by models {', '.join(map(str, out.nonzero()[0] + 1))}. They "
        f"answer {', '.join(map(num, answers[out]))}, and the sum is {num(answers[out].sum())}. "
        "So this point, whose label is +1, is classed as −1 by the models that never saw it. "
        "So the training error of 0 is too optimistic.",
    )


def my_majority_error(n: int, eps: float) -> float:
    total = 0.0
    for i in range(n // 2 + 1, n + 1):
        total += comb(n, i) * eps**i * (1 - eps) ** (n - i)
    return total


@exercise
def write_majority_error() -> FunctionKey:
    return FunctionKey(
        reference=majority_error,
        solution=my_majority_error,
        inputs=lambda rng, size: (size, int(rng.integers(5, 45)) / 100),
        sizes=(3, 5, 9, 25),
        mistakes={
            "You summed from i = 0, which always gives 1. Start at a majority.": lambda n, eps: 1.0,
            "You start one too early: `n // 2` wrong voters are still a minority.": (
                lambda n, eps: wrong_vote_chances(n, eps)[n // 2 :].sum()
            ),
            "Each term needs its number of patterns, `comb(n, i)`.": lambda n, eps: sum(
                eps**i * (1 - eps) ** (n - i) for i in range(n // 2 + 1, n + 1)
            ),
            "The powers are swapped: the i wrong voters each have probability `eps`.": (
                lambda n, eps: majority_error(n, 1 - eps)
            ),
        },
        hints=[
            "The smallest majority of an odd n is `n // 2 + 1`.",
            "Term i is `comb(n, i) * eps**i * (1 - eps) ** (n - i)`.",
        ],
    )


@exercise
def why_deep_trees_gain() -> Explanation:
    return Explanation(
        "Fully grown trees are unstable. Each one fits the noise in its own sample, so they "
        "make different mistakes, and the vote removes many of those. Stumps are too simple "
        "for a curved boundary, and they change little from sample to sample. So they make "
        "nearly the same mistakes, and a vote cannot remove a mistake that most voters make.",
        [
            "Deep trees have a high variance, so their mistakes differ.",
            "Stumps are similar to each other, and are wrong on the same points.",
            "A vote removes only the mistakes that a minority of the voters make.",
        ],
    )


questions = Questions(
    Question(
        "identical_trees",
        "You run ID3 25 times on the same table, and the 25 trees vote. One tree has error 0.35. "
        "What is the error of the vote?",
        right=("0.35", "ID3 grows the same tree each time, so all 25 are wrong together."),
        wrong={
            "About 0.06": "That needs independent errors, and these trees are copies.",
            "Between 0.06 and 0.35": "A vote can help only if the trees sometimes disagree.",
            "Above 0.35": "They all agree, so the vote is exactly as good as one tree.",
        },
    ),
    Question(
        "bootstrap_sample",
        "A bootstrap sample is drawn from 1,000 different rows. What does it hold?",
        right=(
            "1,000 rows, about 632 of them different",
            "There are N draws with replacement, and they miss a row with probability about 1/e.",
        ),
        wrong={
            "About 632 rows, all of them different": "Repeats stay in, and count each time.",
            "1,000 rows, about 368 of them different": "About 368 is the number left out.",
            "The same 1,000 rows in a new order": "That is drawing without replacement, and it "
            "would give every model the same data.",
        },
    ),
    Question(
        "random_features",
        "Why does a random forest allow only some of the features at each split?",
        right=(
            "To make the trees' errors less alike",
            "Otherwise nearly every tree has the same strong feature at its root.",
        ),
        wrong={
            "To make each single tree more accurate": "A tree that cannot use its best feature is "
            "usually worse. Only the vote improves.",
            "To find and drop the useless features": "The draw is random, and every feature has "
            "the same probability each time.",
        },
    ),
    Question(
        "out_of_bag_error",
        "A forest of 500 full trees has training error 0 and out-of-bag error 0.18. "
        "What do you expect on new data, with 500 trees and with 5,000?",
        right=(
            "About 0.18 with either",
            "Out-of-bag votes are on unseen rows, and by 500 trees the vote hardly changes.",
        ),
        wrong={
            "About 0.18, then much more": "More trees estimate the same average more exactly. "
            "They do not make it more complex.",
            "About 0.18, then nearly 0": "A vote does not remove errors that most trees make.",
            "Nearly 0 with either": "Most trees have memorised each training row, so the "
            "training error says almost nothing.",
        },
    ),
)
