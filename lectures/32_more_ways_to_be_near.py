# %% [markdown]
# # 32. More ways to be near
#
# A film website must predict whether a user will like a new film. It knows five other users who have seen
# the film. In lecture 23 you would find the nearest users by Euclidean distance, and give each of them one
# vote. That method has weaknesses. It gives a far neighbour the same vote as a near one. It treats two users
# with the same preferences as different, if one of them watches more films. It also ignores the correlation
# between features. In this lecture you learn a method for each weakness, and then you choose neighbours for a
# recommender.
#
# By the end you will be able to:
#
# - predict a class or a number by weighted k-NN;
# - compute the cosine similarity and the Mahalanobis distance by hand, and say when to use each;
# - predict a rating from only the $k$ most similar users.
#
# It extends [lecture 23](23_nearest_neighbors.ipynb), [lecture 24](24_similarity_measures.ipynb) and
# [lecture 25](25_recommenders.ipynb). You also need to multiply a matrix by a vector.

# %%
import numpy as np

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import more_ways_to_be_near as explore
from widgets.practice import more_ways_to_be_near as practice
from widgets.practice.drills import more_ways_to_be_near as drills
from widgets.worked import more_ways_to_be_near as worked
from widgets.worked.recommenders import prediction_working

# %% [markdown]
# ## Five users and a query
#
# Each user has two features: the number of action films, and the number of comedies, that the user watched
# last month. The label says whether the user liked the new film.

# %%
users = worked.five_users()
data_table(users)

# %% [markdown]
# The query is a user who watched 6 action films and 4 comedies, so $\mathbf{q} = (6, 4)$. Both features
# have the same range, so we do not normalise them. In this lecture, $d$ is a distance, and not the number
# of features.
#
# ## Weighted k-NN
#
# The three nearest users are C, B and A. Their squared Euclidean distances are $0^2 + 2^2 = 4$,
# $2^2 + 2^2 = 8$ and $4^2 + 0^2 = 16$. C liked the film, and B and A did not. So ordinary 3-NN predicts no,
# by two votes to one. But A is twice as far from the query as C, so A's label should count less.
#
# **Weighted k-NN** (or *distance-weighted k-NN*) gives each neighbour a **vote weight** that is smaller for
# a larger distance. The usual choice is 1 divided by the squared distance:
#
# $$w_n = \frac{1}{d(\mathbf{q}, \mathbf{x}_n)^2} .$$
#
# 1. Find the $k$ nearest examples, as before.
# 2. Find the vote weight $w_n$ of each of these neighbours.
# 3. For each class, add the vote weights of the neighbours in that class. Predict the class with the
#    largest total.
#
# Here the total for yes is $1/4 = 0.25$. The total for no is $1/8 + 1/16 = 0.1875$. So weighted 3-NN
# predicts yes.

# %%
worked.weighted_working(users, [6, 4], k=3)

# %% [markdown]
# The formula is that of lecture 23, with the vote weight added. $\mathcal{N}_k(\mathbf{q})$ is the set of
# neighbours, and ⟦…⟧ is 1 if true and 0 if false.
#
# $$g(\mathbf{q}) = \arg\max_{c} \sum_{n \in \mathcal{N}_k(\mathbf{q})} w_n ⟦ y_n = c ⟧ .$$
#
# For the Euclidean distance, $d^2$ is the sum of the squared differences, so you need no square root. For
# another distance, such as the Manhattan distance, find $d$ first and then square it.
#
# If a neighbour equals the query, then $d = 0$ and $1/d^2$ is undefined. In that case, only the neighbours
# at distance 0 vote, and each has the vote weight 1. In the code, `exact` marks those neighbours. Adding
# `exact` to `distances` only avoids a division by 0.

# %%
show_source(mlcore.neighbors.knn.inverse_squares)

# %% [markdown]
# The left panel below colours every possible query by its prediction. The right panel shows each
# neighbour's vote weight, as a fraction of the total.

