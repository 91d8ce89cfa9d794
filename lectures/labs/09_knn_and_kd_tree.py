# %% [markdown]
# # Lab 9. k-NN and a k-d tree
#
# In this lab you write $k$ nearest neighbours twice. The first version measures the distance to every example. The
# second version uses a k-d tree to find the same neighbours with less work. It takes about two hours, and it needs
# [lecture 23](../23_nearest_neighbors.ipynb) and [lecture 26](../26_kd_trees.ipynb).
#
# Write each function's body in place of `...`, as [lab 1](01_pla_and_pocket.ipynb) explains. If you are stuck,
# borrow that step: for example, put `build_tree = lab.build_tree.borrow()` on the line above its check.

# %%
import numpy as np

import mlcore
from widgets.labs import knn_and_kd_tree as lab

# %% [markdown]
# The examples in the docstrings use these five points, and the query `q`. The rows are numbered from 0. It helps to
# draw the points on paper.

# %%
X = np.array([[1.0, 1.0], [2.0, 5.0], [4.0, 2.0], [5.0, 6.0], [7.0, 3.0]])
y = np.array(["no", "no", "yes", "yes", "yes"])
q = np.array([1.0, 2.0])

# %% [markdown]
# ## Step 1. The distance
#
# The Euclidean distance between two points with $d$ features is
#
# $$\lVert \mathbf{a} - \mathbf{b} \rVert = \sqrt{\sum_{i=1}^{d} (a_i - b_i)^2} .$$


# %%
def distance(a, b):
    """Return the Euclidean distance between the arrays a and b, which have the same length.

    >>> distance(np.array([1.0, 2.0]), np.array([4.0, 6.0]))
    5.0
    """
    ...


lab.distance.check(distance)

# %% [markdown]
# ## Step 2. Find the neighbours by brute force
#
# Measure the distance from the query to every row, and sort. Python sorts pairs by their first entries, and uses
# the second entries in a tie. So pairs of the form `(distance, row)` are sorted in the order that we need:
#
# ```python
# sorted([(3.0, 2), (1.0, 4), (3.0, 0)])  # [(1.0, 4), (3.0, 0), (3.0, 2)]
# ```


# %%
def nearest(X, q, k):
    """Return the numbers of the k rows of X that are nearest to q, nearest first.

    If two rows are equally far, the smaller row number comes first. k is at most len(X).

    >>> nearest(X, q, 3)
    [0, 2, 1]
    """
    ...


lab.nearest.check(nearest)

# %% [markdown]
# ## Step 3. Vote
#
# Each neighbour has one vote. If several labels have the most votes, the one with the nearest neighbour wins.
# The labels can be numbers or words, and there can be more than two classes.


# %%
def vote(labels):
    """Return the most common label in the list `labels`, which has the nearest neighbour first.

    If several labels are the most common, return the one of them that comes first in the list.

    >>> vote(["no", "yes", "yes"])
    'yes'
    >>> vote([7, 3, 5, 5, 3])
    3
    """
    ...


lab.vote.check(vote)

# %% [markdown]
# ## Step 4. The whole learner
#
# k-NN does no work in training. All the work is in `g`. As in lab 1, define `g` inside `learn`, and end with
# `return g`. Your `vote` needs a list, and `list(a)` makes a list from an array `a`.


# %%
def learn(X, y, k=3):
    """Return the function g. g(X_new) returns an array with the k-NN label for each row of X_new.

    >>> g = learn(X, y)
    >>> print(g(np.array([[1.0, 2.0], [6.0, 4.0]])))
    ['no' 'yes']
    """
    ...


lab.learn.check(learn)

# %% [markdown]
# **Watch your code run.** This is the figure of the athletes from lecture 23. In the upper half, your `nearest` chooses
# the neighbours, and your `learn` colours the background. The lower half uses `mlcore`. The background needs 8,100
# queries, so it can take a few seconds.
#
# When your functions are right, put a bug in `distance` on purpose: use only the first feature. Run the cell of
# step 1 and the cell below again, and look at the regions. Then remove the bug.

# %%
lab.watch_neighbours(nearest, learn)

# %% [markdown]
# ## Step 5. Build a k-d tree
#
# We store a node as a dictionary with four keys. `"row"` is the number of the row that the node keeps, and `"axis"` is
# the feature that it splits on. `"left"` and `"right"` are its children, which are nodes too. An empty branch is
# `None`. The root is at depth 0, and its children are at depth 1. To build a node from a list of rows:
#
# 1. If the list is empty, return `None`.
# 2. The axis is `depth % d`, where `d` is the number of features. A leaf has an axis too.
# 3. Sort the rows by their value on that axis. Put equal values in order of row number.
# 4. Keep the middle row. If the number of rows is even, keep the later of the two middle rows.
# 5. Build the left child from the rows before it, and the right child from the rows after it. Both are at `depth + 1`.
#
# In point 5, the function calls itself. This is called **recursion**. It ends because the lists become shorter.
#
# To sort by something other than the entries themselves, give `sorted` a `key`. For example,
# `sorted(rows, key=lambda n: (X[n, 0], n))` sorts row numbers by feature 0, and then by row number.


# %%
def build_tree(X, rows, depth):
    """Return the node that is built from the list `rows`, which has row numbers of X.

    >>> build_tree(X, [0, 1], 1)
    {'row': 1, 'axis': 1,
     'left': {'row': 0, 'axis': 0, 'left': None, 'right': None},
     'right': None}
    >>> root = build_tree(X, [0, 1, 2, 3, 4], 0)
    >>> root["row"], root["left"]["row"], root["right"]["row"]
    (2, 1, 3)
    """
    ...


