"""The tree so far, over its plot or its rows, and what links them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from markupsafe import Markup

from core.explain.impurity import class_link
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
    region_nodes,
    waiting_line,
    with_layers,
)
from lessons.common.tree_view import drawn_nesting, falling_rows, tree_view
from lessons.grow.thresholds import ThresholdDial
from lessons.kit.cache import remembered
from lessons.kit.controls import control
from lessons.kit.fields import OneOf, Role
from lessons.kit.screen import Screen
from render.frame import Flow, Panel, column, line
from render.layers import Handle, Layer
from render.markup import fine_print, legend, node_link, row_link
from render.plane import Plane
from render.svg import Scene

BELOW = OneOf(
    "below", "Under the tree", "plot", Role.VIEW, options={"plot": "Plot", "rows": "Rows"}, style="buttons"
)
_LONE_ROOT = 0.35  # its share of the height, which leaves most to the rows
_SHALLOW, _DEEP_SHARE = 3, 1.5  # a deeper tree takes more of the height
_TEXTBOOK_ROWS, _FEW_ROWS = 17, 6


@dataclass(frozen=True, eq=False)
class Moment:
    """A point in a tree's growth.

    decided: how many nodes are, in pre-order.
    node: the one in view, unless the tree is finished.
    division: the split in view there: the node's own if it is decided, and otherwise one that is being tried.
    dial: its other thresholds, if it can be dragged.
    is_asked: the best split is for the learner to guess.
    """

    setup: TreeSetup
    decided: int
    node: int | None = None
    division: Division | None = None
    dial: ThresholdDial | None = None
    is_asked: bool = False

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

    @property
    def flows(self) -> list[Flow]:
        return [] if self.node is None or self.is_tried else falling_rows(grown(self.setup), self.node)


def picture(
    moment: Moment, screen: Screen, on_pick: Callable[[int], object], tree_share: float = 1
) -> tuple[Panel, dict[str, str]]:
    """The panel, and the frame's `within`. `tree_share` is the tree's height against the plot's."""
    setup, train = moment.setup, moment.setup.rows.train
    scene = Scene(focus=moment.node, grown=moment.decided)
    tree_share *= _DEEP_SHARE if grown(setup).depth > _SHALLOW else 1
    drawing = tree_view(
        screen, grown(setup), scene, on_pick, share=tree_share if moment.decided else _LONE_ROOT
    )
    feature = moment.division.split.feature if moment.division else None
    switch = control(screen, BELOW, labelled=False) if len(train.numeric) else None
    below: Panel
    if switch and screen[BELOW] == "plot":
        axes = _axes(setup, feature, moment.decided if moment.is_asked else None)
        below, key = _plot(moment, axes), legend(train.classes, " ".join(_plot_notes(moment, axes)))
    else:
        below = rows_panel(setup, moment.node or 0, feature)
        # A table that takes all the room it needs leaves the tree the rest, and names the classes itself.
        drawing, key = (
            (drawing, legend(train.classes)) if below.share else (replace(drawing, share=1), Markup())
        )
    within = rows_within(setup, drawing, region_nodes(below))
    shown = column(drawing, line(switch, key) if switch or key else None, below, share=11)
    return shown, within | _node_within(moment, within)


def finished_plot(setup: TreeSetup) -> Panel | None:
    if not len(setup.rows.train.numeric):
        return None
    moment, axes = Moment(setup, len(grown(setup).preorder)), _axes(setup, None, None)
    return column(_plot(moment, axes), fine_print(_plot_notes(moment, axes)))


def rows_panel(setup: TreeSetup, node: int, feature: int | None) -> Panel:
    """A textbook's rows show without scrolling. Few rows get a fixed share, so that the tree can glide."""
    rows = node_view(setup, node).inspection.node
    listed = rows_table(rows, [] if feature is None else [feature])
    if len(setup.rows.train) > _TEXTBOOK_ROWS:
        return replace(listed, kind="dense", share=1.25)
    return replace(listed, kind="dense sw-few", share=0.55 * (node > 0 and len(rows.rows) <= _FEW_ROWS))


def rows_within(setup: TreeSetup, drawing: Panel, regions: list[int]) -> dict[str, str]:
    """Which drawn node each plotted row lies in, and each of the nodes that have `regions`."""
    train, ends = setup.rows.train, training_ends(setup)
    leaves, shown = np.zeros(len(train), dtype=np.intp), plotted_rows(train)
    leaves[ends.row] = ends.node
    return drawn_nesting(drawing, regions, train.row_numbers[shown], leaves[shown])


@remembered
def _axes(setup: TreeSetup, feature: int | None, decided: int | None) -> list[int]:
    """If only so many nodes are known to be `decided`, the axes do not tell what the others will test."""
    tree = grown(setup)
    known = tree if decided is None else tree.cut(tree.preorder[decided:])
    return plot_axes(known, setup.rows.train, feature)


def _plot_notes(moment: Moment, axes: list[int]) -> list[str]:
    tree, notes = grown(moment.setup), plane_notes(moment.setup.rows.train, axes)
    is_cut_short = np.count_nonzero(tree.position[tree.internal] < moment.decided) > MOST_CUTS
    return [*notes, "The deepest regions are blank."] if is_cut_short else notes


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
    is_height = train.is_regression and len(axes) == 1
    if moment.dial is None:
        means = [mean_lines(box, division.split.threshold, division)] if is_height else []
        return [*means, cut_line(box, along, division.split.threshold)]
    stops = moment.dial.stops
    if is_height:
        return [Handle(x=stops.thresholds, levels=stops.means, reach=(box.low[0], box.high[0]))]
    span = (box.low[1 - along], box.high[1 - along]) if len(axes) > 1 else (-np.inf, np.inf)
    return [Handle(y=stops.thresholds, span=span) if along else Handle(x=stops.thresholds, span=span)]


def _node_within(moment: Moment, placed: dict[str, str]) -> dict[str, str]:
    """The rows in view lie in a tried split's branches, and in the class counts that the working names."""
    if moment.node is None:
        return {}
    train, (node, *children) = moment.setup.rows.train, moment.links
    groups = {node: node_view(moment.setup, moment.node).inspection.node}
    if moment.division:
        groups = dict(zip(children, moment.division.branches, strict=True))
    within, is_tried = dict[str, str](), moment.is_tried
    for link, group in ((link, group) for link, group in groups.items() if group.weight):
        rows = np.intersect1d(group.rows, plotted_rows(train))
        links = list(map(row_link, train.row_numbers[rows].tolist()))
        holders = [link if is_tried else placed.get(row, link) for row in links]
        if is_tried and link != node:
            within[link] = node
        if not train.is_regression:
            labels = train.labels[rows].tolist()
            holders = [f"{holder} {class_link(link, j)}" for holder, j in zip(holders, labels, strict=True)]
            within |= {class_link(link, j): class_link(node, j) for j in set(labels) if link != node}
        within |= zip(links, holders, strict=True)
    return within
