# %% [markdown]
# # 6. The theory of generalisation
#
# A break point sounds like a small flaw: a few points, and one labelling that cannot be made. This
# lecture shows that it removes almost every labelling of a large set, and that this is why a model
# can **generalise**. Here that means to do about as well on new inputs as on its training data.
#
# By the end you will be able to:
#
# - work out the bounding function $B(N, k)$, by a table and by a sum;
# - prove that a break point makes the growth function polynomial;
# - state the VC bound, and say where its 4, its $2N$ and its $1/8$ come from.
#
# It builds on [lecture 4](04_feasibility.ipynb) and [lecture 5](05_training_versus_testing.ipynb).

# %%
import mlcore
from widgets import show_source
from widgets.explorers import theory_of_generalization as explore
from widgets.practice import theory_of_generalization as practice
from widgets.practice.drills import theory_of_generalization as drills
from widgets.worked import theory_of_generalization as worked

# %% [markdown]
# ## What a break point forbids
#
# Recall that a dichotomy is a labelling of some points with ○ and ×, and that the growth function
# $m_{\mathcal{H}}(N)$ is the most dichotomies that a hypothesis set gives on $N$ points. Some $k$
# points are shattered if all $2^k$ patterns appear on them, and $k$ is a break point if that never
# happens.
#
# Suppose that all you know about $\mathcal{H}$ is that 2 is a break point. One point can still have
# both labels. Two points can have at most 3 of their 4 labellings. Three points have 8 labellings:
# how many can you keep, if no *pair* may show all four patterns? Seven? Six? Guess, then build a
# list. Each upright strip is one dichotomy.

# %%
explore.add_dichotomies()

# %% [markdown]
# However you choose, you cannot pass four. Here is one full list, and what each other dichotomy would
# do to it.

# %%
worked.fifth_row_working()

# %% [markdown]
# The rule bites once for *every* pair, and a larger set has many pairs. Try four points: only 5 of
# the 16 labellings can stay. With break point 3 the most is 11, though a careless list can get
# stuck sooner.
#
# ## The bounding function
#
# That game needed no lines or intervals, only lists. So define the **bounding function** $B(N, k)$
# as the length of the longest list of dichotomies on $N$ points that shatters no $k$ of them. Any
# hypothesis set with break point $k$ produces such a list, and therefore
#
# $$m_{\mathcal{H}}(N) \le B(N, k) .$$
#
# One calculation will now serve every hypothesis set at once. Some values are easy.
#
# - $B(N, 1) = 1$. Two different dichotomies disagree at some point, and that point is shattered.
# - $B(N, k) = 2^N$ when $N < k$. There are not $k$ points to shatter, so nothing is forbidden.
# - $B(k, k) = 2^k - 1$. Leaving out any one labelling is enough.
#
# For the rest, with $N \ge 2$ and $k \ge 2$, we reduce $N$ points to $N - 1$. Take a longest list
# and cover its last point. Some dichotomies now look the same: they are **twins**, which differ
# only at the covered point. Say that there are $\alpha$ pairs of twins and $\beta$ singles, so that
# $B(N, k) = 2\alpha + \beta$. Here is a longest list for four points and break point 3.

# %%
worked.split_working(N=4, k=3)

# %% [markdown]
# **Look at the whole first column.** It holds $\alpha + \beta$ different dichotomies on $N - 1$
# points. They shatter no $k$ points, because the full list does not. So
#
# $$\alpha + \beta \le B(N - 1, k) .$$
#
# **Now look only at the $\alpha$ bold rows.** Suppose that they shattered $k - 1$ of the first
# $N - 1$ points. Each of their patterns comes with both labels of the last point, so adding that
# point would give $k$ shattered points. That is forbidden, so
#
# $$\alpha \le B(N - 1, k - 1) .$$
#
# Add the two inequalities:
#
# $$B(N, k) \le B(N - 1, k) + B(N - 1, k - 1) .$$
#
# In the example, $7 + 4 = 11$. We will see shortly that the two sides are always equal. So start with
# ones down the first column and twos along the rest of the first row, and make every other cell the
# sum of two **parents**: the cell above it, and the cell to the left of that.

# %%
worked.table_working(N=6, k=4)

# %% [markdown]
# The code fills the table in the same way. Its first line only checks the arguments.

# %%
show_source(mlcore.bounding_table)

# %% [markdown]
# Move to a cell and check its parents. Then predict: with break point 3, roughly what share of the
# thousand million labellings of 30 points survives? A half? One in a thousand? The dotted curve is
# explained in the next section.

# %%
explore.bounding_cells()

