# %% [markdown]
# # 22. Boosted trees: a sum of small corrections
#
# A delivery company sets its fee by the distance. You have nine of its bills, and you want to predict the
# fee for any distance. One very small regression tree cannot fit the bills. In this lecture you add several
# small trees together, and train each new tree to correct the errors of the trees before it. This method is
# **gradient boosting**. It is one of the most accurate methods for data in tables.
#
# By the end you will be able to:
#
# - run gradient boosting by hand: find the residuals, fit a tree to them, and update the predictions;
# - say what the learning rate does, and why the training loss never rises;
# - use a penalty on the number of leaves to decide whether to add one more tree.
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
# ## Nine bills and one stump
#
# Each bill is one example. The feature $x$ is the distance in kilometres, and the target $y$ is the fee in
# dollars.

# %%
data = worked.nine_points()
data_table(data)

# %% [markdown]
# Write $\hat{y}_n$ ("y hat") for our prediction for example $n$. The **residual** is the target minus the
# prediction:
#
# $$r_n = y_n - \hat{y}_n .$$
#
# A positive residual means that the prediction is too low. We measure a model by its **training loss** $L$,
# the sum of the squared residuals. It is $N$ times the mean squared error (MSE), $E_{\mathrm{in}}$:
#
# $$L = \sum_{n=1}^{N} (y_n - \hat{y}_n)^2 = N E_{\mathrm{in}} .$$
#
# **The start.** The constant prediction with the smallest $L$ is the mean of $y$, which is $45/9 = 5$. The
# residuals are then $(-4, -4, -4, 0, 0, 3, 3, 3, 3)$. So $L = 3 \times 16 + 2 \times 0 + 4 \times 9 = 84$.
#
# **The first correction.** A **stump** is a tree with one split and two leaves. We fit a stump to the
# *residuals*, and not to $y$. Try each threshold that is midway between two neighbouring values of $x$.
# Each leaf gives the mean of the residuals on its side. Subtract that mean from those residuals, and add
# the squares of the results. Here are the best three of the eight thresholds.
#
# | Threshold | Left residuals | Their mean | Right residuals | Their mean | Sum of squares that remains |
# |---|---|---|---|---|---|
# | **3** | −4, −4, −4 | −4 | 0, 0, 3, 3, 3, 3 | 2 | **0 + 12 = 12** |
# | 5.5 | −4, −4, −4, 0 | −3 | 0, 3, 3, 3, 3 | 2.4 | 12 + 7.2 = 19.2 |
# | 8 | −4, −4, −4, 0, 0 | −2.4 | 3, 3, 3, 3 | 3 | 19.2 + 0 = 19.2 |
#
# For example, the 12 in the first line is $2 \times (0 - 2)^2 + 4 \times (3 - 2)^2$. The smallest sum wins.
# So the first stump, $h_1$, gives $-4$ if $x \le 3$, and $2$ if $x > 3$. Add it to the mean. The
# predictions are now $5 - 4 = 1$ for the short distances and $5 + 2 = 7$ for the others, and $L$ has fallen
# from 84 to 12.
#
# **The second correction.** The predictions are still wrong for six bills. So we find the new residuals,
# and fit a second stump to them in the same way. Each repetition is one **round**. Work out round 2 on
# paper, then compare.

# %%
worked.residual_working(data, rounds=2, eta=1)

# %% [markdown]
# The second stump finds the change of fee at $x = 8$. It also changes the first three predictions, which
# were exactly right, because a leaf adds the same number to all its examples. But the total $L$ falls from
# 12 to 4.8, and later stumps can correct those three examples.
#
# To predict for a new distance, add the mean and all the stumps. For $x = 6$ this gives
# $5 + 2 - 0.8 = 6.2$.
#
# ## The gradient boosting algorithm
#
# In practice we add only a fraction $\eta$ ("eta") of each tree. The number $\eta$ is the **learning rate**
# (also called *shrinkage*), and it is usually between 0 and 1. Above, we used $\eta = 1$. With
# $\eta = 0.5$, the predictions after round 1 would be $5 + 0.5 \times (-4) = 3$ and $5 + 0.5 \times 2 = 6$.
#
# 1. Start every prediction at the mean of the targets: $\hat{y}_n = \bar{y}$.
# 2. Find the residuals $r_n = y_n - \hat{y}_n$.
# 3. Fit a small regression tree $h_t$ to the residuals. Each leaf gives the mean residual of its examples.
# 4. Replace each prediction $\hat{y}_n$ by $\hat{y}_n + \eta h_t(\mathbf{x}_n)$, and go back to step 2.
#
# After $T$ rounds, the final hypothesis is
#
# $$g(\mathbf{x}) = \bar{y} + \eta \sum_{t=1}^{T} h_t(\mathbf{x}) .$$
#
# AdaBoost also makes each new model correct the earlier mistakes. AdaBoost does this by changing the
# example weights. Gradient boosting does it by changing the targets.
#
# **Exercise 1. Half a step.** The inputs $x = 1, 2, 3, 4$ have the targets $2, 4, 9, 13$. Start from the
# mean, and add one stump with $\eta = 0.5$. What are the four predictions? Replace each `...` with an exact
# number.

