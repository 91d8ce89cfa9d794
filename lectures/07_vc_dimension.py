# %% [markdown]
# # 7. The VC dimension: one number for the complexity of a model
#
# A bank uses a line to approve or refuse customers, from their income and debt. It wants to be 90% sure
# that the line's error on new customers is within 0.1 of its training error. How many past customers does
# it need? In this lecture you describe a hypothesis set by one number, its VC dimension, and use that
# number to answer the question.
#
# By the end you will be able to:
#
# - find a VC dimension, and prove that the perceptron's is $d + 1$;
# - work out the VC error bar, and the number of examples that the VC bound needs;
# - explain why the most complex model is not the best, and why the bound is not an estimate.
#
# It builds on [lecture 5](05_training_versus_testing.ipynb) and
# [lecture 6](06_theory_of_generalization.ipynb).

# %%
import numpy as np

import mlcore
from widgets import show_source
from widgets.explorers import vc_dimension as explore
from widgets.explorers import vc_dimension_measured as measure
from widgets.practice import vc_dimension as practice
from widgets.practice.drills import vc_dimension as drills
from widgets.worked import vc_dimension as worked

# %% [markdown]
# ## The most points that can be shattered
#
# Recall that a hypothesis set $\mathcal{H}$ **shatters** $N$ points if it can give them all $2^N$
# labellings. The bank's lines shatter three points in a triangle. They shatter no four points. So 3 is
# the largest number of points that lines can shatter.
#
# This number is the **VC dimension**, $d_{\mathrm{VC}}$. It is the largest $N$ for which the growth
# function $m_{\mathcal{H}}(N)$ equals $2^N$. So it is one less than the *smallest* break point. If there
# is no break point, it is infinite. The last column lists the **parameters**: the numbers that select one
# hypothesis from the set.
#
# | Hypothesis set | $m_{\mathcal{H}}(N)$ | Smallest break point | $d_{\mathrm{VC}}$ | Parameters |
# |---|---|---|---|---|
# | positive rays | $N + 1$ | 2 | 1 | 1 threshold |
# | positive intervals | $N(N+1)/2 + 1$ | 3 | 2 | 2 ends |
# | lines in the plane | $N^2 - N + 2$ | 4 | 3 | 3 weights |
# | convex sets | $2^N$ | none | $\infty$ | unlimited |
#
# To prove that $d_{\mathrm{VC}} = 3$, you must prove two things.
#
# 1. The lower bound, $d_{\mathrm{VC}} \ge 3$: **some** set of 3 points is shattered. You may choose the
#    points.
# 2. The upper bound, $d_{\mathrm{VC}} \le 3$: **no** set of 4 points is shattered. The argument must work
#    for any 4 points.
#
# ## The perceptron has VC dimension d + 1
#
# The bank may later use more features than two. A perceptron on $d$ features predicts
# $\mathrm{sign}(\mathbf{w}^\top \mathbf{x})$, where $\mathbf{x}$ starts with the constant $x_0 = 1$. We
# cannot draw it when $d$ is large, so we need a proof that uses algebra. We do each half for $d = 2$
# first.
#
# ### Some d + 1 points are shattered
#
# **For $d = 2$,** choose the points $(0, 0)$, $(1, 0)$ and $(0, 1)$. Their scores are $w_0$, $w_0 + w_1$
# and $w_0 + w_2$. Take any labels, such as $(+1, -1, +1)$. We can make each score *equal* to its label:
#
# $$w_0 = 1, \qquad w_0 + w_1 = -1, \qquad w_0 + w_2 = 1 .$$
#
# The solution is $\mathbf{w} = (1, -2, 0)$. The scores equal the labels, so their signs are right. The
# same method works for all 8 labellings.
#
# **For any $d$,** choose the origin and the point at distance 1 along each axis. These are $d + 1$
# points. Put $x_0 = 1$ in front of each, and write them as the rows of a square matrix:
#
# $$X = \begin{bmatrix} 1 & 0 & \cdots & 0 \cr 1 & 1 & & 0 \cr \vdots & & \ddots & \cr 1 & 0 & & 1 \end{bmatrix} .$$
#
# The vector of scores is $X \mathbf{w}$, so we want $X \mathbf{w} = \mathbf{y}$. The first equation gives
# $w_0 = y_1$. Each other equation gives one more weight: it is that point's label minus $w_0$. So there
# is a solution for every $\mathbf{y}$. In matrix notation, $X$ has an inverse and
# $\mathbf{w} = X^{-1} \mathbf{y}$. The points are shattered, and so $d_{\mathrm{VC}} \ge d + 1$.
#
# The table gives these weights for $d = 2$.

