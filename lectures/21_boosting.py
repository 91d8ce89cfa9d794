# %% [markdown]
# # 21. Boosting: learning from your mistakes
#
# A good student does not revise every question equally. She goes back to the ones that she got
# wrong. **Boosting** builds an ensemble in that way: it adds models one after another, aims each at
# the mistakes so far, and gives the better ones more say in the vote.
#
# By the end you will be able to:
#
# - run AdaBoost by hand: stump, error, say, new weights, and the final rule;
# - explain where its formulas come from, and why its training error falls so fast;
# - say when it goes wrong, and why textbooks print different numbers for the same example.
#
# It builds on the ensembles of [lecture 20](20_bagging_and_forests.ipynb).

# %%
import numpy as np

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import boosting as explore
from widgets.explorers import boosting_noise as explore_noise
from widgets.practice import boosting as practice
from widgets.practice.drills import boosting as drills
from widgets.worked import boosting as worked

# %% [markdown]
# ## Three wrong answers that make a right one
#
# Here are the ten points of lecture 20 again. Our only tool is the **stump**, a tree with one
# question. It answers $+1$ on one side of a threshold and $-1$ on the other, or gives the same answer
# everywhere. Every stump gets at least three of these points wrong.

# %%
data = mlcore.datasets.ensemble_points()
data_table(data)

# %% [markdown]
# Start with "$+1$ if $x \le 0.35$, else $-1$", which fails on the last three rows. Can you choose
# two more stumps so that the majority of the three is right on all ten? Try before you read on.
#
# You probably looked at the rows that were still wrong. To make a machine do the same, give each
# row a **weight** $w_n \ge 0$ that says how much it matters. These weights belong to rows, not to
# features as in Part I. They start at $1/N$ and always add up to 1.
#
# ## One round
#
# **AdaBoost** repeats four steps for a number of rounds $T$ that you fix beforehand.
#
# **1. Fit** a model $h_t$ to the weighted rows. Any **weak learner** will do, meaning one that
# beats a coin, if only a little, whatever the weights. We take the stump that does best in step 2.
#
# **2. Measure** its **weighted error**, the total weight of the rows that it gets wrong:
#
# $$\varepsilon_t = \sum_{n : h_t(\mathbf{x}_n) \ne y_n} w_n .$$
#
# Lecture 8's weighted error divided by $N$. These weights add up to 1 already, so here we do not.
#
# **3. Reweight.** We want the next stump to be different, so we make this one look useless. A coin
# has error one half. The mistakes now hold $\varepsilon_t$ of the weight and the rest hold
# $1 - \varepsilon_t$, so scale each group to one half:
#
# $$w_n \leftarrow w_n \times \frac{1}{2 \varepsilon_t} \quad \text{if wrong}, \qquad w_n \leftarrow w_n \times \frac{1}{2 (1 - \varepsilon_t)} \quad \text{if right}.$$
#
# As $\varepsilon_t$ is below one half, the mistakes gain weight and the rest lose it. The total is
# still 1, which is a useful check in an exam.
#
# **4. Give the model its say,** or confidence factor, using the natural logarithm:
#
# $$\alpha_t = \frac{1}{2} \ln \frac{1 - \varepsilon_t}{\varepsilon_t} .$$
#
# After the last round the models hold a weighted vote. The sum is the **score**, and its sign is
# the class; as always, a score of exactly 0 gives $-1$.
#
# $$g(\mathbf{x}) = \mathrm{sign}\left(\sum_{t=1}^{T} \alpha_t h_t(\mathbf{x})\right)$$
#
# We shall derive $\alpha$ shortly. What say should a stump have at
# $\varepsilon = 0.5$? And at $\varepsilon = 0.001$?

# %%
explore.one_update()

# %% [markdown]
# A coin gets no say and changes no weight. A nearly perfect stump gets a large say, 3.45 at
# $\varepsilon = 0.001$, and its rare mistakes become 500 times heavier. Either way the mistakes end
# with exactly half.
#
# The formulas need $0 < \varepsilon < 1/2$. At $\varepsilon = 0$ the say would be infinite, so we let that
# model decide alone, and stop. If no model gets below one half, we stop without adding one.
#
# ## Three rounds by hand
#
# Finding the best stump is less work than it seems. Moving a threshold through a run of equal
# labels changes the error in one direction only, so the best cut is never inside a run. Try the
# midpoints where the label changes, each both ways round, and the two constant stumps. Their
# mistakes never change; only the weights do.

