# %% [markdown]
# # 16. Three learning principles
#
# You can run every algorithm correctly and still report a result that is worthless. This lecture is
# about three ways to fool yourself: with the model, with the sample, and with the test.
#
# By the end you will be able to:
#
# - work out how often a model would fit pure chance, and so what its fit is worth;
# - calculate the effect of a biased sample, and say why more data will not remove it;
# - find the leak in an experiment that uses cross-validation, and close it.
#
# It builds on Hoeffding's bound ([lecture 4](04_feasibility.ipynb)), the growth function
# ([lecture 5](05_training_versus_testing.ipynb)) and validation ([lecture 15](15_validation.ipynb)).

# %%
import numpy as np

import mlcore
from widgets import show_source
from widgets.explorers import three_principles as explore
from widgets.practice import three_principles as practice
from widgets.worked import three_principles as worked

# %% [markdown]
# ## Five letters
#
# On five Mondays in a row, a stranger writes to tell you who will win that week's basketball game.
# All five predictions come true. The sixth letter offers the next prediction for a fee. A guesser
# gets five right only once in 32 tries. Should you pay?
#
# Here is how to run that business with no knowledge of basketball. Write to 32 people, naming one
# team to half of them and the other team to the rest. Next week write only to the 16 who saw you
# succeed, and split them again. Then 8, then 4, then 2. One person is *certain* to see five
# successes.
#
# You thought that you were looking at one hypothesis. It was the best of $2^5$, one for every
# possible outcome, and its chance of being right next week is one half.
#
# ## Occam's razor
#
# > Prefer the simplest model that fits the data.
#
# A single hypothesis is simple if it has a short description, such as a few small weights. A
# hypothesis set is simple if it has few members, or can make few labellings. The two ideas are
# linked: at most $2^\ell$ hypotheses can have a description of $\ell$ bits, so a simple hypothesis belongs
# to a small set.
#
# Why prefer it? Suppose that there is no pattern, and the $N$ labels are coin flips. All $2^N$
# labellings are equally likely, and $\mathcal{H}$ can produce at most $m_{\mathcal{H}}(N)$ of them,
# its growth function. So
#
# $$P[\text{some } h \in \mathcal{H} \text{ fits perfectly}] \le \frac{m_{\mathcal{H}}(N)}{2^N} .$$
#
# If that chance is tiny and the model fits anyway, luck is a poor explanation. If it is 1, as for
# the letters, the fit could not have failed and tells us nothing. **A fit is evidence only if the
# data could have refuted the model.**
#
# We can count exactly for $N$ distinct points on a line, classified by the sign of a polynomial of
# degree at most $Q$. Such a polynomial can change sign up to $Q$ times, wherever we like. A labelling
# is fixed by its first label, and by which of the $N - 1$ gaps hold a change. Therefore
#
# $$m_{\mathcal{H}}(N) = 2 \sum_{i=0}^{Q} \binom{N-1}{i} .$$
#
# Here is the sum for ten points.

# %%
worked.chance_working(N=10)

# %% [markdown]
# Degree 1 fits ten coin flips about one time in fifty. Degree 5 fits them three times in four.
# Guess how many points it takes before a perfect fit of degree 5 would surprise you, then look.

# %%
explore.random_labels()

# %% [markdown]
# Up to $N = Q + 1$, the VC dimension, every labelling fits. At twice that number half of them still
# do, and only well beyond it does a perfect fit become rare. Every one of these fits has
# $E_{\mathrm{in}} = 0$ and $E_{\mathrm{out}} = 1/2$, since nothing predicts a coin.
#
# The razor does not say that the world is simple, or that a simple model that fits badly should
# win. It says to start with a simple one, such as a linear model, and to make each addition earn
# its place. It also suggests a check for any learner: shuffle the labels and train again. If the
# fit is as good as before, the fit alone was no evidence.
#
# ## Sampling bias
#
# > A learner inherits the slant of its sample.
#
# In 1936 the *Literary Digest* collected over two million replies to its poll on the American
# election, and predicted that Landon would beat Roosevelt. Roosevelt won by a landslide. The
# magazine had drawn on lists such as telephone owners, and most of those asked never replied. Its
# sample was huge, and unlike the voters.
#
# Every bound on $E_{\mathrm{out}}$ assumes that the examples come from the distribution on which $g$
# will be used. **Sampling bias** is the failure of that assumption. Suppose that a share $\mu$ of
# people support a plan. Supporters reply to a poll with probability $a$, and the others with
# probability $b$. Then a reply comes from a supporter with probability
#
# $$\frac{a \mu}{a \mu + b (1 - \mu)} .$$
#
# This equals $\mu$ when $a = b$. Otherwise it does not, unless everyone agrees. Try $\mu = 0.4$,
# with supporters twice as keen to reply.

