# %% [markdown]
# # 21. Boosting: learning from your mistakes
#
# The factory of lecture 20 wants to predict whether a product passes its test, from one machine setting.
# No single stump is right on all ten of its products, and bagged stumps are right on all ten only with
# lucky samples. **Boosting** trains the stumps one after another. Each new stump concentrates on the
# examples that the earlier stumps got wrong.
#
# By the end you will be able to:
#
# - run AdaBoost by hand: choose a stump, find its weighted error ε and its vote weight α, and update the
#   example weights;
# - explain where its formulas come from, and why its training error falls quickly;
# - say when boosting overfits.
#
# It builds on the ensembles of [lecture 20](20_bagging_and_forests.ipynb). You need the natural
# logarithm, $\ln$, and the derivative of $e^x$.

# %%
import numpy as np

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import boosting as explore
from widgets.explorers import boosting_noise as explore_noise
from widgets.practice import boosting as practice
from widgets.practice.drills import boosting as drills
from widgets.worked import boosting as worked

# %% [markdown]
# ## Ten products, and a weight for each
#
# Here are the ten products again. The feature $x$ is the machine setting. The label is $+1$ for pass and
# $-1$ for fail.
#
# Our base model is the **decision stump**, a tree with one question. It predicts $+1$ on one side of a
# threshold and $-1$ on the other side. We also allow the two *constant* stumps, "always $+1$" and "always
# $-1$".

# %%
data = mlcore.datasets.ensemble_points()
data_table(data)

# %% [markdown]
# Every stump is wrong on at least three rows. For example, "$+1$ if $x \le 0.35$, else $-1$" is wrong on
# rows 8, 9 and 10. We want the next stump to be right on those rows.
#
# So we give each row $n$ an **example weight** $w_n$, which says how much a mistake on that row counts.
# These weights belong to rows. They are not the feature weights of Part I. They start at $1/N$, which is
# 0.1 here, and they always add up to 1.
#
# ## One round of AdaBoost
#
# **AdaBoost** (short for *adaptive boosting*) repeats four steps. One repetition is a **round**. You
# choose the number of rounds, $T$. Here is round $t$, with the numbers for round 1. (In this lecture $t$
# is not the target.)
#
# **Step 1. Choose a base model $h_t$.** We take the stump with the lowest weighted error, which step 2
# defines. In round 1 it is "$+1$ if $x \le 0.35$, else $-1$". Any **weak learner** can be used here. That
# means an algorithm whose weighted error is always below $1/2$, the error of random guessing.
#
# **Step 2. Find its weighted error.** The **weighted error** $\varepsilon_t$ is the sum of the example
# weights of its mistakes. In round 1 it is $0.1 + 0.1 + 0.1 = 0.3$. In general,
#
# $$\varepsilon_t = \sum_{n : h_t(\mathbf{x}_n) \ne y_n} w_n .$$
#
# The sum is over the rows $n$ on which $h_t$ is wrong. Do not divide by $N$. The example weights already
# add up to 1.
#
# **Step 3. Find its vote weight.** The **vote weight** $\alpha_t$ says how much this stump counts in the
# final vote. (Other books say *confidence factor*, *importance* or *amount of say*.) We derive its
# formula later in the lecture.
#
# $$\alpha_t = \frac{1}{2} \ln \frac{1 - \varepsilon_t}{\varepsilon_t} .$$
#
# In round 1 it is $\frac{1}{2} \ln (0.7 / 0.3) = 0.4236$.
#
# **Step 4. Update the example weights.** We want the next stump to be different from this one. So we
# change the example weights until this stump's weighted error is $1/2$. Its mistakes now have total
# weight $\varepsilon_t$, and multiplying that by $1/(2\varepsilon_t)$ gives $1/2$. In the same way, we
# scale the total weight of the other rows from $1 - \varepsilon_t$ to $1/2$:
#
# $$w_n \leftarrow \frac{w_n}{2 \varepsilon_t} \quad \text{if } h_t \text{ is wrong on row } n, \qquad w_n \leftarrow \frac{w_n}{2 (1 - \varepsilon_t)} \quad \text{if it is right}.$$
#
# The arrow means "is replaced by". In round 1, each of the three mistakes gets $0.1 / 0.6 = 1/6$. Each of
# the other seven rows gets $0.1 / 1.4 = 1/14$. Always check the total: $3/6 + 7/14 = 1$.
#
# In the figure, the left panel shows the vote weight for each weighted error. The right panel shows the
# total example weight of the mistakes, before and after the update. Move the slider to both ends.

