# %% [markdown]
# # 20. Bagging and random forests: many trees, one vote
#
# A deep tree follows its training data too closely. Change a few rows and you may get a different
# tree. This lecture turns that weakness into a method: grow many different trees, and let them vote.
#
# By the end you will be able to:
#
# - work out how often a majority is wrong, and say what the calculation assumes;
# - draw bootstrap and subspace samples, and combine the models that they give;
# - grow a random forest, and estimate its error without setting any data aside.
#
# It builds on the trees of [lecture 18](18_decision_trees.ipynb) and
# [lecture 19](19_thresholds_and_regression_trees.ipynb), and on validation from
# [lecture 15](15_validation.ipynb). Part I's letters now return: $y$ is the label, $d$ the number of
# features, and $t$ counts models.

# %%
from math import comb

import mlcore
from widgets import data_table, show_source
from widgets.explorers import bagging_and_forests as explore
from widgets.practice import bagging_and_forests as practice
from widgets.practice.drills import bagging_and_forests as drills
from widgets.worked import bagging_and_forests as worked

# %% [markdown]
# ## Twenty-five mediocre voters
#
# You have 25 classifiers for a yes-or-no question. Each is right only 65% of the time. You ask them
# all and follow the majority. Before reading on, guess how often you will be wrong: more than 35%
# of the time, about 35%, about 20%, or under 10%?
#
# A model made by combining other models is an **ensemble**, and its members are **base models**.
# Start with five members, A to E. Each is wrong with chance $\varepsilon = 0.35$; in this lecture
# $\varepsilon$ is an error rate, not the tolerance of Part I. Assume that their errors are
# **independent**: knowing which of the others are wrong tells you nothing about A, and so on for
# each. Here are three ways for the vote to be lost, with ✗ for a wrong voter.
#
# | A | B | C | D | E | Chance |
# |---|---|---|---|---|---|
# | ✗ | ✗ | ✗ | ✓ | ✓ | $\varepsilon^3 (1-\varepsilon)^2$ |
# | ✓ | ✗ | ✗ | ✗ | ✓ | $\varepsilon^3 (1-\varepsilon)^2$ |
# | ✓ | ✓ | ✗ | ✗ | ✗ | $\varepsilon^3 (1-\varepsilon)^2$ |
#
# Independence lets us multiply the five chances, so every pattern with three mistakes is equally
# likely. There are $\binom{5}{3} = 10$ such patterns, one for each choice of the three who err. The
# vote is also lost when four or five are wrong, so we add those cases too.

# %%
worked.majority_working(5, 0.35)

# %% [markdown]
# The same argument serves any odd number $n$ of voters. The number who are wrong has a binomial
# distribution, and we want its upper tail:
#
# $$P[\text{majority wrong}] = \sum_{i=(n+1)/2}^{n} \binom{n}{i} \varepsilon^i (1-\varepsilon)^{n-i} .$$
#
# Watch the lower limit. Starting from $i = 0$ would count every possible outcome and give 1. For
# our 25 voters the sum runs from 13 to 25.

# %%
worked.majority_working(25, 0.35)

# %% [markdown]
# About 6%, from voters who each fail 35% of the time. This is the bin of
# [lecture 4](04_feasibility.ipynb) again. The share of wrong voters stays close to $\varepsilon$ when
# $n$ is large, and the vote is lost only if that share strays past one half.
#
# So is a larger committee always better? The explorer can break both things that we relied on. You
# can make the voters worse. You can also give their errors a **correlation** $\rho$ (not the
# margin of lecture 2): on a share $\rho$ of the questions they all copy one member, and on the rest
# they answer independently. ([Lecture 24](24_similarity_measures.ipynb) defines correlation and
# covariance in general.) Predict the right-hand curve for $\varepsilon = 0.6$, and then for
# $\rho = 0.5$.

# %%
explore.majority_vote()

# %% [markdown]
# A vote magnifies whichever way its members lean. At $\varepsilon = 0.5$ it gains nothing, and above
# that every extra pair of voters does harm: 25 voters at $\varepsilon = 0.6$ are wrong 85% of the time.
# Correlation puts a floor under the curve. On the copied questions the committee is just one voter,
# so here its error never falls below $\rho \varepsilon$, and 25 perfect copies still err 35% of the time.
#
# An ensemble therefore needs members that are **better than chance** and that **make different
# mistakes**. A small committee, or one whose members are much alike, costs several models and buys
# little.
#
# ## Bagging: different models from one table
#
# Fresh data for each member would make them differ, but we have one table of $N$ rows. So we
# imitate fresh data. A **bootstrap sample** is $N$ rows drawn at random from the table *with
# replacement*: each row goes back before the next draw. The sample is as large as the table, with
# some rows repeated and others missing. **Bagging**, short for bootstrap aggregating, has three
# steps.
#
# 1. Draw $T$ bootstrap samples, one for each voter.
# 2. Train one model on each. No model needs another, so they can be trained in parallel.
# 3. To predict a class, take the majority vote. To predict a number, take the mean (or the median,
#    which resists a wild member).
#
# Try it on ten points, with the smallest tree there is. A **stump** asks one question, here
# whether $x$ is at most some threshold. How many of these labels can one stump get right?

