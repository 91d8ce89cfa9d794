# %% [markdown]
# # 9. Linear regression: the best line in one step
#
# A company wants to predict a shop's sales from the number of adverts that the shop places. The answer is
# a real number, not yes or no, so this is a **regression** problem. In this lecture you find the best line
# with one formula. Then you find out how accurate that line will be on new data.
#
# By the end you will be able to:
#
# - derive the normal equations, and solve them by hand;
# - draw the fit as a projection, and calculate its expected training and test errors;
# - use regression as a classifier, and say when that fails.
#
# It builds on [the perceptron](02_perceptron.ipynb) and [error measures](08_noise_and_error.ipynb).
# You need derivatives and matrix products.

# %%
import numpy as np

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import linear_regression as explore
from widgets.explorers import linear_regression_projection as geometry
from widgets.practice import linear_regression as practice
from widgets.practice.drills import linear_regression as drills
from widgets.worked import linear_regression as worked

# %% [markdown]
# ## Four shops and a line
#
# Here are four shops. We use them through the whole lecture. The feature $x$ is the number of adverts, and
# the label $y$ is the sales, in thousands of dollars.

# %%
data = worked.four_shops()
data_table(data)

# %% [markdown]
# We predict with a line, $\hat{y} = w_0 + w_1 x$. Read $\hat{y}$ as "y hat". The weight $w_0$ is the **bias**
# (or *intercept*), and $w_1$ is the slope. With the constant feature $x_0 = 1$, the hypothesis is
# $h(\mathbf{x}) = \mathbf{w}^\top \mathbf{x}$. This is the perceptron's score, used directly as the
# prediction.
#
# The difference $y - \hat{y}$ is the **residual**. We square each residual, so that positive and negative
# residuals cannot cancel. The training error is the **mean squared error** (MSE):
#
# $$E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \sum_{n=1}^N (\mathbf{w}^\top \mathbf{x}_n - y_n)^2 .$$
#
# **An example.** The line $\mathbf{w} = (3, 0)$ predicts 3 for every shop. The residuals are $-2$, 0, $-1$ and 3,
# so $E_{\mathrm{in}} = (4 + 0 + 1 + 9)/4 = 3.5$.
#
# The left panel below shows that line and its residuals. The right panel shows the same line as one point,
# $(w_0, w_1)$. Each grey curve is a **contour**: it joins weights that have the same error. Move the sliders
# to make $E_{\mathrm{in}}$ as small as you can.

# %%
explore.line_by_hand()

# %% [markdown]
# The error has one minimum, at the centre of the contours. The contours are tilted: when you change the
# slope, the best bias changes too. So we must solve for both weights together. First we solve an easier problem.
#
# ## One weight
#
# Leave out the bias, so that $\hat{y} = wx$. Expand each square, with $(wx - y)^2 = x^2 w^2 - 2xyw + y^2$, and
# add the results:
#
# $$E_{\mathrm{in}}(w) = \frac{1}{N} \left( w^2 \sum x_n^2 - 2w \sum x_n y_n + \sum y_n^2 \right) .$$
#
# For the shops, $\sum x_n^2 = 0 + 1 + 4 + 9 = 14$, $\sum x_n y_n = 0 + 3 + 4 + 18 = 25$ and $\sum y_n^2 = 50$. So
#
# $$E_{\mathrm{in}}(w) = \frac{1}{4} (14 w^2 - 50 w + 50), \qquad \frac{dE_{\mathrm{in}}}{dw} = \frac{2}{4} (14 w - 25) .$$
#
# This is a parabola that opens upwards, so its minimum is where the derivative is 0. That gives $14w = 25$, so
# $w = 25/14 \approx 1.786$ and $E_{\mathrm{in}} \approx 1.339$. For any data, the equation is
#
# $$\left( \sum x_n^2 \right) w = \sum x_n y_n .$$
#
# **Exercise 1. One weight.** Fit $\hat{y} = wx$ to the points $(1, 2)$, $(2, 3)$ and $(3, 7)$. What is $w$? Give
# an exact fraction, or three decimal places. Replace the `...` and press **Shift+Enter**.

