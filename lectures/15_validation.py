# %% [markdown]
# # 15. Validation: choosing without fooling yourself
#
# Which degree? Which $\lambda$? Which algorithm, and for how many steps? Every method so far leaves
# you with choices, and the training error cannot make them. This lecture builds a judge that can,
# and finds out how far to trust it.
#
# By the end you will be able to:
#
# - choose a model with a validation set, and say how large that set should be;
# - carry out leave-one-out by hand, and $V$-fold cross-validation in code;
# - explain why the winner's score is too good, and get an honest one.
#
# It builds on [Hoeffding's bound](04_feasibility.ipynb), [overfitting](13_overfitting.ipynb) and
# [regularisation](14_regularization.ipynb).

# %%
from functools import partial

import numpy as np

import mlcore
from widgets import show_source
from widgets.explorers import validation as explore
from widgets.explorers import validation_digits as digits
from widgets.practice import validation as practice
from widgets.practice.drills import validation as drills
from widgets.worked import validation as worked

# %% [markdown]
# ## A constant or a line?
#
# You have three points, $(0, 1)$, $(2, 4)$ and $(4, 3)$, and no way to get a fourth. The line fits
# them better than the constant. Is that evidence that it will predict better? Think of a fairer
# contest before you read on.

# %%
data = worked.three_points()
worked.training_errors(data)

# %% [markdown]
# It is no evidence by itself. Every constant is a line, so the line could not have lost.
#
# This is the **model selection** problem. We have $M$ models: hypothesis sets
# $\mathcal{H}_1, \dots, \mathcal{H}_M$, each with its algorithm $\mathcal{A}_m$. Each returns a
# $g_m$, and we want the $m^\ast$ whose $E_{\mathrm{out}}(g_{m^\ast})$ is least. We cannot compute
# $E_{\mathrm{out}}$, so we need a stand-in.
#
# | Choose by | Measured on | Verdict |
# |---|---|---|
# | $E_{\mathrm{in}}$ | the training data | Favours the largest model and the smallest $\lambda$, so it overfits |
# | $E_{\mathrm{test}}$ | the test data | Cheating: choosing with it leaves no test. Often we do not even have it |
# | $E_{\mathrm{val}}$ | data of our own, held back from training | Legal cheating: clean data that we do have |
#
# ## Holding out
#
# Split the $N$ points at random into a **validation set** of $K$ and a training set of $N - K$. ($K$
# counts points here, not classes.)
# Learn from the training set alone, and call the result $g^-$; the minus says that it had less
# data. Its **validation error** is
#
# $$E_{\mathrm{val}}(g^-) = \frac{1}{K} \sum_{(\mathbf{x}_n, y_n) \in \mathcal{D}_{\mathrm{val}}} \mathrm{err}(g^-(\mathbf{x}_n), y_n),$$
#
# where $\mathrm{err}$ is the error on one point, such as the squared error. Those $K$ points had no
# part in making $g^-$, so each term has mean $E_{\mathrm{out}}(g^-)$. The estimate is **unbiased**:
# right on average. The terms are independent, so for a given $g^-$ its standard deviation shrinks
# as $1/\sqrt{K}$.
#
# To select, find $E_{\mathrm{val}}(g_m^-)$ for every model, and take the least. Then **train the
# winner again on all $N$ points**, since more data usually help. We end up judging that final $g$
# through two approximations:
#
# $$E_{\mathrm{out}}(g) \underset{\text{small } K}{\approx} E_{\mathrm{out}}(g^-) \underset{\text{large } K}{\approx} E_{\mathrm{val}}(g^-) .$$
#
# Here a parabola is fitted to noisy points. What will go wrong at each end of the slider?

# %%
explore.how_many()

# %% [markdown]
# On the right, the dots follow the solid curve: on average $E_{\mathrm{val}}(g^-)$ equals
# $E_{\mathrm{out}}(g^-)$. But at small $K$ the band is wide: any one estimate may be far off. At
# large $K$, $g^-$ is starved, and we are measuring something much worse than $g$. The band even
# widens again, because $g^-$ itself becomes erratic. No $K$ is ideal. The rule of thumb is
# $K = N/5$.
#
# ## Leave one out
#
# We can escape the dilemma by working harder. Take $K = 1$, so that $g^-$ is nearly $g$, and cure
# the unsteadiness by letting *every* point have a turn. If $g_n^-$ is learned without point $n$,
# the **leave-one-out** error is
#
# $$E_{\mathrm{loocv}}(\mathcal{H}, \mathcal{A}) = \frac{1}{N} \sum_{n=1}^N e_n = \frac{1}{N} \sum_{n=1}^N \mathrm{err}(g_n^-(\mathbf{x}_n), y_n) .$$
#
# It scores a model, not one hypothesis. That is the fair contest for our three points. On two
# points, the best constant is their mean, and the best line passes through both. Cover the tables
# and try.

# %%
worked.leave_one_out_working(data)

