"""The chart panel: a Plotly figure, written as plain dictionaries, with layers over it.

Plotly takes longer to draw than a step may. So a figure holds what stays for the whole run, and what
changes from step to step is a layer, or `upto`. The player has Plotly's scatter and bar traces.
"""

import html
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from render import palette
from render.frame import Panel
from render.layers import Layer, Scale
from render.parts import Json, Parts

Trace = dict[str, Any]

# The three kinds of rows look the same in every chart, and differ by dash as well as colour.
_ROW_STYLES = {
    "training": (palette.GREY, "dot"),
    "validation": (palette.ACCENT, "solid"),
    "test": ("#009E73", "dash"),
}


@dataclass(frozen=True)
class Figure:
    """As JSON, so that a remembered figure costs nothing to send again."""

    json: str
    scales: tuple[Scale, ...]  # of those axes that have a range


@dataclass(frozen=True, eq=False)
class Chart(Panel):
    """`alt` says in a sentence what it shows. Curves are hidden to the right of `upto`.

    `layers` and `upto` need a range on both of the figure's axes.
    """

    figure: Figure
    alt: str
    layers: Sequence[Layer] = ()
    upto: float | None = None
    _: KW_ONLY
    share: float = 1

    def content(self, parts: Parts) -> Json:
        shown = {"kind": "chart", "figure": parts.add_text(self.figure.json), "alt": self.alt, "layers": []}
        if not self.layers and self.upto is None:
            return shown
        x, y = self.figure.scales
        upto = None if self.upto is None else x.places(self.upto)[0]
        return shown | {"layers": [layer.pack(x, y, parts) for layer in self.layers], "upto": upto}


def label(text: str) -> str:
    """Users' text for Plotly, which reads tags, %{...} in templates and $...$ as TeX."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def curve(x: Any, y: Any, name: str, colour: str, dash: str = "solid") -> Trace:
    style = {"color": colour, "dash": dash, "width": 2.5, "shape": "linear"}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": label(name), "line": style}


def rows_colour(rows: str) -> str:
    return _ROW_STYLES[rows][0]


def rows_curve(x: Any, y: Any, rows: str) -> Trace:
    """A curve measured on the "training", "validation" or "test" rows."""
    return curve(x, y, rows, *_ROW_STYLES[rows])


def axis(title: str = "", **more: Any) -> dict[str, Any]:
    return {
        "title": {"text": label(title), "standoff": 8},
        "zeroline": False,
        "automargin": True,
        "fixedrange": True,
        **more,
    }


def figure(traces: Sequence[Trace], x: Mapping[str, Any], y: Mapping[str, Any], **layout: Any) -> Figure:
    """`x` and `y` come from `axis`."""
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
    frame = {"xaxis": x, "yaxis": y, "legend": legend, "margin": {"l": 8, "r": 12, "t": 8, "b": 8}}
    text = json.dumps(_plain({"data": traces, "layout": frame | layout}), separators=(",", ":"))
    ranged = [each for each in (x, y) if "range" in each]
    return Figure(
        text, tuple(Scale(each["range"][0], each["range"][1], each.get("type") == "log") for each in ranged)
    )


def _plain(value: Any) -> Any:
    """Without NumPy's types. JSON has no NaN or infinity, and Plotly leaves a gap at a null."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