# %%
worked.poll_working(mu=0.4, rates=(0.2, 0.1))

# %% [markdown]
# A minority has become a majority. The slider below sets the ratio $a/b$, and the green band is where
# Hoeffding's bound puts at least 95% of fair polls. Which is more likely to land in its band: a
# small biased poll, or a large one?

# %%
explore.biased_poll()

# %% [markdown]
# The small one, but only because its band is wide. $N$ is nowhere in the formula, so **more data shrink the scatter and leave the
# bias**. A large poll is just more certain of the wrong number. Hoeffding's bound has not failed:
# the polls do close in on the population that they sample, which is the people who reply.
#
# The same happens to a learner. A shop fits a line to predict spending from income, but its records
# cover only people below a certain income. It keeps a test set from the same records. Will that
# reveal the trouble?

# %%
explore.filtered_fit()

# %% [markdown]
# No: the test set went through the same filter. The error on it looks excellent, while the error on
# everyone levels off far higher. A narrower filter even makes the test look slightly *better*, since
# a short piece of a curve is nearly straight.
#
# The remedy is to make training and validation resemble real use. If you will predict the future,
# validate on the latest rows, not on random ones. If you know each row's chance of being sampled,
# weight it by one over that chance, much as [lecture 8](08_noise_and_error.ipynb) weighted rows by
# cost. In the poll, $800/0.2 = 4000$ and $600/0.1 = 6000$ restore the truth. But no weight can bring
# back a group that is never sampled. For that you need different data.
#
# ## Data snooping
#
# > Once a row has had a say in any choice, it is no longer a fair test of what was chosen.
#
# Training on the test set is the crude form of **data snooping**, which lets the answers leak into the
# learning. The subtle
# forms look like housekeeping. Here is a study with 40 patients and 1,000 measurements of each. That
# is too many features, so we keep the five that differ most between the classes. Then we
# cross-validate a linear classifier. The measurements are random numbers and the labels are coin
# flips, so any classifier has $E_{\mathrm{out}} = 1/2$. What will cross-validation report?

# %%
rng = np.random.default_rng(0)
X, y = rng.normal(size=(40, 1000)), rng.choice([-1, 1], 40)

keep = worked.best_features(X, y)
errors = mlcore.cross_validate(
    mlcore.regression_classifier, X[:, keep], y, folds=5, error=mlcore.zero_one_error
)
print(f"E_cv = {errors.mean():.3f}")

# %% [markdown]
# We seem to have made a discovery. Among 1,000 random columns, a few are bound to resemble these 40
# labels by luck, and `best_features` found them by reading *all* the labels. Each fold was hidden
# from the classifier, but it had already helped to choose the columns. It is the five letters
# again.
#
# Choosing features is part of learning, so it belongs inside the learner. Then each fold repeats
# the choice without its held-out rows.

# %%
show_source(worked.best_features, worked.choose_then_fit)

# %%
errors = mlcore.cross_validate(worked.choose_then_fit, X, y, folds=5, error=mlcore.zero_one_error)
print(f"E_cv = {errors.mean():.3f}")

# %% [markdown]
# One study of 40 rows is noisy, so the next figure repeats it. Its left panel plots one study's two
# best columns. How will that panel, and each estimate, change as we offer more useless features?

# %%
explore.skill_from_noise()

