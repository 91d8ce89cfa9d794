# %% [markdown]
# # 14. Regularisation: putting on the brakes
#
# A small model is safe but crude, and a large one overfits. This lecture finds a dial that runs
# smoothly between them, at the cost of one extra term in a formula that you know.
#
# By the end you will be able to:
#
# - turn a budget on the weights into a penalty, and derive ridge regression from it;
# - solve a small ridge problem by hand;
# - choose between regularisers, and say which way to move $\lambda$ when there is more noise.
#
# It builds on [linear regression](09_linear_regression.ipynb) and
# [overfitting](13_overfitting.ipynb).

# %%
import numpy as np

import mlcore
from widgets import show_source
from widgets.explorers import regularization as explore
from widgets.explorers import regularization_choice as choice
from widgets.practice import regularization as practice
from widgets.practice.drills import regularization as drills
from widgets.worked import regularization as worked

# %% [markdown]
# ## A nervous line
#
# You measure $y = 1$ at $x = 1$, and $y = 1.4$ at $x = 1.1$, and fit a line. Next day the second
# reading comes out as $0.8$ instead. Guess how far the prediction at $x = 2$ moves, and then read the
# first two rows.

# %%
worked.nervous_line()

# %% [markdown]
# A change of $0.6$ in one reading moved the prediction by 6. Look at the weights: to chase a small
# difference, the fit used large numbers that nearly cancel. In the last two rows we charged a small
# price, $\lambda = 0.1$, for large weights. The line no longer passes through the points, and it
# moves about a tenth as far. Restraining a fit in order to lower $E_{\mathrm{out}}$ is called
# **regularisation**.
#
# ## From a smaller model to a budget
#
# In lecture 13 we stepped back from degree 10 to degree 2. Both models have the form
# $h(x) = \mathbf{w}^\top \mathbf{z}$ with $\mathbf{z} = (1, x, \dots, x^{10})$, so stepping back is a
# *constraint* on eleven weights. We can loosen it, and then soften it.
#
# | Set | Constraint | Finding the best member |
# |---|---|---|
# | $\mathcal{H}_{10}$ | none | least squares |
# | $\mathcal{H}_2$ | $w_3 = w_4 = \dots = w_{10} = 0$ | least squares |
# | $\mathcal{H}_2'$ | at least 8 of the weights are 0, any 8 | a search over subsets: NP-hard in general |
# | $\mathcal{H}(C)$ | $\sum_q w_q^2 \le C$ | easy, as we shall see |
#
# The sparse set lies between the first two:
# $\mathcal{H}_2 \subset \mathcal{H}_2' \subset \mathcal{H}_{10}$. But no quick way to search it is
# known when the weights are many. $\mathcal{H}(C)$ has a similar spirit, with a **budget** $C$ on
# the weights' size in place of their number. These sets are nested, and grow from the zero function
# at $C = 0$ towards all of $\mathcal{H}_{10}$. With the $\mathbf{z}_n$ as the rows of $Z$, our
# problem is
#
# $$\min_{\mathbf{w}} E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \lVert Z \mathbf{w} - \mathbf{y} \rVert^2 \quad \text{subject to} \quad \mathbf{w}^\top \mathbf{w} \le C .$$
#
# With two weights we can draw it. The data are $(0, 1)$, $(1, 2)$ and $(2, 4)$. Each ellipse joins
# weights of equal $E_{\mathrm{in}}$, around the least-squares solution $\mathbf{w}_{\mathrm{lin}}$.
# How does the ellipse through the best allowed point, $\mathbf{w}_{\mathrm{reg}}$, meet the disc?
# Leave the *lasso* setting for later.

# %%
explore.budget()