# %%
predictions = [..., ..., ..., ...]
practice.half_a_step.check(predictions)

# %% [markdown]
# **Exercise 2. Write the loop.** Complete gradient boosting with stumps. Return the predictions for the
# training examples, which are in `fitted`. `stump(x)` gives the stump's value for every example, and `x` is
# not sorted. The setting `ddof=0` makes the tree minimise the sum of squares, as we did by hand.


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
# ## Why the training loss never rises
#
# Look at the right leaf of round 1. It has 6 examples, and their mean residual is 2. Their sum of squares
# fell from $2 \times 0^2 + 4 \times 3^2 = 36$ to 12. The fall is 24, which equals $6 \times 2^2$.
#
# Now take any leaf, with $n$ examples and mean residual $\bar{r}$. The round subtracts $\eta \bar{r}$ from
# each of its residuals $r_i$. Expand the square with $(a - b)^2 = a^2 - 2ab + b^2$:
#
# $$\sum_{i=1}^{n} (r_i - \eta \bar{r})^2 = \sum_{i=1}^{n} r_i^2 - 2 \eta \bar{r} \sum_{i=1}^{n} r_i + n \eta^2 \bar{r}^2 .$$
#
# By the definition of a mean, $\sum_i r_i = n \bar{r}$. So the middle term is $-2 \eta n \bar{r}^2$.
# Combine it with the last term:
#
# $$\sum_{i=1}^{n} (r_i - \eta \bar{r})^2 = \sum_{i=1}^{n} r_i^2 - \eta (2 - \eta) n \bar{r}^2 .$$
#
# So the leaf lowers $L$ by $\eta (2 - \eta) n \bar{r}^2$. This is never negative when $\eta$ is between 0
# and 2. Check it for the two leaves of round 1, where $\eta = 1$: $3 \times (-4)^2 + 6 \times 2^2 = 72$,
# and $84 - 12 = 72$.
#
# <details><summary>Optional: why the name has "gradient" in it</summary>
#
# Treat each prediction $\hat{y}_n$ as a variable. Only one term of $L$ contains it, so
#
# $$\frac{\partial L}{\partial \hat{y}_n} = -2 (y_n - \hat{y}_n) = -2 r_n .$$
#
# So the residuals are the negative gradient of $L$, divided by 2. Adding a fraction of the residuals to the
# predictions is a step of [gradient descent](10_logistic_regression.ipynb). We add a tree that approximates
# the residuals, because a tree also gives a value for new inputs. For another loss function, fit each tree
# to the negative gradient of that loss function.
#
# </details>
#
# Our nine bills have no noise, but real data do. The next figure uses 50 noisy examples from a smooth
# target function. The left panel shows the sum so far. The right panel shows the residuals, and the next
# tree in green. The caption gives $E_{\mathrm{out}}$, the MSE on new examples. Answer the question first,
# and then the figure appears.

# %%
explore.adding_trees(predict="boosted-trees-rate")

# %% [markdown]
# Set $\eta = 0.3$, move the *trees* slider to 0, and add one tree at a time. At first the residuals have a
# clear shape, and each tree removes a part of it. Later the residuals are mostly noise, and the new trees
# fit that noise. Then $L$ still falls, but $E_{\mathrm{out}}$ does not.
#
# Now press **Deep trees, η = 1**. The sum passes through almost every example, so $L$ is nearly 0. But
# $E_{\mathrm{out}}$ is much higher than it was with a few stumps. This is overfitting.
#
# **Exercise 3. Explain why.** A random forest ([lecture 20](20_bagging_and_forests.ipynb)) takes the mean
# of many trees, and each tree is fitted to $y$ on its own bootstrap sample. Adding more trees does not make
# a forest overfit more. Why can adding more trees make gradient boosting overfit? Write two or three
# sentences, and then compare them with the model answer.

# %%
practice.why_more_trees_overfit.check("""
...
""")

# %% [markdown]
# ## A penalty for each leaf
#
# The training loss cannot tell us when to stop, because one more tree never raises it. So we add a
# **regulariser** $\Omega$ ("omega"), as in lecture 14. It is a **penalty** that grows with the complexity
# of the model. The simplest penalty is a fixed number $\gamma$ ("gamma") for each leaf. It does the job of
# $\lambda$ in lecture 14. The starting mean has no penalty.
#
# $$\Omega = \gamma \times (\text{the number of leaves in all the trees}) .$$
#
# We now minimise the sum of the two terms, which is called the **objective function**. Many books write
# $\Theta$ ("theta") for everything that is learned, which here means the splits and the leaf values:
#
# $$\mathrm{Obj}(\Theta) = L(\Theta) + \Omega(\Theta) .$$
#
# A stump has two leaves, so it raises $\Omega$ by $2\gamma$. We add the stump only if it lowers $L$ by more
# than $2\gamma$. The table shows the nine bills with $\gamma = 2$ and $\eta = 1$.

