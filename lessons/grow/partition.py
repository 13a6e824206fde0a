"""A typed tree and the partition that it makes, with no table. The text names the features and answers."""

from dataclasses import replace

from core.errors import InputError
from core.notation import count, listing
from core.trees.reading import Box, true_boxes
from core.trees.tree import Tree
from core.trees.typed import read_alone
from lessons.common.tree_plots import MOST_CUTS, plot_nesting, region_labels, tree_layers
from lessons.common.tree_view import tree_view
from lessons.common.typed_tree import TYPED
from lessons.kit.controls import button, control
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render.frame import Frame, Panel, column, line, row
from render.markup import fine_print
from render.plane import Axis, Plane
from render.ramp import Ramp
from render.svg import Scene

_EXAMPLE = """\
x1 <= 4
|  x2 <= 3 -> 2
|  x2 > 3 -> 5
x1 > 4
|  x1 <= 7 -> 7
|  x1 > 7
|  |  x2 <= 6 -> 3.5
|  |  x2 > 6 -> 9"""
_HELP = "A line is a branch, indented under its parent. A leaf ends in -> and a number or a class."


def frame(text: str, step: int, screen: Screen) -> Frame:
    box = control(screen, replace(TYPED, default=_EXAMPLE, lines=12))
    buttons = (
        button("Draw it", lambda: None, is_primary=True),  # leaving the box is what sends its text
        button("Start again", lambda: screen.clear(TYPED), bool(text)),
    )
    typing = column(box, line(*buttons), fine_print([_HELP]), share=0)
    try:
        tree = read_alone(text or _EXAMPLE)
    except InputError as error:
        return Frame(str(error), row(column(typing, share=2), column(share=3)))
    drawing, names = tree_view(screen, tree, Scene()), [each.name for each in tree.features] or ["nothing"]
    if not 0 < len(tree.features) <= 2 or not all(each.is_numeric for each in tree.features):
        sentence = (
            f"A partition is drawn over one or two numbers, and this tree tests {listing(names, most=4)}."
        )
        return Frame(sentence, row(column(typing, share=2), column(drawing, share=3)))
    plane, regions = _partition(tree)
    sentence = f"Each test cuts one region in two, so the tree makes {count(regions, 'region')}, one a leaf."
    if empty := len(tree.leaves) - regions:
        sentence = (
            f"The tests make {count(regions, 'region')}. No point can reach {count(empty, 'leaf', 'leaves')}."
        )
    stage = row(column(typing, drawing, share=2), column(plane, share=3))
    return Frame(sentence, stage, within=plot_nesting(drawing, plane, tree))


def _partition(tree: Tree) -> tuple[Panel, int]:
    """And the number of its regions that are not empty."""
    features = range(len(tree.features))
    axes = [_axis(tree, feature) for feature in features]
    whole = Box(0, tuple(axis.low for axis in axes), tuple(axis.high for axis in axes))
    regions = [box for box in true_boxes(tree, features, whole, tree.nodes, MOST_CUTS)[1] if not box.is_empty]
    ramp = Ramp.over("prediction", tree.output[tree.leaves]) if tree.is_regression else None
    layers = [*tree_layers(tree, features, whole, ramp=ramp), *region_labels(tree, regions, whole)]
    y = axes[1] if len(axes) > 1 else Axis("", 0, 1)
    return Plane(axes[0], y, layers, "The regions of the tree's leaves.", ramp=ramp), len(regions)


def _axis(tree: Tree, feature: int) -> Axis:
    """It is marked at the thresholds, and goes some way past them."""
    cuts = sorted({*tree.threshold[tree.feature == feature].tolist()})
    margin = max(0.6 * cuts[-1] - 0.6 * cuts[0], 1e-9 * abs(cuts[0])) if len(cuts) > 1 else abs(cuts[0]) / 2
    margin = margin if margin > 1e-300 else 1
    low, high = max(cuts[0] - margin, -1.79e308), min(cuts[-1] + margin, 1.79e308)
    return Axis(tree.features[feature].name, low, high, marks=cuts)


PARTITION = View(frame)
