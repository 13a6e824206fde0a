"""A tree's cuts over its rows, and the score of every threshold."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core import limits
from core.data.dataset import Dataset
from core.data.splits import sample_rows
from core.trees.inspection import Curve, Division, Group
from core.trees.reading import Box, box_of, true_boxes
from core.trees.tree import Tree
from render import palette
from ui.charts import Figure, Trace, axis, figure, line, marker, upright
from ui.plane import extent, plane_axes, plotted_rows, points

_MOST_BOXES = 1_000


def cut_plane(
    tree: Tree,
    data: Dataset,
    axes: Sequence[int],
    grown: int,
    node: int | None,
    rows: Group | None,
    division: Division | None,
) -> Figure:
    """The plot with `grown` nodes decided. The node's rows stand out, and `division` is drawn across them."""
    edges = [extent(data.X[:, feature]) for feature in axes]
    whole = Box(0, tuple(low for low, _ in edges), tuple(high for _, high in edges))
    up = extent(data.y) if data.is_regression else (-0.5, len(data.classes) - 0.5)
    cuts, regions = (boxes[:_MOST_BOXES] for boxes in true_boxes(tree, axes, whole, grown))
    shown = plotted_rows(data)
    inside = np.isin(shown, rows.rows) if rows else np.ones(len(shown), dtype=bool)
    walls = [
        _wall(box, list(axes).index(tree.feature[box.node]), tree.threshold[box.node], up) for box in cuts
    ]
    traces = [] if data.is_regression else _shading(tree, regions, up)
    traces += [_strokes(walls, palette.GREY, 1)] * (not data.is_regression)
    traces += (
        points(data, axes, shown[~inside], 5, 0.2, showlegend=False, hoverinfo="skip")
        if not inside.all()
        else []
    )
    traces += points(data, axes, shown[inside], 10 if len(shown) < 40 else 7, showlegend=False)
    if data.is_regression:
        steps = [([box.low[0], box.high[0]], [tree.output[box.node, 0]] * 2) for box in regions]
        traces.append(_strokes(steps, palette.colour(0), 3))
    if (
        node is not None
        and division
        and division.split.feature in axes
        and division.split.threshold is not None
    ):
        box, threshold = box_of(tree, node, axes, whole), division.split.threshold
        strokes = [_wall(box, list(axes).index(division.split.feature), threshold, up)]
        if data.is_regression:
            spans = ([box.low[0], threshold], [threshold, box.high[0]])
            strokes += [
                (span, [side.mean] * 2)
                for span, side in zip(spans, division.branches, strict=True)
                if side.weight
            ]
        traces.append(_strokes(strokes, palette.ACCENT, 3))
    return figure(traces, *plane_axes(data, axes))


_Stroke = tuple[Sequence[float], Sequence[float]]


def _spans(box: Box, up: tuple[float, float]) -> list[tuple[float, float]]:
    """A box's reach across and up. With one feature plotted, it is as tall as the plot."""
    return [*zip(box.low, box.high, strict=True), up][:2]


def _wall(box: Box, along: int, threshold: float, up: tuple[float, float]) -> _Stroke:
    across, rising = _spans(box, up)
    return ((threshold, threshold), rising) if along == 0 else (across, (threshold, threshold))


def _pen(strokes: Sequence[_Stroke]) -> dict[str, Any]:
    """Many strokes as one trace, with gaps between."""
    x = [value for xs, _ in strokes for value in (*map(float, xs), None)]
    y = [value for _, ys in strokes for value in (*map(float, ys), None)]
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "hoverinfo": "skip", "showlegend": False}


def _strokes(strokes: Sequence[_Stroke], colour: str, width: float) -> Trace:
    return _pen(strokes) | {"line": {"color": colour, "width": width}}


def _shading(tree: Tree, regions: Sequence[Box], up: tuple[float, float]) -> list[Trace]:
    outlines: dict[int, list[_Stroke]] = {}
    for box in regions:
        (x0, x1), (y0, y1) = _spans(box, up)
        outlines.setdefault(int(tree.label[box.node]), []).append(
            ((x0, x1, x1, x0, x0), (y0, y0, y1, y1, y0))
        )
    return [
        _pen(own) | {"fill": "toself", "fillcolor": palette.colour(j), "opacity": 0.18, "line": {"width": 0}}
        for j, own in outlines.items()
    ]


def threshold_curve(curve: Curve, feature: str, score_name: str, threshold: float, gain: float) -> Figure:
    kept = np.union1d(sample_rows(len(curve.gains), limits.PLOTTED_ROWS), curve.best[:1])
    traces = [
        line(curve.thresholds[kept], curve.gains[kept], score_name, palette.GREY),
        marker(threshold, gain),
    ]
    y = axis(score_name, rangemode="tozero")
    return figure(traces, axis(f"threshold on {feature}"), y, showlegend=False, shapes=[upright(threshold)])
