"""Use any learner in scikit-learn's Pipeline, cross_val_score and GridSearchCV.

    from mlcore.sklearn_adapter import Classifier
    GridSearchCV(Classifier(knn), {"k": [1, 3, 5]}).fit(X, y)

This module needs scikit-learn, and nothing else in mlcore imports it.
"""

from collections.abc import Callable
from functools import partial
from inspect import Parameter, signature
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from mlcore.inputs import Array, Columns, Data, labels
from mlcore.tables.preparation import PreparingLearner


class _Adapter(BaseEstimator):
    _task: str  # for a learner that would otherwise guess it from y

    def __init__(self, learn: Callable[..., Any], **settings: Any) -> None:
        self.learn = learn
        self.settings = settings

    def _parameters(self) -> list[Parameter]:
        """What the learner takes after X and y. Preparation passes settings on to its learner."""
        learn = self.learn
        if isinstance(learn, PreparingLearner):
            learn = partial(learn.learn, **learn.settings)
        return list(signature(learn).parameters.values())[2:]

    def _implied(self) -> dict[str, str]:
        return {p.name: self._task for p in self._parameters() if p.name == "task"}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        defaults = {p.name: p.default for p in self._parameters() if p.default is not p.empty}
        return {
            "learn": self.learn,
            **(defaults | self._implied() if deep else {}),
            **self.settings,
        }

    def set_params(self, **settings: Any) -> Self:
        self.learn = settings.pop("learn", self.learn)
        parameters = self._parameters()
        known = [p.name for p in parameters]
        unknown = [name for name in settings if name not in known]
        if unknown and not any(p.kind is p.VAR_KEYWORD for p in parameters):
            raise ValueError(f"the learner has no setting {unknown[0]!r}; it takes {known}")
        self.settings = self.settings | settings
        return self

    def fit(self, X: Data, y: Data) -> Self:
        self.g_ = self.learn(X, y, **self._implied() | self.settings)
        self.n_features_in_ = Columns.of(X).count
        return self

    def predict(self, X: Data) -> Array:
        check_is_fitted(self)
        return np.asarray(self.g_(X))

    def __repr__(self) -> str:
        settings = "".join(f", {name}={value!r}" for name, value in self.settings.items())
        return f"{type(self).__name__}({getattr(self.learn, '__name__', self.learn)}{settings})"


class Classifier(ClassifierMixin, _Adapter):
    """`Classifier(knn, k=3)`: a learner of classes, with its settings as searchable parameters.

    After `fit`, the hypothesis is `g_`. It predicts labels, not probabilities.
    """

    _task = "classification"

    def fit(self, X: Data, y: Data) -> Self:
        self.classes_ = np.unique(labels(y))
        return super().fit(X, y)


class Regressor(RegressorMixin, _Adapter):
    """`Regressor(ridge, lam=0.1)`: the same for a learner of numbers."""

    _task = "regression"
