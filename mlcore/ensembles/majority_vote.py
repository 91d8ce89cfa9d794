"""Why a majority can be right more often than any of its voters."""

import numpy as np

from mlcore.inputs import Array, real, whole
from mlcore.theory.coins import heads_distribution

__all__ = ["majority_error", "wrong_vote_chances"]


def wrong_vote_chances(n: int, eps: float, *, rho: float = 0.0) -> Array:
    """The probability that exactly 0, 1, … n of n voters, each of error rate eps, are wrong.

    With probability rho they all copy one voter, and otherwise they are independent. So rho is
    the correlation between any two voters' errors. It is one of many models with that rho.
    """
    n, eps, rho = whole("n", n, 1), real("eps", eps, 0, 1), real("rho", rho, 0, 1)
    i = np.arange(n + 1)
    copying = (1 - eps) * (i == 0) + eps * (i == n)
    return rho * copying + (1 - rho) * heads_distribution(n, mu=eps)


def majority_error(n: int, eps: float, *, rho: float = 0.0) -> float:
    """The probability that most voters in `wrong_vote_chances` err. A coin settles a tie."""
    chances = wrong_vote_chances(n, eps, rho=rho)
    i = np.arange(len(chances))
    return min(float(chances[i > n / 2].sum() + chances[i == n / 2].sum() / 2), 1.0)
