"""Small inputs of the kinds that break other tree tools."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from core import limits
from core.data import catalog
from core.data.dataset import UNSEEN, Column
from core.errors import InputError
from core.explain.growth import explain_node
from core.explain.rules import rule
from core.trees.growth import grow
from core.trees.hand import choices_after
from core.trees.inspection import Inspection
from core.trees.pruning.cost_complexity import prune_by_cost
from core.trees.pruning.scoreboard import history
from core.trees.reading import Box, first_parting, follow, true_boxes
from core.trees.recipe import Recipe, fit, pruning_methods
from core.trees.routing import predict, score
from core.trees.settings import PRESETS, TreeSettings
from core.trees.stopping import Stopping, chi_square
from core.trees.tree import Split, Stop
from lessons.grow.wording import explain_journey
from render.dot import tree_dot
from render.svg import Scene, tree_svg
from render.tree_text import outline, root_json

CART, ID3, REGRESSION = PRESETS["cart"], PRESETS["id3"], TreeSettings("variance")


def at_root(data, settings):
    return Inspection(data, settings, np.ones(len(data)))


@pytest.mark.parametrize(
    "x", [(0, 1e-8), (1e308, 1.7e308), (-1.7e308, 1.7e308), (1, np.nextafter(1, 2)), (0, 5e-324)]
)
def test_neighbours_are_told_apart(make_data, x):
    data = make_data(x=x, y="AB")
    tree = grow(data, CART)
    assert x[0] <= tree.threshold[0] < x[1]
    assert tree.weight[tree.leaves].tolist() == [1, 1]
    assert score(tree, data) == 1


@pytest.mark.parametrize(
    ("x", "query"), [((1, 3), "2"), ((1.9, 3), "2.45"), ((0.1, 0.7), "0.4"), ((-0.1, 0.1002), "0.0001")]
)
def test_a_row_on_the_printed_threshold_goes_left(make_data, x, query):
    tree = grow(make_data(x=x, y="AB"), CART)
    journey = follow(tree, np.array([float(query)]))
    assert (journey.trail.tolist(), journey.output.tolist()) == ([0, 1], [1, 0])
    assert rule(tree, 1) == f"IF x <= {query} THEN y = A"


def test_the_first_of_identical_columns_wins_and_the_tie_is_shown(make_data):
    data = make_data(p=[1, 2, 3, 4], q=[1, 2, 3, 4], y="AABB")
    tree = grow(data, CART)
    assert tree.feature[0] == 0
    assert explain_node(tree, 0, at_root(data, CART)).notes == ("p and q tie; the first column wins.",)


def test_the_lowest_of_tied_thresholds_wins_and_the_tie_is_shown(make_data):
    data = make_data(x=[1, 2, 3], y="ABA")
    assert explain_node(grow(data, CART), 0, at_root(data, CART)).notes == (
        "The thresholds 1.5 and 2.5 tie; the lowest wins.",
    )


@pytest.mark.parametrize("settings", [CART, ID3, replace(ID3, criterion="gain-ratio")])
@pytest.mark.parametrize("values", [(0, 1), ("off", "on")])
def test_xor_splits_at_zero_gain(make_data, settings, values):
    data = make_data(a=[values[i] for i in (0, 0, 1, 1)], b=values * 2, y="ABBA")
    tree = grow(data, settings)
    assert [c.score for c in at_root(data, settings).candidates] == [0, 0]
    assert (len(tree.leaves), score(tree, data)) == (4, 1)
    assert fit(Recipe(settings, Stopping(least_gain=0.01)), data).tree.stop[0] == Stop.LITTLE_GAIN


@pytest.mark.parametrize("criterion", ["entropy", "gain-ratio", "gini"])
def test_identical_rows_make_one_leaf(make_data, criterion):
    tree = grow(make_data(x=[1, 1, 1], y="ABB"), TreeSettings(criterion))
    assert (tree.nodes, tree.stop[0], tree.label[0]) == (1, Stop.NO_SPLIT, 1)
    assert tree.output[0, 1] == pytest.approx(2 / 3)


@pytest.mark.parametrize("settings", [CART, ID3])
def test_an_unseen_category_stops_at_its_node(make_data, settings):
    tree, green = (
        grow(make_data(colour=["red"] * 3 + ["blue"], y="AAAB"), settings),
        np.array([float(UNSEEN)]),
    )
    journey = follow(tree, green)
    assert journey.output.tolist() == [0.75, 0.25]
    assert "not seen" in explain_journey(tree, green, journey).notes[0]


def test_an_id_column_wins_gain_and_gain_ratio():
    data = catalog.load("play_tennis")
    day = Column("day", tuple(f"D{n}" for n in range(1, 15)))
    data = replace(data, features=(*data.features, day), X=np.c_[data.X, np.arange(14)])
    for criterion, expected in (("entropy", 0.940), ("gain-ratio", 0.247)):
        (winner,) = at_root(data, replace(ID3, criterion=criterion)).winners
        assert (winner.split.feature, winner.score) == (4, pytest.approx(expected, abs=5e-4))


def test_a_missing_value_is_shared_out(make_data):
    tree = grow(make_data(f=[*"aaabb", None], y="PPPNNP"), ID3)
    assert tree.gain[0] == pytest.approx(0.809, abs=5e-4)
    assert tree.weight[tree.leaves] == pytest.approx([3.6, 2.4])
    assert predict(tree, np.array([[np.nan]]))[0] == pytest.approx([2 / 6, 4 / 6])


def test_a_row_with_no_values_grows_no_chain(make_data):
    assert grow(make_data(x=[*range(40), None], y="A" * 20 + "B" * 21), CART).nodes == 3


def test_variance_does_not_cancel(make_data):
    tree = grow(make_data(x=[1, 2, 3, 4], y=1e9 + np.array([0, 0, 1, 1])), REGRESSION)
    assert (tree.impurity[0], tree.threshold[0], tree.nodes) == (0.25, 2.5, 3)
    assert grow(make_data(x=range(7), y=[0.1] * 7), REGRESSION).nodes == 1


def test_a_light_node_is_not_lost_beside_a_heavy_one(make_data):
    data = make_data(group=[0] * 4 + [1] * 4, x=[1, 2, 3, 4] * 2, y="AABBCCCD")
    tree = grow(data, replace(CART, min_leaf=0), np.repeat([1e20, 1e-20], 4), choices={(): Split(0, 0.5)})
    assert tree.threshold[[1, 2]].tolist() == [2.5, 3.5]


def test_chi_square_drops_an_empty_class():
    test = chi_square(np.array([[3.0, 0, 0], [0, 3, 0]]))
    assert (test.statistic, test.freedom, test.p) == (6, 1, pytest.approx(0.0143, abs=5e-5))


def test_tied_links_go_together(make_data):
    path = prune_by_cost(grow(make_data(x=range(1, 9), y="ABBBCCCD"), CART), alpha=0.2)
    assert [len(path.tree_after(done).leaves) for done in range(3)] == [4, 2, 1]
    assert [step.figures.alpha for step in path.steps] == pytest.approx([0.1875, 0.3125])
    assert path.chosen == 1


def test_choices_by_hand_stand_and_the_algorithm_finishes():
    data, wind = catalog.load("play_tennis"), Split(3, groups=((0,), (1,)))
    tree = grow(data, ID3, choices=choices_after([((0,), None), ((), wind), ((1,), None)]))
    assert tree.split(0) == wind
    assert (tree.features[tree.feature[1]].name, tree.stop[2], tree.weight[2]) == ("outlook", Stop.BY_HAND, 6)
    assert first_parting([tree, grow(data, ID3, choices={(): wind})]) == (1,)


def test_regions_are_drawn_only_where_they_are_true(make_data):
    tree = grow(make_data(x=[1, 1, 3, 3], z=[0, 1, 0, 1], y="AABC"), CART)
    cuts, regions = true_boxes(tree, [0], Box(0, (0,), (4,)), tree.nodes)
    assert ([box.node for box in cuts], regions) == ([0], [Box(1, (0,), (2,))])


def test_settings_that_do_not_apply_are_refused():
    tennis, hours = catalog.load("play_tennis"), catalog.load("hours_played")
    for recipe, data, cause in [
        (Recipe(REGRESSION), tennis, "numeric target"),
        (Recipe(CART), hours, "needs classes"),
        (Recipe(REGRESSION, Stopping(significance=0.05)), hours, "chi-square"),
        (Recipe(REGRESSION, pruning="error-based"), hours, "Error-based"),
    ]:
        with pytest.raises(InputError, match=cause):
            fit(recipe, data)


@pytest.mark.parametrize(("limit", "cause"), [("LEVEL_CELLS", "missing"), ("NODES", "nodes")])
def test_runaway_growth_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(InputError, match=cause):
        grow(catalog.load("congress_votes"), ID3)


def test_a_chain_1500_deep_grows_prunes_predicts_and_exports(make_data):
    data = make_data(x=range(1501), y="AB" * 750 + "A")
    tree = grow(data, CART)
    assert (tree.depth, score(tree, data)) == (1500, 1)
    all_a = replace(data, y=np.zeros(1501)).take(np.arange(0, 1501, 7))
    for method in pruning_methods(is_regression=False):
        pruning = fit(Recipe(CART, pruning=method), data, all_a)
        assert pruning.tree.nodes == history(pruning).nodes[pruning.chosen] < tree.nodes
    assert len(outline(tree)) == tree_dot(tree).count("->") + 1 == 3001
    assert root_json(tree, lambda node: [0.0]).count('"children"') == 3001
    assert len(ElementTree.fromstring(tree_svg(tree)).findall(".//*[@data-node]")) == 3001
    assert tree_svg(tree, Scene(most_leaves=16)).count("data-node") == 31


def test_names_stay_text_in_every_export(make_data):
    names = ["<5", "R&D", "a\\", "$$$", "[x]", "<b>x</b>"]
    tree = grow(make_data(**{'size "in"': names, "y": "ABABAB"}), ID3)
    drawn = [element.text for element in ElementTree.fromstring(tree_svg(tree)).iterfind(".//{*}text")]
    assert {*names, 'size "in"'} <= set(drawn)
    for label in ('"<5"', '"R&amp;D"', '"a\\\\"', '"<b>x</b>"', '"size \\"in\\"\\n'):
        assert f"label={label}" in tree_dot(tree)
    assert {child["branch"] for child in json.loads(root_json(tree, lambda node: [0.0]))["children"]} == set(
        names
    )
