# %% [markdown]
# # Lab 6. Thresholds, regression trees and pruning
#
# In this lab you write a regression tree for numeric features, and then you prune it. You watch both algorithms
# run beside `mlcore`'s versions, and you use them to predict the mass of a penguin. It takes about two hours,
# and it needs [lecture 19](../19_thresholds_and_regression_trees.ipynb) and
# [lecture 31](../31_pruning_trees.ipynb).
#
# Write each body in place of `...`, with only Python, numpy and your own earlier functions, as in
# [lab 1](01_pla_and_pocket.ipynb). If you are stuck, borrow that step: for example, put
# `midpoints = lab.midpoints.borrow()` on the line above the check.

# %%
from functools import partial

import numpy as np

import mlcore
from widgets.labs import thresholds_and_pruning as lab

# %% [markdown]
# The examples in the docstrings use five made-up days. Column 0 of `X` is the temperature, and column 1 is the
# wind speed. The target `y` is the number of bicycles that a shop rents out. In this lab, features and targets
# are always numpy arrays of numbers.

# %%
X = np.array([[10, 3], [14, 1], [20, 4], [24, 0], [30, 3]])
y = np.array([2, 4, 12, 20, 10])

# %% [markdown]
# ## Step 1. The candidate thresholds
#
# Every threshold between two neighbouring values makes the same two parts. So we try only the midpoint of each
# gap. `np.unique(x)` gives the different values of `x`, in increasing order.


# %%
def midpoints(x):
    """Return the midpoint of each gap between the different values of x, in increasing order.

    Return a list or an array. It is empty if all the values are equal.

    >>> midpoints(X[:, 1])
    array([0.5, 2. , 3.5])
    """
    ...


lab.midpoints.check(midpoints)

# %% [markdown]
# ## Step 2. Score one threshold
#
# The left part $L$ has the $n_L$ rows with $x \le$ the threshold. The right part $R$ has the other $n_R$ rows.
# The weighted variance is
#
# $$\frac{n_L}{n_L + n_R} \mathrm{var}(L) + \frac{n_R}{n_L + n_R} \mathrm{var}(R) .$$
#
# Here $\mathrm{var}$ is the variance of a part's *targets*. In this lab it divides by $n$, as `np.var` does, and
# not by the $n - 1$ of the hand calculations in lecture 19. The weighted variance is then the mean squared error
# (MSE) when each part predicts its mean.
#
# In numpy, `x <= 17` is an array with `True` or `False` for each row. It is called a **mask**. `y[mask]` keeps the
# rows where the mask is `True`, and `y[~mask]` keeps the others.


# %%
def weighted_variance(x, y, threshold):
    """Return the weighted variance of the targets y, when the column x is cut at the threshold.

    You can assume that each part has at least one row.

    >>> round(weighted_variance(X[:, 0], y, 17), 4)
    11.6
    """
    ...


lab.weighted_variance.check(weighted_variance)

# %% [markdown]
# ## Step 3. The best question
#
# Try every midpoint of every column.


# %%
def best_split(X, y):
    """Return the pair (column number, midpoint) with the lowest weighted variance.

    Return it even if it does not lower the variance. In a tie, return any of the tied pairs.
    If no column has two different values, return None.

    >>> best_split(X, y)
    (0, 17.0)
    """
    ...


lab.best_split.check(best_split)

# %% [markdown]
# ## Step 4. Grow the tree
#
# We store each node as a dictionary. A leaf has one key, and an interior node has five.
#
# | Key | Value | Which nodes have it |
# |---|---|---|
# | `"answer"` | The mean target of the node's training rows | All |
# | `"feature"` | The number of the column that the node asks about | Interior nodes |
# | `"threshold"` | The threshold on that column | Interior nodes |
# | `"left"` | The child node for values at or below the threshold | Interior nodes |
# | `"right"` | The child node for values above the threshold | Interior nodes |
#
# An interior node needs an answer too, because pruning may make it a leaf. (Your tree may print
# `np.float64(9.6)` where the example has `9.6`. They are equal.)
#
# The function is **recursive**: it calls itself, on the rows of each child. A recursive function needs a case in
# which it returns without calling itself. This example counts the leaves of a tree:
#
# ```python
# def count_leaves(tree):
#     if "feature" not in tree:
#         return 1
#     return count_leaves(tree["left"]) + count_leaves(tree["right"])
# ```


# %%
def grow(X, y, max_depth):
    """Return the root of a regression tree with at most `max_depth` questions on any path.

    Return a leaf if `max_depth` is 0, if all the targets are equal, or if there is no split.
    Otherwise use the best split.

    >>> grow(X, y, 1)
    {'answer': 9.6, 'feature': 0, 'threshold': 17.0,
     'left': {'answer': 3.0}, 'right': {'answer': 14.0}}
    """
    ...


lab.grow.check(grow)