# %%
explore.weighted_vote(predict="weighted-all-vote")

# %% [markdown]
# Try each $k$, with the vote weights on and off.
#
# **When the target is a number,** predict the weighted mean of the neighbours' targets:
#
# $$g(\mathbf{q}) = \frac{\sum_{n \in \mathcal{N}_k(\mathbf{q})} w_n y_n}{\sum_{n \in \mathcal{N}_k(\mathbf{q})} w_n} .$$
#
# Suppose that C, B and A rated the film 5, 1 and 2. The unweighted mean is $8/3 = 2.667$. The weighted mean
# is nearer to C's rating:
#
# $$\frac{\frac{1}{4} \times 5 + \frac{1}{8} \times 1 + \frac{1}{16} \times 2}{\frac{1}{4} + \frac{1}{8} + \frac{1}{16}} = \frac{1.5}{0.4375} = 3.429 .$$
#
# In `mlcore`, add `weighted=True`. Whole numbers could be classes, so `task="regression"` says that they
# are amounts.

# %%
g = mlcore.knn(users.X, users.y, k=3, weighted=True)
print("class: ", g([[6, 4]])[0])
g = mlcore.knn(users.X, [2, 1, 5, 4, 2], k=3, weighted=True, task="regression")
print("rating:", g([[6, 4]])[0].round(3))

# %% [markdown]
# **Exercise 1. A weighted rating.** Four users are at (3, 1), (2, 3), (5, 5) and (4, 1). Their ratings are
# 5, 2, 1 and 4. Predict the rating of the query (2, 1) by weighted k-NN, with $k = 3$ and the Euclidean
# distance. Give an exact fraction, or three decimal places.

# %%
rating = ...
practice.weighted_rating.check(rating)

# %% [markdown]
# **Exercise 2. Write weighted k-NN.** Complete the function for a numeric target. `nearest` holds the
# positions of the $k$ neighbours, so `y[nearest]` holds their targets. No distance is 0, and there are no
# ties.


# %%
def my_weighted_knn(X, y, q, k):
    squares = np.sum((X - q) ** 2, axis=1)  # the squared distance to each row
    nearest = np.argsort(squares)[:k]
    weights = ...
    return ... / np.sum(weights)


practice.write_weighted_knn.check(my_weighted_knn)

# %% [markdown]
# Each training example is at distance 0 from itself, so it decides its own prediction. So weighted k-NN has
# $E_{\mathrm{in}} = 0$ for every $k$, if no two inputs are equal. Choose $k$ by
# [validation](15_validation.ipynb).
#
# ## Cosine similarity
#
# User E, at $(10, 8)$, is far from the query $(6, 4)$, because E watches many more films. But their
# preferences are similar: 56% of E's films are action films, and 60% of the query's are. Sometimes we want
# to compare these proportions, and to ignore the total.
#
# Draw each user as an arrow from the origin, $(0, 0)$. Users with the same proportions have arrows with the
# same direction. So we compare two users by the angle $\theta$ between their arrows. The inner product of
# two vectors is
# $\mathbf{a}^\top \mathbf{b} = \lVert \mathbf{a} \rVert \lVert \mathbf{b} \rVert \cos \theta$, where
# $\lVert \mathbf{a} \rVert$ is the length of $\mathbf{a}$. So we can find $\cos \theta$ in three steps.
#
# 1. The inner product of the query and E is $6 \times 10 + 4 \times 8 = 92$.
# 2. Their lengths are $\sqrt{6^2 + 4^2} = \sqrt{52}$ and $\sqrt{10^2 + 8^2} = \sqrt{164}$.
# 3. Divide the inner product by both lengths: $\cos \theta = 92/(\sqrt{52} \times \sqrt{164}) = 0.996$.
#
# This number is the **cosine similarity**. The formula works for any number of features:
#
# $$\mathrm{sim}_{\cos}(\mathbf{a}, \mathbf{b}) = \frac{\mathbf{a}^\top \mathbf{b}}{\lVert \mathbf{a} \rVert \lVert \mathbf{b} \rVert} = \frac{\sum_i a_i b_i}{\sqrt{\sum_i a_i^2} \sqrt{\sum_i b_i^2}} .$$
#
# It is 1 for the same direction, 0 for a right angle, and $-1$ for opposite directions. Counts are never
# negative, so for counts it is between 0 and 1. It is undefined if a vector is all zeros. It is a
# similarity, so the nearest neighbour has the *highest* value. Work out user C on paper, then compare.

