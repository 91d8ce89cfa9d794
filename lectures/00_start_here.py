# %% [markdown]
# # The machine-learning workbook
#
# Press **▶ Start lecture** in the toolbar above. Then come back to the top of this page, and drag the
# *degree* slider.

# %%
from widgets.explorers.overfitting import degree_ladder

degree_ladder(Q=1)

# %% [markdown]
# In the left panel, the dots are measurements of the grey curve, with random errors. We fit a polynomial
# to the dots. A higher degree lets the polynomial bend more, so its error on the dots, $E_{\mathrm{in}}$,
# never rises. Its error on new points, $E_{\mathrm{out}}$, falls at first and then rises very quickly. So
# a model can fit its examples well and still predict badly. This is called *overfitting*. The course
# explains why it happens, and how to prevent it.
#
# ## Your progress
#
# The workbook keeps a record of your answers, in this folder and nowhere else. Run this cell again to bring
# the summary up to date.

# %%
from widgets.record.overview import my_progress

my_progress()

# %% [markdown]
# ## Revise today
#
# A *drill* is a calculation by hand, with new numbers each time. Drills and concept questions come back
# here, from the lectures that you have begun. What you got wrong comes back soon, and what you know comes
# back later. To prepare for an exam, give its date and its lectures:
# `revise_today(exam="2030-06-18", lectures=[17, 18, 19])`.

# %%
from widgets.record.revising import revise_today

revise_today()

