# %% [markdown]
# # 31. Pruning trees
#
# A bus company wants to predict which trips will be late. ID3 gives a tree that is right on every past
# trip. But some trips were late, or on time, only for random reasons, and the tree has grown branches to
# fit those trips too. In this lecture you find such branches and remove them. This is called
# **pruning**.
#
# By the end you will be able to:
#
# - stop a tree early, and say what can go wrong;
# - do reduced-error pruning and cost-complexity pruning by hand, and with `mlcore`;
# - say how the algorithms ID3, C4.5 and CART differ.
#
# It extends [lecture 18](18_decision_trees.ipynb) and
# [lecture 19](19_thresholds_and_regression_trees.ipynb), and uses the validation of
# [lecture 15](15_validation.ipynb). [Lecture 22](22_boosted_trees.ipynb) uses the same pruning inside
# boosting.

# %%
import mlcore
from mlcore.trees.pruning import prune
from widgets import data_table, own_table, show_source
from widgets.explorers import pruning_trees as explore
from widgets.practice import pruning_trees as practice
from widgets.practice.drills import pruning_trees as drills
from widgets.tree_plots import tree_picture
from widgets.worked import pruning_trees as worked

# %% [markdown]
# ## A tree that fits too well
#
# Here are sixteen trips. The features are the weather, the time of day (*peak* means the busy hours) and
# the route. Below the table is the tree that ID3 grows from them. We call it the **full tree**.

# %%
training = worked.training_trips()
data_table(training)

# %%
full = mlcore.decision_tree(training.X, training.y, names=training.names)
tree_picture(full)

# %% [markdown]
# The full tree has six leaves, and makes no training mistakes. Now look at the *rain* side. Six of the
# seven trips in the rain were late. The tree asks two more questions there, only to separate the one trip
# that was on time. If that trip was on time only for a random reason, the two questions fit noise, and
# the tree **overfits**.
#
# A **subtree** is a node together with everything below it. To **prune** a subtree is to replace it by
# one leaf. The new leaf predicts the majority class of the node's *training* rows.
#
# We name each node by the answers that lead to it. For example, (rain, quiet) is the node for trips in
# the rain at a quiet time. The table lists the training rows of every node.

# %%
worked.nodes_table(full)

# %% [markdown]
# If we prune the rain node, it becomes a leaf that predicts *late*. The tree then has four leaves, and
# makes one training mistake. Pruning can never lower the number of training mistakes. So the training
# error alone cannot tell us what to prune. We look at three methods that can.
#
# ## Method 1: stop early
#
# The simplest method is to stop ID3 before the leaves are pure. This is **early stopping**, or
# **pre-pruning**. There are three common rules.
#
# | Rule | Setting | Result for the buses |
# |---|---|---|
# | Limit the depth | `max_depth=2` | Both questions about the route are lost. There are 3 training mistakes |
# | Require enough rows in each leaf | `min_leaf=2` | The split at (rain, quiet) is not allowed. There is 1 training mistake |
# | Require a minimum gain | 0.25 bits | The best gain at the root is 0.213, so the tree is one leaf. There are 7 training mistakes |
#
# `mlcore` has the first two rules. Here is the second.

# %%
tree_picture(mlcore.decision_tree(training.X, training.y, names=training.names, min_leaf=2))

# %% [markdown]
# Early stopping is fast, but it decides without seeing the splits that would come later. In the last row
# of the table, it rejects a split with gain 0.213. So it never finds the splits below it on the dry side,
# which have gains of 0.379 and 0.971.
#
# **Exercise 1. Explain why.** A table has two yes-or-no features, $a$ and $b$, and one row for each of
# their four combinations. The label is *yes* when exactly one of $a$ and $b$ is *yes*. A tree of depth 2
# is right on all four rows. Why does a rule that requires a minimum gain never find this tree?
# Write two or three sentences between the quotation marks. Then compare them with the model answer.

# %%
practice.why_stopping_early_fails.check("""
...
""")

# %% [markdown]
# The other two methods grow the full tree first, and then remove subtrees. This is **post-pruning**.
#
# ## Method 2: reduced-error pruning
#
# The company has eight more trips, which were not used to grow the tree. They are a **validation set**
# (some books say *pruning set*).

# %%
validation = worked.validation_trips()
data_table(validation)

