# %% [markdown]
# # 6. The theory of generalisation
#
# A bank approves a customer whose income is above a threshold. It chooses the threshold that works best
# on its past customers. A model **generalises** if it does about as well on new examples as on its
# training examples. In this lecture you prove that the bank's model generalises when there are enough
# examples. The proof uses only the break point, so it also works for lines and for many other models.
#
# By the end you will be able to:
#
# - work out the bounding function $B(N, k)$, by a table and by a sum;
# - prove that a growth function with a break point is at most a polynomial;
# - state the VC bound, and say where its 4, its $2N$ and its $1/8$ come from.
#
# It builds on [lecture 4](04_feasibility.ipynb) and [lecture 5](05_training_versus_testing.ipynb). The
# lecture has two parts: counting, and then probability. You can take a break between them.

# %%
import mlcore
from widgets import show_source
from widgets.explorers import theory_of_generalization as explore
from widgets.explorers import theory_of_generalization_proof as proof
from widgets.practice import theory_of_generalization as practice
from widgets.practice.drills import theory_of_generalization as drills
from widgets.worked import theory_of_generalization as worked

# %% [markdown]
# ## What a break point forbids
#
# Recall four terms from lecture 5. We draw $+1$ as ○ and $-1$ as ×.
#
# - A **dichotomy** is the list of labels that one hypothesis gives to some points.
# - The **growth function** $m_{\mathcal{H}}(N)$ is the largest number of dichotomies on any $N$ points.
# - Some $k$ points are **shattered** if all $2^k$ patterns of ○ and × appear on them.
# - $k$ is a **break point** if no $k$ points are shattered.
#
# The bank's hypotheses are positive rays. They have break point 2: a ray never approves a lower income
# while it refuses a higher one. Now forget that they are rays, and keep only this fact: **no pair of
# points shows all four patterns** (× ×), (× ○), (○ ×) and (○ ○). How many dichotomies can there be?
#
# On two points there can be 3. In the next figure you build a list for four points. Each column is one
# labelling. Click a column to add it to your list, or to remove it.

# %%
explore.add_dichotomies(predict="longest-list")

# %% [markdown]
# Now choose three points in the figure, and make the longest list that you can.
#
# To check such a list by hand, hide one point at a time, and read the patterns on the other two. For example,
# take (× × ×), (× × ○), (× ○ ×) and (× ○ ○), and hide the first point. Points 2 and 3 show (× ×), (× ○),
# (○ ×) and (○ ○). They are shattered, so this list is not allowed.
#
# **Exercise 1. Find the pair.** Five dichotomies on three points are (× × ×), (× × ○), (○ × ×), (○ × ○)
# and (○ ○ ○). Two of the points are shattered. Which two, counting from 1?

# %%
pair = [..., ...]
practice.find_the_pair.check(pair)

# %% [markdown]
# Here is one list for three points that cannot be made longer. The table tries to add each of the other labellings.

# %%
worked.fifth_row_working()

# %% [markdown]
# The rule applies to *every* pair, and more points have many more pairs. A larger break point forbids less.
# Choose four points and break point 3 in the figure. The list can now hold 11 of the 16 labellings, but some
# lists cannot be continued after 10.
#
# ## The bounding function
#
# The **bounding function** $B(N, k)$ is the length of the longest list of dichotomies on $N$ points that
# shatters no $k$ of the points. You have found that $B(3, 2) = 4$. The dichotomies of any hypothesis set
# with break point $k$ are such a list. So $B$ is an **upper bound** on the growth function:
#
# $$m_{\mathcal{H}}(N) \le B(N, k) .$$
#
# If we can find $B$, we have a bound for every hypothesis set at once. Some values are easy.
#
# - $B(N, 1) = 1$. Two different dichotomies would disagree at some point. That point would show both
#   labels, so it would be shattered.
# - $B(N, k) = 2^N$ when $N < k$. There are fewer than $k$ points, so nothing is forbidden. For example,
#   $B(1, 2) = 2$.
# - $B(k, k) = 2^k - 1$. It is enough to leave out one labelling. For example, $B(2, 2) = 3$.
#
# For the other values, we go from $N$ points to $N - 1$ points.
#
# **The small case: $N = 3$ and $k = 2$.** Take the list above that cannot be made longer, and hide
# the last point. The dichotomies (× × ×) and (× × ○) now look the same. We call them **twins**: they
# differ only at the last point. A dichotomy with no twin is a **single**. Write $\alpha$ for the number
# of pairs of twins, and $\beta$ for the number of singles.

