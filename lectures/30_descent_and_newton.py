# %% [markdown]
# # 30. Descent and Newton's method
#
# In lecture 9, a formula gave the best line for four shops. Most errors have no such formula, so we must search for their
# minimum. In this lecture you try three search methods on the shops, where you can check the answer. Then you use the same
# methods on errors that have no formula for their minimum.
#
# By the end you will be able to:
#
# - run gradient descent and coordinate descent on any smooth function, and say which learning rates work;
# - find a Hessian matrix, take a step of Newton's method, and say when that method fails;
# - calculate the probabilities, the loss and the gradient of softmax regression.
#
# This further lecture extends [lecture 10](10_logistic_regression.ipynb) and [lecture 11](11_linear_classification.ipynb).
# You need partial derivatives and the inverse of a 2 by 2 matrix, as in [lecture 9](09_linear_regression.ipynb).

# %%
import numpy as np

import mlcore
from widgets import data_table, show_source
from widgets.explorers import descent_and_newton as explore
from widgets.practice import descent_and_newton as practice
from widgets.practice.drills import descent_and_newton as drills
from widgets.worked import descent_and_newton as worked

# %% [markdown]
# ## Gradient descent on any function
#
# The four shops placed $x = 0, 1, 2, 3$ adverts, and had sales $y = 1, 3, 2, 6$. We predict the sales with the line $u + vx$.
# So the weights are $\mathbf{w} = (u, v)$, where $u$ is the bias and $v$ is the slope. Expand the four squares in the mean
# squared error, and collect the terms:
#
# $$E(u, v) = u^2 + 3uv + 3.5v^2 - 6u - 12.5v + 12.5 .$$
#
# From lecture 9, the minimum is at $(0.9, 1.4)$, where $E = 1.05$. The search methods need only the
# derivatives of $E$. We can run them on any **smooth** function: one that has continuous first and second
# derivatives. To find $\partial E / \partial u$, treat $v$ as a constant. To find
# $\partial E / \partial v$, treat $u$ as a constant:
#
# $$\nabla E(u, v) = (2u + 3v - 6, \quad 3u + 7v - 12.5) .$$
#
# Gradient descent repeats $\mathbf{w}_{t+1} = \mathbf{w}_t - \eta \nabla E(\mathbf{w}_t)$, where $\eta$ is the learning rate.
#
# **An example.** Start at $(0, 0)$, with $\eta = 0.1$. The gradient there is $(-6, -12.5)$. So the new weights are
# $(0, 0) - 0.1 \times (-6, -12.5) = (0.6, 1.25)$. Both partial derivatives come from the *old* weights. Work out the next step
# on paper, then compare.

# %%
worked.descent_working(worked.SHOPS, [0, 0], eta=0.1, steps=3)

# %% [markdown]
# `mlcore.gradient_descent` does this for any function. You give it the gradient, as a Python function, and it returns the last weights.


# %%
def gradient(w):
    u, v = w
    return np.array([2 * u + 3 * v - 6, 3 * u + 7 * v - 12.5])


for steps in (1, 10, 100):
    print(
        f"t = {steps:3}:", mlcore.gradient_descent(gradient, [0, 0], eta=0.1, steps=steps).round(4)
    )

# %% [markdown]
# Homework often asks how many steps bring the error below some value. For that, write the loop yourself.


# %%
def error(w):
    u, v = w
    return u**2 + 3 * u * v + 3.5 * v**2 - 6 * u - 12.5 * v + 12.5


w, t = np.array([0.0, 0.0]), 0
while error(w) >= 1.051:
    w, t = w - 0.1 * gradient(w), t + 1
print("the error is below 1.051 after", t, "steps")

# %% [markdown]
# Other functions may need the chain rule. For $(uv - e^v)^2$, each partial derivative is 2 × (the bracket) × (the derivative of the
# bracket). So the derivative for $u$ is $2(uv - e^v) v$, and the derivative for $v$ is $2(uv - e^v)(u - e^v)$.
#
# **Exercise 1. One step.** Let $E(u, v) = (u e^v - 3)^2$. Take one step of gradient descent from $(2, 0)$, with $\eta = 0.1$. What is the
# new $(u, v)$? Replace each `...` and press **Shift+Enter**.

# %%
new_w = [..., ...]
practice.one_descent_step.check(new_w)

