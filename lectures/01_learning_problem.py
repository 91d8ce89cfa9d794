# %% [markdown]
# # 1. The learning problem
#
# A bank must decide whether to lend money to each new applicant. Nobody at the bank knows a rule that
# says who will repay. But the bank has records of its past loans. **Machine learning** is the use of such
# records, called **data**, to find a rule. In this lecture you find a rule from six loans, and then
# measure how often it is wrong about new applicants.
#
# By the end you will be able to:
#
# - say whether machine learning suits a problem;
# - name the five parts of a learning problem: $f$, $\mathcal{D}$, $\mathcal{H}$, $\mathcal{A}$ and $g$;
# - compute a rule's error on the data, and explain why its error on new inputs matters more.
#
# You need a little Python, and no earlier lecture. The page is made of *cells*. To run a cell, click it
# and press **Shift+Enter**. To begin, press **▶ Start lecture** in the toolbar, which runs all the cells.
# A figure gets its sliders and buttons when its cell has run. The next cell loads `mlcore`, which holds
# the algorithms, and `widgets`, which draws the tables and figures.

# %%
import numpy as np

import mlcore
from widgets import data_table, show_source
from widgets.explorers import learning_problem as explore
from widgets.practice import learning_problem as practice
from widgets.worked import learning_problem as worked

# %% [markdown]
# ## Six loans
#
# The bank grades each applicant's income and debt from 1 (low) to 5 (high). It has made six loans so far.
# We use them through the whole lecture.

# %%
data = worked.six_loans()
data_table(data)

# %% [markdown]
# - Each row of the table is one **example** (other books say *instance* or *data point*). The number of
#   examples is $N$. Here $N = 6$.
# - Income and debt are the **features**: the facts that the bank knows before it decides. The number of
#   features is $d$. Here $d = 2$.
# - The features of one example form its **input**, the vector $\mathbf{x} = (x_1, x_2)$. Here $x_1$ is
#   the income and $x_2$ is the debt.
# - The last column is the **label** $y$ (or *output*, or *target*): the right answer for that example. It
#   is $+1$ if the loan was repaid, and $-1$ if it was not.
#
# Example number $n$ is written $(\mathbf{x}_n, y_n)$. So $\mathbf{x}_1 = (4, 1)$ and $y_1 = +1$. Note
# that the bold $\mathbf{x}_1$ is a whole input, and the plain $x_1$ is one feature.
#
# A rule's answer for an input is its **prediction**. The bank approves a loan when the prediction is
# $+1$. The possible labels, $+1$ and $-1$, are called **classes**, and a rule that predicts a class is a
# **classifier**.
#
# A seventh applicant has income 2 and debt 1. Here are two rules. Check each rule against the six rows.
#
# | Rule | Rows that it gets right | Prediction for (2, 1) |
# |---|---|---|
# | Approve if the income is at least 4 | all six | −1, refuse |
# | Approve if the income is greater than the debt | all six | +1, approve |
#
# Both rules **fit** the data: their predictions equal the labels. But they disagree about the new
# applicant, so one of them is wrong. A rule that fits the data can be wrong about new inputs. This is the
# main difficulty of machine learning.
#
# ## When to use machine learning
#
# Machine learning suits a problem when three conditions hold.
#
# 1. **There is a pattern.** Repayment depends on income and debt. In contrast, the next lottery result
#    does not depend on past results, so there is nothing to learn.
# 2. **We cannot write the rule ourselves.** We know the formula for the area of a circle, so we do not
#    learn it from examples.
# 3. **We have data about the pattern.** A bank with no past loans cannot use machine learning.
#
# Reading handwriting, detecting unwanted email (*spam*) and recommending films meet all three conditions.
#
# <details><summary>Optional: statistics, data mining and artificial intelligence</summary>
#
# **Statistics** uses a sample to draw conclusions about a population. Many methods of machine learning
# come from it. **Data mining** searches large data sets for useful facts, which need not be rules for
# prediction. **Artificial intelligence** is the study of programs that behave intelligently, and machine
# learning is one way to make them. A chess program can search through moves by fixed rules, or learn from
# past games, or do both.
#
# </details>
#
# ## The five parts
#
# Every learning problem has the same five parts.
#
# | Part | Meaning | At the bank |
# |---|---|---|
# | **Target function** $f$ | The function that gives the right label for every possible input. It is unknown | Whether each possible applicant would repay |
# | **Data** $\mathcal{D}$ (the *training set*) | $N$ examples, each with $y_n = f(\mathbf{x}_n)$ | The six loans |
# | **Hypothesis set** $\mathcal{H}$ | All the rules that we allow. Each rule $h$ in it is a **hypothesis** | A list of possible rules |
# | **Learning algorithm** $\mathcal{A}$ (the *learner*) | A procedure that reads the data and chooses one hypothesis | Try each rule, and keep the one with the fewest mistakes |
# | **Final hypothesis** $g$ | The hypothesis that the algorithm chooses | The rule that is used for new applicants |
#
# So $\mathcal{A}$ takes $\mathcal{D}$ and $\mathcal{H}$, and returns $g$. Running $\mathcal{A}$ is called
# **training**. We hope that $g$ is close to $f$. We cannot choose $f$ or $\mathcal{D}$. We choose
# $\mathcal{H}$ and $\mathcal{A}$, and this pair is called the **learning model**. The set of all possible
# inputs is written $\mathcal{X}$, and the set of all possible labels is written $\mathcal{Y}$.
#
# The next figure shows the five parts. Its two features are any numbers from $-1$ to $1$, so each
# applicant is a point in a square. Each hypothesis is a line, which predicts $+1$ on one side and $-1$ on
# the other side. The figure opens on part 5, the result. Move the *part* slider back to 1, and press
# **Next** to see each part.

