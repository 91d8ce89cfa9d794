# %% [markdown]
# # 29. Your own hypothesis set
#
# A bank is considering several new kinds of rule for approving customers: two ranges of age, a ring or a
# triangle on the map, and a perceptron on three features. It wants to know how many examples each kind
# needs. For that it needs each VC dimension, and no table lists them. In this lecture you find them
# yourself, and check them by computer.
#
# By the end you will be able to:
#
# - find the growth function or the VC dimension of a hypothesis set that is new to you;
# - bound the VC dimension of a union or an intersection of hypothesis sets;
# - learn a decision stump, and compute its $E_{\mathrm{out}}$ when labels are noisy;
# - compare the VC bound with three other bounds.
#
# It extends lectures [5](05_training_versus_testing.ipynb), [6](06_theory_of_generalization.ipynb),
# [7](07_vc_dimension.ipynb) and [8](08_noise_and_error.ipynb).

# %%
import numpy as np

import mlcore
from widgets.explorers import your_own_hypothesis_set as explore
from widgets.practice import your_own_hypothesis_set as practice
from widgets.practice.drills import your_own_hypothesis_set as drills
from widgets.worked import your_own_hypothesis_set as worked

# %% [markdown]
# ## Two intervals
#
# Recall that a **dichotomy** is a labelling that some hypothesis gives, with ○ for $+1$ and × for $-1$.
# The **growth function** $m_{\mathcal{H}}(N)$ is the largest number of dichotomies on $N$ points. The
# **VC dimension** $d_{\mathrm{VC}}$ is the largest $N$ with $m_{\mathcal{H}}(N) = 2^N$, and
# $d_{\mathrm{VC}} + 1$ is the smallest **break point**.
#
# The bank's first rule is: "approve if the age is in one of two intervals". For any new set, start with
# this question: **which labellings are impossible?**
#
# Sort the customers by age. A **run** is a group of neighbouring ○, with no × between them. For example,
# (○ ○ × ○) has two runs. One interval can cover one run. So a labelling is possible exactly when it has
# at most two runs.
#
# - Three runs need at least five points: (○ × ○ × ○). So every labelling of four points is possible.
# - On any five different points, (○ × ○ × ○) is impossible. (Two points in the same place cannot be
#   shattered either.)
#
# So $d_{\mathrm{VC}} = 4$, and the smallest break point is 5.
#
# To count the dichotomies, use the regions of lecture 5. Five points divide the line into 6 regions. Each
# run has two ends, and all the ends are in different regions. So choosing 4 of the regions gives one
# labelling with two runs.
#
# | Runs | Regions to choose | On 5 points | On $N$ points |
# |---|---|---|---|
# | 2 | 4 | $\binom{6}{4} = 15$ | $\binom{N+1}{4}$ |
# | 1 | 2 | $\binom{6}{2} = 15$ | $\binom{N+1}{2}$ |
# | 0 | 0 | 1 | 1 |
#
# The total for five points is 31, which is $2^5 - 1$. In general,
#
# $$m_{\mathcal{H}}(N) = \binom{N+1}{4} + \binom{N+1}{2} + 1 .$$
#
# The same argument works for $M$ intervals: add $\binom{N+1}{2j}$ for each number of runs $j$ from 0 to
# $M$. Making $M + 1$ runs needs $2M + 1$ points, so $d_{\mathrm{VC}} = 2M$.
#
# **Check by computer.** The function below takes the points and one labelling, and says whether the
# labelling is possible. (`np.argsort` gives the order of the points, and `np.diff` subtracts each entry
# from the next.) `mlcore.dichotomies_of` calls it for each of the $2^N$ labellings. So, if the function
# is right, the count is **exact** for these points. This function is for points that are all different.


# %%
def two_intervals(x, y):
    in_order = [-1, *y[np.argsort(x)]]  # the labels from left to right, after an extra −1
    runs = np.sum(np.diff(in_order) > 0)  # a run starts where −1 is followed by +1
    return runs <= 2


