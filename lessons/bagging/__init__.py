"""Bagging, random subspaces and forests."""

from dataclasses import replace
from pathlib import Path

from lessons.bagging.bias import BIAS, MOST_MEMBERS, Measuring
from lessons.bagging.draws import DRAWS, MEMBER, OneTree
from lessons.bagging.forest import FOREST
from lessons.bagging.importance import DECOY, IMPORTANCE, Ranking
from lessons.bagging.members import ADD_MEMBERS
from lessons.bagging.out_of_bag import OUT_OF_BAG
from lessons.bagging.rivals import CORRELATION, RIVALS
from lessons.bagging.why import WHY
from lessons.common.pools import BAGGED, DEPTH, MEMBERS, POOL_FIELDS, PoolSetup, afresh, pick_pool, pool_links
from lessons.common.sums import ROW
from lessons.common.tree_view import TREE_FIELDS
from lessons.kit.fields import OneOf, Role
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import STEP, Control, Screen
from lessons.kit.source import (
    GENERATED,
    REAL,
    SEED,
    TEXTBOOK,
    Source,
    pick_features,
    pick_source,
    without_choices,
)

_FORESTS_FIRST = ("forest", "bagging", "subspace")

# Each view's title, its example, and the methods that it can show, of which the first is its default.
_VIEWS = {
    "steps": ("Add members", "moons", BAGGED),
    "out-of-bag": ("Out-of-bag answers", "play_tennis", ("bagging", "forest")),
    "why": ("Why it works", "moons", BAGGED),
    "bias": ("Bias and variance", "sine", ()),
    "forest": ("The whole forest", "heart_disease", _FORESTS_FIRST),
    "draws": ("Features at a node", "heart_disease", ("forest",)),
    "compare": ("Tree, bagging, forest", "heart_disease", ("forest",)),
    "correlation": ("How many features", "heart_disease", ("forest",)),
    "importance": ("Feature importance", "heart_disease", _FORESTS_FIRST),
}
VIEW = OneOf(
    "view", "View", "steps", Role.VIEW, options={key: view[0] for key, view in _VIEWS.items()}, style="radio"
)
# Each half of the lesson, by its first view.
_TOPIC = OneOf(
    "topic", "Topic", "steps", Role.VIEW, options={"steps": "Bagging", "forest": "Forests"}, style="buttons"
)


def prepare(screen: Screen) -> Run:
    view = _pick_view(screen)
    _, example, methods = _VIEWS[view]
    source = without_choices(pick_source(screen, example, [*GENERATED, *REAL, *TEXTBOOK], seed=None))
    if view == "bias":
        return BIAS.on(_pick_measuring(screen, source))
    setup = pick_pool(screen, source, methods, asks_features=view != "correlation")
    pool_links(screen, setup)
    match view:
        case "why":
            screen.hide(DEPTH)
            return WHY.on(_studied(screen, replace(setup, settings=replace(setup.settings, depth=None))))
        case "compare" | "correlation":
            return (RIVALS if view == "compare" else CORRELATION).on(_studied(screen, setup))
        case "draws":
            return DRAWS.on(OneTree(setup, screen.control(replace(MEMBER, high=setup.settings.members)) - 1))
        case "importance":
            # Members that are given their features could never split on the random numbers.
            return IMPORTANCE.on(Ranking(setup, not setup.settings.subspaces and screen.control(DECOY)))
    return {"steps": ADD_MEMBERS, "out-of-bag": OUT_OF_BAG, "forest": FOREST}[view].on(setup)


def _studied(screen: Screen, setup: PoolSetup) -> PoolSetup:
    if setup.settings.subspaces:
        screen.note("This view draws the members' features, in place of the given ones.")
        setup = replace(setup, settings=replace(setup.settings, subspaces=(), features=None))
    return afresh(screen, setup)


def _pick_view(screen: Screen) -> str:
    """The form offers a topic, and then only its views. Both controls set `view`."""
    view, views = screen[VIEW], list(_VIEWS)
    halves = views[: views.index("forest")], views[views.index("forest") :]
    offered = next(half for half in halves if view in half)
    take = screen.setter(VIEW, then=lambda: screen.clear(STEP, ROW))
    # Under one name, a host would send the old list's choice to the new list.
    name = VIEW.name if offered is halves[0] else "forest-view"
    own = replace(VIEW, name=name, options={key: VIEW.options[key] for key in offered})
    screen.form.lines += [[Control(_TOPIC, offered[0], take, False)], [Control(own, view, take, False)]]
    return view


def _pick_measuring(screen: Screen, source: Source) -> Measuring:
    members = screen.control(replace(MEMBERS, label="Trees in an ensemble", high=MOST_MEMBERS))
    with screen.more_settings():
        return Measuring(replace(pick_features(screen, source), seed=screen.control(SEED)), members)


LESSON = Lesson(
    (VIEW, *POOL_FIELDS, ROW, MEMBER, DECOY, *TREE_FIELDS), prepare, Path(__file__).with_name("style.css")
)
