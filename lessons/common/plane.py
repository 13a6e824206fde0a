"""Rows as points on a plane of two features, and the regions that a model gives them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import limits
from core.arrays import Floats, Ints
from core.data.dataset import Dataset
from core.data.splits import sample_rows
from render import palette
from render.layers import Dots
from render.plane import Axis
from render.ramp import Ramp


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


def plane_axes(data: Dataset, axes: Sequence[int]) -> tuple[Axis, Axis]:
    column = data.features[axes[1]] if len(axes) > 1 else data.target
    x = Axis(data.features[axes[0]].name, *extent(data.X[:, axes[0]]))
    if column.categories is None:
        return x, Axis(column.name, *extent(heights(data, axes)))
    return x, Axis(column.name, -0.5, len(column.categories) - 0.5, column.categories)


def points(
    data: Dataset, axes: Sequence[int], rows: Ints, size: Floats | float = 7, opacity: Floats | float = 0.9
) -> Dots:
    """These rows, by class or by their number's colour. `size` and `opacity` may be (all rows,)."""
    own = [each[rows] if isinstance(each, np.ndarray) else each for each in (size, opacity)]
    x, y = data.X[rows, axes[0]], heights(data, axes)[rows]
    dots = Dots(x, y, palette.NUMBER, own[0], opacity=own[1], rows=data.row_numbers[rows], key="rows")
    if not data.is_regression:
        return replace(dots, classes=data.labels[rows])
    ramp = ramp_of(data, axes)
    return replace(dots, colour=ramp.colours(data.y[rows])) if ramp else dots


def ramp_of(data: Dataset, axes: Sequence[int]) -> Ramp | None:
    """The colours of a numeric target, where both axes are features."""
    return Ramp.over(data.target.name, data.y) if data.is_regression and len(axes) > 1 else None


def grid(data: Dataset, axes: Sequence[int], side: int) -> tuple[Floats, Floats, Floats]:
    """Points that cover the plane of a data set with exactly these two features: xs, ys and (side², 2)."""
    xs, ys = (np.linspace(*extent(data.X[:, feature]), side) for feature in axes)
    cells = np.zeros((side * side, len(data.features)))
    cells[:, axes[0]], cells[:, axes[1]] = np.tile(xs, side), np.repeat(ys, side)
    return xs, ys, cells
