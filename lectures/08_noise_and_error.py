# %% [markdown]
# # 8. Noise and error
#
# A company uses a fingerprint scanner at its door. The scanner must accept employees ($+1$) and reject
# intruders ($-1$). This problem has two new difficulties. First, an employee and an intruder can give the
# same unclear scan, so one input can have either label. Second, accepting an intruder is worse than
# rejecting an employee, so mistakes have different costs. In this lecture you find the best rule for the
# scanner.
#
# By the end you will be able to:
#
# - compute the error of a hypothesis against a noisy target, and the lowest possible error;
# - derive the best prediction for three loss functions;
# - turn two costs into a threshold, and train a classifier that uses the costs.
#
# It builds on $E_{\mathrm{in}}$ and $E_{\mathrm{out}}$ ([lecture 1](01_learning_problem.ipynb)), the
# pocket algorithm ([lecture 2](02_perceptron.ipynb)) and the VC bound
# ([lecture 7](07_vc_dimension.ipynb)).

# %%
import numpy as np

import mlcore
from widgets import show_source
from widgets.explorers import noise_and_error as explore
from widgets.practice import noise_and_error as practice
from widgets.practice.drills import noise_and_error as drills
from widgets.worked import noise_and_error as worked

# %% [markdown]
# ## A noisy target
#
# The scanner compares each fingerprint with its records. It reports a strong, a medium or a weak match,
# and this is the input $\mathbf{x}$. Here is the population of all visitors.
#
# | Input $\mathbf{x}$ | Fraction of all visitors, $P(\mathbf{x})$ | Fraction of these who are employees, $p$ |
# |---|---|---|
# | strong match | 0.5 | 0.9 |
# | medium match | 0.2 | 0.6 |
# | weak match | 0.3 | 0.2 |
#
# No target function $f$ can describe this table, because a function gives only one label for each input.
# Variation in the label that the input does not explain is called **noise**. It comes from wrong labels,
# from inexact features, and from causes that we did not record.
#
# So we replace the target function with a **target distribution** $P(y \mid \mathbf{x})$. Read this as
# "the probability of the label $y$, given the input $\mathbf{x}$". It is also called a **noisy target**.
# For two classes we write $p = P(+1 \mid \mathbf{x})$, so that $P(-1 \mid \mathbf{x}) = 1 - p$. Each
# example is now made in two steps.
#
# 1. Draw the input $\mathbf{x}$ from $P(\mathbf{x})$, which says how common each input is.
# 2. Draw the label $y$ from $P(y \mid \mathbf{x})$.
#
# A target with no noise is a special case, in which $p$ is 0 or 1 for every input.
#
# ## The error of a hypothesis against a noisy target
#
# The out-of-sample error is still the probability of a mistake on a new example,
# $E_{\mathrm{out}}(h) = P[h(\mathbf{x}) \ne y]$. We compute it in three steps.
#
# 1. For each input, find the probability of a mistake. If $h$ predicts $+1$, it is $1 - p$. If $h$
#    predicts $-1$, it is $p$.
# 2. Multiply that probability by $P(\mathbf{x})$.
# 3. Add the results for all the inputs.
#
# **An example.** Let $h$ accept only strong matches.
#
# | Input | $p$ | $h(\mathbf{x})$ | Probability of a mistake | Multiplied by $P(\mathbf{x})$ |
# |---|---|---|---|---|
# | strong | 0.9 | +1 | 1 − 0.9 = 0.1 | 0.5 × 0.1 = 0.05 |
# | medium | 0.6 | −1 | 0.6 | 0.2 × 0.6 = 0.12 |
# | weak | 0.2 | −1 | 0.2 | 0.3 × 0.2 = 0.06 |
#
# So $E_{\mathrm{out}}(h) = 0.05 + 0.12 + 0.06 = 0.23$. As a formula, the three steps are
#
# $$E_{\mathrm{out}}(h) = \sum_{\mathbf{x}} P(\mathbf{x}) \cdot P[y \ne h(\mathbf{x}) \mid \mathbf{x}] .$$
#
# We can do better on medium matches. Predicting $+1$ there is wrong with probability 0.4, which is less
# than 0.6. The error becomes $0.05 + 0.08 + 0.06 = 0.19$.
#
# No further improvement is possible. At each input, the probability of a mistake is $p$ or $1 - p$, so
# the best that we can get is $\min(p, 1 - p)$. We get it by predicting the more probable label. This
# gives a lower bound for every hypothesis:
#
# $$E_{\mathrm{out}}(h) \ge \sum_{\mathbf{x}} P(\mathbf{x}) \min(p, 1 - p) = \mathbb{E}[\min(p, 1 - p)] .$$
#
# The symbol $\mathbb{E}$ is the expected value: a mean in which each case is weighted by its probability.
# This lower bound is the **Bayes error** (or *irreducible error*). The rule that reaches it is the
# **Bayes classifier**. For our scanner, the Bayes error is 0.19.
#
# **Exercise 1. Another scanner.** This table describes another scanner, and a hypothesis $h$. Find
# $E_{\mathrm{out}}(h)$, and then the Bayes error. Give exact fractions, or three decimal places.
#
# | Input | $P(\mathbf{x})$ | $p$ | $h(\mathbf{x})$ |
# |---|---|---|---|
# | A | 0.2 | 0.3 | +1 |
# | B | 0.3 | 0.8 | +1 |
# | C | 0.5 | 0.4 | −1 |