# %%
worked.shattering_working(d=2)

# %% [markdown]
# The figure draws the line of these weights for each labelling. Drag the three points,
# and try the buttons.

# %%
explore.shatter_three()

# %% [markdown]
# The method fails only when the three points are on one line. That does not matter, because one shattered
# layout is enough.
#
# ### No d + 2 points are shattered
#
# **For $d = 2$,** start with the corners of a square. With $x_0 = 1$ in front, they are
#
# $$\mathbf{x}_1 = (1, 0, 0), \quad \mathbf{x}_2 = (1, 1, 0), \quad \mathbf{x}_3 = (1, 0, 1), \quad \mathbf{x}_4 = (1, 1, 1) .$$
#
# Check, one coordinate at a time, that $\mathbf{x}_4 = -\mathbf{x}_1 + \mathbf{x}_2 + \mathbf{x}_3$. We
# say that $\mathbf{x}_4$ is a **linear combination** of the others, with **coefficients** $-1$, $1$ and
# $1$. Take the inner product of both sides with any $\mathbf{w}$:
#
# $$\mathbf{w}^\top \mathbf{x}_4 = -\mathbf{w}^\top \mathbf{x}_1 + \mathbf{w}^\top \mathbf{x}_2 + \mathbf{w}^\top \mathbf{x}_3 .$$
#
# So the first three scores decide the fourth. Give the first three points the signs of their coefficients
# as labels: $-1$, $+1$, $+1$. Their scores might be $-2$, $1$ and $3$. Then the fourth score is
# $2 + 1 + 3 = 6$. With these labels no term can be negative, and the last two are positive. So the fourth
# point is always predicted $+1$. No line gives the labelling $(-1, +1, +1, -1)$.

# %%
worked.dependence_working([[0, 0], [1, 0], [0, 1], [1, 1]])

# %% [markdown]
# **For any $d$ and any $d + 2$ points,** the argument has four steps.
#
# 1. We have $d + 2$ vectors, with only $d + 1$ coordinates each. When there are more vectors than
#    coordinates, one of them is always a linear combination of the others. (The vectors are *linearly
#    dependent*.) Number that one last:
#    $\mathbf{x}_{d+2} = a_1 \mathbf{x}_1 + \dots + a_{d+1} \mathbf{x}_{d+1}$.
# 2. The first coordinate of every vector is 1. So $1 = a_1 + \dots + a_{d+1}$, and at least one
#    coefficient is positive.
# 3. Label point $n$ with $+1$ if $a_n > 0$, and with $-1$ if not. Label the last point $-1$.
# 4. Suppose that $\mathbf{w}$ gets the first $d + 1$ labels right. If $a_n > 0$, the score of point $n$
#    is positive, so $a_n \mathbf{w}^\top \mathbf{x}_n > 0$. If $a_n \le 0$, the score is at most 0, so
#    $a_n \mathbf{w}^\top \mathbf{x}_n \ge 0$. Add all these terms:
#
# $$\mathbf{w}^\top \mathbf{x}_{d+2} = a_1 \mathbf{w}^\top \mathbf{x}_1 + \dots + a_{d+1} \mathbf{w}^\top \mathbf{x}_{d+1} > 0 .$$
#
# So $\mathbf{w}$ predicts $+1$ for the last point, whose label is $-1$. This labelling is impossible, so
# $d_{\mathrm{VC}} \le d + 1$. Together, the two halves give
#
# $$d_{\mathrm{VC}} = d + 1 .$$
#
# The next figure does these steps for four points that you drag. The left panel shows the impossible
# labelling, and the right panel shows the coefficients.

