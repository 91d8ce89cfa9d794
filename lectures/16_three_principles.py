# %% [markdown]
# # 16. Three learning principles
#
# A shop plans to sell a membership card. It asks an analyst to find out which customers want the card.
# The analyst reports three results.
#
# 1. "A polynomial of degree 5 in the customer's income classifies all ten of our trial customers
#    correctly."
# 2. "In our poll, 57% of the 1,400 replies support the plan."
# 3. "I chose the best 5 of 1,000 features, for 40 customers. A linear classifier on these features has a
#    low cross-validation error."
#
# All the calculations are correct, but none of the three results is good evidence. In this lecture you
# find the fault in each result. Each fault breaks one principle of learning.
#
# By the end you will be able to:
#
# - compute the probability that a model fits random labels, and use it to judge a perfect fit;
# - compute the effect of a biased sample, and explain why more data do not remove it;
# - find data snooping in an experiment, and correct the experiment.
#
# It builds on Hoeffding's inequality ([lecture 4](04_feasibility.ipynb)), the growth function
# ([lecture 5](05_training_versus_testing.ipynb)) and validation ([lecture 15](15_validation.ipynb)).

# %%
import numpy as np

import mlcore
from widgets import show_source
from widgets.explorers import three_principles as explore
from widgets.practice import three_principles as practice
from widgets.worked import three_principles as worked

# %% [markdown]
# ## Occam's razor
#
# **The first principle: prefer the simplest model that fits the data.** Its traditional name is **Occam's
# razor**.
#
# *Simple* has two meanings. One hypothesis is simple if it has a short description, such as a few small
# weights. A hypothesis set is simple if it has few hypotheses, or can produce few labellings. The two
# meanings are related. There are only $2^\ell$ descriptions of $\ell$ bits, so the hypotheses with short
# descriptions form a small set.
#
# To judge the first result, we ask this question: if income had no relation to the label, how often would
# the model still fit perfectly? So suppose that each label is a flip of a fair coin.
#
# **An example.** Take three customers in order of income. There are $2^3 = 8$ labellings, and they are
# equally probable. The classifier is the sign of a polynomial of degree at most $Q$. Such a polynomial
# can change its sign at most $Q$ times, at any places that we choose.
#
# | Labellings | Changes of sign | Lowest degree that fits |
# |---|---|---|
# | (+, +, +) and (−, −, −) | 0 | 0 |
# | (+, +, −), (+, −, −), (−, −, +) and (−, +, +) | 1 | 1 |
# | (+, −, +) and (−, +, −) | 2 | 2 |
#
# Degree 1 fits $2 + 4 = 6$ of the 8 labellings, so it fits random labels with probability $6/8$. Degree 2
# fits all 8, so it fits random labels with probability 1.
#
# In general, $N$ points have $2^N$ labellings. The growth function $m_{\mathcal{H}}(N)$ is the largest
# number of labellings (*dichotomies*) that $\mathcal{H}$ can produce on $N$ points. So for random labels,
#
# $$P[\text{some } h \in \mathcal{H} \text{ fits perfectly}] \le \frac{m_{\mathcal{H}}(N)}{2^N} .$$
#
# The two sides are equal if $\mathcal{H}$ produces all $m_{\mathcal{H}}(N)$ labellings on our points.
# That is true for polynomials, positive rays and positive intervals, on any different points on a line.
# Lecture 5 found that $m_{\mathcal{H}}(N)$ is $N + 1$ for positive rays, and $\binom{N+1}{2} + 1$ for
# positive intervals.
#
# If this probability is very small and the model fits, then the labels are probably not random. If the
# probability is near 1, the model would fit almost any labels. So **a perfect fit is evidence only if the
# model could have failed to fit.** Such a model is called **falsifiable**.
#
# **Exercise 1. Fitting random labels.** Six different points on a line are labelled by fair coin flips. A
# *positive interval* predicts $+1$ inside an interval and $-1$ outside it, and the interval may be empty.
# What is the probability that some positive interval fits the labels perfectly? Give an exact fraction,
# or three decimal places.

# %%
chance = ...
practice.lucky_interval.check(chance)

# %% [markdown]
# Now we count the labellings for polynomials and any $N$. There are $N - 1$ spaces between neighbouring
# points. To make a labelling with exactly $i$ changes of sign, choose the first label in 2 ways. Then
# choose which $i$ spaces have a change, in $\binom{N-1}{i}$ ways. Add these counts for $i$ from 0 to $Q$:
#
# $$m_{\mathcal{H}}(N) = 2 \sum_{i=0}^{Q} \binom{N-1}{i} .$$
#
# For $N = 3$ and $Q = 1$ this is $2 \times (1 + 2) = 6$, as above. Here it is for the analyst's ten
# customers.