# %%
e_out, bayes_error = ..., ...
practice.error_of_a_rule.check([e_out, bayes_error])

# %% [markdown]
# ### Labels that are flipped at random
#
# One kind of noise is very common in textbook problems. A target function $f$ gives a label, and then the
# label is *flipped* (changed to the other class) with probability $\tau$ ("tau"). This probability is the
# same for every input.
#
# Suppose that $h$ disagrees with $f$ on a fraction $\mu = 0.1$ of the inputs, and that $\tau = 0.2$.
# There are four cases. The flip is independent of the input, so we multiply the probabilities.
#
# | Does $h$ agree with $f$? | Is the label flipped? | Probability | Is $h(\mathbf{x}) = y$? |
# |---|---|---|---|
# | yes | no | 0.9 × 0.8 = 0.72 | yes |
# | yes | yes | 0.9 × 0.2 = 0.18 | **no** |
# | no | no | 0.1 × 0.8 = 0.08 | **no** |
# | no | yes | 0.1 × 0.2 = 0.02 | yes |
#
# In the last case, $h(\mathbf{x})$ and $y$ are both the opposite of $f(\mathbf{x})$, so they are equal.
# Add the two cases with a mistake to get $E_{\mathrm{out}}(h) = 0.18 + 0.08 = 0.26$. In general,
#
# $$E_{\mathrm{out}}(h) = (1 - \mu) \tau + \mu (1 - \tau) = \tau + (1 - 2\tau) \mu .$$
#
# If $\tau$ is below $1/2$, the error is lowest when $\mu = 0$. So $f$ is the Bayes classifier, and the
# Bayes error is $\tau$. If $\tau = 1/2$, every hypothesis has $E_{\mathrm{out}} = 1/2$, because the
# labels contain no information about $f$. Some books give the probability that the label is *not*
# flipped, which is $1 - \tau$.
#
# To find $\mu$, find the inputs on which $h$ and $f$ disagree. For example, let $x$ be uniform from 0
# to 10. Let $f$ predict $+1$ above 4, and let $h$ predict $+1$ above 5. They disagree between 4 and 5.
# That interval has length 1, and the whole range has length 10, so $\mu = 1/10$.
# [Lecture 29](29_your_own_hypothesis_set.ipynb) uses this method in an experiment.
#
# **Exercise 2. Flipped labels.** The input $x$ is uniform from $-1$ to $1$. The label is
# $\mathrm{sign}(x)$, and it is then flipped with probability 0.1. What is $E_{\mathrm{out}}$ for
# $h(x) = \mathrm{sign}(x - 0.5)$? Give an exact fraction, or three decimal places.

# %%
e_out = ...
practice.error_with_flips.check(e_out)

