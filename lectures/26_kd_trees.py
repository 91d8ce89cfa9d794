# %% [markdown]
# # 26. k-d trees: find the nearest neighbour quickly
#
# In lecture 23 we found the athlete nearest to a query by measuring the distance to every athlete. With a
# million athletes, each query would need a million distances. In this lecture you store the athletes in a
# tree. You then find the nearest athlete by measuring only a few distances, and you prove that no other
# athlete is nearer.
#
# By the end you will be able to:
#
# - build a k-d tree by hand;
# - search it for the $k$ nearest points, and give the reason for every branch that you skip;
# - say when the tree saves work, and when it does not.
#
# It builds on [lecture 23](23_nearest_neighbors.ipynb). All distances in this lecture are Euclidean.

# %%
import math

import mlcore
from widgets import data_table, own_table, show_source
from widgets.explorers import kd_trees as explore
from widgets.explorers import kd_trees_cost as cost
from widgets.practice import kd_trees as practice
from widgets.practice.drills import kd_trees as drills
from widgets.worked import kd_trees as worked

# %% [markdown]
# ## One feature: a binary search tree
#
# The perceptron and the decision tree are **eager** learners: they do most of their work in training.
# Nearest neighbours is a **lazy** learner: it only stores the examples, and does its work when a **query**
# $\mathbf{q}$ arrives. Measuring the distance to all $N$ examples is called **brute force**. To avoid it,
# we sort the examples once, before any query.
#
# Start with one feature. Seven athletes have the scores 1, 4, 6, 9, 13, 15 and 19. Put the middle number,
# 9, at the top of a tree. The smaller numbers go to its left branch, and the larger numbers go to its right
# branch. Arrange each branch in the same way, so 4 and 15 come next. This is a **binary search tree**.
#
# Each place in the tree is a **node**. The top node is the **root**, and a node with no branches is a
# **leaf**. The first node of each branch is a **child** of the node above it. A node's **depth** is its
# number of steps from the root.
#
# Now find the number nearest to the query 14.5. Write $r$ for the smallest distance found so far.
#
# 1. Go down the tree. Since $14.5 > 9$, go right to 15. Since $14.5 \le 15$, go left to the leaf 13. Its
#    distance is 1.5, so $r = 1.5$.
# 2. Go back up to 15. Its distance is 0.5, so $r = 0.5$. The leaf was not the nearest number.
# 3. The right branch of 15 could hold another 15, which would be equally near. So look there. It holds 19,
#    which is further away.
# 4. Go back up to 9. Its distance is 5.5. Every number in its left branch is at least 5.5 away, and
#    $5.5 > r$. So skip that whole branch.
#
# Skipping a branch is called **pruning** it. (The branch stays in the tree for later queries.) The figure
# shows this search. Use the *move* slider to see each step, and then try another query.

# %%
explore.on_a_line()

# %% [markdown]
# The search found 15, and it did not measure 1, 4 or 6.
#
# ## Two features: a k-d tree
#
# Our athletes have two features, speed and agility, so there is no single order to sort them in. A **k-d
# tree** sorts on one feature at each depth, and uses the features in turn. (The name means "k-dimensional
# tree". In this workbook, $d$ is the number of features and $k$ is the number of neighbours.) To build a
# node from $n$ points:
#
# 1. Choose the feature, or **axis**. Use the first feature at depth 0, the second at depth 1, and so on.
#    After the last feature, start again with the first.
# 2. Sort the $n$ points on that axis. Equal values stay in row order.
# 3. Keep the middle point, the **median**, in the node. If $n$ is even, keep the later of the two middle
#    points.
# 4. Build the left branch from the points before it, and the right branch from the points after it.
#
# We use the twenty athletes of lecture 23. We add that lecture's query, $(6.75, 3)$, as row 21, because we
# now know that this athlete was drafted.

# %%
athletes = mlcore.datasets.athletes()
data_table(athletes)

# %% [markdown]
# **Depth 0.** Sort the 21 athletes by speed. The middle one is the 11th, which is row 6, with speed 4.5. So
# the root holds row 6. Ten slower athletes go left, and ten faster athletes go right.
#
# **Depth 1.** Sort the ten faster athletes by agility: rows 12, 21, 18, 20, 15, 16, 19, 13, 14, 17. The two
# middle ones are the 5th and the 6th. We keep the 6th, which is row 16, with agility 6.75. Five athletes go
# to its left branch, and four go to its right branch.
#
# The table shows every split.

# %%
worked.build_working(athletes)

