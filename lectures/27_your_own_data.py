# %% [markdown]
# # 27. Your own data: from a table to a test error
#
# A biologist has a table of measurements of penguins. She asks: "Can you predict the species from the other
# columns, and how well?" You now know many learners, and running one is easy. This lecture is about the
# second half of her question: how to report an error that will also hold for new penguins.
#
# By the end you will be able to:
#
# - prepare a real table that has categorical features and missing values;
# - compare learners by cross-validation, without using the test set;
# - report an error with a confidence interval, and repeat the experiment in scikit-learn.
#
# It builds on [validation](15_validation.ipynb) and the [three principles](16_three_principles.ipynb), and
# uses the learners of Parts I and II. Read it once with the penguins. Then return with a table of your own.
# That time, run one cell at a time, so that you make all your choices before you see the test error.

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
# ## Step 1. Read the table, and check it
#
# The table describes 344 penguins from three islands in Antarctica. The target is the species.
#
# To use your own table, paste its cells or upload a file. The file can be CSV or other text, Excel's `.xlsx`,
# ARFF or LIBSVM, up to 100 MB. Then choose the target, and untick the columns that you do not want. Your
# table stays on this computer, in `my_table.json` beside the notebook, so a restart does not lose it. The
# menu *table in use* changes between the penguins, your pasted table and your last two uploads.

# %%
desk = open_desk("my_table.json")
desk

# %% [markdown]
# The box shows how the table was read. Check these four things.
#
# 1. **The rows and columns.** Is the number of rows right? Is each column numeric or categorical, as you
#    expect?
# 2. **Missing values.** A code such as −999 for "unknown" appears as a strange minimum. To mark it as
#    missing, type `missing=["-999"]` in the box *settings*, and press Enter. That box takes every setting of
#    `mlcore.read_table`.
# 3. **The task.** A target of whole numbers, such as a rating from 1 to 5, can be classes or amounts. Choose
#    *classes* or *numbers* in the menu *task*.
# 4. **Columns that you will not have.** Will you know each column at the time of a prediction? For example,
#    "treatment given" is recorded only after a diagnosis, so it must not be used to predict the diagnosis.
#    Untick such columns, and any column that only names or numbers the rows.
#
# Point 4 is an example of **data leakage**: the learner gets information in the experiment that it will not
# have in real use. Data snooping, in lecture 16, is another example. The green box describes all the rows,
# including those that will become the test set. So use it only to correct the reading, and not to look for
# patterns.
#
# ## Step 2. Set the test rows aside
#
# Before any learning, choose a random fifth of the rows as the test set. By Hoeffding's inequality ([lecture
# 4](04_feasibility.ipynb)), the error on these rows is probably close to $E_{\mathrm{out}}$. But this holds
# only for a hypothesis that was chosen without them. So we do not use them until step 5.

# %%
study = set_aside(desk.table, task=desk.task, seed=0)
train = study.train
study

# %% [markdown]
# If your table is large, only a random sample of the training rows is used. To choose how many, give
# `set_aside` the setting `most_rows=`.
#
# ## Step 3. Prepare the features
#
# Most learners need a number in every cell, and features with similar scales. This **preprocessing** has
# three parts.
#
# 1. **Fill** each missing value. Use the median of a numeric feature, or the most frequent value of a
#    categorical feature. This is called **imputation**.
# 2. **Encode** each categorical feature. Each different value, or **level**, gets its own column. The column
#    is 1 in the rows that have this level, and 0 in the others. This is **one-hot encoding**. We do not
#    number the islands 1, 2, 3, because they have no order.
# 3. **Scale** each column by $(x - \mathrm{low}) / (\mathrm{high} - \mathrm{low})$, where low and high are
#    its smallest and largest values. Otherwise a mass in grams would have much more effect on a distance than
#    a length in millimetres ([lecture 23](23_nearest_neighbors.ipynb)).
#
# The median, the levels, low and high are all *learned from data*. So they must come from the training rows
# only. Here is a small case, with four training penguins and one test penguin. The column *bill* is the
# length of the beak.

# %%
birds = worked.five_birds()
data_table(birds)

# %% [markdown]
# The known training values of *bill* are 40, 42 and 50. So the median is 42, low is 40 and high is 50. The
# training levels of *island* are Biscoe and Dream, and Dream is the more frequent.

