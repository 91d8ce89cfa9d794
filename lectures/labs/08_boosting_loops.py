# %% [markdown]
# # Lab 8. AdaBoost and gradient boosting
#
# In this lab you write two learners that add up decision stumps: AdaBoost for classification, and gradient
# boosting for regression. Then you use both on penguins. It takes about two hours, and it needs
# [lecture 21](../21_boosting.ipynb) and [lecture 22](../22_boosted_trees.ipynb).
#
# Write each function's body in place of `...`, as [lab 1](01_pla_and_pocket.ipynb) explains. If you are stuck,
# borrow that step: for example, put `best_stump = lab.best_stump.borrow()` on the line above its check.

# %%
from functools import partial

import numpy as np

import mlcore
from widgets.labs import boosting_loops as lab

# %% [markdown]
# The examples in the docstrings use five rows with one feature. `y` has labels, and `fees` has numeric targets.
#
# We give you one function, which you may call in any step. `all_splits(X)` lists the pairs `(j, threshold)`. Here `j`
# is a column number, and the threshold is midway between two neighbouring values in that column. The list is sorted by
# column, and then by threshold.

# %%
X = np.array([[1.0], [2.0], [3.0], [4.0], [5.0]])
y = np.array([1, 1, -1, -1, 1])
fees = np.array([1, 1, 5, 9, 9])

all_splits = lab.all_splits
all_splits(X)

# %% [markdown]
# ## Step 1. Predict with a stump
#
# We store a stump as a tuple, `(j, threshold, left, right)`. It answers `left` if feature `j` is at most the
# threshold, and `right` otherwise. In AdaBoost the answers are $+1$ or $-1$. In gradient boosting they can be any
# numbers.


# %%
def stump_predict(stump, X):
    """Return an array with the stump's answer for each row of X.

    >>> stump_predict((0, 2.5, 1, -1), X)
    array([ 1,  1, -1, -1, -1])
    """
    ...


lab.stump_predict.check(stump_predict)

# %% [markdown]
# ## Step 2. Choose the best stump
#
# Row $n$ has the example weight $w_n$. The **weighted error** of a stump $h$ is the sum of the example weights of
# its mistakes:
#
# $$\varepsilon = \sum_{n : h(\mathbf{x}_n) \ne y_n} w_n .$$
#
# Try the stumps in this order, which is the order of lecture 21.
#
# 1. The two constant stumps: `(0, 0.0, 1, 1)`, and then `(0, 0.0, -1, -1)`.
# 2. For each split in `all_splits(X)`: `(j, threshold, 1, -1)`, and then `(j, threshold, -1, 1)`.
#
# In a tie, keep the earlier stump. A computer rounds its numbers, so equal errors may look different: in Python,
# `0.3 < 0.1 + 0.2` is true. So replace the best stump only if `error < best_error - 1e-9`. (`1e-9` means $10^{-9}$.)
#
# If `wrong` is an array of `True` and `False`, then `w[wrong]` has the entries of `w` where `wrong` is `True`.


# %%
def best_stump(X, y, w):
    """Return the stump with the lowest weighted error. In a tie, the earliest in the order above.

    >>> best_stump(X, y, np.array([0.2, 0.2, 0.2, 0.2, 0.2]))
    (0, 2.5, 1, -1)
    >>> best_stump(X, y, np.array([0.1, 0.1, 0.2, 0.2, 0.4]))
    (0, 4.5, -1, 1)
    """
    ...


lab.best_stump.check(best_stump)

# %% [markdown]
# ## Step 3. The vote weight and the new example weights
#
# A stump with the weighted error $\varepsilon$ has the **vote weight**
#
# $$\alpha = \frac{1}{2} \ln \frac{1 - \varepsilon}{\varepsilon} .$$
#
# Then the weight of each mistake is divided by $2\varepsilon$, and every other weight is divided by
# $2(1 - \varepsilon)$. The new example weights add up to 1 again. In numpy, $\ln$ is `np.log`.


