# %% [markdown]
# # 24. Similarity measures: which users are alike?
#
# A film website wants to find users who are similar to each other. It has two kinds of record: which pages
# each user has used, and how each user has rated some films. The Euclidean distance of lecture 23 is often
# a poor choice for both kinds. In this lecture you learn measures that suit them. A **similarity** is the
# opposite of a distance: it is *larger* for examples that are more alike.
#
# By the end you will be able to:
#
# - compute the Russell-Rao, Sokal-Michener and Jaccard similarities, and choose between them;
# - compute a covariance and a correlation, and read a scatter-plot matrix;
# - say when to compare two users by Pearson's $r$, and when by distance.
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
# ## Three users of a free trial
#
# The website offers a free trial. It records five things that a user may do: complete a profile, read the
# FAQ (frequently asked questions), write in the help forum, ask for the newsletter, and "like" the site.
# These features are **binary**: 1 means present, and 0 means absent.
#
# User $\mathbf{d}_1$ signed up after the trial, and user $\mathbf{d}_2$ did not. The query $\mathbf{q}$ is
# a new user. To predict the label of $\mathbf{q}$, we copy the label of the more similar user. (In this
# lecture, $\mathbf{d}$ is a stored example, as in Kelleher's textbook.)

# %%
trial = mlcore.datasets.website_trial()
data_table(trial)

# %% [markdown]
# ## Four counts and three measures
#
# Compare $\mathbf{q}$ with $\mathbf{d}_1$, one feature at a time. There are four possible results.
#
# | Name | In $\mathbf{q}$ | In $\mathbf{d}$ | Features, for $\mathbf{d}_1$ | Count |
# |---|---|---|---|---|
# | **co-presence**, CP | 1 | 1 | profile, help forum | 2 |
# | **co-absence**, CA | 0 | 0 | newsletter | 1 |
# | **presence-absence**, PA | 1 | 0 | none | 0 |
# | **absence-presence**, AP | 0 | 1 | FAQ, liked | 2 |
#
# The four counts add up to the number of features, which we call $n$. Here $n = 5$. (Some books write
# $\lvert \mathbf{q} \rvert$ for $n$. It is not the number of ones.)
#
# CP shows that two users are alike. PA and AP show that they differ. CA is less clear: are two users alike
# because neither of them did something? The three measures treat CA in three ways.
#
# **Russell-Rao** is the fraction of all the features that are present in both. For $\mathbf{d}_1$ it is
# $2/5$.
#
# $$\mathrm{sim}_{\mathrm{RR}}(\mathbf{q}, \mathbf{d}) = \frac{\mathrm{CP}}{n} .$$
#
# **Sokal-Michener** (or *simple matching*) is the fraction of all the features on which the two agree. For
# $\mathbf{d}_1$ it is $(2 + 1)/5$.
#
# $$\mathrm{sim}_{\mathrm{SM}}(\mathbf{q}, \mathbf{d}) = \frac{\mathrm{CP} + \mathrm{CA}}{n} .$$
#
# **Jaccard** first removes the features that are absent in both. It is the fraction of the remaining
# features that are present in both. For $\mathbf{d}_1$ it is $2/(2 + 0 + 2)$.
#
# $$\mathrm{sim}_{\mathrm{J}}(\mathbf{q}, \mathbf{d}) = \frac{\mathrm{CP}}{\mathrm{CP} + \mathrm{PA} + \mathrm{AP}} .$$
#
# If both users have only zeros, Jaccard is $0/0$, which is undefined. Work out the three measures for
# $\mathbf{d}_2$ on paper, then compare.

# %%
worked.binary_working(trial)

# %% [markdown]
# The nearest neighbour is the user with the *highest* similarity. Russell-Rao chooses $\mathbf{d}_1$, and
# predicts that $\mathbf{q}$ will sign up. Sokal-Michener chooses $\mathbf{d}_2$, and predicts the opposite.
# Jaccard gives a tie. So the choice of measure can change the prediction.
#
# <details><summary>Optional: categorical features, and the Manhattan distance</summary>
#
# A categorical feature, such as a user's country, can be made binary. Give each of its values a column, and
# put 1 in the column that applies. This is **one-hot encoding**.
#
# On binary features, the Manhattan distance is the number of disagreements, $\mathrm{PA} + \mathrm{AP}$.
# This equals $n - (\mathrm{CP} + \mathrm{CA})$. Divide by $n$ to get
# $\mathrm{sim}_{\mathrm{SM}} = 1 - \mathrm{Manhattan}/n$. So the Manhattan distance and Sokal-Michener
# always choose the same neighbours.
#
# </details>
#
# Here are the four counts and the three measures in code. `_bits` turns 1 and 0 into `True` and `False`.
# `nan` ("not a number") stands for undefined.

