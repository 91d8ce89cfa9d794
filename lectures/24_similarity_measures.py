# %% [markdown]
# # 24. Similarity measures: more than one way to be alike
#
# A nearest-neighbour model is only as good as its idea of "near". Straight-line distance suits
# measurements. It is less clear what to do with a list of ticks, or with the ratings of one harsh
# critic and one generous critic who have the same taste.
#
# By the end you will be able to:
#
# - compute the Russell-Rao, Sokal-Michener and Jaccard similarities, and choose among them;
# - read a scatter-plot matrix, and compute a covariance and a correlation;
# - say when to compare two people by Pearson's $r$ and when by distance.
#
# It builds on [lecture 23](23_nearest_neighbors.ipynb).

# %%
import numpy as np

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import similarity_measures as explore
from widgets.practice import similarity_measures as practice
from widgets.practice.drills import similarity_measures as drills
from widgets.worked import similarity_measures as worked

# %% [markdown]
# ## Which user is more like the new one?
#
# A website offers a free trial, and records five things that a user may do: complete a profile, read
# the FAQ, post in the help forum, take the newsletter, and like the site. User $\mathbf{d}_1$ went on
# to sign up and $\mathbf{d}_2$ did not. Which of them does the current user $\mathbf{q}$ resemble more?
# Decide, and notice what you counted.

# %%
trial = mlcore.datasets.website_trial()
data_table(trial)

# %% [markdown]
# ## Four counts, three measures
#
# These features are **binary**: 1 for present, 0 for absent. A text feature can be made binary by
# giving each level a column of its own, which is called *one-hot encoding*. When we compare
# $\mathbf{q}$ with a stored
# row, which Kelleher calls
# $\mathbf{d}$, each feature falls into one of four boxes, and we count them.
#
# | | present in $\mathbf{d}$ | absent in $\mathbf{d}$ |
# |---|---|---|
# | **present in** $\mathbf{q}$ | co-presence, CP | presence-absence, PA |
# | **absent in** $\mathbf{q}$ | absence-presence, AP | co-absence, CA |
#
# In this lecture $n$ is the length of the two lists being compared, so the four counts add up to $n$,
# the number of features. A **similarity** runs the other way from a
# distance: larger means more alike, so the nearest neighbour is the row with the *highest* score.
# All our measures count CP as likeness, and none gives any credit for PA or AP. The
# argument is about CA. Are two people alike because of something that neither of them did?
#
# **Russell-Rao** counts only what both did, as a share of all the features:
#
# $$\mathrm{sim}_{\mathrm{RR}}(\mathbf{q}, \mathbf{d}) = \frac{\mathrm{CP}}{n} .$$
#
# **Sokal-Michener**, or simple matching, gives a shared absence the same credit as a shared presence:
#
# $$\mathrm{sim}_{\mathrm{SM}}(\mathbf{q}, \mathbf{d}) = \frac{\mathrm{CP} + \mathrm{CA}}{n} .$$
#
# **Jaccard** throws shared absences away. Of the things that either did, what share did both do?
#
# $$\mathrm{sim}_{\mathrm{J}}(\mathbf{q}, \mathbf{d}) = \frac{\mathrm{CP}}{\mathrm{CP} + \mathrm{PA} + \mathrm{AP}} .$$
#
# Some books write $\lvert \mathbf{q} \rvert$ for $n$. It means the number of features, not the number
# of ones. Jaccard is $0/0$, undefined, when both rows are all zeros.

# %%
worked.binary_working(trial)

# %% [markdown]
# Three measures give three verdicts. Russell-Rao picks $\mathbf{d}_1$ and predicts a sign-up.
# Sokal-Michener picks $\mathbf{d}_2$ and predicts none. Jaccard calls it a tie. So the measures are
# not one ranking on three scales, and choosing among them is part of choosing the model.
#
# Sokal-Michener is an old friend. On bits, the Manhattan distance is the number of disagreements,
# PA + AP, so $\mathrm{sim}_{\mathrm{SM}} = 1 - \mathrm{Manhattan}/n$. Plain k-NN on bits has already
# sided with it.
#
# Here are the four counts and the three measures in code. `_bits` turns 1 and 0 into `True` and `False`.