# %% [markdown]
# Take the node (rain, quiet). Validation rows 7 and 8 reach it. Both are on route B, and both were late.
#
# - **As a subtree,** the node predicts *on time* for route B. So it makes 2 mistakes.
# - **As a leaf,** it would predict *late*, because its training rows are 2 late and 1 on time. So it
#   would make 0 mistakes.
#
# The leaf is better, so we prune. **Reduced-error pruning** makes this comparison at every interior node.
#
# 1. Visit the interior nodes from the leaves up: each node comes after all the nodes below it.
# 2. Find the validation rows that reach the node.
# 3. Count the mistakes that a leaf would make on those rows. The leaf's class comes from the *training*
#    rows.
# 4. Count the mistakes that the subtree makes on those rows. Use the subtree as it is now, after any
#    pruning below.
# 5. If the leaf makes no more mistakes than the subtree, prune. Otherwise keep the subtree.
#
# In a tie we prune, because we prefer the smaller tree. Some courses keep the subtree in a tie, so check
# the rule in an exam.
#
# In the figure, the left side shades the validation rows that reach the present node. The right side marks
# that node in the tree, just before the decision. The numbers in the tree count *training* rows. Work
# out the next decision on paper before you press **Next**.

# %%
explore.pruning_steps()

# %% [markdown]
# At the fourth decision, the rain node's subtree makes 0 mistakes, not 2. This is because (rain, quiet)
# has already been pruned. A leaf also makes 0 mistakes, so the tie rule prunes the rain node too. Here is
# the whole working, as you would write it in an exam.

# %%
worked.reduced_error_working(training, validation)

# %% [markdown]
# Pruning removed the two questions on the rain side, and kept the two on the dry side. The validation
# mistakes fell from 3 to 1.
#
# In `mlcore`, `pruned` returns a new tree and does not change the old tree. It also works for a
# regression tree, where it compares sums of squared errors instead of numbers of mistakes.

# %%
g = full.pruned(validation.X, validation.y)
g

# %% [markdown]
# **Exercise 2. Other validation rows.** Start again from the full tree, and prune it with the five
# validation trips below. How many leaves does the pruned tree have?
#
# | Weather | Time | Route | Arrival |
# |---|---|---|---|
# | dry | peak | A | late |
# | dry | peak | B | late |
# | dry | quiet | A | on time |
# | rain | peak | B | late |
# | rain | quiet | B | on time |

# %%
leaves = ...
practice.other_validation_rows.check(leaves)

# %% [markdown]
# Eight validation rows are too few for reliable decisions. The next figure uses larger sets, with two
# numeric features: 200 training points, 100 validation points and 2,000 test points. Some labels are
# flipped in all three sets. The two panels show the tree before and after reduced-error pruning.

# %%
explore.pruning_noise(predict="pruning-errors")

# %% [markdown]
# Press **New sample** several times. After pruning, the validation error is usually lower than the test
# error. We chose the tree because it does well on the validation points, so their error is an
# **optimistic** estimate. To report the error of a pruned tree, use a separate test set.
#
# ## Method 3: cost-complexity pruning
#
# Reduced-error pruning needs validation rows at every node, and few rows reach the deep nodes.
# **Cost-complexity pruning** uses the training rows instead. It adds a **penalty** $\gamma$ ("gamma") for
# each leaf:
#
# $$\text{cost} = \text{training mistakes} + \gamma \times \text{leaves} .$$
#
# We want the pruned tree with the lowest cost. This is regularisation
# ([lecture 14](14_regularization.ipynb)), with the number of leaves as the measure of complexity.
#
# **An example.** Take $\gamma = 1$. The full tree costs $0 + 1 \times 6 = 6$. With the rain node pruned,
# the tree costs $1 + 1 \times 4 = 5$. The root alone costs $7 + 1 \times 1 = 8$.
#
# We do not need to try every pruned tree. The cost is a sum over the leaves, so we can find the best form
# of each subtree separately. Again we work from the leaves up.
#
# 1. A node's cost **as a leaf** is its number of training mistakes plus $\gamma$.
# 2. Its cost **as a subtree** is the sum of the costs of its children. For each child, use the lower of
#    its two costs. A leaf has only its cost as a leaf.
# 3. If the cost as a leaf is no higher than the cost as a subtree, prune.
#
# For (dry, peak), the training rows are 3 late and 2 on time. As a leaf it makes 2 mistakes, so it costs
# $2 + 1 = 3$. Its two children are pure leaves, and each costs $0 + 1$. So as a subtree it costs 2, and
# we keep it.

