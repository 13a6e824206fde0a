"""Plotly charts as plain dictionaries, which cost a fraction of what figure objects do."""

import html
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import streamlit as st
from plotly.graph_objects import Figure

from render import palette

Trace = dict[str, Any]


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
        "title": {"text": label(title), "standoff": 10, "font": {"size": 14}},
        "tickfont": {"size": 13},
        "zeroline": False,
        "automargin": True,
        "fixedrange": True,
        **more,
    }


def figure(traces: Sequence[Trace], x: Mapping[str, Any], y: Mapping[str, Any], **layout: Any) -> Figure:
    """`x` and `y` come from `axis`."""
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 14}}
    frame = {
        "xaxis": x,
        "yaxis": y,
        "legend": legend,
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
        "template": {},
    }
    return Figure({"data": list(traces), "layout": frame | layout}, _validate=False)


def chart(drawn: Figure, alt: str, height: int, key: str, **options: Any) -> Any:
    """Show a figure at a fixed height. `alt` says in a sentence what it shows. Keep to two a step."""
    return st.plotly_chart(
        drawn, height=height, key=key, alt=alt, config={"displayModeBar": False}, **options
    )
