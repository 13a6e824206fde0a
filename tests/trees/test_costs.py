"""Costs, against plain loops."""

from dataclasses import replace

import numpy as np
import pytest

from core.data.dataset import UNSEEN, Column
from core.errors import InputError
from core.trees.costs import Costs, named_costs
from core.trees.growth import grow
from core.trees.pruning.scoreboard import history
from core.trees.reading import confusion
from core.trees.recipe import Recipe, fit
from core.trees.routing import predict, score
from core.trees.settings import PRESETS
from core.trees.stopping import Stopping
from lessons.rules.cost_wording import explain_answer, total_cost_working

CART = PRESETS["cart"]


def random_costs(seed):
    matrix = np.random.default_rng(seed).integers(1, 9, (3, 3)) / 4 * (1 - np.eye(3))
    return Costs(tuple(map(tuple, matrix.tolist())))


def cheapest(shares, costs):
    return min(range(3), key=lambda j: round(sum(shares[i] * costs.rows[i][j] for i in range(3)), 9))


def plain_answers(tree, rows):
    return [cheapest(shares, tree.costs) for shares in predict(tree, rows.X)]


def plain_cost(tree, rows):
    return sum(tree.costs.rows[y][j] for y, j in zip(rows.labels, plain_answers(tree, rows), strict=True))


@pytest.fixture(params=range(6))
def case(request, mixed_table):
    seed, missing = request.param, 0.1 * (request.param % 2)
    recipe = Recipe(replace(CART, min_leaf=2), costs=random_costs(seed))
    return recipe, mixed_table(seed, missing=missing), mixed_table(seed + 50, 30, missing)


def test_growth_is_unchanged_and_every_answer_is_the_cheapest(case):
    recipe, train, rows = case
    tree = fit(recipe, train).tree
    assert tree.feature.tolist() == grow(train, recipe.settings).feature.tolist()
    assert tree.label.tolist() == [cheapest(shares, recipe.costs) for shares in tree.output]
    pairs = list(zip(rows.labels, plain_answers(tree, rows), strict=True))
    assert confusion(tree, rows).tolist() == [[pairs.count((i, j)) for j in range(3)] for i in range(3)]
    assert score(tree, rows) == pytest.approx(np.mean([y == j for y, j in pairs]))
    assert total_cost_working(tree, rows, recipe.costs).value == plain_cost(tree, rows)


def test_greedy_pruning_makes_the_cheapest_cut_until_none_is_free(case):
    recipe, train, rows = case
    pruning = fit(replace(recipe, pruning="reduced-error"), train, rows)
    trees = [pruning.tree_after(done) for done in range(len(pruning.steps) + 1)]
    best_cuts = [min((plain_cost(t.cut([n]), rows) for n in t.internal), default=np.inf) for t in trees]
    assert [plain_cost(tree, rows) for tree in trees[1:]] == best_cuts[:-1]
    assert best_cuts[-1] > plain_cost(trees[-1], rows)
    record = history(pruning, rows)
    assert record.losses[0].tolist() == [plain_cost(tree, rows) for tree in trees]
    assert record.scores[0] == pytest.approx([np.mean(plain_answers(t, rows) == rows.labels) for t in trees])


def test_the_other_methods_count_cost_too(case):
    recipe, train, rows = case
    tree = full = fit(recipe, train).tree
    for node in full.internal[::-1]:
        tree = min(tree.cut([node]), tree, key=lambda each: plain_cost(each, rows))
    assert fit(replace(recipe, pruning="bottom-up"), train, rows).tree.nodes == tree.nodes

    path = fit(replace(recipe, pruning="cost-complexity"), train, rows)
    steps = range(len(path.steps), -1, -1)
    assert path.chosen == min(steps, key=lambda done: plain_cost(path.tree_after(done), rows))

    splits_root = plain_cost(full.to_depth(1), rows) < plain_cost(full.to_depth(0), rows)
    assert (
        fit(replace(recipe, stopping=Stopping(validation=True)), train, rows).tree.nodes > 1
    ) == splits_root


def test_cross_validation_counts_cost(case):
    recipe, train, _ = case
    judged = fit(replace(recipe, pruning="cost-complexity", folds=3), train).cross_validation
    halves = [(train.take(judged.fold != turn), train.take(judged.fold == turn)) for turn in range(3)]
    roots = [plain_cost(fit(recipe, rows).tree.to_depth(0), held_out) for rows, held_out in halves]
    assert judged.error[-1] == pytest.approx(sum(roots) / len(train))


def test_a_costly_miss_turns_a_leaf(make_data):
    tree = fit(Recipe(CART, costs=Costs(((0, 1), (5, 0)))), make_data(x=[1] * 4, y="AAAB")).tree
    explanation = explain_answer(tree, 0)
    assert (
        "answers B in place of A: that is expected to cost 0.75 a row, against 1.25" in explanation.sentence
    )
    assert explanation.working[0].text == "Cost(A) = Σ p_i C_ij = 3/4 × 0 + 1/4 × 5 = 1.25"
    assert tree.costs.paid(np.array([UNSEEN, UNSEEN]), np.array([0, 1])).tolist() == [5, 1]


def test_rows_and_columns_are_matched_by_name():
    costs = named_costs(["B", "A"], ["A", "B"], np.array([[5.0, 0], [0, 1]]), Column("y", ("A", "B")))
    assert costs.rows == ((0, 1), (5, 0))


@pytest.mark.parametrize(
    ("truths", "matrix", "cause"),
    [
        ("AC", [[0, 1], [1, 0]], "rows for A and C, but the classes of 'y' are A and B"),
        ("AA", [[0, 1], [1, 0]], "rows for A and A"),
        ("AB", [[0, -1], [1, 0]], "from 0 to"),
        ("AB", [[0, np.nan], [1, 0]], "from 0 to"),
        ("AB", [[0, 0], [0, 0]], "Every cost is 0"),
    ],
)
def test_bad_costs_are_refused(truths, matrix, cause):
    with pytest.raises(InputError, match=cause):
        named_costs(list(truths), ["A", "B"], np.array(matrix, dtype=float), Column("y", ("A", "B")))
