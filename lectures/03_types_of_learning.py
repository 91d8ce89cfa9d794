# %% [markdown]
# # 3. Types of learning
#
# A biologist has measured 342 penguins in Antarctica. She wants to predict a penguin's species, and also
# its mass. Sometimes she has the labels, and sometimes she must pay an expert for each label. These are
# different types of learning problem, and they need different algorithms. In this lecture you learn to
# distinguish them.
#
# By the end you will be able to:
#
# - use the everyday terms for a table of data, such as instance, categorical and numeric;
# - describe a problem by its output, its labels, its protocol and its input;
# - compute how many labels a learner saves when it chooses which labels to ask for.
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
# ## The words for a table
#
# Here are six of the 342 penguins. A *flipper* is a penguin's wing, and its *bill* is its beak. There are
# three species: Adelie, Chinstrap and Gentoo.

# %%
data_table(worked.penguins().rows(slice(0, None, 60)))

# %% [markdown]
# The whole table is a **data set**. Books and programs use several names for its parts.
#
# | Part of the table | In this workbook | Other names |
# |---|---|---|
# | One row: one penguin | **example** | **instance**, observation, record, data point; *sample* in the library scikit-learn |
# | A column that we predict from | **feature** | attribute, descriptive feature, predictor, independent variable |
# | The column that we predict | **target**; its value in one row is a **label** | target feature, response, dependent variable |
# | A new input that needs a prediction | **query** | query instance, test point |
#
# There are two main kinds of column.
#
# - A **numeric** (or *continuous*) column holds quantities, such as a mass in grams. The difference
#   between two values has a meaning, and so does their mean.
# - A **categorical** column holds names from a fixed list, such as the species. The possible values are
#   its **levels** (or *categories*). A column with two levels is **binary**. If the levels have an order,
#   such as small, medium and large, the column is **ordinal**. If they have no order, it is **nominal**.
#
# A column can contain numbers and still be categorical. A postcode is a name, and the mean of two
# postcodes has no meaning.
#
# Real tables also have faults. A **missing value** is a cell with no value. An **outlier** is a value
# that is very far from the others, such as a penguin of 45,000 grams.
#
# **Exercise 1. Explain why.** The penguins live on three islands. A student makes one feature for the
# island, with the values 1, 2 and 3. It is the only feature of a perceptron, so the score is
# $w_0 + w_1 x_1$. Why can this perceptron never predict $+1$ for island 2 and $-1$ for both other
# islands? What is wrong with the feature? Write two or three sentences between the quotation marks. Then
# compare them with the model answer.

# %%
practice.why_codes_mislead.check("""
...
""")

# %% [markdown]
# ## The output: what kind of answer?
#
# The **output space** $\mathcal{Y}$ is the set of possible labels. The next figure uses the same two
# features, flipper length and bill length, for three different questions. The background colour shows the
# prediction. Choose each question, and move the star to make a query.

# %%
explore.three_questions()

# %% [markdown]
# The inputs stay the same, and only $\mathcal{Y}$ changes. So the type of a problem depends on the
# question that we ask, and one table can give problems of several types.
#
# - **Binary classification** has two classes, $\mathcal{Y} = \lbrace -1, +1 \rbrace$. *Is this penguin a
#   Gentoo?*
# - **Multiclass classification** has a categorical target with three or more classes. *Which species is
#   it?* [Lecture 11](11_linear_classification.ipynb) solves it with several binary classifiers.
# - **Regression** has a numeric target. *How heavy is it?* A prediction can now be nearly right
#   ([lecture 9](09_linear_regression.ipynb)). Sometimes the number must lie in a range, as a probability
#   does ([lecture 10](10_logistic_regression.ipynb)).
# - **Structured learning** (or *structured prediction*) has an output with several parts that depend on
#   each other, such as a sequence. *Which places will it visit, and in which order?* An optional section
#   below has a small example.
#
# **Exercise 2. One data set, four tasks.** A bus company has a record of all its journeys. For each task,
# write `"binary"`, `"multiclass"`, `"regression"` or `"structured"`.

