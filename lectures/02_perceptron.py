# %% [markdown]
# # 2. The perceptron: learning to answer yes or no
#
# A bank must approve or refuse each application. It has thousands of past cases and no formula.
# This lecture builds the simplest machine that can learn such a rule, and proves that it works.
#
# By the end you will be able to:
#
# - turn a weight vector into a line and a prediction;
# - run the perceptron learning algorithm by hand, and write it in a few lines;
# - prove that it stops when a perfect line exists, and say what to do when none does.
#
# It builds on [lecture 1](01_learning_problem.ipynb), and needs only the inner product.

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
# ## Four points and a line
#
# Here are four past cases. Each has two measurements, and a label $y$: $+1$ for yes, $-1$ for no.

# %%
data = worked.four_points()
data_table(data)

# %% [markdown]
# A clerk might give each measurement a weight, add up, and say yes when the total passes a
# threshold. We can tidy the threshold away. Put a constant $x_0 = 1$ in front of every input, and
# let its weight, the **bias**, be $w_0 = -\text{threshold}$. The rule becomes
#
# $$h(\mathbf{x}) = \mathrm{sign}(w_0 + w_1 x_1 + \dots + w_d x_d) = \mathrm{sign}(\mathbf{w}^\top \mathbf{x}).$$
#
# This is a **perceptron**, or linear classifier. The number $\mathbf{w}^\top \mathbf{x}$ is the
# **score**. It is zero along a line (with more measurements, a hyperplane), positive on one side
# and negative on the other. A score of exactly 0 predicts $-1$ in this workbook.
#
# One product says whether a point is on its proper side: $y \mathbf{w}^\top \mathbf{x}$ is
# positive just when the score has the sign of the label. While learning we call a point a
# **mistake** if $y \mathbf{w}^\top \mathbf{x} \le 0$, so a point on the line is a mistake whatever
# its label.
#
# Be the learner yourself first. Before you move a slider, guess: which weight can shift the line
# without turning it?

# %%
explore.line_from_weights()

# %% [markdown]
# The bias shifts the line, and the other two weights turn it. The arrow $(w_1, w_2)$ always stands
# at right angles to the line and points in the direction of rising scores. Many settings get all
# four points right. You found one by looking, but nobody can look at a thousand measurements at
# once. We need a rule for changing $\mathbf{w}$ that uses only arithmetic.
#
# ## Correct one mistake at a time
#
# Suppose $(\mathbf{x}_n, y_n)$ is a mistake. If $y_n = +1$ the score was too low, and adding
# $\mathbf{x}_n$ to $\mathbf{w}$ raises it. If $y_n = -1$ it was too high, and subtracting
# $\mathbf{x}_n$ lowers it. Write $\mathbf{w}_t$ for the whole vector after $t$ updates. One formula
# covers both cases:
#
# $$\mathbf{w}_{t+1} = \mathbf{w}_t + y_n \mathbf{x}_n .$$
#
# To see that it helps that point, multiply out, using $y_n^2 = 1$:
#
# $$y_n \mathbf{w}_{t+1}^\top \mathbf{x}_n = y_n \mathbf{w}_t^\top \mathbf{x}_n + \lVert \mathbf{x}_n \rVert^2 .$$
#
# Here $\lVert \mathbf{x}_n \rVert$ is the length of $\mathbf{x}_n$, so the product has risen.
#
# The **perceptron learning algorithm** (PLA) starts from the zero vector and repeats this update
# until no mistake is left. Its last weights are the result, $g$. In *random* order it picks any
# present mistake by lot. In *cyclic* order it visits the rows in turn, round and round, and moves on
# to the next row after an update. Cover the table below and try the first three cyclic visits.

# %%
worked.pla_working(data)

# %% [markdown]
# The bold lines are the updates. Notice that row 3 had to be corrected twice, and that row 2 was
# corrected for a score of exactly 0. The last four visits change nothing, and that full clean round
# is how PLA knows that it has finished.
#
# Here is the code that made the table. `scores(Z, w)` is $\mathbf{w}^\top \mathbf{x}$ for every
# row. `yield` reports the present step and then carries on, so the tables and pictures in this lecture
# can all read the same run. `pla` keeps only the last step. Some books multiply each update by a
# **learning rate** $\eta$ (`eta`). In this lecture it is 1.

