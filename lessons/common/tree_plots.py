"""A tree's cuts and regions, over its rows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.data.dataset import Dataset
from core.explain.rules import prediction_text
from core.notation import listing
from core.trees.inspection import Division, Group
from core.trees.reading import Box, box_of, true_boxes
from core.trees.tree import Tree
from lessons.common.plane import extent, plane_axes, plotted_rows, points, ramp_of
from lessons.common.tree_view import drawn_nesting, rows_nesting
from render import palette
from render.frame import Panel
from render.layers import SHADED, Boxes, Label, Layer, Lines, strokes
from render.markup import node_link
from render.plane import Plane
from render.ramp import Ramp
from render.svg_text import INK

MOST_CUTS = 300  # on a plot; under them it stays blank
_MOST_LABELS, _LABEL_ROOM = 16, 0.08  # regions among rows; a share of each axis
_Stroke = tuple[float, float, float, float]  # from x, y to x, y


def cut_plane(
    tree: Tree, data: Dataset, axes: Sequence[int], grown: int | None = None, rows: Group | None = None
) -> Plane:
    """The plot with `grown` nodes decided, or all. `rows` stand out. Its regions link to the tree's nodes."""
    ramp, names = ramp_of(data, axes), listing(data.features[feature].name for feature in axes)
    layers = tree_layers(tree, axes, whole_box(data, axes), grown, ramp, [_dots(data, axes, rows)])
    alt = f"The training rows by {names}, with the tree's cuts so far."
    return Plane(*plane_axes(data, axes), layers, alt, ramp=ramp)


def tree_layers(
    tree: Tree, axes: Sequence[int], whole: Box, grown: int | None = None, ramp: Ramp | None = None,
    dots: Sequence[Layer] = (),
) -> list[Layer]:  # fmt: skip
    """A tree's regions around the `dots`. A number shades them by its `ramp`, or is their height."""
    cuts, regions = true_boxes(tree, axes, whole, tree.nodes if grown is None else grown, MOST_CUTS)
    shading = _shading(tree, regions, ramp)
    if tree.is_regression and not ramp:
        means = [_level(box.low[0], box.high[0], tree.output[box.node, 0]) for box in regions]
        return [shading, *dots, _lines(means, palette.colour(0), 3)]
    walls = [_wall(box, axes.index(tree.feature[box.node]), tree.threshold[box.node]) for box in cuts]
    labels = region_labels(tree, regions, whole) if ramp and dots and len(regions) <= _MOST_LABELS else []
    return [shading, _lines(walls, INK if ramp else palette.GREY, 1), *dots, *labels]


def region_labels(tree: Tree, regions: Sequence[Box], whole: Box) -> list[Layer]:
    """The answer in the middle of each region that has room for it."""
    spans = np.divide(whole.high, 2) - np.divide(whole.low, 2)
    labels: list[Layer] = []
    for box in regions:
        low, high = np.divide(box.low, 2), np.divide(box.high, 2)
        if ((high - low) / spans >= _LABEL_ROOM).all():
            x, y = np.append(low + high, 0.5)[:2].tolist()
            labels.append(Label(x, y, prediction_text(tree, box.node), is_tag=True))
    return labels


def region_nodes(plane: Panel | None) -> list[int]:
    """Those that have a region on a `cut_plane`."""
    planes = [each for each in plane.walk() if isinstance(each, Plane)] if plane else []
    layers = (layer for each in planes for layer in each.layers)
    return [int(link[1:]) for layer in layers if isinstance(layer, Boxes) for link in layer.links]


def plot_nesting(
    drawing: Panel, plane: Panel | None, tree: Tree, data: Dataset | None = None
) -> dict[str, str]:
    """A frame's `within`, for a `tree_view` and the `cut_plane` of that tree, if it has one."""
    if plane is None:
        return {}
    if data is None:
        return drawn_nesting(drawing, region_nodes(plane))
    return rows_nesting(drawing, tree, data, plotted_rows(data), region_nodes(plane))


def node_box(tree: Tree, data: Dataset, axes: Sequence[int], node: int) -> Box:
    """The part of the plot that a node's rows lie in."""
    return box_of(tree, node, axes, whole_box(data, axes))


def cut_line(box: Box, along: int, threshold: float) -> Lines:
    """A threshold across its node's box. It slides into place from where `waiting_line` left it."""
    return _lines([_wall(box, along, threshold)], key=f"cut-{box.node}")


def waiting_line(box: Box, along: int) -> Lines:
    """Unseen, at the edge of the box that the next step will cut."""
    return replace(cut_line(box, along, box.low[along]), opacity=0)


def mean_lines(box: Box, threshold: float, division: Division) -> Lines:
    """In regression, what each side of a threshold on the plotted feature would predict."""
    sides = zip(((box.low[0], threshold), (threshold, box.high[0])), division.branches, strict=True)
    return _lines([_level(*span, side.mean) for span, side in sides if side.weight], key="means")


def with_layers(plane: Plane, layers: Sequence[Layer]) -> Plane:
    return replace(plane, layers=[*plane.layers, *layers])


def whole_box(data: Dataset, axes: Sequence[int]) -> Box:
    lows, highs = zip(*(extent(data.X[:, feature]) for feature in axes), strict=True)
    return Box(0, lows, highs)


def _dots(data: Dataset, axes: Sequence[int], rows: Group | None) -> Layer:
    opacity = 0.9 if rows is None else np.where(np.isin(np.arange(len(data)), rows.rows), 0.9, 0.2)
    return points(data, axes, plotted_rows(data), 10 if len(data) < 40 else 7, opacity)


def _corners(box: Box) -> _Stroke:
    """With one feature plotted, a box is as tall as the plot."""
    (x0, y0, *_), (x1, y1, *_) = (*box.low, -np.inf), (*box.high, np.inf)
    return x0, y0, x1, y1


def _wall(box: Box, along: int, threshold: float) -> _Stroke:
    x0, y0, x1, y1 = _corners(box)
    return (threshold, y0, threshold, y1) if along == 0 else (x0, threshold, x1, threshold)


def _level(left: float, right: float, height: float) -> _Stroke:
    return left, height, right, height


def _lines(ends: Sequence[_Stroke], colour: str = palette.ACCENT, width: float = 3, key: str = "") -> Lines:
    x0, y0, x1, y1 = np.reshape(ends, (-1, 4)).T
    return strokes(x0, y0, x1, y1, colour=colour, width=width, key=key)


def region_boxes(regions: Sequence[Box], colours: Sequence[str], opacity: float = Boxes.opacity) -> Boxes:
    """Each is linked to its node. With no opacity, it shows only while that is pointed at."""
    x0, y0, x1, y1 = np.reshape([_corners(box) for box in regions], (-1, 4)).T
    return Boxes(x0, y0, x1, y1, colours, opacity, [node_link(box.node) for box in regions])


def _shading(tree: Tree, regions: Sequence[Box], ramp: Ramp | None) -> Boxes:
    nodes = [box.node for box in regions]
    if ramp:
        return region_boxes(regions, ramp.colours(tree.output[nodes, 0]), SHADED)
    if tree.is_regression:
        return region_boxes(regions, [palette.NUMBER] * len(regions), 0)
    return region_boxes(regions, [palette.colour(tree.label[node]) for node in nodes])
