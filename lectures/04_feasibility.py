# %% [markdown]
# # 4. Is learning feasible?
#
# A bank chooses a rule because it fits the past loans. Then it uses the rule on new applicants, whom it
# has never seen. Why should the rule work for them? In this lecture you see that the data alone cannot
# guarantee it. Then you assume that the loans are a random sample, and compute how many loans the bank
# needs before it can trust its training error.
#
# By the end you will be able to:
#
# - explain why data say nothing about new inputs unless we make assumptions;
# - use Hoeffding's inequality to bound the difference between $E_{\mathrm{in}}$ and $E_{\mathrm{out}}$
#   for one hypothesis;
# - correct the bound for a choice among $M$ hypotheses, and compute how many examples you need.
#
# It builds on [lecture 1](01_learning_problem.ipynb). You need the probability of independent events, and
# the functions $e^x$ and $\ln x$. (*Feasible* means possible in practice.)

# %%
import numpy as np

import mlcore
from widgets import data_table, show_source
from widgets.explorers import feasibility as explore
from widgets.practice import feasibility as practice
from widgets.practice.drills import feasibility as drills
from widgets.worked import feasibility as worked

# %% [markdown]
# ## The data alone are not enough
#
# The bank asks each applicant three questions: Do you have a job? Do you own a home? Do you have another
# loan? Each answer is 1 for yes or 0 for no. So there are $2^3 = 8$ possible inputs. An unknown target
# function $f$ gives each input the label $+1$ (repays) or $-1$. The bank has seen five of the eight.

# %%
data_table(worked.five_corners())

# %% [markdown]
# Here are two rules. Check that both fit all five rows.
#
# | Rule | Prediction for (1, 0, 1) | For (1, 1, 0) | For (1, 1, 1) |
# |---|---|---|---|
# | A: predict $+1$ if the number of ones is even (0 or 2) | +1 | +1 | −1 |
# | B: predict $+1$ unless there is exactly one 1 | +1 | +1 | +1 |
#
# They disagree about $(1, 1, 1)$, and the data cannot tell us which rule is right. In fact, each of the
# three unseen inputs can have either label. So $2^3 = 8$ different target functions fit the data.
#
# The left panel below draws the eight inputs as the corners of a cube. The right panel lists the eight
# possible targets, one in each row. Choose the predictions of $g$ on the three unseen inputs, and read
# the mean number of mistakes in the caption. The figure starts at rule A.

# %%
explore.no_free_lunch()

# %% [markdown]
# The mean is 1.5 for every choice. At each unseen input, four targets give $+1$ and four give $-1$. So
# any prediction is wrong for half of the targets, and three predictions make $3 \times 1/2 = 1.5$
# mistakes on average. Predicting with a fair coin gives the same result.
#
# This is the **no free lunch theorem** of Wolpert. If all target functions are equally probable, then
# every learning algorithm is wrong on half of the unseen inputs, on average. (The name is an English
# saying. Here it means that we cannot learn without assumptions.)
#
# So learning needs assumptions. It needs two, and they have different purposes.
#
# 1. **An assumption about the target.** We assume that some hypothesis in $\mathcal{H}$ is close to $f$.
#    For example, a bank that uses a perceptron assumes that a line separates its customers well. The
#    assumptions that make a learner prefer some hypotheses to others are its **inductive bias**. If they
#    suit $f$, then $E_{\mathrm{in}}$ can be small.
# 2. **An assumption about the data.** We assume that the examples are a random sample from the same
#    population as the future inputs. With enough examples, $E_{\mathrm{out}}$ is then probably close to
#    $E_{\mathrm{in}}$.
#
# The second assumption does not replace the first. If $\mathcal{H}$ does not suit $f$, then
# $E_{\mathrm{in}}$ and $E_{\mathrm{out}}$ are close to each other, and both are large. The rest of this
# lecture is about the second assumption.
#
# ## Estimating a fraction from a sample
#
# We start with a simpler problem. A very large box, called the *bin*, contains orange and green marbles
# (small balls). The fraction of orange marbles is $\mu$ ("mu"), and we do not know it. We draw a
# **sample** of $N$ marbles at random, and put each marble back before the next draw. The fraction of
# orange marbles in the sample is $\nu$ ("nu").
#
# The draws are **independent**: the result of one draw does not affect another. They are also
# **identically distributed**: every draw is orange with the same probability $\mu$. The short form of
# "independent and identically distributed" is **i.i.d.**
#
# We want $\nu$ to be close to $\mu$. Choose a **tolerance** $\varepsilon$ ("epsilon"). We call a sample
# **bad** if $\lvert \nu - \mu \rvert > \varepsilon$.
#
# **An example.** Take $N = 10$, $\mu = 0.4$ and $\varepsilon = 0.3$. The sample is bad if $\nu$ is below
# 0.1 or above 0.7. So it is bad if it has 0, 8, 9 or 10 orange marbles. (With 1 or 7, the difference is
# exactly $\varepsilon$, which is not bad.)
#
# One particular sequence of $k$ orange and $N - k$ green marbles has probability
# $\mu^k (1 - \mu)^{N - k}$. The number of such sequences is $\binom{N}{k} = N!/(k!(N - k)!)$, the number
# of ways to choose $k$ of $N$ positions. Our tables write it as C(N, k). For example, C(10, 8) = 45.
# Multiply the probability by the number of sequences to get the **binomial distribution**:
#
# $$P[k \text{ orange marbles}] = \binom{N}{k} \mu^k (1 - \mu)^{N - k} .$$
#
# The table adds this up for the four bad values of $k$. The bound under the table is explained next.

