# %% [markdown]
# # 7. The VC dimension: one number for the power of a model
#
# A model that can fit anything proves nothing by fitting your data. This lecture measures how much
# a model can fit with a single number, and turns that number into an error bar.
#
# By the end you will be able to:
#
# - find a VC dimension, and prove that the perceptron's is $d + 1$;
# - work out the VC error bar, and the number of examples that it asks for;
# - explain why the best model is not the most powerful, and why the bound is not a forecast.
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
# You want to classify points in the plane with a line, and to be 90% sure that its error on new
# points, $E_{\mathrm{out}}$, is within 0.1 of its training error, $E_{\mathrm{in}}$. A line has
# three weights. Does the theory ask for 30 examples, 300, 3,000 or 30,000? Write down a guess.
#
# Recall that a hypothesis set $\mathcal{H}$ **shatters** $N$ points if it can give them all $2^N$
# labellings. Its growth function $m_{\mathcal{H}}(N)$ counts the labellings on the best layout of
# $N$ points, and $k$ is a break point if no $k$ points are shattered. The **VC dimension**
# $d_{\mathrm{VC}}$ is the largest $N$ for which $m_{\mathcal{H}}(N) = 2^N$: one less than the
# *smallest* break point, or infinite if there is none.
#
# - If $N \le d_{\mathrm{VC}}$, then **some** set of $N$ points is shattered. Others may not be.
# - If $k > d_{\mathrm{VC}}$, then **no** set of $k$ points is shattered, so $k$ is a break point.
#
# | Hypothesis set | $m_{\mathcal{H}}(N)$ | Smallest break point | $d_{\mathrm{VC}}$ | Free parameters |
# |---|---|---|---|---|
# | positive rays | $N + 1$ | 2 | 1 | 1 |
# | positive intervals | $N(N+1)/2 + 1$ | 3 | 2 | 2 |
# | lines in the plane | $N^2 - N + 2$ | 4 | 3 | 3 |
# | convex sets | $2^N$ | none | $\infty$ | unlimited |
#
# ## The perceptron has VC dimension d + 1
#
# A perceptron on $d$ features predicts $\mathrm{sign}(\mathbf{w}^\top \mathbf{x})$, where
# $\mathbf{x}$ starts with the constant $x_0 = 1$. The proof has two halves, as the definition has.
#
# **Some $d + 1$ points are shattered.** We may choose the points, so take the origin and one step
# along each axis. Write them as the rows of a square matrix:
#
# $$X = \begin{bmatrix} 1 & 0 & \cdots & 0 \cr 1 & 1 & & 0 \cr \vdots & & \ddots & \cr 1 & 0 & & 1 \end{bmatrix} .$$
#
# It is triangular with ones on its diagonal, so it has an inverse. Given any labels $\mathbf{y}$,
# put $\mathbf{w} = X^{-1} \mathbf{y}$. The scores $X \mathbf{w}$ then *equal* the labels, so their
# signs are certainly right. By hand, $w_0$ is the origin's label, and each other weight is its own
# point's label minus $w_0$.

# %%
worked.shattering_working(d=2)

# %% [markdown]
# Was there anything special about those points? Look for a layout on which the recipe fails.

# %%
explore.shatter_three()

# %% [markdown]
# It fails only when the three points lie on one line. One success was all that we needed, so
# $d_{\mathrm{VC}} \ge d + 1$.
#
# **No $d + 2$ points are shattered.** Now an opponent chooses the points. They are $d + 2$ vectors
# with only $d + 1$ coordinates each, so one is a combination of the others. Number it last:
#
# $$\mathbf{x}_{d+2} = a_1 \mathbf{x}_1 + \dots + a_{d+1} \mathbf{x}_{d+1} .$$
#
# The constant coordinate shows that the $a_n$ add up to 1, so at least one is positive. Label each
# earlier point $+1$ if $a_n > 0$ and $-1$ if not, and label the last point $-1$. Suppose that
# $\mathbf{w}$ gets the earlier points right. A positive $a_n$ then meets a positive score, and a
# negative $a_n$ meets a score of at most 0. So no term below is negative, and at least one is
# positive:
#
# $$\mathbf{w}^\top \mathbf{x}_{d+2} = a_1 \mathbf{w}^\top \mathbf{x}_1 + \dots + a_{d+1} \mathbf{w}^\top \mathbf{x}_{d+1} > 0 .$$
#
# The last point is forced to be $+1$, and our labelling is impossible. So
# $d_{\mathrm{VC}} \le d + 1$, and the proof is complete. Here is the argument for the corners of a
# square. Change the points and run it again.

