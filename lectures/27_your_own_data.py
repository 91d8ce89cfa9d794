# %% [markdown]
# # 27. Your own data: from a table to an honest number
#
# Somebody hands you a spreadsheet and asks, "Can this column be predicted from the others, and how
# well?" You now know a dozen learners. Running one is the easy part. The hard part is an answer to
# "how well?" that will still be true next month.
#
# By the end you will be able to:
#
# - take a real table, with words and gaps in it, through a whole experiment;
# - choose among the course's learners without fooling yourself;
# - report an error with its uncertainty, and repeat the experiment in scikit-learn.
#
# It joins the learners of both parts with [validation](15_validation.ipynb) and the
# [three principles](16_three_principles.ipynb). Read it once with the penguins, which the text
# describes. Then come back with a table of your own. Run it cell by cell that time, so that your
# choices are made before you see the test error.

# %%
import numpy as np

import mlcore
from widgets import data_table, refuses_plainly, show_source
from widgets.desk import open_desk
from widgets.explorers import your_own_data as explore
from widgets.practice import your_own_data as practice
from widgets.study import course_learners, error_for, folds_for, ks_for, set_aside
from widgets.worked import your_own_data as worked

# %% [markdown]
# Start with a guess. A classifier gets all of its 69 test rows right. Could it really be wrong about
# one new case in thirty? Write down yes or no; we shall work it out.
#
# ## Read the table, and check what was read
#
# The default table describes 344 penguins from three Antarctic islands, and the target is their
# species. To use your own, paste some cells or upload a file: CSV or other text, Excel's `.xlsx`, ARFF
# or LIBSVM, up to 100 MB. Then choose the target, and untick the columns to leave out. Your table
# stays on this computer, in `my_table.json` beside the notebook, so a restart does not lose it. The
# menu *table in use* switches between the penguins, your pasted table and your last two uploads.

# %%
desk = open_desk("my_table.json")
desk

# %% [markdown]
# Check the box that says how the table was read. Is the number of rows right? Is each column numeric
# or categorical as you expect? A code such as −999 for "unknown" shows up as a strange minimum. To
# mark it as missing, type `missing=["-999"]` in the box *settings* and press Enter. That box takes
# every setting of `mlcore.read_table`. The summary covers every row, so use it to correct
# misreadings, and not to look for patterns.
#
# A target of whole numbers, such as a rating from 1 to 5, could be classes or amounts. Only you know
# which you want, so choose *classes* or *numbers* in the menu *task*.
#
# Then ask of each column: *will I know this when I have to predict?* A column that is filled in
# afterwards, such as "treatment given" when the target is the diagnosis, gives the answer away.
# Information that reaches the learner in the experiment, but will not in real use, is a **leak**.
# Lecture 16's data snooping was one kind.
# Leave such columns out, and those that only name or number the rows.
#
# ## Lock the test set away
#
# Before learning anything, put a random fifth of the rows aside. Hoeffding's inequality
# ([lecture 4](04_feasibility.ipynb)) ties the error on these rows to $E_{\mathrm{out}}$, but only for a
# hypothesis that was fixed without them. They may influence nothing until the last step.

# %%
study = set_aside(desk.table, task=desk.task, seed=0)
train = study.train
study

# %% [markdown]
# From a large table only a sample of the training rows is used; `most_rows=` sets how many.
#
# ## Preparation is learning too
#
# Most learners need a full grid of numbers on similar scales. Three steps make one.
#
# 1. **Fill** each gap with its column's median, or with the commonest value of a text column.
# 2. **Encode** text. Each different value, or **level**, gets a column that is 1 where it occurs and
#    0 elsewhere. This is **one-hot encoding**. Numbering the islands 1, 2, 3 would invent an order.
# 3. **Scale** each column by $(x - \mathrm{low}) / (\mathrm{high} - \mathrm{low})$, so that grams do not
#    drown millimetres ([lecture 23](23_nearest_neighbors.ipynb)).
#
# The median, the levels and the range are all *learned from data*, so they must come from the training
# rows alone. Here are four training birds and one test bird. What should the test bird become?

# %%
birds = worked.five_birds()
data_table(birds)

# %%
worked.preparation_working(birds.rows(slice(4)), birds.rows("test"))

# %% [markdown]
# Its bill becomes 2, outside the range from 0 to 1, and its island, never seen in training, becomes all
# zeros. Both are right: that is what would happen to a bird that arrived tomorrow. Had we used all
# five rows, the median would have been 46 instead of 42, and the test bird would have changed the
# training data.
#
# The same holds inside cross-validation, where each fold in turn plays the test set. The safe way is
# to make preparation part of the learner. `prepared(learn)` returns a new learner that does this
# every time it is trained:

# %%
show_source(mlcore.tables.preparation.prepare_and_learn)