# %%
slope = ...
practice.one_weight.check(slope)

# %% [markdown]
# ## Two weights
#
# Now put the bias back: $E_{\mathrm{in}} = \frac{1}{N} \sum (w_0 + w_1 x_n - y_n)^2$. A **partial derivative**,
# written with $\partial$, is the derivative with respect to one weight while the other weights stay fixed. By
# the chain rule, each square gives 2 × (the bracket) × (the derivative of the bracket). The derivative of the
# bracket is 1 for $w_0$, and $x_n$ for $w_1$:
#
# $$\frac{\partial E_{\mathrm{in}}}{\partial w_0} = \frac{2}{N} \sum (w_0 + w_1 x_n - y_n), \qquad \frac{\partial E_{\mathrm{in}}}{\partial w_1} = \frac{2}{N} \sum (w_0 + w_1 x_n - y_n) x_n .$$
#
# At the minimum, both are 0. Split each sum into three sums, and move the sum with $y_n$ to the right side:
#
# $$N w_0 + \left( \sum x_n \right) w_1 = \sum y_n, \qquad \left( \sum x_n \right) w_0 + \left( \sum x_n^2 \right) w_1 = \sum x_n y_n .$$
#
# These are the **normal equations**. The shops have $N = 4$, $\sum x_n = 6$ and $\sum y_n = 12$, so
#
# $$4 w_0 + 6 w_1 = 12, \qquad 6 w_0 + 14 w_1 = 25 .$$
#
# Subtract 1.5 times the first equation from the second, to get $5 w_1 = 7$. So $w_1 = 1.4$, and then $w_0 = 0.9$.
# The best line predicts $1400$ dollars more in sales for each extra advert.
#
# **Exercise 2. Three points.** Find the best line $(w_0, w_1)$ for the points $(0, 1)$, $(1, 2)$ and $(2, 6)$.

# %%
w = [..., ...]
practice.three_points.check(w)

# %% [markdown]
# ## Any number of weights
#
# With $d$ features there are $d + 1$ equations, so we write them with matrices. The **design matrix** $X$ has one
# row for each example, starting with $x_0 = 1$. It has $N$ rows and $d + 1$ columns. The vector $\mathbf{y}$ holds
# the labels. For the shops,
#
# $$X = \begin{bmatrix} 1 & 0 \cr 1 & 1 \cr 1 & 2 \cr 1 & 3 \end{bmatrix}, \qquad \mathbf{y} = \begin{bmatrix} 1 \cr 3 \cr 2 \cr 6 \end{bmatrix}, \qquad X^\top X = \begin{bmatrix} 4 & 6 \cr 6 & 14 \end{bmatrix}, \qquad X^\top \mathbf{y} = \begin{bmatrix} 12 \cr 25 \end{bmatrix} .$$
#
# The last two hold exactly the numbers of our two equations. Three steps show why.
#
# **Step 1. Write the error with $X$.** The vector $X\mathbf{w}$ holds all $N$ predictions. The squared length of a
# vector is the sum of its squared entries. So
#
# $$E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \lVert X\mathbf{w} - \mathbf{y} \rVert^2 .$$
#
# **Step 2. Collect the partial derivatives.** As with two weights, the partial derivative for $w_j$ is
# $\frac{2}{N} \sum_n (\mathbf{w}^\top \mathbf{x}_n - y_n) x_{nj}$, where $x_{nj}$ is feature $j$ of example $n$. That
# sum is the inner product of column $j$ of $X$ with $X\mathbf{w} - \mathbf{y}$. The columns of $X$ are the rows of
# $X^\top$, so one product gives all these sums. The vector of all the partial derivatives is the
# **gradient**, written $\nabla$:
#
# $$\nabla E_{\mathrm{in}}(\mathbf{w}) = \frac{2}{N} X^\top (X\mathbf{w} - \mathbf{y}) = \frac{2}{N} \left( X^\top X \mathbf{w} - X^\top \mathbf{y} \right) .$$
#
# Compare this with $\frac{2}{4}(14w - 25)$ for one weight.
#
# **Step 3. Set the gradient to zero.** The error is **convex**: along any line in the space of weights, it never
# curves downwards. So a point with a zero gradient is a minimum. The normal equations are
#
# $$X^\top X \mathbf{w} = X^\top \mathbf{y} .$$
#
# Suppose that the columns of $X$ are **linearly independent**: no column is a weighted sum of the others. Then
# $X^\top X$ has an inverse. Multiply both sides by it:
#
# $$\mathbf{w}_{\mathrm{lin}} = (X^\top X)^{-1} X^\top \mathbf{y} = X^\dagger \mathbf{y} .$$
#
# The matrix $X^\dagger = (X^\top X)^{-1} X^\top$ ("X dagger") is the **pseudo-inverse** of $X$. This formula is the
# whole algorithm of **linear regression**, also called (*ordinary*) **least squares**.
#
# By hand, you need the inverse of a 2 by 2 matrix. The number $ad - bc$ is its **determinant**:
#
# $$\begin{bmatrix} a & b \cr c & d \end{bmatrix}^{-1} = \frac{1}{ad - bc} \begin{bmatrix} d & -b \cr -c & a \end{bmatrix} .$$
#
# Here is the full working for the shops.

