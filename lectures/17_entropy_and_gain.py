# %% [markdown]
# # 17. Entropy and information gain: what to ask first
#
# An email filter must decide whether a message is spam (unwanted mail). It can check many features of
# the message. Which feature should it check first? In this lecture you measure how much each feature
# tells us about the class. The next lecture uses this measure to build a decision tree.
#
# By the end you will be able to:
#
# - compute the entropy of a set, and say what it measures;
# - compute a feature's remainder and information gain by hand;
# - explain why entropy can be above 1, and why a gain is never negative.
#
# It builds on [lecture 1](01_learning_problem.ipynb). You need simple probabilities and the logarithm:
# $\log_2 8 = 3$, because $2^3 = 8$.

# %%
import numpy as np

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import entropy_and_gain as explore
from widgets.explorers import entropy_and_gain_splits as explore_splits
from widgets.practice import entropy_and_gain as practice
from widgets.practice.drills import entropy_and_gain as drills
from widgets.worked import entropy_and_gain as worked

# %% [markdown]
# ## Six emails
#
# Here are six emails. Each row is one example (other books say *instance*), and its number is only a
# name. The **target** is the column that we want to predict. Its two **classes** are *spam* and *ham*,
# which means wanted mail. The three features are **categorical**: each takes one of a few named values,
# called its **levels**.

# %%
spam = mlcore.datasets.spam()
data_table(spam)

# %% [markdown]
# To **split** (or *partition*) the rows on a feature, put the rows with the same level together. Each
# group is a **part**.
#
# | Split on | Part where it is true | Part where it is false |
# |---|---|---|
# | `suspicious_words` | 3 spam | 3 ham |
# | `unknown_sender` | 2 spam, 1 ham | 1 spam, 2 ham |
# | `contains_images` | 1 spam, 1 ham | 2 spam, 2 ham |
#
# A part with only one class is **pure**. The first split gives two pure parts, so that feature tells us
# the class. The last split gives two parts that are half spam, like the whole table, so that feature
# tells us nothing. The second split is between these two. To compare many features, we need a number that
# says how mixed a set is.
#
# ## Surprise and entropy
#
# We first find that number for three simple sets, and then return to the emails. Each bucket below holds
# eight items. A friend draws one item at random. You must find its class by asking yes-or-no questions.
#
# | Bucket | Items |
# |---|---|
# | 1 | A A A A A A A A |
# | 2 | A A A A B B C D |
# | 3 | A A B B C C D D |
#
# - Bucket 1 needs no questions, because the item is always A.
# - Bucket 3 needs two questions. Ask "Is it A or B?". Two classes are left, and one more question
#   decides.
# - For bucket 2, ask "Is it A?", then "Is it B?", then "Is it C?", and stop when you know the class. A
#   takes one question, B takes two, and C and D take three. The average is
#   $\frac{1}{2} \times 1 + \frac{1}{4} \times 2 + \frac{1}{8} \times 3 + \frac{1}{8} \times 3 = 1.75$.
#
# A class with probability $1/2$ took one question, $1/4$ took two, and $1/8$ took three. In each case the
# number of questions is $\log_2 (1/p)$, where $p$ is the probability. This number is the **surprise** of
# the outcome (other books say *information content* or *self-information*). Its unit is the **bit**.
#
# $$\text{surprise} = \log_2 \frac{1}{p} = -\log_2 p .$$
#
# An outcome with probability 1 has surprise 0, and a rare outcome has a large surprise. The **entropy**
# $H$ of a set is the *average* surprise of one random draw. To find it, multiply each class's surprise
# by its probability, and add. With $K$ classes whose proportions are $p_1, \dots, p_K$,
#
# $$H = \sum_{k=1}^{K} p_k \log_2 \frac{1}{p_k} = -\sum_{k=1}^{K} p_k \log_2 p_k .$$
#
# A class with $p_k = 0$ adds 0 to the sum. On a calculator, use $\log_2 x = \ln x / \ln 2$.
#
# **For the emails,** the whole table has 3 spam and 3 ham, so
# $H = \frac{1}{2} \log_2 2 + \frac{1}{2} \log_2 2 = 1$ bit. A part with 2 spam and 1 ham has
#
# $$H = \frac{2}{3} \log_2 \frac{3}{2} + \frac{1}{3} \log_2 3 = \frac{2}{3} \times 0.5850 + \frac{1}{3} \times 1.5850 = 0.9183 .$$
#
# A pure part has $H = 1 \times \log_2 1 = 0$. For the buckets, the formula gives the average numbers of
# questions that we found above.

