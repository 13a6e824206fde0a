"""Rows as points on a plane of two features, and the regions that a model gives them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core import limits
from core.arrays import Floats, Ints
from core.data.dataset import Dataset
from core.data.splits import sample_rows
from render import palette
from ui.charts import Trace, axis, label


def plotted_rows(data: Dataset) -> Ints:
    return sample_rows(len(data), limits.PLOTTED_ROWS)


def plane_notes(data: Dataset, axes: Sequence[int]) -> list[str]:
    """What the plot leaves out."""
    notes = []
    if len(data.features) > len(axes):
        notes.append(f"A projection: {len(axes)} of {len(data.features)} features.")
    if len(data) > limits.PLOTTED_ROWS:
        notes.append(f"A sample of {limits.PLOTTED_ROWS:,} of the {len(data):,} rows.")
    return notes


def extent(values: Floats) -> tuple[float, float]:
    """The range of an axis, with a margin."""
    known = values[~np.isnan(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
    margin = 0.05 * high - 0.05 * low or max(abs(low) * 0.05, 0.5)
    return max(low - margin, -1.79e308), min(high + margin, 1.79e308)


def heights(data: Dataset, axes: Sequence[int]) -> Floats:
    """What goes up the side: the second feature or, with only one, the target."""
    return data.X[:, axes[1]] if len(axes) > 1 else data.y


def plane_axes(data: Dataset, axes: Sequence[int]) -> tuple[dict[str, Any], dict[str, Any]]:
    column = data.features[axes[1]] if len(axes) > 1 else data.target
    x = axis(data.features[axes[0]].name, range=extent(data.X[:, axes[0]]), showgrid=False)
    if column.categories is None:
        return x, axis(column.name, range=extent(heights(data, axes)), showgrid=False)
    names = [label(name) for name in column.categories]
    return x, axis(
        column.name,
        range=(-0.5, len(names) - 0.5),
        tickvals=list(range(len(names))),
        ticktext=names,
        showgrid=False,
    )


def points(
    data: Dataset,
    axes: Sequence[int],
    rows: Ints,
    size: Floats | float = 7,
    opacity: float = 0.9,
    **more: Any,
) -> list[Trace]:
    """A trace for each class. `size` may be (all rows,), and each point's `customdata` is its row's index."""
    groups = (
        [rows] if data.is_regression else [rows[data.labels[rows] == j] for j in range(len(data.classes))]
    )
    traces = []
    for j, own in enumerate(groups):
        style: dict[str, Any] = {
            "size": size[own] if isinstance(size, np.ndarray) else size,
            "opacity": opacity,
        }
        style |= {
            "color": palette.colour(j),
            "symbol": palette.symbol(j),
            "line": {"width": 0.6, "color": "#30343c"},
        }
        if data.is_regression:
            style |= (
                {"color": palette.NUMBER} if len(axes) == 1 else {"color": data.y[own], **number_scale(data)}
            )
        name = label(data.target.name if data.is_regression else data.classes[j])
        place = {"x": data.X[own, axes[0]], "y": heights(data, axes)[own], "customdata": own.tolist()}
        traces.append({"type": "scatter", "mode": "markers", "name": name, "marker": style, **place, **more})
    return traces


def number_scale(data: Dataset) -> dict[str, Any]:
    return {"colorscale": "Viridis", "cmin": float(data.y.min()), "cmax": float(data.y.max())}


def grid(data: Dataset, axes: Sequence[int], side: int = 60) -> tuple[Floats, Floats, Floats]:
    """Points that cover the plane of a data set with exactly these two features: xs, ys and (side², 2)."""
    xs, ys = (np.linspace(*extent(data.X[:, feature]), side) for feature in axes)
    cells = np.zeros((side * side, len(data.features)))
    cells[:, axes[0]], cells[:, axes[1]] = np.tile(xs, side), np.repeat(ys, side)
    return xs, ys, cells


def regions(xs: Floats, ys: Floats, labels: Ints, classes: int) -> Trace:
    """The class predicted at each point of a `grid`, as a backdrop. A label of −1 stays blank."""
    colours = ["rgba(0,0,0,0)", *map(palette.colour, range(classes))]
    scale = [[(j + edge) / len(colours), colour] for j, colour in enumerate(colours) for edge in (0, 1)]
    return {
        "type": "heatmap", "x": xs, "y": ys, "z": labels.reshape(len(ys), len(xs)).astype(np.int8),
        "colorscale": scale,
        "zmin": -1.5, "zmax": classes - 0.5, "opacity": 0.28, "showscale": False, "hoverinfo": "skip",
    }  # fmt: skip
