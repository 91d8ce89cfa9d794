# %% [markdown]
# # 23. Nearest neighbours: predict from the most similar examples
#
# A sports team has records of twenty college athletes. Some of them were **drafted**, which means chosen by
# a professional team. Will a new athlete be drafted? In this lecture you answer by finding the past
# athletes who are most similar to the new one, and using their labels. This is **similarity-based
# learning** (also called *instance-based learning*).
#
# By the end you will be able to:
#
# - compute Euclidean, Manhattan and Minkowski distances;
# - predict by a vote of the $k$ nearest neighbours, by hand and in Python;
# - normalise the features, and choose $k$ by validation.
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
# ## Twenty athletes and a query
#
# Each athlete is one example (or **instance**), and one row of the table. The two features are scores for
# speed and for agility, which is the ability to change direction quickly. The label says whether the
# athlete was drafted.

# %%
athletes = worked.twenty_athletes()
data_table(athletes)

# %% [markdown]
# The new athlete has speed 6.75 and agility 3. An input for which we want a prediction is a **query**,
# written $\mathbf{q}$. Here $\mathbf{q} = (6.75, 3)$.
#
# ## The distance between two examples
#
# Think of each example as a point in **feature space**, which has one axis for each feature. Similar
# examples are then points that are near each other. So we need to measure distance.
#
# Take athlete 12, at $(5, 2.5)$, and athlete 5, at $(2.75, 7.5)$. Their speeds differ by 2.25, and their
# agilities differ by 5. There are three common ways to combine these two differences.
#
# - The **Euclidean distance** is the length of the straight line: $\sqrt{2.25^2 + 5^2} = 5.483$.
# - The **Manhattan distance** (or *taxi-cab distance*) is the length of a path that moves along one axis at
#   a time: $2.25 + 5 = 7.25$.
# - The **Chebyshev distance** is the largest difference: 5.
#
# For two points $\mathbf{a}$ and $\mathbf{b}$ with $d$ features, the first two are
#
# $$\mathrm{Euclidean}(\mathbf{a}, \mathbf{b}) = \sqrt{\sum_{i=1}^{d} (a_i - b_i)^2}, \qquad \mathrm{Manhattan}(\mathbf{a}, \mathbf{b}) = \sum_{i=1}^{d} \lvert a_i - b_i \rvert .$$
#
# Both are special cases of the **Minkowski distance**. It raises each absolute difference to a power $p$,
# adds the results, and takes the $p$-th root:
#
# $$\mathrm{Minkowski}(\mathbf{a}, \mathbf{b}) = \left( \sum_{i=1}^{d} \lvert a_i - b_i \rvert^p \right)^{1/p}, \qquad p \ge 1 .$$
#
# Put $p = 1$ to get the Manhattan distance, and $p = 2$ to get the Euclidean distance. The table shows
# athletes 12 and 5 for four values of $p$.

# %%
worked.distance_working([5.00, 2.50], [2.75, 7.50])

# %% [markdown]
# As $p$ grows, the distance gets closer to the largest difference, 5. So the Chebyshev distance is the case
# $p = \infty$.
#
# <details><summary>Optional: why the limit is the largest difference, and why p must be at least 1</summary>
#
# Call the largest difference $m$. The sum has $d$ terms. One term equals $m^p$, and no term is larger. So
# the sum is between $m^p$ and $d m^p$. Take the $p$-th root: the distance is between $m$ and $d^{1/p} m$.
# As $p$ grows, $d^{1/p}$ approaches 1. So the distance approaches $m$.
#
# A distance is called a **metric** if it has four properties.
#
# 1. It is never negative.
# 2. It is 0 only between equal points.
# 3. It is the same from $\mathbf{a}$ to $\mathbf{b}$ as from $\mathbf{b}$ to $\mathbf{a}$.
# 4. Going through a third point is never shorter than going directly. This is the **triangle inequality**.
#
# With $p = 1/2$, the formula gives $(1 + 1)^2 = 4$ from $(0, 0)$ to $(1, 1)$. But going through $(1, 0)$
# gives only $1 + 1 = 2$. So property 4 fails.
#
# </details>
#
# Here is the code. `np.hypot.reduce` is the square root of the sum of squares. The last two lines are the
# general formula. They divide by the largest difference `m` first and multiply by `m` at the end, so that
# the powers do not become too large for the computer.

# %%
show_source(mlcore.neighbors.distances.minkowski_distance)

# %% [markdown]
# **Exercise 1. Three distances.** Find the Manhattan, Euclidean and Chebyshev distances, in that order,
# between $(1, 7, 2)$ and $(3, 1, 5)$. Replace each `...` with a number.

