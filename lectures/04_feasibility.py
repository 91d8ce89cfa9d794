# %% [markdown]
# # 4. Is learning feasible?
#
# We choose a rule because it fits the cases that we have, and then use it on cases that we have
# never seen. This lecture shows that logic alone cannot justify that step, and that probability can.
#
# By the end you will be able to:
#
# - explain why data prove nothing about unseen inputs without an assumption;
# - use Hoeffding's inequality to say how far a sample can stray from the truth;
# - correct it for a choice among $M$ hypotheses, and work out how many examples you need.
#
# It builds on [lecture 1](01_learning_problem.ipynb), and needs a little probability.

# %%
import numpy as np

import mlcore
from widgets import data_table, show_source
from widgets.explorers import feasibility as explore
from widgets.practice import feasibility as practice
from widgets.practice.drills import feasibility as drills
from widgets.worked import feasibility as worked

# %% [markdown]
# ## No free lunch
#
# An input is three bits, so there are only eight inputs: the corners of a cube. An unknown target
# $f$ labels each of them $+1$ or $-1$. You are shown five. What is the label of $(1, 1, 1)$?

# %%
data_table(worked.five_corners())

# %% [markdown]
# Perhaps you noticed that the label is $+1$ when the number of ones is even, and answered $-1$. But
# the rule "say $-1$ just when there is a single one" also fits all five rows, and it answers $+1$.
#
# Three corners are unseen, so $2^3 = 8$ targets agree with the data. Choose the three predictions of
# your hypothesis $g$, and try to get its mean number of errors below one and a half.

# %%
explore.no_free_lunch()

# %% [markdown]
# You cannot. At each unseen corner, four targets say $+1$ and four say $-1$. Whatever you choose, one
# target makes you perfect and one makes you wrong every time. This is the **no free lunch** result:
# averaged over all targets, no algorithm beats a coin on the inputs that it has not seen. To get
# anywhere we must assume something. Surprisingly, the assumption need not be about $f$. It can be
# about how the data were collected.
#
# ## A sample speaks for the bin
#
# A huge bin holds orange and green marbles. The share of orange ones is $\mu$, and we do not know
# it. Draw $N$ marbles independently at random, and call the share of orange in the sample $\nu$.
#
# The sample *could* be all green while the bin is mostly orange. But that is improbable. Choose a
# tolerance $\varepsilon$, and call a sample **bad** if $\nu$ misses $\mu$ by more than that.
# **Hoeffding's inequality** says that
#
# $$P\left[ \lvert \nu - \mu \rvert > \varepsilon \right] \le 2 e^{-2 \varepsilon^2 N} .$$
#
# Neither $\mu$ nor the size of the bin appears on the right, so we can work it out while knowing
# nothing about them. For large $N$, the statement "$\nu = \mu$" is **probably approximately
# correct** (PAC): approximately, because of $\varepsilon$, and probably, because bad samples are rare.
#
# <details><summary>Where the inequality comes from</summary>
#
# Let $z$ be 1 for an orange marble and 0 for a green one. For $s > 0$, put
# $L(s) = \ln \mathbb{E}[e^{s(z - \mu)}]$. Then $L(0) = L'(0) = 0$, and differentiating twice gives
# $L''(s) = q(1 - q) \le 1/4$, where $q = \mu e^s / (1 - \mu + \mu e^s)$. By Taylor's theorem,
# $L(s) \le s^2/8$.
#
# A positive quantity exceeds $c$ with probability at most its mean divided by $c$ (Markov's
# inequality). Apply this with $c = e^{sN\varepsilon}$ to $e^{sN(\nu - \mu)}$, whose mean is
# $e^{N L(s)}$ because the draws are independent:
#
# $$P[\nu - \mu > \varepsilon] \le e^{-sN\varepsilon + N s^2/8} .$$
#
# The best choice, $s = 4\varepsilon$, gives $e^{-2\varepsilon^2 N}$. Straying downwards has the same bound,
# and adding the two gives the factor 2.
#
# </details>

# %% [markdown]
# If we did know $\mu$, we could find the chance exactly. A sample has $k$ orange marbles with
# probability $\binom{N}{k} \mu^k (1 - \mu)^{N - k}$, so we add that up over the bad values of $k$.
# Tables write $\binom{N}{k}$, the number of ways to choose $k$ of $N$ things, as C(N, k). Take ten
# marbles, $\mu = 0.4$ and $\varepsilon = 0.3$. A miss of exactly $\varepsilon$, at $k = 1$ or $7$, is not
# bad.