# %%
worked.cosine_working(users, [6, 4])

# %% [markdown]
# By Euclidean distance, E was fourth. By cosine similarity, E is first.
#
# The left panel below shows each user's direction as a line from the origin. The middle panel shows the
# Euclidean distances, and the right panel shows the angles. A smaller angle means a higher cosine. The
# nearest user has a dark bar. Press **Half as many films** and **Twice as many films**, and then drag the
# query.

# %%
explore.angle_or_distance()

# %% [markdown]
# Moving the query along its orange line changes the distances, but it changes no angle. The formula shows
# why. Multiplying $\mathbf{q}$ by a positive number multiplies both $\mathbf{q}^\top \mathbf{x}$ and
# $\lVert \mathbf{q} \rVert$ by that number, so the number cancels.
#
# The cosine similarity is often used for text. A document is described by one count for each word, which is
# called a **bag of words**. These counts are sparse, and a word that is in neither document adds 0 to every
# sum. So the cosine ignores co-absences, as Jaccard does.
#
# Pearson's $r$ is the cosine similarity of the *deviations* from the means. The cosine similarity itself
# does not subtract the means.
#
# `mlcore.knn` accepts your own distance function. It needs a number that is *small* for similar examples.
# So we give it the **cosine distance**, which is 1 minus the similarity.

# %%
g = mlcore.knn(users.X, users.y, k=1, distance=lambda a, b: 1 - mlcore.cosine(a, b))
print("similarities:", mlcore.cosine(users.X, [6, 4]).round(3))
print("prediction:  ", g([[6, 4]])[0])

# %% [markdown]
# **Exercise 3. Two emails.** Four words occur $(2, 0, 1, 2)$ times in one email, and $(4, 2, 0, 4)$ times
# in another. Find the cosine similarity. Give an exact fraction, or three decimal places.

# %%
similarity = ...
practice.two_emails.check(similarity)

# %% [markdown]
# **Exercise 4. Explain why.** We make a second document by writing the text of a first document twice. Why
# do the Euclidean distance and the cosine similarity of their word counts disagree about whether the
# documents are alike? Which is better for finding documents on the same subject? Write two or three
# sentences, and then compare them with the model answer.

# %%
practice.why_cosine_for_documents.check("""
...
""")

