# %% [markdown]
# # 17. Entropy and information gain: what to ask first
#
# In a game of twenty questions, "Is it alive?" is a better opening than "Is it a giraffe?". This
# lecture turns that hunch into a number, and uses the number to find the most useful column of a
# table.
#
# By the end you will be able to:
#
# - compute the entropy of a set, and say what its bits count;
# - compute a feature's remainder and information gain by hand;
# - explain why entropy can pass 1, and why a gain is never negative.
#
# It needs only logarithms, and the learning problem of [lecture 1](01_learning_problem.ipynb).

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
# ## Part II, and its symbols
#
# Part I chose weights to make an error small. Kelleher, Mac Namee and D'Arcy, whom Part II follows,
# call that **error-based** learning, a family that includes neural networks and support vector
# machines. They name three more. **Probability-based** learning, such as naive Bayes, asks which
# class is likeliest. **Similarity-based** learning copies the nearest past cases
# ([lecture 23](23_nearest_neighbors.ipynb)). **Information-based** learning, which starts here,
# builds a decision tree out of the most informative features.
#
# The goal is still a low $E_{\mathrm{out}}$, but in lectures 17 to 19 some letters change their jobs.
#
# | Thing | Part I | Kelleher | Beware |
# |---|---|---|---|
# | the target column | $y$ | $t$ | In Part I, $t$ counts steps, and the *target* is $f$ |
# | one feature | $x_i$ | $d$ | In Part I, $d$ is the *number* of features |
# | the number of rows | $N$ | $\lvert \mathcal{D} \rvert$ | $\mathcal{D}$ is the data in both |
# | a **level**: one value that a column can take | | $l$ | The target's levels are its classes |
# | the rows where $d$ has level $l$ | | $\mathcal{D}_{d=l}$ | |
# | entropy | | $H$ | Not the hypothesis set $\mathcal{H}$, nor the hat matrix |
#
# The code keeps `X` and `y`.
#
# ## Six emails, one question
#
# You may ask one question about a new email before you call it spam or ham (wanted mail). Which
# of these three would you ask, and which is worthless?

# %%
spam = mlcore.datasets.spam()
data_table(spam)

# %% [markdown]
# Asking about suspicious words divides the rows into two **pure** parts, each of a single class.
# Asking about images leaves both parts half spam, as mixed as before. The sender lies in between:
# most mail from strangers is spam, but not all. An **informative** feature is one whose parts are
# purer than the whole. To rank a thousand features we need to measure how mixed a set is.
#
# ## Surprise, and its average
#
# Here are three buckets of eight items. I draw an item at random, and you must name its kind by
# asking yes-or-no questions. How many do you need for each bucket, on average?
#
# | Bucket | Items |
# |---|---|
# | 1 | A A A A A A A A |
# | 2 | A A A A B B C D |
# | 3 | A A B B C C D D |
#
# Bucket 1 needs none. Bucket 3 needs two: "A or B?", and then which. For bucket 2 you can do better
# by asking "A?", then "B?", then "C?". Half the time one question is enough, a quarter of the time
# two, and otherwise three, which averages 1.75.
#
# Notice that a kind with share $1/2$ took one question, $1/4$ took two, and $1/8$ took three. Each
# good question halves what is left, so a share $p$ takes
#
# $$\text{surprise} = \log_2 \frac{1}{p} = -\log_2 p$$
#
# questions, or **bits**. A certain outcome carries no surprise, and a rare one a great deal. The
# logarithm also makes independent surprises add, since
# $\log_2 \frac{1}{pq} = \log_2 \frac{1}{p} + \log_2 \frac{1}{q}$.
#
# Shannon's **entropy** is the *average* surprise of a random draw. Write $P(t=l)$ for the share of
# the rows whose target has level $l$:
#
# $$H(t, \mathcal{D}) = \sum_{l \in \mathrm{levels}(t)} P(t=l) \log_2 \frac{1}{P(t=l)} = -\sum_{l \in \mathrm{levels}(t)} P(t=l) \log_2 P(t=l) .$$
#
# Lecture 10's cross-entropy is an average surprise too, by the model's probabilities and in natural
# logarithms. A class that never occurs adds nothing: we set $0 \log_2 0 = 0$, which is the limit of
# $p \log_2 p$. Another base only changes the unit. On a calculator, use $\log_2 x = \ln x / \ln 2$.

# %%
worked.entropies(mlcore.datasets.buckets(), "bucket")

# %% [markdown]
# The formula gives the very averages that we found by playing. Write each answer as 0 or 1, and a
# plan of questions becomes a **code**, with a word for each kind. The picture finds the best plan by
# Huffman's method, which keeps joining the two rarest groups. Will its average always equal $H$?
# Try the buckets, then **Lopsided**.

# %%
explore.bucket()