# %% [markdown]
# The verdict is reversed: the constant wins easily. To see what the number means, average $e_n$
# first over point $n$, which $g_n^-$ never saw, and then over the other points, $\mathcal{D}_n$:
#
# $$\mathbb{E}[e_n] = \mathbb{E}_{\mathcal{D}_n} \Big[ \mathbb{E}_{(\mathbf{x}_n, y_n)} [\mathrm{err}(g_n^-(\mathbf{x}_n), y_n)] \Big] = \mathbb{E}_{\mathcal{D}_n} [E_{\mathrm{out}}(g_n^-)] .$$
#
# This is the same for every $n$. So $E_{\mathrm{loocv}}$ is unbiased for **the average
# $E_{\mathrm{out}}$ of training on $N - 1$ points**. With a fair amount of data, that is close to
# the average for $N$ points. Your own $g$ may be better or worse, and the estimate is noisy. The
# $e_n$ share training data, so they are not $N$ independent tests, and three points settle nothing.
#
# ## V folds
#
# Leave-one-out trains $N$ times for each model, which is often too slow. **$V$-fold
# cross-validation** deals the data at random into $V$ nearly equal parts, or *folds*, and holds out
# each in turn. $E_{\mathrm{cv}}$ is the mean of the $V$ validation errors, and $V = N$ is
# leave-one-out. Most books and libraries call the method $k$-fold. The rule of thumb is $V = 10$: each
# fit has nine tenths of the data, and going
# further rarely repays the work.
#
# A fold is a list of row positions, counted from 0. Here 7 rows are divided into $V = 3$ folds.
# With `shuffle=False` they keep their order, as some homework problems ask.

# %%
print("at random:", *mlcore.fold_rows(7, folds=3))
print("in order: ", *mlcore.fold_rows(7, folds=3, shuffle=False))

# %% [markdown]
# The library's `validate` computes $E_{\mathrm{val}}(g^-)$ for one fold, and `e_cv` takes the mean
# over all the folds. `take(X, rows)` gives those rows of `X`, and `predict(g, X)` is `g(X)` as an
# array. `error` gives the mean of $\mathrm{err}$ over the rows. The result `Fold` keeps
# $E_{\mathrm{val}}$ under the name `.error`.

# %%
show_source(mlcore.evaluation.validation.validate, mlcore.evaluation.validation.e_cv)

# %% [markdown]
# Step through the folds. With degree 8, which points will cost most when they are left out? Guess,
# and press **Too powerful**.

# %%
explore.each_fold()

# %% [markdown]
# The axis is logarithmic. Even at degree 2, the worst of five folds often has three times the error
# of the best, which is why one split is a gamble. With a high degree, the worst point is usually at
# one end: without it, the curve has nothing to hold it there. Cross-validation sees the very danger
# that $E_{\mathrm{in}}$ hides.
#
# <details><summary>For ridge regression, leave-one-out needs only one fit</summary>
#
# The fitted values are $\hat{\mathbf{y}} = H \mathbf{y}$, with ridge's version of lecture 9's hat
# matrix, $H = Z (Z^\top Z + \lambda I)^{-1} Z^\top$. Let $p = g_n^-(\mathbf{x}_n)$, and replace
# $y_n$ by $p$. Now $g_n^-$ has no error on point $n$, and is already best on the rest, penalty
# included, so it is the fit to the altered data. Row $n$ of $H$ then gives
# $p = \hat{y}_n + H_{nn} (p - y_n)$. Rearranged, for $H_{nn} \ne 1$,
#
# $$y_n - p = \frac{y_n - \hat{y}_n}{1 - H_{nn}} .$$
#
# `mlcore.ridge_leave_one_out(X, y, lams)` uses this to score a whole list of penalties at once.
#
# </details>

# %% [markdown]
# `select_model` runs `e_cv` for each candidate on the same folds, and trains the winner again on all
# the rows. It takes any learner. It uses the 0/1 error for classes and the squared error for numbers,
# unless you pass `error=`. Whole numbers, such as 0 to 9, can be classes or amounts. If the learner
# accepts both, say which you have: `task="classification"` or `task="regression"`.
#
# Change `N` or `seed`, and see whether the same degree is chosen.

# %%
sample = mlcore.legendre_sample(N=40, sigma2=0.2, Qf=3, seed=0)
models = {Q: partial(mlcore.with_polynomial, mlcore.linear_regression, Q=Q) for Q in range(7)}
g = mlcore.select_model(models, sample.x, sample.y, folds=10)
print("E_cv by degree:", {Q: round(error, 3) for Q, error in g.errors.items()})
print("chosen degree:", g.best)

# %% [markdown]
# ## Choosing on real digits
#
# Can we tell a handwritten one from an eight by two numbers: how much the image differs from its
# left-right mirror image, and from its up-down one? We have 60 training images, and lock the rest
# away as a test set. Each of the 25 candidates is a degree and a $\lambda$, for ridge regression on
# Legendre features, classifying by its sign. Which corner of the grid will the training error pick?
# Then change the judge, and try several samples.

# %%
digits.choose_on_digits()

