# %% [markdown]
# # 10. Logistic regression: learning a probability
#
# A doctor wants to know the probability that a patient will become ill. The hospital's records contain no
# probabilities. They say only who became ill and who did not. In this lecture you learn a probability from
# such labels. No formula gives the best weights, so you also learn a method that improves them step by step.
#
# By the end you will be able to:
#
# - turn a score into a probability, and derive the cross-entropy error from the likelihood;
# - take a step of gradient descent by hand, and write the gradient in Python;
# - choose a learning rate, and say what happens on linearly separable data.
#
# It builds on [noisy targets](08_noise_and_error.ipynb) and [linear regression](09_linear_regression.ipynb).
# You need logarithms and the chain rule.

# %%
import numpy as np

import mlcore
from widgets import data_table, show_source
from widgets.explorers import logistic_regression as explore
from widgets.practice import logistic_regression as practice
from widgets.practice.drills import logistic_regression as drills
from widgets.worked import logistic_regression as worked

# %% [markdown]
# ## Five patients and three doctors
#
# Here are five patients. We use them through the whole lecture. The feature $x$ is the result of a blood test.
# The label $y$ is $+1$ if the patient later became ill, and $-1$ if not.

# %%
data = worked.five_patients()
data_table(data)

# %% [markdown]
# Before the labels were known, three doctors gave each patient a probability of illness.
#
# - Doctor A was certain, and said 0, 0, 1, 1, 1.
# - Doctor B said 0.1, 0.2, 0.6, 0.6, 0.9.
# - Doctor C said 0.5 for every patient.
#
# To compare the doctors, find the probability that each one gave to the *true* label. Doctor B gave patient 1 a
# probability of illness of 0.1. Patient 1 stayed healthy, so the true label got $1 - 0.1 = 0.9$. We assume that
# the patients are independent. So the probability of all five labels is the product of five such numbers.

# %%
worked.forecasters()

# %% [markdown]
# This product is the **likelihood**: the probability that a hypothesis gives to the observed labels. Doctor B
# has the highest likelihood. Doctor A was right about four patients, but gave probability 0 to the true label
# of patient 4. One factor of 0 makes the whole product 0.
#
# We will choose the hypothesis with the highest likelihood. This method is called **maximum likelihood**. First
# we need a set of hypotheses that give probabilities.
#
# ## From a score to a probability
#
# The target function is now $f(\mathbf{x}) = P(y = +1 \mid \mathbf{x})$, a number between 0 and 1. As before, we
# compute the score $s = \mathbf{w}^\top \mathbf{x}$, with $x_0 = 1$. A score can be any real number. The
# **sigmoid** $\theta$ ("theta") turns it into a number between 0 and 1:
#
# $$\theta(s) = \frac{1}{1 + e^{-s}}, \qquad h(\mathbf{x}) = \theta(\mathbf{w}^\top \mathbf{x}) .$$
#
# Other books call the sigmoid the *logistic function*, and write it as $\sigma$. This model is **logistic regression**.
#
# | Score $s$ | −3 | −2 | −1 | 0 | 1 | 2 | 3 |
# |---|---|---|---|---|---|---|---|
# | $\theta(s)$ | 0.047 | 0.119 | 0.269 | 0.5 | 0.731 | 0.881 | 0.953 |
#
# In the table, $\theta(-1)$ and $\theta(1)$ add up to 1. This holds for every score. Write 1 as
# $(1 + e^{-s})/(1 + e^{-s})$ and subtract $\theta(s)$. Then multiply the top and the bottom by $e^s$:
#
# $$1 - \theta(s) = \frac{e^{-s}}{1 + e^{-s}} = \frac{1}{e^s + 1} = \theta(-s) .$$
#
# So the model gives probability $\theta(s)$ to the label $+1$, and $\theta(-s)$ to the label $-1$. One formula
# covers both labels:
#
# $$P(y \mid \mathbf{x}) = \theta(y \mathbf{w}^\top \mathbf{x}) .$$
#
# The number $m = y \mathbf{w}^\top \mathbf{x}$ is the **margin** of the example. It is positive when the score has
# the right sign. (Lecture 2's margin $\rho$ was the smallest such number in a data set, for weights of length 1.)
#
# **An example.** Take $\mathbf{w} = (0, 1)$, so that the score is $x$. Patient 4 has $x = 1$, so the probability of
# illness is $\theta(1) = 0.731$. The label is $-1$, so the margin is $-1$, and the true label gets $\theta(-1) = 0.269$.
#
# **What a weight means.** The **odds** of illness are $h/(1 - h)$. Here $h = 1/(1 + e^{-s})$ and
# $1 - h = e^{-s}/(1 + e^{-s})$, so the odds are $1/e^{-s} = e^s$. So the score is the logarithm of the
# odds, which is called the **logit**. Adding 1 to the feature $x_j$ adds $w_j$ to the score, and so
# multiplies the odds by $e^{w_j}$.
#
# **Exercise 1. A probability.** The weights are $(-1, 2, -1)$, with the bias first. What probability does the model
# give to the label $-1$ at $(x_1, x_2) = (2, 1)$? Give three decimal places. Replace the `...` and press **Shift+Enter**.