# %%
explore.one_update()

# %% [markdown]
# At $\varepsilon = 0.5$, the vote weight is 0 and no example weight changes. At $\varepsilon = 0.001$,
# the vote weight is 3.45, and the weight of each mistake is multiplied by 500.
#
# The formulas need $0 < \varepsilon < 1/2$. If $\varepsilon = 0$, the base model makes no mistakes. We
# let that model decide alone, and stop. If no base model has $\varepsilon$ below $1/2$, we stop without
# adding one.
#
# **Exercise 1. A vote weight.** Five rows have example weights 0.5, 0.2, 0.15, 0.1 and 0.05. A stump is
# wrong on the third row and the fifth row. What is its vote weight $\alpha$? Give three decimal places.

# %%
alpha = ...
practice.earn_a_say.check(alpha)

# %% [markdown]
# **Exercise 2. Write the update.** The arrays hold the example weights `w`, the labels `y` and a stump's
# predictions `h`. Return the new example weights. `np.where(wrong, a, b)` takes its entries from `a`
# where `wrong` is true, and from `b` elsewhere.


# %%
def my_update(w, y, h):
    wrong = h != y
    eps = ...
    return np.where(wrong, ..., ...)


practice.write_update.check(my_update)

# %% [markdown]
# ## Three rounds by hand
#
# In step 1, we do not need to try every threshold. When a threshold moves past rows that all have one
# label, the weighted error changes in only one direction. So it is enough to try these stumps:
#
# - each midpoint where the label changes, with $+1$ on the left and then with $-1$ on the left;
# - the two constant stumps.
#
# With several features, sort the rows by each feature in turn, and list these stumps for each.
#
# Each stump is wrong on the same rows in every round. Only the example weights change. The table shows
# each stump's weighted error, with the chosen stump in bold.

# %%
worked.stump_errors(data)

# %% [markdown]
# In round 1, the thresholds 0.35 and 0.75 tie, and we take the lower one. In round 2, the best stump is
# wrong on rows 1 to 3, so $\varepsilon_2 = 3 \times 1/14 = 0.2143$. Each chosen stump has a weighted
# error of exactly 0.5 in the next round, because of step 4.
#
# After the last round, the stumps vote. Multiply each stump's prediction by its vote weight, and add. The
# sum is the **score** $F(\mathbf{x})$, and its sign is the prediction. A score of exactly 0 gives $-1$.
#
# $$F(\mathbf{x}) = \sum_{t=1}^{T} \alpha_t h_t(\mathbf{x}), \qquad g(\mathbf{x}) = \mathrm{sign}(F(\mathbf{x})) .$$
#
# Finish round 2 on paper, and then compare.

# %%
worked.boosting_working(data, rounds=3)

# %% [markdown]
# For row 1, the three stumps predict $+1$, $-1$ and $+1$. So its score is
# $0.4236 - 0.6496 + 0.7520 = 0.5260$, and the prediction is $+1$.
#
# Stumps 1 and 2 are both right on rows 4 to 7, so the example weights of those rows become small. That is
# why "always $+1$", which is wrong only on those rows, is the best stump in round 3. Now each row is
# wrong in one stump and right in the other two, and the vote is right on all ten rows.
#
# **Exercise 3. The vote.** Three stumps had weighted errors 0.4, 0.3 and 0.1. On a new input they predict
# $+1$, $+1$ and $-1$. What is the score? Give three decimal places.

# %%
score = ...
practice.weighted_vote.check(score)

# %% [markdown]
# The next figure shows the same run, one round at a time. The left panel shows the example weights and the
# stump of one round. The middle panel shows the score so far. The right panel shows the vote weights.

# %%
explore.boosting_on(predict="boosting-fourth-alpha")

