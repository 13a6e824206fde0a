"""The tree so far, over its plot or its rows, and what links them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.data.dataset import Dataset
from core.trees.inspection import Division
from core.trees.reading import plot_axes
from lessons.common.growing import TreeSetup, grown, node_view, training_ends
from lessons.common.node_tables import rows_table
from lessons.common.plane import plane_notes, plotted_rows
from lessons.common.tree_plots import (
    MOST_CUTS,
    cut_line,
    cut_plane,
    mean_lines,
    node_box,
    waiting_line,
    with_layers,
)
from lessons.common.tree_view import drawn_nesting, tree_view
from lessons.grow.thresholds import ThresholdDial
from lessons.kit.cache import remembered
from lessons.kit.controls import control
from lessons.kit.fields import OneOf, Role
from lessons.kit.screen import Screen
from render import palette
from render.frame import Flow, Panel, column, line
from render.layers import Boxes, Handle, Layer
from render.markup import legend, node_link, row_link
from render.plane import Plane
from render.svg import Scene

BELOW = OneOf(
    "below", "Under the tree", "plot", Role.VIEW, options={"plot": "Plot", "rows": "Rows"}, style="buttons"
)
_MOST_DOTS, _MOST_FLOWS = 40, 24  # that fall from one node


@dataclass(frozen=True, eq=False)
class Moment:
    """A point in a tree's growth.

    decided: how many nodes are, in pre-order.
    node: the one in view, unless the tree is finished.
    division: the split in view there: the node's own if it is decided, and otherwise one that is being tried.
    dial: its other thresholds, if it can be dragged.
    """

    setup: TreeSetup
    decided: int
    node: int | None = None
    division: Division | None = None
    dial: ThresholdDial | None = None

    @property
    def is_tried(self) -> bool:
        return self.node is not None and grown(self.setup).position[self.node] >= self.decided

    @property
    def links(self) -> list[str]:
        """The node's, and then its children's. Those of a split that is being tried are not in the tree."""
        if self.node is None:
            return []
        if self.is_tried:
            branches = self.division.branches if self.division else ()
            return [node_link(self.node), *(f"branch{index}" for index in range(len(branches)))]
        return [node_link(each) for each in (self.node, *grown(self.setup).children(self.node))]


def picture(
    moment: Moment, screen: Screen, on_pick: Callable[[int], object], tree_share: float = 1
) -> tuple[Panel, dict[str, str]]:
    """The panel, and the frame's `within`. `tree_share` is the tree's height against the plot's."""
    setup, train = moment.setup, moment.setup.rows.train
    scene = Scene(focus=moment.node, grown=moment.decided)
    drawing = tree_view(screen, grown(setup), scene, on_pick, share=tree_share)
    feature = moment.division.split.feature if moment.division else None
    switch = control(screen, BELOW, labelled=False) if len(train.numeric) else None
    below: Panel
    if switch and screen[BELOW] == "plot":
        axes = _axes(setup, feature)
        below = plane = _plot(moment, axes)
        regions = [link for layer in plane.layers if isinstance(layer, Boxes) for link in layer.links]
        notes = plane_notes(train, axes) + ["The deepest regions are blank."] * _is_cut_short(moment)
    else:
        rows = node_view(setup, moment.node or 0).inspection.node
        listed = rows_table(rows, [] if feature is None else [feature])
        below, regions, notes = replace(listed, kind="dense", share=1.25), [], []
    within = rows_within(setup, drawing, [int(link[1:]) for link in regions]) | _tried_within(moment, train)
    return column(drawing, line(switch, legend(train.classes, " ".join(notes))), below, share=11), within


def rows_within(setup: TreeSetup, drawing: Panel, regions: list[int]) -> dict[str, str]:
    """Which drawn node each plotted row lies in, and each of the nodes that have `regions`."""
    train, ends = setup.rows.train, training_ends(setup)
    leaves, shown = np.zeros(len(train), dtype=np.intp), plotted_rows(train)
    leaves[ends.row] = ends.node
    return drawn_nesting(drawing, train.row_numbers[shown], leaves[shown], regions)


def falling_rows(moment: Moment) -> list[Flow]:
    """From the node to its children: a dot a row or, of many rows, dots in proportion."""
    tree, node = grown(moment.setup), moment.node
    if node is None or moment.is_tried or tree.is_leaf[node]:
        return []
    children, scale = np.array(tree.children(node)), min(1, _MOST_DOTS / tree.weight[node])
    amounts = tree.weight[children, None] if tree.is_regression else tree.counts[children]
    dots = np.ceil((amounts * scale).round(1)).astype(int)
    return [
        Flow(
            node_link(node),
            node_link(children[branch]),
            palette.NUMBER if tree.is_regression else palette.colour(j),
            int(dots[branch, j]),
        )
        for branch, j in np.argwhere(dots)[:_MOST_FLOWS].tolist()
    ]


@remembered
def _axes(setup: TreeSetup, feature: int | None) -> list[int]:
    return plot_axes(grown(setup), setup.rows.train, feature)


def _is_cut_short(moment: Moment) -> bool:
    tree = grown(moment.setup)
    return bool(np.count_nonzero(tree.position[tree.internal] < moment.decided) > MOST_CUTS)


def _plot(moment: Moment, axes: list[int]) -> Plane:
    setup, node = moment.setup, moment.node
    tree, train = grown(setup), setup.rows.train
    rows = None if node is None else node_view(setup, node).inspection.node
    layers = _split_layers(moment, axes)
    for following in tree.preorder[moment.decided : moment.decided + 1].tolist():
        if tree.feature[following] in axes and not (moment.is_tried and moment.division):
            layers.append(
                waiting_line(node_box(tree, train, axes, following), axes.index(tree.feature[following]))
            )
    return with_layers(cut_plane(tree, train, axes, moment.decided, rows), layers)


def _split_layers(moment: Moment, axes: list[int]) -> list[Layer]:
    division, train = moment.division, moment.setup.rows.train
    if moment.node is None or division is None or division.split.threshold is None:
        return []
    box, along = node_box(grown(moment.setup), train, axes, moment.node), axes.index(division.split.feature)
    layers: list[Layer] = [mean_lines(box, division.split.threshold, division)] if train.is_regression else []
    if moment.dial is None:
        return [*layers, cut_line(box, along, division.split.threshold)]
    span = (box.low[1 - along], box.high[1 - along]) if len(axes) > 1 else (-np.inf, np.inf)
    places = moment.dial.thresholds
    return [*layers, Handle(y=places, span=span) if along else Handle(x=places, span=span)]


def _tried_within(moment: Moment, train: Dataset) -> dict[str, str]:
    if not (moment.is_tried and moment.division):
        return {}
    (node, *branches), shown = moment.links, plotted_rows(train)
    within: dict[str, str] = {}
    for link, branch in zip(branches, moment.division.branches, strict=True):
        if branch.weight:
            numbers = train.row_numbers[np.intersect1d(branch.rows, shown)].tolist()
            within |= {link: node} | dict.fromkeys(map(row_link, numbers), link)
    return within