# %%
probability = ...
practice.chance_of_no.check(probability)

# %% [markdown]
# ## From the likelihood to an error
#
# With $\mathbf{w} = (0, 1)$, the five margins are 2, 1, 0, $-1$ and 3. Read their probabilities from the table of
# $\theta$. The likelihood is
#
# $$0.881 \times 0.731 \times 0.5 \times 0.269 \times 0.953 \approx 0.08 .$$
#
# For $N$ examples with margins $m_n = y_n \mathbf{w}^\top \mathbf{x}_n$, it is
# $\theta(m_1) \times \theta(m_2) \times \dots \times \theta(m_N)$. A long product is hard to differentiate, and it
# can be too small for a computer to store. Three steps turn it into a mean. None of them changes the best weights.
#
# **Step 1. Take the logarithm.** The logarithm is increasing, so the maximum stays at the same weights. The
# logarithm of a product is a sum, so we now maximise $\sum_n \ln \theta(m_n)$.
#
# **Step 2. Multiply by $-1/N$.** The minus sign turns the maximum into a minimum. We now minimise the mean of
# $-\ln \theta(m_n)$.
#
# **Step 3. Put in the formula for $\theta$.** Since $-\ln(1/a) = \ln a$, we have $-\ln \theta(m) = \ln(1 + e^{-m})$. So
#
# $$E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \sum_{n=1}^N \ln \left( 1 + e^{-y_n \mathbf{w}^\top \mathbf{x}_n} \right) .$$
#
# This is the **cross-entropy error**, also called the *log loss*. Its loss function (the error on one example) is
# minus the logarithm of the probability of the true label. **For the patients,** with $\mathbf{w} = (0, 1)$,
#
# $$E_{\mathrm{in}} = (0.127 + 0.313 + 0.693 + 1.313 + 0.049)/5 = 0.499 .$$
#
# **Labels of 0 and 1.** Many books write the label as $b = 1$ or $b = 0$. Then the same loss is
#
# $$-b \ln h(\mathbf{x}) - (1 - b) \ln (1 - h(\mathbf{x})) .$$
#
# For $b = 1$ only the first term remains, and for $b = 0$ only the second. In both cases it is minus the logarithm of
# the probability of the true label. To use this lecture's formulas on such data, first change each label 0 to $-1$.
#
# **Exercise 2. The error.** Three examples have scores $2, 1, 0$ and labels $+1, -1, +1$. What is the cross-entropy
# error $E_{\mathrm{in}}$? Give three decimal places.

# %%
e_in = ...
practice.mean_error.check(e_in)

# %% [markdown]
# The left panel below shows the curve $h(x)$ and the five patients. The length of each green line is the probability
# of that patient's true label. The line goes from 0 up to the curve for the label $+1$, and from the
# curve up to 1 for the label $-1$. The right panel shows the loss of each patient. Answer the question
# first, and then the figure appears.

