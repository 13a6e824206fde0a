"""Fitted models, stepped. Every expected value is the model's own."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble as forests
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import splitwood
from lessons.fitted.study import study_node
from lessons.kit.frames import UNEXPECTED
from splitwood._models import read_model


def rows(name, gaps=0.0, numeric=True):
    table = splitwood.load(name)
    X, y = table.iloc[:, :-1], table.iloc[:, -1]
    if numeric:
        X = X.select_dtypes("number").fillna(0)
    return X.mask(np.random.default_rng(0).random(X.shape) < gaps), y


def sentences(model, X, y, weights=None):
    """Of every step. Each frame must also pack."""
    playback = splitwood.show(model, X, y, weights)._playback
    assert UNEXPECTED not in playback.whole_reply(range(playback.steps))
    view, settings = playback.run.view, playback.run.settings
    return [view.frame(settings, step, playback.screen).sentence for step in range(playback.steps)]


def studies(fitted):
    return [study_node(fitted, int(node)) for node in fitted.tree.internal]


FEW = {"n_estimators": 4, "random_state": 0}
VOTERS = [("tree", DecisionTreeClassifier(max_depth=2)), ("none", "drop"), ("bayes", GaussianNB())]
THEIRS = [
    (DecisionTreeClassifier(max_depth=4, random_state=0), "penguins", 0.2),
    (DecisionTreeClassifier(criterion="entropy", class_weight="balanced", max_leaf_nodes=9), "glass", 0),
    (DecisionTreeRegressor(min_samples_leaf=30, random_state=0), "auto_mpg", 0.1),
    (DecisionTreeRegressor(criterion="absolute_error", max_depth=2), "auto_mpg", 0),
    (forests.RandomForestClassifier(**FEW), "glass", 0.1),
    (forests.RandomForestRegressor(**FEW), "auto_mpg", 0.1),
    (forests.ExtraTreesClassifier(**FEW), "wine", 0.1),
    (forests.BaggingClassifier(max_features=0.5, bootstrap_features=True, max_samples=12, **FEW), "glass", 0),
    (forests.BaggingClassifier(SVC(), max_samples=30, **FEW), "glass", 0),
    (forests.BaggingRegressor(**FEW), "auto_mpg", 0),
    (forests.AdaBoostClassifier(learning_rate=0.7, **FEW), "wine", 0),
    (forests.AdaBoostClassifier(GaussianNB(), **FEW), "heart_disease", 0),
    (forests.AdaBoostRegressor(**FEW), "auto_mpg", 0),
    (forests.GradientBoostingClassifier(**FEW), "glass", 0),
    (forests.GradientBoostingClassifier(loss="exponential", **FEW), "heart_disease", 0),
    (forests.GradientBoostingClassifier(init="zero", subsample=0.5, **FEW), "heart_disease", 0),
    (forests.GradientBoostingRegressor(loss="huber", **FEW), "auto_mpg", 0),
    (forests.VotingClassifier(VOTERS), "glass", 0),
    (forests.VotingClassifier(VOTERS, voting="soft", weights=[1, 5, 2]), "glass", 0),
    (forests.VotingRegressor([("a", LinearRegression()), ("b", DecisionTreeRegressor())]), "auto_mpg", 0),
]


@pytest.mark.parametrize(("model", "name", "gaps"), THEIRS, ids=lambda each: str(each)[:28])
def test_our_arithmetic_gives_their_predictions(model, name, gaps):
    X, y = rows(name, gaps)
    model.fit(X, y)
    for shown in (X, X * 1.03):
        answers = read_model(model, shown, y).answers()
        if hasattr(model, "classes_"):
            assert list(model.classes_[answers.astype(int)]) == list(model.predict(shown))
        else:
            assert answers == pytest.approx(model.predict(shown), rel=1e-12)
    assert sentences(model, X, y)[-1].endswith("equal the model's own on every row.")


def test_a_value_between_two_float32s_goes_their_way():
    model = DecisionTreeClassifier().fit([[0.1], [0.3]], ["low", "high"])
    threshold = model.tree_.threshold[0]
    X = threshold + np.linspace(-3e-8, 3e-8, 41)[:, None]
    theirs = model.predict(X)
    assert list(theirs == "low") != list(X[:, 0] <= threshold)
    assert list(model.classes_[read_model(model, X, theirs).answers().astype(int)]) == list(theirs)


def test_a_gap_that_training_never_saw_goes_their_way():
    X, y = rows("iris")
    model, gappy = DecisionTreeClassifier(random_state=0).fit(X, y), rows("iris", 0.4)[0]
    fitted = read_model(model, gappy, y).fitted
    assert fitted.outputs(fitted.data.X) == pytest.approx(model.predict_proba(gappy))


@pytest.mark.parametrize(("model", "name", "gaps"), THEIRS[:3])
def test_their_splits_score_what_they_say_and_none_of_ours_is_better(model, name, gaps):
    X, y = rows(name, gaps)
    theirs = model.fit(X, y).tree_
    mixed = theirs.impurity * theirs.weighted_n_node_samples
    drops = (
        mixed - mixed[theirs.children_left] - mixed[theirs.children_right]
    ) / theirs.weighted_n_node_samples
    found = studies(read_model(model, X, y).fitted)
    expected = sorted(drops[theirs.children_left >= 0])
    assert sorted(study.explanation.working[-1].value for study in found) == pytest.approx(expected)
    # scikit-learn 1.6 can send a gap one way as it trains, and the other as it predicts.
    ends, leaves = np.bincount(model.apply(X), minlength=theirs.node_count), theirs.children_left < 0
    ranked = [study for study in found if study.splits]
    assert len(found) - len(ranked) <= (ends != theirs.n_node_samples)[leaves].sum()
    for study in ranked:
        assert study.splits[0].is_taken and not study.explanation.notes
        assert study.splits[0].score == pytest.approx(study.explanation.working[-1].value)


@pytest.mark.parametrize(
    "model",
    [
        forests.BaggingClassifier(**FEW),
        forests.RandomForestClassifier(max_features=None, **FEW),
        forests.RandomForestClassifier(max_features=None, class_weight="balanced_subsample", **FEW),
        forests.RandomForestClassifier(max_features=None, class_weight="balanced", **FEW),
        forests.RandomForestClassifier(max_features=None, class_weight="balanced", bootstrap=False, **FEW),
        forests.AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), learning_rate=0.5, **FEW),
        forests.GradientBoostingClassifier(**FEW),
        splitwood.EnsembleClassifier("bagging", members=4),
        splitwood.EnsembleClassifier("adaboost", members=4),
        splitwood.EnsembleClassifier("gradient", members=4, subsample=0.6),
    ],
)
def test_a_members_rows_and_weights_are_found_again(model):
    X, y = rows("glass")
    fitted = read_model(model.fit(X, y), X, y).tree(3, 1)
    for study in studies(fitted):
        assert study.splits[0].is_taken
        assert not any("do not reproduce" in note for note in study.explanation.notes)


def test_it_says_why_a_forest_passes_over_the_best_split():
    X, y = rows("wine")
    model = read_model(forests.RandomForestClassifier(**FEW).fit(X, y), X, y)
    passed = [study for study in studies(model.tree(0, 0)) if not study.splits[0].is_taken]
    assert passed
    assert all("draws 3 of the 13 features" in study.explanation.sentence for study in passed)


def test_it_says_when_the_rows_are_not_those_of_training():
    X, y = rows("iris")
    model = DecisionTreeClassifier().fit(X[::2], y[::2])
    assert (
        "do not reproduce" in study_node(read_model(model, X[1::10], y[1::10]).fitted, 0).explanation.notes[0]
    )
    assert "equal the model's own" in sentences(model, X[:3], y[:3])[-1]


def test_a_pipeline_shows_the_columns_that_reach_the_model():
    X, y = rows("play_tennis", numeric=False)
    model = make_pipeline(OneHotEncoder(), DecisionTreeClassifier(random_state=0)).fit(X, y)
    assert "outlook_overcast ≤ 0.5" in sentences(model, X, y)[0]


def test_voters_may_have_pipelines_of_their_own():
    X, y = rows("penguins", numeric=False)
    text = make_column_selector(dtype_exclude="number")
    encoder = make_column_transformer((OneHotEncoder(), text), remainder=SimpleImputer())
    linear = make_pipeline(encoder, StandardScaler(), LogisticRegression())
    model = forests.VotingClassifier(
        [("linear", linear), ("ours", splitwood.TreeClassifier())], voting="soft"
    )
    assert "equal the model's own" in sentences(model.fit(X, y), X, y)[-1]


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (splitwood.TreeClassifier("id3"), "restaurant"),
        (splitwood.TreeClassifier("c45"), "congress_votes"),
        (splitwood.TreeClassifier("c45", rule_set=True, winnow=True), "penguins"),
        (splitwood.TreeClassifier(prune="reduced-error", costs=[[0, 1], [5, 0]]), "heart_disease"),
        (splitwood.TreeRegressor(max_depth=2), "auto_mpg"),
        (splitwood.EnsembleClassifier("mixed", members=3, rule="borda"), "penguins"),
        (splitwood.EnsembleClassifier("mixed", members=2, stack=True), "penguins"),
        (splitwood.EnsembleClassifier("forest", members=7, rule="product"), "glass"),
        (splitwood.EnsembleClassifier("adaboost", members=7), "play_tennis"),
        (splitwood.EnsembleClassifier("newton", members=3), "heart_disease"),
        (splitwood.EnsembleRegressor("subspace", members=3), "auto_mpg"),
        (splitwood.EnsembleRegressor("gradient", members=3), "auto_mpg"),
    ],
    ids=str,
)
def test_our_own_estimators_step(model, name):
    X, y = rows(name, numeric=False)
    assert sentences(model.fit(X, y), X, y)[-1].endswith("equal the model's own on every row.")


def test_following_another_row_ends_in_their_probabilities():
    X, y = rows("iris")
    model = forests.RandomForestClassifier(n_estimators=9, max_depth=2, random_state=0).fit(X, y)
    playback = splitwood.show(model, X, y)._playback
    for action in (("step", "8"), ("row", "71"), ("tree-pick", "2")):
        playback.act(*action)
    assert "row 71 (versicolor in truth)" in playback.frame().sentence
    assert [line.value for line in playback.frame().working[:3]] == pytest.approx(model.predict_proba(X)[70])
    assert json.loads(playback.reply())["selection"] == "node=r.1"


def test_rows_are_not_their_weights():
    X, y = np.arange(6.0)[:, None], np.array([0, 0, 0, 0, 1, 1])
    by_class = DecisionTreeClassifier(class_weight={0: 1, 1: 5}).fit(X, y)
    by_row = DecisionTreeClassifier().fit(X, y, sample_weight=1 + 4 * y)
    for said in (sentences(by_class, X, y), sentences(by_row, X, y), sentences(by_row, X, y, 1 + 4 * y)):
        assert "6 rows of weight 14" in said[0] and "0.408" in said[0]  # 1 − (4/14)² − (10/14)²
        assert "2 rows of weight 10" in said[2]


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"ccp_alpha": 0.02}, "ccp_alpha=0.02"),
        ({"max_leaf_nodes": 3}, "max_leaf_nodes=3"),
        ({"min_samples_split": 60}, "min_samples_split=60"),
        ({"min_samples_split": 0.4}, "min_samples_split=0.4"),
        ({"min_impurity_decrease": 0.05}, "min_impurity_decrease=0.05"),
        ({"min_samples_leaf": 30}, "min_samples_leaf=30"),
        ({"min_weight_fraction_leaf": 0.2}, "min_weight_fraction_leaf=0.2"),
        ({"max_depth": 2, "ccp_alpha": 0.001}, "max_depth=2"),
    ],
)
def test_a_mixed_leaf_names_the_setting_that_made_it(settings, named):
    X, y = rows("iris")
    said = sentences(DecisionTreeClassifier(**settings).fit(X, y), X, y)
    reasons = [each.rpartition(": ")[2] for each in said if "a leaf" in each and "all agree" not in each]
    assert reasons and all(named in reason and reason.count("=") == 1 for reason in reasons)


def test_absolute_error_has_medians_and_its_own_gain():
    X, y = np.arange(6.0)[:, None], np.array([1, 2, 30, 100, 101, 102.0])
    fitted = read_model(DecisionTreeRegressor(criterion="absolute_error", max_depth=1).fit(X, y), X, y).fitted
    root, leaf = (study_node(fitted, node).explanation for node in (0, 1))
    assert root.working[-1].value == pytest.approx((270 - 29 - 2) / 6) and "absolute error" in root.sentence
    assert leaf.working[0].text == "median = 2" and "mean =" not in str([line.text for line in leaf.working])


@pytest.mark.parametrize(
    "limit", [{"monotonic_cst": [-1, 0]}, {"min_samples_leaf": 3, "class_weight": {0: 1, 1: 5}}]
)
def test_a_better_split_that_is_forbidden_says_by_what(limit):
    X, y = np.array([range(8), [1, 1, 1, 0, 0, 1, 0, 0]], float).T, [0, 0, 0, 0, 0, 0, 1, 1]
    said = sentences(DecisionTreeClassifier(**limit).fit(X, y), X, y)[0]
    assert "x0 ≤ 5.5 would score" in said and next(iter(limit)) in said


@pytest.mark.parametrize("last", [DecisionTreeClassifier(), splitwood.TreeClassifier()])
def test_a_column_that_a_pipeline_changed_says_so(last):
    X, y = pd.DataFrame({"age": [20, 30, 40, 50, 60, 70]}), list("aaaabb")
    for step, name in ((StandardScaler(), "age (transformed) ≤ 0.58"), (SimpleImputer(), "age ≤ 55")):
        assert name in sentences(make_pipeline(step, last).fit(X, y), X, y)[0].replace("≈", "")


@pytest.mark.parametrize("dtype", ["bool", "boolean", "bool[pyarrow]", "Int64", "category"])
def test_classes_go_by_their_names_in_y(dtype):
    X, y = rows("iris")
    y = (y == "setosa").astype(dtype)
    said = sentences(DecisionTreeClassifier().fit(X, y), X, y)
    assert f"predicts {y[0]}" in said[1] and "150 of 150" in said[-1]


def test_a_tree_from_a_forest_finds_its_classes_and_its_sample():
    X, y = rows("iris")
    tree = forests.RandomForestClassifier(**FEW).fit(X, y).estimators_[0]
    assert "predicts setosa" in sentences(tree, X, y)[1]
    assert study_node(read_model(tree, X, y).fitted, 0).splits


def test_a_warm_start_steps():
    X, y = rows("iris")
    model = forests.BaggingClassifier(n_estimators=2, warm_start=True).fit(X, y)
    assert len(sentences(model.set_params(n_estimators=4).fit(X, y), X, y)) == 4


def test_a_subclass_steps_only_if_it_works_like_its_parent():
    class Unsampled(forests.RandomForestClassifier):
        def _get_estimators_indices(self):
            return self.lost

    class Contrary(DecisionTreeClassifier):
        def predict(self, X):
            return super().predict(X)[::-1]

    X, y = rows("iris")
    assert len(sentences(Unsampled(**FEW).fit(X, y), X, y)) == 4
    with pytest.raises(ValueError, match="cannot step Contrary"):
        splitwood.show(Contrary().fit(X, y), X, y)


def test_anything_else_is_refused_by_name():
    X, y = rows("iris")
    tree = DecisionTreeClassifier().fit(X, y)
    for model, target, words in (
        (make_pipeline(StandardScaler(), SVC()).fit(X, y), y, "cannot step SVC"),
        (forests.HistGradientBoostingClassifier(), y, "cannot step HistGradientBoostingClassifier"),
        (GridSearchCV(tree, {"max_depth": [1]}, cv=2).fit(X, y), y, "best_estimator_"),
        (DecisionTreeClassifier, y, "the class DecisionTreeClassifier"),
        (forests.RandomForestClassifier(), y, "RandomForestClassifier is not fitted"),
        (DecisionTreeRegressor().fit(X, X), y, "predicts 4 targets"),
        (tree, y.str.upper(), "'SETOSA', which the model was not trained on"),
        (tree, y[:5], "X has 150 rows, and y has 5"),
    ):
        with pytest.raises(ValueError, match=words):
            splitwood.show(model, X, target)


def test_a_new_column_is_called_transformed_unless_it_is_0_or_1():
    X, y = pd.DataFrame({"sky": ["rain", "sun"]}), list("ab")
    for steps, name in (((), "sky_sun ≤ 0.5"), ((StandardScaler(),), "sky_sun (transformed) ≤ 0")):
        encoder = OneHotEncoder(drop="first", sparse_output=False)
        assert name in sentences(make_pipeline(encoder, *steps, DecisionTreeClassifier()).fit(X, y), X, y)[0]


@pytest.mark.parametrize("weights", [[1, -1], [1, np.nan], "balanced", {"a": 1}])
def test_show_checks_weights_as_fit_does(weights):
    X, y = [[0], [1]], list("ab")
    with pytest.raises(ValueError, match="sample_weight must be"):
        splitwood.show(DecisionTreeClassifier().fit(X, y), X, y, weights)


def test_a_balanced_forest_with_weights_is_reproduced():
    X, y, weights = np.arange(6.0)[:, None], list("aaaabb"), [1, 2, 3, 4, 5, 9]
    forest = forests.RandomForestClassifier(1, class_weight="balanced", bootstrap=False).fit(X, y, weights)
    assert read_model(forest, X, y, weights).tree(0, 0).is_as_trained.all()
