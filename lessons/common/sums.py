"""A boosted model drawn as a sum: its terms side by side, and one row's terms piling up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.arrays import Floats, Ints
from core.data.dataset import Dataset
from core.data.splits import sample_rows
from core.explain.gradient import EARLIER_ROUNDS, gathered_terms, round_link
from lessons.common.maps import BOTH, is_plane
from lessons.common.plane import extent, grid, plane_axes, points, ramp_of
from lessons.kit.controls import control
from lessons.kit.fields import Coded, OneOf, Role
from lessons.kit.screen import Screen
from render import palette
from render.frame import Panel, Text, column, row
from render.layers import Boxes, Dots, Label, Layer, Lines, Regions, Shading, strokes
from render.markup import paragraph
from render.plane import Axis, Plane
from render.ramp import Ramp

SUMS_STYLE = Path(__file__).with_suffix(".css")
ROW: Coded[int | None] = Coded("row", "Row", None, Role.VIEW, per_table=True, read=int, write=str)
CLASS = OneOf("class", "Score of the class", "1", Role.VIEW, per_table=True, options={})

_MOST_ROWS = 300
_SIDE, _LENGTH = 48, 400  # points along each of two features, or along one
_ACROSS = 3  # pictures in each of a sum's two lines
_OPENING_TERMS = 4


def row_field(data: Dataset, default: int | None = None, noun: str = "training row") -> Coded[int | None]:
    """A row's index, written as its number in the table."""
    numbers = data.row_numbers.tolist()

    def read(text: str) -> int:
        if not text.isdecimal() or int(text) not in numbers:
            raise ValueError(f"type the number of a {noun}, such as {numbers[-1]}.")
        return int(numbers.index(int(text)))

    return replace(
        ROW,
        default=default,
        read=read,
        write=lambda index: "" if index is None else str(numbers[index]),
    )


def row_picker(screen: Screen, field: Coded[int | None], data: Dataset) -> Text:
    """A list of the rows that a `row_field` takes, with their targets. Of many, it has a sample."""
    followed = screen[field] or 0
    listed = np.union1d(sample_rows(len(data), _MOST_ROWS), [followed])
    options = {
        field.text(index): f"{data.row_numbers[index]}: {data.target.text(data.y[index])}"
        for index in listed[data.row_numbers[listed].argsort()].tolist()
    }
    shown = OneOf(field.name, field.label, field.text(followed), options=options)
    return replace(control(screen.without([field]), shown), actions={field.name: screen.setter(field)})


def pick_class(screen: Screen, data: Dataset) -> int:
    """Whose score to show. A number and two classes have just one."""
    if len(data.classes) <= 2:
        return 0
    options = {str(place): name for place, name in enumerate(data.classes, start=1)}
    return int(screen.control(replace(CLASS, options=options))) - 1


