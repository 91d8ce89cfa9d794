# %% [markdown]
# # 14. Regularisation: a penalty on large weights
#
# In lecture 13 we fitted polynomials to the noisy readings of a sensor. A low degree underfitted, and a high
# degree overfitted. In this lecture we keep the high degree, and add a penalty for large weights. One number,
# $\lambda$, then controls how closely the fit follows the readings.
#
# By the end you will be able to:
#
# - derive ridge regression, and solve a small ridge problem by hand;
# - show that a penalty on the weights is equivalent to a constraint on them;
# - compare ridge regression with the lasso, and say how noise changes the best $\lambda$.
#
# It builds on [linear regression](09_linear_regression.ipynb) and [overfitting](13_overfitting.ipynb). You
# need derivatives, and the gradient from lecture 9.

# %%
import numpy as np

import mlcore
from widgets import show_source
from widgets.explorers import regularization as explore
from widgets.explorers import regularization_choice as choice
from widgets.practice import regularization as practice
from widgets.practice.drills import regularization as drills
from widgets.worked import regularization as worked

# %% [markdown]
# ## An unstable line
#
# The sensor reads $y = 1$ at $x = 1$, and $y = 1.4$ at $x = 1.1$. We fit a line $w_0 + w_1 x$. On the next
# day, noise changes the second reading to $0.8$, and we fit again. The first two rows of the table show these
# two fits, which have no penalty ($\lambda = 0$).

# %%
worked.nervous_line()

# %% [markdown]
# One reading changed by $0.6$, and the prediction at $x = 2$ changed by 6. To fit a small difference between
# the readings, least squares used large weights with opposite signs.
#
# The last two rows use the method of this lecture, which penalises large weights. The line no longer passes
# through the points, but its prediction changes only about a tenth as much. Restricting a fit in order to
# lower $E_{\mathrm{out}}$ is called **regularisation**.
#
# ## A penalty on one weight
#
# For the calculations by hand, we use three readings $(x, y)$: $(0, 1)$, $(1, 2)$ and $(2, 4)$. Start with a
# model that has one weight, $h(x) = wx$. We add a **penalty** to the training error. The sum is called the
# **augmented error**:
#
# $$E_{\mathrm{aug}}(w) = \underbrace{\frac{1}{N} \sum_n (w x_n - y_n)^2}_{E_{\mathrm{in}}} + \underbrace{\frac{\lambda}{N} w^2}_{\text{penalty}} .$$
#
# The number $\lambda \ge 0$ ("lambda") is the **regularisation parameter**. We choose it before training, so
# it is a **hyperparameter**. To find the best $w$, set the derivative to 0:
#
# $$\frac{2}{N} \sum_n (w x_n - y_n) x_n + \frac{2 \lambda}{N} w = 0 .$$
#
# Divide by $2/N$, and collect the terms with $w$. This gives $w (\sum x_n^2 + \lambda) = \sum x_n y_n$, so
#
# $$w = \frac{\sum x_n y_n}{\sum x_n^2 + \lambda} .$$
#
# With $\lambda = 0$ this is the least-squares weight, which we call $w_{\mathrm{lin}}$. The table works out
# our readings with $\lambda = 3$.

# %%
data = worked.three_rows()
worked.one_weight_working(data, lam=3)