# %% [markdown]
# Fewer than one in a million. Each column follows $2^N$ until $N$ reaches $k$, and then bends away
# for good.
#
# ## A polynomial ceiling
#
# Binomial coefficients obey the same rule of two parents, and that gives a formula, known as
# **Sauer's lemma**:
#
# $$B(N, k) = \sum_{i=0}^{k-1} \binom{N}{i} .$$
#
# <details><summary>Proof, in both directions</summary>
#
# Call the sum $S(N, k)$. It is 1 when $k = 1$, and 2 when $N = 1$ and $k > 1$, just as $B$ is. If
# $B \le S$ holds for $N - 1$ points, then the recurrence and Pascal's rule,
# $\binom{N-1}{i} + \binom{N-1}{i-1} = \binom{N}{i}$, give
#
# $$B(N, k) \le \sum_{i=0}^{k-1} \binom{N-1}{i} + \sum_{i=1}^{k-1} \binom{N-1}{i-1} = \sum_{i=0}^{k-1} \binom{N}{i} .$$
#
# By induction, $B \le S$ everywhere. For the other direction, list every dichotomy that has fewer
# than $k$ circles. There are $S(N, k)$ of them, and no $k$ points ever show all circles, so none
# are shattered. Hence $B \ge S$.
#
# The simpler ceiling below follows by induction on $k$. For $N \ge 2$,
# $B(N, 3) = (N^2 + N + 2)/2 \le N^2$. Each further column adds one term, so
# $B(N, k + 1) = B(N, k) + \binom{N}{k} \le N^{k-1} + N^k/2 \le N^k$.
#
# </details>

# %% [markdown]
# The highest term has degree $k - 1$ in $N$. So a growth function has only two possible fates: it is
# $2^N$ for ever, or it stays below a polynomial. A simpler ceiling is often handy:
#
# $$m_{\mathcal{H}}(N) \le B(N, k) \le N^{k-1} \qquad \text{for } N \ge 2 \text{ and } k \ge 3 .$$
#
# The conditions matter. Positive rays have $k = 2$ and $N + 1$ dichotomies, which is more than $N$.
# And one point has two dichotomies, though every power of 1 is 1. In those two cases, $k = 2$ and
# $N = 1$, this workbook uses $N^{k-1} + 1$, which is always safe.

# %%
worked.sum_working([(5, 2), (5, 3), (5, 4), (20, 4)])

# %% [markdown]
# Rays and intervals reach $B$ exactly. Lines fall below it from four points on, so it really is
# only a ceiling. Its merit is that it needs nothing but the break point.

# %%
for H in ["positive rays", "positive intervals", "lines"]:
    N, k = 10, mlcore.break_point(H)
    print(f"{H}: m({N}) = {mlcore.growth_function(H, N)}, B = {mlcore.bounding_function(N, k)}")

# %% [markdown]
# ## From counting to a guarantee
#
# We hoped to replace the number of hypotheses in lecture 4's bound, and get
# $2 m_{\mathcal{H}}(N) e^{-2 \varepsilon^2 N}$. There is an obstacle. Hypotheses with the same dichotomy
# share their training error $E_{\mathrm{in}}$, but not their error on new inputs, $E_{\mathrm{out}}$.
# That still takes infinitely many values. Three steps get round it, and each changes a constant.
#
# **Step 1: replace $E_{\mathrm{out}}$ by a second sample.** As in lecture 4, the examples are drawn
# independently from one distribution. Imagine drawing $N$ more, a **ghost sample** that nobody has
# to collect, and call the error on it $E'_{\mathrm{in}}$. Suppose that the real sample is more than
# $\varepsilon$ from $E_{\mathrm{out}}$ for some $h$. The ghost knows nothing of that accident, so at
# least half the time it lands within $\varepsilon/2$ of $E_{\mathrm{out}}(h)$. The two samples are
# then more than $\varepsilon/2$ apart. So
#
# $$P\left[ \text{some } h \text{ has } \lvert E_{\mathrm{in}} - E_{\mathrm{out}} \rvert > \varepsilon \right] \le 2 P\left[ \text{some } h \text{ has } \lvert E_{\mathrm{in}} - E'_{\mathrm{in}} \rvert > \varepsilon/2 \right] .$$
#
# <details><summary>Why at least half the time?</summary>
#
# The real sample picks out the $h$, so for the ghost it is a fixed hypothesis. Its ghost error has
# mean $E_{\mathrm{out}}$ and variance $E_{\mathrm{out}}(1 - E_{\mathrm{out}})/N \le 1/(4N)$. By
# Chebyshev's inequality, the chance of straying by more than $\varepsilon/2$ is at most that variance
# divided by $(\varepsilon/2)^2$, so at most $1/(\varepsilon^2 N)$.
#
# This is at most a half when $\varepsilon^2 N \ge 2$, and step 1 needs that condition. The final bound
# does not: for a smaller $N$ it is above 1, and so true anyway.
#
# </details>

