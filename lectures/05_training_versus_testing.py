# %% [markdown]
# # 5. Training versus testing
#
# A bank has used PLA to choose a line that approves or refuses customers. The line makes few mistakes on
# the bank's past customers. Will it also make few mistakes on new customers? The bound of lecture 4
# cannot say, because it needs a finite number of hypotheses, and there are infinitely many lines. In this
# lecture you find a finite way to count lines.
#
# By the end you will be able to:
#
# - explain why the union bound is far too large when hypotheses are similar;
# - count the dichotomies that a hypothesis set gives to some points;
# - derive a growth function, and find its break point.
#
# It builds on [lecture 2](02_perceptron.ipynb) and [lecture 4](04_feasibility.ipynb).

# %%
import numpy as np

import mlcore
from widgets import show_source
from widgets.explorers import training_versus_testing as explore
from widgets.practice import training_versus_testing as practice
from widgets.practice.drills import training_versus_testing as drills
from widgets.worked import training_versus_testing as worked

# %% [markdown]
# ## The number of hypotheses
#
# Recall the two errors of a hypothesis $h$. The **training error** $E_{\mathrm{in}}(h)$ is the fraction
# of the $N$ training examples that $h$ gets wrong. The **out-of-sample error** $E_{\mathrm{out}}(h)$ is
# the probability that $h$ gets a new example wrong. We call
# $\lvert E_{\mathrm{in}} - E_{\mathrm{out}} \rvert$ the **gap**, and choose a **tolerance**
# $\varepsilon$. A data set is **bad** for $h$ if the gap of $h$ is above $\varepsilon$.
#
# If the final hypothesis $g$ is chosen from $M$ hypotheses, lecture 4 showed that
#
# $$P\left[ \lvert E_{\mathrm{in}}(g) - E_{\mathrm{out}}(g) \rvert > \varepsilon \right] \le 2 M e^{-2 \varepsilon^2 N} .$$
#
# Suppose that the bank has $N = 1000$ customers, and $\varepsilon = 0.1$. Then
# $2 e^{-2 \varepsilon^2 N} = 2 e^{-20}$, which is about $4 \times 10^{-9}$.
#
# | What the bank does | $M$ | The bound |
# |---|---|---|
# | **Testing:** it checks one line, chosen before seeing these data | 1 | 0.000000004 |
# | **Training:** it chooses the best of a million fixed lines | 1,000,000 | 0.004 |
# | **Training:** it chooses the best of all lines | infinite | infinite |
#
# A probability is never above 1, so a bound above 1 gives no information. The bank could use a small $M$,
# but then it may have no hypothesis with a small $E_{\mathrm{in}}$.
#
# The factor $M$ came from the **union bound**: the probability that at least one of several events
# happens is at most the sum of their probabilities. There was one event for each hypothesis, "the data
# set is bad for $h$".
#
# We can measure how good the union bound is, on a simpler model with one feature. A **positive ray**
# predicts $+1$ if $x$ is above a threshold $a$, and $-1$ if not: "approve if the income is above $a$". In
# the next figure, incomes are uniform between 0 and 1, and the right label is always $+1$. So a ray is
# wrong exactly when $x \le a$. Its $E_{\mathrm{out}}$ is $a$, and its $E_{\mathrm{in}}$ is the fraction
# of the examples with $x \le a$.
#
# The figure uses $M$ rays with evenly spaced thresholds. The left panel shows
# $E_{\mathrm{in}} - E_{\mathrm{out}}$ for each ray, on one data set. The right panel shows how often a
# data set is bad for at least one ray.

# %%
explore.overlapping_rays(predict="many-rays")

# %% [markdown]
# Move the slider for $M$, and watch the left panel. Two rays with nearly the same threshold disagree on
# very few inputs. So they have nearly the same $E_{\mathrm{in}}$, and nearly the same $E_{\mathrm{out}}$.
# A data set that is bad for one of them is usually bad for the other too. **The bad events overlap.** The
# union bound counts that one data set again for each ray.
#
# So we should put similar hypotheses in one group, and count the groups.
#
# ## Count labellings, not hypotheses
#
# Put two hypotheses in the same group if they give the same label to each of the $N$ inputs. We draw $+1$
# as ○ and $-1$ as ×. A list of $N$ labels is a **labelling**.
#
# **An example.** Three customers have incomes 1, 2 and 3. The rays with thresholds 1.2, 1.5 and 1.9 all
# give the labelling (× ○ ○), so they are in one group. All the rays together give only four labellings:
# (○ ○ ○), (× ○ ○), (× × ○) and (× × ×).
#
# A labelling that some hypothesis in $\mathcal{H}$ gives,
#
# $$\left( h(\mathbf{x}_1), h(\mathbf{x}_2), \dots, h(\mathbf{x}_N) \right),$$
#
# is called a **dichotomy**. The word means "a division into two parts". We write
# $\mathcal{H}(\mathbf{x}_1, \dots, \mathbf{x}_N)$ for the set of all the dichotomies on these points.
# Each point has two possible labels, so there are at most $2^N$ dichotomies, even if $\mathcal{H}$ is
# infinite. If all $2^N$ labellings are dichotomies, we say that $\mathcal{H}$ **shatters** the points.
# Rays give 4 of the 8 labellings of our three customers, so they do not shatter them.
#
# Now return to the bank's lines. Each customer is a point in the plane. The left panel below shows the
# points, and you can drag them. The right panel has one small picture for each labelling. It shows a line
# that gives the labelling, if there is one. We call the positions of the points their **layout**.