# %% [markdown]
# ## Let the learners compete
#
# Deal the training rows into five folds. Train on four, measure the error on the fifth, and average
# over the five choices to get $E_{\mathrm{cv}}$. Every learner gets the same folds.
#
# The first entrant is the **baseline**, which ignores the features and always answers with the
# commonest class, or with the mean of a number target. An error means little until it stands beside
# the baseline's. Learners for two classes run [one-versus-all](11_linear_classification.ipynb).
# Guess the winner before you look. Will the forest beat a linear model?

# %%
learners = course_learners(train)
# Add your own: learners["stump"] = mlcore.prepared(mlcore.decision_tree, max_depth=1)
comparison = worked.compare(study, learners)
comparison

# %%
explore.close_race(comparison.errors)

# %% [markdown]
# On the penguins everything beats the baseline by a long way, and a linear model does as well as the
# forest. Among the leaders the gaps are no wider than the scatter between folds: a few birds decide
# the order. In so close a race, a simple learner is a sound choice. Our table takes the lowest mean,
# and gives a tie to the earlier entry.
#
# Each family also has a dial. A deeper tree, a smaller $k$ and more rounds of boosting all play the
# part that the polynomial's degree played in [lecture 13](13_overfitting.ipynb): they are model
# complexity. If you chose them by $E_{\mathrm{in}}$, which end would always win?

# %%
explore.complexity(train)

# %% [markdown]
# The most complex end, where $E_{\mathrm{in}}$ reaches zero on the penguins. $E_{\mathrm{cv}}$ tells another
# story. It is high on the left, where the models underfit, and then it stops improving. These species
# are so distinct that extra complexity costs little; on a noisy table the curve climbs again. **New
# folds** shows how much of the exact choice is luck. To enter a setting, add it to `learners` above,
# before you go on.
#
# ## Open the test set, once
#
# The winner's $E_{\mathrm{cv}}$ is the smallest of several noisy numbers, so it tends to be optimistic.
# Train the winner again on all the training rows, and measure it on the rows that had no say.

# %%
worked.report(comparison)

# %% [markdown]
# That paragraph is what to hand in: how the model was chosen, its test error, a range and the
# baseline. The table, a **confusion matrix**, shows which classes get mixed up. If you now go back,
# change something and test again, the test set has joined in the choosing, and you must say so.
#
# Where does the range come from? Suppose that the true error is $\mu$. The number of mistakes $m$ on
# $K$ independent test rows has mean $K\mu$ and variance $K\mu(1 - \mu)$, and it lies within two standard
# deviations of its mean about 95% of the time. So call $\mu$ plausible if
#
# $$(m - K\mu)^2 \le 4K\mu(1 - \mu) .$$
#
# Collect the powers of $\mu$ and divide by $K$ to get $(K + 4)\mu^2 - 2(m + 2)\mu + m^2/K \le 0$. This
# holds between the two roots, which are the ends of **Wilson's interval**:
#
# $$\mu = \frac{m + 2 \pm 2\sqrt{m(K - m)/K + 1}}{K + 4} .$$
#
# With $m = 0$ and $K = 69$ it runs from 0 to $4/73$, or 0.055. So the answer to the opening puzzle is
# yes. Below, one classifier meets many test sets: the chance of each score is on the left, and forty
# reports are on the right. How many test rows would you need to tell an error of 0.03 from one of 0.05?

# %%
explore.luck_of_the_test()

# %% [markdown]
# Many hundreds: on 400 rows, the range around a score of 0.03 still reaches 0.05. It shrinks like
# $1/\sqrt{K}$, so each halving costs four times the rows. With 69 rows, a classifier whose true error
# is 0.03 gets a perfect score about one time in eight. Hoeffding's band is wider than the ranges,
# because it is a strict guarantee that must also cover a true error of one half, where luck is greatest.
#
# ## A leak that a random split cannot stop
#
# All of this assumes that the rows are independent, and drawn like the cases to come. Suppose instead
# that each bird was measured several times, with a row for each visit. Below, the labels are coin
# tosses, so no learner can beat an error of one half. What will cross-validation say as you add
# records?

# %%
explore.repeated_records()

# %% [markdown]
# It soon reports almost no error. A held-out row usually has a twin in training, and 1-NN copies the
# twin's label. With $c$ records, all the twins share the row's fold with a chance of about
# $(1/5)^{c-1}$, and only then must the learner guess. Half of that chance is the dashed curve. A test
# set drawn by row is fooled in the same way. Keep one row for each case, or split by case. For
# forecasts, test on the latest dates. No program can see this for you: you must know what a row is.
#
# ## When the target is a number
#
# The steps are the same, with squared error and the learners for numbers. If your target is a number,
# the next two cells show your own results again. Otherwise they predict the penguins' mass from
# their other measurements, with six of the learners. The report takes the square root of the error, to
# get back to the target's units. For the range, take the mean of the $K$ squared errors, plus or minus
# twice their standard deviation over $\sqrt{K}$, and then the root of each end. It is rough if a few
# errors are huge.

