from functools import partial

import pytest
from sklearn.datasets import make_classification, make_regression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from mlcore import knn, linear_regression, logistic_regression, prepared, random_forest
from mlcore.sklearn_adapter import Classifier, Regressor


def test_grid_search_in_a_pipeline_agrees():
    def scores(model, setting):
        search = GridSearchCV(make_pipeline(MinMaxScaler(), model), {setting: [1, 5]})
        return search.fit(*make_classification(random_state=0)).cv_results_["mean_test_score"]

    theirs = scores(KNeighborsClassifier(), "kneighborsclassifier__n_neighbors")
    assert scores(Classifier(knn), "classifier__k") == pytest.approx(theirs)
    with pytest.raises(ValueError, match="no setting 'kk'"):
        Classifier(knn).set_params(kk=1)


def test_regression_agrees():
    X, y = make_regression(n_features=3, noise=20, random_state=0)
    theirs = cross_val_score(LinearRegression(), X, y)
    assert cross_val_score(Regressor(linear_regression), X, y) == pytest.approx(theirs)


def test_the_adapter_settles_whether_neighbours_vote_or_average():
    X, ratings = [[n] for n in range(12)], [1, 1, 4] * 4
    assert Regressor(knn, k=3).fit(X, ratings).predict([[1]]).tolist() == [2]
    assert Classifier(knn, k=3).fit(X, ratings).predict([[1]]).tolist() == [1]


@pytest.mark.parametrize(
    "learn", [prepared(knn, k=3), partial(random_forest, max_depth=0), lambda X, y: knn(X, y, k=3)]
)
def test_the_adapter_settles_the_task_for_whole_numbers(learn):
    X, y = [[0], [1], [2]], [0, 0, 9]
    assert Classifier(learn).fit(X, y).predict([[0]]).tolist() == [0]
    assert 2 < Regressor(learn).fit(X, y).predict([[0]])[0] < 4


def test_a_classifier_refuses_continuous_targets():
    with pytest.raises(ValueError, match="continuous"):
        Classifier(knn).fit([[0], [1], [2]], [0.5, 0.5, 2])


@pytest.mark.parametrize(("minus", "plus"), [(0, 1), ("-", "+")])
def test_probabilities_are_in_the_order_of_the_classes(minus, plus):
    X, y = [[0]] * 4 + [[1]] * 4, [minus] * 3 + [plus, minus] + [plus] * 3
    model = Classifier(prepared(logistic_regression)).fit(X, y)
    p = dict(zip(model.classes_, model.predict_proba([[1]])[0], strict=True))
    assert p == pytest.approx({minus: 0.25, plus: 0.75}, abs=0.01)
    assert cross_val_score(model, X * 2, y * 2, cv=2, scoring="roc_auc").mean() > 0.5
    assert not hasattr(Classifier(prepared(knn)).fit(X, y), "predict_proba")