# %% [markdown]
# The kept point's value on the axis is the node's **threshold**, $s$. If the axis is feature $j$, the
# points with $x_j = s$ form the node's **splitting plane**. With two features this plane is a line:
# vertical for speed, and horizontal for agility. For a horizontal line, the left branch is below and the
# right branch is above. The planes divide the space into rectangles, and the rectangle that belongs to a
# node is its **cell**.
#
# The left panel below shows the athletes and the planes, and the right panel shows the tree. Each circle
# holds a row number, and the number above a node is its threshold. Press **Next** to add one split at a time.

# %%
explore.building()

# %% [markdown]
# Only the first line crosses the whole picture. Each later line divides only its own cell. Each branch gets
# at most half of the points, so the depth of the tree is $\log_2 N$, rounded down. This is 4 for the 21
# athletes, and only 19 for a million athletes. Building the tree uses no labels.
#
# **Exercise 1. The top of a tree.** The points are A (1, 6), B (8, 2), C (4, 9), D (6, 5), E (3, 3), F (9,
# 7), G (2, 8) and H (7, 1). Build a k-d tree with one point in each node. Which points are at the root, at
# its left child and at its right child? Give three letters, each in quotation marks, such as `"A"`.

# %%
top = [..., ..., ...]
practice.top_of_the_tree.check(top)

# %% [markdown]
# **A second design.** Many libraries keep all the points in the leaves, with up to `leaf_size` points in
# each leaf. The other nodes hold only a threshold. To split a node, sort its points and divide them into
# two halves. If $n$ is odd, the right half gets the extra point. The threshold is midway between the two
# halves. For example, the values 1, 4, 6, 9, 13 are divided into (1, 4) and (6, 9, 13), with threshold 5.
# The *points* menu in the figure shows this design.
#
# One function builds both designs. `rows` holds the positions of the points in this part of the tree, and
# `sorted_by` sorts them on one axis. `leaf_size` is `None` for the first design. `KDNode` stores one node.

# %%
show_source(mlcore.neighbors.kd_tree.grow)

# %% [markdown]
# ## When can we skip a branch?
#
# A new athlete has speed 6 and agility 3.5, so $\mathbf{q} = (6, 3.5)$. The root splits at speed 4.5, and
# the query is on its right. We call the query's side of a split the **near side**, and the other side the
# **far side**.
#
# Suppose that we have searched the near side, and found row 21 at distance $r = 0.901$. Every athlete on
# the far side has a speed of at most 4.5. So that athlete's speed differs from the query's by at least
# $6 - 4.5 = 1.5$. A difference in agility can only make the distance larger. So every athlete on the far
# side is at least 1.5 away. Since $1.5 > 0.901$, none of these ten athletes can be the nearest.
#
# The same argument works at any node. Let the node split at $x_j = s$, and let $\mathbf{x}$ be any point on
# the far side. Then
#
# $$\lVert \mathbf{x} - \mathbf{q} \rVert = \sqrt{\sum_{i=1}^{d} (x_i - q_i)^2} \ge \lvert x_j - q_j \rvert \ge \lvert s - q_j \rvert .$$
#
# The first $\ge$ holds because we keep only term $j$ of the sum, and the other terms are not negative. The
# second holds because $s$ is between $q_j$ and $x_j$. The last number is the distance from the query to the
# plane. It is a **lower bound** on the distance to every point on the far side. So
#
# $$\text{prune the far side if} \quad \lvert q_j - s \rvert > r .$$
#
# The points within distance $r$ of the query form a **ball**, which is a disc when there are two features.
# The test says: prune if the ball does not reach the plane.
#
# ## The search
#
# Start at the root, with $r = \infty$. At each node, do three steps.
#
# 1. **Descend.** Search the near side first, by these same three steps. If the query equals the threshold,
#    the near side is the left.
# 2. **Measure** the distance to the point or points in this node. If a distance is smaller than $r$, it
#    becomes the new $r$.
# 3. **Prune or cross.** If the distance to the plane is larger than $r$, prune the far side. Otherwise
#    **cross** the plane: search the far side by these same three steps.
#
# So the search first goes down to a leaf. It does steps 2 and 3 on the way back up, which is called
# **backtracking**. An empty branch, such as the right branch of row 15, needs no search and no test. The
# table shows the whole search for $\mathbf{q} = (6, 3.5)$. The bold lines make $r$ smaller.

# %%
worked.search_working(athletes, [6, 3.5])

# %% [markdown]
# The first leaf is row 12, who was not drafted. The nearest athlete is row 21, who was drafted. So stopping
# at the first leaf would give a different prediction. At row 21, the plane is 0.75 away, which is less than
# $r$. So the search had to cross, although it found nothing nearer there. It then pruned 4 athletes at row
# 16, and 10 at the root.
#
# The figure shows the same search. Set the *move* slider to its start, and go through the steps. The
# circle is the ball. The search is in the pale orange cell, and the dashed line is the distance that it is
# testing. Grey cells are pruned, and the larger ones show the test that pruned them. Then drag the star to
# $(4.25, 2.5)$, just left of the root's plane.