# %% [markdown]
# ## Learning from noisy data
#
# A real learner does not know $p$. It sees only examples. In the next figure, the scanner reports the
# quality of the match as a number $x$, which is uniform from $-1$ to $1$. The left panel shows $p$ for
# each $x$, and a sample of labels. With more *noise*, $p$ rises more slowly. Each hypothesis predicts
# $+1$ when $x$ is above a threshold, and the learner chooses the threshold with the lowest
# $E_{\mathrm{in}}$. The right panel shows both errors for every threshold.

# %%
explore.noisy_target(predict="below-bayes")

# %% [markdown]
# Raise $N$ to 1,000. The two curves come close together. This agrees with the VC bound of lecture 7,
# which is still true with noise. Its proof needs only that the pairs $(\mathbf{x}_n, y_n)$ are i.i.d.,
# and that new examples come from the same distribution. It does not need $y$ to be a function of
# $\mathbf{x}$.
#
# With a large $N$, $E_{\mathrm{out}}(g)$ also comes close to the Bayes error. That happens here because
# $\mathcal{H}$ contains the Bayes classifier, which has its threshold at 0. More examples never lower the
# Bayes error itself. Only more informative features can do that.
#
# ## Loss functions
#
# So far we have counted mistakes. That is not the only way to measure error. A **loss function**
# $\mathrm{err}(\hat y, y)$ gives the cost of predicting $\hat y$ ("y hat") when the label is $y$. It is
# also called a *pointwise error measure*, because it is for one example. The two errors are its mean on
# the data, and its expected value on a new example:
#
# $$E_{\mathrm{in}}(h) = \frac{1}{N} \sum_{n=1}^{N} \mathrm{err}(h(\mathbf{x}_n), y_n), \qquad E_{\mathrm{out}}(h) = \mathbb{E}[\mathrm{err}(h(\mathbf{x}), y)] .$$
#
# | Loss function | $\mathrm{err}(\hat y, y)$ | Name of its mean |
# |---|---|---|
# | **0/1 loss** | 1 if $\hat y \ne y$, and 0 otherwise | 0/1 error, or error rate |
# | **Absolute loss** | $\lvert \hat y - y \rvert$ | mean absolute error (MAE) |
# | **Squared loss** | $(\hat y - y)^2$ | mean squared error (MSE) |
#
# The last two are for numeric targets, so we need a numeric example. When the scanner breaks, the company
# orders a new part, and must predict how many days the parcel will take. Ten identical parcels took these
# numbers of days:
#
# $$1, \quad 1, \quad 1, \quad 1, \quad 2, \quad 2, \quad 3, \quad 4, \quad 5, \quad 10.$$
#
# The input is the same each time, so we must give one prediction for all ten. The table tries the
# predictions 1, 2 and 3 with each loss function. The lowest mean loss is in bold.

# %%
worked.guesses_working()

# %% [markdown]
# Each loss function has a different best prediction. So **we must choose a loss function before we can
# say which prediction is best.** We now derive each result. Take one input, and assume that the ten
# parcels give its target distribution: 1 day has probability 0.4, 2 days has probability 0.2, and so on.
#
# **For the 0/1 loss, predict the mode.** The **mode** is the most probable value. A prediction $\hat y$
# is wrong with probability $1 - P(\hat y \mid \mathbf{x})$, which is lowest when
# $P(\hat y \mid \mathbf{x})$ is highest. For the parcels, the mode is 1, and its expected loss is
# $1 - 0.4 = 0.6$.
#
# **For the absolute loss, predict the median.** Raise the prediction from 1 to 2. The loss rises by 1 for
# four parcels, and falls by 1 for six parcels, so the total falls. Now raise it from 2 to 3. The loss
# rises for six parcels and falls for four, so the total rises. In general, raising the prediction helps
# while more than half of the probability is above it. So the best value is the **median**. To find it,
# add the probabilities from the smallest value upwards, until the total reaches $1/2$. Here the totals
# are 0.4 and then 0.6, so the median is 2. (If a total is exactly $1/2$, every prediction from that value
# to the next is equally good.)
#
# **For the squared loss, predict the mean.** Write $\bar y$ for the **mean**, $\mathbb{E}[y]$. Here
# $\bar y = 0.4 \times 1 + 0.2 \times 2 + 0.1 \times (3 + 4 + 5 + 10) = 3$. Write $\hat y - y$ as
# $(\hat y - \bar y) + (\bar y - y)$, and expand its square:
#
# $$(\hat y - y)^2 = (\hat y - \bar y)^2 + 2 (\hat y - \bar y)(\bar y - y) + (\bar y - y)^2 .$$
#
# Now take the expected value of each term. Only $y$ is random, so the first term does not change. The
# middle term becomes 0, because $\mathbb{E}[\bar y - y] = \bar y - \bar y = 0$. This leaves
#
# $$\mathbb{E}[(\hat y - y)^2] = (\hat y - \bar y)^2 + \mathbb{E}[(y - \bar y)^2] .$$
#
# The first term is 0 when $\hat y = \bar y$, and positive otherwise. The second term is the **variance**
# of $y$, and no prediction can change it. For the parcels it is 7.2. So the prediction 1 has an expected
# loss of $(1 - 3)^2 + 7.2 = 11.2$, as in the table.
#
# The figure shows the mean loss of every prediction, with one panel for each loss function. Move the
# *slowest parcel* from 10 days to 30 days, and watch the three stars.

