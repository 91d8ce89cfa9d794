# %% [markdown]
# # 19. Thresholds and regression trees: numbers in and out
#
# So far our trees have dealt in words: high or low, spam or ham. Real tables are full of numbers.
# Two small changes let a tree ask about a number, and predict one.
#
# By the end you will be able to:
#
# - find the best threshold on a number feature, and let it compete with the others;
# - grow a regression tree by weighted variance;
# - choose a tree's depth by validation, and say what a tree does beyond its data.
#
# It builds on [lecture 17](17_entropy_and_gain.ipynb), [lecture 18](18_decision_trees.ipynb) and
# the validation of [lecture 15](15_validation.ipynb). Here too, $t$ is the target and $d$ a feature.

# %%
from functools import partial

import numpy as np

import mlcore
from widgets import data_table, own_table, show_source, table
from widgets.explorers import thresholds_and_regression_trees as explore
from widgets.practice import thresholds_and_regression_trees as practice
from widgets.practice.drills import thresholds_and_regression_trees as drills
from widgets.tree_plots import tree_picture
from widgets.worked import thresholds_and_regression_trees as worked

# %% [markdown]
# ## Where would you draw the line?
#
# These are the seven sites again, with the elevation measured in feet. You may ask one question of
# the form "is the elevation at most this much?". Which number do you choose? The median, 3,000,
# would divide the sites most evenly.

# %%
sites = mlcore.datasets.vegetation_continuous()
data_table(sites)

# %% [markdown]
# We cannot give every elevation its own branch. That would be the ID column of the last lecture:
# a perfect gain, and no answer for a site at 3,901 feet. Instead we choose a **threshold**, which
# turns this **continuous** feature into a true-or-false one, and score that by its gain.
#
# There are infinitely many thresholds, but all those in the gap between two neighbouring values
# divide the rows in the same way. So one candidate for each gap is enough, and we take its midpoint.
# We can skip some even of those. Fayyad and Irani proved that a cut inside a run of one class is
# never needed: sliding it to one end of the run or the other does at least as well. That gives the
# recipe.
#
# 1. Sort the rows by the feature.
# 2. Take the midpoint of each pair of neighbours whose classes differ.
# 3. Find the gain of each candidate, and keep the highest.

# %%
worked.threshold_working(sites)

# %% [markdown]
# The winner, 4,175, cuts off the two conifers and nothing else. In this workbook a value equal to
# the threshold goes left, with the lower values. Kelleher writes the test as "at least 4,175",
# which differs only for a site exactly on it.
#
# Winning among thresholds is not enough. The new true-or-false feature must now **compete with the
# other features** for the node, like any of them. Step through all six gaps. Does a cut beside the
# median come close to the best? Then look at the rows below the best cut.

# %%
explore.threshold_scan()

# %% [markdown]
# The two cuts beside the median gain 0.59, against 0.86 for the best. An even split is the ideal
# when you are hunting for one row, but we are hunting for the *class*, and the median never looks
# at it. The cut at 4,175 also beats slope (0.58) and the stream (0.31), so it becomes the root.
#
# Above it the rows are pure. Below it the scan starts again, and the best cut is now 2,250. That
# ties exactly with the stream, at 0.42, and the earlier column wins. Then elevation comes back.
# Unlike a text feature, **a number can be asked about again** on the same path, at a new threshold.

# %%
tree_picture(mlcore.decision_tree(sites.X, sites.y, names=sites.names))

# %% [markdown]
# Step 2 needs care when values repeat. Take the values 1, 1, 2, 2 with classes A, B, B, B. The only
# change of class lies between the two 1s, where no cut can go, and yet the cut at 1.5 has a gain.
# Skip a gap only if all the rows at both of its ends have one and the same class. The library
# simply tries every gap. After one sort, running totals of the classes give all the gains in a
# single pass.
#
# That is the job of `scan` below. `terms` has a line for each class and a column for each row of the
# data: 1 if the row is in that class, and otherwise 0. For A, B, B, B the two lines are 1, 0, 0, 0 and
# 0, 1, 1, 1. Their running totals (`cumsum`) are 1, 1, 1, 1 and 0, 1, 2, 3, which are the class counts
# on the left of each cut. `criterion.measure` turns counts into a size and an entropy, and `gain` is
# the function of lecture 17. An index such as `[..., -1:]` acts along each line, so this one takes the
# last entry of every line. `gain_curve` calls `scan` for one feature.

# %%
show_source(mlcore.trees.thresholds.scan)

# %%
curve = mlcore.gain_curve([1, 1, 2, 2], ["A", "B", "B", "B"])
print("thresholds:", curve.thresholds, "gains:", curve.gains.round(4))

# %% [markdown]
# ## Predicting a number
#
# A city rents out bicycles, and wants to forecast each day's demand. Which tells you more about
# the rentals: the season, or whether it is a work day?

