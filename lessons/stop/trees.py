"""A series of trees on the same noisy rows, and the picture of one of them."""

from dataclasses import dataclass, replace

from core.data.dataset import Dataset
from core.data.splits import Partition, flip_labels
from core.trees.comparison import Outcome, compare, loosening, stopping_against_pruning
from core.trees.reading import plot_axes
from core.trees.routing import row_losses
from core.trees.settings import TreeSettings
from core.trees.tree import Tree
from lessons.common.plane import heights, plane_notes, plotted_rows
from lessons.common.tree_plots import cut_plane
from lessons.common.tree_view import tree_view
from lessons.kit.cache import remembered
from lessons.kit.effort import tree_seconds
from lessons.kit.jobs import Job
from lessons.kit.screen import Screen
from lessons.kit.source import Source, given_test, split
from render import palette
from render.frame import Panel, Tabs, column
from render.layers import Dots
from render.markup import legend
from render.svg import Scene

_ROOMY_LEAVES, _MOST_LEAVES = 6, 16


@dataclass(frozen=True)
class StopSetup:
    """`rule` is the stopping rule to loosen step by step. With none, stopping is set against pruning."""

    source: Source
    settings: TreeSettings
    rule: str | None
    label_noise: float

    @property
    def rows(self) -> Partition:
        return _noisy_rows(self.source, self.label_noise, self.rule is None)


@remembered
def _noisy_rows(source: Source, label_noise: float, is_tested: bool) -> Partition:
    # Where no test score is shown, more validation rows make a smoother curve.
    rows = split(source) if is_tested else split(source, 0.5, 0)
    train, validation, test = (
        flip_labels(part, label_noise, source.seed) for part in (rows.train, rows.validation, rows.test)
    )
    return Partition(train, validation, given_test(source) or test)


@remembered
def outcomes_of(setup: StopSetup) -> list[Outcome]:
    train, seconds = setup.rows.train, tree_seconds(setup.rows.train)
    if setup.rule is None:
        recipes = stopping_against_pruning(setup.settings, train.is_regression)
    else:
        recipes = Job("Growing trees", seconds, loosening, (setup.rule, setup.settings, train)).result()
    return Job("Growing trees", len(recipes) * seconds, compare, (recipes, setup.rows), reports=True).result()


def picture(screen: Screen, setup: StopSetup, step: int) -> Panel:
    """The regions, if the whole of them can be drawn, and the tree."""
    tree, rows = outcomes_of(setup)[step].tree, setup.rows
    train = rows.train
    scene = Scene(compact=len(tree.leaves) > _ROOMY_LEAVES, most_leaves=_MOST_LEAVES)
    drawn = column(tree_view(screen, tree, scene), legend(train.classes))
    if len(train.categorical) or len(train.features) > 2:
        return drawn
    planes = {
        "Training rows": _regions(tree, train),
        "Validation rows": _regions(tree, rows.validation),
    }
    return Tabs(planes | {"The tree": drawn})


def _regions(tree: Tree, shown: Dataset) -> Panel:
    """What the tree predicts, around the rows that are `shown`."""
    axes, rows = plot_axes(tree, shown, None), plotted_rows(shown)
    plane = cut_plane(tree, shown, axes)
    layers = list(plane.layers)
    notes = ["Shading is the tree's prediction." if plane.ramp else "The line is the tree's prediction."]
    if not shown.is_regression:
        wrong = rows[row_losses(tree, shown.take(rows)) > 0]
        layers.append(Dots(shown.X[wrong, axes[0]], heights(shown, axes)[wrong], palette.BAD, 14, "ring"))
        notes = ["Shading is the tree's answer, and ringed rows are wrong."]
    plane = replace(plane, layers=layers, alt="The rows, and what the tree predicts around them.")
    return column(plane, legend(shown.classes, " ".join([*notes, *plane_notes(shown, axes)])))