# %%
worked.preparation_working(birds.rows(slice(4)), birds.rows("test"))

# %% [markdown]
# The test penguin's bill becomes 2, which is outside the range from 0 to 1. Its island did not occur in
# training, so both island columns are 0. Both results are correct, because the same would happen to a new
# penguin in real use. With all five rows, the median would be 46 instead of 42. The test row would then
# change the training data, which is leakage.
#
# **Exercise 1. No leakage.** A column holds 10, 12, a missing value and 30 in the training rows. It holds a
# missing value and 50 in the test rows. What do the two test values become after filling and scaling? Give
# exact fractions, or three decimal places.

# %%
test_values = [..., ...]
practice.prepare_two_rows.check(test_values)

# %% [markdown]
# The same rule holds inside cross-validation: the held-out fold must not affect the preprocessing. The safe
# method is to make preprocessing part of the learner. `mlcore.prepared(learn)` returns a new learner, which
# runs the code below each time that it is trained. `filler`, `one_hot` and `range_scaler` each learn one of
# the three parts, and return a function that applies it. `Prepared` stores these functions with `g`, and
# applies them to new rows.

# %%
show_source(mlcore.tables.preparation.prepare_and_learn)

# %% [markdown]
# **Exercise 2. Write the preprocessing.** Both arrays hold numbers, with `nan` for a missing value. Both
# tables may have missing values in any column, and no column is constant. Return the test rows, filled and
# scaled. `np.nanmedian`, `np.nanmin` and `np.nanmax` ignore `nan`. With `axis=0`, they give one result for
# each column.


# %%
def my_prepare(train, test):
    median = ...
    low, high = ...
    filled = np.where(np.isnan(test), median, test)
    return (filled - low) / (high - low)


practice.write_prepare.check(my_prepare)

# %% [markdown]
# ## Step 4. Compare the learners
#
# We use 5-fold cross-validation on the training rows: train on four folds, measure the error on the fifth,
# and repeat for each fold. The mean of the five errors is $E_{\mathrm{cv}}$. Every learner gets the same
# folds.
#
# The first learner is the **baseline**. It ignores the features, and always predicts the most frequent class
# (or the mean, for a numeric target). If all mistakes cost the same, a learner is useful only if its error is
# lower than the baseline's. A learner that can separate only two classes handles the three species by
# [one-versus-all](11_linear_classification.ipynb).

# %%
learners = course_learners(train)
# Add your own: learners["stump"] = mlcore.prepared(mlcore.decision_tree, max_depth=1)
comparison = worked.compare(study, learners)
comparison

# %% [markdown]
# The figure shows the same table. Each row is a learner. A dot is the error on one fold, and the green mark
# is their mean.

# %%
explore.close_race(comparison.errors)

# %% [markdown]
# On the penguins, every learner is much better than the baseline, and a linear model is as good as the random
# forest. The differences between the best learners are smaller than the differences between folds. So their
# order depends on only a few penguins, and a simple learner is a good choice. Our table selects the lowest
# mean. In a tie, it selects the earlier learner.
#
# Most learners also have a hyperparameter that sets the model complexity, as the degree did in [lecture
# 13](13_overfitting.ipynb). The next figure varies $k$ for nearest neighbours (left), and the depth of a tree
# (right). In both panels, the model is more complex on the right.

# %%
explore.complexity(train)

# %% [markdown]
# On the penguins, $E_{\mathrm{in}}$ reaches 0 for the most complex models, so it cannot choose the
# hyperparameter. $E_{\mathrm{cv}}$ is high on the left, where the models underfit, and then it stops falling.
# These species are easy to separate, so a complex model does little harm. On a noisy table, $E_{\mathrm{cv}}$
# rises again on the right. Press **New folds** to see how much the best setting depends on the folds.
#
# To include another setting in the comparison, add it to `learners` above. Do this before you go on.
#
# ## Step 5. Use the test set, once
#
# The selected learner's $E_{\mathrm{cv}}$ is the lowest of several uncertain numbers, so it is optimistic on
# average. Train that learner again on all the training rows, and measure its error on the test rows.

# %%
worked.report(comparison)

