"""The learner that a method trains again and again: a tree from the engine, or a scikit-learn model."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Bools, Floats
from core.data.dataset import Dataset
from core.ensembles.algorithms import ALGORITHMS, fit_model
from core.ensembles.methods import LEARNERS, METHODS
from core.ensembles.pool import Member, TreeMember
from core.ensembles.settings import NO_DEPTH_LIMIT, PoolSettings
from core.trees.growth import grow_many
from core.trees.pruning.error_based import prune_by_estimate
from core.trees.settings import PRESETS, TreeSettings, preset
from core.trees.tree import check_size


def tree_settings(data: Dataset, settings: PoolSettings) -> TreeSettings:
    tree = preset(settings.learner, data.is_regression, settings.criterion)
    boosts_weights = METHODS[settings.method].boosts and not tree.corrections
    usual_depth = 1 if boosts_weights else NO_DEPTH_LIMIT
    depth = usual_depth if settings.depth is None else settings.depth
    # A boosted row may weigh next to nothing and still deserve a leaf. C4.5 keeps its own least weight.
    min_leaf = settings.min_leaf or tree.min_leaf
    # Boosting starts from the class weights, and its trees get what has become of them.
    return replace(
        tree,
        max_depth=depth or None,
        min_leaf=0 if boosts_weights and min_leaf == 1 else min_leaf,
        class_weight=None if METHODS[settings.method].boosts else settings.class_weight,
        least_share=settings.least_share,
    )


def train(
    data: Dataset,
    settings: PoolSettings,
    weights: Floats,
    rng: np.random.Generator,
    sees: Bools | None = None,
    features_per_node: int | None = None,
) -> list[Member]:
    """A member for each row of `weights`: (members, rows), counted in rows. sees: (members, features).

    C4.5 prunes its trees. A scikit-learn model gets each row as often as its weight, which must be whole.
    """
    if settings.learner in PRESETS:
        tree = tree_settings(data, settings)
        trees = grow_many(data, tree, weights, sees, features_per_node, rng)
        if tree.corrections:
            grown_on = zip(trees, weights, strict=True)
            trees = [prune_by_estimate(grown, data, weights=own).tree for grown, own in grown_on]
        return [TreeMember(_tree_name(settings.learner, tree.max_depth), grown) for grown in trees]
    value = ALGORITHMS[settings.learner].values[0]
    samples = (data.take(np.repeat(np.arange(len(data)), times.astype(np.intp))) for times in weights)
    return [
        fit_model(settings.learner, value, sample, settings.seed, None if sees is None else sees[t])
        for t, sample in enumerate(samples)
    ]


def _tree_name(learner: str, depth: int | None) -> str:
    name = "Stump" if depth == 1 else "Tree" if learner == "cart" else f"{LEARNERS[learner]} tree"
    return f"{name} (depth {depth})" if depth and depth > 1 else name


@dataclass
class PoolSize:
    """A running count, to refuse a pool whose trees would fill the memory."""

    nodes: int = 0
    routes: int = 0

    def add(self, joining: list[Member]) -> None:
        trees = [member.tree for member in joining if isinstance(member, TreeMember)]
        routes = {id(tree.routes): len(tree.routes) for tree in trees}  # trees grown together share theirs
        self.nodes += sum(len(tree.feature) for tree in trees)
        self.routes += sum(routes.values())
        check_size(self.nodes, trees[0].output.shape[1] if trees else 0, self.routes)