# %%
worked.regression_working(data)

# %% [markdown]
# The residuals add up to 0. That is what $\partial E_{\mathrm{in}} / \partial w_0 = 0$ says, so you can use it to
# check your arithmetic whenever the model has a bias.
#
# If a column is repeated, or if $N \lt d + 1$, the columns are not independent. Then $X^\top X$ has no inverse, and
# many weight vectors have the same lowest error. The pseudo-inverse has a more general definition that still
# works, and $X^\dagger \mathbf{y}$ is the shortest of those vectors. In numpy it is `np.linalg.pinv`.
#
# In our code, `Z` is the design matrix, and `with_bias` adds its column of ones. `factored_pseudo_inverse` gives the
# pseudo-inverse, and `@` is the matrix product. `numbers`, `targets` and `system` check
# the data. `Linear` is the final hypothesis $g$, and `Columns` remembers the names of its features.

# %%
show_source(mlcore.linear_regression, mlcore.least_squares)

# %%
g = mlcore.linear_regression(data.X, data.y)
print("weights:", g.w.round(3), " prediction for 4 adverts:", g([4]).round(3))

twice = np.column_stack([data.X, data.X])
print("with the column repeated:", mlcore.linear_regression(twice, data.y).w.round(3))

# %% [markdown]
# With the column repeated, any two slopes that add up to 1.4 give the same predictions. The shortest choice is 0.7
# and 0.7.
#
# **Exercise 3. Write least squares.** Here `X` has no column of ones yet. It has one or more columns, and
# more rows than there are weights. Return the weights, with the bias first.
# `np.ones(n)` makes $n$ ones, `np.column_stack([a, B])` joins columns side by side, and `A @ b` is a
# matrix product.


# %%
def my_regression(X, y):
    Z = ...
    return ...


practice.write_regression.check(my_regression)

# %% [markdown]
# ## The fit is a projection
#
# Until now, each shop was a point in the picture. In this section each shop is an *axis*, and a whole column of the
# table is one vector.
#
# **Two shops and one weight.** Keep only shops 2 and 3, and the model $\hat{y} = wx$. The column of adverts is
# $(1, 2)$, and the column of sales is $\mathbf{y} = (3, 2)$. The two predictions are the vector $w \cdot (1, 2)$. As $w$
# changes, this vector moves along a line. The left panel shows the usual picture, and the right panel shows the
# vectors. Move $w$ until the residual vector is as short as possible.

# %%
geometry.project_on_a_line()