# %% [markdown]
# This is the answer for the biologist. It says how the model was chosen, and gives the test error, a
# confidence interval and the baseline. The table is a **confusion matrix**. It counts the test rows for each
# true class and each predicted class.
#
# If you now change something and test again, the test set has influenced your choice. Your report must then
# say so.
#
# ## The confidence interval
#
# Another 69 test penguins would give a different test error. The figure shows how different, for a classifier
# whose **true error**, $E_{\mathrm{out}}$, is known. The left panel shows the probability of each test error.
# The right panel shows forty test sets. Each has a dot for its test error, and a line for its confidence
# interval.

# %%
explore.luck_of_the_test(predict="test-perfect-score")

# %% [markdown]
# A 95% **confidence interval** is computed from the test result, by a rule that includes the true error for
# about 95% of test sets. Here is the rule. Write $\mu$ for the true error, $K$ for the number of test rows,
# and $m$ for the number of mistakes.
#
# 1. If the rows are independent, $m$ has a binomial distribution. Its mean is $K\mu$, and its variance is
#    $K\mu(1 - \mu)$.
# 2. With probability about 95%, $m$ is within two standard deviations of its mean:
#    $\lvert m - K\mu \rvert \le 2\sqrt{K\mu(1 - \mu)}$. Square both sides: $(m - K\mu)^2 \le 4K\mu(1 - \mu)$.
#    The interval is the set of all $\mu$ that satisfy this.
# 3. Expand both sides: $m^2 - 2mK\mu + K^2\mu^2 \le 4K\mu - 4K\mu^2$.
# 4. Move every term to the left, and divide by $K$: $(K + 4)\mu^2 - 2(m + 2)\mu + m^2/K \le 0$.
# 5. This holds between the two roots. The quadratic formula gives them, and they are the ends of **Wilson's
#    interval**:
#
# $$\mu = \frac{m + 2 \pm 2\sqrt{m(K - m)/K + 1}}{K + 4} .$$
#
# **Two examples.** With $m = 0$ and $K = 69$, the ends are $(2 \pm 2)/73$, which are 0 and 0.055.
# With $m = 1$ and $K = 69$, the test error is 0.014. The square root is
# $\sqrt{68/69 + 1} = 1.409$, so the ends are $(3 \pm 2.818)/73$. The interval is from 0.002 to 0.080.
#
# For a large $K$, the width is proportional to $1/\sqrt{K}$. So an interval of half the width needs four
# times as many test rows. Hoeffding's bound, which is shaded in the figure, is wider. It must hold for every
# true error, including 0.5, where the test error varies most.
#
# **Exercise 3. No mistakes.** A friend's classifier gets all of its 16 test rows right. What is the upper end
# of Wilson's interval for its true error? Give an exact fraction, or three decimal places.

# %%
upper_end = ...
practice.perfect_score.check(upper_end)

# %% [markdown]
# ## When rows are not independent
#
# So far we have assumed that the rows are independent, and come from the same distribution as future rows
# (i.i.d.). Now suppose that each penguin was measured several times, and that each measurement is a row.
#
# The next figure simulates 60 such individuals. Each individual's label is chosen by tossing a coin. So on
# new individuals, every learner has an error of 0.5. The learner is 1-NN, and the rows are divided into five
# folds at random. The figure shows $E_{\mathrm{cv}}$, and the error on new individuals.

# %%
explore.repeated_records(predict="test-repeated-rows")

# %% [markdown]
# Use the slider to compare one row for each individual with several rows.
#
# <details><summary>Optional: where the dashed curve comes from</summary>
#
# Suppose that each individual has $c$ rows, and take one held-out row. Each of the other $c - 1$ rows is in
# the same fold with probability about $1/5$. So all of them are held out with probability about
# $(1/5)^{c-1}$. Only then does 1-NN use another individual's label, which is wrong with probability $1/2$. So
# $E_{\mathrm{cv}}$ is about $\frac{1}{2} (1/5)^{c-1}$.
#
# </details>
#
# A split must imitate real use. To predict for new individuals, keep one row for each individual, or put all
# of an individual's rows on the same side of the split. To predict the future, use the latest dates as the
# test set. The program cannot check this for you. You must know what one row of your table describes.
#
# **Exercise 4. Explain why.** A hospital has ten X-ray images of each of 100 patients. A student splits the
# 1,000 images at random, and gets a test error of 0.01. Why may the error on new patients be much higher? How
# should the student split the images? Write two or three sentences between the quotation marks. Then compare
# them with the model answer.

