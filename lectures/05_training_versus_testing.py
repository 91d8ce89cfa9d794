# %% [markdown]
# # 5. Training versus testing
#
# Testing checks one hypothesis. Training chooses among many, and must pay for the choice. There are
# infinitely many lines, so the price looks infinite. This lecture finds a finite way to count them.
#
# By the end you will be able to:
#
# - explain why the union bound overcharges for similar hypotheses;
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
# ## The trouble with M
#
# Draw four dots on paper. There are sixteen ways to mark each of them ○ or ×. For how many of the
# sixteen can a straight line put the circles on one side and the crosses on the other? Could you do
# better by moving the dots? Keep your guess; we will see why it matters.
#
# Learning has two aims. The error on new inputs, $E_{\mathrm{out}}(g)$, should be close to the
# training error $E_{\mathrm{in}}(g)$, and the training error should be small. For $M$ hypotheses and
# $N$ examples, lecture 4 gave
#
# $$P\left[ \lvert E_{\mathrm{in}}(g) - E_{\mathrm{out}}(g) \rvert > \varepsilon \right] \le 2 M e^{-2 \varepsilon^2 N} .$$
#
# A test has $M = 1$. In training, $M$ pulls both ways. A small $M$ keeps the errors close, but may
# offer nothing that fits. A large $M$ offers a good fit, and a weak guarantee. For perceptrons $M$ is
# infinite, and the guarantee is gone.
#
# But recall where $M$ came from. A data set is *bad* for a hypothesis if its two errors differ by
# more than $\varepsilon$, and we added up the chances of these bad events as though no two could
# happen together. Let us check that on the simplest infinite set. A **positive ray** says $+1$ to
# the right of a threshold $a$, and $-1$ elsewhere. Below, inputs are uniform between 0 and 1 and
# the target is always $+1$. So a ray's $E_{\mathrm{out}}$ is $a$, and its $E_{\mathrm{in}}$ is the
# share of the examples to the left of $a$. Spread $M$ thresholds evenly. Will the chance that the
# data are bad for some ray grow in proportion to $M$?

# %%
explore.overlapping_rays()

# %% [markdown]
# It levels off, while the sum grows without limit. The left panel shows why. Neighbouring rays
# disagree on very few inputs, so they have nearly the same $E_{\mathrm{in}}$ and nearly the same
# $E_{\mathrm{out}}$. A data set that misleads one misleads its neighbours, and the union bound charges
# for that one accident many times. **The bad events overlap.** We should count *kinds* of
# hypothesis, and hope for a bound in which an effective number of kinds replaces $M$.
#
# ## Count labellings, not hypotheses
#
# Seen from the data, two hypotheses are alike if they give every point the same label. The list
#
# $$\left( h(\mathbf{x}_1), h(\mathbf{x}_2), \dots, h(\mathbf{x}_N) \right)$$
#
# is called a **dichotomy**: a way to cut the points into ○ for $+1$ and × for $-1$. Write
# $\mathcal{H}(\mathbf{x}_1, \dots, \mathbf{x}_N)$ for the set of dichotomies that the hypotheses in
# $\mathcal{H}$ can give. However large $\mathcal{H}$ is, this set has at most $2^N$ members. If it has
# all of them, we say that $\mathcal{H}$ **shatters** the points.
#
# For one point there are two kinds of line, and for two points there are four. The explorer searches
# for a line for every labelling. Can you place three points so that some labelling is impossible?
# Can you place four so that none is?

# %%
explore.labellings_in_the_plane()

# %% [markdown]
# A triangle allows all 8 labellings. Three points in a row allow only 6, because the middle one
# cannot differ from both ends. Four points never allow more than 14 of the 16. If one lies in the
# triangle of the other three, even on its edge, it cannot differ from all of them. Otherwise the
# points are the corners of a quadrilateral whose diagonals cross. One diagonal cannot be ○ ○ while
# the other is × ×, since the crossing would lie on both sides of the line. Either way at least two
# labellings are lost.
#
# You can count for any points of your own, up to twelve.

