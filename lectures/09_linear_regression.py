# %% [markdown]
# # 9. Linear regression: the best line in one step
#
# A perceptron says whether to give credit. Now the bank asks *how much*. The answer is a real
# number, and this time the best weights come from a formula, with no search at all.
#
# By the end you will be able to:
#
# - derive the normal equations, and solve them by hand;
# - read the fit as a projection, and predict its training and test errors;
# - use regression as a classifier, and say when that goes wrong.
#
# It builds on [the perceptron](02_perceptron.ipynb) and [error measures](08_noise_and_error.ipynb),
# and needs matrix products.

# %%
import numpy as np

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import linear_regression as explore
from widgets.practice import linear_regression as practice
from widgets.practice.drills import linear_regression as drills
from widgets.worked import linear_regression as worked

# %% [markdown]
# ## Four shops and a line
#
# Four shops placed different numbers of adverts, and recorded their sales. No line passes through
# all four points. Guess: does the best line pass through any of them?

# %%
data = worked.four_shops()
data_table(data)

# %% [markdown]
# We keep the perceptron's score, with its constant $x_0 = 1$, and drop the sign. The prediction is
# $\hat{y} = h(\mathbf{x}) = \mathbf{w}^\top \mathbf{x}$. The miss $y - \hat{y}$ is the **residual**,
# and we charge its square, so that misses above and below cannot cancel:
#
# $$E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \sum_{n=1}^N (\mathbf{w}^\top \mathbf{x}_n - y_n)^2 .$$
#
# Make it as small as you can. Each line on the left is one point of the map on the right, whose
# rings join weights of equal error.

# %%
explore.line_by_hand()

# %% [markdown]
# The map is a bowl with a single bottom, and the line there touches none of the points. The bowl is
# tilted: whenever you change the slope, the best bias changes too. So we should solve for both
# weights together.
#
# ## The bottom of the bowl
#
# Stack the inputs as the rows of a matrix $X$, and the labels in a vector $\mathbf{y}$. With $d$
# features, $X$ is $N$ by $d + 1$, and its first column is all ones. Then $X\mathbf{w}$ holds all $N$
# predictions, and
#
# $$E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \lVert X\mathbf{w} - \mathbf{y} \rVert^2 = \frac{1}{N} \left( \mathbf{w}^\top X^\top X \mathbf{w} - 2 \mathbf{w}^\top X^\top \mathbf{y} + \mathbf{y}^\top \mathbf{y} \right) .$$
#
# This is the matrix form of $aw^2 - 2bw + c$, whose derivative is $2aw - 2b$. In the same way the
# **gradient**, the vector of derivatives with respect to each weight, is
#
# $$\nabla E_{\mathrm{in}}(\mathbf{w}) = \frac{2}{N} \left( X^\top X \mathbf{w} - X^\top \mathbf{y} \right) .$$
#
# A sum of squares of linear terms is **convex**: it never curves downwards, so any flat point is a
# lowest point. Setting the gradient to zero gives the **normal equations**,
#
# $$X^\top X \mathbf{w} = X^\top \mathbf{y} .$$
#
# If the columns of $X$ are linearly independent, $X^\top X$ has an inverse, and
#
# $$\mathbf{w}_{\mathrm{lin}} = (X^\top X)^{-1} X^\top \mathbf{y} = X^\dagger \mathbf{y} .$$
#
# The $d + 1$ by $N$ matrix $X^\dagger$ is the **pseudo-inverse** of $X$. That is the whole algorithm,
# also called **least squares**: build $X$ and $\mathbf{y}$, compute $X^\dagger$, multiply, and
# predict with $g(\mathbf{x}) = \mathbf{w}_{\mathrm{lin}}^\top \mathbf{x}$.
#
# With one feature there are two equations, and they need only four sums:
#
# $$N w_0 + \left( \sum x_n \right) w_1 = \sum y_n, \qquad \left( \sum x_n \right) w_0 + \left( \sum x_n^2 \right) w_1 = \sum x_n y_n .$$
#
# To invert a 2 by 2 matrix, swap its diagonal entries, negate the other two, and divide by the
# determinant. Try it on the shops before you read the working.

# %%
worked.regression_working(data)

# %% [markdown]
# The residuals add up to zero. The first normal equation says exactly that, so it is a free check
# on your arithmetic whenever the model has a bias.
#
# If a column is repeated, or $N \lt d + 1$, then $X^\top X$ has no inverse and many weight vectors
# fit equally well. The pseudo-inverse still exists, and picks the shortest. Libraries compute it
# from the singular value decomposition, a factoring of $X$ that also loses fewer digits than
# inverting does.
#
# In our code, `Z` is the matrix with its column of ones, and `@` is the matrix product.
# `factored_pseudo_inverse(Z)` is the pseudo-inverse, kept as two factors from that decomposition.
# `numbers` and `targets` check the data, and `Linear` is the hypothesis $g$ with the weights `w`.

