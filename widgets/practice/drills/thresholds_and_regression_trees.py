"""Lecture 19: find a threshold, and choose a split by weighted variance."""

from dataclasses import replace

import numpy as np

from mlcore import Table, gain_curve, split_by
from widgets.checker import Blank, Carry, Problem
from widgets.practice.drills.entropy_and_gain import (
    BITS,
    is_tiny,
    log_slips,
    remainder_of,
    remainder_slips,
    themed,
)
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.worked.thresholds_and_regression_trees import (
    class_changes,
    regression_working,
    threshold_working,
)

SUBJECTS = (("age", "subscribed"), ("hours", "passed"), ("distance", "late"), ("price", "sold"))


@drill(19, "Best threshold")
def threshold_drill(rng: np.random.Generator) -> Problem | None:
    N = rng.integers(6, 9)
    x, y = rng.choice(np.arange(16, 60), N, replace=False), rng.choice(["no", "yes"], N)
    changes = class_changes(x, y)
    if not 2 <= changes.sum() <= 3:
        return None
    curve = gain_curve(x, y)
    cuts, gains, H = curve.thresholds[changes], curve.gains[changes], curve.impurity
    if np.diff(np.sort(gains))[-1] < 0.06 or is_tiny(*gains):
        return None
    name, target = SUBJECTS[rng.integers(len(SUBJECTS))]
    data = Table.of(x, y, names=[name], target=target)
    splits = [split_by(x, y, threshold=cut) for cut in cuts]
    lower = {"A threshold lies midway between the two values.": np.sort(x)[:-1][changes]}
    before = Blank(f"The entropy of {target}", H, log_slips(H))
    unweighted = [remainder_slips(split) for split in splits]
    remainders = Blank(
        "The remainder at each candidate, in the same order",
        [split.remainder for split in splits],
        {why: [slips[why] for slips in unweighted] for why in unweighted[0]},
    )
    slips = {
        "The best threshold has the lowest remainder, not the highest.": cuts[gains.argmin()],
        "That is the median, which takes no notice of the classes.": np.median(x),
    }
    left = {"That is its remainder. Subtract it from the entropy.": H - gains.max()}
    blanks = [
        Blank("The candidate thresholds, in rising order", cuts, lower),
        before,
        remainders,
        Blank("The best threshold", curve.best, slips),
        Blank("Its gain", gains.max(), left, Carry(lambda H, r: H - r.min(), before, remainders)),
    ]
    statement = sheet(
        f"Find the threshold on “{name}” with the highest information gain for “{target}”. The "
        f"candidates are the midpoints between neighbouring values whose classes differ. {BITS}",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: threshold_working(data), {"data": data})


@drill(19, "Weighted variance")
def variance_drill(rng: np.random.Generator) -> Problem | None:
    layouts = [0, 0, 1, 1, 2, 2], [0, 0, 0, 0, 1, 1], [0, 0, 1, 1, 1, 1]
    codes = np.column_stack([rng.permutation(layouts[k]) for k in rng.permutation(3)[:2]])
    y = 2 * (rng.integers(1, 6, 6) + rng.integers(1, 4) * codes[:, rng.integers(2)])
    splits = [split_by(column, y, criterion="variance") for column in codes.T]
    if abs(splits[0].remainder - splits[1].remainder) < 2:
        return None
    data = replace(themed(rng, codes, 0 * y), y=y, target="score")
    blanks = []
    for j, (name, s) in enumerate(zip(data.names, splits, strict=True)):
        levels = f"by {name} ({', '.join(sorted(set(data.X[:, j])))})"
        slips = {
            "You divided by n. Divide by n − 1.": s.impurities * (s.sizes - 1) / s.sizes,
            "Those are standard deviations. Do not take the square roots.": np.sqrt(s.impurities),
        }
        if s.sizes.max() > 2:  # otherwise n − 1 is 1
            slips["Divide each sum of squares by n − 1."] = s.impurities * (s.sizes - 1)
        parts = Blank(f"The variance in each part {levels}", s.impurities, slips)
        weighted = remainder_of(f"The weighted variance of {name}", s, parts)
        if not np.ptp(s.sizes):  # a plain average is then the right method
            weighted = replace(weighted, mistakes={})
        blanks += [Blank(f"The mean in each part {levels}", s.means), parts, weighted]
    best, other = data.names[:: 1 if splits[0].remainder < splits[1].remainder else -1]
    slip = {"Choose the lower weighted variance.": other}
    blanks.append(Blank("The root's feature", best, slip, choices=data.names))
    statement = sheet(
        "A regression tree is to predict the score. Which feature goes at its root? Use the "
        "variance that divides by n − 1, and weight each part by its proportion of the rows.",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: regression_working(data, max_depth=1), {"data": data})
