# %% [markdown]
# # 18. Decision trees: one good question after another
#
# An ecologist wants to map the vegetation of a whole region from what a map already shows. She also
# wants rules that a ranger can read and dispute. A decision tree gives her both.
#
# By the end you will be able to:
#
# - grow a tree by hand with the ID3 algorithm, and follow a new case down it;
# - say what happens at a branch that no training row reaches;
# - compute the gain ratio and the Gini index, and explain when the highest gain misleads.
#
# It builds on the entropy $H$ and the gain $\mathrm{IG}$ of [lecture 17](17_entropy_and_gain.ipynb).
# As there, $t$ is the target, $d$ a feature and $l$ a level.

# %%
from collections import Counter

import numpy as np

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import decision_trees as explore
from widgets.practice import decision_trees as practice
from widgets.practice.drills import decision_trees as drills
from widgets.tree_plots import tree_picture
from widgets.worked import decision_trees as worked

# %% [markdown]
# ## Seven sites
#
# Chaparral is dry scrub, riparian plants grow beside water, and conifers are pines and firs. An
# eighth site is *high*, has a *moderate* slope and has a stream. What grows there? Write down your
# guess, and the rule that you used.

# %%
sites = mlcore.datasets.vegetation()
data_table(sites)

# %% [markdown]
# You might say riparian, like the only other moderate slope, or chaparral, like most of the high
# sites. No single column settles all seven rows, so any full rule must ask several questions, and
# the answer will turn on which it asks first.
#
# A **decision tree** arranges the questions. Each **interior node** tests a feature, and has a
# branch for each of its levels. The first node is the **root**. A branch ends at a **leaf**, which
# holds a prediction. The **depth** of the tree is the largest number of questions on the way to a
# leaf.
#
# ## The ID3 algorithm
#
# Many trees fit seven rows. Occam's razor ([lecture 16](16_three_principles.ipynb)) favours a small
# one, but finding the smallest is NP-hard, like finding the line with fewest mistakes
# ([lecture 2](02_perceptron.ipynb)). Quinlan's **ID3** (Iterative Dichotomiser 3) is *greedy*
# instead: it takes the question that helps most now, and never reconsiders. Given some rows:
#
# 1. If there are none, make a leaf with the majority class of the *parent's* rows.
# 2. If they all have one class, make a leaf with that class.
# 3. If no feature can divide them, make a leaf with their majority class.
# 4. Otherwise ask about the feature of highest gain **on these rows**, even if that gain is 0, and
#    run ID3 on each part.
#
# The algorithm is recursive and depth-first: it finishes one branch before it starts the next. A
# feature is never asked twice on one path, because inside a branch it has only one level left. In
# this workbook a tie between features goes to the earlier column, and a tied majority to the class
# of the earliest row. Each table lists the features that have not been asked about yet.
#
# Find the three gains at the root before you read on.

# %%
worked.tree_working(sites)

# %% [markdown]
# Elevation wins at the root and makes four parts. Kelleher calls them $\mathcal{D}_6$ (low),
# $\mathcal{D}_7$ (medium), $\mathcal{D}_8$ (high) and $\mathcal{D}_9$ (highest). The low and the
# highest parts have one row each, so their entropy is 0 and they become leaves. The other two start
# afresh, with their own entropies, 1 and 0.9183, and their own gains.
#
# Now watch the recursion. In which order will ID3 reach the ten nodes? Press **Next**, and keep an
# eye on the stream, which was the worst feature at the root.

# %%
explore.id3_steps()

# %% [markdown]
# Between the two medium sites the stream decides everything, and the slope, which beat it at the
# root, gains nothing. A feature's worth depends on what has been asked already.
#
# Here is the code. `rows` lists the positions of the rows at this node, and `data.x[d]` is the column
# of feature $d$. The four `return` lines that give a `stop` reason make leaves: they are rules 1 to 3
# and an optional limit on depth. The rest is rule 4. `possible_questions` finds each feature's gain,
# as in lecture 17, and `partition` lists the rows of each branch. A node keeps the `scores`, so that
# it can show its working. Means and thresholds are for numbers, in
# [lecture 19](19_thresholds_and_regression_trees.ipynb); here `threshold` is always `None`.

# %%
show_source(mlcore.id3)

# %%
g = mlcore.decision_tree(sites.X, sites.y, names=sites.names)
g

# %% [markdown]
# ## Following a case down the tree
#
# Each leaf is one fixed rule, which is why a tree is easy to explain. To predict a new case, the
# **query**, start at the root and follow its answers. Find a query for which the tree reads only
# one feature. Then press **A site like no other**, which is the eighth site.

# %%
explore.query_path()