# %%
worked.dependence_working([[0, 0], [1, 0], [0, 1], [1, 1]])

# %% [markdown]
# Play the opponent. Will moving one point inside the other three help?

# %%
explore.defeat_four()

# %% [markdown]
# The impossible labelling changes, but there always is one. Either two segments cross, or a point
# of one class lies in a triangle or on a segment of the other.
#
# The perceptron also has $d + 1$ weights, and the first table shows the same match. Think of
# $d_{\mathrm{VC}}$ as the **effective degrees of freedom**: how many labels you can set
# independently. Counting parameters is only a rule of thumb. The classifier
# $\mathrm{sign}(\sin wx)$ has one parameter, yet a suitable frequency $w$ gives any labelling to
# the points $1/10, 1/100, 1/1000, \dots$, however many you take. Its VC dimension is infinite.
#
# ## From a bound to an error bar
#
# Put $k = d_{\mathrm{VC}} + 1$ in lecture 6's ceiling, and you get
# $m_{\mathcal{H}}(N) \le N^{d_{\mathrm{VC}}}$, provided that we add 1 when $d_{\mathrm{VC}} = 1$ or
# $N = 1$. So for examples drawn independently from one distribution, and for whichever $g$ the
# algorithm picks from $\mathcal{H}$,
#
# $$P\left[ \lvert E_{\mathrm{in}}(g) - E_{\mathrm{out}}(g) \rvert > \varepsilon \right] \le 4 (2N)^{d_{\mathrm{VC}}} e^{-\varepsilon^2 N / 8} .$$
#
# At $d_{\mathrm{VC}} = 1$, write $2N + 1$ for the power, here and below; `mlcore` does so too. A
# finite VC dimension is enough for the exponential to win in the end, whatever the target, the
# distribution and the algorithm. But watch how long it takes for our line.

# %%
worked.bound_working([100, 1000, 10_000, 30_000, 100_000], d_vc=3, eps=0.1)

# %% [markdown]
# A probability is at most 1 anyway, so the first three rows say nothing. It is more useful to fix
# the risk that we will accept, and ask how large the gap, or **generalisation error**, can be. Call
# the right side $\delta$ and take logarithms:
#
# $$\frac{\varepsilon^2 N}{8} = \ln \frac{4 (2N)^{d_{\mathrm{VC}}}}{\delta}, \qquad \text{so} \qquad \varepsilon = \sqrt{\frac{8}{N} \left( d_{\mathrm{VC}} \ln(2N) + \ln \frac{4}{\delta} \right)} = \Omega .$$
#
# Each $\delta$ gives one $\varepsilon$, and each $\varepsilon$ one $\delta$. With probability at least
# $1 - \delta$ over the draw of the data,
#
# $$E_{\mathrm{in}}(g) - \Omega \le E_{\mathrm{out}}(g) \le E_{\mathrm{in}}(g) + \Omega .$$
#
# The error bar $\Omega$ is called the **penalty for model complexity**.

# %%
worked.error_bar_working([100, 1000, 10_000], d_vc=3, delta=0.1)

# %% [markdown]
# The code works in logarithms too, because the power soon outgrows a computer's numbers. It uses
# $\ln(4 m / \delta) = \ln m + \ln(4 / \delta)$, where $m$ is the upper bound on $m_{\mathcal{H}}(2N)$.