# %%
worked.cost_complexity_working(training, gamma=1)

# %% [markdown]
# **Exercise 3. Write the cost.** A node is a pair, `(mistakes, children)`. `mistakes` is the number of
# training mistakes if the node is a leaf. `children` is a list of nodes, which is empty for a leaf. For
# example, the node (dry, peak) is `(2, [(0, []), (0, [])])`. Return the lowest cost that pruning can
# give this node. Your function may call itself on a child.


# %%
def my_cost(node, gamma):
    mistakes, children = node
    as_leaf = ...
    if not children:
        return as_leaf
    as_subtree = ...
    return ...


practice.write_cost.check(my_cost)

# %% [markdown]
# Here is the library's version. `children_first` lists each node after the nodes below it. `loss(node)`
# is the node's error as a leaf, and `yield` reports one decision. `ROUNDING` is a very small number, so
# that rounding errors do not hide a tie. `unseen` is for validation rows with a level that has no branch,
# and we have none.
#
# Reduced-error pruning uses this same function. It sets $\gamma = 0$, and its `loss` counts validation
# mistakes.

# %%
show_source(prune)

# %% [markdown]
# To use it, write the loss. `full.counts(node)` gives the number of training rows in each class, and
# `full.after` carries out the decisions.


# %%
def training_mistakes(node):
    return len(node.rows) - full.counts(node).max()


full.after(prune(full.root, training_mistakes, gamma=1))

# %% [markdown]
# ## Choosing the penalty
#
# For one tree, the cost is a straight line in $\gamma$, and its slope is the number of leaves. The left
# panel of the next figure draws this line for several pruned trees. The right panel shows the tree with
# the lowest cost.

# %%
explore.leaf_penalty(predict="pruning-sizes")

# %% [markdown]
# We can compute the values of $\gamma$ at which the best tree changes. The rain node costs $1 + \gamma$
# as a leaf, and $0 + 3\gamma$ with its whole subtree. These are equal when $\gamma = 1/2$. In general, a
# leaf and a subtree have equal costs when
#
# $$\gamma = \frac{\text{mistakes as a leaf} - \text{mistakes of the subtree}}{\text{leaves of the subtree} - 1} .$$
#
# This is the number of extra mistakes for each leaf that is removed.
#
# **Exercise 4. The penalty that prunes.** A subtree has 5 leaves, and makes 2 training mistakes. As one
# leaf, it would make 11 training mistakes. At which $\gamma$ do the subtree and the leaf have the same
# cost? Give an exact fraction, or three decimal places.

# %%
gamma = ...
practice.penalty_that_prunes.check(gamma)