# %%
explore.defeat_four()

# %% [markdown]
# The impossible labelling changes when you move the points, but there always is one.
#
# **Exercise 1. Find the coefficients.** Four points are $(0, 0)$, $(1, 0)$, $(0, 1)$ and $(2, -3)$. Put
# $x_0 = 1$ in front of each, and find the coefficients in
# $\mathbf{x}_4 = a_1 \mathbf{x}_1 + a_2 \mathbf{x}_2 + a_3 \mathbf{x}_3$. Write one equation for each
# coordinate.

# %%
a = [..., ..., ...]
practice.coefficients.check(a)

# %% [markdown]
# The perceptron also has $d + 1$ weights. In the first table too, $d_{\mathrm{VC}}$ equals the number of
# parameters. For this reason $d_{\mathrm{VC}}$ is also called the effective number of parameters, or
# **degrees of freedom**. Counting parameters often gives the right VC dimension, but it is not a proof.
#
# <details><summary>Optional: one parameter, and an infinite VC dimension</summary>
#
# The classifier $\mathrm{sign}(\sin wx)$ has one parameter, $w$. Take the points $x_n = 10^{-n}$, for
# $n = 1, \dots, N$, and any labels. Add up $10^n$ over the points labelled $-1$, and call the total $t$.
# Then $w = \pi(1 + t)$ gives exactly these labels. This works for every $N$, so the VC dimension is
# infinite.
#
# </details>
#
# ## The VC bound with the VC dimension
#
# Lecture 6 gave two results. The VC bound is $4 m_{\mathcal{H}}(2N) e^{-\varepsilon^2 N/8}$. And with
# break point $k$, $m_{\mathcal{H}}(N) \le N^{k-1}$. The smallest break point is
# $k = d_{\mathrm{VC}} + 1$, so $m_{\mathcal{H}}(2N) \le (2N)^{d_{\mathrm{VC}}}$. Put this into the VC
# bound. For i.i.d. examples, and for any $g$ that the algorithm chooses from $\mathcal{H}$,
#
# $$P\left[ \lvert E_{\mathrm{in}}(g) - E_{\mathrm{out}}(g) \rvert > \varepsilon \right] \le 4 (2N)^{d_{\mathrm{VC}}} e^{-\varepsilon^2 N / 8} .$$
#
# (When $d_{\mathrm{VC}} = 1$, write $2N + 1$ in place of $(2N)^{d_{\mathrm{VC}}}$, here and below.
# `mlcore` does the same.)
#
# The gap $\lvert E_{\mathrm{in}} - E_{\mathrm{out}} \rvert$ is also called the **generalisation error**.
# (Some books use that name for $E_{\mathrm{out}}$ itself.) We write $\delta$ ("delta") for the
# probability of a large gap that we are willing to accept, and call $1 - \delta$ the **confidence**. The
# bank has $d_{\mathrm{VC}} = 3$. It wants $\varepsilon = 0.1$ and 90% confidence, so $\delta = 0.1$.
#
# The left panel below draws the bound against $N$. The orange diamond marks where it falls to $\delta$.
# The next section explains the right panel.

# %%
explore.bound_curves(predict="examples-for-a-line")