# %%
kinds = [
    ...,  # how many minutes late this bus will be
    ...,  # the route number of the next bus to reach this stop
    ...,  # whether this bus will be over ten minutes late
    ...,  # the whole sequence of stops at which a passenger will change buses
]
practice.name_the_outputs.check(kinds)

# %% [markdown]
# ## The labels: how many do we have?
#
# In **supervised learning**, every input $\mathbf{x}_n$ comes with its label $y_n$. All our problems so
# far were supervised.
#
# ### No labels
#
# In **unsupervised learning** there are no labels. We can still find which inputs are common (*density
# estimation*), which are unusual (*outlier detection*), or which form groups. Finding groups is called
# **clustering**, and each group is a **cluster**.
#
# Suppose that the biologist does not know the species. The **k-means** algorithm divides her penguins
# into $k$ clusters. We choose $k$ before training, and the algorithm does not learn it. Such a setting is
# called a **hyperparameter**.
#
# 1. Choose $k$ different examples at random. They are the first **centres**.
# 2. Assign each example to its nearest centre.
# 3. Move each centre to the mean of its examples.
# 4. If no centre moved, stop. Otherwise go back to step 2.
#
# **An example.** Take four flipper lengths from the table: 181, 195, 220 and 230. Let $k = 2$, and start
# with the centres 181 and 195.
#
# | Centres | Cluster 1 | Cluster 2 | New centres |
# |---|---|---|---|
# | 181 and 195 | 181 | 195, 220, 230 | 181 and 215 |
# | 181 and 215 | 181, 195 | 220, 230 | 188 and 225 |
# | 188 and 225 | 181, 195 | 220, 230 | no change, so stop |
#
# In the second line, 195 changes cluster, because its distance is 14 from the first centre and 20 from
# the second.
#
# This procedure is also called *Lloyd's algorithm*. In the code, `squares` holds the squared distance
# from each centre to each example, and `groups` holds each example's cluster. `yield Clusters(…)` reports
# the present step and then continues.

# %%
show_source(mlcore.other_learners.k_means.lloyd)

# %% [markdown]
# Look at the mean squared distance from an example to its centre (`spread` in the code). Step 2 cannot
# raise it, because each example takes the nearest centre. Step 3 cannot raise it, because the mean of a
# cluster is the point with the lowest total squared distance to its examples
# ([lecture 8](08_noise_and_error.ipynb) proves this).
#
# The left panel below runs k-means on all the penguins. Both features are scaled to lie between 0 and 1,
# so that they have a similar effect on the distance. The right panel shows the species, which the
# algorithm does not see. Press **Next** until the centres stop. Then try other starts, and other values
# of $k$.

# %%
explore.find_groups()

# %% [markdown]
# With $k = 3$, the clusters are close to the three species. With $k = 6$, the algorithm finds six
# clusters, and they depend on the start. It cannot tell us how many species there are, or what their
# names are.
#
# ### A few labels
#
# In **semi-supervised learning**, a few inputs have labels and most do not. It is useful when labels are
# expensive. The next cell finds three clusters. It asks the expert for the species of only three
# penguins: the one nearest to each centre. Then it gives that label to the whole cluster. This works only
# if the examples in a cluster mostly have the same label.

# %%
X, species = worked.scaled_penguins()
*_, last = mlcore.k_means_steps(X, 3)  # keep the last step
names = species[[mlcore.euclidean(X, centre).argmin() for centre in last.centres]]
print("the three labels:", *names)
print(f"error on all {len(X)} penguins: {mlcore.zero_one_error(names[last.groups], species):.3f}")

