# %% [markdown]
# # 13. Overfitting: when a better fit is a worse answer
#
# A nonlinear transform can drive the training error as low as you like. This lecture measures what
# that costs, and finds that even perfect, noiseless data can lead a learner astray.
#
# By the end you will be able to:
#
# - tell overfitting from underfitting, and both from bad generalisation;
# - work out the exact $E_{\mathrm{out}}$ of a polynomial fit;
# - name the four causes of overfitting, point to each on a map, and try two remedies.
#
# It builds on [linear regression](09_linear_regression.ipynb) and
# [nonlinear transforms](12_nonlinear_transform.ipynb).

# %%
import numpy as np

import mlcore
from widgets import show_source
from widgets.explorers import overfitting as explore
from widgets.explorers import overfitting_maps as maps
from widgets.explorers import overfitting_remedies as remedies
from widgets.practice import overfitting as practice
from widgets.worked import overfitting as worked

# %% [markdown]
# ## Three points, three fits
#
# An instrument that is always off by $0.5$, up or down at random, gives three readings:
#
# | $x$ | $-1$ | $0$ | $1$ |
# |---|---|---|---|
# | $y$ | $-0.5$ | $-0.5$ | $1.5$ |
#
# Write $\mathcal{H}_Q$ for the polynomials of degree at most $Q$, and $g_Q$ for the one with the
# least squared error on the data. Here $g_0 = 1/6$, $g_1 = 1/6 + x$, and $g_2 = x^2 + x - 1/2$,
# which passes through all three points. Which would you trust for the next reading?
#
# To judge we must know the target, so in this lecture we make it ourselves. The input is uniform on
# $[-1, 1]$, and $y = f(x) + \text{noise}$, where the noise has mean 0 and variance $\sigma^2$. This
# time $f(x) = x$ and $\sigma^2 = 0.25$.
#
# We write polynomials in terms of the **Legendre polynomials**, one for each degree:
#
# $$L_0 = 1, \qquad L_1 = x, \qquad L_2 = \tfrac{1}{2}(3x^2 - 1), \qquad L_3 = \tfrac{1}{2}(5x^3 - 3x), \qquad \dots$$
#
# They are *orthogonal*: over uniform $x$, the mean of $L_p L_q$ is 0 when $p \ne q$. The mean of
# $L_q^2$ is $1/(2q+1)$. Let $f = \sum_q a_q L_q$ and $g = \sum_q w_q L_q$. The noise on a new point
# is independent of $g - f$, so when we square $g - y$ and average, every cross term vanishes:
#
# $$E_{\mathrm{out}}(g) = \sigma^2 + \mathbb{E}_x \Big[ \Big( \sum_q (w_q - a_q) L_q(x) \Big)^2 \Big] = \sigma^2 + \sum_q \frac{(w_q - a_q)^2}{2q + 1} .$$
#
# That is exact, and needs no test set. Our target has $\mathbf{a} = (0, 1, 0)$. Since
# $x^2 = \tfrac{1}{3} L_0 + \tfrac{2}{3} L_2$, the parabola has $\mathbf{w} = (-1/6, 1, 2/3)$.

# %%
worked.three_fits()

# %% [markdown]
# The parabola wins on the data, and loses to the line on new points. It spent its extra
# weight on the instrument's errors. Three terms are easily confused here:
#
# - **Bad generalisation** describes one hypothesis: its $E_{\mathrm{out}}$ is far above its
#   $E_{\mathrm{in}}$.
# - **Overfitting** describes a move, as from $g_1$ to $g_2$: $E_{\mathrm{in}}$ falls and
#   $E_{\mathrm{out}}$ rises.
# - **Underfitting** is using too limited a model, such as $g_0$, so that both errors are high.
#
# Now take 15 points from a target of degree 5, with Gaussian noise. What will each error do as you
# raise $Q$? Can $E_{\mathrm{in}}$ ever rise?

# %%
explore.degree_ladder()

# %% [markdown]
# It cannot, because each $\mathcal{H}_Q$ contains the one before. $E_{\mathrm{in}}$ even sinks
# below $\sigma^2$, which no $E_{\mathrm{out}}$ can do: the fit is copying the noise.
# $E_{\mathrm{out}}$ usually falls at first and then soars, as the curve swings wildly where there
# are no points to hold it. Press **More data**, and even degree 12 is nearly harmless. Power is excessive only in relation to the data.
#
# This power is lecture 7's **model complexity**. Here the degree sets it. In Part II a tree's depth,
# the rounds of boosting and the number of neighbours will.
#
# ## Knowing the target does not save you
#
# Two learners are told that the target has degree $Q_f = 10$, and get the same 15 noisy points. One
# uses $\mathcal{H}_{10}$. The other gives up all hope of matching $f$, and uses $\mathcal{H}_2$.
# Bet on one, and try several samples. Then remove the noise and raise $Q_f$ to 50.

# %%
explore.two_learners()

