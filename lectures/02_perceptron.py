# %% [markdown]
# # 2. The perceptron: learning to answer yes or no
#
# A bank must approve or refuse each application for a credit card. It has records of past customers,
# but it has no formula for the decision. In this lecture you build the simplest model that can learn
# such a formula from the records. Then you prove that the learning algorithm stops.
#
# By the end you will be able to:
#
# - turn a weight vector into a line and a prediction;
# - run the perceptron learning algorithm (PLA) by hand, and write it in a few lines of Python;
# - prove that PLA stops when a perfect line exists, and say what to do when no such line exists.
#
# It builds on [lecture 1](01_learning_problem.ipynb). The only mathematics that you need is the inner
# product (dot product) of two vectors.

# %%
import numpy as np

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import perceptron as explore
from widgets.explorers import perceptron_points as your_points
from widgets.practice import perceptron as practice
from widgets.practice.drills import perceptron as drills
from widgets.worked import perceptron as worked

# %% [markdown]
# ## Four customers and a line
#
# Here are four past customers. We use them through the whole lecture. Each customer is one
# **example**, and has two **features**:
#
# - $x_1$ is the customer's income minus the average income;
# - $x_2$ is the customer's debt minus the average debt.
#
# The **label** $y$ is the right decision: $+1$ for approve, and $-1$ for refuse.

# %%
data = worked.four_points()
data_table(data)

# %% [markdown]
# A simple rule is this: multiply each feature by a **weight**, add the results, and approve when the
# total is above a **threshold**.
#
# $$\text{approve if} \quad w_1 x_1 + w_2 x_2 > \text{threshold}.$$
#
# We can write the rule without the threshold, in two steps. First, subtract the threshold from both
# sides, and write $w_0$ for $-\text{threshold}$. The rule is now $w_0 + w_1 x_1 + w_2 x_2 > 0$. The weight
# $w_0$ is called the **bias** (other books say *intercept*). Second, give every example an extra feature
# $x_0$ that is always 1, so that $w_0 = w_0 x_0$. The sum is now the inner product of two vectors,
# $\mathbf{w} = (w_0, w_1, w_2)$ and $\mathbf{x} = (1, x_1, x_2)$. We write it as
# $\mathbf{w}^\top \mathbf{x}$, where $\top$ means transpose. With $d$ features, the rule is
#
# $$h(\mathbf{x}) = \mathrm{sign}(w_0 x_0 + w_1 x_1 + \dots + w_d x_d) = \mathrm{sign}(\mathbf{w}^\top \mathbf{x}).$$
#
# This hypothesis is a **perceptron**, or **linear classifier**. The number $\mathbf{w}^\top \mathbf{x}$ is
# the **score**. The function sign gives $+1$ for a positive score, and $-1$ for a negative score. In this
# workbook, a score of exactly 0 gives $-1$.
#
# **An example.** Take $\mathbf{w} = (0, 0.5, 2)$.
#
# | Customer | $\mathbf{x}$ | Score | Prediction | Label $y$ | $y$ × score |
# |---|---|---|---|---|---|
# | 1 | (1, 2, 3) | 0 + 1 + 6 = 7 | +1 | +1 | 7 |
# | 2 | (1, −3, 1) | 0 − 1.5 + 2 = 0.5 | +1 | −1 | −0.5 |
#
# The prediction is right for customer 1 and wrong for customer 2. The last column shows this with one
# number: $y \mathbf{w}^\top \mathbf{x}$ is positive when the score and the label have the same sign.
# During learning, we call an example a **mistake** if
#
# $$y \mathbf{w}^\top \mathbf{x} \le 0 .$$
#
# So an example with a score of exactly 0 is a mistake, whatever its label is.
#
# The points with a score of 0 form a line, called the **decision boundary**. (With three features it is a
# plane, and with more it is a *hyperplane*.) To draw it, set the score to 0 and solve for $x_2$. In the
# example, $0 + 0.5 x_1 + 2 x_2 = 0$ gives $x_2 = -x_1/4$. The figure starts at the weights of the
# example. Move one slider at a time, until no customer is a mistake.

# %%
explore.line_from_weights()