# %% [markdown]
# ## How to use a lecture
#
# A lecture takes up to an hour. You need some Python, vectors and matrices, derivatives, and basic probability.
#
# - **Press ▶ Start lecture first.** It runs all the cells. Until then, the figures are only pictures.
# - **Make the predictions.** A few figures ask a question before they appear. A wrong prediction shows you what
#   to read carefully.
# - **Answer the exercises in the code cells.** Replace each `...` and press **Shift+Enter**. The checker names
#   common mistakes, and gives hints one at a time.
# - **Change anything.** This folder is your own copy, and updates keep your work. To start a lecture again, delete
#   its file and run the `workbook` command again.
#
# The algorithms are in a small library, `mlcore`, and the lectures show you its real code.
#
# ## Part I: learning theory and linear models
#
# This part follows Hsuan-Tien Lin's *Machine Learning Foundations* (機器學習基石), with the same lecture numbers.
# A ✎ marks a lecture that has drills for calculating by hand.
#
# | | Lecture | Its question |
# |--:|:--|:--|
# | 1 | [The learning problem](01_learning_problem.ipynb) | What does it mean to learn from data? |
# | 2 | [The perceptron](02_perceptron.ipynb) ✎ | Can correcting one mistake at a time find a perfect line? |
# | 3 | [Types of learning](03_types_of_learning.ipynb) | What changes with the outputs, labels, protocol and inputs? |
# | 4 | [Is learning feasible?](04_feasibility.ipynb) ✎ | What can a sample say about points that we have not seen? |
# | 5 | [Training versus testing](05_training_versus_testing.ipynb) ✎ | How do you count infinitely many hypotheses? |
# | 6 | [The theory of generalisation](06_theory_of_generalization.ipynb) ✎ | Why does one break point make the growth polynomial? |
# | 7 | [The VC dimension](07_vc_dimension.ipynb) ✎ | How much data does a model need? |
# | 8 | [Noise and error](08_noise_and_error.ipynb) ✎ | What is best when labels are noisy and mistakes differ in cost? |
# | 9 | [Linear regression](09_linear_regression.ipynb) ✎ | How do you fit a line in one step, and how good is it? |
# | 10 | [Logistic regression](10_logistic_regression.ipynb) ✎ | How do you learn a probability from yes and no? |
# | 11 | [Linear models for classification](11_linear_classification.ipynb) | What do the three linear learners share? |
# | 12 | [Nonlinear transforms](12_nonlinear_transform.ipynb) ✎ | How does a line draw a curve, and at what cost? |
# | 13 | [Overfitting](13_overfitting.ipynb) | When does the simpler model beat the right one? |
# | 14 | [Regularisation](14_regularization.ipynb) ✎ | How do you stop a complex model from overfitting? |
# | 15 | [Validation](15_validation.ipynb) ✎ | How do you choose a model, and estimate its error honestly? |
# | 16 | [Three learning principles](16_three_principles.ipynb) | Which three errors do careful people still make? |
#
# ## Part II: trees, ensembles, neighbours and recommenders
#
# This part follows Kelleher, Mac Namee and D'Arcy's *Fundamentals of Machine Learning for Predictive Data
# Analytics*.
#
# | | Lecture | Its question |
# |--:|:--|:--|
# | 17 | [Entropy and information gain](17_entropy_and_gain.ipynb) ✎ | Which question tells you the most? |
# | 18 | [Decision trees](18_decision_trees.ipynb) ✎ | How do good questions grow into a tree? |
# | 19 | [Thresholds and regression trees](19_thresholds_and_regression_trees.ipynb) ✎ | How does a tree handle numbers? |
# | 20 | [Bagging and random forests](20_bagging_and_forests.ipynb) ✎ | When is a vote more accurate than its voters? |
# | 21 | [Boosting](21_boosting.ipynb) ✎ | How do weak rules add up to a strong one? |
# | 22 | [Boosted trees](22_boosted_trees.ipynb) ✎ | What if each tree corrects the ones before it? |
# | 23 | [Nearest neighbours](23_nearest_neighbors.ipynb) ✎ | Can you predict just by remembering? |
# | 24 | [Similarity measures](24_similarity_measures.ipynb) ✎ | What should "alike" mean? |
# | 25 | [Recommenders](25_recommenders.ipynb) ✎ | How will you rate a film that you have not seen? |
# | 26 | [k-d trees](26_kd_trees.ipynb) ✎ | How do you find the nearest point without measuring them all? |
# | 27 | [Your own data](27_your_own_data.ipynb) | Which learner suits your table, and how well will it really do? |
#
# ## Part III: further lectures
#
# These cover topics that the homework of both courses often needs. Each one names the lectures that it extends.
#
# | | Lecture | Its question |
# |--:|:--|:--|
# | 28 | [Bias and variance](28_bias_and_variance.ipynb) ✎ | Why can a constant predict a sine curve better than a line? |
# | 29 | [Your own hypothesis set](29_your_own_hypothesis_set.ipynb) ✎ | How do you find the growth function of a new hypothesis set? |
# | 30 | [Descent and Newton's method](30_descent_and_newton.ipynb) ✎ | How do you find the minimum of any smooth function? |
# | 31 | [Pruning trees](31_pruning_trees.ipynb) ✎ | Which branches of a tree only fit noise? |
# | 32 | [More ways to be near](32_more_ways_to_be_near.ipynb) ✎ | Which neighbours should count, and how much? |
#
# The workbook does not cover support vector machines (SVMs) or neural networks.
#
# ## Labs
#
# In a lab you write a whole algorithm yourself, step by step, and test it on real data. Each takes about two hours.
#
# | | Lab | Lectures needed |
# |--:|:--|:--|
# | 1 | [PLA and the pocket algorithm](labs/01_pla_and_pocket.ipynb) | 2 |
# | 2 | [Coins, Hoeffding and growth functions](labs/02_coins_and_growth.ipynb) | 4, 5 |
# | 3 | [Linear and logistic regression](labs/03_linear_and_logistic.ipynb) | 9, 10 |
# | 4 | [Overfitting, ridge and cross-validation](labs/04_ridge_and_validation.ipynb) | 13, 14, 15 |
# | 5 | [From entropy to a whole ID3 tree](labs/05_id3.ipynb) | 17, 18 |
# | 6 | [Thresholds, regression trees and pruning](labs/06_thresholds_and_pruning.ipynb) | 19, 31 |
# | 7 | [From bagging to a random forest](labs/07_random_forest.ipynb) | 20 |
# | 8 | [AdaBoost and gradient boosting](labs/08_boosting_loops.ipynb) | 21, 22 |
# | 9 | [k-NN and a k-d tree](labs/09_knn_and_kd_tree.ipynb) | 23, 26 |
# | 10 | [A recommender](labs/10_recommender.ipynb) | 24, 25 |
#
# ## Routes
#
# | If you want | Read |
# |:--|:--|
# | The whole course | 1 to 32, in order |
# | The theory | 1, 2, 4 to 8, then 29 |
# | To fit models soon | 1, 2, 8 to 16, then 27, 28 and 30 |
# | Trees and ensembles | 1, 13 and 15, then 17 to 22 and 31 |
# | Neighbours and recommenders | 1, 13 and 15, then 23 to 26 and 32 |
# | To check homework | "Your own data" near the end of 2, 9, 17, 18, 19, 21, 23 to 26, 31 and 32 |
#
# ## More practice
#
# This drill takes its problems from the lectures that you list. Change the list and run the cell again, or write
# `mixed_drill()` for the whole course. **New problem** moves on to the next kind of problem.

# %%
from widgets.practice.drills import mixed_drill

mixed_drill([2, 17, 21, 26])

# %% [markdown]
# The next cell makes a practice paper to print, with a separate key that shows the working. List the
# lectures that it should cover, run the cell, and press **Make the paper**. Another paper number gives
# other questions.

# %%
from widgets.papers.view import practice_paper

practice_paper([17, 18, 19, 20, 21])

# %% [markdown]
# [1. The learning problem →](01_learning_problem.ipynb)
