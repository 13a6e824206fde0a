"""The pictures of /impurity. Their marks have keys, so they glide as the counts change."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.notation import decimal
from core.trees.criteria import CRITERIA, ENTROPY, ImpurityMeasure
from core.trees.inspection import Division, Group
from core.trees.sandbox import first_share, greatest_impurity, impurity_curve
from lessons.common.plane import extent
from lessons.impurity.dealing import LINKS
from render import palette
from render.frame import Panel, column
from render.layers import Boxes, Dots, Label, Layer, Lines, strokes, upright
from render.markup import bar, marks_legend
from render.plane import Axis, Plane
from render.tables import table

_SHARE = Axis("share of class A", -0.02, 1.02)
# A colour, whether the curve is dashed, its marker, and the two as a legend shows them.
_LOOKS = (
    (palette.ACCENT, False, "circle", "─●─"),
    (palette.GOOD, True, "square", "╌■╌"),
    (palette.GREY, False, "diamond", "─◆─"),
)


def curves(node: Group, measures: Sequence[ImpurityMeasure]) -> Panel:
    share, entries = first_share(node), []
    layers: list[Layer] = [upright(share, palette.GREY)]
    for measure, (colour, is_dashed, shape, mark) in zip(measures, _LOOKS, strict=True):
        value = node.impurity(measure)
        layers += [
            Lines(*impurity_curve(node.counts, measure), colour, 2.5, is_dashed, key=measure.name),
            Dots(share, value, colour, 13, shape, key=measure.name),
        ]
        entries.append((mark, colour, f"{measure.name} {decimal(value)}"))
    y = Axis("impurity", 0, 1.1 * greatest_impurity(len(node.counts), measures[0]))
    return column(
        marks_legend(entries), Plane(_SHARE, y, layers, "Each impurity against the share of class A.")
    )


def gain_picture(division: Division, measure: ImpurityMeasure) -> Panel:
    """For two classes, the gain is how far the curve rises over the line between the children."""
    node, after = division.node, division.remaining(measure)
    children = {side: child for side, child in zip(LINKS[1:], division.branches, strict=True) if child.weight}
    heights, before = [child.impurity(measure) for child in children.values()], node.impurity(measure)
    y = Axis(measure.name, 0, 1.12 * greatest_impurity(len(node.counts), measure))
    if len(node.counts) > 2:
        return _bars(
            {"parent": before, **dict(zip(children, heights, strict=True)), "average by size": after}, y
        )
    shares, share = [first_share(child) for child in children.values()], first_share(node)
    layers: list[Layer] = [
        Lines(*impurity_curve(node.counts, measure), key=measure.name),
        Lines(shares, heights, dashed=True, key="chord"),
        Lines([share, share], [after, before], palette.ACCENT, 6, key="gain"),
        Dots(shares, heights, palette.GREY, 13, key="children"),
        Dots(share, after, palette.GOOD, 13, "square", key="average"),
        Dots(share, before, size=13, key=measure.name),
        Label(share, before, "parent"),
    ]
    layers += [
        Label(across, up, side, key=side)
        for side, across, up in zip(children, shares, heights, strict=True)
        if abs(across - share) > 0.08  # nearer, it would be printed over the parent's
    ]
    entries = [
        ("●", palette.GREY, "children"),
        ("■", palette.GOOD, f"their average {decimal(after)}"),
        ("┃", palette.ACCENT, f"gain {decimal(division.gain(measure))}"),
    ]
    alt = f"The gain, as the height of the {measure.name} curve over the line between the children."
    return column(marks_legend(entries), Plane(_SHARE, y, layers, alt))


def _bars(values: Mapping[str, float], y: Axis) -> Plane:
    """The parent first, and the children's average last."""
    at, heights = np.arange(len(values)), list(values.values())
    colours = [palette.ACCENT, *[palette.GREY] * (len(values) - 2), palette.GOOD]
    layers: list[Layer] = [
        Boxes(at - 0.35, 0 * at, at + 0.35, heights, colours, 0.7, list(values), key="bars")
    ]
    layers += [Label(x, height, decimal(height), key=f"bar{x}") for x, height in enumerate(heights)]
    x = Axis(" ", -0.5, len(values) - 0.5, list(values))
    return Plane(x, y, layers, f"The {y.title} of the parent, of each child, and their average.")


def ratio_picture(division: Division) -> Panel:
    """The gain as a part of the split information."""
    gain, information = division.gain(ENTROPY), division.split_information
    ratio = division.score(CRITERIA["gain-ratio"])
    rows = [
        ["Gain", decimal(gain), bar(gain, palette.ACCENT)],
        ["÷ split information", decimal(information), bar(information)],
        ["= gain ratio", decimal(ratio), bar(ratio, palette.ACCENT)],
    ]
    return table(["Gain ratio", "", ""], rows, "lrb", [2], "The gain ratio")


def deviations(groups: Mapping[str, Group], pick: str | None = None) -> Panel:
    """Each row's distance from its own group's mean."""
    data = next(iter(groups.values())).data
    means, sides = np.zeros(len(data)), np.zeros(len(data), dtype=np.intp)
    levels: list[Layer] = []
    entries = []
    for j, (title, group) in enumerate(groups.items()):
        if group.weight:
            means[group.rows], sides[group.rows] = group.mean, j
            ends = [group.rows.min() + 0.7, group.rows.max() + 1.3]
            levels.append(Lines(ends, [group.mean] * 2, palette.colour(j), 3, key=f"mean{j}"))
            entries.append((palette.glyph(j), palette.colour(j), f"{title}: mean {decimal(group.mean)}"))
    rows = data.row_numbers
    layers = [
        strokes(rows, data.y, rows, means, dashed=True, key="distances"),
        *levels,
        Dots(rows, data.y, size=13, classes=sides, rows=rows, key="rows"),
    ]
    x = Axis("row", 0.4, len(data) + 0.6, ["", *map(str, rows.tolist())])
    alt = "Each row's distance from the mean of its node."
    return column(marks_legend(entries), Plane(x, Axis("y", *extent(data.y)), layers, alt, pick=pick))
