"""The course's algorithms. A learner takes data and returns g: `g = pla(X, y)`, then `g(X)`."""

from mlcore import datasets as datasets
from mlcore.bayes import *
from mlcore.boosted_trees import *
from mlcore.boosting import *
from mlcore.bounds import *
from mlcore.dichotomies import *
from mlcore.distances import *
from mlcore.ensembles import *
from mlcore.errors import *
from mlcore.feedback import *
from mlcore.impurity import *
from mlcore.kdtree import *
from mlcore.linear import *
from mlcore.logistic import *
from mlcore.multiclass import *
from mlcore.neighbors import *
from mlcore.overfitting import *
from mlcore.perceptron import *
from mlcore.preparation import *
from mlcore.reading import *
from mlcore.recommenders import *
from mlcore.regression import *
from mlcore.similarity import *
from mlcore.synthetic import *
from mlcore.table import *
from mlcore.transforms import *
from mlcore.trees import *
from mlcore.validation import *