# %% [markdown]
# Move the slider back to round 2. The vote still makes three mistakes. With only two stumps, the stump
# with the larger vote weight decides every input.
#
# Here is the code. `learn(w)` returns the stump with the lowest weighted error. Its `sample` is `None`
# unless we resample, as we do below. `h.answers(x)` gives the stump's predictions. `wrong` is true for
# each mistake, and true counts as 1, so `w @ wrong` adds the example weights of the mistakes. `ONE_HALF`
# is $1/2$ minus a very small number, to allow for rounding errors. `yield` reports one round and then
# continues.

# %%
show_source(
    mlcore.ensembles.adaboost.vote_weight,
    mlcore.ensembles.adaboost.reweight,
    mlcore.ensembles.adaboost.boost,
)

# %%
g = mlcore.adaboost(data.X, data.y, rounds=3)
print(g)
print("scores at 0.32 and 0.5:", g.score([0.32, 0.5]).round(4), "classes:", g([0.32, 0.5]))

# %% [markdown]
# ## Starting from given example weights
#
# An exam question may give you starting weights that are not equal. Unequal weights are also useful when
# some mistakes cost more than others ([lecture 8](08_noise_and_error.ipynb)). Suppose that it costs the
# factory twice as much to pass a bad product as to fail a good one. Then we give weight 2 to each of the
# four rows with label $-1$, and weight 1 to the other six.
#
# First divide the weights by their total, which is 14. The four steps are then unchanged. The stump "$+1$
# if $x \le 0.35$, else $-1$" is wrong on three rows of weight $1/14$. So $\varepsilon_1 = 3/14$ and
# $\alpha_1 = \frac{1}{2} \ln (11/3) = 0.6496$. In code, pass `weights`.

# %%
start = [1, 1, 1, 2, 2, 2, 2, 1, 1, 1]
weighted = mlcore.adaboost(data.X, data.y, rounds=3, weights=start)
print("example weights in round 1:", weighted.rounds[0].weights.round(4))
print("vote weights:", weighted.alphas.round(4))

# %% [markdown]
# ## Resampling instead of reweighting
#
# The method above is boosting by **reweighting**. Some learning algorithms cannot use example weights.
# For them, we replace step 1 by **resampling**.
#
# - Draw $N$ rows with replacement. In each draw, row $n$ has probability $w_n$.
# - Train the base model on this sample, with no weights.
#
# Steps 2 to 4 are unchanged. In particular, $\varepsilon_t$ is measured on *all* the original rows, with
# their example weights. If $\varepsilon_t \ge 1/2$, we draw a new sample.
#
# In the figure, the numbers at the top of the left panel say how many times each row was drawn. Press
# **New sample** several times. Then press **One stump decides**. (**Tan's three** belongs to the
# optional section at the end.)

# %%
explore.boosting_by_resampling()

