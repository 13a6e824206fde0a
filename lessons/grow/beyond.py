"""A tree on one feature beside a straight line, past the ends of the data."""

from dataclasses import replace

import numpy as np

from core.data.dataset import Dataset
from core.errors import InputError
from core.explain.gradient import signed
from core.notation import Worked, as_printed, decimal, formula, fraction, printed_terms, worked
from core.trees.extrapolation import StraightLine, widened
from core.trees.reading import Box, follow
from lessons.common.growing import TreeSetup, grown
from lessons.common.guesses import which_way
from lessons.common.plane import extent, plotted_rows, points
from lessons.common.tree_plots import plot_nesting, tree_layers
from lessons.common.tree_view import tree_view
from lessons.kit.controls import control
from lessons.kit.fields import Coded, OneOf, Role, finite
from lessons.kit.lesson import Run, View
from lessons.kit.screen import Screen
from lessons.kit.source import load
from render import palette
from render.frame import Frame, Question, Working, column, line, row
from render.layers import Boxes, Dots, Label, Layer, Lines, upright
from render.markup import fine_print, invitation
from render.plane import Axis, Plane, place_of
from render.svg import Scene

ALONG = OneOf("along", "The one feature", "", per_table=True, options={})
AT = Coded("at", "Predict at", 0.0, Role.POSITION, read=finite, write=lambda x: f"{x:.12g}")
_LARGEST = 1e100  # whose squares still add up
_FULL_LEAVES = 8


def pick_along(screen: Screen, setup: TreeSetup) -> Run:
    data = load(setup.source)
    names = {str(feature + 1): data.feature_names[feature] for feature in data.numeric.tolist()}
    field = replace(ALONG, default=next(iter(names)), options=names)
    along = names[screen.control(field) if len(names) > 1 else field.default]
    return BEYOND.on(replace(setup, source=replace(setup.source, features=(along,)), moves=()))


def frame(setup: TreeSetup, step: int, screen: Screen) -> Frame:
    tree, train = grown(setup), setup.rows.train
    known = train.take(np.flatnonzero(~np.isnan(train.X[:, 0])))
    if not len(known) > 0 or max(np.abs(known.X).max(), np.abs(known.y).max()) > _LARGEST:
        raise InputError("A straight line cannot be fitted here: the values are missing, or too large.")
    values, name = known.X[:, 0], known.feature_names[0]
    straight, (low, high) = StraightLine.through(values, known.y), widened(values)
    field = replace(AT, default=_short(0.2 * values.max() + 0.8 * high, high - low), label=f"At {name} =")
    at = float(np.clip(screen[field], -_LARGEST, _LARGEST))
    journey, edge = follow(tree, np.array([at])), float(np.clip(at, values.min(), values.max()))
    flat, sloped, leaf = float(journey.output[0]), straight.at(at), int(journey.ends.node[0])

    place, x = f"{name} = {decimal(at)}", Axis(name, min(low, at), max(high, at))
    y = Axis(known.target.name, *extent(np.append(known.y, [straight.at(x.low), straight.at(x.high)])))
    rows = _rows(known, x)
    layers = [
        *tree_layers(tree, [0], Box(0, (x.low,), (x.high,)), dots=rows),
        Lines([x.low, x.high], [straight.at(x.low), straight.at(x.high)], palette.GOOD, 2.5, dashed=True),
        Dots([at, at], [flat, sloped], [palette.colour(0), palette.GOOD], 13, key="answers"),
        Label(at, flat, f"tree: {decimal(flat)}"),
        *([] if at == edge else [Label(at, sloped, f"line: {decimal(sloped)}")]),
    ]

    def move(clicked: str) -> None:
        screen[field] = _short(place_of(clicked, x, y)[0], high - low)

    alt = "The rows, the tree's steps and a straight line, with the ground past the data on both sides."
    plane = Plane(x, y, layers, alt, place="move", actions={"move": move})
    scene = Scene(leaf, trail=journey.trail.tolist(), compact=len(tree.leaves) > _FULL_LEAVES)
    drawing = tree_view(screen, tree, scene)
    key = "The steps are the tree, and the dashed line is least squares. " + invitation(
        "Click to move the point."
    )
    beside = column(drawing, line(control(screen, field)), Working(_working(straight, at)), share=2)

    def question() -> Question:
        text = (
            f"How will the tree's answer at {place} compare with that at {decimal(edge)}, where the data end?"
        )
        asked = replace(plane, layers=[*rows, upright(at, palette.GREY)], place=None, actions={})
        return which_way(
            text, column(asked), as_printed(follow(tree, np.array([edge])).output[0]), as_printed(flat)
        )

    sentence = f"Within the data, at {place}, the tree says {decimal(flat)} and the line {decimal(sloped)}."
    if at != edge:
        sentence = (
            f"Past the data, at {place}, the line says {decimal(sloped)}. The tree has only "
            f"its outermost leaf, and says {decimal(flat)} however far you go: trees do not extrapolate."
        )
    return Frame(
        sentence,
        row(column(plane, fine_print([key]), share=3), beside),
        within=plot_nesting(drawing, plane, tree, known),
        question=None if at == edge else question,
    )


def _short(value: float, span: float) -> float:
    """To about a hundredth of the span."""
    return round(float(value), 2 - int(np.floor(np.log10(span))))


def _rows(known: Dataset, x: Axis) -> list[Layer]:
    """Between the grey ground that has none."""
    first, last = known.X.min(), known.X.max()
    return [
        Boxes([x.low, last], -np.inf, [first, x.high], np.inf, [palette.GREY] * 2, 0.14),
        *(Label(middle, -np.inf, "no data") for middle in ((x.low + first) / 2, (last + x.high) / 2)),
        points(known, [0], plotted_rows(known)),
    ]


def _working(straight: StraightLine, at: float) -> list[Worked]:
    y, slope, x, mean = printed_terms(
        lambda y, slope, x, mean: y + slope * (x - mean),
        (straight.y_mean, straight.slope, at, straight.x_mean),
    )
    numbers = formula("{} + {} × ({} − {})", y, signed(slope), x, signed(mean))
    height = worked("line", "ȳ + b (x − x̄)", numbers, value=straight.at(at))
    if not straight.squares:
        return [height]
    sums = printed_terms(lambda top, bottom: top / bottom, (straight.products, straight.squares))
    places = 3 if not 0 < abs(straight.slope) < 0.1 else min(2 - int(np.log10(abs(straight.slope)) // 1), 12)
    symbols = fraction(formula("Σ (x − x̄)(y − ȳ)"), formula("Σ (x − x̄)²"))
    return [worked("b", symbols, fraction(sums[0], sums[1]), value=straight.slope, places=places), height]


BEYOND = View(frame)