# %%
worked.entropies(mlcore.datasets.buckets(), "bucket")

# %% [markdown]
# **Exercise 1. An entropy.** A bag holds 5 red balls, 2 green balls and 1 blue ball. What is the entropy
# of the colour, in bits? Give three decimal places.

# %%
H = ...
practice.bag_entropy.check(H)

# %% [markdown]
# In the next figure you choose the items in the bucket. The left panel shows the best questions. Writing
# each answer as 0 or 1 gives each class a **code word**, such as 110. Its length is the number of
# questions. The right panel has one bar for each class. Its width is the proportion $p$ and its height
# is the surprise, so the total area is $H$. Try the three buttons.

# %%
explore.bucket()

# %% [markdown]
# When every proportion is a power of $1/2$, each code word's length equals the surprise, and the average
# length is exactly $H$. Otherwise the average length is above $H$, because a length must be a whole
# number. Shannon proved that it is never below $H$. So entropy is a **lower bound** on the average number
# of questions.
#
# ## How large can entropy be?
#
# The next figure shows twelve cards, and the letter on a card is its class. Look at the six sets, a to f.
# Then choose set e, and click cards to change their classes. Try to raise the entropy while using only
# three classes.

# %%
explore.cards()

# %%
worked.entropies(mlcore.datasets.card_sets() | {"a full pack": [1] * 52})

# %% [markdown]
# With three classes, no set has a higher entropy than set e, where the classes are equally common. In
# general, with $K$ classes,
#
# $$0 \le H \le \log_2 K .$$
#
# A pure set has $H = 0$. Equal proportions give $H = K \times \frac{1}{K} \log_2 K = \log_2 K$. So the
# **upper bound** is 1 bit for two classes, such as spam and ham. For a pack of 52 different cards it is
# $\log_2 52 = 5.70$ bits.
#
# <details><summary>Optional: proof of the upper bound</summary>
#
# The logarithm is concave: its graph bends downwards. So an average of logarithms is at most the
# logarithm of the average. This is Jensen's inequality. Apply it to the numbers $1/p_k$, for the $K$
# classes that occur:
#
# $$H = \sum_k p_k \log_2 \frac{1}{p_k} \le \log_2 \sum_k p_k \frac{1}{p_k} = \log_2 K .$$
#
# The two sides are equal only when all the $p_k$ are equal.
#
# </details>
#
# In the next figure, the first class has proportion $p$, and the other $K - 1$ classes are equally
# common. The purple curve shows $H$ for each $p$.

# %%
explore.entropy_ceiling(predict="entropy-likely-class")

# %% [markdown]
# The grey curve is for two classes. Three of its values appear often in exams: classes in the ratio 1 to
# 1 give 1 bit, 2 to 1 give 0.918, and 3 to 1 give 0.811.
#
# ## The information gain of a feature
#
# We can now measure how useful `unknown_sender` is, in three steps.
#
# 1. **The entropy before the split.** There are 3 spam and 3 ham, so it is 1 bit.
# 2. **The average entropy after the split.** One part has 2 spam and 1 ham, and the other has 1 spam and
#    2 ham. Each has entropy 0.9183. A random email is in each part with probability $3/6$. So the average
#    is $\frac{3}{6} \times 0.9183 + \frac{3}{6} \times 0.9183 = 0.9183$. This is the **remainder** (other
#    books say *conditional entropy*).
# 3. **The difference.** The split lowers the entropy by $1 - 0.9183 = 0.0817$ bits. This is the
#    **information gain**, or just the *gain* (other books say *mutual information*).
#
# For the general formulas, lectures 17 to 19 use the symbols of the textbook by Kelleher, Mac Namee and
# D'Arcy. Two letters have a different meaning from Part I.
#
# | Symbol | Meaning here | Note |
# |---|---|---|
# | $t$ | The target column | Part I calls it $y$, and uses $t$ to count steps |
# | $d$ | One feature | In Part I, $d$ is the number of features |
# | $\mathcal{D}$, $\lvert \mathcal{D} \rvert$ | A set of rows, and the number of rows in it | |
# | $\mathcal{D}_{d=l}$ | The part where feature $d$ has level $l$ | |
# | $H(t, \mathcal{D})$ | The entropy of the target in the rows $\mathcal{D}$ | It is not the hypothesis set $\mathcal{H}$ |
#
# Steps 2 and 3 are then
#
# $$\mathrm{rem}(d, \mathcal{D}) = \sum_{l \in \mathrm{levels}(d)} \frac{\lvert \mathcal{D}_{d=l} \rvert}{\lvert \mathcal{D} \rvert} H(t, \mathcal{D}_{d=l}), \qquad \mathrm{IG}(d, \mathcal{D}) = H(t, \mathcal{D}) - \mathrm{rem}(d, \mathcal{D}) .$$
#
# The fraction in the sum is the **weight** of a part: its proportion of the rows. Every entropy here is
# an entropy of the *target*. The feature only decides which rows go together. Work out the gains of the
# other two features on paper, then compare.

