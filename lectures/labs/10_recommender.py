# %% [markdown]
# # Lab 10. A recommender
#
# In this lab you write a user-based recommender, from the similarity of two users to a whole learner. Then you test
# when it predicts better than a very simple method. It takes about two hours, and it needs
# [lecture 24](../24_similarity_measures.ipynb) and [lecture 25](../25_recommenders.ipynb).
#
# Write each function's body in place of `...`, as [lab 1](01_pla_and_pocket.ipynb) explains. If you are stuck,
# borrow that step: for example, put `pearson = lab.pearson.borrow()` on the line above its check.

# %%
import numpy as np

import mlcore
from widgets.labs import recommender as lab

# %% [markdown]
# The table `R` has a row for each user and a column for each item, both numbered from 0. So `R[u, i]` is the rating that
# user `u` gives to item `i`. An unrated cell holds `np.nan`, which means "not a number". A 0 is a rating like any other.
# The examples in the docstrings use this table.

# %%
R = np.array(
    [
        [4, 2, 3, np.nan, np.nan],
        [5, 1, 3, 2, 4],
        [4, 2, np.nan, 3, np.nan],
        [1, 5, 3, 5, 1],
    ]
)

# %% [markdown]
# ## Step 1. The mean of the known ratings
#
# Arithmetic with `nan` gives `nan`, and even `np.nan == np.nan` is false. To find the unrated entries, use `np.isnan`.
# On an array, `~` means "not", and `&` means "and":
#
# ```python
# a = np.array([4, np.nan, 2])
# np.isnan(a)  # [False, True, False]
# a[~np.isnan(a)]  # [4.0, 2.0]
# ```


# %%
def known_mean(ratings):
    """Return the mean of the entries that are not nan. If there are none, return np.nan.

    >>> known_mean(R[0])
    3.0
    """
    ...


lab.known_mean.check(known_mean)

# %% [markdown]
# ## Step 2. The similarity of two users
#
# The **shared** items are those that both users have rated. Pearson's correlation uses only the shared items, in
# the sums and also in the means $\bar{a}$ and $\bar{b}$:
#
# $$r = \frac{\sum_i (a_i - \bar{a})(b_i - \bar{b})}{\sqrt{\sum_i (a_i - \bar{a})^2 \cdot \sum_i (b_i - \bar{b})^2}} .$$
#
# It is undefined if there are fewer than two shared items, or if one user gives the same rating to all of them. In this
# lab we then use the similarity 0, so that the other user has no effect.


# %%
def pearson(a, b):
    """Return Pearson's r for two rows of the table. If it is undefined, return 0.

    >>> pearson(R[0], R[3])
    -1.0
    >>> round(pearson(R[1], R[2]), 3)
    0.961
    """
    ...


lab.pearson.check(pearson)

# %% [markdown]
# ## Step 3. Choose the neighbours
#
# We want to predict the rating that user `u` gives to item `i`. The array `sims` has the similarity of user `u` to every
# user. User `n` is a **neighbour** if all three of these are true:
#
# 1. User `n` is not user `u`.
# 2. User `n` has rated item `i`.
# 3. The similarity is positive. Test `sims[n] > 1e-9`, because rounding can turn 0 into a tiny positive number.
#    (`1e-9` means $10^{-9}$.)


# %%
def neighbours(R, sims, u, i):
    """Return the row numbers of the neighbours, in any order, as a list or an array.

    >>> neighbours(R, np.array([1, 1, 1, -1]), 0, 3)
    [1, 2]
    >>> neighbours(R, np.array([1, 1, 1, -1]), 0, 4)
    [1]
    """
    ...


lab.neighbours.check(neighbours)

# %% [markdown]
# ## Step 4. When there are no neighbours
#
# With no neighbours, we need a **fallback**. This always happens for a new user or a new item. `R[u]` is a user's row,
# `R[:, i]` is an item's column, and `R.ravel()` has all the cells in one array.


# %%
def fallback(R, u, i):
    """Return the mean rating of user u. If u has no ratings, return the mean rating of item i.

    If i has no ratings either, return the mean of all the ratings. R has at least one rating.

    >>> fallback(np.array([[5, 2], [np.nan, np.nan]]), 0, 1)
    3.5
    >>> fallback(np.array([[5, 2], [np.nan, np.nan]]), 1, 1)
    2.0
    """
    ...


lab.fallback.check(fallback)

# %% [markdown]
# ## Step 5. Predict one rating
#
# Write $\mathcal{N}$ for the set of neighbours, $r_{ni}$ for `R[n, i]`, and $\bar{r}_n$ for the mean of all the ratings of
# user $n$. The mean-centred prediction is
#
# $$\mathrm{pred}(u, i) = \bar{r}_u + \frac{\sum_{n \in \mathcal{N}} \mathrm{sim}(u, n) \cdot (r_{ni} - \bar{r}_n)}{\sum_{n \in \mathcal{N}} \mathrm{sim}(u, n)} .$$
#
# Our neighbours all have positive similarities, so the denominator needs no absolute values. The result can be
# outside the range of the ratings, so we **clip** it. `np.clip(x, low, high)` gives `low` if `x` is below `low`, and
# `high` if `x` is above `high`. `np.nanmin` and `np.nanmax` find the smallest and largest entries that are not `nan`.