# %%
show_source(mlcore.binary_counts, mlcore.russell_rao, mlcore.sokal_michener, mlcore.jaccard)

# %% [markdown]
# Flip a few cells and watch the winners change. Then press **Reset**, and suppose that the site adds
# hundreds of pages that none of the three users visits. Which bars will move, and which way?

# %%
explore.binary_measures()

# %% [markdown]
# Russell-Rao sinks towards 0 and Sokal-Michener climbs towards 1, for both users. Their rankings
# survive, but the values now describe the size of the site more than the users. Jaccard does not move.
#
# This is the usual state of **sparse** data, in which nearly every entry is 0. In a shop with a million
# products, any two customers agree on almost all of them by not buying. The cause is sparseness, not
# size alone: two long rows of fair coin flips score about $1/4$ on Russell-Rao and $1/2$ on
# Sokal-Michener, however long they are.
#
# So use Jaccard for baskets, clicks and words in documents. Use Sokal-Michener where a "no" says as
# much as a "yes", as with a short list of symptoms that were all checked. Russell-Rao suits cases where
# the sheer number of shared actions matters. If in doubt, treat the measure as you treated $k$, and
# choose it by validation ([lecture 15](15_validation.ipynb)).
#
# ## Do two columns move together?
#
# Now for numbers. Take the height, weight and age of 30 basketball players. (The table is a
# reconstruction that matches the published sums.) Two features move together if one tends to be large
# when the other is large, and small when it is small.
#
# "Large" should mean above the mean. So take the **deviations** $a_i - \bar{a}$ and $b_i - \bar{b}$,
# where the bar marks a mean, and multiply them. The product is positive when a player is on the same
# side of both means, and negative when above one and below the other. The two lists are now columns, so
# $n$ counts players. Averaging the products gives the **sample covariance**:
#
# $$\mathrm{cov}(a, b) = \frac{1}{n - 1} \sum_{i=1}^{n} (a_i - \bar{a})(b_i - \bar{b}) .$$
#
# We divide by $n - 1$ because deviations from the sample's own mean are a little too small on average,
# and this makes up for it. A feature's covariance with itself is its **variance**, and the square root
# of that is its **standard deviation**, $\mathrm{sd}$.

# %%
players = mlcore.datasets.basketball()
worked.covariance_working(players, "height", "weight")

# %% [markdown]
# Is a covariance of 241.72 large? We cannot say, because it carries the units of both features. To
# remove them, divide by the two standard deviations, as the last line does. The result is the
# **correlation**:
#
# $$\mathrm{corr}(a, b) = \frac{\mathrm{cov}(a, b)}{\mathrm{sd}(a) \times \mathrm{sd}(b)} .$$
#
# For height and age the products add up to 570.8, so the covariance is $570.8/29 = 19.68$ and the
# correlation is $19.68/(13.606 \times 4.207) = 0.344$. Height says much more about weight than about
# age. A book that rounds to one decimal on the way will print 0.898 for weight and 0.345 for age.
#
# A **scatter-plot matrix** draws every pair of features at once. Each square takes its horizontal
# feature from the name in its column, and its vertical feature from the name in its row. Guess which
# pair is least correlated, and click to check. Then multiply a feature by 0.01, as if changing
# centimetres to metres. Will the covariance change? Will the correlation?

# %%
explore.scatter_matrix()