# %% [markdown]
# The parabola wins about nine times in ten, often by a huge factor. Fifteen noisy points cannot pin
# down eleven weights, so stepping back is the way forward. More surprising, it still wins on the
# degree-50 target with no noise at all. We shall come back to that.
#
# This is no law that small models are better. With no noise and $Q_f = 10$, the larger model is
# exact. With noise it needs only enough points. How many? A learning curve, as in lecture 9, plots
# the mean error against $N$. Here the mean is over targets too: each $a_q$ up to $Q_f$ is Gaussian,
# with one common scale that makes $f^2$ equal 1 on average.

# %%
explore.learning_curves()

# %% [markdown]
# Each pair of curves closes in on the best that its model can do. For $\mathcal{H}_{10}$ that level
# is lower, but the approach is far slower. In the grey region it has the lower $E_{\mathrm{in}}$
# and the higher $E_{\mathrm{out}}$: it overfits. **Match the model to the data that you have, not
# to the target.**
#
# ## Noise that is not random
#
# Why did noiseless data mislead $g_{10}$? Let $h^\ast$ be the hypothesis in $\mathcal{H}_Q$ nearest
# to $f$. By our formula it has $w_q = a_q$ up to degree $Q$. Every label then splits into three:
#
# $$y = \underbrace{h^\ast(x)}_{\text{within reach}} + \underbrace{f(x) - h^\ast(x)}_{\text{deterministic noise}} + \underbrace{y - f(x)}_{\text{stochastic noise}} .$$
#
# **Stochastic noise** is the random kind. **Deterministic noise** is the part of the target that
# the model cannot express, and its mean square is $\sum_{q > Q} a_q^2/(2q+1)$. Look only at the
# right-hand panel. Could you tell those values from random errors?

# %%
explore.what_is_left()

# %% [markdown]
# With so few points it is hard, and the learner cannot do it at all. Least squares is linear in
# $\mathbf{y}$, so it fits the three parts separately and adds the results. The first part gives
# $h^\ast$ exactly, if there are more than $Q$ distinct inputs. Whatever it fits to the other two
# pulls it away from $h^\ast$.
#
# There are two differences. Deterministic noise is the same whenever you return to the same $x$. And
# it depends on the model: raise $Q$ and it shrinks, to nothing at $Q = Q_f$. A larger model thus
# faces less of it, but has more power to chase what remains.
#
# ## Two maps of overfitting
#
# We can now chart the whole contest with the **overfit measure**,
#
# $$E_{\mathrm{out}}(g_{10}) - E_{\mathrm{out}}(g_2),$$
#
# which is positive when the larger model overfits. One experiment draws a target and a data set,
# fits twice and subtracts. `fit` is linear regression on the Legendre features, and `e_out` is our
# formula for $E_{\mathrm{out}}$. In the cell after them, change the numbers and run your own experiment.

# %%
show_source(mlcore.LegendreSample.fit, mlcore.LegendreSample.e_out)

# %%
sample = mlcore.legendre_sample(N=40, sigma2=0.5, Qf=20, seed=0)
g2, g10 = sample.fit(2), sample.fit(10)
print(f"one experiment: {sample.e_out(g10) - sample.e_out(g2):+.2f}")

# %% [markdown]
# Each cell of the maps below is the mean of such experiments, computed as you watch. The left map varies
# $\sigma^2$, with $Q_f = 20$. The right one varies $Q_f$, with $\sigma^2 = 0.1$. If a complex
# target really acts as noise, how should the two compare? Click a red cell and a blue one to see
# their fits.
#
# <details><summary>How more than a thousand cells take a second</summary>
#
# Fix the inputs, and let $Z$ hold $L_0, \dots, L_Q$ at them. The fit is
# $\mathbf{w} = Z^\dagger \mathbf{y}$, with $Z^\dagger$ the pseudo-inverse. The labels are a sum of
# independent pieces with mean 0: one for each $a_q$, and the noise. So the mean squared error is a
# sum too:
#
# $$\mathbb{E}[E_{\mathrm{out}}] = c^2 \sum_{q=0}^{Q_f} A_q + \sigma^2 B, \qquad c^2 = 1 \Big/ \sum_{q=0}^{Q_f} \frac{1}{2q+1} .$$
#
# Here $c^2$ is the variance of each $a_q$, $A_q$ is the error if the target were $L_q$ alone, and
# $B$ is the error if the labels were unit noise alone. Neither $A_q$ nor $B$ depends on $\sigma^2$
# or $Q_f$. So `mlcore.overfit_measure` draws only the inputs, and one batch serves a whole column
# of both maps. That is also why an unlucky batch shows as a vertical streak.
#
# </details>

# %%
maps.overfit_maps()

# %% [markdown]
# Both kinds of noise push the same way. Between them, the maps show four causes of overfitting.
#
# | Cause | Where to look |
# |---|---|
# | Too few points | Both maps redden towards the left |
# | Stochastic noise | The left map reddens upwards |
# | Deterministic noise | The right map reddens upwards once $Q_f$ passes 10, fast at first and then slowly |
# | Excessive power | The pale red foot of the right map: for $Q_f \le 2$ the extra weights have only noise to fit |
#
# The blue band just below $Q_f = 10$ is where $\mathcal{H}_{10}$ can reach the whole target and
# $\mathcal{H}_2$ cannot. Above it, $\mathcal{H}_{10}$ faces deterministic noise too, and chases it.
#
# You may have clicked a red cell and seen $g_{10}$ win. Is the map wrong? Here are the single
# experiments behind one cell, with $\sigma^2 = 0.1$ and $Q_f = 20$.

