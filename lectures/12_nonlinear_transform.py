# %% [markdown]
# # 12. Nonlinear transforms: curved boundaries from linear models
#
# A factory makes metal parts. A part is good when its size is close to the design, and bad when it is too large or too
# small. No straight line separates the good parts from the bad ones. In this lecture you get a curved boundary from the
# linear algorithms that you already know, by giving them new features. Then you find out what the new features cost.
#
# By the end you will be able to:
#
# - choose a transform that makes a curved boundary straight, and find the curve from the weights;
# - count the features of a polynomial transform, and give an upper bound on its VC dimension;
# - explain why the VC bound must count a transform that you chose by looking at the data.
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
# ## Five parts and a circle
#
# Here are five parts. The feature $x_1$ is a part's length minus the design length, and $x_2$ is its width minus the design
# width. Both are in millimetres. The label is $+1$ for a good part, and $-1$ for a bad part. Draw the five points on paper.

# %%
data = worked.five_points()
data_table(data)

# %% [markdown]
# These data are not linearly separable. For any weights, part 2 has the score $w_0 + w_1$, and part 3 has the score $w_0 - w_1$.
# Both must be negative, so their mean, $w_0$, is negative. But $w_0$ is the score of part 1, which must be positive.
#
# A circle does separate the parts. The squared distance from the origin is $x_1^2 + x_2^2$. It is 0 for the good part, and 1 for
# each bad part. So we can predict $+1$ when it is below 0.6:
#
# $$h(\mathbf{x}) = \mathrm{sign}(0.6 - x_1^2 - x_2^2) .$$
#
# Now give the squares new names, $z_1 = x_1^2$ and $z_2 = x_2^2$, and let $z_0 = 1$. The hypothesis becomes
# $\mathrm{sign}(0.6 z_0 - z_1 - z_2)$. This is a perceptron on the features $\mathbf{z}$, with weights $(0.6, -1, -1)$. The table
# checks it on all five parts.

# %%
worked.squares_working(data, w=[0.6, -1, -1])

# %% [markdown]
# A function $\Phi$ ("phi") that turns each input $\mathbf{x}$ into new features $\mathbf{z} = \Phi(\mathbf{x})$ is a **feature
# transform**. Other books say *feature map* or *basis expansion*. Here $\Phi(\mathbf{x}) = (1, x_1^2, x_2^2)$.
#
# The inputs $\mathbf{x}$ lie in the **input space** $\mathcal{X}$, and the vectors $\mathbf{z}$ lie in the **feature space**
# $\mathcal{Z}$. A tilde (the mark ~) shows that something belongs to $\mathcal{Z}$. So the weights are $\tilde{\mathbf{w}}$, and
# $\tilde{d}$ is the number of new features, without the constant. Later lectures leave out the tilde.
#
# Both panels below show the same 60 parts: on the left in $\mathcal{Z}$, and on the right in $\mathcal{X}$. Move the sliders until
# the line on the left makes no mistakes, and watch the right panel. Then press **Circle**, **Hyperbola**
# and **Two lines**.

# %%
explore.line_in_z()

# %% [markdown]
# A straight line in $\mathcal{Z}$ is usually a curve in $\mathcal{X}$. To find the curve, set the score to 0, and write each $z$ in
# terms of $x_1$ and $x_2$.
#
# | $\tilde{\mathbf{w}}$ | The score is 0 where | Boundary in $\mathcal{X}$ | The prediction is $+1$ |
# |---|---|---|---|
# | (0.6, −1, −1) | $x_1^2 + x_2^2 = 0.6$ | a circle | inside it |
# | (−0.6, 1, 1) | $x_1^2 + x_2^2 = 0.6$ | the same circle | outside it |
# | (0.6, −1, −2) | $x_1^2 + 2x_2^2 = 0.6$ | an ellipse | inside it |
# | (0.2, −1, 1) | $x_1^2 - x_2^2 = 0.2$ | a hyperbola | between its two branches |
# | (0.3, −1, 0) | $x_1^2 = 0.3$ | two vertical lines | between them |
# | (0.6, 1, 1) | $x_1^2 + x_2^2 = -0.6$ | none | everywhere |
#
# ## Other centres and other shapes
#
# Every boundary in that table is symmetric about both axes, because $x$ and $-x$ have the same square. Suppose instead that the good
# parts lie in a circle with centre $(2, 1)$ and radius 1. We want a score that is positive inside this circle. Take the squared radius
# minus the squared distance from the centre, and expand the squares:
#
# $$1 - (x_1 - 2)^2 - (x_2 - 1)^2 = 1 - (x_1^2 - 4x_1 + 4) - (x_2^2 - 2x_2 + 1) = -4 + 4x_1 + 2x_2 - (x_1^2 + x_2^2) .$$
#
# So the transform $(1, x_1, x_2, x_1^2 + x_2^2)$ gives this circle, with weights $(-4, 4, 2, -1)$. The same steps work for every circle.
#
# **Exercise 1. A shifted circle.** With $\mathbf{z} = (1, x_1, x_2, x_1^2 + x_2^2)$, find the weights that predict $+1$ inside the circle
# with centre $(1, -2)$ and radius 3, and $-1$ outside it. Scale them so that the last weight is $1$ or $-1$. Replace each `...` and press
# **Shift+Enter**.

