# %% [markdown]
# # The machine-learning workbook
#
# Choose **Run → Run All Cells**, scroll back up, and drag the *degree* slider. Which curve learns the
# dots best?

# %%
from widgets.explorers.overfitting import degree_ladder

degree_ladder(Q=1)

# %% [markdown]
# The dots are noisy measurements of the grey curve. A higher degree lets the fitted curve bend
# more, so its error on the dots, $E_{\mathrm{in}}$, only falls. Its error on new points,
# $E_{\mathrm{out}}$, falls at first and then, with so few dots, soars. Doing well on the examples is
# not the same as learning from them. Part I explains that gap and how to control it. Part II meets
# it again in trees, committees of trees and nearest neighbours.
#
# ## How to use a lecture
#
# Each takes about 45 minutes, and needs some Python, vectors and matrices, and basic probability.
#
# - **Run All Cells first.** Until then the figures are still pictures, without their controls.
# - **Guess before you slide.** The text asks for a prediction before each figure. A wrong guess
#   teaches more than no guess.
# - **Answer in the code cells.** Replace each `...` and press **Shift+Enter**. The checker names
#   common mistakes, and the hints open one at a time.
# - **Change anything.** This folder is your own copy, and updates never overwrite your work. The
#   algorithms live in a small library, `mlcore`, and each lecture shows you their real source.
#
# ## Part I: why learning works, and linear models
#
# After Hsuan-Tien Lin's *Machine Learning Foundations* (機器學習基石), with the same lecture numbers.
# A ✎ marks a lecture with drills for hand calculation.
#
# | | Lecture | Its question |
# |--:|:--|:--|
# | 1 | [The learning problem](01_learning_problem.ipynb) | What does it mean to learn from data? |
# | 2 | [The perceptron](02_perceptron.ipynb) ✎ | Can correcting one mistake at a time find a perfect line? |
# | 3 | [Types of learning](03_types_of_learning.ipynb) | What changes with the outputs, labels, protocol and inputs? |
# | 4 | [Is learning feasible?](04_feasibility.ipynb) ✎ | What can a sample say about points that we have not seen? |
# | 5 | [Training versus testing](05_training_versus_testing.ipynb) ✎ | How do you count infinitely many hypotheses? |
# | 6 | [The theory of generalisation](06_theory_of_generalization.ipynb) ✎ | Why does one break point tame all the growth? |
# | 7 | [The VC dimension](07_vc_dimension.ipynb) ✎ | How much data does a model need? |
# | 8 | [Noise and error](08_noise_and_error.ipynb) ✎ | What is best when labels are noisy and mistakes differ in cost? |
# | 9 | [Linear regression](09_linear_regression.ipynb) ✎ | How do you fit a line in one step, and how good is it? |
# | 10 | [Logistic regression](10_logistic_regression.ipynb) ✎ | How do you learn a probability from yes and no? |
# | 11 | [Linear models for classification](11_linear_classification.ipynb) | What do the three linear learners share? |
# | 12 | [Nonlinear transforms](12_nonlinear_transform.ipynb) ✎ | How does a line draw a curve, and at what price? |
# | 13 | [Overfitting](13_overfitting.ipynb) | When does the simpler model beat the right one? |
# | 14 | [Regularisation](14_regularization.ipynb) ✎ | How do you hold a powerful model back? |
# | 15 | [Validation](15_validation.ipynb) ✎ | How do you choose a model without fooling yourself? |
# | 16 | [Three learning principles](16_three_principles.ipynb) | How do careful people still get it wrong? |
#
# ## Part II: trees, ensembles, neighbours and recommenders
#
# After Kelleher, Mac Namee and D'Arcy's *Fundamentals of Machine Learning for Predictive Data
# Analytics*.
#
# | | Lecture | Its question |
# |--:|:--|:--|
# | 17 | [Entropy and information gain](17_entropy_and_gain.ipynb) ✎ | Which question tells you the most? |
# | 18 | [Decision trees](18_decision_trees.ipynb) ✎ | How do good questions grow into a tree? |
# | 19 | [Thresholds and regression trees](19_thresholds_and_regression_trees.ipynb) ✎ | How does a tree handle numbers? |
# | 20 | [Bagging and random forests](20_bagging_and_forests.ipynb) ✎ | When is a vote wiser than its voters? |
# | 21 | [Boosting](21_boosting.ipynb) ✎ | How do weak rules add up to a strong one? |
# | 22 | [Boosted trees](22_boosted_trees.ipynb) ✎ | What if each tree corrects the ones before it? |
# | 23 | [Nearest neighbours](23_nearest_neighbors.ipynb) ✎ | Can you predict just by remembering? |
# | 24 | [Similarity measures](24_similarity_measures.ipynb) ✎ | What should "alike" mean? |
# | 25 | [Recommenders](25_recommenders.ipynb) ✎ | How will you rate a film that you have not seen? |
# | 26 | [k-d trees](26_kd_trees.ipynb) ✎ | How do you find the nearest point without measuring them all? |
# | 27 | [Your own data](27_your_own_data.ipynb) | Which learner suits your table, and how well will it really do? |
#
# ## Routes
#
# | If you want | Read |
# |:--|:--|
# | The whole course | 1 to 27, in order |
# | The theory | 1, 2, 4 to 8 |
# | To fit models soon | 1, 2, 8 to 16, 27 |
# | Trees and ensembles | 1, then 17 to 22, with 13 and 15 beside them |
# | Neighbours and recommenders | 1, then 23 to 26, with 13 and 15 beside them |
# | To check homework | "Your own data" near the end of 2, 9, 17, 18, 19, 21 and 23 to 26 |
#
# Each lecture starts by naming any others that it builds on.
#
# ## Revise for an exam
#
# This drill takes its problems from the lectures that you list. Change the list and run the cell
# again, or leave the brackets of `mixed_drill()` empty for the whole course. **New problem** moves
# on to the next kind.

# %%
from widgets.practice.drills import mixed_drill

mixed_drill([2, 17, 21, 26])

# %% [markdown]
# The next cell makes a practice paper to print, with a separate key that shows the working. List the
# lectures that it should cover, run the cell, and press **Make the paper**. Another paper number gives
# other questions.

# %%
from widgets.paper_view import practice_paper

practice_paper([17, 18, 19, 20, 21])

# %% [markdown]
# [1. The learning problem →](01_learning_problem.ipynb)