# %% [markdown]
# The bias $w_0$ moves the line without turning it. The weights $w_1$ and $w_2$ turn it. The arrow
# $(w_1, w_2)$ is always perpendicular to the line, and it points to the side that is predicted $+1$.
#
# You found good weights by looking at a picture. With a thousand features there is no picture. We need a
# rule for changing $\mathbf{w}$ that uses only arithmetic.
#
# ## Correct one mistake at a time
#
# Suppose that example number $n$, written $(\mathbf{x}_n, y_n)$, is a mistake. There are two cases.
#
# - If $y_n = +1$, the score is too low. We add $\mathbf{x}_n$ to $\mathbf{w}$.
# - If $y_n = -1$, the score is too high. We subtract $\mathbf{x}_n$ from $\mathbf{w}$.
#
# This change is an **update**. Write $\mathbf{w}_t$ for the whole weight vector after $t$ updates. (So
# the bold $\mathbf{w}_1$ is a vector, and the plain $w_1$ is one weight.) One formula covers both cases:
#
# $$\mathbf{w}_{t+1} = \mathbf{w}_t + y_n \mathbf{x}_n .$$
#
# For customer 2 above, $y_n = -1$, so the new weights are $(0, 0.5, 2) - (1, -3, 1) = (-1, 3.5, 1)$. That
# customer's score falls from $0.5$ to $-1 - 10.5 + 1 = -10.5$, which has the right sign.
#
# The update always moves the score of that example in the right direction. To see this, put the formula
# for $\mathbf{w}_{t+1}$ into $y_n \mathbf{w}_{t+1}^\top \mathbf{x}_n$:
#
# $$y_n \mathbf{w}_{t+1}^\top \mathbf{x}_n = y_n \mathbf{w}_t^\top \mathbf{x}_n + y_n^2 \mathbf{x}_n^\top \mathbf{x}_n = y_n \mathbf{w}_t^\top \mathbf{x}_n + \lVert \mathbf{x}_n \rVert^2 .$$
#
# The last step uses $y_n^2 = 1$. The symbol $\lVert \mathbf{x}_n \rVert$ is the length (the **norm**) of
# $\mathbf{x}_n$. Its square is positive, so $y_n$ × score has increased. For customer 2 it increased from
# $-0.5$ to $10.5$, and $\lVert \mathbf{x}_n \rVert^2 = 1 + 9 + 1 = 11$. If the old value was very negative,
# the new value can still be negative. Then the example needs another update later.
#
# **Exercise 1. One update.** The weights are $\mathbf{w} = (1, 2, -1)$. The next example is
# $(x_1, x_2) = (3, 2)$, and its label is $-1$. What are the weights afterwards? Replace each `...` with a
# number, and press **Shift+Enter**. If you need help, open the hints one at a time.

# %%
new_w = [..., ..., ...]
practice.one_update.check(new_w)

# %% [markdown]
# ## The perceptron learning algorithm
#
# The **perceptron learning algorithm** (PLA) repeats the update.
#
# 1. Start with $\mathbf{w} = (0, 0, \dots, 0)$.
# 2. Find an example that is a mistake. If there is none, stop.
# 3. Update $\mathbf{w}$ with that example, and go back to step 2.
#
# The last weights give the final hypothesis, $g$. There are two common ways to do step 2. In **random
# order**, PLA picks one of the present mistakes at random. In **cyclic order**, PLA visits rows 1, 2, 3, …
# and returns to row 1 after the last row. After an update, it continues with the next row.
#
# The table shows cyclic PLA on the four customers, with one line for each visit. Work out the first three
# visits on paper, then compare.

# %%
worked.pla_working(data)

# %% [markdown]
# The bold lines are the updates. Customer 3 was corrected twice. Customer 2 was corrected for a score of
# exactly 0. The last four visits check all four customers and find no mistake, so PLA stops.
#
# The result is $\mathbf{w} = (2, 3, -2)$. Income has a positive weight and debt has a negative weight, as
# a bank would expect. Nobody told PLA this: it came from the four examples.
#
# Here is the code that made the table. The matrix `Z` has one row for each example, starting with
# $x_0 = 1$. `scores(Z, w)` is $\mathbf{w}^\top \mathbf{x}$ for every row. `yield` reports the present step
# and then continues, so that the tables and figures can show every step. Some books multiply each update
# by a **learning rate** $\eta$ (`eta`). In this lecture $\eta = 1$.

