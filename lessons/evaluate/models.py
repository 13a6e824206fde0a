"""The models that are judged. Each is trained as its own lesson trains it, so that a link can open it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, first_best
from core.data.dataset import Dataset
from core.data.splits import Partition
from core.ensembles.bagging import features_drawn
from core.ensembles.evaluation import rows_to_boost
from core.ensembles.gradient import boost
from core.ensembles.pool import Pool
from core.ensembles.settings import NO_DEPTH_LIMIT, BoostSettings, PoolSettings
from core.errors import InputError
from core.gaps import Answers
from core.linear import fit_linear
from core.notation import count
from core.trees.growth import grow
from core.trees.recipe import Recipe, fit
from core.trees.routing import predict
from core.trees.settings import preset
from core.trees.tree import Tree
from core.trees.weights import ClassWeights
from lessons.common.maps import BOTH, is_plane
from lessons.common.plane import grid
from lessons.common.pools import PoolSetup, fitted, rows_of
from lessons.kit import effort
from lessons.kit.cache import remembered
from lessons.kit.jobs import Job
from lessons.kit.source import Source, load

SIDE = 90  # cells along an axis of a map
BOOSTED_DEPTH, BOOSTED_RATE = 3, 0.1
_PLACES = 12  # of a share, so that equal shares tie whatever the order of their sums


class Untrainable(InputError):
    """This kind of model does not suit the table, though others may."""


@dataclass(frozen=True)
class ModelSetup:
    """`depth` and `class_weight` are the small tree's, and `members` an ensemble's."""

    source: Source
    model: str
    depth: int | None = 3
    members: int = 50
    class_weight: ClassWeights = None

    @property
    def rows(self) -> Partition:
        return rows_of(replace(self.source, chooses=True) if self.model == "pruned" else self.source)

    def role(self, wanted: str) -> str:
        """What the "validation" or the "test" rows really are: a tiny table holds none out."""
        rows = self.rows
        return "training" if getattr(rows, wanted) is rows.train else wanted


@dataclass(frozen=True, eq=False)
class Trained:
    """`outputs` gives scores, (rows, classes), or numbers, (rows, 1). It trained on so many `rows`."""

    outputs: Callable[[Floats], Floats]
    rows: int
    size: str = ""
    tree: Tree | None = None


def _baseline(setup: ModelSetup) -> Trained:
    train = setup.rows.train
    if train.is_regression:
        said = np.array([train.y.mean()])
    else:
        said = np.bincount(train.labels, minlength=len(train.classes)) / len(train)
    size = "always the mean" if train.is_regression else f"always {train.classes[int(first_best(said))]}"
    return Trained(lambda X: np.tile(said, (len(X), 1)), len(train), size)


def _linear(setup: ModelSetup) -> Trained:
    train = setup.rows.train
    seconds = effort.tree_seconds(train) * max(len(train.classes), 1)
    model = Job("Fitting the linear model", seconds, fit_linear, (train,)).result()
    return Trained(
        model.outputs, len(train), "least squares" if train.is_regression else "logistic regression"
    )


def _as_trained(tree: Tree, train: Dataset) -> Trained:
    def outputs(X: Floats) -> Floats:
        return predict(tree, X) if tree.is_regression else predict(tree, X).round(_PLACES)

    return Trained(outputs, len(train), count(len(tree.leaves), "leaf", "leaves"), tree)


def _small_tree(setup: ModelSetup) -> Trained:
    train = setup.rows.train
    settings = replace(
        preset("cart", train.is_regression), max_depth=setup.depth, class_weight=setup.class_weight
    )
    return _as_trained(
        Job("Growing the tree", effort.tree_seconds(train), grow, (train, settings)).result(), train
    )


def _pruned_tree(setup: ModelSetup) -> Trained:
    rows = setup.rows
    recipe = Recipe(preset("cart", rows.train.is_regression), pruning="cost-complexity")
    seconds = effort.PRUNING * effort.tree_seconds(rows.train)
    pruning = Job("Growing and pruning", seconds, fit, (recipe, rows.train, rows.validation)).result()
    return _as_trained(pruning.tree, rows.train)


def _pool(setup: ModelSetup) -> Trained:
    data, is_boosted = load(setup.source), setup.model == "adaboost"
    if is_boosted and data.is_regression:
        raise Untrainable("It needs classes, and this target is a number.")
    depth = 1 if is_boosted else NO_DEPTH_LIMIT
    settings = PoolSettings(setup.model, setup.members, depth=depth, seed=setup.source.seed)
    if setup.model == "forest":
        settings = replace(settings, features=features_drawn(data, settings))
    pool = fitted(PoolSetup(setup.source, settings)).pool
    if not len(pool):
        raise Untrainable(f"AdaBoost has no members. {pool.stopped}")
    return Trained(
        lambda X: _votes(pool, X), len(pool.data), count(len(pool), "stump" if is_boosted else "tree")
    )


def _votes(pool: Pool, X: Floats) -> Floats:
    """Each class's share of the members' weighted vote, or their mean."""
    if pool.data.is_regression:
        return pool.mean(X)[:, None]
    votes = np.zeros((len(X), len(pool.data.classes)))
    for weight, said in zip(pool.weights, pool.predictions(X), strict=True):
        votes[np.arange(len(X)), first_best(said)] += weight
    return np.asarray(votes / pool.weights.sum()).round(_PLACES)


def _gradient(setup: ModelSetup) -> Trained:
    settings = BoostSettings("gradient", setup.members, BOOSTED_DEPTH, BOOSTED_RATE, seed=setup.source.seed)
    train = rows_to_boost(setup.rows.train, settings)
    model = Job("Boosting", effort.boosting_seconds(train, settings), boost, (train, settings), True).result()
    return Trained(model.predict, len(train), count(len(model), "round"))


@dataclass(frozen=True)
class Kind:
    """`name` goes inside a sentence, and `score` says what its score for a class is."""

    title: str
    name: str
    train: Callable[[ModelSetup], Trained]
    score: str = "probability"
    has_members: bool = False


MODELS = {
    "baseline": Kind("Baseline", "the baseline", _baseline, "share of the training rows"),
    "linear": Kind("Linear model", "the linear model", _linear),
    "tree": Kind("Small tree", "the tree", _small_tree, "share of the leaf"),
    "pruned": Kind("Pruned tree", "the pruned tree", _pruned_tree, "share of the leaf"),
    "bagging": Kind("Bagging", "bagging", _pool, "share of the vote", True),
    "forest": Kind("Random forest", "the forest", _pool, "share of the vote", True),
    "adaboost": Kind("AdaBoost", "AdaBoost", _pool, "share of the vote", True),
    "gradient": Kind("Gradient boosting", "gradient boosting", _gradient, has_members=True),
}


@remembered
def trained(setup: ModelSetup) -> Trained:
    return MODELS[setup.model].train(setup)


@remembered
def _outputs(setup: ModelSetup, role: str) -> Floats:
    return trained(setup).outputs(getattr(setup.rows, role).X)


def answers(setup: ModelSetup, positive: int = 0, role: str = "test") -> Answers:
    return Answers(getattr(setup.rows, role).y, _outputs(setup, role), positive)


@remembered
def mapped(setup: ModelSetup) -> Floats | None:
    """Its scores all over the plane, (up, across, classes), if the table has two numeric features."""
    data = load(setup.source)
    return (
        trained(setup).outputs(grid(data, BOTH, SIDE)[2]).reshape(SIDE, SIDE, -1) if is_plane(data) else None
    )


@dataclass(frozen=True)
class Judged:
    """A model, with the class that is taken as positive."""

    setup: ModelSetup
    positive: int = 0

    @property
    def name(self) -> str:
        return load(self.setup.source).classes[self.positive]

    @property
    def subject(self) -> str:
        return MODELS[self.setup.model].name

    def on(self, role: str = "test") -> Answers:
        return answers(self.setup, self.positive, role)

    def but(self, **changes: object) -> "Judged":
        return replace(self, setup=replace(self.setup, **changes))  # type: ignore[arg-type]
