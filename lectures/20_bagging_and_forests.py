# %% [markdown]
# # 20. Bagging and random forests: many trees, one vote
#
# A factory wants to predict whether a product will pass its quality test, from the setting of a machine.
# It has only a small table of past products. A deep tree that is trained on this table is unstable: if a
# few rows change, the tree changes. In this lecture you train many different trees on the one table, and
# combine their predictions.
#
# By the end you will be able to:
#
# - compute how often a majority vote is wrong, and say what the calculation assumes;
# - draw bootstrap samples, and show by hand that averaging lowers the variance of a prediction;
# - grow a random forest, and estimate its error without a separate validation set.
#
# It builds on the trees of [lecture 18](18_decision_trees.ipynb) and
# [lecture 19](19_thresholds_and_regression_trees.ipynb), and on validation from
# [lecture 15](15_validation.ipynb). The letters of Part I return: $y$ is the label, $N$ is the number of
# rows and $d$ is the number of features.

# %%
from math import comb

import mlcore
from widgets import data_table, show_source
from widgets.explorers import bagging_and_forests as explore
from widgets.practice import bagging_and_forests as practice
from widgets.practice.drills import bagging_and_forests as drills
from widgets.worked import bagging_and_forests as worked

# %% [markdown]
# ## When is a vote better than one model?
#
# A model that combines other models is an **ensemble**, and the models in it are **base models**. For
# classes, the simplest way to combine them is a **majority vote**: predict the class that most base
# models predict. We then call each base model a *voter*.
#
# Suppose that the factory has five classifiers, A to E, that predict pass or fail. Each is wrong with
# probability $\varepsilon = 0.35$. (In this lecture $\varepsilon$ is an error rate, not the tolerance of
# Part I.) Assume that their errors are **independent**: knowing which of the others are wrong tells you
# nothing about whether one voter is wrong.
#
# The vote is wrong when three, four or five voters are wrong. Here are three patterns with exactly three
# wrong voters, marked ✗. For independent voters, we multiply the five probabilities.
#
# | A | B | C | D | E | Probability |
# |---|---|---|---|---|---|
# | ✗ | ✗ | ✗ | ✓ | ✓ | $0.35^3 \times 0.65^2 = 0.01811$ |
# | ✓ | ✗ | ✗ | ✗ | ✓ | $0.35^3 \times 0.65^2 = 0.01811$ |
# | ✓ | ✓ | ✗ | ✗ | ✗ | $0.35^3 \times 0.65^2 = 0.01811$ |
#
# Every such pattern has the same probability. The number of ways to choose $i$ voters from $n$ is
# $\binom{n}{i} = \frac{n!}{i! (n-i)!}$, also written C($n$, $i$). So there are $\binom{5}{3} = 10$
# patterns, and their total probability is 0.1811. We do the same for four and for five wrong voters, and
# add.

# %%
worked.majority_working(5, 0.35)

# %% [markdown]
# The vote is wrong less often than one voter. The same steps work for any odd number $n$ of voters. The
# smallest majority is $(n+1)/2$, so
#
# $$P[\text{majority wrong}] = \sum_{i=(n+1)/2}^{n} \binom{n}{i} \varepsilon^i (1-\varepsilon)^{n-i} .$$
#
# These terms are the probabilities of the **binomial distribution**. For 25 voters, $i$ runs from 13 to
# 25.

# %%
worked.majority_working(25, 0.35)

# %% [markdown]
# The vote of 25 is wrong only 6% of the time.
#
# **Exercise 1. Three voters.** Three classifiers make independent errors, each with probability 0.4. What
# is the probability that their majority vote is wrong? Give an exact fraction, or three decimal places.

# %%
error = ...
practice.three_voters.check(error)

# %% [markdown]
# **Exercise 2. Write the sum.** Return the probability that the majority is wrong, for an odd number `n`
# of independent voters. `comb(n, i)` is $\binom{n}{i}$, and `a // b` divides and rounds down.


# %%
def my_majority_error(n, eps):
    smallest_majority = ...
    total = 0.0
    for i in range(smallest_majority, n + 1):
        patterns = comb(n, i)
        total += ...
    return total


practice.write_majority_error.check(my_majority_error)

# %% [markdown]
# In the next figure, the left panel shows the probability of each fraction of wrong voters. The right
# panel shows the error of the vote for each $n$.
#
# The slider $\rho$ makes the errors dependent. On a fraction $\rho$ of the inputs, all the voters copy
# one voter. On the other inputs they are independent. This $\rho$ is the **correlation** between two
# voters' errors: 0 for independent voters, and 1 for identical voters. (It is not the margin of lecture
# 2.)

