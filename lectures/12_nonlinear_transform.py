# %% [markdown]
# # 12. Nonlinear transforms: curves from straight lines
#
# Our models all draw straight boundaries, and many problems have curved ones. A body temperature is
# healthy in the middle, and unhealthy at both ends. We need no new algorithm for this, only new
# features. But they have a price, and part of it is easy to overlook.
#
# By the end you will be able to:
#
# - choose a transform that makes a curved boundary straight, and read the curve from the weights;
# - count the features of a polynomial transform, and say what they cost;
# - explain why choosing features by looking at the data spoils the guarantee.
#
# It builds on [the VC dimension](07_vc_dimension.ipynb) and
# [linear models for classification](11_linear_classification.ipynb).

# %%
import numpy as np

import mlcore
from widgets import data_table, show_source
from widgets.explorers import nonlinear_transform as explore
from widgets.practice import nonlinear_transform as practice
from widgets.practice.drills import nonlinear_transform as drills
from widgets.worked import nonlinear_transform as worked

# %% [markdown]
# ## A point surrounded
#
# Sketch these five points. Can a line separate the first from the rest? If not, what could you
# compute from $x_1$ and $x_2$ that would?

# %%
data = worked.five_points()
data_table(data)

# %% [markdown]
# No line can. The first point is midway between rows 2 and 3, so its score is the mean of theirs. If
# both of those are negative, so is its own. But a circle does the job at once:
#
# $$h(\mathbf{x}) = \mathrm{sign}(0.6 - x_1^2 - x_2^2) .$$
#
# Now give the squares new names, $z_1 = x_1^2$ and $z_2 = x_2^2$, and put $z_0 = 1$. The rule becomes
# $\mathrm{sign}(0.6 z_0 - z_1 - z_2)$. That is a perceptron, with weights $(0.6, -1, -1)$.

# %%
worked.squares_working(data, w=[0.6, -1, -1])

# %% [markdown]
# A function $\Phi$ that turns each input $\mathbf{x}$ into new features $\mathbf{z} = \Phi(\mathbf{x})$
# is a **feature transform**. It leads from the input space $\mathcal{X}$ to the **feature space**
# $\mathcal{Z}$. Here $\Phi(\mathbf{x}) = (1, x_1^2, x_2^2)$. We mark things that belong to
# $\mathcal{Z}$ with a tilde: the weights are $\tilde{\mathbf{w}}$, and there are $\tilde{d}$ features
# besides the constant. (Later lectures drop the tilde.)
#
# Both panels below show the same sixty points. Move the line on the left until it separates them.
# Then guess what will happen on the right if the two squares get weights of opposite sign.

# %%
explore.line_in_z()

# %% [markdown]
# Equal weights on the squares give a circle, and unequal ones of the same sign an ellipse, provided
# that the bias has the other sign. Opposite signs give a hyperbola, or two crossing lines if the bias
# is 0. But every shape is centred on
# the origin and lined up with the axes, because squaring forgets the signs of $x_1$ and $x_2$.
#
# To move a circle, multiply out $r^2 - (x_1 - a)^2 - (x_2 - b)^2$. Terms in $x_1$ and $x_2$ appear, so
# $(1, x_1, x_2, x_1^2 + x_2^2)$ gives every circle. To tilt an ellipse we also need $x_1 x_2$. The
# full **quadratic transform**
#
# $$\Phi_2(\mathbf{x}) = (1, x_1, x_2, x_1^2, x_1 x_2, x_2^2)$$
#
# gives every ellipse, parabola and hyperbola. With its last three weights at zero, it still gives
# every line.
#
# ## Learning in the new space
#
# The recipe has three steps.
#
# 1. Transform each example $(\mathbf{x}_n, y_n)$ into $(\mathbf{z}_n, y_n)$. The labels stay as they are.
# 2. Run any linear algorithm on the new examples, and get $\tilde{\mathbf{w}}$.
# 3. Return $g(\mathbf{x}) = \mathrm{sign}(\tilde{\mathbf{w}}^\top \Phi(\mathbf{x}))$.
#
# We never need to undo $\Phi$. To classify a new point, we send it to $\mathcal{Z}$ and ask there.
# The algorithm does not know that anything has happened, since it needs the score to be linear only
# in the *weights*. For the same reason, linear regression on $(1, x, x^2)$ fits a parabola, and
# logistic regression gives curved contours of probability.

# %%
show_source(mlcore.with_transform)

# %% [markdown]
# `Transformed` keeps the hypothesis `inner` together with `phi`, and answers with `inner(phi(X))`.
# Our learners add the constant themselves, so a transform in code leaves it out. Try another `phi`.