@dataclass(frozen=True, eq=False)
class Canvas:
    """Where a score is drawn: along the one feature, over a plane of two, or else row by row.

    points: (points, features). A score is given as its values there.
    x, across: the axis of a plot of heights, and each training row's place on it: (rows,).
    rows: those that are plotted.
    """

    data: Dataset
    points: Floats
    x: Axis
    across: Floats
    rows: Ints
    is_line: bool
    is_map: bool

    def trace(self, values: Floats, colour: str = palette.ACCENT, key: str = "", width: float = 3) -> Layer:
        """A score as heights. values: (points,)."""
        if self.is_line:
            return Lines(self.points[:, 0], values, colour, width, key=key)
        return Dots(self.across[self.rows], values, colour, width + 2, "square", key=key)

    def dots(self, heights: Floats, opacity: Floats | float = 0.9, key: str = "rows") -> Dots:
        """The plotted rows. heights: (rows,), and `opacity` may be too."""
        data, rows = self.data, self.rows
        return Dots(
            self.across[rows], heights[rows], palette.NUMBER, 11 if len(rows) <= 30 else 6,
            opacity=np.broadcast_to(opacity, len(data))[rows], rows=data.row_numbers[rows], key=key,
            classes=None if data.is_regression else data.labels[rows],
        )  # fmt: skip

    def regions(self, labels: Ints, sureness: Floats) -> Regions:
        return Regions(labels.reshape(_SIDE, _SIDE), sureness.reshape(_SIDE, _SIDE))

    def shading(self, values: Floats, ramp: Ramp) -> Shading:
        return Shading(values.reshape(_SIDE, _SIDE), ramp)

    def picture(
        self, values: Floats, title: str, link: str, reach: float, followed: int, score: int
    ) -> Plane:
        """A term with its `link`, or the total with none.

        Pictures of one `reach`, half their height, are to the same scale. On a map, a class's colour shows
        where the score speaks for it.
        """
        alt = f"{title}, over the features."
        lit = Boxes(-np.inf, -np.inf, np.inf, np.inf, [palette.ACCENT], 0, [link])
        if not self.is_map:
            middle = 0 if np.abs(values).max() <= reach else float(values.min() + values.max()) / 2
            reach = max(reach, 1e-9 * abs(middle))
            y = Axis(" ", middle - reach, middle + reach)
            zero = strokes(-np.inf, 0, np.inf, 0, width=1)
            cursor = strokes(
                self.across[followed], -np.inf, self.across[followed], np.inf, dashed=True, width=1
            )
            heights = self.trace(values, width=2.5) if self.is_line else self._row_by_row(values)
            pick = None if self.is_line else ROW.name
            return Plane(replace(self.x, title=""), y, [lit, zero, cursor, heights], alt, title, pick=pick)
        regions: Layer
        if ramp := ramp_of(self.data, BOTH):
            is_sum = link in ("", EARLIER_ROUNDS, round_link(0))
            regions = self.shading(values, ramp if is_sum else Ramp.around_zero("", reach))
        else:
            against, in_favour = (0, 1) if len(self.data.classes) == 2 else (-1, score)
            strength = np.minimum(np.abs(values) / reach, 1)
            regions = self.regions(np.where(values > 0, in_favour, against), strength)
        bare = (replace(axis, title="") for axis in plane_axes(self.data, BOTH))
        over = lit if link else points(self.data, BOTH, self.rows, 5)
        layers = [regions, over, follow_mark(*self.data.X[followed])]
        return Plane(next(bare), next(bare), layers, alt, title, pick=None if link else ROW.name)

    def _row_by_row(self, values: Floats) -> Dots:
        heights = np.zeros(len(self.data))
        heights[self.rows] = values
        return replace(self.dots(heights, key=""), size=9 if len(self.rows) <= 30 else 5)

    @property
    def note(self) -> str:
        """What the pictures of terms run over."""
        if self.is_map:
            colours = "A stronger colour is a larger score."
            if self.data.is_regression:
                colours = (
                    "A tree adds where it is orange, and takes away where it is blue. Sums rise to yellow."
                )
            return "Over {} and {}. {}".format(*self.data.feature_names, colours)
        return f"Across: {self.x.title}. All are to one scale, and the dashed line is the followed row."


def follow_mark(x: float, y: float) -> Dots:
    return Dots(x, y, palette.ACCENT, 22, "diamond-ring", key="followed")


def canvas_for(data: Dataset) -> Canvas:
    rows = sample_rows(len(data), _MOST_ROWS)
    spans = [extent(data.X[:, feature]) for feature in data.numeric[:2]]
    is_finite = all(math.isfinite(high - low) for low, high in spans)
    if len(data.features) == len(data.numeric) == 1 and is_finite:
        along, x = np.linspace(*spans[0], _LENGTH)[:, None], Axis(data.feature_names[0], *spans[0])
        return Canvas(data, along, x, data.X[:, 0], rows, is_line=True, is_map=False)
    places = data.y.argsort(kind="stable").argsort().astype(np.float64) + 1
    x = Axis(f"the rows, in order of {data.target.name}", *extent(places))
    is_map = is_plane(data) and is_finite
    cells = grid(data, BOTH, _SIDE)[2] if is_map else data.X[rows]
    return Canvas(data, cells, x, places, rows, is_line=False, is_map=is_map)


