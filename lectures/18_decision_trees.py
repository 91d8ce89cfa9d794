# %% [markdown]
# # 18. Decision trees: one good question after another
#
# An ecologist wants to predict which plants grow at each site in a large region. She has visited only
# seven sites, but a map gives her three features of every site. She also wants rules that another person
# can read and check. In this lecture you build such rules, as a decision tree.
#
# By the end you will be able to:
#
# - grow a tree by hand with the ID3 algorithm, and use it to predict a new example;
# - say what happens at a branch that no training row reaches;
# - compute the gain ratio and the Gini index, and explain when the highest gain is a bad choice.
#
# It builds on the entropy $H$ and the gain $\mathrm{IG}$ of [lecture 17](17_entropy_and_gain.ipynb). As
# there, $t$ is the target, $d$ is a feature and $l$ is a level.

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
# The features say whether a site has a *stream* (a small river), how steep its *slope* is, and its
# *elevation* (its height above the sea). The target has three classes. *Chaparral* is dry bushes,
# *riparian* plants grow beside water, and *conifers* are trees such as pines.
#
# We want a prediction for an eighth site. It has a stream, a moderate slope and a high elevation.

# %%
sites = mlcore.datasets.vegetation()
data_table(sites)

# %% [markdown]
# No single feature gives pure parts, so we must ask several questions, one after another. A **decision
# tree** says which question to ask next. It is drawn from the top down.
#
# - An **interior node** (or *internal node*) asks about one feature. It has one **branch** for each
#   level.
# - Each branch leads to another node, called a **child**. The node above a child is its **parent**.
# - The first node is the **root**. A node with no children is a **leaf**, and it holds a prediction.
# - The **depth** of the tree is the largest number of questions between the root and a leaf.
#
# Here is a tree of depth 1, which asks only about elevation. Each leaf predicts the **majority class** of
# its rows, which is the most common class. If classes tie, this workbook takes the class of the earliest
# row.

# %%
tree_picture(mlcore.decision_tree(sites.X, sites.y, names=sites.names, max_depth=1))

# %% [markdown]
# This tree is wrong on two of the seven sites, because the *high* part and the *medium* part are not
# pure. We can improve it by asking another question inside each of those parts.
#
# ## The ID3 algorithm
#
# Many trees fit the seven rows. We prefer a small tree, by Occam's razor
# ([lecture 16](16_three_principles.ipynb)). But no known algorithm finds the smallest tree quickly. The
# **ID3** algorithm is **greedy**: it chooses the question that is best now, and never changes that
# choice.
#
# ID3 starts at the root, with all the rows. At each node, it uses the first of these rules that applies.
#
# 1. If the node has no rows, make a leaf with the majority class of the *parent's* rows.
# 2. If all its rows have one class, make a leaf with that class.
# 3. If no feature can divide its rows, because they have the same level of every feature, make a leaf
#    with their majority class.
# 4. Otherwise, find the gain of each feature **on this node's rows**. Split on the feature with the
#    highest gain, even if that gain is 0, but skip a feature that has only one level in these rows. Then
#    run ID3 on each part.
#
# ID3 is **recursive**: rule 4 uses ID3 itself. A categorical feature is never used twice on one path,
# because all the rows in a branch have the same level of it. If features tie, this workbook takes the
# earlier column.
#
# **At the root** there are 3 chaparral, 2 riparian and 2 conifer sites, so the entropy is 1.5567.
# Elevation makes four parts. The *low* and *highest* parts have one row each, so their entropy is 0. The
# *medium* part has two rows of different classes, so its entropy is 1. The *high* part has 2 chaparral
# and 1 conifer, so its entropy is 0.9183. The gain is
#
# $$1.5567 - \left(\frac{1}{7} \times 0 + \frac{1}{7} \times 0 + \frac{2}{7} \times 1 + \frac{3}{7} \times 0.9183\right) = 0.8774 .$$
#
# Work out the gains of the stream and the slope on paper. Then compare with the working for the whole
# tree.