# %%
def update(w, wrong):
    """Return the pair (alpha, new_w), where new_w is a new array. Do not change w.

    `wrong` is an array with True for each mistake. You may assume that 0 < ε < 1/2.

    >>> alpha, new_w = update(np.full(5, 0.2), np.array([False, False, False, False, True]))
    >>> print(round(alpha, 4), new_w)
    0.6931 [0.125 0.125 0.125 0.125 0.5  ]
    """
    ...


lab.update.check(update)

# %% [markdown]
# ## Step 4. Run AdaBoost
#
# Every example weight starts at $1/N$. In each round:
#
# 1. Choose the best stump for the current example weights, and find its mistakes.
# 2. If it makes no mistakes, this stump decides alone. Return a list with only this round, and use $\alpha = 1$.
# 3. If its $\varepsilon$ is $1/2$, it is no better than guessing. Stop, without adding this round. Because of rounding,
#    test `eps > 0.5 - 1e-9`.
# 4. Otherwise, find $\alpha$, add the round to the list, and continue with the new example weights.


# %%
def adaboost(X, y, T):
    """Run at most T rounds. Return a list with a tuple (w, stump, alpha) for each round.

    w has the example weights at the start of that round, which were used to choose the stump.

    >>> for w, stump, alpha in adaboost(X, y, 2):
    ...     print(w, stump, round(alpha, 4))
    [0.2 0.2 0.2 0.2 0.2] (0, 2.5, 1, -1) 0.6931
    [0.125 0.125 0.125 0.125 0.5  ] (0, 0.0, 1, 1) 0.5493
    """
    ...


lab.adaboost.check(adaboost)

# %% [markdown]
# **Watch your code run.** This is the figure from lecture 21, on its ten products. The upper half uses your
# `adaboost`, and the lower half uses `mlcore`. If the two differ, the figure opens at the first round where they do.
#
# When your function is right, put a bug in it on purpose: keep the old example weights in every round. Look at which
# stumps are chosen, and then remove the bug.

# %%
lab.watch_adaboost(adaboost)

# %% [markdown]
# ## Step 5. The classifier
#
# The **score** of an input is the sum of the stumps' answers, each multiplied by its vote weight:
#
# $$F(\mathbf{x}) = \sum_{t} \alpha_t h_t(\mathbf{x}) .$$
#
# As in lab 1, define `g` inside `learn`, and end with `return g`.


# %%
def learn(X, y, T=20):
    """Run AdaBoost for at most T rounds. Return the function g.

    g(X_new) returns an array with +1 for each row whose score is above 0, and -1 for the others.
    If there are no rounds, every score is 0.

    >>> g = learn(X, y, 3)
    >>> g(np.array([[0.0], [3.5], [9.0]]))
    array([ 1, -1,  1])
    """
    ...


lab.learn.check(learn)

# %% [markdown]
# ## Step 6. A regression stump
#
# Gradient boosting has no example weights. It fits each stump to numbers $r_n$, which will be the residuals. For
# a given split, `left` is the mean of $r_n$ on the left side, and `right` is the mean on the right side. The best
# split has the smallest sum of squared errors:
#
# $$\sum_{n=1}^{N} (r_n - h(\mathbf{x}_n))^2 .$$
#
# Try only the splits in `all_splits(X)`, with no constant stumps. Treat ties as in step 2, with `1e-9`.


# %%
def regression_stump(X, r):
    """Return the stump with the smallest sum of squared errors. In a tie, the earliest.

    You may assume that X has at least one split.

    >>> print(*regression_stump(X, np.array([-4, -4, 2, 3, 4])))
    0 2.5 -4.0 3.0
    """
    ...


lab.regression_stump.check(regression_stump)

# %% [markdown]
# ## Step 7. Run gradient boosting
#
# Every prediction $\hat{y}_n$ starts at $\bar{y}$, the mean of the targets. In each round:
#
# 1. Find the residuals, $r_n = y_n - \hat{y}_n$.
# 2. Fit a regression stump $h$ to the residuals.
# 3. Replace each $\hat{y}_n$ by $\hat{y}_n + \eta h(\mathbf{x}_n)$, where $\eta$ is the learning rate.


