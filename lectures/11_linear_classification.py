# %% [markdown]
# # 11. Linear models for classification: one score, three loss functions
#
# A post office wants a machine that sorts parcels. We know three linear models that could do this: the perceptron,
# linear regression and logistic regression. In this lecture you compare them, and train them on one example at a
# time. Then you extend them to many classes, so that the machine can also read the digits of a postcode.
#
# By the end you will be able to:
#
# - compare the three loss functions, and say why we may minimise a smooth one in place of the number of mistakes;
# - run stochastic gradient descent by hand, and compare its update with PLA's;
# - build a classifier for many classes from a learner for two classes.
#
# It builds on [the perceptron](02_perceptron.ipynb), [linear regression](09_linear_regression.ipynb)
# and [logistic regression](10_logistic_regression.ipynb).

# %%
import numpy as np

import mlcore
from widgets import data_table, show_source
from widgets.explorers import linear_classification as explore
from widgets.practice import linear_classification as practice
from widgets.worked import linear_classification as worked

# %% [markdown]
# ## Four parcels and three loss functions
#
# The first task has two classes. The label is $+1$ if a parcel must go by van, and $-1$ if it can go by bicycle. The
# feature $x$ is the parcel's mass minus the average mass, in kilograms.
#
# All three models compute the score $s = \mathbf{w}^\top \mathbf{x}$, and predict its sign. We start with
# $\mathbf{w} = (0, 1)$, so the score equals $x$. Here are four parcels.

# %%
scores = worked.four_scores()
data_table(scores)

# %% [markdown]
# The models differ in their **loss function**, which is the error on one example. To compare the three, we write each one
# with the **margin** $m = ys$. The margin is positive when the score has the right sign.
#
# For the squared loss, this takes two steps. Multiply by $y^2$, which is 1. Then move $y$ inside the square:
#
# $$(s - y)^2 = y^2 (s - y)^2 = (ys - y^2)^2 = (m - 1)^2 .$$
#
# | Model | Loss function | How we minimise its mean |
# |---|---|---|
# | Perceptron | 0/1 loss: 1 if $m \le 0$, and otherwise 0 | PLA or the pocket algorithm |
# | Linear regression | squared loss: $(m - 1)^2$ | the pseudo-inverse |
# | Logistic regression | cross-entropy: $\ln(1 + e^{-m})$ | gradient descent |
#
# **An example.** Parcel 3 has $s = 0.5$ and $y = -1$, so $m = -0.5$. Its 0/1 loss is 1. Its squared loss is
# $(-1.5)^2 = 2.25$. Its cross-entropy is $\ln(1 + e^{0.5}) = 0.974$. The table shows all four parcels. We explain its last
# column below.

# %%
worked.loss_working(scores)

# %% [markdown]
# The 0/1 loss and the cross-entropy are largest for parcel 3, which is the only mistake. The squared loss is largest for
# parcel 4, although that parcel is clearly right. The squared loss is 0 only at $m = 1$, and it is as large at $m = 4$ as at $m = -2$.
#
# The left panel below shows the three losses against the margin. (We use the right panel later.) Move the margin to 0, and
# compare the cross-entropy with the 0/1 loss. Then switch on **cross-entropy in base 2**.

# %%
explore.three_errors()

# %% [markdown]
# The squared loss is never below the 0/1 loss, so it is an **upper bound** on the 0/1 loss. The cross-entropy is not an upper
# bound: at $m = 0$ it is $\ln 2 \approx 0.693$, which is less than 1. So we divide it by $\ln 2$, to get the **scaled cross-entropy**:
#
# $$\frac{\ln(1 + e^{-m})}{\ln 2} = \log_2(1 + e^{-m}) .$$
#
# If $m \le 0$, then $e^{-m} \ge 1$, so this loss is at least $\log_2 2 = 1$. If $m \gt 0$, it is still positive. So it is an upper
# bound on the 0/1 loss. Dividing an error by a positive constant does not change the best weights, so logistic regression
# minimises the scaled cross-entropy too.
#
# **Exercise 1. Three losses.** An example has label $-1$ and score 2. Give its 0/1 loss, its squared loss and its *scaled*
# cross-entropy. Round to three decimal places. Replace each `...` and press **Shift+Enter**.