# %%
worked.tree_working(sites)

# %% [markdown]
# Elevation has the highest gain at the root. Its *low* and *highest* parts become leaves, by rule 2. In
# each of the other two parts, ID3 computes a new entropy and new gains, from the rows of that part only.
#
# The figure shows the same run, one node at a time. The left side shows the node's rows and gains, and
# the right side shows the tree so far. Press **Next**. ID3 finishes one branch before it starts the
# next. Keep *score by* on **gain**: the other two choices come later in this lecture.

# %%
explore.id3_steps()

# %% [markdown]
# At the root, the stream had the lowest gain. At the *medium* node it has the highest gain, and the slope
# has gain 0. So a feature's gain depends on the questions that were asked before it.
#
# ## Predicting a new example
#
# An example that we want a prediction for is a **query**. Start at the root, and follow the branch that
# matches the query at each node. The leaf gives the prediction. In the figure, choose a query and see its
# path. Then press **The eighth site**.

# %%
explore.query_path()

# %% [markdown]
# The eighth site reaches an **empty branch**. No high site in the table has a moderate slope. But
# *moderate* is a level of the slope, so it has a branch. By rule 1, its leaf predicts the majority class
# of the three high sites, which is chaparral. A level that appears nowhere in the table gets the same
# prediction.
#
# `mlcore.decision_tree` runs ID3. The tree prints as one rule for each leaf, and `explain` gives a
# query's path.

# %%
g = mlcore.decision_tree(sites.X, sites.y, names=sites.names)
g

# %%
print(g.explain(["true", "moderate", "high"]))
print(g.explain(["true", "vertical", "high"]))

# %% [markdown]
# Here is the code of ID3. `rows` lists the positions of the rows at this node, and `data.x[d]` is the
# column of feature $d$. The four `return` lines with a `stop` reason make leaves. They are rules 1 to 3,
# and an optional limit on the depth. The rest is rule 4. It uses these functions:
#
# - `majority_or_mean` gives the majority class of the rows;
# - `possible_questions` finds the gain of each feature, and `highest_scoring` chooses the best;
# - `partition` lists the rows of each branch.
#
# Means and thresholds belong to [lecture 19](19_thresholds_and_regression_trees.ipynb). Here `threshold`
# is always `None`.

# %%
show_source(mlcore.id3)

# %% [markdown]
# **Exercise 1. Write ID3.** To answer one query, you need to grow only the branch that the query takes.
# Complete the recursion. `X` is an array of levels, `y` holds the classes, and `query` is one row.
# `usable` lists the columns that can divide the rows. `np.argmax(gains)` gives the position of the
# largest gain, which is a position in the list `usable`.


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
# ## When the highest gain is a bad choice
#
# Suppose that the table had an **ID column**, with a different name for each site. A split on it puts one
# row in each part. Every part is pure, so the remainder is 0. The gain is the whole entropy, 1.5567, and
# no feature can have more. But a new site has a new name, so this split cannot help to predict it.
#
# The general problem is that **the gain favours features with many levels**. Many levels make small
# parts, and a small part is often pure by accident.
#
# The **gain ratio** is designed to correct for this. It divides the gain by the entropy of the
# *feature*, which is called the **split information**. Elevation has parts of 1, 2, 3 and 1 rows, so its
# split information is
#
# $$\frac{1}{7} \log_2 7 + \frac{2}{7} \log_2 \frac{7}{2} + \frac{3}{7} \log_2 \frac{7}{3} + \frac{1}{7} \log_2 7 = 1.8424 .$$
#
# Its gain ratio is $0.8774 / 1.8424 = 0.4762$. In general, write $P(d=l)$ for the proportion of rows with
# level $l$. Then
#
# $$\mathrm{GR}(d, \mathcal{D}) = \frac{\mathrm{IG}(d, \mathcal{D})}{H(d, \mathcal{D})}, \qquad H(d, \mathcal{D}) = -\sum_{l \in \mathrm{levels}(d)} P(d=l) \log_2 P(d=l) .$$
#
# The split information depends only on the sizes of the parts. It is large when there are many small
# parts.