# %% [markdown]
# The squared length of the residual vector is $N E_{\mathrm{in}}$. It is smallest at $w = 1.4$, where the residual
# vector $(1.6, -0.8)$ is perpendicular to the line: its inner product with $(1, 2)$ is $1.6 - 1.6 = 0$. The nearest
# point of the line, $\hat{\mathbf{y}} = (1.4, 2.8)$, is the **projection** of $\mathbf{y}$ onto the line.
#
# **Four shops and two weights.** Now the vectors have four entries. The predictions are
#
# $$X\mathbf{w} = w_0 \cdot (1, 1, 1, 1) + w_1 \cdot (0, 1, 2, 3) .$$
#
# All such vectors form a plane, called the **column space** (or *span*) of $X$. No line passes through all four shops,
# so $\mathbf{y} = (1, 3, 2, 6)$ is not in this plane. A plane and one more point need only three dimensions, so we can
# draw them. Use the sliders to move $X\mathbf{w}$ in the plane, and then press **Least squares**.

# %%
geometry.project_on_a_plane()

# %% [markdown]
# The nearest point of the plane is directly below $\mathbf{y}$. There, the residual vector is perpendicular to both
# columns. The normal equations say the same, because we can write them as $X^\top (\mathbf{y} - X\mathbf{w}) = \mathbf{0}$.
# (*Normal* is another word for perpendicular.)
#
# To get a formula for the projection, put $\mathbf{w}_{\mathrm{lin}} = X^\dagger \mathbf{y}$ into $X\mathbf{w}$:
#
# $$\hat{\mathbf{y}} = X X^\dagger \mathbf{y} = H \mathbf{y}, \qquad \mathbf{y} - \hat{\mathbf{y}} = (I - H) \mathbf{y} .$$
#
# Here $I$ is the identity matrix. $H = X X^\dagger$ is the **hat matrix**, because it turns $\mathbf{y}$ into
# $\hat{\mathbf{y}}$. (It is not the hypothesis set $\mathcal{H}$.) This is $H$ for the shops:

# %%
H = mlcore.hat_matrix(mlcore.with_bias(data.X))
print(H.round(3))
print("H y =", (H @ data.y).round(3))

# %% [markdown]
# Row 1 says that the prediction for shop 1 is $0.7 \times 1 + 0.4 \times 3 + 0.1 \times 2 - 0.2 \times 6 = 0.9$. Every hat
# matrix has these properties.
#
# - $H$ depends only on the inputs, and it is symmetric: $H^\top = H$.
# - $H^2 = H$. The vector $\hat{\mathbf{y}}$ is already in the column space, so a second projection does not move it.
# - Its **trace**, the sum of its diagonal, is the dimension of the column space. That is $d + 1$ when the columns are
#   independent. Here it is $0.7 + 0.3 + 0.3 + 0.7 = 2$.
#
# **Exercise 4. Explain why.** The company adds a second feature, which is a random number for each shop, and fits
# again. Use the projection to explain why $E_{\mathrm{in}}$ cannot rise. Does that make the new model better? Write
# two or three sentences, then compare them with the model answer.

# %%
practice.why_another_feature.check("""
...
""")