# %%
data = mlcore.datasets.ensemble_points()
data_table(data)

# %% [markdown]
# Seven at most, since the labels change twice and a stump changes its answer only once. Here are ten
# bootstrap samples from Tan, Steinbach and Kumar's textbook, each with the stump of highest
# information gain.

# %%
worked.samples_and_stumps()

# %% [markdown]
# Sample 10 drew no negative point, so its stump always says $+1$. So does stump 2: it cuts at 0.7,
# but its left side is tied three against three, and the tie goes to the class of its earliest row.
# With labels of $\pm 1$, the majority is the sign of the sum of the answers.

# %%
worked.bagged_vote()

# %% [markdown]
# The sums are $+2$, $-6$ and $+2$ on the three groups, and all ten points come out right. The vote
# has a shape that none of its members can draw. These samples were kind, though: without the two
# constant stumps, the outer groups would be tied. [Lecture 21](21_boosting.ipynb) gets all
# ten right by design.
#
# `mlcore.bagging` runs these three functions, one for each step. It accepts any learner. `whole`
# checks that a setting is a whole number, and `take(X, rows)` picks those rows of `X`.

# %%
show_source(
    mlcore.bootstrap_samples,
    mlcore.ensembles.bagging.train_on_samples,
    mlcore.ensembles.bagging.aggregate,
)


# %%
def stump(X, y):
    return mlcore.decision_tree(X, y, max_depth=1)


for seed in range(5):
    g = mlcore.bagging(stump, data.X, data.y, n_models=11, seed=seed)
    print("seed", seed, "gets", sum(g(data.X) == data.y), "of 10 right")

# %% [markdown]
# Fresh samples often do less well than the book's.
#
# ## From bagging to a forest
#
# Bagged models are trained separately, but that does not make their errors independent. Their
# samples overlap, and a misleading row misleads most of them. The 6% above is an ideal, not a
# forecast.
#
# For averaged numbers we can say exactly what the overlap costs. Suppose that, over all the data
# sets we might have had, each model's prediction $h_t$ at some point has variance $\sigma^2$, and any
# two have correlation $\rho$. The variance of their sum has $T$ terms of $\sigma^2$ and $T(T-1)$
# covariances of $\rho \sigma^2$. Dividing by $T^2$ gives
#
# $$\mathrm{var}\left(\frac{1}{T} \sum_{t=1}^{T} h_t\right) = \rho \sigma^2 + \frac{1-\rho}{T} \sigma^2 .$$
#
# More models remove the second term and leave the first. To do better we must lower $\rho$, without
# making each model much worse.
#
# If one feature is strong, nearly every bagged tree puts it at the root. **Subspace sampling**
# prevents this by offering only a random subset of the features, drawn without replacement. Bagging,
# subspace sampling and decision trees together make a **random forest**. Kelleher's textbook draws
# one subset for each *tree*, as the next picture does. Breiman's algorithm, which most libraries
# use, draws afresh at each *split*, commonly about $\sqrt{d}$ of the $d$ features. Check which your
# exam means.
#
# Each tree also misses some rows. Guess what share, and whether it shrinks as the table grows.
# Then play through the trees.

# %%
explore.bootstrap_and_subspace()

# %% [markdown]
# It does not shrink. One draw misses a given row with chance $1 - 1/N$, so all $N$ draws miss it
# with chance
#
# $$\left(1 - \frac{1}{N}\right)^N \to \frac{1}{e} \approx 0.368 .$$
#
# A sample holds on average 65% of the different rows when $N = 10$, and 63% when $N$ is large.
#
# Here is how `mlcore.random_forest` grows its trees, with the `id3` of lecture 18. In Breiman's form,
# the default, every subspace holds all $d$ features, and each node draws a smaller number, $m$, of them.
# In Kelleher's form
# (`subspace="tree"`) each subspace holds only $m$ features, so every node of that tree is offered the
# same ones. `partial` fixes a function's arguments, and `replace` copies `data` with one setting changed.

# %%
show_source(mlcore.ensembles.random_forest.draw_features, mlcore.ensembles.random_forest.grow_trees)

