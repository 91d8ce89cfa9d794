"""A bandit: learn from rewards which action is best."""

import numpy as np

from mlcore.inputs import Array, Data, real, targets, whole, within


def bandit_choices(rates: Data, explore: float, T: int, *, runs: int = 1, seed: int = 0) -> Array:
    """The action taken in each round (row) of each run (column). Action a pays 1 at `rates[a]`.

    Each is tried once. Then the learner acts at random with probability `explore`, and otherwise
    takes the best mean reward so far, with ties broken at random.
    """
    rates = within(targets(rates, name="rates"), "a rate", 0, 1)
    explore = real("explore", explore, 0, 1)
    rng, run = np.random.default_rng(whole("seed", seed)), np.arange(whole("runs", runs, 1))
    tries, wins = np.zeros((2, runs, len(rates)))
    choices = np.empty((whole("T", T, 1), runs), dtype=int)
    for t in range(T):
        value = wins / np.maximum(tries, 1) * (rng.random((runs, 1)) >= explore)
        lots = (value == value.max(axis=1, keepdims=True)) * (1 + rng.random(value.shape))
        a = choices[t] = t if t < len(rates) else lots.argmax(axis=1)
        tries[run, a] += 1
        wins[run, a] += rng.random(runs) < rates[a]
    return choices