lab.build_tree.check(build_tree)

# %% [markdown]
# **Watch your code run.** This figure from lecture 26 adds one split at a time. The upper half uses your `build_tree`.
# The figure numbers the rows from 1, as the lecture does. Try a bug: give the children `depth` in place of `depth + 1`,
# and look at the shape of the cells. Then remove the bug.

# %%
lab.watch_building(build_tree)

# %% [markdown]
# ## Step 6. The radius
#
# The search keeps a list, `seen`, with a pair `(distance, row)` for each point that it has measured. A new point
# matters only if it can be among the $k$ nearest. So the radius $r$ is the $k$-th smallest distance so far. Until $k$
# points have been measured, $r$ is infinite, which is `np.inf` in numpy.


# %%
def radius(seen, k):
    """Return the k-th smallest distance in `seen`, or np.inf if it has fewer than k pairs.

    Do not change the order of `seen`: use sorted(seen), not seen.sort().

    >>> radius([(3.0, 2), (1.0, 0), (5.0, 4)], 2)
    3.0
    >>> radius([(3.0, 2)], 2)
    inf
    """
    ...


lab.radius.check(radius)

# %% [markdown]
# ## Step 7. Search the tree
#
# Let $j$ be a node's axis. Its threshold $s$ is feature $j$ of the row that it keeps. If $q_j \le s$, the left child is
# the **near side**, and the right child is the **far side**. Otherwise the right child is the near side. At each node:
#
# 1. Search the near side.
# 2. Measure the distance to the node's own row, and add the pair to the end of `seen`.
# 3. Find $r$ from `seen` as it is now. If $\lvert q_j - s \rvert > r$, **prune** the far side, which means skip it.
#    Otherwise search the far side.


# %%
def search(X, node, q, k, seen):
    """Search this node and the nodes below it. The node can be None.

    Return a list with the pairs that were in `seen`, and then a pair (distance, row) for each
    point that this search measures, in the order of measuring. You may append to `seen`.

    >>> root = build_tree(X, [0, 1, 2, 3, 4], 0)
    >>> search(X, root, q, 1, [])
    [(1.0, 0), (3.1622776601683795, 1), (3.0, 2)]
    """
    ...


lab.search.check(search)

# %% [markdown]
# **Watch your code run.** This is the search from lecture 26. The upper half shows the points that your `search`
# measures. A branch in which it measures nothing is shown as pruned.
#
# Try a bug here too: always prune the far side. Then drag the star close to a splitting plane, and go to the last move.
# Find a query for which your search misses the nearest point. Then remove the bug.

# %%
lab.watch_search(search)

# %% [markdown]
# ## Step 8. The learner with a tree
#
# Build the tree once, outside `g`. For each query, search the tree, and let the $k$ nearest of the measured points
# vote. The predictions are the same as in step 4. So the check cannot see whether you use the tree, but the
# purpose of this step is to use it.


# %%
def learn_with_tree(X, y, k=3):
    """Return a function g that predicts as in step 4, but finds the neighbours with `search`.

    >>> g = learn_with_tree(X, y)
    >>> print(g(np.array([[1.0, 2.0], [6.0, 4.0]])))
    ['no' 'yes']
    """
    ...


lab.learn_with_tree.check(learn_with_tree)

# %% [markdown]
# ## An experiment on penguins and digits
#
# The data are real measurements of 342 penguins, of three species. The two features are the length and the depth of
# the bill, in millimetres.
#
# **Measure.** First we compare the errors of your two learners by cross-validation, from
# [lecture 15](../15_validation.ipynb).

# %%
bills, species = lab.penguins()

if lab.learn.passes(learn) and lab.learn_with_tree.passes(learn_with_tree):
    for name, learner in [("Brute force", learn), ("The tree", learn_with_tree)]:
        errors = mlcore.cross_validate(learner, bills, species)
        print(f"{name} has the error {errors.mean():.3f}")

# %% [markdown]
# Now we compare the work. Every tenth penguin is a query, and the others are in the tree. Brute force would measure all
# the points in the tree.


# %%
def report_work(points):
    queries = points[::10]
    rows = [n for n in range(len(points)) if n % 10 != 0]
    root = build_tree(points, rows, 0)
    searches = [search(points, root, query, 3, []) for query in queries]
    measured = np.mean([len(seen) for seen in searches])
    r = np.mean([sorted(seen)[2][0] for seen in searches])
    print(f"On average, a search measures {measured:.0f} of {len(rows)} points.")
    print(f"On average, it ends with r = {r:.1f}.")


if lab.build_tree.passes(build_tree) and lab.search.passes(search):
    report_work(bills)

# %% [markdown]
# **Predict, then break an assumption.** So far we have assumed that there are few features.

# %%
lab.prediction

# %%
if lab.build_tree.passes(build_tree) and lab.search.passes(search):
    report_work(lab.digits())

# %% [markdown]
# **Explain why.** Each pixel has a value from 0 to 16. Use this fact, the value of $r$ and the rule for pruning to explain
# the result. Does the search still find the correct neighbours? Write three or four sentences.

# %%
lab.why_this_result.check("""
...
""")

# %% [markdown]
# **Credits.** The k-d tree is Bentley's, and the athletes are Kelleher, Mac Namee and D'Arcy's. The penguins were measured
# by Kristen Gorman at Palmer Station, and published by Horst, Hill and Gorman. The digits were published by Alpaydin and
# Kaynak.
#
# [Contents](../00_start_here.ipynb)