# %%
show_source(mlcore.binary_counts, mlcore.russell_rao, mlcore.sokal_michener, mlcore.jaccard)

# %% [markdown]
# **Exercise 1. Two customers.** A shop sells 20 products. One customer buys 4 of them and another buys 6.
# There are 3 products that both buy. Find Russell-Rao, Sokal-Michener and Jaccard, in that order. Give
# exact fractions, or three decimal places.

# %%
similarities = [..., ..., ...]
practice.two_baskets.check(similarities)

# %% [markdown]
# The left panel below shows the three users, and the right panel shows the measures. Click some cells to
# change them, and then press **Reset**. Now suppose that the website adds pages that none of the three
# users visits. The slider adds these features.

# %%
explore.binary_measures()

# %% [markdown]
# Each new feature adds 1 to CA and 1 to $n$. So Russell-Rao approaches 0 and Sokal-Michener approaches 1,
# for both users. Each measure still chooses the same user, but its two values become almost equal. Jaccard
# does not change, because its formula contains neither CA nor $n$.
#
# Data in which nearly every value is 0 are called **sparse**. For example, a shop may have a million
# products, and each customer buys only a few.
#
# - Use Jaccard for sparse data, such as purchases, clicks, or the words in a document.
# - Use Sokal-Michener when a 0 gives as much information as a 1. An example is a short list of medical
#   tests that were all done.
# - Use Russell-Rao when the number of things that both users did is what matters.
#
# If you are not sure, choose the measure by [validation](15_validation.ipynb).
#
# ## Covariance
#
# The website's second kind of record is ratings from 1 to 5. Ann and Bob have rated the same three films.
# Call Ann's ratings $a$ and Bob's ratings $b$. From here on, $n$ is the length of these lists. We ask: when
# Ann rates a film higher than she usually does, does Bob also rate it higher than he usually does?
#
# A bar marks a mean, so $\bar{a} = 3$ and $\bar{b} = 4$ in the table below. A value minus its mean is a
# **deviation**. Multiply the two deviations for each film.
#
# | Film | $a_i$ | $b_i$ | $a_i - \bar{a}$ | $b_i - \bar{b}$ | Product | $(a_i - \bar{a})^2$ | $(b_i - \bar{b})^2$ |
# |---|---|---|---|---|---|---|---|
# | 1 | 1 | 3 | −2 | −1 | 2 | 4 | 1 |
# | 2 | 3 | 5 | 0 | 1 | 0 | 0 | 1 |
# | 3 | 5 | 4 | 2 | 0 | 0 | 4 | 0 |
# | Sum | 9 | 12 | 0 | 0 | 2 | 8 | 2 |
#
# A product is positive when both ratings are above their means, or both are below. It is negative when one
# is above and the other is below. The **sample covariance** adds the products and divides by $n - 1$:
#
# $$\mathrm{cov}(a, b) = \frac{1}{n - 1} \sum_{i=1}^{n} (a_i - \bar{a})(b_i - \bar{b}) .$$
#
# For Ann and Bob it is $2/2 = 1$. We divide by $n - 1$, and not by $n$, because the means come from the
# same sample. That makes the deviations a little too small on average, and the smaller divisor corrects
# this.
#
# The covariance of a list with itself is its **variance**. Ann's variance is $8/2 = 4$, and Bob's is
# $2/2 = 1$. The square root of the variance is the **standard deviation**: $\mathrm{sd}(a) = 2$ and
# $\mathrm{sd}(b) = 1$.
#
# ## Correlation
#
# The size of a covariance depends on the units. If Ann rated from 10 to 50, her deviations would be 10
# times as large, and so would the covariance. Her standard deviation would also be 10 times as large. So we
# divide the covariance by both standard deviations. The result is the **correlation**:
#
# $$\mathrm{corr}(a, b) = \frac{\mathrm{cov}(a, b)}{\mathrm{sd}(a) \times \mathrm{sd}(b)} .$$
#
# For Ann and Bob it is $1/(2 \times 1) = 0.5$.
#
# The numerator contains the factor $1/(n - 1)$. Each standard deviation contains the square root of this
# factor, so the denominator contains it too. Cancel it, and you get a formula that needs only the last three
# sums in the table. The correlation is also called **Pearson's** $r$.
#
# $$r = \frac{\sum_i (a_i - \bar{a})(b_i - \bar{b})}{\sqrt{\sum_i (a_i - \bar{a})^2 \times \sum_i (b_i - \bar{b})^2}} .$$
#
# For Ann and Bob, $r = 2/\sqrt{8 \times 2} = 0.5$, as before.
#
# Write the deviations as vectors: $\mathbf{u} = (-2, 0, 2)$ and $\mathbf{v} = (-1, 1, 0)$. The numerator of
# $r$ is their inner product, and the denominator is the product of their lengths. So $r$ is the cosine of
# the angle between $\mathbf{u}$ and $\mathbf{v}$. A cosine is between $-1$ and $1$, so $r$ is too.
#
# - $r = 1$ when the points $(a_i, b_i)$ are on a rising straight line. For example, a list that varies has
#   correlation 1 with itself.
# - $r = -1$ when the points are on a falling straight line.
# - $r$ is undefined ($0/0$) when either list is constant.
#
# The correlation measures only a straight-line relation. In the first line below, $b = a^2$, so $a$ decides
# $b$ completely. But the positive and negative products cancel, and $r = 0$.