# %%
errors = [..., ..., ...]
practice.three_prices.check(errors)

# %% [markdown]
# ## Why an upper bound helps
#
# The post office cares about the number of mistakes. But a small change in $\mathbf{w}$ usually does not change that number, so
# its gradient is zero and gives no direction. We minimise a smooth loss instead. Such a loss is a **surrogate loss**, as in
# [lecture 8](08_noise_and_error.ipynb). Two steps show why this works.
#
# **Step 1. Take the mean.** The upper bound holds for each example, so it holds for their mean. With CE for cross-entropy,
#
# $$E_{\mathrm{in}}^{0/1}(\mathbf{w}) \le \frac{1}{\ln 2} E_{\mathrm{in}}^{\mathrm{CE}}(\mathbf{w}) .$$
#
# For the four parcels, the last row of the table gives $0.25 \le 0.642$.
#
# **Step 2. Use the VC bound.** The bound of [lecture 7](07_vc_dimension.ipynb) holds for every linear classifier, whichever
# algorithm chose it. Write $\Omega$ for its error bar. With high probability,
#
# $$E_{\mathrm{out}}^{0/1}(\mathbf{w}) \le E_{\mathrm{in}}^{0/1}(\mathbf{w}) + \Omega \le \frac{1}{\ln 2} E_{\mathrm{in}}^{\mathrm{CE}}(\mathbf{w}) + \Omega .$$
#
# So a small cross-entropy, on enough data, guarantees few mistakes on new examples. The same argument works for the squared loss.
# The reverse is false: weights with few mistakes can have a large surrogate loss. Also, the weights with the lowest surrogate
# loss need not make the fewest mistakes.
#
# | Algorithm | Advantage | Disadvantage |
# |---|---|---|
# | PLA | It finds a line with no mistakes, if one exists | Otherwise it never stops, and we need the pocket algorithm |
# | Linear regression | One formula gives the weights | Its loss is far above the 0/1 loss for very negative and very positive margins |
# | Logistic regression | Its error is convex, and it gives probabilities | Its loss is far above the 0/1 loss for very negative margins |
#
# Logistic regression is the usual choice. Linear regression is often used to find starting weights for the other two.
#
# ## Stochastic gradient descent
#
# Lecture 10's gradient descent reads all $N$ examples for each update. It is called **batch** gradient descent. With a million
# parcels, each update is slow. PLA needs only one example for an update. We can do the same with gradients.
#
# Write $\mathrm{err}_n$ for the loss on example $n$. Pick one example at random, each with probability $1/N$. The expected value
# of its gradient is the sum of probability × value:
#
# $$\sum_{n=1}^N \frac{1}{N} \nabla \mathrm{err}_n(\mathbf{w}) = \nabla E_{\mathrm{in}}(\mathbf{w}) .$$
#
# So the gradient of one random example equals the full gradient on average, and it needs only $1/N$ of the work. **Stochastic
# gradient descent** (SGD) uses it in place of the full gradient. (*Stochastic* means random.)
#
# 1. Choose starting weights and a learning rate $\eta$.
# 2. Pick an example $n$, and replace $\mathbf{w}$ by $\mathbf{w} - \eta \nabla \mathrm{err}_n(\mathbf{w})$.
# 3. Repeat step 2 a fixed number of times.
#
# In lecture 10, the gradient of one example's cross-entropy was $-\theta(-m) y \mathbf{x}$, where $\theta(s) = 1/(1 + e^{-s})$ is
# the sigmoid. The two minus signs cancel. With $\leftarrow$ for "is replaced by", the update for logistic regression is
#
# $$\mathbf{w} \leftarrow \mathbf{w} + \eta \theta(-y_n \mathbf{w}^\top \mathbf{x}_n) y_n \mathbf{x}_n .$$
#
# **An example.** Take $\mathbf{w} = (0, 1)$ and $\eta = 0.1$. Parcel 1 has $x_0 = 1$, $x = 0.5$ and
# $y = +1$. So $y\mathbf{x} = (1, 0.5)$ and $m = 0.5$, which gives $\theta(-m) = 0.378$. The new weights are
# $(0, 1) + 0.1 \times 0.378 \times (1, 0.5) = (0.038, 1.019)$.
#
# In practice we shuffle the examples, use each one once, and then shuffle again. One pass through all the examples is an **epoch**.
# Homework often asks for **cyclic order**, which uses the rows in their given order and does not shuffle. Here is one epoch in
# cyclic order. Each row starts from the weights that the row above produced.

