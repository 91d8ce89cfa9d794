# %% [markdown]
# # 19. Thresholds and regression trees: numbers in and out
#
# In lecture 18, an ecologist described each site's elevation by a word: low, medium, high or highest. Her
# map really gives a number. In this lecture you change ID3 so that it can ask about a number. Then you
# make a second change, so that it can predict a number.
#
# By the end you will be able to:
#
# - find the best threshold on a numeric feature, and compare it with the other features;
# - grow a regression tree by weighted variance;
# - choose a tree's depth by validation, and say what a tree predicts outside the range of its data.
#
# It builds on [lecture 17](17_entropy_and_gain.ipynb), [lecture 18](18_decision_trees.ipynb) and the
# validation of [lecture 15](15_validation.ipynb). Here too, $t$ is the target and $d$ is a feature.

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
# ## Splitting on a number
#
# Here are the seven sites again, with the elevation in feet. The elevation is now a **numeric feature**
# (other books say *continuous feature*).

# %%
sites = mlcore.datasets.vegetation_continuous()
data_table(sites)

# %% [markdown]
# We cannot give each elevation its own branch. That would be like the ID column of lecture 18: the gain
# would be perfect, but there would be no branch for a new site at 3,901 feet.
#
# Instead we choose a number, called a **threshold**, and ask "Is the elevation at most this number?". The
# answer is true or false. So the question makes two parts, and we can compute its gain as before.
#
# **An example.** Take the threshold 2,250. The three sites at or below it are 2 riparian and 1 chaparral,
# with entropy 0.9183. The four sites above it are 2 chaparral and 2 conifer, with entropy 1. The entropy
# of all seven is 1.5567. So the gain is
#
# $$1.5567 - \left(\frac{3}{7} \times 0.9183 + \frac{4}{7} \times 1\right) = 0.5917 .$$
#
# Which thresholds must we try? Every threshold between 1,500 and 3,000 makes the same two parts. So one
# **candidate** is enough for each gap between neighbouring values, and we take the gap's **midpoint**.
# Fayyad and Irani proved that we can also skip a gap between two rows of the same class: the highest
# gain always occurs at a gap where the class changes. This gives three steps.
#
# 1. Sort the rows by the feature.
# 2. Take the midpoint of each pair of neighbouring values whose classes differ.
# 3. Find the gain of each of these candidates, and keep the one with the highest gain.

# %%
worked.threshold_working(sites)

# %% [markdown]
# The best threshold is 4,175. It separates the two conifer sites from the rest. In this workbook, a value
# that equals the threshold goes to the left branch, with the lower values. Some books send it to the
# right.
#
# **Exercise 1. A threshold.** Customers aged 25, 31 and 58 bought a product. Customers aged 18, 22 and 40
# did not. Which midpoint between two ages is the threshold with the highest gain?

# %%
threshold = ...
practice.best_age.check(threshold)

# %% [markdown]
# Finding the best threshold does not yet choose the node's question. We must **compare its gain with the
# gains of the other features**.
#
# In the figure, the top panel shows the sites along the elevation axis, with one line for each class. The
# lower panel shows the gain of each threshold. The bars compare the present threshold with the other
# features. Move through all six thresholds. Then set *rows* to **at or below the best threshold**.

# %%
explore.threshold_scan()

# %% [markdown]
# The dotted line is the median, which is the middle value. The two thresholds next to it have gain 0.59,
# and the best has 0.86. The median makes parts of nearly equal size, but it does not use the classes.
# The slope has gain 0.58 and the stream has 0.31, so "elevation ≤ 4,175" becomes the root.
#
# Above 4,175 the rows are pure. For the other five rows, we find the best threshold again. It is 2,250,
# with gain 0.42. The stream has exactly the same gain, so we take the earlier column, which is the
# stream. One level lower, the tree uses the elevation again. Unlike a categorical feature, **a numeric
# feature can be used more than once on a path**, with different thresholds.

# %%
tree_picture(mlcore.decision_tree(sites.X, sites.y, names=sites.names))

