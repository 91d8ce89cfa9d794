# %% [markdown]
# # 28. Bias and variance
#
# A signal follows the curve $f(x) = \sin(\pi x)$, for $x$ between $-1$ and $1$. The learner does not know
# this. It gets only two measurements, and it must predict the whole curve. Should it fit a constant, or a
# line? To answer, we split the error of a learner into two parts, and compute each part.
#
# By the end you will be able to:
#
# - derive the bias–variance decomposition of the squared error;
# - find the bias and the variance of a learner, by hand and by simulation;
# - explain why regularisation and bagging can lower the error.
#
# This further lecture extends [lecture 13](13_overfitting.ipynb) and [lecture 14](14_regularization.ipynb).
# The section on bagging extends [lecture 20](20_bagging_and_forests.ipynb). The only mathematics that you
# need is the expected value (the mean) of a random variable.

# %%
from functools import partial

import numpy as np

import mlcore
from mlcore.theory.bias_variance import decompose
from widgets import show_source
from widgets.explorers import bias_and_variance as explore
from widgets.practice import bias_and_variance as practice
from widgets.practice.drills import bias_and_variance as drills
from widgets.worked import bias_and_variance as worked

# %% [markdown]
# ## Two points of a sine
#
# The two inputs $x_1$ and $x_2$ are drawn independently, from the uniform distribution on $[-1, 1]$. The
# labels have no noise, so $y_n = \sin(\pi x_n)$. These two examples are the data set $\mathcal{D}$. We
# compare two models. Each is fitted by least squares.
#
# - **The constant,** $h(x) = b$. The best constant is the mean of the two labels.
# - **The line,** $h(x) = b + ax$. The best line passes through both points.
#
# **An example.** The inputs $0.5$ and $1$ have the labels $1$ and $0$. The constant is $g(x) = 0.5$. The line
# has slope $(0 - 1)/(1 - 0.5) = -2$, so it is $g(x) = 2 - 2x$.
#
# We measure a fit by its mean squared error (MSE) over all inputs. The symbol $\mathbb{E}_x$ means "the mean
# over $x$".
#
# $$E_{\mathrm{out}}(g) = \mathbb{E}_x \big[ (g(x) - f(x))^2 \big] .$$
#
# The figure starts at this example. The left panel shows the constant, and the right panel shows the line.
# Use the sliders to move the two inputs. Try two inputs that are far apart, and then two that are close
# together.

# %%
explore.two_points()

# %% [markdown]
# The result depends on the data set. So we write $g^{(\mathcal{D})}$ for the hypothesis that is learned from
# $\mathcal{D}$. One data set cannot show which model is better. We need the **expected error**: the mean of
# $E_{\mathrm{out}}(g^{(\mathcal{D})})$ over all the data sets that could be drawn. We write
# $\mathbb{E}_{\mathcal{D}}$ for that mean.
#
# ## Four data sets, and one test input
#
# Start with a small case. Suppose that only four data sets are possible, and that they are equally likely. We
# fit a line to each, and we look at only one test input, $x = 0.5$. The right answer there is $f(0.5) = 1$.
# In the table, $\bar{g}$ ("g bar") is the mean of the four predictions.

# %%
worked.four_lines()

# %% [markdown]
# The mean squared error is 4. It has two causes, and the table measures each of them.
#
# 1. The mean of the four predictions is 0, and the right answer is 1. So the predictions are wrong *on
#    average*. The square of this difference is the **bias**: $(0 - 1)^2 = 1$.
# 2. The predictions differ from each other. Their mean squared deviation from their own mean is the
#    **variance**: $(1 + 1 + 9 + 1)/4 = 3$. We divide by 4, and not by 3, because these are all the possible
#    data sets.
#
# The two parts add up to the error: $1 + 3 = 4$. The next section proves that they always do.
#
# Many books call the difference itself the bias, and write "bias² + variance". In this lecture the bias is
# already squared. It is not related to the weight $w_0$, which is also called the bias.
#
# **Exercise 1. One test input.** Three data sets are equally likely. The hypotheses that are learned from
# them predict $1$, $2$ and $6$ at one input. The target there is $5$. What are the bias and the variance at
# this input? Give an exact fraction, or three decimal places.