# %%
show_source(mlcore.linear_regression, mlcore.least_squares)

# %%
g = mlcore.linear_regression(data.X, data.y)
print("weights:", g.w.round(3), " prediction for 4 adverts:", g([4]).round(3))

twice = np.column_stack([data.X, data.X])
print("with the column repeated:", mlcore.linear_regression(twice, data.y).w.round(3))

# %% [markdown]
# ## The fit is a projection
#
# Think of $\mathbf{y}$ as one point in a space of $N$ dimensions. Every possible $X\mathbf{w}$ is a
# combination of the columns of $X$, and these combinations fill a flat subspace. Least squares finds
# the point $\hat{\mathbf{y}}$ of that subspace nearest to $\mathbf{y}$, by dropping a perpendicular.
# Indeed the normal equations can be written $X^\top (\mathbf{y} - \hat{\mathbf{y}}) = \mathbf{0}$:
# the residual is perpendicular, or *normal*, to every column. Substituting the solution,
#
# $$\hat{\mathbf{y}} = X X^\dagger \mathbf{y} = H \mathbf{y}, \qquad \mathbf{y} - \hat{\mathbf{y}} = (I - H) \mathbf{y} .$$
#
# Here $I$ is the identity matrix. $H$ is the **hat matrix**, because it puts the hat on $\mathbf{y}$;
# it has nothing to do with the hypothesis set $\mathcal{H}$. It is symmetric, and $H^2 = H$,
# since projecting a second time changes nothing. Its **trace**, the sum of its diagonal, is the
# dimension of the subspace: $d + 1$ when the columns are independent.
#
# Row $n$ of $H$ says how much each label counts in the prediction at point $n$. Which will move the
# line more: lowering point 3, or lowering point 6? Does either change $H$?

# %%
explore.drag_the_points()

# %% [markdown]
# Moving a point straight up or down leaves $H$ alone, because $H$ depends only on the inputs. The
# diagonal entry $H_{nn}$ is the point's **leverage**: raise its label by 1, and its prediction rises
# by $H_{nn}$. Point 6 lies far from the others and has most leverage, so the line follows it. A wrong
# label there would do great harm, and leave only a modest residual to warn you.
#
# ## How much of the noise gets fitted?
#
# Suppose that the target really is linear, and that each label carries independent noise of mean 0
# and variance $\sigma^2$. Write $\mathbf{y} = X\mathbf{w}_f + \boldsymbol{\varepsilon}$, where
# $\boldsymbol{\varepsilon}$ is now the vector of noise, not a tolerance. The first part
# already lies in the subspace, so the residual is just $(I - H)\boldsymbol{\varepsilon}$.
#
# The noise has variance $\sigma^2$ in each of $N$ perpendicular directions. If the columns of $X$
# are independent, the fit absorbs $d + 1$ of them and leaves the rest in the residual. Averaged over data sets,
#
# $$\mathbb{E}[E_{\mathrm{in}}] = \sigma^2 \left( 1 - \frac{d+1}{N} \right) .$$
#
# The absorbed noise flatters us in training and misleads us afterwards. Test on the same inputs with
# fresh noise, and we pay for all the new noise and for the old noise that we fitted:
#
# $$\mathbb{E}[E_{\mathrm{out}}] \approx \sigma^2 \left( 1 + \frac{d+1}{N} \right) .$$
#
# This is exact for the same inputs. For new inputs it is an approximation that needs a large $N$.
#
# <details><summary>The two averages in detail</summary>
#
# For any fixed matrix $A$, the mean of $\boldsymbol{\varepsilon}^\top A \boldsymbol{\varepsilon}$ is
# $\sigma^2 \mathrm{trace}(A)$, because products of different noise terms average to zero. Now
# $(I - H)^\top (I - H) = I - H$, which has trace $N - (d + 1)$. Divide by $N$ for the first formula.
#
# With fresh noise $\boldsymbol{\varepsilon}'$, the miss is $\boldsymbol{\varepsilon}' - H\boldsymbol{\varepsilon}$.
# Its two parts are independent, so their mean squared lengths add: $N\sigma^2 + (d + 1)\sigma^2$.
#
# For new Gaussian inputs and $N \gt d + 2$, the exact factor is $(1 + 1/N)(N - 2)/(N - d - 2)$. With
# $d = 5$ and $N = 20$ that is 1.45, where the simple formula gives 1.3.
#
# </details>

