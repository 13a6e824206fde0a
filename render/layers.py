"""What can be painted on a plane, or over a chart. Places are in the data's units; sizes are in pixels.

A layer with a `key` glides to the next step's layer of that key, if both have as many marks.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints
from render import palette
from render.parts import Json, Parts
from render.ramp import Ramp

PLACES = 10_000  # along an axis
SHADED = 0.6  # the opacity of a region that has a number's colour
_SHADES = 16
_FAINTEST, _USUAL, _STRONGEST = 0.1, 0.28, 0.42  # a region's opacity


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    is_log: bool = False  # then `low` and `high` are powers of ten, as in Plotly

    def places(self, values: ArrayLike) -> list[int | None]:
        """From 0 to `PLACES` along the axis, and None for a missing value."""
        numbers = np.atleast_1d(np.asarray(values, dtype=np.float64))
        with np.errstate(all="ignore"):
            numbers = np.log10(numbers) if self.is_log else numbers
            shares = (numbers / 2 - self.low / 2) / (self.high / 2 - self.low / 2)  # halves cannot overflow
        places = np.rint(PLACES * np.nan_to_num(np.clip(shares, -10, 10))).astype(np.intp).astype(object)
        places[np.isnan(shares)] = None
        return list(places.tolist())


@dataclass(frozen=True, eq=False, kw_only=True)
class Layer:
    key: str = ""

    def content(self, x: Scale, y: Scale, parts: Parts) -> Json:
        raise NotImplementedError

    def pack(self, x: Scale, y: Scale, parts: Parts) -> Json:
        return parts.add(self.content(x, y, parts) | {"key": self.key})


@dataclass(frozen=True, eq=False)
class Dots(Layer):
    """
    x, y: (dots,). size, opacity: one for all, or (dots,).
    classes: (dots,), which gives each its class's colour and marker. Otherwise `colour` and `shape` do.
    shape: one of `palette.symbol`'s, or an outline: "ring", "diamond-ring" or "x".
    rows: (dots,), their numbers in the table, which link them to other panels and let them be picked.
    """

    x: ArrayLike
    y: ArrayLike
    colour: str | Sequence[str] = palette.ACCENT
    size: ArrayLike = 11
    shape: str = "circle"
    opacity: ArrayLike = 1
    classes: Ints | None = None
    rows: Ints | None = None

    def content(self, x: Scale, y: Scale, parts: Parts) -> Json:
        if self.classes is None:
            colours, looks = np.unique(np.atleast_1d(self.colour), return_inverse=True)
            styles = [(str(colour), self.shape) for colour in colours]
        else:
            looks = self.classes
            styles = [(palette.colour(j), palette.symbol(j)) for j in range(looks.max(initial=0) + 1)]
        return {
            "kind": "dots",
            "x": parts.add(x.places(self.x)),
            "y": parts.add(y.places(self.y)),
            "size": parts.add(_rounded(self.size, 1)),
            "opacity": parts.add(_rounded(self.opacity, 2)),
            "styles": styles,
            "looks": parts.add(looks.tolist()),
            "rows": None if self.rows is None else parts.add(self.rows.tolist()),
        }


@dataclass(frozen=True, eq=False)
class Lines(Layer):
    """A line through x and y, broken at each NaN. With `arrows`, each piece ends in a head."""

    x: ArrayLike
    y: ArrayLike
    colour: str = palette.GREY
    width: float = 2
    dashed: bool = False
    opacity: float = 1
    arrows: bool = False

    def content(self, x: Scale, y: Scale, parts: Parts) -> Json:
        style = {name: getattr(self, name) for name in ("colour", "width", "dashed", "opacity", "arrows")}
        return {"kind": "lines", "x": parts.add(x.places(self.x)), "y": parts.add(y.places(self.y)), **style}


def strokes(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, **style: Any) -> Lines:
    """Separate straight lines. Each argument is one number or (strokes,); ±inf reaches the plot's edge."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(*map(np.atleast_1d, (x0, y0, x1, y1, np.nan)))
    return Lines(np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel(), **style)


def upright(x: float, colour: str = palette.ACCENT) -> Lines:
    """A cursor across the whole plot."""
    return strokes(x, -np.inf, x, np.inf, colour=colour, dashed=True, key="upright")