# %%
w = [..., ..., ..., ...]
practice.shifted_circle.check(w)

# %% [markdown]
# An ellipse needs separate weights for $x_1^2$ and $x_2^2$. A tilted ellipse, such as $x_1^2 + x_1 x_2 + x_2^2 = 1$, also needs the product
# $x_1 x_2$. With all these terms we have the **quadratic transform**:
#
# $$\Phi_2(\mathbf{x}) = (1, x_1, x_2, x_1^2, x_1 x_2, x_2^2) .$$
#
# For example, $\Phi_2(2, 3) = (1, 2, 3, 4, 6, 9)$. This transform can give every ellipse, parabola and hyperbola. If its last three weights
# are 0, it gives a straight line.
#
# **Exercise 2. Write the transform.** Return $\Phi_2$ of every row of `X`, with the constant, and with the columns in the order above.
# The arrays `x1` and `x2` are the two columns of `X`. In numpy, `*` and `**` work on each entry separately.


# %%
def my_quadratic(X):
    x1, x2 = X.T
    return np.column_stack([np.ones(len(X)), x1, x2, ...])


practice.write_quadratic.check(my_quadratic)

# %% [markdown]
# ## Learning in the feature space
#
# So far we chose the weights by hand. To learn them, use three steps.
#
# 1. Transform each example $(\mathbf{x}_n, y_n)$ into $(\mathbf{z}_n, y_n)$, where $\mathbf{z}_n = \Phi(\mathbf{x}_n)$. The labels do not change.
# 2. Run any linear algorithm on the new examples, to get $\tilde{\mathbf{w}}$.
# 3. Return $g(\mathbf{x}) = \mathrm{sign}(\tilde{\mathbf{w}}^\top \Phi(\mathbf{x}))$.
#
# To classify a new part, we transform it and compute its score. We never need the inverse of $\Phi$. For the new part $(0.2, 0.1)$, the
# squares give $\mathbf{z} = (1, 0.04, 0.01)$. With weights $(0.6, -1, -1)$ its score is 0.55, so we predict that it is good.
#
# The algorithms need no change, because they only need a score that is linear in the *weights*. Each $\mathbf{z}_n$ is a fixed row of numbers.
# For the same reason, linear regression on $(1, x, x^2)$ fits a parabola. (For regression, step 3
# returns the score itself.)
#
# In the code, `phi` is $\Phi$, `learn` is the linear algorithm, and `numbers` checks the data. `Transformed` is the final hypothesis: it answers
# with `inner(phi(X))`. `Columns` remembers the names of the features.

# %%
show_source(mlcore.with_transform)

# %% [markdown]
# Our learners add the constant 1 themselves, so `phi` leaves it out. The next cell runs PLA on the five parts twice: on the inputs, and on
# their squares.

# %%
plain = mlcore.pla(data.X, data.y, max_updates=1000)
g = mlcore.with_transform(mlcore.pla, data.X, data.y, phi=np.square)
print("PLA stops in X:", plain.converged, " in Z:", g.inner.converged)
print("weights in Z:", g.w, " new points:", g([[0.2, 0.1], [1, 1]]))

# %% [markdown]
# ## How many features?
#
# A more complicated boundary needs higher powers. The **degree** of a term is the sum of its powers, so $x_1^2 x_2$ has degree 3. The
# **polynomial transform** $\Phi_Q$ contains every term of degree $Q$ or less. Here are the terms for $Q = 3$, with $d = 2$ input features.

# %%
worked.dimension_working(Q=3, d=2)