found = mlcore.dichotomies_of(two_intervals, [19, 24, 35, 48, 67])
print(found, "impossible:", found.impossible)

# %% [markdown]
# **Exercise 1. Seven customers.** What is $m_{\mathcal{H}}(7)$ for two intervals? Replace `...` with a
# whole number, and press **Shift+Enter**.

# %%
growth = ...
practice.seven_customers.check(growth)

# %% [markdown]
# ## Rings: change to a set that you know
#
# The second rule uses the position $(x_1, x_2)$ of the customer's home, with the bank at the origin. It
# approves the homes in a **ring** (also called a *doughnut*, or the region between two *concentric
# circles*), with inner radius $a$ and outer radius $b$:
#
# $$h(\mathbf{x}) = +1 \quad \text{if} \quad a^2 \le x_1^2 + x_2^2 \le b^2 .$$
#
# The rule uses only the distance from the origin, $r = \sqrt{x_1^2 + x_2^2}$. For example, the homes at
# $(3, 4)$ and $(-5, 0)$ both have $r = 5$, so they always get the same label. The left panel below shows
# five homes. The right panel shows their distances on a number line. Move the two radii.

# %%
explore.ring_as_interval()

# %% [markdown]
# On the number line, a ring is the positive interval $a \le r \le b$. The count is largest when the $N$
# distances are all different. So rings have the growth function of positive intervals:
#
# $$m_{\mathcal{H}}(N) = \binom{N+1}{2} + 1, \qquad d_{\mathrm{VC}} = 2 .$$
#
# The same is true with any number of features, because there is still only one distance.
#
# ## Triangles: prove two bounds
#
# The third rule approves the homes inside a triangle, which can have any position and shape. Here we do
# not look for a formula. We find $d_{\mathrm{VC}}$ as in lecture 7: show one layout that is shattered,
# and then show that no layout with one more point is shattered.
#
# Points on a circle are a good layout to try, because no point lies between the others. Click a point to
# flip its label. The figure looks for a triangle that holds exactly the ○ points. Try seven points, and
# then eight.

# %%
explore.triangle_on_a_circle()

# %% [markdown]
# Going round the circle, the × points form runs. One side of the triangle can *cut off* one whole run of
# ×, which means that the run is outside that side. A triangle has three sides, so it can cut off three
# runs.
#
# **Seven points are shattered.** Four runs of × need four × and four ○ between them, which is eight
# points. So seven points on a circle have at most three runs of ×. The figure finds a triangle for each
# of the 128 labellings. This gives $d_{\mathrm{VC}} \ge 7$.
#
# **No eight points are shattered.** There are two cases.
#
# 1. One point is inside the polygon that the others make, or on its edge. Label it × and the others ○. A
#    triangle is convex, so if it holds the others, it holds this point too.
# 2. The eight points are the corners of a convex polygon. Label them ○ and × alternately. Each of the
#    four × must be cut off by some side, so one of the three sides cuts off two of them. But a straight
#    line cuts off only neighbouring corners. So that side also cuts off a ○ between the two ×.
#
# In both cases a labelling is impossible. So $d_{\mathrm{VC}} = 7$. A triangle has only 6 parameters, two
# for each corner. Counting parameters would give the wrong answer here.
#
# ## Planes: a lower bound by computer
#
# The fourth rule is a perceptron on three features. Its decision boundary is a plane in three dimensions.
# Lecture 7 gives $d_{\mathrm{VC}} = 3 + 1 = 4$. What is $m_{\mathcal{H}}(5)$?
#
# It is hard to write a function that says whether a labelling is possible. It is easy to write down many
# hypotheses. So `dichotomies_of` also accepts a **list of hypotheses**. It applies each one to the
# points, and counts the different labellings. In the next cell, `plane(w)` makes the hypothesis with the
# weights `w`.


# %%
def plane(w):
    return lambda X: mlcore.sign(w[0] + X @ w[1:])


points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]
planes = [plane(w) for w in np.random.default_rng(0).normal(size=(5000, 4))]
print("50 planes:  ", mlcore.dichotomies_of(planes[:50], points))
print("5000 planes:", mlcore.dichotomies_of(planes, points))

