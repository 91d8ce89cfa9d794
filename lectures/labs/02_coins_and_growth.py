# %% [markdown]
# # Lab 2. Coins, Hoeffding and growth functions
#
# In this lab you compute how lucky the best of many coins is, and you list the dichotomies of a hypothesis set.
# From these you build a learner, and an upper bound on the gap between its $E_{\mathrm{in}}$ and its
# $E_{\mathrm{out}}$. Then you test the bound on handwritten digits. It takes about two hours, and it needs
# [lecture 4](../04_feasibility.ipynb) and [lecture 5](../05_training_versus_testing.ipynb).
#
# Write each function in place of `...`, using only Python, numpy and your own earlier functions, as in
# [lab 1](01_pla_and_pocket.ipynb). If you are stuck, borrow that step: for example, put
# `tolerance = lab.tolerance.borrow()` on the line above its check.

# %%
import math

import numpy as np

import mlcore
from widgets.labs import coins_and_growth as lab

# %% [markdown]
# ## Step 1. One coin
#
# A coin shows heads with probability $\mu$. We flip it $N$ times. The number of heads has the binomial distribution:
#
# $$P[k \text{ heads}] = \binom{N}{k} \mu^k (1 - \mu)^{N - k} .$$
#
# In Python, $\binom{N}{k}$ is `math.comb(N, k)`.


# %%
def heads_probabilities(N, mu):
    """Return the probabilities of 0, 1, …, N heads, as a list or an array.

    >>> heads_probabilities(2, 0.25)
    [0.5625, 0.375, 0.0625]
    """
    ...


lab.heads_probabilities.check(heads_probabilities)

# %% [markdown]
# ## Step 2. The best of many coins
#
# Now we flip $M$ independent coins, $N$ times each. As in lecture 4, a coin stands for a hypothesis, and heads
# stands for a mistake. So the *best* coin is the one with the fewest heads.
#
# 1. Let $T_k$ be the probability that one coin has **at least** $k$ heads. It is the sum of step 1's probabilities
#    for $k, k + 1, \dots, N$ heads. No coin has more than $N$ heads, so $T_{N+1} = 0$.
# 2. The best coin has at least $k$ heads exactly when all $M$ coins do. The coins are independent, so this has
#    probability $(T_k)^M$.
# 3. "Exactly $k$" means "at least $k$, but not at least $k + 1$". So
#
# $$P[\text{the best coin has } k \text{ heads}] = (T_k)^M - (T_{k+1})^M .$$
#
# For example, take two fair coins with two flips each. Then $T_1 = 3/4$ and $T_2 = 1/4$. The best coin has one head
# with probability $9/16 - 1/16 = 0.5$.


# %%
def best_coin_probabilities(N, mu, M):
    """Return the probabilities that the best of M coins has 0, 1, …, N heads, as a list or an array.

    >>> best_coin_probabilities(2, 0.5, 2)
    [0.4375, 0.5, 0.0625]
    """
    ...


lab.best_coin_probabilities.check(best_coin_probabilities)

# %% [markdown]
# **Watch your code run.** This is the figure from lecture 4, twice, with 10 flips of each coin. In the upper half,
# the solid lines and the number called "exact" come from your function. The bars and the dots come from simulated
# flips. If your function is right, the line in the left panel passes close to the top of every bar.
#
# Set $M$ to 1. Then raise it, and watch the distribution move towards 0 heads. Run the cell again after each change to
# your function.

# %%
lab.watch_coins(best_coin_probabilities)

# %% [markdown]
# ## Step 3. Your own bound
#
# The **gap** of a hypothesis is $\lvert E_{\mathrm{in}} - E_{\mathrm{out}} \rvert$. Suppose that $g$ is chosen from
# $M$ hypotheses, using $N$ i.i.d. examples. By Hoeffding's inequality and the union bound, the probability that the
# gap of $g$ is above $\varepsilon$ is at most
#
# $$\delta = 2 M e^{-2 \varepsilon^2 N} .$$
#
# Lecture 4 solved this equation for $N$. Solve it for $\varepsilon$, on paper. With probability at least
# $1 - \delta$, the gap is then at most your $\varepsilon$. `math.log` is the natural logarithm, and `math.sqrt` is
# the square root.


# %%
def tolerance(N, delta, M):
    """Return the positive ε at which the bound equals delta. Do not round it.

    >>> round(tolerance(1000, 0.05, 100), 4)
    0.0644
    """
    ...


