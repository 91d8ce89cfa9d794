# %% [markdown]
# # 25. Recommenders: predict a rating from other ratings
#
# Toby has rated three films on a film website. Which film should the website recommend to him next? A
# **recommender system** answers by predicting Toby's rating of each film that he has not seen. In this
# lecture you predict those ratings with nearest neighbours: first from users who are similar to Toby, and
# then from films that are similar to the films that he has rated.
#
# By the end you will be able to:
#
# - predict a rating by hand, from similar users or from similar items;
# - explain why we subtract each user's mean rating, and what to do with a negative similarity;
# - judge how reliable a similarity is, and test a recommender.
#
# It builds on [lecture 23](23_nearest_neighbors.ipynb) and [lecture 24](24_similarity_measures.ipynb).

# %%
import numpy as np

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import recommenders as explore
from widgets.practice import recommenders as practice
from widgets.practice.drills import recommenders as drills
from widgets.worked import recommenders as worked

# %% [markdown]
# ## Seven users and six films
#
# Toby and six other users have rated some films from 1 to 5. The things that are rated are called
# **items**. An empty cell means unrated, which is not the same as 0. Toby has three empty cells, and we
# want to fill them.

# %%
critics = mlcore.datasets.critics()
data_table(critics)

# %% [markdown]
# We could use each film's mean rating, but then every user would get the same recommendation.
# **Personalisation** means making different predictions for different users. It needs a **user model**,
# which describes what one user likes. A user model can be learned from ratings, as here, or from actions
# such as clicks and purchases. It can then recommend items, filter news or mail, and predict what the user
# will do.
#
# The table says nothing about the stories or the actors. We use only the ratings of all the users. This is
# called **collaborative filtering**. Nearest neighbours suit it well, because nothing has to be trained
# again when a user adds a rating.
#
# ## Predict from similar users
#
# We start with Toby's rating of *The Night Listener*. **User-based** collaborative filtering has three
# steps.
#
# 1. Find the similarity between Toby and each other user.
# 2. Keep the users who have rated this film and whose similarity is positive. They are the **neighbours**.
# 3. Take the mean of the neighbours' ratings, with the similarities as weights.
#
# **Step 1.** Lecture 24 gave two ways to compare users: Pearson's $r$ and the Euclidean distance, which we
# call $d$ here. Both use only the **shared** films, which both users have rated. A distance is small for
# similar users, so we must turn it into a similarity. Some books use $1/(1 + d^2)$, and others use
# $1/(1 + d)$. Both are 1 for equal ratings, and approach 0 as $d$ grows.
#
# For example, Toby rated his three films $(4.5, 4, 1)$, and Lisa Rose rated them $(3.5, 3.5, 2.5)$. So
# $d^2 = 1^2 + 0.5^2 + 1.5^2 = 3.5$, and $1/(1 + d^2) = 0.222$.

# %%
worked.similarity_working(critics, "Toby")

# %% [markdown]
# The measures disagree. By distance, Mick LaSalle is most similar to Toby, and Michael Phillips is second.
# By Pearson's $r$, Rose is most similar, and Phillips is last. Phillips has only two shared films, so his
# $d^2$ has only two terms. That is one reason why his distance is small. We use Pearson's $r$ for the
# users.
#
# **Step 2.** All six users have rated *The Night Listener*. Phillips has a negative similarity, so there
# are five neighbours.
#
# **Step 3.** Suppose first that there were only two neighbours. Rose has similarity 0.99 and gave a 3.
# Claudia Puig has similarity 0.89 and gave 4.5. Their **weighted mean** is
#
# $$\frac{0.99 \times 3 + 0.89 \times 4.5}{0.99 + 0.89} = 3.71 .$$
#
# We divide by the sum of the similarities, so that the result is between the lowest and the highest of the
# ratings. For the general formula, write $r_{ui}$ for the rating that user $u$ gives to item $i$. (An $r$
# with no subscript is still Pearson's $r$.) Write $\mathcal{N}$ for the set of neighbours, and $n$ for one
# neighbour.
#
# $$\mathrm{pred}(u, i) = \frac{\sum_{n \in \mathcal{N}} \mathrm{sim}(u, n) \cdot r_{ni}}{\sum_{n \in \mathcal{N}} \mathrm{sim}(u, n)} .$$
#
# Here it is with all five neighbours.

# %%
worked.prediction_working(critics, "Toby", "The Night Listener", centred=False)

