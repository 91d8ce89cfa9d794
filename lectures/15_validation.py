# %% [markdown]
# # 15. Validation: choosing a model with held-out data
#
# We are still fitting polynomials to the readings of a sensor. Which degree should we use, and which
# $\lambda$? In lectures 13 and 14 we knew the target, so we could compute $E_{\mathrm{out}}$. In a real
# problem we have only the readings. This lecture estimates $E_{\mathrm{out}}$ from the readings, and uses the
# estimate to choose.
#
# By the end you will be able to:
#
# - choose hyperparameters with a validation set, and say how large that set should be;
# - do leave-one-out cross-validation by hand, and $V$-fold cross-validation in code;
# - explain why you still need a separate test set.
#
# It builds on [Hoeffding's inequality](04_feasibility.ipynb), [overfitting](13_overfitting.ipynb) and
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
# You have three readings $(x, y)$: $(0, 1)$, $(2, 4)$ and $(4, 3)$. You can fit a constant (degree 0) or a
# line (degree 1). Here are the two least-squares fits, with their training errors.

# %%
data = worked.three_points()
worked.training_errors(data)

# %% [markdown]
# The line has the lower $E_{\mathrm{in}}$. But this tells us nothing, because every constant is also a line.
# The best line can never have a higher $E_{\mathrm{in}}$ than the best constant.
#
# The weights are **parameters**: training finds them. The degree is a **hyperparameter**: we must choose it
# before training. Other hyperparameters are $\lambda$, the learning rate and the number of steps.
#
# Choosing hyperparameters, or choosing an algorithm, is called **model selection**. We have $M$
# **candidates**, and candidate $m$ learns a hypothesis $g_m$. We want the candidate with the lowest
# $E_{\mathrm{out}}$. We cannot compute $E_{\mathrm{out}}$, so we must choose by another error.
#
# | Choose by | Measured on | Result |
# |---|---|---|
# | Training error $E_{\mathrm{in}}$ | The training data | It prefers the highest degree and the smallest $\lambda$, so it overfits |
# | Test error $E_{\mathrm{test}}$ | The test data | Not allowed: no unused data would remain for the final evaluation |
# | Validation error $E_{\mathrm{val}}$ | A part of our data that is not used for training | The method of this lecture |
#
# ## The validation set
#
# **The small case.** Keep the third reading, $(4, 3)$, out of the training. We say that it is **held out**.
# Train on the other two.
#
# - The constant is $(1 + 4)/2 = 2.5$. Its squared error on the third reading is $(2.5 - 3)^2 = 0.25$.
# - The line is $1 + 1.5x$, which predicts 7 at $x = 4$. Its squared error is $(7 - 3)^2 = 16$.
#
# On the reading that neither fit has seen, the constant is better.
#
# **In general,** split the $N$ examples at random into a **validation set** of $K$ examples, and a **training
# set** of $N - K$. (Here $K$ does not count classes.) Learn from the training set only, and call the result
# $g^-$. The minus sign shows that it had less data. Its **validation error** is
#
# $$E_{\mathrm{val}}(g^-) = \frac{1}{K} \sum_{(\mathbf{x}_n, y_n) \in \mathcal{D}_{\mathrm{val}}} \mathrm{err}(g^-(\mathbf{x}_n), y_n) .$$
#
# $\mathcal{D}_{\mathrm{val}}$ is the validation set. The **loss function** $\mathrm{err}$ is the error on one
# example, such as the squared error.
#
# We assume that the examples are independent, and drawn from the same distribution (i.i.d.). The validation
# examples were not used to find $g^-$. So for $g^-$ they are new examples, and each term of the sum has mean
# $E_{\mathrm{out}}(g^-)$. We say that $E_{\mathrm{val}}$ is an **unbiased** estimate: it is right on average.
# It is a mean of $K$ independent terms, so its standard deviation is proportional to $1/\sqrt{K}$.
#
# The **hold-out method** of model selection has three steps.
#
# 1. Train each candidate on the training set, and find its $E_{\mathrm{val}}$.
# 2. Select the candidate with the lowest $E_{\mathrm{val}}$.
# 3. Train that candidate again on **all $N$ examples**, because more data usually give a better fit. This is
#    the final $g$.
#
# ## How large should the validation set be?
#
# We want to know about the final $g$, but we measure $g^-$. This uses two approximations:
#
# $$E_{\mathrm{out}}(g) \underset{\text{small } K}{\approx} E_{\mathrm{out}}(g^-) \underset{\text{large } K}{\approx} E_{\mathrm{val}}(g^-) .$$
#
# The first needs a small $K$, so that $g^-$ is trained on almost all the data. The second needs a large $K$,
# so that the mean has many terms.
#
# The figure fits a parabola to 40 noisy readings. The left panel shows one split. The right panel shows the
# mean errors of many data sets, for each $K$. The shaded band contains 80% of the values of
# $E_{\mathrm{val}}$. Move $K$ to each end of the slider.

