"""Lecture 28: the bias and the variance of four lines, at one input."""

import numpy as np

from mlcore.theory.bias_variance import decompose
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import Sheet, sheet, table
from widgets.text import num
from widgets.worked.bias_and_variance import decomposition_working


@drill(28, "Bias and variance")
def decomposition_drill(rng: np.random.Generator) -> Problem | None:
    b, a = rng.integers(-3, 4, (2, 4))
    x, sigma2 = int(rng.choice([-2, -1, 2])), float(rng.choice([0.25, 0.5, 1, 2]))
    g, target = b + a * x, x**2
    if g.sum() % 2 or len(set(g)) < 3:  # the mean is to be a whole number or a half
        return None
    parts, names = decompose(g[:, None], np.array([target])), ["g₁", "g₂", "g₃", "g₄"]
    g_bar, total = parts.g_bar.item(), parts.bias + parts.variance
    bias = Blank("The bias (squared)", parts.bias, {"Square ḡ − f.": abs(g_bar - target)})
    variance = Blank(
        "The variance",
        parts.variance,
        {
            "These are all the possible hypotheses, so divide by 4, not 3.": g.var(ddof=1),
            "Measure the deviations from ḡ, not from f.": total,
        },
    )
    blanks = [
        Blank("The four predictions, in order", g),
        Blank("The average prediction ḡ", g_bar),
        bias,
        variance,
        Blank(
            "The expected squared error on a noisy label",
            total + sigma2,
            {"Add σ², because the test label is noisy.": total},
            Carry(lambda bias, variance: bias + variance + sigma2, bias, variance),
        ),
    ]
    statement = sheet(
        "A learner returns one of these four lines, g(x) = b + a·x, each with probability 1/4. The "
        f"target is f(x) = x². Labels have noise with mean 0 and variance σ² = {num(sigma2)}. "
        f"Decompose the error at the test input x = {num(x)}. The bias is (ḡ − f)².",
        table(["line", "b", "a"], zip(names, b, a, strict=True)),
    )

    def working() -> Sheet:
        added = " + ".join(map(num, (parts.bias, parts.variance, sigma2)))
        return sheet(
            decomposition_working(names, g, target),
            f"The expected error is bias + variance + σ² = {added} = {num(total + sigma2)}.",
        )

    return Problem(statement, blanks, working, {"x": x, "sigma2": sigma2})
