# %% [markdown]
# # 3. Types of learning
#
# The perceptron answered yes or no. Every example had a label, the examples came all at once, and the
# features meant something. Each of those four conditions can change. This lecture is a map of what
# lies beyond them, with something small to run at each stop.
#
# By the end you will be able to:
#
# - describe a problem by its output, its labels, its protocol and its input;
# - work out how many labels are saved by choosing which ones to ask for;
# - say what is gained and lost by making features by hand.
#
# It builds on lectures [1](01_learning_problem.ipynb) and [2](02_perceptron.ipynb).

# %%
from itertools import product

import numpy as np

import mlcore
from widgets import data_table, show_source
from widgets.explorers import types_of_learning as explore
from widgets.explorers import types_of_learning_inputs as explore_inputs
from widgets.practice import types_of_learning as practice
from widgets.worked import types_of_learning as worked

# %% [markdown]
# ## The output: what kind of answer?
#
# Here are six of 342 penguins measured in Antarctica. Is this a table for predicting a category, or
# for predicting a number? Commit to an answer, then put three questions to the same birds.

# %%
data_table(worked.penguins().rows(slice(0, None, 60)))

# %%
explore.three_questions()

# %% [markdown]
# It is both. The inputs never moved: we changed only the **output space** $\mathcal{Y}$, the set of
# possible answers. **The type belongs to the task, not to the data.**
#
# - **Binary classification** has two answers, $\mathcal{Y} = \lbrace -1, +1 \rbrace$: spam or not,
#   Gentoo or not.
# - **Multiclass classification** has $K$ answers in no order, as when a vending machine names a
#   coin from its size and weight. [Lecture 11](11_linear_classification.ipynb) builds it from
#   binary classifiers.
# - **Regression** answers with a real number, so an answer can be nearly right
#   ([lecture 9](09_linear_regression.ipynb)). In *bounded* regression the number lies in a range,
#   such as a mark from 0 to 100, or a probability ([lecture 10](10_logistic_regression.ipynb)).
# - **Structured learning** answers with an object whose parts depend on each other, such as the part of
#   speech, or *tag*, of every word in a sentence.
#
# With $K$ tags and $L$ words there are $K^L$ taggings, far too many to treat as unrelated classes.
# So we score the parts, and how they fit together. Take the sentence "bears fish", with made-up
# scores of the kind that would be learned from tagged text. Alone, each word is more likely a noun.
# But `fit[a][b]` scores tag `a` followed by tag `b`, and we multiply all three. Which tagging wins?

# %%
bears, fish = {"noun": 0.6, "verb": 0.4}, {"noun": 0.8, "verb": 0.2}
fit = {"noun": {"noun": 0.1, "verb": 0.7}, "verb": {"noun": 0.15, "verb": 0.05}}
for a, b in product(bears, fish):
    print(f"{a} {b}: {bears[a]} × {fish[b]} × {fit[a][b]} = {bears[a] * fish[b] * fit[a][b]:.3f}")

# %% [markdown]
# Noun then verb wins, although "fish" alone would be tagged as a noun. The parts must be chosen
# together.
#
# ## The labels: how much are we told?
#
# In **supervised learning** every $\mathbf{x}_n$ comes with its $y_n$. In **unsupervised learning**
# none does, and we look for structure in the inputs: where they are dense, which are unusual, or
# how they fall into groups. The last is called **clustering**.
#
# The **k-means** algorithm looks for $k$ groups. It starts with $k$ random rows as centres, and
# alternates two steps: give each row to a centre, then move the centres. This is **Lloyd's
# algorithm**. In the code, `yield` reports the state after each move, and the loop then continues.

# %%
show_source(mlcore.other_learners.k_means.lloyd)

# %% [markdown]
# Neither step can raise the mean squared distance from a row to its centre. The first gives each
# row its nearest centre, and the second uses the fact that the mean is the point with the least total
# squared distance to a group. Below, flipper and bill are scaled to run from 0 to 1, so that they count
# alike. Will three clusters turn out to be the three species? Step to the end, then try other
# starts and other values of $k$.

# %%
explore.find_groups()