# %% [markdown]
# ## Mahalanobis distance
#
# Look at the five users again. A user who watches many action films also watches many comedies, so the two
# features are correlated. To see what this means for distance, describe each user by two new features: the
# *total* of the two counts, and their *difference*.
#
# | | A | B | C | D | E | Variance | The query |
# |---|---|---|---|---|---|---|---|
# | Total: action + comedy | 6 | 6 | 12 | 18 | 18 | 36 | 10 |
# | Difference: action − comedy | −2 | 2 | 0 | −2 | 2 | 4 | 2 |
#
# The variances are sample variances of the five users, with the divisor $5 - 1 = 4$. The total has standard
# deviation 6, and the difference has standard deviation 2. So a change of 2 is small for the total, but
# large for the difference. The two new features have covariance 0, so we can treat them separately.
#
# Measure each change in standard deviations, and then take the Euclidean distance. From the query to B, the
# total changes by $-4$ and the difference by 0. From the query to C, the total changes by 2 and the
# difference by $-2$.
#
# $$\text{B:} \quad \sqrt{\left( \frac{-4}{6} \right)^2 + \left( \frac{0}{2} \right)^2} = 0.667, \qquad \text{C:} \quad \sqrt{\left( \frac{2}{6} \right)^2 + \left( \frac{-2}{2} \right)^2} = 1.054 .$$
#
# These are the **Mahalanobis distances**. B is now nearer than C, because B differs from the query in a way
# that is common among these users.
#
# **The general formula** does not need the new features. It uses the **covariance matrix**, $\Sigma$
# (capital "sigma", which here is not a sum). The entry in row $i$ and column $j$ is the sample covariance
# of features $i$ and $j$. So the diagonal holds the variances.
#
# Both of our features have mean 6. The deviations are $(-4, -2, 0, 2, 4)$ for action, and
# $(-2, -4, 0, 4, 2)$ for comedy. Each variance is $40/4 = 10$. The covariance is
# $(8 + 8 + 0 + 8 + 8)/4 = 8$.
#
# Write $\boldsymbol{\delta} = \mathbf{a} - \mathbf{b}$ ("delta") for the vector of differences between two
# points. Then
#
# $$\mathrm{Mahalanobis}(\mathbf{a}, \mathbf{b}) = \sqrt{\boldsymbol{\delta}^\top \Sigma^{-1} \boldsymbol{\delta}} .$$
#
# $\Sigma^{-1}$ is the inverse of the matrix $\Sigma$. With only one feature, $\Sigma^{-1}$ is 1 divided by
# the variance. The formula is then the absolute difference divided by the standard deviation.
#
# With two features, call the variances $v_1$ and $v_2$, and the covariance $c$. To find the inverse,
# exchange the two variances, change the sign of $c$, and divide by the **determinant**, $v_1 v_2 - c^2$:
#
# $$\Sigma = \begin{pmatrix} v_1 & c \cr c & v_2 \end{pmatrix}, \qquad \Sigma^{-1} = \frac{1}{v_1 v_2 - c^2} \begin{pmatrix} v_2 & -c \cr -c & v_1 \end{pmatrix} .$$
#
# The last matrix times $\boldsymbol{\delta} = (\delta_1, \delta_2)$ is
# $(v_2 \delta_1 - c \delta_2, -c \delta_1 + v_1 \delta_2)$. Take the inner product of this with
# $\boldsymbol{\delta}$, and divide by the determinant:
#
# $$\boldsymbol{\delta}^\top \Sigma^{-1} \boldsymbol{\delta} = \frac{v_2 \delta_1^2 - 2 c \delta_1 \delta_2 + v_1 \delta_2^2}{v_1 v_2 - c^2} .$$
#
# **For user B,** $\boldsymbol{\delta} = (4, 2) - (6, 4) = (-2, -2)$. The determinant is
# $10 \times 10 - 8^2 = 36$. The numerator is $10 \times 4 - 2 \times 8 \times 4 + 10 \times 4 = 16$. So the
# distance is $\sqrt{16/36} = 0.667$, as we found above. Work out user E on paper, then compare.

# %%
worked.mahalanobis_working(users, [6, 4])

# %% [markdown]
# The points with equal Euclidean distance from the query form a circle. The points with equal Mahalanobis
# distance form an **ellipse**, which is a stretched circle. The left panel below draws each shape through its
# nearest user. The other panels show the two distances to every user. The slider changes the covariance $c$
# in $\Sigma$, and does not move the users.

# %%
explore.ellipses(predict="mahalanobis-sign")

# %% [markdown]
# Set the covariance to 8, which is its value for these users. The ellipse is long in the direction in which
# the users vary most. Now set it to 0. The squared distance becomes $\delta_1^2/v_1 + \delta_2^2/v_2$, so
# each feature is only divided by its standard deviation. Our two variances are equal, so the ellipse is a
# circle.
#
# - The Mahalanobis distance does not depend on the units of the features. So you do not need to normalise
#   them.
# - Find $\Sigma$ from the training examples only, and use it for every query.
# - $\Sigma$ has no inverse if a feature is constant, or is a weighted sum of other features. Remove that
#   feature. You also need more examples than features.
#
# In the code, `np.cov` needs one row for each feature, so we give it the transpose, `users.X.T`.