# %%
worked.split_working(N=3, k=2)

# %% [markdown]
# The table has $\alpha + \beta = 3$ rows. The bold row represents two dichotomies, so the length of the
# list is the number of rows plus the number of bold rows: $3 + 1 = 4$. Neither number can be larger.
#
# - There cannot be 4 rows. The first two points would then show all four patterns.
# - There cannot be 2 bold rows. Suppose that (× ×) and (○ ×) were both bold. Point 1 has both labels in
#   them, and each comes with both labels of point 3. So points 1 and 3 would show all four patterns.
#
# **The general case.** Take a longest list for $N \ge 2$ and $k \ge 2$, so that
# $B(N, k) = 2\alpha + \beta$. Follow the three steps on this table, which has $N = 4$ and $k = 3$.

# %%
worked.split_working(N=4, k=3)

# %% [markdown]
# **Step 1. Count all the rows.** The first column holds $\alpha + \beta$ different dichotomies on $N - 1$
# points. They shatter no $k$ points, because the whole list shatters no $k$ points. So, by the definition
# of $B$,
#
# $$\alpha + \beta \le B(N - 1, k) .$$
#
# In the table there are 7 rows, and $B(3, 3) = 7$.
#
# **Step 2. Count the bold rows.** Suppose that the $\alpha$ bold rows shattered $k - 1$ of the first
# $N - 1$ points. Each bold row comes with both labels of the last point. So those $k - 1$ points and the
# last point would show $2^{k-1} \times 2 = 2^k$ patterns. That is forbidden. So the bold rows shatter no
# $k - 1$ points, and
#
# $$\alpha \le B(N - 1, k - 1) .$$
#
# In the table there are 4 bold rows, and $B(3, 2) = 4$.
#
# **Step 3. Add the two inequalities.** The left sides add up to $2\alpha + \beta$, which is $B(N, k)$:
#
# $$B(N, k) \le B(N - 1, k) + B(N - 1, k - 1) .$$
#
# The two sides are in fact always equal: the optional proof below shows this. So $B(4, 3) = 7 + 4 = 11$.
# A formula that gives a value from earlier values is a **recurrence**. We can use it to fill in a table.
#
# 1. Write 1 in every cell of the column $k = 1$.
# 2. Write 2 in the other cells of the row $N = 1$.
# 3. Every other cell is the cell above it, plus the cell above and to the left. We call these two its
#    **parents**.

# %%
worked.table_working(N=6, k=4)

# %% [markdown]
# The code fills in the table in the same way. `whole` only checks the arguments.

# %%
show_source(mlcore.bounding_table)

# %% [markdown]
# **Exercise 2. Write the recurrence.** Complete $B(N, k)$ as a function that calls itself.


# %%
def my_B(N, k):
    if k == 1:
        return ...
    if N == 1:
        return ...
    return ...


practice.write_B.check(my_B)

# %% [markdown]
# The left panel below marks a cell and its two parents. The right panel follows that cell's column up to
# $N = 30$, and compares it with $2^N$. The next section explains the dotted curve.

# %%
explore.bounding_cells(predict="fraction-left")

