"""The engine and the pruners against plain loops, and against scikit-learn."""

from itertools import combinations, pairwise
from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.data import catalog
from core.data.dataset import Column, Dataset
from core.data.splits import flip_labels, partition
from core.trees.comparison import compare, every_method
from core.trees.growth import grow, grow_many, grow_with_scores
from core.trees.inspection import Inspection, divide
from core.trees.pruning.cost_complexity import prune_by_cost
from core.trees.pruning.reduced_error import prune_bottom_up, prune_greedily, savings_by_node
from core.trees.pruning.scoreboard import history
from core.trees.reading import confusion, importance
from core.trees.recipe import Recipe, fit, pruning_methods
from core.trees.routing import predict, score, weights_at
from core.trees.settings import PRESETS, TreeSettings, preset
from render.layout import across, shown_nodes, unfolded

seeds = st.integers(0, 10**6)


def random_table(seed, is_regression=False, rows=30, categories=4, classes=3, missing=None):
    rng = np.random.default_rng(seed)
    X = np.c_[rng.integers(0, 6, (rows, 2)), rng.integers(0, categories, (rows, 2))].astype(float)
    y = X[:, 0] + rng.normal(size=rows) if is_regression else (X[:, 2] + rng.integers(0, 2, rows)) % classes
    X[rng.random(X.shape) < (rng.choice([0, 0.15]) if missing is None else missing)] = np.nan
    names = tuple(map(str, range(categories)))
    features = (Column("a"), Column("b"), Column("c", names), Column("d", names))
    target = Column("y", None if is_regression else tuple("ABC"[:classes]))
    return Dataset("random", features, target, X, y, np.arange(1, rows + 1))


def plain_impurity(pairs, criterion):
    total = sum(w for _, w in pairs)
    if criterion == "variance":
        mean = sum(y * w for y, w in pairs) / total
        return sum(w * (y - mean) ** 2 for y, w in pairs) / total
    shares = [sum(w for y, w in pairs if y == label) / total for label in {y for y, _ in pairs}]
    if criterion == "error":
        return 1 - max(shares)
    return 1 - sum(p * p for p in shares) if criterion == "gini" else -sum(p * log2(p) for p in shares)