# %%
a = np.array([-2, -1, 0, 1, 2])
print("with a squared:", round(mlcore.correlation(a, a**2), 4))
print("with 10 - 3a:  ", round(mlcore.correlation(a, 10 - 3 * a), 4))

# %% [markdown]
# **Exercise 2. By hand.** Find the sample covariance and then the correlation of $a = (1, 2, 4, 5)$ and
# $b = (3, 9, 5, 11)$. Give exact fractions, or three decimal places.

# %%
cov_and_corr = [..., ...]
practice.small_covariance.check(cov_and_corr)

# %% [markdown]
# ## Users who rated different films
#
# Here are the ratings of seven users. An empty cell means that the user has not rated the film. It is not a
# rating of 0.

# %%
critics = mlcore.datasets.critics()
data_table(critics)

# %% [markdown]
# To find $r$ for two users, keep only the films that both have rated. We call these the **shared** films.
# Use only the shared films for the means too. Toby has three shared films with Jack Matthews, and the same
# three with Lisa Rose.

# %%
worked.pearson_working(critics, "Toby", "Jack Matthews")

# %%
worked.pearson_working(critics, "Toby", "Lisa Rose")

# %% [markdown]
# Rose's ratings are all different from Toby's, but $r = 0.99$. She is above her mean when he is above his
# mean, and below when he is below.
#
# **Exercise 3. Write Pearson's r.** The arrays hold `nan` for an unrated film, and `a[both]` holds the
# ratings in `a` of the shared films. There are at least three shared films, and neither user gives them all
# the same rating.


# %%
def my_pearson(a, b):
    both = ~np.isnan(a) & ~np.isnan(b)
    da = a[both] - ...
    db = b[both] - ...
    return np.sum(da * db) / ...


practice.write_pearson.check(my_pearson)

# %% [markdown]
# In `mlcore`, `shared` marks the shared films. `deviations` subtracts the mean of those films, and gives 0
# for every other film. So `Sab`, `Saa` and `Sbb` are the three sums of the table. `without_rounding_error`
# only removes tiny errors of computer arithmetic.

# %%
show_source(mlcore.neighbors.correlation.pearson_r)

# %% [markdown]
# ## Correlation or distance?
#
# We now have two ways to compare users: Pearson's $r$ and the Euclidean distance. The next figure shows
# both for two users, $a$ and $b$. The left panel shows their ratings of six films. The right panel has a
# point $(a_i, b_i)$ for each film. The slider *shift* adds a number to every rating of $b$. The slider
# *stretch* multiplies every deviation of $b$ by a number. We allow ratings outside the range from 1 to 5.

# %%
explore.shift_and_stretch(predict="similarity-near")

# %% [markdown]
# Press **Far but alike**, and then move one slider at a time.
#
# - A shift changes the mean by the same amount as the ratings. So no deviation changes, and $r$ does not
#   change.
# - A stretch by $c$ multiplies the numerator of $r$ by $c$, and the denominator by $\lvert c \rvert$. So a
#   positive stretch does not change $r$, and a negative stretch changes only its sign.
#
# Both sliders change the distance. So use $r$ when the mean and the spread of a user's numbers are not
# important, as with film ratings. Use a distance when they are important, as with the speeds of athletes.
#
# <details><summary>Optional: one equation that connects the distance and r</summary>
#
# Each rating is its mean plus its deviation. So $a_i - b_i = (\bar{a} - \bar{b}) + (u_i - v_i)$. Square
# this, and add over the $n$ films:
#
# $$\lVert \mathbf{a} - \mathbf{b} \rVert^2 = n (\bar{a} - \bar{b})^2 + 2 (\bar{a} - \bar{b}) \sum_i (u_i - v_i) + \lVert \mathbf{u} - \mathbf{v} \rVert^2 .$$
#
# Deviations add up to 0, so the middle term is 0. The last term is
# $\lVert \mathbf{u} \rVert^2 + \lVert \mathbf{v} \rVert^2 - 2 \mathbf{u}^\top \mathbf{v}$, and
# $\mathbf{u}^\top \mathbf{v} = r \lVert \mathbf{u} \rVert \lVert \mathbf{v} \rVert$. Subtract and add
# $2 \lVert \mathbf{u} \rVert \lVert \mathbf{v} \rVert$ to get
#
# $$\lVert \mathbf{a} - \mathbf{b} \rVert^2 = n (\bar{a} - \bar{b})^2 + \left( \lVert \mathbf{u} \rVert - \lVert \mathbf{v} \rVert \right)^2 + 2 \lVert \mathbf{u} \rVert \lVert \mathbf{v} \rVert (1 - r) .$$
#
# The three terms come from different means, different spreads, and $r \lt 1$. For Ann and Bob they are
# $3 + 2 + 4 = 9$.
#
# </details>
#
# **Exercise 4. Explain why.** Carol rates four films $(1, 2, 2, 3)$, and Dan rates the same films
# $(3, 4, 4, 5)$. Their Euclidean distance is 4, but $r = 1$. Why do the two measures disagree, and which is
# better for deciding whether Carol and Dan prefer the same films? Write two or three sentences, and then
# compare them with the model answer.