# %%
explore.five_parts()

# %% [markdown]
# Parts 1 and 5 show $f$. We can draw $f$ only because we invented this problem. In a real problem, you
# cannot see the gold region, where $g$ and $f$ disagree.
#
# Stay on part 5, and change the target to a disc. The final hypothesis is still a line, because the
# algorithm can only return a member of $\mathcal{H}$.
#
# **How exercises work.** An exercise has a code cell that contains `...`. Replace each `...` with your
# answer, and press **Shift+Enter**. A box under the cell says whether you are right. If you made a common
# mistake, the box names it. If you need help, press **Hint 1** in the box. The hints open one at a time,
# and after the last hint you can open the solution. You can try as many times as you like.
#
# **Exercise 1. Name the parts.** You build a spam filter. It blocks every email that contains a word from
# a list. Each line below describes one of the five parts. Replace each `...` with `"f"`, `"D"`, `"H"`,
# `"A"` or `"g"`, including the quotation marks.

# %%
parts = [
    ...,  # 5,000 emails that you have marked as spam or not
    ...,  # a program that keeps adding the word that removes most mistakes
    ...,  # the filter that you finally install
    ...,  # the verdict that you yourself would give on any possible email
    ...,  # all the filters that some list of words could make
]
practice.name_the_parts.check(parts)

# %% [markdown]
# ## The training error
#
# The algorithm cannot compare a hypothesis with $f$, because $f$ is unknown. But it can compare the
# predictions with the labels. A prediction that differs from the label is a **mistake**.
#
# Take the rule "approve if the debt is at most 2". It approves rows 1, 4 and 5. Row 4 was not repaid, so
# that is one mistake. It refuses rows 2, 3 and 6. Row 3 was repaid, so that is a second mistake. The rule
# is wrong on 2 of the 6 examples.
#
# This fraction, $2/6$, is the rule's **training error**, or **in-sample error**. Its symbol is
# $E_{\mathrm{in}}$. For any hypothesis $h$,
#
# $$E_{\mathrm{in}}(h) = \frac{1}{N} \sum_{n=1}^{N} ⟦ h(\mathbf{x}_n) \ne y_n ⟧ .$$
#
# The brackets ⟦…⟧ give 1 if the statement inside them is true, and 0 if it is false. So the sum counts
# the mistakes. For our rule it is $0 + 0 + 1 + 1 + 0 + 0 = 2$.
#
# Let the bank's $\mathcal{H}$ contain three rules. The table shows their predictions and their training
# errors. A cross marks a mistake.