# %%
for points in ([[0, 0], [1, 0], [0, 1]], [[0, 0], [1, 1], [2, 2]]):
    found = mlcore.dichotomies_of("lines", points)
    print(found, "impossible:", found.impossible)

# %% [markdown]
# ## The growth function
#
# The count depends on where the points are, and a guarantee must hold wherever they fall. So we take
# the layout that gives the **most**. The **growth function** is
#
# $$m_{\mathcal{H}}(N) = \max_{\mathbf{x}_1, \dots, \mathbf{x}_N} \lvert \mathcal{H}(\mathbf{x}_1, \dots, \mathbf{x}_N) \rvert \le 2^N .$$
#
# For lines, $m_{\mathcal{H}}(3) = 8$. The row of three, with its 6, has no say. Notice also what the
# definition leaves out: the target, the distribution of the inputs and the learning algorithm.
#
# **Positive rays.** $N$ different points cut the number line into $N + 1$ regions. Moving the
# threshold within a region changes no label, and moving it past a point changes one. So
#
# $$m_{\mathcal{H}}(N) = N + 1 .$$
#
# **Positive intervals** say $+1$ between two ends and $-1$ outside. Put the ends in two different
# regions and you get a run of circles, a different run for each pair. Put them in the same region,
# whichever it is, and you get all crosses. So
#
# $$m_{\mathcal{H}}(N) = \binom{N + 1}{2} + 1 = \frac{1}{2} N^2 + \frac{1}{2} N + 1 .$$
#
# For three points that is $6 + 1 = 7$. Name the missing labelling before you read the table.

# %%
worked.dichotomy_working("positive intervals", [1, 2, 3])

# %% [markdown]
# In the plane the layout mattered. Can dragging change the count here? The green bar marks where
# the hypothesis says $+1$.

# %%
explore.labellings_on_a_line()

# %% [markdown]
# Only by putting two points in the same place, which lowers it. Otherwise the spacing is irrelevant.
#
# The same holds for other sets of rays and intervals, and there is one method for them all. A
# labelling is fixed by its first label and by the gaps at which the label changes. There are
# $\binom{N-1}{j}$ ways to choose $j$ gaps, so ask, for each $j$, how many of the two first labels
# are allowed. Intervals allow both with no change, both with one change, and only × with two:
# $2 + 2(N - 1) + \binom{N-1}{2}$, the same count as before.
#
# **Convex sets** say $+1$ inside a region of the plane that has no dents or holes: it holds the
# whole segment between any two of its points. Put the $N$ points on a circle. For any labelling,
# join up the ○ points. The polygon is convex, and every × point lies outside it. So these points
# are shattered, and
#
# $$m_{\mathcal{H}}(N) = 2^N .$$
#
# Go back to the plane, choose convex sets and five points, and drag one into the middle. The count
# drops, and the growth function does not. A large random scatter would hardly ever show its full value.
#
# **Lines** are harder. The counts start 2, 4, 8, 14, 22, and the formula is $N^2 - N + 2$.
#
# <details><summary>Counting the lines</summary>
#
# Take points with no three in a row. This is the best layout, because a small enough nudge to the
# points loses no dichotomy. Given a line with points on both sides, turn it anticlockwise, sliding
# it as needed, until it is jammed against one ○ point and one × point. That gives an ordered pair
# of points. Any ordered pair gives back exactly one dichotomy, since the line through them settles
# every other label, and the direction of the turn settles which side is positive. There are
# $N(N - 1)$ ordered pairs. Adding all ○ and all × makes $N^2 - N + 2$.
#
# </details>
#
# Here are the four growth functions in code. The first two lines only check the arguments.

# %%
show_source(mlcore.growth_function)