# %%
show_source(mlcore.linear.perceptron.updates)

# %% [markdown]
# `mlcore.pla` runs that loop and returns $g$. You can then call $g$ on new customers.

# %%
g = mlcore.pla(data.X, data.y)
print("weights:", g.w, "after", g.updates, "updates")
print("predictions for two new points:", g([[1, 0], [0, 2]]))

# %% [markdown]
# **Exercise 2. Write PLA.** Complete cyclic PLA. The rows of `Z` already start with $x_0 = 1$, the labels
# are $\pm 1$, and a line with no mistakes exists. In numpy, `a @ b` is the inner product of two vectors.


# %%
def my_pla(Z, y):
    w = np.zeros(Z.shape[1])
    updated = True
    while updated:
        updated = False
        for x_n, y_n in zip(Z, y, strict=True):
            is_mistake = ...
            if is_mistake:
                w = ...
                updated = True
    return w


practice.write_pla.check(my_pla)

# %% [markdown]
# Now give the bank more customers. The next figure runs PLA one update at a time. The left panel shows the
# data and the line. The middle panel shows the addition $\mathbf{w} + y \mathbf{x}$, without the bias. The
# right panel counts the mistakes. A larger *margin* gives a wider empty gap between the two classes.
# Answer the question first, and then the figure appears.

# %%
explore.pla_updates(predict="pla-mistakes")

# %% [markdown]
# Press **New sample** a few times, and try both orders. Every run ends with no mistakes. The next section
# proves that this always happens.
#
# ## Why PLA stops
#
# The data are **linearly separable** if some weight vector makes no mistakes. Assume that they are, and
# call one such vector $\mathbf{w}_f$. PLA does not know $\mathbf{w}_f$. Only the proof uses it.
#
# Dividing a weight vector by a positive number changes no prediction. So we divide $\mathbf{w}_f$ by its
# length, and from now on $\lVert \mathbf{w}_f \rVert = 1$. The proof needs two numbers:
#
# $$\rho = \min_n y_n \mathbf{w}_f^\top \mathbf{x}_n, \qquad R = \max_n \lVert \mathbf{x}_n \rVert .$$
#
# - $\rho$ ("rho") is the **margin**: the smallest value of $y$ × score among the examples. It is above 0,
#   because $\mathbf{w}_f$ makes no mistakes. A small margin means that an example is close to the line.
# - $R$ is the length of the longest input vector, including $x_0 = 1$.
#
# **For the four customers,** $(2, 3, -2)$ makes no mistakes. Its length is $\sqrt{4 + 9 + 4} = \sqrt{17}$,
# so $\mathbf{w}_f = (2, 3, -2) / \sqrt{17}$. The four values of $y_n \mathbf{w}_f^\top \mathbf{x}_n$ are 2, 9,
# 3 and 5, each divided by $\sqrt{17}$. So $\rho = 2 / \sqrt{17}$. The longest input is $(1, 2, 3)$, so
# $R^2 = 1 + 4 + 9 = 14$.
#
# The proof has three steps. It shows that one number grows quickly, that a second number grows slowly, and
# that the first can never be larger than the second.
#
# **Step 1. The inner product with $\mathbf{w}_f$ grows by at least $\rho$ in each update.** Use the update
# formula, and then the definition of $\rho$:
#
# $$\mathbf{w}_f^\top \mathbf{w}_{t+1} = \mathbf{w}_f^\top \mathbf{w}_t + y_n \mathbf{w}_f^\top \mathbf{x}_n \ge \mathbf{w}_f^\top \mathbf{w}_t + \rho .$$
#
# The inner product starts at 0. So after $t$ updates, $\mathbf{w}_f^\top \mathbf{w}_t \ge t \rho$.
#
# **Step 2. The squared length grows by at most $R^2$ in each update.** Expand
# $\lVert \mathbf{w}_t + y_n \mathbf{x}_n \rVert^2$ in the same way as $(a + b)^2 = a^2 + 2ab + b^2$:
#
# $$\lVert \mathbf{w}_{t+1} \rVert^2 = \lVert \mathbf{w}_t \rVert^2 + 2 y_n \mathbf{w}_t^\top \mathbf{x}_n + \lVert \mathbf{x}_n \rVert^2 \le \lVert \mathbf{w}_t \rVert^2 + R^2 .$$
#
# The middle term is at most 0, because PLA updates only on a mistake. The last term is at most $R^2$, by the
# definition of $R$. The squared length starts at 0. So after $t$ updates, $\lVert \mathbf{w}_t \rVert^2 \le t R^2$,
# which means $\lVert \mathbf{w}_t \rVert \le \sqrt{t} R$.
#
# **Step 3. Compare the two.** An inner product is the product of the two lengths and the cosine of the angle
# between the vectors. A cosine is at most 1, and $\mathbf{w}_f$ has length 1. So
# $\mathbf{w}_f^\top \mathbf{w}_t \le \lVert \mathbf{w}_t \rVert$. Put step 1 on the left of this, and step 2 on
# the right:
#
# $$t \rho \le \mathbf{w}_f^\top \mathbf{w}_t \le \lVert \mathbf{w}_t \rVert \le \sqrt{t} R .$$
#
# Divide the two ends by $\sqrt{t} \rho$ to get $\sqrt{t} \le R / \rho$, and square both sides. This holds
# after every update, including the last. So the total number of updates, $T$, has an **upper bound**:
#
# $$T \le \frac{R^2}{\rho^2} .$$
#
# This is the **perceptron convergence theorem**. For the four customers it gives
# $T \le 14 / (4/17) = 59.5$. PLA needed only 4 updates. An upper bound is a number that $T$ cannot exceed, and
# $T$ is often much smaller.
#
# The left panel below draws all four parts of the inequality in step 3, for one run on 100 examples. Both axes
# are logarithmic, so $t \rho$ and $\sqrt{t} R$ are straight lines. The right panel shows the cosine of the angle
# between $\mathbf{w}_t$ and $\mathbf{w}_f$. Steps 1 and 2 give it a **lower bound**:
#
# $$\cos(\text{angle}) = \frac{\mathbf{w}_f^\top \mathbf{w}_t}{\lVert \mathbf{w}_t \rVert} \ge \frac{t \rho}{\sqrt{t} R} = \sqrt{t} \cdot \frac{\rho}{R} .$$