# %%
maps.heavy_tail()

# %% [markdown]
# At $N = 75$, $g_{10}$ wins about four times in five, and the median stays near $-0.15$. But now and
# then the inputs leave a gap at one end, the curve shoots off there, and one experiment outweighs
# hundreds. The mean jumps at each such disaster. It is usually positive, and differs greatly from
# one sample to the next, so trust the maps' pattern and not a cell's digits. Overfitting is a
# *risk*: a few good runs do not show that a model is safe.
#
# ## What to do about it
#
# 1. **Start from a simple model**, and add power only when it proves its worth.
# 2. **Clean the data.** Correct a label that looks wrong, or *prune* it: remove the example.
# 3. **Give hints.** If you cannot collect more data, make *virtual examples* from what you know. A
#    digit moved sideways is the same digit.
# 4. **Regularise**: keep the large model but put on the brakes
#    ([lecture 14](14_regularization.ipynb)).
# 5. **Validate**: measure the error on points held back ([lecture 15](15_validation.ipynb)).
#
# Let us try the second and third. A least-squares classifier with 65 weights learns to tell twos from
# fives on 100 real images, some wrongly labelled. We suspect a label if most of the five most similar
# images disagree with it, and relabel or prune it. Or we add shifted copies, or mirrored ones. Which
# of the four could do harm?

# %%
remedies.clean_and_hint()

# %% [markdown]
# Cleaning removes most of the damage here, because twos and fives are distinct enough for a wrong
# label to stand out. Where classes overlap, it would also discard true, hard cases. Shifting helps
# without finding any bad label.
#
# Mirroring is a false hint, since a mirrored two looks more like a five. Even so, it helps while
# labels are wrong, because the extra rows leave the fit less freedom to copy them. Set the wrong
# labels to 0, and it is worse than doing nothing. Virtual examples are not independent draws from
# the real distribution. They bring in your assumptions, so they are only as good as your belief, and they
# never belong in a test set.
#
# ## Exercises
#
# **1. An exact error.** The target is $L_0 + 2 L_1 + 1.4 L_3$, and $\sigma^2 = 0.5$. The fit is
# $1.5 L_0 + L_1 + L_2$. What is its $E_{\mathrm{out}}$?

# %%
e_out = ...
practice.exact_error.check(e_out)

# %% [markdown]
# **2. Out of reach.** The target is $f(x) = x^3$, with $\sigma^2 = 0$, and the model is
# $\mathcal{H}_2$. What is the mean square of the deterministic noise?

# %%
mean_square = ...
practice.cubic_residue.check(mean_square)

# %% [markdown]
# **3. Write the experiment.** In real life $f$ is unknown, so estimate the overfit measure on new
# points. `mlcore.legendre_basis(x, Q)` gives the matrix $Z$, and `mlcore.least_squares(Z, y)` the
# weights.


# %%
def my_measure(x, y, x_new, y_new):
    def e_out(Q):
        w = ...
        misses = ...
        return np.mean(misses**2)

    return e_out(10) - e_out(2)


practice.write_measure.check(my_measure)

# %% [markdown]
# ## Concept questions

# %%
practice.questions

# %% [markdown]
# ## Recap
#
# To overfit is to buy a lower $E_{\mathrm{in}}$ with a higher $E_{\mathrm{out}}$. The risk grows with
# stochastic noise, deterministic noise and excessive power, and falls with more data.
#
# **Common slips**
#
# - Calling every wide gap overfitting. Overfitting compares two fits.
# - Defining underfitting as "both errors rise". More noise does that to the right model too.
# - Saying that $\mathcal{H}_2$ always beats $\mathcal{H}_{10}$. It does so on average, when $N$ is
#   small.
# - Thinking that noiseless data cannot be overfitted.
# - Reading a mean as the typical case.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | overfitting | 過度擬合 | Fitting the data better, and new points worse |
# | underfitting | 擬合不足 | Using a model too limited for the data |
# | stochastic noise | 隨機雜訊 | The random part of a label |
# | deterministic noise | 確定性雜訊 | The part of the target that the model cannot express |
# | data cleaning, pruning | 資料清理、資料修剪 | Correcting, or removing, suspect examples |
# | data hinting | 資料提示 | Adding virtual examples made from what you know |
#
# **Credits.** The lecture follows lecture 13 of Hsuan-Tien Lin's *Machine Learning Foundations*.
# The experiment and its maps are from Abu-Mostafa, Magdon-Ismail and Lin, *Learning From Data*,
# chapter 4. The digits are the UCI optical digits (CC BY 4.0).
#
# [← 12. Nonlinear transforms](12_nonlinear_transform.ipynb) · [Contents](00_start_here.ipynb) · [14. Regularisation →](14_regularization.ipynb)
