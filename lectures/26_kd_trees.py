# %% [markdown]
# # 26. k-d trees: the nearest, without measuring all
#
# A map holds a million cafés, and your phone names the nearest at once. How can it be
# *certain*, without measuring a million distances?
#
# By the end you will be able to:
#
# - build a k-d tree by hand, in both of its usual designs;
# - search it for the nearest $k$ points, and justify every branch that you skip;
# - say when the tree saves nearly all the work, and when it saves none.
#
# It builds on [lecture 23](23_nearest_neighbors.ipynb). Distances here are Euclidean.

# %%
import math

import mlcore
from widgets import own_table, show_source
from widgets.explorers import kd_trees as explore
from widgets.explorers import kd_trees_cost as cost
from widgets.practice import kd_trees as practice
from widgets.practice.drills import kd_trees as drills
from widgets.worked import kd_trees as worked

# %% [markdown]
# ## The price of being lazy
#
# The perceptron and the decision tree are **eager** learners: they work hard once, and can then
# throw the data away. Nearest neighbours is a **lazy** learner. It stores the rows and does nothing
# until a **query** $\mathbf{q}$ arrives. Then the plain
# method, **brute force**, measures all $N$ distances, each over $d$ columns.
#
# A word is quick to find in a dictionary, which is sorted. Try the same
# with the numbers 1, 4, 6, 9, 13, 15, 19. Put the middle one, 9, at the **root**. The smaller
# numbers form its left branch and the larger its right, each arranged in the same way. This is a
# **binary search tree**. Each place in it is a **node**, a node's **depth** is its number of steps
# from the root, and a node with no branches is a **leaf**.
#
# A query walks down, turning left or right at each node. Follow 14.5 in your head. Which leaf does
# it reach? Is that its nearest number? In the picture, $r$ is the best distance so far,
# and *pruned* means skipped.

# %%
explore.on_a_line()

# %% [markdown]
# It reaches 13, but 15 is nearer. The leaf is only a first candidate, and the search must look again
# on its way back up. Still, it never measures 1, 4 or 6. The best number is 0.5 away, 9 is already 5.5
# away, and anything beyond 9 is farther still. (It does
# look beyond 15, in case a second 15 ties with the first.)
#
# ## Sorting in two directions
#
# Points in a plane have no single order, so we take the columns in turn. A **k-d tree** is a binary
# search tree that compares one coordinate at each depth. (The name is short for "k-dimensional".
# We keep $d$ for the dimension and $k$ for the number of neighbours.) To build one:
#
# 1. Choose the axis: the first column at the root, the second at depth 1, and so on, round and round.
# 2. Sort the node's $n$ points on that axis. Equal values stay in row order.
# 3. Keep the middle point in the node. If $n$ is even, keep the later of the two middle ones.
# 4. Build the left branch from the points before it, and the right from those after it.
#
# The kept point's coordinate is the node's **threshold** $s$. On axis $j$ it defines the **splitting
# plane** $x_j = s$: with two columns, a vertical line for the first and a horizontal line for the
# second, where "left" then means below. The region that the planes above leave to a node is its **cell**.
#
# Here are lecture 23's twenty athletes, with its query, who was drafted, as row 21. Before each press
# of **Next**,
# point to where
# the line will fall. Will it cross the whole picture?

# %%
explore.building()

# %% [markdown]
# Only the first line does. Each later line stops at the walls of its own cell, so crowded places get
# small cells. Every split at least halves the points, so the depth is
# $\lfloor \log_2 N \rfloor$: 4 for these athletes, and only 19 for a million cafés. In an exam
# you would write it like this.

# %%
athletes = mlcore.datasets.athletes()
worked.build_working(athletes)

# %% [markdown]
# There is a second design, under the *points* menu. Its interior nodes keep only a threshold,
# midway between the two halves (an odd point out goes right). All the points go down to the leaves,
# several to each. Libraries prefer it, because a computer measures a small batch faster than it
# walks a tree. Many also split
# on the column with the widest spread instead of taking turns.
#
# One function builds both. It sorts at each of about $\log_2 N$ depths, a cost that is paid once and
# shared by all later queries. Unlike a [decision tree](18_decision_trees.ipynb), it never sees a label.
# In the code, `rows` holds the positions of the points in this part of the tree.

# %%
show_source(mlcore.neighbors.kd_tree.grow)

