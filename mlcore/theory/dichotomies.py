"""Which labellings a hypothesis set can give to some points, computed from the points."""

from itertools import combinations, product
from typing import Any

import numpy as np

from mlcore.inputs import Array, Data, Result, numbers, one_of, targets, whole
from mlcore.linear.hypotheses import sign, with_bias
from mlcore.theory.growth_functions import HYPOTHESIS_SETS, MOST_POINTS
from mlcore.ties import ROUNDING

Labelling = tuple[int, ...]
Witnesses = dict[Labelling, Any]


def all_labellings(N: int) -> list[Labelling]:
    """The 2^N labellings of N points (at most 12), counting in binary from all −1 to all +1."""
    return list(product((-1, 1), repeat=whole("N", N, 1, MOST_POINTS)))


class Dichotomies(Result):
    """The labellings that H realises on N points. Each is a tuple of −1 and +1."""

    H: str
    N: int
    witnesses: Witnesses  # for each labelling, a hypothesis that gives it
    exact: bool = True  # if not, the count is a lower bound, and `impossible` means not found

    @property
    def realised(self) -> list[Labelling]:
        return sorted(self.witnesses)

    @property
    def impossible(self) -> list[Labelling]:
        return [y for y in all_labellings(self.N) if y not in self.witnesses]

    @property
    def shattered(self) -> bool:
        return len(self) == 2**self.N

    def __len__(self) -> int:
        return len(self.witnesses)

    def __repr__(self) -> str:
        count = f"{len(self)}" if self.exact else f"at least {len(self)}"
        return f"Dichotomies({self.H}: {count} of {2**self.N} labellings)"


def _by_labelling(scores: Array, hypotheses: Data) -> Witnesses:
    """File each hypothesis under the signs of its scores. A later one replaces an earlier one."""
    return dict(zip(map(tuple, sign(scores).tolist()), hypotheses, strict=True))


def _rounding(X: Array) -> float:
    """No boundary fits in a gap this small, so 0.1, 0.2 and 0.3 along a line are collinear."""
    return ROUNDING * np.abs(X).max()


def _thresholds(X: Array) -> Array:
    """One threshold in each gap between the first coordinates, and one beyond each end."""
    x = np.sort(X[:, 0])
    between = ((x[:-1] + x[1:]) / 2)[np.diff(x) > _rounding(X)]
    beyond = (np.ptp(x) if len(between) else np.abs(X).max() or 1) / 10
    return np.concatenate([[x[0] - beyond], between, [x[-1] + beyond]])


def _rays(X: Array) -> Witnesses:
    a = _thresholds(X)[:, None]
    return _by_labelling(X.T - a, a)


def _intervals(X: Array) -> Witnesses:
    a = _thresholds(X)
    ends = np.array([(a[0], a[0]), *combinations(a, 2)])  # the first interval is empty
    return _by_labelling(np.minimum(X.T - ends[:, :1], ends[:, 1:] - X.T), ends)


def _lines(X: Array) -> Witnesses:
    """The widest gap between two classes runs along a pair of points, or straight across one.

    So project the points on each such direction, and put a line in every gap.
    """
    pairs = (X[:, None] - X).reshape(-1, 2)
    pairs = pairs[pairs.any(axis=1)]
    along = pairs / np.hypot(*pairs.T)[:, None]
    normals = np.concatenate([along, along[:, ::-1] * [-1, 1]])
    shadows = np.sort(normals @ X.T)
    gaps = np.diff(shadows)
    i, n = np.nonzero(gaps > _rounding(X))
    W = np.column_stack([-(shadows[i, n] + gaps[i, n] / 2), normals[i]])
    outside = np.array([-_thresholds(X)[0], 1, 0])
    W = np.vstack([outside, -outside, W[np.argsort(gaps[i, n])]])
    return _by_labelling(W @ with_bias(X).T, W)


def _convex_sets(X: Array) -> Witnesses:
    """The hull of some points is what all the half-planes that hold them have in common.

    A labelling is realised if the hull of its +1 points holds no other point. Here a set of
    points is a binary number, with one bit for each point.
    """
    bits = 2 ** np.arange(len(X))[::-1]
    sets = np.arange(2 ** len(X))[:, None]
    halves = (np.array(list(_lines(X))) > 0) @ bits
    hull = np.bitwise_and.reduce(np.where(sets & halves == sets, halves, -1), axis=1).tolist()
    witnesses = {}
    for plus, y in enumerate(all_labellings(len(X))):
        if hull[plus] == plus:
            needed = plus
            for bit in bits.tolist():
                if hull[needed & ~bit] == plus:
                    needed &= ~bit
            corners = X[needed & bits > 0]
            spokes = len(corners) * corners - corners.sum(axis=0)
            witnesses[y] = corners[np.argsort(np.arctan2(spokes[:, 1], spokes[:, 0]))]
    return witnesses


def dichotomies_of(H: Any, X: Data) -> Dichotomies:
    """H's labellings of X. H is a name, a test `H(X, y)`, or a list of hypotheses `h(X)`."""
    N, d = numbers(X).shape
    X = numbers(X) if isinstance(H, str) or np.ndim(X) > 1 else numbers(X)[:, 0]
    labellings = all_labellings(N)
    if isinstance(H, str):
        one_of("H", H, HYPOTHESIS_SETS)
        if d != (needed := 1 if "positive" in H else 2):
            raise ValueError(f"X has {d} coordinate(s); {H} need points, each with {needed}")
        find = (_rays, _intervals, _convex_sets, _lines)[HYPOTHESIS_SETS.index(H)]
        return Dichotomies(H, N, find(X))
    if callable(H):
        possible = {y: H(X.copy(), np.array(y)) for y in labellings}
        if odd := [a for a in possible.values() if not isinstance(a, bool | np.bool_)]:
            raise ValueError(f"H(X, y) gave {odd[0]!r}; it needs to give True or False")
        return Dichotomies("your set", N, {y: None for y in labellings if possible[y]})
    if not (isinstance(H, list | tuple) and H and all(map(callable, H))):
        raise ValueError(f"H is {H!r:.60}; it needs to be a name, a function or a list of them")
    found = _by_labelling(np.array([targets(h(X.copy()), N, "h(X)") for h in H]), H)
    return Dichotomies("your set", N, found, exact=len(found) == 2**N)