# %% [markdown]
# The penalty moved the weight from 2 to 1.25. A larger $\lambda$ moves it closer to 0, but never exactly to
# 0.
#
# ## Ridge regression
#
# Now take any number of weights, $h(x) = \mathbf{w}^\top \mathbf{z}$. For a line, $\mathbf{z} = (1, x)$. The
# matrix $Z$ has one row $\mathbf{z}_n$ for each reading. We replace $w^2$ by the sum of the squared weights,
# $\mathbf{w}^\top \mathbf{w}$, which is called the **regulariser**:
#
# $$E_{\mathrm{aug}}(\mathbf{w}) = \frac{1}{N} \lVert Z \mathbf{w} - \mathbf{y} \rVert^2 + \frac{\lambda}{N} \mathbf{w}^\top \mathbf{w} .$$
#
# 1. The gradient of $E_{\mathrm{in}}$ is $\frac{2}{N} (Z^\top Z \mathbf{w} - Z^\top \mathbf{y})$, from
#    lecture 9.
# 2. The gradient of $\mathbf{w}^\top \mathbf{w} = w_0^2 + w_1^2 + \dots$ is
#    $(2 w_0, 2 w_1, \dots) = 2 \mathbf{w}$.
# 3. $E_{\mathrm{aug}}$ is convex, so its minimum is where its gradient is zero:
#    $\frac{2}{N} (Z^\top Z \mathbf{w} - Z^\top \mathbf{y}) + \frac{2 \lambda}{N} \mathbf{w} = \mathbf{0}$.
# 4. Divide by $2/N$, and write $\lambda \mathbf{w}$ as $\lambda I \mathbf{w}$, where $I$ is the identity
#    matrix. This gives $(Z^\top Z + \lambda I) \mathbf{w} = Z^\top \mathbf{y}$.
#
# The solution is the regularised weight vector:
#
# $$\mathbf{w}_{\mathrm{reg}} = (Z^\top Z + \lambda I)^{-1} Z^\top \mathbf{y} .$$
#
# This is **ridge regression** (also called *L2 regularisation* or *weight decay*). For $\lambda > 0$ the
# inverse always exists, even with more weights than readings. We penalise the bias $w_0$ with the other
# weights. Many libraries do not penalise it.
#
# **For our three readings,** and the line $w_0 + w_1 x$,
#
# $$Z^\top Z = \begin{pmatrix} N & \sum x_n \cr \sum x_n & \sum x_n^2 \end{pmatrix} = \begin{pmatrix} 3 & 3 \cr 3 & 5 \end{pmatrix}, \qquad Z^\top \mathbf{y} = \begin{pmatrix} \sum y_n \cr \sum x_n y_n \end{pmatrix} = \begin{pmatrix} 7 \cr 10 \end{pmatrix} .$$
#
# Add $\lambda$ to the two diagonal entries, and solve the two equations.

# %%
worked.two_weight_working(data, lams=[0, 0.2, 1, 3])

# %% [markdown]
# As $\lambda$ rises, $\mathbf{w}^\top \mathbf{w}$ falls and $E_{\mathrm{in}}$ rises. A single weight does not
# always fall: $w_0$ rises at first.
#
# **Exercise 1. Two weights.** Fit $w_0 + w_1 x$ to the points $(-1, 1)$, $(0, 3)$ and $(1, 8)$ by ridge
# regression with $\lambda = 3$. Give exact fractions, or three decimal places.

# %%
w = [..., ...]
practice.two_weights.check(w)

# %% [markdown]
# The library finds the same weights in another way, which has smaller rounding errors. Imagine an extra
# example with label 0, whose features are all 0 except for $\sqrt{\lambda}$ in position $q$. Its squared
# error is $(\sqrt{\lambda} w_q - 0)^2 = \lambda w_q^2$, which is exactly the penalty on $w_q$ in
# $N E_{\mathrm{aug}}$. So ridge regression is least squares with one such **virtual example** for each
# weight.
#
# In the code, `lam` holds $\lambda$ once for each weight. `add_examples_labelled_zero` puts the new rows
# under `Z`, and zeros under `y`. `least_squares` is the solver of lecture 9.

# %%
show_source(mlcore.linear.regularization.solve_ridge)

# %% [markdown]
# `mlcore.ridge` adds the column of ones, solves the problem, and returns $g$.

# %%
g = mlcore.ridge(data.X, data.y, lam=1)
print("weights:", g.w.round(3), " prediction at x = 3:", g([3]).round(3))