# %%
worked.tail_working(N=10, mu=0.4, eps=0.3)

# %% [markdown]
# The bound is true and generous. Now let the computer draw thousands of samples. When you change
# $\mu$, which curve on the right will move: the exact chance, the bound, or both?

# %%
explore.bin_and_sample()

# %% [markdown]
# Only the exact chance moves, and it stays under the bound. A larger $N$ squeezes the samples into
# the grey band, and both curves fall exponentially, which looks straight on this logarithmic scale.
# Halve $\varepsilon$ and you need four times as many marbles for the same bound.
#
# Now break the assumption. Tick the box, so that each draw is orange with chance $\mu + 0.15$. With
# $\varepsilon = 0.1$, a larger sample makes things *worse*: it settles ever more firmly on the wrong
# value. No amount of data repairs an unfair draw.
#
# ## From marbles to learning
#
# Fix one hypothesis $h$. Let every possible input be a marble, and paint it orange if $h$ gets it
# wrong. Suppose that the examples are drawn independently from some distribution $P$, and that
# future inputs will come from the *same* $P$. (With square brackets, $P$ still means a
# probability.) The sample and the bin then have familiar names:
#
# $$\nu = E_{\mathrm{in}}(h) = \frac{1}{N} \sum_{n=1}^{N} ⟦ h(\mathbf{x}_n) \ne y_n ⟧, \qquad \mu = E_{\mathrm{out}}(h) = \mathbb{E}_{\mathbf{x} \sim P} ⟦ h(\mathbf{x}) \ne f(\mathbf{x}) ⟧ .$$
#
# The double brackets give 1 if the statement is true and 0 if not. The **in-sample error** is the
# share of mistakes on the data, and the **out-of-sample error** is the chance of a mistake on a new
# input. Without knowing $f$ or $P$, we have
#
# $$P\left[ \lvert E_{\mathrm{in}}(h) - E_{\mathrm{out}}(h) \rvert > \varepsilon \right] \le 2 e^{-2 \varepsilon^2 N} .$$
#
# This does not contradict the cube. It promises nothing about any particular unseen input, and it
# does not promise that $h$ is good. It says that a poor $h$ will rarely *look* good on a large
# random sample. So far, though, we have only **verified** a hypothesis that somebody handed us.
# Learning means choosing one.
#
# ## Choosing spoils the guarantee
#
# Give a thousand people a fair coin each, and let heads stand for a mistake. Every coin has
# $E_{\mathrm{out}} = 1/2$. Each person flips ten times, and we report the best coin, the one with
# the fewest heads. Guess its score before you run this.

# %%
heads = np.random.default_rng(0).binomial(n=10, p=0.5, size=1000)
print("first coin:", heads[0] / 10, " best coin:", heads.min() / 10)
print("chance that some coin is perfect:", round(1 - (1 - 0.5**10) ** 1000, 3))
print("expected score of the best coin:", round(mlcore.expected_least_share(10, 1000), 4))

# %% [markdown]
# More often than not, somebody makes no mistake at all, with a coin that is no better than the
# others. Each coin obeys Hoeffding's inequality. Does "the best coin" obey it too? Switch between
# the first and the best, and compare the solid line with the dashed one. The dotted line is explained
# in the next section.

# %%
explore.many_coins()

# %% [markdown]
# The first coin's chance of being bad stays under the dashed line, however many others are flipped.
# The best coin drifts to the left as the number of coins $M$ grows, and its chance climbs straight
# through that line (unless the bound is already above 1). **Hoeffding's inequality needs the
# hypothesis to be fixed before the data are drawn.** A learning algorithm does the opposite: it
# hunts for the lowest $E_{\mathrm{in}}$, and so it hunts for luck.
#
# ## The union bound
#
# We can still protect ourselves, by fixing a whole set $\mathcal{H}$ of $M$ hypotheses before we
# see the data. Call a data set bad if it is bad for **at least one** of them. On any other data set
# every $E_{\mathrm{in}}$ is within $\varepsilon$ of its $E_{\mathrm{out}}$, so the algorithm may
# choose as it likes. The chance that one of several events happens is at most the sum of their
# chances. This is the **union bound**, and it needs no independence between the events:
#
# $$P\left[ \lvert E_{\mathrm{in}}(g) - E_{\mathrm{out}}(g) \rvert > \varepsilon \right] \le \sum_{m=1}^{M} P[\text{bad for } h_m] \le 2 M e^{-2 \varepsilon^2 N} .$$
#
# That is the dotted line in the picture, which the solid line never crosses.