# %% [markdown]
# ## Which learning rates work?
#
# Start with one weight. Without the bias, the shops' error is the parabola $E(v) = 3.5v^2 - 12.5v + 12.5$. Its derivative is
# $E'(v) = 7v - 12.5$, so its minimum is at $v^\ast = 12.5/7 \approx 1.786$. Its second derivative, $E'' = 7$, is called the **curvature**.
#
# Since $12.5 = 7v^\ast$, we can write the derivative as $7(v - v^\ast)$. Put that into the update, and subtract $v^\ast$ from both sides:
#
# $$v_{t+1} - v^\ast = (v_t - v^\ast) - 7\eta (v_t - v^\ast) = (1 - 7\eta)(v_t - v^\ast) .$$
#
# So each step multiplies the difference from the minimum by $1 - 7\eta$. The figure shows eight steps from $v = 0$: on the parabola in the
# left panel, and against $t$ in the right panel. Move $\eta$ from 0.02 to 0.3.

# %%
explore.steps_on_a_parabola()

# %% [markdown]
# The steps **converge** if they approach one point. They **diverge** if they move further and further away. For any parabola with curvature
# $c \gt 0$, the factor is $1 - \eta c$.
#
# | Learning rate | Factor $1 - \eta c$ | What happens |
# |---|---|---|
# | $0 \lt \eta \lt 1/c$ | between 0 and 1 | The steps converge from one side |
# | $\eta = 1/c$ | 0 | One step reaches the minimum |
# | $1/c \lt \eta \lt 2/c$ | between −1 and 0 | Each step crosses the minimum, but the steps converge |
# | $\eta = 2/c$ | −1 | The weight moves between two values for ever |
# | $\eta \gt 2/c$ | below −1 | The steps diverge |
#
# For the shops, $c = 7$, so we need $\eta \lt 2/7 \approx 0.286$.
#
# **Exercise 2. Two learning rates.** Let $E(w) = 2w^2 - 12w + 1$. Which $\eta$ reaches the minimum in one step? Above which $\eta$ do the steps
# diverge? Give exact values.

# %%
one_step, limit = ..., ...
practice.two_learning_rates.check([one_step, limit])

# %% [markdown]
# Now put the bias back. The next figure takes 40 steps from $(u, v) = (3, 0)$. The left panel shows the steps on the contours of $E$. The right
# panel shows how far the error is above its lowest value, on a logarithmic scale.

# %%
explore.steps_on_contours(predict="descent-second-weight")

# %% [markdown]
# Try the other learning rates too. The contours are long and narrow, so the curvature is large in one direction and small in another. The large
# curvature limits $\eta$. With such a small $\eta$, progress in the other direction is slow.
#
# ## Coordinate descent
#
# **Coordinate descent** changes one weight (one *coordinate*) at a time. One **round** has a step for each weight.
#
# 1. Replace $u$ by $u - \eta \cdot \partial E / \partial u$. Keep $v$ fixed.
# 2. Compute $\partial E / \partial v$ at the *new* point. Replace $v$ by $v - \eta \cdot \partial E / \partial v$. Keep $u$ fixed.
#
# **For the shops,** start at $(0, 0)$ with $\eta = 0.1$. Step 1 gives $u = 0.6$, as before. At $(0.6, 0)$, the derivative for $v$ is
# $3 \times 0.6 - 12.5 = -10.7$. So step 2 gives $v = 1.07$, where gradient descent gave 1.25.

# %%
worked.coordinate_working(worked.SHOPS, [0, 0], eta=0.1, rounds=2)

# %% [markdown]
# Choose **coordinate descent** in the figure above. Every move is now parallel to an axis. This method is useful when one partial derivative is
# much quicker to compute than the whole gradient. It can need more rounds than gradient descent needs steps, or fewer: that depends on the function.
#
# Some books use a version with no learning rate. Each of its steps sets one partial derivative to 0, and solves for that weight. From $(0, 0)$, the
# equation $2u + 3v - 6 = 0$ gives $u = 3$. Then $3u + 7v - 12.5 = 0$ gives $v = 0.5$.
#
# **Exercise 3. Write coordinate descent.** Use the version with the learning rate `eta`. The call `gradient(w)` returns an array of all the partial
# derivatives at `w`.


# %%
def my_coordinate_descent(gradient, w, eta, rounds):
    w = np.array(w, dtype=float)
    for _ in range(rounds):
        for j in range(len(w)):
            w[j] = ...
    return w


practice.write_coordinate_descent.check(my_coordinate_descent)