# %%
worked.objective_working(data, gamma=2, rounds=4)

# %% [markdown]
# $L$ falls on every line. The third stump lowers $L$ by only 2.88 and raises $\Omega$ by 4, so the
# objective rises. We stop after two stumps. On these bills the third stump would have been useful, because
# they have no noise. The penalty helps when the small falls in $L$ come from fitting noise.
#
# **Exercise 4. An equal objective.** Take the nine bills with $\eta = 1$. For which penalty per leaf,
# $\gamma$, does the second stump leave $L + \Omega$ exactly as it was? Give an exact fraction, or three
# decimal places.

# %%
price = ...
practice.break_even.check(price)

# %% [markdown]
# The next figure uses the 50 noisy examples, with trees of depth 2 and $\eta = 0.3$. The left panel shows
# $L$, $\Omega$ and their sum. A ring marks the number of trees with the smallest objective. The middle
# panel shows $E_{\mathrm{out}}$, and the right panel shows the chosen model. Try $\gamma = 0$, $\gamma = 1$
# and $\gamma = 10$.

# %%
explore.price_of_a_leaf()

# %% [markdown]
# With $\gamma = 0$, the objective chooses all 60 trees. That model has the lowest training loss, but it
# overfits. With $\gamma = 10$, the objective chooses very few trees, and the model underfits. With
# $\gamma = 1$, $E_{\mathrm{out}}$ is close to its minimum. So the model with the lowest training loss is
# not the best model.
#
# ## The penalty inside one tree
#
# `mlcore` also uses the penalty to make each tree smaller. A **subtree** is a node together with all the
# nodes below it. **Pruning** replaces a subtree by one leaf. We prune every subtree that lowers $L$ by no
# more than the penalty for its extra leaves.
#
# We must test whole subtrees, and not single splits. For example, take five examples with the residuals
# $(1, 1, -4, 1, 1)$ in order of $x$, with $\eta = 1$ and $\gamma = 5$. At the start $L = 20$. The table
# compares three trees that we could add.
#
# | Leaves | $L$ | $\Omega$ | $L + \Omega$ |
# |---|---|---|---|
# | (1, 1, −4, 1, 1) | 20 | 5 | 25 |
# | (1, 1) and (−4, 1, 1) | 16.667 | 10 | 26.667 |
# | (1, 1) and (−4) and (1, 1) | 0 | 15 | **15** |
#
# The first split alone raises the objective. But the two splits together lower it, so we keep both.
# [Lecture 31](31_pruning_trees.ipynb) explains pruning in full.
#
# Here is the boosting loop. `replace` copies `data` with one setting changed, and `Tree.grow` fits a tree.
# `h.answers(x)` gives the tree's value for every example. `pruned_tree` grows one tree and prunes it.
# `lowers_the_objective` tests whether the pruned tree still has a split and lowers $L + \Omega$. `yield`
# reports one round and then continues.

# %%
show_source(mlcore.ensembles.gradient_boosting.add_trees)

# %% [markdown]
# Next is the pruning code. `change_in_L` is the formula $-\eta (2 - \eta) n \bar{r}^2$ from above. The
# *cost* of a leaf is that change plus $\gamma$. `children_first` lists the nodes so that each node comes
# after its children. At each node, `prune` compares the cost of one leaf with the smallest cost of the
# subtree, and keeps the lower one. `tree.after` then removes the pruned subtrees. You can ignore `unseen`,
# which is empty here, and `ROUNDING`, which is $10^{-12}$.

# %%
show_source(mlcore.ensembles.gradient_boosting.pruned_tree, mlcore.trees.pruning.prune)