# %%
def gradient_boost(X, y, T, eta):
    """Run exactly T rounds. Return the list of the stumps, not multiplied by eta.

    >>> for stump in gradient_boost(X, fees, 2, 0.75):
    ...     print(np.round(stump, 3))
    [ 0.     2.5   -4.     2.667]
    [ 0.     3.5   -1.333  2.   ]
    """
    ...


lab.gradient_boost.check(gradient_boost)

# %% [markdown]
# **Watch your code run.** This is the figure from lecture 22. On the left is the mean plus $\eta$ times the stumps so
# far. On the right are the residuals of that sum, and the next stump. A correct stump is at the mean of the
# residuals on each side. The figure calls each stump a tree.
#
# Try a bug here too: leave `eta` out of your update. The first stump stays the same. What happens to the later ones?
# Remove the bug afterwards.

# %%
lab.watch_gradient_boosting(gradient_boost)

# %% [markdown]
# ## Step 8. The regression learner
#
# The final hypothesis is
#
# $$g(\mathbf{x}) = \bar{y} + \eta \sum_{t=1}^{T} h_t(\mathbf{x}) .$$


# %%
def learn_regression(X, y, T=20, eta=0.3):
    """Run gradient boosting. Return the function g, which gives an array with a number for each row.

    >>> g = learn_regression(X, fees, 2, 0.75)
    >>> g(np.array([[0.0], [3.0], [9.0]]))
    array([1. , 6. , 8.5])
    """
    ...


lab.learn_regression.check(learn_regression)

# %% [markdown]
# ## An experiment on penguins
#
# The data are real measurements of Adelie penguins (label $-1$) and Chinstrap penguins (label $+1$). The two features
# are the length and the depth of the bill. We round them to whole millimetres, so that there are few splits to try.
#
# **Measure.** We use 5-fold cross-validation, from [lecture 15](../15_validation.ipynb). `partial(learn, T=1)` is your
# `learn` with `T` set to 1. AdaBoost predicts the species.

# %%
bills, species, mass = lab.penguins()

if lab.learn.passes(learn):
    for T in [1, 20]:
        errors = mlcore.cross_validate(partial(learn, T=T), bills, species, folds=5)
        print(f"T = {T}: the fraction of mistakes is {errors.mean():.3f}")

# %% [markdown]
# Gradient boosting predicts the body mass. With $T = 0$, it always predicts the mean. The RMSE is the square root of the
# mean squared error, so its unit is grams.

# %%
if lab.learn_regression.passes(learn_regression):
    for T in [0, 1, 20]:
        learner = partial(learn_regression, T=T)
        errors = mlcore.cross_validate(learner, bills, mass, folds=5, task="regression")
        print(f"T = {T}: the RMSE is {np.sqrt(errors.mean()):.0f} g")

# %% [markdown]
# **Predict, then break an assumption.** So far we have assumed that every label is correct.

# %%
lab.prediction

# %%
flipped = np.arange(len(species)) % 10 == 0
noisy = np.where(flipped, -species, species)

if lab.adaboost.passes(adaboost):
    rounds = adaboost(bills, noisy, 20)
    for t in [1, 2, 5, 20]:
        w, stump, alpha = rounds[t - 1]
        print(f"Round {t}: the wrong labels have {np.sum(w * flipped):.0%} of the weight")

# %% [markdown]
# **Explain why.** Why do the penguins with wrong labels get this much weight? What does that mean for the stumps of the
# later rounds? Write three or four sentences.

# %%
lab.why_this_result.check("""
...
""")

# %% [markdown]
# **Credits.** AdaBoost is Freund and Schapire's, and gradient boosting is Friedman's. The penguins were measured by
# Kristen Gorman at Palmer Station, and published by Horst, Hill and Gorman.
#
# [Contents](../00_start_here.ipynb)