# %% [markdown]
# Each bar is as wide as a share and as tall as its surprise, so the total area is $H$. The
# diamonds, which mark the words' lengths, sit on the tops of the bars when every share is a power
# of $1/2$, and then the code averages exactly $H$. Otherwise the words, whose lengths are whole
# numbers, miss the tops, and although some fall below, their average is above $H$.
#
# Shannon proved that no plan of questions does better: entropy is a *lower bound* on a code's
# average length. We can come as close as we like by coding several independent draws at once,
# as one block. Here the shares are 0.9 and 0.1:

# %%
worked.block_codes([0.9, 0.1])

# %% [markdown]
# ## How large can entropy be?
#
# Two classes give at most 1 bit, and many people remember that as a rule for every set. Go through
# the six sets of cards, guessing each entropy first. Then click cards in set e, and try to raise
# its entropy without bringing in a fourth kind.

# %%
explore.cards()

# %%
worked.entropies(mlcore.datasets.card_sets() | {"a full pack": [1] * 52})

# %% [markdown]
# Three kinds cannot beat the even mix of set e. With $K$ kinds,
#
# $$0 \le H \le \log_2 K ,$$
#
# with 0 for a pure set and $\log_2 K$ for equal shares. In a full pack each card contributes
# $\frac{1}{52} \log_2 52 = 0.1096$, and the 52 of them make 5.70 bits.
#
# <details><summary>Proof of the ceiling</summary>
#
# The logarithm is concave, so an average of logarithms is at most the logarithm of the average
# (Jensen's inequality). Over the $K$ kinds that occur,
#
# $$H = \sum_l p_l \log_2 \frac{1}{p_l} \le \log_2 \sum_l p_l \frac{1}{p_l} = \log_2 K ,$$
#
# with equality only when all the $p_l$ are equal. No term of $H$ is negative, which gives the floor.
#
# </details>

# %% [markdown]
# A likely outcome has a low surprise. Does a set with a likely outcome have a low entropy? Keep the
# first kind's share at one half, and raise $K$.

# %%
explore.entropy_ceiling()

# %% [markdown]
# One kind at $1/2$ and 64 kinds at $1/128$ have 4 bits, twice the entropy of four kinds at $1/4$.
# Surprise belongs to one outcome, and entropy to the whole distribution. The grey arch is the case
# of two classes, and a few of its values are worth learning: a mix of 1 to 1 has 1 bit, 2 to 1 has
# 0.918, and 3 to 1 has 0.811.
#
# ## What a feature tells us
#
# Now we can score a question, in three steps. First find $H(t, \mathcal{D})$, the entropy before
# asking. Then **split**, or partition, the rows by the levels of the feature $d$. A random row lands
# in the part $\mathcal{D}_{d=l}$ with a chance equal to that part's share of the rows, so the
# entropy that we expect to be left with is the **remainder**
#
# $$\mathrm{rem}(d, \mathcal{D}) = \sum_{l \in \mathrm{levels}(d)} \frac{\lvert \mathcal{D}_{d=l} \rvert}{\lvert \mathcal{D} \rvert} H(t, \mathcal{D}_{d=l}) .$$
#
# Last, the **information gain** is the entropy that the answer removes:
#
# $$\mathrm{IG}(d, \mathcal{D}) = H(t, \mathcal{D}) - \mathrm{rem}(d, \mathcal{D}) .$$
#
# Every entropy here is of the *target*. The feature only decides which rows go together. Work out
# the gain of `unknown_sender` on paper before you read the tables.

# %%
worked.gain_working(spam)

# %% [markdown]
# The numbers agree with your eye. The words remove the whole bit, the images remove nothing, and the
# sender removes surprisingly little: being right two times in three is worth only 0.08 bits.
#
# Now tamper with the evidence. How much of the perfect feature's gain will survive one wrong
# label? Choose `suspicious_words`, and click the class of any email. Then press **Reset**, and
# find the two cells that would make `unknown_sender` perfect.

# %%
explore_splits.split_on()

# %% [markdown]
# One changed label costs more than half of the gain. On six rows a gain is a rough estimate, for
# the same reason that $E_{\mathrm{in}}$ is ([lecture 4](04_feasibility.ipynb)). But no amount of
# clicking makes it negative. One part may be more mixed than the whole, yet their weighted average
# never is:
#
# $$0 \le \mathrm{IG}(d, \mathcal{D}) \le H(t, \mathcal{D}) .$$
#
# The gain is 0 just when every part has the same class shares, and reaches $H$ just when every part
# is pure.
#
# <details><summary>Proof that the gain is never negative</summary>
#
# Let $w_l$ be part $l$'s share of the rows, and $p_{lc}$ the share of class $c$ inside it. The
# share of that class in the whole set is $p_c = \sum_l w_l p_{lc}$. The function
# $\phi(p) = p \log_2 (1/p)$ is strictly concave, so by Jensen's inequality
#
# $$\sum_l w_l \phi(p_{lc}) \le \phi(p_c) ,$$
#
# with equality only if $p_{lc}$ is the same in every part. Add over the classes. The left side
# becomes the remainder, and the right side $H(t, \mathcal{D})$.
#
# </details>
#
# ## Why the parts are weighted
#
# The commonest slip is to take the plain average of the parts' entropies. To see the harm, take 20
# spam and 20 ham emails, and a feature that picks out a few of the spam and nothing else. One part
# is perfectly pure. What should the gain be if that part holds a single email?