# %% [markdown]
# The eighth site ends on an **empty branch**. No high site in the table has a moderate slope, but
# "moderate" is a level of the feature, so it gets a branch anyway. Rule 1 fills it with the majority
# of the three high sites, chaparral. Without it the tree would have no answer. A level that appears
# nowhere in the table is treated in the same way.

# %%
print(g.explain(["true", "moderate", "high"]))
print(g.explain(["true", "vertical", "high"]))

# %% [markdown]
# ## When the highest gain is wrong
#
# Suppose that the table had an *ID column*, with a name for each site. Splitting on it leaves one row
# in each part.
# The remainder is 0, so the gain is the whole entropy, and nothing can beat it. Yet it says nothing
# about any new site.
#
# That is the extreme of a general bias: **gain favours features with many levels**. A customer's
# county has a head start over their sex, because it makes small parts, which look pure by luck.
# The **gain ratio** charges a feature for the information that it takes to state its own value:
#
# $$\mathrm{GR}(d, \mathcal{D}) = \frac{\mathrm{IG}(d, \mathcal{D})}{H(d, \mathcal{D})}, \qquad H(d, \mathcal{D}) = -\sum_{l \in \mathrm{levels}(d)} P(d=l) \log_2 P(d=l) .$$
#
# The divisor is the **split information**. It is the entropy of the parts' *sizes*, and takes no
# notice of the target. A feature with a single level would give $0/0$, and is no candidate.

# %%
worked.ratio_working(sites)

# %% [markdown]
# Elevation pays for its four levels, and slope moves ahead.
#
# How strong is the bias? In the next experiment the target is a fair coin. A useful feature has
# two levels and agrees with it 80% of the time. A useless one deals the rows into $L$ equal parts
# at random. Guess how many levels it needs to win on 40 rows.

# %%
explore.gain_by_chance()

# %% [markdown]
# On 40 rows, twenty levels of pure noise are more than enough. While the parts are large, the gain
# that comes by chance is close to $(L-1)/(2N \ln 2)$ for two classes, so it grows with the levels
# and shrinks with the rows. With only a few rows in each part it is above that formula. This is
# overfitting ([lecture 13](13_overfitting.ipynb)) inside one node. The ratio divides by $\log_2 L$
# here, which is enough to keep the useful feature ahead on average.
#
# ## The Gini index
#
# Entropy is not the only measure of **impurity**, or how mixed a set is. Draw a row at random, and
# guess its class by drawing another at random, with replacement. Both are of class $l$ with chance
# $P(t=l)^2$. So the chance that the guess is wrong is the **Gini index**,
#
# $$\mathrm{Gini}(t, \mathcal{D}) = 1 - \sum_{l \in \mathrm{levels}(t)} P(t=l)^2 .$$
#
# It is 0 for a pure set, and peaks at $1 - 1/K$ for $K$ equal classes, which is 0.5 for two. To
# use it, put it in place of $H$ in the remainder and the gain. No logarithms are needed.

# %%
worked.root_working(sites, criterion="gini")

# %% [markdown]
# We now have three scores. See which of them grow the same tree. Then add the ID column: which
# score will resist it?

# %%
explore.three_criteria()

# %% [markdown]
# Gain and Gini grow the same tree here, as they often do. The gain ratio starts with slope, and its
# tree calls the eighth site *riparian*. Both trees fit all seven rows perfectly, so the data cannot
# say which is right. Your guess was as good as either.
#
# No score resists the ID column. Its gain ratio is $1.5567 / \log_2 7 = 0.55$, still above slope's
# 0.50. The ratio is only a partial cure, so take names and serial numbers out of a table yourself.
#
# ## Where trees are used
#
# Trees suit tables of mixed facts, where a decision may have to be justified. Will tomorrow's air
# pollution reach the alert level? Should the bank lend? Will this phone customer renew? Is this
# email spam?
#
# A tree can even read handwriting, by treating each pixel as a feature with the levels ink and
# blank. Ten equally common digits have $\log_2 10 = 3.32$ bits, so no tree can be always right
# with fewer questions than that on average. How many of the 64 pixels do you think this one needs?

# %%
explore.digit_questions()

# %% [markdown]
# On average, about seven are enough to reach a leaf. The tree is perfect on its training digits,
# yet it misreads a good share of new ones, because its last questions were chosen on a handful of
# rows.
#
# In the terms of Part I, ID3 is the algorithm $\mathcal{A}$, and the trees up to some depth are a
# hypothesis set $\mathcal{H}$. Write $k$ for that depth (it is no break point here). With $k$
# yes-or-no features, a tree can give $2^k$ rows a leaf each and label them in any way, so
# $d_{\mathrm{VC}} \ge 2^k$ ([lecture 7](07_vc_dimension.ipynb)). **Depth is model complexity**, as
# a polynomial's degree was, and we choose it in the same way, by validation
# ([lecture 15](15_validation.ipynb)). The next lecture does so. Meanwhile, `max_depth` sets the
# limit, and `tree_picture` draws any tree.

