"""The trees of pools and boosted models, each beside the rows that grew it."""

from dataclasses import replace
from itertools import islice

import numpy as np

from core.data.dataset import Column
from core.ensembles.gradient import BoostedModel
from core.ensembles.learners import tree_settings
from core.ensembles.losses import targets
from core.ensembles.pool import Pool, TreeMember
from core.trees.fitted import NEWTON_LEAVES, FittedTree
from core.trees.routing import all_visits, at_root
from core.trees.settings import TreeSettings
from core.trees.weights import Weighing


def member_tree(model: Pool | BoostedModel, index: int, score: int) -> FittedTree | None:
    """A round of boosting has a tree for each score."""
    if isinstance(model, BoostedModel):
        return _boosted_tree(model, index, score)
    member = model.members[index]
    return _pool_tree(model, index, member) if isinstance(member, TreeMember) else None


def _pool_tree(pool: Pool, index: int, member: TreeMember) -> FittedTree:
    data, tree, handicap = pool.data, member.tree, ""
    weights = np.ones(len(data)) if pool.draws is None else pool.draws[index].astype(np.float64)
    if pool.rounds:
        weights = pool.rounds[index].before * len(data)
    if pool.sees is not None:
        handicap = f"your tree sees only {pool.sees[index].sum()} of the {len(data.features)} features"
    if tree.drawn is not None:
        handicap = "your tree chooses among features drawn at each node"
    if pool.rounds and index:
        visits = all_visits(tree, data.X, at_root(len(data)))
        tree = replace(tree, rows=np.bincount(visits.node, minlength=len(tree.weight)))
    return FittedTree(tree, data, weights, tree_settings(data, pool.settings), None, handicap)


def _boosted_tree(model: BoostedModel, index: int, score: int) -> FittedTree:
    data, round_ = model.data, model.rounds[index]
    tree = round_.trees[score].tree
    weights = np.ones(len(data)) if round_.drawn is None else round_.drawn.astype(np.float64)
    if model.settings.booster.second_order:
        return FittedTree(
            replace(tree, average="value"),
            data,
            weights,
            None,
            notes=("The gradient lesson works out Newton's splits.",),
        )
    before = next(islice(model.staged(data.X), index, None))
    residuals = (targets(data) - model.loss.expected(before))[:, score]
    tree = tree if data.is_regression else replace(tree, average="value")
    notes = () if data.is_regression else (NEWTON_LEAVES,)
    own = Weighing.of(data, model.settings.class_weight).rows
    grown_on = replace(data, target=Column("the residual"), y=residuals, weights=own)
    settings = TreeSettings(
        "variance", min_leaf=model.settings.min_leaf, least_share=model.settings.least_share
    )
    unscored = replace(tree, impurity=np.full(len(tree.feature), np.nan))
    return FittedTree(unscored, grown_on, weights, settings, notes=notes)