lab.tolerance.check(tolerance)

# %% [markdown]
# ## Step 4. One hypothesis
#
# Our hypothesis set is the **positive intervals** of lecture 5. One hypothesis has two ends, $a$ and $b$. It
# predicts $+1$ if $a < x \le b$, and $-1$ if not. If $a = b$, the interval is **empty**, and every prediction is $-1$.
#
# The examples in the docstrings use these four points on a line, and their labels.

# %%
x = np.array([5, 1, 8, 3])
y = np.array([1, -1, -1, 1])

# %% [markdown]
# Python's `and` does not work on arrays, and neither does `a < x <= b`. Write `&` between two conditions, with
# parentheses around each: `(x > 0) & (x < 4)`.


# %%
def interval_labels(x, a, b):
    """Return an array with +1 for each value in x that is above a and at most b, and -1 for the others.

    >>> interval_labels(x, 3, 8)
    array([ 1, -1,  1, -1])
    """
    ...


lab.interval_labels.check(interval_labels)

# %% [markdown]
# ## Step 5. One threshold in each region
#
# There are infinitely many intervals, so a learner cannot try them all. But our four points divide the line into
# only five regions: below 1, from 1 to 3, from 3 to 5, from 5 to 8, and above 8. Moving an end inside its region
# changes no label. So one threshold in each region is enough.
#
# `np.unique(x)` returns the values of `x` in increasing order, without repeats.


# %%
def thresholds(x):
    """Return one threshold for each region, in increasing order, as a list or an array.

    The first is the smallest value minus 1, and the last is the largest value plus 1. The others
    are the midpoints between neighbouring different values. x may be unsorted, and may have repeats.

    >>> np.array(thresholds(x))
    array([0. , 2. , 4. , 6.5, 9. ])
    """
    ...


lab.thresholds.check(thresholds)

# %% [markdown]
# ## Step 6. One interval for each dichotomy
#
# A **dichotomy** is a list of labels that some hypothesis gives to the points. Each pair of thresholds with $a < b$
# gives a different dichotomy. There is one more dichotomy, in which every label is $-1$. So on $N$ different points,
# your list will have the length of the growth function:
#
# $$m_{\mathcal{H}}(N) = \binom{N + 1}{2} + 1 .$$
#
# If a test fails, `yours` and `expected` show the dichotomies that the intervals give.


# %%
def all_intervals(x):
    """Return a list of pairs (a, b) that gives each dichotomy on x exactly once, in any order.

    >>> np.array(all_intervals(np.array([1, 3]))).tolist()
    [[0.0, 0.0], [0.0, 2.0], [0.0, 4.0], [2.0, 4.0]]
    >>> len(all_intervals(x))
    11
    """
    ...


lab.all_intervals.check(all_intervals)

# %% [markdown]
# **Watch your code run.** This figure from lecture 5 has one small picture for each labelling. In the upper half,
# a picture is shaded if none of your intervals gives that labelling. The lower half uses `mlcore`. Its green bars
# may have other lengths, because it puts the outer thresholds nearer to the points.
#
# Find the smallest $N$ at which a picture is shaded: that is the smallest break point. Then put a bug in your
# function on purpose, such as leaving out the empty interval. See which picture changes, and remove the bug.

# %%
lab.watch_intervals(all_intervals)

# %% [markdown]
# ## Step 7. The interval with the least training error
#
# $E_{\mathrm{in}}$ is the fraction of the points whose predicted label is not their label in `y`. It depends only on
# the dichotomy. So the best interval in your list is as good as the best of all the infinitely many intervals.


# %%
def best_interval(x, y):
    """Return a pair (a, b) with the least training error. In a tie, any of them.

    >>> a, b = best_interval(x, y)
    >>> print(a, b)
    2.0 6.5
    """
    ...


lab.best_interval.check(best_interval)

# %% [markdown]
# ## Step 8. The whole learner
#
# Real data have several features. A hypothesis is now one column of `X` together with an interval, and it ignores
# the other columns. Find the best interval for each column, and keep the column whose interval has the least
# $E_{\mathrm{in}}$. `X[:, j]` is column `j`. Return a function, as in step 6 of lab 1.