# %%
explore.searching()

# %% [markdown]
# From $(4.25, 2.5)$, the ball reaches over the root's plane. The search crosses, and finds the nearest
# athlete, row 12, on the far side. The radius $r$ never grows during a search for one neighbour, so a
# pruned cell never needs to be checked again.
#
# **Exercise 2. Write the search.** A node is `(point, axis, left, right)`, and an empty branch is `None`.
# The tuple `seen` holds every distance measured so far, in order, so $r$ is `min(seen)`. `(*old, new)` makes
# a tuple with one more entry. There are no ties. Fill in two lines: which branch is near and which is far,
# and the test for crossing. The function returns `seen`, so that the checker can see what you pruned.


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
# Here is the search in `mlcore`. `best` holds the nearest points so far, and `best.including` adds a
# measured point to it. `best.rules_out(gap)` is the test $\mathrm{gap} > r$. `minkowski_distance` is the
# Euclidean distance when `p` is 2. Each `yield SearchStep` reports one line of the table, and
# `yield from visit` searches a branch. `far.box` is explained in the next section.

# %%
show_source(mlcore.neighbors.kd_tree.kd_search)

# %%
tree = mlcore.KDTree(athletes.X)
found = tree.nearest([6, 3.5], k=1)
print("rows:", [athletes.ids[n] for n in found.indices], "drafted:", athletes.y[found.indices])
print("tree:       ", found.distances.round(4), "from", found.examined, "distances")
print("brute force:", mlcore.euclidean(athletes.X, [6, 3.5]).min().round(4))

# %% [markdown]
# The tree finds the same distance as brute force. It changes only the time that a query takes. So it cannot
# cause or prevent overfitting, and we still choose $k$ by [validation](15_validation.ipynb).
#
# **Exercise 3. Explain why.** A student changes step 3. He prunes the far side whenever the node's own
# *point* is further from the query than $r$. Why can his search miss the nearest point? Write two or three
# sentences, and then compare them with the model answer.

# %%
practice.why_plane_not_point.check("""
...
""")

# %% [markdown]
# ## More neighbours, and a better lower bound
#
# **More neighbours.** To find $k$ neighbours, keep the $k$ nearest points so far. Let $r$ be the *largest*
# of their distances, because a new point only has to be nearer than that one. For example, with $k = 2$ and
# the distances 0.901 and 1.414, we have $r = 1.414$. Until $k$ points have been measured, $r = \infty$ and
# nothing is pruned. Increase $k$ in the figure above: the ball grows, and fewer cells are pruned.
#
# **A better lower bound.** The **bounding box** of some points is the smallest rectangle, with sides
# parallel to the axes, that contains them. Take the far side of row 16, which holds rows 13, 14, 17 and 19.
# Their speeds go from 5.25 to 8.25, and their agilities go from 8 to 9.5. These two ranges are the box.
#
# To find the point of the box that is nearest to $\mathbf{q} = (6, 3.5)$, look at one feature at a time.
# The speed 6 is inside its range, so keep it. The agility 3.5 is below its range, so replace it by the
# lower end, 8. The nearest point of the box is $\mathbf{c} = (6, 8)$, at distance 4.5. The plane was only
# 3.25 away.
#
# In general, if the box goes from $a_i$ to $b_i$ on axis $i$, then
#
# $$c_i = \min(\max(q_i, a_i), b_i), \qquad \text{and we prune if } \lVert \mathbf{c} - \mathbf{q} \rVert > r .$$
#
# The box is on the far side of the plane, so it is at least as far away as the plane. So this test prunes
# every branch that the plane test prunes, and sometimes more. The table uses the box test, with $k = 2$ and
# the second design. In a leaf, the search measures every point. To see this search in the figure above, press
# **Reset**, set $k$ to 2, choose *box*, and choose *leaves of up to 3*.

# %%
worked.search_working(athletes, [6, 3.5], k=2, leaf_size=3, bound="box")

# %% [markdown]
# **Exercise 4. Two bounds.** The query is (3, 1), and a node splits at $x_1 = 5$. Its far side holds (6,
# 9), (8, 5) and (11, 7). How far is the query from the plane, and how far is it from the bounding box?

# %%
to_plane, to_box = ..., ...
practice.two_bounds.check([to_plane, to_box])