def terms_side_by_side(
    canvas: Canvas, totals: Floats, titles: dict[int, str], total: str, followed: int, score: int
) -> Panel:
    """totals: (terms + 1, points), the sum before any term and after each. `titles` names them by round.

    The newest terms stand alone, and the earlier ones as their sum.
    """
    terms, rounds, gathered = np.diff(totals, axis=0), list(titles), gathered_terms(len(titles))
    shown = [(totals[gathered], f"Up to round {rounds[gathered - 1]}", EARLIER_ROUNDS)] if gathered else []
    shown += [
        (terms[t], "+ " * bool(t) + titles[rounds[t]], round_link(rounds[t]))
        for t in range(gathered, len(terms))
    ]
    shown.append((totals[-1], f"= {total}", ""))
    reach = 0.55 * max(float(np.ptp(values)) for values, *_ in shown) or 1.0
    *parts, whole = (canvas.picture(*each, reach, followed, score) for each in shown)
    pictures = [*parts, *[Text(paragraph(""), share=1)] * (2 * _ACROSS - len(shown)), whole]
    return column(row(*pictures[:_ACROSS]), row(*pictures[_ACROSS:]), share=3)


def earlier_rounds(rounds: Sequence[int]) -> dict[str, str]:
    """A frame's `within`, for the sum of these rounds' terms."""
    return {round_link(number): EARLIER_ROUNDS for number in rounds[: gathered_terms(len(rounds))]}


def waterfall(data: Dataset, followed: int, totals: Floats, done: int, noun: str) -> Plane:
    """One row's sum, up to round `done`. totals: (rounds + 1,), at the start and after every round."""
    rounds, before, after = np.arange(1, done + 1), totals[:done], totals[1 : done + 1]
    down, up = map(palette.colour, (0, 1)) if len(data.classes) == 2 else (palette.GREY, palette.ACCENT)
    colours = [up if rises else down for rises in (after >= before).tolist()]
    links = list(map(round_link, rounds.tolist()))
    # With two classes the sign decides; otherwise the line is where the sum starts.
    level = 0 if len(data.classes) == 2 else totals[0]
    layers: list[Layer] = [
        Boxes(rounds - 0.5, -np.inf, rounds + 0.5, np.inf, [palette.ACCENT] * done, 0, links),
        strokes(-np.inf, level, np.inf, level, width=1, dashed=True),
        Boxes(rounds - 0.45, before, rounds + 0.45, after, colours, opacity=0.9),
        strokes(rounds - 0.45, after, rounds + 0.55, after, width=1),
        Dots(done, totals[done], size=9, key="total"),
    ]
    if data.is_regression:
        level = data.y[followed]
        truth = strokes(-np.inf, level, np.inf, level, colour=palette.GOOD, dashed=True)
        layers += [truth, Label(len(totals) / 2, level, "truth", palette.GOOD)]
    rounds_axis = Axis("round", 0.4, len(totals) - 0.4)
    if len(totals) <= 7:  # round ticks would fall between whole rounds
        rounds_axis = replace(rounds_axis, names=["", *map(str, range(1, len(totals)))])
    title, heights = f"Row {data.row_numbers[followed]}, {noun} by {noun}", extent(np.append(totals, level))
    return Plane(rounds_axis, Axis("sum", *heights), layers, f"{title}: a bar for each round.", title)


def opening_round(rounds: int) -> int:
    """A sum of one term would not look like a sum."""
    return min(rounds, _OPENING_TERMS) - 1