# %%
worked.chance_working(N=10)

# %% [markdown]
# Degree 5 fits ten random labels with probability 0.746. So the analyst's perfect fit is very weak
# evidence. A perfect fit of degree 1 would be much stronger evidence, because its probability is only
# 0.020.
#
# The figure starts at the analyst's case. Its left panel shows ten sets of random labels. A green row is
# one that the polynomial can fit. The right panel shows the probability of a perfect fit, for each $N$.
# Raise $N$ until degree 5 rarely fits.

# %%
explore.random_labels()

# %% [markdown]
# Up to $N = Q + 1$, which is the VC dimension, every labelling can be fitted. At twice that number, half
# of the labellings can still be fitted. For degree 5, the probability first falls below 0.05 at $N = 19$.
# Each of these perfect fits has $E_{\mathrm{in}} = 0$ and $E_{\mathrm{out}} = 1/2$, because no rule can
# predict a fair coin.
#
# Occam's razor does not say that the target is always simple, or that we should use a simple model that
# fits badly. It says to start with a simple model, such as a linear one. Use a more complex model only if
# validation shows that it is better.
#
# You do not need a growth function to test whether a learner fits random labels. Put the
# labels in a random order, and train again. If $E_{\mathrm{in}}$ is as low as before, then the low
# $E_{\mathrm{in}}$ was not evidence of a pattern.
#
# <details><summary>Optional: five correct predictions by post</summary>
#
# For five weeks, a stranger sends you a letter that predicts the winner of a basketball game. All five
# predictions are right. Then he asks you to pay for the sixth. Random guesses would all be right with
# probability only $1/32$.
#
# But he can do this with no knowledge of basketball. In the first week he writes to 32 people. He names
# one team to 16 of them, and the other team to the other 16. In the second week he writes only to the 16
# who received a correct prediction, and divides them in the same way. Then he writes to 8, then 4,
# then 2. One person is certain to receive five correct predictions.
#
# You saw one hypothesis, but it was the best of $2^5$: one for every possible sequence of results. This
# hypothesis set fits any five labels, so the five correct predictions are no evidence. The sixth
# prediction is only a guess.
#
# </details>
#
# ## Sampling bias
#
# **The second principle: the data must come from the population on which you will use the result.** Every
# bound on $E_{\mathrm{out}}$ in this workbook assumes this. If the data come from a different
# distribution, they have **sampling bias** (or *selection bias*).
#
# The shop sent its poll to 10,000 customers. Suppose that 40% of them support the plan. A supporter is
# more interested, and replies with probability 0.2. Any other customer replies with probability 0.1.

# %%
worked.poll_working(mu=0.4, rates=(0.2, 0.1))

# %% [markdown]
# So the poll can find 57% support when the true value is only 40%. This is the analyst's second result.
#
# In general, let $\mu$ be the true fraction of supporters. Let a supporter reply with probability $a$,
# and any other person with probability $b$. Of all the people who are asked, a fraction $a \mu$ are
# supporters who reply. A fraction $b (1 - \mu)$ are others who reply. So the fraction of supporters among
# the replies is
#
# $$\frac{a \mu}{a \mu + b (1 - \mu)} .$$
#
# If $a = b$, this equals $\mu$. If $a$ is larger than $b$, it is larger than $\mu$ (unless $\mu$ is 0 or
# 1).
#
# **Exercise 2. Reviews.** One customer in ten is unhappy. An unhappy customer writes a review with
# probability 0.3, and a happy customer writes one with probability 0.05. There are a million reviews.
# What fraction of them do you expect to be from unhappy customers? Give an exact fraction, or three
# decimal places.

# %%
share = ...
practice.angry_reviews.check(share)

# %% [markdown]
# In the next figure, each dot is one poll, and the horizontal axis is its number of replies. By
# Hoeffding's inequality, at least 95% of unbiased polls lie in the green band. The slider sets the ratio
# $a/b$. Compare the small polls with the large polls, and then press **No bias**.

# %%
explore.biased_poll()

# %% [markdown]
# The large polls agree closely with each other, and they are all wrong by about the same amount. The
# formula does not contain $N$. So **more data reduce the random variation, but they do not reduce the
# bias.** Hoeffding's inequality is still true, but it is about the population that was sampled: the
# people who reply.
#
# <details><summary>Optional: a famous biased poll</summary>
#
# In 1936, the magazine *Literary Digest* received over two million replies to its poll on the American
# election. It predicted that Landon would defeat Roosevelt. In fact, Roosevelt won by a very large
# majority. The magazine had used lists such as telephone directories, and most of the people whom it
# asked did not reply. So its sample was very large, but it was different from the population of voters.
#
# </details>
#
# Sampling bias also harms a learner. The shop fits a line that predicts spending from income. But its
# records contain only the customers below a certain income. It takes its test set from the same records.
# The left panel below shows the records, the target $f$ and the line $g$. The right panel shows the mean
# squared error on the test set, and on all customers.

