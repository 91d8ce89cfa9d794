# %% [markdown]
# # 13. Overfitting: when a better fit predicts worse
#
# A sensor gives a reading $y$ at each position $x$. The readings contain errors. We want to fit a polynomial
# to a few readings, and use it to predict new ones. A higher degree always fits the known readings at least
# as well. This lecture shows when it predicts the new readings worse, and why.
#
# By the end you will be able to:
#
# - tell overfitting from underfitting, and both from bad generalisation;
# - compute the exact $E_{\mathrm{out}}$ of a polynomial fit;
# - name the four causes of overfitting, and the usual remedies.
#
# It builds on [linear regression](09_linear_regression.ipynb) and [nonlinear
# transforms](12_nonlinear_transform.ipynb).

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
# ## Three readings, three fits
#
# The true value at position $x$ is given by the target function, $f(x) = x$. The learner does not know $f$.
# The sensor adds $+0.5$ or $-0.5$ at random. This error is **noise**. It has mean 0, and variance
# $\sigma^2 = 0.5^2 = 0.25$. Here are three readings.
#
# | $x$ | $-1$ | $0$ | $1$ |
# |---|---|---|---|
# | $y$ | $-0.5$ | $-0.5$ | $1.5$ |
#
# Write $\mathcal{H}_Q$ for the set of polynomials of degree at most $Q$. Write $g_Q$ for the one with the
# lowest **training error** $E_{\mathrm{in}}$, which is the mean squared error (MSE) on the readings. Least
# squares gives
#
# - the constant $g_0 = 1/6$, with $E_{\mathrm{in}} = 0.889$;
# - the line $g_1 = 1/6 + x$, with $E_{\mathrm{in}} = 0.222$;
# - the parabola $g_2 = x^2 + x - 1/2$, which passes through all three points, so $E_{\mathrm{in}} = 0$.
#
# But we care about $E_{\mathrm{out}}$: the mean squared error on a *new* reading. In this lecture, a new $x$
# is uniform on $[-1, 1]$. Because we know $f$, we can compute $E_{\mathrm{out}}$ exactly.
#
# **For the line,** $g_1(x) - f(x) = 1/6$ at every $x$. So its error on a new reading is $1/6 - 0.5$ or
# $1/6 + 0.5$, with equal probability. The mean of the two squares is $(1/9 + 4/9)/2 = 0.278$. This equals
# $0.25 + (1/6)^2$.
#
# ## The exact error of any polynomial
#
# **Step 1. Separate the noise.** A new reading is $y = f(x) + \epsilon$, where $\epsilon$ is the noise. So
#
# $$(g - y)^2 = (g - f)^2 - 2 \epsilon (g - f) + \epsilon^2 .$$
#
# The new noise has mean 0, and is independent of $g - f$. So the middle term has mean 0. The last term has
# mean $\sigma^2$. With $\mathbb{E}_x$ for "the mean over $x$",
#
# $$E_{\mathrm{out}}(g) = \sigma^2 + \mathbb{E}_x \big[ (g(x) - f(x))^2 \big] .$$
#
# **Step 2. Write $f$ and $g$ with Legendre polynomials.** There is one **Legendre polynomial** for each
# degree:
#
# $$L_0 = 1, \qquad L_1 = x, \qquad L_2 = \tfrac{1}{2}(3x^2 - 1), \qquad L_3 = \tfrac{1}{2}(5x^3 - 3x), \qquad \dots$$
#
# Every polynomial is a weighted sum of them. For example, solve the formula of $L_2$ for $x^2$, to get
# $x^2 = \tfrac{1}{3} L_0 + \tfrac{2}{3} L_2$. So our parabola is
#
# $$g_2 = \big( \tfrac{1}{3} L_0 + \tfrac{2}{3} L_2 \big) + L_1 - \tfrac{1}{2} L_0 = -\tfrac{1}{6} L_0 + L_1 + \tfrac{2}{3} L_2 .$$
#
# Its weights are $\mathbf{w} = (-1/6, 1, 2/3)$. The target is $L_1$, so its weights are
# $\mathbf{a} = (0, 1, 0)$.
#
# **Step 3. Square the difference.** We use two facts about the Legendre polynomials, without proof.
#
# - They are **orthogonal**: the mean of $L_p L_q$ is 0 when $p \ne q$. For example, $L_0 L_1 = x$ has mean 0.
# - The mean of $L_q^2$ is $1/(2q + 1)$. For example, $L_1^2 = x^2$ has mean
#   $\frac{1}{2} \int_{-1}^{1} x^2 dx = 1/3$.
#
# The difference is $g - f = \sum_q (w_q - a_q) L_q$. Its square contains products $L_p L_q$. By the first
# fact, only the terms with $p = q$ remain in the mean. The second fact gives their values:
#
# $$E_{\mathrm{out}}(g) = \sigma^2 + \sum_q \frac{(w_q - a_q)^2}{2q + 1} .$$
#
# The tables give both errors of our three fits. The lowest of each is in bold.

