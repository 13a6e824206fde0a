"""Charts of a growing ensemble: one member beside the ensemble so far, and the errors as members join."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from plotly.colors import hex_to_rgb

from core.arrays import Bools, Floats
from core.data.dataset import Column, Dataset
from core.ensembles.curves import lead, running
from core.ensembles.pool import Member, Pool, TreeMember
from core.trees.growth import grow_many
from core.trees.reading import plot_axes
from core.trees.settings import preset
from render import palette
from render.svg import Scene
from ui.cache import remembered
from ui.charts import Figure, Trace, axis, figure, label, line
from ui.plane import extent, grid, heights, plane_axes, plane_notes, plotted_rows, regions
from ui.pools import Pooling, fitted
from ui.screen import Screen
from ui.text import fine_print, legend, paragraph, show
from ui.tree_view import tree_view

_MOST_FULL_LEAVES = 4  # a larger tree is drawn with small nodes
_MOST_LEAVES = 12  # shown before the rest is folded
_LINE_HEIGHT, _LINE_LETTERS = 21, 100  # of the key under a plot
_FRAME = {
    "type": "rect",
    "xref": "paper",
    "yref": "paper",
    "y0": 0,
    "y1": 1,
    "line": {"color": palette.GREY, "width": 0.5},
}
_SHADES = 32
_FADE = ((0, 0.1), (_SHADES - 1, 0.42))  # a shade and its opacity
_SIDE, _LENGTH = 72, 400  # points of a backdrop, along each of two features or along one


@dataclass(frozen=True, eq=False)
class Backdrop:
    """The answers all over a plot that shows every feature. alone, together: (members, points)."""

    xs: Floats
    ys: Floats
    alone: np.ndarray
    together: np.ndarray


@dataclass(frozen=True, eq=False)
class Canvas:
    """Where a pool's rows are plotted: on numeric features or, without any, laid out like a page of text."""

    axes: tuple[int, ...]
    backdrop: Backdrop | None
    is_lattice: bool

    def placed(self, data: Dataset) -> Dataset:
        if not self.is_lattice:
            return data
        down, across = np.divmod(np.arange(len(data)), math.ceil(math.sqrt(1.5 * len(data))))
        return replace(data, features=(Column(""), Column("")), X=np.column_stack([across, -down]) * 1.0)

    def notes(self, data: Dataset) -> list[str]:
        notes = plane_notes(self.placed(data), self.axes)
        return ["No feature is a number, so the rows stand in order.", *notes] if self.is_lattice else notes

    def frame(self, data: Dataset) -> tuple[dict[str, Any], dict[str, Any]]:
        x, y = plane_axes(self.placed(data), self.axes)
        return x | {"visible": not self.is_lattice}, y | {"visible": not self.is_lattice}

    def shading(self, answers: np.ndarray, classes: int) -> Trace:
        """One row of the backdrop's `alone` or `together`: the classes' regions, or the predicted curve."""
        assert self.backdrop is not None
        xs, ys = self.backdrop.xs, self.backdrop.ys
        if not classes:
            return line(xs, answers, "prediction", palette.colour(0), shape="hvh", hoverinfo="skip")
        return regions(xs, ys, np.resize(answers, len(xs) * len(ys)), classes)

    def vote_shading(self, pool: Pool, index: int) -> Trace:
        """The ensemble's regions, fainter where its vote is closer."""
        assert self.backdrop is not None
        classes, won = len(pool.data.classes), self.backdrop.together[index]
        shading = self.shading(won, classes)
        if not classes:
            return shading
        # Each class has a band of the colour scale, in which it goes from faint to full.
        shades = won.astype(np.intp) * _SHADES + np.rint(
            (_SHADES - 1) * lead(pool, self.backdrop.alone, index + 1)
        )
        stops = [(j * _SHADES + at, palette.colour(j), alpha) for j in range(classes) for at, alpha in _FADE]
        top = classes * _SHADES - 1
        scale = [[at / top, f"rgba{(*hex_to_rgb(colour), alpha)}"] for at, colour, alpha in stops]
        z = np.resize(shades.astype(np.int16), shading["z"].shape)
        return shading | {"z": z, "colorscale": scale, "zmin": 0, "zmax": top, "opacity": 1}

    def rings(self, data: Dataset, which: Bools, size: Floats | float, symbol: str = "circle-open") -> Trace:
        """A mark on some of the plotted rows. `size` may be (all rows,)."""
        placed, rows = self.placed(data), plotted_rows(data)
        rows = rows[which[rows]]
        sizes = size[rows] if isinstance(size, np.ndarray) else size
        outline = {"width": 1.3, "color": palette.BAD}
        return {
            "type": "scatter", "mode": "markers", "hoverinfo": "skip",
            "x": placed.X[rows, self.axes[0]], "y": heights(placed, self.axes)[rows],
            "marker": {"symbol": symbol, "size": sizes, "color": palette.BAD, "line": outline, "opacity": 1},
        }  # fmt: skip


