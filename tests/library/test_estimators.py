import json
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.base import clone
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import check_estimator

import splitwood
from core.data import catalog
from splitwood import EnsembleClassifier, EnsembleRegressor, TreeClassifier, TreeRegressor
from splitwood._columns import read_table
from splitwood.cli import main

WEIGHING_CHECKS = [
    "check_class_weight_classifiers",
    "check_sample_weight_equivalence_on_dense_data",
    "check_sample_weights_list",
    "check_sample_weights_not_overwritten",
]


def rows(name):
    table = splitwood.load(name)
    return table.iloc[:, :-1], table.iloc[:, -1]


@pytest.fixture
def command(capsys):
    def run(line):
        words = line.split()
        assert main([*words, "--predict", words[1], "--format", "json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(
    "estimator",
    [
        TreeClassifier(),
        TreeClassifier("c45", rule_set=True),
        TreeRegressor(),
        EnsembleClassifier("forest", members=3, rule="borda"),
        EnsembleClassifier("newton", members=5),
        EnsembleClassifier("adaboost", members=5),
        EnsembleRegressor("gradient", members=15),
        EnsembleRegressor(members=3),
    ],
    ids=str,
)
def test_scikit_learns_checks_pass(estimator):
    expected = {}
    if getattr(estimator, "method", "") in ("bagging", "forest"):  # as for scikit-learn's own
        expected = {"check_sample_weight_equivalence_on_dense_data": "a bootstrap draws rows, not weight"}
    if getattr(estimator, "algorithm", "") == "c45":
        expected = dict.fromkeys(WEIGHING_CHECKS, "C4.5 refuses weights")
    if sklearn.__version__.startswith("1.6."):  # later versions read the tag that says "not sparse"
        expected["check_sample_weight_equivalence_on_sparse_data"] = "sparse rows are refused"
    results = check_estimator(estimator, expected_failed_checks=expected, on_skip=None)
    unpassed = {each["check_name"] for each in results if each["status"] != "passed"}
    assert unpassed - {"check_array_api_input"} == set(expected)


@pytest.mark.parametrize(
    ("estimator", "line"),
    [
        (TreeClassifier("id3", max_depth=1), "restaurant --algorithm id3 --max-depth 1"),
        (TreeClassifier("c45", corrections=False), "congress_votes --algorithm c45 --no-corrections"),
        (TreeClassifier("c45", rule_set=True, winnow=True), "penguins --algorithm c45 --rule-set --winnow"),
        (TreeClassifier(prune="bottom-up", random_state=3), "heart_disease --prune bottom-up --seed 3"),
        (TreeClassifier(prune="cost-complexity", folds=3), "glass --prune cost-complexity --folds 3"),
        (TreeRegressor(alpha=0.5), "auto_mpg --prune cost-complexity --alpha 0.5"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_tree_gives_the_commands_results(command, estimator, line):
    (X, y), expected = rows(line.split()[0]), command(f"tree {line}")["predictions"]
    assert list(estimator.fit(X, y).predict(X)) == [each["label"] for each in expected]
    if hasattr(estimator, "classes_"):
        shares = [[each["probabilities"][name] for name in estimator.classes_] for each in expected]
        assert estimator.predict_proba(X).tolist() == shares


@pytest.mark.parametrize(
    ("estimator", "line", "key"),
    [
        (EnsembleClassifier("mixed", members=3, rule="borda"), "penguins --members 3", "borda"),
        (EnsembleClassifier("mixed", members=2, stack=True), "iris --members 2 --stack", "stacking"),
        (EnsembleClassifier("adaboost"), "heart_disease", "weighted-majority"),
        (EnsembleClassifier(members=2), "restaurant --members 2", "majority"),
        (EnsembleClassifier("forest", rule="product", laplace=True), "glass --laplace", "product"),
        (EnsembleClassifier(weights="log-odds"), "glass --weights log-odds", "weighted-majority"),
        (EnsembleClassifier("newton", reg_lambda=9, members=4), "glass --lambda 9 --members 4", "boosted"),
        (EnsembleRegressor("subspace", random_state=4, members=3), "auto_mpg --seed 4 --members 3", "mean"),
        (EnsembleRegressor("gradient", subsample=0.5), "auto_mpg --subsample 0.5", "boosted"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_an_ensemble_gives_the_commands_results(command, estimator, line, key):
    (X, y), expected = rows(line.split()[0]), command(f"ensemble {line} --method {estimator.method}")
    restored = pickle.loads(pickle.dumps(clone(estimator).fit(X, y)))
    assert list(restored.predict(X)) == expected["predictions"][key]


@pytest.mark.parametrize("name", catalog.CATALOG)
def test_a_loaded_table_reads_back_as_the_command_reads_it(name):
    ours, theirs = read_table(splitwood.load(name)), catalog.load(name)
    assert (ours.features, ours.target) == (theirs.features, theirs.target)
    assert np.array_equal(np.c_[ours.X, ours.y], np.c_[theirs.X, theirs.y], equal_nan=True)


def test_load_takes_a_path_and_the_flags_for_data(tmp_path):
    (tmp_path / "-t.csv").write_text('"a, b";kind;n\n1,5;x;1\n2,5;y;\n')
    table = splitwood.load(tmp_path / "-t.csv", target="kind", features=["a, b"], decimal="comma")
    assert table.to_dict("list") == {"a, b": [1.5, 2.5], "kind": ["x", "y"]}
    assert len(splitwood.load("moons", size=40, seed=2)) == 40
    with pytest.raises(ValueError, match="no file or data set called 'pengiuns'"):
        splitwood.load("pengiuns")


def test_it_works_in_a_search_over_a_pipeline():
    X, y = rows("penguins")
    pipeline = make_pipeline(FunctionTransformer(), TreeClassifier("c45"))
    search = GridSearchCV(pipeline, {"treeclassifier__max_depth": np.array([0, 3])}, cv=3).fit(X, y)
    assert search.best_params_ == {"treeclassifier__max_depth": 3}


def test_scorers_see_sorted_classes_while_the_tables_order_settles_ties():
    X, y = rows("play_tennis")
    tree = TreeClassifier("id3").fit(X, y)
    assert list(tree.classes_) == ["no", "yes"]
    assert roc_auc_score(y == "yes", tree.predict_proba(X)[:, 1]) == 1
    assert len(cross_val_score(tree, X, y, cv=2, scoring="roc_auc", error_score="raise")) == 2
    tied = pd.Categorical(["no", "yes"], categories=["yes", "no"])
    assert list(TreeClassifier().fit([[0], [0]], tied).predict([[0]])) == ["yes"]


def test_every_kind_of_column_and_gap_is_taken_as_it_is():
    X = pd.DataFrame(
        {
            "text": ["a", "b", None, "a"],
            "flag": pd.array([True, False, False, None], dtype="boolean"),
            "count": pd.array([1, None, 3, 4], dtype="Int64"),
            "code": pd.Categorical([1, 2, 2, 1]),
            "nothing": [None] * 4,
        }
    )
    y = [True, False, False, True]
    tree = TreeClassifier("id3").fit(X, y)
    assert tree.predict(X).tolist() == y
    assert tree.feature_importances_.tolist() == [0, 0, 0, 1, 0]
    assert tree.predict(X.assign(code=[1.0, 2.0, 2.0, 1.0])).tolist() == y
    assert tree.predict_proba(X.assign(code=[9, 9, 9, 1])).tolist() == [[0.5, 0.5]] * 3 + [[0, 1]]


def test_codes_can_be_named_as_categories():
    X, y = [[1], [2], [3]], list("aba")
    assert TreeClassifier(max_depth=1, categorical=["x0"]).fit(X, y).score(X, y) == 1
    assert TreeClassifier(max_depth=1).fit(X, y).score(X, y) < 1


def test_costs_by_name_or_in_the_order_of_the_classes():
    X, y = rows("play_tennis")  # 9 yes and 5 no: "yes" is expected to cost 5 × 2, and "no" 9 × 1
    named = pd.DataFrame([[0, 1], [2, 0]], index=["yes", "no"], columns=["yes", "no"])
    for costs in (named, [[0, 2], [1, 0]]):
        assert set(TreeClassifier(max_depth=0, costs=costs).fit(X, y).predict(X)) == {"no"}


def test_given_validation_rows_prune_as_the_book_does():
    """Zhou's figure 4.7 gets 5 of the 7 validation melons right."""
    (X, y), (X_val, y_val) = rows("watermelon_2_train"), rows("watermelon_2_validation")
    first = ["umbilicus", *X.columns.drop("umbilicus")]
    tree = TreeClassifier("id3", prune="bottom-up", strict=True)
    assert tree.fit(X[first], y, X_val=X_val[first], y_val=y_val).score(X_val[first], y_val) == 5 / 7


def test_given_samples_count_rows_from_one():
    pool = EnsembleRegressor(samples=[[1, 1], [3]]).fit([[0], [1], [2]], [10, 20, 50])
    assert pool.predict([[1]]).tolist() == [30]


def test_when_every_class_is_vetoed_they_all_tie():
    pool = EnsembleClassifier(samples=[[1], [2]], rule="product").fit([[0], [1]], ["a", "b"])
    assert (pool.predict([[1]]).tolist(), pool.predict_proba([[1]]).tolist()) == (["a"], [[0.5, 0.5]])


@pytest.mark.parametrize(
    ("estimator", "change", "words"),
    [
        (TreeClassifier("c50"), {}, "algorithm must be one of id3, c45, cart, not 'c50'"),
        (TreeClassifier(max_depth=2.5), {}, "max_depth must be a whole number .* not 2.5"),
        (TreeClassifier(max_depth="3"), {}, "max_depth must"),
        (TreeClassifier(min_leaf=True), {}, "min_leaf must"),
        (TreeClassifier(min_gain=np.nan), {}, "min_gain must"),
        (TreeClassifier(winnow="no"), {}, "winnow must"),
        (TreeClassifier(categorical=3), {}, "categorical must"),
        (TreeClassifier(random_state="0"), {}, "random_state must"),
        (EnsembleClassifier(samples=[1, 2]), {}, "samples must"),
        (EnsembleClassifier("gradient", subsample=0), {}, "subsample must be a number above 0"),
        (TreeClassifier(max_depth=False), {}, "max_depth"),
        (TreeClassifier(random_state=-1), {}, "random_state must"),
        (TreeClassifier(one_se=True), {}, "one_se applies only"),
        (TreeClassifier(costs=[[0, 1]]), {}, "each of the 2 classes"),
        (TreeClassifier(), {"x": [1, np.inf]}, "'x' has infinity"),
        (TreeClassifier(), {"x": pd.to_datetime(["2020", "2021"])}, "'x' holds times"),
        (TreeClassifier(), {"y": ["a", None]}, "gap, first at position 1"),
        (TreeClassifier(), {"y": [0.5, 1]}, "Use a regressor"),
        (TreeClassifier(), {"y": ["a", 1]}, "mixes text and numbers"),
        (TreeRegressor(), {}, "'y' must hold numbers, but 'a'"),
        (EnsembleClassifier(rule="plurality"), {}, "rule must be one of majority"),
        (EnsembleClassifier("gradient", rule="sum"), {}, "rule has no meaning"),
        (EnsembleClassifier("forest", reg_lambda=1), {}, "reg_lambda has no meaning"),
        (EnsembleClassifier("adaboost"), {"x": [1, 1]}, "no better than chance"),
        (EnsembleRegressor("adaboost"), {"y": [1, 2]}, "AdaBoost needs classes"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(estimator, change, words):
    table = pd.DataFrame({"x": [1, 2], "y": ["a", "b"]} | change)
    with pytest.raises(ValueError, match=words):
        estimator.fit(table[["x"]], table["y"])


def test_combine_scores_every_rule():
    scores = splitwood.combine([[0.6, 0.4], [0.1, 0.9]], weights=[2, 1])
    assert scores.loc["weighted-sum"].tolist() == pytest.approx([1.3, 1.7])
    assert scores.loc["product"].tolist() == pytest.approx([0.06, 0.36])
    assert scores.loc["weighted-majority"].tolist() == [2, 1]
    ranked = splitwood.combine(pd.DataFrame([[1, 2, 3], [3, 1, 2]], columns=list("abc")), ranks=True)
    assert ranked.loc["borda"].to_dict() == {"a": 2, "b": 3, "c": 1}
    for profile, words in (
        ([0.5, 0.5], "a row for each"),
        ([[2, 0]], "from 0 to 1"),
        ([["a", 1]], "numbers"),
    ):
        with pytest.raises(ValueError, match=words):
            splitwood.combine(profile)


def test_importing_is_light():
    program = (
        "import sys, splitwood; assert 'numpy' not in sys.modules;"
        "splitwood.lesson('grow', splitwood.load('iris'));"
        "assert not {'sklearn', 'streamlit', 'anywidget'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=splitwood.HOME).returncode == 0