# %%
bias, variance = ..., ...
practice.three_predictions.check([bias, variance])

# %% [markdown]
# ## The decomposition
#
# The **average hypothesis** $\bar{g}$ gives the mean prediction at each input:
#
# $$\bar{g}(x) = \mathbb{E}_{\mathcal{D}} \big[ g^{(\mathcal{D})}(x) \big] .$$
#
# In the small case, $\bar{g}(0.5) = 0$. Fix one input $x$. To keep the lines short, write $g$, $\bar{g}$ and
# $f$ for the three numbers $g^{(\mathcal{D})}(x)$, $\bar{g}(x)$ and $f(x)$. Only $g$ depends on the data set.
#
# **Step 1. Subtract $\bar{g}$, and add it again.** This does not change the value:
#
# $$g - f = (g - \bar{g}) + (\bar{g} - f) .$$
#
# **Step 2. Square both sides,** with $(a + b)^2 = a^2 + 2ab + b^2$:
#
# $$(g - f)^2 = (g - \bar{g})^2 + 2 (g - \bar{g})(\bar{g} - f) + (\bar{g} - f)^2 .$$
#
# **Step 3. Take the mean over data sets.** The mean of a sum is the sum of the means. The number
# $\bar{g} - f$ is the same for every data set, so it moves outside the mean:
#
# $$\mathbb{E}_{\mathcal{D}} \big[ (g - f)^2 \big] = \mathbb{E}_{\mathcal{D}} \big[ (g - \bar{g})^2 \big] + 2 (\bar{g} - f) \mathbb{E}_{\mathcal{D}} [g - \bar{g}] + (\bar{g} - f)^2 .$$
#
# **Step 4. The middle term is 0.** By the definition of $\bar{g}$, we have
# $\mathbb{E}_{\mathcal{D}} [g - \bar{g}] = \bar{g} - \bar{g} = 0$. In the small case, the deviations
# $1, 1, -3, 1$ add up to 0. Two terms remain:
#
# $$\mathbb{E}_{\mathcal{D}} \big[ (g - f)^2 \big] = \underbrace{(\bar{g} - f)^2}_{\text{bias at } x} + \underbrace{\mathbb{E}_{\mathcal{D}} \big[ (g - \bar{g})^2 \big]}_{\text{variance at } x} .$$
#
# **Step 5. Take the mean over $x$.** The order of two means does not matter. So the left side becomes
# $\mathbb{E}_{\mathcal{D}} \big[ \mathbb{E}_x [(g - f)^2] \big]$, which is the expected error. The result is
# the **bias–variance decomposition**:
#
# $$\mathbb{E}_{\mathcal{D}} \big[ E_{\mathrm{out}}(g^{(\mathcal{D})}) \big] = \underbrace{\mathbb{E}_x \big[ (\bar{g}(x) - f(x))^2 \big]}_{\text{bias}} + \underbrace{\mathbb{E}_x \mathbb{E}_{\mathcal{D}} \big[ (g^{(\mathcal{D})}(x) - \bar{g}(x))^2 \big]}_{\text{variance}} .$$
#
# The bias is the error of the average hypothesis. The variance measures how much the hypothesis changes from
# one data set to another. Step 2 needs the squared error: the 0/1 error does not split in this way.
#
# **With noise.** Suppose that a label is $y = f(x) + \epsilon$, where the noise $\epsilon$ has mean 0 and
# variance $\sigma^2$. On a test example, $(g - y)^2 = (g - f)^2 - 2 \epsilon (g - f) + \epsilon^2$. That
# example's noise is independent of $g$, so the middle term has mean 0. The last term has mean $\sigma^2$. So
#
# $$\text{expected error} = \text{bias} + \text{variance} + \sigma^2 .$$
#
# No learner can remove $\sigma^2$, so it is called the **irreducible error**. Noise in the *training* labels
# has a second effect: it usually raises the variance.
#
# ## The constant, by hand
#
# Now allow every pair of inputs. We need these means, for $x$ uniform on $[-1, 1]$. Each is the integral from
# $-1$ to $1$, divided by 2.
#
# | Function | $x$, $x^3$, $\sin(\pi x)$ | $x^2$ | $x^4$ | $\sin^2(\pi x)$ |
# |---|---|---|---|---|
# | Mean | 0 | 1/3 | 1/5 | 1/2 |
#
# We also need one rule. The mean of a product of *independent* numbers is the product of their means.
#
# 1. **Write $g$ in terms of the data.** The constant is $g = (y_1 + y_2)/2$, where $y_n = \sin(\pi x_n)$.
# 2. **Find the average hypothesis.** Each label has mean 0, so $\bar{g}(x) = 0$.
# 3. **Find the bias.** It is $\mathbb{E}_x [(0 - \sin(\pi x))^2] = 1/2$.
# 4. **Find the variance.** Here $(g - \bar{g})^2 = (y_1^2 + 2 y_1 y_2 + y_2^2)/4$. Each $y_n^2$ has mean
#    $1/2$. The two labels are independent, so $y_1 y_2$ has mean $0 \times 0 = 0$. The variance is
#    $(1/2 + 0 + 1/2)/4 = 1/4$.
#
# So the expected error of the constant is $1/2 + 1/4 = 0.75$. A constant does not depend on the test input
# $x$. If $g$ does, step 4 also needs the mean over $x$, which is independent of $x_1$ and $x_2$.
#
# **Exercise 2. Another target.** Let the target be $f(x) = x^2$, with no noise. The line through two of its
# points is $g(x) = (x_1 + x_2) x - x_1 x_2$. Follow steps 2 to 4 for this line. What are the bias and the
# variance? Give an exact fraction, or three decimal places.