# %% [markdown]
# ## Ruling out a whole branch
#
# Let $r$ be the distance from $\mathbf{q}$ to the best point so far, with $r = \infty$ at the start.
# Any better point must lie in the **ball** of radius $r$ around $\mathbf{q}$.
#
# Now take a node that splits at $x_j = s$. Call the query's side *near*, and the other side *far*.
# For any point $\mathbf{x}$ on the far side, $s$ lies between $q_j$ and $x_j$. Dropping all but one
# term of a sum of squares cannot make it larger, so
#
# $$\lVert \mathbf{x} - \mathbf{q} \rVert = \sqrt{\sum_{i=1}^{d} (x_i - q_i)^2} \ge \lvert x_j - q_j \rvert \ge \lvert s - q_j \rvert .$$
#
# The right-hand end is the query's distance to the plane. One subtraction gives it, for
# every far point at once. So we may skip, or **prune**, the whole far side whenever
#
# $$\lvert q_j - s \rvert > r .$$
#
# The ball then misses the plane. The search does three things at each node.
#
# 1. **Descend.** Search the near side first, since it is the likeliest to make $r$ small. A query
#    equal to the threshold goes left.
# 2. **Measure** the point or points held at the node, and lower $r$ if one is nearer.
# 3. **Prune or cross.** If the plane is farther than $r$, skip the far side. Otherwise search it in
#    the same way.
#
# Returning to a node for steps 2 and 3 is called **backtracking**. A new athlete has speed 6 and
# agility 3.5. Find its first leaf in the tree above. The bold lines lower $r$.

# %%
worked.search_working(athletes, [6, 3.5])

# %% [markdown]
# The first leaf, row 12, is not the answer. The answer, row 21, is not in a leaf at all. Row 21 was
# drafted by a team and row 12 was not, so stopping early would have changed the prediction. The
# crossing at row 21 found nothing better, but had to be tried. Then two
# subtractions ruled out 14 of the 21 athletes.
#
# In the code, `best.rules_out(gap)` is the test $\mathrm{gap} > r$.

# %%
show_source(mlcore.neighbors.kd_tree.kd_search)

# %%
tree = mlcore.KDTree(athletes.X)
found = tree.nearest([6, 3.5], k=1)
print("rows:", [athletes.ids[n] for n in found.indices], "drafted:", athletes.y[found.indices])
print("tree:       ", found.distances.round(4), "from", found.examined, "distances")
print("brute force:", mlcore.euclidean(athletes.X, [6, 3.5]).min().round(4))

# %% [markdown]
# Now watch the points and the tree together. Pull the *move*
# slider back to replay the search. Then drag the star to (4.25, 2.5), just left of the root's line. Can the
# answer be on the other side of the very first split?

# %%
explore.searching()

# %% [markdown]
# It can. From there the ball pokes over the root's line, and the search crosses and finds row 12. The
# search is
# in the cream cell, and the dashed line is its latest distance. Each grey
# cell was pruned by the inequality written in it (where there is room): the distance to its plane
# against $r$ at that moment. The ball never grows, so no pruned cell ever needs a second look.
#
# **More neighbours.** To find $k$ neighbours, keep the best $k$ so far, and let $r$ be the distance to
# the *worst* of them. Until $k$ points have been measured $r$ is infinite, and nothing is pruned.
# Raise $k$: the ball swells and the grey shrinks.
#
# **A tighter test.** The far points seldom touch the plane. Their **bounding box** is the smallest
# box that holds them, running from $a_i$ to $b_i$ on axis $i$. Its nearest point $\mathbf{c}$ is
# found by moving each coordinate of the query just into range:
#
# $$c_i = \min(\max(q_i, a_i), b_i), \qquad \text{prune if } \lVert \mathbf{c} - \mathbf{q} \rVert > r .$$
#
# The box lies beyond the plane, so this prunes whatever the plane test does, and sometimes more. It
# takes $d$ subtractions instead of one. Set *prune by* to box, or change the settings below, where
# the search measures every point of each leaf that it reaches.

# %%
worked.search_working(athletes, [6, 3.5], k=2, leaf_size=3, bound="box")

# %% [markdown]
# Whatever the design or the test, the neighbours are those that brute force finds. The tree changes
# the time and never the hypothesis, so it cannot overfit or cure overfitting. Complexity
# is still set by $k$, chosen by [validation](15_validation.ipynb).
#
# ## How much work is saved?
#
# One path down has about $\log_2 N$ nodes. With more points the cells are smaller, but so is the
# ball, and it overlaps about as many cells as before. Each notch of the slider multiplies $N$ by
# about four. Guess what that does to the count. Then press **Centre of the ring**.

# %%
cost.many_points()

# %% [markdown]
# In the square, the count stays within a small multiple of one path, even among
# thousands. But that is no guarantee. At the centre of the ring every point is
# equally far away. Every plane cuts the ball, and all $N$ points are measured.
#
# In many dimensions, ordinary data behave much like the ring. Spread $N$
# points evenly in a cube of side 1. A ball of radius $r$ has volume $V_d r^d$, where $V_1 = 2$,
# $V_2 = \pi$, and so on. It holds about one point when its volume is $1/N$, so the nearest point is
# at about
#
# $$r = \left( \frac{1}{N V_d} \right)^{1/d} .$$
#
# For a thousand points, that is 0.018 in the plane and 0.71 in 16 dimensions. The first split on each
# axis is near the middle of the cube, at most about 0.5 from any query, so a ball that large crosses
# them all. Guess the dimension at which the search measures half of the points.

