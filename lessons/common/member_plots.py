"""Pictures of a growing ensemble: one member beside the ensemble so far, and the errors as members join."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.data.dataset import Column, Dataset
from core.ensembles.curves import lead, running
from core.ensembles.pool import Member, Pool, TreeMember
from core.trees.growth import grow_many
from core.trees.reading import Box, plot_axes, true_boxes
from core.trees.routing import lightest_first
from core.trees.settings import preset
from core.trees.tree import Tree
from lessons.common.plane import extent, grid, heights, plane_axes, plane_notes, plotted_rows, ramp_of
from lessons.common.pools import PoolSetup, fitted
from lessons.common.tree_plots import region_boxes, whole_box
from lessons.common.tree_view import drawn_nesting, tree_view
from lessons.kit.cache import remembered
from lessons.kit.screen import Screen
from render import palette
from render.charts import Chart, Figure, Trace, axis, figure
from render.frame import Panel, Text
from render.layers import Dots, Layer, Lines, Regions, Shading
from render.markup import paragraph
from render.plane import Axis
from render.ramp import Ramp
from render.svg import Scene
from render.tree_panel import TreePanel

_MOST_FULL_LEAVES = 4  # a larger tree is drawn with small nodes
_MOST_LEAVES = 12  # shown before the rest is folded
_MOST_CUTS = 40  # whose regions a node can light
_SIDE, _LENGTH = 72, 400  # points of a backdrop, along each of two features or along one


@dataclass(frozen=True, eq=False)
class Backdrop:
    """The answers all over a plot that shows every feature. alone, together: (members, points)."""

    xs: Floats
    alone: np.ndarray
    together: np.ndarray
    classes: int
    ramp: Ramp | None

    def member(self, index: int) -> Layer:
        """Its regions, or the curve that it predicts."""
        return self._layer(self.alone[index], None)

    def vote(self, pool: Pool, index: int) -> Layer:
        """The same for the ensemble so far, fainter where its vote is closer."""
        return self._layer(self.together[index], lead(pool, self.alone, index + 1) if self.classes else None)

    def _layer(self, answers: np.ndarray, sureness: Floats | None) -> Layer:
        shape = (-1, len(self.xs))
        if self.ramp:
            return Shading(answers.reshape(shape), self.ramp)
        if not self.classes:
            return Lines(self.xs, answers, palette.colour(0), 2.5, key="prediction")
        return Regions(answers.reshape(shape), None if sureness is None else sureness.reshape(shape))


@dataclass(frozen=True, eq=False)
class PoolPlot:
    """Where a pool's rows are plotted: on numeric features or, without any, laid out like a page of text."""

    features: tuple[int, ...]
    backdrop: Backdrop | None
    is_lattice: bool

    def placed(self, data: Dataset) -> Dataset:
        if not self.is_lattice:
            return data
        down, across = np.divmod(np.arange(len(data)), math.ceil(math.sqrt(1.5 * len(data))))
        return replace(data, features=(Column(""), Column("")), X=np.column_stack([across, -down]) * 1.0)

    def notes(self, data: Dataset) -> list[str]:
        notes = plane_notes(self.placed(data), self.features)
        return ["No feature is a number, so the rows stand in order.", *notes] if self.is_lattice else notes

    def axes(self, data: Dataset) -> tuple[Axis, Axis]:
        return plane_axes(self.placed(data), self.features)

    def marks(
        self,
        data: Dataset,
        which: Bools,
        size: Floats | float,
        shape: str = "ring",
        colour: str = palette.BAD,
    ) -> Dots:
        """On some of the plotted rows. `size` may be (all rows,)."""
        placed, rows = self.placed(data), plotted_rows(data)
        rows = rows[which[rows]]
        x, y = placed.X[rows, self.features[0]], heights(placed, self.features)[rows]
        return Dots(x, y, colour, size[rows] if isinstance(size, np.ndarray) else size, shape)