# %%
plain = mlcore.pla(data.X, data.y, max_updates=1000)
g = mlcore.with_transform(mlcore.pla, data.X, data.y, phi=np.square)
print("PLA stops in X:", plain.converged, " in Z:", g.inner.converged)
print("weights in Z:", g.w, " new points:", g([[0.2, 0.1], [1, 1]]))

# %% [markdown]
# ## Counting the cost
#
# Why stop at squares? The **polynomial transform** of degree $Q$ takes every product of at most $Q$
# of the $d$ inputs:
#
# $$\Phi_Q(\mathbf{x}) = (1, x_1, \dots, x_d, x_1^2, x_1 x_2, \dots, x_1^Q, x_1^{Q-1} x_2, \dots, x_d^Q) .$$
#
# To count its terms, think of sharing $Q$ tokens among $d + 1$ boxes. Each input has a box, whose
# tokens give its power, and the last box takes the tokens left over. Write a sharing as a row of $Q$
# tokens with $d$ dividers between the boxes. With $Q = 3$ and $d = 2$, the row `●|●|●` stands for
# $x_1 x_2$, and `|●●●|` for $x_2^3$. Each term is one way to choose which of the $Q + d$ places hold
# dividers, so
#
# $$1 + \tilde{d} = \binom{Q + d}{d} = \binom{Q + d}{Q} .$$
#
# The table writes this binomial coefficient as C(Q + d, d). In code, `mlcore.with_polynomial` is
# `with_transform` with $\Phi_Q$ built in.

# %%
worked.dimension_working(Q=3, d=2)

# %%
for Q, d in [(2, 2), (10, 2), (50, 2), (10, 10), (3, 64)]:
    print(f"degree {Q:2} in {d:2} inputs: {mlcore.polynomial_dimension(Q, d):7,} weights")

# %% [markdown]
# For a fixed $d$ the count grows like $Q^d$, which is written $O(Q^d)$. We pay for it twice. Every feature must be computed and
# stored. More seriously, every feature has a weight that must be learned. Perceptrons in
# $\mathcal{Z}$ can shatter no more than $\tilde{d} + 1$ points. Any points that our curves shatter in
# $\mathcal{X}$ have images that are shattered in $\mathcal{Z}$, so
#
# $$d_{\mathrm{VC}} \le \tilde{d} + 1 .$$
#
# For the full polynomial transform the two are equal. By lecture 7's rule of thumb, ten examples for
# each unit of VC dimension, a cubic on an 8 by 8 image would want nearly half a million images.
#
# ## A ladder of models
#
# Write $\mathcal{H}_Q$ for the hypotheses of degree $Q$. Each can be copied at degree $Q + 1$ by giving
# the new terms a weight of zero. So the sets are **nested**:
#
# $$\mathcal{H}_0 \subset \mathcal{H}_1 \subset \mathcal{H}_2 \subset \dots \subset \mathcal{H}_Q .$$
#
# A larger set can shatter whatever a smaller one can, and its best member is at least as good on the
# data. If $g_Q$ minimises $E_{\mathrm{in}}$ over $\mathcal{H}_Q$, then
#
# $$d_{\mathrm{VC}}(\mathcal{H}_0) \le d_{\mathrm{VC}}(\mathcal{H}_1) \le \dots \le d_{\mathrm{VC}}(\mathcal{H}_Q), \qquad E_{\mathrm{in}}(g_0) \ge E_{\mathrm{in}}(g_1) \ge \dots \ge E_{\mathrm{in}}(g_Q) .$$
#
# The second chain needs an exact minimiser of the error that you report. The pocket algorithm is not
# one. Least squares is one for the squared error, so that never rises with $Q$, but its count of
# mistakes occasionally does.
#
# In the next experiment the target is our circle, and each label is flipped with probability 0.1.
# The learner is least squares on the labels. Which degree will have the lowest $E_{\mathrm{in}}$, and
# which the lowest $E_{\mathrm{out}}$?

# %%
explore.raise_the_degree()