# %% [markdown]
# **Watch your code run.** This is the figure from lecture 19, twice. The upper half uses your `grow`, and the lower
# half uses `mlcore`. Each half grows 12 trees with `max_depth=10`, and the slider cuts them at a smaller depth.
# Move the slider, and compare the steps on the left and the errors on the right. Run the cell again after each
# change to your functions.
#
# When your function is right, put a bug in it on purpose: for example, leave the two weights out of
# `weighted_variance`. Look at where the thresholds move, and then remove the bug.

# %%
lab.watch_depth(grow)

# %% [markdown]
# ## Step 5. Predict
#
# For each row, start at the root and follow the questions to a leaf.


# %%
def predict(tree, X):
    """Return an array with the tree's answer for each row of X. If X has no rows, it is empty.

    >>> predict(grow(X, y, 1), np.array([[17, 2], [25, 2]]))
    array([ 3., 14.])
    """
    ...


lab.predict.check(predict)

# %% [markdown]
# ## Step 6. Prune
#
# **Reduced-error pruning** works from the leaves up. With recursion, it has three steps at an interior node.
#
# 1. Prune each child, with the validation rows that reach that child.
# 2. On the validation rows that reach this node, find two sums of squared errors. The first is for a leaf with
#    this node's answer. The second is for the subtree, with its children already pruned.
# 3. If the leaf's sum is at most the subtree's sum, return the leaf. Otherwise return the subtree.
#
# If no validation row reaches a node, both sums are 0, and so the node becomes a leaf. Answers never change: they
# come from the training rows.


# %%
def prune(tree, X_val, y_val):
    """Return the tree after reduced-error pruning. A new leaf has only the key "answer".

    You may change the given tree, or build a new one.

    >>> prune(grow(X, y, 2), np.array([[10, 2], [25, 0]]), np.array([3, 15]))
    {'answer': 9.6, 'feature': 0, 'threshold': 17.0,
     'left': {'answer': 3.0}, 'right': {'answer': 14.0}}
    """
    ...


lab.prune.check(prune)

# %% [markdown]
# **Watch your code run.** This is the figure from lecture 31, twice. In the upper half, your `prune` is given
# `mlcore`'s full tree. That tree's answers are the labels $+1$ and $-1$, so each mistake has the squared error
# $2^2 = 4$. Your function therefore makes the same decisions as one that counts mistakes.
#
# Try a bug here too: keep the subtree in a tie. Compare the numbers of leaves in the caption, and then remove
# the bug.

# %%
lab.watch_pruning(prune)

# %% [markdown]
# ## Step 7. The whole learner
#
# A learner takes training data and returns a function $g$. Define `g` inside `learn`, so that it can use the
# tree, and end with `return g`. Step 6 of [lab 1](01_pla_and_pocket.ipynb) has an example of this. As in
# lecture 15, $K$ is the number of validation rows.


# %%
def learn(X, y, max_depth=20, K=0):
    """Grow a tree on all but the last K rows, and prune it with the last K rows. Return g.

    If K is 0, do not prune. g(X_new) returns an array with the tree's answer for each row.

    >>> g = learn(X, y, max_depth=1)
    >>> g(np.array([[12, 2], [28, 2]]))
    array([ 3., 14.])
    """
    ...


lab.learn.check(learn)

# %% [markdown]
# ## An experiment on penguins
#
# The data are real penguins, in a random order. The two features are the bill depth and the flipper length, in
# millimetres. The target is the body mass, in grams.
#
# **Measure.** The next cell compares four settings of your learner by 5-fold cross-validation
# ([lecture 15](../15_validation.ipynb)). It prints the square root of the MSE, which is in grams.
# `partial(learn, K=90)` is your `learn` with `K` set to 90. That is about a third of the rows that it is given.

# %%
features, mass = lab.penguins()


def report(name, learner, X, y):
    errors = mlcore.cross_validate(learner, X, y, folds=5, task="regression")
    print(f"{name}: {np.sqrt(errors.mean()):.0f} grams")


if lab.learn.passes(learn):
    report("One leaf", partial(learn, max_depth=0), features, mass)
    report("Depth 3", partial(learn, max_depth=3), features, mass)
    report("The full tree", learn, features, mass)
    report("The pruned tree", partial(learn, K=90), features, mass)

# %% [markdown]
# One leaf underfits, and the full tree overfits. The pruned tree is better than both, although it is grown on fewer
# rows. A good depth limit also works, but you must first find that depth.
#
# **Predict, then break an assumption.** So far we have assumed that the last $K$ rows are similar to the others.

# %%
lab.prediction

# %%
if lab.learn.passes(learn):
    order = np.argsort(mass, kind="stable")
    report("The pruned tree, on sorted rows", partial(learn, K=90), features[order], mass[order])

# %% [markdown]
# **Explain why** the error changed as it did. Which penguins is the tree grown on, and what can pruning change?
# How would you avoid the problem? Write three or four sentences.

# %%
lab.why_this_result.check("""
...
""")

# %% [markdown]
# **Credits.** The penguins were measured by Kristen Gorman at Palmer Station, and published by Horst, Hill and Gorman.
#
# [Contents](../00_start_here.ipynb)