# %% [markdown]
# We can also penalise some weights more than others. Give weight $q$ a factor $\gamma_q \ge 0$, and use the
# regulariser $\sum_q \gamma_q w_q^2$. Entry $q$ of its gradient is $2 \gamma_q w_q$. So in step 4, $I$
# becomes the diagonal matrix $\Gamma$ that has the factors on its diagonal. For example, $\gamma_0 = 0$
# removes the penalty on the bias.
#
# **Exercise 2. Write weighted ridge.** Minimise $E_{\mathrm{in}} + \frac{\lambda}{N} \sum_q \gamma_q w_q^2$,
# by solving $A \mathbf{w} = \mathbf{b}$. `Z` already has its column of ones, and `gamma` holds one factor
# $\gamma$ for each weight. In numpy, `Z.T` is the transpose, and `np.diag(v)` is the diagonal matrix of a
# vector.


# %%
def my_ridge(Z, y, lam, gamma):
    A = ...
    b = ...
    return np.linalg.solve(A, b)


practice.write_ridge.check(my_ridge)

# %% [markdown]
# ## A penalty is equivalent to a constraint
#
# There is a second way to keep the weights small. Choose an upper bound $C$, and allow only the weights that
# satisfy this **constraint**:
#
# $$\text{minimise } E_{\mathrm{in}}(\mathbf{w}) \quad \text{subject to} \quad \mathbf{w}^\top \mathbf{w} \le C .$$
#
# The allowed hypotheses form a set $\mathcal{H}(C)$. A smaller $C$ gives a smaller set, and so a simpler
# model.
#
# **With one weight,** our readings gave $w_{\mathrm{lin}} = 10/5 = 2$. There are two cases.
#
# - If $C \ge 4$, then $w_{\mathrm{lin}}$ is allowed, and the constraint changes nothing. This matches
#   $\lambda = 0$.
# - If $C < 4$, the best allowed weight is the one nearest to 2, which is $\sqrt{C}$. We say that the
#   constraint is **active** (or *binding*). For $C = 1$ the weight is 1. Ridge regression gives the same
#   weight when $10/(5 + \lambda) = 1$, so $\lambda = 5$.
#
# **Exercise 3. From $C$ to $\lambda$.** Fit $h(x) = wx$ to $(1, 6)$ and $(3, 8)$, subject to $w^2 \le 4$.
# Which $\lambda$ gives the same answer?

# %%
lam = ...
practice.price_of_a_budget.check(lam)

# %% [markdown]
# **With two weights,** the allowed weights form a disc of radius $\sqrt{C}$. It is green in the left panel
# below. Each ellipse is a **contour**: it joins weights with the same $E_{\mathrm{in}}$. The error is lowest
# at the star, $\mathbf{w}_{\mathrm{lin}}$, and a larger ellipse has a larger error. The right panel shows the
# best allowed weights for each $C$. Move $C$, and keep the regulariser at L2 for now.

# %%
explore.budget()

# %% [markdown]
# When the constraint is active, the best point is on the circle, where an ellipse just touches the disc. To
# turn this into an equation, we compare two gradients. The next figure fixes $C = 1$, and lets you move
# $\mathbf{w}$ along the circle.
#
# - The **blue arrow** is $-\nabla E_{\mathrm{in}}$. It points in the direction in which $E_{\mathrm{in}}$
#   falls fastest.
# - The **green arrow** is $\nabla (\mathbf{w}^\top \mathbf{w}) = 2 \mathbf{w}$. It is perpendicular to the
#   circle, and points out of the disc.
# - The **orange arrow** is the component of the blue arrow along the circle.
#
# Move $\mathbf{w}$ in the direction of the orange arrow, until that arrow disappears. The right panel shows
# $E_{\mathrm{in}}$ at each angle.

# %%
explore.two_gradients()