# %%
def predict(R, sims, means, u, i):
    """Return the mean-centred prediction, clipped to the lowest and highest ratings in all of R.

    sims is as in step 3. The array `means` has each user's mean rating.
    If there are no neighbours, return the fallback.

    >>> predict(R, np.array([1, 1, 1, -1]), np.array([3, 3, 3, 3]), 0, 3)
    2.5
    """
    ...


lab.predict.check(predict)

# %% [markdown]
# **Watch your code run.** This is the figure of Toby's ratings from lecture 25. In the upper half, your functions give the
# means, the similarities, the neighbours and the prediction. The lower half uses `mlcore`. On the right, each dot is the
# prediction from one neighbour alone, and the star should be the weighted mean of the dots.
#
# When your functions are right, put a bug in `predict` on purpose: divide by the number of neighbours. Then try another:
# do not add the user's mean. Which bug would you notice from the prediction alone? Remove both afterwards.

# %%
lab.watch_prediction(known_mean, pearson, neighbours, predict)

# %% [markdown]
# ## Step 6. Recommend
#
# Make the arrays `sims` and `means` with your `pearson` and `known_mean`. Then predict every item that the user has not
# rated, and sort. `sorted(pairs, reverse=True)` puts the pair with the largest first entry first.


# %%
def recommend(R, u, n):
    """Return the numbers of the n unrated items with the highest predictions, highest first.

    Items with equal predictions can be in any order. If u has fewer than n unrated items,
    return all of them.

    >>> recommend(R, 0, 2)
    [4, 3]
    """
    ...


lab.recommend.check(recommend)

# %% [markdown]
# ## Step 7. From examples to a table
#
# To test a recommender, we hide some ratings and predict them. Cross-validation hides examples, so we make each rating one
# example. Its input is the pair (user, item), and its target is the rating. So `X` has two columns of whole numbers, and no
# pair occurs twice.


# %%
def to_table(X, y, users, items):
    """Return a table with `users` rows and `items` columns, with np.nan in the unrated cells.

    If row n of X is (u, i), then y[n] is the rating that user u gives to item i.

    >>> to_table(np.array([[0, 2], [1, 0]]), np.array([4.5, 1.0]), 2, 3)
    array([[nan, nan, 4.5],
           [1. , nan, nan]])
    """
    ...


lab.to_table.check(to_table)

# %% [markdown]
# ## Step 8. The whole learner
#
# As in lab 1, define `g` inside `learn`, and end with `return g`. Two things need care.
#
# - `X_new` can have a user or an item that is not in `X`. So make the table inside `g`, large enough for the largest
#   numbers in both `X` and `X_new`. A new user then has an empty row, and gets the fallback.
# - One user can occur many times in `X_new`. Compute the array `means` once, and each user's array `sims` once. Otherwise
#   the experiment below will be slow.


# %%
def learn(X, y):
    """Return the function g, which predicts from the ratings in X and y.

    g(X_new) returns an array with the predicted rating for each row (user, item) of X_new.

    >>> g = learn(np.argwhere(~np.isnan(R)), R[~np.isnan(R)])  # all the ratings in R
    >>> g(np.array([[0, 3], [9, 0]]))  # user 9 is new
    array([2.5, 3.5])
    """
    ...


lab.learn.check(learn)

# %% [markdown]
# ## An experiment on films and digits
#
# **Measure.** We use 5-fold cross-validation, from [lecture 15](../15_validation.ipynb), and report the root mean squared
# error (RMSE). We compare your learner with a **baseline** that predicts each item's mean rating.
#
# The first data are the film ratings of lecture 25. This is a small table from a textbook, with only 35 ratings. That is
# too few for reliable similarities, and too few to show which method is better in general.


# %%
def compare(X, y):
    for name, learner in [("Your recommender", learn), ("The baseline", lab.item_means)]:
        errors = mlcore.cross_validate(learner, X, y, folds=5, task="regression")
        print(f"{name} has the RMSE {np.sqrt(errors.mean()):.2f}")


if lab.learn.passes(learn):
    compare(*lab.critics())

# %% [markdown]
# The workbook has no large table of real ratings. So we use other real data of the same form: 50 handwritten images
# of the digits 0 and 1. Each image is a "user", and each of the 64 pixels is an "item". The "rating" is the amount of ink, from 0 to 16.
# The two digits are like two groups of users with different tastes. Your recommender predicts a hidden pixel from similar
# images, and the baseline ignores which image it is.

# %%
if lab.learn.passes(learn):
    compare(*lab.pixels(known=64))

# %% [markdown]
# **Predict, then break an assumption.** So far we have assumed that each user has rated most of the items. On a real
# website, each user has rated very few.

# %%
lab.prediction

# %%
if lab.learn.passes(learn):
    compare(*lab.pixels(known=12))

# %% [markdown]
# **Explain why.** Each image has 12 of the 64 pixels. About how many pixels do two images share? What does that mean for
# their similarity, and why is the baseline affected less? Write three or four sentences.

# %%
lab.why_this_result.check("""
...
""")

# %% [markdown]
# **Credits.** The film ratings are from Toby Segaran's *Programming Collective Intelligence*. The centred formula is from
# GroupLens, by Resnick and colleagues. The digits were published by Alpaydin and Kaynak.
#
# [Contents](../00_start_here.ipynb)