# %%
worked.stump_errors(data)

# %% [markdown]
# In round 1 the cuts at 0.35 and 0.75 tie, and we take the lower. Notice that each winner scores
# exactly 0.5 in the next round, as we arranged. Now cover the working below, and do round 1 yourself.

# %%
worked.boosting_working(data, rounds=3)

# %% [markdown]
# The second stump mends the high rows and spoils the low ones. Those two stumps are both right on
# the middle rows, which therefore grow light. So round 3 can afford to say $+1$ everywhere, and that
# settles the puzzle: each group is wrong in one stump and rescued by the other two. Read from the
# right, the final rule is *if $x > 0.75$ say $+1$; else if $x > 0.35$ say $-1$; else say $+1$*.
#
# The constant stump is essential. Every other stump gives opposite answers at 0.1 and at 1.0, so no
# vote of those alone could label both $+1$.
#
# Step through the same run. The left panel shows the weights that each stump faces. Does the
# second round reduce the vote's mistakes? Will $\alpha$ keep rising after round 3?

# %%
explore.boosting_on(data)

# %% [markdown]
# After two rounds the vote still makes three mistakes: the stump with the larger say wins every
# disagreement. The third round gets all ten right. Then $\alpha$ *falls*, in round 4. It measures one
# stump against that round's weights, not the progress of the ensemble.
#
# Here is the code behind the tables and the picture. `learn(w)` returns the stump of least weighted
# error; its `sample` is `None` until the next section. `wrong` is true for each mistake, and true counts
# as 1, so `w @ wrong` adds the weights of the mistakes. `yield` hands back the record of one round.

# %%
show_source(
    mlcore.ensembles.adaboost.vote_weight,
    mlcore.ensembles.adaboost.reweight,
    mlcore.ensembles.adaboost.boost,
)

# %%
g = mlcore.adaboost(data.X, data.y, rounds=3)
print(g)
print("scores at 0.32 and 0.5:", g.score([0.32, 0.5]).round(4), "classes:", g([0.32, 0.5]))

# %% [markdown]
# ## Resampling instead of reweighting
#
# Some learners cannot take weights. For them, treat the weights as probabilities and draw $N$ rows
# with replacement, so that a row's expected number of copies is proportional to its weight. Fit the
# model to that sample. Then measure $\varepsilon_t$ on *all* the original rows, with their weights, and
# carry on as before. An unlucky sample can give $\varepsilon_t \ge 1/2$; we then draw again.
#
# The numbers along the top of the left panel count the copies. Press **New sample** several times
# and watch the bars. Do they always rise? Can one be taller than the others put together?

# %%
explore.boosting_by_resampling()

# %% [markdown]
# The says now depend on the luck of the draw as well, and rise and fall in no fixed order. Now
# press **One stump decides**. If one $\alpha$ is more than the sum of all the others, they cannot
# outvote it on any input, and the ensemble *is* that stump until further rounds dilute it.
#
# ### If you are reading Tan's book
#
# Choose **Tan's three** above to replay the samples in Tan, Steinbach and Kumar's *Introduction to
# Data Mining*. You get their stumps, but not their values of $\alpha$, which are 1.738, 2.7784 and
# 4.1195. The book divides the weighted error by $N$, although its
# weights already add up to 1, so its first $\varepsilon$ is 0.03 where ours is 0.3.

# %%
worked.tan_comparison()