# %%
distances = [..., ..., ...]
practice.three_distances.check(distances)

# %% [markdown]
# ## The neighbours vote
#
# The **nearest neighbour algorithm** predicts the label of the one example that is nearest to the query.
# Its training only stores the data. But if that one example has a wrong label, the prediction is wrong too.
# So we usually use several examples. The **k nearest neighbours** algorithm (k-NN) has two steps.
#
# 1. Find the distance from the query to every training example. Keep the $k$ nearest examples, which are
#    the **neighbours**.
# 2. Each neighbour gives one vote to its own label. Predict the label with the most votes.
#
# The table does this for our query with $k = 3$. For example, athlete 18 is at $(7, 4.25)$, so the distance
# is $\sqrt{(7 - 6.75)^2 + (4.25 - 3)^2} = 1.275$.

# %%
worked.knn_working(athletes, [6.75, 3.00], k=3)

# %% [markdown]
# The nearest athlete, row 18, was drafted. So $k = 1$ predicts yes. The next two athletes were not drafted.
# So $k = 3$ predicts no, by two votes to one.
#
# We can write step 2 as a formula. Let $\mathcal{N}_k(\mathbf{q})$ be the set of the $k$ neighbours, and
# let $c$ be a class. The bracket ⟦…⟧ is 1 if the statement inside is true, and 0 if it is false. So the sum
# below counts the votes for $c$, and $\arg\max$ chooses the class with the largest count.
#
# $$g(\mathbf{q}) = \arg\max_{c} \sum_{n \in \mathcal{N}_k(\mathbf{q})} ⟦ y_n = c ⟧ .$$
#
# This $k$ is not the break point of lecture 5. If the target is a number, k-NN predicts the mean of the
# neighbours' targets: neighbours with targets 2, 3 and 7 give 4.
#
# **Ties.** In this workbook, if two distances are equal, the earlier row comes first. If two classes have
# equal votes, the class with the nearer neighbour wins. With two classes and an odd $k$, the votes cannot
# be equal.
#
# Here are the two steps in `mlcore`. `g` stores the training data, $k$ and the distance. `rows` holds the
# positions of the training examples, and `smallest` finds the $k$ smallest distances. (`g.rounding` only
# helps it to recognise ties.) In this lecture `g.weighted` is false, so every vote has weight 1. Then
# `np.sum(weights * (y == c))` is the sum in the formula, and `most_voted` is the $\arg\max$.

# %%
show_source(mlcore.neighbors.knn.nearest_rows, mlcore.neighbors.knn.predict)

# %% [markdown]
# `mlcore.knn` returns $g$. You can change the query or `p` in this cell.

# %%
for k in (1, 3, 5):
    g = mlcore.knn(athletes.X, athletes.y, k=k, p=2)
    found = g.neighbors([[6.75, 3.00]])
    print(f"k = {k}: the labels {found.labels[0].tolist()} give {found.prediction[0]}")

# %% [markdown]
# **Exercise 2. Write k-NN.** Use the Euclidean distance from the query `q` to each row of `X`. The labels
# are $\pm 1$, `k` is odd, and there are no ties. In numpy, `X - q` subtracts `q` from every row,
# `np.sum(A, axis=1)` adds the numbers in each row of `A`, and `np.argsort(v)` lists the positions of `v`
# from its smallest value to its largest.


# %%
def my_knn(X, y, q, k):
    distances = ...  # one for each row of X
    nearest = ...  # the positions of the k smallest distances
    return 1 if np.sum(y[nearest]) > 0 else -1


practice.write_knn.check(my_knn)

# %% [markdown]
# The left panel below colours every possible query by its prediction. The border between the colours is the
# **decision boundary**. The dashed curve joins all the points that are as far from the query as its $k$-th
# neighbour. The region inside the curve is called a **ball**. The right panel shows the smallest distances.
# Drag the query, change $p$, and then change $k$ from 1 to 3.

# %%
explore.nearest_rows(query=(6.75, 3.00))

# %% [markdown]
# The ball is a diamond at $p = 1$, a circle at $p = 2$ and a square at $p = \infty$. Different shapes
# contain different examples, so the decision boundary depends on $p$.
#
# At $k = 1$, each example decides the prediction for all the points that are nearer to it than to any other
# example. This region is its **Voronoi cell**. Look at the top right corner. Athlete 13, at $(8.25, 8.5)$,
# has high scores but was not drafted. This label may be noise, but 1-NN predicts no in the whole corner. At
# $k = 3$, two drafted athletes also vote there, and the prediction becomes yes.
#
# ## Features with different units
#
# Speed and agility are both scores from 0 to 10. In most tables the features have different units. For
# example, a shop knows the salary (in dollars) and the age (in years) of ten customers, and whether each
# customer bought a product. The query is a customer with a salary of 56,000 dollars and an age of 35.

