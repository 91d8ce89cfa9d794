# %% [markdown]
# # 1. The learning problem
#
# You can recognise a friend's handwriting, yet you could not write down the rule that you use. You
# got it from examples. **Machine learning** gives a computer the same route: it improves at a task
# by working from data, in place of a rule that somebody programmed.
#
# By the end you will be able to:
#
# - say whether a problem calls for learning;
# - name its five parts, $f$, $\mathcal{D}$, $\mathcal{H}$, $\mathcal{A}$ and $g$;
# - work out a rule's error on the data, and explain why another error matters more.
#
# You need a little Python, and no earlier lecture. Run each cell with **Shift+Enter**, starting
# with this one. `mlcore` holds the course's algorithms, and `widgets` its tables and pictures.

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
# A small bank grades each applicant's income and debt from 1 to 5. It has made six loans so far.
# The last column is $+1$ if the loan was repaid, and $-1$ if it was not.

# %%
data = worked.six_loans()
data_table(data)

# %% [markdown]
# A seventh applicant has income 2 and debt 1. Would you lend? Find a rule that fits all six rows,
# and apply it before you read on.
#
# Perhaps you noticed that everyone with an income of at least 4 repaid, and nobody else did. Then
# you refuse. Or perhaps you noticed that people repaid just when their income exceeded their debt.
# Then you lend. Both rules are perfect on the six loans, and they disagree about the only person
# who is still waiting for an answer. Much of this course grows out of that difficulty.
#
# ## When to use learning
#
# Learning is worth trying when three things hold.
#
# 1. **There is a pattern.** Income and debt have something to do with repayment. Past lottery
#    draws have nothing to do with the next one.
# 2. **We cannot simply write it down.** Nobody should learn the area of a circle from examples.
# 3. **There are data about it.** Without past loans, the bank has nothing to learn from.
#
# Reading postcodes, filtering spam and recommending films all pass the three tests.
#
# ## The five parts
#
# An **input** $\mathbf{x}$ is a list of $d$ measurements, called **features**. Here $d = 2$ and
# $\mathbf{x} = (x_1, x_2)$ is income and debt. An **output** $y$, also called a **label**, is the
# answer that we want. The sets of all possible inputs and outputs are written $\mathcal{X}$ and
# $\mathcal{Y}$.
#
# - The **target function** $f \colon \mathcal{X} \to \mathcal{Y}$ gives the right answer for every
#   input. It is unknown, and it stays unknown.
# - The **data** $\mathcal{D}$ are $N$ **examples** $(\mathbf{x}_1, y_1), \dots, (\mathbf{x}_N, y_N)$,
#   where $y_n = f(\mathbf{x}_n)$. They are our only view of $f$. A bold $\mathbf{x}_n$ is a whole
#   row, and a plain $x_i$ is one feature.
# - The **hypothesis set** $\mathcal{H}$ holds the rules that we are willing to consider. Each rule
#   $h$ in it is a **hypothesis**. There may be three of them, or infinitely many.
# - The **learning algorithm** $\mathcal{A}$ reads the data and picks one hypothesis. Running it is
#   called **training**.
# - The **final hypothesis** $g$ is the one that it picks, and the one that we use on new inputs.
#
# In one sentence: $\mathcal{A}$ takes $\mathcal{D}$ and $\mathcal{H}$, and returns a $g$ that we
# hope is close to $f$. The world supplies $f$ and $\mathcal{D}$. We choose $\mathcal{H}$ and
# $\mathcal{A}$, and that pair is called the **learning model**.
#
# In the picture below each input is a point in a square, and each hypothesis is a line that says
# $+1$ on one side. The picture opens on the finished result. Move the *part* slider back to 1, and
# press **Next** to meet the parts in turn. Which of the five pictures could a real learner draw?

# %%
explore.five_parts()