# %% [markdown]
# With five features there is no choice to make, and the two agree. The more there are to choose
# from, the more skill the leaky estimate invents. The honest one scatters around one half
# throughout. On the left, the best two of 1,000 columns seem to pull the classes apart, so your eyes
# would be fooled as well. **Cross-validation protects only the steps that are repeated inside it.**
#
# The same leak has other disguises.
#
# - **Looking.** You plot all the data, see a circle and choose a transform to match. Your eyes have
#   searched a large hypothesis set ([lecture 12](12_nonlinear_transform.ipynb)).
# - **Preparing.** You scale the columns, or fill in missing values, before splitting. The leak is
#   often small, but for prices over time the overall range tells the learner about the future.
# - **Reusing.** You try a model on the test set, adjust it and try again. Or you improve on published
#   models that were all tuned on the same benchmark. The real hypothesis set includes everything
#   that was tried, by anyone.
#
# Either avoid the leak or pay for it. To avoid it, lock a test set away first, choose models by
# validation, and open the lock once. To pay, count the choices. If $M$ models were fixed in advance
# and you keep the best on $K$ test rows, then with probability at least $1 - \delta$ its 0/1 test error
# is within $\sqrt{\ln(2M/\delta)/(2K)}$ of its true error. If each try was guided by the last
# result, $M$ must count every model that you *might* have tried.

# %%
for M in (1, 10, 1000):
    print(f"best of {M} on 500 test rows: ± {mlcore.hoeffding_penalty(500, 0.05, M):.3f}")

# %% [markdown]
# ## Exercises
#
# Replace each `...` and run the cell. The hints open one at a time.
#
# **1. A lucky fit.** Six distinct points on a line are labelled by fair coin flips. What is the
# chance that a positive interval ($+1$ inside, $-1$ outside, and possibly empty) fits them
# perfectly? Give a fraction, or three decimals.

# %%
chance = ...
practice.lucky_interval.check(chance)

# %% [markdown]
# **2. Reviews.** One customer in ten is unhappy. An unhappy customer writes a review with
# probability 0.3, and a happy one with probability 0.05. Of a million reviews, about what share are
# unhappy?

# %%
share = ...
practice.angry_reviews.check(share)

# %% [markdown]
# **3. Scale without snooping.** A learner was trained on columns that were each mapped on to the
# range from 0 to 1. Given the unscaled arrays, return the test rows as it should receive them. No
# column is constant.


# %%
def my_scaled(train, test):
    low = ...
    high = ...
    return (test - low) / (high - low)


practice.write_scaling.check(my_scaled)

# %% [markdown]
# ## Concept questions
#
# Click the answer that you believe, and read the reason.

# %%
practice.questions

# %% [markdown]
# ## Recap
#
# Ask three questions of any result. Could this model have fitted anything? Were the data drawn from
# where the model will be used? Did the test data influence any choice? Each guards a condition of
# the theory: a small growth function, one distribution, and a hypothesis set fixed before the data
# are seen.
#
# That completes Part I. Part II brings trees, ensembles and neighbours, and the same three questions
# apply to them all.
#
# **Common slips**
#
# - Judging simplicity by the final hypothesis, and forgetting how many were searched to find it.
# - Answering a charge of bias with the size of the sample.
# - Trusting a random split to reveal sampling bias. Both parts share it.
# - Thinking that only training can snoop. Any step counts, including a decision made by eye.
# - Choosing features or scaling first, and cross-validating afterwards.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | Occam's razor | 奧坎剃刀 | Prefer the simplest model that fits |
# | sampling bias | 抽樣偏差 | The data and the real use follow different distributions |
# | data snooping | 資料窺探 | Letting the data that judge a result influence it |
# | feature selection | 特徵選擇 | Choosing which columns to use, which is part of learning |
#
# **Credits.** The principles follow lecture 16 of Hsuan-Tien Lin's *Machine Learning Foundations*.
# The letters are an old swindle, also told in *Learning From Data* by Abu-Mostafa, Magdon-Ismail and
# Lin. The experiment on noise is after Hastie, Tibshirani and Friedman's *The Elements of Statistical
# Learning*.
#
# [← 15. Validation](15_validation.ipynb) · [Contents](00_start_here.ipynb) · [17. Entropy and information gain →](17_entropy_and_gain.ipynb)