# %%
explore.likelihood_by_hand(predict="logistic-steeper-curve")

# %% [markdown]
# Now move both sliders to make $E_{\mathrm{in}}$ as small as you can. The lowest possible value is 0.457. Whenever
# $E_{\mathrm{in}}$ falls, the likelihood rises. With many weights we cannot search by hand, so we need the gradient.
#
# ## The gradient
#
# The gradient is the vector of all the partial derivatives, as in lecture 9. We find it in three steps.
#
# **Step 1. Differentiate the loss with respect to the margin.** The derivative of $\ln u$ is $1/u$, and the derivative
# of $1 + e^{-m}$ is $-e^{-m}$. By the chain rule,
#
# $$\frac{d}{dm} \ln(1 + e^{-m}) = \frac{-e^{-m}}{1 + e^{-m}} = -\theta(-m) .$$
#
# The last step uses the fraction that we found for $\theta(-s)$. Write $q = \theta(-m)$. This is the **probability of the
# wrong label**, because $\theta(-m) = 1 - \theta(m)$.
#
# **Step 2. Differentiate the margin with respect to each weight.** For a patient, $m = y(w_0 + w_1 x)$. Its partial
# derivatives are $y$ and $yx$. Together they are the vector $y\mathbf{x}$, since $\mathbf{x} = (1, x)$.
#
# **Step 3. Multiply the two, and take the mean.** By the chain rule, one example has the gradient $-q y \mathbf{x}$. So
#
# $$\nabla E_{\mathrm{in}}(\mathbf{w}) = \frac{1}{N} \sum_{n=1}^N q_n (-y_n \mathbf{x}_n), \qquad q_n = \theta(-y_n \mathbf{w}^\top \mathbf{x}_n) .$$
#
# **An example.** With $\mathbf{w} = (0, 1)$, patient 4 has $q = \theta(1) = 0.731$ and $-y\mathbf{x} = (1, 1)$. So this patient's
# term is $(0.731, 0.731)$. An example with a large negative margin has $q$ near 1. An example with a large positive margin
# has $q$ near 0, and adds almost nothing to the gradient.
#
# **Exercise 3. Write the gradient.** The rows of `Z` already start with $x_0 = 1$, and the labels are $\pm 1$. The array
# named `pulls` must hold $q_n$ for every row. `Z @ w` gives all the scores. `Z.T @ v` adds up the rows of `Z`, each
# multiplied by its own entry of `v`.


# %%
def my_gradient(w, Z, y):
    pulls = 1 / (1 + np.exp(...))
    return Z.T @ (... * pulls) / len(y)


practice.write_gradient.check(my_gradient)

# %% [markdown]
# ## Gradient descent
#
# In lecture 9 we set the gradient to zero, and solved linear equations. Here the weights are inside $\theta$, so the
# equations are not linear, and no general formula solves them. Instead, we improve the weights in small steps.
#
# **One weight.** If the derivative is positive, a slightly smaller weight has a lower error. If the derivative is negative,
# a slightly larger weight has a lower error. In both cases, we should subtract a small multiple of the derivative.
#
# **Several weights.** Change the weights by a short vector $\mathbf{v}$. Each entry $v_j$ changes the error by about $v_j$
# times the partial derivative for $w_j$. The sum of these changes is an inner product:
#
# $$E_{\mathrm{in}}(\mathbf{w} + \mathbf{v}) \approx E_{\mathrm{in}}(\mathbf{w}) + \mathbf{v}^\top \nabla E_{\mathrm{in}}(\mathbf{w}) .$$
#
# For vectors of fixed lengths, an inner product is most negative when they point in opposite directions. So the error
# falls fastest in the direction opposite to the gradient. This gives the algorithm called **gradient descent**.
#
# 1. Start with $\mathbf{w}_0 = \mathbf{0}$. Here $\mathbf{w}_t$ is the whole weight vector after $t$ steps.
# 2. Compute the gradient at $\mathbf{w}_t$, and take one step: $\mathbf{w}_{t+1} = \mathbf{w}_t - \eta \nabla E_{\mathrm{in}}(\mathbf{w}_t)$.
# 3. Repeat step 2 until the gradient is almost zero, or for a fixed number of steps.
#
# The positive number $\eta$ ("eta") is the **learning rate**, also called the *step size*. It is a **hyperparameter**: you
# choose it, and the algorithm does not learn it. Near a minimum the gradient is small, so the steps
# become shorter even though $\eta$ stays the same. Each step uses all the examples, so this method is
# also called **batch** gradient descent.
#
# Here are two steps for the patients, with $\eta = 1$. In the first step every margin is 0, so every $q$ is $1/2$. Work out
# that step on paper, then compare.