# %%
worked.sgd_working(scores, start=[0, 1], eta=0.1)

# %% [markdown]
# The first update lowered the loss of parcel 1, but it raised $E_{\mathrm{in}}$, the mean over all four parcels. This is normal
# for SGD. Over the whole epoch, $E_{\mathrm{in}}$ fell.
#
# The code uses `descend` from lecture 10, with a different gradient. `next(rows)` gives the next row number, and `Z[n : n + 1]`
# is a matrix that holds only that row.

# %%
show_source(mlcore.linear.descent.descend_by_rows)

# %% [markdown]
# The next cell gives the same weights as the table. Without `order="cyclic"`, it shuffles the rows for
# each epoch.

# %%
for step in mlcore.stochastic_descent_steps(
    scores.X, scores.y, start=[0, 1], eta=0.1, steps=4, order="cyclic"
):
    print(f"after {step.t} updates, w = {step.w.round(4)}")

# %% [markdown]
# **Exercise 2. Write an epoch.** Complete one epoch of SGD for logistic regression, in cyclic order. The rows of `Z` already start
# with $x_0 = 1$, the labels are $\pm 1$, and `eta` is the learning rate $\eta$. The variable named `pull` must hold $\theta(-m)$.


# %%
def my_epoch(w, Z, y, eta):
    for x_n, y_n in zip(Z, y, strict=True):
        pull = 1 / (1 + np.exp(...))
        w = ...
    return w


practice.write_epoch.check(my_epoch)

# %% [markdown]
# ## One update for all three models
#
# PLA also adds a multiple of $y\mathbf{x}$ to the weights. So does SGD on the squared loss: the derivative of $(m - 1)^2$ is
# $2(m - 1)$, and the gradient of $m$ is $y\mathbf{x}$. All three updates have the form
#
# $$\mathbf{w} \leftarrow \mathbf{w} + \eta c y \mathbf{x} .$$
#
# Only the **coefficient** $c$ differs. The last column uses parcel 3, which has $m = -0.5$ when $\mathbf{w} = (0, 1)$.
#
# | Model | Coefficient $c$ | What the update does | Parcel 3 |
# |---|---|---|---|
# | Perceptron, with $\eta = 1$ | 1 if $m \le 0$, and otherwise 0 | It raises the margin of a mistake, and ignores other examples | 1 |
# | Linear regression | $2(1 - m)$ | It raises a margin below 1, and lowers a margin above 1 | 3 |
# | Logistic regression | $\theta(-m)$ | It always raises the margin of this example, and $c$ is largest for mistakes | 0.622 |
#
# The right panel of this lecture's first figure shows these coefficients, when base 2 is switched off.
# Far from $m = 0$, the coefficients of logistic regression and PLA are almost equal.
#
# In SGD, $c$ is minus the derivative of the loss with respect to $m$. The loss $\max(0, -m)$ has derivative $-1$ for $m \lt 0$, and
# 0 for $m \gt 0$. So PLA is SGD on this loss, which is called the **perceptron loss**. It is not an upper bound on the 0/1 loss:
# for parcel 3 it is only 0.5.
#
# **Exercise 3. One update.** The weights are $(1, -1)$, with the bias first. The next example has $x = 3$ and $y = +1$. Take one step
# of SGD on the *squared* loss, with $\eta = 0.05$. What are the new weights?