# %% [markdown]
# ## A polynomial upper bound
#
# Look at the column $k = 3$: it is 2, 4, 7, 11, 16, 22. One list with break point 3 is "all the
# labellings with at most two ○", because no three points ever show (○ ○ ○). On four points it has 1
# labelling with no ○, 4 with one ○ and 6 with two. That is
# $\binom{4}{0} + \binom{4}{1} + \binom{4}{2} = 11$, which is $B(4, 3)$.
#
# The same sum gives every cell. This is **Sauer's lemma**:
#
# $$B(N, k) = \binom{N}{0} + \binom{N}{1} + \dots + \binom{N}{k-1} = \sum_{i=0}^{k-1} \binom{N}{i} .$$
#
# <details><summary>Optional: the proof of Sauer's lemma</summary>
#
# Call the sum $S(N, k)$. We show that $B \ge S$, and then that $B \le S$.
#
# List every labelling that has fewer than $k$ labels ○. There are $S(N, k)$ of them. No $k$ points ever
# show all ○, so no $k$ points are shattered. So $B \ge S$.
#
# For $B \le S$, use induction on $N$. $S$ is 1 when $k = 1$, and 2 when $N = 1$ and $k > 1$, as $B$ is.
# Now assume that $B \le S$ for $N - 1$ points. Step 3 above gives
#
# $$B(N, k) \le \sum_{i=0}^{k-1} \binom{N-1}{i} + \sum_{i=1}^{k-1} \binom{N-1}{i-1} = \sum_{i=0}^{k-1} \binom{N}{i} .$$
#
# The second sum is $S(N - 1, k - 1)$, with its terms numbered from 1. The last step joins the two sums
# term by term, with Pascal's rule $\binom{N-1}{i} + \binom{N-1}{i-1} = \binom{N}{i}$. So $B = S$, and
# step 3 is an equality.
#
# The simpler bound below follows by induction on $k$. For $N \ge 2$, $B(N, 3) = (N^2 + N + 2)/2 \le N^2$.
# Each further column adds one term, so
# $B(N, k + 1) = B(N, k) + \binom{N}{k} \le N^{k-1} + N^k/2 \le N^k$.
#
# </details>
#
# For $k = 3$ the sum is $1 + N + N(N - 1)/2$, a polynomial of degree 2. In general the degree is $k - 1$.
# So there are only two kinds of growth function. With no break point, it is $2^N$ for every $N$. With a
# break point, it is at most a polynomial.
#
# A simpler upper bound is often enough. It is the dotted curve in the figure:
#
# $$m_{\mathcal{H}}(N) \le B(N, k) \le N^{k-1} \qquad \text{for } N \ge 2 \text{ and } k \ge 3 .$$
#
# The conditions matter. The bank's rays have $k = 2$ and $N + 1$ dichotomies, which is more than $N^1$.
# When $k = 2$ or $N = 1$, this workbook uses $N^{k-1} + 1$, which is always large enough. The table
# compares the sum with this simpler bound.

# %%
worked.sum_working([(5, 2), (5, 3), (5, 4), (20, 4)])

# %% [markdown]
# The next cell compares three growth functions with $B$. Rays and intervals reach $B$, and lines stay
# below it. So $B$ is an upper bound, and is not always the growth function itself.

# %%
for H in ["positive rays", "positive intervals", "lines"]:
    N, k = 10, mlcore.break_point(H)
    print(f"{H}: m({N}) = {mlcore.growth_function(H, N)}, B = {mlcore.bounding_function(N, k)}")

# %% [markdown]
# **Exercise 3. The upper bound.** A hypothesis set has break point 4. At most how many dichotomies can it
# give on seven points?

# %%
most = ...
practice.most_dichotomies.check(most)

# %% [markdown]
# ## From counting to a guarantee
#
# This is the second part of the lecture. As in lecture 4, the examples are **i.i.d.** (independent and
# identically distributed): each is drawn independently from the same distribution. We want an upper bound
# on
#
# $$P[\text{bad}] = P\left[ \text{some } h \text{ in } \mathcal{H} \text{ has } \lvert E_{\mathrm{in}}(h) - E_{\mathrm{out}}(h) \rvert > \varepsilon \right] .$$
#
# If no $h$ has a large gap, then $g$ has no large gap, whichever $h$ the algorithm chooses.
#
# **A small case, for the whole proof.** Incomes are uniform between 0 and 1. To keep the arithmetic easy,
# the right label is always $+1$. The ray with threshold $a$ refuses the incomes up to $a$, and these are
# its mistakes. So its $E_{\mathrm{out}}$ is $a$. We take $\varepsilon = 0.6$ and only $N = 4$ customers.
# Their incomes happen to be high: 0.7, 0.75, 0.85 and 0.95.
#
# | Threshold $a$ | Dichotomy | $E_{\mathrm{in}}$ | $E_{\mathrm{out}}$ | Gap above 0.6? |
# |---|---|---|---|---|
# | 0.2 | ○ ○ ○ ○ | 0 | 0.2 | no |
# | 0.65 | ○ ○ ○ ○ | 0 | 0.65 | yes |
#
# The ray at 0.65 makes this sample bad. The table also shows why we cannot simply count dichotomies. The
# two rays have the same dichotomy, and so the same $E_{\mathrm{in}}$. But they have different values of
# $E_{\mathrm{out}}$, so checking one does not check the other. $E_{\mathrm{out}}$ takes infinitely many
# values. The proof removes $E_{\mathrm{out}}$ first, and counts afterwards.
#
# ### Step 1. Replace the out-of-sample error by a second sample
#
# Imagine $N$ more examples from the same distribution. They are the **ghost sample**. Nobody collects
# them: only the proof uses them. Write $E'_{\mathrm{in}}$ for the error on the ghost sample.
#
# **In the small case,** take the ray at 0.65. It is wrong on each ghost customer with probability 0.65.
# So $E'_{\mathrm{in}}$ is likely to be near 0.65, and far from $E_{\mathrm{in}} = 0$. The left panel
# below shows the real sample and one ghost sample. The right panel shows the probability of each value of
# $E'_{\mathrm{in}}$. Press **New sample** a few times, to draw other ghost samples.

