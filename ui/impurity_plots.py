"""The pictures of /impurity."""

import numpy as np
from markupsafe import Markup

from core.explain.worked import decimal
from core.trees.criteria import ImpurityMeasure
from core.trees.inspection import Division, Group
from core.trees.sandbox import first_share, greatest_impurity, impurity_curve
from render import palette
from ui.charts import Figure, Trace, axis, figure, line, marker, upright
from ui.text import swatch

_LOOKS = ((palette.ACCENT, "solid"), ("#009E73", "dash"), (palette.GREY, "dot"))
_MOST_DOTS = 150


def dots(title: str, group: Group) -> Markup:
    """A node as a box with a marker for each row."""
    counts = group.counts.astype(int).tolist()
    if group.weight <= _MOST_DOTS:
        marks = Markup(" ").join(swatch(j) for j, rows in enumerate(counts) for _ in range(rows))
    else:
        marks = Markup(" ").join(swatch(j, str(rows)) for j, rows in enumerate(counts))
    return Markup('<div class="sw-dots"><b>{}</b> {}</div>').format(title, marks)


def curves(node: Group, measures: list[ImpurityMeasure]) -> Figure:
    share, traces = first_share(node), []
    for measure, (colour, dash) in zip(measures, _LOOKS, strict=True):
        value = node.impurity(measure)
        traces.append(line(*impurity_curve(node.counts, measure), measure.name, colour, dash))
        traces.append(
            marker(
                share,
                value,
                colour=colour,
                **_tag(decimal(value), "top right" if share < 0.85 else "top left"),
            )
        )
    top = 1.1 * greatest_impurity(len(node.counts), measures[0])
    return figure(
        traces, _share_axis(), axis("impurity", range=(0, top)), shapes=[upright(share, palette.GREY)]
    )


def _share_axis() -> dict[str, object]:
    return axis("share of class A", range=(-0.02, 1.02))


def _tag(text: str | list[str], position: str | list[str]) -> Trace:
    return {"mode": "markers+text", "text": text, "textposition": position, "textfont": {"size": 16}}


def gain_picture(division: Division, measure: ImpurityMeasure) -> Figure:
    """For two classes, the gain is how far the curve rises over the line between the children."""
    node, after = division.node, division.remaining(measure)
    children = {
        side: child for side, child in zip(("left", "right"), division.branches, strict=True) if child.weight
    }
    heights, before = [child.impurity(measure) for child in children.values()], node.impurity(measure)
    y = axis(measure.name, range=(0, 1.12 * greatest_impurity(len(node.counts), measure)))
    if len(node.counts) > 2:
        values = [before, *heights, after]
        colours = [palette.ACCENT, *[palette.GREY] * len(children), palette.GOOD]
        bars = {
            "type": "bar",
            "x": ["parent", *children, "average by size"],
            "y": values,
            "marker": {"color": colours},
        }
        return figure(
            [bars | {"text": [decimal(value) for value in values], "textposition": "outside"}], axis(), y
        )
    shares, share = [first_share(child) for child in children.values()], first_share(node)
    traces = [
        line(*impurity_curve(node.counts, measure), measure.name, palette.GREY),
        line(shares, heights, "between the children", palette.GREY, "dot"),
        line([share, share], [after, before], "gain", palette.ACCENT)
        | {"line": {"color": palette.ACCENT, "width": 6}},
        marker(shares, heights, colour=palette.GREY, **_tag(list(children), "bottom center")),
        marker(share, before, **_tag("parent", "top center")),
        marker(share, after, colour=palette.GOOD, **_tag("average", "bottom center")),
    ]
    return figure(traces, _share_axis(), y)


def deviations(groups: dict[str, Group]) -> Figure:
    """Each row's distance from its own group's mean."""
    traces: list[Trace] = []
    for j, (title, group) in enumerate(groups.items()):
        if not group.weight:
            continue
        x, y, colour = group.rows + 1, group.data.y[group.rows], palette.colour(j)
        gaps = np.full(len(x), np.nan)
        across, up = np.c_[x, x, gaps].ravel(), np.c_[y, np.full(len(x), group.mean), gaps].ravel()
        traces.append(line(across, up, "", colour, "dot", showlegend=False))
        traces.append(
            line(
                [x.min() - 0.3, x.max() + 0.3],
                [group.mean] * 2,
                f"{title}: mean {decimal(group.mean)}",
                colour,
            )
        )
        traces.append(marker(x, y, colour=colour, symbol=palette.symbol(j)))
    return figure(traces, axis("row", dtick=1, showgrid=False), axis("y"))