# %%
worked.rules_on_data()

# %% [markdown]
# **Exercise 2. A training error.** What is $E_{\mathrm{in}}$, on the six loans, of the rule "approve if
# the income is at least 3"? Give an exact fraction, such as `3/7`, or three decimal places.

# %%
e_in = ...
practice.score_a_rule.check(e_in)

# %% [markdown]
# ## A first learning algorithm
#
# The simplest algorithm computes $E_{\mathrm{in}}$ for every hypothesis, and returns the hypothesis with
# the lowest value. For the bank it returns $g = h_3$.
#
# Here is its code in `mlcore`. `h(X)` gives the predictions of `h` for all the examples, and
# `zero_one_error` gives the fraction of them that are wrong. `min` returns the hypothesis for which that
# fraction is lowest. If several are equal, it returns the first. (`lambda h: …` is Python's short way to
# write a function of `h`. The words after the colons in the first line only describe the types of the
# arguments.)

# %%
show_source(mlcore.best_hypothesis)

# %% [markdown]
# Every learning algorithm in this workbook is used in the same way: you give it data, and it returns a
# function `g`. The numpy array `X` has one row for each example and one column for each feature. Python
# counts from 0, so `X[:, 0]` is all the incomes and `X[:, 1]` is all the debts. `np.where(test, 1, -1)`
# gives 1 where the test is true, and −1 where it is false.
#
# The next cell trains on the six loans. You can add a rule of your own to `H`, and run the cell again.

# %%
H = [
    lambda X: np.ones(len(X)),  # approve everyone
    lambda X: np.where(X[:, 1] <= 2, 1, -1),  # debt at most 2
    lambda X: np.where(X[:, 0] >= 4, 1, -1),  # income at least 4
]
g = mlcore.best_hypothesis(H, data.X, data.y)
print("E_in:", mlcore.zero_one_error(g(data.X), data.y))
print("the seventh applicant:", g(np.array([[2, 1]])))

# %% [markdown]
# **Exercise 3. Write a learning algorithm.** The array `x` holds one feature, and `y` holds labels of
# $\pm 1$. Each number $a$ in `candidates` is a **threshold**, and gives one hypothesis: predict $+1$ if
# $x > a$, and $-1$ otherwise. Complete the function, so that it returns the first $a$ with the lowest
# $E_{\mathrm{in}}$. A candidate may equal a value of `x`, and the candidates are in no particular order.
# `np.mean` gives the mean of an array, and counts True as 1. `np.argmin` gives the position of the first
# lowest value. The checker runs your function on several data sets.


# %%
def my_threshold(x, y, candidates):
    errors = []
    for a in candidates:
        predicted = ...
        errors.append(...)
    return candidates[np.argmin(errors)]


practice.write_learner.check(my_threshold)