# %%
explore.pla_squeeze()

# %% [markdown]
# On the left, the run must stay in the grey area between the two bounds. The bounds meet at $t = R^2/\rho^2$, so
# the run cannot continue past that point. On the right, the lower bound rises with every update, but the cosine
# itself sometimes falls. So one update can turn $\mathbf{w}$ away from $\mathbf{w}_f$.
#
# **Exercise 3. The upper bound.** The example $(1, -2)$ has label $+1$, and the example $(-1, 3)$ has label $-1$.
# The weights $(0, 4, -3)$ separate them. Use these weights for $\mathbf{w}_f$. What is $R^2/\rho^2$? Give an
# exact fraction, or three decimal places.

# %%
bound = ...
practice.update_bound.check(bound)

# %% [markdown]
# **Exercise 4. Explain why.** Suppose that we change PLA so that it also updates on examples that are already
# right. Which step of the proof is no longer true, and why? Write two or three sentences between the quotation
# marks. Then compare them with the model answer.

# %%
practice.why_only_mistakes.check("""
...
""")

# %% [markdown]
# The next experiment counts PLA's updates on many random data sets. The left panel changes $N$, and the
# right panel changes the margin. Both features lie between $-1$ and $1$, so $R^2 \le 1 + 1 + 1 = 3$. The
# margin $\rho$ is at least the margin that you choose with the slider.

# %%
explore.updates_needed(predict="pla-size")

# %% [markdown]
# ## When no line is perfect
#
# Real records contain errors, called **noise**. One wrong label can be enough to make the data not linearly
# separable. Then every $\mathbf{w}$ makes a mistake, and PLA never stops.
#
# In the next figure you choose the data. Drag a point to move it, or click it to flip its label. PLA runs again
# from the zero vector after every change.

# %%
your_points.pla_on_your_points()