# %%
explore.labellings_in_the_plane(predict="lines-on-five")

# %% [markdown]
# Try one to four points, and the three buttons. Here are the reasons for what you see.
#
# - **Three points in a triangle.** A line can separate any corner from the other two, and either side can
#   be $+1$. That gives 6 dichotomies. All ○ and all × make 8, so the points are shattered.
# - **Three points on one line.** The middle point cannot differ from both ends. So (○ × ○) and (× ○ ×)
#   are impossible.
# - **Four points, with one inside the triangle of the others,** or on its edge. If the three corners are
#   on one side of a line, the whole triangle is on that side. So the inner point cannot differ from all
#   three corners.
# - **Four points at the corners of a quadrilateral whose diagonals cross.** Label the ends of one
#   diagonal ○, and the ends of the other ×. The crossing point would have to be on both sides of the
#   line.
#
# Every layout of four points is one of the last two kinds. In each kind one labelling is impossible, and
# so is its opposite, with ○ and × exchanged. So lines give at most 14 of the 16 labellings of four points.
#
# `mlcore.dichotomies_of` does this count for up to twelve points of your own.

# %%
for points in ([[0, 0], [1, 0], [0, 1]], [[0, 0], [1, 1], [2, 2]]):
    found = mlcore.dichotomies_of("lines", points)
    print(found, "impossible:", found.impossible)

# %% [markdown]
# **Exercise 1. Four points on one line.** How many dichotomies do lines give on the points $(0, 0)$,
# $(1, 1)$, $(2, 2)$ and $(3, 3)$? Replace `...` with a whole number, and press **Shift+Enter**.

# %%
dichotomies = ...
practice.four_in_a_row.check(dichotomies)

# %% [markdown]
# ## The growth function
#
# The number of dichotomies depends on the layout. The bank does not know where its customers will be, so
# it needs a number that is large enough for every layout. We take the largest count. This is the **growth
# function**:
#
# $$m_{\mathcal{H}}(N) = \max_{\mathbf{x}_1, \dots, \mathbf{x}_N} \lvert \mathcal{H}(\mathbf{x}_1, \dots, \mathbf{x}_N) \rvert \le 2^N .$$
#
# Here $\lvert \cdot \rvert$ is the number of members of a set. For lines, three points give 8 dichotomies
# or fewer, so $m_{\mathcal{H}}(3) = 8$. The growth function depends only on $\mathcal{H}$ and $N$. It
# does not depend on the target function, the distribution of the inputs or the learning algorithm.
# Figures and tables write it as m(N).
#
# **Positive rays.** Three different points divide the number line into four regions: one on the left, two
# between points, and one on the right. Moving the threshold inside a region changes no label. So there is
# one dichotomy for each region. With $N$ points there are $N + 1$ regions:
#
# $$m_{\mathcal{H}}(N) = N + 1 .$$
#
# **Positive intervals** predict $+1$ between two ends, and $-1$ outside: "approve if the age is between
# $a$ and $b$". Take three points and their four regions again. There are two cases.
#
# 1. The ends are in two different regions. Each pair of regions gives a different dichotomy, and there
#    are $\binom{4}{2} = 6$ pairs.
# 2. The ends are in the same region. Then the interval holds no point, and the dichotomy is (× × ×),
#    whichever region it is.
#
# The **binomial coefficient** $\binom{n}{j}$, also written C(n, j), is the number of ways to choose $j$
# things from $n$. It is $n!/(j!(n - j)!)$, or 0 if $j > n$. For pairs it is $n(n - 1)/2$. The table lists
# all 8 labellings, and gives an interval for each of the $6 + 1 = 7$ dichotomies.

# %%
worked.dichotomy_working("positive intervals", [1, 2, 3])

