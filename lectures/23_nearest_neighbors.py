# %% [markdown]
# # 23. Nearest neighbours: copy the most similar cases
#
# A doctor who meets a new patient thinks of the old patients most like this one. **Similarity-based
# learning** copies that very human habit. Its predictions are easy to explain, since each comes with
# the cases behind it. All the difficulty hides in the word "like".
#
# By the end you will be able to:
#
# - compute Euclidean, Manhattan and Minkowski distances, and take a k-nearest-neighbour vote;
# - show that a change of units can change the answer, and prevent it;
# - choose $k$ by validation.
#
# It builds on [lecture 13](13_overfitting.ipynb) and [lecture 15](15_validation.ipynb).

# %%
import numpy as np

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import nearest_neighbors as explore
from widgets.practice import nearest_neighbors as practice
from widgets.practice.drills import nearest_neighbors as drills
from widgets.worked import nearest_neighbors as worked

# %% [markdown]
# ## Will this athlete be drafted?
#
# Twenty college athletes were rated for speed and agility. Some were drafted, that is, picked by a
# professional team. A new athlete has speed 6.75 and agility 3.00. We call such a new input the
# **query**, $\mathbf{q}$. Which rows would you consult, and what would you predict?

# %%
athletes = worked.twenty_athletes()
data_table(athletes)

# %% [markdown]
# ## How far apart are two rows?
#
# Treat each row as a point in **feature space**, with one axis for each of the $d$ features. (This is
# lecture 12's $\mathcal{Z}$, with no transform.) Similar
# rows are then nearby points. Pythagoras gives the length of the straight line between them, the
# **Euclidean distance**:
#
# $$\mathrm{Euclidean}(\mathbf{a}, \mathbf{b}) = \sqrt{\sum_{i=1}^{d} (a_i - b_i)^2} .$$
#
# A taxi in a grid of streets cannot take that line. It travels the **Manhattan distance**, or
# taxi-cab distance:
#
# $$\mathrm{Manhattan}(\mathbf{a}, \mathbf{b}) = \sum_{i=1}^{d} \lvert a_i - b_i \rvert .$$
#
# These are the cases $p = 2$ and $p = 1$ of the **Minkowski distance**:
#
# $$\mathrm{Minkowski}(\mathbf{a}, \mathbf{b}) = \left( \sum_{i=1}^{d} \lvert a_i - b_i \rvert^p \right)^{1/p}, \qquad p \ge 1 .$$
#
# The larger $p$ is, the more the largest difference, call it $m$, dominates. The sum lies between
# $m^p$ and $d m^p$, so the distance lies between $m$ and $d^{1/p} m$. As $p$ grows, $d^{1/p}$ falls to
# 1 and only $m$ is left. That limit, $p = \infty$, is the **Chebyshev distance**. Here are athletes 12
# and 5, measured four ways.

# %%
worked.distance_working([5.00, 2.50], [2.75, 7.50])

# %% [markdown]
# Why insist on $p \ge 1$? A true distance, or **metric**, is never negative, is zero only between
# equal points, is the same in both directions, and obeys the **triangle inequality**: a detour is
# never shorter. With $p = 1/2$, the trip from $(0, 0)$ to $(1, 1)$ measures $(1 + 1)^2 = 4$, but the
# detour through $(1, 0)$ measures only $1 + 1 = 2$.
#
# The library's function has the same four cases. `np.hypot.reduce` is the square root of the sum of
# squares. The last two lines are the general formula, with $m$ taken out as a factor so that large
# powers cannot overflow.

# %%
show_source(mlcore.neighbors.distances.minkowski_distance)

# %% [markdown]
# ## Let the neighbours vote
#
# The **nearest neighbour algorithm** needs a training set and a query, and has two steps:
#
# 1. Go through the stored rows, and find the one at the shortest distance from the query.
# 2. Predict that row's label.
#
# There is no training beyond storing the data. But one odd or mislabelled row then misleads every
# query that lands near it. The remedy is to ask more rows. **k nearest neighbours** (k-NN) predicts
# the label with the most votes in $\mathcal{N}_k(\mathbf{q})$, the set of the $k$ rows nearest to the query:
#
# $$g(\mathbf{q}) = \arg\max_{c} \sum_{n \in \mathcal{N}_k(\mathbf{q})} ⟦ y_n = c ⟧ .$$
#
# Here $c$ runs over the classes, ⟦…⟧ is 1 if true and 0 if not, and $k$ has nothing to do with the
# break point of Part I. If the target is a number, predict the neighbours' mean instead.
#
# Ties need a rule. In this workbook equal distances go to the earlier row, and a tied vote goes to
# whichever tied class has the nearest row. With two classes, an odd $k$ avoids tied votes.

# %%
worked.knn_working(athletes, [6.75, 3.00], k=3)

# %% [markdown]
# The nearest athlete, row 18, was drafted, so $k = 1$ says yes. The next two were not, so $k = 3$ says
# no. Whichever you guessed, some $k$ agrees with you.
#
# Here are the two steps in the library. `g` stores the training data, $k$ and the distance. `rows` holds
# the positions of the training rows to measure; to save time, rows that are clearly too far away
# are already left out. In this lecture every vote has weight 1, so `np.sum(weights * (y == c))` is the sum
# in our formula, and `most_voted` is the $\arg\max$.