# %%
race = worked.with_number_target(comparison)
race

# %%
worked.report(race)

# %% [markdown]
# ## Exercises
#
# **1. No leak.** A column holds 10, 12, a gap and 30 in the training rows, and a gap and 50 in the
# test rows. What do the two test values become after filling and scaling?

# %%
test_values = [..., ...]
practice.prepare_two_rows.check(test_values)

# %% [markdown]
# **2. A perfect score.** A friend's classifier gets all of its 16 test rows right. What is the upper
# end of Wilson's interval for its true error?

# %%
upper_end = ...
practice.perfect_score.check(upper_end)

# %% [markdown]
# **3. Write the preparation.** Both arrays hold numbers, with `nan` for a gap, and no column is
# constant. Return the test rows, filled and scaled.


# %%
def my_prepare(train, test):
    median = ...
    low, high = ...
    filled = np.where(np.isnan(test), median, test)
    return (filled - low) / (high - low)


practice.write_prepare.check(my_prepare)

# %% [markdown]
# ## Concept questions

# %%
practice.questions

# %% [markdown]
# ## The same experiment in scikit-learn
#
# Outside this course you will probably use scikit-learn. Its models have `fit` and `predict` where
# ours return $g$, and an adapter turns any of our learners into one. `cross_val_score` is our
# `cross_validate`, a `Pipeline` does the job of `prepared`, and `GridSearchCV` chooses a setting and
# trains again. Scores there are better when higher, so errors are negated. Given our folds,
# `cross_val_score` should repeat the winner's row of the comparison exactly.

# %%
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

from mlcore.sklearn_adapter import Classifier, Regressor


@refuses_plainly  # if your table cannot be used, this shows the reason
def in_sklearn(comparison):
    train = comparison.study.train
    Model = Classifier if train.y.dtype == object else Regressor
    held_out = mlcore.fold_rows(len(train), folds=folds_for(train), seed=comparison.study.seed)
    cv = [(np.delete(np.arange(len(train)), rows), rows) for rows in held_out]
    scoring = make_scorer(error_for(train), greater_is_better=False)

    winner = Model(comparison.learners[comparison.best])
    errors = -cross_val_score(winner, train.X, train.y, cv=cv, scoring=scoring)
    print(f"{comparison.best}, fold by fold:", errors.round(3))

    is_text = np.array(train.kinds) == "text"
    fill = SimpleImputer(strategy="median", keep_empty_features=True)
    prepare = make_column_transformer(
        (make_pipeline(fill, MinMaxScaler()), ~is_text),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), is_text),
    )
    pipeline = Pipeline([("prepare", prepare), ("knn", Model(mlcore.knn))])
    search = GridSearchCV(pipeline, {"knn__k": ks_for(train)}, cv=cv, scoring=scoring)
    search.fit(train.X, train.y)
    print("k-NN in a Pipeline:", search.best_params_, f"with E_cv = {-search.best_score_:z.3f}")


in_sklearn(comparison)

# %% [markdown]
# The pipeline's result can differ a little from our k-NN rows, since its encoder treats a gap as a
# level of its own.
#
# ## Recap
#
# Check what was read. Set the test rows aside. Put every step that learns inside the learner, and
# compare learners and settings on the same folds, beside a baseline. Then test once, and report the
# error with its range.
#
# **Common slips**
#
# - Filling, scaling or choosing columns on the whole table before splitting it.
# - Reporting the winner's $E_{\mathrm{cv}}$ as if it were a test error.
# - Trying seeds, or learners, until the test error looks good.
# - Quoting three decimals from fifty test rows, with no range and no baseline.
# - Splitting by row when several rows belong to one case.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | leak | 資料洩漏 | Information that the experiment has, and real use will not |
# | filling, or imputation | 遺漏值插補 | Putting a typical value in each gap |
# | one-hot encoding | 獨熱編碼 | One column of 0s and 1s for each level |
# | baseline | 基準模型 | A prediction that ignores the features |
# | confusion matrix | 混淆矩陣 | Counts of each true class against each predicted class |
# | confidence interval | 信賴區間 | A range, such as Wilson's, built to hold the truth most of the time |
#
# **Credits.** The penguins were measured by Kristen Gorman and the Palmer Station Long Term Ecological
# Research programme, and published (CC0) by Horst, Hill and Gorman. The interval is Wilson's (1927).
#
# [← 26. k-d trees](26_kd_trees.ipynb) · [Contents](00_start_here.ipynb)