# %% [markdown]
# Skipping gaps needs care when values repeat. Take the values 1, 1, 2, 2 with classes A, B, B, B. The class
# changes only between the two 1s, and no threshold can separate equal values. But the threshold 1.5 has a
# positive gain. So skip a gap only if *all* the rows at its two ends have the same class.
# `mlcore.gain_curve` simply tries every gap.

# %%
curve = mlcore.gain_curve([1, 1, 2, 2], ["A", "B", "B", "B"])
print("thresholds:", curve.thresholds, "gains:", curve.gains.round(4))

# %% [markdown]
# **Exercise 2. Write the search.** `x` holds the values of a feature, and `y` holds the classes. Return
# the midpoint with the highest gain. You may call `mlcore.information_gain(feature, labels)`, where
# `feature` can be an array of true and false. If gains tie, the last line takes the lower threshold.


# %%
def my_threshold(x, y):
    values = np.unique(x)  # sorted, without repeats
    midpoints = ...
    gains = [... for cut in midpoints]
    return midpoints[np.argmax(np.round(gains, 9))]


practice.write_threshold.check(my_threshold)

# %% [markdown]
# ## Predicting a number
#
# The second change is to the target. The sites have no numeric target, so we use a new table for the rest
# of the hand calculations. A city rents out bicycles, and wants to predict the number of rentals on each
# day.

# %%
bikes = mlcore.datasets.bike_rentals()
data_table(bikes)

# %% [markdown]
# A tree that predicts a number is a **regression tree**. Entropy does not suit it. Entropy would treat
# the twelve targets as twelve classes, and ignore that 800 is close to 826 and far from 6,200. So we need
# a new prediction for a leaf, and a new impurity. Both come from the squared error of
# [lecture 9](09_linear_regression.ipynb).
#
# **A leaf predicts the mean.** The three winter days have 800, 826 and 900 rentals, and their mean
# is 842. Subtracting the mean from each target gives its **deviation**: $-42$, $-16$ and $58$. If the
# leaf predicts 842, the sum of squared errors is $42^2 + 16^2 + 58^2 = 5384$. If it predicts 850, the sum
# is $50^2 + 24^2 + 50^2 = 5576$, which is larger.
#
# No prediction is better than the mean. Suppose that a leaf holds $n$ targets $t_1, \dots, t_n$ with mean
# $\bar t$, and predicts $c$. Write $t_i - c$ as $(t_i - \bar t) + (\bar t - c)$, square it, and add over
# the rows:
#
# $$\sum_{i=1}^{n} (t_i - c)^2 = \sum_{i=1}^{n} (t_i - \bar t)^2 + 2 (\bar t - c) \sum_{i=1}^{n} (t_i - \bar t) + n (\bar t - c)^2 .$$
#
# The deviations add up to 0, so the middle term is 0. The first term does not contain $c$. The last term
# is smallest when $c = \bar t$.
#
# **The impurity is the variance.** The **variance** measures how far the targets are from their mean:
#
# $$\mathrm{var}(t, \mathcal{D}) = \frac{\sum_{i=1}^{n} (t_i - \bar t)^2}{n - 1} .$$
#
# For winter it is $5384 / 2 = 2692$. For a part with one row, we take the variance to be 0.
#
# The rest of ID3 is unchanged. In place of the remainder we have the **weighted variance** of a split.
# Each node chooses the feature $d$ with the *lowest* weighted variance:
#
# $$\sum_{l \in \mathrm{levels}(d)} \frac{\lvert \mathcal{D}_{d=l} \rvert}{\lvert \mathcal{D} \rvert} \mathrm{var}(t, \mathcal{D}_{d=l}) .$$
#
# In the figure, each point is a day, each horizontal line is the mean of a part, and each grey line is a
# deviation. Try both features.

# %%
explore.rental_variance()

# %% [markdown]
# Splitting on the season makes the deviations very small in winter and autumn. Here is the working at the
# root. Each number that is squared is the size of one deviation.

# %%
worked.regression_working(bikes, max_depth=1)