# %% [markdown]
# Only the middle three. The first and the last show $f$, and we can draw them only because we made
# this problem up. The gold region, where $g$ and $f$ disagree, is hidden in real life. Stay on the
# last part and change the target to a disc: $g$ is still a line, because an algorithm can return
# only what $\mathcal{H}$ contains.
#
# ## Choosing by the data
#
# The algorithm cannot compare a hypothesis with $f$, but it can compare it with the labels. The
# **in-sample error**, or training error, is the share of the examples that $h$ gets wrong:
#
# $$E_{\mathrm{in}}(h) = \frac{1}{N} \sum_{n=1}^{N} ⟦ h(\mathbf{x}_n) \ne y_n ⟧ .$$
#
# The brackets ⟦…⟧ stand for 1 if the statement inside is true and 0 if it is not, so the sum counts
# mistakes. Let the bank's $\mathcal{H}$ hold three rules: approve everyone; approve a debt of at
# most 2; approve an income of at least 4. Work out the three errors, then compare. A cross marks a
# mistake.

# %%
worked.rules_on_data()

# %% [markdown]
# The obvious algorithm returns the hypothesis with the least $E_{\mathrm{in}}$, so $g = h_3$. Here
# is its real source. `zero_one_error` is the share of wrong labels.

# %%
show_source(mlcore.best_hypothesis)

# %% [markdown]
# Every learner in this workbook has that shape: data go in, and a function `g` comes out. The
# array `X` has a row for each example and a column for each feature, so `X[:, 0]` is all the
# incomes. Try adding a rule of your own to `H`. If it ties with the best, the earlier one wins.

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
# ## The error that matters
#
# The bank already knows how the six loans ended. It makes or loses money on the next ones. The
# **out-of-sample error** is the probability of a mistake on a new input, drawn at random from the
# same population as the examples:
#
# $$E_{\mathrm{out}}(h) = P[ h(\mathbf{x}) \ne f(\mathbf{x}) ] .$$
#
# "Close to $f$" means that $E_{\mathrm{out}}(g)$ is small. Let us lift the curtain. In our made-up
# town, people repay just when their income exceeds their debt, and the 25 combinations of grades
# are equally common. So we can find $E_{\mathrm{out}}$ by counting.
#
# We also enter a fourth contestant. The **memoriser** stores the data. Given an input that it has
# seen, it repeats the label, and to any other it says $+1$.

# %%
worked.rules_on_everyone()

# %% [markdown]
# Our perfect $g$ is wrong about 6 applicants in 25, the seventh applicant among them. It is no
# better than $h_2$, which made two mistakes on the data. The memoriser is also perfect on the data,
# and is wrong about nearly half of the town. **Fitting the data is not the goal.** It is only our
# means of getting a small $E_{\mathrm{out}}$, and it can fail.
#
# Now be the algorithm yourself. The hidden target is a line. Drag the handles until no point is
# ringed, guess how much of the square you have wrong, and then reveal the target. Try it with 5
# examples and with 100.

# %%
explore.line_by_hand()

# %% [markdown]
# With few examples, very different lines are all perfect, and you have no way to tell which is
# right. With many, the points hem you in, and a line that fits them is almost sure to lie close to
# the target.
# Doing about as well on new inputs as on the data is called **generalisation**.
#
# ## Why the data are any guide at all
#
# Fix a hypothesis $h$ first, and draw the examples at random afterwards. Each term
# $⟦ h(\mathbf{x}_n) \ne y_n ⟧$ is then 1 with probability $E_{\mathrm{out}}(h)$, and otherwise 0.
# So its **expected value** $\mathbb{E}$, its average over all the data sets that we might draw, is
# $E_{\mathrm{out}}(h)$. Expected values add, which gives
#
# $$\mathbb{E}[E_{\mathrm{in}}(h)] = \frac{1}{N} \sum_{n=1}^{N} P[ h(\mathbf{x}_n) \ne f(\mathbf{x}_n) ] = \frac{1}{N} \cdot N \cdot E_{\mathrm{out}}(h) = E_{\mathrm{out}}(h) .$$
#
# For a rule fixed in advance, the data are a fair test. But $g$ is not fixed in advance. It was
# picked *because* it did well on these very examples, so its $E_{\mathrm{in}}$ tends to flatter it.
# The more freedom the algorithm has, the more room there is for flattery, and the memoriser can
# match any labels at all.
#
# The next experiment sets the memoriser against an algorithm that may only pick one of 300 lines.
# Which has the lower $E_{\mathrm{in}}$? Which gains from more examples? Predict, then try all three
# targets.

# %%
explore.fit_or_learn()

