"""A value means the same in every dtype and frame library, and in any unit."""

import io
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


def test_measurements_that_pandas_read_as_text_for_a_question_mark():
    lines = [f"{power},{'low' if power < 100 else 'high'}" for power in range(50, 150, 5)]
    table = pd.read_csv(io.StringIO("\n".join(["power,y", *lines, "?,low"])))
    tree = TreeClassifier().fit(table[["power"]], table["y"])
    assert tree.predict(pd.DataFrame({"power": ["97", "98"]})).tolist() == ["low", "high"]
    codes = TreeClassifier().fit(table[["power"]][:-1], table["y"][:-1])
    assert "power = 50, 55" in codes.to_text()


def test_dates_as_objects_are_times_too():
    with pytest.raises(ValueError, match="'day' holds times"):
        TreeClassifier().fit(pd.DataFrame({"day": pd.date_range("2024", periods=2).date}), [0, 1])


def test_columns_named_by_numbers_must_keep_their_order():
    X = pd.DataFrame([[0, 1], [1, 0]])
    with pytest.raises(ValueError, match="order of training"):
        TreeClassifier().fit(X, [0, 1]).predict(X[[1, 0]])


def test_costs_and_a_lessons_weights_may_call_true_1():
    table = pd.DataFrame({"x": [0, 0, 0], "y": [False, False, True]})
    tree = TreeClassifier(costs=pd.DataFrame([[0, 1], [5, 0]])).fit(table[["x"]], table["y"])
    assert tree.predict(table[["x"]]).all()
    assert "weight 7" in repr(splitwood.lesson("grow", table, class_weight={0: 1, 1: 5}))


def test_combine_reads_a_column_of_weights_as_the_command_does():
    scores = splitwood.combine(pd.DataFrame({"a": [0.6, 0.1], "b": [0.4, 0.9], "weight": [0.75, 0.25]}))
    assert scores.loc["weighted-sum"].to_dict() == pytest.approx({"a": 0.475, "b": 0.525})


def test_load_takes_any_list_of_names_and_a_path_from_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "t.csv").write_text("a,b,c,y\n1,2,3,p\n4,5,6,q\n")
    assert list(splitwood.load("~/t.csv", features=pd.Index(["c", "a"]))) == ["c", "a", "y"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: splitwood.load(pd.DataFrame()), "not a DataFrame"),
        (lambda: splitwood.lesson(pd.DataFrame()), "name comes first"),
        (lambda: splitwood.combine([[1, 0]], ranks="no"), "ranks must be True or False"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_lesson_takes_test_rows_in_polars():
    table = pl.from_pandas(splitwood.load("play_tennis"))
    assert "4 of 4 test rows" in repr(splitwood.lesson("grow", table, test=table.head(4), step="last"))
