# %% [markdown]
# # Lab 4. Overfitting, ridge and cross-validation
#
# In this lab you build a model that is complex enough to overfit. You add a penalty on its weights, and you write the
# cross-validation that chooses the size of the penalty. Then you predict the mass of a penguin from only 20 examples.
# It takes about two hours, and it needs lectures [13](../13_overfitting.ipynb), [14](../14_regularization.ipynb) and
# [15](../15_validation.ipynb).
#
# Write each function in place of `...`, using only Python, numpy and your own earlier functions, as in
# [lab 1](01_pla_and_pocket.ipynb). If you are stuck, borrow that step: for example, put
# `cv_error = lab.cv_error.borrow()` on the line above its check.

# %%
import numpy as np

import mlcore
from widgets.labs import ridge_and_validation as lab

# %% [markdown]
# The examples in the docstrings use four readings of a sensor. `X` has one row for each reading, with its position,
# and `y` has the values that were read. Every error in this lab is a mean squared error.

# %%
X = np.array([[0], [1], [2], [3]])
y = np.array([1, 2, 4, 3])

# %% [markdown]
# ## Step 1. Polynomial features
#
# A linear model can fit a polynomial of degree $Q$ if its features are $\mathbf{z} = (1, x, x^2, \dots, x^Q)$. With two
# features and $Q = 2$, we use $\mathbf{z} = (1, x_1, x_2, x_1^2, x_2^2)$. We leave out products such as $x_1 x_2$. So
# $d$ features give $1 + dQ$ columns.
#
# `np.column_stack` takes a list of vectors and matrices, and puts them side by side.


# %%
def powers(X, Q):
    """Return Z: one column of ones, then the columns of X, then their squares, and so on up to power Q.

    >>> powers(np.array([[2, 3], [-1, 0]]), 2)
    array([[ 1.,  2.,  3.,  4.,  9.],
           [ 1., -1.,  0.,  1.,  0.]])
    """
    ...


lab.powers.check(powers)

# %% [markdown]
# ## Step 2. Ridge regression
#
# **Ridge regression** minimises $E_{\mathrm{in}}(\mathbf{w}) + \frac{\lambda}{N} \mathbf{w}^\top \mathbf{w}$. The penalty
# includes the bias $w_0$. The gradient is zero when
#
# $$(Z^\top Z + \lambda I) \mathbf{w} = Z^\top \mathbf{y} .$$
#
# For $\lambda > 0$ these equations have exactly one solution. `np.eye(k)` is the identity matrix $I$ with `k` rows,
# `Z.T` is $Z^\top$, and `np.linalg.solve(A, b)` solves $A \mathbf{w} = \mathbf{b}$. (`lambda` is a keyword of Python,
# so we write `lam`.)


# %%
def ridge_weights(Z, y, lam):
    """Return the array of ridge weights, with one weight for each column of Z. lam is above 0.

    >>> ridge_weights(np.array([[1, 0], [1, 1], [1, 2], [1, 3]]), y, 1).round(3)
    array([0.923, 0.897])
    """
    ...


lab.ridge_weights.check(ridge_weights)

# %% [markdown]
# **Watch your code run.** This is the figure from lecture 14, twice. It fits degree 10 to 15 noisy readings, with
# Legendre features. The upper half uses your `ridge_weights` for every $\lambda$ above 0, and the lower half uses
# `mlcore`. Move $\lambda$ from one end to the other. Find a value that overfits, and a value that underfits.
#
# When your function is right, put a bug in it on purpose: for example, add `lam` instead of `lam` times $I$. Run both
# cells again, see that a large $\lambda$ no longer shrinks the weights, and then remove the bug.

# %%
lab.watch_ridge(ridge_weights)

# %% [markdown]
# ## Step 3. A learner for one value of λ
#
# Join your two functions. The hypothesis is $g(\mathbf{x}) = \mathbf{w}^\top \mathbf{z}$. Return it as a function, as in
# step 6 of lab 1.