# %% [markdown]
# The book also writes the update differently: multiply by $e^{\alpha}$ if wrong and $e^{-\alpha}$ if
# right, then rescale to a total of 1. With our $\varepsilon$ that is exactly our update, as we show
# next. So the extra $1/N$ is the only real difference. It inflates each $\alpha$, and leaves the first
# stump's mistakes with 93% of the weight instead of half. In an exam, use the definition that the
# question gives, and state it.
#
# The book prints the last weights of round 3 as 0.009, where its
# own rule gives 0.0009. And its final rule changes class at 0.3, not at our 0.35, because the third
# sample has no point between 0.2 and 0.4. Both rules get the ten points right, but they disagree at
# $x = 0.32$.
#
# ## Why that formula for α?
#
# Write $F(\mathbf{x})$ for the score. A row is classified correctly when its margin $y F(\mathbf{x})$ is
# positive. The **exponential loss** $e^{-y F(\mathbf{x})}$ is at least 1 on a mistake and always
# positive, so its mean is a ceiling on $E_{\mathrm{in}}$. *Loss* is another name for an error measure.
# Like the surrogates of
# [lecture 11](11_linear_classification.ipynb), this one is easier to push down than the count itself.
#
# Let each row's weight be its share of the present loss. Adding $\alpha h$ to the score multiplies
# a row's loss by $e^{\alpha}$ if $h$ is wrong there, and by $e^{-\alpha}$ if it is right. So the
# total is multiplied by a number, traditionally called $Z$:
#
# $$Z = \varepsilon e^{\alpha} + (1 - \varepsilon) e^{-\alpha} .$$
#
# $Z$ is least where its derivative is zero: $\varepsilon e^{\alpha} = (1 - \varepsilon) e^{-\alpha}$, so
# $e^{2\alpha} = (1 - \varepsilon)/\varepsilon$. That is our $\alpha$. Putting it back gives
# $Z = 2\sqrt{\varepsilon(1 - \varepsilon)}$, and the rows' new shares of the loss are the old ones times
#
# $$\frac{e^{\alpha}}{Z} = \frac{1}{2\varepsilon} \qquad \text{or} \qquad \frac{e^{-\alpha}}{Z} = \frac{1}{2(1 - \varepsilon)} .$$
#
# That is our update. The mean loss starts at 1, when the score is 0, and each round multiplies it by
# its own $Z$, so
#
# $$E_{\mathrm{in}}(g) \le \prod_{t=1}^{T} 2\sqrt{\varepsilon_t (1 - \varepsilon_t)} .$$
#
# Every factor is below 1. If each stump keeps its error at or under 0.4, say, the ceiling falls at
# least as fast as $0.98^T$. Once it is below $1/N$, not one mistake is left.
#
# ## In the plane, and with wrong labels
#
# With two features, a stump is one upright or level line. Play the rounds and see which points
# grow. Then flip a single label. Will boosting ignore it, as one bad row in eighty?

# %%
explore_noise.boosting_in_the_plane()

# %% [markdown]
# On clean data the weight gathers near the boundary, and straight cuts add up to a shape that
# follows both arcs. The training error can rise in a round, but it stays under a ceiling that only
# falls.
#
# Boosting cannot tell a hard row from a wrong one. A flipped point deep among the other class is
# missed by every sensible stump, so it collects many times its share of the weight, and later
# stumps are spent on it. Bagging, which treats all rows alike, is usually less upset by such noise.
#
# Stumps are weak. Would deeper trees do better? Here 15% of the training labels are flipped, and
# the test labels are all true.

# %%
explore_noise.deeper_trees()

# %% [markdown]
# Deeper trees soon reach zero training error, by fitting the noise. With no limit the first tree is
# perfect, $\varepsilon = 0$, and the "ensemble" is one overfitted tree, clearly worse on new points
# than the stumps. On other data some depth helps: no vote of stumps can say "$+1$ when $x_1$ and
# $x_2$ have the same sign", because each stump sees one feature. Depth and rounds are both model
# complexity, as in [lecture 13](13_overfitting.ipynb). Choose them by
# [validation](15_validation.ipynb), never by the training error.
#
# | | Bagging | Boosting |
# |---|---|---|
# | Models are trained | separately | in sequence |
# | Rows count | equally | by past mistakes |
# | The vote is | equal | weighted by $\alpha$ |
# | It suits models that are | deep and unstable | shallow and weak |
# | More models | settle the vote | add complexity |
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. Earn a say.** Five rows have weights 0.5, 0.2, 0.15, 0.1 and 0.05. A stump gets the third and
# the fifth wrong. What is its $\alpha$?