# %%
proof.ghost_for_one_ray()

# %% [markdown]
# The two green bars are the values within $\varepsilon/2 = 0.3$ of $E_{\mathrm{out}}$. They are 2 and 3
# mistakes out of 4. By the binomial distribution of lecture 4, their probabilities are
# $6 \times 0.65^2 \times 0.35^2 = 0.311$ and $4 \times 0.65^3 \times 0.35 = 0.384$. The total, $0.695$,
# is more than a half. For both values, $E'_{\mathrm{in}}$ is more than 0.3 from $E_{\mathrm{in}}$.
#
# **In general,** suppose that the real sample is bad for some $h$.
#
# 1. $E_{\mathrm{in}}$ is more than $\varepsilon$ from $E_{\mathrm{out}}$, because the sample is bad for
#    $h$.
# 2. The ghost sample is independent of the real one. So, with probability at least $1/2$,
#    $E'_{\mathrm{in}}$ is within $\varepsilon/2$ of $E_{\mathrm{out}}$. (This needs $N$ to be not too
#    small. The optional note below gives the details.)
# 3. When that happens, $E_{\mathrm{in}}$ and $E'_{\mathrm{in}}$ are more than
#    $\varepsilon - \varepsilon/2 = \varepsilon/2$ apart.
#
# Say that **the samples differ** for $h$ if
# $\lvert E_{\mathrm{in}}(h) - E'_{\mathrm{in}}(h) \rvert > \varepsilon/2$. We have shown that the samples
# differ for some $h$ in at least half of the bad cases. So
# $P[\text{the samples differ for some } h] \ge \frac{1}{2} P[\text{bad}]$. Multiply both sides by 2:
#
# $$P[\text{bad}] \le 2 P[\text{the samples differ for some } h] .$$
#
# The right side does not contain $E_{\mathrm{out}}$.
#
# <details><summary>Optional: why the probability is at least a half</summary>
#
# The real sample decides which $h$ we look at, so for the ghost sample $h$ is fixed. Then
# $E'_{\mathrm{in}}$ has mean $E_{\mathrm{out}}$ and variance
# $E_{\mathrm{out}}(1 - E_{\mathrm{out}})/N \le 1/(4N)$. Chebyshev's inequality says that the probability
# of being more than $t$ from the mean is at most the variance divided by $t^2$. With $t = \varepsilon/2$,
# this is at most $1/(\varepsilon^2 N)$.
#
# That is at most a half when $\varepsilon^2 N \ge 2$. For a smaller $N$ the final bound is above 1, so it
# is true without any proof.
#
# </details>
#
# ### Step 2. Count the dichotomies on both samples
#
# **In the small case,** keep the first ghost sample, whose incomes are 0.1, 0.3, 0.5 and 0.8. There are
# now $2N = 8$ points. Move the threshold in the next figure. The right panel shows both errors for every
# threshold.

# %%
proof.rays_on_both_samples()

