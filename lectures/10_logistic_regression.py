# %% [markdown]
# # 10. Logistic regression: learning a probability
#
# A doctor cannot say whether a patient will have a heart attack, only how likely it is. Yet the
# records hold no probabilities. They say who had one and who did not. This lecture learns the
# first from the second.
#
# By the end you will be able to:
#
# - turn a score into a probability, and derive the cross-entropy error from the likelihood;
# - take a step of gradient descent by hand, and write the gradient in two lines;
# - recognise a step that is too large, and data that have no best weights.
#
# It builds on [noisy targets](08_noise_and_error.ipynb) and
# [linear regression](09_linear_regression.ipynb), and needs the chain rule.

# %%
import numpy as np

import mlcore
from widgets import data_table, show_source
from widgets.explorers import logistic_regression as explore
from widgets.practice import logistic_regression as practice
from widgets.practice.drills import logistic_regression as drills
from widgets.worked import logistic_regression as worked

# %% [markdown]
# ## Three forecasters
#
# Five patients took a test with result $x$. The label is $+1$ for those who later fell ill. If your
# records use 1 and 0, write $-1$ for each 0.

# %%
data = worked.five_patients()
data_table(data)

# %% [markdown]
# Three forecasters had given each patient a probability of illness. The *bold* one said
# 0, 0, 1, 1, 1. The *careful* one said 0.1, 0.2, 0.6, 0.6, 0.9. The third tossed a *coin*, and said
# 0.5 every time. The first two both lean the right way on four patients of the five. How would you
# rank the three?
#
# One fair test is to ask how probable each of them made the things that then happened. The patients
# are independent, so we multiply.

# %%
worked.forecasters()

# %% [markdown]
# This product is the **likelihood** of the forecaster. The bold one comes last, behind even the
# coin, because patient 4 did what had been declared impossible. Likelihood rewards confidence only
# where it is deserved. We shall choose the hypothesis with the highest.
#
# ## From a score to a probability
#
# The target is now $f(\mathbf{x}) = P(y = +1 \mid \mathbf{x})$, a number between 0 and 1. The score
# $s = \mathbf{w}^\top \mathbf{x}$, with $x_0 = 1$ as usual, can be any real number. We turn it into a
# probability with the **sigmoid** $\theta$ (also called the *logistic function*):
#
# $$h(\mathbf{x}) = \theta(\mathbf{w}^\top \mathbf{x}), \qquad \theta(s) = \frac{1}{1 + e^{-s}} .$$
#
# It rises smoothly from 0 to 1, through $\theta(0) = 1/2$. Solving for the score gives
# $s = \ln(h/(1 - h))$, the logarithm of the odds, called the **logit**. So adding 1 to a feature multiplies the odds of
# illness by a fixed factor, $e$ to the power of that feature's weight.
#
# The function has a useful symmetry, $1 - \theta(s) = \theta(-s)$. The model gives probability
# $\theta(s)$ to the label $+1$ and $\theta(-s)$ to the label $-1$, and one formula covers both:
#
# $$P(y \mid \mathbf{x}) = \theta(y \mathbf{w}^\top \mathbf{x}) .$$
#
# We call $y \mathbf{w}^\top \mathbf{x}$ the example's **margin**. It is positive when the model leans
# the right way, and large when it does so firmly. (Lecture 2's margin $\rho$ was the smallest of
# these, under the target's weights.)
#
# ## From likelihood to an error
#
# The likelihood of the weights is
#
# $$\theta(y_1 \mathbf{w}^\top \mathbf{x}_1) \times \theta(y_2 \mathbf{w}^\top \mathbf{x}_2) \times \dots \times \theta(y_N \mathbf{w}^\top \mathbf{x}_N) .$$
#
# A long product is awkward to differentiate, and soon too small for a computer to hold. Take its
# logarithm, which keeps the maximum in the same place. Then change the sign and divide by $N$, so
# that we have a mean to minimise:
#
# $$E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \sum_{n=1}^N -\ln \theta(y_n \mathbf{w}^\top \mathbf{x}_n) = \frac{1}{N} \sum_{n=1}^N \ln \left( 1 + e^{-y_n \mathbf{w}^\top \mathbf{x}_n} \right) .$$
#
# This is the **cross-entropy error**, also called the **log loss**. The error on one example, here
# $\ln(1 + e^{-y \mathbf{w}^\top \mathbf{x}})$, is called a **loss function**. At $\mathbf{w} = \mathbf{0}$ every label has probability
# $1/2$, so it equals $\ln 2 \approx 0.693$ on any data.
#
# The name comes from information theory, where the cross-entropy of a forecast $q$ against the truth
# $p$ is $-\sum p \ln q$, summed over the outcomes. With two outcomes, and a label $b$ coded as 1 or 0,
# that is
#
# $$-b \ln h(\mathbf{x}) - (1 - b) \ln (1 - h(\mathbf{x})) .$$
#
# One term vanishes for each label, and the other is our error. Both are needed. For $b = 0$ and a
# score of 3 the first term alone charges nothing, while the true cost is $\ln(1 + e^3) \approx 3.05$.
#
# Now be the learner. The length of each upright stroke is the probability given to a true label:
# from 0 up to the curve for $+1$, and from the curve up to 1 for $-1$. Long strokes are good.
# Will a steeper curve always make the labels more likely?