# %% [markdown]
# The vote weights now depend on the random samples. Sometimes one vote weight is larger than the sum of
# all the others. Then that stump decides the sign of the score on every input, until more rounds are
# added.
#
# ## Where the formulas come from
#
# A row is predicted correctly when $y F(\mathbf{x})$ is positive. The number of mistakes is hard to
# minimise directly. So, as in [lecture 11](11_linear_classification.ipynb), we minimise a smooth **loss
# function**, which measures the error on one example. AdaBoost uses the **exponential loss**,
# $e^{-y F(\mathbf{x})}$.
#
# On a mistake, $y F(\mathbf{x}) \le 0$, so the loss is at least 1. On any other row, the loss is above 0.
# So the mean loss is an **upper bound** on the training error $E_{\mathrm{in}}$.
#
# **First, see what one round does to the loss.** Define each row's example weight as its loss divided by
# the total loss. At the start, $F = 0$, so every loss is 1 and every example weight is $1/N$. A round
# adds $\alpha h(\mathbf{x})$ to the score. This multiplies a row's loss by $e^{-\alpha y h(\mathbf{x})}$.
# That factor is $e^{\alpha}$ if $h$ is wrong on the row, and $e^{-\alpha}$ if $h$ is right.
#
# The mistakes have a fraction $\varepsilon$ of the total loss, and the other rows have $1 - \varepsilon$.
# So the total loss is multiplied by
#
# $$Z = \varepsilon e^{\alpha} + (1 - \varepsilon) e^{-\alpha} .$$
#
# **Second, choose $\alpha$ to make $Z$ as small as possible.** Set the derivative to zero:
#
# $$\frac{dZ}{d\alpha} = \varepsilon e^{\alpha} - (1 - \varepsilon) e^{-\alpha} = 0 .$$
#
# Multiply by $e^{\alpha} / \varepsilon$ to get $e^{2\alpha} = (1 - \varepsilon)/\varepsilon$. Take the
# logarithm and divide by 2. The result is the vote weight of step 3.
#
# **Third, find the new example weights.** Put $e^{\alpha} = \sqrt{(1 - \varepsilon)/\varepsilon}$ into
# $Z$. Each of its two terms becomes $\sqrt{\varepsilon(1 - \varepsilon)}$, so
# $Z = 2\sqrt{\varepsilon(1 - \varepsilon)}$. A row's loss was multiplied by $e^{\alpha}$ or
# $e^{-\alpha}$, and the total loss by $Z$. So the row's example weight is multiplied by
#
# $$\frac{e^{\alpha}}{Z} = \frac{1}{2\varepsilon} \quad \text{if wrong}, \qquad \frac{e^{-\alpha}}{Z} = \frac{1}{2(1 - \varepsilon)} \quad \text{if right}.$$
#
# This is step 4. Many books write step 4 as "multiply by $e^{\alpha}$ or $e^{-\alpha}$, and then divide
# by the total". The two forms give the same numbers. The formula for $Z$ also explains step 1: below
# $1/2$, a lower $\varepsilon$ gives a lower $Z$.
#
# **Last, bound the training error.** The mean loss starts at 1, and each round multiplies it by that
# round's $Z$. The symbol $\prod$ means a product, so
#
# $$E_{\mathrm{in}}(g) \le \prod_{t=1}^{T} 2\sqrt{\varepsilon_t (1 - \varepsilon_t)} .$$
#
# For the ten products, the three factors are 0.9165, 0.8207 and 0.7714, so $E_{\mathrm{in}} \le 0.580$.
# Each factor is below 1 when $\varepsilon_t < 1/2$. If every $\varepsilon_t$ is at most 0.4, the bound is
# at most $0.98^T$. When the bound is below $1/N$, there can be no mistakes at all.
#
# ## Wrong labels and deep trees
#
# With two features, a stump's boundary is one vertical or horizontal line. In the next figure, the left
# panel shows the vote, and the area of each point shows its example weight. The right panel shows the
# errors after each round. Move through the rounds. Then press **One wrong label**.

# %%
explore_noise.boosting_in_the_plane()

# %% [markdown]
# With no wrong labels, the largest example weights are near the boundary between the classes. The
# training error can rise in one round, but it stays below its upper bound, which falls in every round.
#
# A point with a wrong label usually gets many times the average example weight. Later stumps are then
# chosen to fit that one point. So boosting is sensitive to noise and to **outliers**, which are examples
# far from the others of their class. Bagging is usually less sensitive.
#
# **Exercise 4. Explain why.** Why does the example weight of a wrongly labelled point become so large?
# Why does this not happen in bagging?
# Write two or three sentences between the quotation marks. Then compare them with the model answer.

# %%
practice.why_wrong_labels_grow.check("""
...
""")

# %% [markdown]
# We can also boost deeper trees. In the next experiment, 15% of the training labels are flipped, and the
# test labels are all true. The left panel shows one ensemble. The other two panels compare the chosen
# trees with stumps.

# %%
explore_noise.deeper_trees(predict="boosting-full-trees")

# %% [markdown]
# Now choose **depth 4**. Its training error soon reaches 0, so it has fitted the wrong labels.
#
# On some data, a little depth is necessary. No vote of stumps can predict "$+1$ when $x_1$ and $x_2$ have
# the same sign", because each stump uses only one feature. The depth and the number of rounds are
# hyperparameters. Choose them by [validation](15_validation.ipynb), not by the training error.
#
# | | Bagging | Boosting |
# |---|---|---|
# | The base models are trained | separately | one after another |
# | The example weights are | equal | larger for past mistakes |
# | The vote weights are | equal | larger for a lower weighted error |
# | Suitable base models are | deep and unstable | shallow and simple |
# | Adding base models | lowers the variance | makes the ensemble more complex |
#
# ## Concept questions
#
# Choose an answer, and then read the reason.

# %%
practice.questions

