# %% [markdown]
# # Lab 1. PLA and the pocket algorithm
#
# In this lab you write a whole learning algorithm, in six small functions. You watch it run beside
# `mlcore`'s version, and then you use it to tell two species of penguin apart. It takes about two hours,
# and it needs [lecture 2](../02_perceptron.ipynb).
#
# **How a lab works**
#
# - Each step gives you the first line of a function, and a docstring that says what the function must do.
#   Write the body in place of `...`, and press **Shift+Enter**.
# - Use only Python, numpy and your own earlier functions. Any correct code is accepted.
# - The check lists its tests, and shows the smallest input that fails. Hints and the solution open only when
#   you ask for them.
# - If you are stuck, borrow that step and continue. For example, put `add_bias = lab.add_bias.borrow()` on the
#   line above the check.

# %%
import numpy as np

import mlcore
from widgets.labs import pla_and_pocket as lab

# %% [markdown]
# The examples in the docstrings use the four customers of lecture 2. `X` has one row for each example, and `y`
# has the labels. As always in Python, the rows are numbered from 0.

# %%
X = np.array([[2, 3], [-3, 1], [-1, -2], [-3, -1]])
y = np.array([1, -1, 1, -1])
Z = np.array([[1, 2, 3], [1, -3, 1], [1, -1, -2], [1, -3, -1]])

# %% [markdown]
# ## Step 1. Add the constant feature
#
# The bias $w_0$ is the weight of a feature $x_0$ that is always 1. We call the matrix `Z` when it has that
# column, and `X` when it does not.


# %%
def add_bias(X):
    """Return a new array: X with a column of ones on its left. X has N rows and d columns.

    >>> add_bias(np.array([[2, 3], [-3, 1]]))
    array([[ 1.,  2.,  3.],
           [ 1., -3.,  1.]])
    """
    ...


lab.add_bias.check(add_bias)

# %% [markdown]
# ## Step 2. Find the mistakes
#
# Row $n$ is a mistake if $y_n \mathbf{w}^\top \mathbf{z}_n \le 0$, where $\mathbf{z}_n$ is row $n$ of `Z`.


# %%
def mistakes(Z, y, w):
    """Return the numbers of the rows that are mistakes, smallest first, as a list or an array.

    >>> mistakes(Z, y, np.array([0, 0.5, 2]))
    [1, 2]
    """
    ...


lab.mistakes.check(mistakes)

# %% [markdown]
# ## Step 3. Choose the next mistake
#
# Cyclic PLA looks at the rows in order. After the last row, it continues from row 0. Use your `mistakes`.


# %%
def next_mistake(Z, y, w, start):
    """Look at row `start`, then the next row, and so on. Return the number of the first mistake.

    After the last row, continue from row 0. If no row is a mistake, return None.

    >>> next_mistake(Z, y, np.array([0, 0.5, 2]), 2)
    2
    >>> next_mistake(Z, y, np.array([0, 0.5, 2]), 3)
    1
    """
    ...


lab.next_mistake.check(next_mistake)

# %% [markdown]
# ## Step 4. Run PLA
#
# Start with the zero vector, at row 0. An update on row $n$ is
# $\mathbf{w} \leftarrow \mathbf{w} + y_n \mathbf{z}_n$. After it, the search continues from the row after row $n$.
# Keep every weight vector, because the pocket algorithm will choose among them.


# %%
def pla_path(Z, y, max_updates):
    """Run cyclic PLA. Return a list with the zero vector, and then w after each update.

    Stop when there is no mistake, or after `max_updates` updates.

    >>> pla_path(Z, y, 2)
    [array([0., 0., 0.]), array([1., 2., 3.]), array([2., 1., 1.])]
    """
    ...


lab.pla_path.check(pla_path)

# %% [markdown]
# **Watch your code run.** This is the figure from lecture 2, twice. The upper half uses your `pla_path`, and the
# lower half uses `mlcore`. If the two differ, the figure opens at the first update where they do. Press **Back**
# once to see the update that went wrong. (The caption numbers the rows from 1.) Run the cell again after each
# change to your function.
#
# When your function is right, put a bug in it on purpose: for example, leave the label out of the update. Look at
# what the bug does, and then remove it.

# %%
lab.watch_pla(pla_path)

# %% [markdown]
# ## Step 5. Keep the best weights
#
# If no line separates the data, PLA's last weights can be bad. The pocket algorithm returns the best weights that
# PLA has visited. (Lecture 2's pocket corrects the mistakes in random order. Yours uses cyclic order, so that it
# gives the same result every time.)


# %%
def best_weights(Z, y, path):
    """Return the vector in the list `path` that makes the fewest mistakes. In a tie, any of them.

    >>> best_weights(Z, y, [np.array([0, 0, 0]), np.array([2, 1, 1]), np.array([0, 0, 1])])
    array([2, 1, 1])
    """
    ...


lab.best_weights.check(best_weights)

# %% [markdown]
# ## Step 6. The whole learner
#
# A **learner** takes training data and returns a hypothesis $g$. The hypothesis is a function too: it takes new
# examples and returns their predicted labels. In Python you can define a function inside another function, and
# return it. The inner function can use the variables of the outer one:
#
# ```python
# def make_adder(n):
#     def add(x):
#         return x + n
#
#     return add
#
#
# add_three = make_adder(3)
# add_three(10)  # 13
# ```


# %%
def learn(X, y, max_updates=100):
    """Run the pocket algorithm on X, which has no column of ones. Return the function g.

    g(X_new) returns an array with +1 for each row whose score is above 0, and -1 for the others.

    >>> g = learn(X, y)
    >>> g(np.array([[1, 0], [0, 2]]))
    array([ 1, -1])
    """
    ...


lab.learn.check(learn)

# %% [markdown]
# ## An experiment on penguins
#
# The data are real measurements of Adelie penguins (label $-1$) and Chinstrap penguins (label $+1$). The two
# features are the length and the depth of the bill, in millimetres. We subtract each feature's mean, so that the
# points lie around the origin. A line separates all but a few of them.
#
# **Measure.** `mlcore.cross_validate` splits the penguins into 10 parts. For each part, it calls your `learn` on the
# other nine parts, and finds the fraction of mistakes on that part. [Lecture 15](../15_validation.ipynb) explains
# this method. The mean of the 10 fractions estimates the error on new penguins.

# %%
bills, species = lab.two_species()
centred = bills - bills.mean(axis=0)
print(
    len(species), "penguins. Always answering Adelie has the error", np.mean(species == 1).round(3)
)

if lab.learn.passes(learn):
    errors = mlcore.cross_validate(learn, centred, species)
    print("Your learner has the error", errors.mean().round(3))

# %% [markdown]
# **Predict, then break an assumption.** So far we have assumed that 100 updates are enough.

# %%
lab.prediction

# %%
if lab.learn.passes(learn):
    for shift in [0, 100, 300]:
        errors = mlcore.cross_validate(learn, centred + shift, species)
        print(f"With {shift} mm added, the error is {errors.mean():.3f}")

# %% [markdown]
# **Explain why.** Lecture 2's upper bound $R^2/\rho^2$ needs separable data, so ignore the few penguins on the wrong
# side of the best line. What happens to $R$, and to $\rho$, when all the points move far from the origin? Use this to
# explain the result, in three or four sentences.

# %%
lab.why_this_result.check("""
...
""")

# %% [markdown]
# **Credits.** The penguins were measured by Kristen Gorman at Palmer Station, and published by Horst, Hill and Gorman.
#
# [Contents](../00_start_here.ipynb)