# %%
explore.likelihood_by_hand()

# %% [markdown]
# At first it does, but patients 3 and 4 are in the wrong order, and no rising curve can please both.
# Make the curve very steep and at least one of them gets little probability. On the right you can
# see the price: the error has no ceiling as that probability nears 0. The best curve is a
# compromise, and it has both the highest likelihood and the lowest $E_{\mathrm{in}}$.
#
# ## Walking downhill
#
# As in lecture 9, we want the point where the gradient is zero. The derivative of $\ln(1 + e^{-m})$
# with respect to the margin $m$ is $-e^{-m}/(1 + e^{-m}) = -\theta(-m)$. The gradient of the margin
# with respect to $\mathbf{w}$ is $y\mathbf{x}$. By the chain rule,
#
# $$\nabla E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \sum_{n=1}^N \theta(-y_n \mathbf{w}^\top \mathbf{x}_n) (-y_n \mathbf{x}_n) .$$
#
# Call the factor $\theta(-y_n \mathbf{w}^\top \mathbf{x}_n)$ the example's **pull**. It is the
# probability that the model gives to the wrong label: near 1 for a bad mistake, and near 0 for a
# point that is safely right.
#
# This time the weights sit inside $\theta$, and no formula solves for a zero gradient. We must walk.
# For a short step of length $\ell$ in a unit direction $\mathbf{v}$, the error is nearly linear:
#
# $$E_{\mathrm{in}}(\mathbf{w} + \ell \mathbf{v}) \approx E_{\mathrm{in}}(\mathbf{w}) + \ell \mathbf{v}^\top \nabla E_{\mathrm{in}}(\mathbf{w}) .$$
#
# The inner product is most negative when $\mathbf{v}$ points straight against the gradient. It also
# makes sense to stride where the slope is steep and to creep where it flattens. A step proportional
# to the gradient does both:
#
# $$\mathbf{w}_{t+1} = \mathbf{w}_t - \eta \nabla E_{\mathrm{in}}(\mathbf{w}_t) .$$
#
# This is **gradient descent**, and $\eta$ is the **learning rate**, or step size. Start from
# $\mathbf{w} = \mathbf{0}$, repeat until the gradient is nearly zero or you have taken enough
# steps, and return $g(\mathbf{x}) = \theta(\mathbf{w}^\top \mathbf{x})$ with the last weights.
#
# <details><summary>Why the walk cannot end in the wrong valley</summary>
#
# The second derivative of $\ln(1 + e^{-m})$ is $\theta(m)\theta(-m)$, which is positive. Along any
# line through the space of weights, each margin changes linearly, so each example's error curves
# upwards or stays flat. So does their mean. The error is therefore convex, and any point with a zero
# gradient is a lowest point.
#
# </details>

# %% [markdown]
# Here are two steps with $\eta = 1$. In the first, every pull is $1/2$, so you need no calculator.

# %%
worked.descent_working(data, eta=1, steps=2)

# %% [markdown]
# In the second step the pulls differ. Patient 5 is already well explained and pulls least. Patient 4
# is furthest on the wrong side, and pulls most.
#
# The code says the same. `Z` holds the inputs with their column of ones, and `@` is the matrix
# product, so `Z.T @ (...)` adds up the rows of `Z`, each multiplied by its own number. `descend` takes
# any function that gives the gradient at $\mathbf{w}$. It yields one $\mathbf{w}$ after another, for
# as many steps as we ask. For now each step uses all the rows, which is called **batch** descent;
# lecture 11 will take them one at a time.

# %%
show_source(mlcore.linear.logistic.mean_gradient, mlcore.linear.descent.descend)

# %%
g = mlcore.logistic_regression(data.X, data.y, eta=1, steps=200)
print("weights:", g.w.round(3))
print("probability of illness at x = 0 and x = 2:", g.probability([0, 2]).round(3))
print("labels:", g([0, 2]))

# %% [markdown]
# Calling `g` gives the likelier label. If one kind of mistake costs more, compare the probability
# with the threshold from [lecture 8](08_noise_and_error.ipynb) instead.
#
# If you leave out `eta` and `steps`, `logistic_regression` finds the minimum by a faster method,
# **Newton's method**, which chooses its own steps. `g.stopped` says how the search ended.