# %%
worked.three_fits()

# %% [markdown]
# The parabola has the lowest $E_{\mathrm{in}}$, but the line has the lowest $E_{\mathrm{out}}$. The parabola
# used its extra weight to fit the noise.
#
# **Exercise 1. An exact error.** The target is $L_0 + 2 L_1 + 1.4 L_3$, and $\sigma^2 = 0.5$. The fit is
# $1.5 L_0 + L_1 + L_2$. What is its $E_{\mathrm{out}}$? Give an exact fraction, or three decimal places.

# %%
e_out = ...
practice.exact_error.check(e_out)

# %% [markdown]
# ## Overfitting and underfitting
#
# The three fits help us to define three terms.
#
# - **Overfitting** compares two fits: the second has a lower $E_{\mathrm{in}}$ and a higher
#   $E_{\mathrm{out}}$. The parabola overfits, compared with the line.
# - **Underfitting** means that the model is too simple, so both errors are high. The constant underfits.
# - **Bad generalisation** describes one fit: its $E_{\mathrm{out}}$ is far above its $E_{\mathrm{in}}$.
#
# Now the sensor measures a target of degree 5, at 15 positions, with Gaussian (normal) noise. The left panel
# shows the fit of degree $Q$. The right panel shows both errors for every degree, on a logarithmic axis. Move
# $Q$ from 0 to 12.

# %%
explore.degree_ladder()

# %% [markdown]
# $E_{\mathrm{in}}$ never rises, because each $\mathcal{H}_Q$ contains the one before. It even falls below
# $\sigma^2$. By our formula, $E_{\mathrm{out}}$ can never be below $\sigma^2$. So the fit is copying the
# noise.
#
# $E_{\mathrm{out}}$ usually falls at first, and then rises steeply. A fit of high degree can be very far from
# the target where there are no readings. Press **More data**: with 200 readings, even degree 12 does well. So
# a model is too complex only *for a given amount of data*.
#
# The degree sets the **model complexity** (also called *capacity*), which lecture 7 measured by the VC
# dimension.
#
# ## Should the model have the degree of the target?
#
# Now the target has degree $Q_f = 10$. Two learners get the same 15 noisy readings. One uses
# $\mathcal{H}_{10}$, which contains the target. The other uses $\mathcal{H}_2$, which does not. Each panel
# shows one learner's fit. Answer the question first, and then the figure appears.

# %%
explore.two_learners(predict="overfitting-degree")