# %% [markdown]
# ## The error on new inputs
#
# The bank already knows the results of the six loans. It needs good predictions for *new* applicants. All
# the possible applicants together are the **population**. The **out-of-sample error** $E_{\mathrm{out}}$
# is the probability of a mistake on a new input, drawn at random from the population:
#
# $$E_{\mathrm{out}}(h) = P[ h(\mathbf{x}) \ne f(\mathbf{x}) ] .$$
#
# Here $P[\dots]$ means "the probability that". Other books call $E_{\mathrm{out}}$ the *generalisation
# error* or the *true error*. When we say that $g$ is close to $f$, we mean that $E_{\mathrm{out}}(g)$ is
# small.
#
# A real bank cannot compute $E_{\mathrm{out}}$, because it does not know $f$. It can only estimate
# $E_{\mathrm{out}}$, from examples that were not used in training. Those examples are a **test set**, and
# the error on them is the **test error**.
#
# But we invented this bank, so we know $f$: an applicant repays if the income is greater than the debt.
# There are $5 \times 5 = 25$ possible inputs, and they are equally probable. So $E_{\mathrm{out}}$ is the
# number of inputs with a wrong prediction, divided by 25. (If the inputs have different probabilities,
# add the probabilities of those with a wrong prediction.)
#
# The first table shows the predictions of $g$ on all 25 inputs. The second table gives both errors for
# each rule. It includes a fourth rule, the **memoriser**, which stores the data. If an input is in the
# data, the memoriser predicts the stored label. For every other input it predicts $+1$.

# %%
worked.rules_on_everyone()

# %% [markdown]
# Our $g$ has $E_{\mathrm{in}} = 0$, but it is wrong on 6 of the 25 inputs, including the seventh
# applicant. The rule $h_2$ made two mistakes on the data, and it has the same $E_{\mathrm{out}}$. The
# memoriser also has $E_{\mathrm{in}} = 0$, and it is wrong on 12 of the 25 inputs. So **a small training
# error does not guarantee a small out-of-sample error.** A hypothesis **generalises** well if its
# $E_{\mathrm{out}}$ is close to its $E_{\mathrm{in}}$.
#
# **Exercise 4. Explain why.** A bank records income and debt very precisely, so no two applicants have
# the same input. Its memoriser has $E_{\mathrm{in}} = 0$ on a million loans. Why is this no evidence that
# it predicts well for new applicants? Write two or three sentences in place of the `...`, and run the
# cell. The checker cannot mark sentences, so open **A model answer** and compare it with yours.

# %%
practice.why_memorising_fails.check("""
...
""")

# %% [markdown]
# In the next figure, you are the learning algorithm. The target is a hidden line. Drag the two green
# handles until no point has a ring around it, so that $E_{\mathrm{in}} = 0$. Then tick *reveal the
# target*. The right panel shows both errors. Do this with 5 examples, and again with 100.

# %%
explore.line_by_hand()

# %% [markdown]
# With 5 examples, very different lines all have $E_{\mathrm{in}} = 0$, and the data cannot tell you which
# line is right. With 100 examples, the lines that fit are all similar, so your line is very probably
# close to the target.
#
# ## When the training error is a good estimate
#
# Suppose that the bank chooses the rule $h_2$ *before* it sees any data. Then it draws six applicants at
# random. Each applicant is a mistake with probability $E_{\mathrm{out}}(h_2) = 6/25 = 0.24$. So the mean
# number of mistakes, over all the data sets that the bank might draw, is $6 \times 0.24 = 1.44$. The mean
# training error is $1.44/6 = 0.24$, which equals $E_{\mathrm{out}}(h_2)$.
#
# A mean over all the possible random results is called an **expected value**, written $\mathbb{E}$. The
# same calculation works for every $h$ and $N$. Each term $⟦ h(\mathbf{x}_n) \ne y_n ⟧$ is 1 with
# probability $E_{\mathrm{out}}(h)$, and 0 otherwise. So its expected value is $E_{\mathrm{out}}(h)$. The
# expected value of a sum is the sum of the expected values, so
#
# $$\mathbb{E}[E_{\mathrm{in}}(h)] = \frac{1}{N} \cdot N \cdot E_{\mathrm{out}}(h) = E_{\mathrm{out}}(h) .$$
#
# This holds for a hypothesis that is chosen before the data are drawn. It does not hold for $g$. The
# algorithm chose $g$ *because* it made few mistakes on these examples. So $E_{\mathrm{in}}(g)$ is usually
# **optimistic**: it is lower than $E_{\mathrm{out}}(g)$.
#
# The next figure compares two learners on the square: the memoriser, and an algorithm that chooses the
# best of 300 lines. The left panel shows one data set. The other two panels show the errors of each
# learner, for each number of examples $N$.
#
# **How predictions work.** Some figures first ask you to predict their result. Press the answer that you
# believe. You then see the right answer with its reason, and the figure appears. A wrong answer does no
# harm: it shows you which idea to read again. You can also skip the question.