# %% [markdown]
# ## Drill
#
# Work on paper, fill in the steps and press **Check**. **New problem** gives you another one. Some
# problems have two features, and some use resampling. Keep the example weights as fractions if you can.

# %%
drills.boosting_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how the
# table was read: check it before you trust the working. After each change, run this cell and the cells
# below it again.
#
# The last column is the target. A row with `?` as its target is a query, and is not used for training. Of
# the target's two values, the later one in sort order counts as $+1$, unless it is written with a minus
# sign. The working takes numeric and categorical features. The picture takes one or two numeric features.
#
# - If your question gives starting weights, pass them to the working, as in
#   `weights=[0.1, 0.1, 0.2, 0.2, 0.2, 0.2]`.
# - If it lists the rows drawn in each round, pass their positions, counted from 0, as in
#   `samples=[[0, 0, 2, 3, 5, 5], [1, 1, 2, 4, 4, 5]]`.
# - If stumps tie, we take a constant stump, then the earlier column, then the lower threshold. Your
#   course may use another rule.

# %%
mine = own_table("""
hours, sleep, passed
1, 8, no
2, 5, no
3, 7, yes
5, 4, no
6, 6, yes
7, 3, yes
""")
worked.boosting_working(mine, rounds=3)

# %%
explore.boosting_on(mine, step=2)

# %% [markdown]
# ## Optional: the numbers in Tan's book
#
# The ten rows come from *Introduction to Data Mining*, by Tan, Steinbach and Kumar. In the resampling
# figure, choose **Tan's three** to use the book's samples. You get the book's stumps, but not its vote
# weights, which are 1.738, 2.7784 and 4.1195. The reason is that the book divides the weighted error by
# $N$. So its first $\varepsilon$ is 0.03, and ours is 0.3.

# %%
worked.tan_comparison()

# %% [markdown]
# Dividing by $N$ makes each $\alpha$ larger. After the first update, the mistakes have 93% of the total
# example weight instead of half. In an exam, use the definition that the question gives.
#
# The book's final rule changes class at 0.3, and ours changes at 0.35. This is because its third sample
# has no point between 0.2 and 0.4. Both rules are right on the ten rows.
#
# ## Recap
#
# - Each round chooses a base model, and adds the example weights of its mistakes to get $\varepsilon$.
# - The model's vote weight is $\alpha = \frac{1}{2} \ln((1 - \varepsilon)/\varepsilon)$.
# - The update gives the model's mistakes half of the total example weight.
# - The prediction is the sign of the weighted vote.
# - An upper bound on the training error falls in every round. Wrong labels and deep trees can cause
#   overfitting.
#
# **Common mistakes**
#
# - Counting the mistakes instead of adding their example weights, or dividing that sum by $N$.
# - Measuring $\varepsilon$ on the sample that was drawn, instead of on all the rows.
# - Leaving out the $\frac{1}{2}$ in $\alpha$, or using a logarithm other than $\ln$.
# - Multiplying by $e^{\pm\alpha}$, and not dividing by the total.
# - Forgetting the constant stumps.
# - Counting the stumps on each side of the vote, instead of adding their vote weights.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | boosting | 提升法 | Training base models one after another, with more weight on past mistakes |
# | weak learner | 弱學習器 | An algorithm that is at least a little better than random guessing |
# | decision stump | 決策樹樁 | A tree with one question |
# | example weight | 樣本權重 | How much a mistake on one row counts |
# | weighted error | 加權錯誤率 | The total example weight of a model's mistakes, ε |
# | vote weight, confidence factor | 投票權重、信心係數 | How much a base model counts in the vote, α |
# | resampling | 重抽樣 | Drawing rows with probabilities equal to their example weights |
# | exponential loss | 指數損失 | The upper bound on the 0/1 error that AdaBoost lowers |
#
# **Credits.** The update is written as in chapter 4 of Kelleher, Mac Namee and D'Arcy's *Fundamentals
# of Machine Learning for Predictive Data Analytics*. The ten points and the three samples are Tan,
# Steinbach and Kumar's. AdaBoost and its bound are Freund and Schapire's.
#
# [← 20. Bagging and random forests](20_bagging_and_forests.ipynb) · [Contents](00_start_here.ipynb) · [22. Boosted trees →](22_boosted_trees.ipynb)