# %%
bias, variance = ..., ...
practice.line_on_a_parabola.check([bias, variance])

# %% [markdown]
# ## The line, by simulation
#
# For the line and the sine, the integrals are hard. So we draw many data sets, and fit each one. The next
# figure shows the constant on the left, and a second model on the right. Each thin curve is the fit to one
# data set. The thick curve is $\bar{g}$. The shaded band reaches one standard deviation (the square root of
# the variance at $x$) above and below $\bar{g}$.

# %%
explore.many_data_sets(predict="average-line")

# %% [markdown]
# Now raise $N$, and watch the two shaded bands. Then try the other models. The two models with $x^2$
# sometimes give extremely large fits, so their estimates change greatly when you press **New sample**.
#
# **Exercise 3. Write the decomposition.** The array `predictions` has one row for each data set, and one
# column for each test input. The array `target` holds $f(x)$ for each test input. Return the bias and the
# variance. In numpy, `A.mean(axis=0)` gives the mean of each column, and `np.mean(A)` gives the mean of all
# the entries.


# %%
def my_decompose(predictions, target):
    g_bar = ...
    bias = ...
    variance = ...
    return bias, variance


practice.write_decompose.check(my_decompose)

# %% [markdown]
# Here is the code for this experiment. `bias_variance` draws the data sets, and stores each hypothesis's
# predictions at the 200 equally spaced test inputs in `GRID`. `values(f, x, …)` is `f(x)`, checked to have
# one number for each input. `whole` and `real` check the settings. `decompose` then applies the two
# definitions.

# %%
show_source(mlcore.bias_variance, decompose)

# %% [markdown]
# You can give it any learner. A learner is a function that takes `X` and `y`, and returns a function `g`. As
# an example, take the line through the origin, $h(x) = ax$. Its least-squares slope is
# $a = \sum x_n y_n / \sum x_n^2$. These results are estimates: with the default of 10,000 runs, they are
# usually within a few per cent of the exact values.


# %%
def sine(x):
    return np.sin(np.pi * x)