# %%
explore.majority_vote(predict="vote-poor-voters")

# %% [markdown]
# Now set $\varepsilon = 0.35$, and raise $\rho$. On the copied inputs, the ensemble is only one voter. So
# its error has the lower bound $\rho \varepsilon$, however many voters it has. At $\rho = 1$, the vote is
# no better than one voter.
#
# So the base models must be good enough, and they must **make different mistakes**.
#
# ## Bagging: different models from one table
#
# New data for each base model would make the models different. But the factory has only one table, of $N$
# rows. So we make new tables from it.
#
# A **bootstrap sample** is $N$ rows drawn at random from the table **with replacement**: each row is put
# back before the next draw. From rows 1 to 5 we might draw 2, 5, 2, 1, 5. The sample is as large as the
# table, but some rows are repeated and some are missing.
#
# **Bagging** (short for *bootstrap aggregating*) has three steps.
#
# 1. Draw $T$ bootstrap samples.
# 2. Train one base model on each sample.
# 3. To predict a class, take the majority vote. To predict a number, take the mean. (Some books take the
#    median.)
#
# ## Averaging lowers the variance
#
# Here is the smallest case. The factory wants to predict a product's strength, which is a number. The
# true strength is 10 at every setting. Each measurement has noise, so it is 8 or 12, with equal
# probability. The table has two rows: $y_1$ is measured at $x = 1$, and $y_2$ at $x = 2$. We want a
# prediction at $x = 1$.
#
# **One tree.** A fully grown regression tree puts each row in its own leaf. So it predicts $y_1$,
# including the noise.
#
# **Bagged trees.** There are four equally likely bootstrap samples.
#
# | Rows drawn | 1, 1 | 1, 2 | 2, 1 | 2, 2 |
# |---|---|---|---|---|
# | The tree's prediction at $x = 1$ | $y_1$ | $y_1$ | $y_1$ | $y_2$ |
#
# The last sample does not contain row 1, so its tree is one leaf that predicts $y_2$. The mean of the
# four trees is $\frac{3}{4} y_1 + \frac{1}{4} y_2$.
#
# Now compare the two methods on the four equally likely tables that the factory could have collected.
#
# | $y_1$, $y_2$ | One tree | Its (prediction − 10)² | Bagged trees | Their (prediction − 10)² |
# |---|---|---|---|---|
# | 8, 8 | 8 | 4 | 8 | 4 |
# | 8, 12 | 8 | 4 | 9 | 1 |
# | 12, 8 | 12 | 4 | 11 | 1 |
# | 12, 12 | 12 | 4 | 12 | 4 |
# | **Mean** | **10** | **4** | **10** | **2.5** |
#
# Both methods predict 10 on average. The **variance** of a prediction is its mean squared deviation from
# that average, over the possible tables. It measures how unstable the method is. Bagging lowered the
# variance from 4 to 2.5, because the noise in one row sometimes cancels part of the noise in the other.
# This is the main reason to use bagging. [Lecture 28](28_bias_and_variance.ipynb) studies this variance
# in general.
#
# **Exercise 3. A bagged prediction.** Now the table has three rows. At $x = 1$, 2 and 3 the strengths are
# 12, 8 and 11. Three bootstrap samples hold the rows (1, 1, 3), (2, 3, 3) and (1, 2, 2). A regression
# tree is fully grown on each sample. What is the bagged prediction at $x = 1$? Give an exact fraction, or
# three decimal places.

# %%
prediction = ...
practice.bagged_prediction.check(prediction)

# %% [markdown]
# ## A bagged vote by hand
#
# Now return to classes. Here are ten products. The feature $x$ is the machine setting. The label is $+1$
# for pass and $-1$ for fail.

# %%
data = mlcore.datasets.ensemble_points()
data_table(data)

# %% [markdown]
# To keep the arithmetic short, each base model is a **decision stump**, which is a tree with one
# question. Here are ten bootstrap samples. Beside each sample is the stump with the highest information
# gain on that sample.

# %%
worked.samples_and_stumps()

# %% [markdown]
# Sample 10 has no negative row, so its stump always predicts $+1$. Stump 2 also always predicts $+1$. It
# splits at 0.7, but its left part has three rows of each class, and the tie goes to the class of the
# earliest row.
#
# With labels of $\pm 1$, the majority vote is the sign of the sum of the predictions. In this workbook a
# tie goes to the first class in sort order, which is $-1$.

# %%
worked.bagged_vote()

