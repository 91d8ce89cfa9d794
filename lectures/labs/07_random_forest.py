# %% [markdown]
# # Lab 7. From bagging to a random forest
#
# In this lab you write bagging and the out-of-bag error. Then you grow random trees, combine them into a forest,
# and use it to read handwritten digits. It takes about two hours, and it needs
# [lecture 20](../20_bagging_and_forests.ipynb).
#
# Write each body in place of `...`, with only Python, numpy, your own earlier functions and the two functions
# that step 6 gives you, as in [lab 1](01_pla_and_pocket.ipynb). If you are stuck, borrow that step: for example,
# put `vote = lab.vote.borrow()` on the line above the check.

# %%
import numpy as np

import mlcore
from widgets.labkit.trees import best_split, predict
from widgets.labs import random_forest as lab

# %% [markdown]
# The examples in the docstrings use this made-up table of four rows, and three bootstrap samples of it. In this
# lab, the features are numeric and the labels are integers, which can be negative. Both come as numpy arrays.

# %%
X = np.array([[1, 5], [2, 5], [4, 5], [7, 5]])
y = np.array([0, 0, 1, 2])
samples = np.array([[0, 0, 1, 3], [1, 2, 2, 3], [0, 1, 1, 2]])
rng = np.random.default_rng(0)

# %% [markdown]
# ## Step 1. Bootstrap samples
#
# A bootstrap sample is $N$ row numbers, drawn with replacement. Each draw gives each row the probability $1/N$.
#
# `rng` is a **random number generator**. For example, `rng.integers(6, size=10)` draws ten integers from 0 to 5.
# Each call gives new numbers. Use the `rng` that your function is given, and do not make a new one inside it: two
# generators with the same seed give the same numbers.


# %%
def bootstrap_samples(N, T, rng):
    """Return an integer array with T rows. Each row is a bootstrap sample of the numbers 0 to N - 1.

    >>> bootstrap_samples(4, 3, rng).shape
    (3, 4)
    """
    ...


lab.bootstrap_samples.check(bootstrap_samples)

# %% [markdown]
# ## Step 2. The majority vote
#
# There can be more than two classes, so the winner is the label with the most votes.
# `np.unique(labels, return_counts=True)` gives the different labels in increasing order, and their counts.


# %%
def vote(labels):
    """Return the most common label. In a tie, return the smallest of the tied labels.

    >>> print(vote(np.array([5, 2, 5, 2, 1])))
    2
    """
    ...


lab.vote.check(vote)

# %% [markdown]
# ## Step 3. Bagging
#
# Bagging works with any base learner, so the learner is an argument. `model = learn_one(X, y)` trains one base
# model. That model is a function: `model(X_new)` returns an array with one label for each row of `X_new`. The
# example uses `lab.nearest_row`, a learner that predicts the label of the nearest training row.
#
# If `rows` is an array of row numbers, then `X[rows]` has those rows of `X`, with any repeats. Define `g` inside
# `bagging`, and end with `return g`. Step 6 of [lab 1](01_pla_and_pocket.ipynb) has an example of this.


# %%
def bagging(learn_one, X, y, samples):
    """Train one model on each sample. Return the function g.

    g(X_new) returns an array with the models' majority vote for each row of X_new.

    >>> g = bagging(lab.nearest_row, X, y, samples)
    >>> g(np.array([[4, 5], [9, 5]]))
    array([1, 2])
    """
    ...


lab.bagging.check(bagging)

# %% [markdown]
# ## Step 4. The out-of-bag error
#
# Row $n$ is out of bag for model $t$ if sample $t$ does not contain $n$. For each row, take the vote of only those
# models. A row that is in every sample has no voters, so leave it out of the calculation.
#
# In the example, row 1 is in every sample. Rows 0, 2 and 3 each have one voter, and two of the three are wrong.


# %%
def oob_error(predictions, samples, y):
    """Among the rows that have a voter, return the fraction whose out-of-bag vote is wrong.

    predictions[t, n] is the label that model t gives to training row n. Model t learned from
    samples[t]. You can assume that at least one row has a voter.

    >>> predictions = np.array([[0, 0, 0, 2], [0, 0, 1, 2], [0, 0, 1, 1]])
    >>> round(oob_error(predictions, samples, y), 4)
    0.6667
    """
    ...


lab.oob_error.check(oob_error)

# %% [markdown]
# **Watch your code run.** This is the figure from lecture 20, twice, with 25 trees. Both halves use `mlcore`'s
# trees. In the upper half, the *out of bag* curve comes from your `oob_error` and your `vote`. Run the cell again
# after each change to your functions.
#
# When your function is right, put a bug in it on purpose: let every model vote on every row. Move to the last
# step. Which other curve does yours follow now? Then remove the bug.

# %%
lab.watch_out_of_bag(oob_error)

# %% [markdown]
# ## Step 5. Draw the features
#
# A random forest lets each split choose among only $m$ features. Call a column *useful* if it has at least two
# different values in the node's rows. The other columns cannot divide the rows, so we do not draw them.
# `rng.permutation(a)` returns the entries of `a` in a random order.


# %%
def draw_features(X, m, rng):
    """Return the numbers of m useful columns of X, drawn at random without replacement.

    If fewer than m columns are useful, return all of those. Return a list or an array, in any order.

    >>> draw_features(X, 2, rng)
    array([0])
    """
    ...