# %% [markdown]
# ## Subtract each user's mean
#
# Rose and Jack Matthews both gave this film a 3. But Rose's mean rating is 3.0, so for her it is an average
# film. Matthews's mean rating is 3.7, so for him it is 0.7 below average. Some users give higher ratings
# than others to all films. We do not want this habit to affect the prediction for Toby.
#
# So we use each neighbour's **deviation**, $r_{ni} - \bar{r}_n$. Here $\bar{r}_n$ is the mean of all the
# ratings of neighbour $n$. Rose's deviation is 0, and Matthews's is $-0.7$. We take the weighted mean of
# the deviations. Then we add the mean rating of our own user, $\bar{r}_u$:
#
# $$\mathrm{pred}(u, i) = \bar{r}_u + \frac{\sum_{n \in \mathcal{N}} \mathrm{sim}(u, n) \cdot (r_{ni} - \bar{r}_n)}{\sum_{n \in \mathcal{N}} \lvert \mathrm{sim}(u, n) \rvert} .$$
#
# This is the **mean-centred** prediction, or *centred* prediction. The absolute values change nothing while
# the similarities are positive. Be careful, because we now have two kinds of mean. Inside Pearson's $r$, a
# mean uses only the shared films. In this formula, a mean uses all the films that the user has rated.

# %%
worked.prediction_working(critics, "Toby", "The Night Listener")

# %% [markdown]
# The fraction is $0.4882/3.8532 = 0.1267$. This is not a rating. It says that Toby will rate the film
# 0.1267 above his own mean, 3.1667. So the prediction is 3.293. If a prediction is above 5 or below 1, we
# **clip** it: we replace it by 5 or by 1.
#
# **Exercise 1. From users.** Predict Toby's rating of *Just My Luck* by the mean-centred formula. Use
# Pearson's $r$, and only neighbours with a positive similarity. Take the similarities and the means from
# the tables above. Give three decimal places.

# %%
luck = ...
practice.just_my_luck.check(luck)

# %% [markdown]
# **Negative similarities.** Some systems also use neighbours with a negative similarity. If such a
# neighbour dislikes a film, you will probably like it. The denominator then needs its absolute values, so
# that the similarities do not cancel. For example, take the similarities 0.9 and $-0.8$, with the deviations
# $+1$ and $-1$. The numerator is $0.9 \times 1 + (-0.8) \times (-1) = 1.7$. Dividing by $0.9 + 0.8$ gives a
# deviation of 1, which is sensible. Dividing by $0.9 - 0.8$ would give 17.
#
# **Exercise 2. Write the prediction.** The three arrays have one entry for each neighbour: the similarity,
# the rating of the item, and the neighbour's own mean. Use every neighbour, even if the similarity is
# negative. Do not clip.


# %%
def my_prediction(own_mean, sims, ratings, means):
    top = ...
    bottom = ...
    return own_mean + top / bottom


practice.write_prediction.check(my_prediction)

# %% [markdown]
# The function in `mlcore` is the same formula. `axis=-1` makes each sum go over the neighbours. For the
# prediction that is not centred, it is given 0 for `own_mean` and for all the `means`.

# %%
show_source(mlcore.neighbors.recommenders.predicted_rating)

# %% [markdown]
# To recommend, predict every unrated item and sort the predictions. The first few items are called a
# **top-n list**.

# %%
toby = critics.ids.index("Toby")
model = mlcore.Recommender(critics.X, by="user", similarity="pearson", centred=True)
for film, rating in model.top(toby, n=3):
    print(f"{rating:.4f}  {critics.names[film]}")

# %% [markdown]
# We recommend *The Night Listener*. It is also first with `centred=False`, and with
# `similarity="euclidean"`. But if you add `negative=True`, *Lady in the Water* is first. Phillips is then a
# neighbour, with $r = -1$. He rated *The Night Listener* above his mean and *Lady in the Water* below his
# mean, and his negative similarity reverses both deviations.
#
# ## Predict from similar items
#
# We can also compare the *columns* of the table. Two films are similar if the same users give them similar
# ratings. **Item-based** collaborative filtering has three steps.
#
# 1. Find the similarity between *The Night Listener* and each other film. Use the users who have rated both
#    films.
# 2. Keep the films that Toby has rated and whose similarity is positive. They are the neighbours.
# 3. Take the mean of Toby's own ratings of those films, with the similarities as weights.
#
# We use the similarity $1/(1 + d^2)$. For example, the six other users rated *The Night Listener*
# $(3, 3, 4, 4.5, 3, 3)$ and *Snakes on a Plane* $(3.5, 3.5, 3, 3.5, 4, 4)$. The squared differences add up
# to $d^2 = 4.5$, so the similarity is $1/5.5 = 0.182$.

# %%
worked.similarity_working(critics, "The Night Listener", by="item")

# %% [markdown]
# Write $J$ for the set of neighbours, and $j$ for one of these items. Step 3 is
#
# $$\mathrm{pred}(u, i) = \frac{\sum_{j \in J} \mathrm{sim}(i, j) \cdot r_{uj}}{\sum_{j \in J} \mathrm{sim}(i, j)} .$$
#
# The numerator has $r_{uj}$, which is a known rating. The rating $r_{ui}$ is the one that we are
# predicting. In `mlcore`, ask for this formula with `by="item", similarity="euclidean", centred=False`.

