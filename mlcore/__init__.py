"""The course's algorithms. A learner takes data and returns g: `g = pla(X, y)`, then `g(X)`."""

from mlcore import datasets as datasets
from mlcore.ensembles.adaboost import *
from mlcore.ensembles.bagging import *
from mlcore.ensembles.gradient_boosting import *
from mlcore.evaluation.error_measures import *
from mlcore.evaluation.validation import *
from mlcore.linear.hypotheses import *
from mlcore.linear.logistic import *
from mlcore.linear.multiclass import *
from mlcore.linear.perceptron import *
from mlcore.linear.regression import *
from mlcore.linear.transforms import *
from mlcore.neighbors.distances import *
from mlcore.neighbors.kd_tree import *
from mlcore.neighbors.knn import *
from mlcore.neighbors.recommenders import *
from mlcore.neighbors.similarity import *
from mlcore.other_learners.feedback import *
from mlcore.other_learners.naive_bayes import *
from mlcore.synthetic import *
from mlcore.tables.preparation import *
from mlcore.tables.reading import *
from mlcore.tables.scaling import *
from mlcore.tables.table import *
from mlcore.theory.bounds import *
from mlcore.theory.dichotomies import *
from mlcore.theory.overfitting import *
from mlcore.trees.decision_trees import *
from mlcore.trees.impurity import *
