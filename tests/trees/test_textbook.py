"""The books' worked examples, at full precision."""

from dataclasses import replace

import numpy as np
import pytest

from core.data import catalog
from core.data.dataset import Column
from core.explain.growth import division_working
from core.trees.criteria import CRITERIA, ENTROPY, GINI, VARIANCE
from core.trees.growth import grow
from core.trees.hand import by_category, by_subset
from core.trees.inspection import Inspection, divide
from core.trees.pruning.cost_complexity import prune_by_cost
from core.trees.recipe import Recipe, fit
from core.trees.routing import score, weights_at
from core.trees.settings import PRESETS, TreeSettings, preset
from core.trees.stopping import Stopping, chi_square, chi_square_at
from core.trees.tree import Stop

TABLES = ["play_tennis", "restaurant", "tan_loan", "watermelon_2"]
ID3 = PRESETS["id3"]


def inspect(data, settings=ID3, **where):
    weights = np.ones(len(data))
    for name, category in where.items():
        feature = data.feature_names.index(name)
        weights *= data.X[:, feature] == data.features[feature].categories.index(category)
    return Inspection(data, settings, weights)


def scores(inspection):
    features = inspection.node.data.features
    return {features[c.split.feature].name: c.score for c in inspection.candidates if c.split.groups}


def divisions(data, **where):
    node = inspect(data, preset("id3", data.is_regression), **where).node
    return {data.features[f].name: divide(node, by_category(data, f, ID3)) for f in data.categorical}


def outline(tree, data, node=0):
    """A tree as the expected values spell it, with * on a tied split."""
    split = tree.split(node)
    if split is None:
        return tree.target.text(tree.label[node])
    column, tied = (
        tree.features[split.feature],
        len(Inspection(data, ID3, weights_at(tree, data.X, node)).winners) > 1,
    )
    branches = [
        f"{column.text(g[0])}:{outline(tree, data, c)}"
        for g, c in zip(split.groups, tree.children(node), strict=True)
    ]
    return f"{column.name}{'*' * tied}({', '.join(branches)})"


def spelled(test):
    return {"chi2": test.statistic, "df": test.freedom, "p": test.p, "min_expected": test.expected.min()}


@pytest.mark.parametrize("name", TABLES)
def test_scores_at_the_root(textbook, name):
    data, book = catalog.load(name), textbook[name]
    root = inspect(data)
    assert (root.node.impurity(ENTROPY), root.node.impurity(GINI)) == pytest.approx(
        (book["entropy"], book["gini"])
    )
    assert scores(root) == pytest.approx(book["gain"])
    assert scores(inspect(data, replace(ID3, criterion="gain-ratio"))) == pytest.approx(book["gain_ratio"])
    left = {
        feature: book["gini"] - s
        for feature, s in scores(inspect(data, replace(ID3, criterion="gini"))).items()
    }
    assert left == pytest.approx(book["gini_multiway"])
    for feature, division in divisions(data).items():
        assert division.split_information == pytest.approx(book["split_info"][feature])
        assert division_working(division, CRITERIA["gain-ratio"])[-1].value == pytest.approx(
            book["gain_ratio"][feature]
        )
        table = np.array([branch.counts for branch in division.branches])
        assert spelled(chi_square(table)) == pytest.approx(book["chi_square"][feature])


@pytest.mark.parametrize("name", TABLES)
def test_subset_splits(textbook, name):
    data, book = catalog.load(name), textbook[name]
    root = inspect(data, PRESETS["cart"])
    for feature, subsets in book["gini_binary"].items():
        f = data.feature_names.index(feature)
        assert book["gini"] - scores(root)[feature] == pytest.approx(min(subsets.values()))
        for subset, gini in subsets.items():
            codes = [data.features[f].categories.index(category) for category in subset.split("|")]
            assert divide(root.node, by_subset(data, f, codes)).remaining(GINI) == pytest.approx(gini)


@pytest.mark.parametrize("name", ["play_tennis", "restaurant", "watermelon_2"])
def test_id3_trees(textbook, name):
    data = catalog.load(name)
    tree = grow(data, ID3)
    assert outline(tree, data) == textbook[name]["id3"]["text"]
    waiting = [(0, textbook[name]["id3"]["root"])]
    for node, book in waiting:
        assert (tree.target.text(tree.label[node]), tree.weight[node]) == (book["label"], book["n"])
        if "split" in book:
            winners = Inspection(data, ID3, weights_at(tree, data.X, node)).winners
            assert [data.features[c.split.feature].name for c in winners] == book["tied"]
            assert tree.gain[node] == pytest.approx(book["gain"])
            waiting += zip(tree.children(node), book["children"].values(), strict=True)


@pytest.mark.parametrize(
    ("name", "feature", "category"),
    [
        ("play_tennis", "outlook", "sunny"),
        ("play_tennis", "outlook", "rain"),
        ("watermelon_2", "texture", "clear"),
    ],
)
def test_gains_one_level_down(textbook, name, feature, category):
    assert scores(inspect(catalog.load(name), **{feature: category})) == pytest.approx(
        textbook[name][f"gain_{category}"]
    )


