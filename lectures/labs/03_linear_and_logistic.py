# %% [markdown]
# # Lab 3. Linear and logistic regression
#
# In this lab you write two learners. Linear regression finds its weights with one formula, and logistic regression
# finds its weights by gradient descent. Then you use both to tell male penguins from female penguins. It takes about
# two hours, and it needs [lecture 9](../09_linear_regression.ipynb) and [lecture 10](../10_logistic_regression.ipynb).
#
# Write each function in place of `...`, using only Python, numpy and your own earlier functions, as in
# [lab 1](01_pla_and_pocket.ipynb). If you are stuck, borrow that step: for example, put
# `gradient = lab.gradient.borrow()` on the line above its check.

# %%
import numpy as np

import mlcore
from widgets.labs import linear_and_logistic as lab

# %% [markdown]
# The examples in the docstrings use three shops. `X` has the number of adverts of each shop, and `sales` has its
# sales. The label in `y` is $+1$ if the shop made a profit, and $-1$ if not.
#
# As in lab 1, `Z` is `X` with a column of ones on its left, and $\mathbf{z}_n$ is row $n$ of `Z`. (The lectures write
# $X$ and $\mathbf{x}_n$ for these.) So `w[0]` is the bias.

# %%
X = np.array([[0], [1], [2]])
Z = np.array([[1, 0], [1, 1], [1, 2]])
sales = np.array([1, 2, 6])
y = np.array([-1, 1, 1])

# %% [markdown]
# ## Step 1. Least squares
#
# Linear regression minimises the mean squared error,
#
# $$E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \sum_{n=1}^N (\mathbf{w}^\top \mathbf{z}_n - y_n)^2 .$$
#
# Its gradient is zero when $Z^\top Z \mathbf{w} = Z^\top \mathbf{y}$. These are the **normal equations**. If one column
# of $Z$ is a weighted sum of the others, then $Z^\top Z$ has no inverse, and the equations have many solutions. The
# **pseudo-inverse** $Z^\dagger$ gives a solution in every case:
#
# $$\mathbf{w}_{\mathrm{lin}} = Z^\dagger \mathbf{y} .$$
#
# In numpy, `np.linalg.pinv(A)` is the pseudo-inverse of `A`, `A.T` is its transpose, and `A @ b` is a matrix product.


# %%
def linear_weights(Z, y):
    """Return an array of weights with the least squared error. If there are several, any of them.

    Here y holds any numbers. Two columns of Z may be equal.

    >>> linear_weights(Z, sales)
    array([0.5, 2.5])
    """
    ...


lab.linear_weights.check(linear_weights)

# %% [markdown]
# **Watch your code run.** This is a figure from lecture 9, twice. The line in the upper half comes from your
# `linear_weights`, and the line in the lower half comes from `mlcore`. The hat matrix on the right does not use your
# code. Drag a point in the upper half. With the right weights, the residuals always add up to 0. Run the cell again
# after each change to your function.

# %%
lab.watch_line(linear_weights)

# %% [markdown]
# ## Step 2. The linear regression learner
#
# The hypothesis is $g(\mathbf{x}) = \mathbf{w}_{\mathrm{lin}}^\top \mathbf{z}$, where $\mathbf{z}$ is $\mathbf{x}$ with a 1
# in front. Return it as a function, as in step 6 of lab 1. `np.column_stack([a, X])` puts the vector `a` to the left
# of `X`, and `np.ones(N)` is a vector of `N` ones.


# %%
def learn_linear(X, y):
    """Fit linear regression, with a bias, to X, which has no column of ones. Return the function g.

    g(X_new) returns an array with one predicted number for each row of X_new.

    >>> g = learn_linear(X, sales)
    >>> g(np.array([[3], [4]]))
    array([ 8. , 10.5])
    """
    ...


lab.learn_linear.check(learn_linear)