# %%
explore_splits.why_weight()

# %% [markdown]
# It should be almost nothing, since 39 times in 40 the answer leaves you as unsure as before. The
# weighted gain says so. The plain average awards at least half a bit to any such feature, however
# rarely it helps. This is the "Is it a giraffe?" question: decisive when the answer is yes, and
# nearly always answered no.
#
# ## In code
#
# These are the three formulas as the library runs them. In the first, `p` is an array with the
# proportion of each class, and `.sum(axis=0)` adds over the classes. In the other two, `sizes` lists
# the number of rows in each part, and `H_parts` lists the parts' entropies.

# %%
show_source(
    mlcore.trees.impurity.entropy_of_proportions,
    mlcore.trees.gain.remainder,
    mlcore.trees.gain.gain,
)

# %% [markdown]
# `mlcore.entropy` takes the class of each row, and counts the classes for you. If you already have
# counts or probabilities, use `mlcore.entropy_of_counts`. `split_by` returns a record that holds
# every number in the tables above.

# %%
print("entropy of the emails:", mlcore.entropy(spam.y))
print("entropy of 1/2, 1/4, 1/4:", mlcore.entropy_of_counts([0.5, 0.25, 0.25]))
split = mlcore.split_by(spam.column("unknown_sender"), spam.y)
print("weights:", split.weights, "entropies:", split.impurities.round(4))
print("gain:", round(split.gain, 4))

# %% [markdown]
# One question seldom settles a case. [Lecture 18](18_decision_trees.ipynb) asks the best one, and
# then repeats the whole calculation inside each part.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. An entropy.** A bag holds 5 red balls, 2 green and 1 blue. What is the entropy of the colour,
# in bits?

# %%
H = ...
practice.bag_entropy.check(H)

# %% [markdown]
# **2. A gain.** A club recorded on 14 days whether tennis was played. Sunny days had 2 yes and 3
# no, overcast days 4 yes and 0 no, and rainy days 3 yes and 2 no. What is the information gain of
# the outlook, to three decimals?

# %%
gain = ...
practice.outlook_gain.check(gain)

# %% [markdown]
# **3. Write the gain.** Both arguments are arrays with an entry for each row. You may call
# `mlcore.entropy`, which takes labels.


# %%
def my_gain(feature, labels):
    remainder = 0.0
    for level in np.unique(feature):
        part = labels[feature == level]
        remainder += ...
    return ...


practice.write_gain.check(my_gain)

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
drills.entropy_drill()

# %%
drills.gain_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how
# the table was read: check it before you trust the working. After each change, run this cell and the
# cells below it again. The last column is the target. A row with `?` as its target is a query, and is
# not used for training.
#
# If a column only names the rows, say so: `own_table(..., ids="Day")`.
# Every distinct value counts as a level here, even in a column of numbers;
# [lecture 19](19_thresholds_and_regression_trees.ipynb) treats numbers properly.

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
# ## Recap
#
# An outcome with share $p$ has surprise $\log_2(1/p)$. Entropy is the average surprise, from 0 for
# a pure set to $\log_2 K$ for $K$ equal classes. A feature's remainder is the size-weighted entropy
# of its parts, and its gain is the entropy before less the remainder.
#
# **Common slips**
#
# - Averaging the parts' entropies without weighting them by size.
# - Pressing `ln` or `log` and not dividing by the logarithm of 2.
# - Rejecting an entropy above 1. That ceiling holds only for two classes.
# - Getting stuck on a pure part. Its shares are 1 and 0, and both of their terms are 0.
# - Saying that a high probability means a low entropy. It means a low *surprise*.
# - Calling $H$ the length of the best code for single items. It is a lower bound on that length.
# - Rounding a share too early: 0.019 in place of $1/52$ turns 5.70 bits into 5.65.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | surprise | 資訊量 | The bits carried by one outcome |
# | entropy | 熵 | The average surprise: how mixed a set is |
# | bit | 位元 | The answer to one evenly balanced yes-or-no question |
# | pure | 純 | Holding a single class |
# | remainder | 剩餘熵 | The entropy expected after a split, also called conditional entropy |
# | information gain | 資訊增益 | The entropy that a split removes |
#
# **Credits.** The emails, the cards and the symbols follow chapter 4 of Kelleher, Mac Namee and
# D'Arcy's *Fundamentals of Machine Learning for Predictive Data Analytics*; the card counts are
# chosen to match its entropies. Entropy is Shannon's, the code Huffman's and the tennis days
# Quinlan's.
#
# [← 16. Three learning principles](16_three_principles.ipynb) · [Contents](00_start_here.ipynb) · [18. Decision trees →](18_decision_trees.ipynb)
