# %% [markdown]
# # 11. Linear models for classification: one score, three errors
#
# We have met the perceptron, linear regression and logistic regression. Each had its own story and
# its own algorithm. This lecture shows that they are one method with three ways of charging for a
# mistake, and then teaches that method to read ten digits.
#
# By the end you will be able to:
#
# - compare the three errors, and say why a smooth one may stand in for the count of mistakes;
# - run stochastic gradient descent, and recognise PLA in it;
# - build a classifier for many classes from one that knows only two.
#
# It builds on [the perceptron](02_perceptron.ipynb), [linear regression](09_linear_regression.ipynb)
# and [logistic regression](10_logistic_regression.ipynb).

# %%
import numpy as np

import mlcore
from widgets import data_table, show_source
from widgets.explorers import linear_classification as explore
from widgets.practice import linear_classification as practice
from widgets.worked import linear_classification as worked

# %% [markdown]
# ## Which point is worst?
#
# All three models compute the same score, $s = \mathbf{w}^\top \mathbf{x}$, and classify by its sign.
# Here are the scores that some weights give to four points. Only one is classified wrongly. Will all
# three models agree that it is the worst of the four?

# %%
scores = worked.four_scores()
data_table(scores)

# %% [markdown]
# To compare the errors, write each in terms of the **margin** $ys$, which is positive when the answer
# is right. The squared error needs one trick. Since $y^2 = 1$, we can multiply by it for free:
# $(s - y)^2 = y^2 (s - y)^2 = (ys - 1)^2$.
#
# | Model | Error of one point | How the mean is minimised |
# |---|---|---|
# | Perceptron | 0/1: it is 1 if $ys \le 0$, and otherwise 0 | NP-hard in general; PLA or the pocket |
# | Linear regression | squared: $(ys - 1)^2$ | the pseudo-inverse |
# | Logistic regression | cross-entropy: $\ln(1 + e^{-ys})$ | gradient descent |

# %%
worked.loss_working(scores)

# %% [markdown]
# The 0/1 error and the cross-entropy blame row 3, the mistake. The squared error blames row 4, the
# point that is most clearly right. It wants every margin to be exactly 1, and objects to 4 as
# strongly as to $-2$.
#
# Look at the left panel below; we come to the right one shortly. Does each smooth curve stay on or
# above the 0/1 step everywhere? Check just to the left of a margin of 0.

# %%
explore.three_errors()

# %% [markdown]
# The squared error does. The cross-entropy dips under the corner of the step, because at a margin of
# 0 it is only $\ln 2 \approx 0.693$. Dividing by $\ln 2$ mends that. The result is the **scaled
# cross-entropy**, $\log_2(1 + e^{-ys})$, which passes exactly through the corner. A constant factor
# does not move the minimum, so logistic regression minimises this too.
#
# ## Why a stand-in works
#
# We care about the 0/1 error, but it is flat almost everywhere, and a flat surface gives no hint of
# which way to go. An error that we minimise in its place is a **surrogate**, the stand-in of
# [lecture 8](08_noise_and_error.ipynb). If it lies on or above the 0/1 error at every margin, then its
# mean does too. With CE for the cross-entropy,
#
# $$E_{\mathrm{in}}^{0/1}(\mathbf{w}) \le \frac{1}{\ln 2} E_{\mathrm{in}}^{\mathrm{CE}}(\mathbf{w}) .$$
#
# The VC bound of [lecture 7](07_vc_dimension.ipynb) holds for all linear classifiers at once,
# however we choose among them. Write $\Omega$ for its error bar. With high probability,
#
# $$E_{\mathrm{out}}^{0/1}(\mathbf{w}) \le E_{\mathrm{in}}^{0/1}(\mathbf{w}) + \Omega \le \frac{1}{\ln 2} E_{\mathrm{in}}^{\mathrm{CE}}(\mathbf{w}) + \Omega .$$
#
# So a small cross-entropy, on enough data, guarantees few mistakes on new points. The same argument
# works for the squared error. It does not run backwards: weights with few mistakes can have a large
# surrogate, and the weights that minimise the surrogate need not make the fewest mistakes.
#
# This suggests a division of labour. PLA has a guarantee, but only on separable data. Linear
# regression is the quickest, but its ceiling is loose on both sides, so it serves best as a starting
# point for the others. Logistic regression is loose mainly for bad mistakes, and is the usual choice.
#
# ## One example at a time
#
# PLA updates on a single example. Gradient descent reads all $N$ before it moves once, as one batch.
# With a million examples, that is a lot of reading for one step.
#
# But the gradient is a mean, and a mean can be estimated from a sample. Pick one example $n$
# uniformly at random. The expected value of its gradient is
#
# $$\sum_{n=1}^N \frac{1}{N} \nabla \mathrm{err}_n(\mathbf{w}) = \nabla E_{\mathrm{in}}(\mathbf{w}) ,$$
#
# where $\mathrm{err}_n$ is the error of that example. Stepping against this one gradient is right on
# average, and $N$ times cheaper. This is **stochastic gradient descent** (SGD). For logistic
# regression, with $\theta(s) = 1/(1 + e^{-s})$ and step size $\eta$, it reads
#
# $$\mathbf{w} \leftarrow \mathbf{w} + \eta \cdot \theta(-y_n \mathbf{w}^\top \mathbf{x}_n) \cdot y_n \mathbf{x}_n .$$
#
# You have seen that shape before. PLA adds $y_n \mathbf{x}_n$ too, and so does SGD on the squared
# error. All three are
#
# $$\mathbf{w} \leftarrow \mathbf{w} + \eta \cdot \text{pull} \cdot y_n \mathbf{x}_n ,$$
#
# and they differ only in how the **pull** depends on the margin.
#
# | Model | Pull | In words |
# |---|---|---|
# | Perceptron, with $\eta = 1$ | 1 if $ys \le 0$, otherwise 0 | Correct the mistakes, and ignore the rest |
# | Logistic regression | $\theta(-ys)$ | Correct each point as far as it is in doubt |
# | Linear regression | $2(1 - ys)$ | Bring the margin to 1, from either side |
#
# These are the curves in the right panel above, with base 2 switched off. Logistic SGD is a softened PLA, and when the margins
# are large in size the two pulls nearly coincide. A pull is minus the slope of an error. The 0/1
# step has no slope to follow, so PLA too uses a surrogate: it is SGD on $\max(0, -ys)$. That one is
# no ceiling, for it charges almost nothing for a narrow mistake.
#
# Take $\mathbf{w} = (0, 1)$, and the example $\mathbf{x} = (1, 2)$ with $y = -1$. The margin is $-2$,
# so the three pulls are $1$, $\theta(2) \approx 0.88$ and $6$. Each model adds its own multiple of the
# same vector, $y\mathbf{x} = (-1, -2)$.
#
# In practice we shuffle the examples and take them in turn. One pass through them is an **epoch**.
# The loop is `descend` from lecture 10. Only its gradient changes: `next(rows)` gives the next row
# number, and `Z[n : n + 1]` is a table of that one row. With `order="cyclic"`, the library takes
# the rows in their given order and does not shuffle them.

