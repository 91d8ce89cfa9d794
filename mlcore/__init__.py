"""The course's algorithms. A learner takes data and returns g: `g = pla(X, y)`, then `g(X)`."""

# ruff: noqa: F401, I001
from mlcore import datasets as datasets
from mlcore.datasets import flip_labels, moons, random_line, separable
from mlcore.ensembles.adaboost import Boosted, BoostingRound, adaboost, boosting_rounds
from mlcore.ensembles.bagging import Ensemble, bagging, bootstrap_samples, majority_error
from mlcore.ensembles.bagging import wrong_vote_chances
from mlcore.ensembles.gradient_boosting import BoostedTrees, ResidualRound, gradient_boosting
from mlcore.ensembles.gradient_boosting import residual_rounds
from mlcore.ensembles.random_forest import Forest, random_forest, subspace_samples
from mlcore.ensembles.stumps import DecisionStump, Stump, decision_stump
from mlcore.evaluation.error_measures import Confusion, MarginLosses, absolute_error
from mlcore.evaluation.error_measures import best_hypothesis, confusion, cost_threshold
from mlcore.evaluation.error_measures import expected_cost, margin_losses, squared_error
from mlcore.evaluation.error_measures import weighted_error, zero_one_error
from mlcore.evaluation.validation import Fold, Selection, cross_validate, fold_rows, fold_steps
from mlcore.evaluation.validation import hold_out, hold_out_rows, leave_one_out, optimism_bound
from mlcore.evaluation.validation import select_model
from mlcore.linear.descent import gradient_descent, newton
from mlcore.linear.hypotheses import Linear, LinearClassifier, scores, sign, with_bias
from mlcore.linear.least_squares import hat_matrix, least_squares, pseudo_inverse
from mlcore.linear.logistic import DescentStep, Logistic, cross_entropy, cross_entropy_gradient
from mlcore.linear.logistic import gradient_descent_steps, logistic_regression
from mlcore.linear.logistic import stochastic_descent_steps, theta
from mlcore.linear.multiclass import OneVersusAll, OneVersusOne, one_versus_all, one_versus_one
from mlcore.linear.perceptron import Guarantee, PLAStep, Perceptron, pla, pla_guarantee, pla_steps
from mlcore.linear.perceptron import pocket
from mlcore.linear.regression import LinearErrors, NormalEquations, expected_linear_errors
from mlcore.linear.regression import linear_regression, normal_equations, regression_classifier
from mlcore.linear.regression import simulated_linear_errors
from mlcore.linear.regularization import lasso, lasso_weights, matching_lambda, ridge
from mlcore.linear.regularization import ridge_leave_one_out, ridge_path, ridge_weights
from mlcore.linear.softmax import Softmax, softmax_regression
from mlcore.linear.transforms import Transformed, legendre_basis, legendre_transform
from mlcore.linear.transforms import polynomial_dimension, polynomial_exponents, polynomial_terms
from mlcore.linear.transforms import polynomial_transform, with_polynomial, with_transform
from mlcore.neighbors.correlation import CovarianceTerms, chance_of_correlation, correlation
from mlcore.neighbors.correlation import covariance, covariance_terms, pearson
from mlcore.neighbors.distances import euclidean, mahalanobis, manhattan, minkowski
from mlcore.neighbors.kd_tree import Box, KDNode, KDTree, Nearest, SearchStep
from mlcore.neighbors.knn import KNN, Neighbors, knn
from mlcore.neighbors.recommenders import PredictedRating, Recommender, item_based, user_based
from mlcore.neighbors.similarity import BinaryCounts, binary_counts, cosine, jaccard, russell_rao
from mlcore.neighbors.similarity import sokal_michener
from mlcore.other_learners.active_learning import Bracket, threshold_steps
from mlcore.other_learners.bandit import bandit_choices
from mlcore.other_learners.k_means import Clusters, k_means_steps
from mlcore.other_learners.naive_bayes import NaiveBayes, naive_bayes
from mlcore.tables.preparation import Filler, OneHot, Prepared, RangeScaler, filler, one_hot
from mlcore.tables.preparation import prepared, range_scaler
from mlcore.tables.reading import read_table
from mlcore.tables.reading_ratings import read_ratings
from mlcore.tables.table import Table
from mlcore.theory.bias_variance import BiasVariance, bias_variance
from mlcore.theory.bounds import hoeffding_bound, hoeffding_penalty, hoeffding_sample_size
from mlcore.theory.bounds import log_growth_bound, log_vc_bound, vc_bound, vc_penalty
from mlcore.theory.bounds import vc_sample_size, vc_sample_size_steps, wilson_interval
from mlcore.theory.coins import any_coin_tail, bad_heads, binomial_tail, expected_least_share
from mlcore.theory.coins import heads_distribution
from mlcore.theory.dichotomies import Dichotomies, all_labellings, dichotomies_of
from mlcore.theory.growth_functions import HYPOTHESIS_SETS, bounding_function, bounding_table
from mlcore.theory.growth_functions import break_point, growth_function, shattered_columns
from mlcore.theory.overfitting import LegendreSample, deterministic_noise, expected_e_in
from mlcore.theory.overfitting import expected_e_out, legendre_curve, legendre_sample
from mlcore.theory.overfitting import overfit_measure, regularization_curve
from mlcore.theory.perceptron_dimension import Dependence, impossible_labelling, shatterable_points
from mlcore.theory.perceptron_dimension import shattering_weights
from mlcore.trees.decision_trees import Explanation, Tree, decision_tree, regression_tree
from mlcore.trees.gain import Split, gain_ratio, information_gain, split_by, split_of_counts
from mlcore.trees.id3 import MAX_DEPTH, Node, id3
from mlcore.trees.impurity import entropy, entropy_of_counts, entropy_terms, gini, gini_of_counts
from mlcore.trees.impurity import huffman_code, variance
from mlcore.trees.pruning import PruningStep
from mlcore.trees.thresholds import GainCurve, gain_curve