# %% [markdown]
# ## From a budget to a price
#
# The ellipse just touches the disc. If $\mathbf{w}_{\mathrm{lin}}$ is outside the disc, the budget
# *binds*, and the
# best point is on the edge. There the downhill direction, $-\nabla E_{\mathrm{in}}$, can have no
# part along the edge, or we could slide that way and do better. So it points straight out, along
# $\mathbf{w}_{\mathrm{reg}}$ itself. Call the ratio $2\lambda/N$:
#
# $$\nabla E_{\mathrm{in}}(\mathbf{w}_{\mathrm{reg}}) + \frac{2\lambda}{N} \mathbf{w}_{\mathrm{reg}} = \mathbf{0}, \qquad \lambda \ge 0 .$$
#
# The number $\lambda/N$ is a **Lagrange multiplier**, a name often given to $\lambda$ too. Now
# notice that the left side is the gradient of the **augmented error**
#
# $$E_{\mathrm{aug}}(\mathbf{w}) = E_{\mathrm{in}}(\mathbf{w}) + \frac{\lambda}{N} \mathbf{w}^\top \mathbf{w} .$$
#
# This is convex, so it is least where its gradient is zero. We may thus forget the constraint and
# minimise $E_{\mathrm{aug}}$ instead. The term $\mathbf{w}^\top \mathbf{w}$ is the **regulariser**,
# and $\lambda$ is its price. While the budget binds, each $C$ matches one $\lambda$, and a smaller
# $C$ a larger one. The match depends on the data, and every
# $C \ge \lVert \mathbf{w}_{\mathrm{lin}} \rVert^2$ gives $\lambda = 0$. In practice we just choose
# $\lambda$.
#
# Put in the gradient of the squared error, and the factors $2/N$ cancel:
#
# $$\frac{2}{N} (Z^\top Z \mathbf{w} - Z^\top \mathbf{y}) + \frac{2\lambda}{N} \mathbf{w} = \mathbf{0} \quad \Longrightarrow \quad \mathbf{w}_{\mathrm{reg}} = (Z^\top Z + \lambda I)^{-1} Z^\top \mathbf{y} .$$
#
# This is **ridge regression**, also called *weight decay*. For $\lambda > 0$ the inverse always
# exists, even with more weights than points. We penalise the bias $w_0$ with the rest; many
# libraries leave it free.
#
# With a single weight, $h(x) = wx$, the formula is $w = \sum x_n y_n / (\sum x_n^2 + \lambda)$. Try
# it on our three points with $\lambda = 3$.

# %%
data = worked.three_rows()
worked.one_weight_working(data, lam=3)

# %% [markdown]
# However large $\lambda$ is, that fraction never reaches 0. Now bring back the bias. The matrix
# $Z^\top Z$ holds $N = 3$, $\sum x = 3$ and $\sum x^2 = 5$, and $Z^\top \mathbf{y}$ holds
# $\sum y = 7$ and $\sum xy = 10$. Add $\lambda$ down the diagonal and solve.

# %%
worked.two_weight_working(data, lams=[0, 0.2, 1, 3])

# %% [markdown]
# As $\lambda$ rises, $\mathbf{w}^\top \mathbf{w}$ falls and $E_{\mathrm{in}}$ rises. A single
# weight need not fall: $w_0$ rises at first.
#
# The library computes the same weights without forming $Z^\top Z$, which loses digits. The penalty
# $\lambda w_q^2$ is the squared error on a virtual example with $\sqrt{\lambda}$ in place $q$, zeros
# elsewhere, and label 0. Adding these examples adds $\lambda I$ to $Z^\top Z$, and nothing to
# $Z^\top \mathbf{y}$. So ridge is the least squares of lecture 9 on a longer table. In the code, `lam`
# holds $\lambda$ once for each weight.

# %%
show_source(mlcore.linear.regularization.solve_ridge)

# %%
g = mlcore.ridge(data.X, data.y, lam=1)
print("weights:", g.w.round(3), " prediction at x = 3:", g([3]).round(3))