# %%
worked.ratio_working(sites)

# %% [markdown]
# Elevation has the largest split information. So the slope has the highest gain ratio, although its gain
# is lower.
#
# **Exercise 2. A gain ratio.** Of the 14 tennis days in lecture 17, 5 are sunny, 4 are overcast and 5 are
# rainy. The target's entropy is 0.940, and the gain of the outlook is 0.247. What is its gain ratio? Give
# three decimal places.

# %%
ratio = ...
practice.outlook_ratio.check(ratio)

# %% [markdown]
# **Exercise 3. Two trees.** A site is *low* and *steep*, and has a stream. What does the tree grown by
# gain predict? What does the tree grown by gain ratio predict? For the second tree, start from the table
# of seven sites, and grow only the branch that this site takes. Give two class names, each in quotation
# marks.

# %%
predictions = [..., ...]
practice.two_trees.check(predictions)

# %% [markdown]
# The next experiment compares two features on many random tables of $N$ rows. The target has two equally
# likely classes. A *useful* feature has two levels, and agrees with the target in 80% of the rows. A
# *useless* feature divides the rows into $L$ equal parts at random. The left panel shows their gains,
# and the right panel shows their gain ratios. The dotted line is an approximate formula for the useless
# feature's gain, which holds when the parts are large.

# %%
explore.gain_by_chance(predict="gain-useless-feature")

# %% [markdown]
# Now raise the number of rows $N$. The parts become larger, and the useless feature's gain falls.
#
# **Exercise 4. Explain why.** A table of students has a column with each student's date of birth, stored
# as text. Why is ID3 likely to put it at the root, and why is that tree bad at predicting exam results?
# Write two or three sentences between the quotation marks. Then compare them with the model answer.

# %%
practice.why_many_levels.check("""
...
""")

# %% [markdown]
# ## The Gini index
#
# A measure of how mixed a set is, such as entropy, is called an **impurity**. Here is a second one. Draw
# a row at random, put it back, and draw again. What is the probability that the two rows have different
# classes?
#
# For the seven sites, both rows are chaparral with probability $(3/7)^2$. Both are riparian with
# probability $(2/7)^2$, and the same holds for conifer. So the classes differ with probability
#
# $$1 - \left(\frac{3}{7}\right)^2 - \left(\frac{2}{7}\right)^2 - \left(\frac{2}{7}\right)^2 = \frac{32}{49} = 0.6531 .$$
#
# This is the **Gini index** (or *Gini impurity*). In general,
#
# $$\mathrm{Gini}(t, \mathcal{D}) = 1 - \sum_{l \in \mathrm{levels}(t)} P(t=l)^2 .$$
#
# It is 0 for a pure set. Its largest value is $1 - 1/K$, for $K$ equally common classes. To choose a
# feature, use the Gini index in place of $H$ in the remainder and in the gain. The result is the **Gini
# gain**.

# %%
worked.root_working(sites, criterion="gini")

# %% [markdown]
# We now have three **criteria** for choosing a feature: the gain, the gain ratio and the Gini gain. The
# left side of the next figure shows the scores at the root under each criterion. The right side shows
# the tree. Try each criterion, with and without the ID column.

# %%
explore.three_criteria(predict="ratio-id-column")

# %% [markdown]
# Without the ID column, the gain and the Gini gain give the same tree, as they often do. The gain ratio
# starts with the slope, and its tree predicts *riparian* for the eighth site. Both trees are right on all
# seven rows. So these data cannot tell us which prediction is better: the ecologist needs to visit more
# sites.
#
# ## Trees can overfit
#
# ID3 continues until each leaf is pure or cannot be divided. Its last questions are chosen from very few
# rows. To see the effect, we need a larger table than seven sites.
#
# The next tree reads handwritten digits. Each of the 64 pixels is a feature, with the levels *ink* and
# *no ink*. The left panel numbers the pixels that the tree has asked about. The right panel shows the
# classes of the training rows at the present node. Move the *questions* slider to the end.