# %% [markdown]
# The result says "at least". It is a **lower bound** on $m_{\mathcal{H}}(5)$, for two reasons. A
# hypothesis that is not in the list may give another labelling. And another layout may give more
# labellings. So **a search can prove that points are shattered, but it cannot prove a break point.**
#
# The upper bound needs an argument. Five points are never shattered, so some labelling is impossible. Its
# opposite is impossible too, because changing the sign of $\mathbf{w}$ exchanges the two sides of a
# plane. So $m_{\mathcal{H}}(5) \le 32 - 2 = 30$. The search found 30, so $m_{\mathcal{H}}(5) = 30$.
#
# For a perceptron on $d$ features, **Cover's formula** gives every value. We state it without proof:
#
# $$m_{\mathcal{H}}(N) = 2 \sum_{i=0}^{d} \binom{N-1}{i} .$$
#
# For $d = 3$ and $N = 5$, it is $2(1 + 4 + 6 + 4) = 30$.
#
# **Exercise 2. Explain why.** You try a million random hypotheses from a set, on one layout of six
# points. You find 63 of the 64 labellings. Why can you not conclude that 6 is a break point? Write two or
# three sentences between the quotation marks. Then compare them with the model answer.

# %%
practice.why_a_search_is_not_a_proof.check("""
...
""")

# %% [markdown]
# ## Unions and intersections
#
# The bank could let the algorithm choose from two kinds of rule. The **union**
# $\mathcal{H}_1 \cup \mathcal{H}_2$ holds every hypothesis that is in at least one of the two sets. The
# **intersection** $\mathcal{H}_1 \cap \mathcal{H}_2$ holds the hypotheses that are in both. These are
# sets of *hypotheses*. The union of "one interval" with "one interval" is still "one interval": it is not
# "two intervals".
#
# **An example.** Let $\mathcal{H}_1$ be the positive rays, which predict $+1$ above a threshold. Let
# $\mathcal{H}_2$ be the negative rays, which predict $+1$ below a threshold. Include "always $+1$" and
# "always $-1$" in both.
#
# | Set | Dichotomies on three points | $m_{\mathcal{H}}(N)$ | $d_{\mathrm{VC}}$ |
# |---|---|---|---|
# | $\mathcal{H}_1$ | ○○○, ×○○, ××○, ××× | $N + 1$ | 1 |
# | $\mathcal{H}_2$ | ○○○, ○○×, ○××, ××× | $N + 1$ | 1 |
# | $\mathcal{H}_1 \cap \mathcal{H}_2$ | ○○○, ××× | 2 | 1 |
# | $\mathcal{H}_1 \cup \mathcal{H}_2$ | the six different ones above | $2(N + 1) - 2 = 2N$ | 2 |
#
# **In general,** write $d_1$ and $d_2$ for the two VC dimensions. A set that holds another set shatters
# every layout that the other shatters. The intersection is inside both sets, and the union holds both. So
#
# $$0 \le d_{\mathrm{VC}}(\mathcal{H}_1 \cap \mathcal{H}_2) \le \min(d_1, d_2), \qquad \max(d_1, d_2) \le d_{\mathrm{VC}}(\mathcal{H}_1 \cup \mathcal{H}_2) \le d_1 + d_2 + 1 .$$
#
# (An empty set is given VC dimension 0.) The last inequality is proved below. To see why it needs the
# $+1$, take $\mathcal{H}_1$ with only "always $+1$", and $\mathcal{H}_2$ with only "always $-1$". Neither
# shatters one point, so $d_1 = d_2 = 0$. But their union does shatter one point.
#
# For $K$ sets, use the rule $K - 1$ times. The VC dimension of the union is at most
# $d_1 + \dots + d_K + K - 1$.
#
# <details><summary>Optional: the proof of the upper bound for a union</summary>
#
# Take $N = d_1 + d_2 + 2$ points. Each dichotomy of the union comes from one of the two sets. So, by
# Sauer's lemma in lecture 6, their number is at most
#
# $$\sum_{i=0}^{d_1} \binom{N}{i} + \sum_{i=0}^{d_2} \binom{N}{i} = \sum_{i=0}^{d_1} \binom{N}{i} + \sum_{i=d_1+2}^{N} \binom{N}{i} .$$
#
# The second sum was rewritten with $\binom{N}{i} = \binom{N}{N-i}$. All the terms from $i = 0$ to $N$ add
# up to $2^N$, and the term $i = d_1 + 1$ is missing here. So the number is below $2^N$, and $N$ is a
# break point.
#
# </details>
#
# **Exercise 3. Three kinds of rule.** The bank uses the union of rings, triangles and lines, all on the
# same map. By the rules above, what are the lower bound and the upper bound on its VC dimension?