# %% [markdown]
# ## Break points
#
# Exact formulas are rare, and luckily we need much less. If no set of $k$ points can be shattered,
# so that $m_{\mathcal{H}}(k) < 2^k$, then $k$ is a **break point**. Every larger number is then a
# break point too, since shattering a set shatters each part of it. The one that matters is the
# smallest. Check it in each row by comparing with the last.

# %%
worked.growth_table(6)

# %% [markdown]
# The two kinds of claim need different evidence. To show that $k$ is *not* a break point, exhibit one
# layout that is shattered. To show that it *is*, argue that every layout fails, as we did for four
# points and a line.
#
# Now suppose that we could simply put $m_{\mathcal{H}}(N)$ in place of $M$. The bound would be
# $2 m_{\mathcal{H}}(N) e^{-2 \varepsilon^2 N}$, a race between a growing factor and a shrinking one. For
# which of the four sets will it fall towards zero?

# %%
explore.growth_curves()

# %% [markdown]
# For the three that have a break point. Their growth functions are polynomials, and an exponential
# beats any polynomial in the end; a smaller $\varepsilon$ only delays it. For convex sets, each new
# point doubles the count, which is more than the exponential takes away at any useful $\varepsilon$
# (below 0.58). A set that can explain any labels earns no guarantee by explaining yours.
#
# Look at the pattern once more. Break point 2 goes with degree 1, and break point 3 with degree 2.
# Lines break at 4, and stay within degree 3: theirs is only 2. It seems that a break point $k$
# forces
#
# $$m_{\mathcal{H}}(N) = O(N^{k-1}),$$
#
# that is, growth no faster than a constant times $N^{k-1}$. This is still a guess, and so is the
# swap of $M$ for the growth function. The [next lecture](06_theory_of_generalization.ipynb) proves the
# first, and finds that the second needs different constants.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. Four in a row.** How many dichotomies do lines give on the points $(0, 0)$, $(1, 1)$, $(2, 2)$
# and $(3, 3)$?

# %%
dichotomies = ...
practice.four_in_a_row.check(dichotomies)

# %% [markdown]
# **2. Ten points.** What is $m_{\mathcal{H}}(10)$ for positive intervals?

# %%
growth = ...
practice.ten_points.check(growth)

# %% [markdown]
# **3. Count by computer.** Count the dichotomies that positive intervals give on `x`, an array of
# whole numbers that may hold repeats. `inside` should say which points lie between the two ends.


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
drills.growth_drill()

# %%
drills.break_point_drill(5)

# %% [markdown]
# ## Recap
#
# Similar hypotheses go wrong together, so we count dichotomies instead. The growth function is the
# largest count on any $N$ points. With no break point it is $2^N$. Positive rays, positive intervals
# and lines first break at 2, 3 and 4 points, and they grow like polynomials.
#
# **Common slips**
#
# - Counting on one layout and calling it $m_{\mathcal{H}}(N)$. Take the best layout.
# - Declaring a break point because one layout is not shattered.
# - Saying that lines have $m_{\mathcal{H}}(N) < 2^N$ for every $N$. That starts at $N = 4$.
# - Forgetting the interval that holds no point, or counting it once for each region.
# - Quoting $2 m_{\mathcal{H}}(N) e^{-2 \varepsilon^2 N}$ as a theorem. It is only the idea.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | dichotomy | 二分法 | The labels that one hypothesis gives to some points |
# | shatter | 打散 | To give some points every possible labelling |
# | growth function | 成長函數 | The most dichotomies on any $N$ points |
# | break point | 突破點 | A number of points that can never be shattered |
# | convex set | 凸集合 | A region that holds the segment between any two of its points |
#
# **Credits.** The lecture follows lecture 5 of Hsuan-Tien Lin's *Machine Learning Foundations*. The
# count for lines is a case of Cover's theorem.
#
# [← 4. Is learning feasible?](04_feasibility.ipynb) · [Contents](00_start_here.ipynb) · [6. The theory of generalisation →](06_theory_of_generalization.ipynb)