# %% [markdown]
# ### Rewards in place of labels
#
# In **reinforcement learning**, the learner chooses an **action** and receives a **reward**: a number
# that says how good the result was. It is never told which action was best.
#
# The biologist's website has three adverts that ask for donations. The learner shows one advert to each
# visitor. The reward is 1 if the visitor clicks, and 0 otherwise. An advert's *click rate* is the
# probability of a click, and the learner does not know it. This is called a *multi-armed bandit* problem.
#
# Our learner first shows each advert once. After that, it has two options for each visitor.
#
# - To **exploit** is to show the advert with the highest mean reward so far. If several are equal, it
#   chooses one of them at random.
# - To **explore** is to show a random advert.
#
# The slider sets the probability of exploring. The left panel shows the click rate as visitors arrive.
# The right panel shows the mean click rate over all the visitors, for each probability of exploring.

# %%
explore.adverts(predict="never-explore")

# %% [markdown]
# Move the slider through all its values. Exploring gives information about every advert, and exploiting
# uses that information. The choice between them is called the **exploration–exploitation trade-off**. A
# supervised learner with a fixed data set has no such choice, because its predictions do not change which
# data it sees.
#
# ## The protocol: how do the examples arrive?
#
# The **protocol** is the way in which the learner receives its examples.
#
# - In **batch learning**, it receives all the examples at once, and returns one $g$.
# - In **online learning**, it receives one example at a time, and updates $g$ after each. PLA can work in
#   this way, because an update needs only one example.
# - In **active learning**, it chooses an input, and asks for the label of that input.
#
# We compare them on a simplified penguin problem. The only feature $x$ is the scaled flipper length.
# Assume that $x$ is **uniform** from 0 to 1: all values are equally probable. A penguin is a Gentoo
# ($+1$) if $x$ is above an unknown threshold $\theta$ ("theta").
#
# If $x = 0.8$ has the label $+1$, then $\theta$ is below 0.8. If $x = 0.1$ has the label $-1$, then
# $\theta$ is at least 0.1. So $\theta$ lies in an **interval**, from the largest input labelled $-1$ to
# the smallest input labelled $+1$. Our **estimate** of $\theta$ is the middle of the interval, here 0.45.
#
# Suppose that the true $\theta$ is 0.3. Our rule is then wrong for the inputs between 0.3 and 0.45, which
# are a fraction 0.15 of all inputs. In general,
# $E_{\mathrm{out}} = \lvert \text{estimate} - \theta \rvert$. In the tables, each learner gets four
# labels.

# %%
worked.threshold_working()

# %% [markdown]
# The online learner's third label gave no information: it already knew that 0.9 is above $\theta$. The
# active learner always asks about the middle of its interval, so every label halves the interval. This
# method is called *binary search*, or *bisection*.
#
# One function runs both learners. `stream` holds the online learner's inputs, and is `None` for the
# active learner. `np.where(test, a, b)` gives `a` if the test is true, and `b` otherwise. `Bracket`
# records the input, its label and the two ends of the interval.

# %%
show_source(mlcore.other_learners.active_learning.brackets)