# %%
show_source(mlcore.linear.descent.descend_by_rows)

# %%
for step in mlcore.stochastic_descent_steps([2], [-1], start=[0, 1], eta=0.1, steps=2):
    print(
        "w =", step.w.round(3), " margin =", step.margins.round(3), " pull =", step.pulls.round(3)
    )

# %% [markdown]
# Homework often asks for cyclic order. Here it is on three examples. Python numbers the rows from 0.

# %%
for step in mlcore.stochastic_descent_steps([2, -1, 0], [-1, 1, 1], eta=1, steps=4, order="cyclic"):
    print("w =", step.w.round(3), " next row:", step.row)

# %% [markdown]
# Here is a race on 100 noisy points. In one pass, batch descent makes one exact update and SGD makes
# a hundred rough ones. Which will be lower after ten passes? Will that hold for every $\eta$?

# %%
explore.batch_against_stochastic()

# %% [markdown]
# At $\eta = 0.1$, SGD is near the bottom within a few passes, while batch descent has barely set off.
# But SGD never comes to rest. At the minimum the examples' gradients cancel, yet each alone is not
# zero, so the weights keep jittering. At $\eta = 3$ the jitter is wild, while batch descent can use
# that longer step safely and is usually the lower of the two by the end.
#
# So SGD is for getting close cheaply, and for data that arrive one at a time. Give it a small
# $\eta$, or one that shrinks, and stop it after a set number of epochs. Averaging a few dozen
# examples in each step, a **mini-batch**, is the common compromise.
#
# ## More than two classes
#
# A line has two sides, and there are ten digits. With $K$ classes, we can ask several yes-or-no
# questions and combine the answers.
#
# **One-versus-all** trains $K$ models. Model $k$ sees all the data, with class $k$ labelled $+1$ and
# everything else $-1$. Their signs alone will not do, since two models may say yes, or none. So we
# choose the class whose model gives the highest score:
#
# $$g(\mathbf{x}) = \arg\max_k \mathbf{w}_k^\top \mathbf{x} .$$
#
# With logistic regression that is also the class of highest estimated probability, because $\theta$
# is increasing.
#
# **One-versus-one** holds a tournament. It trains a model for each of the $K(K-1)/2$ pairs of
# classes, on the rows of those two classes only. Each model casts one vote, and the class with most
# votes wins. In this workbook a tie goes to the earlier class in sort order.
#
# In the code, `learn` is the learner for two classes, `labels` checks `y`, and `take` picks rows of `X`.

# %%
show_source(mlcore.one_versus_all, mlcore.one_versus_one)

# %% [markdown]
# Any learner for two classes will do, if it gives one-versus-all a score. We use linear regression, for
# speed. Here are seven parcels in
# three sizes. What size should a parcel with $x = 3.5$ be? Its nearest neighbour is medium.

