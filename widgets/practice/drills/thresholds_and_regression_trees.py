"""Lecture 19: find a threshold, and choose a split by weighted variance."""

from dataclasses import replace

import numpy as np

from mlcore import Table, gain_curve, split_by
from widgets.checker import Blank, Problem, drill
from widgets.practice.drills.entropy_and_gain import (
    BITS,
    is_tiny,
    log_slips,
    remainder_slips,
    step,
    themed,
)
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
    blanks = [
        step("The candidate thresholds, in rising order", cuts, lower, 0.01),
        step(f"The entropy of {target}", H, log_slips(H)),
    ]
    for k, s in enumerate(splits, 1):
        blanks.append(step(f"The remainder at candidate {k}", s.remainder, remainder_slips(s)))
    slips = {
        "The best threshold has the lowest remainder, not the highest.": cuts[gains.argmin()],
        "That is the median, which takes no notice of the classes.": np.median(x),
    }
    left = {"That is its remainder. Subtract it from the entropy.": H - gains.max()}
    blanks += [
        step("The best threshold", curve.best, slips, 0.01),
        step("Its gain", gains.max(), left),
    ]
    statement = sheet(
        f"Find the threshold on {name} with the highest information gain for {target}. The "
        f"candidates are the midpoints between neighbouring values whose classes differ. {BITS}",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: threshold_working(data))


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
            "Divide each sum of squares by n − 1.": s.impurities * (s.sizes - 1),
            "Those are standard deviations. Do not take the square roots.": np.sqrt(s.impurities),
        }
        room = 0.05 + 0.004 * s.impurities.sum()  # for weights rounded to two decimals
        blanks += [
            step(f"The mean in each part {levels}", s.means, {}),
            step(f"The variance in each part {levels}", s.impurities, slips, 0.05),
            step(f"The weighted variance of {name}", s.remainder, remainder_slips(s), room),
        ]
    best, other = data.names[:: 1 if splits[0].remainder < splits[1].remainder else -1]
    slip = {"Choose the lower weighted variance.": other}
    blanks.append(Blank("The root's feature", best, slip, choices=data.names))
    statement = sheet(
        "A regression tree is to predict the score. Which feature goes at its root? Use the "
        "variance that divides by n − 1, and weight each part by its share of the rows.",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: regression_working(data, max_depth=1))