# %%
explore.how_many()

# %% [markdown]
# The green dots lie on the solid curve, because $E_{\mathrm{val}}(g^-)$ is unbiased for
# $E_{\mathrm{out}}(g^-)$. For a small $K$ the band is wide, so one estimate can be far from the mean. For a
# large $K$, the solid curve rises above the dashed line: $g^-$ has few readings, and is much worse than $g$.
# The band also widens again, because $g^-$ varies more. A common choice is $K = N/5$.
#
# ## Leave-one-out cross-validation
#
# With more computation, we can improve both approximations. Take $K = 1$, so that $g^-$ is close to $g$. Then
# hold out *every* example in turn, so that the mean has $N$ terms.
#
# We have already held out the third reading. The tables do the same for all three. On two points, the best
# constant is the mean of their labels, and the best line passes through both. Work out the first row of each
# table on paper, then compare.

# %%
worked.leave_one_out_working(data)

# %% [markdown]
# The mean error is 3.5 for the constant, and 12 for the line. So we select the constant, although its
# training error is higher.
#
# In general, write $g_n^-$ for the hypothesis that is learned without example $n$, and $e_n$ for its error on
# example $n$. The **leave-one-out cross-validation** (LOOCV) error is
#
# $$E_{\mathrm{loocv}} = \frac{1}{N} \sum_{n=1}^N e_n = \frac{1}{N} \sum_{n=1}^N \mathrm{err}(g_n^-(\mathbf{x}_n), y_n) .$$
#
# **What does it estimate?** We find the expected value of one $e_n$: its mean over all the data sets that
# could be drawn. There are two steps.
#
# 1. Fix the other $N - 1$ examples. This fixes $g_n^-$. Example $n$ is new to it, so the mean of $e_n$ is
#    $E_{\mathrm{out}}(g_n^-)$.
# 2. Now take the mean over those $N - 1$ examples too. The result is the mean $E_{\mathrm{out}}$ of training
#    on $N - 1$ examples.
#
# This result is the same for every $n$. So $E_{\mathrm{loocv}}$ is unbiased for **the mean $E_{\mathrm{out}}$
# of training on $N - 1$ examples**. It describes the candidate, and not one hypothesis: your own $g$ may be
# better or worse. The $e_n$ are not independent, because the fits use almost the same examples. With only
# three examples, the estimate is very uncertain.
#
# **Exercise 1. By hand.** For the points $(-1, 0)$, $(3, 1)$ and $(1, 0)$, find $E_{\mathrm{loocv}}$ of the
# constant and of the line, with squared error. Give exact fractions, or three decimal places.

# %%
constant, line = ..., ...
practice.constant_or_line.check([constant, line])

# %% [markdown]
# **Exercise 2. Write leave-one-out.** Use the squared error. `learn` may be any learner that predicts
# numbers, and `learn(X, y)` returns a `g`. `X[rest]` holds every row except row `n`. `g` takes a table of
# rows, such as `X[[n]]`, and returns an array of predictions.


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
# <details><summary>Optional: for ridge regression, leave-one-out needs only one fit</summary>
#
# The fitted values are $\hat{\mathbf{y}} = H \mathbf{y}$, where $H = Z (Z^\top Z + \lambda I)^{-1} Z^\top$ is
# the hat matrix of ridge regression.
#
# 1. Let $p = g_n^-(\mathbf{x}_n)$, and replace the label $y_n$ by $p$.
# 2. Now $g_n^-$ has no error on example $n$. It is also the best fit to the other examples, with the penalty.
#    So it is the ridge fit to the changed data.
# 3. Changing $y_n$ by $p - y_n$ changes fitted value $n$ by $H_{nn} (p - y_n)$. So
#    $p = \hat{y}_n + H_{nn} (p - y_n)$.
# 4. Subtract both sides from $y_n$, and solve for $y_n - p$. If $H_{nn} \ne 1$,
#
# $$y_n - p = \frac{y_n - \hat{y}_n}{1 - H_{nn}} .$$
#
# `mlcore.ridge_leave_one_out(X, y, lams)` uses this to find $E_{\mathrm{loocv}}$ for a list of values of
# $\lambda$.
#
# </details>
#
# ## V-fold cross-validation
#
# Leave-one-out trains each candidate $N$ times, which is often too slow. **$V$-fold cross-validation** (most
# books say *$k$-fold*) trains only $V$ times.
#
# 1. Divide the examples at random into $V$ parts of nearly equal size. The parts are called **folds**.
# 2. For each fold, train on the other folds, and find $E_{\mathrm{val}}$ on this fold.
# 3. Take the mean of the $V$ validation errors. This is the **cross-validation error**, $E_{\mathrm{cv}}$.
#
# With $V = N$ this is leave-one-out. The usual choices are $V = 5$ and $V = 10$.
#
# In the code, `validate` does step 2 for one fold, and `e_cv` does step 3. A fold is a list of row positions,
# counted from 0. `take(X, rows)` gives those rows of `X`, and `predict(g, X)` is `g(X)` as an array. `error`
# gives the mean loss on the rows. The result, a `Fold`, stores $E_{\mathrm{val}}$ under the name `.error`.