# %%
cost.many_dimensions()

# %% [markdown]
# With a thousand points it happens near $d = 8$, and by $d = 16$ almost everything is measured.
# There the real distances are even larger than the formula says, because much of the ball lies
# outside the cube. This is one form of the **curse of dimensionality**. Splitting every axis just once takes
# $2^d$ cells, so as a rule of thumb the tree pays only when $N$ is much larger than $2^d$.
#
# Now choose *a flat sheet*. The points still have $d$ columns, but these all depend on just two
# hidden quantities. Neighbours stay close, and the tree works again. What matters is how many
# dimensions the data really fill.
#
# ## Exercises
#
# Replace each `...` and run the cell.
#
# **1. The top of a tree.** The points are A (1, 6), B (8, 2), C (4, 9), D (6, 5), E (3, 3), F (9, 7),
# G (2, 8) and H (7, 1). With one point in each node, which are at the root, its left child and its
# right child? Give three letters in quotes.

# %%
top = [..., ..., ...]
practice.top_of_the_tree.check(top)

# %% [markdown]
# **2. Two bounds.** The query is (3, 1), and a node splits at $x_1 = 5$. Its far side holds (6, 9),
# (8, 5) and (11, 7). How far is the query from the plane, and from the bounding box?

# %%
to_plane, to_box = ..., ...
practice.two_bounds.check([to_plane, to_box])

# %% [markdown]
# **3. Write the search.** A node is `(point, axis, left, right)`, and an empty branch is `None`. The
# tuple `seen` holds every distance measured so far, in order. The function returns it, so that the
# checker can see what you pruned.


# %%
def my_search(node, q, seen=()):
    if node is None:
        return seen
    point, axis, left, right = node
    gap = q[axis] - point[axis]
    near, far = ...
    seen = (*my_search(near, q, seen), math.dist(point, q))
    must_cross = ...
    if must_cross:
        seen = my_search(far, q, seen)
    return seen


practice.write_search.check(my_search)

# %% [markdown]
# ## Concept questions

# %%
practice.questions

# %% [markdown]
# ## Drill
#
# A quick sketch of the points helps with both drills.

# %%
drills.build_drill()

# %%
drills.search_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how the table
# was read: check it before you trust the working. After each change, run this cell and the cells below it again.
#
# `target=None` says that there is no label. If your first column names the rows, add `ids=0`. The working
# takes any number of columns, and the query needs a number for each. The pictures take one or two columns,
# and up to 255 rows. Nothing is scaled for you, so bring columns with different units to one range first.

# %%
mine = own_table(
    """
east, north
2, 7
9, 3
5, 5
1, 2
7, 9
4, 1
8, 6
""",
    target=None,
)
worked.build_working(mine)

# %%
worked.search_working(mine, [5.5, 1.5])

# %%
explore.searching(mine)  # query=(5.5, 1.5) places the star; explore.building(mine) also works

# %% [markdown]
# ## Recap
#
# A k-d tree halves the points on each column in turn. A search descends to the query's leaf, then
# backtracks, and prunes each far side that lies beyond the best distance $r$. It is exact. It measures
# a few times $\log_2 N$ points on typical data in few dimensions, and all $N$ at worst.
#
# **Common slips**
#
# - Stopping at the first leaf.
# - Mixing the two designs. If interior nodes hold points, those points must be measured too.
# - Pruning by the distance to the node's *point* instead of to its plane.
# - Comparing a squared distance with a gap that is not squared.
# - Using the best of the $k$ neighbours as $r$. It is the worst of them.
# - Assuming a rule for ties. Kelleher's book sends a query equal to the threshold right, and we send
#   it left. The path may differ, but the nearest distance cannot.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | lazy learning | 惰性學習 | Storing the data, and working only when a query comes |
# | binary search tree | 二元搜尋樹 | Smaller values to the left of each node, larger to the right |
# | k-d tree | k-d 樹 | A binary search tree that compares one column at each depth |
# | splitting plane | 分割超平面 | The boundary between a node's two branches |
# | backtracking | 回溯 | Returning up the tree to check the far sides |
# | pruning | 剪枝 | Here, skipping a branch that cannot hold a nearer point |
# | bounding box | 邊界框 | The smallest box, with sides along the axes, around some points |
# | curse of dimensionality | 維度災難 | In many dimensions, even the nearest point is far away |
#
# **Credits.** The athletes and the query are from chapter 5 of Kelleher, Mac Namee and D'Arcy's
# *Fundamentals of Machine Learning for Predictive Data Analytics*. The tree is Bentley's (1975), and
# the search with several points in a leaf is Friedman, Bentley and Finkel's (1977).
#
# [← 25. Recommenders](25_recommenders.ipynb) · [Contents](00_start_here.ipynb) · [27. Your own data →](27_your_own_data.ipynb)