lab.draw_features.check(draw_features)

# %% [markdown]
# ## Step 6. A random tree
#
# We store each node as a dictionary. A leaf has one key, and an interior node has five.
#
# | Key | Value | Which nodes have it |
# |---|---|---|
# | `"answer"` | The `vote` of the node's labels | All |
# | `"feature"` | The number of the column that the node asks about | Interior nodes |
# | `"threshold"` | The threshold on that column | Interior nodes |
# | `"left"` | The child node for values at or below the threshold | Interior nodes |
# | `"right"` | The child node for values above the threshold | Interior nodes |
#
# You are given two functions. ([Lab 6](06_thresholds_and_pruning.ipynb) builds similar ones.)
#
# - `best_split(X, y, features)` returns the pair (column number, threshold) that lowers the Gini index most. It
#   tries only the columns in the list `features`.
# - `predict(tree, X)` returns an array with the tree's answer for each row.

# %%
print(best_split(X, y, [0, 1]))
print(predict({"answer": 2}, X))

# %% [markdown]
# Your function is **recursive**: it calls itself, on the rows of each child. `left = X[:, j] <= threshold` has
# `True` or `False` for each row. `X[left]` keeps the rows with `True`, and `X[~left]` keeps the others.


# %%
def random_tree(X, y, m, rng):
    """Grow a full tree, and return its root. At every node, draw m features and use their best split.

    Return a leaf if all the labels are equal, or if no column is useful.

    >>> tree = random_tree(X, y, 1, rng)
    >>> tree["feature"], tree["threshold"]
    (0, 3.0)
    >>> predict(tree, X)
    array([0, 0, 1, 2])
    """
    ...


lab.random_tree.check(random_tree)

# %% [markdown]
# ## Step 7. The whole learner
#
# A random forest is bagging, with random trees as the base models. Your `bagging` needs a `learn_one` that takes
# only `X` and `y`, and returns a function. Define that `learn_one` inside `learn`, where it can use `m` and `rng`.


# %%
def learn(X, y, T=25, m=2, seed=0):
    """Grow T random trees, each on its own bootstrap sample. Return g, their majority vote.

    Make one generator, np.random.default_rng(seed), and use it for all the draws.

    >>> g = learn(X, y, T=101)
    >>> g(np.array([[0, 5], [9, 5]]))
    array([0, 2])
    """
    ...


lab.learn.check(learn)

# %% [markdown]
# ## An experiment on digits
#
# The data are real handwritten digits. Each image has $d = 64$ pixels, and each pixel is a feature.
#
# **Measure.** `mlcore.hold_out` trains your learner on the first 300 images, and finds its error on all the other
# images. With $m = 64$, every split can use every feature, so the forest is plain bagging. The usual choice for a
# forest is $m = \sqrt{d} = 8$.

# %%
images, digits = lab.digits()


def report(name, T, m):
    def learner(X, y):
        return learn(X, y, T, m)

    result = mlcore.hold_out(
        learner, images, digits, K=len(digits) - 300, shuffle=False, task="classification"
    )
    print(f"{name}: test error {result.error:.3f}")


if lab.learn.passes(learn):
    report("One tree, m = 64", 1, 64)
    report("One tree, m = 8", 1, 8)
    report("25 trees, m = 64", 25, 64)
    report("25 trees, m = 8", 25, 8)

# %% [markdown]
# One tree is usually worse with $m = 8$, because it often cannot ask the best question. But these trees are less
# correlated, so their vote is usually better. Your numbers depend on your random draws.
#
# The out-of-bag error should estimate the test error, with no test images. The next cell checks this.


# %%
def compare(X, y):
    rng = np.random.default_rng(0)
    samples = bootstrap_samples(len(y), 25, rng)
    trees = [random_tree(X[rows], y[rows], 8, rng) for rows in samples]
    out_of_bag = oob_error(np.array([predict(tree, X) for tree in trees]), samples, y)
    votes = np.array([predict(tree, images[300:]) for tree in trees])
    test = np.mean(np.array([vote(column) for column in votes.T]) != digits[300:])
    print(f"Out-of-bag error {out_of_bag:.3f}, test error {test:.3f}")


if lab.learn.passes(learn) and lab.oob_error.passes(oob_error):
    compare(images[:300], digits[:300])

# %% [markdown]
# Here the estimate is usually too high, and it can be twice the test error. Only about 37% of the 25 trees vote on
# each row, and a vote of 9 trees is worse than a vote of 25.
#
# **Predict, then break an assumption.** So far we have assumed that the rows are independent examples.

# %%
lab.prediction

# %%
if lab.learn.passes(learn) and lab.oob_error.passes(oob_error):
    three_times = np.repeat(np.arange(300), 3)
    compare(images[three_times], digits[three_times])

# %% [markdown]
# **Explain why.** Take a row that is out of bag for one tree. What has that tree probably learned from? Does the
# out-of-bag error still estimate the test error? Write three or four sentences.

# %%
lab.why_this_result.check("""
...
""")

# %% [markdown]
# **Credits.** The digits were published by Alpaydin and Kaynak. Bagging and random forests are due to Breiman.
#
# [Contents](../00_start_here.ipynb)