# %% [markdown]
# **Step 1. At the best point, the blue and green arrows are parallel.** Suppose that the orange arrow is not
# zero. Then a small move in its direction stays on the circle, and lowers $E_{\mathrm{in}}$. So that point
# was not the best. At the best point, the blue arrow has no component along the circle. It cannot point into
# the disc, because a move into the disc would then be allowed and better. So it has the direction of the
# green arrow.
#
# **Step 2. So one arrow is a multiple of the other.** In the figure, the best point is $(0.56, 0.83)$. There
# the blue arrow has length 3.37, and the green arrow has length 2. The ratio of the lengths is $3.37/2$, or
# about 1.68. In general, call this ratio $\mu$. It is the **Lagrange multiplier**:
#
# $$-\nabla E_{\mathrm{in}}(\mathbf{w}) = \mu \cdot 2 \mathbf{w}, \qquad \mu \ge 0 .$$
#
# **Step 3. This is the equation of ridge regression.** Define $\lambda = N \mu$, and move both terms to one
# side:
#
# $$\nabla E_{\mathrm{in}}(\mathbf{w}) + \frac{2 \lambda}{N} \mathbf{w} = \mathbf{0} .$$
#
# The left side is the gradient of $E_{\mathrm{aug}}$. So the best allowed point is the ridge solution for
# this $\lambda$. For our readings, $C = 1$ matches $\lambda = 3 \mu \approx 5.05$.
#
# While the constraint is active, a smaller $C$ matches a larger $\lambda$. Every
# $C \ge \lVert \mathbf{w}_{\mathrm{lin}} \rVert^2$ matches $\lambda = 0$. In practice we choose $\lambda$,
# because a problem without a constraint is easier to solve.
#
# This also explains why regularisation works. The algorithm returns a member of $\mathcal{H}(C)$, which is a
# simpler model than the whole set. As in [lecture 7](07_vc_dimension.ipynb), a simpler model usually has a
# smaller difference between $E_{\mathrm{out}}$ and $E_{\mathrm{in}}$. (The VC bound itself does not show
# this, because making $\mathbf{w}$ shorter changes no sign. There are other bounds, for regression, that are
# smaller for a smaller $C$.)
#
# <details><summary>Optional: a lower degree is also a constraint</summary>
#
# A polynomial of degree 10 has eleven weights. Each of these sets restricts them in a different way.
#
# | Set | Constraint | How to find the best member |
# |---|---|---|
# | $\mathcal{H}_{10}$ | none | least squares |
# | $\mathcal{H}_2$ | $w_3 = w_4 = \dots = w_{10} = 0$ | least squares |
# | $\mathcal{H}_2'$ | at least 8 of the weights are 0 | try every subset of the weights |
# | $\mathcal{H}(C)$ | $\sum_q w_q^2 \le C$ | ridge regression |
#
# We have $\mathcal{H}_2 \subset \mathcal{H}_2' \subset \mathcal{H}_{10}$. Searching a set like
# $\mathcal{H}_2'$ is NP-hard: no known algorithm is quick when there are many weights. $\mathcal{H}(C)$
# limits the size of the weights instead of their number, and is easy to search.
#
# </details>
#
# ## Degree 10, on 15 readings
#
# We return to the fit of lecture 13: degree 10, on 15 noisy readings. The features are the Legendre
# polynomials, $\mathbf{z} = (1, L_1(x), \dots, L_{10}(x))$. The left panel shows the fit, and the middle
# panel shows its eleven weights. The right panel shows both errors for each $\lambda$. Start at
# $\lambda = 0$, and move the slider one step at a time.

# %%
explore.brakes()