# %% [markdown]
# ## How much work does the tree save?
#
# For the 21 athletes, the search measured 7 distances. The next figure uses more points, placed at random
# in a square. The left panel shows the measured points in orange. The right panel shows how many there are,
# for each $N$. Both of its axes are logarithmic.

# %%
cost.many_points(predict="kd-more-points")

# %% [markdown]
# Drag the star to a few other places. Then press **Centre of the ring**, which puts the points on a circle
# around the query. Every point is now equally far from the query, so every plane cuts the ball. The search
# measures all $N$ points. This is the **worst case**.
#
# Real athletes could have many more than two features. The next figure places points at random in a cube
# with side 1 and $d$ dimensions, one for each feature. The left panel shows the percentage of the points
# that the search measures. The right panel shows the distance to the nearest point.

# %%
cost.many_dimensions(predict="kd-dimensions")

# %% [markdown]
# Compare the two panels. As $d$ grows, the nearest point is further away, so $r$ is larger. But the
# distance to a plane uses only one feature, so it does not grow. The test $\lvert q_j - s \rvert > r$ is
# then true less often. This is one form of the **curse of dimensionality**: with many features, even the
# nearest point is far away.
#
# Splitting once on every axis makes $2^d$ cells. So, as an approximate rule, the tree saves work only when
# $N$ is much larger than $2^d$.
#
# Now choose *a flat sheet*. The points still have $d$ features, but all the features are computed from only
# two numbers. The nearest point stays near, and the tree saves work again. So the tree can still be useful
# with many features, if they are strongly correlated.
#
# <details><summary>Optional: a formula for the distance to the nearest point</summary>
#
# A ball of radius $r$ in $d$ dimensions has volume $V_d r^d$, where $V_d$ is a constant. For example,
# $V_1 = 2$ and $V_2 = \pi$. The cube has volume 1 and holds $N$ points. So a ball holds one point on
# average when $V_d r^d = 1/N$. Solve for $r$:
#
# $$r = \left( \frac{1}{N V_d} \right)^{1/d} .$$
#
# For $N = 1000$, this is 0.018 when $d = 2$, and 0.71 when $d = 16$. The first split on each axis is near
# the middle of the cube, so it is at most about 0.5 from any query. A ball of radius 0.71 crosses all these
# planes. For large $d$, the measured distances are even larger than the formula, because much of the ball
# is outside the cube.
#
# </details>
#
# ## Concept questions
#
# Choose an answer, and then read the reason.

# %%
practice.questions

# %% [markdown]
# ## Drill
#
# Work on paper, fill in the steps and press **Check**. **New problem** gives you another one. It helps to
# draw the points first.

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
# - A k-d tree splits the points at the median, and uses the features in turn.
# - A search goes down to a leaf, and then backtracks. It prunes a far side if the plane is further away
#   than $r$.
# - The search is exact: it finds the same distances as brute force.
# - With few features, it usually measures a few times $\log_2 N$ points. In the worst case, or with many
#   features, it measures all $N$.
#
# **Common mistakes**
#
# - Stopping at the first leaf.
# - Forgetting to measure the points in the nodes that are not leaves, in the first design.
# - Pruning by the distance to the node's *point*. Use the distance to its plane.
# - Comparing a squared distance with a distance that is not squared.
# - Using the smallest of the $k$ distances as $r$. Use the largest.
# - Not checking your course's rule for ties. If a query equals the threshold, Kelleher's textbook goes
#   right, and we go left. The nearest distance is the same.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | lazy learning | 惰性學習 | Storing the data, and doing the work when a query arrives |
# | brute force | 暴力搜尋 | Measuring the distance to every example |
# | binary search tree | 二元搜尋樹 | A tree with smaller values to the left of each node, and larger values to the right |
# | k-d tree | k-d 樹 | A binary search tree that compares one feature at each depth |
# | splitting plane | 分割超平面 | The boundary between a node's two branches |
# | backtracking | 回溯 | Going back up the tree to check the far sides |
# | pruning | 剪枝 | Here, skipping a branch that cannot hold a nearer point |
# | bounding box | 邊界框 | The smallest box, with sides parallel to the axes, that contains some points |
# | curse of dimensionality | 維度災難 | With many features, even the nearest point is far away |
#
# **Credits.** The athletes and the query are from chapter 5 of Kelleher, Mac Namee and D'Arcy's
# *Fundamentals of Machine Learning for Predictive Data Analytics*. The tree is Bentley's (1975), and
# the search with several points in a leaf is Friedman, Bentley and Finkel's (1977).
#
# [← 25. Recommenders](25_recommenders.ipynb) · [Contents](00_start_here.ipynb) · [27. Your own data →](27_your_own_data.ipynb)