# %% [markdown]
# ## Step 3. The sigmoid
#
# Logistic regression turns the score $s = \mathbf{w}^\top \mathbf{z}$ into the probability of the label $+1$, with the
# **sigmoid**:
#
# $$\theta(s) = \frac{1}{1 + e^{-s}} = e^{-\ln(1 + e^{-s})} .$$
#
# A computer cannot store a number above about $e^{709}$. For $s = -1000$, `np.exp(-s)` gives `inf` (infinity) and a
# warning. This is called **overflow**. The first form still gives the right result, 0, and the check accepts it. The
# second form can avoid the overflow, because `np.logaddexp(0, t)` computes $\ln(1 + e^t)$ safely for every $t$.
# Both numpy functions work on a single number and on a whole array, so you need no loop.


# %%
def sigmoid(s):
    """Return an array with the sigmoid of each entry of the array s.

    >>> sigmoid(np.array([-2, 0, 2])).round(3)
    array([0.119, 0.5  , 0.881])
    """
    ...


lab.sigmoid.check(sigmoid)

# %% [markdown]
# ## Step 4. The cross-entropy error
#
# From here on, each label is $+1$ or $-1$. The **margin** of example $n$ is $y_n \mathbf{w}^\top \mathbf{z}_n$. The
# model gives the true label the probability $\theta(y_n \mathbf{w}^\top \mathbf{z}_n)$. The **cross-entropy error**
# is the mean of minus the logarithms of these probabilities:
#
# $$E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \sum_{n=1}^N \ln \left( 1 + e^{-y_n \mathbf{w}^\top \mathbf{z}_n} \right) .$$
#
# Here overflow does change the result. A margin of $-800$ must give a loss of 800, not `inf`.


# %%
def cross_entropy(Z, y, w):
    """Return the cross-entropy error of the weights w, as one number. Margins may be very large.

    >>> print(round(cross_entropy(Z, y, np.array([-1, 2])), 4))
    0.225
    """
    ...


lab.cross_entropy.check(cross_entropy)

# %% [markdown]
# ## Step 5. The gradient
#
# The **gradient** is the vector of the derivatives of $E_{\mathrm{in}}$, with one entry for each weight:
#
# $$\nabla E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \sum_{n=1}^N \theta(-y_n \mathbf{w}^\top \mathbf{z}_n) (-y_n \mathbf{z}_n) .$$
#
# Each term is a number times the vector $\mathbf{z}_n$. For the three shops at $\mathbf{w} = \mathbf{0}$, every
# $\theta$ is $1/2$. The terms are $(0.5, 0)$, $(-0.5, -0.5)$ and $(-0.5, -1)$, and their mean is the result below. Use
# your `sigmoid`.


# %%
def gradient(Z, y, w):
    """Return the gradient of the cross-entropy error at w, as an array with the same length as w.

    >>> gradient(Z, y, np.array([0, 0])).round(3)
    array([-0.167, -0.5  ])
    """
    ...


lab.gradient.check(gradient)

# %% [markdown]
# **Test a gradient without a checker.** Move one weight by a small amount $h$ in each direction. The change in the
# error, divided by $2h$, is very close to the derivative for that weight. This **gradient check** works for any
# smooth error. The two lines that the next cell prints should agree.

# %%
if lab.cross_entropy.passes(cross_entropy) and lab.gradient.passes(gradient):
    w_test, h = np.array([0.3, -0.7]), 0.0001
    moves = h * np.eye(2)  # each row moves one weight
    changes = [cross_entropy(Z, y, w_test + m) - cross_entropy(Z, y, w_test - m) for m in moves]
    print("From your cross_entropy:", np.round(np.array(changes) / (2 * h), 5))
    print("From your gradient:     ", np.round(gradient(Z, y, w_test), 5))

# %% [markdown]
# ## Step 6. Gradient descent
#
# No formula gives the weights at which this gradient is zero. So we start with the zero vector, and repeat a step
# against the gradient. The number $\eta$ ("eta") is the **learning rate**.
#
# $$\mathbf{w}_{t+1} = \mathbf{w}_t - \eta \nabla E_{\mathrm{in}}(\mathbf{w}_t) .$$


# %%
def descent_path(Z, y, eta, steps):
    """Take exactly `steps` steps. Return a list with the zero vector, and then w after each step.

    >>> np.round(descent_path(Z, y, 0.6, 2), 3)
    array([[0.   , 0.   ],
           [0.1  , 0.3  ],
           [0.142, 0.513]])
    """
    ...


lab.descent_path.check(descent_path)