# %%
worked.gain_working(spam)

# %% [markdown]
# `suspicious_words` has the highest gain, so the filter should check it first. It removes all of the
# entropy, and `contains_images` removes none.
#
# **Exercise 2. A gain.** A club recorded on 14 days whether tennis was played. Sunny days had 2 yes and 3
# no. Overcast (cloudy) days had 4 yes and 0 no. Rainy days had 3 yes and 2 no. What is the information
# gain of this feature, which is called the *outlook*? Give three decimal places.

# %%
gain = ...
practice.outlook_gain.check(gain)

# %% [markdown]
# The next figure shows the table on the left, and the parts of one split on the right. You can click a
# cell to change its value.

# %%
explore_splits.split_on(predict="gain-one-wrong-label")

# %% [markdown]
# Change other cells, and watch the gain. It never becomes negative. One part can be more mixed than the
# whole table, but the weighted average of the parts cannot. So
#
# $$0 \le \mathrm{IG}(d, \mathcal{D}) \le H(t, \mathcal{D}) .$$
#
# The gain is 0 exactly when every part has the same class proportions. It equals $H(t, \mathcal{D})$
# exactly when every part is pure.
#
# <details><summary>Optional: proof that the gain is never negative</summary>
#
# Let $w_l$ be the weight of part $l$, and let $p_{lk}$ be the proportion of class $k$ in that part. The
# proportion of class $k$ in the whole set is $p_k = \sum_l w_l p_{lk}$. The function
# $\phi(p) = p \log_2 (1/p)$ is strictly concave. So, by Jensen's inequality,
#
# $$\sum_l w_l \phi(p_{lk}) \le \phi(p_k) .$$
#
# The two sides are equal only if $p_{lk}$ is the same in every part. Now add these inequalities over the
# classes $k$. The left side becomes the remainder, and the right side becomes $H(t, \mathcal{D})$.
#
# </details>
#
# ## Why the parts are weighted
#
# A common mistake is to take the plain average of the parts' entropies. Take 20 spam and 20 ham emails,
# and a feature that is true for just one spam email. One part holds that email, and has entropy 0. The
# other part holds 19 spam and 20 ham, and has entropy 0.9995.
#
# - The weighted average is $\frac{1}{40} \times 0 + \frac{39}{40} \times 0.9995 = 0.975$, so the gain is
#   0.025.
# - The plain average is $(0 + 0.9995)/2 = 0.500$, which would give a gain of 0.500.
#
# In the figure, the slider sets the number of spam emails in the pure part. Move it to 1 to see this
# example. The left panel shows the entropy of each part. The right panel compares the two ways to
# compute the gain.

# %%
explore_splits.why_weight()

# %% [markdown]
# The plain average gives at least half a bit, however small the pure part is.
#
# **Exercise 3. Explain why.** In the example with one email in the pure part, why is 0.025 a better
# measure of the feature's usefulness than 0.500?
# Write two or three sentences between the quotation marks. Then compare them with the model answer.

# %%
practice.why_parts_are_weighted.check("""
...
""")

# %% [markdown]
# ## In code
#
# Here are the three formulas in `mlcore`. In the first, `p` is an array with the proportion of each
# class, and `.sum(axis=0)` adds over the classes. In the other two, `sizes` lists the number of rows in
# each part, and `H_parts` lists the parts' entropies.

# %%
show_source(
    mlcore.trees.impurity.entropy_of_proportions,
    mlcore.trees.gain.remainder,
    mlcore.trees.gain.gain,
)