# %%
lower_and_upper = [..., ...]
practice.union_of_three.check(lower_and_upper)

# %% [markdown]
# ## The decision stump
#
# The union of positive and negative rays has its own name. A **decision stump** has a threshold $\theta$
# ("theta") and a direction $s$, which is $+1$ or $-1$:
#
# $$h(x) = s \cdot \mathrm{sign}(x - \theta) .$$
#
# It has only $2N$ dichotomies, so we can find the smallest $E_{\mathrm{in}}$ by trying them all.
#
# 1. Sort the examples by $x$.
# 2. Take one $\theta$ halfway between each pair of neighbours, and one to the left of all the examples
#    (written $-\infty$).
# 3. Count the mistakes for each $\theta$, with $s = +1$ and with $s = -1$. The two counts add up to $N$.
# 4. Return the $s$ and $\theta$ with the fewest mistakes.
#
# Here are six customers. The feature $x$ is the income, scaled to lie between $-1$ and 1.

# %%
x = [-0.8, -0.5, -0.1, 0.3, 0.5, 0.9]
y = [-1, +1, -1, -1, +1, +1]
worked.stump_working(x, y)

# %% [markdown]
# `mlcore.decision_stump` does this search. With several features, it searches each one and keeps the
# best: `g.column` says which, counting from 0. In a tie it takes the first feature, and then the lowest
# threshold.

# %%
g = mlcore.decision_stump(x, y)
print("s =", g.s, " theta =", g.theta, " E_in =", round(np.mean(g(x) != y), 3))

# %% [markdown]
# **The error on new customers.** Suppose that $x$ is uniform between $-1$ and 1, and the target function
# is $f(x) = \mathrm{sign}(x)$. Each label is then flipped with probability $\tau = 0.2$ ("tau"). This is
# **label noise**. We can compute $E_{\mathrm{out}}$ exactly, in two steps.
#
# **Step 1. How often does $h$ disagree with $f$?** Call this probability $\mu$ ("mu"). Our stump has
# $s = +1$ and $\theta = 0.4$. It disagrees with $f$ only for $x$ between 0 and 0.4. That interval has
# length 0.4, and the whole range has length 2, so $\mu = 0.2$. With $s = -1$, every prediction would be
# the opposite, so $\mu$ would be 0.8. For any $\theta$ from $-1$ to 1,
#
# $$\mu = \frac{\lvert \theta \rvert}{2} \quad \text{if } s = +1, \qquad \mu = 1 - \frac{\lvert \theta \rvert}{2} \quad \text{if } s = -1 .$$
#
# A threshold to the left of $-1$ gives the same predictions as $\theta = -1$, so use $-1$ for it.
#
# **Step 2. Add the noise.** The stump is wrong in two cases.
#
# | $h$ and $f$ | The label | Probability | For our stump |
# |---|---|---|---|
# | disagree | is not flipped | $\mu (1 - \tau)$ | $0.2 \times 0.8 = 0.16$ |
# | agree | is flipped | $(1 - \mu) \tau$ | $0.8 \times 0.2 = 0.16$ |
#
# So our stump has $E_{\mathrm{out}} = 0.32$. In general,
#
# $$E_{\mathrm{out}} = \mu (1 - \tau) + (1 - \mu) \tau = \tau + (1 - 2\tau) \mu .$$
#
# Lecture 8 has this formula too. It is true for any classifier, if every label is flipped with the same
# probability. Even $h = f$, which has $\mu = 0$, has $E_{\mathrm{out}} = \tau$. For stumps with
# $\tau = 0.2$, the two steps together give $E_{\mathrm{out}} = 0.5 + 0.3 s (\lvert \theta \rvert - 1)$.
#
# **Exercise 4. Write the error.** Return $E_{\mathrm{out}}$ for a stump in this experiment. `theta` is
# between $-1$ and 1, and `tau` is the probability of a flip.