# %% [markdown]
# Three clusters come out close to the species. But ask for six and you get six, and which six
# depends on the start. Nothing tells the algorithm how many kinds there are, or what they are
# called.
#
# **Semi-supervised learning** has a few labels and many unlabelled inputs. It suits jobs where
# inputs are cheap and labels are dear, such as naming the faces in photos or testing possible
# drugs. Here we cluster all the birds, pay an expert to name the most central bird of each cluster,
# and copy the name to the rest. This works only if birds that cluster together share a label.

# %%
X, species = worked.scaled_penguins()
*_, last = mlcore.k_means_steps(X, 3)
names = species[[mlcore.euclidean(X, centre).argmin() for centre in last.centres]]
print("three labels bought:", *names)
print(f"error on all {len(X)} birds: {mlcore.zero_one_error(names[last.groups], species):.3f}")

# %% [markdown]
# In **reinforcement learning** nobody gives the right answer. The learner acts, and receives a
# **reward** or a penalty for what it did. A chess program learns only that it won or lost, many
# moves later. A website shows one advert and sees whether it is clicked, but never learns what the
# others would have earned.
#
# Our learner tries each of three adverts once. After that it shows the one with the best record,
# except that with some chance it *explores*, and shows a random one. Exploring means knowingly
# showing adverts that look worse. Can that ever pay?

# %%
explore.adverts()

# %% [markdown]
# With no exploring, one unlucky showing can bury the best advert for good. With nothing but
# exploring, the learner never uses what it knows. A little beats both. A supervised learner has no
# such dilemma, because its answers do not decide which data it sees.
#
# ## The protocol: how do the examples arrive?
#
# - In **batch learning** we get all the data at once, and return one $g$.
# - In **online learning** examples come one at a time, and we update $g$ after each, as a spam
#   filter does. PLA can work like this, since an update needs only the present example.
# - In **active learning** the learner chooses an input, typically one that it is unsure of, and
#   asks for its label.
#
# To compare them, take inputs spread evenly from 0 to 1, and a target that says $+1$ when $x$ is
# above an unknown threshold $\theta$. The labels so far trap $\theta$ in a *bracket*, between the
# largest input labelled $-1$ and the smallest labelled $+1$. We guess its middle. Our rule is wrong
# just between the guess and $\theta$, so $E_{\mathrm{out}} = \lvert \text{guess} - \theta \rvert$.
# Here $\theta = 0.3$, and each learner gets four labels.

# %%
worked.threshold_working()

# %% [markdown]
# The online learner's third label was wasted: it already knew the answer at 0.9. The active learner
# always asks about the middle of its bracket, so every label halves it. One function does both.
# `np.where(test, a, b)` gives `a` if the test is true, and `b` if it is not.

# %%
show_source(mlcore.other_learners.active_learning.brackets)

# %% [markdown]
# Suppose that $\theta$ is itself uniformly random. It is then equally likely to be anywhere in the
# bracket, so its mean distance from the middle is a quarter of the width.
#
# After $N$ questions the active learner's width is $2^{-N}$. For random inputs, the $N$ inputs and
# $\theta$ are $N + 1$ random points. They cut the line into $N + 2$ pieces, which by symmetry have
# the same mean length. The bracket is the two pieces beside $\theta$, so its mean width is
# $2/(N+2)$. Taking a quarter of each width gives the mean errors:
#
# $$\text{random inputs: } \frac{1}{2N + 4}, \qquad \text{chosen inputs: } \frac{1}{4 \cdot 2^N} .$$
#
# Where do you expect the batch learner to land? Try all three.

# %%
explore_inputs.protocols()

# %% [markdown]
# Batch and online end at the same place here, since they see the same examples. The online learner
# just has an answer at every moment on the way. Asking is what changes the rate: the active
# learner's mean error halves with each label. That is the best case, with one feature and no wrong
# labels. In harder problems the saving can be much smaller.
#
# ## The input: what do the features mean?
#
# **Concrete features** are defined by a person who understands the task: a bill's length, a
# customer's debt. **Raw features** are the data as they happen to be stored, such as pixels or
# samples of sound. Each alone says very little.
#
# A handwritten digit below is 8 by 8 pixels, so it has 64 raw features. We can boil them down to
# two concrete ones.

# %%
show_source(worked.ink_and_asymmetry)

# %% [markdown]
# We train a linear classifier on each description, using half of the images, and measure its **test
# error** on the other half. Which will do better? And which will cope if the test images slip
# sideways by a pixel or two? (Ink that leaves one edge comes back at the other.)