# %% [markdown]
# A flipped label does not always stop PLA from finishing: another line can often separate a point at the edge of
# its class. But when a point lies inside a triangle of points with the other label, every line makes a mistake.
#
# If PLA has run for a long time, you cannot tell which case you are in. Perhaps the data are not
# separable, or perhaps the margin is very small. The theorem does not help, because you do not know
# $\rho$.
#
# We could ask for the line with the fewest mistakes. That problem is **NP-hard**: no known algorithm solves it
# quickly when there are many features. The **pocket algorithm** finds a good line, which may not be the best.
#
# 1. Run PLA in random order, for a fixed number of updates.
# 2. After each update, count the mistakes of the new $\mathbf{w}$ on all the examples.
# 3. Keep a copy of the weights with the fewest mistakes so far. This copy is called the *pocket*.
# 4. At the end, return the pocket.
#
# In the code, `min` goes through the steps and keeps the first one with the fewest mistakes.

# %%
show_source(mlcore.pocket)

# %% [markdown]
# The figure compares PLA's latest line with the line in the pocket, on data with some wrong labels. Use the
# *updates* slider to move through the run.

# %%
explore.pocket_against_pla()

# %% [markdown]
# PLA's count of mistakes keeps going up and down, because each update on a wrong label moves a good line. So its
# last line can be a bad one. The pocket's count never rises. The cost is time: step 2 reads all the examples after
# each update. On separable data, with enough updates, the two algorithms end at the same line.
#
# Everything in this lecture is about the examples that we already have. [Lecture 4](04_feasibility.ipynb) asks
# whether $g$ is also right about new customers.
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
drills.pla_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how
# the table was read: check it before you trust the working. After each change, run this cell and the
# cells below it again.
#
# The last column is the target. A row with `?` as its target is a *query*: it gets a prediction, and is
# not used for training. The target needs two labels, and the working says which of them counts as $+1$.
# Leave out $x_0$: it is added for you. The working takes any number of features, and the picture takes
# two.

# %%
mine = own_table("""
hours, absences, passed
4, 1, yes
1, 2, no
2, 0, yes
3, 4, no
3, 1, ?
""")
worked.pla_working(mine)

# %%
explore.pla_on(mine)

# %% [markdown]
# ## Recap
#
# - A perceptron predicts the sign of the score $\mathbf{w}^\top \mathbf{x}$.
# - PLA starts at zero, and adds $y_n \mathbf{x}_n$ to the weights at each mistake.
# - On linearly separable data, PLA stops after at most $R^2/\rho^2$ updates. This bound does not contain $N$.
# - On other data, PLA never stops. The pocket algorithm keeps the best weights that PLA has visited.
#
# **Common mistakes**
#
# - Forgetting $x_0 = 1$, in the update or in $R$.
# - Testing $y \mathbf{w}^\top \mathbf{x} < 0$. The zero vector then has no mistakes, and PLA never starts.
# - Forgetting to divide $\mathbf{w}_f$ by its length before finding $\rho$.
# - Saying that each update turns $\mathbf{w}$ towards $\mathbf{w}_f$. Only their inner product must rise.
# - Saying that the length grows by at most $R^2$. That is true of the *squared* length.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | perceptron | 感知器 | A classifier that takes the sign of a weighted sum of the features |
# | bias, intercept | 偏差項、截距 | The weight $w_0$ of the constant feature, equal to minus the threshold |
# | decision boundary | 決策邊界 | The points where the prediction changes from one class to the other |
# | linearly separable | 線性可分 | Some line or hyperplane makes no mistakes on the data |
# | margin | 間隔 | The smallest $y$ × score, for weights of length 1 |
# | upper bound, lower bound | 上界、下界 | A number that a quantity is never above; never below |
# | pocket algorithm | 口袋演算法 | PLA that keeps the best weights so far |
#
# **Credits.** The lecture follows lecture 2 of Hsuan-Tien Lin's *Machine Learning Foundations*. The
# perceptron is Rosenblatt's, the bound is Novikoff's and the pocket algorithm is Gallant's.
#
# [← 1. The learning problem](01_learning_problem.ipynb) · [Contents](00_start_here.ipynb) · [3. Types of learning →](03_types_of_learning.ipynb)