# %% [markdown]
# **Exercise 3. Write an active learner.** `f(x)` returns $+1$ if `x` is above a hidden threshold between
# 0 and 1, and $-1$ otherwise. Complete the function, so that it asks for `N` labels and halves the
# interval each time.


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
# ### How many labels does each learner need?
#
# Suppose that $\theta$ is also uniform from 0 to 1. We find the mean error after $N$ labels in three
# steps.
#
# **Step 1. The mean error is a quarter of the interval's width.** The threshold is equally probable
# anywhere in the interval. So its distance from the middle is uniform from 0 to half of the width. The
# mean distance is half of that, which is a quarter of the width.
#
# **Step 2. Chosen inputs.** The width starts at 1, and each label halves it. After $N$ labels it is
# $1/2^N$.
#
# **Step 3. Random inputs.** Take $N = 2$ first. The two inputs and $\theta$ are three random points,
# which cut the range from 0 to 1 into four pieces. These pieces all have the same mean length, $1/4$. The
# interval consists of two pieces, one on each side of $\theta$, so its mean width is $2/4$. In general
# there are $N + 1$ points and $N + 2$ pieces, so the mean width is $2/(N + 2)$.
#
# Divide each width by 4 to get the mean errors:
#
# $$\text{random inputs: } \frac{1}{2N + 4}, \qquad \text{chosen inputs: } \frac{1}{4 \cdot 2^N} .$$
#
# With $N = 4$, they are $1/12$ and $1/64$.
#
# <details><summary>Optional: why the pieces have the same mean length</summary>
#
# Place $N + 2$ random points on a circle of length 1. They cut it into $N + 2$ pieces. All the points are
# placed in the same way, so the piece that follows each point has the same mean length, $1/(N + 2)$. Now
# cut the circle at the first point, and make it straight. The result is the range from 0 to 1, with
# $N + 1$ random points and the same pieces.
#
# </details>
#
# The left panel below shows one run, with one line for each label. The right panel compares the mean
# error of many runs with the two formulas. Its vertical axis is logarithmic. Try all three protocols.

# %%
explore_inputs.protocols()

# %% [markdown]
# The batch and online learners end with the same estimate here, because they see the same examples. The
# online learner also has an estimate after every label. The active learner's error falls much faster.
# This problem is the best case for active learning, because it has one feature and no wrong labels. In
# harder problems, the saving can be much smaller.
#
# **Exercise 4. The number of labels.** In the threshold problem, you want a mean error of at most 0.001.
# What is the smallest number of labels with random inputs? What is it with chosen inputs? Give two whole
# numbers, in that order.

# %%
labels = [..., ...]
practice.labels_needed.check(labels)

# %% [markdown]
# ## The input: what do the features mean?
#
# - **Concrete features** (or *hand-crafted* features) are designed by a person who understands the task.
#   Bill length is one.
# - **Raw features** are the data as they were recorded, such as the pixels of an image. One pixel alone
#   says very little about the label.
# - **Abstract features** are only identifiers, such as a user's number on a website. User 5 is not more
#   similar to user 6 than to user 900.
#
# Computing useful features from raw or abstract ones is called **feature extraction** (or *feature
# engineering*).
#
# The biologist writes her measurements by hand, and wants a program to read the digits. Each image of a
# digit has 8 by 8 pixels, so it has 64 raw features. The function below extracts two concrete features.
# *Ink* is the mean darkness of the pixels. *Asymmetry* is the mean absolute difference between the image
# and the same image with its rows in reverse order (`images[:, ::-1]`).

# %%
show_source(worked.ink_and_asymmetry)

# %% [markdown]
# We train one linear classifier on the 64 raw features, and another on the two concrete features. Both
# use half of the images for training, and the other half as a test set. The left panel shows four test
# images. The middle panel shows the concrete features of all the test images. The right panel shows the
# test errors. The slider shifts the test images sideways, and pixels that leave one edge return at the
# other edge.

# %%
explore_inputs.digit_features(predict="raw-or-concrete")

# %% [markdown]
# Now shift the test images by two pixels. The error with raw features rises a lot, because that
# classifier has learned which positions are dark. The error with concrete features does not change,
# because a sideways shift changes neither ink nor asymmetry. So a concrete feature can contain knowledge
# that the learner would otherwise have to get from more examples. It contains only the knowledge that we
# put in: a shift *upwards* changes the asymmetry, and that classifier's error then rises too.
#
# For an abstract feature, we extract information from other records with the same identifier. The next
# cell replaces a user's number with the mean of the ratings that the user gave to films. `np.nanmean`
# ignores missing values.

# %%
critics = mlcore.datasets.critics()
for number, ratings in enumerate(critics.X[:3], start=1):
    print(f"user {number} becomes: mean rating {np.nanmean(ratings):.2f}")

