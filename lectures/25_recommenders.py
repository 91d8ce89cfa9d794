# %% [markdown]
# # 25. Recommenders: people like you liked this
#
# Shops and streaming services earn a great deal by guessing what you will want next. One old
# way is the nearest-neighbour method, applied to people.
#
# By the end you will be able to:
#
# - predict a rating by hand, from similar users or from similar items;
# - explain why ratings are centred, and what to do with a negative similarity;
# - judge how much a similarity is worth, and test a recommender fairly.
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
# ## What should Toby watch?
#
# Six critics and Toby have rated some films from 1 to 5. An empty cell means unrated, which is not the
# same as 0. Toby has three films left to see. Which would you recommend, and whose opinion would you
# trust least?

# %%
critics = mlcore.datasets.critics()
data_table(critics)

# %% [markdown]
# You could average each column, but then everybody would get the same advice. **Personalisation** means
# learning a **user model** for one particular person. It can be learned from *rated examples*, as here,
# or from a sample of *interactions*, such as clicks and purchases. The model can then recommend items,
# filter information such as news or mail, and predict behaviour.
#
# The table says nothing about plots, actors or ages. We shall use only other people's
# ratings, an approach called **collaborative filtering**. Nearest neighbours suit it well, because users
# keep adding and changing ratings. There is no fitted model to go stale: a new rating counts in the very
# next prediction.
#
# ## Ask similar users
#
# Write $r_{ui}$ for the rating that user $u$ gives item $i$ (a bare $r$ is still Pearson's).
# **User-based** filtering predicts it in
# three steps. Measure how similar each other user is to $u$. Keep as **neighbours** those who have rated
# $i$ and whose similarity is positive. Then average their ratings, weighted by similarity.
#
# For the first step, [lecture 24](24_similarity_measures.ipynb) gave us Pearson's $r$ and the Euclidean
# distance, here called $d$, both taken over the films that two people share. A distance must be turned round before
# it can be a weight. Both $1/(1 + d^2)$ and $1/(1 + d)$ are in use: each is 1 for identical ratings and
# falls towards 0. Say which you mean.

# %%
worked.similarity_working(critics, "Toby")

# %% [markdown]
# The measures disagree. By distance, LaSalle is Toby's best match and Michael Phillips comes second. By
# Pearson, Rose is best and Phillips is Toby's exact opposite. But Phillips shares only two films
# with Toby, and a sum of two squares tends to be smaller than a sum of three, so distance flatters him.
#
# With $n$ running over the set $\mathcal{N}$ of neighbours, the weighted mean is
#
# $$\mathrm{pred}(u, i) = \frac{\sum_{n \in \mathcal{N}} \mathrm{sim}(u, n) \cdot r_{ni}}{\sum_{n \in \mathcal{N}} \mathrm{sim}(u, n)} .$$
#
# Dividing makes the weights add up to 1. Without it, a film would score more just because more people
# had seen it. Here is *The Night Listener*, with Pearson's $r$ as the weight.

# %%
worked.prediction_working(critics, "Toby", "The Night Listener", centred=False)

# %% [markdown]
# ## Allow for harsh and generous critics
#
# Rose and Matthews both gave that film a 3, but they did not say the same thing. Rose's mean rating is
# 3.0, so she found it ordinary. Matthews's mean is 3.7, so he was disappointed.
#
# Suppose that each rating is the user's habitual level plus an opinion of the film, and that similar
# users share opinions but not levels. Then neighbour $n$'s opinion is the **deviation**
# $r_{ni} - \bar{r}_n$, where $\bar{r}_n$ is the mean of all that $n$ has rated. So average the
# deviations, and put our own user's level back:
#
# $$\mathrm{pred}(u, i) = \bar{r}_u + \frac{\sum_{n \in \mathcal{N}} \mathrm{sim}(u, n) \cdot (r_{ni} - \bar{r}_n)}{\sum_{n \in \mathcal{N}} \lvert \mathrm{sim}(u, n) \rvert} .$$
#
# This is the **mean-centred** prediction. Two kinds of mean are now in play. Inside Pearson's $r$, a mean
# is over the shared films. In this formula, it is over all of a user's films.

# %%
worked.prediction_working(critics, "Toby", "The Night Listener")

# %% [markdown]
# The fraction alone is 0.1267, which is not a rating at all. It says "a little above your usual", and
# needs $\bar{r}_u$ to finish it. The total can overshoot the scale, and then we clip it to the nearer end.
#
# The absolute value matters only if we admit neighbours with negative similarity, reasoning that you will
# dislike what your opposite likes. Take similarities 0.9 and $-0.8$, with deviations $+1$ and $-1$. Both
# point to one star above your mean. The top of the fraction is 1.7. Dividing by $0.9 + 0.8$ gives that
# one star, but dividing by $0.9 - 0.8$ would give 17.
#
# The library's function is this formula, line by line. `axis=-1` makes each sum run over the neighbours.
# For the plain weighted mean, it is given 0 for `own_mean` and for all the `means`.