# %% [markdown]
# Weight and age are the least correlated. Each product is the signed area of a rectangle from the two
# means to a point, so points far out along a diagonal count the most. The change of unit divides the
# covariance by 100 and leaves the correlation alone.
#
# Click a name on the diagonal, and the correlation is 1. Any feature that varies gives the same:
#
# $$\mathrm{corr}(a, a) = \frac{\frac{1}{n-1} \sum_i (a_i - \bar{a})^2}{\sqrt{\frac{1}{n-1} \sum_i (a_i - \bar{a})^2} \sqrt{\frac{1}{n-1} \sum_i (a_i - \bar{a})^2}} = 1 .$$
#
# The factor $1/(n-1)$ cancels for any two features in the same way. What is left is the handiest form
# for pencil work, known as **Pearson's** $r$:
#
# $$r = \frac{\sum_i (a_i - \bar{a})(b_i - \bar{b})}{\sqrt{\sum_i (a_i - \bar{a})^2 \sum_i (b_i - \bar{b})^2}} .$$
#
# Gather the deviations into vectors $\mathbf{u}$ and $\mathbf{v}$, and this reads
# $\mathbf{u}^\top \mathbf{v} / (\lVert \mathbf{u} \rVert \lVert \mathbf{v} \rVert)$, the cosine of the
# angle between them. That proves $-1 \le r \le 1$. The ends are reached just when one vector is a
# multiple of the other, so that the points lie on a rising or a falling line. If either feature is
# constant, $r$ is $0/0$ and undefined.
#
# Correlation sees only straight-line trends. Here $a$ fixes $b$ completely, and yet $r = 0$.

# %%
a = np.array([-2, -1, 0, 1, 2])
print("with a squared:", round(mlcore.correlation(a, a**2), 4))
print("with 10 - 3a:  ", round(mlcore.correlation(a, 10 - 3 * a), 4))

# %% [markdown]
# ## Do two people have the same taste?
#
# The formula that compares two columns can compare two rows. Here seven people have rated six films
# from 1 to 5, and an empty cell is unrated.

# %%
critics = mlcore.datasets.critics()
data_table(critics)

# %% [markdown]
# Euclidean distance is an *absolute* comparison: did you give the same numbers? Pearson's $r$ is a
# *relative* one. It first compares each person with themselves, taking a rating above their own mean
# as a like and one below as a dislike, and then asks whether the likes coincide.
#
# Use only the films that both have rated, for the means as well as for the sums. Toby shares three with
# Jack Matthews and the same three with Lisa Rose.

# %%
worked.pearson_working(critics, "Toby", "Jack Matthews")

# %%
worked.pearson_working(critics, "Toby", "Lisa Rose")

# %% [markdown]
# Rose does not give a single one of Toby's ratings, yet she is an almost perfect match. Her deviations
# are very nearly a smaller copy of his.
#
# In the code, `shared` marks the films that both have rated. `deviations` subtracts the mean over those
# films, and gives 0 for every other film. So the three sums are those of the table.

# %%
show_source(mlcore.neighbors.correlation.pearson_r)

# %% [markdown]
# Let us test what changes $r$. Below, *shift* adds a constant to every rating of the second rater, and
# *stretch* multiplies that rater's deviations. (We let ratings leave the scale.) Can you make the
# distance large while $r = 1$? Can you make it smaller than that while $r = -1$?

# %%
explore.shift_and_stretch()

# %% [markdown]
# You can do both, so close does not mean correlated. A shift moves the mean along with the ratings, and
# no deviation changes. A stretch by $c$ multiplies the top of $r$ by $c$ and the bottom by
# $\lvert c \rvert$. Hence a positive stretch leaves $r$ alone, a negative one flips its sign, and a stretch
# of 0 leaves $r$ undefined. The distance feels all of these.
#
# One identity ties the two together. Write each difference $a_i - b_i$ as
# $(\bar{a} - \bar{b}) + (u_i - v_i)$, square and add. Deviations add up to zero, so the cross term
# vanishes, and $\mathbf{u}^\top \mathbf{v} = r \lVert \mathbf{u} \rVert \lVert \mathbf{v} \rVert$ gives
#
# $$\lVert \mathbf{a} - \mathbf{b} \rVert^2 = n (\bar{a} - \bar{b})^2 + \left( \lVert \mathbf{u} \rVert - \lVert \mathbf{v} \rVert \right)^2 + 2 \lVert \mathbf{u} \rVert \lVert \mathbf{v} \rVert (1 - r) .$$
#
# Distance charges for three things: a different level, a different spread and a different pattern.
# Pearson looks only at the pattern. Choose it when level and spread are habits, as with film ratings.
# Choose distance when they are facts, as with the speeds of athletes.
# [Lecture 25](25_recommenders.ipynb) turns these similarities into recommendations.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. Two baskets.** A shop sells 20 products. One customer buys 4 of them and another buys 6, and 3
# products are in both baskets. Find Russell-Rao, Sokal-Michener and Jaccard, in that order.