# %%
practice.why_r_ignores_a_shift.check("""
...
""")

# %% [markdown]
# ## Correlation between features
#
# So far, $a$ and $b$ were two *rows* of a table. The same formulas can compare two *columns*, to show
# whether two features are related. Then $n$ is the number of examples. Here are the height (in centimetres)
# and the weight (in pounds) of 30 basketball players. The values are reconstructed to match the sums in
# Kelleher's textbook.

# %%
players = mlcore.datasets.basketball()
worked.covariance_working(players, "height", "weight")

# %% [markdown]
# The data also include each player's age, whose standard deviation is 4.207. For height and age, the products
# add up to 570.8. So the covariance is $570.8/29 = 19.68$, and the correlation is
# $19.68/(13.606 \times 4.207) = 0.344$. Height is strongly correlated with weight, and only weakly correlated
# with age.
#
# A **scatter-plot matrix** has one scatter plot for every pair of features. In each square of the left
# panel, the horizontal axis is the feature named in that column. The vertical axis is the feature named in
# that row. Click a square to see it in the right panel. Then choose a square with height on the horizontal
# axis, and set *multiply a by* to 0.01. This changes centimetres to metres.

# %%
explore.scatter_matrix()

# %% [markdown]
# In the right panel, the dashed lines are the two means. The size of a product is the area of the rectangle
# between a point and the two lines. So points that are far from both means have the most effect. The change
# of unit divides the covariance by 100, and does not change the correlation. Weight and age have the
# smallest correlation.
#
# [Lecture 25](25_recommenders.ipynb) uses the similarities between users to recommend films.
# [Lecture 32](32_more_ways_to_be_near.ipynb) adds the cosine similarity, and a distance that uses the
# covariances of the features.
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
# - The three binary measures differ in how they treat the features that are 0 in both examples. They can
#   choose different neighbours.
# - The sample covariance is the sum of the products of the deviations, divided by $n - 1$. It depends on
#   the units.
# - The correlation, or Pearson's $r$, is the covariance divided by both standard deviations. It is between
#   $-1$ and $1$.
# - Pearson's $r$ ignores each user's mean and spread. The Euclidean distance does not.
#
# **Common mistakes**
#
# - Dividing Russell-Rao by the number of ones in the query. Divide by the number of features.
# - Choosing the example with the *smallest* similarity as the nearest neighbour.
# - Using $n - 1$ in the standard deviations but not in the covariance, or the reverse.
# - Forgetting the square root in the denominator of $r$.
# - Taking a user's mean over all their films. Inside $r$, use only the shared films.
# - Saying that $r = 0$ means that two features are unrelated.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | similarity | 相似度 | A number that is larger for examples that are more alike |
# | co-presence, co-absence | 同時出現、同時未出現 | A feature that is 1 in both examples; that is 0 in both |
# | Jaccard similarity | 雅卡爾相似度 | The number of features present in both, divided by the number present in at least one |
# | sparse | 稀疏 | Nearly all zeros |
# | deviation | 離均差 | A value minus the mean |
# | covariance | 共變異數 | The sum of the products of the deviations, divided by $n - 1$ |
# | correlation, Pearson's r | 皮爾森相關係數 | The covariance divided by the two standard deviations |
# | scatter-plot matrix | 散布圖矩陣 | A scatter plot for every pair of features |
#
# **Credits.** The website trial and the basketball sums are from chapters 5 and 3 of Kelleher, Mac
# Namee and D'Arcy's *Fundamentals of Machine Learning for Predictive Data Analytics*. The critics are
# from chapter 2 of Toby Segaran's *Programming Collective Intelligence*.
#
# [← 23. Nearest neighbours](23_nearest_neighbors.ipynb) · [Contents](00_start_here.ipynb) · [25. Recommenders →](25_recommenders.ipynb)