# %%
tennis = mlcore.datasets.play_tennis()
tree_picture(mlcore.decision_tree(tennis.X, tennis.y, names=tennis.names, max_depth=2))

# %% [markdown]
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. A gain ratio.** Of the 14 tennis days, 5 are sunny, 4 overcast and 5 rainy. The target's
# entropy is 0.940, and the gain of the outlook is 0.247. What is its gain ratio, to three decimals?

# %%
ratio = ...
practice.outlook_ratio.check(ratio)

# %% [markdown]
# **2. Two trees.** A site is *low* and *steep*, and has a stream. From the table of seven sites,
# what does the tree grown by gain predict, and what does the tree grown by gain ratio predict? Give
# two words in quotation marks.

# %%
predictions = [..., ...]
practice.two_trees.check(predictions)

# %% [markdown]
# **3. Write ID3.** To answer one query you need to grow only the branch that it takes. Complete the
# recursion. `X` is an array of levels, `y` holds the classes, and `query` is one row.


# %%
def my_id3(X, y, query):
    majority = Counter(y).most_common(1)[0][0]
    usable = [j for j in range(X.shape[1]) if len(set(X[:, j])) > 1]
    if len(set(y)) == 1 or not usable:
        return majority
    gains = [round(mlcore.information_gain(X[:, j], y), 9) for j in usable]
    best = ...  # the column to ask about
    keep = ...  # True for the rows that answer as the query does
    if not np.any(keep):
        return ...
    return ...


practice.write_id3.check(my_id3)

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
drills.ratio_drill()

# %%
drills.gini_drill()

# %%
drills.tree_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how
# the table was read: check it before you trust the working. After each change, run this cell and the
# cells below it again. The last column is the target. A row with `?` as its target is a query, and is
# not used for training.
#
# The working ends with the path of each query. The criterion may be `"gain"`, `"gain_ratio"` or `"gini"`.
# A column of numbers is cut at a threshold, as in the next lecture; to give each value a branch, pass
# `own_table` a setting such as `kinds={"doors": "text"}`. Keep a column of row names out of the tree with
# `ids="Day"`.

# %%
mine = own_table("""
income, student, credit, buys
high, no, fair, no
high, yes, good, yes
low, no, good, no
low, yes, fair, yes
low, yes, good, no
high, no, good, no
high, yes, fair, yes
low, no, fair, ?
""")
worked.tree_working(mine, criterion="gain")

# %%
explore.id3_steps(mine)

# %% [markdown]
# ## Recap
#
# ID3 asks the question of highest gain, splits the rows, and repeats in each part until it is pure
# or cannot be divided. An empty branch takes its parent's majority. Gain favours features with many
# levels, and the gain ratio corrects that in part. The Gini index can stand in for entropy.
#
# **Common slips**
#
# - Reusing the root's entropy or gains lower down. Every node starts again from its own rows.
# - Leaving out an empty branch, or filling it with the majority of the *whole* table.
# - Dividing the gain by the target's entropy. The split information is the *feature's* entropy.
# - Saying that entropy favours many levels. It is the gain that does.
# - Stopping at $\sum P^2$ for the Gini index, without subtracting it from 1.
# - Worrying over a last digit. The stream's ratio is 0.3105, but $0.3060/0.9852$ gives 0.3106.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | decision tree | 決策樹 | Questions arranged so that each answer leads to the next |
# | root, interior node, leaf | 根節點、內部節點、葉節點 | The first question, any question, a prediction |
# | impurity | 不純度 | How mixed the classes of a set are |
# | split information | 分割資訊量 | The entropy of the feature itself |
# | gain ratio | 增益比 | The gain divided by the split information |
# | Gini index | 吉尼指數、吉尼不純度 | The chance that two rows, drawn with replacement, differ in class |
#
# **Credits.** The sites and their trees follow chapter 4 of Kelleher, Mac Namee and D'Arcy's
# *Fundamentals of Machine Learning for Predictive Data Analytics*. ID3, the gain ratio and the
# tennis days are Quinlan's, and Gini trees are Breiman, Friedman, Olshen and Stone's. The digits are
# the UCI optical digits (CC BY 4.0).
#
# [← 17. Entropy and information gain](17_entropy_and_gain.ipynb) · [Contents](00_start_here.ipynb) · [19. Thresholds and regression trees →](19_thresholds_and_regression_trees.ipynb)