# %%
show_source(mlcore.neighbors.knn.nearest_rows, mlcore.neighbors.knn.predict)

# %% [markdown]
# Change the query or $p$ in this cell.

# %%
for k in (1, 3, 5):
    g = mlcore.knn(athletes.X, athletes.y, k=k, p=2)
    found = g.neighbors([[6.75, 3.00]])
    print(f"k = {k}: the labels {found.labels[0].tolist()} give {found.prediction[0]}")

# %% [markdown]
# Answering every possible query colours the whole plane. The edge between the colours is the
# **decision boundary**. The dashed **ball** passes through all points as far from the query as its
# $k$-th neighbour. What shape will it have at $p = 1$? And what will happen to the top right corner,
# around the fast and agile athlete who was not drafted, when $k$ goes from 1 to 3?

# %%
explore.nearest_rows(query=(6.75, 3.00))

# %% [markdown]
# The ball is a diamond at $p = 1$, a circle at $p = 2$ and a square at $p = \infty$. Different shapes
# catch different rows, so the boundary moves with $p$.
#
# At $k = 1$ each row owns the patch of the plane that is nearer to it than to any other row, its
# **Voronoi cell**. Row 13, at $(8.25, 8.5)$, thus claims the whole corner for "no". That label may come
# from an injury or a typing error, but 1-NN believes every row. At $k = 3$ it is outvoted and its patch disappears.
#
# ## Units decide the answer
#
# A marketing department wants to know whether to contact a customer with a salary of 56,000 dollars
# who is 35 years old. Look at the ten past customers. Would you expect a purchase?

# %%
customers = mlcore.datasets.salary_age()
worked.knn_working(customers, [56_000, 35])

# %% [markdown]
# Every buyer is 45 or older, and all the others are younger. Yet 1-NN says yes, on the word of a customer
# 22 years older than ours. The terms show why: salaries differ by thousands and ages by tens, and the
# formula treats a dollar as it treats a year. Age is all but ignored.
#
# Recording salary in thousands of dollars adds no information. Can it change the prediction? Move the
# slider, then switch normalisation on and move it again.

# %%
explore.salary_units()

# %% [markdown]
# In dollars, the ball is a thin upright strip: any age will do if the salary is close. In thousands,
# the nearest customer is row 1 and the answer flips to no. A choice of unit is really a choice of how
# much each feature counts. Trees ([lecture 19](19_thresholds_and_regression_trees.ipynb)) have no
# such trouble, since a threshold looks at one feature at a time.
#
# **Range normalisation** removes the unit. It replaces each value $a_n$ in a column $a$ by
#
# $$a'_n = \frac{a_n - \min(a)}{\max(a) - \min(a)} ,$$
#
# which puts the training values in $[0, 1]$. A new unit multiplies the top and the bottom by the same
# positive number, which cancels. That is why the slider stops mattering. For some other interval,
# multiply $a'_n$ by its width and add its lower end.

# %%
worked.knn_working(customers, [56_000, 35], scale=True)

# %% [markdown]
# Row 6 has dropped from first place to eighth. Three cautions go with the formula.
#
# - **Take the minimum and maximum from the training rows**, and apply the same numbers to every query.
#   A query may then fall outside $[0, 1]$, which does no harm. When you validate, find them again
#   inside each fold, or the held-out rows leak in ([lecture 16](16_three_principles.ipynb)).
# - **Equal ranges are not equal variances.** The columns $(0, 0, 1, 1)$ and $(0, 0.5, 0.5, 1)$ share a
#   range, but their sample variances are $1/3$ and $1/6$. One extreme value can squeeze all the others
#   together. A constant column gives $0/0$, and we set it to 0.
# - **An equal say is not always deserved.** A useless feature now counts as much as a good one, and
#   many useless features drown the good ones.
#
# The scaler is learned from data and then applied, just like a hypothesis.

# %%
show_source(mlcore.range_scaler, mlcore.RangeScaler)

# %%
scale = mlcore.range_scaler(customers.X)
g = mlcore.knn(scale(customers.X), customers.y, k=1)
print(g(scale([[56_000, 35], [56_000, 50]])).tolist())

# %% [markdown]
# ## k is model complexity
#
# With $k = 1$ each training row is its own nearest neighbour, so $E_{\mathrm{in}} = 0$ whenever the
# inputs are distinct. That holds for any labels at all. In the language of
# [lecture 7](07_vc_dimension.ipynb), 1-NN shatters every set of distinct points, its VC dimension is
# infinite, and its perfect score promises nothing. At the other extreme, $k = N$ gives every query the
# majority class. So $k$ is a complexity dial like a polynomial's degree or a tree's depth, but it
# turns the other way: **small $k$ is the complex model**.
#
# We can see what noise costs. Take two classes, and data so dense that a query's neighbours all lie on
# its side of the true boundary. Now flip every label, the query's too, independently with probability
# $\eta < 1/2$ (not a step size here). Even the true rule then errs with probability $\eta$. But 1-NN errs
# whenever exactly one of two labels is flipped, the neighbour's or the query's:
#
# $$E_{\mathrm{out}} = \eta (1 - \eta) + (1 - \eta) \eta = 2 \eta (1 - \eta) .$$
#
# For $\eta = 0.15$ that is 0.255, against a floor of 0.15, and more data will not help. A vote of many
# neighbours is rarely swung by flips, as in [lecture 20](20_bagging_and_forests.ipynb), so it comes
# close to the floor. Why not make $k$ huge, then? Predict the shape of each curve before you look.