# %% [markdown]
# ## Newton's method with one weight
#
# On a parabola, the best learning rate was 1 divided by the curvature. **Newton's method** uses this idea for any smooth function.
#
# **Step 1. Approximate $E$ by a parabola.** For a small change $\Delta$ ("delta") in the weight,
#
# $$E(w + \Delta) \approx E(w) + E'(w) \Delta + \frac{1}{2} E''(w) \Delta^2 .$$
#
# This is the **second-order Taylor approximation**. At $\Delta = 0$, both sides have the same value, the same derivative and the same curvature.
#
# **Step 2. Move to the minimum of the parabola.** Its derivative with respect to $\Delta$ is $E'(w) + E''(w) \Delta$. This is 0 when
# $\Delta = -E'(w)/E''(w)$. If $E''(w) \gt 0$, that point is the parabola's minimum. So the update is
#
# $$w_{t+1} = w_t - \frac{E'(w_t)}{E''(w_t)} .$$
#
# For the shops' parabola, one step from 0 gives $0 - (-12.5)/7 \approx 1.786$, which is the minimum.
#
# **An error that is not a parabola.** Give a shop the label $+1$ if its sales are at least 3. The labels
# are $-1, +1, -1, +1$. Use logistic regression with the score $wx$, so that the margins $ywx$ are $0$,
# $w$, $-2w$ and $3w$. The cross-entropy error is
#
# $$E(w) = \frac{1}{4} \left( \ln 2 + \ln(1 + e^{-w}) + \ln(1 + e^{2w}) + \ln(1 + e^{-3w}) \right) .$$
#
# The figure shows this error, the parabola at the present weight, and one step of Newton's method. The caption gives the numbers. Move $w$ from 0 to 1, and then to 1.5.

# %%
explore.one_newton_step()

# %% [markdown]
# Near the minimum, the parabola is very close to $E$, and one step almost reaches the minimum. At $w = 1.5$ the curvature is small, so the step is very
# long, and the error *rises*. A common solution is to halve the step until the error does not rise. This
# is called **damping**, or *backtracking*.
#
# ## Newton's method with several weights
#
# With two weights there are four second derivatives. They form the **Hessian matrix** $H$. (This is not lecture 9's hat matrix. Some books write
# $\nabla^2 E$.) Row 1 holds the partial derivatives of $\partial E / \partial u$, and row 2 holds those of $\partial E / \partial v$:
#
# $$H = \begin{bmatrix} \frac{\partial^2 E}{\partial u^2} & \frac{\partial^2 E}{\partial u \partial v} \cr \frac{\partial^2 E}{\partial u \partial v} & \frac{\partial^2 E}{\partial v^2} \end{bmatrix} .$$
#
# For a smooth function, the order of differentiation does not matter, so $H$ is symmetric. **For the shops,** differentiate $2u + 3v - 6$ to get the row
# $(2, 3)$. Differentiate $3u + 7v - 12.5$ to get the row $(3, 7)$. For other functions, $H$ depends on the point.
#
# **Step 1. Approximate $E$.** For a small change $\boldsymbol{\Delta} = (\Delta_u, \Delta_v)$, the second-order Taylor approximation is
#
# $$E(\mathbf{w} + \boldsymbol{\Delta}) \approx E(\mathbf{w}) + \nabla E(\mathbf{w})^\top \boldsymbol{\Delta} + \frac{1}{2} \boldsymbol{\Delta}^\top H \boldsymbol{\Delta} .$$
#
# Write $H_{ij}$ for the entry in row $i$ and column $j$. The last term is then
# $\frac{1}{2} H_{11} \Delta_u^2 + H_{12} \Delta_u \Delta_v + \frac{1}{2} H_{22} \Delta_v^2$. The middle
# part has no factor $\frac{1}{2}$, because $H_{12}$ appears twice in $H$. For the shops at $(0, 0)$, the
# approximation is
#
# $$12.5 - 6\Delta_u - 12.5\Delta_v + \Delta_u^2 + 3\Delta_u \Delta_v + 3.5\Delta_v^2 .$$
#
# **Step 2. Set its partial derivatives to 0.** For the shops, this gives $-6 + 2\Delta_u + 3\Delta_v = 0$ and $-12.5 + 3\Delta_u + 7\Delta_v = 0$. With a matrix,
# these two equations are $\nabla E + H \boldsymbol{\Delta} = \mathbf{0}$. So $\boldsymbol{\Delta} = -H^{-1} \nabla E$, which is called the **Newton direction**. The update is
#
# $$\mathbf{w}_{t+1} = \mathbf{w}_t - H^{-1} \nabla E(\mathbf{w}_t), \qquad \text{with } H \text{ computed at } \mathbf{w}_t .$$
#
# To invert a 2 by 2 matrix, swap its two diagonal entries, change the signs of the other two, and divide by the determinant. Here is the step for the shops.