def test_restaurant_chi_square(textbook):
    data, book = catalog.load("restaurant"), textbook["restaurant"]
    tree = grow(data, ID3)
    for node, expected in zip(tree.internal, book["chi_square_down_the_tree"].values(), strict=True):
        assert spelled(chi_square_at(tree, node)) == pytest.approx(expected)
    assert (
        outline(fit(Recipe(ID3, Stopping(significance=0.05)), data).tree, data)
        == "patrons(some:yes, full:no, none:no)"
    )
    for level, critical in book["critical_df3"].items():
        # Four branches of a + d and a − d rows give a statistic of 8 d² / a.
        d = np.sqrt(critical * 10 / 8)
        assert chi_square(10 + d * np.array([[1, -1], [-1, 1]] * 2)).p == pytest.approx(float(level))


def test_restaurant_misprint(textbook):
    data = catalog.load("restaurant")
    X, rain = data.X.copy(), data.feature_names.index("rain")
    X[3, rain] = data.features[rain].categories.index("yes")
    assert scores(inspect(replace(data, X=X)))["rain"] == pytest.approx(
        textbook["restaurant"]["gain_rain_if_row4_rain_is_yes"]
    )


def test_chi_square_stops_play_tennis_at_the_root():
    tree = fit(Recipe(ID3, Stopping(significance=0.05)), catalog.load("play_tennis")).tree
    assert (tree.nodes, tree.stop[0]) == (1, Stop.NOT_SIGNIFICANT)


def test_gini_at_every_income(textbook):
    root, book = inspect(catalog.load("tan_loan"), PRESETS["cart"]), textbook["tan_loan"]
    curve = root.curve(2)
    assert curve.thresholds.tolist() == [each["threshold"] for each in book["income_gini"]]
    assert book["gini"] - curve.gains == pytest.approx([each["children"] for each in book["income_gini"]])
    assert [c.split.feature for c in root.winners] == [1, 2]


@pytest.mark.parametrize("outlook", [None, "sunny", "overcast", "rain"])
def test_variance_reduction(textbook, outlook):
    data, where = catalog.load("hours_played"), {"outlook": outlook} if outlook else {}
    book = textbook["hours_played"]["branches"][outlook] if outlook else textbook["hours_played"]
    node = inspect(data, preset("id3", True), **where)
    assert (node.node.mean, node.node.impurity(VARIANCE)) == pytest.approx((book["mean"], book["sd"] ** 2))
    assert scores(node) == pytest.approx(book["variance_reduction"])
    for feature, reduction in book["sd_reduction"].items():
        division = divisions(data, **where)[feature]
        spread = sum(b.weight * b.impurity(VARIANCE) ** 0.5 for b in division.branches) / node.node.weight
        assert book["sd"] - spread == pytest.approx(reduction)


def test_missing_values_as_fractions(textbook):
    data, book = catalog.load("watermelon_2_alpha"), textbook["watermelon_2_alpha"]
    assert scores(inspect(data)) == pytest.approx(book["gain"])
    ratios = {
        feature: gain / book["split_info_missing_as_branch"][feature]
        for feature, gain in book["gain"].items()
    }
    assert scores(inspect(data, replace(ID3, criterion="gain-ratio"))) == pytest.approx(ratios)
    tree = grow(data, ID3)
    shares = {
        tree.features[3].text(branch): tree.weight[child] / 17
        for branch, child in enumerate(tree.children(0))
    }
    assert shares == pytest.approx(book["texture_fractions"])


WATERMELON = {
    "unpruned": Recipe(ID3),
    "pre_pruned": Recipe(ID3, Stopping(validation=True)),
    "bottom_up_strict": Recipe(ID3, pruning="bottom-up", strict=True),
    "bottom_up_ties_prune": Recipe(ID3, pruning="bottom-up"),
    "greedy_ties_prune": Recipe(ID3, pruning="reduced-error"),
}


@pytest.mark.parametrize("method", WATERMELON)
@pytest.mark.parametrize("order", ["book", "column_order", "book_priority_class_tie_no"])
def test_watermelon_pruning(textbook, order, method):
    book = textbook["watermelon_pruning"]
    rows = [catalog.load("watermelon_2_train"), catalog.load_validation("watermelon_2_train")]
    assert scores(inspect(rows[0])) == pytest.approx(book["train_gain"])
    if order != "column_order":
        rows = [part.select(book["book_priority"]) for part in rows]
    if order.endswith("tie_no"):
        rows = [replace(part, target=Column("ripe", ("no", "yes")), y=1 - part.y) for part in rows]
    pruning, expected = fit(WATERMELON[method], *rows), book[order][method]
    assert outline(pruning.tree, rows[0]) == expected["tree"]
    assert score(pruning.tree, rows[1]) == pytest.approx(expected["correct_of_7"] / 7)
    if method.startswith("bottom_up"):
        full = pruning.full
        trace = [
            [full.features[full.feature[s.nodes[0]]].name, 7 - s.figures.subtree, 7 - s.figures.leaf]
            for s in pruning.steps
        ]
        assert trace == expected["trace_split_before_after"]


def test_iris_alphas(textbook):
    path = prune_by_cost(grow(catalog.load("iris"), TreeSettings()), alpha=0)
    assert [0, *(step.figures.alpha for step in path.steps)] == pytest.approx(
        textbook["sklearn_iris"]["ccp_alphas"]
    )
    trees = [path.tree_after(done) for done in range(len(path.steps) + 1)]
    costs = [(tree.weight * tree.impurity)[tree.leaves].sum() / 150 for tree in trees]
    assert costs == pytest.approx(textbook["sklearn_iris"]["impurities"])
    assert [path.full.feature[0], pytest.approx(path.full.threshold[0])] in textbook["sklearn_iris"][
        "root_by_seed"
    ]