# %% [markdown]
# Training error usually heads for the top left, with high degree and almost no brakes, and its
# boundary breaks into islands. Cross-validation is not fooled, although it never saw a test image:
# in that corner $E_{\mathrm{cv}}$, like the test error, is far above $E_{\mathrm{in}}$. Its winner
# is seldom the very best cell, but it usually beats the winner by $E_{\mathrm{in}}$.
#
# The same recipe serves in Part II. A [tree's depth](19_thresholds_and_regression_trees.ipynb), the
# rounds of [boosting](21_boosting.ipynb) and the number of [neighbours](23_nearest_neighbors.ipynb)
# all set a model's complexity, and validation chooses them.
#
# ## The winner's score is too good
#
# Each candidate's validation error is unbiased. So the winner's must be too, must it not? Here are
# $M$ classifiers that are all equally good. Each errs with probability $0.4$ on each point,
# independently of the others.

# %%
explore.winners_luck()

# %% [markdown]
# With one candidate the score is fair. With more, we pick whichever was luckiest, and on fresh
# points its luck is gone. Choosing is itself learning, on the validation set, from a hypothesis set
# of $M$ finalists. So lecture 4's bound for $M$ hypotheses applies, with $K$ for $N$. For error
# rates, with probability at least $1 - \delta$,
#
# $$E_{\mathrm{out}}(g_{m^\ast}^-) \le E_{\mathrm{val}}(g_{m^\ast}^-) + \sqrt{\frac{1}{2K} \ln \frac{2M}{\delta}} .$$
#
# The winner's **optimism** is its $E_{\mathrm{out}}$ minus its $E_{\mathrm{val}}$. A close relative
# of the bound says that the *average* optimism is at most $\sqrt{(\ln M) / (2K)}$, and the dashed
# line lies that far below $0.4$. It grows only slowly with $M$, and that is why validation works.
# Real candidates resemble each other, which makes it smaller still. But try thousands of ideas on
# one small validation set, and you will overfit it.
#
# | Stage | Its job | Its error is, on average |
# |---|---|---|
# | Training | select among all the hypotheses of a model | very optimistic |
# | Validation | select among a few finalists | a little optimistic |
# | Testing | evaluate one hypothesis, and select nothing | honest |
#
# So report the test error, not the best validation error, and change nothing after you have seen it.
#
# ## Exercises
#
# **1. The bill.** You choose among 4 degrees and 5 values of $\lambda$, in every combination, by
# 10-fold cross-validation on 200 rows. How many training runs does it take to reach the final $g$?
# And on how many rows does each run during cross-validation train?

# %%
runs, rows = ..., ...
practice.training_runs.check([runs, rows])

# %% [markdown]
# **2. By hand.** For the points $(-1, 0)$, $(3, 1)$ and $(1, 0)$, find $E_{\mathrm{loocv}}$ of the
# constant and of the line, with squared error.

# %%
constant, line = ..., ...
practice.constant_or_line.check([constant, line])

# %% [markdown]
# **3. Write leave-one-out,** with squared error. `learn(X, y)` returns a `g`, and `g` takes a table
# of rows, such as `X[[n]]`, and returns an array of predictions.


# %%
def my_loocv(learn, X, y):
    errors = []
    for n in range(len(y)):
        rest = np.arange(len(y)) != n
        g = ...
        errors.append(...)
    return np.mean(errors)


practice.write_loocv.check(my_loocv)

# %% [markdown]
# ## Concept questions

# %%
practice.questions

# %% [markdown]
# ## Drill
#
# Work on paper, fill in the steps and press **Check**.

# %%
drills.leave_one_out_drill()

# %% [markdown]
# ## Recap
#
# Judge each model on points that it did not train on, choose the best, and train it again on
# everything. One split trades a steady estimate against a well-fed $g^-$. Cross-validation eases
# that trade with more computing. The winner's score is optimistic, so keep a test set.
#
# **Common slips**
#
# - Delivering $g^-$ in place of training again on all the data.
# - Saying that $E_{\mathrm{loocv}}$ equals $E_{\mathrm{out}}(g)$. It is right on average, for
#   $N - 1$ points.
# - Saying that validation is always more optimistic than testing. That holds on average, for a
#   model that it *selected*.
# - Scaling or choosing features on all the data before the split.
#   [Lecture 16](16_three_principles.ipynb) shows what that can do.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | model selection | 模型選擇 | Choosing a hypothesis set, an algorithm and their settings |
# | validation set | 驗證集 | Points held back from training, to choose with |
# | unbiased | 不偏 | Right on average |
# | leave-one-out | 留一法 | Holding out each point in turn |
# | V-fold cross-validation | V 折交叉驗證 | Holding out each of V parts in turn |
# | test set | 測試集 | Points used only to evaluate the final hypothesis |
#
# **Credits.** The lecture follows lecture 15 of Hsuan-Tien Lin's *Machine Learning Foundations*,
# and chapter 4 of Abu-Mostafa, Magdon-Ismail and Lin, *Learning From Data*. Exercise 2 adapts a
# problem from Abu-Mostafa's course. The digits are the UCI optical digits (CC BY 4.0).
#
# [← 14. Regularisation](14_regularization.ipynb) · [Contents](00_start_here.ipynb) · [16. Three learning principles →](16_three_principles.ipynb)