# %% [markdown]
# A plot of expected error against $N$ is a **learning curve**. Below, the inputs are Gaussian, and
# the error on new inputs is drawn from its exact formula. More data surely gives a better
# line. Does it give a lower $E_{\mathrm{in}}$? Decide, then move $N$.

# %%
explore.learning_curves()

# %% [markdown]
# $E_{\mathrm{in}}$ *rises* with $N$. At $N = d + 1$ the fit passes through every point and has an
# error of 0, and it is at its least trustworthy. As $N$ grows, all three curves close in on
# $\sigma^2$, the floor that no model can beat on new data. The gap between $E_{\mathrm{out}}$ and
# $E_{\mathrm{in}}$ is about $2\sigma^2 (d + 1)/N$, so twice as many weights need twice as much data
# for the same gap. For small $N$ the error on new inputs is well
# above the simple formula, because the fit must reach into places where it had no data.
#
# ## Regression as a classifier
#
# Labels of $\pm 1$ are numbers too. So we can regress on them, and predict the sign of the score
# $s = \mathbf{w}^\top \mathbf{x}$. If that sign is wrong, $s$ is at least 1 away from $y$. Hence
#
# $$\mathrm{err}_{0/1} \le (s - y)^2 ,$$
#
# where $\mathrm{err}_{0/1}$ is 1 for a wrong answer and 0 for a right one. Pushing the squared error
# down pushes down a ceiling on the share of mistakes. We trade an NP-hard problem for an easy one,
# and pay with a looser bound. To see how loose, move some points deeper into their own side. They
# only become easier to classify. Will the line care?

# %%
explore.regression_as_classifier()

# %% [markdown]
# It cares a great deal. A score of 5 for a label of $+1$ costs 16, far more than a narrow mistake
# does, so the line swings to lower the far points' scores and gets near points wrong.
#
# The usual remedy is to start the pocket algorithm from $\mathbf{w}_{\mathrm{lin}}$. It then holds a
# fair line before its first update, and can never end with more training mistakes than regression
# made. The right panel shows that this is a head start, not a promise to win: a run from zero may
# overtake it.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. Three points.** Find the least-squares line $(w_0, w_1)$ for the points $(0, 1)$, $(1, 2)$ and
# $(2, 6)$.

# %%
w = [..., ...]
practice.three_points.check(w)

# %% [markdown]
# **2. The training error.** A linear target has 4 features and noise of variance 2. What
# $E_{\mathrm{in}}$ do you expect from 20 points?

# %%
e_in = ...
practice.expected_e_in.check(e_in)

# %% [markdown]
# **3. Write least squares.** Here `X` has no column of ones yet, and may have fewer rows than there
# are weights. Return the weights, with the bias first. If several fit equally well, return the shortest.


# %%
def my_regression(X, y):
    Z = ...
    return ...


practice.write_regression.check(my_regression)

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
# Linear regression minimises the mean squared residual in one step, with
# $\mathbf{w}_{\mathrm{lin}} = X^\dagger \mathbf{y}$. Its predictions are the projection of
# $\mathbf{y}$ onto the columns of $X$. It fits $d + 1$ directions of the noise, which puts the
# expected $E_{\mathrm{in}}$ below $\sigma^2$ and $E_{\mathrm{out}}$ above it.
#
# **Common slips**
#
# - Leaving out the column of ones, or counting $d$ weights instead of $d + 1$.
# - Adding a separate bias to the cross term $-2\mathbf{w}^\top X^\top \mathbf{y}$. It is already in $\mathbf{w}$.
# - Writing $(X^\top X)^{-1}$ when the columns are dependent.
# - Applying $\sigma^2 (1 \mp (d+1)/N)$ to one data set, or to a curved target. These are averages, for a linear one.
# - Using the bound on the 0/1 error with labels of 0 and 1, cut at 0.5. For $y = 1$, a score of 0.4 is wrong and costs only 0.36.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | linear regression | 線性迴歸 | Predicting a number by a weighted sum |
# | residual | 殘差 | The label minus the prediction |
# | normal equations | 正規方程式 | The conditions for the least squared error |
# | pseudo-inverse | 虛擬反矩陣 | The matrix that turns labels into the best weights |
# | hat matrix | 帽子矩陣 | The matrix that turns labels into predictions |
# | learning curve | 學習曲線 | Expected error against the number of examples |
#
# **Credits.** The lecture follows lecture 9 of Hsuan-Tien Lin's *Machine Learning Foundations*. Least
# squares is due to Legendre and Gauss, and the pseudo-inverse to Moore and Penrose.
#
# [← 8. Noise and error](08_noise_and_error.ipynb) · [Contents](00_start_here.ipynb) · [10. Logistic regression →](10_logistic_regression.ipynb)
