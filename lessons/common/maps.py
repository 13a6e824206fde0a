"""Small pictures for tables: a model's regions, and its mistakes. Dozens cost less than one chart."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from core.arrays import Bools, Floats, Ints
from core.data.dataset import Dataset
from render import palette
from render.markup import tag

BOTH = (0, 1)  # the axes of a data set that `is_plane`
_COUNTABLE = 100  # cells in a strip that still have gaps between them


def is_plane(data: Dataset) -> bool:
    """Whether its regions can be drawn truly."""
    return len(data.features) == len(data.numeric) == 2


def region_map(labels: Ints, side: int, label: str, marks: Sequence[Markup] = ()) -> Markup:
    """labels: (side²,), on a `plane.grid`. A negative one stays blank."""
    cells = labels.reshape(side, side)[::-1]
    areas = [_area(cells == j, palette.colour(j), 0.5) for j in np.unique(cells[cells >= 0])]
    return _picture(side, side, label, "sw-map", *areas, *marks)


def crosses(xs: Floats, ys: Floats, points: Floats) -> Markup:
    """Marks for a `region_map` on the grid of xs and ys. points: (points, 2)."""
    across, up = (np.interp(points[:, f], ticks, np.arange(len(ticks))) for f, ticks in enumerate((xs, ys)))
    known = ~np.isnan(across + up)
    places = zip(across[known] - 0.5, len(ys) - 1.5 - up[known], strict=True)
    return tag("path", d="".join(f"M{x:.1f} {y:.1f}l2 2m0-2l-2 2" for x, y in places), kind="crosses")


def strip(wrong: Bools, label: str) -> Markup:
    """wrong: (rows,). A filled cell for each mistake."""
    gaps = tag("path", d=f"M0 .5H{len(wrong) * (len(wrong) <= _COUNTABLE)}", kind="gaps")
    return _picture(max(len(wrong), 1), 1, label, "sw-strip", _area(wrong[None], palette.BAD, 1), gaps)


def _area(filled: Bools, colour: str, opacity: float) -> Markup:
    """filled: (lines, cells). One rectangle for each run of cells."""
    lines, edges = np.nonzero(np.diff(filled, axis=1, prepend=False, append=False))
    runs = zip(lines[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True)
    outline = "".join(f"M{start} {y}H{end}v1H{start}" for y, start, end in runs)
    return tag("path", d=outline, fill=colour, opacity=opacity, shape_rendering="crispEdges")


def _picture(width: int, height: int, label: str, kind: str, *parts: Markup) -> Markup:
    box = f"0 0 {width} {height}"
    return tag(
        "svg", *parts, kind=kind, viewBox=box, preserveAspectRatio="none", role="img", aria_label=label
    )