# %%
worked.newton_working(worked.SHOPS, [0, 0])

# %% [markdown]
# One step reaches $(0.9, 1.4)$ exactly. The squared error is a **quadratic** function (a polynomial of degree 2), so the approximation equals $E$. This holds
# for any linear regression with independent columns, from any start. Its Hessian is $\frac{2}{N} X^\top X$, and the step solves the normal equations.
#
# <details><summary>Optional: the Hessian and the largest learning rate</summary>
#
# Along a direction $\mathbf{a}$ of length 1, the curvature is $\mathbf{a}^\top H \mathbf{a}$. Its largest and smallest values are the largest and smallest
# *eigenvalues* of $H$. For the shops, `np.linalg.eigvalsh([[2, 3], [3, 7]])` gives 0.595 and 8.405.
#
# Along each eigenvector, gradient descent behaves as it does on a parabola with that curvature. So it needs $\eta \lt 2/8.405 \approx 0.238$. With $\eta = 0.2$,
# the factor in the other direction is $1 - 0.2 \times 0.595 \approx 0.88$, which is slow. The ratio of the two eigenvalues is the *condition number*. Centring and
# scaling the features usually makes it smaller, so that descent is faster.
#
# </details>
#
# **Exercise 4. A Newton step.** Let $E(u, v) = e^u + uv + v^2 - 3v$. Take one step of Newton's method from $(0, 0)$. What is the new $(u, v)$?

# %%
new_w = [..., ...]
practice.newton_by_hand.check(new_w)

# %% [markdown]
# In the code, `np.linalg.solve` finds $H^{-1} \nabla E$ by solving the linear equations. `ravel` and `reshape` allow the weights to be a matrix. If `error` is given,
# the inner loop does the damping. (The `1e-10` allows for rounding.) `mlcore.newton` takes full steps, with no damping, and returns the last weights.

# %%
show_source(mlcore.linear.descent.newton_steps)


# %%
def hessian(w):
    return np.array([[2, 3], [3, 7]])


print(mlcore.newton(gradient, hessian, [0, 0], steps=1).round(4))

# %% [markdown]
# ## Newton's method for logistic regression
#
# We need the Hessian of the cross-entropy error. As in lecture 10, $\theta$ is the sigmoid, and $m = y\mathbf{w}^\top \mathbf{x}$ is the margin.
#
# **Step 1. Differentiate the loss twice.** Its first derivative with respect to $m$ is $-\theta(-m) = -1/(1 + e^m)$. By the chain rule, its second derivative is
# $e^m/(1 + e^m)^2 = \theta(m)\theta(-m)$. These two factors are the probabilities of the two labels. So their product is $h(1 - h)$, where $h = \theta(\mathbf{w}^\top \mathbf{x})$.
#
# **Step 2. Use the chain rule for the weights.** The derivative of $m$ with respect to $w_i$ is $y x_i$. Differentiating for $w_i$ and then for $w_j$ gives the factor
# $y x_i \cdot y x_j = x_i x_j$, because $y^2 = 1$. This is entry $(i, j)$ of the matrix
# $\mathbf{x}\mathbf{x}^\top$.
#
# **Step 3. Take the mean.**
#
# $$H = \frac{1}{N} \sum_{n=1}^N h_n (1 - h_n) \mathbf{x}_n \mathbf{x}_n^\top = \frac{1}{N} X^\top D X .$$
#
# Here $X$ is the design matrix. The $N$ by $N$ matrix $D$ has the numbers $h_n(1 - h_n)$ on its diagonal, and zeros elsewhere.
#
# **For the shops,** with a bias and the labels $-1, +1, -1, +1$, start at $\mathbf{w} = (0, 0)$. Every
# $h_n(1 - h_n)$ is $1/4$, and $N = 4$, so $H = X^\top X / 16$. Lecture 9 found $X^\top X$, and lecture
# 10's formula gives the gradient:
#
# $$H = \frac{1}{16} \begin{bmatrix} 4 & 6 \cr 6 & 14 \end{bmatrix}, \qquad \nabla E = \begin{bmatrix} 0 \cr -0.25 \end{bmatrix}, \qquad -H^{-1} \nabla E = \begin{bmatrix} -1.2 \cr 0.8 \end{bmatrix} .$$
#
# The table continues from there, and compares Newton's method with gradient descent. It shows each
# method's distance from the best weights.