# %%
explore_inputs.digit_features()

# %% [markdown]
# On neatly centred digits the pixels win, because our two numbers throw information away: by
# ink and asymmetry, a 0 is much like a 1. But a shift of two pixels wrecks the raw classifier, which
# has learned where the ink falls, while our two numbers do not change. A concrete feature carries
# knowledge that the learner would otherwise need examples to discover. It carries only what we put
# in: a shift *upwards* would change the asymmetry, and hurt that classifier too.
#
# **Abstract features** have no meaning of their own. A recommender is given a user's number and a
# film's number, and user 5 is no more like user 6 than like user 900. Meaning must be extracted
# from what each user did. The simplest such feature is a user's mean rating.

# %%
critics = mlcore.datasets.critics()
for number, ratings in enumerate(critics.X[:3], start=1):
    print(f"user {number} becomes: mean rating {np.nanmean(ratings):.2f}")

# %% [markdown]
# Raw and abstract inputs usually need such **feature extraction**, by a person or by a machine.
# [Lecture 12](12_nonlinear_transform.ipynb) makes new features from old, and
# [lecture 25](25_recommenders.ipynb) predicts ratings.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. One data set, four tasks.** A bus company has a log of all its journeys. Call each task
# `"binary"`, `"multiclass"`, `"regression"` or `"structured"`.

# %%
kinds = [
    ...,  # how many minutes late this bus will be
    ...,  # the route number of the next bus to reach this stop
    ...,  # whether this bus will be over ten minutes late
    ...,  # the whole sequence of stops at which a passenger will change buses
]
practice.name_the_outputs.check(kinds)

# %% [markdown]
# **2. The price of not asking.** In the threshold problem you want a mean error of at most 0.001.
# What is the least number of labels with random inputs, and with chosen ones?

# %%
labels = [..., ...]
practice.labels_needed.check(labels)

# %% [markdown]
# **3. Write an active learner.** `f(x)` returns $+1$ above a hidden threshold between 0 and 1, and
# otherwise $-1$. Ask it `N` questions.


# %%
def my_active(f, N):
    low, high = 0.0, 1.0
    for _ in range(N):
        x = ...
        below_x = ...  # True if the threshold is below x
        if below_x:
            high = x
        else:
            low = x
    return (low + high) / 2


practice.write_active.check(my_active)

# %% [markdown]
# ## Concept questions
#
# Click the answer that you believe, and read the reason.

# %%
practice.questions

# %% [markdown]
# ## Recap
#
# Ask four separate questions of a task: what is the output, how much are we told, how do the
# examples arrive, and what do the features mean? Most of this workbook is batch, supervised
# classification or regression on concrete features.
#
# **Common slips**
#
# - Calling a task regression because its labels are written as numbers. The digit 7 is not nearly 8.
# - Confusing online with active. An online learner takes what comes, and an active one chooses.
# - Treating a reward as a label. It grades the action taken, and does not name the best one.
# - Feeding an identity number to a linear model as if it were a measurement.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | binary, multiclass classification | 二元分類、多類別分類 | The output is one of two classes, or of several |
# | regression | 迴歸 | The output is a real number |
# | structured learning | 結構化學習 | The output has parts that depend on each other |
# | supervised, semi-supervised, unsupervised | 監督式、半監督式、非監督式 | All, some or none of the inputs have labels |
# | clustering | 分群 | Grouping unlabelled inputs |
# | reinforcement learning | 強化學習 | Learning from rewards for one's own actions |
# | batch, online, active | 批次、線上、主動 | Examples come all at once, in turn, or on request |
# | concrete, raw, abstract features | 具體、原始、抽象特徵 | Designed, as stored, or mere identifiers |
#
# **Credits.** The four questions follow lecture 3 of Hsuan-Tien Lin's *Machine Learning
# Foundations*. This form of k-means is Lloyd's. The data are the Palmer penguins (CC0), the UCI
# optical digits (CC BY 4.0) and the critics of Segaran's *Programming Collective Intelligence*.
#
# [← 2. The perceptron](02_perceptron.ipynb) · [Contents](00_start_here.ipynb) · [4. Is learning feasible? →](04_feasibility.ipynb)