# %%
customers = mlcore.datasets.salary_age()
worked.knn_working(customers, [56_000, 35])

# %% [markdown]
# The nearest customer is row 6, so 1-NN predicts yes. The left panel below shows the customers, the query and
# its ball. Its axes always show dollars and years, so the ball is not drawn as a circle. The right panel
# divides each customer's squared distance into a salary part and an age part.

# %%
explore.salary_units(predict="knn-units")

# %% [markdown]
# Move the *salary unit* slider through all its values, and watch both panels. Then switch on *range
# normalisation*, and move the slider again. The next section explains this setting.
#
# ## Range normalisation
#
# With salaries in dollars, row 6's squared distance is $100^2 + 22^2$. For row 1 it is $2300^2 + 6^2$. The
# salaries differ from the query's by hundreds or thousands, and the ages by at most 25. So age has almost no
# effect on which customer is nearest. This matters, because age predicts the label well: every buyer is 45 or
# older, and every other customer is younger.
#
# **Range normalisation** (also called *min-max scaling*) puts all the features on the same scale. The ages
# in the table go from 26 to 60. We map 26 to 0 and 60 to 1. The query's age, 35, becomes
# $(35 - 26)/(60 - 26) = 0.265$. In general, each value $a_n$ of a feature $a$ becomes
#
# $$a'_n = \frac{a_n - \min(a)}{\max(a) - \min(a)} .$$
#
# A change of unit multiplies the numerator and the denominator by the same positive number, so $a'_n$ does
# not change. For another interval, such as $[-1, 1]$, multiply $a'_n$ by the width of the interval and add
# its lower end: $2 a'_n - 1$. A constant feature gives $0/0$, and we set it to 0.

# %%
worked.knn_working(customers, [56_000, 35], scale=True)

# %% [markdown]
# Row 6 was the nearest, and is now eighth. The nearest is row 1, and the prediction is no. Remember three
# things when you normalise.
#
# - **Take the minimum and maximum from the training examples.** Use the same two numbers for every query. A
#   query's value may then be below 0 or above 1, and that is correct. In cross-validation, find the two
#   numbers again from the training part of each fold ([lecture 16](16_three_principles.ipynb)).
# - **Look for outliers.** An **outlier** is a value far from all the others. One very large salary would
#   put all the other salaries close to 0. So two features with equal ranges can still have very different
#   variances.
# - **Remove useless features.** After normalisation, a useless feature affects the distance as much as a
#   useful one.
#
# Decision trees do not need normalisation, because each split compares one feature with a threshold.
#
# In the code, `range_scaler` finds the minimum and maximum of each training column. It returns a
# `RangeScaler`, which applies the formula to any rows. The second cell uses the same scaler for the
# training examples and for two queries.

# %%
show_source(mlcore.range_scaler, mlcore.RangeScaler)

# %%
scale = mlcore.range_scaler(customers.X)
g = mlcore.knn(scale(customers.X), customers.y, k=1)
print(g(scale([[56_000, 35], [56_000, 50]])).tolist())

# %% [markdown]
# **Exercise 3. Normalise a query.** A new customer has a salary of 80,000 dollars and is 30 years old.
# Normalise this query for the model that was trained on the ten customers above. Give exact fractions, or
# three decimal places.

# %%
scaled_query = [..., ...]
practice.scale_a_query.check(scaled_query)

# %% [markdown]
# ## Choosing k
#
# For the new athlete, $k = 1$ predicted yes and $k = 3$ predicted no. So we need a way to choose $k$. It is
# a **hyperparameter**: a setting that we choose before training. Look first at its two extreme values.
#
# - With $k = 1$, each training example is its own nearest neighbour, at distance 0. So
#   $E_{\mathrm{in}} = 0$, if no two inputs are equal. This is true for any labels, even random ones. In the
#   terms of [lecture 7](07_vc_dimension.ipynb), 1-NN has an infinite VC dimension.
# - With $k = N$, all the examples vote for every query. Of the 20 athletes, 13 were not drafted. So 20-NN
#   predicts no for everybody.
#
# So a **small $k$ gives a complex model**, and a large $k$ gives a simple model.
#
# Twenty athletes are too few to measure the errors well. The next figure uses 150 simulated examples, and
# flips 15% of the labels to add noise. The left panel shows the decision boundary. The right panel shows
# three errors for each $k$: the training error $E_{\mathrm{in}}$, the cross-validation error
# $E_{\mathrm{cv}}$, and the error on new examples $E_{\mathrm{out}}$.