# %%
worked.newton_against_descent()

# %% [markdown]
# Near a minimum, the distance after a Newton step is about a constant times the *square* of the distance before. So the number of correct digits roughly doubles in each step. This is called **quadratic convergence**. Gradient
# descent only multiplies the distance by about the same factor in each step. So `logistic_regression` uses Newton's method, with damping, unless you ask for descent.
#
# But each Newton step needs more work. With $p$ weights, the Hessian has $p^2$ entries, and solving the equations takes about $p^3$ operations. With a million weights,
# we use gradient descent or SGD.
#
# ## A function that is not convex
#
# The squared error and the cross-entropy of a linear model are convex. This function is not:
#
# $$E(u, v) = (u^2 - 1)^2 + (v - u)^2 .$$
#
# It is 0 at $(1, 1)$ and at $(-1, -1)$, and positive everywhere else. The figure runs gradient descent and Newton's method from the same start. The left panel
# shows their steps on the contours, and the right panel shows $E$.

# %%
explore.two_minima(predict="newton-not-convex")

# %% [markdown]
# Drag the start to other places. On a function that is not convex, the result depends on the start. So it is common to try several starts, and keep the best result.
#
# A point with a zero gradient is a **stationary point**. A **local minimum** is a point with no lower point near it. It need not be the lowest point of the whole function,
# which is the **global minimum**. The Hessian tells us which kind of stationary point we have. For two weights, use its determinant, $H_{11} H_{22} - H_{12}^2$.
#
# | Determinant | $H_{11}$ | The function curves | Kind of point |
# |---|---|---|---|
# | positive | positive | upwards in every direction ($H$ is **positive definite**) | local minimum |
# | positive | negative | downwards in every direction | local maximum |
# | negative | any | upwards in some directions, and downwards in others | **saddle point** |
#
# If the determinant is 0, this test gives no answer, and $H$ has no inverse. Our function has the
# gradient $(4u^3 - 2u - 2v, 2v - 2u)$. So $H$ has the rows $(12u^2 - 2, -2)$ and $(-2, 2)$. At $(1, 1)$,
# the determinant is $20 - 4 = 16$ and $H_{11} = 10$, so that point is a minimum. At $(0, 0)$, the
# determinant is $-4 - 4 = -8$, so that point is a saddle point.
#
# **Exercise 5. Explain why.** A short enough step of gradient descent lowers $E$, unless the gradient is zero. Explain why Newton's method can move towards a saddle point,
# even when that raises $E$. Write two or three sentences, then compare them with the model answer.

# %%
practice.why_newton_can_rise.check("""
...
""")

# %% [markdown]
# ## Softmax regression
#
# Finally, we use these methods for more than two classes. The company now has nine shops, and three classes of sales: 1 is low, 2 is medium and 3 is high.

# %%
shops = worked.nine_shops()
data_table(shops)

# %% [markdown]
# **Softmax regression** (also called *multinomial logistic regression*) gives each of the $K$ classes its own weights $\mathbf{w}_k$, and its own score
# $s_k = \mathbf{w}_k^\top \mathbf{x}$. The **softmax** function turns the scores into probabilities. It
# takes the exponential of each score, to get positive numbers. Then it divides by their sum, so that the
# results add up to 1:
#
# $$p_k = \frac{e^{s_k}}{e^{s_1} + \dots + e^{s_K}} .$$
#
# **An example.** The scores $(0, 1, 2)$ have the exponentials 1, 2.718 and 7.389. Their sum is 11.107. So the probabilities are 0.090, 0.245 and 0.665.
#
# **Step 1. Write the loss.** As in lecture 10, it is minus the logarithm of the probability of the true class $y$. The logarithm of a fraction is a difference, so
#
# $$\mathrm{err} = -\ln p_y = \ln(e^{s_1} + \dots + e^{s_K}) - s_y .$$
#
# **Step 2. Differentiate with respect to the score $s_k$.** By the chain rule, the first term gives $e^{s_k}$ divided by the sum, which is $p_k$. The second term gives $-1$ if
# $k$ is the true class, and otherwise 0. Write $⟦ y = k ⟧$ for 1 if $y = k$, and otherwise 0. The derivative is $p_k - ⟦ y = k ⟧$.
#
# **Step 3. Multiply by the gradient of the score,** which is $\mathbf{x}$. Then take the mean over the examples. With $p_{nk}$ for the probability of class $k$ on example $n$,
# the gradient for the weights of class $k$ is
#
# $$\nabla_{\mathbf{w}_k} E_{\mathrm{in}} = \frac{1}{N} \sum_{n=1}^N \left( p_{nk} - ⟦ y_n = k ⟧ \right) \mathbf{x}_n .$$
#
# Here is the working for shop 3 alone, which has $x = 2$ and class 2. The weights are chosen to give the scores of the example.

