# %% [markdown]
# # 8. Noise and error
#
# A few flipped labels apart, every input so far has had one right answer, and every mistake has counted
# the same. Neither is
# true of real problems. Two customers with identical records can behave differently, and letting
# in a thief is worse than keeping out a friend.
#
# By the end you will be able to:
#
# - describe a noisy target, and find the error that no learner can get below;
# - derive the best prediction under three error measures;
# - turn two costs into a threshold, and train a classifier that heeds them.
#
# It builds on the set-up of [lecture 1](01_learning_problem.ipynb), the pocket algorithm of
# [lecture 2](02_perceptron.ipynb) and the bound of [lecture 7](07_vc_dimension.ipynb).

# %%
import numpy as np

import mlcore
from widgets import show_source
from widgets.explorers import noise_and_error as explore
from widgets.practice import noise_and_error as practice
from widgets.practice.drills import noise_and_error as drills
from widgets.worked import noise_and_error as worked

# %% [markdown]
# ## Ten parcels
#
# Ten identical parcels went from the same shop to the same street. They took this many days:
#
# $$1, \quad 1, \quad 1, \quad 1, \quad 2, \quad 2, \quad 3, \quad 4, \quad 5, \quad 10.$$
#
# What should the shop predict for the next one? Write down a single number. We shall come back to
# it, but first notice that no function $f$ can have produced these data: one input has six
# different outputs.
#
# ## A target that rolls dice
#
# Variation in $y$ that the input does not explain is called **noise**. It comes from wrong labels,
# from inexact measurements, and from causes that we did not record. We replace the target function
# with a **target distribution** $P(y \mid \mathbf{x})$, the probability of each output given the
# input. An example is now made in two steps: draw $\mathbf{x}$ from $P(\mathbf{x})$, then draw $y$
# from $P(y \mid \mathbf{x})$.
#
# The two distributions have different jobs. $P(y \mid \mathbf{x})$ is what we want to learn about,
# and $P(\mathbf{x})$ says which inputs matter most. A noiseless target is the special case that
# puts all the probability on $y = f(\mathbf{x})$.
#
# For labels $\pm 1$, write $p = P(+1 \mid \mathbf{x})$. At this input, saying $+1$ is wrong with
# probability $1 - p$, and saying $-1$ is wrong with probability $p$. The best that anyone can do is
# to say the likelier label. So, with $\mathbb{E}$ for the average over inputs, every hypothesis obeys
#
# $$E_{\mathrm{out}}(h) = P[h(\mathbf{x}) \ne y] \ge \mathbb{E}[\min(p, 1 - p)] .$$
#
# This **error floor** is also called the Bayes error. Below, inputs are spread evenly along a line,
# and $p$ climbs from left to right, more gradually when there is more *noise*. Each hypothesis says
# $+1$ to the right of a cut, and the learner picks the cut with the least $E_{\mathrm{in}}$.
# Can $E_{\mathrm{in}}$ go
# below the floor? Can $E_{\mathrm{out}}$? Try several small samples, then a large one.

# %%
explore.noisy_target()

# %% [markdown]
# On a small sample $E_{\mathrm{in}}$ often dips below the floor, because the chosen cut fits that
# sample's luck. $E_{\mathrm{out}}$ never does. More data bring the two curves together. Here they
# also take us down to the floor, because $\mathcal{H}$ contains the best rule, a cut at 0. A poorer
# $\mathcal{H}$ would stop above it, and no amount of data lowers the floor itself.
#
# The curves still meet because the VC bound survives noise. Its proof needs the pairs
# $(\mathbf{x}_n, y_n)$ to be drawn independently from one distribution, the same that we are tested
# on. It never needs $y$ to be a function of $\mathbf{x}$.
#
# ## What counts as wrong?
#
# A **pointwise error measure** $\mathrm{err}(\hat y, y)$ is the price of predicting $\hat y$ when
# the truth is $y$. Averaging it over the data, or over new examples, gives our two errors:
#
# $$E_{\mathrm{in}}(h) = \frac{1}{N} \sum_{n=1}^{N} \mathrm{err}(h(\mathbf{x}_n), y_n), \qquad E_{\mathrm{out}}(h) = \mathbb{E}[\mathrm{err}(h(\mathbf{x}), y)] .$$
#
# The **0/1 error** is 1 for any wrong answer and 0 for the right one. The **absolute error** is
# $\lvert \hat y - y \rvert$, and the **squared error** is $(\hat y - y)^2$. Here are three guesses
# for the parcels under each measure, with the winners in bold.

# %%
worked.guesses_working()

