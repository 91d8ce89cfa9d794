import numpy as np
import pandas as pd
import pytest

from mlcore.inputs import Columns, labels, mixed, numbers, signs


@pytest.mark.parametrize(
    ("X", "message"),
    [([], "empty"), ([[1], [1, 2]], "lengths"), ([np.nan], "finite"), ([[1, "a"]], "a number")],
)
def test_bad_numbers(X, message):
    with pytest.raises(ValueError, match=message):
        numbers(X)


def test_labels():
    assert signs(["yes", "no"])[0].tolist() == [1, -1]
    with pytest.raises(ValueError, match="2 values for 3 rows"):
        labels([1, 2], 3)


def test_data_frames():
    frame = pd.DataFrame({"a": [1, 2], "b": [True, None]}, index=[5, 0])
    columns = mixed(Columns.of(frame).match(frame[["b", "a"]]))
    assert [column.tolist() for column in columns] == [[1, 2], ["true", None]]