# %% [markdown]
# `mlcore.entropy` takes the class of each row, and counts the classes for you. If you already have counts
# or probabilities, use `mlcore.entropy_of_counts`. `mlcore.split_by` returns all the numbers for one
# split. It calls the parts' entropies `impurities`.

# %%
print("entropy of the emails:", mlcore.entropy(spam.y))
print("entropy of 1/2, 1/4, 1/4:", mlcore.entropy_of_counts([0.5, 0.25, 0.25]))
split = mlcore.split_by(spam.column("unknown_sender"), spam.y)
print("weights:", split.weights, "entropies:", split.impurities.round(4))
print("gain:", round(split.gain, 4))

# %% [markdown]
# **Exercise 4. Write the gain.** Return the information gain of `feature`. Both arguments are arrays
# with one entry for each row. You may call `mlcore.entropy`, which takes labels.


# %%
def my_gain(feature, labels):
    remainder = 0.0
    for level in np.unique(feature):
        part = labels[feature == level]
        remainder += ...
    return ...


practice.write_gain.check(my_gain)

# %% [markdown]
# In most tables, no single feature gives pure parts. [Lecture 18](18_decision_trees.ipynb) splits on the
# best feature, and then repeats this calculation inside each part.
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
drills.entropy_drill()

# %%
drills.gain_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how the
# table was read: check it before you trust the working. After each change, run this cell and the cells
# below it again.
#
# The last column is the target. A row with `?` as its target is a query, and is not used for training. If
# a column only names the rows, say so: `own_table(..., ids="Day")`. Here every different value is a
# level, even in a column of numbers. [Lecture 19](19_thresholds_and_regression_trees.ipynb) shows a
# better way to split on a number.

# %%
mine = own_table("""
weather, weekend, went_out
sun, yes, yes
sun, no, yes
rain, yes, yes
rain, no, no
rain, no, no
snow, yes, no
snow, no, no
""")
worked.gain_working(mine)

# %%
explore_splits.split_on(mine)

# %% [markdown]
# ## Optional: codes for blocks of items
#
# Suppose that 90% of emails are ham. The entropy is 0.469 bits, but a code for one email needs 1 bit. We
# can get closer to the entropy by giving one code word to a *block* of several independent emails. The
# table uses Huffman's method, which finds the best code by repeatedly joining the two rarest groups.

# %%
worked.block_codes([0.9, 0.1])

# %% [markdown]
# ## Recap
#
# - An outcome with probability $p$ has surprise $\log_2(1/p)$.
# - Entropy is the average surprise. It is 0 for a pure set, and $\log_2 K$ for $K$ equally common
#   classes.
# - The remainder is the average entropy of the parts, weighted by their sizes.
# - The information gain is the entropy before the split minus the remainder.
#
# **Common mistakes**
#
# - Averaging the parts' entropies without weighting them by size.
# - Using `ln` or `log` on a calculator, and not dividing by the logarithm of 2.
# - Rejecting an entropy above 1. The upper bound is 1 only for two classes.
# - Trying to compute $\log_2 0$ for a pure part. Its entropy is 0.
# - Saying that one likely outcome means a low entropy. It means a low *surprise* for that outcome.
# - Rounding too early. Using 0.019 for $1/52$ changes 5.70 bits into 5.65.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | categorical feature | 類別型特徵 | A feature that takes one of a few named values, its levels |
# | surprise | 資訊量 | The information in one outcome, log₂(1/p) |
# | entropy | 熵 | The average surprise: how mixed a set is |
# | bit | 位元 | The information in one of two equally likely answers |
# | pure | 純 | Holding only one class |
# | remainder | 剩餘熵 | The weighted average entropy after a split, also called conditional entropy |
# | information gain | 資訊增益 | The entropy before a split minus the remainder |
#
# **Credits.** The emails, the cards and the symbols follow chapter 4 of Kelleher, Mac Namee and
# D'Arcy's *Fundamentals of Machine Learning for Predictive Data Analytics*; the card counts are
# chosen to match its entropies. Entropy is Shannon's, the code Huffman's and the tennis days
# Quinlan's.
#
# [← 16. Three learning principles](16_three_principles.ipynb) · [Contents](00_start_here.ipynb) · [18. Decision trees →](18_decision_trees.ipynb)