# %%
explore.filtered_fit(predict="biased-test")

# %% [markdown]
# Raise $N$. The error on all customers approaches the dotted line. So more examples do not remove the
# effect of the bias here either. There are three ways to reduce sampling bias.
#
# 1. **Make the training and validation data similar to the real use.** For example, to predict the
#    future, validate on the most recent examples, and not on random ones.
# 2. **Weight the examples.** If you know the probability that each example was sampled, give it a weight
#    of 1 divided by that probability. In the poll, $800/0.2 = 4000$ and $600/0.1 = 6000$, and
#    $4000/(4000 + 6000)$ is the true 40%. [Lecture 8](08_noise_and_error.ipynb) shows how to train with
#    weights.
# 3. **Collect different data.** Weights cannot help with a group that is never sampled, such as the
#    shop's customers with high incomes.
#
# ## Data snooping
#
# **The third principle: if data have affected any step of learning, they cannot give an unbiased test of
# the result.** Breaking this principle is called **data snooping**, or **data leakage**. (To *snoop* is
# to look at something that you should not see.) The result is an **optimistic** estimate: one that is
# lower than the true error, on average.
#
# Training on the test set is the obvious case. Other cases are harder to notice. Here is the procedure
# for the analyst's third result.
#
# 1. For each of the 1,000 features, compute its mean in each class, using all 40 customers.
# 2. Keep the five features whose two means differ most. Choosing features is called **feature
#    selection**.
# 3. Run 5-fold cross-validation of a linear classifier on these five features, to get $E_{\mathrm{cv}}$.
#
# We can test this procedure on data that have no pattern. We use random numbers as the features, and coin
# flips as the labels. Then every classifier has $E_{\mathrm{out}} = 1/2$.
#
# The next figure repeats that experiment 20 times. The left panel shows the two best features in one
# experiment. The right panel shows $E_{\mathrm{cv}}$ for the analyst's procedure with square markers. The
# line with round markers is for a second procedure, which we describe after the figure.

# %%
explore.skill_from_noise(predict="snooped-features")

# %% [markdown]
# The two procedures differ in *when* they select the features. In cross-validation, each fold is held out
# in turn, and is used to test a classifier that was trained on the other folds. The analyst selects the
# features once, *outside* this loop. So the labels of the held-out fold have already been used, in step
# 1.
#
# Feature selection is a part of learning, so it must be done *inside* the loop. For each fold, the second
# procedure does this:
#
# 1. Select five features, using only the 32 examples in the other folds.
# 2. Train the classifier on those 32 examples.
# 3. Test it on the 8 held-out examples.
#
# Here is the code. In `best_features`, `gap` holds the difference between the two class means for each
# feature, and `np.argsort` puts the largest differences first. `choose_then_fit` does the selection and
# the training together. Its classifier, `regression_classifier`, predicts the sign of a linear regression
# ([lecture 9](09_linear_regression.ipynb)).

# %%
show_source(worked.best_features, worked.choose_then_fit)

# %% [markdown]
# The next two cells run both procedures on one set of random data. The first cell selects the features
# outside the folds, as the analyst did. The second cell gives `choose_then_fit` to `cross_validate`, so
# the selection is repeated for each fold.

# %%
rng = np.random.default_rng(0)
X, y = rng.normal(size=(40, 1000)), rng.choice([-1, 1], 40)

keep = worked.best_features(X, y)
errors = mlcore.cross_validate(
    mlcore.regression_classifier, X[:, keep], y, folds=5, error=mlcore.zero_one_error
)
print(f"E_cv = {errors.mean():.3f}")

# %%
errors = mlcore.cross_validate(worked.choose_then_fit, X, y, folds=5, error=mlcore.zero_one_error)
print(f"E_cv = {errors.mean():.3f}")

# %% [markdown]
# With only 40 examples, each estimate varies a lot from one data set to another. But only the second is
# about $1/2$ on average. **Cross-validation tests only the steps that are repeated inside it.**
#
# **Exercise 3. Explain why.** The analyst says: "My classifier was never trained on the held-out fold, so
# my estimate is unbiased." Why is the estimate optimistic? Why does it become more optimistic when there
# are more useless features? Write two or three sentences between the quotation marks. Then compare them
# with the model answer.

# %%
practice.why_selection_leaks.check("""
...
""")