# %% [markdown]
# The same two cases with $N + 1$ regions give
#
# $$m_{\mathcal{H}}(N) = \binom{N + 1}{2} + 1 = \frac{1}{2} N^2 + \frac{1}{2} N + 1 .$$
#
# The next figure shows rays and intervals on points that you can drag. In each small picture, the green
# bar marks where the hypothesis predicts $+1$.

# %%
explore.labellings_on_a_line()

# %% [markdown]
# The distances between the points do not change the count. It falls only when two points are in the same
# place.
#
# **Exercise 2. Ten points.** What is $m_{\mathcal{H}}(10)$ for positive intervals?

# %%
growth = ...
practice.ten_points.check(growth)

# %% [markdown]
# **Exercise 3. Count by computer.** Count the dichotomies that positive intervals give on `x`, an array
# of whole numbers that may have repeats. `inside` should say, for each point, whether it is between
# `left` and `right`. On arrays, `&` means "and". A Python `set` keeps only one copy of each labelling.


# %%
def my_count(x):
    cuts = np.append(x - 0.5, x.max() + 0.5)  # a place in every region
    seen = set()
    for left in cuts:
        for right in cuts:
            inside = (left < ...) & (right > ...)
            seen.add(tuple(inside))
    return ...


practice.write_count.check(my_count)

# %% [markdown]
# **A method for any hypothesis set on the number line.** Read a labelling from left to right, and count
# how many times the label changes. For example, (× ○ ○ ×) has two changes. There are $N - 1$ spaces
# between neighbouring points, so there are $\binom{N-1}{j}$ ways to place $j$ changes. After that, the
# first label decides all the others. So for each $j$, ask which first labels the hypothesis set allows.
# Here are positive intervals on $N = 4$ points.
#
# | Changes $j$ | Ways to place them | First labels allowed | Dichotomies |
# |---|---|---|---|
# | 0 | $\binom{3}{0} = 1$ | ○ or × | 2 |
# | 1 | $\binom{3}{1} = 3$ | ○ or × | 6 |
# | 2 | $\binom{3}{2} = 3$ | only ×, since (○ × ○) needs two intervals | 3 |
# | 3 | $\binom{3}{3} = 1$ | neither | 0 |
#
# The total is 11, which agrees with $\binom{5}{2} + 1$.
#
# **Convex sets** predict $+1$ inside a convex region of the plane. A region is **convex** if, for any two
# of its points, it holds the whole segment between them. A disc and a triangle are convex, and a ring is
# not. Put the $N$ points on a circle, and take any labelling. Join the ○ points in order, to make a
# polygon. The polygon is convex, and every × point is outside it. So these points are shattered:
#
# $$m_{\mathcal{H}}(N) = 2^N .$$
#
# The figure shows the polygons for five points. Drag one point to the centre. The count for that layout
# falls, but the growth function is still $2^5 = 32$, because it uses the layout with the largest count.

# %%
explore.labellings_in_the_plane(H="convex sets", N=5)

# %% [markdown]
# **Lines.** For $N = 1, 2, 3, 4, 5$ the growth function is 2, 4, 8, 14, 22. The formula is
#
# $$m_{\mathcal{H}}(N) = N^2 - N + 2 .$$
#
# <details><summary>Optional: where the formula for lines comes from</summary>
#
# Take a layout with no three points on one line. No other layout gives more, because a small enough
# movement of the points keeps every dichotomy. Take a line that has points on both sides. Turn it
# anticlockwise, and slide it when necessary, without crossing a point. It must stop when it touches one ○
# point and one × point. So each such dichotomy gives an ordered pair of points.
#
# Each ordered pair also gives exactly one dichotomy. The line through the pair divides the other points,
# and the direction of turning decides which side is $+1$. There are $N(N - 1)$ ordered pairs. Adding all
# ○ and all × gives $N^2 - N + 2$.
#
# </details>
#
# Here are the four growth functions in code. `one_of` and `whole` only check the arguments.

# %%
show_source(mlcore.growth_function)

# %% [markdown]
# ## Break points
#
# For most hypothesis sets, nobody knows a formula for the growth function. We will need only one fact
# about it. If **no** layout of $k$ points is shattered, so that $m_{\mathcal{H}}(k) < 2^k$, then $k$ is a
# **break point** of $\mathcal{H}$.
#
# For lines, $m_{\mathcal{H}}(3) = 8 = 2^3$, so 3 is not a break point. But
# $m_{\mathcal{H}}(4) = 14 < 16$, so 4 is a break point. Then 5 is a break point too: if five points were
# shattered, any four of them would be shattered. In the same way, every number above a break point is a
# break point. So we usually give the smallest one.
#
# In the table, compare each row with the last row, and find the first number that is smaller.