def through_origin(X, y):
    x = X[:, 0]
    a = (x @ y) / (x @ x)
    return lambda X_new: a * X_new[:, 0]


result = mlcore.bias_variance(through_origin, sine, N=2)
print(f"bias {result.bias:.2f}, variance {result.variance:.2f}")

# %% [markdown]
# ## The trade-off
#
# These are the values for two points of the sine, to two decimal places.
#
# | Model | Bias | Variance | Expected error |
# |---|---|---|---|
# | Constant, $b$ | 0.50 | 0.25 | 0.75 |
# | Line through the origin, $ax$ | 0.27 | 0.24 | 0.51 |
# | Line, $b + ax$ | 0.21 | 1.68 | 1.88 |
#
# (The last sum is $0.207 + 1.676$. The figure's estimates can differ a little.) With two points, the constant
# is better than the line. The line has the lower bias, but its variance is almost seven times as large. With
# five points, the line's variance is only about 0.2, and the line is better than the constant.
#
# A more complex model usually has a lower bias and a higher variance. This is the **bias–variance
# trade-off**. It is not a law: $ax$ is better than the constant in both parts, because the sine also passes
# through the origin and has the same symmetry. The two parts explain the terms of lecture 13.
#
# | Problem | Large part of the error | What helps |
# |---|---|---|
# | Underfitting | Bias | A more complex model, better features, or a smaller $\lambda$ |
# | Overfitting | Variance | More data, a simpler model, regularisation, or bagging |
#
# In a real problem you cannot compute the bias, because you do not know $f$. The decomposition tells you
# which changes can help. [Validation](15_validation.ipynb) tells you whether a change did help.
#
# ## Why regularisation helps
#
# Fit the line by ridge regression. It minimises the sum of the squared errors plus $\lambda (b^2 + a^2)$. The
# left panel below shows the fits for one $\lambda$. The right panel shows the bias, the variance and their
# sum, for every $\lambda$.

# %%
explore.ridge_on_two_points(predict="ridge-variance")

# %% [markdown]
# Move $\lambda$ to each end of the slider, and compare the thin lines.
#
# **One weight shows the reason.** A constant is one weight times a feature that is always 1. So the formula
# of lecture 14 for one weight gives $g = (y_1 + y_2)/(2 + \lambda)$. That is the old constant, multiplied by
# $c = 2/(2 + \lambda)$. Every deviation $g - \bar{g}$ is multiplied by $c$, so the variance is multiplied by
# $c^2$. With $\lambda = 2$, we have $c = 1/2$, and the variance falls from $1/4$ to $1/16$.
#
# The average hypothesis is also multiplied by $c$, so it moves towards 0. For the constant this changes
# nothing, because $\bar{g}$ was already 0. For most models it moves $\bar{g}$ away from $f$, and the bias
# rises. Regularisation helps as long as the variance falls by more than the bias rises.
#
# ## Why bagging helps
#
# The average hypothesis $\bar{g}$ has the same bias as the learner, and it has no variance. So we would like
# to use $\bar{g}$ itself. Suppose that we had $T$ independent data sets, and took the mean of the $T$
# hypotheses. At one input, write $d_t = g_t - \bar{g}$ for the deviation of hypothesis $t$, and $v$ for the
# variance of one hypothesis. For $T = 2$, the variance of the mean is
#
# $$\mathbb{E} \Big[ \Big( \frac{d_1 + d_2}{2} \Big)^2 \Big] = \frac{\mathbb{E}[d_1^2] + 2 \mathbb{E}[d_1 d_2] + \mathbb{E}[d_2^2]}{4} = \frac{v + 0 + v}{4} = \frac{v}{2} .$$
#
# The middle term is 0, because $d_1$ and $d_2$ are independent and have mean 0. For any $T$, the same steps
# give $v/T$.
#
# But we have only one data set. **Bagging** makes $T$ **bootstrap samples** from it: each sample has $N$
# rows, drawn with replacement. It learns from each sample, and takes the mean of the predictions. The samples
# have many rows in common, so the hypotheses are not independent. Now $v$ is the variance of a hypothesis
# that is learned from one bootstrap sample. Write $\mathbb{E}[d_s d_t] = \rho v$ for two different
# hypotheses, where $\rho$ is their **correlation**. The square of $d_1 + \dots + d_T$ has $T$ terms $d_t^2$,
# and $T(T - 1)$ terms $d_s d_t$. So the variance of the mean is
#
# $$\frac{T v + T (T - 1) \rho v}{T^2} = \rho v + \frac{(1 - \rho) v}{T} .$$
#
# A large $T$ removes the second term, but not the first. A random forest makes its trees less alike, to lower
# $\rho$.
#
# **For two points of the sine,** there are four equally likely bootstrap samples: rows (1, 2), (2, 1), (1, 1)
# and (2, 2). The first two give the usual line. The last two have only one point, and we fit a horizontal
# line through it. So, for a large $T$, bagging gives
#
# $$\frac{\text{line} + \text{line} + y_1 + y_2}{4} = \frac{\text{line} + \text{constant}}{2} .$$
#
# The variance falls from 1.68 to 0.65. The bias rises from 0.21 to 0.30, because a bootstrap sample has fewer
# different points than the data set. The expected error falls from 1.88 to 0.95.
#
# With more points, the bias changes much less. The next cell uses 20 noisy points of the sine. Its learner
# copies the label of the nearest training point. A full regression tree on one feature does the same.