# %% [markdown]
# ## The error bar
#
# Suppose that the bank has only $N = 1000$ customers. It cannot have $\varepsilon = 0.1$. Which
# $\varepsilon$ can it have, with the same confidence? Set the bound equal to $\delta$, and solve for
# $\varepsilon$.
#
# 1. Start from $4 (2N)^{d_{\mathrm{VC}}} e^{-\varepsilon^2 N/8} = \delta$.
# 2. Multiply both sides by $e^{\varepsilon^2 N/8}$, and divide by $\delta$. This gives
#    $e^{\varepsilon^2 N/8} = (2N)^{d_{\mathrm{VC}}} \times 4/\delta$.
# 3. Take the natural logarithm of both sides, and use $\ln a^b = b \ln a$. This gives
#    $\varepsilon^2 N/8 = d_{\mathrm{VC}} \ln(2N) + \ln(4/\delta)$.
# 4. Multiply by $8/N$, and take the square root. We call the result $\Omega$ ("omega"):
#
# $$\Omega = \sqrt{\frac{8}{N} \left( d_{\mathrm{VC}} \ln(2N) + \ln \frac{4}{\delta} \right)} .$$
#
# The gap is above $\Omega$ with probability at most $\delta$. So, with probability at least $1 - \delta$,
#
# $$E_{\mathrm{in}}(g) - \Omega \le E_{\mathrm{out}}(g) \le E_{\mathrm{in}}(g) + \Omega .$$
#
# We call $\Omega$ the **error bar**. Books also call it the **penalty for model complexity**, because it
# rises with $d_{\mathrm{VC}}$. The right panel of the last figure shows $\Omega$ for each $N$.
#
# **For the bank,** $3 \ln 2000 = 22.803$ and $\ln 40 = 3.689$. Their sum is 26.492. Multiply by $8/1000$
# to get 0.2119, and take the square root to get $\Omega = 0.46$. If the bank's line has
# $E_{\mathrm{in}} = 0.05$, then with 90% confidence $E_{\mathrm{out}} \le 0.51$. The table repeats this
# for two other values of $N$.

# %%
worked.error_bar_working([100, 1000, 10_000], d_vc=3, delta=0.1)

# %% [markdown]
# The code uses the same formula. `log_growth_bound(2 * N, d_vc)` is $d_{\mathrm{VC}} \ln(2N)$, and
# `@checked` only checks the arguments. The code never computes $(2N)^{d_{\mathrm{VC}}}$ itself, because
# that number can be too large for a float.

# %%
show_source(mlcore.vc_penalty)

# %% [markdown]
# **Exercise 2. Write the error bar.** Return $\Omega$ for $d_{\mathrm{VC}} \ge 2$. In numpy, `np.log` is
# the natural logarithm. Your function must still work at $d_{\mathrm{VC}} = 200$, where the power is too
# large for a float. So do not compute the power.


# %%
def my_error_bar(N, d_vc, delta):
    log_growth = ...  # the natural logarithm of (2N) to the power d_vc
    return np.sqrt(... * (log_growth + ...))


practice.write_error_bar.check(my_error_bar)

# %% [markdown]
# ## The number of examples
#
# Now return to the bank's first question. The number of examples that is needed for a given $\varepsilon$
# and $\delta$ is the **sample complexity**. We need $\Omega \le \varepsilon$. Square both sides, and
# multiply by $N/\varepsilon^2$:
#
# $$N \ge \frac{8}{\varepsilon^2} \left( d_{\mathrm{VC}} \ln(2N) + \ln \frac{4}{\delta} \right) .$$
#
# $N$ is on both sides, so we cannot compute it in one step. But on the right it is inside a logarithm,
# which changes slowly. So we can **iterate**:
#
# 1. Choose any first guess for $N$, such as 1,000.
# 2. Put the guess into the right side. The result, rounded up, is the next guess.
# 3. Repeat step 2 until the guess stops changing.
#
# **For the bank,** $8/\varepsilon^2 = 800$. At $N = 1000$ the bracket is 26.492, as above. So the second
# guess is $800 \times 26.492$, or 21,194.

# %%
worked.sample_size_working(d_vc=3, eps=0.1, delta=0.1, guess=1000)

# %% [markdown]
# To check this answer, the next table computes the VC bound itself for several $N$. At first the
# polynomial rises faster than the exponential falls. At $N = 30000$ the bound is below $\delta$.

# %%
worked.bound_working([100, 1000, 10_000, 30_000, 100_000], d_vc=3, eps=0.1)

# %% [markdown]
# `mlcore.vc_sample_size` does the iteration. The next cell starts from the bank's case, and changes one
# thing at a time.

# %%
print("the bank:          ", mlcore.vc_sample_size(3, eps=0.1, delta=0.1))
print("twice the d_VC:    ", mlcore.vc_sample_size(6, eps=0.1, delta=0.1))
print("half the eps:      ", mlcore.vc_sample_size(3, eps=0.05, delta=0.1))
print("delta / 1000:      ", mlcore.vc_sample_size(3, eps=0.1, delta=0.0001))