# %% [markdown]
# ## A little goes a long way
#
# Here is the wild degree-10 fit of lecture 13 again, on 15 noisy points, with a weight for each
# Legendre polynomial. How large must $\lambda$ be to tame it? And is more always safer?

# %%
explore.brakes()

# %% [markdown]
# Even $\lambda = 0.01$ usually removes most of the error, and barely changes the fit at the data.
# But too much flattens the curve towards 0, and it underfits. The best $\lambda$ lies between.
#
# Why does it work? For classification, the VC bound of [lecture 7](07_vc_dimension.ipynb) says that
# $E_{\mathrm{out}}$
# is at most $E_{\mathrm{in}}$ plus a penalty for the complexity of the whole set, and bounds of that
# shape hold for regression too.
# $E_{\mathrm{aug}}$ has the same form, with a penalty for one hypothesis, so it can be a better
# guide than $E_{\mathrm{in}}$. All of $\mathcal{H}_{10}$ is still on offer, but the algorithm in
# effect searches only $\mathcal{H}(C)$.
#
# **The features matter now.** Switch to *plain* powers. At $\lambda = 0$ nothing changes but the
# weights, since both kinds give the same polynomials. But on $[-1, 1]$ high powers are tiny almost
# everywhere, and much alike. A modest wiggle needs huge weights, and the penalty crushes it. The
# Legendre transform,
#
# $$\Phi(x) = (1, L_1(x), L_2(x), \dots, L_Q(x)),$$
#
# has orthogonal features, so each weight buys a shape of its own, and none need cancel another. Its
# best $E_{\mathrm{out}}$ here is lower on average, though not on every sample. It has a head start,
# since our targets are made from Legendre weights of similar size: just what the penalty expects.
#
# ## Other regularisers
#
# Any measure of a hypothesis's complexity can stand in for $\mathbf{w}^\top \mathbf{w}$. There are
# three good reasons to pick one.
#
# **It is friendly.** The **L2** regulariser $\sum_q w_q^2$ is convex and differentiable everywhere,
# so it is easy to optimise. (The name has nothing to do with the Legendre polynomial $L_2$.)
#
# **It is plausible.** Perhaps only a few features matter. The **L1** regulariser
# $\sum_q \lvert w_q \rvert$ gives the **lasso**, whose solutions are often **sparse**: many weights
# are exactly 0. It is convex too, but has a corner at 0, and no formula like ridge's. Go back and
# choose L1 in both explorers. The disc becomes a diamond, and the ellipse often meets it at a
# corner, where a weight is 0. In the fit, the weights drop out as $\lambda$ grows, while ridge
# keeps all eleven.
#
# One weight shows why. For $w > 0$, setting the slope of $\sum (w x_n - y_n)^2 + \lambda w$ to zero
# gives
#
# $$w = \frac{\sum x_n y_n - \lambda/2}{\sum x_n^2} .$$
#
# Once $\lambda/2$ reaches $\lvert \sum x_n y_n \rvert$, neither sign works, and $w = 0$. Ridge
# divides; the lasso subtracts.
#
# **It reflects the target.** If you believe that $f$ is symmetric, $f(-x) = f(x)$, penalise only
# the odd degrees:
#
# $$\sum_q ⟦q \text{ is odd}⟧ w_q^2 .$$
#
# This is a case of $\sum_q \gamma_q w_q^2$, with a factor $\gamma_q$ for each weight. In ridge's
# formula $I$ becomes $\Gamma$, the diagonal matrix of the factors. What is the best $\lambda$ if
# your belief is true? Then break it, by giving the target an odd part.

# %%
choice.symmetry()

# %% [markdown]
# A true belief can be enforced as hard as you like: each point then informs both sides of the
# curve. Enforcing a false one usually does harm, as the median shows. Yet a poor regulariser need
# not ruin you, because you can always turn its price down towards 0.
#
# ## How large should λ be?
#
# We fit degree 15 in Legendre features to 30 points. On the left we add stochastic noise. On the
# right we add deterministic noise, by raising the target's degree $Q_f$. Which way will the best
# $\lambda$ move in each?