# %% [markdown]
# ## Choosing the hyperparameters
#
# The number of trees, their depth, $\eta$ and $\gamma$ are **hyperparameters**: settings that we choose
# before training. We cannot choose $\gamma$ by the objective, because the objective is always smallest at
# $\gamma = 0$. We use [validation](15_validation.ipynb). This cell runs five-fold cross-validation on the
# 50 noisy examples. `partial` fixes the settings of the learner. Choose the $\gamma$ with the smallest
# $E_{\mathrm{cv}}$. This learner also prunes each tree, so its $L$ can differ from the $L$ in the figure
# above.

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
# ## Optional: a formula or a set of rules
#
# The company's true rule for the nine bills is a **step function**:
#
# $$y = 1 \text{ if } x \le 3, \qquad y = 5 \text{ if } 3 \lt x \le 8, \qquad y = 8 \text{ if } x \gt 8 .$$
#
# A tree learns rules of this kind. It searches for the *splits* that make $L$ small. Linear regression
# after a [polynomial transform](12_nonlinear_transform.ipynb) learns a formula. It searches for the
# *weights* that make the same $L$ small. With degree 3 the formula is
#
# $$\hat{y} = w_0 + w_1 x + w_2 x^2 + w_3 x^3 .$$
#
# The figure fits a polynomial (left) and a tree (right) to the same noisy examples. Try both targets, and
# then press **Too complex**.

# %%
explore.formula_or_rules()

# %% [markdown]
# The tree usually has the lower $E_{\mathrm{out}}$ on the step function, and the polynomial has the lower
# $E_{\mathrm{out}}$ on the smooth target. Both overfit when they are too complex. One tree is poor on a
# smooth target: a shallow tree has too few steps, and a deep tree has only one or two noisy examples in
# each leaf. A sum of shallow trees has many steps, and most of its leaves use many examples.
#
# ## Optional: four families of learners
#
# Kelleher's textbook puts learners into four families. Gradient boosting combines the first two: it uses
# trees, and it minimises a loss.
#
# | Family | How it predicts | Examples |
# |---|---|---|
# | Information-based, or rule-based | It tests the features that give the most information about the target | [Decision trees](18_decision_trees.ipynb) |
# | Error-based, or loss-based | It uses a formula whose weights minimise an error | [Logistic regression](10_logistic_regression.ipynb), neural networks |
# | Probability-based | It chooses the class that is most probable, given the features | Naive Bayes, Bayesian networks |
# | Similarity-based | It uses the labels of the most similar training examples | [Nearest neighbours](23_nearest_neighbors.ipynb) |
#
# **Naive Bayes** has no lecture in this workbook. For each class, it multiplies the proportion of examples
# in that class by the probability of each feature's value in that class. It predicts the class with the
# largest product. Multiplying assumes that the features are independent within a class. For a numeric
# feature, it uses the density of a normal distribution in place of the probability.
#
# Each panel below shows one learner from each family, trained on the same data. The star is a new input,
# called the **query**. Click a panel to move it.

# %%
explore_families.four_families()

# %% [markdown]
# The tree's regions are rectangles. Logistic regression has a straight decision boundary, and naive Bayes
# has a smooth curve that is nearly straight here. The boundary of nearest neighbours follows the examples.
# The learners disagree in the middle, where the true boundary bends. They also disagree far from the data,
# where each learner has only its own assumptions.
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
drills.residual_drill()

# %% [markdown]
# ## Recap
#
# - Gradient boosting starts from the mean. In each round it fits a small tree to the residuals, and adds
#   $\eta$ times that tree.
# - Each leaf lowers the training loss by $\eta (2 - \eta) n \bar{r}^2$. So $L$ never rises, even when the
#   model overfits.
# - The objective $L + \Omega$ adds a penalty $\gamma$ for each leaf. A tree is added only if it lowers the
#   objective.
# - Choose the hyperparameters by validation.
#
# **Common mistakes**
#
# - Fitting a later tree to $y$, or to $\hat{y} - y$. The residual is $y - \hat{y}$, where $\hat{y}$ is the
#   whole sum so far.
# - Forgetting $\eta$ or the starting mean, or taking the mean of the trees in place of their sum.
# - Counting $\gamma$ once for each tree. It counts once for each leaf.
# - Comparing values of $\gamma$ by $L$ or by $L + \Omega$. Compare their validation errors.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | residual | 殘差 | The target minus the present prediction |
# | gradient boosting | 梯度提升 | Adding models that are fitted to the negative gradient of the loss |
# | learning rate, shrinkage | 學習率 | The fraction $\eta$ of each tree that is added |
# | training loss | 訓練損失 | $L$, the sum of the squared residuals |
# | regulariser, penalty | 正則化項、懲罰項 | $\Omega$, a term that grows with the complexity of the model |
# | objective function | 目標函數 | What the learner minimises, here $L + \Omega$. The target function has the same Chinese name |
# | pruning | 剪枝 | Replacing a subtree by one leaf |
# | hyperparameter | 超參數 | A setting that is chosen before training |
#
# **Credits.** The four families are those of Kelleher, Mac Namee and D'Arcy's *Fundamentals of Machine
# Learning for Predictive Data Analytics*. Gradient boosting is Friedman's, and the objective follows
# Chen and Guestrin's XGBoost.
#
# [← 21. Boosting](21_boosting.ipynb) · [Contents](00_start_here.ipynb) · [23. Nearest neighbours →](23_nearest_neighbors.ipynb)