# %%
worked.prediction_working(
    critics, "Toby", "The Night Listener", by="item", similarity="euclidean", centred=False
)

# %% [markdown]
# In the same way, *Just My Luck* gets 2.5983 and *Lady in the Water* gets 2.4731. So both methods recommend
# *The Night Listener*, but they put the other two films in different orders.
#
# **Exercise 3. From items.** The squared distances from *Lady in the Water* to *Snakes on a Plane*,
# *Superman Returns* and *You, Me and Dupree* are 3.5, 10 and 1.5. Suppose that Toby had rated those three
# films 2, 3 and 5. Predict his rating from items, with $1/(1 + d^2)$ and no centring. Give three decimal
# places.

# %%
lady = ...
practice.lady_by_items.check(lady)

# %% [markdown]
# Large shops often prefer item-based filtering. A popular item has many ratings, so its similarities change
# slowly, and the shop can compute them in advance. The shop can also give a reason: "because you liked this
# film".
#
# <details><summary>Optional: a better item-based formula for large tables</summary>
#
# The similarity $1/(1 + d^2)$ is easy by hand, but it works badly on a large table. Each user who has rated
# both films adds a term to $d^2$. So the pairs of films with the most ratings get the smallest
# similarities. For this reason, `mlcore` uses Pearson's $r$ and centring by default, for items as well as
# for users. With $\bar{r}_i$ for the mean rating of item $i$, the centred formula is
#
# $$\mathrm{pred}(u, i) = \bar{r}_i + \frac{\sum_{j \in J} \mathrm{sim}(i, j) \cdot (r_{uj} - \bar{r}_j)}{\sum_{j \in J} \lvert \mathrm{sim}(i, j) \rvert} .$$
#
# </details>
#
# The next figure shows every term of a prediction. The left panel shows Toby's ratings, and you can click
# to change them. The right panel has one dot for each neighbour. The dot's position is the prediction that
# this neighbour would give alone. The dot's area is the similarity. The star is the weighted mean of the
# dots.

# %%
explore.prediction_terms(predict="recommender-one-rating")

# %% [markdown]
# Set Toby's rating of *Superman Returns* back to 4. Then choose *items* and $1/(1 + d^2)$, and switch off
# *centred*. The dots are now Toby's own ratings, so the prediction must be between his lowest and his
# highest rating.
#
# Now choose *Pearson*. *The Night Listener* has a negative correlation with all three of Toby's films, so
# it has no neighbours. We then use a **fallback**: the user's mean rating. If the user has no ratings, we
# use the item's mean, and if the item has none either, the mean of all ratings. A new user or a new item
# has no ratings, and so has no neighbours. This problem is called a **cold start**.
#
# ## How reliable is a similarity?
#
# Suppose that two users have only two shared films. One user rates them $a_1$ and $a_2$, and the other
# rates them $b_1$ and $b_2$. The first user's deviations are $(a_1 - a_2)/2$ and $-(a_1 - a_2)/2$, and the
# second user's have the same form. Put these into Pearson's formula. The numerator is
# $(a_1 - a_2)(b_1 - b_2)/2$. The denominator is the absolute value of the same number. So
#
# $$r = \frac{(a_1 - a_2)(b_1 - b_2)}{\lvert a_1 - a_2 \rvert \cdot \lvert b_1 - b_2 \rvert} = \pm 1 ,$$
#
# unless one user gives two equal ratings, which makes $r$ undefined. So with two shared films, $r$ only
# says whether the users prefer the same film. A user who rates at random has $r = 1$ with you half of the
# time.
#
# The next figure simulates 4,000 users who rate at random, from a normal distribution. The left panel is a
# histogram of their correlations with you. The right panel shows the fraction with $r > 0.9$, for each
# number of shared films.

# %%
explore.lucky_neighbors(predict="recommender-three-films")

# %% [markdown]
# Increase the number of shared films. The histogram becomes narrower, and high correlations become rare.
#
# A real website has millions of users, and most of them have few shared items with you. So many of your
# highest similarities are only random. [Lecture 4](04_feasibility.ipynb) had the same problem: if we
# compare many candidates on a small sample, the best one often looks good only by luck. A simple remedy is
# to require a minimum number of shared items, `min_overlap`. With a minimum of 3, Phillips's similarity is
# undefined (`nan`), and he is not used.

# %%
for least in (2, 3):
    model = mlcore.Recommender(critics.X, min_overlap=least)
    print(f"at least {least} shared films:", np.round(model.similarities(toby)[:toby], 2))