# %%
show_source(mlcore.neighbors.recommenders.predicted_rating)

# %% [markdown]
# To recommend, predict every unrated item and sort. The first few are often called a **top-n list**. Try
# `centred=False`, `similarity="euclidean"` and `negative=True`, one at a time. Which changes the winner?

# %%
toby = critics.ids.index("Toby")
model = mlcore.Recommender(critics.X, by="user", similarity="pearson", centred=True)
for film, rating in model.top(toby, n=3):
    print(f"{rating:.4f}  {critics.names[film]}")

# %% [markdown]
# ## Ask similar items
#
# Turn the table on its side. Two *films* are similar if the same people rate them alike. **Item-based**
# filtering predicts your rating of $i$ from your own ratings of the films that resemble it. With $J$ for
# the set of items that $u$ has rated and whose similarity to $i$ is positive,
#
# $$\mathrm{pred}(u, i) = \frac{\sum_{j \in J} \mathrm{sim}(i, j) \cdot r_{uj}}{\sum_{j \in J} \mathrm{sim}(i, j)} .$$
#
# Mind the subscript: we average $r_{uj}$, the known ratings, since $r_{ui}$ is the very thing that we
# lack. For *The Night Listener* we need its similarity to Toby's three films. Each comes from two columns
# of the table, over the critics who rated both. We use $1/(1 + d^2)$ and no centring, as the course does.
# In the library, ask for this formula with `similarity="euclidean", centred=False`.

# %%
worked.similarity_working(critics, "The Night Listener", by="item")

# %%
worked.prediction_working(
    critics, "Toby", "The Night Listener", by="item", similarity="euclidean", centred=False
)

# %% [markdown]
# The other two films come to 2.5983 for *Just My Luck* and 2.4731 for *Lady in the Water*. So the two
# methods agree on first place, and swap second and third.
#
# This formula is easy by hand, but it is weak on a large table. Each extra critic that two films share
# adds a term to $d^2$, so the pairs with the most evidence get the smallest weights. For that reason the
# library's default is Pearson's $r$ with centring, for items as well as for users.
#
# Large shops tend to prefer items. A popular item has many ratings, so its similarities change slowly and
# can be computed overnight. A prediction then needs only the user's own short list, and comes with a
# reason: "because you liked this".
#
# The next picture shows every term of either method. Each dot is the rating that one neighbour suggests
# (when centred, Toby's mean plus that critic's deviation). Items can be centred too: each dot is then the
# mean of the unseen film, plus how far Toby rated a similar film above that film's mean. The prediction is the point where the
# dots balance. Phillips is absent, as his $r$ is $-1$. What would it take to make him Toby's *best*
# neighbour? Try raising *Superman Returns* from 4 to 5.

# %%
explore.prediction_terms()

# %% [markdown]
# One changed rating takes Phillips from last to first, with $r = 1$. Now press **Reset**, and choose items
# with $1/(1 + d^2)$, not centred. The dots are then Toby's own ratings, so the prediction can never leave
# their range. With items and Pearson, *The Night Listener* has no neighbour at all, because it is
# negatively correlated with all three of his films. We then fall back on Toby's own mean.
#
# ## What is a perfect correlation worth?
#
# Phillips and Toby share just two films, and a straight line passes through any two points. With two
# ratings $a_1$ and $a_2$, the deviations are plus and minus $(a_1 - a_2)/2$, and Pearson's formula
# collapses to
#
# $$r = \frac{(a_1 - a_2)(b_1 - b_2)}{\lvert a_1 - a_2 \rvert \cdot \lvert b_1 - b_2 \rvert} = \pm 1 ,$$
#
# unless a tie leaves it undefined. It records only whether two people prefer the same one of two films.
# A stranger who tosses a coin is your perfect match half the time.
#
# Below, thousands of strangers draw their ratings at random from a Gaussian distribution. How many shared
# films do you think it takes before fewer than 1 in 100 of them reach $r > 0.9$?

# %%
explore.lucky_neighbors()

# %% [markdown]
# With three shared films, about one stranger in seven passes 0.9. Toby's 0.99 with Rose rests on only
# three, so it too deserves caution. With five films the share is still about 1 in 50, and it takes six
# to bring it under 1 in 100.
#
# This is the lesson of [lecture 4](04_feasibility.ipynb) again. Search many candidates on a small sample,
# and the best-looking one is probably just lucky. A real service has millions of users, most of whom share
# few items with you, so the top of your list fills with accidents. The simplest defence is to ignore any
# similarity that rests on too few ratings. Watch Phillips drop out.

