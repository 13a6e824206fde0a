"""Weights, and the other settings that labs name, beside scikit-learn's."""

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble
from sklearn.datasets import make_classification, make_regression
from sklearn.metrics import r2_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import splitwood
from splitwood import EnsembleClassifier, EnsembleRegressor, TreeClassifier, TreeRegressor
from splitwood.cli import main

X, Y = make_classification(200, 5, n_informative=3, n_classes=3, weights=[0.7, 0.2], random_state=0)
X = X.round(3)
NUMBERS = X[:, 0] * X[:, 1] + Y
WEIGHTS = np.random.default_rng(0).uniform(0.1, 3, 200)


@pytest.mark.parametrize("class_weight", [None, "balanced", {1: 5, 2: 0.5}])
@pytest.mark.parametrize("least", [{}, {"min_weight_fraction_leaf": 0.06}])
def test_weighted_cart_is_scikit_learns(class_weight, least):
    same = {"class_weight": class_weight, "max_depth": 4, **least}
    ours = TreeClassifier(min_leaf=7, **same).fit(X, Y, sample_weight=WEIGHTS)
    theirs = DecisionTreeClassifier(min_samples_leaf=7, **same).fit(X, Y, sample_weight=WEIGHTS)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    assert (ours.get_depth(), ours.get_n_leaves()) == (theirs.get_depth(), theirs.get_n_leaves())


def test_weighted_pruning_of_a_number_is_scikit_learns():
    ours = TreeRegressor(min_leaf=3, alpha=0.02).fit(X, NUMBERS, WEIGHTS)
    theirs = DecisionTreeRegressor(min_samples_leaf=3, ccp_alpha=0.02).fit(X, NUMBERS, WEIGHTS)
    assert ours.predict(X) == pytest.approx(theirs.predict(X))


@pytest.mark.parametrize("algorithm", ["cart", "id3"])
@pytest.mark.parametrize("unit", [1e-6, 3, 1e9])
def test_equal_weights_change_no_tree_even_with_categories_and_gaps(algorithm, unit):
    table = splitwood.load("penguins")
    features, y = table.iloc[:, :-1], table.iloc[:, -1]
    tree = TreeClassifier(algorithm, min_leaf=3, prune="reduced-error")
    plain = tree.fit(features, y).predict_proba(features)
    assert tree.fit(features, y, np.full(len(y), unit)).predict_proba(features) == pytest.approx(plain)


@pytest.mark.parametrize(
    "settings",
    [
        {"prune": "reduced-error"},
        {"prune": "bottom-up"},
        {"prune": "cost-complexity"},
        {"validation_gain": True},
    ],
)
def test_validation_errors_are_weighed_too(settings):
    """The split mends one b and breaks two a."""
    rows = {"X": [[0]] * 9 + [[1]], "y": list("aaaaaaaaab"), "X_val": [[1]] * 3, "y_val": list("aab")}
    leaves = [
        TreeClassifier(class_weight={"b": b}, **settings).fit(**rows).get_n_leaves() for b in (1.9, 2.1)
    ]
    assert leaves == [1, 2]


def test_weighted_boosting_is_scikit_learns():
    ours = EnsembleRegressor("gradient", members=6, min_leaf=9).fit(X, NUMBERS, WEIGHTS)
    theirs = ensemble.GradientBoostingRegressor(n_estimators=6, min_samples_leaf=9).fit(X, NUMBERS, WEIGHTS)
    assert np.allclose(list(ours.staged_predict(X)), list(theirs.staged_predict(X)))
    ours = EnsembleClassifier("gradient", members=4, min_leaf=9, class_weight={2: 3}).fit(X, Y, WEIGHTS)
    theirs = ensemble.GradientBoostingClassifier(n_estimators=4, min_samples_leaf=9).fit(
        X, Y, WEIGHTS * (1 + 2 * (Y == 2))
    )
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


@pytest.mark.parametrize("min_leaf", [1, 30])
def test_weighted_adaboost_is_scikit_learns(min_leaf):
    ours = EnsembleClassifier("adaboost", members=8, min_leaf=min_leaf).fit(X, Y, WEIGHTS)
    stump = DecisionTreeClassifier(max_depth=1, min_samples_leaf=min_leaf)
    theirs = ensemble.AdaBoostClassifier(stump, n_estimators=8).fit(X, Y, WEIGHTS)
    assert np.array_equal(list(ours.staged_predict(X)), list(theirs.staged_predict(X)))


