"""Partitions shaded by prediction, a tree past its data, and a typed tree with no table."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from core.data import catalog
from core.data.generators import generate
from core.trees.extrapolation import StraightLine
from render.layers import Boxes, Label, Shading
from render.plane import Plane
from render.ramp import Ramp
from render.tree_panel import TreePanel


def layers(page, kind):
    return [layer for plane in page.frame.panels(Plane) for layer in plane.layers if isinstance(layer, kind)]


def test_each_region_has_the_colour_of_scikit_learns_prediction_and_links_to_its_leaf(lesson):
    page, data = lesson("grow", data="hill", depth=3, step="last"), generate("hill")
    (boxes,), (panel,) = layers(page, Boxes), page.frame.panels(TreePanel)
    middles = np.column_stack([boxes.x0 + boxes.x1, boxes.y0 + boxes.y1]) / 2
    predicted = DecisionTreeRegressor(max_depth=3).fit(data.X, data.y).predict(middles)
    assert boxes.colours == Ramp.over("y", data.y).colours(predicted)
    assert sorted(boxes.links) == sorted(f"n{leaf}" for leaf in panel.tree.leaves)


def test_ensembles_shade_two_features_of_real_data_and_link_their_trees(lesson):
    for name, surfaces in (("bagging", 2), ("gradient", 1)):
        page = lesson(name, data="auto_mpg", features="3,4", depth=2, members=3, step=2)
        assert len(layers(page, Shading)) == surfaces
        assert [len(boxes.links) for boxes in layers(page, Boxes)] == [4]


def test_a_ramp_runs_from_end_to_end_at_any_size():
    assert Ramp("y", -1.7e308, 1.7e308).colours([-1.7e308, 1.7e308]) == ["#440154", "#fde725"]
    assert Ramp.around_zero("r", [0, 0]).colours([0]) == ["#f2f2f2"]


def test_the_straight_line_is_least_squares():
    data = catalog.load("auto_mpg")
    expected = np.polyval(np.polyfit(data.X[:, 3], data.y, 1), 6000)
    assert StraightLine.through(data.X[:, 3], data.y).at(6000) == pytest.approx(expected)


def test_past_the_data_the_tree_is_flat_and_the_line_is_not(lesson):
    def answers(at):
        page = lesson("grow", view="beyond", noise=0, depth=2, at=at)
        return [float(each.text.split()[1]) for each in layers(page, Label) if ":" in each.text]

    (near_tree, near_line), (far_tree, far_line) = answers(12), answers(100)
    assert near_tree == far_tree < 6
    assert (near_line, far_line) == pytest.approx((1 + 12 / 2, 1 + 100 / 2), abs=0.01)
    assert lesson("grow", view="beyond").act("move", "0.5,0.5").sentence.startswith("Within")


def test_a_typed_tree_draws_its_partition_with_no_table(lesson):
    page = lesson(
        "grow", view="partition", tree="age < 30 -> no\nage >= 30\n pay <= 5 -> no\n Pay > 5 -> yes"
    )
    (plane,), (boxes,) = page.frame.panels(Plane), layers(page, Boxes)
    assert [(axis.title, [*axis.ticks().values()]) for axis in (plane.x, plane.y)] == [
        ("age", ["30"]),
        ("pay", ["5"]),
    ]
    assert [label.text for label in layers(page, Label)] == ["no", "no", "yes"]
    assert (boxes.x0[2], boxes.y0[2]) == pytest.approx((30, 5))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x <= 1 -> 2\nx > 1\n x <= 0 -> 3\n x > 0 -> 4", "No point can reach 1 leaf"),
        ("a = u -> p\na = v, w -> q", "tests a"),
        ("x <= 1e308 -> 1e308\nx > 1e308 -> -1e308", "2 regions"),
        ("x < 0 -> 1\nx >= 0 -> 1", "2 regions"),
        ("root -> 3", "tests nothing"),
        ("x <= 1 -> 2", "Line 1"),
        ("<= 1 -> 2", "Line 1"),
        ("hello", "Line 1"),
        ("x <= 1 -> a\nx = u -> b", "Line"),
    ],
)
def test_what_has_no_whole_partition_says_why(lesson, text, words):
    page = lesson("grow", view="partition", tree=text)
    assert words in page.sentence and "textarea" in page.markup