# %%
def learn(X, y):
    """Choose the column and interval with the least training error. In a tie, any. Return the function g.

    g(X_new) returns an array with +1 or -1 for each row of X_new, which has the same columns as X.

    >>> g = learn(np.array([[1, 5], [2, 1], [3, 8], [4, 3]]), y)
    >>> g(np.array([[1, 9], [2, 4]]))
    array([-1,  1])
    """
    ...


lab.learn.check(learn)

# %% [markdown]
# ## An experiment on handwritten digits
#
# The data are 1,797 real images of digits, each with 8 by 8 pixels. The features are the 16 pixels of the two middle
# rows. The label is $+1$ for an even digit and $-1$ for an odd one.
#
# **Count the hypotheses.** A pixel is always a whole number from 0 to 16, so it has 17 possible values. Two
# intervals that give the same dichotomy on these 17 values make the same prediction for every possible image. So
# there are at most $M = 16 \times m_{\mathcal{H}}(17)$ different hypotheses. We know this before we see any data, so
# the union bound applies. (For a feature that can be any real number, you need the bound of
# [lecture 6](../06_theory_of_generalization.ipynb).)
#
# **Measure.** The 1,797 images are the bin of lecture 4. We draw $N$ of them at random, and put each back before the
# next draw. Then $E_{\mathrm{out}}$ is exactly the error on the whole bin. `experiment` repeats this, and compares
# the gaps with your $\varepsilon$ for $\delta = 0.05$.

# %%
pixels, digit = lab.middle_pixels()
even = np.where(digit % 2 == 0, 1, -1)


def experiment(labels, N, runs, draw_from=range(1797)):
    rng = np.random.default_rng(0)
    E_in, E_out = np.zeros(runs), np.zeros(runs)
    for run in range(runs):
        rows = rng.choice(draw_from, N)
        wrong = learn(pixels[rows], labels[rows])(pixels) != labels
        E_in[run], E_out[run] = wrong[rows].mean(), wrong.mean()
    print(f"N = {N}: the mean E_in is {E_in.mean():.3f}, and the mean E_out is {E_out.mean():.3f}")
    for M in [1, 16 * (math.comb(18, 2) + 1)]:
        eps = tolerance(N, 0.05, M)
        bad = np.sum(abs(E_in - E_out) > eps)
        print(f"  M = {M} gives ε = {eps:.3f}. The gap is above it in {bad} of {runs} runs")


if lab.tolerance.passes(tolerance) and lab.learn.passes(learn):
    experiment(even, N=30, runs=10)
    experiment(even, N=120, runs=10)

# %% [markdown]
# With four times as many images, $\varepsilon$ is halved, and the real gap falls too. The real gap is much smaller
# than the bound for the right $M$, because the bound must hold for every target and every distribution.
#
# **Predict.** Next we make the problem as hard as possible.

# %%
lab.prediction

# %% [markdown]
# A bound with $\delta = 0.05$ may fail in about 1 run of 20. See which of the two bounds fails more often than that.
#
# The last line estimates $E_{\mathrm{out}}$ in another way, from only 60 images. `mlcore.cross_validate` trains on
# one half of them and tests on the other half, and then exchanges the halves. With so few images, this
# estimate can be wrong by 0.1 or more.

# %%
coin_flips = np.random.default_rng(1).choice([-1, 1], len(pixels))

if lab.tolerance.passes(tolerance) and lab.learn.passes(learn):
    experiment(coin_flips, N=30, runs=20)
    errors = mlcore.cross_validate(learn, pixels[:60], coin_flips[:60], folds=2)
    print(f"On images that it did not train on, the error is {errors.mean():.3f}")

# %% [markdown]
# **Break an assumption.** We return to the real labels, even and odd. But now the sample is drawn only from the
# images of zeros and ones. $E_{\mathrm{out}}$ is still measured on all ten digits.

# %%
if lab.tolerance.passes(tolerance) and lab.learn.passes(learn):
    experiment(even, N=120, runs=10, draw_from=np.flatnonzero(digit <= 1))

# %% [markdown]
# **Explain why.** With random labels, only the bound for $M = 1$ failed. In the last experiment, both bounds failed.
# Which assumption was broken each time? Would more images of zeros and ones help? Write four or five sentences.

# %%
lab.why_this_result.check("""
...
""")

# %% [markdown]
# **Credits.** The coins, the bin and the positive intervals are from Abu-Mostafa, Magdon-Ismail and Lin's
# *Learning From Data*. The digits were published by Alpaydin and Kaynak.
#
# [Contents](../00_start_here.ipynb)