# %%
for least in (2, 3):
    model = mlcore.Recommender(critics.X, min_overlap=least)
    print(f"at least {least} shared films:", np.round(model.similarities(toby)[:toby], 2))

# %% [markdown]
# If no neighbour is left, we fall back on the user's mean, then on the item's mean, and last on the mean of
# all ratings. A new user or a new item always begins like this, which is called a **cold start**.
#
# ## Which method is best?
#
# The similarity, the centring and the least overlap are all choices of model. So is the number of
# neighbours. We keep them all, but many systems keep only the closest $k$ (the setting `k` of `Recommender`): as in lecture 23, a few fit noise and too many blur tastes
# together. Choose by validation ([lecture 15](15_validation.ipynb)). Hide some known ratings, compute the
# means and similarities *without* them, and predict them. We report the **root mean squared error**, the
# square root of the mean squared miss, which is measured in stars.
#
# The users below are simulated, each with a taste and a level of generosity. Will centring still help if
# everybody is equally generous?

# %%
explore.hidden_ratings()

# %% [markdown]
# When levels differ and ratings are plentiful, centring helps a great deal. When levels are the same it has
# nothing to correct, and the two user-based curves nearly coincide.
#
# Now look at the left end. With three ratings each, users hardly overlap, and most user-based predictions
# are just the fallback. That is why the plain curve can rise at first, as a safe fallback gives way to
# a few accidental neighbours. If levels are equal, every method at first loses to the film's plain
# mean. Always put such a baseline beside a recommender. Other data may rank the methods differently.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. From users.** Predict Toby's rating of *Just My Luck* by the mean-centred formula, with Pearson's
# $r$ and positive neighbours only. Take the similarities and means from the tables above.

# %%
luck = ...
practice.just_my_luck.check(luck)

# %% [markdown]
# **2. From items.** The squared distances from *Lady in the Water* to *Snakes on a Plane*, *Superman
# Returns* and *You, Me and Dupree* are 3.5, 10 and 1.5. Suppose that Toby had rated those three films
# 2, 3 and 5. Predict his rating from items, with $1/(1 + d^2)$ and no centring.

# %%
lady = ...
practice.lady_by_items.check(lady)

# %% [markdown]
# **3. Write the prediction.** The three arrays have an entry for each neighbour: the similarity, the rating
# of the item, and the neighbour's own mean. Use every neighbour, even if the similarity is negative. Do not
# clip.


# %%
def my_prediction(own_mean, sims, ratings, means):
    top = ...
    bottom = ...
    return own_mean + top / bottom


practice.write_prediction.check(my_prediction)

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
# first. It takes the same settings as `Recommender`. For the course's item-based formula, use
# `by="item", similarity="euclidean", centred=False`. Predictions are clipped to the range of the ratings
# in the table, unless you add a setting such as `scale=(1, 5)`. The picture takes up to 14 items, and
# predicts for the same row.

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
# Collaborative filtering predicts a rating as a similarity-weighted mean, either of similar users' ratings
# of this item or of this user's ratings of similar items. Centring removes differences in generosity. A
# similarity is only as good as the number of ratings behind it.
#
# **Common slips**
#
# - Averaging the deviations and forgetting to add the user's own mean.
# - Dividing by a sum of signed similarities. Use their sizes, or keep only the positive ones.
# - Counting a neighbour who has not rated the item in the denominator, or treating a gap as 0.
# - Averaging $r_{ui}$ instead of $r_{uj}$ in the item-based formula.
# - Trusting $r = 1$ without asking how many ratings it came from.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | recommender system | 推薦系統 | A system that suggests items to each user |
# | personalisation | 個人化 | Adapting to one user, from their ratings or actions |
# | collaborative filtering | 協同過濾 | Predicting from the table of everyone's ratings alone |
# | user-based | 以使用者為基礎 | The neighbours are similar users |
# | item-based | 以項目為基礎 | The neighbours are similar items |
# | mean-centring | 平均值中心化 | Subtracting each rater's own mean |
# | cold start | 冷啟動 | Having no ratings yet for a new user or item |
#
# **Credits.** The critics are from chapter 2 of Toby Segaran's *Programming Collective Intelligence*, which
# uses the plain weighted mean. The centred formula is from GroupLens, by Resnick and colleagues, and
# item-based filtering follows Sarwar and colleagues.
#
# [← 24. Similarity measures](24_similarity_measures.ipynb) · [Contents](00_start_here.ipynb) · [26. k-d trees →](26_kd_trees.ipynb)