# %% [markdown]
# The sums are $+2$, $-6$ and $+2$ on the three groups of rows, so the vote is right on all ten. One stump
# can be right on at most seven, because the labels change twice and a stump's prediction changes only
# once.
#
# Do not expect this from bagging. It depends on these particular samples: without stumps 2 and 10, the
# first and last groups would have a sum of 0. [Lecture 21](21_boosting.ipynb) gives a method that is
# designed to combine simple models into a more complex one.
#
# `mlcore.bagging` runs these three functions, one for each step. It accepts any learning algorithm.
# `whole` checks that a setting is a whole number, and `take(X, rows)` selects those rows of `X`.

# %%
show_source(
    mlcore.bootstrap_samples,
    mlcore.ensembles.bagging.train_on_samples,
    mlcore.ensembles.bagging.aggregate,
)

# %% [markdown]
# With new random samples, the vote often gets fewer than ten right.


# %%
def stump(X, y):
    return mlcore.decision_tree(X, y, max_depth=1)


for seed in range(5):
    g = mlcore.bagging(stump, data.X, data.y, n_models=11, seed=seed)
    print("seed", seed, "gets", sum(g(data.X) == data.y), "of 10 right")

# %% [markdown]
# ## The out-of-bag error
#
# Each bootstrap sample misses some rows. These rows are **out of bag** for that sample's model. In the
# table of stumps, they are in the column "left out". The model was not trained on them, so we can use
# them to test it.
#
# 1. For each row, take the vote of only those models for which the row is out of bag. If there are no
#    such models, skip the row.
# 2. Among the rows that have a vote, find the fraction on which it is wrong. This is the **out-of-bag
#    error**.
#
# Like cross-validation, this tests each row on models that never saw it. But it needs no extra training.
#
# **Exercise 4. Out of bag.** Use the two tables for the ten stumps. At $x = 0.3$, what is the sum of the
# predictions in the out-of-bag vote?

# %%
total = ...
practice.out_of_bag_vote.check(total)

# %% [markdown]
# ## From bagging to a random forest
#
# Bagged models are trained separately, but their errors are not independent. Their samples have many rows
# in common, so one wrong label affects most of them. The 6% for 25 voters is therefore too optimistic for
# bagging.
#
# For a mean of numbers, we can compute the effect. Suppose that each model's prediction has variance
# $\sigma^2$, and that any two predictions have correlation $\rho$. Then the mean of $T$ predictions has
#
# $$\text{variance} = \rho \sigma^2 + \frac{1-\rho}{T} \sigma^2 .$$
#
# For example, take $\sigma^2 = 4$ and $\rho = 0.5$. The variance is 4 for one model, 3 for two models,
# and 2.02 for 100 models. More models make the second term small, but they do not change the first term.
# To lower the first term, we must make the models less correlated.
#
# <details><summary>Optional: where this formula comes from</summary>
#
# Call the predictions $h_1, \dots, h_T$. The variance of a sum is the sum of the covariances of all
# ordered pairs ([lecture 24](24_similarity_measures.ipynb) defines covariance). There are $T$ pairs of a
# prediction with itself, and each gives $\sigma^2$. There are $T(T-1)$ other pairs, and each gives
# $\rho \sigma^2$. Dividing a sum by $T$ divides its variance by $T^2$. So the variance of the mean is
#
# $$\frac{T \sigma^2 + T(T-1) \rho \sigma^2}{T^2} = \frac{\sigma^2}{T} + \rho \sigma^2 - \frac{\rho \sigma^2}{T} = \rho \sigma^2 + \frac{1-\rho}{T} \sigma^2 .$$
#
# </details>
#
# Suppose that the factory records six settings, and that one of them is much more useful than the rest.
# Nearly every bagged tree will have that feature at its root, so the trees will be similar. **Subspace
# sampling** prevents this. It allows only a random subset of $m$ features, drawn without replacement.
# Bagged decision trees with subspace sampling are a **random forest**. There are two versions, so check
# which one your course uses.
#
# - Breiman's version draws a new subset at each *split*, often with $m \approx \sqrt{d}$. Most libraries
#   use it.
# - Kelleher's textbook draws one subset for each *tree*. The next figure shows this version.
#
# The left panel shows what one tree is given, with one column for each row of the table. The right panel
# shows the fraction of the rows that are out of bag. Move through the trees.

# %%
explore.bootstrap_and_subspace(predict="bootstrap-left-out")

# %% [markdown]
# The formula in the figure comes from two steps. One draw misses a given row with probability $1 - 1/N$.
# The $N$ draws are independent, so they all miss that row with probability
#
# $$\left(1 - \frac{1}{N}\right)^N .$$
#
# Here is how `mlcore.random_forest` grows its trees, where `Tree.grow` runs the `id3` of lecture 18. In
# Breiman's version, which is the default, each tree's subspace holds all $d$ features, and
# `draw_features` draws $m$ of them at each node. In Kelleher's version (`subspace="tree"`), each tree's
# subspace holds only $m$ features. `partial` fixes some of a function's arguments, and `replace` copies
# `data` with one setting changed.