# %%
explore.best_guess()

# %% [markdown]
# Only the mean changes. The squared loss gives a very large cost to one large difference, so it is
# sensitive to **outliers**: values that are far from the others. This is what we want if long delays are
# very harmful. It is not what we want if the 30 is a typing error.
#
# **Exercise 3. Three best predictions.** At one input, $y$ is 0, 1, 2 or 9, with probabilities 0.4, 0.2,
# 0.3 and 0.1. Give the best prediction for the 0/1 loss, the absolute loss and the squared loss, in that
# order. Give exact values.

# %%
guesses = [..., ..., ...]
practice.three_guesses.check(guesses)

# %% [markdown]
# ## Mistakes with different costs
#
# The scanner can make two kinds of mistake. We give each kind its own cost. This table is a loss
# function, and is called a **cost matrix**.
#
# | | Predict $+1$ (accept) | Predict $-1$ (reject) |
# |---|---|---|
# | Label $+1$ (employee) | no cost | **false reject** (*false negative*), cost $c_R$ |
# | Label $-1$ (intruder) | **false accept** (*false positive*), cost $c_A$ | no cost |
#
# The costs depend on how the scanner is used, and they cannot be learned from the inputs and labels.
#
# - A *supermarket* uses it to give members a discount. A false reject annoys a good customer, and a false
#   accept loses only a little money. So perhaps $c_A = 1$ and $c_R = 10$.
# - A bank uses it at its *vault*, the room where it keeps money. So perhaps $c_A = 10$ and $c_R = 1$.
#
# Our company chooses $c_A = 4$ and $c_R = 1$. Should it still accept a medium match, where $p = 0.6$?
#
# - Accepting is a mistake with probability 0.4, so its expected cost is $4 \times 0.4 = 1.6$.
# - Rejecting is a mistake with probability 0.6, so its expected cost is $1 \times 0.6 = 0.6$.
#
# So the company should reject, although the visitor is probably an employee. In general, accept when
# accepting has the lower expected cost: $c_A (1 - p) < c_R p$. Add $c_A p$ to both sides to get
# $c_A < (c_A + c_R) p$. Then divide by $c_A + c_R$:
#
# $$\text{accept if} \quad p > \frac{c_A}{c_A + c_R} .$$
#
# Equal costs give the threshold $1/2$, which is the Bayes classifier from before. Our company's threshold
# is $4/5$, so it accepts only strong matches. To find the lowest possible expected cost, take the lower
# cost at each input, and weight it by $P(\mathbf{x})$.
#
# | Input | $P(\mathbf{x})$ | $p$ | Accept: $4(1 - p)$ | Reject: $1 \times p$ | Lower cost × $P(\mathbf{x})$ |
# |---|---|---|---|---|---|
# | strong | 0.5 | 0.9 | **0.4** | 0.9 | 0.20 |
# | medium | 0.2 | 0.6 | 1.6 | **0.6** | 0.12 |
# | weak | 0.3 | 0.2 | 3.2 | **0.2** | 0.06 |
#
# The total, 0.38, is the expected cost per visitor. In general it is
# $\mathbb{E}[\min(c_A (1 - p), c_R p)]$.
#
# **Exercise 4. The lowest cost.** Customers come from three equally large groups, with $p$ equal to 0.1,
# 0.4 and 0.9. A false accept costs 1, and a false reject costs 4. Give the threshold on $p$ at which
# accepting and rejecting have the same expected cost. Then give the lowest possible expected cost per
# customer, over all three groups (`floor` in the cell). Give exact fractions, or three decimal places.