# %%
explore.choosing_k(predict="knn-noise")

# %% [markdown]
# Move $k$ from its smallest value to its largest. At $k = 1$, each flipped example has a small region of
# its own colour. This is overfitting. At very large $k$, the neighbours include examples that are far from
# the query. The boundary loses its bends, and both $E_{\mathrm{in}}$ and $E_{\mathrm{out}}$ are high. This
# is underfitting.
#
# $E_{\mathrm{in}}$ would always choose $k = 1$. So we choose the $k$ with the smallest $E_{\mathrm{cv}}$,
# which the ring marks. Press **New sample** a few times. The chosen $k$ changes, but its $E_{\mathrm{out}}$
# is nearly always lower than that of $k = 1$.
#
# <details><summary>Optional: the two horizontal lines in the figure</summary>
#
# Suppose that there are so many examples that a query and its neighbours are on the same side of the true
# boundary. Each label is flipped independently with probability $\eta \lt 1/2$. (This $\eta$ is not a
# learning rate.) The query's own label can be flipped too. So even the true boundary is wrong with
# probability $\eta$, and this is a lower bound for every model.
#
# 1-NN is wrong when exactly one of two labels is flipped. The probability that only the neighbour's label
# is flipped is $\eta (1 - \eta)$. The probability that only the query's label is flipped is the same. So
#
# $$E_{\mathrm{out}} = 2 \eta (1 - \eta) .$$
#
# For $\eta = 0.15$ this is 0.255, and more examples do not lower it. In a vote of many neighbours, the
# flipped labels are almost always a minority. So the error of a larger $k$ can be close to $\eta$. The
# measured errors are usually a little above the lines, because these classes overlap and there are only 150
# examples.
#
# </details>
#
# **Exercise 4. Explain why.** A student tries $k = 1, 3, 5$ and 7 on the twenty athletes. She chooses
# $k = 1$, because it predicts all twenty labels correctly. Why is this not a good reason, and what should
# she measure? Write two or three sentences, and then compare them with the model answer.

# %%
practice.why_not_training_error.check("""
...
""")

# %% [markdown]
# Each query needs the distance to all $N$ examples, which is slow for a large table.
# [Lecture 26](26_kd_trees.ipynb) avoids most of that work. [Lecture 32](32_more_ways_to_be_near.ipynb)
# gives nearer neighbours a larger vote weight, and adds two more ways to compare examples.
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
# `worked.scaled` normalises first. If you change `k`, change it in both cells.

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
explore.nearest_rows(worked.scaled(mine), k=3)

# %% [markdown]
# ## Recap
#
# - k-NN stores the training examples. It predicts by a vote of the $k$ examples that are nearest to the
#   query.
# - The Minkowski distance is the Manhattan distance at $p = 1$, the Euclidean distance at $p = 2$ and the
#   Chebyshev distance at $p = \infty$.
# - A distance depends on the units of the features. Normalise with the minimum and maximum of the training
#   examples.
# - A very small $k$ overfits, and a very large $k$ underfits. Choose $k$ by validation.
#
# **Common mistakes**
#
# - Forgetting the absolute values, or the final root, in a Minkowski distance.
# - Normalising the training examples but not the query.
# - Including the query when you find the minimum and maximum.
# - Choosing $k$ by $E_{\mathrm{in}}$.
# - Saying that a larger $k$ gives a more complex model.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | query | 查詢點 | An input for which we want a prediction |
# | feature space | 特徵空間 | The space with one axis for each feature |
# | Euclidean distance | 歐幾里得距離 | The length of the straight line between two points |
# | Manhattan distance | 曼哈頓距離 | The sum of the absolute differences |
# | Minkowski distance | 閔可夫斯基距離 | The $p$-th root of the sum of the absolute differences to the power $p$ |
# | k nearest neighbours, k-NN | k 最近鄰居法 | Predicting by a vote of the $k$ nearest examples |
# | range normalisation, min-max scaling | 範圍正規化 | Mapping each feature's training range to $[0, 1]$ |
# | outlier | 離群值 | A value that is far from all the others |
#
# **Credits.** The athletes and the customers are from chapter 5 of Kelleher, Mac Namee and D'Arcy's
# *Fundamentals of Machine Learning for Predictive Data Analytics*. The method is Fix and Hodges's, and
# the limiting error of 1-NN is Cover and Hart's.
#
# [← 22. Boosted trees](22_boosted_trees.ipynb) · [Contents](00_start_here.ipynb) · [24. Similarity measures →](24_similarity_measures.ipynb)
