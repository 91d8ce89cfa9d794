# %% [markdown]
# # 22. Boosted trees: a sum of small corrections
#
# One tree predicts a number with a coarse staircase. Many small trees, each correcting the sum of
# those before it, can follow almost any curve. That is one of the most successful methods for data
# in tables, and its main danger is that it never runs out of things to correct.
#
# By the end you will be able to:
#
# - place a learner in one of four families, and compare a formula with a set of rules;
# - boost regression trees by hand, on residuals;
# - use the objective $L + \Omega$ to decide whether one more tree is worth having.
#
# It builds on the regression trees of [lecture 19](19_thresholds_and_regression_trees.ipynb), on
# [boosting](21_boosting.ipynb) and on [regularisation](14_regularization.ipynb).

# %%
from functools import partial

import numpy as np

import mlcore
from widgets import data_table, show_source
from widgets.explorers import boosted_trees as explore
from widgets.explorers import boosted_trees_families as explore_families
from widgets.practice import boosted_trees as practice
from widgets.practice.drills import boosted_trees as drills
from widgets.worked import boosted_trees as worked

# %% [markdown]
# ## Four ways to learn
#
# Every supervised learner answers one question: given $\mathbf{x}$, what should the prediction
# $\hat{y}$ be? [Lecture 17](17_entropy_and_gain.ipynb) named four families of answers. Here they are
# side by side.
#
# | Family | Its advice | Examples |
# |---|---|---|
# | Information-based, or rule-based | Ask the most telling questions | [Decision trees](18_decision_trees.ipynb) |
# | Error-based, or loss-based | Tune a formula until its error is least | [Logistic regression](10_logistic_regression.ipynb), neural networks |
# | Probability-based | Pick the class that makes the evidence most likely, allowing for how common it is | Naive Bayes, Bayesian networks |
# | Similarity-based | Copy the most similar past cases | [Nearest neighbours](23_nearest_neighbors.ipynb) |
#
# **Naive Bayes** has no lecture here. It multiplies a class's share of the data by the chance of
# each feature's value within that class, as if the features were independent, and picks the largest
# product. Below it uses a bell curve for each chance, and the last panel takes a vote of the five
# nearest points. Where do you expect the four to disagree?

# %%
explore_families.four_families()

# %% [markdown]
# Each family has its own handwriting: boxes, a line, a smooth curve (here nearly straight), and a
# border that follows the points. They disagree where the arcs interlock, which the two simple
# models cannot follow, and far from the data, where each has only its assumptions to go on. The
# families are viewpoints, not walls. This lecture's method takes its parts from the first and its
# aim from the second.
#
# ## A formula or a set of rules?
#
# Now let $y$ be a number, and measure a model by its **training loss**, the sum of squared errors:
#
# $$L = \sum_{n=1}^{N} (y_n - \hat{y}_n)^2 = N E_{\mathrm{in}} .$$
#
# The error-based view picks a formula, such as a cubic, and searches for the *coefficients* that make
# $L$ least. This is linear regression after a [transform](12_nonlinear_transform.ipynb):
#
# $$\hat{y} = (1, x, x^2, x^3) \cdot (w_0, w_1, w_2, w_3) = w_0 + w_1 x + w_2 x^2 + w_3 x^3 .$$
#
# The rule-based view searches for the *splits* that make the same $L$ least, and predicts the mean
# of each piece. Its result is a step function, such as
#
# $$\hat{y} = 1 \text{ if } x \le 3, \qquad \hat{y} = 5 \text{ if } 3 \lt x \le 8, \qquad \hat{y} = 8 \text{ if } x \gt 8 .$$
#
# Note the $\le$ signs: the thresholds themselves need an answer too. A cubic has four coefficients,
# and a tree of depth 2 has four leaf values, besides its thresholds. Which will do better on new
# points? Try both targets, then make both models as complex as you can.

# %%
explore.formula_or_rules()

# %% [markdown]
# Neither view wins everywhere. The tree usually wins on the steps, and the cubic on the smooth
# target. Given too much freedom, both chase the noise: $E_{\mathrm{in}}$ falls and
# $E_{\mathrm{out}}$ usually rises. A shallow tree is too coarse for a curve, and a deep one fits
# its last leaves to one or two noisy points. We would like many fine steps, each estimated from
# many points.
#
# ## Fit what is left over
#
# These nine points lie on the step function above. You may use only **stumps**, trees with one split
# and two leaves, but you may add several together. The first cuts at $x = 3$ and so lumps the 5s with
# the 8s. What should the second stump be trained to predict?

# %%
data = worked.nine_points()
data_table(data)