# %%
choice.best_lambda()

# %% [markdown]
# With no noise of either kind, the best $\lambda$ is 0. More noise of either kind calls for more
# regularisation, as a bumpy road calls for more braking. Each noisy curve is steep before its
# lowest point and gentle after it, so far too little costs more than somewhat too much.
#
# But we drew those curves by knowing the target. In real life you know neither kind of noise, so
# you must try several values, spaced by factors such as 10. You cannot compare them by
# $E_{\mathrm{in}}$, which always favours $\lambda = 0$. [Lecture 15](15_validation.ipynb) supplies
# the judge.
#
# ## Exercises
#
# **1. Two weights.** Fit $w_0 + w_1 x$ to the points $(-1, 1)$, $(0, 3)$ and $(1, 8)$ by ridge
# regression with $\lambda = 3$.

# %%
w = [..., ...]
practice.two_weights.check(w)

# %% [markdown]
# **2. The price of a budget.** Fit $h(x) = wx$ to $(1, 6)$ and $(3, 8)$, subject to $w^2 \le 4$.
# Which $\lambda$ gives the same answer?

# %%
lam = ...
practice.price_of_a_budget.check(lam)

# %% [markdown]
# **3. Write weighted ridge.** Minimise $E_{\mathrm{in}} + \frac{\lambda}{N} \sum_q \gamma_q w_q^2$,
# by solving $A \mathbf{w} = \mathbf{b}$. `Z` already has its column of ones.


# %%
def my_ridge(Z, y, lam, gamma):
    A = ...
    b = ...
    return np.linalg.solve(A, b)


practice.write_ridge.check(my_ridge)

# %% [markdown]
# ## Concept questions

# %%
practice.questions

# %% [markdown]
# ## Drill
#
# Work on paper, fill in the steps and press **Check**.

# %%
drills.ridge_drill()

# %% [markdown]
# ## Recap
#
# A budget on the weights is equivalent to a price on them. With squared error and the L2
# regulariser, the answer is $(Z^\top Z + \lambda I)^{-1} Z^\top \mathbf{y}$. Too small a $\lambda$
# overfits, too large a one underfits, and more noise needs a larger one.
#
# **Common slips**
#
# - Adding $\lambda/N$ or $N\lambda$ to the diagonal. With our $E_{\mathrm{aug}}$ it is $\lambda$;
#   check each book's convention.
# - Saying that ridge sets weights to 0, or that L1 is not convex.
# - Saying that $\lambda$ and $C$ always match one to one. They do only while the budget binds.
# - Requiring *exactly* 8 zeros in $\mathcal{H}_2'$. It would then leave out the constants, which
#   are in $\mathcal{H}_2$.
# - Reporting $E_{\mathrm{aug}}$ as the error. The penalty is only for training.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | regularisation | 正則化 | Restraining a fit so that it overfits less |
# | regulariser | 正則化項 | The measure of complexity that is penalised |
# | augmented error | 擴增誤差 | Training error plus the penalty |
# | Lagrange multiplier | 拉格朗日乘數 | The price that stands in for a constraint |
# | ridge regression | 脊迴歸 | Least squares with the L2 regulariser |
# | sparsity | 稀疏性 | Having many weights that are exactly 0 |
#
# **Credits.** The lecture follows lecture 14 of Hsuan-Tien Lin's *Machine Learning Foundations*,
# and the noise experiment is from Abu-Mostafa, Magdon-Ismail and Lin, *Learning From Data*. Ridge
# is Hoerl and Kennard's, and the lasso Tibshirani's.
#
# [← 13. Overfitting](13_overfitting.ipynb) · [Contents](00_start_here.ipynb) · [15. Validation →](15_validation.ipynb)