# %%
practice.why_split_by_patient.check("""
...
""")

# %% [markdown]
# ## When the target is numeric
#
# The five steps are the same. We use learners for regression, and the mean squared error (MSE). If your own
# target is numeric, the next two cells repeat your results. Otherwise they predict the body mass of the
# penguins from the other features, with six learners. The two penguins with no recorded mass are left out.

# %%
race = worked.with_number_target(comparison)
race

# %% [markdown]
# The report also gives the **root mean squared error** (RMSE), which is $\sqrt{\mathrm{MSE}}$. It has the
# same unit as the target. For its confidence interval, let $s$ be the standard deviation of the $K$ squared
# errors. The interval for the MSE is $\mathrm{MSE} \pm 2s/\sqrt{K}$, and we take the square root of each end.
# This interval is not reliable if a few errors are very large.

# %%
worked.report(race)

# %% [markdown]
# ## Concept questions
#
# Choose an answer, and then read the reason.

# %%
practice.questions

# %% [markdown]
# ## Optional: the same experiment in scikit-learn
#
# Outside this course you will probably use the library scikit-learn. Its models have the methods `fit` and
# `predict`. The adapters `Classifier` and `Regressor` turn any of our learners into such a model.
#
# | In this workbook | In scikit-learn |
# |---|---|
# | `cross_validate` | `cross_val_score` |
# | `prepared` | A `Pipeline` of `SimpleImputer`, `OneHotEncoder` and `MinMaxScaler` |
# | `select_model` | `GridSearchCV` |
#
# In scikit-learn a higher score is better, so it reports each error with a minus sign. The cell below only
# defines the experiment, because scikit-learn takes a moment to load. **To run it, remove the `#` from the
# last line,** and run the cell.


# %%
@refuses_plainly  # if your table cannot be used, this shows the reason
def in_sklearn(comparison):
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.metrics import make_scorer
    from sklearn.model_selection import GridSearchCV, cross_val_score
    from sklearn.pipeline import Pipeline, make_pipeline
    from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

    from mlcore.sklearn_adapter import Classifier, Regressor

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


# in_sklearn(comparison)

# %% [markdown]
# The first line of output uses our folds, so it repeats the selected learner's row in the table of step 4.
# The second line can differ a little from our k-NN rows, because this encoder treats a missing value as one
# more level.
#
# ## Recap
#
# 1. Read the table, and check how it was read.
# 2. Set the test rows aside.
# 3. Make the preprocessing part of the learner, so that it is learned from training rows only.
# 4. Compare learners and hyperparameters on the same folds, and include a baseline.
# 5. Test once. Report the error with its confidence interval.
#
# **Common mistakes**
#
# - Filling, scaling or choosing columns on the whole table, before the split.
# - Reporting the selected learner's $E_{\mathrm{cv}}$ as a test error.
# - Trying other seeds or learners until the test error looks good.
# - Reporting a test error with no confidence interval and no baseline.
# - Splitting by row when several rows describe one individual.
#
# | Term | 中文 | Meaning |
# |---|---|---|
# | data leakage | 資料洩漏 | Using information in the experiment that will not be available in real use |
# | imputation | 遺漏值插補 | Replacing each missing value by a typical value |
# | one-hot encoding | 獨熱編碼 | One column of 0s and 1s for each level |
# | baseline | 基準模型 | A prediction that ignores the features |
# | confusion matrix | 混淆矩陣 | The counts of each true class against each predicted class |
# | confidence interval | 信賴區間 | An interval from a rule that includes the true value for most samples |
# | root mean squared error | 均方根誤差 | The square root of the mean squared error |
#
# **Credits.** The penguins were measured by Kristen Gorman and the Palmer Station Long Term Ecological
# Research programme, and published (CC0) by Horst, Hill and Gorman. The interval is Wilson's (1927).
#
# [← 26. k-d trees](26_kd_trees.ipynb) · [Contents](00_start_here.ipynb) · [28. Bias and variance →](28_bias_and_variance.ipynb)