# %%
threshold, floor = ..., ...
practice.the_floor.check([threshold, floor])

# %% [markdown]
# The next figure returns to the scanner that reports a number $x$. The left panel shows the expected cost
# of each action at one input. The best threshold is where the two lines cross. The right panel shows the
# expected cost over all inputs, for every threshold on $p$.

# %%
explore.two_costs(predict="noise-and-threshold")

# %% [markdown]
# Now change the costs. A higher cost for false accepts raises the threshold, so the scanner accepts fewer
# visitors. The ring marks the threshold $1/2$. It has the lowest cost only when the two costs are equal.
#
# ## Learning with costs
#
# On a data set, the mean cost per example is called the **weighted error**:
#
# $$E_{\mathrm{in}}^{\mathrm{w}}(h) = \frac{c_A \times \text{number of false accepts} + c_R \times \text{number of false rejects}}{N} .$$
#
# Here are eight visitors, each with a value of $p$ and a label. The table compares the thresholds $1/2$
# and $4/5$.

# %%
visitors = worked.eight_visitors()
worked.weighted_working(visitors, false_accept=4, false_reject=1)

# %% [markdown]
# The threshold $4/5$ makes two mistakes where the threshold $1/2$ makes one, but its weighted error is
# only half as large. It has the lowest *expected* cost. On a small sample, another threshold can
# sometimes have a lower weighted error.
#
# Here are both formulas in code. `checked_costs` refuses impossible costs, such as a negative one.
# `confusion` counts each kind of mistake.

# %%
show_source(mlcore.weighted_error, mlcore.cost_threshold)

# %% [markdown]
# **Exercise 5. Write the weighted error.** `predicted` and `y` are arrays of $\pm 1$. `false_accept` is
# $c_A$, and `false_reject` is $c_R$. Return the weighted error. `np.where(test, a, b)` gives `a` where
# the test is true, and `b` elsewhere.


# %%
def my_weighted_error(predicted, y, false_accept, false_reject):
    cost = ...  # for each row, what a mistake on it would cost
    return np.mean(cost * ...)


practice.write_weighted.check(my_weighted_error)

# %% [markdown]
# Usually we do not know $p$. One solution is to estimate $p$, as
# [lecture 10](10_logistic_regression.ipynb) does, and then use the threshold. Another solution is to
# minimise the weighted error directly. This is called **weighted classification**, or *cost-sensitive
# learning*. We can do it with an ordinary algorithm, by copying examples.
#
# Take the vault, with $c_A = 10$ and $c_R = 1$. A false accept can happen only on an example with the
# label $-1$. So put each such example into the data ten times. One false accept and two false rejects now
# count as $10 + 2 = 12$ mistakes, and their total cost is also 12. For every hypothesis, **the number of
# mistakes on the copied data equals the total cost on the original data.** So the same hypothesis
# minimises both.
#
# The next cell checks this on the eight visitors. `np.repeat` makes the copies. Change the threshold
# 0.58, or use other whole numbers as costs.

# %%
p, y = visitors.X[:, 0], visitors.y
c_A, c_R = 10, 1
said = np.where(p > 0.58, 1, -1)
rows = np.repeat(np.arange(len(y)), np.where(y == -1, c_A, c_R))
print("mistakes on the copied rows:", np.sum(said[rows] != y[rows]))
print("total cost:", len(y) * mlcore.weighted_error(said, y, false_accept=c_A, false_reject=c_R))