# %% [markdown]
# Compute this value for every interior node. As $\gamma$ rises, the node with the smallest value is
# pruned first. Then we compute the values again for the smaller tree, and repeat. This method is called
# **weakest-link pruning**. In the table, the smallest value for each tree is in bold.
#
# | Node | Tree with 6 leaves | Tree with 4 leaves | Tree with 2 leaves |
# |---|---|---|---|
# | (dry, peak) | (2 − 0)/1 = 2 | (2 − 0)/1 = 2 | |
# | dry | (3 − 0)/2 = 1.5 | **(3 − 0)/2 = 1.5** | |
# | (rain, quiet) | (1 − 0)/1 = 1 | | |
# | rain | **(1 − 0)/2 = 0.5** | | |
# | the root | (7 − 0)/5 = 1.4 | (7 − 1)/3 = 2 | **(7 − 4)/1 = 3** |
#
# So there are only four trees to choose from. The penalty is a hyperparameter, and we choose it by
# validation.
#
# | Penalty | Leaves | Training mistakes | Validation mistakes |
# |---|---|---|---|
# | $0 \le \gamma \lt 0.5$ | 6 | 0 | 3 |
# | $0.5 \le \gamma \lt 1.5$ | 4 | 1 | **1** |
# | $1.5 \le \gamma \lt 3$ | 2 | 4 | 2 |
# | $\gamma \ge 3$ | 1 | 7 | 3 |
#
# The tree with four leaves is best. It predicts *late* in the rain, and also on route B at peak time.
# Reduced-error pruning found the same tree here, but the two methods do not always agree. With little
# data, choose $\gamma$ by cross-validation, and then grow and prune the tree on all the rows.
#
# Other books write $\alpha$ for the penalty, and often use the error *rate* in the cost. Their $\alpha$
# is then our $\gamma$ divided by $N$. In scikit-learn the penalty is `ccp_alpha`, and the cost uses the
# weighted impurity of the leaves in place of the error rate.
#
# ## ID3, C4.5 and CART
#
# Three tree algorithms have well-known names. All three grow a tree greedily from the root. C4.5 is
# Quinlan's successor to his ID3. CART stands for *classification and regression trees*.
#
# | | ID3 | C4.5 | CART |
# |---|---|---|---|
# | Target | classes | classes | classes or numbers |
# | Criterion | information gain | gain ratio | Gini index; squared error for numbers |
# | Categorical feature | one branch for each level | one branch for each level | two branches, each with a group of levels |
# | Numeric feature | not handled | a threshold | a threshold |
# | Missing value | not handled | the row is divided among the branches | a similar split on another feature is used |
# | Pruning | none | by an upper bound on each leaf's error, from the training rows | cost-complexity, with cross-validation |
#
# `mlcore.decision_tree` is ID3 with thresholds, and with a choice of criterion. On numeric features,
# `criterion="gini"` gives the splits of CART. The trees of scikit-learn are a version of CART.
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
drills.reduced_error_drill()

# %%
drills.cost_complexity_drill()

# %% [markdown]
# ## Your own data
#
# Paste your own table over this one, or give `own_table` the path of a file. The green box shows how the
# table was read: check it before you trust the working. After each change, run this cell and the cells
# below it again.
#
# The last column is the target. A row with `?` as its target is a query, and is not used for training.
# The first table grows the tree. The second table holds the validation rows, and needs the same columns.
# Both workings also take `criterion="gain_ratio"` or `criterion="gini"`.

# %%
mine = own_table("""
income, student, buys
high, no, yes
high, yes, yes
high, yes, yes
low, no, no
low, no, no
low, yes, yes
low, yes, ?
""")
worked.cost_complexity_working(mine, gamma=0.5)

# %%
my_validation = own_table("""
income, student, buys
high, no, yes
low, no, no
low, yes, no
""")
worked.reduced_error_working(mine, my_validation)

# %% [markdown]
# ## Recap
#
# - To prune a subtree, replace it by a leaf that predicts the majority class of its training rows.
# - Early stopping is fast, but it can miss good splits that come after a weak split.
# - Reduced-error pruning works from the leaves up. It prunes unless the subtree makes fewer validation
#   mistakes.
# - Cost-complexity pruning minimises the training mistakes plus $\gamma$ for each leaf. Choose $\gamma$
#   by validation.
#
# **Common mistakes**
#
# - Taking a new leaf's class from the validation rows.
# - Starting at the root, or counting a subtree's mistakes as they were before the pruning below it.
# - Using all the validation rows at a node, instead of only the rows that reach it.
# - Forgetting that the new leaf also has the penalty $\gamma$.
# - Reporting the validation error of the pruned tree as its test error.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | subtree | 子樹 | A node together with everything below it |
# | pruning | 剪枝 | Replacing a subtree by one leaf |
# | early stopping, pre-pruning | 提前停止、預剪枝 | Ending the growth of a tree before its leaves are pure |
# | post-pruning | 後剪枝 | Growing the full tree, and then pruning it |
# | reduced-error pruning | 錯誤率降低剪枝 | Pruning each subtree that is no better than a leaf on the validation rows |
# | cost-complexity pruning | 成本複雜度剪枝 | Pruning to minimise the training error plus a penalty for each leaf |
#
# **Credits.** Reduced-error pruning, ID3 and C4.5 are Quinlan's. CART and cost-complexity pruning are
# Breiman, Friedman, Olshen and Stone's. The bus trips are made up.
#
# [← 30. Descent and Newton's method](30_descent_and_newton.ipynb) · [Contents](00_start_here.ipynb) · [32. More ways to be near →](32_more_ways_to_be_near.ipynb)