# %% [markdown]
# Nothing beats the memoriser on the data, yet its $E_{\mathrm{out}}$ never improves: a new point in
# the square is never exactly an old one. The line's two errors start far apart and draw together as
# $N$ grows.
# Where they meet depends on the target. For a line they meet near 0. For a disc they meet high up,
# because $\mathcal{H}$ holds nothing like a disc. With no pattern, $E_{\mathrm{out}}$ stays at one
# half, however good the fit to a few points looks.
#
# So learning has two jobs, which you can see by adding and subtracting $E_{\mathrm{in}}$:
#
# $$E_{\mathrm{out}}(g) = \underbrace{E_{\mathrm{in}}(g)}_{\text{fit the data}} + \underbrace{E_{\mathrm{out}}(g) - E_{\mathrm{in}}(g)}_{\text{keep the gap small}} .$$
#
# The line on the disc fails at the first, and the memoriser at the second. A richer $\mathcal{H}$
# helps with the first and tends to hurt the second. [Lecture 2](02_perceptron.ipynb) starts on
# fitting, and lectures [4](04_feasibility.ipynb) to [7](07_vc_dimension.ipynb) bound the gap.
# [Lecture 8](08_noise_and_error.ipynb) allows labels that are partly a matter of chance.
#
# ## Neighbouring subjects
#
# **Statistics** draws conclusions about an unknown source from a sample, and supplies many of our
# tools. **Data mining** searches large data sets for anything useful, which may or may not be a
# predictor. **Artificial intelligence** aims at intelligent behaviour by any means, and learning is
# one of them: a chess program can search ahead by fixed rules, learn from past games, or do both.
#
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. Name the parts.** You build a spam filter that blocks any email containing a word from a
# list. Label each item `"f"`, `"D"`, `"H"`, `"A"` or `"g"`.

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
# **2. Score a rule.** What is $E_{\mathrm{in}}$, on the six loans, of the rule "approve an income
# of at least 3"?

# %%
e_in = ...
practice.score_a_rule.check(e_in)

# %% [markdown]
# **3. Write a learner.** The array `x` holds one feature, and `y` holds labels of $\pm 1$. Each
# number $a$ in `candidates` is a hypothesis: say $+1$ if $x > a$, and otherwise $-1$. Return the
# first $a$ with the least $E_{\mathrm{in}}$.


# %%
def my_threshold(x, y, candidates):
    errors = []
    for a in candidates:
        predicted = ...
        errors.append(...)
    return candidates[np.argmin(errors)]


practice.write_learner.check(my_threshold)

# %% [markdown]
# ## Concept questions
#
# Click the answer that you believe, and read the reason.

# %%
practice.questions

# %% [markdown]
# ## Recap
#
# Learning needs a pattern that we cannot write down, and data about it. An algorithm $\mathcal{A}$
# uses the data $\mathcal{D}$ to pick $g$ from $\mathcal{H}$. We can measure $E_{\mathrm{in}}(g)$, but
# what we want is a small $E_{\mathrm{out}}(g)$: agreement with the target $f$ on new inputs.
#
# **Common slips**
#
# - Mixing up $f$ and $g$. The target is never known, and the final hypothesis is what we compute.
# - Assuming that $f$ is in $\mathcal{H}$. It need not be, and usually is not.
# - Quoting $E_{\mathrm{in}}(g)$ as the error to expect in use.
# - Giving a count of mistakes for $E_{\mathrm{in}}$. It is a share, so divide by $N$.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | feature | 特徵 | One measurement in an input |
# | label | 標籤 | The output recorded for an example |
# | target function | 目標函數 | The unknown right answer for every input |
# | hypothesis set | 假說集合 | The rules that the algorithm may choose from |
# | learning algorithm | 學習演算法 | The procedure that picks $g$ |
# | in-sample error | 樣本內誤差 | The share of the examples that a rule gets wrong |
# | out-of-sample error | 樣本外誤差 | The chance of a mistake on a new input |
# | generalisation | 泛化 | Doing about as well on new inputs as on the data |
#
# **Credits.** The five parts, their symbols and the three tests follow lecture 1 of Hsuan-Tien Lin's
# *Machine Learning Foundations*, and *Learning From Data* by Abu-Mostafa, Magdon-Ismail and Lin.
#
# [Contents](00_start_here.ipynb) · [2. The perceptron →](02_perceptron.ipynb)