# %%
worked.tail_working(N=10, mu=0.4, eps=0.3)

# %% [markdown]
# That calculation used $\mu$, which we do not know in a real problem. **Hoeffding's inequality** gives an
# upper bound that holds for every $\mu$:
#
# $$P\left[ \lvert \nu - \mu \rvert > \varepsilon \right] \le 2 e^{-2 \varepsilon^2 N} .$$
#
# In words: the probability of a bad sample is at most $2 e^{-2 \varepsilon^2 N}$. For our example,
# $2 \varepsilon^2 N = 2 \times 0.09 \times 10 = 1.8$, so the bound is $2 e^{-1.8} = 0.3306$. (The tables
# write $e^x$ as exp(x).) The exact probability, 0.0183, is much smaller. The bound is still useful,
# because it needs only $N$ and $\varepsilon$. It contains neither $\mu$ nor the size of the bin.
#
# For a large $N$, we say that the estimate $\nu$ is **probably approximately correct** (PAC), a term from
# Valiant's theory of learning. It is *approximately* correct because we allow a difference of
# $\varepsilon$. It is only *probably* so, because a bad sample is still possible.
#
# <details><summary>Optional: a proof of Hoeffding's inequality</summary>
#
# **Step 1. One draw.** Let $z$ be 1 for an orange marble and 0 for a green one. For $s \ge 0$, define
# $L(s) = \ln \mathbb{E}[e^{s(z - \mu)}] = -s\mu + \ln(1 - \mu + \mu e^s)$. Differentiate to get
# $L'(s) = q - \mu$, where $q = \mu e^s / (1 - \mu + \mu e^s)$. Differentiate again to get
# $L''(s) = q(1 - q)$, which is at most $1/4$. Since $L(0) = L'(0) = 0$, Taylor's theorem gives
# $L(s) \le s^2/8$.
#
# **Step 2. All the draws.** The quantity $e^{sN(\nu - \mu)}$ is a product of $N$ independent factors
# $e^{s(z - \mu)}$. So its expected value is $e^{N L(s)}$, which is at most $e^{N s^2/8}$.
#
# **Step 3. Markov's inequality.** The probability that a positive quantity is above $c$ is at most its
# expected value divided by $c$. For $s > 0$, $\nu - \mu > \varepsilon$ holds exactly when
# $e^{sN(\nu - \mu)} > e^{sN\varepsilon}$. So take $c = e^{sN\varepsilon}$:
#
# $$P[\nu - \mu > \varepsilon] \le e^{N s^2/8 - sN\varepsilon} .$$
#
# **Step 4. Choose $s$.** The exponent is lowest at $s = 4\varepsilon$, which gives
# $e^{-2\varepsilon^2 N}$. Exchange the two colours to get the same bound for $\mu - \nu > \varepsilon$.
# Adding the two bounds gives the factor 2.
#
# </details>
#
# The next figure starts at a larger case: $N = 50$ and $\varepsilon = 0.1$, where the bound is
# $2 e^{-1} = 0.7358$. It draws 5,000 samples. The left panel shows their values of $\nu$, with the bad
# samples in red. The right panel shows the probability of a bad sample for each $N$, on a logarithmic
# axis. Change $\mu$, then $N$, then $\varepsilon$. Leave the *unfair draws* box for later.

# %%
explore.bin_and_sample()