# %%
show_source(mlcore.ensembles.random_forest.draw_features, mlcore.ensembles.random_forest.grow_trees)

# %% [markdown]
# ## A forest on noisy data
#
# The next figure uses 300 examples with two features. One tenth of the labels are flipped, in both the
# training data and the test data. So no model can expect a test error below 0.1. Every tree is fully
# grown, so it fits the wrong labels in its own sample. The left panel shows the vote. The right panel
# shows three errors as trees are added. Move the slider back to one tree, and then add trees.

# %%
explore.growing_a_forest()

# %% [markdown]
# - **The test error** falls below that of the average tree, and then hardly changes. One tree makes small
#   regions around the flipped points. Different trees make different regions, so the vote removes many
#   of them. Adding trees does not cause overfitting.
# - **The training error** falls to about 0, because each row is in the samples of most trees. So it does
#   not tell us how good the forest is.
# - **The out-of-bag error** ends close to the test error. At first it is usually too high, because each
#   row then has only one or two voters.
#
# With only two features, the random forest and the bagged trees have similar errors. Now choose **bagged
# stumps**. Their vote is only a little better than one stump.
#
# **Exercise 5. Explain why.** Bagging helps fully grown trees much more than it helps stumps on these
# data. Why?
# Write two or three sentences between the quotation marks. Then compare them with the model answer.

# %%
practice.why_deep_trees_gain.check("""
...
""")

# %% [markdown]
# The number of features $m$ and the depth limit are hyperparameters. You can choose them by the
# out-of-bag error. The number of trees needs no such choice: use as many as your time allows. A forest
# has two costs. It is slower than one tree, and a person cannot read it as a short list of rules.
#
# Here we compare two values of $m$ on handwritten digits, which have 64 features. With $m = 64$ the
# forest is plain bagging. There are only 200 rows, so try other seeds before you trust a small
# difference. `task` says that the labels 0 to 9 are classes, not amounts.

# %%
digits = mlcore.datasets.digits().rows(slice(200))
for m in (8, 64):
    forest = mlcore.random_forest(
        digits.X, digits.y, task="classification", n_trees=30, n_features=m, seed=0
    )
    print(f"{m} features at each split: out-of-bag error {forest.oob_error:.3f}")

# %% [markdown]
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
drills.majority_drill()

# %% [markdown]
# ## Recap
#
# - A majority vote is better than one voter when the voters have the same error, below 0.5, and their
#   errors are independent. With correlated errors, it usually helps less.
# - Bagging trains each base model on a bootstrap sample. It lowers the variance of unstable models.
# - A random forest is bagged trees with subspace sampling, which makes the trees less correlated.
# - About 37% of the rows are out of bag for each tree. They give an estimate of the test error.
#
# **Common mistakes**
#
# - Starting the binomial sum at $i = 0$, or using only its first term.
# - Forgetting $\binom{n}{i}$, or using the accuracy as $\varepsilon$. The power of $\varepsilon$ counts
#   the *wrong* voters.
# - Assuming that models which are trained separately make independent errors.
# - Drawing a bootstrap sample without replacement, or with fewer than $N$ rows.
# - Judging a forest by its training error.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | ensemble | 集成模型 | A model that combines the predictions of several base models |
# | majority vote | 多數決 | The class that most base models predict |
# | bootstrap sample | 拔靴樣本（自助樣本） | N rows drawn from N with replacement |
# | bagging | 裝袋法 | Training on bootstrap samples, then voting or averaging |
# | variance of a prediction | 變異數 | How much the prediction changes from one training set to another |
# | subspace sampling | 子空間抽樣 | Allowing only a random subset of the features |
# | random forest | 隨機森林 | Bagged trees with subspace sampling |
# | out-of-bag error | 袋外誤差 | The error when each row is predicted by the models that were not trained on it |
#
# **Credits.** The lecture follows chapter 4 of Kelleher, Mac Namee and D'Arcy's *Fundamentals of
# Machine Learning for Predictive Data Analytics*. The 25 voters, the ten points and their samples
# are from Tan, Steinbach and Kumar's *Introduction to Data Mining*. Bagging and random forests are
# Breiman's, and random subspaces Ho's. The digits are from the UCI repository (CC BY 4.0).
#
# [← 19. Thresholds and regression trees](19_thresholds_and_regression_trees.ipynb) · [Contents](00_start_here.ipynb) · [21. Boosting →](21_boosting.ipynb)