# %%
worked.descent_working(data, eta=1, steps=2)

# %% [markdown]
# In the second step, patient 5 has the largest margin, and so the smallest $q$. Patient 4 has the most negative margin,
# and so the largest $q$.
#
# Here is the code that made the tables. `theta` is the sigmoid, and `pulls` holds the values $q_n$. `descend` takes any
# function that gives the gradient at $\mathbf{w}$. `yield` reports the present weights, and the loop continues when we ask
# for the next step.

# %%
show_source(mlcore.linear.logistic.mean_gradient, mlcore.linear.descent.descend)

# %%
g = mlcore.logistic_regression(data.X, data.y, eta=1, steps=200)
print("weights:", g.w.round(3))
print("probability of illness at x = 0 and x = 2:", g.probability([0, 2]).round(3))
print("labels:", g([0, 2]))

# %% [markdown]
# The doctor now has an answer: a new patient with $x = 2$ has a probability of illness of 0.776. `g.probability` gives
# that number. Calling `g` gives the more probable label. If one kind of mistake costs more than the other, compare the
# probability with the threshold from [lecture 8](08_noise_and_error.ipynb) instead.
#
# The cross-entropy error is convex, like the squared error. So weights with a zero gradient have the lowest possible error.
#
# <details><summary>Optional: why the error is convex</summary>
#
# Differentiate $-\theta(-m) = -1/(1 + e^m)$ once more. The second derivative of the loss is
# $e^m/(1 + e^m)^2 = \theta(m)\theta(-m)$, which is positive. Along any line in the space of weights, each margin changes
# linearly. So along that line, no example's loss curves downwards. Then their mean does not curve downwards either.
#
# </details>
#
# ## Choosing the learning rate
#
# The next figure takes 40 steps on the five patients. The left panel shows the weights on the contours of the error. The
# middle panel shows $E_{\mathrm{in}}$ after each step. The right panel shows the curve $h(x)$. Try $\eta = 0.1$, 3 and 10.

# %%
explore.descent_path()

# %% [markdown]
# - With $\eta = 0.1$, every step lowers the error, but 40 steps do not reach the minimum.
# - With $\eta = 3$, the error is close to the minimum after five steps.
# - With $\eta = 10$, the steps go past the minimum, and the error goes up and down. The gradient
#   predicts the change in the error only for short steps.
#
# These values of $\eta$ suit only these data. Larger features need a smaller $\eta$. So give the features similar scales, and
# plot $E_{\mathrm{in}}$ against $t$. If the error ever rises, reduce $\eta$.
#
# If you leave out `eta` and `steps`, `logistic_regression` uses **Newton's method**, which needs no learning rate.
# [Lecture 30](30_descent_and_newton.ipynb) explains that method. `g.stopped` says how the search ended.

# %%
g = mlcore.logistic_regression(data.X, data.y)
print("weights:", g.w.round(3), " stopped:", g.stopped)

# %% [markdown]
# ## Linearly separable data
#
# No threshold on $x$ separates our five patients, because of patients 3 and 4. The next figure has 40 patients and two
# features. With no flipped labels, they are linearly separable. The left panel shows the probability of $+1$ as a colour.
# The other panels show the length of $\mathbf{w}$ and the error. Their axis for $t$ has a logarithmic scale.