# %% [markdown]
# **Exercise 4. Explain why.** A website finds the user who has the highest Pearson correlation with you,
# among a million users. That user has $r = 1$. Why may this user's ratings still be useless for predicting
# yours, and what should the website check? Write two or three sentences, and then compare them with the
# model answer.

# %%
practice.why_best_match_can_fail.check("""
...
""")

# %% [markdown]
# ## Testing a recommender
#
# We have made several choices: users or items, the similarity, centring, and the minimum number of shared
# items. We can also keep only the $k$ most similar neighbours, as
# [lecture 32](32_more_ways_to_be_near.ipynb) shows. Make all these choices by
# [validation](15_validation.ipynb).
#
# 1. Hide some of the known ratings.
# 2. Compute the means and the similarities *without* the hidden ratings.
# 3. Predict the hidden ratings, and find the **root mean squared error** (RMSE).
#
# The RMSE is the square root of the mean of the squared errors. For example, errors of 1 and $-2$ give
# $\sqrt{(1 + 4)/2} = 1.58$.
#
# Seven users are too few for this test, so the figure simulates 120. It compares three methods with a
# **baseline**, which is a very simple method: predict each film's mean rating. The horizontal axis is the
# number of known ratings for each user. Switch *users have different mean ratings* off and on.

# %%
explore.hidden_ratings()

# %% [markdown]
# Look first at the right end, where there are many ratings. If the users have different means, centring
# lowers the error a lot. If they have the same mean, centring has nothing to correct, and the two
# user-based curves are almost equal.
#
# At the left end, each user has only three ratings. Users then have few shared films, so most user-based
# predictions are the fallback. With a few more ratings there are some neighbours, but their similarities
# are unreliable. So the error can rise before it falls. If the users have the same mean, the baseline is
# the best method at the left end. Always compare a recommender with a baseline.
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
drills.user_drill()

# %%
drills.item_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how the table
# was read: check it before you trust the working. After each change, run this cell and the cells below it again.
#
# Give a row for each user, with an empty cell or `?` for unrated. A list with the columns user, item and
# rating also works. The working predicts the first empty cell in the last row that has one. To choose
# another cell, name it, as in `worked.prediction_working(mine, "me", "salad")`; a known rating is hidden
# first. It takes the same settings as `Recommender`. For this lecture's item-based formula, use
# `by="item", similarity="euclidean", centred=False`. Predictions are clipped to the range of the ratings
# in the table, unless you add a setting such as `scale=(1, 5)`. The picture takes up to 14 items, and
# starts at the same empty cell. Choose another item with *predict*.

# %%
mine = own_table(
    """
diner, noodles, curry, sushi, pizza, salad
A, 5, 3, 4, 2, 4
B, 3, 1, 2, 3, 3
C, 1, 5, 2, 4, 1
D, 4, ?, 5, 1, 5
me, 5, 2, 4, ?, ?
""",
    read=mlcore.read_ratings,
)
worked.prediction_working(mine, by="user", similarity="pearson", centred=True)

# %%
explore.prediction_terms(mine)

# %% [markdown]
# ## Recap
#
# - Collaborative filtering predicts a rating by a weighted mean. The weights are similarities.
# - The user-based method uses the ratings that similar users gave to this item. The item-based method uses
#   the ratings that this user gave to similar items.
# - Centring subtracts each neighbour's mean, and adds the user's own mean at the end.
# - A similarity from few shared ratings is unreliable.
#
# **Common mistakes**
#
# - Taking the weighted mean of the deviations, and forgetting to add the user's own mean.
# - Adding negative similarities in the denominator. Use absolute values, or keep only positive
#   similarities.
# - Including a user who has not rated the item in the denominator, or treating an empty cell as 0.
# - Using the mean of the shared films in the centred formula. It needs the mean of all the user's ratings.
# - Trusting $r = 1$ without counting the shared ratings.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | recommender system | 推薦系統 | A system that suggests items to each user |
# | personalisation | 個人化 | Making different predictions for different users |
# | collaborative filtering | 協同過濾 | Predicting from the table of all users' ratings, and nothing else |
# | user-based | 以使用者為基礎 | The neighbours are similar users |
# | item-based | 以項目為基礎 | The neighbours are similar items |
# | mean-centring | 平均值中心化 | Subtracting each user's (or item's) mean rating |
# | cold start | 冷啟動 | Having no ratings yet for a new user or item |
# | root mean squared error, RMSE | 均方根誤差 | The square root of the mean of the squared errors |
#
# **Credits.** The critics are from chapter 2 of Toby Segaran's *Programming Collective Intelligence*, which
# uses the plain weighted mean. The centred formula is from GroupLens, by Resnick and colleagues, and
# item-based filtering follows Sarwar and colleagues.
#
# [← 24. Similarity measures](24_similarity_measures.ipynb) · [Contents](00_start_here.ipynb) · [26. k-d trees →](26_kd_trees.ipynb)