# %% [markdown]
# ## Training error and test error
#
# Our line has $E_{\mathrm{in}} = 1.05$. What error should the company expect next month? Assume that the target is
# linear, with weights $\mathbf{w}_f$, and that independent noise with mean 0 and variance $\sigma^2$ is added to each
# label. Write $\boldsymbol{\varepsilon}$ for the vector of the $N$ noise values, so that
# $\mathbf{y} = X\mathbf{w}_f + \boldsymbol{\varepsilon}$.
#
# **Step 1. Only noise is left in the residual.** The vector $X\mathbf{w}_f$ is in the column space, so $H$ does not
# change it. So $\hat{\mathbf{y}} = X\mathbf{w}_f + H\boldsymbol{\varepsilon}$, and
# $\mathbf{y} - \hat{\mathbf{y}} = \boldsymbol{\varepsilon} - H\boldsymbol{\varepsilon}$.
#
# **Step 2. Count the directions.** For the shops, choose four perpendicular directions: two in the plane, and two
# perpendicular to it. On average, each direction adds $\sigma^2$ to the squared length of the noise. The fit copies the
# noise in the first two directions. The other two stay in the residual, so $E_{\mathrm{in}}$ is $2\sigma^2/4$ on average.
# In general, the fit copies $d + 1$ of the $N$ directions. With $\mathbb{E}$ for the average over data sets,
#
# $$\mathbb{E}[E_{\mathrm{in}}] = \frac{(N - d - 1) \sigma^2}{N} = \sigma^2 \left( 1 - \frac{d+1}{N} \right) .$$
#
# **Step 3. Test with new noise.** Next month the shops place the same adverts, and the noise is new. The squared
# residuals now contain all the new noise, $N\sigma^2$, and also the old noise that the fit copied, $(d + 1)\sigma^2$.
# Add these and divide by $N$:
#
# $$\mathbb{E}[E_{\mathrm{out}}] \approx \sigma^2 \left( 1 + \frac{d+1}{N} \right) .$$
#
# This is exact for the same inputs. For new inputs it is an approximation that needs a large $N$.
#
# **For the shops,** $(d + 1)/N = 1/2$. From $1.05 \approx \sigma^2/2$ we estimate $\sigma^2 \approx 2.1$. So we estimate
# next month's error as $2.1 \times 1.5 = 3.15$, which is three times the training error.
#
# <details><summary>Optional: the two averages in detail</summary>
#
# For any fixed matrix $A$, the mean of $\boldsymbol{\varepsilon}^\top A \boldsymbol{\varepsilon}$ is
# $\sigma^2 \mathrm{trace}(A)$, because products of different noise terms average to zero. Now
# $(I - H)^\top (I - H) = I - H$, which has trace $N - (d + 1)$. Divide by $N$ for the first formula.
#
# With new noise $\boldsymbol{\varepsilon}'$, the residual is $\boldsymbol{\varepsilon}' - H\boldsymbol{\varepsilon}$.
# Its two parts are independent, so their mean squared lengths add: $N\sigma^2 + (d + 1)\sigma^2$.
#
# For new Gaussian inputs and $N \gt d + 2$, the exact factor is $(1 + 1/N)(N - 2)/(N - d - 2)$. With
# $d = 5$ and $N = 20$ that is 1.45, where the simple formula gives 1.3.
#
# </details>
#
# **Exercise 5. The training error.** A linear target has 4 features and noise of variance 2. What
# $E_{\mathrm{in}}$ do you expect from 20 points?

# %%
e_in = ...
practice.expected_e_in.check(e_in)

# %% [markdown]
# A plot of the expected error against $N$ is a **learning curve**. The next figure shows three: the two formulas above,
# and the exact error on new inputs that have a Gaussian (normal) distribution. The marks come from experiments.

# %%
explore.learning_curves(predict="regression-training-error")

# %% [markdown]
# The gap between the two formulas is $2\sigma^2 (d + 1)/N$. So twice as many weights need twice as many examples for the
# same gap. No hypothesis can have $E_{\mathrm{out}}$ below $\sigma^2$.
#
# ## Regression as a classifier
#
# Now the company asks only whether a shop's sales are at least 3. The labels become $-1, +1, -1, +1$.
# These are numbers too, so we can run linear regression on them, and predict the sign of the score
# $s = \mathbf{w}^\top \mathbf{x}$. The normal equations give $\mathbf{w} = (-0.6, 0.4)$.
#
# | Shop | Label $y$ | Score $s$ | 0/1 error | Squared error $(s - y)^2$ |
# |---|---|---|---|---|
# | 1 | −1 | −0.6 | 0 | 0.16 |
# | 2 | +1 | −0.2 | 1 | 1.44 |
# | 3 | −1 | 0.2 | 1 | 1.44 |
# | 4 | +1 | 0.6 | 0 | 0.16 |
#
# If the sign is wrong, then $s$ is at least 1 away from $y$, so the squared error is at least 1. If the sign is right,
# the 0/1 error is 0. In both cases,
#
# $$\mathrm{err}_{0/1} \le (s - y)^2 .$$
#
# The squared error is an upper bound on the 0/1 error. So a small squared error guarantees few mistakes, and it is much
# easier to minimise. But the weights with the least squared error need not make the fewest mistakes. Here they make two,
# and the rule "$+1$ if $x \gt 0.5$" makes only one.
#
# The left panel below shows regression on 80 linearly separable points. The slider moves twelve of them away from the
# boundary. The right panel runs the pocket algorithm twice: from $\mathbf{w} = \mathbf{0}$, and from $\mathbf{w}_{\mathrm{lin}}$.