@dataclass(frozen=True, eq=False)
class Boxes(Layer):
    """Filled rectangles. All but `opacity` are (boxes,). `links` are as `data_link` in `markup.tag`."""

    x0: ArrayLike
    y0: ArrayLike
    x1: ArrayLike
    y1: ArrayLike
    colours: Sequence[str]
    opacity: float = 0.18
    links: Sequence[str] = ()

    def content(self, x: Scale, y: Scale, parts: Parts) -> Json:
        corners = {"x": x.places(self.x0), "y": y.places(self.y0)}
        corners |= {"x1": x.places(self.x1), "y1": y.places(self.y1)}
        style = {"colours": list(self.colours), "opacity": self.opacity, "links": list(self.links)}
        return {"kind": "boxes", **corners, **style}


@dataclass(frozen=True, eq=False)
class Regions(Layer):
    """The class predicted all over the plot. labels: (up, across), from edge to edge; −1 stays blank.

    sureness: like `labels`, from 0 for the faintest to 1.
    """

    labels: Ints
    sureness: Floats | None = None

    def content(self, x: Scale, y: Scale, parts: Parts) -> Json:
        opacity = _USUAL if self.sureness is None else _FAINTEST + (_STRONGEST - _FAINTEST) * self.sureness
        shades = np.rint(np.asarray(opacity) / _STRONGEST * (_SHADES - 1)).astype(np.intp)
        codes = np.where(self.labels < 0, 0, self.labels.astype(np.intp) * _SHADES + shades)

        def ink(code: int) -> list[int]:
            strength = round(255 * _STRONGEST * (code % _SHADES) / (_SHADES - 1))
            return [*palette.rgb(palette.colour(code // _SHADES)), strength]

        return _runs(codes, ink)


@dataclass(frozen=True, eq=False)
class Shading(Layer):
    """The number predicted all over the plot. values: (up, across), from edge to edge."""

    values: Floats
    ramp: Ramp

    def content(self, x: Scale, y: Scale, parts: Parts) -> Json:
        inks = [[*palette.rgb(ink), round(255 * SHADED)] for ink in self.ramp.inks]
        return _runs(self.ramp.levels(self.values), inks.__getitem__)


def _runs(codes: Ints, ink: Callable[[int], list[int]]) -> Json:
    """codes: (up, across), sent as runs from the top. `ink` gives a code's red, green, blue and opacity."""
    kinds, cells = np.unique(codes[::-1].ravel(), return_inverse=True)
    starts = np.flatnonzero(np.diff(cells, prepend=-1))
    runs = {"starts": starts.tolist(), "fills": cells[starts].tolist()}
    return {"kind": "regions", "shape": codes.shape, "inks": list(map(ink, kinds.tolist())), **runs}


@dataclass(frozen=True, eq=False)
class Label(Layer):
    """A few words just above a place. Without a `colour`, they have the page's.

    is_tag: they stand on the place itself, on a patch that keeps them readable over any shading.
    """

    x: float
    y: float
    text: str
    colour: str | None = None
    is_tag: bool = False

    def content(self, x: Scale, y: Scale, parts: Parts) -> Json:
        place = {"x": x.places(self.x), "y": y.places(self.y)}
        return {"kind": "label", **place, "text": self.text, "colour": self.colour, "isTag": self.is_tag}


@dataclass(frozen=True, eq=False)
class Handle(Layer):
    """Shows where the frame's `Dial` stands, and lets the plot be dragged to turn it.

    x, y: (the dial's positions,). With one of them it is a line across `span`, and with both a dot.
    levels: (2, the dial's positions). The heights of lines from an upright one to the two ends of `reach`.
    """

    x: ArrayLike | None = None
    y: ArrayLike | None = None
    span: tuple[float, float] = (-np.inf, np.inf)
    levels: Iterable[ArrayLike] = ()
    reach: tuple[float, float] = (-np.inf, np.inf)

    def content(self, x: Scale, y: Scale, parts: Parts) -> Json:
        across = None if self.x is None else parts.add(x.places(self.x))
        up = None if self.y is None else parts.add(y.places(self.y))
        span = [min(max(end or 0, 0), PLACES) for end in (x if self.x is None else y).places(self.span)]
        levels = {"levels": [parts.add(y.places(own)) for own in self.levels], "reach": x.places(self.reach)}
        return {"kind": "handle", "x": across, "y": up, "span": span, **levels}


def _rounded(values: ArrayLike, places: int) -> list[float]:
    return list(np.atleast_1d(np.asarray(values, dtype=np.float64)).round(places).tolist())