# %% [markdown]
# Both errors change only when the threshold passes one of the 8 points. For example, every threshold
# between 0.5 and 0.7 has $E_{\mathrm{in}} = 0$ and $E'_{\mathrm{in}} = 3/4$. So we do not need to check
# infinitely many rays. We check one ray for each of the $m_{\mathcal{H}}(8) = 9$ dichotomies.
#
# **In general,** the dichotomy on the $2N$ examples decides both $E_{\mathrm{in}}$ and
# $E'_{\mathrm{in}}$. Fix these $2N$ examples, but do not yet say which of them are the real sample. There
# are at most $m_{\mathcal{H}}(2N)$ dichotomies on them. So there are at most $m_{\mathcal{H}}(2N)$
# different events "the samples differ for $h$". The union bound adds their probabilities, and each of
# these is at most the largest one:
#
# $$P[\text{the samples differ for some } h] \le m_{\mathcal{H}}(2N) \times \max_h P[\text{the samples differ for this one } h] .$$
#
# ### Step 3. Use Hoeffding's inequality for one hypothesis
#
# The $2N$ examples are fixed, and $h$ is fixed. Only one thing is still random: which $N$ examples are
# the real sample. We call this choice a **split**. All the examples came from the same distribution, so
# every split is equally likely.
#
# **In the small case,** the ray at 0.65 is wrong on 3 of the 8 points, so its error on all of them is
# $3/8$. There are $\binom{8}{4} = 70$ splits. For example, the real sample can take 1 of the 3 mistakes
# and 3 of the 5 other points in $\binom{3}{1} \binom{5}{3} = 30$ ways.

# %%
worked.splits_working(N=4, wrong=3)

# %% [markdown]
# The samples differ by more than $\varepsilon/2 = 0.3$ in the first and last rows. So the probability is
# $(5 + 5)/70 = 0.143$. Use the *split* slider below to see the splits one at a time. The right panel
# counts them.

# %%
proof.every_split()

# %% [markdown]
# The error on all 8 points is $3/8$ in every split, and it is always halfway between $E_{\mathrm{in}}$
# and $E'_{\mathrm{in}}$. So the last column of the table is half of the column before it. The samples
# differ by more than 0.3 exactly when $E_{\mathrm{in}}$ is more than 0.15 from $3/8$.
#
# **In general,** the samples differ by more than $\varepsilon/2$ exactly when $E_{\mathrm{in}}$ is more
# than $\varepsilon/4$ from the error on all $2N$ examples. This is the bin of lecture 4: the bin holds
# $2N$ examples, and we draw $N$ of them. We draw without replacement (no example is drawn twice), and
# Hoeffding's inequality is also true for that. Use it with $\varepsilon/4$ in place of $\varepsilon$:
#
# $$P[\text{the samples differ for this one } h] \le 2 e^{-2 (\varepsilon/4)^2 N} = 2 e^{-\varepsilon^2 N/8} .$$
#
# ## The VC bound
#
# Put step 3 into step 2, and step 2 into step 1:
#
# $$P[\text{bad}] \le 2 \times m_{\mathcal{H}}(2N) \times 2 e^{-\varepsilon^2 N/8} .$$
#
# The right side is the same whichever $2N$ examples we fixed, so it also holds when they are random. This
# is the **Vapnik–Chervonenkis (VC) bound**:
#
# $$P\left[ \text{some } h \text{ has } \lvert E_{\mathrm{in}}(h) - E_{\mathrm{out}}(h) \rvert > \varepsilon \right] \le 4 m_{\mathcal{H}}(2N) e^{-\varepsilon^2 N/8} .$$
#
# | Constant | Where it comes from |
# |---|---|
# | $4$ | The 2 of step 1, times the 2 in Hoeffding's inequality |
# | $2N$ | Step 2 counts dichotomies on the real sample and the ghost sample together |
# | $1/8$ | Steps 1 and 3 each halve $\varepsilon$, and $2 \times (1/4)^2 = 1/8$ |
#
# In the small case the bound is $4 \times 9 \times e^{-0.18} = 30$. That is above 1, so four customers
# give no guarantee. Here is the bound for the bank's rays with more customers, and with
# $\varepsilon = 0.1$.
#
# | $N$ | $4 m_{\mathcal{H}}(2N) = 4(2N + 1)$ | $e^{-\varepsilon^2 N/8}$ | The bound |
# |---|---|---|---|
# | 1,000 | 8,004 | 0.287 | 2,293 |
# | 10,000 | 80,004 | $3.73 \times 10^{-6}$ | 0.298 |
# | 20,000 | 160,004 | $1.39 \times 10^{-11}$ | 0.0000022 |
#
# With 20,000 customers, the bank can be almost certain that $E_{\mathrm{out}}(g)$ is within 0.1 of
# $E_{\mathrm{in}}(g)$.
#
# The same happens for any set with a break point. By the first part of the lecture, $m_{\mathcal{H}}(2N)$
# is at most a polynomial in $N$. A polynomial times $e^{-\varepsilon^2 N/8}$ tends to zero. So **with a
# break point and enough i.i.d. examples, $E_{\mathrm{out}}(g)$ is probably close to
# $E_{\mathrm{in}}(g)$**. If $E_{\mathrm{in}}(g)$ is also small, the model has learned.
# [Lecture 7](07_vc_dimension.ipynb) works out how many examples are enough, and
# [lecture 29](29_your_own_hypothesis_set.ipynb) compares the VC bound with other bounds.
#
# **Exercise 4. Use the VC bound.** The bank changes to positive intervals, so
# $m_{\mathcal{H}}(N) = N(N + 1)/2 + 1$. It has $N = 4000$ customers. What is the VC bound for
# $\varepsilon = 0.2$? Give three decimal places.