# %% [markdown]
# ## Validation for free
#
# The rows that a tree missed are **out of bag** for that tree, and to it they are new data. So let
# each row be judged by a vote of only those trees that missed it, about a third of the forest. The
# share of rows that this gets wrong is the **out-of-bag error**. Like leave-one-out validation, it
# tests every row on models that never saw it, but it needs no extra training.
#
# Below, a tenth of the labels are flipped, in training and test data alike, so no rule can expect
# an error below 0.1. The trees are grown in full, and each memorises its own sample, noise and all.
# Will a hundred of them overfit more than one does? Slide back to one tree, then add more.

# %%
explore.growing_a_forest()

# %% [markdown]
# One tree cuts out strips and boxes round the flipped points. Different trees cut out different
# ones, so the vote shrinks most of them. The test error falls below that of the average tree, then
# levels off. One tree makes training mistakes only on the rows that it missed. In a large forest
# most trees have seen any given row, so the training error goes to zero and tells us nothing.
#
# The out-of-bag error tends to be too high at first, when each row has only a voter or two. It ends
# near the test error, give or take the few hundredths that 300 rows allow. With only two features
# there is little to hide, so the forest and plain bagged trees finish close together.
#
# Now choose **bagged stumps**. The vote is hardly better than one stump, because the stumps are all
# too simple in the same way. Averaging cures instability, not a lack of power.
#
# In the language of [lecture 13](13_overfitting.ipynb), a tree's depth is model complexity. Choose
# it, and the number of features offered, by validation; the out-of-bag error will do. The number of
# trees is different. More trees only settle the vote, so use as many as you can afford. The price
# is time, and the loss of one tree that a person can read.
#
# Here is that choice on real handwritten digits, whose 64 pixels leave plenty to hide. Offering all
# 64 is plain bagging. With only 200 rows, try other seeds before you trust a small difference.
# The labels 0 to 9 could be classes or amounts, so `task` says which they are.

# %%
digits = mlcore.datasets.digits().rows(slice(200))
for m in (8, 64):
    forest = mlcore.random_forest(
        digits.X, digits.y, task="classification", n_trees=30, n_features=m, seed=0
    )
    print(f"{m} features at each split: out-of-bag error {forest.oob_error:.3f}")

# %% [markdown]
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. Three voters.** Three classifiers err independently, each with chance 0.4. What is the chance
# that their majority is wrong?

# %%
error = ...
practice.three_voters.check(error)

# %% [markdown]
# **2. Out of bag.** Go back to the ten bagged stumps. At $x = 0.3$, what is the sum of the answers
# in the out-of-bag vote?

# %%
total = ...
practice.out_of_bag_vote.check(total)

# %% [markdown]
# **3. Write the tail.** Complete the majority's error for an odd number `n` of independent voters.
# `comb(n, i)` is $\binom{n}{i}$.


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
drills.majority_drill()

# %% [markdown]
# ## Recap
#
# A majority beats its members when they are better than chance and err in different places. Bagging
# makes models differ by training each on a bootstrap sample. A random forest bags trees and also
# hides features from them. The rows that each tree missed give a free estimate of the error.
#
# **Common slips**
#
# - Summing the binomial from $i = 0$, or taking only its first majority term.
# - Forgetting $\binom{n}{i}$, or using the accuracy as $\varepsilon$. The power of $\varepsilon$ counts the *wrong* voters.
# - Quoting 0.06 without its conditions. Models that are trained separately need not err independently.
# - Drawing a bootstrap sample without replacement, or with fewer than $N$ rows.
# - Judging a forest by its training error.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | ensemble | 集成模型 | A model that combines the answers of several models |
# | majority vote | 多數決 | The class that most members choose |
# | bootstrap sample | 拔靴樣本（自助樣本） | N rows drawn from N with replacement |
# | bagging | 裝袋法 | Training on bootstrap samples, then voting or averaging |
# | subspace sampling | 子空間抽樣 | Offering a random subset of the features |
# | random forest | 隨機森林 | Bagged trees with subspace sampling |
# | out-of-bag error | 袋外誤差 | The error when each row is judged by models that missed it |
#
# **Credits.** The lecture follows chapter 4 of Kelleher, Mac Namee and D'Arcy's *Fundamentals of
# Machine Learning for Predictive Data Analytics*. The 25 voters, the ten points and their samples
# are from Tan, Steinbach and Kumar's *Introduction to Data Mining*. Bagging and random forests are
# Breiman's, and random subspaces Ho's. The digits are from the UCI repository (CC BY 4.0).
#
# [← 19. Thresholds and regression trees](19_thresholds_and_regression_trees.ipynb) · [Contents](00_start_here.ipynb) · [21. Boosting →](21_boosting.ipynb)