# %% [markdown]
# The season has the lower weighted variance, so it becomes the root.
#
# The divisor $n - 1$ follows Kelleher's textbook. Most libraries divide by $n$, and `mlcore` does so with
# `ddof=0`. The weighted variance is then exactly the **mean squared error** (MSE) on the training rows
# after the split. Here both divisors choose the season. In an exam, check which divisor is wanted.
#
# <details><summary>Optional: with n − 1, a split can raise the variance</summary>
#
# The targets 0, 1, 0, 1 have variance $1/3$. Split them into two parts that each hold 0 and 1. Each part
# has variance $1/2$, so the weighted variance is $1/2$. With the divisor $n$ it is $1/4$ before and
# after, and no split can raise it.
#
# </details>
#
# **Exercise 3. A weighted variance.** A split puts the targets 2, 4 and 6 in one part, and 10 and 14 in
# the other. What is its weighted variance, with the divisor $n - 1$? Give an exact fraction, or three
# decimal places.

# %%
weighted = ...
practice.weighted_variance.check(weighted)

# %% [markdown]
# Inside each season, only the feature `work_day` is left. The next figure grows the whole tree, one node
# at a time. Press **Next**.

# %%
explore.regression_steps()

# %% [markdown]
# For a work day in summer, the tree predicts 6,000, which is the mean of 5,800 and 6,200. Four of the
# eight leaves hold only one day, so each of them simply repeats that day's number.
#
# Numeric targets are rarely equal, so a node is rarely pure. A regression tree therefore keeps splitting
# until no feature can divide the rows. We can stop it earlier with a limit on the depth (`max_depth`), or
# on the number of rows in a leaf (`min_leaf`). [Lecture 31](31_pruning_trees.ipynb) compares these limits
# with **pruning**, which removes branches after the tree is grown.
#
# ## Choosing the depth
#
# Now use both changes: the feature and the target are both numbers. There are no classes, so we cannot
# skip any gap. Try every midpoint, and keep the one with the lowest weighted variance.
#
# Each leaf predicts one number for an interval of $x$. So the tree is a **step function**, with at most
# $2^k$ flat pieces at depth $k$.
#
# In the next figure, 60 points with $x$ between 0 and 1 come from a rising curve. Noise with standard
# deviation $\sigma$ is added to each target. The left panel shows one tree, grown with the divisor $n$.
# The right panel shows the training error $E_{\mathrm{in}}$ and the test error $E_{\mathrm{out}}$ at each
# depth.

# %%
explore.depth_and_error(predict="tree-beyond-the-data")

# %% [markdown]
# Move the depth limit. $E_{\mathrm{in}}$ never rises with the depth. With $\sigma = 0.5$,
# $E_{\mathrm{out}}$ first falls and then rises. This is the overfitting of
# [lecture 13](13_overfitting.ipynb), with the depth in place of a polynomial's degree. With no noise, a
# deeper tree does no harm here.
#
# For a deep tree, $E_{\mathrm{out}}$ is close to $2\sigma^2$. A leaf with one row predicts that row's
# target, which includes its noise. A new point has its own independent noise. Each of the two adds
# $\sigma^2$ to the expected squared error.
#
# **Exercise 4. Explain why.** The bicycle tree was trained on days with 800 to 6,200 rentals. Why can no
# regression tree that is trained on these days predict 7,000, whatever its features and its depth?
# Write two or three sentences between the quotation marks. Then compare them with the model answer.

# %%
practice.why_within_the_range.check("""
...
""")

# %% [markdown]
# ## A tree on real data
#
# With two numeric features, each question divides a rectangle into two, with a line that is parallel to
# an axis. The next figure classifies three species of penguin by the length of the bill (the beak) and of
# the flipper (the wing). The left panel shows one rectangle for each leaf. One third of the birds are not
# used for training, and the caption gives the error on them. Raise the depth limit, and press **New
# split** a few times, to choose different training birds.

# %%
explore.penguin_tree()

# %% [markdown]
# Depth 2 is already right on most birds. Deeper trees add thin rectangles around single birds. The
# training error falls almost to 0, but the error on the other birds hardly changes. With different
# training birds, the large rectangles stay and the thin ones move. So a deep tree is **unstable**: a
# small change in the data changes the tree. [Lecture 20](20_bagging_and_forests.ipynb) deals with this.
#
# Two neighbouring leaves can predict the same species. Their split lowered the entropy without changing
# the majority class.
#
# To choose the depth, follow [lecture 15](15_validation.ipynb). Cross-validate each depth, take the best,
# and train again on all the rows. This time the tree may use every column. `complete()` keeps the rows
# with no missing values. `partial` makes a copy of `decision_tree` with some settings fixed.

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
# Cross-validation chooses depth 4. The errors of depths 3 to 6 differ by only a few birds.
#
# ## Concept questions
#
# Choose an answer, and then read the reason.