# %%
alpha = ...
practice.earn_a_say.check(alpha)

# %% [markdown]
# **2. The vote.** Three stumps had weighted errors 0.4, 0.3 and 0.1. On a new input they answer
# $+1$, $+1$ and $-1$. What is the score?

# %%
score = ...
practice.weighted_vote.check(score)

# %% [markdown]
# **3. Write the update.** The arrays hold the weights `w`, the labels `y` and a stump's answers `h`.
# Return the new weights.


# %%
def my_update(w, y, h):
    wrong = h != y
    eps = ...
    return np.where(wrong, ..., ...)


practice.write_update.check(my_update)

# %% [markdown]
# ## Concept questions
#
# Click the answer that you believe, and read the reason.

# %%
practice.questions

# %% [markdown]
# ## Drill
#
# Running the rounds by hand is a favourite exam question. Some problems have two features, and some
# resample. Keep all the weights on paper, as fractions if you can; the drill asks for two of them
# in each update. **New problem** never runs out.

# %%
drills.boosting_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how
# the table was read: check it before you trust the working. After each change, run this cell and the
# cells below it again. The last column is the target. A row with `?` as its target is a query, and is
# not used for training.
#
# Of the target's two values, the later in sort order counts as $+1$, unless it is written with a minus
# sign. The working takes numeric and categorical columns, with a branch for each level; the picture
# takes one or two numeric columns. If your question gives starting weights, pass them to the working,
# as in `weights=[0.1, 0.1, 0.2, 0.2, 0.2, 0.2]`.
#
# If your question lists the rows drawn in each round, give the working their positions, counted
# from 0, as in `samples=[[0, 0, 2, 3, 5, 5], [1, 1, 2, 4, 4, 5]]`. Where stumps tie, we take a
# constant one, then the earlier column, then the lower threshold; your course may choose otherwise.

# %%
mine = own_table("""
hours, sleep, passed
1, 8, no
2, 5, no
3, 7, yes
5, 4, no
6, 6, yes
7, 3, yes
""")
worked.boosting_working(mine, rounds=3)

# %%
explore.boosting_on(mine, step=2)

# %% [markdown]
# ## Recap
#
# Each round fits a weak model to weighted rows, adds up the weight $\varepsilon$ of its mistakes, gives
# it the say $\alpha = \frac{1}{2} \ln((1 - \varepsilon)/\varepsilon)$, and rescales so that its mistakes hold
# half of the weight. The class is the sign of the weighted vote. The training error falls quickly,
# and wrong labels or deep trees turn that strength into overfitting.
#
# **Common slips**
#
# - Counting the mistakes instead of adding their weights, or dividing that sum by $N$.
# - Measuring $\varepsilon$ on the resample instead of on all the rows.
# - Dropping the $\frac{1}{2}$ from $\alpha$, or using a logarithm other than $\ln$.
# - Multiplying by $e^{\pm\alpha}$ and forgetting to rescale.
# - Forgetting the constant stumps, or using the formulas at $\varepsilon = 0$.
# - Expecting $\alpha$ to grow with the round, or the larger number of stumps to win the vote.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | boosting | 提升法 | Adding models in sequence, each aimed at the mistakes so far |
# | weak learner | 弱學習器 | A learner that beats chance, if only a little |
# | decision stump | 決策樹樁 | A tree with one question |
# | weighted error | 加權錯誤率 | The total weight of the rows that a model gets wrong |
# | confidence factor | 信心係數 | A model's say in the vote, α |
# | resampling | 重抽樣 | Drawing rows with chances equal to their weights |
# | exponential loss | 指數損失 | The smooth ceiling on the error that AdaBoost lowers |
#
# **Credits.** The update is written as in chapter 4 of Kelleher, Mac Namee and D'Arcy's *Fundamentals
# of Machine Learning for Predictive Data Analytics*. The ten points and the three samples are Tan,
# Steinbach and Kumar's. AdaBoost and its bound are Freund and Schapire's.
#
# [← 20. Bagging and random forests](20_bagging_and_forests.ipynb) · [Contents](00_start_here.ipynb) · [22. Boosted trees →](22_boosted_trees.ipynb)