# %%
explore.digit_questions()

# %% [markdown]
# On average, the tree asks about only seven pixels. It is right on every training digit, but the caption
# shows that it is wrong on many new digits. This is **overfitting** ([lecture 13](13_overfitting.ipynb)).
#
# A deeper tree is a more complex model, like a polynomial of higher degree. So the depth limit,
# `max_depth`, is a **hyperparameter**: a setting that we fix before training, and choose by validation
# ([lecture 15](15_validation.ipynb)). The next lecture does this. [Lecture 31](31_pruning_trees.ipynb)
# shows how to remove the branches that overfit, and compares ID3 with the later algorithms C4.5 and CART.
#
# <details><summary>Optional: depth and the VC dimension</summary>
#
# Take $k$ yes-or-no features. They give $2^k$ different inputs. A tree of depth $k$ can give each input
# its own leaf, so it can label these inputs in every possible way. So the trees of depth $k$ have
# $d_{\mathrm{VC}} \ge 2^k$ ([lecture 7](07_vc_dimension.ipynb)).
#
# </details>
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
drills.ratio_drill()

# %%
drills.gini_drill()

# %%
drills.tree_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how the
# table was read: check it before you trust the working. After each change, run this cell and the cells
# below it again.
#
# The last column is the target. A row with `?` as its target is a query, and is not used for training.
# The working ends with the path of each query. The criterion may be `"gain"`, `"gain_ratio"` or `"gini"`.
#
# A column of numbers is split at a threshold, as in the next lecture. To give each of its values a
# branch, give `own_table` a setting such as `kinds={"doors": "text"}`. If a column only names the rows,
# use `ids="Day"`.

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
# - ID3 splits on the feature with the highest gain, and repeats this in each part.
# - It stops when a part is pure or cannot be divided. An empty branch predicts its parent's majority
#   class.
# - The gain favours features with many levels. The gain ratio corrects this only in part.
# - The Gini index is another impurity, and is used in the same way as entropy.
#
# **Common mistakes**
#
# - Using the root's entropy or gains at a lower node. Compute them again from that node's rows.
# - Leaving out an empty branch, or giving it the majority class of the *whole* table.
# - Dividing the gain by the target's entropy. The split information is the *feature's* entropy.
# - Computing $\sum P^2$ for the Gini index, and not subtracting it from 1.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | decision tree | 決策樹 | A model in which each answer leads to the next question, or to a prediction |
# | root, interior node, leaf | 根節點、內部節點、葉節點 | The first node; a node with a question; a node with a prediction |
# | greedy algorithm | 貪婪演算法 | An algorithm that makes the best choice now, and never changes it |
# | impurity | 不純度 | A measure of how mixed the classes of a set are |
# | split information | 分割資訊量 | The entropy of the feature itself |
# | gain ratio | 增益比 | The gain divided by the split information |
# | Gini index | 吉尼指數、吉尼不純度 | The probability that two rows, drawn with replacement, have different classes |
#
# **Credits.** The sites and their trees follow chapter 4 of Kelleher, Mac Namee and D'Arcy's
# *Fundamentals of Machine Learning for Predictive Data Analytics*. ID3, the gain ratio and the
# tennis days are Quinlan's, and Gini trees are Breiman, Friedman, Olshen and Stone's. The digits are
# the UCI optical digits (CC BY 4.0).
#
# [← 17. Entropy and information gain](17_entropy_and_gain.ipynb) · [Contents](00_start_here.ipynb) · [19. Thresholds and regression trees →](19_thresholds_and_regression_trees.ipynb)