# %%
worked.softmax_working([[2, -1], [1, 0], [0, 1]], x=[2], y=2)

# %% [markdown]
# Descent subtracts these gradients. So a step on this shop raises the score of the true class, and lowers the other scores.
#
# **Exercise 6. A softmax gradient.** An example has $\mathbf{x} = (1, 2)$, including $x_0$, and its true class is 1. The three scores are $(1, 3, 0)$. Give $p_1$, and then the two
# entries of this example's gradient for $\mathbf{w}_1$. Round to three decimal places.

# %%
p_1, gradient_1 = ..., [..., ...]
practice.softmax_by_hand.check([p_1, *gradient_1])

# %% [markdown]
# The mean of this loss is convex. `mlcore.softmax_regression` minimises it by Newton's method, or by
# gradient descent if you give `eta` and `steps`.

# %%
g = mlcore.softmax_regression(shops.X, shops.y)
print("probabilities of the three classes for 4 adverts:", g.probability([4])[0].round(3))
print("classes for 1, 4 and 7 adverts:", g([1, 4, 7]))

# %% [markdown]
# The figure shows this model. The left panel shows the three scores, and the right panel shows the three probabilities. Move $x$. Then add the same number to every score.

# %%
explore.softmax_curves()

# %% [markdown]
# The class with the highest score has the highest probability. The model predicts the middle class for the middle values of $x$. So it avoids the masking that we saw in lecture 11.
#
# Adding a number $a$ to every score changes no probability, because the factor $e^a$ cancels in the fraction. So only the differences between the scores matter. With two classes,
# divide the top and the bottom by $e^{s_2}$:
#
# $$p_2 = \frac{e^{s_2}}{e^{s_1} + e^{s_2}} = \frac{1}{1 + e^{-(s_2 - s_1)}} = \theta(s_2 - s_1) .$$
#
# So softmax regression with two classes is logistic regression, with the weights $\mathbf{w}_2 - \mathbf{w}_1$.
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
drills.three_methods_drill()

# %% [markdown]
# ## Recap
#
# - Gradient descent needs only the gradient. On a parabola with curvature $c$, it converges if $0 \lt \eta \lt 2/c$.
# - Coordinate descent changes one weight at a time, and always uses the newest values of the other weights.
# - Newton's method takes the step $-H^{-1} \nabla E$. Near a minimum it needs very few steps. Elsewhere it can raise the error, or go to a saddle point.
# - Softmax regression turns $K$ scores into $K$ probabilities. One example's gradient for class $k$ is $(p_k - ⟦ y = k ⟧) \mathbf{x}$.
#
# **Common mistakes**
#
# - Using the new $u$ to compute the derivative for $v$ in gradient descent. That is coordinate descent.
# - Multiplying the gradient by $H$ instead of $H^{-1}$.
# - Leaving out the factor $\frac{1}{2}$ in the Taylor approximation.
# - Assuming that a point with a zero gradient is a minimum, when the function is not convex.
# - Dividing the scores by their sum, without taking exponentials first.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | converge, diverge | 收斂、發散 | To approach one point; to move further and further away |
# | coordinate descent | 座標下降法 | Descent that changes one weight at a time |
# | Taylor approximation | 泰勒近似 | A polynomial with the same value and derivatives as a function, at one point |
# | Hessian matrix | 海森矩陣 | The matrix of all the second derivatives |
# | Newton's method | 牛頓法 | Repeated steps to the stationary point of the second-order approximation |
# | local minimum | 局部極小值 | A point with no lower point near it |
# | saddle point | 鞍點 | A stationary point that has both higher and lower points near it |
# | softmax regression | Softmax 迴歸 | Logistic regression for any number of classes |
#
# **Credits.** Newton's method is due to Newton, Raphson and Simpson. The topics follow the homework of Hsuan-Tien Lin's *Machine Learning Foundations*
# and Yaser Abu-Mostafa's *Learning From Data*.
#
# [← 29. Your own hypothesis set](29_your_own_hypothesis_set.ipynb) · [Contents](00_start_here.ipynb) · [31. Pruning trees →](31_pruning_trees.ipynb)