# %% [markdown]
# Degrees 0 and 1 cannot draw a circle, and both errors are high. Degree 2 can, and both fall sharply.
# Beyond that, on 40 points, $E_{\mathrm{in}}$ goes on falling while $E_{\mathrm{out}}$ climbs: the boundary bends to
# reach flipped labels, and is wrong in the spaces between the points. With 200 points the climb is
# far gentler, and $E_{\mathrm{in}}$ hardly falls. How high a degree you can afford depends on how much data you have.
#
# So start at the foot of the ladder. Try a linear model first, and go up only if its
# $E_{\mathrm{in}}$ is too high. Every rung that you try adds to the bill, but the low ones are
# cheap. If you start at the top, you get a splendid $E_{\mathrm{in}}$ that tells
# you nothing. [Lecture 13](13_overfitting.ipynb) studies this failure, and
# [lecture 15](15_validation.ipynb) shows how to choose $Q$.
#
# ## The price of peeking
#
# Here is a tempting way to avoid the cost. Plot the data, and then simplify the model step by step.
#
# | What you notice | Transform | Apparent size |
# |---|---|---|
# | Nothing yet | $(1, x_1, x_2, x_1^2, x_1 x_2, x_2^2)$ | 6 weights |
# | It is centred, and not tilted | $(1, x_1^2, x_2^2)$ | 3 weights |
# | It is round | $(1, x_1^2 + x_2^2)$ | 2 weights |
# | Its squared radius is about 0.6 | $\mathrm{sign}(0.6 - x_1^2 - x_2^2)$ | 1 weight |
#
# The last model seems to have almost nothing left to learn, and so to deserve an excellent
# guarantee. But the learning did happen. You did it, by eye. With other data you would have noticed
# something else, and written down another transform. The hypothesis set includes *everything that
# you might have chosen*.
#
# We can measure the effect by letting the computer do the peeking. The labels below are coin tosses,
# so there is nothing to learn. We look at several centres $\mathbf{c}$, fit two weights to
# $(1, \lVert \mathbf{x} - \mathbf{c} \rVert^2)$ for each, and keep the circle that looks best. The final
# model always has two weights. Will its $E_{\mathrm{in}}$ depend on how many centres we looked at?

# %%
explore.price_of_peeking()

# %% [markdown]
# Even one centre gives a mean $E_{\mathrm{in}}$ below one half, which is the ordinary price of fitting two
# weights. Looking at more widens the gap, while $E_{\mathrm{out}}$ stays exactly where it was. Nothing
# in the final formula records the search. Someone who was shown only the winner would count two
# weights, and trust it too much.
#
# Knowledge of the *problem* is different. If physics tells you that only the distance from the
# origin matters, use that, and you really do have two weights. The test is whether you would have
# chosen the same $\Phi$ whatever the data had been. Otherwise, judge the result on examples that you
# have not seen. [Lecture 16](16_three_principles.ipynb) returns to this under the name *data snooping*.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. A shifted circle.** With $\mathbf{z} = (1, x_1, x_2, x_1^2 + x_2^2)$, find the weights that say $+1$
# inside the circle of radius 3 round $(1, -2)$, and $-1$ outside. Scale them so that the last is $1$ or $-1$.

# %%
w = [..., ..., ..., ...]
practice.shifted_circle.check(w)

# %% [markdown]
# **2. The bill.** How many weights has a polynomial model of degree 3 in 4 inputs, counting the bias?

# %%
weights = ...
practice.count_weights.check(weights)

# %% [markdown]
# **3. Write the transform.** Return $\Phi_2$ of every row of `X`, with the constant, and with the
# columns in the order given above.


# %%
def my_quadratic(X):
    x1, x2 = X.T
    return np.column_stack([np.ones(len(X)), x1, x2, ...])


practice.write_quadratic.check(my_quadratic)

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
drills.dimension_drill()

# %% [markdown]
# ## Recap
#
# A transform turns a linear model in $\mathcal{Z}$ into a curved one in $\mathcal{X}$, with no new
# algorithm. Degree $Q$ in $d$ inputs has $\binom{Q+d}{d}$ weights. Raising $Q$ cannot raise the least
# $E_{\mathrm{in}}$, but it loosens the tie to $E_{\mathrm{out}}$. Choose $\Phi$ before you see the data,
# or count the choice as part of the learning.
#
# **Common slips**
#
# - Offering $(1, x_1, x_2)$ as the transform for a circle. That is the input unchanged; a circle needs squares.
# - Forgetting products such as $x_1 x_2$, or counting $x_2 x_1$ as well.
# - Confusing $\tilde{d}$ with $\binom{Q+d}{d}$, which includes the constant.
# - Quoting $O(Q^d)$ without holding $d$ fixed.
# - Saying that $E_{\mathrm{in}}$ never rises with $Q$ for an algorithm that does not minimise it exactly.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | feature transform | 特徵轉換 | A fixed function from inputs to new features |
# | feature space | 特徵空間 | The space in which the model is linear |
# | polynomial transform | 多項式轉換 | All products of the inputs, up to a given degree |
# | nested hypothesis sets | 巢狀假說集合 | Sets of which each contains the one before |
# | data snooping | 資料窺探 | Letting the data steer a choice that is then not counted |
#
# **Credits.** The lecture follows lecture 12 of Hsuan-Tien Lin's *Machine Learning Foundations*, from
# which the circle and its four transforms come.
#
# [← 11. Linear models for classification](11_linear_classification.ipynb) · [Contents](00_start_here.ipynb) · [13. Overfitting →](13_overfitting.ipynb)
