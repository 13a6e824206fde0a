"""Gradient boosting against the book, scikit-learn, XGBoost's recorded figures and the tree engine."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

from benchmarks.boosting import XGBOOST_CASES, peer_table
from core.data.catalog import load
from core.ensembles.gradient import boost
from core.ensembles.gradient_inspection import inspect_round
from core.ensembles.importance import by_impurity
from core.ensembles.methods import BOOSTERS
from core.ensembles.settings import BoostSettings
from core.explain import gradient
from core.trees.growth import grow
from core.trees.routing import predict
from core.trees.settings import TreeSettings

XGBOOST = json.loads((Path(__file__).parents[1] / "expected" / "xgboost.json").read_text())


@pytest.fixture
def doses(make_data):
    return make_data(x=[10, 20, 25, 35], y=[-10, 7, 8, -7])


def newton(data, **settings):
    return boost(data, BoostSettings("newton", 1, 2, start=0.5, **settings))


def test_li_hang():
    model = boost(load("lihang_boosting_tree"), BoostSettings("gradient", 6, 1, learning_rate=1, start=0))
    assert [round_.trees[0].tree.threshold[0] for round_ in model.rounds] == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    squares = [10 * round_.loss for round_ in model.rounds]
    assert squares == pytest.approx([1.9300, 0.8007, 0.4780, 0.3056, 0.2289, 0.1722], abs=5e-5)


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_predictions_and_importance_equal_scikit_learns(classes):
    data = peer_table(300, 3, classes)  # on 200 rows two splits tie, and scikit-learn takes either
    model = boost(data, BoostSettings(rounds=12, learning_rate=0.3))
    kind = GradientBoostingClassifier if classes else GradientBoostingRegressor
    peer = kind(n_estimators=12, learning_rate=0.3, random_state=0).fit(data.X, data.y)
    expected = peer.predict_proba(data.X) if classes else peer.predict(data.X)[:, None]
    assert model.predict(data.X) == pytest.approx(expected, abs=1e-12)
    # Two features may divide a small node alike, and scikit-learn then takes either.
    assert by_impurity(model) == pytest.approx(peer.feature_importances_, abs=0.02)


@pytest.mark.parametrize("case", XGBOOST_CASES)
def test_predictions_equal_xgboosts(case):
    classes, settings = XGBOOST_CASES[case]
    data = peer_table(120, 3, classes)
    assert boost(data, settings).predict(data.X[:20])[:, -1] == pytest.approx(XGBOOST[case], abs=1e-5)


def test_similarity_and_gain_by_hand(doses):
    plain, shrunk = (newton(doses, penalty=penalty) for penalty in (0, 1))
    tree = plain.rounds[0].trees[0].tree
    assert tree.threshold[tree.internal].tolist() == [15, 30]
    assert tree.gain[tree.internal] == pytest.approx([120.3333, 140.1667], abs=1e-4)
    assert plain.predict(doses.X)[:, 0] == pytest.approx([-2.65, 2.6, 2.6, -1.75])
    assert shrunk.rounds[0].trees[0].tree.gain[[0, 2]] == pytest.approx([62.4875, 82.8958], abs=1e-4)
    fit = inspect_round(plain, 0)
    assert gradient.gain_working(fit, 0)[-1].text.endswith("= 110.25 + 14.083 − 4 = 120.333")
    assert np.array(fit.gain_curve(0, 0)) == pytest.approx(np.array([[15, 22.5, 30], [361 / 3, 4, 169 / 3]]))


@pytest.mark.parametrize(("gamma", "leaves"), [(130, 3), (150, 1)])
def test_gamma_undoes_splits_from_the_bottom(doses, gamma, leaves):
    assert len(newton(doses, penalty=0, gamma=gamma).rounds[0].trees[0].tree.leaves) == leaves


def test_each_side_needs_the_least_cover(doses):
    tree = newton(doses, penalty=0, min_cover=2).rounds[0].trees[0].tree
    assert tree.threshold[tree.internal].tolist() == [22.5]


@pytest.mark.parametrize("seed", range(15))
def test_a_round_grows_the_engines_tree_with_categories_and_gaps(make_data, seed):
    rng = np.random.default_rng(seed)

    def with_gaps(cells):
        return [None if rng.random() < 0.15 else cell for cell in cells.tolist()]

    data = make_data(
        colour=with_gaps(rng.choice(list("pqrst"), 90)),
        a=with_gaps(rng.integers(8, size=90)),
        b=with_gaps(rng.normal(size=90)),
        y=rng.normal(size=90).tolist(),
    )
    model = boost(data, BoostSettings(rounds=1, learning_rate=1, start=0))
    expected = predict(grow(data, TreeSettings("variance", max_depth=3)), data.X)
    assert model.predict(data.X) == pytest.approx(expected)
    assert model.rounds[0].loss == pytest.approx(np.mean((expected[:, 0] - data.y) ** 2))


def test_the_printed_similarities_give_the_gain_where_values_are_missing():
    fit = inspect_round(boost(load("watermelon_2_alpha"), BoostSettings("newton", 2, min_cover=0)), 1)
    for node in fit.fitted.grown.internal:
        both, left, right, gain = (line.value for line in gradient.gain_working(fit, node))
        assert left + right - both == pytest.approx(gain)


def test_ties_go_to_the_first_feature_and_a_large_offset_does_not_cancel(make_data):
    data = make_data(a=[1, 2, 3, 4], b=[1, 2, 3, 4], y=[1e9, 1e9, 1e9 + 1, 1e9 + 1])
    tree = boost(data, BoostSettings(rounds=1, start=0)).rounds[0].trees[0].tree
    assert (tree.feature[0], tree.threshold[0], tree.nodes) == (0, 2.5, 3)


def test_a_subsample_alone_grows_the_tree_and_all_rows_move():
    data = peer_table(100, 2, 0)
    model = boost(data, BoostSettings(rounds=2, subsample=0.4, learning_rate=1, start=0, seed=3))
    first, second = model.rounds
    assert first.drawn.sum() == second.drawn.sum() == 40
    assert (first.drawn != second.drawn).any()
    alone = grow(data.take(first.drawn), TreeSettings("variance", max_depth=3))
    assert first.outputs(data.X) == pytest.approx(predict(alone, data.X))
    assert model.losses(data)[1:] == pytest.approx([first.loss, second.loss])


@pytest.mark.parametrize("method", BOOSTERS)
@pytest.mark.parametrize(
    "settings",
    [
        {"learning_rate": 0},
        {"learning_rate": 1, "penalty": 0, "min_cover": 0, "rounds": 60},
        {"start": 800, "penalty": 0, "min_cover": 0},
        {"start": -1e100},
        {"subsample": 1e-9, "depth": 0},
    ],
)
def test_extremes_stay_finite(table, make_data, method, settings):
    tables = [
        table(range(4), "AABB"),
        table(range(4), "AAAA", classes="AB"),
        table([1, 1, 2, 3], "ACCA", classes="ABC"),
        make_data(x=[None, None, None], z=[1, 2, 3], y=[0.1, 0.1, 1e100]),
    ]
    for data in tables:
        model = boost(data, replace(BoostSettings(method, 4), **settings))
        assert np.isfinite(model.predict(data.X)).all()
        assert np.isfinite([round_.loss for round_ in model.rounds]).all()


def test_a_long_sum_still_adds_up():
    assert (
        gradient.signed_sum(np.array([1.0, -2, 3, 4, 5, -20, 7])).text == "1 − 2 + 3 − 11 (from 3 more) + 7"
    )