# %% [markdown]
# Even $\lambda = 0.01$ usually removes most of $E_{\mathrm{out}}$, and it raises $E_{\mathrm{in}}$ very
# little. A very large $\lambda$ moves the whole curve towards 0, so the fit underfits. The best $\lambda$ is
# between these two.
#
# **The choice of features now matters.** Set *features* to *plain*, which means the powers
# $1, x, \dots, x^{10}$. At $\lambda = 0$ the curve is the same, because both kinds of feature give the same
# set of polynomials. With a penalty, the curves differ. On $[-1, 1]$, a high power such as $x^{10}$ is very
# small almost everywhere. It needs a large weight to have any effect, so the penalty almost removes it.
#
# The Legendre polynomials are orthogonal over the whole interval $[-1, 1]$. So there, a curve of moderate
# size has weights of moderate size. But they are not orthogonal over the 15 inputs of one sample. Large
# weights can still cancel at those inputs, and give very large values elsewhere. That is what happens at
# $\lambda = 0$, where the caption reports the largest weight. The penalty prevents it.
#
# On average, the Legendre features reach a lower $E_{\mathrm{out}}$ here than the plain powers. One reason is
# that our targets are made from Legendre weights of similar size, which suits this penalty.
#
# **Scale the features before you regularise.** Suppose that a length in metres has the weight 2. In
# millimetres, the same prediction needs the weight 0.002. The penalty on that weight falls from
# $4 \lambda / N$ to $0.000004 \lambda / N$, although only the unit has changed. So first bring all features
# to a similar scale. For example, subtract each feature's mean, and divide by its standard deviation. Compute
# both numbers from the training data only.
#
# ## The lasso
#
# Ridge regression uses the **L2 regulariser**, $\sum_q w_q^2$. (This name is not related to the Legendre
# polynomial $L_2$.) The **lasso** uses the **L1 regulariser**, $\sum_q \lvert w_q \rvert$. Its solutions are
# often **sparse**: many weights are exactly 0. This is useful when only a few features matter.
#
# **One weight shows why.** We minimise $N E_{\mathrm{aug}} = \sum (w x_n - y_n)^2 + \lambda \lvert w \rvert$.
# For $w > 0$ we have $\lvert w \rvert = w$, so the derivative is $2 w \sum x_n^2 - 2 \sum x_n y_n + \lambda$.
# Set it to 0:
#
# $$w = \frac{\sum x_n y_n - \lambda/2}{\sum x_n^2} .$$
#
# For our readings this is $(10 - \lambda/2)/5$, which is positive only for $\lambda < 20$. For
# $\lambda \ge 20$, the derivative is positive for every $w > 0$. A negative $w$ raises both the error and the
# penalty. So the minimum is exactly at $w = 0$. In general, move $\sum x_n y_n$ towards 0 by $\lambda/2$,
# whatever its sign, and stop if it reaches 0. Then divide by $\sum x_n^2$.
#
# | $\lambda$ | 0 | 5 | 20 | 45 |
# |---|---|---|---|---|
# | Ridge, $10/(5 + \lambda)$ | 2 | 1 | 0.4 | 0.2 |
# | Lasso | 2 | 1.5 | 0 | 0 |
#
# Go back to the figure with the ellipses and the slider $C$, and choose **L1 (lasso)**. The constraint is now
# $\lvert w_0 \rvert + \lvert w_1 \rvert \le C$, so the allowed region is a square with its corners on the
# axes. The ellipse often touches it at a corner, where one weight is 0. Then choose L1 in the figure of
# degree 10. More weights become 0 as $\lambda$ grows.
#
# Both regularisers are convex. But $\lvert w \rvert$ has no derivative at 0, so with several weights there is
# no formula for the solution. `mlcore.lasso` finds it by iteration.
#
# ## How large should λ be?
#
# We take 30 readings, and fit a polynomial of degree 15 with Legendre features. Each curve shows the mean
# $E_{\mathrm{out}}$ against $\lambda$, and a dot marks its minimum. The left panel has three levels of
# stochastic noise, $\sigma^2$. The right panel has no stochastic noise, and three degrees $Q_f$ for the
# target.

# %%
choice.best_lambda(predict="lambda-complex-target")