# %% [markdown]
# Not $y$, or it would be the first stump again. It should predict the **residual**
# $r_n = y_n - \hat{y}_n$, the amount that is still missing. That gives the algorithm.
#
# 1. Start every prediction at the mean, $\hat{y} = \bar{y}$, the constant with the least $L$.
# 2. Fit a small regression tree $h_t$ to the residuals. Each leaf gives the mean residual of its rows.
# 3. Add it: $\hat{y} \leftarrow \hat{y} + \eta h_t(\mathbf{x})$, and go back to step 2.
#
# The **learning rate** $\eta$, usually between 0 and 1, says how much of each correction we trust.
# After $T$ trees the model is
#
# $$g(\mathbf{x}) = \bar{y} + \eta \sum_{t=1}^{T} h_t(\mathbf{x}) .$$
#
# Splits are chosen to leave the least sum of squares, which is $N$ times lecture 19's weighted
# variance if each variance divides by $n$ rather than $n - 1$. Here are two rounds with $\eta = 1$.
# Cover the second and try it.

# %%
worked.residual_working(data, rounds=2, eta=1)

# %% [markdown]
# The second stump finds the step at 8. It also spoils the first three rows, which were exact, because
# a leaf moves all its rows together. But the total falls, and later stumps can mend the damage.
#
# In fact $L$ can never rise. Take a leaf with $n$ rows and mean residual $\bar{r}$. Its residuals add
# up to $n \bar{r}$, and each loses $\eta \bar{r}$, so their new sum of squares is
#
# $$\sum (r_i - \eta \bar{r})^2 = \sum r_i^2 - 2 \eta n \bar{r}^2 + \eta^2 n \bar{r}^2 = \sum r_i^2 - \eta (2 - \eta) n \bar{r}^2 .$$
#
# The leaf saves $\eta (2 - \eta) n \bar{r}^2$, which is never negative for $\eta$ between 0 and 2. Check
# it on round 1: $3 \times (-4)^2 + 6 \times 2^2 = 72$, and $L$ went from 84 to 12.
#
# The method is called **gradient boosting** because $\partial L / \partial \hat{y}_n = -2 r_n$. The
# residuals point straight downhill, so each round is a step of
# [gradient descent](10_logistic_regression.ipynb), taken on the predictions instead of on weights. The
# tree extends that step to inputs that we have not seen. For another loss, fit the tree to that
# loss's negative gradient. AdaBoost aimed each model at past mistakes by changing the rows' weights;
# here we change their labels.
#
# Watch the right-hand panel as you add trees. When does it stop showing a pattern? Then press
# **Greedy**, for deeper trees added in full.

# %%
explore.adding_trees()

# %% [markdown]
# At first the residuals have a clear shape, and each tree takes some of it away. The sum grows into
# a staircase far finer than any one of its trees. Soon only noise is left, but the trees go on
# fitting it. The greedy run passes through every point, with $L$ almost 0, and is much worse on new
# points than the sum of a few cautious stumps. A small $\eta$ needs more trees, but it usually reaches
# a lower $E_{\mathrm{out}}$, and is slower to spoil it.
#
# ## Charge for complexity
#
# Our first objective was $L$ alone, and it always asks for one more tree. The second adds a
# **regulariser**, as lecture 14 did. With $\Theta$ for everything that is learned, the splits and leaf
# values of all the trees,
#
# $$\mathrm{Obj}(\Theta) = L(\Theta) + \Omega(\Theta) .$$
#
# The loss $L$ measures how badly the model fits the training data. The penalty $\Omega$ measures how complex it is, much as
# lecture 7's error bar $\Omega$ did. We use the simplest penalty, a price $\gamma$ for every leaf, with the starting mean
# free:
#
# $$\Omega = \gamma \times (\text{the number of leaves in all the trees}) .$$
#
# A stump now costs $2\gamma$, and is worth adding only if it lowers $L$ by more than that. Here are the
# nine points at $\gamma = 2$.

# %%
worked.objective_working(data, gamma=2, rounds=4)

# %% [markdown]
# $L$ falls on every line, but the objective turns round. The third stump saves 2.88 and costs 4, so
# we stop at two. These nine points have no noise, so here the penalty only costs us accuracy. It
# earns its keep when the small savings are noise.
#
# Try it on the noisy curve, with trees of depth 2 and $\eta = 0.3$. The ring marks the number of trees
# with the least objective. Predict where it goes when leaves are free, and when they are dear.

# %%
explore.price_of_a_leaf()

# %% [markdown]
# With free leaves the objective takes every tree on offer, and gets the lowest training loss and a
# jagged fit. With dear leaves it stops almost at once, and underfits. A moderate price stops near the
# bottom of the middle curve, which the learner cannot see. **The lowest training loss is not the aim.**
#
# So far the price has only said when to stop. `mlcore` uses it inside each tree as well. It grows a
# tree, **prunes** away every subtree that saves no more than its extra leaves cost, and stops when no
# tree lowers the objective. Libraries such as XGBoost are built on this objective, with a further penalty on the
# squares of the leaf values.
#
# Here is the loop. `replace` copies `data` with one thing changed, and `yield` hands back the record of
# one round.

