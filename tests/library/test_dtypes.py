"""A value means the same in every dtype and frame library, and in any unit."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import splitwood
from splitwood import EnsembleClassifier, TreeClassifier

pl = pytest.importorskip("polars")

TABLE = splitwood.load("play_tennis")
DUMMIES, Y = pd.get_dummies(TABLE.iloc[:, :-1]), TABLE.iloc[:, -1]
FORMS = {
    "bool": lambda X: X,
    "int": lambda X: X.astype(int),
    "float32": lambda X: X.astype(np.float32),
    "nullable": lambda X: X.astype("boolean"),
    "arrow": lambda X: X.astype("bool[pyarrow]"),
    "object": lambda X: X.astype(object),
    "category": lambda X: X.astype(int).astype("category"),
    "polars": lambda X: pl.from_pandas(X),
    "polars, mixed": lambda X: pl.from_pandas(X.astype({X.columns[0]: float})),
}


@pytest.mark.parametrize("trained", FORMS)
def test_truth_values_are_one_and_zero(trained):
    expected = DecisionTreeClassifier().fit(DUMMIES, Y).predict(DUMMIES).tolist()
    tree = TreeClassifier().fit(FORMS[trained](DUMMIES), pl.Series(list(Y)))
    for form in FORMS.values():
        assert tree.predict(form(DUMMIES)).tolist() == expected


@pytest.mark.parametrize(
    ("trained", "given"),
    [
        (["1", "2"], [1.0, 2.0]),
        (["01", "02"], [1, 2]),
        (["TRUE", "FALSE"], [True, False]),
        (pd.Categorical([0.1, 0.2]), np.float32([0.1, 0.2])),
        ([b"a", b"b"], ["a", "b"]),
        ([Decimal("1.5"), Decimal("3")], [1.6, 2.9]),
    ],
)
def test_a_category_is_known_in_another_type(trained, given):
    tree = TreeClassifier().fit(pd.DataFrame({"x": trained}), ["first", "second"])
    assert tree.predict(pd.DataFrame({"x": given})).tolist() == ["first", "second"]


def test_numbers_stay_numbers_in_an_array_of_text():
    tree = TreeClassifier().fit(np.array([["a", 1], ["a", 10], ["a", "?"]]), ["low", "high", "high"])
    assert tree.predict(np.array([["a", 2], ["a", 9]])).tolist() == ["low", "high"]


@pytest.mark.parametrize("given", [["Y", "N"], [1, 0], ["Yes "], [1], ["maybe", "maybe", None]])
def test_a_column_in_which_nothing_matches_is_refused(given):
    model = EnsembleClassifier(members=2).fit(pd.DataFrame({"sure": ["yes", "no"]}), [1, 0])
    with pytest.raises(ValueError, match="Nothing in column 'sure' matches"):
        model.predict(pd.DataFrame({"sure": given}))


def test_one_row_may_have_a_new_category():
    tree = TreeClassifier().fit([["yes"], ["no"]], [1, 0])
    assert tree.predict_proba([["maybe"]]).tolist() == [[0.5, 0.5]]


def test_c45_learns_from_a_feature_in_tiny_units():
    table = splitwood.load("iris")
    X, y = table.iloc[:, :-1], table.iloc[:, -1]
    usual, tiny = (TreeClassifier("c45").fit(X * unit, y).predict(X * unit) for unit in (1, 1e-8))
    assert usual.tolist() == tiny.tolist()
