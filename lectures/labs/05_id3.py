# %% [markdown]
# # Lab 5. From entropy to a whole ID3 tree
#
# In this lab you write the ID3 algorithm, in seven small functions. You watch it grow a tree beside
# `mlcore`'s version, and then you use it to tell three species of penguin apart. It takes about two hours,
# and it needs [lecture 17](../17_entropy_and_gain.ipynb) and [lecture 18](../18_decision_trees.ipynb).
#
# Write each body in place of `...`, with only Python, numpy and your own earlier functions, as in
# [lab 1](01_pla_and_pocket.ipynb). If you are stuck, borrow that step: for example, put
# `entropy = lab.entropy.borrow()` on the line above the check.

# %%
import numpy as np

import mlcore
from widgets.labs import id3 as lab

# %% [markdown]
# The examples in the docstrings use the seven sites of lecture 18. Column 0 of `X` is the stream, column 1 is
# the slope and column 2 is the elevation. In this lab every feature is categorical. `X`, `y` and the columns
# are always numpy arrays of strings, with at least one row.

# %%
X = np.array(
    [
        ["false", "steep", "high"],
        ["true", "moderate", "low"],
        ["true", "steep", "medium"],
        ["false", "steep", "medium"],
        ["false", "flat", "high"],
        ["true", "steep", "highest"],
        ["true", "steep", "high"],
    ]
)
y = np.array(["chaparral", "riparian", "riparian", "chaparral", "conifer", "conifer", "chaparral"])

# %% [markdown]
# ## Step 1. Entropy
#
# If class $k$ has the proportion $p_k$ of the labels, the entropy is
#
# $$H = -\sum_k p_k \log_2 p_k .$$
#
# `np.unique(y)` gives the different values in `y`. `np.unique(y, return_counts=True)` also gives their counts.
# The example rounds the result only to show it. Do not round inside your function.


# %%
def entropy(y):
    """Return the entropy of the labels y, in bits. There can be any number of classes.

    >>> round(entropy(y), 4)
    1.5567
    """
    ...


lab.entropy.check(entropy)

# %% [markdown]
# ## Step 2. Information gain
#
# A feature divides the $N$ rows into parts, with one part for each level $l$. If that part has $n_l$ rows, and
# its labels have the entropy $H_l$, then
#
# $$\mathrm{rem} = \sum_l \frac{n_l}{N} H_l, \qquad \mathrm{IG} = H - \mathrm{rem} .$$
#
# In numpy, `column == "high"` is an array with `True` or `False` for each row. It is called a **mask**.
# `y[mask]` and `X[mask]` keep the rows where the mask is `True`.


# %%
def gain(column, y):
    """Return the information gain of one feature. `column` has its level in each row.

    >>> round(gain(X[:, 2], y), 4)
    0.8774
    """
    ...


lab.gain.check(gain)

# %% [markdown]
# ## Step 3. Choose the feature
#
# A column that has the same level in every row cannot divide the rows, so ID3 must not choose it. This rule
# also prevents ID3 from using a feature twice on one path.


# %%
def best_feature(X, y):
    """Among the columns with at least two levels, return the number of the one with the highest gain.

    Return it even if its gain is 0. In a tie, return any of the tied columns.
    If no column has two levels, return None.

    >>> best_feature(X, y)
    2
    """
    ...


lab.best_feature.check(best_feature)

# %% [markdown]
# ## Step 4. The majority class
#
# Every node will store the majority class of its rows.


# %%
def majority(y):
    """Return the most common label in y. In a tie, return any of the tied labels.

    >>> print(majority(y))
    chaparral
    """
    ...


lab.majority.check(majority)

# %% [markdown]
# ## Step 5. Grow the tree
#
# We store each node as a dictionary. A leaf has one key, and an interior node has three.
#
# | Key | Value | Which nodes have it |
# |---|---|---|
# | `"answer"` | The majority class of the node's rows | All |
# | `"feature"` | The number of the column that the node asks about | Interior nodes |
# | `"branches"` | A dictionary from each level to the child node | Interior nodes |
#
# Make a branch only for the levels that occur in the node's rows. Step 6 deals with the other levels. (Your
# tree may print `np.str_('flat')` where the example has `'flat'`. They are equal.)
#
# The function is **recursive**: it calls itself, on the rows of each branch. A recursive function needs a case
# in which it returns without calling itself. This example counts the leaves of a tree:
#
# ```python
# def count_leaves(tree):
#     if "feature" not in tree:
#         return 1
#     return sum(count_leaves(child) for child in tree["branches"].values())
# ```