@remembered(32)
def canvas(pooling: Pooling) -> Canvas:
    pool = fitted(pooling).pool
    data = pool.data
    if not len(data.numeric):
        return Canvas((0, 1), None, is_lattice=True)
    axes = _telling_axes(data)
    spans = (extent(data.X[:, feature]) for feature in axes)
    if len(axes) < len(data.features) or any(math.isinf(high - low) for low, high in spans):
        return Canvas(axes, None, is_lattice=False)
    if len(axes) == 2:
        xs, ys, cells = grid(data, axes, _SIDE)
    else:
        xs, ys = np.linspace(*extent(data.X[:, 0]), _LENGTH), np.arange(len(data.classes), dtype=np.float64)
        cells = xs[:, None]
    alone, kind = pool.answers(cells), np.float64 if data.is_regression else np.int8
    return Canvas(axes, Backdrop(xs, ys, alone.astype(kind), running(pool, alone).astype(kind)), False)


def _telling_axes(data: Dataset) -> tuple[int, ...]:
    """What a small tree tests first, among the features that do not heap the rows on one value."""
    commonest = np.array([np.unique(column, return_counts=True)[1].max() for column in data.X.T])
    scouting = replace(preset("cart", data.is_regression), max_depth=3)
    scout = grow_many(data, scouting, np.ones((1, len(data))), commonest[None] <= len(data) / 4)[0]
    return tuple(plot_axes(scout, data, None))


def show_member(screen: Screen, member: Member, height: int) -> None:
    """Its tree or, for another model, what there is to say of it."""
    if isinstance(member, TreeMember):
        scene = Scene(compact=len(member.tree.leaves) > _MOST_FULL_LEAVES, most_leaves=_MOST_LEAVES)
        tree_view(screen, member.tree, scene, height)
    else:
        show(paragraph(f"{'; '.join([member.name, *member.notes])}. It has no tree to show."))


def show_key(classes: Sequence[str], notes: Sequence[str]) -> int:
    """The legend and the notes under a plot. Gives about the height that they take, in pixels."""
    note = " ".join(notes)
    show(legend(classes), fine_print([note]))
    legend_lines = min(math.ceil(sum(len(name) + 5 for name in classes) / _LINE_LETTERS), 2)
    return _LINE_HEIGHT * (legend_lines + math.ceil(len(note) / _LINE_LETTERS))


def side_by_side(
    titles: Sequence[str], panels: Sequence[list[Trace]], x: dict[str, Any], y: dict[str, Any]
) -> Figure:
    """Two plots on the same axes, as one chart."""
    spans = [(0, 0.485), (0.515, 1)]
    captions = [
        {
            "text": f"<b>{label(title)}</b>", "x": low, "y": 1, "xref": "paper", "yref": "paper",
            "xanchor": "left", "yanchor": "bottom", "showarrow": False, "font": {"size": 15},
        }
        for title, (low, _) in zip(titles, spans, strict=True)
    ]  # fmt: skip
    return figure(
        [*panels[0], *(trace | {"xaxis": "x2"} for trace in panels[1])],
        x | {"domain": spans[0], "ticks": ""},
        y | {"ticks": ""},
        xaxis2=x | {"domain": spans[1], "ticks": ""},
        annotations=captions,
        shapes=[{**_FRAME, "x0": low, "x1": high} for low, high in spans],
        showlegend=False,
        margin={"l": 8, "r": 4, "t": 26, "b": 8},
    )


def error_axis(data: Dataset, **more: Any) -> dict[str, Any]:
    if data.is_regression:
        return axis("squared error", rangemode="tozero", **more)
    return axis("error", rangemode="tozero", tickformat=".0%", **more)


def error_curves(traces: Sequence[Trace], data: Dataset, noun: str, index: int) -> Figure:
    """Traces of one error for each member, drawn as far as `index`. The axes suit the whole of them."""
    members = len(traces[0]["y"])
    top = max(float(np.nan_to_num(trace["y"]).max()) for trace in traces) or 0.1
    shown = [_so_far(trace, index) for trace in traces]
    x = axis(noun, range=(0.5, members + 0.5), showgrid=False, **({"dtick": 1} if members < 10 else {}))
    y = error_axis(data, range=(-0.03 * top, 1.08 * top))
    return figure(shown, x, y, showlegend=True)


def _so_far(trace: Trace, index: int) -> Trace:
    """A line ends in a dot, so that even the first step shows."""
    cut = trace | {"x": np.arange(1, index + 2), "y": trace["y"][: index + 1]}
    if "line" not in trace:
        return cut
    end = {"color": trace["line"]["color"], "size": [0] * index + [11], "opacity": 1, "line": {"width": 0}}
    return cut | {"mode": "lines+markers", "marker": end}