# %%
def my_e_out(s, theta, tau):
    mu = ...  # the probability that h and f disagree, if s = +1
    if s == -1:
        mu = ...
    return ...


practice.write_e_out.check(my_e_out)

# %% [markdown]
# Now repeat the whole experiment many times: draw $N$ noisy examples, learn a stump, and record its two
# errors. Each repetition is a *trial*. The left panel shows one trial. The right panel shows, for each
# value of the error, the fraction of the trials whose error is at most that value.

# %%
explore.stump_experiment(predict="stump-training-error")

# %% [markdown]
# Increase $N$. Both errors move towards $\tau$, and the gap between them falls towards zero. The VC bound
# says that the gap must fall, because stumps have $d_{\mathrm{VC}} = 2$.
#
# ## Three other bounds
#
# The bank now has a VC dimension for each kind of rule, so it can use lecture 7. For
# $\varepsilon = \delta = 0.1$, the VC bound needs about 20,000 examples for rings, 40,000 for two
# intervals or planes, and 70,000 for triangles. But that bound is loose. Other proofs give other bounds
# on the gap $\varepsilon$ between $E_{\mathrm{in}}$ and $E_{\mathrm{out}}$. Each of these holds with
# probability at least $1 - \delta$. We state them without proof, in the form that the course *Learning
# From Data* uses.
#
# | Bound | Formula |
# |---|---|
# | VC | $\displaystyle \varepsilon \le \sqrt{\frac{8}{N} \ln \frac{4 m_{\mathcal{H}}(2N)}{\delta}}$ |
# | Rademacher penalty | $\displaystyle \varepsilon \le \sqrt{\frac{2 \ln(2N m_{\mathcal{H}}(N))}{N}} + \sqrt{\frac{2}{N} \ln \frac{1}{\delta}} + \frac{1}{N}$ |
# | Parrondo and Van den Broeck | $\displaystyle \varepsilon \le \sqrt{\frac{1}{N} \left( 2\varepsilon + \ln \frac{6 m_{\mathcal{H}}(2N)}{\delta} \right)}$ |
# | Devroye | $\displaystyle \varepsilon \le \sqrt{\frac{1}{2N} \left( 4\varepsilon(1 + \varepsilon) + \ln \frac{4 m_{\mathcal{H}}(N^2)}{\delta} \right)}$ |
#
# As in lecture 7, replace $m_{\mathcal{H}}(n)$ by $n^{d_{\mathrm{VC}}}$, and work with logarithms. For
# example, $\ln m_{\mathcal{H}}(N^2)$ becomes $2 d_{\mathrm{VC}} \ln N$. (If $n \le d_{\mathrm{VC}}$, the
# exact value is $m_{\mathcal{H}}(n) = 2^n$, and an exam may ask you to use that.) The figure draws all
# four bounds against $N$.

# %%
explore.four_bounds(predict="devroye-or-vc")