# %%
show_source(mlcore.evaluation.validation.validate, mlcore.evaluation.validation.e_cv)

# %% [markdown]
# The next figure has 20 readings. The left panel shows the fit without one fold, and that fold's readings.
# The right panel shows the error on each fold, on a logarithmic axis. It starts with leave-one-out, so the
# folds are the readings from left to right.

# %%
explore.each_fold(predict="validation-worst-point")

# %% [markdown]
# Now set the degree to 2 and $V$ to 5, and step through the folds. The largest of the five errors is often
# three times the smallest. So the mean of all the folds is more reliable than any one split.
#
# **Exercise 3. The cost.** You choose among 4 degrees and 5 values of $\lambda$, in every combination, by
# 10-fold cross-validation on 200 rows. How many training runs does it take to reach the final $g$? And on how
# many rows does each run during cross-validation train?

# %%
runs, rows = ..., ...
practice.training_runs.check([runs, rows])

# %% [markdown]
# ## Validation in code
#
# `select_model` finds $E_{\mathrm{cv}}$ for each candidate, on the same folds. Then it trains the selected
# candidate again on all the rows. Here it chooses a degree for 40 readings of a cubic target.
# `partial(f, Q=2)` is the function `f` with its argument `Q` already set, so each entry of `models` is a
# learner. Change `N` or `seed`, and see whether the same degree is chosen.

# %%
sample = mlcore.legendre_sample(N=40, sigma2=0.2, Qf=3, seed=0)
models = {Q: partial(mlcore.with_polynomial, mlcore.linear_regression, Q=Q) for Q in range(7)}
g = mlcore.select_model(models, sample.x, sample.y, folds=10)
print("E_cv by degree:", {Q: round(error, 3) for Q, error in g.errors.items()})
print("chosen degree:", g.best)

# %% [markdown]
# The loss is the squared error for numbers, and the 0/1 error for classes, unless you give `error=`. Whole
# numbers, such as 0 to 9, can be classes or amounts. If the learner accepts both, give
# `task="classification"` or `task="regression"`.
#
# **When a problem prescribes the split.** Homework often says "use the last 10 examples for validation", or
# "take the folds in the given order". With `shuffle=False`, the rows keep their order. Here 7 rows are
# divided into 3 folds.

# %%
print("at random:", *mlcore.fold_rows(7, folds=3, seed=1))
print("in order: ", *mlcore.fold_rows(7, folds=3, shuffle=False))

# %% [markdown]
# `hold_out`, `cross_validate` and `select_model` all take `shuffle=False`. You can also give the rows
# yourself: `rows=` for `hold_out`, and a list of folds as `folds=` for the other two. This cell repeats our
# calculations for the constant, on the three readings.

# %%
constant_fit, X, y = models[0], data.X, data.y
last = mlcore.hold_out(constant_fit, X, y, K=1, shuffle=False)
first = mlcore.hold_out(constant_fit, X, y, rows=[0])
print(f"the last row held out: {last.error:.2f}; row 0 held out: {first.error:.2f}")
print("three given folds:", mlcore.cross_validate(constant_fit, X, y, folds=[[0], [1], [2]]))

# %% [markdown]
# Shuffle unless you have a reason not to. If the rows are sorted by their label, folds in the given order are
# not typical of the data.
#
# ## Two hyperparameters, on real data
#
# The same method works for classification. We want to tell the handwritten digit 1 from the digit 8. The two
# features measure how much an image differs from its left-right mirror image, and from its up-down mirror
# image. There are 60 training images, and the other images are the test set.
#
# The classifier is the sign of a ridge regression on Legendre features. We try every combination of five
# degrees and five values of $\lambda$. This is called a **grid search**. The left panel shows the error of
# each candidate, with a star on the lowest. The right panel shows the decision boundary of the candidate in
# the ring. Change *choose by*, and try several samples.

# %%
digits.choose_on_digits()

