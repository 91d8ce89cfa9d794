from functools import partial

import pytest
from sklearn.datasets import make_classification, make_regression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from mlcore import knn, linear_regression, prepared, random_forest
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
    assert Classifier(knn, k=3).fit(X[:3], [0.5, 0.5, 2]).predict([[1]]).tolist() == [0.5]


@pytest.mark.parametrize("learn", [prepared(knn, k=3), partial(random_forest, max_depth=0)])
def test_the_adapter_settles_the_task_for_whole_numbers(learn):
    X, y = [[0], [1], [2]], [0, 0, 9]
    assert Classifier(learn).fit(X, y).predict([[0]]).tolist() == [0]
    assert 2 < Regressor(learn).fit(X, y).predict([[0]])[0] < 4