# %%
practice.questions

# %% [markdown]
# ## Drill
#
# Work on paper, fill in the steps and press **Check**. **New problem** gives you another one.

# %%
drills.threshold_drill()

# %%
drills.variance_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how the
# table was read: check it before you trust the working. After each change, run this cell and the cells
# below it again.
#
# The last column is the target. A row with `?` as its target is a query, and is not used for training.
# The search uses the first numeric column. To use another, choose and order the columns, as in
# `mine.pick("age", "job")`. For the whole tree, paste the table into
# [lecture 18](18_decision_trees.ipynb).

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
# For a regression tree, the target must be a number. Leave out `max_depth` to grow the whole tree. Add
# `ddof=0` to divide by $n$.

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
# ## Optional: how the library tries every threshold quickly
#
# `scan` sorts the rows once, and then uses running totals. `terms` has one line for each class and one
# column for each row. An entry is 1 if the row is in that class, and otherwise 0. For the classes A, B,
# B, B, the two lines are 1, 0, 0, 0 and 0, 1, 1, 1. Their running totals (`cumsum`) are 1, 1, 1, 1 and 0,
# 1, 2, 3. These are the class counts to the left of each threshold.
#
# `criterion.measure` turns counts into a size and an entropy, and `gain` is the function of lecture 17.
# The index `[..., -1:]` takes the last entry of every line.

# %%
show_source(mlcore.trees.thresholds.scan)

# %% [markdown]
# For a regression tree, the `terms` of a row are $1$, $t$ and $t^2$. Their totals are $n$, $\sum t_i$ and
# $\sum t_i^2$. These give the variance, because putting $c = 0$ in the equation for a leaf gives
# $\sum (t_i - \bar t)^2 = \sum t_i^2 - n \bar t^2$.

# %%
show_source(mlcore.trees.impurity.variance_of_sums)

# %% [markdown]
# ## Recap
#
# - To split on a numeric feature, sort the rows and find the gain at each midpoint. Compare the best gain
#   with the gains of the other features.
# - A regression tree predicts the mean in each leaf, and chooses the split with the lowest weighted
#   variance.
# - A tree's prediction is constant in each leaf, so a tree does not extrapolate.
# - The depth is a hyperparameter. Choose it by validation.
#
# **Common mistakes**
#
# - Splitting at the median or the mean, or listing the candidates before sorting.
# - Using the best threshold without comparing it with the other features.
# - Not using a numeric feature again after it has been used once.
# - Skipping a gap next to a repeated value whose rows have different classes.
# - Choosing the *highest* weighted variance. The gain should be high, but the variance should be low.
# - Mixing the divisors $n$ and $n - 1$ in one calculation.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | numeric feature, continuous feature | 數值型特徵、連續型特徵 | A feature whose values are numbers on a scale |
# | threshold | 門檻值 | The number at which a numeric feature is split in two |
# | regression tree | 迴歸樹 | A tree whose leaves predict means |
# | deviation | 離均差 | A value minus the mean |
# | weighted variance | 加權變異數 | The average of the parts' variances, weighted by their sizes |
# | step function | 階梯函數 | A function made of flat pieces |
# | extrapolation | 外插 | Predicting outside the range of the training data |
#
# **Credits.** The sites and the bicycles follow chapter 4 of Kelleher, Mac Namee and D'Arcy's
# *Fundamentals of Machine Learning for Predictive Data Analytics*. The penguins were measured by
# Gorman and the Palmer Station programme, and published by Horst, Hill and Gorman (CC0).
#
# [← 18. Decision trees](18_decision_trees.ipynb) · [Contents](00_start_here.ipynb) · [20. Bagging and random forests →](20_bagging_and_forests.ipynb)