# %% [markdown]
# Press **New sample** a few times. Then try the buttons that remove the noise.
#
# ## Noise that is not random
#
# In the figure of the two learners, press **No noise, degree 50**. The sensor is now perfect, but both fits
# still differ from the target. To see why, let $h^\ast$ be the hypothesis in $\mathcal{H}_Q$ with the lowest
# $E_{\mathrm{out}}$. Our formula is lowest when $w_q = a_q$ for every $q \le Q$. So $h^\ast$ is the target
# without its terms of degree above $Q$.
#
# **An example.** Take $f(x) = x^2 = \tfrac{1}{3} L_0 + \tfrac{2}{3} L_2$, and the model $\mathcal{H}_1$. Then
# $h^\ast = 1/3$. The part that no line can express is $f - h^\ast = \tfrac{2}{3} L_2$. Its **mean square**
# (the mean of its square, over $x$) is $(2/3)^2 / 5 = 4/45$.
#
# In general, every reading is a sum of three parts:
#
# $$y = \underbrace{h^\ast(x)}_{\text{best hypothesis}} + \underbrace{f(x) - h^\ast(x)}_{\text{deterministic noise}} + \underbrace{y - f(x)}_{\text{stochastic noise}} .$$
#
# **Stochastic noise** is the random error of the sensor. **Deterministic noise** is the part of the target
# that the model cannot express. Its mean square is $\sum_{q > Q} a_q^2/(2q+1)$.
#
# The left panel below shades the difference between $f$ and $h^\ast$. The right panel shows that difference
# at 30 inputs. This data set has no stochastic noise.

# %%
explore.what_is_left()

# %% [markdown]
# The values on the right look like random errors, and the learner cannot tell them from random errors. If the
# readings were exactly $h^\ast(x)$, at more than $Q$ different inputs, least squares would return $h^\ast$.
# Each kind of noise changes the readings, and so it moves the fit away from $h^\ast$. This is why $g_{10}$
# overfits the target of degree 50, even with a perfect sensor.
#
# The two kinds of noise differ in two ways.
#
# 1. If you measure the same $x$ again, the stochastic noise changes. The deterministic noise does not.
# 2. The deterministic noise depends on the model. Raise $Q$ in the figure, and it gets smaller. It is 0 when
#    $Q \ge Q_f$.
#
# **Exercise 2. Deterministic noise.** The target is $f(x) = x^3$, with $\sigma^2 = 0$, and the model is
# $\mathcal{H}_2$. What is the mean square of the deterministic noise? Give an exact fraction, or three
# significant figures.

# %%
mean_square = ...
practice.cubic_residue.check(mean_square)

# %% [markdown]
# **Exercise 3. Explain why.** A friend says: "My labels have no errors, so my model cannot overfit." Why is
# this wrong? Write two or three sentences between the quotation marks. Then compare them with the model
# answer.

# %%
practice.why_without_noise.check("""
...
""")

# %% [markdown]
# ## How many examples does the larger model need?
#
# Return to the two learners and the target of degree 10.
# One sample does not show what happens on average. A **learning curve** plots the mean error against the
# number of examples $N$. Here the mean is over data sets and over random targets. (Each weight $a_q$ of a
# target is Gaussian. All are scaled together, so that $f^2$ is 1 on average.) The left panel is for
# $\mathcal{H}_2$, and the right panel is for $\mathcal{H}_{10}$. The dotted line is the lowest
# $E_{\mathrm{out}}$ of any hypothesis in the model.

# %%
explore.learning_curves()

# %% [markdown]
# As $N$ grows, both errors approach the dotted line. For $\mathcal{H}_{10}$ that line is lower, but the
# errors approach it much more slowly. In the grey region, $g_{10}$ has the lower $E_{\mathrm{in}}$ and the
# higher $E_{\mathrm{out}}$, so it overfits. (Its $E_{\mathrm{out}}$ there is mostly above the top of the
# panel.) With enough examples, $g_{10}$ is better. So the best degree depends on the amount of data, and not
# only on the target.
#
# ## The four causes of overfitting
#
# To compare the two learners in many settings, we use one number, the **overfit measure**:
#
# $$E_{\mathrm{out}}(g_{10}) - E_{\mathrm{out}}(g_2) .$$
#
# It is positive when $g_{10}$ overfits. One experiment draws a target and a data set, fits both models, and
# subtracts the errors.
#
# In the code, `legendre_basis(x, Q)` gives a matrix $Z$, with a row for each input and a column for each of
# $L_0, \dots, L_Q$. `least_squares(Z, y)` gives the weights. `e_out` is our formula. `padded_with_zeros`
# makes the two weight vectors equally long.