# %%
def grow(X, y):
    """Run ID3, and return the root node.

    Return a leaf if all the labels are equal, or if no column has two levels. Otherwise split on
    the best feature. Feature numbers always refer to the columns of the original X.

    >>> grow(X[:1], y[:1])
    {'answer': 'chaparral'}
    >>> grow(X[[0, 4, 6]], y[[0, 4, 6]])
    {'answer': 'chaparral', 'feature': 1,
     'branches': {'flat': {'answer': 'conifer'}, 'steep': {'answer': 'chaparral'}}}
    """
    ...


lab.grow.check(grow)

# %% [markdown]
# **Watch your code run.** This is the figure from lecture 18, twice. The upper half shows the tree from your
# `grow`, and the lower half shows the tree from `mlcore`. In both halves, the bars show the correct gains. A
# level for which you made no branch is drawn as an empty branch. If the two trees differ, the figure opens at
# the first node where they do. Run the cell again after each change to your functions.
#
# When your function is right, put a bug in it on purpose: for example, make `best_feature` choose the lowest
# gain. Move to the last node, and compare the sizes of the two trees. Then remove the bug.

# %%
lab.watch_id3(grow)

# %% [markdown]
# ## Step 6. Predict one query
#
# Start at the root, and follow the branch that matches the query. If the query's level has no branch at a node,
# stop there and use that node's answer. This gives the same prediction as the empty branch of lecture 18.


# %%
def predict_one(tree, x):
    """Return the tree's label for the query x, which is one row of levels.

    >>> predict_one(grow(X, y), np.array(["true", "steep", "medium"]))
    'riparian'
    >>> predict_one(grow(X, y), np.array(["true", "moderate", "high"]))
    'chaparral'
    """
    ...


lab.predict_one.check(predict_one)

# %% [markdown]
# ## Step 7. The whole learner
#
# A learner takes training data and returns a function $g$. Define `g` inside `learn`, so that it can use the
# tree, and end with `return g`. Step 6 of [lab 1](01_pla_and_pocket.ipynb) has an example of this.


# %%
def learn(X, y):
    """Grow a tree by ID3. Return the function g.

    g(X_new) returns an array with the tree's label for each row of X_new.

    >>> g = learn(X, y)
    >>> print(g(np.array([["true", "steep", "low"], ["false", "flat", "high"]])))
    ['riparian' 'conifer']
    """
    ...


lab.learn.check(learn)

# %% [markdown]
# ## An experiment on penguins
#
# The data are real penguins of three species. The four features are the bill length, the bill depth, the flipper
# length and the body mass. Your tree needs categorical features. So we call the lowest third of each feature's
# values *low*, the middle third *medium*, and the highest third *high*.
#
# **Measure.** The next cell finds the training error of your tree. It also finds the 10-fold cross-validation
# error ([lecture 15](../15_validation.ipynb)), which estimates the error on new penguins.

# %%
thirds, exact, species = lab.penguins()
print("The first of", len(species), "penguins:", thirds[0], species[0])


def report(features):
    training = np.mean(learn(features, species)(features) != species)
    validation = mlcore.cross_validate(learn, features, species).mean()
    print(f"Training error {training:.3f}, cross-validation error {validation:.3f}")


if lab.learn.passes(learn):
    report(thirds)

# %% [markdown]
# The training error is not 0, because some penguins of different species have the same four levels.
#
# **Predict, then break an assumption.** So far we have assumed that each feature has only a few levels.

# %%
lab.prediction

# %%
if lab.learn.passes(learn):
    print("The first penguin:", exact[0])
    report(exact)

# %% [markdown]
# **Explain why** each of the two errors changed as it did. What does your `predict_one` do with a bill length
# that was not in the training rows? Write three or four sentences.

# %%
lab.why_this_result.check("""
...
""")

# %% [markdown]
# **Credits.** The seven sites are from Kelleher, Mac Namee and D'Arcy. The penguins were measured by Kristen Gorman
# at Palmer Station, and published by Horst, Hill and Gorman.
#
# [Contents](../00_start_here.ipynb)