# %%
g = mlcore.logistic_regression(data.X, data.y)
print("weights:", g.w.round(3), " stopped:", g.stopped)

# %% [markdown]
# ## How large a step?
#
# Each run below has forty steps. Will the largest $\eta$ get nearest to the bottom? Try both ends of the
# slider, then step through a run from its start.

# %%
explore.descent_path()

# %% [markdown]
# With $\eta = 0.1$ every step helps, but forty are not enough. With $\eta = 3$ the walk arrives within
# a few steps. With $\eta = 10$ or more it leaps across the valley, often lands higher than it was,
# and never settles. The gradient describes only the ground nearby, and a long step leaves that ground.
#
# These numbers belong to these data. Larger inputs make a narrower valley, which needs a smaller
# $\eta$. So bring the features to a similar scale, and plot $E_{\mathrm{in}}$ against $t$. If it ever
# rises, reduce $\eta$.
#
# ## A valley with no bottom
#
# So far the classes have overlapped. Clean data, which a line separates perfectly, ought to be
# easier. Move $t$ and watch the length of $\mathbf{w}$ level off. Then predict what it will do with
# no flipped labels.

# %%
explore.probability_map()

# %% [markdown]
# With overlap, the weights settle, and the map keeps a band of honest doubt. On separable data they
# keep growing, though ever more slowly: each mark on the axis of $t$ is ten times the last. Once every margin is positive, doubling $\mathbf{w}$ leaves the line where it is and
# lowers every example's error. So $E_{\mathrm{in}}$ approaches 0 without reaching it, and *no minimum
# exists*. The gradient fades, but it is never zero.
#
# The line is fine; the probabilities are not. The band narrows until the model is as bold as our
# first forecaster, on the evidence of forty points. Stopping early keeps the weights finite, and so
# does the penalty of [lecture 14](14_regularization.ipynb). With no `eta` or `steps`,
# `logistic_regression` stops early on such data, with every row right, and `g.stopped` says so.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. A probability.** The weights are $(-1, 2, -1)$, bias first. What probability does the model
# give to the label $-1$ at $(x_1, x_2) = (2, 1)$?

# %%
probability = ...
practice.chance_of_no.check(probability)

# %% [markdown]
# **2. The error.** Three examples have scores $2, 1, 0$ and labels $+1, -1, +1$. What is the
# cross-entropy error $E_{\mathrm{in}}$?

# %%
e_in = ...
practice.mean_error.check(e_in)

# %% [markdown]
# **3. Write the gradient.** The rows of `Z` already start with $x_0 = 1$, and the labels are $\pm 1$.


# %%
def my_gradient(w, Z, y):
    pulls = 1 / (1 + np.exp(...))
    return Z.T @ (... * pulls) / len(y)


practice.write_gradient.check(my_gradient)

# %% [markdown]
# ## Concept questions
#
# Click the answer that you believe, and read the reason.

# %%
practice.questions

# %% [markdown]
# ## Drill
#
# Work on paper with a calculator, fill in the steps and press **Check**.

# %%
drills.gradient_drill()

# %% [markdown]
# ## Recap
#
# Logistic regression reads $\theta(\mathbf{w}^\top \mathbf{x})$ as the probability of $+1$.
# Maximising the likelihood is the same as minimising the cross-entropy, which is convex. Gradient
# descent goes down it if the steps are small enough. On separable data there is no bottom to reach.
#
# **Common slips**
#
# - Putting labels of 0 and 1 into a formula meant for $\pm 1$. Every 0 then drops out of the gradient.
# - Writing the cross-entropy as $-b \ln h$ alone, without the term for $b = 0$.
# - Using $\theta(y\mathbf{w}^\top \mathbf{x})$ as the pull. That is the probability of the *right* label.
# - Adding the gradient instead of subtracting it, or forgetting to divide by $N$.
# - Waiting for a gradient of exactly zero.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | logistic regression | 邏輯斯迴歸 | A linear score, read as a probability |
# | likelihood | 概似度 | The probability that a hypothesis gives to the observed labels |
# | cross-entropy | 交叉熵 | The mean of minus the logarithm of each true label's probability |
# | gradient descent | 梯度下降法 | Stepping repeatedly against the gradient |
# | learning rate | 學習率 | The multiple of the gradient taken in one step |
#
# **Credits.** The lecture follows lecture 10 of Hsuan-Tien Lin's *Machine Learning Foundations*.
# Maximum likelihood is Fisher's, and gradient descent goes back to Cauchy.
#
# [← 9. Linear regression](09_linear_regression.ipynb) · [Contents](00_start_here.ipynb) · [11. Linear models for classification →](11_linear_classification.ipynb)