# %% [markdown]
# We do not have to store the copies. The **weighted pocket algorithm** gets the same effect with two
# changes to the pocket algorithm.
#
# 1. It picks the mistake to correct with a probability that is proportional to its cost.
# 2. It keeps the weights with the lowest *weighted* error.
#
# The figure gives the copied examples to the ordinary pocket algorithm. The left panel shows the line,
# with the accepted region in blue. The right panel counts both kinds of mistake. Try all three pairs of
# costs.

# %%
explore.weighted_pocket()

# %% [markdown]
# The vault's line accepts almost no intruders, and it makes many false rejects. The supermarket's line
# does the opposite. Each usually makes more mistakes than the line for equal costs. But with the vault's
# costs, the vault's line usually has the lower total cost. The same is true for the supermarket.
#
# **Exercise 6. Explain why.** A student wants a scanner that makes fewer false accepts. He puts every
# example with the label $+1$ into the data ten times, and runs the pocket algorithm. Why does he probably
# get *more* false accepts? What should he do? Write two or three sentences between the quotation marks.
# Then compare them with the model answer.

# %%
practice.why_copy_negatives.check("""
...
""")

# %% [markdown]
# ## When the loss is hard to minimise
#
# Finding the perceptron with the lowest 0/1 error is NP-hard (lecture 2), and costs do not make it
# easier. So an algorithm often minimises a different loss function, called a **surrogate loss**. There
# are two reasons to choose one.
#
# - It is *plausible*: it suits what we believe about the noise. For example, the squared loss suits noise
#   with a normal (Gaussian) distribution.
# - It is *easy to minimise*, for example because it has a derivative everywhere.
#
# Lectures [9](09_linear_regression.ipynb) to [11](11_linear_classification.ipynb) use surrogate losses.
# After training with a surrogate, always evaluate $g$ with the loss function of the real problem.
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
drills.weighted_error_drill()

# %% [markdown]
# ## Recap
#
# - A noisy target is a distribution $P(y \mid \mathbf{x})$. No hypothesis has an $E_{\mathrm{out}}$ below
#   the Bayes error.
# - If $h$ disagrees with $f$ with probability $\mu$, and labels are flipped with probability $\tau$, then
#   $E_{\mathrm{out}}(h) = \tau + (1 - 2\tau)\mu$.
# - The best prediction is the mode for the 0/1 loss, the median for the absolute loss, and the mean for
#   the squared loss.
# - With two costs, accept when $p > c_A/(c_A + c_R)$. To train with costs, copy the examples.
#
# **Common mistakes**
#
# - Adding $\mu$ and $\tau$. If $h$ disagrees with $f$ and the label is flipped, the prediction is right.
# - Putting the wrong cost in the numerator. A high cost for false accepts must *raise* the threshold.
# - Copying the wrong class. False accepts happen on examples with the label $-1$.
# - Dividing the total cost by the number of copied examples. Our weighted error divides by $N$, and can
#   be above 1.
# - Trusting a small 0/1 error when one class is rare. A rule that never predicts that class has a small
#   0/1 error.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | noise | 雜訊 | Variation in the label that the input does not explain |
# | target distribution | 目標分布 | The probability of each label, given the input |
# | Bayes error | 貝氏誤差 | The lowest out-of-sample error of any rule |
# | loss function, error measure | 損失函數、誤差衡量 | The cost of one prediction, given the label |
# | mean squared error (MSE) | 均方誤差 | The mean of the squared loss |
# | false accept, false reject | 錯誤接受、錯誤拒絕 | Predicting $+1$ when the label is $-1$; predicting $-1$ when it is $+1$ |
# | weighted classification | 加權分類 | Classification in which mistakes have different costs |
# | surrogate loss | 替代損失 | A loss function that is minimised in place of the real one |
#
# **Credits.** The topics, the fingerprint example and the copying argument follow lecture 8 of Hsuan-Tien
# Lin's *Machine Learning Foundations*.
#
# [← 7. The VC dimension](07_vc_dimension.ipynb) · [Contents](00_start_here.ipynb) · [9. Linear regression →](09_linear_regression.ipynb)