# %% [markdown]
# The same data have three different best answers. Whichever of them you wrote down, you were
# assuming an error measure. **There is no best prediction until you say what mistakes cost.** Each
# winner can be derived. Fix one input, and average over the outputs that it can have. For the parcels,
# take each of the ten to be equally likely.
#
# **0/1 error wants the mode**, the likeliest value. The expected error of a guess is
# $1 - P(\hat y \mid \mathbf{x})$, which is least where the probability is greatest.
#
# **Absolute error wants the median.** Raise the guess a little. It moves away from every value
# below it and towards every value above it, by the same amount. That helps while more than half of
# the probability lies above, and hurts once more than half lies below.
#
# **Squared error wants the mean**, $\mu$. Write $\hat y - y$ as $(\hat y - \mu) + (\mu - y)$ and
# multiply out. The cross term vanishes, since $\mu - y$ averages to 0, which leaves
#
# $$\mathbb{E}[(\hat y - y)^2] = (\hat y - \mu)^2 + \mathbb{E}[(y - \mu)^2] .$$
#
# We control only the first term, and $\hat y = \mu$ removes it. The second is the variance of the
# noise, which is the floor for this measure. For the parcels it is 7.2, and a guess of 1 costs
# $(1 - 3)^2 + 7.2 = 11.2$, as in the table.
#
# Suppose that the slowest parcel had taken 30 days. Which of the three best guesses would change?

# %%
explore.best_guess()

# %% [markdown]
# Only the mean follows it. Squaring makes one large miss outweigh many small ones. That is right
# if large misses are disasters, and unfortunate if the 30 was a typing error.
#
# ## Two kinds of mistake
#
# A fingerprint scanner says $+1$ to accept a visitor and $-1$ to reject one. It can fail in two
# ways, and we give each its own cost.
#
# | | We say $+1$ | We say $-1$ |
# |---|---|---|
# | Truly $+1$ | no cost | **false reject** (false negative), costs $c_R$ |
# | Truly $-1$ | **false accept** (false positive), costs $c_A$ | no cost |
#
# A supermarket uses the scanner to give regulars a discount. A false reject insults a good customer
# and a false accept loses a few coins, so perhaps $c_R = 10$ and $c_A = 1$. At the door of a vault
# it is the other way round. The costs come from the application, and no data set of inputs and
# labels can supply them. The **weighted error** is the mean cost per example:
#
# $$E_{\mathrm{in}}^{\mathrm{w}}(h) = \frac{c_A \times \text{false accepts} + c_R \times \text{false rejects}}{N} .$$
#
# When should we accept? Accepting goes wrong with probability $1 - p$, so on average it costs
# $c_A (1 - p)$. Rejecting costs $c_R p$ on average. Accept when that is the cheaper choice:
#
# $$c_A (1 - p) < c_R p \quad \Longleftrightarrow \quad p > \frac{c_A}{c_A + c_R} .$$
#
# Equal costs give the familiar threshold of $1/2$. The floor becomes the average of the cheaper
# choice, $\mathbb{E}[\min(c_A (1 - p), c_R p)]$. Here are eight visitors, with $c_A = 4$ and
# $c_R = 1$. Work out the threshold first.

# %%
visitors = worked.eight_visitors()
worked.weighted_working(visitors, false_accept=4, false_reject=1)

# %% [markdown]
# The stricter rule makes two mistakes instead of one, and costs half as much. It turns away
# visitors who are probably honest, and it is right to. The threshold is best on average, so on a
# handful of rows it can still lose by bad luck.

# %%
show_source(mlcore.weighted_error, mlcore.cost_threshold)

# %% [markdown]
# Now return to the noisy target of the first picture. Predict what will happen to the best
# threshold, and to the floor, when you change a cost, and when you change the noise.

# %%
explore.two_costs()

# %% [markdown]
# On the left, the best threshold is where the two lines cross, and the green triangle's height at
# each $p$ is the cost of the cheaper choice. Only the ratio of the costs moves the crossing. Noise leaves the
# threshold on $p$ alone, but it puts more inputs near the middle, where both choices are dear, and
# so it lifts the floor.
#
# ## Learning with costs
#
# Usually we do not know $p$. One remedy is to estimate it, as
# [lecture 10](10_logistic_regression.ipynb) does, and apply the threshold. Another is to minimise
# the weighted error directly, and a trick lets an ordinary learner do that.
#
# Suppose that $c_A = 10$ and $c_R = 1$. Only a row labelled $-1$ can be falsely accepted, so put
# each such row into the data ten times. Getting it wrong now makes ten mistakes. For every
# hypothesis, **the count of mistakes on the copied data equals the total cost on the original**, so
# the same hypothesis minimises both. Change the rule here, or give other whole numbers as costs, and
# the totals still agree.