# %%
Sigma = np.cov(users.X.T)
g = mlcore.knn(users.X, users.y, k=1, distance=lambda a, b: mlcore.mahalanobis(a, b, Sigma))
print("distances: ", mlcore.mahalanobis(users.X, [6, 4], Sigma).round(3))
print("prediction:", g([[6, 4]])[0])

# %% [markdown]
# **Exercise 5. One distance.** Two features have the variances $v_1 = 5$ and $v_2 = 4$, and the covariance
# $c = 2$. Find the Mahalanobis distance between $(4, 1)$ and $(2, 2)$. Give three decimal places.

# %%
distance = ...
practice.one_mahalanobis.check(distance)

# %% [markdown]
# The three measures chose three different nearest users for the same query. No measure is always best.
# Choose by what you know about the data, and check the choice by validation.
#
# | Measure | Nearest user | Use it when |
# |---|---|---|
# | Euclidean distance | C | The features have similar scales, and the amounts matter |
# | Cosine similarity | E | The proportions matter and the total does not, as with word counts |
# | Mahalanobis distance | B | The features are correlated, or have different units |
#
# ## Top-k collaborative filtering
#
# The website also has ratings. In lecture 25 we predicted Toby's ratings from *every* user with a positive
# similarity. On a large website, thousands of users have a small positive similarity. Together they can
# have more weight than the few users who are really similar. **Top-k** collaborative filtering keeps only
# the $k$ most similar users.
#
# 1. Find the similarity between our user and each other user.
# 2. Remove the users who have not rated the item, and those whose similarity is not positive.
# 3. Of the remaining users, keep the $k$ with the highest similarities. If fewer than $k$ remain, keep them
#    all.
# 4. Use the formula of lecture 25, with only these neighbours in the numerator *and* in the denominator.
#
# We predict Toby's rating of *Lady in the Water*, with $k = 3$. Here are the numbers from lecture 25, in
# order of similarity.
#
# | User | Pearson's $r$ with Toby | Rating of this film | The user's mean | A neighbour? |
# |---|---|---|---|---|
# | Rose | 0.9912 | 2.5 | 3 | yes |
# | LaSalle | 0.9245 | 3 | 2.8333 | yes |
# | Puig | 0.8934 | none | 3.5 | no: has not rated the film |
# | Matthews | 0.6628 | 3 | 3.7 | yes |
# | Seymour | 0.3812 | 3 | 3.25 | no: not in the top 3 |
# | Phillips | −1 | 2.5 | 3.25 | no: $r$ is negative |
#
# Puig is the third most similar user, but has not rated this film. So Matthews is the third neighbour. Now
# take the weighted mean of the three deviations (rating minus mean), and add Toby's own mean.

# %%
critics = mlcore.datasets.critics()
prediction_working(critics, "Toby", "Lady in the Water", k=3)

# %% [markdown]
# Some courses do step 3 before step 2. They choose the $k$ most similar users once, and then use those who
# have rated the item. That would leave only Rose and LaSalle here. Check which order your course uses.
#
# The left panel below shows the similarities, and marks the neighbours. The right panel shows the
# prediction for each $k$. Change $k$, and then change the film.

# %%
explore.top_k_users()

# %% [markdown]
# With $k = 1$, the prediction depends on one rating by one user, so it is noisy. A large $k$ includes users
# who are not very similar. Only four users can be neighbours for *Lady in the Water*, so $k = 4$ and
# $k = 5$ give the same prediction. Choose $k$ by the error on hidden ratings, as in lecture 25.
#
# Item-based filtering works in the same way. Of the items that the user has rated, keep the $k$ that are
# most similar to the item that you are predicting. In `mlcore`, give `k` to `Recommender`.