@remembered
def pool_plot(setup: PoolSetup) -> PoolPlot:
    pool = fitted(setup).pool
    data = pool.data
    if not len(data.numeric):
        return PoolPlot((0, 1), None, is_lattice=True)
    features = _telling_features(data)
    spans = (extent(data.X[:, feature]) for feature in features)
    shows_all = len(features) == len(data.features) and pool.answers_any_row
    if not shows_all or any(math.isinf(high - low) for low, high in spans):
        return PoolPlot(features, None, is_lattice=False)
    if len(features) == 2:
        xs, _, cells = grid(data, features, _SIDE)
    else:
        xs = np.linspace(*extent(data.X[:, 0]), _LENGTH)
        cells = xs[:, None]
    alone, kind = pool.answers(cells), np.float64 if data.is_regression else np.int8
    together = running(pool, alone).astype(kind)
    backdrop = Backdrop(xs, alone.astype(kind), together, len(data.classes), ramp_of(data, features))
    return PoolPlot(features, backdrop, is_lattice=False)


def _telling_features(data: Dataset) -> tuple[int, ...]:
    """What a small tree tests first, among the features that do not heap the rows on one value."""
    commonest = np.array([np.unique(column, return_counts=True)[1].max() for column in data.X.T])
    scouting = replace(preset("cart", data.is_regression), max_depth=3)
    scout = grow_many(data, scouting, np.ones((1, len(data))), commonest[None] <= len(data) / 4)[0]
    return tuple(plot_axes(scout, data, None))


def member_view(screen: Screen, member: Member, place: int) -> Panel:
    """Its tree or, for another model, what there is to say of it."""
    if not isinstance(member, TreeMember):
        return Text(paragraph(f"{'; '.join([member.name, *member.notes])}. It has no tree to show."))
    scene = Scene(compact=len(member.tree.leaves) > _MOST_FULL_LEAVES, most_leaves=_MOST_LEAVES, member=place)
    return tree_view(screen, member.tree, scene)


def tree_links(
    drawing: Panel, data: Dataset, rows: Ints, nodes: Sequence[int] = ()
) -> tuple[dict[str, str], list[Layer]]:
    """What lets a drawn tree's nodes light these rows and their regions: a frame's `within`, and layers.

    There are regions if a plot can show every feature. `nodes` may be folded away, and are linked even so.
    """
    if not isinstance(drawing, TreePanel):
        return {}, []
    tree, regions = drawing.tree, _regions(drawing.tree, data)
    ends = lightest_first(tree, data.X[rows])
    numbers = data.row_numbers[rows][ends.row]
    within = drawn_nesting(drawing, [*nodes, *(box.node for box in regions)], numbers, ends.node)
    return within, [region_boxes(regions, [palette.ACCENT] * len(regions), 0)] if regions else []


def _regions(tree: Tree, data: Dataset) -> list[Box]:
    if not len(data.features) == len(data.numeric) <= 2:
        return []
    axes = range(len(data.features))
    return true_boxes(tree, axes, whole_box(data, axes), tree.nodes, _MOST_CUTS)[1]


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """A figure for the whole run, with each line's colour and errors: (members,)."""

    figure: Figure
    lines: tuple[tuple[str, Floats], ...]

    def up_to(self, index: int, alt: str, share: float = 1) -> Chart:
        """A line ends in a dot, so that even the first step shows."""
        colours, errors = zip(*self.lines, strict=True)
        ends = Dots([index + 1] * len(errors), [each[index] for each in errors], colours, key="ends")
        return Chart(self.figure, alt, [ends], upto=index + 1, share=share)


def error_curves(traces: Sequence[Trace], data: Dataset, noun: str) -> ErrorCurves:
    """From traces of one error for each member."""
    members = len(traces[0]["y"])
    top = max(float(np.nan_to_num(trace["y"]).max()) for trace in traces) or 0.1
    x = axis(noun, range=(0.5, members + 0.5), showgrid=False, **({"dtick": 1} if members < 10 else {}))
    title, ticks = ("squared error", {}) if data.is_regression else ("error", {"tickformat": ".0%"})
    y = axis(title, rangemode="tozero", **ticks, range=(-0.03 * top, 1.08 * top))
    whole = figure([trace | {"x": np.arange(1, members + 1)} for trace in traces], x, y, showlegend=True)
    return ErrorCurves(
        whole, tuple((trace["line"]["color"], trace["y"]) for trace in traces if "line" in trace)
    )
