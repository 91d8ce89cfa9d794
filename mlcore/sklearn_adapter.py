"""Use any learner in scikit-learn's Pipeline, cross_val_score and GridSearchCV."""

from functools import partial
from inspect import signature
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from mlcore.inputs import Array, Columns, Data, labels, signs
from mlcore.tasks import Learner, Settled


class _Adapter(BaseEstimator):
    _task: str

    def __init__(self, learn: Learner, **settings: Any) -> None:
        self.learn = learn
        self.settings = settings

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        parameters = signature(self.learn).parameters.values() if deep else []
        defaults = {p.name: p.default for p in parameters if p.default is not p.empty}
        return {"learn": self.learn, **defaults, **self.settings}

    def set_params(self, **settings: Any) -> Self:
        self.learn = settings.pop("learn", self.learn)
        known = signature(self.learn).parameters
        unknown = [name for name in settings if name not in known]
        if unknown and not any(p.kind is p.VAR_KEYWORD for p in known.values()):
            raise ValueError(f"the learner has no setting {unknown[0]!r}; it takes {list(known)}")
        self.settings = self.settings | settings
        return self

    def fit(self, X: Data, y: Data) -> Self:
        learn = Settled(partial(self.learn, **self.settings), X, y, self._task)
        self.g_ = learn(X, learn.y)
        self.n_features_in_ = Columns.of(X).count
        return self

    def predict(self, X: Data) -> Array:
        check_is_fitted(self)
        return np.asarray(self.g_(X))


class Classifier(ClassifierMixin, _Adapter):
    """`Classifier(knn, k=3)`. Its settings are parameters, and after `fit` g is `g_`."""

    _task = "classification"

    def fit(self, X: Data, y: Data) -> Self:
        check_classification_targets(labels(y))
        self.classes_ = np.unique(labels(y))
        return super().fit(X, y)

    @available_if(lambda self: not hasattr(self, "g_") or hasattr(self.g_, "probability"))
    def predict_proba(self, X: Data) -> Array:
        check_is_fitted(self)
        p = self.g_.probability(X)  # a column for each class, or only that of the label for +1
        if p.ndim == 2:
            return p
        return np.where(signs(self.classes_)[0] > 0, p[:, None], 1 - p[:, None])


class Regressor(RegressorMixin, _Adapter):
    """`Regressor(ridge, lam=0.1)`: the same for a learner of numbers."""

    _task = "regression"