# %%
explore.regression_as_classifier(predict="regression-far-points")

# %% [markdown]
# A common method is to start the pocket algorithm from $\mathbf{w}_{\mathrm{lin}}$. The result can never have more training
# mistakes than regression has. The run from zero starts with more mistakes, but it sometimes ends with fewer.
#
# ## Optional: leverage
#
# The diagonal entry $H_{nn}$ is the **leverage** of example $n$: if its label rises by 1, its prediction rises by $H_{nn}$.
# Shops 1 and 4 have the largest leverage, because their inputs are furthest from the mean. The figure
# has six other points. Drag point 3 down, and then drag point 6 down. The right panel shows $H$.

# %%
explore.drag_the_points()

# %% [markdown]
# Moving a point straight up or down does not change $H$. Point 6 has the largest leverage, so the line follows it. If its
# label is an **outlier** (a value far from the pattern of the others), the line changes a lot and the residual stays small.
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
drills.normal_equations_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how
# the table was read: check it before you trust the working. After each change, run this cell and the
# cells below it again.
#
# The last column is the target. A row with `?` as its target is a query, and is not used for training.
# The target must be a number. The working takes up to 20 features, and the picture takes one.

# %%
mine = own_table("""
hours, mark
1, 52
2, 58
4, 61
5, 75
8, 84
6, ?
""")
worked.regression_working(mine)

# %%
explore.regression_on(mine)

# %% [markdown]
# ## Recap
#
# - Linear regression minimises the mean squared error in one step: $\mathbf{w}_{\mathrm{lin}} = X^\dagger \mathbf{y}$.
# - Its predictions are the projection of $\mathbf{y}$ onto the column space of $X$.
# - The fit copies part of the noise. That lowers $E_{\mathrm{in}}$, and raises $E_{\mathrm{out}}$ by about the same amount.
# - For labels of $\pm 1$, the squared error is an upper bound on the 0/1 error.
#
# **Common mistakes**
#
# - Leaving out the column of ones, or counting $d$ weights instead of $d + 1$.
# - Using $(\sum x_n)^2$ in place of $\sum x_n^2$.
# - Writing $(X^\top X)^{-1}$ when the columns are not independent.
# - Expecting $\sigma^2 (1 - (d+1)/N)$ to be exact for one data set. It is an average, for a linear target.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | linear regression | 線性迴歸 | Predicting a number by a weighted sum |
# | residual | 殘差 | The label minus the prediction |
# | mean squared error (MSE) | 均方誤差 | The mean of the squared residuals |
# | gradient | 梯度 | The vector of all the partial derivatives |
# | normal equations | 正規方程式 | The conditions for the least squared error |
# | pseudo-inverse | 虛擬反矩陣 | The matrix that turns labels into the best weights |
# | projection | 投影 | The nearest point of a line, a plane or another subspace |
# | hat matrix | 帽子矩陣 | The matrix that turns labels into predictions |
# | learning curve | 學習曲線 | Expected error against the number of examples |
#
# **Credits.** The lecture follows lecture 9 of Hsuan-Tien Lin's *Machine Learning Foundations*. Least
# squares is due to Legendre and Gauss, and the pseudo-inverse to Moore and Penrose.
#
# [← 8. Noise and error](08_noise_and_error.ipynb) · [Contents](00_start_here.ipynb) · [10. Logistic regression →](10_logistic_regression.ipynb)