# %% [markdown]
# Changing $\mu$ moves the exact probability, but it does not move the bound. As $N$ grows, more samples
# lie in the grey band, and both curves fall exponentially. The bound depends on $\varepsilon^2 N$. So if
# you halve $\varepsilon$, you need four times as many marbles for the same bound.
#
# Now suppose that the bin is not mixed well, and that orange marbles are more common at the top. The
# draws are then unfair: each is orange with probability $\mu + 0.15$.

# %%
explore.bin_and_sample(predict="unfair-draws")

# %% [markdown]
# [Lecture 16](16_three_principles.ipynb) returns to samples that are drawn in this way.
#
# ## From marbles to hypotheses
#
# Return to the bank, which now records many features of each applicant. Choose one hypothesis $h$, before
# you see any data. Think of each possible applicant as a marble. The marble is orange if $h$ is wrong
# about that applicant.
#
# | Marbles | Learning |
# |---|---|
# | One marble | One input $\mathbf{x}$ |
# | The marble is orange | $h$ makes a mistake: $h(\mathbf{x}) \ne f(\mathbf{x})$ |
# | A sample of $N$ marbles | The data $\mathcal{D}$, with $N$ examples |
# | $\nu$, the fraction of orange in the sample | $E_{\mathrm{in}}(h)$, the fraction of mistakes on the data |
# | $\mu$, the probability of drawing orange | $E_{\mathrm{out}}(h)$, the probability of a mistake on a new input |
#
# Assume that the examples are i.i.d., and that future inputs come from the same distribution. Then
# replace $\nu$ and $\mu$ in Hoeffding's inequality:
#
# $$P\left[ \lvert E_{\mathrm{in}}(h) - E_{\mathrm{out}}(h) \rvert > \varepsilon \right] \le 2 e^{-2 \varepsilon^2 N} .$$
#
# We do not need to know $f$ or the distribution. Suppose that the bank tests one rule on $N = 1000$
# loans, with $\varepsilon = 0.05$. The probability of bad data is at most $2 e^{-5} = 0.0135$. So if the
# bank measures $E_{\mathrm{in}} = 0.12$, it can be confident that $E_{\mathrm{out}}$ is between 0.07 and
# 0.17.
#
# This does not contradict the no free lunch theorem. The inequality does not say that $h$ is good. It
# says that a poor $h$ rarely has a low error on a large random sample.
#
# So far, the bank has only *tested* one given rule. In learning, it *chooses* a rule from many. That
# changes the probabilities.
#
# ## Choosing the best of many hypotheses
#
# Suppose that all the bank's rules are useless: each has $E_{\mathrm{out}} = 1/2$. Testing such a rule on
# one loan is like flipping a fair coin, where heads means a mistake. So we represent $M$ rules by $M$
# independent coins, and $N$ loans by $N$ flips of each coin. A coin's fraction of heads, $\nu$, is its
# training error. The *best* coin is the one with the fewest heads.
#
# **An example.** Take $M = 4$ coins and $N = 3$ flips. What is the probability that at least one coin has
# no heads, so that its $E_{\mathrm{in}}$ is 0?
#
# 1. One coin has no heads with probability $(1/2)^3 = 1/8$.
# 2. So it has at least one head with probability $7/8$.
# 3. The coins are independent, so all four have at least one head with probability $(7/8)^4 = 0.586$.
# 4. So at least one coin has no heads with probability $1 - 0.586 = 0.414$.
#
# **Exercise 1. A coin with no heads.** Twenty fair coins are flipped five times each. What is the
# probability that at least one of them shows no heads? Give an exact fraction, or three decimal places.

# %%
chance = ...
practice.lucky_coin.check(chance)

# %% [markdown]
# The next figure uses $M = 1000$ coins and $N = 10$ flips, and repeats the whole experiment 800 times.
# The left panel shows $\nu$ for the best coin. The right panel shows the probability that this coin's
# sample is bad, for each $M$. The tolerance is $\varepsilon = 0.4$, so a sample is bad only if it has 0
# or 10 heads. Hoeffding's bound is $2 e^{-3.2} = 0.0815$.

# %%
explore.many_coins(predict="best-coin")

