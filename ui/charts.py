"""Plotly charts, written as plain dictionaries and drawn by `ui/web/chart.js`."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, NewType

import numpy as np
import streamlit as st
from plotly.io.json import to_json_plotly

from render import palette
from ui.component import mount

Trace = dict[str, Any]
Figure = NewType("Figure", str)  # as JSON, so that a remembered figure costs nothing to send again


class Click(NamedTuple):
    """A clicked marker, whose `customdata` is `row`; or with `hovermode=False`, any place in the plot."""

    x: float
    y: float
    row: int | None


def label(text: str) -> str:
    """Users' text for Plotly, which reads tags, %{...} in templates and $...$ as TeX."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def line(x: Any, y: Any, name: str, colour: str, dash: str = "solid", **more: Any) -> Trace:
    style = {"color": colour, "dash": dash, "width": 2.5, "shape": more.pop("shape", "linear")}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": label(name), "line": style, **more}


def marker(
    x: Any, y: Any, name: str = "", colour: str | list[str] = palette.ACCENT, size: int = 13, **more: Any
) -> Trace:
    """Points that stand out, such as where the step is on a curve."""
    style = {
        "color": colour,
        "size": size,
        "symbol": more.pop("symbol", "circle"),
        "line": {"color": "white", "width": 1.5},
    }
    points = {"x": np.atleast_1d(x), "y": np.atleast_1d(y), "marker": style, "cliponaxis": False}
    return {
        "type": "scatter",
        "mode": "markers",
        "name": label(name),
        "showlegend": bool(name),
        **points,
        **more,
    }


def upright(x: float, colour: str = palette.ACCENT, dash: str = "dot") -> dict[str, Any]:
    """A vertical line across the plot, for a layout's `shapes`."""
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": {"color": colour, "dash": dash, "width": 2},
    }


# The three kinds of rows look the same in every chart, and differ by dash as well as colour.
_ROW_STYLES = {
    "training": (palette.GREY, "dot"),
    "validation": (palette.ACCENT, "solid"),
    "test": ("#009E73", "dash"),
}


def rows_colour(rows: str) -> str:
    return _ROW_STYLES[rows][0]


def rows_line(x: Any, y: Any, rows: str, **more: Any) -> Trace:
    """A curve measured on the "training", "validation" or "test" rows."""
    return line(x, y, rows, *_ROW_STYLES[rows], **more)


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
    return Figure(to_json_plotly({"data": list(traces), "layout": frame | layout}, engine="json"))


def chart(
    drawn: Figure, alt: str, height: int, key: str, on_click: Callable[[Click], None] | None = None
) -> None:
    """Show a figure at a fixed height. `alt` says in a sentence what it shows. Keep to two a step."""

    def take_click() -> None:
        match st.session_state[key].get("click"):
            case {"x": int(x) | float(x), "y": int(y) | float(y), **rest} if on_click:
                row = rest.get("customdata")
                on_click(Click(float(x), float(y), row if isinstance(row, int) else None))

    data = {"figure": drawn, "alt": alt, "height": height, "isClickable": bool(on_click)}
    mount("chart", key=key, data=data, height=height, on_click_change=take_click)