# %% [markdown]
# **Watch your code run.** This is the figure from lecture 10, twice. The upper half uses your `descent_path`. If it
# differs from `mlcore`, the figure opens at the first step where they differ. Try each learning rate, and find the
# smallest one at which the error sometimes rises.
#
# When your function is right, put a bug in it on purpose: for example, add the gradient instead of subtracting it.
# Look at what the bug does, and then remove it.

# %%
lab.watch_descent(descent_path)

# %% [markdown]
# ## Step 7. The logistic regression learner
#
# Use the weights after the last step. The hypothesis is $g(\mathbf{x}) = \theta(\mathbf{w}^\top \mathbf{z})$.


# %%
def learn(X, y, eta=1, steps=100):
    """Fit logistic regression, with a bias, to X, which has no column of ones. Return the function g.

    g(X_new) returns an array with the probability of +1 for each row of X_new.

    >>> g = learn(X, y)
    >>> g(np.array([[0], [0.5], [2]])).round(2)
    array([0.09, 0.56, 1.  ])
    """
    ...


lab.learn.check(learn)

# %% [markdown]
# ## An experiment on penguins
#
# The data are real measurements of male penguins (label $+1$) and female penguins (label $-1$). The two features
# are the depth of the bill in millimetres, and the body mass in kilograms. We subtract each feature's mean.
#
# Both learners can classify. Linear regression fits the labels as numbers, and we predict $+1$ if its output is above
# 0. For logistic regression, we predict $+1$ if the probability is above $1/2$.
#
# **Measure.** `mlcore.cross_validate` splits the penguins into 5 parts. It trains on four parts, and finds the
# fraction of mistakes on the other part. It does this for each part, and we take the mean. Neither $g$ returns labels,
# so we pass it the function `wrong`, which turns the outputs into labels first.

# %%
measured, sex = lab.males_and_females()
in_kilograms = measured - measured.mean(axis=0)
print(len(sex), "penguins. Always answering male has the error", np.mean(sex == -1).round(3))


def mistakes_of(learner, X, threshold):
    def wrong(output, y):
        return np.mean(np.where(output > threshold, 1, -1) != y)

    with np.errstate(over="ignore"):  # no warnings about overflow
        return mlcore.cross_validate(learner, X, sex, folds=5, error=wrong).mean()


if lab.learn_linear.passes(learn_linear) and lab.learn.passes(learn):
    print(f"Linear regression has the error {mistakes_of(learn_linear, in_kilograms, 0):.3f}")
    print(f"Logistic regression has the error {mistakes_of(learn, in_kilograms, 0.5):.3f}")

# %% [markdown]
# **Predict, then break an assumption.** So far, the two features have had values of a similar size.

# %%
lab.prediction

# %% [markdown]
# The next cell also tries smaller learning rates. For each, it prints the final weights on all the penguins: the
# bias, the weight of the bill's depth, and the weight of the mass.

# %%
in_grams = in_kilograms * [1, 1000]

if lab.learn_linear.passes(learn_linear) and lab.learn.passes(learn):
    print(f"Linear regression has the error {mistakes_of(learn_linear, in_grams, 0):.3f}")
    for rate in [1, 0.001, 0.000001]:
        error = mistakes_of(lambda X, y, eta=rate: learn(X, y, eta), in_grams, 0.5)
        with np.errstate(over="ignore"):
            weights = descent_path(mlcore.with_bias(in_grams), sex, rate, 100)[-1]
        print(f"Logistic regression with η = {rate:g} has the error {error:.3f}")
        print("  Its weights are", ", ".join(f"{weight:z.4f}" for weight in weights))

# %% [markdown]
# The three learning rates give the same error. In each run, the mass alone decides almost every prediction.
#
# **Explain why.** In grams, the best weights are about $(0.19, 2.03, 0.0053)$. Use the formula of the gradient to explain
# the result for $\eta = 1$, and then the result for a very small $\eta$. What happens to linear regression, and why? How would you
# mend the problem? Write four to six sentences.

# %%
lab.why_this_result.check("""
...
""")

# %% [markdown]
# **Credits.** The penguins were measured by Kristen Gorman at Palmer Station, and published by Horst, Hill and Gorman.
#
# [Contents](../00_start_here.ipynb)