# %% [markdown]
# The last two formulas have $\varepsilon$ on both sides. To get a number, write $L$ for the logarithm,
# square both sides, and solve the quadratic equation.
#
# **For the bank's triangles,** take $d_{\mathrm{VC}} = 7$, $N = 1000$ and $\delta = 0.05$. In the bound
# of Parrondo and Van den Broeck:
#
# 1. $L = 7 \ln 2000 + \ln(6/0.05) = 53.206 + 4.787 = 57.99$.
# 2. Squaring and multiplying by $N$ gives $N \varepsilon^2 - 2\varepsilon - L \le 0$.
# 3. So $\varepsilon$ is at most the positive root. The quadratic formula gives
#    $(1 + \sqrt{1 + N L})/N = 0.242$.
#
# For Devroye's bound, the same steps give $(2N - 4) \varepsilon^2 - 4\varepsilon - L \le 0$, with its own
# $L$. So, for $N > 2$,
#
# $$\varepsilon \le \frac{2 + \sqrt{4 + (2N - 4) L}}{2N - 4} .$$

# %%
worked.bounds_working(N=1000, d_vc=7, delta=0.05)

# %% [markdown]
# Which bound is smallest depends on $N$. Change the cell to `N=5`, and compare. (All four are then above
# 1, so none gives any information.) Even the smallest bound is usually much larger than the real gap.
#
# **Exercise 5. Two intervals again.** Take $d_{\mathrm{VC}} = 4$, $N = 100$ and $\delta = 0.1$, and
# replace $m_{\mathcal{H}}(n)$ by $n^4$. What is the bound of Parrondo and Van den Broeck? Give three
# decimal places.

# %%
gap = ...
practice.parrondo_bound.check(gap)

# %% [markdown]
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
drills.stump_drill()

# %% [markdown]
# ## Your own set
#
# Change the function and the points. This example is for rectangles whose sides are parallel to the axes.
# A labelling is possible if the smallest rectangle around the ○ points holds no × point. You can use up
# to twelve points. Remember that the count is for your layout only, so try several layouts.


# %%
def my_set(X, y):
    plus, minus = X[y == 1], X[y == -1]
    if len(plus) == 0:
        return True
    inside = (minus >= plus.min(axis=0)) & (minus <= plus.max(axis=0))
    return not inside.all(axis=1).any()


mlcore.dichotomies_of(my_set, [[0, 1], [1, 0], [0, -1], [-1, 0]])

# %% [markdown]
# ## Recap
#
# - For a new hypothesis set, first ask which labellings are impossible. Try to change it to a set that
#   you know.
# - $d_{\mathrm{VC}}$ is $2M$ for $M$ intervals, 2 for rings around the origin, 7 for triangles, and 4 for
#   planes in three dimensions.
# - A search through some hypotheses gives a lower bound. An upper bound needs an argument about every
#   layout.
# - A union of two sets has a VC dimension from $\max(d_1, d_2)$ to $d_1 + d_2 + 1$. An intersection has
#   at most $\min(d_1, d_2)$.
# - With label noise $\tau$, a hypothesis that disagrees with $f$ with probability $\mu$ has
#   $E_{\mathrm{out}} = \mu(1 - \tau) + (1 - \mu)\tau$.
#
# **Common mistakes**
#
# - Forgetting the labellings that use fewer than two intervals.
# - Adding the growth functions of two sets, and counting their common dichotomies twice.
# - Forgetting the $+1$ in the upper bound for a union.
# - Writing $E_{\mathrm{out}} = \mu + \tau$. If $h$ disagrees with $f$ and the label is flipped, then $h$
#   is right.
# - Using $\lvert \theta \rvert$ for $\mu$. The range from $-1$ to 1 has length 2.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | union, intersection | 聯集、交集 | The hypotheses that are in at least one of the sets; in all of them |
# | decision stump | 決策樹樁 | A classifier with one threshold on one feature, and a direction |
# | label noise | 標籤雜訊 | Labels that are changed at random |
#
# **Credits.** The hypothesis sets, the stump experiment and the comparison of bounds follow the homework
# of Hsuan-Tien Lin's *Machine Learning Foundations* and of Yaser Abu-Mostafa's *Learning From Data*. The
# count for perceptrons is Cover's.
#
# [← 28. Bias and variance](28_bias_and_variance.ipynb) · [Contents](00_start_here.ipynb) · [30. Descent and Newton's method →](30_descent_and_newton.ipynb)