# %% [markdown]
# - Doubling $d_{\mathrm{VC}}$ about doubles $N$. At $\varepsilon = \delta = 0.1$, the bound needs about
#   10,000 examples for each unit of $d_{\mathrm{VC}}$.
# - Halving $\varepsilon$ multiplies $N$ by a little more than 4, because the formula has $\varepsilon^2$.
# - A much smaller $\delta$ adds few examples, because $\delta$ is inside a logarithm.
#
# **Exercise 3. Enough data.** A perceptron has six features and a bias. To within 1%, how many examples
# does the VC bound need for $\varepsilon = \delta = 0.1$?

# %%
examples = ...
practice.examples_needed.check(examples)

# %% [markdown]
# ## Choosing the complexity of a model
#
# Should the bank use a more complex model than a line? We have
# $E_{\mathrm{out}} \le E_{\mathrm{in}} + \Omega$, and $d_{\mathrm{VC}}$ changes both terms.
#
# | Hypothesis set | $E_{\mathrm{in}}$ | $\Omega$ |
# |---|---|---|
# | small $d_{\mathrm{VC}}$ | may be large: no hypothesis fits | small |
# | large $d_{\mathrm{VC}}$ | usually small | large |
#
# To see this in an experiment, we need a model whose $d_{\mathrm{VC}}$ we can set. Divide the range of
# incomes into equal intervals, called **bins**. (They are not the bin of lecture 4.) In each bin, predict
# the most common training label in that bin ($-1$ in a tie, or if the bin is empty). With 4 bins, one
# point in each bin can be given any labels, so 4 points are shattered. Of any 5 points, two are in the
# same bin and must get the same label. So $d_{\mathrm{VC}} = 4$. In general, $d_{\mathrm{VC}}$ is the
# number of bins.
#
# In the experiment, the right decision changes five times as the income rises. Some labels are flipped at
# random, in training and in testing. The VC bound is still true with such **noise**, as
# [lecture 8](08_noise_and_error.ipynb) explains. The figure shows the errors for each number of bins.

# %%
measure.trade_off(predict="more-bins")

# %% [markdown]
# Read the figure from left to right. $E_{\mathrm{in}}$ never rises, and $\Omega$ always rises.
# $E_{\mathrm{out}}$ falls at first, because a few bins cannot follow the five changes. Then it rises,
# because each bin has so few examples that a flipped label can decide its prediction, or it has no
# examples at all.
#
# Now increase $N$. The lowest point of $E_{\mathrm{out}}$ moves to the right: **with more examples, you
# can use a more complex model.**
#
# With thousands of examples and little noise, the bound $E_{\mathrm{in}} + \Omega$ also falls and then
# rises. But its lowest point is much higher, and has too few bins. So we do not choose a model by this
# bound. [Lecture 15](15_validation.ipynb) chooses by measuring the error.
#
# ## The bound is loose
#
# A bound is **loose** if it is much larger than the true value. In practice, about $10 d_{\mathrm{VC}}$
# examples are often enough to start with. For the bank that is 30 customers, and not 30,000. The VC bound
# is loose because one formula must be true in all of these cases:
#
# - for **any algorithm**, even one that chooses the hypothesis with the largest gap;
# - for **any target function and any distribution**;
# - for **any inputs**, even those with the most dichotomies;
# - for **any hypothesis set** with this VC dimension.
#
# So do not use $E_{\mathrm{in}} + \Omega$ as an estimate of $E_{\mathrm{out}}$. Use the bound for what it
# says about change: the gap falls roughly like $1/\sqrt{N}$, and rises with $d_{\mathrm{VC}}$.
# [Lecture 29](29_your_own_hypothesis_set.ipynb) finds more VC dimensions, and shows three bounds that are
# less loose.
#
# **Exercise 4. Explain why.** The bank adds 50 more features, and keeps the same 1,000 customers. The
# training error of its best perceptron falls from 0.05 to 0.01. Why can the bank not conclude that the
# new perceptron is better on new customers? Write two or three sentences between the quotation marks.
# Then compare them with the model answer.

# %%
practice.why_lower_training_error_is_not_enough.check("""
...
""")