# %%
explore.probability_map(predict="logistic-separable")

# %% [markdown]
# Compare 0, 3 and 8 flipped labels, and move $t$ for each.
#
# **Exercise 4. Explain why.** Suppose that $\mathbf{w}$ gives every example a positive margin. Explain why $\mathbf{w}$ cannot
# be a minimum of $E_{\mathrm{in}}$. Start by comparing it with $2\mathbf{w}$. Write two or three sentences, then compare them
# with the model answer.

# %%
practice.why_separable_weights.check("""
...
""")

# %% [markdown]
# Now return to our five patients. If patient 4 had become ill, the data would be separable. The next cell
# trains on those labels.

# %%
separable_labels = [-1, -1, 1, 1, 1]
for steps in (100, 1000, 10000):
    g = mlcore.logistic_regression(data.X, separable_labels, eta=1, steps=steps)
    print(f"{steps:5} steps: w = {g.w.round(1)}, P(ill) at x = 0 is {g.probability([0])[0]:.3f}")

# %% [markdown]
# On separable data, $E_{\mathrm{in}}$ has no minimum, and the probabilities move towards 0 and 1. The model becomes as
# certain as doctor A, although it has seen only five patients. Its labels may be good, but do not trust its probabilities.
#
# Two methods keep the weights finite. One is to stop after a limited number of steps. The other is a penalty on large
# weights, which is the subject of [lecture 14](14_regularization.ipynb). Without `eta` and `steps`, `logistic_regression`
# stops early on separable data, with every example right, and `g.stopped` says so.
#
# ## Concept questions
#
# Choose an answer, and then read the reason.

# %%
practice.questions

# %% [markdown]
# ## Drill
#
# Work on paper with a calculator, fill in the steps and press **Check**. **New problem** gives you another one.

# %%
drills.gradient_drill()

# %% [markdown]
# ## Recap
#
# - Logistic regression uses $\theta(\mathbf{w}^\top \mathbf{x})$ as the probability of the label $+1$.
# - The weights with the highest likelihood have the lowest cross-entropy error. That error is convex.
# - Gradient descent repeats $\mathbf{w}_{t+1} = \mathbf{w}_t - \eta \nabla E_{\mathrm{in}}(\mathbf{w}_t)$. A small $\eta$ is slow, and a large $\eta$ can raise the error.
# - On linearly separable data the error has no minimum, and the weights keep growing.
#
# **Common mistakes**
#
# - Putting labels of 0 and 1 into a formula for labels of $\pm 1$. Every example with label 0 then adds nothing to the gradient.
# - Writing the loss as $-b \ln h$ alone, without the term for $b = 0$.
# - Using $\theta(m)$ in the gradient in place of $\theta(-m)$.
# - Adding the gradient instead of subtracting it, or forgetting to divide by $N$.
# - Waiting for a gradient of exactly zero.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | logistic regression | 邏輯斯迴歸 | A model that turns a linear score into a probability |
# | sigmoid | S 型函數 | The function θ, which turns a score into a number between 0 and 1 |
# | logit | 對數勝算 | The logarithm of the odds; here, the score |
# | likelihood | 概似度 | The probability that a hypothesis gives to the observed labels |
# | cross-entropy (log loss) | 交叉熵 | The mean of minus the logarithm of each true label's probability |
# | gradient descent | 梯度下降法 | Repeated steps in the direction opposite to the gradient |
# | learning rate | 學習率 | The number that multiplies the gradient in a step |
# | hyperparameter | 超參數 | A setting that is chosen before training |
#
# **Credits.** The lecture follows lecture 10 of Hsuan-Tien Lin's *Machine Learning Foundations*. Maximum
# likelihood is due to Fisher, and gradient descent to Cauchy.
#
# [← 9. Linear regression](09_linear_regression.ipynb) · [Contents](00_start_here.ipynb) · [11. Linear models for classification →](11_linear_classification.ipynb)