# %%
show_source(mlcore.linear.perceptron.updates)

# %%
g = mlcore.pla(data.X, data.y)
print("weights:", g.w, "after", g.updates, "updates")
print("predictions for two new points:", g([[1, 0], [0, 2]]))

# %% [markdown]
# Answer the question below, and the picture of a run appears. Its middle panel shows the addition
# itself, leaving out the bias. The *margin* slider widens or narrows the empty gap between the classes.

# %%
explore.pla_updates(predict="pla-mistakes")

# %% [markdown]
# Try other samples, and both orders. Every run ends with no mistakes. The next section proves that
# it must.
#
# ## Why PLA stops
#
# Assume that the data are **linearly separable**: some target vector $\mathbf{w}_f$ makes no
# mistake. PLA never sees it; only the proof uses it. Scale it to length 1, and define
#
# $$\rho = \min_n y_n \mathbf{w}_f^\top \mathbf{x}_n > 0, \qquad R = \max_n \lVert \mathbf{x}_n \rVert .$$
#
# The **margin** $\rho$ says how clearly the hardest point is classified, and $R$ is the length of
# the longest input, counting $x_0$.
#
# **The weights advance steadily along the target.** Every update adds at least $\rho$ to the
# inner product:
#
# $$\mathbf{w}_f^\top \mathbf{w}_{t+1} = \mathbf{w}_f^\top \mathbf{w}_t + y_n \mathbf{w}_f^\top \mathbf{x}_n \ge \mathbf{w}_f^\top \mathbf{w}_t + \rho .$$
#
# **Their length grows slowly.** We update only on a mistake, so the middle term here is never
# positive:
#
# $$\lVert \mathbf{w}_{t+1} \rVert^2 = \lVert \mathbf{w}_t \rVert^2 + 2 y_n \mathbf{w}_t^\top \mathbf{x}_n + \lVert \mathbf{x}_n \rVert^2 \le \lVert \mathbf{w}_t \rVert^2 + R^2 .$$
#
# Both start at 0, so after $t$ updates the inner product is at least $t \rho$ and the squared length
# is at most $t R^2$. An inner product with a unit vector cannot exceed the length, so
#
# $$t \rho \le \mathbf{w}_f^\top \mathbf{w}_t \le \lVert \mathbf{w}_t \rVert \le \sqrt{t} R .$$
#
# The left end grows like $t$ and the right end only like $\sqrt{t}$. There is room between them
# only while $\sqrt{t} \le R/\rho$, so the total number of updates $T$ obeys
#
# $$T \le \frac{R^2}{\rho^2} .$$
#
# The same two facts put a floor under the cosine of the angle between $\mathbf{w}_t$ and
# $\mathbf{w}_f$:
#
# $$\frac{\mathbf{w}_f^\top \mathbf{w}_t}{\lVert \mathbf{w}_t \rVert} \ge \frac{t \rho}{\sqrt{t} R} = \sqrt{t} \cdot \frac{\rho}{R} .$$
#
# Does the cosine itself have to rise at every update? Decide, then change the margin and try a few
# samples.

# %%
explore.pla_squeeze()

# %% [markdown]
# On the left, logarithmic axes make the floor and the ceiling straight. They meet at $t = R^2/\rho^2$.
# The run is trapped in the wedge between them, and stops long before the tip: the bound is a
# guarantee, not a forecast. The inner product rises at every update, but the cosine often falls.
# Only its floor must rise.
#
# Now look at what the bound leaves out: the number of points, $N$. In the next experiment the inputs
# lie in a square where $R^2 \le 3$, and $\rho$ is at least the margin that you choose. Will a
# hundred times as many points need a hundred times as many updates?

# %%
explore.updates_needed()

# %% [markdown]
# They do not. More points fill in the edges of the gap, so the count may creep up, but it can
# never pass the flat dashed line. Narrowing the gap is what lifts that line. Each pass through the data
# does take longer when $N$ is large: the theorem counts updates, not visits.
#
# ## When no line is perfect
#
# One mislabelled case can make the data inseparable. Then there is always a mistake, and PLA never
# stops. Worse, you cannot tell this from a narrow gap by waiting, since you do not know $\rho$.
#
# In the next picture you choose the data. Drag a point to move it, or click it to flip its label.
# PLA runs again from the zero vector after every change.