# %%
bikes = mlcore.datasets.bike_rentals()
data_table(bikes)

# %% [markdown]
# Entropy is no use here. It would see twelve different classes, and think 800 as unlike 826 as it
# is unlike 6,200. A **regression tree** needs a new kind of leaf and a new impurity, and the squared
# error of [lecture 9](09_linear_regression.ipynb) supplies both.
#
# Suppose that a leaf holds $n$ targets with mean $\bar t$, and predicts $c$. The deviations from
# the mean add up to 0, so the cross term vanishes when we expand the square:
#
# $$\sum_{i=1}^{n} (t_i - c)^2 = \sum_{i=1}^{n} (t_i - \bar t)^2 + n (\bar t - c)^2 .$$
#
# The best prediction is therefore the **mean**. The error that remains is the spread about it,
# which we measure by the **variance**
#
# $$\mathrm{var}(t, \mathcal{D}) = \frac{\sum_{i=1}^{n} (t_i - \bar t)^2}{n - 1} .$$
#
# Put this in place of entropy, and the rest of ID3 stands. Each node takes the feature that leaves
# the lowest **weighted variance**:
#
# $$d_{\mathrm{best}} = \arg\min_d \sum_{l \in \mathrm{levels}(d)} \frac{\lvert \mathcal{D}_{d=l} \rvert}{\lvert \mathcal{D} \rvert} \mathrm{var}(t, \mathcal{D}_{d=l}) .$$
#
# In the picture, each grey line is a deviation. Which split will shorten the long ones most?

# %%
explore.rental_variance()

# %% [markdown]
# The season does: winter and autumn become very tight, although spring and summer stay spread out.
# Here is the arithmetic at the root. Each squared number is one day's distance from its part's mean.

# %%
worked.regression_working(bikes, max_depth=1)

# %% [markdown]
# The divisor $n - 1$ is Kelleher's, and it has two quirks. For a part with one row it gives $0/0$,
# which we take as 0. And a split can *raise* the weighted variance: the targets 0, 1, 0, 1 have
# $1/3$, but two parts that each hold 0, 1 have $1/2$. Dividing by $n$ has neither quirk, and makes
# the weighted variance exactly the $E_{\mathrm{in}}$ of the split. Most libraries do that, and so
# does ours with `ddof=0`. The season wins either way, but in an exam check which is wanted.
#
# In code, a regression tree is the same `id3` with two changes. `majority_or_mean` gives the mean, and
# `criterion.measure` gives the variance. The `terms` of a row are now $1$, $t$ and $t^2$, so their totals
# are $n$, $\sum t$ and $\sum t^2$. That is enough, because putting $c = 0$ in the identity above gives
# $\sum (t_i - \bar t)^2 = \sum t_i^2 - n \bar t^2$.

# %%
show_source(mlcore.trees.impurity.variance_of_sums)

# %% [markdown]
# Inside each season only the work day is left to ask about. Step through the tree. What will it
# predict for a work day in summer?

# %%
explore.regression_steps()

# %% [markdown]
# It predicts 6,000, the mean of 5,800 and 6,200. Notice that four of the eight leaves rest on a
# single day. Numbers are seldom exactly equal, so a regression tree keeps splitting until it has
# nothing left to ask. We must stop it ourselves, with a limit on depth (`max_depth`) or on the
# smallest leaf (`min_leaf`). Stopping early like this, or cutting branches off afterwards, is
# called **pruning**.
#
# ## How deep?
#
# Now use both ideas: a number in and a number out. The tree is then a **step function**, with one
# flat piece for each leaf, and at most $2^k$ pieces at depth $k$. Below, 60 noisy points come from
# a rising curve, with noise of standard deviation $\sigma$, and the tree's variances divide by $n$.
# Predict two things before you move the depth.
# What will the error on new points do? And what will the tree say in the grey region?

# %%
explore.depth_and_error()

# %% [markdown]
# This is the picture of [lecture 13](13_overfitting.ipynb), with **depth as the model's
# complexity** in place of a polynomial's degree. $E_{\mathrm{in}}$ never rises. With heavy noise
# $E_{\mathrm{out}}$ falls and then climbs towards $2\sigma^2$, because a leaf of one row passes on
# that row's noise, and the new point brings its own. With no noise, depth does no harm here.
#
# In the grey region the curve moves on and the tree stays flat, at every depth. Each prediction is a
# mean of training targets, so it can never leave their range. **Trees do not extrapolate.**
#
# ## A tree on real penguins
#
# With two number features, each question cuts a rectangle in two, parallel to an axis. Here are
# three species from the Palmer Archipelago, with a third of the birds held out. How deep do
# you expect the tree to need to be?

# %%
explore.penguin_tree()