# %%
p, y = visitors.X[:, 0], visitors.y
c_A, c_R = 10, 1
said = np.where(p > 0.58, 1, -1)
rows = np.repeat(np.arange(len(y)), np.where(y == -1, c_A, c_R))
print("mistakes on the copied rows:", np.sum(said[rows] != y[rows]))
print("total cost:", len(y) * mlcore.weighted_error(said, y, false_accept=c_A, false_reject=c_R))

# %% [markdown]
# The copies need not really be made. The **weighted pocket algorithm** gets the same effect with two
# changes: it picks a mistake to correct with probability proportional to its cost, and it keeps the
# weights with the least *weighted* error. Below we simply give the copied rows to the ordinary
# pocket. Which way will the line move for the vault?

# %%
explore.weighted_pocket()

# %% [markdown]
# The vault shrinks the blue region until hardly any intruder is inside it, and pays with many false
# rejects. The supermarket does the opposite. Each usually makes more mistakes than the line for
# equal costs, and yet pays less by its own measure.
#
# ## The error we want, and the error we use
#
# True costs can be hard to learn from a client, and hard to minimise: finding the perceptron with
# the least 0/1 error is already NP-hard. So an algorithm often works with a stand-in, or **surrogate**.
# A good one is **plausible**, as squared error is when the noise is bell-shaped (**Gaussian**, or
# normal), or **friendly**,
# meaning
# easy to minimise. Lectures [9](09_linear_regression.ipynb) to
# [11](11_linear_classification.ipynb) are built on such stand-ins. Train with whichever works, but
# judge the result by the error that you really care about.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. Three best guesses.** At some input, $y$ is 0, 1, 2 or 9, with probabilities 0.4, 0.2, 0.3
# and 0.1. Give the best prediction under 0/1, absolute and squared error, in that order.

# %%
guesses = [..., ..., ...]
practice.three_guesses.check(guesses)

# %% [markdown]
# **2. The floor.** Customers come from three equally large groups, with $p$ equal to 0.1, 0.4 and
# 0.9. A false accept costs 1 and a false reject costs 4. Give the threshold on $p$ at which accepting
# and rejecting cost the same, and the least possible mean cost per customer.

# %%
threshold, floor = ..., ...
practice.the_floor.check([threshold, floor])

# %% [markdown]
# **3. Write the weighted error.** `predicted` and `y` are arrays of $\pm 1$.


# %%
def my_weighted_error(predicted, y, false_accept, false_reject):
    cost = ...  # for each row, what a mistake on it would cost
    return np.mean(cost * ...)


practice.write_weighted.check(my_weighted_error)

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
drills.weighted_error_drill()

# %% [markdown]
# ## Recap
#
# A noisy target is a distribution $P(y \mid \mathbf{x})$, and it puts a floor under
# $E_{\mathrm{out}}$. The target and the error measure together decide the best prediction: the
# mode, the median or the mean, or with two costs, to accept when $p > c_A/(c_A + c_R)$. Copying rows
# turns a weighted problem into a plain one.
#
# **Common slips**
#
# - Putting the wrong cost on top. Dear false accepts must *raise* the threshold.
# - Copying the wrong class. False accepts happen on rows labelled $-1$.
# - Dividing the total cost by the number of copied rows. Our weighted error divides by $N$, and can
#   exceed 1.
# - Celebrating an $E_{\mathrm{in}}$ below the floor. It is luck or fitted noise, and will not last.
# - Trusting a small 0/1 error when one class is rare. Never predicting that class achieves it.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | noise | 雜訊 | Variation in the output that the input does not explain |
# | target distribution | 目標分布 | The probability of each output, given the input |
# | error measure | 誤差衡量 | The price of a prediction, given the truth |
# | Bayes error | 貝氏誤差 | The least out-of-sample error of any rule |
# | false accept, false reject | 錯誤接受、錯誤拒絕 | Saying $+1$ to a true $-1$, and the reverse |
# | weighted classification | 加權分類 | Classification in which mistakes have different costs |
#
# **Credits.** The topics, the fingerprint example and the copying argument follow lecture 8 of
# Hsuan-Tien Lin's *Machine Learning Foundations*.
#
# [← 7. The VC dimension](07_vc_dimension.ipynb) · [Contents](00_start_here.ipynb) · [9. Linear regression →](09_linear_regression.ipynb)