# %%
explore.fit_or_learn(predict="more-examples")

# %% [markdown]
# Try all three targets. The memoriser's $E_{\mathrm{out}}$ is about 0.5 for every $N$, because a new
# point is never exactly equal to a stored point. For the best line, the gap between the two errors
# becomes smaller as $N$ grows. If the target has no pattern, $E_{\mathrm{out}}$ stays at about 0.5 for
# both learners.
#
# Add $E_{\mathrm{in}}(g)$ to $E_{\mathrm{out}}(g)$, and subtract it again. This shows that a small
# $E_{\mathrm{out}}$ needs two things:
#
# $$E_{\mathrm{out}}(g) = \underbrace{E_{\mathrm{in}}(g)}_{\text{training error}} + \underbrace{E_{\mathrm{out}}(g) - E_{\mathrm{in}}(g)}_{\text{generalisation gap}} .$$
#
# 1. **The training error must be small.** So $\mathcal{H}$ must contain a hypothesis that fits the data,
#    and the algorithm must find it. [Lecture 2](02_perceptron.ipynb) gives an algorithm for lines.
# 2. **The generalisation gap must be small.** Lectures [4](04_feasibility.ipynb) to
#    [7](07_vc_dimension.ipynb) show how many examples this needs.
#
# A larger $\mathcal{H}$ helps with the first, and usually makes the second harder. For the bank's $g$,
# the training error is 0 and the gap is 0.24. Six loans were too few to show that $h_3$ is not the
# target.
#
# ## Concept questions
#
# Choose an answer, and then read the reason.

# %%
practice.questions

# %% [markdown]
# ## Recap
#
# - Machine learning needs a pattern, no known rule for it, and data about it.
# - The algorithm $\mathcal{A}$ uses the data $\mathcal{D}$ to choose $g$ from the hypothesis set
#   $\mathcal{H}$.
# - $E_{\mathrm{in}}$ is the fraction of mistakes on the data. We can compute it.
# - $E_{\mathrm{out}}$ is the probability of a mistake on a new input. The goal is to make it small.
#
# **Common mistakes**
#
# - Confusing $f$ and $g$. The target function $f$ is unknown. The final hypothesis $g$ is what we
#   compute.
# - Assuming that $f$ is in $\mathcal{H}$. Usually it is not.
# - Reporting $E_{\mathrm{in}}(g)$ as the error to expect on new inputs.
# - Giving the number of mistakes as $E_{\mathrm{in}}$. Divide that number by $N$.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | example, instance | 範例、實例 | One row of the data: an input with its label |
# | feature | 特徵 | One of the values in an input |
# | label | 標籤 | The right answer for an example |
# | target function | 目標函數 | The unknown function that gives the right label for every input |
# | hypothesis set | 假說集合 | The rules from which the algorithm chooses |
# | learning algorithm | 學習演算法 | The procedure that chooses $g$ |
# | training error, in-sample error | 訓練誤差、樣本內誤差 | The fraction of the examples that a hypothesis gets wrong |
# | out-of-sample error | 樣本外誤差 | The probability of a mistake on a new input |
# | generalisation | 泛化 | Predicting about as well on new inputs as on the data |
#
# **Credits.** The five parts, their symbols and the three conditions follow lecture 1 of Hsuan-Tien Lin's
# *Machine Learning Foundations*, and *Learning From Data* by Abu-Mostafa, Magdon-Ismail and Lin.
#
# [Contents](00_start_here.ipynb) · [2. The perceptron →](02_perceptron.ipynb)