def test_out_of_bag_scores_come_from_the_members_that_never_drew_a_row():
    rows, samples = [[0], [1], [2], [3]], [[1, 2], [3, 4], [1, 4]]
    assert EnsembleRegressor(samples=samples).fit(rows, [0, 2, 5, 9]).oob_score_ == pytest.approx(
        r2_score([0, 2, 5, 9], [5, (5 + 0) / 2, (2 + 9) / 2, 2])
    )
    assert EnsembleClassifier(samples=samples).fit(rows, list("aabb")).oob_score_ == 1 / 4
    assert not hasattr(EnsembleClassifier("gradient", members=1).fit(X, Y), "oob_score_")


@pytest.mark.parametrize("rule", ["majority", "product", "min", "median", "borda"])
def test_a_stage_is_the_ensemble_of_the_first_members(rule):
    samples = np.random.default_rng(0).integers(1, 201, (4, 60))
    stages = EnsembleClassifier(samples=samples, rule=rule, max_depth=2).fit(X, Y).staged_predict(X)
    for members, stage in enumerate(stages, 1):
        first = EnsembleClassifier(samples=samples[:members], rule=rule, max_depth=2).fit(X, Y)
        assert np.array_equal(stage, first.predict(X))
    assert members == 4


def test_a_forest_takes_a_share_a_leaf_size_and_thousands_of_members():
    pool = EnsembleClassifier("forest", members=5000, sample_share=0.1, min_leaf=5).fit(X, Y)._trained.model
    assert (len(pool), set(pool.draws.sum(axis=1))) == (5000, {20})
    assert min(member.tree.weight.min() for member in pool.members) == 5


def test_stacking_a_number_finds_the_member_that_fits():
    features, y = make_regression(80, 3, noise=1, random_state=0)
    stacked = EnsembleRegressor("mixed", members=5, stack=True).fit(features[:60], y[:60])
    averaged = EnsembleRegressor("mixed", members=5).fit(features[:60], y[:60])
    assert stacked.score(features[60:], y[60:]) > 0.99 > averaged.score(features[60:], y[60:])
    assert "member 1 of" in repr(splitwood.show(stacked, features[:60], y[:60]))


def test_the_text_tells_rows_from_weight():
    tree = TreeClassifier(class_weight={True: 5}).fit(pd.DataFrame({"x": [1, 2, 3]}), [0, 0, 1])
    assert tree.to_text().splitlines()[0] == "root  (3 rows of weight 7: 2 0, 5 1)"


@pytest.mark.parametrize(
    ("estimator", "weights", "words"),
    [
        (TreeClassifier(), -WEIGHTS, "sample_weight must be from 0"),
        (TreeClassifier(), WEIGHTS * np.nan, "sample_weight must be from 0"),
        (TreeClassifier(class_weight={0: -1}), None, "class_weight gives '0' a weight of -1"),
        (TreeClassifier(class_weight={7: 1}), None, "class_weight names '7'"),
        (TreeClassifier(class_weight="balanced_subsample"), None, "class_weight must be balanced"),
        (TreeClassifier(class_weight=dict.fromkeys(range(3), 0)), None, "weight of zero"),
        (TreeClassifier("c45"), WEIGHTS, "sample_weight does not go with C4.5"),
        (TreeClassifier(chi_square=0.1, class_weight="balanced"), None, "class_weight .* chi-square"),
        (EnsembleClassifier(learner="knn"), WEIGHTS, "sample_weight .* KNN"),
        (EnsembleClassifier(learner="c45", class_weight="balanced"), None, "class_weight .* C4.5"),
        (EnsembleClassifier("mixed"), WEIGHTS, "sample_weight .* mixed"),
        (EnsembleClassifier("adaboost", sample_share=0.5), None, "sample_share has no meaning"),
    ],
)
def test_weights_that_cannot_be_used_are_refused_by_name(estimator, weights, words):
    with pytest.raises(ValueError, match=words):
        estimator.fit(X, Y, weights)


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("tree play_tennis --class-weight balanced", 0, "14/(2 × 5) = 1.4 for no"),
        ("ensemble play_tennis --method gradient --members 1 --class-weight no=3", 0, "ln (9/15)"),
        ("tree play_tennis --class-weight maybe=2", 2, "--class-weight names 'maybe'"),
        ("tree play_tennis --class-weight no=-2", 2, "'no' a weight of -2"),
        ("tree play_tennis --class-weight no", 2, "is not balanced, or"),
    ],
)
def test_the_flag(capsys, flags, status, words):
    assert main(flags.split()) == status
    assert words in "".join(capsys.readouterr())
