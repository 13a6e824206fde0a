"""The settings that grow a tree, and the remembered results of growing it."""

from dataclasses import dataclass, field, replace

from core.data.dataset import Dataset
from core.data.splits import Partition
from core.explain.growth import Explanation, explain_node
from core.trees.criteria import CRITERIA, ENTROPY, criteria_for
from core.trees.growth import grow
from core.trees.hand import Move, by_category, by_subset, choices_after
from core.trees.inspection import Division, Inspection, divide
from core.trees.reading import weights_under
from core.trees.routing import Visits, endings
from core.trees.settings import PRESET_TITLES, TreeSettings, preset, presets_for
from core.trees.stopping import Stopping, stop_early
from core.trees.tree import Split, Tree
from core.trees.typed import TypedTree, read_tree
from lessons.common.tree_view import path_text, read_path
from lessons.common.typed_tree import typed_rows
from lessons.kit.cache import remembered
from lessons.kit.fields import Coded, Flag, Limit, Number, OneOf, Role, Whole, finite
from lessons.kit.jobs import Job
from lessons.kit.screen import Screen
from lessons.kit.source import FEATURES, Source, load, pick_features, split

ALGORITHM = OneOf(
    "algorithm",
    "Algorithm",
    "cart",
    help="A preset: it fills in the settings below.",
    options=PRESET_TITLES,
    style="buttons",
)
CRITERION = OneOf("criterion", "Criterion", "", options={}, style="buttons")
DEPTH = Limit("depth", "Greatest depth", None, low=0, high=10_000)
BRANCHING = OneOf(
    "branching",
    "Categories split",
    "",
    options={"multiway": "A branch each", "binary": "In two"},
    style="buttons",
)
MIN_LEAF = Whole("min-leaf", "Least rows per leaf", 1, low=1, high=10_000, style="box")
CORRECTIONS = Flag(
    "corrections",
    "C4.5's corrections",
    False,
    help="The threshold penalty, the average-gain filter and collapsing.",
)
GROWTH_FIELDS = (ALGORITHM, CRITERION, DEPTH, BRANCHING, MIN_LEAF, CORRECTIONS, FEATURES)

LEAST_GAIN = Number("min-gain", "Least gain", 0, low=0, high=1e12, step=0.01, style="box")
CHI_SQUARE = Number(
    "chi-square",
    "Chi-square level",
    0,
    help="Split only if p is at most this. 0 turns the test off.",
    low=0,
    high=1,
    step=0.01,
    style="box",
)
MAX_LEAVES = Limit(
    "max-leaves", "Most leaves", None, help="The leaf whose split removes most impurity goes first.",
    low=1, high=10_000,
)  # fmt: skip
MOVES: Coded[tuple[Move, ...]] = Coded(
    "splits", "Your splits", (), Role.WORK, read=lambda _: (), write=lambda _: ""
)


def pick_algorithm(screen: Screen, source: Source, default: str) -> TreeSettings:
    """The everyday settings: preset, criterion and depth."""
    is_regression = load(source).is_regression
    algorithms = {name: PRESET_TITLES[name] for name in presets_for(is_regression)}
    algorithm = screen.control(
        replace(ALGORITHM, default=default, options=algorithms),
        then=lambda: screen.clear(CRITERION, BRANCHING, MIN_LEAF, CORRECTIONS),
    )
    criteria = {name: CRITERIA[name].title for name in criteria_for(is_regression)}
    criterion = screen.control(
        replace(CRITERION, default=preset(algorithm, is_regression).criterion, options=criteria)
    )
    return replace(preset(algorithm, is_regression, criterion), max_depth=screen.control(DEPTH))


def pick_details(screen: Screen, source: Source, settings: TreeSettings) -> tuple[Source, TreeSettings]:
    """The rest of what a preset fills in, and the choice of features."""
    data, source = load(source), pick_features(screen, source)
    if len(data.categorical):
        branching = screen.control(replace(BRANCHING, default="multiway" if settings.multiway else "binary"))
        settings = replace(settings, multiway=branching == "multiway")
    settings = replace(settings, min_leaf=screen.control(replace(MIN_LEAF, default=int(settings.min_leaf))))
    if settings.scoring.measure is ENTROPY:
        settings = replace(
            settings, corrections=screen.control(replace(CORRECTIONS, default=settings.corrections))
        )
    return source, settings


def pick_stopping(screen: Screen, source: Source, limits_leaves: bool = True) -> Stopping:
    least_gain = screen.control(LEAST_GAIN)
    significance = None if load(source).is_regression else screen.control(CHI_SQUARE) or None
    return Stopping(
        least_gain, significance, max_leaves=screen.control(MAX_LEAVES) if limits_leaves else None
    )


def moves_field(data: Dataset, settings: TreeSettings) -> Coded[tuple[Move, ...]]:
    """Moves in order: PATH:leaf, or PATH:FEATURE: and a threshold, "each" or categories as 1-3."""

    def read_split(place: str, test: str) -> Split:
        feature = range(len(data.features)).index(int(place) - 1)
        categories = data.features[feature].categories
        if categories is None:
            return Split(feature, finite(test))
        codes = (
            []
            if test == "each"
            else [range(len(categories)).index(int(code) - 1) for code in test.split("-")]
        )
        chosen = by_subset(data, feature, codes) if codes else by_category(data, feature, settings)
        if len(chosen.groups) < 2 or not all(chosen.groups):
            raise ValueError(test)
        return chosen

    def read_move(text: str) -> Move:
        path, _, choice = text.partition(":")
        place, _, test = choice.partition(":")
        return read_path(path), None if choice == "leaf" else read_split(place, test)

    def write_move(move: Move) -> str:
        path, chosen = move
        if chosen is None:
            return f"{path_text(path)}:leaf"
        if chosen.threshold is not None:
            test = repr(chosen.threshold)
        else:
            test = "each" if len(chosen.groups) > 2 else "-".join(str(code + 1) for code in chosen.groups[0])
        return f"{path_text(path)}:{chosen.feature + 1}:{test}"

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
    """Where the training rows end. Of a row's pieces, the heaviest comes last."""
    ends = endings(grown(setup), setup.rows.train.X)
    return ends.pick(ends.weight.argsort(kind="stable"))


def tree_seconds(data: Dataset) -> float:
    """About how long one full tree takes to grow."""
    return 2e-6 * data.X.size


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