# %%
show_source(mlcore.vc_penalty)

# %% [markdown]
# The same equation gives the **sample complexity**, the $N$ needed for a chosen $\varepsilon$ and
# $\delta$:
#
# $$N \ge \frac{8}{\varepsilon^2} \left( d_{\mathrm{VC}} \ln(2N) + \ln \frac{4}{\delta} \right) .$$
#
# $N$ stands on both sides, but on the right only inside a logarithm. So guess, work out the right
# side, and use it as the next guess. The opening puzzle's answer turns out to be about 30,000.

# %%
worked.sample_size_working(d_vc=3, eps=0.1, delta=0.1, guess=1000)

# %%
for d_vc in [3, 4, 5, 10]:
    print(f"d_VC = {d_vc}: N = {mlcore.vc_sample_size(d_vc, eps=0.1, delta=0.1):,}")

# %% [markdown]
# At $\varepsilon = \delta = 0.1$, theory asks for about 10,000 examples for each unit of
# $d_{\mathrm{VC}}$. Predict which
# will cost most: doubling $d_{\mathrm{VC}}$, halving $\varepsilon$, or cutting $\delta$ a thousandfold.
# Watch the orange diamond.

# %%
explore.bound_curves()

# %% [markdown]
# Doubling $d_{\mathrm{VC}}$ roughly doubles $N$. Halving $\varepsilon$ more than quadruples it.
# Confidence is cheap, because the left-hand curve falls off a cliff once the exponential takes over.
#
# ## Power has a price
#
# Learning needs two things: a small $E_{\mathrm{in}}$, and an $E_{\mathrm{out}}$ that stays close to
# it. A small $d_{\mathrm{VC}}$ secures the second, but may leave no hypothesis that fits. A large
# one makes fitting easy and the fit hard to trust.
#
# To test this, cut the range of one input into equal bins, and let each bin predict the majority
# label of its examples ($-1$ in a tie). One point in each bin can be shattered, and two in the same
# bin cannot, so $d_{\mathrm{VC}}$ is exactly the number of bins. The target changes sign five
# times, and some labels are flipped at random, in training and testing alike. The VC bound survives
# such **noise**, as [lecture 8](08_noise_and_error.ipynb) explains. Which way will the best number
# of bins move when you add examples?

# %%
measure.trade_off()

# %% [markdown]
# Each time the number of bins doubles, $E_{\mathrm{in}}$ falls or stays level, and $\Omega$ rises.
# The real $E_{\mathrm{out}}$ falls, then climbs as bins with few examples copy the noise or have
# nothing to go on. More data move its lowest point to the right, until the climb is almost off the
# picture: **the power that you can afford depends on $N$**. With thousands of examples and little
# noise the bound has a valley too, much higher and further left. It rightly warns against both
# extremes, but picks far too timid a model. [Lecture 15](15_validation.ipynb) chooses by measuring.
#
# ## Why the bound is so loose
#
# In practice about $10 d_{\mathrm{VC}}$ examples are often a workable start, a thousandth of what
# the theory demands. The bound pays for being true in every case at once:
#
# | The proof uses | So that it holds for | Rung in the figure |
# |---|---|---|
# | a union bound over all the hypotheses | any choice by the algorithm | worst $h$, union bound |
# | Hoeffding, without knowing $E_{\mathrm{out}}$ | any target and distribution | Hoeffding |
# | a second, ghost sample | infinitely many hypotheses | ghost sample |
# | $m_{\mathcal{H}}$, not the labellings of the actual inputs | any data | any inputs |
# | a power of $N$, not $m_{\mathcal{H}}$ | any $\mathcal{H}$ with this $d_{\mathrm{VC}}$ | $(2N)^2$ |
#
# We can price each step. Below, $g$ is the positive interval with the fewest training mistakes. The
# input takes only a few values, so we can list every different interval and know its exact
# $E_{\mathrm{out}}$. Each rung of the ladder is an error bar that holds at least nine times in ten.
# The three lowest come from simulation, and the rest from formulas. Is the VC error bar twice the
# real gap, or nearer thirty times? Notice the logarithmic scale.