# %% [markdown]
# **Step 2: count dichotomies.** The new event depends only on the labels that $h$ gives to $2N$
# points. Fix those points, but leave to chance which half is the real sample. There are at most
# $m_{\mathcal{H}}(2N)$ kinds of hypothesis on them, so the union bound multiplies the chance for a
# single $h$ by that finite number.
#
# **Step 3: use Hoeffding on a small bin.** Take one such $h$. Put the $2N$ points in a bin, and
# draw $N$ of them to be the real sample. The bin's error is midway between the two samples' errors.
# So they are more than $\varepsilon/2$ apart just when the sample is more than $\varepsilon/4$ from the
# bin. Hoeffding's inequality also holds for drawing without replacement, and bounds that chance by
# $2 e^{-2 (\varepsilon/4)^2 N} = 2 e^{-\varepsilon^2 N/8}$.
#
# Multiply the three factors, $2$, $m_{\mathcal{H}}(2N)$ and $2 e^{-\varepsilon^2 N/8}$. The product is
# the same whichever $2N$ points we fixed, so you have the **Vapnik–Chervonenkis (VC) bound**:
#
# $$P\left[ \text{some } h \text{ has } \lvert E_{\mathrm{in}} - E_{\mathrm{out}} \rvert > \varepsilon \right] \le 4 m_{\mathcal{H}}(2N) e^{-\varepsilon^2 N/8} .$$
#
# | Constant | Comes from |
# |---|---|
# | $4$ | A 2 for the ghost, times Hoeffding's own 2 |
# | $2N$ | The real sample and the ghost together |
# | $1/8$ | Halving $\varepsilon$ twice: $2 \times (1/4)^2$ |
#
# Here is the proof at work on positive rays. The inputs are uniform between 0 and 1 and the target
# is always $+1$, so a ray's $E_{\mathrm{out}}$ equals its threshold. Step 0 shows the real chance
# that some ray has a gap above $\varepsilon$, and each step adds the bound that the proof has reached.
# Go back to step 0 and move forward. Which step do you expect to give away most?

# %%
explore.ghost_sample()

# %% [markdown]
# On the left, $E_{\mathrm{out}}$ changes smoothly, but the two staircases change only at the $2N$
# points; choose $N = 30$ to see the stairs. That is what makes counting possible. On the right,
# each curve lies outside the one before. Read along the line at a chance of 0.1. The ghost about
# triples the $\varepsilon$ that we can promise, and each later step multiplies it by roughly one and a
# half. Yet a larger $N$ pulls every curve to the left, towards a gap of zero.
#
# With a break point $k \ge 3$, the bound is at most
#
# $$4 (2N)^{k-1} e^{-\varepsilon^2 N/8},$$
#
# and for $k = 2$ we put $2N + 1$ in place of the power. A polynomial times a falling exponential
# tends to zero. So **a break point and enough independent examples make $E_{\mathrm{out}}$ probably
# close to $E_{\mathrm{in}}$**, for whichever hypothesis the algorithm picks. Lines break at 4, so a
# line with a small $E_{\mathrm{in}}$ on enough examples really has learned. The
# [next lecture](07_vc_dimension.ipynb) asks how many examples are enough.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. Find the pair.** Five dichotomies on three points are (× × ×), (× × ○), (○ × ×), (○ × ○) and
# (○ ○ ○). That is more than $B(3, 2)$, so two points must be shattered. Which two, counting from 1?

# %%
pair = [..., ...]
practice.find_the_pair.check(pair)

# %% [markdown]
# **2. The ceiling.** A hypothesis set has break point 4. At most how many dichotomies can it give on
# seven points?

# %%
most = ...
practice.most_dichotomies.check(most)

# %% [markdown]
# **3. Write the recurrence.** Complete $B(N, k)$ as a function that calls itself.


# %%
def my_B(N, k):
    if k == 1:
        return ...
    if N == 1:
        return ...
    return ...


practice.write_B.check(my_B)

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
drills.bounding_drill()

# %% [markdown]
# ## Recap
#
# A break point $k$ caps the growth function at $B(N, k)$, a polynomial of degree $k - 1$. A ghost
# sample lets that count replace the number of hypotheses, at the price of worse constants. The result
# is the VC bound, which tends to zero as $N$ grows.
#
# **Common slips**
#
# - Running the sum up to $i = k$, or starting it at $i = 1$. It has $k$ terms, from 0 to $k - 1$.
# - Treating $B(N, k)$ as the growth function. It is a ceiling for all sets with that break point.
# - Using $B(N, k) \le N^{k-1}$ at $k = 2$ or $N = 1$. Add 1 there.
# - Writing $m_{\mathcal{H}}(N)$ in the VC bound. The ghost makes it $m_{\mathcal{H}}(2N)$.
# - Concluding that $E_{\mathrm{out}}$ is small. The bound says only that it is near $E_{\mathrm{in}}$.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | generalisation | 泛化 | Doing about as well on new inputs as on the data |
# | bounding function | 上限函數 | The most dichotomies that a break point allows |
# | ghost sample | 幽靈樣本 | An imagined second sample that stands in for $E_{\mathrm{out}}$ |
# | VC bound | VC 上界 | A bound on the chance that any hypothesis has a large gap |
#
# **Credits.** The lecture follows lecture 6 of Hsuan-Tien Lin's *Machine Learning Foundations*. The
# lemma was found by Sauer, by Shelah, and by Vapnik and Chervonenkis, whose bound this is.
#
# [← 5. Training versus testing](05_training_versus_testing.ipynb) · [Contents](00_start_here.ipynb) · [7. The VC dimension →](07_vc_dimension.ipynb)