# %%
worked.bound_working(eps=0.1, cases=[(1, 100), (1, 1000), (100, 100), (100, 1000)])

# %% [markdown]
# The third row is above 1 and says nothing. A finite $M$ is not enough by itself: $N$ must be large
# enough to pay for it. To see how large, require the bound to be at most a small risk $\delta$, and
# take natural logarithms:
#
# $$2 M e^{-2 \varepsilon^2 N} \le \delta \quad \Longleftrightarrow \quad N \ge \frac{\ln (2M/\delta)}{2 \varepsilon^2} .$$

# %%
worked.sample_size_working(eps=0.05, delta=0.03, sizes=[1, 10, 100])

# %% [markdown]
# Choice is cheap. Multiplying $M$ by ten *adds* the same few hundred examples each time. Here is the
# bound in code. The line `@checked` only refuses impossible arguments, such as a negative $N$.
# In the cell after it, try a million hypotheses, and then a tolerance half as wide.

# %%
show_source(mlcore.hoeffding_bound)

# %%
N = mlcore.hoeffding_sample_size(eps=0.05, delta=0.03, M=1000)
print(N, "examples bring the bound down to", round(mlcore.hoeffding_bound(N, 0.05, M=1000), 4))

# %% [markdown]
# So learning is feasible, and it splits into two questions. Is $E_{\mathrm{out}}(g)$ close to
# $E_{\mathrm{in}}(g)$? With a finite $M$ and enough independent examples, probably yes. Is
# $E_{\mathrm{in}}(g)$ small? That we can see for ourselves, and the algorithm can concentrate on it.
#
# One gap remains. There are infinitely many perceptrons, and $M = \infty$ ruins the bound. The
# [next lecture](05_training_versus_testing.ipynb) finds a better way to count them.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. A lucky coin.** Twenty fair coins are flipped five times each. What is the exact chance that
# at least one of them shows no heads?

# %%
chance = ...
practice.lucky_coin.check(chance)

# %% [markdown]
# **2. The best of five.** You write down five rules, try them on 250 random examples and keep the
# best. What does the union bound give for the chance that its $E_{\mathrm{in}}$ and
# $E_{\mathrm{out}}$ differ by more than 0.1?

# %%
bound = ...
practice.five_rules.check(bound)

# %% [markdown]
# **3. Write the sample size.** Return the least whole $N$ for which the union bound is at most
# $\delta$.


# %%
def my_sample_size(eps, delta, M):
    # Find the N at which the bound equals delta, then make it a whole number.
    return ...


practice.write_sample_size.check(my_sample_size)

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
drills.sample_size_drill()

# %% [markdown]
# ## Recap
#
# Data prove nothing certain about unseen inputs. But if they are drawn independently from the
# distribution that we will be tested on, then $E_{\mathrm{in}}$ is probably close to
# $E_{\mathrm{out}}$. Choosing among $M$ hypotheses multiplies the bound by $M$, and a number of
# examples that grows like $\ln M$ pays for it.
#
# **Common slips**
#
# - Using $M = 1$ for a hypothesis that was picked after looking at the data.
# - Saying that the union bound covers data that are bad for *all* hypotheses. It is for *at least one*.
# - Saying that a finite $M$ is enough. $N$ must be large compared with $(\ln M) / \varepsilon^2$.
# - Reading the bound as the probability itself, or as a promise that $E_{\mathrm{out}}$ is small.
# - Rounding $N$ down, or taking logarithms to base 10.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | no free lunch | 沒有白吃的午餐 | Over all targets, no algorithm wins on unseen inputs |
# | Hoeffding's inequality | 霍夫丁不等式 | A large random sample is rarely far from its bin |
# | probably approximately correct | 機率近似正確 | Within $\varepsilon$, except with chance $\delta$ |
# | in-sample error | 樣本內誤差 | The share of mistakes on the data |
# | out-of-sample error | 樣本外誤差 | The chance of a mistake on a new input |
# | union bound | 聯集上界 | The chance that at least one event happens is at most the sum of their chances |
#
# **Credits.** The lecture follows lecture 4 of Hsuan-Tien Lin's *Machine Learning Foundations*. The
# cube, the bin and the coins are from Abu-Mostafa, Magdon-Ismail and Lin's *Learning From Data*.
#
# [← 3. Types of learning](03_types_of_learning.ipynb) · [Contents](00_start_here.ipynb) · [5. Training versus testing →](05_training_versus_testing.ipynb)