# %%
your_points.pla_on_your_points()

# %% [markdown]
# A flipped label does not always make the data inseparable: a point at the edge of its class can
# often be cut off by another line. But when a point lies inside a triangle of points with the other
# label, every line makes a mistake. Then the count of mistakes never reaches 0.
#
# We could ask for the line with the fewest mistakes, but that problem is NP-hard: no known method
# solves it quickly when the number of measurements grows. The **pocket algorithm** settles for less.
# It runs PLA on randomly chosen mistakes for a fixed number of updates, counts the mistakes of each
# new $\mathbf{w}$, and keeps a copy of the best so far "in its pocket". In the code, `min` goes
# through the steps and keeps the first one with the fewest mistakes.

# %%
show_source(mlcore.pocket)

# %% [markdown]
# If you stopped PLA at a random moment on noisy data, would its line be about as good as the
# pocket's? Flip some labels and move through the run.

# %%
explore.pocket_against_pla()

# %% [markdown]
# PLA keeps chasing the flipped points, and its count keeps jumping. The pocket's count never
# rises. It pays for that with a pass over all the data after each update, and it promises only the
# best line that it has visited. On separable data, given enough updates, the two end at the same line.
#
# All of this concerns the points that we have. Whether $g$ is also close to $f$ on new points is
# the subject of [lecture 4](04_feasibility.ipynb).
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. One update.** The weights are $\mathbf{w} = (1, 2, -1)$. PLA visits the point
# $(x_1, x_2) = (3, 2)$, whose label is $-1$. What are the weights afterwards?

# %%
new_w = [..., ..., ...]
practice.one_update.check(new_w)

# %% [markdown]
# **2. The guarantee.** The point $(1, -2)$ has label $+1$ and the point $(-1, 3)$ has label $-1$.
# The weights $(0, 4, -3)$ separate them. Using those as the target, what is $R^2/\rho^2$?

# %%
bound = ...
practice.update_bound.check(bound)

# %% [markdown]
# **3. Write PLA.** Complete cyclic PLA. The rows of `Z` already start with $x_0 = 1$, the labels are
# $\pm 1$, and the data are separable.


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
drills.pla_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how
# the table was read: check it before you trust the working. After each change, run this cell and the
# cells below it again.
#
# The last column is the target. A row with `?` as its target is a query, and is not used for training.
# The target needs two labels, and the working says which of them counts as $+1$. Leave out $x_0$: it is
# added for you. The working takes any number of features, and the picture takes two.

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
# A perceptron predicts the sign of $\mathbf{w}^\top \mathbf{x}$. PLA adds $y_n \mathbf{x}_n$ to the
# weights at each mistake. On separable data it stops within $R^2/\rho^2$ updates, whatever $N$ is.
# On other data it never stops, and the pocket algorithm keeps the best weights seen.
#
# **Common slips**
#
# - Forgetting $x_0 = 1$, in the update or in $R$.
# - Testing $y \mathbf{w}^\top \mathbf{x} < 0$. The zero vector then has no mistakes, and PLA never starts.
# - Saying that each update brings $\mathbf{w}$ closer to $\mathbf{w}_f$. Only their inner product must rise.
# - Saying that the length grows by at most $R^2$. That is true of the *squared* length.
# - Quoting the bound without its conditions: a start at zero, and a margin above zero.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | perceptron | 感知器 | A classifier that takes the sign of a weighted sum |
# | bias | 偏差項 | The weight of the constant input, equal to minus the threshold |
# | linearly separable | 線性可分 | Some line or hyperplane makes no mistake |
# | margin | 間隔 | How clearly the hardest point is classified |
# | pocket algorithm | 口袋演算法 | PLA that keeps the best weights seen |
#
# **Credits.** The lecture follows lecture 2 of Hsuan-Tien Lin's *Machine Learning Foundations*. The
# perceptron is Rosenblatt's, the bound Novikoff's and the pocket Gallant's.
#
# [← 1. The learning problem](01_learning_problem.ipynb) · [Contents](00_start_here.ipynb) · [3. Types of learning →](03_types_of_learning.ipynb)