# %%
show_source(mlcore.LegendreSample.fit, mlcore.LegendreSample.e_out)

# %% [markdown]
# Here is one experiment. Change the numbers, and run the cell again.

# %%
sample = mlcore.legendre_sample(N=40, sigma2=0.5, Qf=20, seed=0)
g2, g10 = sample.fit(2), sample.fit(10)
print(f"one experiment: {sample.e_out(g10) - sample.e_out(g2):+.2f}")

# %% [markdown]
# **Exercise 4. Write the experiment.** In a real problem $f$ is unknown. So estimate the overfit measure on
# the new readings `x_new` and `y_new`. Use `mlcore.legendre_basis(x, Q)` and `mlcore.least_squares(Z, y)`.
# The predictions are `Z @ w`. The array `misses` should hold each new prediction minus its reading.


# %%
def my_measure(x, y, x_new, y_new):
    def e_out(Q):
        w = ...
        misses = ...
        return np.mean(misses**2)

    return e_out(10) - e_out(2)


practice.write_measure.check(my_measure)

# %% [markdown]
# The next figure has two maps. Each cell shows the mean overfit measure of one setting. Orange means that
# $g_{10}$ overfits, and blue means that $g_{10}$ is better. In both maps, $N$ increases to the right. In the
# left map, $\sigma^2$ increases upwards. In the right map, $Q_f$ increases upwards. Click a cell, and the
# third panel shows one data set with that setting.
#
# <details><summary>Optional: how the maps are computed so quickly</summary>
#
# Fix the inputs. The fit is $\mathbf{w} = Z^\dagger \mathbf{y}$, where $Z^\dagger$ is the pseudo-inverse. The
# labels are a sum of independent parts with mean 0: one part for each $a_q$, and the noise. So the mean
# squared error is also a sum:
#
# $$\mathbb{E}[E_{\mathrm{out}}] = c^2 \sum_{q=0}^{Q_f} A_q + \sigma^2 B, \qquad c^2 = 1 \Big/ \sum_{q=0}^{Q_f} \frac{1}{2q+1} .$$
#
# Here $c^2$ is the variance of each $a_q$. $A_q$ is the error when the target is $L_q$ alone. $B$ is the
# error when the labels are only noise of variance 1. Neither $A_q$ nor $B$ depends on $\sigma^2$ or $Q_f$. So
# `mlcore.overfit_measure` draws only the inputs, and uses them for a whole column of both maps. That is why
# one unusual draw can make a whole column darker.
#
# </details>

# %%
maps.overfit_maps()

# %% [markdown]
# The maps show four causes of overfitting.
#
# | Cause | Where to see it |
# |---|---|
# | Too few examples | Both maps are more orange on the left |
# | Stochastic noise | The left map is more orange at the top |
# | Deterministic noise | Above $Q_f = 10$, the right map gets more orange as $Q_f$ increases |
# | A model that is too complex | The bottom of the right map is pale orange. For $Q_f \le 2$, the extra weights can only fit noise |
#
# The right map has a blue band just below $Q_f = 10$. There $\mathcal{H}_{10}$ contains the target, and
# $\mathcal{H}_2$ does not. Above the band, $\mathcal{H}_{10}$ also has deterministic noise, and fits it.
#
# Each cell is a mean, and a few experiments with huge errors can change a mean greatly. So use the maps for
# their pattern, and not for the exact value of one cell. The optional section at the end shows the single
# experiments.
#
# ## Remedies
#
# 1. **Start with a simple model.** Use a more complex one only if it predicts better.
# 2. **Data cleaning.** Correct a label that seems wrong. Or remove that example, which is called **data
#    pruning**.
# 3. **Data augmentation** (also called *data hinting*). Make extra, **virtual examples** from what you know
#    about the target.
# 4. **Regularisation.** Keep the complex model, but penalise large weights ([lecture
#    14](14_regularization.ipynb)).
# 5. **Validation.** Measure the error on examples that were not used for training ([lecture
#    15](15_validation.ipynb)).
#
# Remedies 2 and 3 are easiest to see with images. A linear classifier with 65 weights learns to tell
# handwritten twos from fives. It has 100 training images, and some have wrong labels. The bars show its test
# error after each of these changes.
#
# - **Relabel:** change a label if most of the five most similar images have the other label.
# - **Prune:** remove those images instead.
# - **Shift:** add copies that are moved one pixel to the left, and one pixel to the right.
# - **Mirror:** add mirror images, with the same labels.