# %%
probability = ...
practice.bound_for_intervals.check(probability)

# %% [markdown]
# **Exercise 5. Explain why.** The VC bound contains $m_{\mathcal{H}}(2N)$, and not $m_{\mathcal{H}}(N)$.
# Why is it not enough to count the dichotomies on the $N$ training examples? Write two or three sentences
# between the quotation marks. Then compare them with the model answer.

# %%
practice.why_two_samples.check("""
...
""")

# %% [markdown]
# ## Optional: how much each step adds to the bound
#
# Each step of the proof replaces a probability by something larger. The next figure measures this for the
# bank's rays. The left panel shows the errors of every ray, as in step 2. The right panel shows the true
# $P[\text{bad}]$ for each $\varepsilon$, and the bound after each step. Move *proof step* to 0, and then
# forward.

# %%
explore.ghost_sample()

# %% [markdown]
# Read along the horizontal line at probability 0.1. It crosses each curve at the smallest $\varepsilon$
# that the curve can guarantee. Step 1 multiplies this $\varepsilon$ by about 3. Steps 2 and 3 each
# multiply it by about 1.5. So the VC bound is true, but it is much larger than the true probability. A
# larger $N$ moves every curve to the left, towards a gap of zero.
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
drills.bounding_drill()

# %% [markdown]
# ## Recap
#
# - With break point $k$, the growth function is at most $B(N, k)$, which is a polynomial of degree
#   $k - 1$.
# - $B(N, k) = B(N - 1, k) + B(N - 1, k - 1) = \sum_{i=0}^{k-1} \binom{N}{i}$.
# - The proof of the VC bound replaces $E_{\mathrm{out}}$ by a ghost sample, counts the dichotomies on
#   $2N$ points, and uses Hoeffding's inequality.
# - The VC bound is $4 m_{\mathcal{H}}(2N) e^{-\varepsilon^2 N/8}$. With a break point, it tends to zero
#   as $N$ increases.
#
# **Common mistakes**
#
# - Running the sum up to $i = k$, or starting it at $i = 1$. It has $k$ terms, from 0 to $k - 1$.
# - Treating $B(N, k)$ as the growth function. It is an upper bound for all sets with that break point.
# - Using $B(N, k) \le N^{k-1}$ at $k = 2$ or $N = 1$. Add 1 there.
# - Writing $m_{\mathcal{H}}(N)$ in the VC bound. With the ghost sample it is $m_{\mathcal{H}}(2N)$.
# - Concluding that $E_{\mathrm{out}}$ is small. The bound says only that it is probably near
#   $E_{\mathrm{in}}$.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | generalisation | 泛化 | Doing about as well on new examples as on the training examples |
# | bounding function | 上限函數 | The largest number of dichotomies that a break point allows |
# | recurrence | 遞迴關係式 | A formula that gives a value from earlier values |
# | ghost sample | 幽靈樣本 | An imagined second sample, whose error replaces $E_{\mathrm{out}}$ in the proof |
# | VC bound | VC 上界 | An upper bound on the probability that some hypothesis has a large gap |
#
# **Credits.** The lecture follows lecture 6 of Hsuan-Tien Lin's *Machine Learning Foundations*. The lemma
# was found by Sauer, by Shelah, and by Vapnik and Chervonenkis, who also proved the bound.
#
# [← 5. Training versus testing](05_training_versus_testing.ipynb) · [Contents](00_start_here.ipynb) · [7. The VC dimension →](07_vc_dimension.ipynb)
