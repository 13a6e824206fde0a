"""A limit on leaves and cross-validation, against scikit-learn and plain loops."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core import limits
from core.data import catalog
from core.errors import InputError
from core.explain.best_first import explain_turn
from core.progress import unwatched
from core.trees.best_first import best_first
from core.trees.cross_validation import CrossValidation, deal_folds
from core.trees.growth import grow
from core.trees.recipe import Recipe, fit
from core.trees.routing import predict
from core.trees.settings import PRESETS, TreeSettings, preset
from core.trees.stopping import Stopping
from core.trees.tree import Stop
from core.trees.tuning import tune
from lessons.prune.fold_wording import explain_fold, explain_least, explain_one_se


def peer(data, **settings):
    return (DecisionTreeRegressor if data.is_regression else DecisionTreeClassifier)(
        random_state=0, **settings
    )


def peers_losses(data, folds, **settings):
    answers = cross_val_predict(peer(data, **settings), data.X, data.y, cv=folds)
    return (answers - data.y) ** 2 if data.is_regression else (answers != data.y).astype(float)


@pytest.mark.parametrize("is_regression", [False, True])
@pytest.mark.parametrize("leaves", [2, 3, 6, 11])
def test_a_limit_on_leaves_gives_scikit_learns_tree(smooth_table, is_regression, leaves):
    data = smooth_table(leaves, 400, 3, is_regression)
    tree = fit(Recipe(preset("cart", is_regression), Stopping(max_leaves=leaves)), data).tree
    theirs = peer(data, max_leaf_nodes=leaves).fit(data.X, data.y)
    assert len(tree.leaves) == leaves and Stop.LEAF_LIMIT in tree.stop[tree.leaves]
    expected = theirs.predict(data.X)[:, None] if is_regression else theirs.predict_proba(data.X)
    assert predict(tree, data.X) == pytest.approx(expected)


def test_a_split_with_too_many_branches_waits_in_vain():
    full = grow(catalog.load("play_tennis"), PRESETS["id3"])
    assert [len(best_first(full, most).tree.leaves) for most in range(1, 7)] == [1, 1, 3, 4, 5, 5]
    assert "3 branches of outlook would pass the limit of 2" in explain_turn(best_first(full, 2), 0).sentence
    # Sunny and rain both remove 0.971 bits from 5 of the 14 rows.
    second = explain_turn(best_first(full, 4), 1)
    assert "ties for the most" in second.sentence and "humidity" in second.sentence
    assert second.working[0].value == pytest.approx(5 / 14 * 0.97095, abs=1e-5)


@pytest.mark.parametrize(("is_regression", "folds"), [(False, 5), (True, 4), (False, 24), (True, 12)])
def test_cross_validated_pruning_is_scikit_learns(smooth_table, is_regression, folds):
    """With as many folds as rows, scikit-learn leaves one out by itself."""
    leaves_one_out = folds > 5
    data = smooth_table(3, folds if leaves_one_out else 30 if is_regression else 80, 1, is_regression)
    recipe = Recipe(preset("cart", is_regression), pruning="cost-complexity", folds=folds, seed=1)
    judged = fit(recipe, data).cross_validation
    alphas = np.unique(peer(data).cost_complexity_pruning_path(data.X, data.y).ccp_alphas.round(12))
    splits = LeaveOneOut() if leaves_one_out else PredefinedSplit(judged.fold)
    losses = [peers_losses(data, splits, ccp_alpha=a) for a in [*np.sqrt(alphas[:-1] * alphas[1:]), 1e9]]
    assert judged.error == pytest.approx(np.mean(losses, axis=1))
    assert judged.standard_error == pytest.approx(np.std(losses, axis=1) / np.sqrt(len(data)))


@pytest.mark.parametrize(("setting", "theirs"), [("depth", "max_depth"), ("min-leaf", "min_samples_leaf")])
def test_tuning_is_scikit_learns(smooth_table, setting, theirs):
    data = smooth_table(0, 60, is_regression=True)
    tuning = tune(setting, data, Recipe(TreeSettings("variance")), 3, 0, unwatched)
    splits = PredefinedSplit(tuning.judged.fold)
    for value, error in zip(tuning.sizes, tuning.judged.error, strict=True):
        settings = {theirs: value} if value else {"ccp_alpha": 1e9}
        assert error == pytest.approx(peers_losses(data, splits, **settings).mean())
    for candidate in (tuning.judged.least, tuning.judged.one_se):
        value = tuning.sizes[candidate]
        fitted = peer(data, **{theirs: value} if value else {"ccp_alpha": 1e9}).fit(data.X, data.y)
        assert tuning.trees[candidate].nodes == fitted.tree_.node_count


def test_the_least_error_and_the_one_se_rule_by_hand():
    # 20 mistakes in 100 rows have a standard error of 0.04, so 24 are within it and 25 are not.
    mistakes = np.array([[11.0, 10, 12, 12, 13], [11, 10, 8, 12, 12]])
    rates = mistakes / 50
    judged = CrossValidation(np.arange(100) % 2, mistakes, np.sqrt(rates * (1 - rates)))
    assert (judged.least, judged.one_se, judged.bar) == (2, 3, pytest.approx(0.24))
    titles = list("VWXYZ")
    assert "least error is 20.0%, with X" in explain_least(judged, titles).sentence
    assert "Y, at 24.0%" in explain_one_se(judged, titles).sentence
    assert explain_fold(judged, 1, 2, "X").working[-1].text == "e = (12 + 8)/100 = 0.2"


def test_folds_are_even_stratified_and_seeded():
    data = catalog.load("glass")
    fold = deal_folds(data, 10, seed=0)
    for members in (fold, *(fold[data.y == label] for label in range(6))):
        assert np.ptp(np.bincount(members, minlength=10)) <= 1
    assert (fold == deal_folds(data, 10, seed=0)).all() and (fold != deal_folds(data, 10, seed=1)).any()


def test_huge_targets_do_not_overflow_the_standard_error(smooth_table):
    data = smooth_table(0, 20, is_regression=True)
    recipe = Recipe(TreeSettings("variance"), pruning="cost-complexity", folds=4)
    small, huge = (fit(recipe, replace(data, y=data.y * scale)).cross_validation for scale in (1, 2.0**320))
    assert huge.standard_error / 2.0**640 == pytest.approx(small.standard_error)


def test_too_many_folds_are_refused(monkeypatch):
    data, recipe = catalog.load("play_tennis"), Recipe(PRESETS["id3"], pruning="cost-complexity", folds=15)
    with pytest.raises(InputError, match="15 folds need as many training rows, and play_tennis has 14"):
        fit(recipe, data)
    monkeypatch.setattr(limits, "FOLD_ROWS", 100)
    with pytest.raises(InputError, match="at most 7 folds"):
        fit(replace(recipe, folds=8), data)