# %%
new_w = [..., ...]
practice.squared_update.check(new_w)

# %% [markdown]
# ## Batch or stochastic?
#
# The next figure trains logistic regression on 100 examples with two features and noisy labels. In each epoch, batch descent makes
# one update and SGD makes 100, so both do about the same work. The left panel shows two of the weights. The right panel shows
# $E_{\mathrm{in}}$.

# %%
explore.batch_against_stochastic(predict="sgd-against-batch")

# %% [markdown]
# Now set $\eta = 3$. The error of SGD goes up and down by large amounts. Batch descent can use this learning rate safely, and it
# usually ends with the lower error.
#
# **Exercise 4. Explain why.** With a fixed $\eta$, batch descent can stay at the minimum, but SGD keeps moving. Explain why. What could
# you change to make the movement smaller? Write two or three sentences, then compare them with the model answer.

# %%
practice.why_sgd_keeps_moving.check("""
...
""")

# %% [markdown]
# Use SGD when there are very many examples, or when they arrive one at a time. A common variant uses the
# mean gradient of a small group, such as 32 examples, in each update. The group is called a
# **mini-batch**.
#
# ## More than two classes
#
# Now the post office sorts parcels into three sizes. Here are seven parcels, and $x$ is the mass in kilograms. What size is a new
# parcel with $x = 3.5$?

# %%
parcels = worked.three_sizes()
data_table(parcels)

# %% [markdown]
# A linear classifier has only two answers. For $K$ classes, we train several classifiers and combine them. There are two common methods.
#
# **One-versus-all** (also called *one-versus-rest*) trains one model for each class.
#
# 1. For class $k$, give its examples the label $+1$, and all other examples the label $-1$. Train a model, with weights $\mathbf{w}_k$.
# 2. For a new input, compute all $K$ scores. Predict the class with the highest score.
#
# $$g(\mathbf{x}) = \arg\max_k \mathbf{w}_k^\top \mathbf{x} .$$
#
# Here $\arg\max_k$ means "the $k$ that gives the largest value". We compare scores and not signs, because several scores can be positive,
# or none. With logistic regression, the highest score also has the highest probability, because $\theta$ is increasing.
#
# **One-versus-one** trains one model for each pair of classes. There are $K(K - 1)/2$ pairs.
#
# 1. For each pair, keep only the examples of those two classes. Label one class $+1$ and the other $-1$, and train a model.
# 2. For a new input, each model votes for one of its two classes. Predict the class with the most votes.
#
# In this workbook, a tie goes to the class that is first in sorted order. Here are both methods for the new parcel. Each row is one
# model, trained by linear regression.

# %%
worked.multiclass_working(parcels, x=3.5)

# %% [markdown]
# The two methods disagree. The nearest parcel is medium, and one-versus-one says medium, with two votes of three. One-versus-all says
# small. The reason is that medium lies *between* the other two classes. No single threshold separates it from both. So its model has
# a slope near 0, and gives all seven parcels a negative score.
#
# The same can happen with two features. The two panels below show the regions that each method predicts. Drag class B down until it
# lies between A and C, or press **B in the middle**.

# %%
explore.three_classes()

# %% [markdown]
# With B in the middle, one-versus-all gets many examples of B wrong, although the classes do not overlap. This is called **masking**.
# It is strongest with the squared loss. One-versus-one avoids it here, because a line separates each *pair* of classes.
#
# In the code, `learn` is the learner for two classes. `matrix` and `labels` check the data, and `take` picks rows of `X`. `combinations`
# lists the pairs. The results, `OneVersusAll` and `OneVersusOne`, keep the models and do step 2.

# %%
show_source(mlcore.one_versus_all, mlcore.one_versus_one)