# %%
def fit_ridge(X, y, Q, lam):
    """Fit ridge regression to the powers of X up to Q. Return the function g.

    g(X_new) returns an array with one predicted number for each row of X_new, which is like X.

    >>> g = fit_ridge(X, y, 1, 1)
    >>> g(np.array([[0], [4]])).round(3)
    array([0.923, 4.513])
    """
    ...


lab.fit_ridge.check(fit_ridge)

# %% [markdown]
# ## Step 4. The validation error
#
# The training error cannot choose $\lambda$, because it is always least at the smallest $\lambda$. So we **hold out**
# $K$ rows. We train $g^-$ on the other rows, and measure its error on the held-out rows:
#
# $$E_{\mathrm{val}}(g^-) = \frac{1}{K} \sum_{n \text{ held out}} \left( g^-(\mathbf{x}_n) - y_n \right)^2 .$$
#
# This works for any learner, so the learner is an argument of your function. `learner(X_train, y_train)` returns
# $g^-$. Here is a very simple learner for the examples. It ignores the features, and always predicts the mean of its
# training targets.


# %%
def predict_the_mean(X_train, y_train):
    def g(X_new):
        return np.full(len(X_new), np.mean(y_train))

    return g


# %% [markdown]
# Hold out rows 1 and 3. The other targets are 1 and 4, so $g^-$ predicts 2.5. The held-out targets are 2 and 3, and
# both have the squared error 0.25. In numpy, `X[[1, 3]]` selects those two rows. Give arrays to the learner and
# to $g^-$. `X_new` is a matrix even when it has only one row: write `X[[1]]`, not `X[1]`.


# %%
def validation_error(learner, X, y, held_out):
    """Train on the rows whose numbers are not in the list held_out. Return the error on those that are.

    >>> print(validation_error(predict_the_mean, X, y, [1, 3]))
    0.25
    """
    ...


lab.validation_error.check(validation_error)

# %% [markdown]
# **Watch your code run.** This figure from lecture 15 divides 20 readings at random into $V$ parts, and holds out each
# part in turn. In the upper half, the training points are those that your function gave to the learner, and each bar
# is a number that your function returned. Press **Next** to go through the parts.
#
# Then put a bug in your function on purpose: train on all the rows. Raise the degree to 8, and see how optimistic the
# errors become. Remove the bug.

# %%
lab.watch_folds(validation_error)

# %% [markdown]
# ## Step 5. The folds
#
# **$V$-fold cross-validation** divides the rows into $V$ parts, called **folds**. We use no random numbers, so that
# the result is the same every time. Row 0 goes to fold 0, row 1 goes to fold 1, and so on. After the last fold, we
# start again with fold 0. So row `n` goes to fold `n % V`.


# %%
def make_folds(N, V):
    """Return a list of the V folds, in order. Each is a list of row numbers, smallest first.

    >>> make_folds(7, 3)
    [[0, 3, 6], [1, 4], [2, 5]]
    """
    ...


lab.make_folds.check(make_folds)

# %% [markdown]
# ## Step 6. The cross-validation error
#
# Hold out each fold in turn. This gives $V$ validation errors, and $E_{\mathrm{cv}}$ is their mean. Every fold counts
# equally, even if some folds have one row more than others. In the example, the folds `[0, 2]` and `[1, 3]` have the
# errors 2.25 and 0.25.


# %%
def cv_error(learner, X, y, V):
    """Return the mean of the validation errors on the V folds of your make_folds.

    >>> print(cv_error(predict_the_mean, X, y, 2))
    1.25
    """
    ...


lab.cv_error.check(cv_error)

# %% [markdown]
# ## Step 7. Choose λ
#
# Find $E_{\mathrm{cv}}$ for each candidate $\lambda$, and keep the candidate with the least. `cv_error` needs a learner
# with two arguments, but `fit_ridge` has four. So make a new function that fixes the other two. For example, this
# learner has $Q = 2$ and $\lambda = 0.1$:
#
# ```python
# def learner(X_train, y_train):
#     return fit_ridge(X_train, y_train, 2, 0.1)
# ```
#
# You can define such a function inside a loop, and use the loop's variable in it.