# %%
parcels = worked.three_sizes()
data_table(parcels)

# %%
worked.multiclass_working(parcels, x=3.5)

# %% [markdown]
# The two methods disagree. No threshold separates medium from *both* its neighbours, so its model
# against the rest is almost flat, and its score is low everywhere. Against either neighbour alone,
# medium is easy to pick out, and it wins both matches.
#
# The same can happen in the plane. Drag class B down until it lies between the other two.

# %%
explore.three_classes()

# %% [markdown]
# With B in the middle, one-versus-all loses much of it, although the three clouds are well apart. This
# is called
# **masking**. It is at its worst with the squared error, but the cause is general: "B or not?" may
# have no linear answer even when "B or A?" and "B or C?" both do.
#
# Now for real data: handwritten digits, each an 8 by 8 image, and so 64 features. The learner is
# still linear regression. Some pixels are almost never inked, and could get wild weights, so we add a
# small penalty on large weights ([lecture 14](14_regularization.ipynb)).
# Each of the 45 pairwise models sees only about a fifth of the images. Will that make them worse?

# %%
explore.ten_digits()

# %% [markdown]
# The tournament wins here. Each of its questions is simpler, and has about as many examples on one
# side as on the other, whereas one-versus-all sets one digit against nine. The grids show which
# digit was taken for which, with the correct answers left out. Part of the gap is the squared error's
# doing: with logistic regression as the learner, one-versus-all makes fewer mistakes.
#
# The price is the number of models to store and consult. A thousand classes would need 499,500.
# Training is less costly than that suggests, because each row is used in only $K - 1$ matches.
# Nor is the tournament always better, so compare the two on data that you have held back. This
# cell holds back the last 797 images, unshuffled, and uses no penalty, so its error differs from
# the figure's. Try `mlcore.one_versus_one` in it.

# %%
digits = mlcore.datasets.digits()
X, y = digits.X / 16, digits.y
g = mlcore.one_versus_all(mlcore.regression_classifier, X[:1000], y[:1000])
print("predicted:", g(X[1000:1015]))
print("true:     ", y[1000:1015])
print(f"wrong on the held-back images: {np.mean(g(X[1000:]) != y[1000:]):.0%}")

# %% [markdown]
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. Three prices.** A point has label $-1$ and score 2. Give its 0/1 error, its squared error and
# its *scaled* cross-entropy.

# %%
errors = [..., ..., ...]
practice.three_prices.check(errors)

# %% [markdown]
# **2. The tournament.** There are 6 classes with 50 rows each. How many models does one-versus-one
# train, and how many rows does each model see?

# %%
models, rows = ..., ...
practice.count_the_matches.check([models, rows])

# %% [markdown]
# **3. Write an epoch.** Complete one pass of SGD for logistic regression, taking the rows in the
# order given. The rows of `Z` already start with $x_0 = 1$, and the labels are $\pm 1$.


# %%
def my_epoch(w, Z, y, eta):
    for x_n, y_n in zip(Z, y, strict=True):
        pull = 1 / (1 + np.exp(...))
        w = ...
    return w


practice.write_epoch.check(my_epoch)

# %% [markdown]
# ## Concept questions
#
# Click the answer that you believe, and read the reason.

# %%
practice.questions

# %% [markdown]
# ## Recap
#
# The three linear models share a score, and differ in what they charge for a margin. The squared
# error and the scaled cross-entropy are ceilings on the 0/1 error that are easy to minimise. Trained
# one example at a time, all three add a multiple of $y\mathbf{x}$ to the weights. One-versus-all and
# one-versus-one extend any of them to many classes.
#
# **Common slips**
#
# - Calling the cross-entropy a ceiling on the 0/1 error. It is one in base 2, but not in base $e$.
# - Using these formulas with labels of 0 and 1. The margin needs $\pm 1$.
# - Comparing SGD and batch descent by updates. One batch update costs as much as $N$ stochastic ones.
# - Expecting every SGD step to lower $E_{\mathrm{in}}$.
# - Combining one-versus-all models by their signs instead of their scores.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | surrogate error | 替代誤差 | An error minimised in place of the one we care about |
# | stochastic gradient descent | 隨機梯度下降法 | Descent on one example at a time |
# | epoch | 訓練週期 | One pass through the data |
# | one-versus-all | 一對多 | One model for each class; the highest score wins |
# | one-versus-one | 一對一 | One model for each pair; the most votes win |
#
# **Credits.** The lecture follows lecture 11 of Hsuan-Tien Lin's *Machine Learning Foundations*.
# Stochastic descent goes back to Robbins and Monro. Masking is described in Hastie, Tibshirani and
# Friedman's *The Elements of Statistical Learning*. The digits are Alpaydin and Kaynak's, from the UCI
# repository (CC BY 4.0).
#
# [← 10. Logistic regression](10_logistic_regression.ipynb) · [Contents](00_start_here.ipynb) · [12. Nonlinear transforms →](12_nonlinear_transform.ipynb)