# %% [markdown]
# A depth of two does most of the work. (Two neighbouring leaves may name the same species: the
# split made them purer without changing a majority.) Deeper trees draw slivers round single birds,
# which takes the training error to almost nothing and leaves the held-out error about where it was.
# Press **New split** a few times: the large regions stay, and the slivers jump about.
# [Lecture 20](20_bagging_and_forests.ipynb) turns that instability to good use.
#
# To choose the depth, do as in [lecture 15](15_validation.ipynb): cross-validate each candidate,
# take the best, and train it again on all the rows. This time the tree may use every column.

# %%
penguins = mlcore.datasets.penguins().complete()
learners = {
    k: partial(mlcore.decision_tree, max_depth=k, names=penguins.names) for k in range(1, 7)
}
choice = mlcore.select_model(learners, penguins.X, penguins.y, folds=5, error=mlcore.zero_one_error)
table(["depth", *choice.errors], [["cross-validation error", *choice.errors.values()]])

# %%
tree_picture(choice.g)

# %% [markdown]
# With every column to use, validation picks depth 4, though depths 3 to 6 are within a few birds of
# each other.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. A threshold.** Customers aged 25, 31 and 58 bought a product, and those aged 18, 22 and 40
# did not. Which midpoint between two ages is the threshold of highest gain?

# %%
threshold = ...
practice.best_age.check(threshold)

# %% [markdown]
# **2. A weighted variance.** A split puts the targets 2, 4 and 6 in one part, and 10 and 14 in the
# other. What is its weighted variance, with the divisor $n - 1$?

# %%
weighted = ...
practice.weighted_variance.check(weighted)

# %% [markdown]
# **3. Write the scan.** Return the midpoint of highest gain. You may call
# `mlcore.information_gain(feature, labels)`. The last line gives a tie to the lower threshold.


# %%
def my_threshold(x, y):
    values = np.unique(x)  # sorted, without repeats
    midpoints = ...
    gains = [... for cut in midpoints]
    return midpoints[np.argmax(np.round(gains, 9))]


practice.write_threshold.check(my_threshold)

# %% [markdown]
# ## Concept questions
#
# Click the answer that you believe, and read the reason.

# %%
practice.questions

# %% [markdown]
# ## Drill
#
# Work on paper, fill in the steps and press **Check**. **New problem** never runs out.

# %%
drills.threshold_drill()

# %%
drills.variance_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how
# the table was read: check it before you trust the working. After each change, run this cell and the
# cells below it again. The last column is the target. A row with `?` as its target is a query, and is
# not used for training.
#
# The scan takes the first numeric column. To scan another, choose and order the columns, as in
# `mine.pick("age", "job")`.
# For the whole tree, paste the table into [lecture 18](18_decision_trees.ipynb).

# %%
mine = own_table("""
temperature, windy, played
8, yes, no
12, no, no
17, no, yes
21, yes, yes
24, no, yes
31, no, no
""")
worked.threshold_working(mine)

# %%
explore.threshold_scan(mine)

# %% [markdown]
# For a regression tree, the target must be a number. Leave out `max_depth` to grow it in full, and
# add `ddof=0` to have the working divide by $n$.

# %%
flats = own_table("""
area, lift, rent
20, no, 8
25, yes, 11
30, no, 10
55, no, 17
60, yes, 23
70, yes, 25
""")
worked.regression_working(flats, max_depth=1)

# %%
explore.regression_steps(flats)

# %% [markdown]
# ## Recap
#
# To ask about a number, sort the rows, score the midpoints, and let the best compete with the other
# features. To predict a number, put means in the leaves and minimise the weighted variance. Either
# way the tree is flat on each of its regions, and its depth is a complexity to choose by validation.
#
# **Common slips**
#
# - Cutting at the median or the mean, or listing candidates before sorting.
# - Taking the best threshold as the node's question without comparing it with the other features.
# - Dropping a number feature once it has been used.
# - Skipping a gap beside repeated values of mixed class.
# - Choosing the *highest* weighted variance, out of habit from the gain.
# - Mixing the divisors $n$ and $n - 1$ in one calculation.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | continuous feature | 連續型特徵 | A feature whose values are numbers on a scale |
# | threshold | 門檻值 | The number at which such a feature is cut in two |
# | regression tree | 迴歸樹 | A tree whose leaves predict means |
# | weighted variance | 加權變異數 | The parts' variances, averaged by their sizes |
# | pruning | 剪枝 | Keeping a tree small, so that it does not overfit |
# | step function | 階梯函數 | A function made of flat pieces |
# | extrapolation | 外插 | Predicting beyond the range of the data |
#
# **Credits.** The sites and the bicycles follow chapter 4 of Kelleher, Mac Namee and D'Arcy's
# *Fundamentals of Machine Learning for Predictive Data Analytics*. The penguins were measured by
# Gorman and the Palmer Station programme, and published by Horst, Hill and Gorman (CC0).
#
# [← 18. Decision trees](18_decision_trees.ipynb) · [Contents](00_start_here.ipynb) · [20. Bagging and random forests →](20_bagging_and_forests.ipynb)