# %%
for film, predicted in mlcore.Recommender(critics, by="user", k=3).top("Toby"):
    print(f"{predicted:.3f}  {critics.names[film]}")

# %% [markdown]
# **Exercise 6. The top two.** Your mean rating is 3. Predict your rating of a film from the table below.
# Use the four steps above with $k = 2$, and the mean-centred formula. Give an exact fraction, or three
# decimal places.
#
# | User | Similarity to you | Rating of the film | The user's mean |
# |---|---|---|---|
# | P | 0.9 | none | 2.5 |
# | Q | 0.3 | 1 | 4 |
# | R | 0.8 | 5 | 3.5 |
# | S | 0.4 | 2 | 3 |

# %%
your_rating = ...
practice.top_two.check(your_rating)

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
drills.weighted_drill()

# %%
drills.cosine_drill()

# %%
drills.mahalanobis_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how the
# table was read: check it before you trust the working. After each change, run this cell and the cells
# below it again.
#
# The last column is the target. A row with `?` as its target is a query, and is not used for training. For
# weighted k-NN, add `p=1` for the Manhattan distance, or `scale=True` to normalise. If the target has whole
# numbers, add `task="classification"` for a vote, or `task="regression"` for a mean. If your problem gives
# $\Sigma$, add it to the last cell, as in `covariance=[[5, 2], [2, 4]]` for two features. For a table of
# ratings, use the same section of lecture 25, and add `k=3` to its working.

# %%
mine = own_table("""
money, free, meeting, kind
3, 2, 0, spam
1, 3, 0, spam
0, 1, 2, work
1, 0, 4, work
0, 0, 1, work
1, 1, 0, ?
""")
worked.weighted_working(mine, k=3)

# %%
worked.cosine_working(mine, k=1)

# %%
worked.mahalanobis_working(mine, k=1)

# %% [markdown]
# ## Recap
#
# - Weighted k-NN gives each neighbour the vote weight $1/d^2$. It predicts the class with the largest
#   total, or the weighted mean.
# - The cosine similarity is the inner product divided by both lengths. It compares directions, and ignores
#   lengths.
# - The Mahalanobis distance is $\sqrt{\boldsymbol{\delta}^\top \Sigma^{-1} \boldsymbol{\delta}}$. It allows
#   for the variances and the covariances of the features.
# - Top-k collaborative filtering uses the $k$ most similar users who have rated the item.
#
# **Common mistakes**
#
# - Using $1/d$ when the problem asks for $1/d^2$, or squaring a distance that is already squared.
# - Dividing a weighted sum by $k$. Divide by the sum of the weights.
# - Choosing the *lowest* cosine similarity as the nearest neighbour.
# - Using $\Sigma$ in place of $\Sigma^{-1}$, or forgetting the final square root.
# - Adding the similarities of users outside the top $k$ to the denominator.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | weighted k-NN | 加權 k 最近鄰居法 | k-NN in which nearer neighbours have larger vote weights |
# | cosine similarity | 餘弦相似度 | The cosine of the angle between two vectors |
# | bag of words | 詞袋 | A document described by the count of each word |
# | covariance matrix | 共變異數矩陣 | The covariance of every pair of features, with the variances on the diagonal |
# | determinant | 行列式 | For a covariance matrix of two features, $v_1 v_2 - c^2$ |
# | Mahalanobis distance | 馬氏距離 | A distance that allows for the variances and covariances of the features |
# | top-k collaborative filtering | 前 k 名協同過濾 | Predicting a rating from only the $k$ most similar users or items |
#
# **Credits.** Weighted k-NN, the cosine similarity and the Mahalanobis distance follow chapter 5 of
# Kelleher, Mac Namee and D'Arcy's *Fundamentals of Machine Learning for Predictive Data Analytics*. The
# distance is P. C. Mahalanobis's. The ratings are from chapter 2 of Toby Segaran's *Programming Collective
# Intelligence*.
#
# [← 31. Pruning trees](31_pruning_trees.ipynb) · [Contents](00_start_here.ipynb)