# %% [markdown]
# [Lecture 12](12_nonlinear_transform.ipynb) makes new features from existing ones, and
# [lecture 25](25_recommenders.ipynb) predicts ratings.
#
# We can now describe the biologist's first task completely. Predicting the species from her table is
# *multiclass classification*. It is *supervised*, its protocol is *batch*, and its features are
# *concrete*.
#
# ## Optional: a small structured problem
#
# The task is to give each word of a sentence a *tag*, such as noun or verb. With $K$ tags and $L$ words
# there are $K^L$ possible outputs, which is too many to treat as separate classes. So we give a score to
# each part, and to each pair of neighbouring parts.
#
# Take the sentence "bears fish". Each word can be a noun or a verb. The scores below are invented, and a
# real program would learn them. `bears` and `fish` hold the score of each tag for that word. `fit[a][b]`
# is the score of tag `a` followed by tag `b`. We multiply the three scores.

# %%
bears, fish = {"noun": 0.6, "verb": 0.4}, {"noun": 0.8, "verb": 0.2}
fit = {"noun": {"noun": 0.1, "verb": 0.7}, "verb": {"noun": 0.15, "verb": 0.05}}
for a, b in product(bears, fish):
    print(f"{a} {b}: {bears[a]} × {fish[b]} × {fit[a][b]} = {bears[a] * fish[b] * fit[a][b]:.3f}")

# %% [markdown]
# Each word alone has a higher score as a noun. But "noun verb" has the highest product, because a noun is
# often followed by a verb. So the tags must be chosen together.
#
# ## Concept questions
#
# Choose an answer, and then read the reason.

# %%
practice.questions

# %% [markdown]
# ## Recap
#
# Ask four separate questions about a task.
#
# | Question | Possible answers |
# |---|---|
# | What is the output? | binary classification, multiclass classification, regression, structured |
# | Which labels do we have? | supervised, semi-supervised, unsupervised, reinforcement |
# | How do the examples arrive? | batch, online, active |
# | What do the features mean? | concrete, raw, abstract |
#
# Most of this workbook is about supervised batch learning with concrete features.
#
# **Common mistakes**
#
# - Calling a task regression because its labels are written as numbers. The digit in an image is a class.
# - Confusing online and active learning. Only an active learner chooses its inputs.
# - Treating a reward as a label. A reward says how good one action was, and does not name the best
#   action.
# - Using an identifier, or a code for a category, as a numeric feature.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | instance, example | 實例、範例 | One row of a data set |
# | numeric, categorical feature | 數值特徵、類別特徵 | A quantity; a name from a fixed list |
# | outlier | 離群值 | A value that is very far from the others |
# | hyperparameter | 超參數 | A setting that is chosen before training |
# | binary, multiclass classification | 二元分類、多類別分類 | The output is one of two classes; one of three or more |
# | regression | 迴歸 | The output is a quantity |
# | structured learning | 結構化學習 | The output has parts that depend on each other |
# | supervised, semi-supervised, unsupervised | 監督式、半監督式、非監督式 | All, some or none of the inputs have labels |
# | clustering | 分群 | Finding groups among inputs with no labels |
# | reinforcement learning | 強化學習 | Learning from the rewards for actions |
# | batch, online, active | 批次、線上、主動 | Examples arrive all at once; one at a time; when the learner asks |
# | concrete, raw, abstract features | 具體、原始、抽象特徵 | Designed by a person; as recorded; only identifiers |
#
# **Credits.** The four questions follow lecture 3 of Hsuan-Tien Lin's *Machine Learning Foundations*.
# This form of k-means is Lloyd's. The data are the Palmer penguins (CC0), the UCI optical digits (CC BY
# 4.0) and the film ratings in Segaran's *Programming Collective Intelligence*.
#
# [← 2. The perceptron](02_perceptron.ipynb) · [Contents](00_start_here.ipynb) · [4. Is learning feasible? →](04_feasibility.ipynb)
