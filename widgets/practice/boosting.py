"""Lecture 21: exercises and concept questions."""

from math import log, log10
from typing import Any

import numpy as np

from mlcore.ensembles.adaboost import reweight, vote_weight
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import num, signed, vec


@exercise
def earn_a_say() -> Key:
    weights, wrong = np.array([0.5, 0.2, 0.15, 0.1, 0.05]), np.array([0, 0, 1, 0, 1])
    eps = float(weights @ wrong)
    odds, alpha = (1 - eps) / eps, vote_weight(eps)
    return Key(
        answer=alpha,
        mistakes={
            "You counted the mistakes. ε adds up their weights.": vote_weight(wrong.mean()),
            "The weights already add up to 1, so do not divide ε by N.": vote_weight(eps / 5),
            "The factor ½ is missing.": log(odds),
            "That is the logarithm to base 10. Use ln.": log10(odds) / 2,
            "The fraction is upside down: it is (1 − ε)/ε.": -alpha,
        },
        hints=["ε is the sum of the weights of rows 3 and 5.", "Then α = ½ ln((1 − ε)/ε)."],
        working=f"ε = {' + '.join(map(num, weights[wrong == 1]))} = {num(eps)}, so "
        f"α = ½ ln({num(1 - eps)}/{num(eps)}) = {num(alpha)}.",
    )


@exercise
def weighted_vote() -> Key:
    errors, answers = np.array([0.4, 0.3, 0.1]), np.array([1, 1, -1])
    alphas = np.array([vote_weight(eps) for eps in errors])
    return Key(
        answer=alphas @ answers,
        mistakes={
            "That is a plain majority. Multiply each answer by its α.": answers.sum(),
            "That is the sign, or class. Give the score itself.": -1,
            "Weight each answer by α, not by ε.": errors @ answers,
            "Weight each answer by α, not by its accuracy.": (1 - errors) @ answers,
            "The factor ½ is missing from each α.": 2 * alphas @ answers,
        },
        hints=["Turn each ε into an α first.", "The score is α₁ + α₂ − α₃."],
        working=f"The values of α are {vec(alphas, 4)}, so the score is "
        f"{' '.join(signed(v, 4) for v in alphas * answers)} = {num(alphas @ answers, 4)}. "
        "The class is −1: the third vote weight is larger than the other two together.",
    )


def my_update(w: Array, y: Array, h: Array) -> Array:
    wrong = h != y
    eps = w[wrong].sum()
    return np.where(wrong, w / (2 * eps), w / (2 * (1 - eps)))


@exercise
def write_update() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        shares, y = rng.multinomial(100 - size, rng.dirichlet(np.ones(size))) + 1, [-1, 1]
        labels, wrong = rng.choice(y, size), shares.argsort().argsort() < size // 3
        return shares / 100, labels, np.where(wrong, -labels, labels)

    def using(eps: float, w: Array, wrong: Array) -> Array:
        return w / np.where(wrong, 2 * eps, 2 * (1 - eps))

    return FunctionKey(
        reference=lambda w, y, h: reweight(w, h != y),
        solution=my_update,
        inputs=inputs,
        sizes=(3, 5, 8, 20),
        mistakes={
            "You counted the mistakes. ε adds up their weights.": (
                lambda w, y, h: using(np.mean(h != y), w, h != y)
            ),
            "The weights already add up to 1, so do not divide ε by N.": (
                lambda w, y, h: using(np.mean(w * (h != y)), w, h != y)
            ),
            "The two factors are swapped. The mistakes must gain weight.": (
                lambda w, y, h: using(w @ (h == y), w, h != y)
            ),
            "Your weights add up to 2. Both divisors need their factor of 2.": (
                lambda w, y, h: 2 * reweight(w, h != y)
            ),
        },
        hints=[
            "`w[wrong]` holds the weights of the mistakes.",
            "Divide by `(2 * eps)` where `wrong` holds, and by `(2 * (1 - eps))` elsewhere.",
        ],
    )


@exercise
def why_wrong_labels_grow() -> Explanation:
    return Explanation(
        "The point is surrounded by points of the other class. A stump that is right on those "
        "neighbours is wrong on this point. So the point is a mistake again and again, and "
        "each time its example weight is multiplied by 1/(2ε), which is above 1. Bagging "
        "never looks at the mistakes of earlier models: every row has the same probability in "
        "every sample.",
        [
            "Stumps that fit the neighbours are wrong on this point.",
            "Each such round multiplies its example weight by a number above 1.",
            "Bagging draws every row with the same probability, whatever the earlier models did.",
        ],
    )


questions = Questions(
    Question(
        "error_after_update",
        "A stump has ε = 0.2, and the weights are updated. What is the same stump's weighted error "
        "under the new weights?",
        right=("0.5", "The update gives its mistakes exactly half of the weight, whatever ε was."),
        wrong={
            "0.2": "It gets the same rows wrong, but those rows now have more weight.",
            "0.4": "Their weight is divided by 2ε = 0.4. It is not doubled.",
            "0.8": "That would be a swap of the two totals. The update makes them equal.",
        },
    ),
    Question(
        "next_vote_weight",
        "Round 4 gave α = 0.9. What do you know about α in round 5, if that round is kept?",
        right=(
            "It is above 0",
            "It depends on the next stump's ε, which is below 1/2 but may be higher or lower.",
        ),
        wrong={
            "It is at least 0.9": "The ensemble improves, but α measures one stump on new weights.",
            "It is at most 0.9": "The new weights give the last stump ε = 0.5, but another may "
            "have a low ε: on the ten points α rises in rounds 2 and 3.",
        },
    ),
    Question(
        "dominant_stump",
        "Three stumps have α = 0.4, 0.5 and 1.1. Where does the vote agree with the third?",
        right=("On every input", "The other two add up to 0.9, which is less than 1.1."),
        wrong={
            "Where at least one other stump agrees": "That is a plain majority. Here the votes "
            "are weighted.",
            "Where the third stump is correct": "The vote never sees the true label of an input.",
        },
    ),
    Question(
        "mislabelled_row",
        "One training row has the wrong label, and is surrounded by rows of the other class. "
        "What does boosting do with it?",
        right=(
            "Raises its weight to many times 1/N",
            "Stumps that fit its neighbours are wrong on it. So its weight rises until stumps are "
            "chosen to fit it.",
        ),
        wrong={
            "Lowers its weight to far below 1/N": "That happens to easy rows. A stump "
            "that suits this row's neighbours gets it wrong, and so raises its weight.",
            "Keeps its weight at about 1/N throughout": "Every weight changes in every round. "
            "It is bagging that treats all rows alike.",
        },
    ),
    Question(
        "deep_trees",
        "You boost, by reweighting, trees that are deep enough to fit every training row. "
        "What do you get?",
        right=(
            "One tree, which decides alone",
            "Its ε is 0, so there is nothing to reweight, and it overfits as any full tree does.",
        ),
        wrong={
            "Much the same as a random forest": "A forest's trees differ because their samples "
            "do. Here the first tree leaves nothing for a second to do.",
            "The same vote as with stumps, but sooner": "The training error is 0 sooner, but the "
            "rule is a different one, and usually worse on new data.",
        },
    ),
)