# %%
nearest = partial(mlcore.knn, k=1, task="regression")
bagged = partial(mlcore.bagging, nearest, n_models=10)
for name, learn in [("one model", nearest), ("bagging", bagged)]:
    result = mlcore.bias_variance(learn, sine, N=20, sigma2=0.25, runs=200)
    print(f"{name}: bias {result.bias:.2f}, variance {result.variance:.2f}")

# %% [markdown]
# **Exercise 4. Explain why.** A student fits a constant to 1,000 points of the sine. The error is large, so
# the student tries bagging with 500 constants. The error stays almost the same. Why? What would help? Write
# two or three sentences between the quotation marks. Then compare them with the model answer.

# %%
practice.why_bagging_fails.check("""
...
""")

# %% [markdown]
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
drills.decomposition_drill()

# %% [markdown]
# ## Recap
#
# - The average hypothesis $\bar{g}$ is the mean of the learned hypotheses, over all data sets of size $N$.
# - The bias is the mean of $(\bar{g} - f)^2$. The variance is the mean of $(g - \bar{g})^2$.
# - The expected squared error is bias + variance + $\sigma^2$.
# - More data, regularisation and bagging lower the variance. The last two can raise the bias.
#
# **Common mistakes**
#
# - Measuring the variance around $f$. It is measured around $\bar{g}$, and does not use $f$.
# - Squaring the bias twice, or not at all. Check which definition your book uses.
# - Taking $\bar{g}$ to be the best hypothesis in $\mathcal{H}$. It is often close to the best, but it need
#   not even be in $\mathcal{H}$.
# - Saying that bias and variance belong to one hypothesis. They depend on the learner, the target, the noise
#   and $N$.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | average hypothesis | 平均假說 | The mean prediction over all data sets, at each input |
# | bias | 偏差 | The mean squared difference between the average hypothesis and the target |
# | variance | 變異數 | The mean squared deviation of a learned hypothesis from the average hypothesis |
# | irreducible error | 不可約誤差 | The variance of the noise, which no learner can remove |
# | bias–variance trade-off | 偏差與變異數的權衡 | A change that lowers one of the two often raises the other |
#
# **Credits.** The sine example and exercise 2 follow chapter 2 of Abu-Mostafa, Magdon-Ismail and Lin,
# *Learning From Data*. Bagging is Breiman's.
#
# [← 27. Your own data](27_your_own_data.ipynb) · [Contents](00_start_here.ipynb) · [29. Your own hypothesis set →](29_your_own_hypothesis_set.ipynb)