# %% [markdown]
# The training error usually selects a candidate at the top left, with a high degree and a very small
# $\lambda$. Its decision boundary is very irregular. In that corner, $E_{\mathrm{cv}}$ and the test error
# are both far above $E_{\mathrm{in}}$. So cross-validation detects the overfitting, without using any test
# image. It does not often find the very best candidate, but its choice is usually better than the choice by
# $E_{\mathrm{in}}$.
#
# In Part II, validation chooses the [depth of a tree](19_thresholds_and_regression_trees.ipynb), the number
# of rounds of [boosting](21_boosting.ipynb) and the number of [neighbours](23_nearest_neighbors.ipynb).
#
# ## The validation error of the selected candidate
#
# Can we report the selected candidate's $E_{\mathrm{val}}$ as its $E_{\mathrm{out}}$? In the next experiment,
# $M$ classifiers are equally good. Each is wrong on an example with probability 0.4, independently of the
# others. We select the one with the lowest $E_{\mathrm{val}}$, and then test it on new examples. The left
# panel shows one experiment. The right panel shows the means of many.

# %%
explore.winners_luck(predict="validation-selected")

# %% [markdown]
# Change $M$ and $K$, and watch the distance between the two errors.
#
# The selected candidate's $E_{\mathrm{out}}$ minus its $E_{\mathrm{val}}$ is called its **optimism**. We can
# bound it. Selecting is itself a learning algorithm: its data are the $K$ validation examples, and its
# hypothesis set is $g_1^-, \dots, g_M^-$. So lecture 4's bound for $M$ hypotheses applies, with $K$ in place
# of $N$. Write $m^\ast$ for the selected candidate. For the 0/1 error, with probability at least
# $1 - \delta$,
#
# $$E_{\mathrm{out}}(g_{m^\ast}^-) \le E_{\mathrm{val}}(g_{m^\ast}^-) + \sqrt{\frac{1}{2K} \ln \frac{2M}{\delta}} .$$
#
# For $M = 20$, $K = 1000$ and $\delta = 0.05$, the last term is $\sqrt{\ln(800)/2000} = 0.058$. A similar
# result says that the *mean* optimism is at most $\sqrt{(\ln M)/(2K)}$. The dashed curve in the right panel
# is 0.4 minus this bound.
#
# Both bounds grow slowly with $M$, so validation works well for a moderate number of candidates. But if you
# try thousands of ideas on one small validation set, you will overfit that set.
#
# | Data | Used to | On average, its error is |
# |---|---|---|
# | Training set | Select among all the hypotheses of a model | Very optimistic |
# | Validation set | Select among $M$ candidates | A little optimistic |
# | Test set | Evaluate one hypothesis, and select nothing | Unbiased |
#
# So report the test error, and change nothing after you have seen it.
#
# **Exercise 4. Explain why.** Two hypotheses both have $E_{\mathrm{out}} = 0.5$. The validation set has one
# example, and their errors on it are independent. Each $E_{\mathrm{val}}$ is unbiased. Why is the
# $E_{\mathrm{val}}$ of the selected hypothesis biased, and what is its mean? Write two or three sentences
# between the quotation marks. Then compare them with the model answer.

# %%
practice.why_selection_is_biased.check("""
...
""")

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
drills.leave_one_out_drill()

# %% [markdown]
# ## Recap
#
# - Compare candidates on examples that they were not trained on. Then train the selected candidate again on
#   all the data.
# - A small validation set gives an uncertain estimate. A large one leaves too few examples for training.
# - Cross-validation holds out each fold in turn, and takes the mean of the errors.
# - The selected candidate's validation error is optimistic, so keep a separate test set.
#
# **Common mistakes**
#
# - Using $g^-$ as the final hypothesis, without training again on all the data.
# - Saying that $E_{\mathrm{loocv}}$ equals $E_{\mathrm{out}}(g)$. It is right on average, for $N - 1$
#   examples.
# - Choosing hyperparameters by the test error.
# - Scaling or choosing features on all the data, before the split. [Lecture 16](16_three_principles.ipynb)
#   shows the effect.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | hyperparameter | 超參數 | A setting that is chosen before training, such as the degree or $\lambda$ |
# | model selection | 模型選擇 | Choosing an algorithm and its hyperparameters |
# | validation set | 驗證集 | Examples that are held out from training, and used to choose |
# | unbiased | 不偏 | Right on average |
# | leave-one-out | 留一法 | Holding out each example in turn |
# | V-fold cross-validation | V 折交叉驗證 | Holding out each of V parts in turn |
# | grid search | 網格搜尋 | Trying every combination of some values of the hyperparameters |
# | test set | 測試集 | Examples that are used only to evaluate the final hypothesis |
#
# **Credits.** The lecture follows lecture 15 of Hsuan-Tien Lin's *Machine Learning Foundations*, and chapter
# 4 of Abu-Mostafa, Magdon-Ismail and Lin, *Learning From Data*. Exercise 1 adapts a problem from
# Abu-Mostafa's course. The digits are the UCI optical digits (CC BY 4.0).
#
# [← 14. Regularisation](14_regularization.ipynb) · [Contents](00_start_here.ipynb) · [16. Three learning principles →](16_three_principles.ipynb)