# %% [markdown]
# ### Other forms of data snooping
#
# - **Looking at the data.** You plot all the data, see a circle, and choose a transform that suits a
#   circle. You have then used the data to choose among many hypothesis sets
#   ([lecture 12](12_nonlinear_transform.ipynb)).
# - **Reusing the test set.** You test a model, change it, and test it again on the same data. The real
#   hypothesis set contains every model that you tried. If other people have used the same test set, and
#   you build on their results, it contains their models too.
# - **Preparing the data before splitting them.** You scale the features, or fill in missing values, using
#   all the examples. The effect is often small. But for a price that changes over time, the range of all
#   the data tells the learner about future prices.
#
# For example, **range normalisation** (or *min–max scaling*) replaces a value $x$ with
# $(x - \text{low}) / (\text{high} - \text{low})$. Here low and high are the smallest and largest values
# of that feature *in the training set*. Suppose that the training incomes are 20, 30 and 60. Then a test
# income of 70 becomes $(70 - 20)/(60 - 20) = 1.25$. A test value can lie outside the range from 0 to 1,
# and that is correct.
#
# **Exercise 4. Scale without snooping.** A learner was trained after range normalisation of each feature.
# `train` and `test` are the unscaled arrays, with one column for each feature. Return the scaled test
# examples. No column is constant. For an array `A`, `A.min(axis=0)` gives the smallest value in each
# column.


# %%
def my_scaled(train, test):
    low = ...
    high = ...
    return (test - low) / (high - low)


practice.write_scaling.check(my_scaled)

# %% [markdown]
# ### Avoid snooping, or include it in the bound
#
# To avoid snooping, separate a test set before you do anything else. Make every choice by validation on
# the other examples. Use the test set only once, at the end.
#
# If you do use the test set to choose, count the choices. Suppose that you fix $M$ models in advance, and
# keep the one with the lowest 0/1 error on $K$ test examples. By lecture 4, its test error differs from
# its $E_{\mathrm{out}}$ by more than $\varepsilon$ with probability at most $2 M e^{-2 \varepsilon^2 K}$.
# Set this equal to $\delta$, and solve for $\varepsilon$. With probability at least $1 - \delta$, the
# difference is at most
#
# $$\varepsilon = \sqrt{\frac{\ln(2M/\delta)}{2K}} .$$
#
# The next cell computes this for $K = 500$ and $\delta = 0.05$. If you chose each new model after seeing
# the last test error, then $M$ must count every model that you *might* have tried.

# %%
for M in (1, 10, 1000):
    print(f"best of {M} on 500 test rows: ± {mlcore.hoeffding_penalty(500, 0.05, M):.3f}")

# %% [markdown]
# ## Concept questions
#
# Choose an answer, and then read the reason.

# %%
practice.questions

# %% [markdown]
# ## Recap
#
# Ask three questions about every result.
#
# | Principle | Question | What the analyst should do |
# |---|---|---|
# | Occam's razor | Could this model fit almost any labels? | Use a lower degree, or more customers |
# | Sampling bias | Do the data come from the population on which the result will be used? | Get replies from a random sample, or weight the replies |
# | Data snooping | Did the test data affect any choice? | Select the features inside each fold |
#
# This is the end of Part I. Part II is about trees, ensembles and nearest neighbours. The same three
# questions apply to them.
#
# **Common mistakes**
#
# - Judging simplicity by the final hypothesis only. Count all the hypotheses that were searched.
# - Saying that a sample is unbiased because it is large.
# - Expecting a random split to reveal sampling bias. Both parts have the same bias.
# - Thinking that only training can snoop. Any step can snoop, including a choice that you make from a
#   plot.
# - Selecting or scaling the features first, and running cross-validation afterwards.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | Occam's razor | 奧坎剃刀 | Prefer the simplest model that fits the data |
# | falsifiable | 可否證的 | Some possible data would show that the model is wrong |
# | sampling bias, selection bias | 抽樣偏差、選擇偏差 | The data and the real inputs have different distributions |
# | data snooping, data leakage | 資料窺探、資料洩漏 | The data that test a result have also affected it |
# | feature selection | 特徵選擇 | Choosing which features to use. It is a part of learning |
#
# **Credits.** The principles follow lecture 16 of Hsuan-Tien Lin's *Machine Learning Foundations*. The
# story of the letters is also told in *Learning From Data* by Abu-Mostafa, Magdon-Ismail and Lin. The
# experiment on random data follows Hastie, Tibshirani and Friedman's *The Elements of Statistical
# Learning*.
#
# [← 15. Validation](15_validation.ipynb) · [Contents](00_start_here.ipynb) · [17. Entropy and information gain →](17_entropy_and_gain.ipynb)