# %%
worked.growth_table(6)

# %% [markdown]
# The two kinds of claim need different proofs.
#
# - To show that $k$ is **not** a break point, find **one** layout of $k$ points that is shattered.
# - To show that $k$ **is** a break point, show that **every** layout of $k$ points has an impossible
#   labelling.
#
# **Exercise 4. Explain why.** A student says: "Lines cannot shatter three points that are on one line. So
# 3 is a break point for lines." Why is this wrong? Write two or three sentences between the quotation
# marks. Then compare them with the model answer.

# %%
practice.why_one_layout_is_not_enough.check("""
...
""")

# %% [markdown]
# ## Why a break point matters
#
# Suppose that we could replace $M$ by the number of groups, $m_{\mathcal{H}}(N)$. The bound would be
#
# $$2 m_{\mathcal{H}}(N) e^{-2 \varepsilon^2 N} .$$
#
# For the bank's lines and 1,000 customers, $m_{\mathcal{H}}(1000) = 999002$. That is about a million, so
# the result would be about 0.004, as in the first table.
#
# As $N$ increases, $m_{\mathcal{H}}(N)$ rises and $e^{-2 \varepsilon^2 N}$ falls. The left panel below
# shows the growth function. The right panel shows the whole product. Choose each of the four hypothesis
# sets.

# %%
explore.growth_curves()

# %% [markdown]
# The product falls towards zero for the three sets that have a break point. Their growth functions are
# polynomials in $N$, and a polynomial times $e^{-2 \varepsilon^2 N}$ always tends to zero. A smaller
# $\varepsilon$ only means that a larger $N$ is needed.
#
# For convex sets, one more point multiplies $m_{\mathcal{H}}(N)$ by 2. At $\varepsilon = 0.1$, it
# multiplies the exponential by only $e^{-0.02} = 0.98$. So the product keeps rising, and we get no
# guarantee.
#
# The three break points also suggest a pattern.
#
# | Hypothesis set | Smallest break point $k$ | Highest power of $N$ in $m_{\mathcal{H}}(N)$ |
# |---|---|---|
# | positive rays | 2 | 1 |
# | positive intervals | 3 | 2 |
# | lines | 4 | 2 |
#
# The power is never above $k - 1$. Books write this as $m_{\mathcal{H}}(N) = O(N^{k-1})$, which means
# that $m_{\mathcal{H}}(N)$ is at most a constant times $N^{k-1}$.
#
# Two things are not yet proved: this pattern, and that we may replace $M$ by the growth function.
# [Lecture 6](06_theory_of_generalization.ipynb) proves both, but the bound gets different constants.
# [Lecture 29](29_your_own_hypothesis_set.ipynb) finds the growth functions of more hypothesis sets.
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
drills.growth_drill()

# %%
drills.break_point_drill(5)

# %% [markdown]
# ## Recap
#
# - Similar hypotheses have nearly the same bad data sets, so the union bound over all hypotheses is far
#   too large.
# - We count dichotomies instead. The growth function $m_{\mathcal{H}}(N)$ is the largest count on any $N$
#   points.
# - $k$ is a break point if no $k$ points are shattered. With no break point, $m_{\mathcal{H}}(N) = 2^N$.
# - The smallest break points of positive rays, positive intervals and lines are 2, 3 and 4.
#
# **Common mistakes**
#
# - Counting on one layout and calling the result $m_{\mathcal{H}}(N)$. Use the layout with the largest
#   count.
# - Saying that $k$ is a break point because one layout is not shattered.
# - Saying that lines have $m_{\mathcal{H}}(N) < 2^N$ for every $N$. That starts at $N = 4$.
# - Forgetting the interval that holds no point, or counting it once for each region.
# - Using $2 m_{\mathcal{H}}(N) e^{-2 \varepsilon^2 N}$ as a theorem. The proved bound is in lecture 6.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | dichotomy | 二分法（此處不是指求根的 bisection） | The labels that one hypothesis gives to some points |
# | shatter | 打散 | To give some points every possible labelling |
# | growth function | 成長函數 | The largest number of dichotomies on any $N$ points |
# | break point | 突破點 | A number $k$ such that no $k$ points are shattered |
# | convex set | 凸集合 | A region that holds the segment between any two of its points |
#
# **Credits.** The lecture follows lecture 5 of Hsuan-Tien Lin's *Machine Learning Foundations*. The count
# for lines is a case of Cover's theorem.
#
# [← 4. Is learning feasible?](04_feasibility.ipynb) · [Contents](00_start_here.ipynb) · [6. The theory of generalisation →](06_theory_of_generalization.ipynb)