# %%
def best_lambda(X, y, Q, lams, V):
    """Return the value in lams for which fit_ridge has the least V-fold error. There will be no ties.

    >>> best_lambda(X, y, 1, [0.01, 1, 100], 4)
    1
    """
    ...


lab.best_lambda.check(best_lambda)

# %% [markdown]
# ## Step 8. The whole learner
#
# Each $g^-$ in the cross-validation was trained without one fold. More data usually give a better hypothesis. So after
# you have chosen $\lambda$, train once more, on all the rows.


# %%
def learn(X, y, Q=5, lams=(0.0001, 0.01, 0.1, 1, 10), V=5):
    """Choose λ from lams by V-fold cross-validation, and fit all the rows with it. Return the function g.

    >>> g = learn(X, y, 1, [0.01, 1, 100], 4)
    >>> g(np.array([[0], [4]])).round(3)
    array([0.923, 4.513])
    """
    ...


lab.learn.check(learn)

# %% [markdown]
# ## An experiment on penguins
#
# The data are real measurements of 342 penguins. The three features are the length and the depth of the bill, and the
# length of the flipper. Each is rescaled to run from $-1$ to 1. The target is the body mass in kilograms, minus its
# mean. With $Q = 5$ there are 16 weights, and we train on only 20 penguins.
#
# **Measure.** `mlcore.hold_out` keeps 322 random penguins for testing, and calls a learner on the other 20. We repeat
# this for 15 samples. We print the median (the middle value), because a few fits have very large errors.

# %%
lengths, mass = lab.body_mass()
LAMS = [0.0001, 0.01, 0.1, 1, 10]


def trials(learner):
    return [mlcore.hold_out(learner, lengths, mass, K=322, seed=seed) for seed in range(15)]


def report(name, learner):
    runs = trials(learner)
    E_in = np.median([np.mean((r.g(lengths) - mass)[r.train] ** 2) for r in runs])
    E_test = np.median([r.error for r in runs])
    print(f"{name:>16}: training error {E_in:.3f}, test error {E_test:.3f}")


def with_lambda(lam):
    return lambda X_train, y_train: fit_ridge(X_train, y_train, 5, lam)


if lab.fit_ridge.passes(fit_ridge) and lab.learn.passes(learn):
    report("Always the mean", predict_the_mean)
    for candidate in LAMS:
        report(f"λ = {candidate}", with_lambda(candidate))
    report("Your learner", learn)

# %% [markdown]
# The smallest $\lambda$ has the least training error, but its test error is larger than that of always predicting the
# mean. This is overfitting. Your learner never saw the test penguins, and it is close to the best fixed $\lambda$.
#
# **Predict, then break an assumption.** So far, every row has been a different penguin.

# %%
lab.prediction

# %%
ready = lab.fit_ridge.passes(fit_ridge) and lab.cv_error.passes(cv_error)
if ready and lab.best_lambda.passes(best_lambda):
    for copies in [1, 2]:
        results = []
        for run in trials(predict_the_mean):  # only to get the same 15 samples
            rows = np.repeat(run.train, copies)
            chosen = best_lambda(lengths[rows], mass[rows], 5, LAMS, 5)
            E_cv = cv_error(with_lambda(chosen), lengths[rows], mass[rows], 5)
            g_chosen = fit_ridge(lengths[rows], mass[rows], 5, chosen)
            results.append([chosen, E_cv, np.mean((g_chosen(lengths) - mass)[run.held_out] ** 2)])
        chosen, E_cv, E_test = np.median(results, axis=0)
        print(f"{len(rows)} rows: λ = {chosen:g}, E_cv {E_cv:.3f}, test error {E_test:.3f}")

# %% [markdown]
# **Explain why.** With the copies, $E_{\mathrm{cv}}$ is much smaller and the test error is much larger. Why? Which
# assumption of cross-validation is broken, and how would you mend it? Write four or five sentences.

# %%
lab.why_this_result.check("""
...
""")

# %% [markdown]
# **Credits.** The penguins were measured by Kristen Gorman at Palmer Station, and published by Horst, Hill and Gorman.
#
# [Contents](../00_start_here.ipynb)
