"""Each rule's regions, a rule a step, with the profile of any point."""

from dataclasses import dataclass, replace

import numpy as np
import streamlit as st
from markupsafe import Markup

from core.arrays import Floats, Ints
from core.ensembles.combiners import RULES, combine_all
from core.ensembles.profiles import Profile
from core.ensembles.rule_results import discord, profile_at
from core.errors import InputError
from core.explain.rule_results import region_sentence
from core.explain.worked import decimal, listing
from core.trees.growth import grow
from core.trees.reading import plot_axes
from core.trees.settings import preset
from render import palette
from ui.board import board, button, tag
from ui.cache import remembered
from ui.charts import Click, Figure, chart, figure, marker
from ui.combine.combining import Combining
from ui.combine.pool import edit_button, rows_kind
from ui.combine.tables import members_table, rules_table
from ui.combine.typed import write_numbers
from ui.fields import Coded, Role, finite
from ui.lesson import say
from ui.maps import BOTH, is_plane, region_map
from ui.plane import grid, plane_axes, plotted_rows, points, regions
from ui.pools import Pooling, fitted
from ui.screen import Screen
from ui.source import load
from ui.stepper import step_field, stepper
from ui.text import heading, legend, show

_SIDE = 45  # points along each side of the plane
_THUMBNAILS = 86  # pixels


def _read_point(text: str) -> tuple[float, ...]:
    x, y = map(finite, text.split(","))
    return x, y


POINT: Coded[tuple[float, ...]] = Coded(
    "point", "Point", (), Role.WORK, read=_read_point, write=write_numbers
)


@dataclass(frozen=True, eq=False)
class _Plane:
    """cells: (points, 2); labels: (rules, points); divided: (points,), the pairs of rules that differ."""

    xs: Floats
    ys: Floats
    cells: Floats
    labels: Ints
    divided: Ints
    maps: tuple[Markup, ...]

    def rounded(self, *point: float) -> tuple[float, ...]:
        """To as many digits as a pixel can tell apart."""
        digits = (int(3 - np.log10(np.ptp(ticks))) for ticks in (self.xs, self.ys))
        return tuple(map(round, point, digits))

    @property
    def opening_point(self) -> tuple[float, ...]:
        """Where the rules are the most divided, and among such points the nearest to the middle."""
        off_centre = np.hypot(*(np.indices((_SIDE, _SIDE)) - _SIDE // 2)).ravel()
        return tuple(self.cells[np.lexsort([off_centre, -self.divided])[0]].tolist())


def show_regions(screen: Screen, asked: Combining) -> None:
    combining = replace(asked, pooling=_on_two_features(asked.pooling))
    trial, plane = fitted(combining.pooling), _plane(combining)
    step = stepper(screen, len(RULES), "Rule")
    key, names = list(RULES)[step], trial.test.feature_names
    say(screen, region_sentence(key, plane.labels))
    point = screen[POINT] or plane.opening_point
    profile = _profile(combining, point)

    def go_to(pick: str | None, _: object) -> None:
        if pick in RULES:
            screen[step_field(len(RULES))] = list(RULES).index(pick)

    def open_point(click: Click) -> None:
        screen[POINT] = plane.rounded(click.x, click.y)

    left, right = st.columns([11, 9], gap="medium")
    with left:
        note = f"× The rules disagree. Click any point. The {rows_kind(combining.pooling)} rows are drawn."
        if combining != asked:
            note = f"× The rules disagree. To be drawn, this pool sees only {listing(names)}."
        show(legend(trial.test.classes, note))
        alt = f"The regions of {RULES[key].title} by {listing(names)}, with crosses where the rules disagree."
        height = screen.height - _THUMBNAILS - 54
        chart(_figure(combining, step, point), alt, height, "regions", open_point)
        board("maps", _thumbnails(plane, key), go_to)
    with right, st.container(height=screen.height, border=False):
        with st.container(horizontal=True, vertical_alignment="center"):
            show(heading("At " + ", ".join(f"{n} = {decimal(x)}" for n, x in zip(names, point, strict=True))))
            edit_button(screen, profile)
        rules = rules_table(profile, combine_all(profile.outputs), key, 300, kind="dense")
        members = members_table(profile, RULES[key], screen.height - 362, kind="dense")
        board("rules", tag("div", rules, members, kind="sw-stack"), go_to)


@remembered(32)
def _on_two_features(pooling: Pooling) -> Pooling:
    """The same kind of pool on the two numeric features that a tree finds the most useful."""
    if is_plane(load(pooling.source)):
        return pooling
    train = pooling.rows.train
    if len(train.numeric) < 2:
        raise InputError(
            f"Regions need two numeric features, and {train.name} has {len(train.numeric)} here."
        )
    tree = grow(train, replace(preset("cart", False), max_depth=3))
    names = tuple(train.feature_names[f] for f in plot_axes(tree, train, None))
    drawn = pooling.settings.features
    settings = replace(pooling.settings, features=drawn and 1)
    return replace(pooling, source=replace(pooling.source, features=names), settings=settings)


@remembered(16)
def _plane(combining: Combining) -> _Plane:
    trial = fitted(combining.pooling)
    xs, ys, cells = grid(load(combining.pooling.source), BOTH, _SIDE)
    labels = np.array(list(combining.combination.decide(trial, cells).values()))
    maps = (region_map(own, _SIDE, rule.title) for own, rule in zip(labels, RULES.values(), strict=True))
    return _Plane(xs, ys, cells, labels, discord(labels), tuple(maps))


@remembered(64)
def _profile(combining: Combining, point: tuple[float, ...]) -> Profile:
    return profile_at(fitted(combining.pooling), combining.combination, np.array(point))


def _figure(combining: Combining, rule: int, point: tuple[float, ...]) -> Figure:
    plane, test = _plane(combining), fitted(combining.pooling).test
    x, y = plane.cells[plane.divided > 0].T
    cross = {"symbol": "x-thin", "size": 4, "line": {"color": palette.GREY, "width": 1}}
    traces = [
        regions(plane.xs, plane.ys, np.maximum(plane.labels[rule], -1), len(test.classes)),
        {"type": "scatter", "mode": "markers", "x": x, "y": y, "marker": cross},
        *points(test, BOTH, plotted_rows(test)),
        marker(point[0], point[1], size=16, symbol="star-diamond"),
    ]
    return figure(
        traces, *plane_axes(load(combining.pooling.source), BOTH), showlegend=False, hovermode=False
    )


def _thumbnails(plane: _Plane, current: str) -> Markup:
    cards = (
        button(key, drawn, tag("small", rule.title), aria_current="true" if key == current else None)
        for (key, rule), drawn in zip(RULES.items(), plane.maps, strict=True)
    )
    return tag("div", *cards, kind="sw-thumbnails")