# %%
show_source(mlcore.ensembles.gradient_boosting.add_trees)

# %% [markdown]
# And here is the pruning. A leaf changes $L$ by $-\eta (2 - \eta) n \bar{r}^2$, as we found above, and adds
# $\gamma$ to $\Omega$. The sum of the two is its cost. `prune` starts at the leaves and works up. At each node
# it compares the cost of one leaf with the least cost of the subtree below, and keeps the lower.
# `tree.after` then removes the subtrees that lost. `ROUNDING` is $10^{-12}$, and `unseen` is empty here.

# %%
show_source(mlcore.ensembles.gradient_boosting.pruned_tree, mlcore.trees.pruning.prune)

# %% [markdown]
# The objective cannot choose its own price, since it is always least at $\gamma = 0$. The number of
# trees, their depth, $\eta$ and $\gamma$ together set the model's complexity, just as $Q$ and $\lambda$
# did in Part I, so we choose them by [validation](15_validation.ipynb). Here is five-fold
# cross-validation on the same noisy curve. Edit the prices, or the depth.

# %%
x, y = explore.sample("smooth", seed=0)
for gamma in (0, 1, 30):
    learn = partial(mlcore.gradient_boosting, rounds=60, max_depth=2, gamma=gamma)
    error = mlcore.cross_validate(learn, x, y, folds=5, error=mlcore.squared_error).mean()
    g = learn(x, y)
    print(
        f"γ = {gamma}: {len(g.rounds) - 1} trees, L = {g.rounds[-1].loss:.1f}, E_cv = {error:.2f}"
    )

# %% [markdown]
# Compare the random forest of [lecture 20](20_bagging_and_forests.ipynb). It *averages* deep trees
# that each predict $y$, and more trees only steady it. Boosting *adds* shallow trees that each predict
# a correction, and more trees make it more complex. Like any tree, both are flat beyond the range of
# their data.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. Half a step.** The inputs $x = 1, 2, 3, 4$ have labels $2, 4, 9, 13$. Start from the mean, and
# add one stump with $\eta = 0.5$. What are the four predictions?

# %%
predictions = [..., ..., ..., ...]
practice.half_a_step.check(predictions)

# %% [markdown]
# **2. Break even.** On the nine points with $\eta = 1$, at what price per leaf does the second stump
# leave $L + \Omega$ exactly as it was?

# %%
price = ...
practice.break_even.check(price)

# %% [markdown]
# **3. Write the loop.** Complete gradient boosting with stumps, returning the predictions for the
# training rows. The option `ddof=0` makes the tree minimise the sum of squares.


# %%
def my_boost(x, y, eta, rounds):
    fitted = np.full(len(y), y.mean())
    for _ in range(rounds):
        residuals = ...
        stump = mlcore.regression_tree(x, residuals, max_depth=1, ddof=0)
        fitted = ...
    return fitted


practice.write_boosting.check(my_boost)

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
drills.residual_drill()

# %% [markdown]
# ## Recap
#
# A formula and a set of rules can minimise the same squared error, and either can overfit. Gradient
# boosting starts from the mean and adds $\eta$ times a small tree of the residuals, again and again.
# The training loss $L$ only falls, so we minimise $L + \Omega$ instead, and set the price of complexity
# by validation.
#
# **Common slips**
#
# - Fitting a later tree to $y$, or to $\hat{y} - y$. The residual is $y - \hat{y}$, from the whole sum so far.
# - Forgetting $\eta$ or the starting mean, or averaging the trees instead of adding them.
# - Writing a step function with strict inequalities only, which leaves no answer at a threshold.
# - Charging $\gamma$ for each tree instead of each leaf.
# - Comparing values of $\gamma$ by $L$ or by $L + \Omega$. Compare their validation errors.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | residual | 殘差 | The label minus the present prediction |
# | gradient boosting | 梯度提升 | Adding models that are fitted to the loss's negative gradient |
# | learning rate | 學習率 | The share η of each tree that is added |
# | training loss | 訓練損失 | L, how badly the model fits the training data |
# | regulariser | 正則化項 | Ω, a charge for complexity |
# | objective function | 目標函數 | What the learner minimises, here L + Ω. The target function has the same Chinese name |
# | pruning | 剪枝 | Removing splits that do not pay for their leaves |
#
# **Credits.** The four families are those of Kelleher, Mac Namee and D'Arcy's *Fundamentals of Machine
# Learning for Predictive Data Analytics*. Gradient boosting is Friedman's, and the objective follows
# Chen and Guestrin's XGBoost.
#
# [← 21. Boosting](21_boosting.ipynb) · [Contents](00_start_here.ipynb) · [23. Nearest neighbours →](23_nearest_neighbors.ipynb)