# %% [markdown]
# **Exercise 5. Count the models.** There are 6 classes with 50 rows each. How many models does one-versus-one train, and how many rows
# does each model use?

# %%
models, rows = ..., ...
practice.count_the_matches.check([models, rows])

# %% [markdown]
# ## Reading the postcode
#
# The last task uses real handwritten digits. There are ten classes. Each image has 8 by 8 pixels, so there are 64 features. The learner
# is still linear regression. Some pixels are blank in almost every image, and could get very large weights. So we add a small penalty on
# large weights, which [lecture 14](14_regularization.ipynb) explains.
#
# The left panel shows the test error against the number of training images. The two grids count the mistakes of each method. The row
# is the true digit, and the column is the predicted digit.

# %%
explore.ten_digits(predict="digits-pairs-or-rest")

# %% [markdown]
# Neither method is better on every data set, so compare them on examples that were not used for training. Also compare their costs.
# With 1,000 classes, one-versus-all stores 1,000 models, and one-versus-one stores 499,500. But each of those trains on few examples: an
# example is used by only $K - 1$ of them.
#
# The next cell trains on the first 1,000 images and tests on the other 797. It does not shuffle, and it uses no penalty, so its error
# differs from the figure's. Dividing by 16 scales the pixels to between 0 and 1. `regression_classifier`
# is linear regression that predicts the sign. Change `one_versus_all` to `one_versus_one`, and run it
# again.

# %%
digits = mlcore.datasets.digits()
X, y = digits.X / 16, digits.y
g = mlcore.one_versus_all(mlcore.regression_classifier, X[:1000], y[:1000])
print("predicted:", g(X[1000:1015]))
print("true:     ", y[1000:1015])
print(f"test error: {np.mean(g(X[1000:]) != y[1000:]):.0%}")

# %% [markdown]
# A third method, *softmax regression*, trains the weights of all the classes together. [Lecture 30](30_descent_and_newton.ipynb) explains it.
#
# ## Concept questions
#
# Choose an answer, and then read the reason.

# %%
practice.questions

# %% [markdown]
# ## Recap
#
# - The three linear models use the same score. They differ in their loss function.
# - The squared loss and the scaled cross-entropy are upper bounds on the 0/1 loss, and they are easier to minimise.
# - SGD updates the weights with one example at a time. For all three models, the update adds a multiple of $y\mathbf{x}$.
# - One-versus-all trains $K$ models and takes the highest score. One-versus-one trains $K(K - 1)/2$ models and counts votes.
#
# **Common mistakes**
#
# - Calling the cross-entropy an upper bound on the 0/1 loss. That is true in base 2, but not in base $e$.
# - Using these formulas with labels of 0 and 1. The margin needs labels of $\pm 1$.
# - Comparing SGD and batch descent by the number of updates. One batch update reads as many examples as $N$ updates of SGD.
# - Expecting every update of SGD to lower $E_{\mathrm{in}}$.
# - Combining one-versus-all models by their signs instead of their scores.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | surrogate loss | 替代損失 | A loss function that is minimised in place of the real one |
# | stochastic gradient descent (SGD) | 隨機梯度下降法 | Gradient descent with one example in each update |
# | epoch | 訓練週期 | One pass through all the examples |
# | mini-batch | 小批次 | A small group of examples that is used for one update |
# | one-versus-all | 一對多 | One model for each class; predict the class with the highest score |
# | one-versus-one | 一對一 | One model for each pair; predict the class with the most votes |
#
# **Credits.** The lecture follows lecture 11 of Hsuan-Tien Lin's *Machine Learning Foundations*.
# Stochastic descent is due to Robbins and Monro. Masking is described in Hastie, Tibshirani and
# Friedman's *The Elements of Statistical Learning*. The digits are Alpaydin and Kaynak's, from the UCI
# repository (CC BY 4.0).
#
# [← 10. Logistic regression](10_logistic_regression.ipynb) · [Contents](00_start_here.ipynb) · [12. Nonlinear transforms →](12_nonlinear_transform.ipynb)