# %% [markdown]
# The table writes C(5, 2) for the binomial coefficient $\binom{5}{2}$: the number of ways to choose 2 things from 5. Three steps show why this
# counts the terms.
#
# **Step 1. Give every term exactly $Q$ factors.** Add factors of 1 where they are needed. With $Q = 3$, write $x_1 x_2$ as $1 \cdot x_1 \cdot x_2$.
# Each factor is one of $d + 1$ things: 1, $x_1$ or $x_2$.
#
# **Step 2. Write each term with dots and bars.** Draw a dot for each factor 1, then a bar, a dot for each factor $x_1$, another bar, and a dot for
# each factor $x_2$.
#
# - $1 \cdot x_1 \cdot x_2$ is `●|●|●`.
# - $x_1 \cdot x_1 \cdot x_2$ is `|●●|●`.
# - $1 \cdot 1 \cdot 1$ is `●●●||`.
#
# **Step 3. Count the patterns.** Each pattern has 5 places, and 2 of them hold bars. Every choice of those 2 places gives a different term. So there
# are $\binom{5}{2} = 10$ terms. In general there are $Q$ dots and $d$ bars, so the number of terms, with the constant, is
#
# $$\tilde{d} + 1 = \binom{Q + d}{d} = \frac{(Q + d)!}{Q! \cdot d!} .$$
#
# Each term has one weight. To count the terms of degree *exactly* $Q$, subtract the total for $Q - 1$. In the table, $10 - 6 = 4$ terms have degree 3.
#
# **Exercise 3. Count the weights.** How many weights does a polynomial model of degree 3 have, with 4 input features? Include the bias.

# %%
weights = ...
practice.count_weights.check(weights)

# %% [markdown]
# The number of weights grows quickly. The last line below is for the digit images of lecture 11.

# %%
for Q, d in [(2, 2), (10, 2), (50, 2), (10, 10), (3, 64)]:
    print(f"degree {Q:2} in {d:2} inputs: {mlcore.polynomial_dimension(Q, d):7,} weights")

# %% [markdown]
# For a fixed $d$, the count grows about as fast as $Q^d$ when $Q$ is large. This growth is written
# $O(Q^d)$. It has two costs.
#
# **Time and memory.** Every feature must be computed and stored.
#
# **More examples.** A perceptron in $\mathcal{Z}$ has $\tilde{d} + 1$ weights, so by lecture 7 it shatters at most $\tilde{d} + 1$ points. If our curves
# shatter some inputs, then perceptrons shatter the transformed inputs. So the curves cannot shatter more points than that:
#
# $$d_{\mathrm{VC}} \le \tilde{d} + 1 .$$
#
# For the full polynomial transform, the two sides are equal. In practice we need about $10 d_{\mathrm{VC}}$ examples. So the factory needs about 60 parts
# for degree 2, and about 660 for degree 10. Degree 3 on the digits would need nearly half a million images.
#
# ## Choosing the degree
#
# Write $\mathcal{H}_Q$ for the hypothesis set of $\Phi_Q$. Every line is also in $\mathcal{H}_2$: give the three quadratic terms a weight of 0. In the same
# way, each set is contained in the next one. We say that the sets are **nested**:
#
# $$\mathcal{H}_0 \subset \mathcal{H}_1 \subset \mathcal{H}_2 \subset \dots$$
#
# A larger set shatters all the points that a smaller set shatters. It also contains the smaller set's best hypothesis. So if $g_Q$ has the lowest
# $E_{\mathrm{in}}$ in $\mathcal{H}_Q$, then
#
# $$d_{\mathrm{VC}}(\mathcal{H}_0) \le d_{\mathrm{VC}}(\mathcal{H}_1) \le d_{\mathrm{VC}}(\mathcal{H}_2) \le \dots, \qquad E_{\mathrm{in}}(g_0) \ge E_{\mathrm{in}}(g_1) \ge E_{\mathrm{in}}(g_2) \ge \dots$$
#
# The result for $E_{\mathrm{in}}$ needs an algorithm that finds the exact minimum of that error. Linear regression does so for the squared error, so its
# squared error never rises with $Q$. But its number of mistakes sometimes rises.
#
# In the next figure, the target is the factory's circle. The person who checks the parts makes errors,
# so each label is flipped with probability 0.1. The learner is linear regression, used as a classifier.
# The left panel shows its boundary on one data set. The right panel shows the mean errors for each
# degree.

# %%
explore.raise_the_degree(predict="transform-high-degree")

