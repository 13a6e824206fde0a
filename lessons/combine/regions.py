"""Each rule's regions, a rule a step, with the profile of any point."""

from dataclasses import dataclass, replace

import numpy as np
from markupsafe import Markup

from core.arrays import Floats, Ints
from core.ensembles.combiners import RULES
from core.ensembles.profiles import Profile
from core.ensembles.rule_results import discord, profile_at
from core.errors import InputError
from core.explain.combining import FAMILIES
from core.notation import listing
from core.trees.growth import grow
from core.trees.reading import plot_axes
from core.trees.settings import preset
from lessons.combine.one_row import winner_question
from lessons.combine.pool import edit_button
from lessons.combine.pool_wording import region_sentence
from lessons.combine.settings import EnsembleSetup
from lessons.common.maps import BOTH, is_plane, region_map
from lessons.common.plane import grid, plane_axes, plotted_rows, points
from lessons.common.pools import PoolSetup, fitted
from lessons.common.profile_links import write_numbers
from lessons.common.profile_tables import members_table, profile_frame, rules_table
from lessons.kit.cache import remembered
from lessons.kit.fields import Coded, Role, finite
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import load
from render import palette
from render.frame import Frame, Panel, Question, Tabs, Text, column, row
from render.layers import Dots, Regions
from render.markup import heading, invitation, legend, tag
from render.plane import Plane, place_of

_SIDE = 45  # points along each side of the plane
_KEYS = list(RULES)


def _read_point(text: str) -> tuple[float, ...]:
    x, y = map(finite, text.split(","))
    return x, y


POINT: Coded[tuple[float, ...]] = Coded(
    "point", "Point", (), Role.WORK, read=_read_point, write=write_numbers
)


@dataclass(frozen=True, eq=False)
class _RuleRegions:
    """cells: (points, 2); labels: (rules, points); divided: (points,), the pairs of rules that differ."""

    setup: EnsembleSetup  # on two features
    cells: Floats
    labels: Ints
    divided: Ints
    maps: tuple[Markup, ...]

    def rounded(self, *point: float) -> tuple[float, ...]:
        """To as many digits as a pixel can tell apart."""
        digits = (int(3 - np.log10(span)) for span in np.ptp(self.cells, axis=0))
        return tuple(map(round, point, digits))

    @property
    def opening_point(self) -> tuple[float, ...]:
        """Where the rules are the most divided, and among such points the nearest to the middle."""
        off_centre = np.hypot(*(np.indices((_SIDE, _SIDE)) - _SIDE // 2)).ravel()
        return tuple(self.cells[np.lexsort([off_centre, -self.divided])[0]].tolist())


def frame(asked: EnsembleSetup, step: int, screen: Screen) -> Frame:
    regions, key = _regions(asked), _KEYS[step]
    test = fitted(regions.setup.pool).test
    point = screen[POINT] or regions.opening_point
    profile = _profile(regions.setup, point)
    members = members_table(profile, RULES[key])
    drawn = f"The {asked.pool.rows_kind} rows are drawn."
    if regions.setup != asked:
        drawn = f"This pool sees only {listing(test.feature_names)}."
    note = "× The rules disagree. " + invitation("Click any point. ") + drawn
    picture = column(
        _plane(screen, regions, step, point), legend(test.classes, note), _thumbnails(regions, step)
    )
    where = zip(test.feature_names, regions.rounded(*point), strict=True)
    title = heading("At ◇, " + ", ".join(f"{name} = {value:.12g}" for name, value in where))
    rules = rules_table(profile, key, lambda each: {"data_step": _KEYS.index(each)})

    def question() -> Question:
        stage = row(_plane(screen, regions, None, point), column(title, members))
        return winner_question(profile, key, stage, "Look at ◇.")

    stage = row(picture, column(title, Tabs({"The rules": rules, "The members": column(members)})))
    shown = profile_frame(region_sentence(key, regions.labels), stage, profile, None, question)
    return replace(shown, tools=edit_button(screen, profile))


def _on_two_features(pool: PoolSetup) -> PoolSetup:
    """The same kind of pool on the two numeric features that a tree finds the most useful."""
    if is_plane(load(pool.source)):
        return pool
    train = pool.rows.train
    if len(train.numeric) < 2:
        raise InputError(
            f"Regions need two numeric features, and {train.name} has {len(train.numeric)} here."
        )
    tree = grow(train, replace(preset("cart", False), max_depth=3))
    names = tuple(train.feature_names[f] for f in plot_axes(tree, train, None))
    # Given features and picked stumps go by their positions among all the features.
    settings = replace(pool.settings, features=pool.settings.features and 1, subspaces=(), stumps=())
    return replace(pool, source=replace(pool.source, features=names), settings=settings)


@remembered
def _regions(asked: EnsembleSetup) -> _RuleRegions:
    setup = replace(asked, pool=_on_two_features(asked.pool))
    _, _, cells = grid(load(setup.pool.source), BOTH, _SIDE)
    labels = np.array(list(setup.combination.decide(fitted(setup.pool), cells).values()))
    maps = (region_map(own, _SIDE, rule.title) for own, rule in zip(labels, RULES.values(), strict=True))
    return _RuleRegions(setup, cells, labels, discord(labels), tuple(maps))


@remembered
def _profile(setup: EnsembleSetup, point: tuple[float, ...]) -> Profile:
    return profile_at(fitted(setup.pool), setup.combination, np.array(point))


def _plane(screen: Screen, regions: _RuleRegions, rule: int | None, point: tuple[float, ...]) -> Plane:
    """Without a `rule`, only the rows and the point."""
    test, axes = fitted(regions.setup.pool).test, plane_axes(load(regions.setup.pool.source), BOTH)

    def open_point(clicked: str) -> None:
        screen[POINT] = regions.rounded(*place_of(clicked, *axes))

    x, y = regions.cells[regions.divided > 0].T
    layers = [
        *([] if rule is None else [Regions(np.maximum(regions.labels[rule], -1).reshape(_SIDE, _SIDE))]),
        Dots(x, y, palette.GREY, 4, "x", 0.55),
        replace(points(test, BOTH, plotted_rows(test), 9), rows=None),
        Dots(point[0], point[1], palette.ACCENT, 20, "diamond-ring", key="point"),
    ]
    alt = f"The rule's regions by {listing(test.feature_names)}, with crosses where the rules disagree."
    return Plane(*axes, layers, alt, place="point", actions={"point": open_point})


def _thumbnails(regions: _RuleRegions, current: int) -> Panel:
    def card(step: int) -> Markup:
        title = RULES[_KEYS[step]].title
        is_current = "true" if step == current else None
        return tag("button", regions.maps[step], title=title, data_step=step, aria_current=is_current)

    groups = []
    for family, title in FAMILIES.items():
        steps = [step for step, rule in enumerate(RULES.values()) if rule.family == family]
        cards = tag("div", *map(card, steps))
        groups.append(tag("section", cards, tag("small", title), style=f"flex:{len(steps)}"))
    return Text(tag("div", *groups, kind="sw-thumbnails"))


def _steps(setup: EnsembleSetup) -> int:
    _regions(setup)  # so that data with no plane fails the whole view, not each frame
    return len(RULES)


REGIONS = View(frame, _steps, "Rule")