# %% [markdown]
# In the right panel, compare the solid line with the dashed line, which is Hoeffding's bound. Choose *the
# first coin*: its probability stays below the bound for every $M$. Choose *the best coin*: its
# probability rises above the bound as $M$ grows. The next section explains the dotted line.
#
# So **Hoeffding's inequality holds only for a hypothesis that is chosen before the data are seen.** The
# final hypothesis $g$ is not such a hypothesis, because the algorithm uses the data to choose it.
#
# **Exercise 2. Explain why.** All 1,000 coins are fair, and Hoeffding's inequality is true for each of
# them. The best coin is one of these coins. Why is the inequality not true for "the best coin"? Write two
# or three sentences between the quotation marks. Then compare them with the model answer.

# %%
practice.why_best_coin_differs.check("""
...
""")

# %% [markdown]
# ## The union bound
#
# We need a bound that holds for $g$. We get it by requiring the data to be good for *every* hypothesis
# that the algorithm could choose.
#
# Take two events, $B_1$ and $B_2$. The probability that at least one of them happens is
#
# $$P[B_1 \text{ or } B_2] = P[B_1] + P[B_2] - P[B_1 \text{ and } B_2] \le P[B_1] + P[B_2] .$$
#
# The same is true for any number of events: the probability that at least one happens is at most the sum
# of their probabilities. This is the **union bound**. The events do not need to be independent. For the
# four coins above, it gives $4 \times 1/8 = 0.5$, and the exact value was 0.414.
#
# Now choose a hypothesis set $\mathcal{H}$ with $M$ hypotheses $h_1, \dots, h_M$, before seeing the data.
# Let $B_m$ be the event that the data are bad for $h_m$, which means
# $\lvert E_{\mathrm{in}}(h_m) - E_{\mathrm{out}}(h_m) \rvert > \varepsilon$.
#
# 1. The final hypothesis $g$ is one of the $M$. So if the data are bad for $g$, at least one $B_m$ has
#    happened.
# 2. By the union bound, the probability of that is at most $P[B_1] + \dots + P[B_M]$.
# 3. Each $h_m$ was chosen before the data. So by Hoeffding's inequality, each $P[B_m]$ is at most
#    $2 e^{-2 \varepsilon^2 N}$.
#
# There are $M$ terms in the sum, so
#
# $$P\left[ \lvert E_{\mathrm{in}}(g) - E_{\mathrm{out}}(g) \rvert > \varepsilon \right] \le 2 M e^{-2 \varepsilon^2 N} .$$
#
# This holds for every learning algorithm. It is the dotted line in the last figure, and the solid line is
# never above it. The table computes it for four cases.

# %%
worked.bound_working(eps=0.1, cases=[(1, 100), (1, 1000), (100, 100), (100, 1000)])

# %% [markdown]
# In the third row, the bank compares 100 rules on only 100 loans. The bound is above 1. Every probability
# is at most 1, so this bound gives no information. With 1,000 loans, the bound is very small.
#
# **Exercise 3. The best of five.** You write down five rules, test them on 250 i.i.d. examples, and keep
# the best rule. What is the union bound on the probability that its $E_{\mathrm{in}}$ and
# $E_{\mathrm{out}}$ differ by more than 0.1? Give three significant figures.

# %%
bound = ...
practice.five_rules.check(bound)

# %% [markdown]
# Here is the experiment with 1,000 coins again, in code. `heads` holds the number of heads of each coin.
# Change the 0 in the first line to get different flips.

# %%
heads = np.random.default_rng(0).binomial(n=10, p=0.5, size=1000)
print("ν of the first coin:", heads[0] / 10, " ν of the best coin:", heads.min() / 10)
print("expected ν of the best coin:", round(mlcore.expected_least_share(10, 1000), 4))

# %% [markdown]
# ## How many examples are enough?
#
# The bank wants $E_{\mathrm{in}}(g)$ to be within $\varepsilon = 0.05$ of $E_{\mathrm{out}}(g)$. It
# accepts a probability of $\delta = 0.03$ ("delta") that this fails. So the bound must be at most
# $\delta$. We solve that inequality for $N$.
#
# | Step | Result |
# |---|---|
# | The bound is at most $\delta$ | $2 M e^{-2 \varepsilon^2 N} \le \delta$ |
# | Multiply by $e^{2 \varepsilon^2 N}$, and divide by $\delta$ | $2M/\delta \le e^{2 \varepsilon^2 N}$ |
# | Take the natural logarithm of both sides | $\ln(2M/\delta) \le 2 \varepsilon^2 N$ |
#
# Finally, divide by $2 \varepsilon^2$:
#
# $$N \ge \frac{\ln (2M/\delta)}{2 \varepsilon^2} .$$
#
# $N$ is a whole number, so round the result *up*. The number of examples that we need is called the
# **sample complexity**.