def plain_best_gain(data, weights, feature, settings):
    known = [
        (x, y, w)
        for x, y, w in zip(data.X[:, feature], data.y, weights, strict=True)
        if w and not np.isnan(x)
    ]
    values = sorted({x for x, _, _ in known})
    if len(values) < 2 or len({y for _, y, _ in known}) < 2:
        return np.nan
    if data.features[feature].is_numeric:
        options = [[values[:n], values[n:]] for n in range(1, len(values))]
    elif settings.multiway:
        options = [[[value] for value in values]]
    else:
        halves = [half for n in range(1, len(values) // 2 + 1) for half in combinations(values, n)]
        options = [[half, set(values) - set(half)] for half in halves]

    def mass(group):
        pairs = [(y, w) for x, y, w in known if x in group]
        return sum(w for _, w in pairs) * plain_impurity(pairs, settings.criterion)

    return (mass(values) - min(sum(map(mass, option)) for option in options)) / weights.sum()


@given(seeds, st.sampled_from(["entropy", "gini", "error", "variance"]), st.booleans())
def test_every_candidate_is_its_features_best(seed, criterion, multiway):
    data, settings = (
        random_table(seed, criterion == "variance"),
        TreeSettings(criterion, "multiway" if multiway else "binary", 3, min_leaf=0),
    )
    tree, scores = grow_with_scores(data, settings)
    for node in tree.internal:
        weights = weights_at(tree, data.X, node)
        best = [plain_best_gain(data, weights, feature, settings) for feature in range(4)]
        assert scores[node] == pytest.approx(best, abs=1e-9, nan_ok=True)
        assert tree.gain[node] == pytest.approx(np.nanmax(best), abs=1e-9)
        assert tree.weight[list(tree.children(node))].sum() == pytest.approx(weights.sum())


@pytest.mark.parametrize("criterion", ["gini", "error", "variance"])
def test_the_best_subset_of_many_categories_is_exact(criterion):
    data, settings = (
        random_table(1, criterion == "variance", 60, 13, 2, missing=0),
        TreeSettings(criterion, max_depth=1),
    )
    assert len(set(data.X[:, 3])) == 13
    assert grow_with_scores(data, settings)[1][0, 3] == pytest.approx(
        plain_best_gain(data, np.ones(60), 3, settings)
    )


@given(seeds, st.sampled_from(list(PRESETS)))
def test_the_screen_shows_the_search_that_grew_the_tree(seed, algorithm):
    data, settings = random_table(seed), PRESETS[algorithm]
    tree = grow(data, settings)
    for node in tree.internal:
        inspection = Inspection(data, settings, weights_at(tree, data.X, node))
        best = inspection.winners[0]
        assert best.split == tree.split(node)
        assert divide(inspection.node, best.split).score(settings.scoring, best.penalty) == pytest.approx(
            tree.gain[node], abs=1e-9
        )
    assert predict(tree, data.X).sum(axis=1) == pytest.approx(1)
    assert all(tree.stop[tree.leaves]) and not any(tree.stop[tree.internal])


@given(seeds)
def test_weights_are_copies_and_trees_grown_together_are_those_grown_alone(seed):
    data = random_table(seed)
    draws = np.random.default_rng(seed).multinomial(30, np.full(30, 1 / 30), 4)
    for counts, together in zip(draws, grow_many(data, PRESETS["cart"], draws), strict=True):
        alone = grow(data.take(np.repeat(np.arange(30), counts)), PRESETS["cart"])
        assert [together.split(node) for node in together.preorder] == [
            alone.split(node) for node in alone.preorder
        ]
        assert predict(together, data.X) == pytest.approx(predict(alone, data.X))


@given(seeds, st.integers(2, 6), st.booleans())
def test_no_leaf_has_too_few_rows(seed, least, multiway):
    tree = grow(
        random_table(seed, rows=60, missing=0),
        TreeSettings(branching="multiway" if multiway else "binary", min_leaf=least),
    )
    assert all(weight == 0 or weight >= least for weight in tree.weight[tree.leaves])


def plain_loss(tree, rows):
    return len(rows) * (score(tree, rows) if rows.is_regression else 1 - score(tree, rows))


def grown_with_validation(seed, is_regression):
    data = random_table(seed, is_regression, rows=44)
    train, validation = data.take(np.arange(24)), data.take(np.arange(24, 44))
    return grow(train, preset(("cart", "id3")[seed % 2], is_regression)), validation


@given(seeds, st.booleans(), st.booleans())
def test_greedy_pruning_is_the_brute_force_search(seed, is_regression, strict):
    tree, validation = grown_with_validation(seed, is_regression)
    cuts = [step.nodes[0] for step in prune_greedily(tree, validation, strict).steps]
    expected = []
    while len(tree.internal):
        saved = {
            node: round(plain_loss(tree, validation) - plain_loss(tree.cut([node]), validation), 8)
            for node in tree.internal
        }
        assert savings_by_node(tree, validation)[tree.internal] == pytest.approx(
            list(saved.values()), abs=1e-7
        )
        best = max(saved, key=lambda node: (saved[node], node != 0, tree.size[node]))
        if saved[best] < 0 or (strict and saved[best] == 0):
            break
        expected.append(best)
        tree = tree.cut([best])
    assert cuts == expected


@given(seeds, st.booleans())
def test_bottom_up_pruning_is_the_plain_recursion(seed, is_regression):
    full, validation = grown_with_validation(seed, is_regression)

    def prune(tree, node):
        for child in reversed(full.children(node)):
            tree = prune(tree, child)
        return (
            tree.cut([node])
            if plain_loss(tree.cut([node]), validation) <= plain_loss(tree, validation) + 1e-8
            else tree
        )

    assert prune_bottom_up(full, validation).tree.preorder.tolist() == prune(full, 0).preorder.tolist()


@pytest.mark.parametrize("name", ["heart_disease", "glass", "congress_votes"])
@pytest.mark.parametrize("method", pruning_methods(is_regression=False))
def test_the_curves_are_the_scores_of_the_trees_on_the_way(name, method):
    rows = partition(catalog.load(name), seed=1)
    pruning = fit(Recipe(PRESETS["id3"], pruning=method), rows.train, rows.validation)
    record, trees = (
        history(pruning, rows.test),
        [pruning.tree_after(done) for done in range(len(pruning.steps) + 1)],
    )
    assert record.nodes.tolist() == [tree.nodes for tree in trees]
    assert record.scores[0] == pytest.approx([score(tree, rows.test) for tree in trees])


def test_test_rows_decide_nothing():
    rows = partition(catalog.load("heart_disease"), seed=0)
    recipes, spoiled = (
        every_method(Recipe(PRESETS["cart"]), rows.train),
        type(rows)(rows.train, rows.validation, flip_labels(rows.test, 1, 0)),
    )
    for honest, other in zip(compare(recipes, rows), compare(recipes, spoiled), strict=True):
        assert honest.tree.preorder.tolist() == other.tree.preorder.tolist()
        assert honest.scores["test"] == pytest.approx(1 - other.scores["test"])


@given(seeds, st.integers(8, 80))
def test_splits_are_stratified_and_use_each_row_once(seed, size):
    data = random_table(seed, rows=size)
    rows = partition(data, seed)
    assert sorted(np.r_[rows.train.row_numbers, rows.validation.row_numbers, rows.test.row_numbers]) == list(
        range(1, size + 1)
    )
    assert set(rows.train.y) == set(data.y)
    assert (
        np.abs(np.bincount(rows.test.labels, minlength=3) - np.bincount(data.labels, minlength=3) / 4).max()
        < 2
    )


@given(seeds)
def test_drawn_nodes_never_overlap(seed):
    tree = grow(random_table(seed, rows=60), PRESETS["id3"])
    opened = unfolded(tree, tree.nodes)
    widths = {node: 20 + 7 * (node % 9) for node in shown_nodes(tree, opened)}
    x = across(tree, opened, widths)
    for level in tree.levels:
        assert all(x[b] - x[a] >= (widths[a] + widths[b]) / 2 - 1e-9 for a, b in pairwise(level))


@pytest.mark.parametrize("criterion", ["gini", "entropy", "variance"])
@pytest.mark.parametrize("seed", range(4))
def test_same_trees_as_scikit_learn(criterion, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(400, 5)).astype(np.float32).astype(float)
    signal = X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=400)
    y = signal if criterion == "variance" else np.digitize(signal, [-0.7, 0.7]).astype(float)
    target = Column("y", None if criterion == "variance" else tuple("ABC"))
    data = Dataset("random", tuple(Column(name) for name in "abcde"), target, X, y, np.arange(400))
    # Uneven weights leave no ties, which scikit-learn would break by its seed.
    weights = rng.uniform(0.5, 2, 400)
    peer = DecisionTreeRegressor() if criterion == "variance" else DecisionTreeClassifier(criterion=criterion)
    peer.set_params(max_depth=3, random_state=0)
    tree = grow(data, TreeSettings(criterion, max_depth=3, min_leaf=0), weights)
    theirs = peer.fit(X, y, weights).tree_
    assert tree.impurity[tree.preorder] == pytest.approx(theirs.impurity, abs=1e-9)
    assert tree.weight[tree.preorder] == pytest.approx(theirs.weighted_n_node_samples)
    assert predict(tree, X) == pytest.approx(
        peer.predict(X)[:, None] if data.is_regression else peer.predict_proba(X)
    )
    alphas = [0, *(step.figures.alpha for step in prune_by_cost(tree, alpha=0).steps)]
    assert alphas == pytest.approx(peer.cost_complexity_pruning_path(X, y, weights).ccp_alphas)
    if (tree.feature[tree.internal] == theirs.feature[theirs.feature >= 0]).all():
        assert importance(tree) == pytest.approx(peer.feature_importances_)


def test_importance_and_confusion_by_hand():
    data = catalog.load("play_tennis")
    # outlook removes 0.2467 bits from all rows; humidity and wind each remove 0.971 from 5 of the 14.
    assert importance(grow(data, PRESETS["id3"])) == pytest.approx(
        np.array([0.24675, 0, 0.34677, 0.34677]) / 0.94029, abs=1e-5
    )
    assert confusion(grow(data, TreeSettings("entropy", "multiway", 1)), data).tolist() == [[3, 2], [2, 7]]