# %%
measure.sources_of_slack()

# %% [markdown]
# At the starting settings it is over twenty times the real gap, and since $N$ grows like
# $1/\varepsilon^2$, that means hundreds of times too many examples. Two steps cost most. Covering the
# worst $h$, when we only care about $g$, about triples the bar. The ghost sample and the small bin,
# steps 1 and 3 of lecture 6, together leave Hoeffding only $\varepsilon/4$ to work with, which about
# quadruples the bar. The last step costs almost
# nothing. Now change the noise: the measured gap moves, and the bound does not. It never looked at
# the problem, so it cannot predict the error.
#
# Yet the curves on the right are nearly parallel. The bound has about the right *shape*: gaps
# shrink roughly like $1/\sqrt{N}$ and grow with the power of the model. Trust it for that.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. A dependent point.** Four points are $(0, 0)$, $(1, 0)$, $(0, 1)$ and $(2, -3)$. Put
# $x_0 = 1$ in front of each, and find the coefficients in
# $\mathbf{x}_4 = a_1 \mathbf{x}_1 + a_2 \mathbf{x}_2 + a_3 \mathbf{x}_3$.

# %%
a = [..., ..., ...]
practice.coefficients.check(a)

# %% [markdown]
# **2. Enough data.** A perceptron has six features and a bias. To within 1%, how many examples
# does the VC bound need for $\varepsilon = \delta = 0.1$?

# %%
examples = ...
practice.examples_needed.check(examples)

# %% [markdown]
# **3. Write the error bar.** Return $\Omega$ for $d_{\mathrm{VC}} \ge 2$. It must still work at
# $d_{\mathrm{VC}} = 200$, where the power is too large for a float.


# %%
def my_error_bar(N, d_vc, delta):
    log_growth = ...  # the natural logarithm of (2N) to the power d_vc
    return np.sqrt(... * (log_growth + ...))


practice.write_error_bar.check(my_error_bar)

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
drills.error_bar_drill()

# %%
drills.vc_size_drill()

# %% [markdown]
# ## Recap
#
# The VC dimension is the largest number of points that a hypothesis set can shatter; for a
# perceptron it is $d + 1$. If it is finite, then $E_{\mathrm{out}} \le E_{\mathrm{in}} + \Omega$ with
# high probability, and $\Omega$ shrinks to zero as $N$ grows. Power lowers the first term and raises
# the second.
#
# **Common slips**
#
# - Subtracting 1 from any break point. Five is a break point for lines too; use the smallest.
# - Proving an upper bound on $d_{\mathrm{VC}}$ from one layout. It takes every layout.
# - Treating the count of parameters as a theorem.
# - Writing $N$ for $2N$, using base 10, or forgetting the extra 1 at $d_{\mathrm{VC}} = 1$.
# - Quoting 10,000 examples for each unit of $d_{\mathrm{VC}}$ without $\varepsilon = \delta = 0.1$.
# - Reading $E_{\mathrm{in}} + \Omega$ as an estimate. It is a ceiling.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | VC dimension | VC 維度 | The most points that can be shattered |
# | degrees of freedom | 自由度 | How many things can be set independently |
# | model complexity | 模型複雜度 | The power of a hypothesis set, paid for by $\Omega$ |
# | sample complexity | 樣本複雜度 | The examples needed for a given $\varepsilon$ and $\delta$ |
# | generalisation error | 泛化誤差 | Here, the gap between $E_{\mathrm{out}}$ and $E_{\mathrm{in}}$ |
#
# **Credits.** The lecture follows lecture 7 of Hsuan-Tien Lin's *Machine Learning Foundations*. The
# dimension and the bound are Vapnik and Chervonenkis's.
#
# [← 6. The theory of generalisation](06_theory_of_generalization.ipynb) · [Contents](00_start_here.ipynb) · [8. Noise and error →](08_noise_and_error.ipynb)