# %%
worked.sample_size_working(eps=0.05, delta=0.03, sizes=[1, 10, 100])

# %% [markdown]
# To choose among 100 rules, 1,761 loans are enough. Multiplying $M$ by 10 adds only about 460 loans each
# time, because $N$ grows with $\ln M$. If $N$ is given, solve the last row of the steps for $\varepsilon$
# instead: $\varepsilon \ge \sqrt{\ln(2M/\delta)/(2N)}$. With 100 rules and only 500 loans, the smallest
# tolerance is 0.094.
#
# Here is the bound in code. The line `@checked` refuses impossible arguments, such as a negative $N$. In
# the cell after it, `hoeffding_sample_size` finds the smallest $N$. Try a million hypotheses, and then
# halve `eps`.

# %%
show_source(mlcore.hoeffding_bound)

# %%
N = mlcore.hoeffding_sample_size(eps=0.05, delta=0.03, M=1000)
print(N, "examples bring the bound down to", round(mlcore.hoeffding_bound(N, 0.05, M=1000), 4))

# %% [markdown]
# **Exercise 4. Write the sample size.** Return the smallest whole number $N$ for which the union bound is
# at most $\delta$. `np.log` is the natural logarithm, and `np.ceil` rounds up.


# %%
def my_sample_size(eps, delta, M):
    # Find the N at which the bound equals delta, then make it a whole number.
    return ...


practice.write_sample_size.check(my_sample_size)

# %% [markdown]
# We can now answer the question in the title. Learning is feasible when two things are true.
#
# 1. **$E_{\mathrm{out}}(g)$ is close to $E_{\mathrm{in}}(g)$.** This is probably true if the examples are
#    i.i.d. and $N$ is large enough for $M$.
# 2. **$E_{\mathrm{in}}(g)$ is small.** This needs a hypothesis set that suits $f$. No theorem guarantees
#    it, but we can compute $E_{\mathrm{in}}(g)$ and check.
#
# One problem remains. There are infinitely many perceptrons, and with $M = \infty$ the bound gives no
# information. The [next lecture](05_training_versus_testing.ipynb) finds a better way to count
# hypotheses.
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
drills.sample_size_drill()

# %% [markdown]
# ## Recap
#
# - Without assumptions, the data say nothing about unseen inputs.
# - For i.i.d. examples and one hypothesis chosen in advance, $E_{\mathrm{in}}$ is probably close to
#   $E_{\mathrm{out}}$.
# - A choice among $M$ hypotheses multiplies the bound by $M$. The sample complexity grows with $\ln M$.
# - A small $E_{\mathrm{out}}$ also needs a small $E_{\mathrm{in}}$, and so an inductive bias that suits
#   the target.
#
# **Common mistakes**
#
# - Using $M = 1$ for a hypothesis that was chosen after seeing the data.
# - Saying that the union bound is about data that are bad for *all* hypotheses. It is about data that are
#   bad for *at least one*.
# - Saying that a finite $M$ is enough. $N$ must also be large.
# - Reading the bound as the exact probability, or as a guarantee that $E_{\mathrm{out}}$ is small.
# - Rounding $N$ down, or using logarithms to base 10.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | no free lunch theorem | 沒有免費的午餐定理 | Averaged over all targets, all algorithms are equally good on unseen inputs |
# | inductive bias | 歸納偏置 | The assumptions that make a learner prefer some hypotheses |
# | i.i.d. | 獨立同分布 | Drawn independently, and from the same distribution |
# | Hoeffding's inequality | 霍夫丁不等式 | An upper bound on the probability that a sample's fraction is far from the true fraction |
# | probably approximately correct (PAC) | 機率近似正確 | Within $\varepsilon$ of the true value, with probability at least $1 - \delta$ |
# | union bound | 聯集上界 | The probability of at least one event is at most the sum of their probabilities |
# | sample complexity | 樣本複雜度 | The number of examples that is enough for a given $\varepsilon$ and $\delta$ |
#
# **Credits.** The lecture follows lecture 4 of Hsuan-Tien Lin's *Machine Learning Foundations*. The cube,
# the bin and the coins are from Abu-Mostafa, Magdon-Ismail and Lin's *Learning From Data*. The no free
# lunch theorem for learning is David Wolpert's, and PAC learning is Leslie Valiant's.
#
# [← 3. Types of learning](03_types_of_learning.ipynb) · [Contents](00_start_here.ipynb) · [5. Training versus testing →](05_training_versus_testing.ipynb)