# %%
remedies.clean_and_hint()

# %% [markdown]
# Relabelling and pruning remove more than half of the error. They work here because twos and fives look very
# different, so a wrong label is easy to find. If the classes overlap, these methods also change or remove
# correct examples. Shifting helps without finding any wrong label.
#
# Mirroring uses a false assumption, because a mirrored two looks more like a five. It still helps when some
# labels are wrong: with more rows, the classifier cannot fit every wrong label. Set *wrong labels* to 0, and
# mirroring is worse than no remedy. Virtual examples are not independent draws from the real distribution, so
# never put them in a test set.
#
# [Lecture 28](28_bias_and_variance.ipynb) gives a second explanation of overfitting, by bias and variance.
#
# ## Concept questions
#
# Choose an answer, and then read the reason.

# %%
practice.questions

# %% [markdown]
# ## Optional: the experiments in one cell of the maps
#
# This figure shows 2,000 single experiments, with $\sigma^2 = 0.1$ and $Q_f = 20$. The left panel is a
# histogram of their overfit measures. The right panel shows their mean and their median, as experiments are
# added. **To see it, remove the `#`** and run the cell.

# %%
# maps.heavy_tail(predict="overfitting-mean")

# %% [markdown]
# Press **New sample** a few times. The mean changes much more than the median.
#
# ## Recap
#
# - A fit overfits if, compared with another fit, it has a lower $E_{\mathrm{in}}$ and a higher
#   $E_{\mathrm{out}}$.
# - With Legendre weights, $E_{\mathrm{out}} = \sigma^2 + \sum_q (w_q - a_q)^2/(2q + 1)$.
# - Deterministic noise is the part of the target that the model cannot express.
# - The causes of overfitting are too few examples, stochastic noise, deterministic noise and a model that is
#   too complex.
#
# **Common mistakes**
#
# - Calling every large difference between $E_{\mathrm{out}}$ and $E_{\mathrm{in}}$ overfitting. Overfitting
#   compares two fits.
# - Forgetting $\sigma^2$, or the divisor $2q + 1$, in $E_{\mathrm{out}}$.
# - Saying that $\mathcal{H}_2$ is always better than $\mathcal{H}_{10}$. It is better on average, when $N$ is
#   small.
# - Thinking that data without stochastic noise cannot be overfitted.
# - Thinking that the mean of many experiments is a typical result.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | overfitting | 過度擬合 | Fitting the training data better, and new data worse |
# | underfitting | 擬合不足 | Using a model that is too simple, so that both errors are high |
# | stochastic noise | 隨機雜訊 | The random part of a label |
# | deterministic noise | 確定性雜訊 | The part of the target that the model cannot express |
# | data cleaning, data pruning | 資料清理、資料修剪 | Correcting, or removing, examples that seem wrong |
# | data augmentation, data hinting | 資料擴增、資料提示 | Adding virtual examples that are made from what you know |
#
# **Credits.** The lecture follows lecture 13 of Hsuan-Tien Lin's *Machine Learning Foundations*. The
# experiment and its maps are from Abu-Mostafa, Magdon-Ismail and Lin, *Learning From Data*, chapter 4. The
# digits are the UCI optical digits (CC BY 4.0).
#
# [← 12. Nonlinear transforms](12_nonlinear_transform.ipynb) · [Contents](00_start_here.ipynb) · [14. Regularisation →](14_regularization.ipynb)
