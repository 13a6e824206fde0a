"""The settings that grow a tree, and the remembered results of growing it."""

from dataclasses import dataclass, field, replace
from typing import Any

from core import limits
from core.data.dataset import Dataset
from core.data.splits import Partition
from core.explain.growth import Explanation, explain_node
from core.settings import declared
from core.trees import settings as presets
from core.trees.criteria import CRITERIA, ENTROPY, criteria_for
from core.trees.growth import grow
from core.trees.hand import Move, by_category, choices_after
from core.trees.inspection import Division, Inspection, divide
from core.trees.reading import weights_under
from core.trees.routing import Visits, lightest_first
from core.trees.settings import PRESET_TITLES, TreeSettings, preset, presets_for
from core.trees.stopping import Stopping, stop_early
from core.trees.tree import Tree
from core.trees.typed import TypedTree, read_tree
from lessons.common.given import read_split, split_code
from lessons.common.tree_view import path_text, read_path
from lessons.common.typed_tree import typed_rows
from lessons.common.weights import CLASS_WEIGHT
from lessons.kit.cache import remembered
from lessons.kit.effort import tree_seconds
from lessons.kit.fields import Coded, Fields, Limit, OneOf, Role, field_of
from lessons.kit.jobs import Job
from lessons.kit.screen import Screen
from lessons.kit.source import FEATURES, Source, load, pick_features, split

_GROWTH, _STOPPING = declared(TreeSettings), declared(Stopping)

ALGORITHM: OneOf = field_of(presets.ALGORITHM, style="buttons")
CRITERION: OneOf = field_of(_GROWTH["criterion"], style="buttons")
DEPTH: Limit = field_of(_GROWTH["max_depth"])
MAX_LEAVES: Limit = field_of(_STOPPING["max_leaves"])
_PLACED = (CRITERION.keyword, DEPTH.keyword, CLASS_WEIGHT.keyword)
_OWN: dict[str, dict[str, Any]] = {
    "branching": {"style": "buttons"},
    "chi_square": {"default": 0, "help": f"{_STOPPING['chi_square'].help} 0 turns the test off."},
}
# The field of every other setting, which goes on the form with no more said.
_DETAILS, _RULES = (
    {
        each: field_of(each, **_OWN.get(key, {}))
        for key, each in own.items()
        if each.link and key not in _PLACED
    }
    for own in (_GROWTH, _STOPPING)
)
GROWTH_FIELDS: Fields = (ALGORITHM, CRITERION, DEPTH, *_DETAILS.values(), FEATURES)
STOPPING_FIELDS: Fields = tuple(_RULES.values())
MOVES: Coded[tuple[Move, ...]] = Coded(
    "splits", "Your splits", (), Role.WORK, read=lambda _: (), write=lambda _: ""
)


def pick_algorithm(screen: Screen, source: Source, default: str) -> TreeSettings:
    """The everyday settings: preset, criterion and depth."""
    is_regression = load(source).is_regression
    algorithms = {name: PRESET_TITLES[name] for name in presets_for(is_regression)}
    algorithm = screen.control(
        replace(ALGORITHM, default=default, options=algorithms),
        then=lambda: screen.clear(CRITERION, *(shown for each, shown in _DETAILS.items() if each.usual)),
    )
    criteria = {name: CRITERIA[name].title for name in criteria_for(is_regression)}
    criterion = screen.control(
        replace(CRITERION, default=preset(algorithm, is_regression).criterion, options=criteria)
    )
    return replace(preset(algorithm, is_regression, criterion), max_depth=screen.control(DEPTH))


def pick_details(
    screen: Screen, source: Source, settings: TreeSettings, varied: str = ""
) -> tuple[Source, TreeSettings]:
    """The rest of what a preset fills in, and the features. `varied` names a field that the view sets."""
    data, source = load(source), pick_features(screen, source, limits.LESSON_CELLS)
    applies = {"branching": len(data.categorical), "corrections": settings.scoring.measure is ENTROPY}
    applies[varied.replace("-", "_")] = False
    for each, shown in _DETAILS.items():
        if applies.get(each.keyword, not (each.for_classes and data.is_regression)):
            value = screen.control(replace(shown, default=getattr(settings, each.name)))
            settings = replace(settings, **{each.name: value})
    return source, settings


def pick_stopping(screen: Screen, source: Source, limits_leaves: bool = True) -> Stopping:
    is_regression = load(source).is_regression
    rules = {
        each.name: screen.control(shown) or each.default
        for each, shown in _RULES.items()
        if not (each.for_classes and is_regression) and (limits_leaves or shown != MAX_LEAVES)
    }
    return Stopping(**rules)


def moves_field(data: Dataset, settings: TreeSettings) -> Coded[tuple[Move, ...]]:
    """Moves in order: PATH:leaf, PATH:FEATURE:each for a branch each, or PATH: and a `split_code`."""

    def read_move(text: str) -> Move:
        path, _, choice = text.partition(":")
        place, _, test = choice.partition(":")
        if test != "each":
            return read_path(path), None if choice == "leaf" else read_split(choice, data)
        feature = range(len(data.features)).index(int(place) - 1)
        if (
            data.features[feature].is_numeric
            or len((each := by_category(data, feature, settings)).groups) < 2
        ):
            raise ValueError(text)
        return read_path(path), each

    def write_move(move: Move) -> str:
        path, chosen = move
        if chosen and len(chosen.groups) > 2:
            return f"{path_text(path)}:{chosen.feature + 1}:each"
        return f"{path_text(path)}:{split_code(chosen) if chosen else 'leaf'}"

    return replace(
        MOVES,
        read=lambda text: tuple(map(read_move, text.split(","))),
        write=lambda moves: ",".join(map(write_move, moves)),
    )


@dataclass(frozen=True)
class TreeSetup:
    """All that decides a grown tree. `held_out` is the share of rows that it does not train on.

    A tree that is `typed` takes the place of the grown one.
    """

    source: Source
    settings: TreeSettings
    stopping: Stopping = field(default_factory=Stopping)
    held_out: float = 0
    moves: tuple[Move, ...] = ()
    typed: str = ""

    @property
    def rows(self) -> Partition:
        rows = split(self.source, 0, self.held_out)
        return typed_rows(typed_tree(self), rows) if self.typed else rows


@remembered
def typed_tree(setup: TreeSetup) -> TypedTree:
    return read_tree(setup.typed, replace(setup, typed="").rows.train, setup.settings.scoring.measure)


@remembered
def grown(setup: TreeSetup) -> Tree:
    if setup.typed:
        return typed_tree(setup)
    train = setup.rows.train
    arguments = (train, setup.settings, None, choices_after(setup.moves))
    return stop_early(Job("Growing the tree", tree_seconds(train), grow, arguments).result(), setup.stopping)


@remembered
def training_ends(setup: TreeSetup) -> Visits:
    return lightest_first(grown(setup), setup.rows.train.X)


@dataclass(frozen=True, eq=False)
class NodeView:
    inspection: Inspection
    division: Division | None
    explanation: Explanation


@remembered
def node_view(setup: TreeSetup, node: int) -> NodeView:
    tree, train = grown(setup), setup.rows.train
    inspection = Inspection(
        train, setup.settings, weights_under(tree, training_ends(setup), len(train), node)
    )
    chosen = tree.split(node)
    division = divide(inspection.node, chosen) if chosen else None
    return NodeView(inspection, division, explain_node(tree, node, inspection))