# %% [markdown]
# Move $Q$ from 0 to 7. Degrees 0 and 1 cannot give a circle, so both errors are high. Then set $N = 200$, and compare. With more examples, the gap between
# the two errors is much smaller at high degrees. So the degree that you can use depends on how many examples you have.
#
# A safe method is to try the linear model first, and to raise the degree only if $E_{\mathrm{in}}$ is too high. The VC bound must count every set that you
# try, but the small sets add little. [Lecture 13](13_overfitting.ipynb) studies models that are too complex, and [lecture 15](15_validation.ipynb) shows how
# to choose $Q$. In code, `mlcore.with_polynomial(learn, X, y, Q=3)` learns with $\Phi_3$.
#
# ## Choosing a transform by looking at the data
#
# An engineer at the factory wants a small VC dimension. She plots the parts, and simplifies the model step by step.
#
# | What she sees | Transform or hypothesis | Numbers left to learn |
# |---|---|---|
# | Nothing yet | $(1, x_1, x_2, x_1^2, x_1 x_2, x_2^2)$ | 6 |
# | The boundary is symmetric about both axes | $(1, x_1^2, x_2^2)$ | 3 |
# | It is a circle | $(1, x_1^2 + x_2^2)$ | 2 |
# | Its squared radius is about 0.6 | $\mathrm{sign}(0.6 - x_1^2 - x_2^2)$ | 0 |
#
# She stops at the third row, and uses $d_{\mathrm{VC}} = 2$ in the VC bound. To test this reasoning, we
# let the computer choose a transform from the data. It tries several centres $\mathbf{c}$. For each
# centre it fits two weights, with the transform $(1, \lVert \mathbf{x} - \mathbf{c} \rVert^2)$. Then it
# keeps the centre with the fewest mistakes. The final model always has two weights.
#
# The labels in this experiment are coin tosses, so there is nothing to learn. The left panel shows the chosen model. The right panel shows the mean errors
# against the number of centres tried.

# %%
explore.price_of_peeking(predict="transform-chosen-centre")

# %% [markdown]
# Move the number of centres from 1 to 100, and watch the gap between the two errors.
#
# **Exercise 4. Explain why.** The engineer's final model has two weights. Explain why she may not use $d_{\mathrm{VC}} = 2$ in the VC bound. When would that
# value be correct? Write two or three sentences, then compare them with the model answer.

# %%
practice.why_looking_counts.check("""
...
""")

# %% [markdown]
# The VC bound needs a hypothesis set that is fixed *before* we see the data. If you choose $\Phi$ after looking, your real hypothesis set contains every
# hypothesis of every transform that you might have chosen. Ignoring this is called **data snooping**, and [lecture 16](16_three_principles.ipynb) gives more examples.
#
# Knowledge of the *problem* is safe to use. Suppose that the factory's rules say that only the distance from the design matters. Then you would choose
# $(1, x_1^2 + x_2^2)$ for any data, and the model really has two weights. If you have already looked at the data, measure the error on new examples.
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
drills.dimension_drill()

# %% [markdown]
# ## Recap
#
# - A linear model in the feature space $\mathcal{Z}$ can have a curved boundary in the input space $\mathcal{X}$. The algorithm does not change.
# - The polynomial transform of degree $Q$, on $d$ features, has $\binom{Q+d}{d}$ weights.
# - A higher degree cannot raise the lowest $E_{\mathrm{in}}$. But it raises the VC dimension, so $E_{\mathrm{out}}$ can be far above $E_{\mathrm{in}}$.
# - Choose $\Phi$ before you look at the data, or count your choice as part of the learning.
#
# **Common mistakes**
#
# - Forgetting to transform a new input before you compute its score.
# - Leaving out products such as $x_1 x_2$, or counting $x_2 x_1$ as another term.
# - Confusing $\tilde{d}$ with $\binom{Q+d}{d}$, which includes the constant.
# - Saying that $E_{\mathrm{in}}$ never rises with $Q$, for an algorithm that does not find its exact minimum.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | feature transform | 特徵轉換 | A fixed function from inputs to new features |
# | feature space | 特徵空間 | The space of the new features, in which the model is linear |
# | polynomial transform | 多項式轉換 | All products of the input features, up to a given degree |
# | nested hypothesis sets | 巢狀假說集合 | Hypothesis sets of which each contains the one before |
# | data snooping | 資料窺探 | Using the data for a choice, and then ignoring that choice when you estimate the error |
#
# **Credits.** The lecture follows lecture 12 of Hsuan-Tien Lin's *Machine Learning Foundations*, from
# which the circle and its four transforms come.
#
# [← 11. Linear models for classification](11_linear_classification.ipynb) · [Contents](00_start_here.ipynb) · [13. Overfitting →](13_overfitting.ipynb)