# %% [markdown]
# ## Optional: where the looseness comes from
#
# The next figure goes from the real gap to the VC error bar in seven steps. Here $g$ is the positive
# interval with the fewest training mistakes, so $d_{\mathrm{VC}} = 2$. The input takes only a few values,
# so we can list all the different intervals and compute each $E_{\mathrm{out}}$ exactly. Each bar is a
# number that the gap stays below in at least 90% of data sets. The table has one row for each bar, in the
# same order.
#
# | Bar | What changes from the bar above |
# |---|---|
# | 1. the chosen g | Nothing yet: this is the measured gap of $g$ |
# | 2. the worst h | We take the largest gap of all the hypotheses |
# | 3. union bound | We add the measured probabilities of the hypotheses, as if their bad events did not overlap |
# | 4. Hoeffding | We replace each measured probability by Hoeffding's bound |
# | 5. ghost sample | We use the constants of lecture 6, which have $\varepsilon/4$ in place of $\varepsilon$ |
# | 6. growth function | We replace the number of different intervals by $m_{\mathcal{H}}(2N)$ |
# | 7. VC bound | We replace $m_{\mathcal{H}}(2N)$ by $(2N)^2$ |
#
# The horizontal axis of the left panel is logarithmic. The right panel shows the same seven numbers for
# every $N$.

# %%
measure.sources_of_slack()

# %% [markdown]
# At the starting settings, bar 7 is more than 20 times bar 1. Two steps matter most: bar 2 is about 3
# times bar 1, and bar 5 is about 4 times bar 4. Move the *flipped labels* slider. The measured bars move,
# but the VC bound does not, because it uses nothing about the target. In the right panel the lines are
# nearly parallel. So the bound falls with $N$ at about the right rate.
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
drills.error_bar_drill()

# %%
drills.vc_size_drill()

# %% [markdown]
# ## Recap
#
# - The VC dimension is the largest number of points that a hypothesis set can shatter. For a perceptron
#   it is $d + 1$.
# - With probability at least $1 - \delta$, $E_{\mathrm{out}} \le E_{\mathrm{in}} + \Omega$. If
#   $d_{\mathrm{VC}}$ is finite, $\Omega$ tends to zero as $N$ increases.
# - A more complex model usually has a smaller $E_{\mathrm{in}}$, and always has a larger $\Omega$.
# - The VC bound is loose. It needs about $10000 d_{\mathrm{VC}}$ examples at
#   $\varepsilon = \delta = 0.1$, and in practice far fewer are often enough.
#
# **Common mistakes**
#
# - Subtracting 1 from any break point. Five is also a break point for lines. Use the smallest.
# - Proving an upper bound on $d_{\mathrm{VC}}$ from one layout. The argument must cover every layout.
# - Treating the number of parameters as a proof of the VC dimension.
# - Writing $N$ for $2N$, using logarithms to base 10, or forgetting the extra 1 at $d_{\mathrm{VC}} = 1$.
# - Quoting 10,000 examples for each unit of $d_{\mathrm{VC}}$ without $\varepsilon = \delta = 0.1$.
# - Reading $E_{\mathrm{in}} + \Omega$ as an estimate. It is an upper bound.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | VC dimension | VC 維度 | The largest number of points that can be shattered |
# | degrees of freedom | 自由度 | The number of values that can be set independently |
# | model complexity | 模型複雜度 | How many different labellings a hypothesis set can fit, measured here by $d_{\mathrm{VC}}$ |
# | sample complexity | 樣本複雜度 | The number of examples needed for a given $\varepsilon$ and $\delta$ |
# | generalisation error | 泛化誤差 | Here, the gap between $E_{\mathrm{out}}$ and $E_{\mathrm{in}}$. Some books use it for $E_{\mathrm{out}}$ itself |
#
# **Credits.** The lecture follows lecture 7 of Hsuan-Tien Lin's *Machine Learning Foundations*. The
# dimension and the bound are Vapnik and Chervonenkis's.
#
# [← 6. The theory of generalisation](06_theory_of_generalization.ipynb) · [Contents](00_start_here.ipynb) · [8. Noise and error →](08_noise_and_error.ipynb)