# %%
explore.choosing_k()

# %% [markdown]
# At $k = 1$ the flipped points get islands of their own: $E_{\mathrm{in}}$ is zero and
# $E_{\mathrm{out}}$ is high, which is overfitting. At very large $k$ the "neighbours" come from all over
# the plane, the bends in the boundary are lost, and both errors are high, which is underfitting. The
# best $k$ lies between. The thin level lines mark our two calculated values. $E_{\mathrm{out}}$ tends to
# sit above them, because here the classes overlap even before any flip, and the data are not dense.
#
# $E_{\mathrm{in}}$ would always choose $k = 1$, so we use the cross-validation error $E_{\mathrm{cv}}$
# of [lecture 15](15_validation.ipynb). Its choice wanders from sample to sample, but the valley is
# broad, and the choice nearly always beats $k = 1$. Without the flips, $k = 1$ loses much less.
#
# One cost remains: each query measures all $N$ rows. [Lecture 26](26_kd_trees.ipynb) avoids most of
# that work.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. Three distances.** Find the Manhattan, Euclidean and Chebyshev distances, in that order, between
# $(1, 7, 2)$ and $(3, 1, 5)$.

# %%
distances = [..., ..., ...]
practice.three_distances.check(distances)

# %% [markdown]
# **2. A rich customer.** A new customer earns 80,000 dollars and is 30 years old. Normalise this query
# for the model that was trained on the ten customers above.

# %%
scaled_query = [..., ...]
practice.scale_a_query.check(scaled_query)

# %% [markdown]
# **3. Write k-NN.** Use Euclidean distance from the query `q` to the rows of `X`. The labels are
# $\pm 1$, `k` is odd, and there are no ties.


# %%
def my_knn(X, y, q, k):
    distances = ...  # one for each row of X
    nearest = ...  # the positions of the k smallest distances
    return 1 if np.sum(y[nearest]) > 0 else -1


practice.write_knn.check(my_knn)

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
drills.distance_drill()

# %%
drills.knn_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how the table
# was read: check it before you trust the working. After each change, run this cell and the cells below it again.
#
# The last column is the target. A row with `?` as its target is a query, and is not used for training.
# The working takes any number of numeric features. Use `scale=False` if your problem does not ask for
# normalisation. Whole numbers in the target could be classes or amounts, so add `task="classification"`
# for a vote, or `task="regression"` for their mean. The picture takes two features and always votes;
# `worked.scaled` normalises first.

# %%
mine = own_table("""
grams, width, fruit
150, 7.0, apple
180, 7.8, apple
120, 5.6, lemon
135, 6.0, lemon
165, 8.4, orange
200, 9.0, orange
140, 7.4, ?
""")
worked.knn_working(mine, k=3, p=2, scale=True)

# %%
explore.nearest_rows(worked.scaled(mine))

# %% [markdown]
# ## Recap
#
# k-NN stores the data and lets the $k$ nearest rows vote. The distance, the scaling and $k$ are the
# whole model. Normalise with the training ranges, and choose $k$ by validation: too small overfits,
# and too large underfits.
#
# **Common slips**
#
# - Dropping the absolute values, or the final root, from a Minkowski distance.
# - Calling it a distance for $p$ below 1, where the triangle inequality fails.
# - Scaling the rows but not the query, or letting the query change the minimum and maximum.
# - Taking range and variance for the same thing.
# - Reading $E_{\mathrm{in}} = 0$ at $k = 1$ as success, or a larger $k$ as a more complex model.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | feature space | 特徵空間 | The space with one axis for each feature |
# | Euclidean distance | 歐幾里得距離 | The length of the straight line |
# | Manhattan distance | 曼哈頓距離 | The sum of the absolute differences |
# | Minkowski distance | 閔可夫斯基距離 | The family that holds both, with exponent $p$ |
# | k nearest neighbours | k 最近鄰居法 | Predicting by a vote of the $k$ closest rows |
# | decision boundary | 決策邊界 | Where the prediction changes |
# | range normalisation | 範圍正規化 | Mapping each feature's training range to $[0, 1]$ |
#
# **Credits.** The athletes and the customers are from chapter 5 of Kelleher, Mac Namee and D'Arcy's
# *Fundamentals of Machine Learning for Predictive Data Analytics*. The method is Fix and Hodges's, and
# the limiting error of 1-NN is Cover and Hart's.
#
# [← 22. Boosted trees](22_boosted_trees.ipynb) · [Contents](00_start_here.ipynb) · [24. Similarity measures →](24_similarity_measures.ipynb)