# %% [markdown]
# Now look at the shape of one curve with noise. It is steep to the left of its minimum, and it rises slowly
# to the right. So a $\lambda$ that is much too small is worse than one that is a little too large.
#
# We could draw these curves only because we know the target. In a real problem, try several values, such as
# 0.001, 0.01, 0.1, 1 and 10. [Lecture 15](15_validation.ipynb) shows how to choose among them. [Lecture
# 28](28_bias_and_variance.ipynb) explains the effect of $\lambda$ by bias and variance.
#
# **Exercise 4. Explain why.** A student fits ridge regression with $\lambda = 0$, $0.1$ and $10$, and keeps
# the fit with the lowest $E_{\mathrm{in}}$. Which $\lambda$ is chosen, and why is this a bad method? Write
# two or three sentences between the quotation marks. Then compare them with the model answer.

# %%
practice.why_not_training_error.check("""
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
drills.ridge_drill()

# %% [markdown]
# ## Optional: a regulariser for a symmetric target
#
# A regulariser can express what you believe about the target. This figure penalises only the part of the fit
# that is not symmetric.
#
# <details><summary>Optional: how it works, and what to try</summary>
#
# Suppose that you believe $f(-x) = f(x)$. The Legendre polynomials of even degree have this symmetry, and
# those of odd degree do not. So use weighted ridge regression, with $\gamma_q = 1$ for odd $q$, and
# $\gamma_q = 0$ for even $q$.
#
# The left panel shows one fit. The right panel shows the median $E_{\mathrm{out}}$ of many data sets, for
# each $\lambda$. At the start, the target is symmetric. Then a very large $\lambda$ does no harm, and each
# reading gives information about both sides of the curve.
#
# Press **False belief** to give the target a large odd part. Now a large $\lambda$ raises the error. A small
# $\lambda$ limits the harm of a badly chosen regulariser.
#
# </details>

# %%
choice.symmetry()

# %% [markdown]
# ## Recap
#
# - Ridge regression minimises $E_{\mathrm{in}} + \frac{\lambda}{N} \mathbf{w}^\top \mathbf{w}$. Its solution
#   is $(Z^\top Z + \lambda I)^{-1} Z^\top \mathbf{y}$.
# - This penalty is equivalent to a constraint $\mathbf{w}^\top \mathbf{w} \le C$.
# - A $\lambda$ that is too small overfits, and one that is too large underfits. More noise, of either kind,
#   needs a larger $\lambda$.
# - The lasso penalises $\sum_q \lvert w_q \rvert$, and can set weights to exactly 0.
#
# **Common mistakes**
#
# - Adding $\lambda/N$ or $N\lambda$ to the diagonal. With our $E_{\mathrm{aug}}$, add $\lambda$. Check each
#   book's definition.
# - Regularising features that have very different scales.
# - Saying that ridge regression sets weights to 0, or that L1 is not convex.
# - Saying that each $C$ has its own $\lambda$. That is true only while the constraint is active.
# - Reporting $E_{\mathrm{aug}}$ as the error. The penalty is only for training.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | regularisation | 正則化（正規化） | Restricting a fit so that it overfits less |
# | regulariser | 正則化項 | The measure of complexity that is penalised |
# | augmented error | 擴增誤差 | The training error plus the penalty |
# | Lagrange multiplier | 拉格朗日乘數 | The ratio between the two gradients, at the best point that a constraint allows |
# | ridge regression | 脊迴歸 | Least squares with the L2 regulariser |
# | lasso | Lasso 迴歸 | Least squares with the L1 regulariser |
# | sparsity | 稀疏性 | Having many weights that are exactly 0 |
#
# **Credits.** The lecture follows lecture 14 of Hsuan-Tien Lin's *Machine Learning Foundations*, and the
# noise experiment is from Abu-Mostafa, Magdon-Ismail and Lin, *Learning From Data*. Ridge is Hoerl and
# Kennard's, and the lasso Tibshirani's.
#
# [← 13. Overfitting](13_overfitting.ipynb) · [Contents](00_start_here.ipynb) · [15. Validation →](15_validation.ipynb)