# %%
similarities = [..., ..., ...]
practice.two_baskets.check(similarities)

# %% [markdown]
# **2. By hand.** Find the sample covariance and then the correlation of $a = (1, 2, 4, 5)$ and
# $b = (3, 9, 5, 11)$.

# %%
cov_and_corr = [..., ...]
practice.small_covariance.check(cov_and_corr)

# %% [markdown]
# **3. Write Pearson's r.** The arrays hold `nan` for an unrated item. The two people share at least
# three items, and neither rates all of those alike.


# %%
def my_pearson(a, b):
    both = ~np.isnan(a) & ~np.isnan(b)
    da = a[both] - ...
    db = b[both] - ...
    return np.sum(da * db) / ...


practice.write_pearson.check(my_pearson)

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
drills.binary_drill()

# %%
drills.pearson_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how the table
# was read: check it before you trust the working. After each change, run this cell and the cells below it again.
#
# `target=None` says that there is no label. If your first column names the rows, add `ids=0`. Binary
# features may be 1 and 0, true and false, yes and no, or 是 and 否. The last row is the query.
# `explore.binary_measures(baskets)` draws up to 5 rows and 12 features.

# %%
baskets = own_table(
    """
tea, milk, rice, eggs
yes, yes, no, no
yes, no, yes, yes
yes, no, yes, no
""",
    target=None,
)
worked.binary_working(baskets)

# %% [markdown]
# For numbers, the working takes the first two numeric columns. To choose others, name them, as in
# `worked.covariance_working(mine, "study", "mark")`. The matrix takes two to five columns. To compare two *rows* of ratings with
# gaps, call `worked.pearson_working` as we did for Toby.

# %%
mine = own_table(
    """
study, sleep, mark
2, 8, 55
4, 7, 70
5, 8, 80
7, 5, 75
""",
    target=None,
)
worked.covariance_working(mine)

# %%
explore.scatter_matrix(mine)

# %% [markdown]
# ## Recap
#
# The binary measures differ in what they do with shared zeros, and can pick different neighbours.
# Covariance averages products of deviations. Correlation divides out the units, and lies between $-1$
# and $1$. As a similarity it ignores level and spread, which distance does not.
#
# **Common slips**
#
# - Dividing Russell-Rao by the number of ones in the query. Divide by the number of features.
# - Saying that many features drive Sokal-Michener to 1. That needs sparse rows.
# - Keeping $n - 1$ in the standard deviations but not in the covariance, or the reverse.
# - Putting a mean where a deviation belongs, or forgetting the square root under $r$.
# - Taking a rater's mean over all their films when $r$ uses only the shared ones.
# - Reading $r = 0$ as "unrelated".
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | similarity | 相似度 | A score that is larger for rows that are more alike |
# | co-presence, co-absence | 同時出現、同時未出現 | A feature that is 1 in both rows, or 0 in both |
# | Jaccard similarity | 雅卡爾相似度 | Features present in both, over those present in either |
# | sparse | 稀疏 | Nearly all zeros |
# | scatter-plot matrix | 散布圖矩陣 | A scatter plot for every pair of features |
# | covariance | 共變異數 | The sum of products of deviations, over $n - 1$ |
# | Pearson correlation | 皮爾森相關係數 | Covariance over the two standard deviations |
#
# **Credits.** The website trial and the basketball sums are from chapters 5 and 3 of Kelleher, Mac
# Namee and D'Arcy's *Fundamentals of Machine Learning for Predictive Data Analytics*. The critics are
# from chapter 2 of Toby Segaran's *Programming Collective Intelligence*.
#
# [← 23. Nearest neighbours](23_nearest_neighbors.ipynb) · [Contents](00_start_here.ipynb) · [25. Recommenders →](25_recommenders.ipynb)
